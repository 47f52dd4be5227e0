//! Makes sense of what a person drops on the page: which files to read, where the mission's root is, and the limits.

use std::io::Cursor;

use super::files::{Includable, file_limit, is_built_copy, plain_path, read_file};
use super::{FileRole, SETTINGS_FILE, Scenario, ScenarioError, decode, unpack_pbo};
use tickscope_base::limits::{MEGABYTE, SCENARIO_BYTES, as_saved};
use tickscope_base::source::extension;
use tickscope_base::source::normalize_text;

/// Files that are found only at the top of a mission, in lower case.
const ROOT_FILES: [&str; 5] = ["mission.sqm", "description.ext", "init.sqf", "init.sqs", SETTINGS_FILE];

/// Several times the largest mods. Each file takes its own time to read, however small it is.
const MOST_FILES: usize = 20_000;

/// A PBO is read whole, with its models and textures. All of a drop's share this.
const ARCHIVE_BYTES: usize = 256 * MEGABYTE;

pub struct Opened {
    pub scenario: Scenario,
    /// A sentence, with no full stop, for each file that was left out because it could not be read, or did not fit.
    pub damaged: Vec<String>,
    /// Files in PBOs.
    pub passed_over: u32,
}

/// The files of a drop that are worth reading.
#[derive(Debug, Default)]
pub struct Upload {
    /// Each one's index in the listing, and its path from the root.
    pub wanted: Vec<(u32, String)>,
    pub passed_over: u32,
    /// Whether it is a project of its own, and not loose files to add to one.
    pub is_project: bool,
    /// The name of the folder that holds the wanted files, if there is one.
    pub root_name: String,
    is_scenario_file: bool,
    others: Includable<(u32, String)>,
}

impl Upload {
    /// `is_folder` is true of a zip too.
    pub fn choose(listing: &[String], is_folder: bool) -> Self {
        if let ([path], false) = (listing, is_folder)
            && extension(path) == "json"
        {
            return Self {
                wanted: vec![(0, path.clone())],
                is_project: true,
                is_scenario_file: true,
                ..Self::default()
            };
        }
        let paths: Vec<_> = (0..).zip(listing).map(|(index, path)| (index, plain_path(path))).collect();
        let shown: Vec<_> = paths.iter().filter(|(_, path)| !is_hidden(path)).collect();
        let root = root_of(&shown.iter().map(|(_, path)| path.as_str()).collect::<Vec<_>>());
        let inside: Vec<_> =
            shown.iter().filter_map(|(index, path)| Some((*index, path.strip_prefix(root)?))).collect();
        let is_copy = is_built_copy(inside.iter().map(|(_, path)| *path));
        let (mut wanted, mut others) = (Vec::new(), Includable::default());
        for (index, path) in inside.into_iter().filter(|(_, path)| !is_copy(path)) {
            match FileRole::of(path) {
                FileRole::Other => others.add(path, (index, path.to_owned())),
                _ => wanted.push((index, path.to_owned())),
            }
        }
        let is_whole = |path: &str| matches!(FileRole::of(path), FileRole::Settings | FileRole::Archive);
        Self {
            passed_over: (listing.len() - wanted.len()) as u32,
            is_project: is_folder || wanted.iter().any(|(_, path)| is_whole(path)),
            root_name: root.rsplit_terminator('/').next().unwrap_or_default().into(),
            is_scenario_file: false,
            wanted,
            others,
        }
    }

    /// Takes the bytes of the files that were wanted last. Those that they include are wanted too, and it gives their
    /// indexes.
    pub fn choose_included(&mut self, contents: impl Iterator<Item = Vec<u8>>) -> Vec<u32> {
        let found = contents.flat_map(|bytes| self.others.take_included_by(&encoding_rs::UTF_8.decode(&bytes).0));
        let found: Vec<_> = found.collect();
        self.passed_over -= found.len() as u32;
        self.wanted.extend(found.iter().cloned());
        found.into_iter().map(|(index, _)| index).collect()
    }

    /// The index of the one zip among these loose files, if the others would all be passed over.
    pub fn only_zip(names: &[String]) -> Option<usize> {
        let mut zips = (0..names.len()).filter(|&index| extension(&names[index]) == "zip");
        zips.next().filter(|_| zips.next().is_none() && Self::choose(names, false).wanted.is_empty())
    }

    /// Whether it is one `.json` file.
    pub fn is_one_json(&self) -> bool {
        self.is_scenario_file
    }

    /// Takes the size of each wanted file, so that what is too large in any encoding is never read or unpacked.
    /// [`Self::open`] applies the exact limits, to the text. Too many files are refused without their sizes.
    pub fn check_sizes(&self, sizes: &[f64]) -> Result<(), String> {
        if self.wanted.len() > MOST_FILES {
            return Err("it holds over 20,000 scripts and headers. Open one mission or addon at a time".into());
        }
        let (mut total, mut archives) = (0.0, 0.0);
        for ((_, path), size) in self.wanted.iter().zip(sizes) {
            if FileRole::of(path) == FileRole::Archive {
                archives += size;
                if archives > ARCHIVE_BYTES as f64 {
                    let limit = ARCHIVE_BYTES / MEGABYTE;
                    return Err(format!("`{path}` takes the PBOs over the {limit} MB limit. Unpack it first"));
                }
                continue;
            }
            total += size;
            if *size > as_saved(file_limit(path)) as f64 && !self.is_scenario_file {
                return Err(format!("`{path}` is over the {} MB limit for one file", file_limit(path) / MEGABYTE));
            }
            if total > as_saved(SCENARIO_BYTES) as f64 {
                let limit = SCENARIO_BYTES / MEGABYTE;
                return Err(format!("`{path}` takes the files over the {limit} MB limit for a scenario"));
            }
        }
        Ok(())
    }

    /// Takes the bytes of each wanted file.
    pub fn open(&self, mut contents: impl Iterator<Item = Vec<u8>>) -> Result<Opened, String> {
        let (mut damaged, mut passed_over) = (Vec::new(), 0);
        let mut scenario = if self.is_scenario_file
            && let Some(json) = contents.next()
        {
            Scenario::from_json(&decode(&json)).map_err(|error| error.to_string())?.made_plain()
        } else {
            // Decoded one at a time, so that the first file past a limit ends it.
            let files = self.wanted.iter().zip(contents).flat_map(|((_, path), bytes)| {
                let read = match FileRole::of(path) {
                    FileRole::Archive => unpack_pbo(Cursor::new(bytes), path, self.wanted.len() == 1).map(|unpacked| {
                        damaged.extend(unpacked.damaged.iter().map(|(path, why)| format!("`{path}` {why}")));
                        passed_over += unpacked.passed_over as u32;
                        unpacked.files
                    }),
                    _ => read_file(path, &bytes).map(|file| vec![file]),
                };
                read.map_err(|why| damaged.push(format!("`{path}` {why}"))).unwrap_or_default()
            });
            let mut surplus = Vec::new();
            let scenario = Scenario::from_folder(with_editor_files_that_fit(files, &mut surplus));
            let limit = SCENARIO_BYTES / MEGABYTE;
            damaged.extend(
                surplus.iter().map(|path| format!("`{path}` does not fit in the {limit} MB limit for a scenario")),
            );
            scenario.map_err(|error: ScenarioError| match error.position {
                Some(_) => format!("{SETTINGS_FILE}, {error}"),
                None => error.to_string(),
            })?
        };
        if scenario.files.is_empty() {
            let reason = "there is no script in it. Scripts end in .sqf, .sqs, .fsm, .zs or .z";
            return Err(damaged.into_iter().next().unwrap_or(reason.into()));
        }
        let lone_pbo = self.wanted.first().filter(|(_, path)| self.wanted.len() == 1 && extension(path) == "pbo");
        scenario.name_world_after(lone_pbo.map_or(&self.root_name, |(_, path)| path));
        Ok(Opened { scenario, damaged, passed_over })
    }
}

impl Scenario {
    /// As the editor needs someone else's scenario: with plain paths and line ends.
    pub fn made_plain(mut self) -> Self {
        self.files = self.files.iter().map(|(path, text)| (plain_path(path), normalize_text(text))).collect();
        self.entry = self.entry.as_deref().map(plain_path);
        self
    }
}

/// A repository may have an editor's file for each of many terrains, so those come last. The paths of those that do not
/// fit go to `surplus`.
fn with_editor_files_that_fit(
    files: impl Iterator<Item = (String, String)>,
    surplus: &mut Vec<String>,
) -> Vec<(String, String)> {
    let (mut kept, mut editor_files, mut bytes, mut editor_bytes) = (Vec::new(), Vec::new(), 0, 0);
    for (path, text) in files {
        let size = path.len() + text.len();
        if extension(&path) != "sqm" {
            bytes += size;
            kept.push((path, text));
        } else if editor_bytes + size <= SCENARIO_BYTES {
            editor_bytes += size;
            editor_files.push((path, text));
        } else {
            surplus.push(path);
        }
        // The scenario will refuse these, so the rest need not be decoded.
        if bytes > SCENARIO_BYTES {
            break;
        }
    }
    for (path, text) in editor_files {
        if bytes + path.len() + text.len() <= SCENARIO_BYTES {
            bytes += path.len() + text.len();
            kept.push((path, text));
        } else {
            surplus.push(path);
        }
    }
    kept
}

fn is_hidden(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with('.') || part == "__MACOSX")
}

/// The folder to strip, with its slash: a mission's own if every script is in it, or else one that wraps everything.
fn root_of<'a>(paths: &[&'a str]) -> &'a str {
    let split = |path: &'a str| path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let marked = paths.iter().map(|path| split(path)).filter(|(_, name)| ROOT_FILES.contains(&&*name.to_lowercase()));
    let holds_scripts =
        |folder: &&str| paths.iter().all(|path| path.starts_with(folder) || FileRole::of(path) == FileRole::Other);
    let mission = marked.map(|(folder, _)| folder).min_by_key(|folder| folder.len()).filter(holds_scripts);
    let top = paths.first().and_then(|path| Some(&path[..=path.find('/')?]));
    mission.or(top.filter(|top| paths.iter().all(|path| path.starts_with(top)))).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use tickscope_base::limits::FILE_BYTES;

    fn choose(listing: &str) -> Upload {
        Upload::choose(&listing.split(' ').map(String::from).collect::<Vec<_>>(), listing.contains(['/', '\\']))
    }

    #[test]
    fn the_root_is_found_however_a_mission_is_wrapped() {
        for (listing, paths, passed_over) in [
            ("m/init.sqf m/lib/a.sqf m/a.paa", "init.sqf lib/a.sqf", 1),
            ("m/lib/a.sqf m/lib/b.sqf", "lib/a.sqf lib/b.sqf", 0),
            ("m\\a.sqf __MACOSX/m/._a.sqf .DS_Store m/.git/b.sqf", "a.sqf", 3),
            ("repo/README.md repo/m.Altis/Init.sqf repo/m.Altis/a.hpp", "Init.sqf a.hpp", 1),
            ("m/mission.sqm m/lib/init.sqf", "mission.sqm lib/init.sqf", 0),
            ("both/a/init.sqf both/b/init.sqf", "a/init.sqf b/init.sqf", 0),
            ("scenario.json lib/a.sqf", "scenario.json lib/a.sqf", 0),
            ("../../a.sqf /b.sqf", "a.sqf b.sqf", 0),
        ] {
            let upload = choose(listing);
            let found: Vec<_> = upload.wanted.iter().map(|(_, path)| path.as_str()).collect();
            assert_eq!((found.join(" ").as_str(), upload.passed_over), (paths, passed_over), "{listing}");
        }
    }

    #[test]
    fn only_loose_files_without_settings_join_the_open_project() {
        let listings = ["a.sqf b.sqf", "a.sqf scenario.json", "saved.json", "m/a.sqf"];
        assert_eq!(listings.map(|listing| choose(listing).is_project), [false, true, true, true]);
    }

    #[test]
    fn a_zip_is_opened_unless_scripts_or_another_zip_come_with_it() {
        let zip = |names: &str| Upload::only_zip(&names.split(' ').map(String::from).collect::<Vec<_>>());
        assert_eq!(
            ["m.ZIP", "readme.txt m.zip", "m.zip a.sqf", "a.zip b.zip"].map(zip),
            [Some(0), Some(1), None, None]
        );
        assert_eq!(choose("readme.txt repo/m.Altis/init.sqf").root_name, "m.Altis");
    }

    #[test]
    fn sizes_are_refused_before_anything_is_read() {
        let most = as_saved(FILE_BYTES) as f64;
        assert!(choose("a.sqf").check_sizes(&[most]).is_ok());
        assert!(choose("a.json").check_sizes(&[most + 1.0]).is_ok());
        assert!(choose("a.sqf").check_sizes(&[most + 1.0]).unwrap_err().contains("`a.sqf` is over the 2 MB"));
        assert!(choose(&["a.sqf"; 17].join(" ")).check_sizes(&[most; 17]).unwrap_err().contains("32 MB"));
    }

    #[test]
    fn only_the_files_that_are_read_count_towards_their_limit() {
        let check = |name: &str, count| choose(&vec![name; count].join(" ")).check_sizes(&[]);
        assert_eq!([check("a.sqf", MOST_FILES), check("a.paa", MOST_FILES + 1)], [Ok(()), Ok(())]);
        assert!(check("a.sqf", MOST_FILES + 1).unwrap_err().contains("over 20,000 scripts"));
    }

    #[test]
    fn the_limit_counts_the_text_and_not_its_encoding() {
        let saved = |lines: usize| [&b"\xFF\xFE"[..], &b"\r\0\n\0".repeat(lines)].concat();
        let (upload, largest) = (choose("a.sqf"), saved(FILE_BYTES));
        assert_eq!(upload.check_sizes(&[largest.len() as f64]), Ok(()));
        assert_eq!(upload.open([largest].into_iter()).unwrap().scenario.files[0].len(), FILE_BYTES);
        let refusal = upload.open([vec![b' '; FILE_BYTES + 1]].into_iter()).err().unwrap();
        assert_eq!(refusal, "`a.sqf` is over the 2 MB limit for one file");
    }

    #[test]
    fn editor_files_that_do_not_fit_are_left_out_and_named() {
        let upload = choose("a/mission.sqm b/mission.sqm c/mission.sqm d/mission.sqm x.sqf");
        let opened = upload.open([9, 9, 9, 9, 1].into_iter().map(|size| vec![b' '; size * MEGABYTE])).unwrap();
        assert_eq!(opened.damaged, ["`d/mission.sqm` does not fit in the 32 MB limit for a scenario"]);
        assert!(opened.scenario.files.len() == 4 && opened.scenario.files.contains_key("x.sqf"));
    }

    #[test]
    fn the_map_is_kept_from_the_name_of_a_missions_folder() {
        let world = |folder: &str, script: &str| {
            let upload = choose(&format!("{folder}/description.ext {folder}/init.sqf"));
            upload.open([Vec::new(), script.into()].into_iter()).unwrap().scenario.arma.stand_ins.remove("worldName")
        };
        assert_eq!(world("Dawn.Altis-main", "hint WORLDNAME").as_deref(), Some("\"Altis\""));
        assert_eq!([world("Dawn.Altis", "hint 'a'"), world("dawn-1.2", "hint worldName")], [None, None]);
    }

    #[test]
    fn a_scenario_written_as_a_folder_reads_back_whole() {
        let mut scenario = Scenario::from_files([("lib/a.sqf", "hint \"é\";\n"), ("lib/b.sqf", "")]);
        (scenario.fps, scenario.entry) = (24.0, Some("lib/b.sqf".into()));
        let texts = [&scenario.files[0], &scenario.files[1], &scenario.settings_json()].map(|text| text.clone().into());
        assert_eq!(
            choose("m/lib/a.sqf m/lib/b.sqf m/scenario.json").open(texts.into_iter()).unwrap().scenario,
            scenario
        );
    }
}
