//! Turns a PATH, which is a script, a folder, a PBO or a scenario file, into a scenario.

use std::collections::VecDeque;
use std::fs;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use tickscope::diagnostic::Severity;
use tickscope::limits::{MEGABYTE, SCENARIO_BYTES};
use tickscope::paths::path_key;
use tickscope::scenario::{
    FileRole, Scenario, ScenarioError, Unpacked, can_start, file_limit, is_config, read_file, unpack_pbo,
};
use tickscope::source::extension;

use crate::disk::{self, ListedFile};
use crate::exclusions::Excluded;
use crate::named_files::NamedFiles;

/// `check` takes whole repositories, which are not bound by the limit for a scenario.
const CHECK_BYTES: usize = 512 * MEGABYTE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A script that cannot be read stops the load.
    Run,
    /// Whatever can be read is loaded.
    Check,
}

pub struct Loaded {
    pub scenario: Scenario,
    pub home: Home,
    pub passed_over: usize,
    pub skipped: Vec<Skipped>,
}

/// Where a scenario's files are.
pub enum Home {
    Folder(PathBuf),
    /// A scenario file or a PBO.
    File(PathBuf),
}

/// A file or a subfolder that was wanted and could not be had.
pub struct Skipped {
    pub name: String,
    pub is_script: bool,
    pub severity: Severity,
    pub message: String,
}

pub struct LoadError {
    pub error: ScenarioError,
    pub path: PathBuf,
    /// What the error's position points into.
    pub json: String,
}

type Result<T> = std::result::Result<T, Box<LoadError>>;

pub fn load(path: &Path, purpose: Purpose, excluded: &Excluded) -> Result<Loaded> {
    let mut loaded = load_path(path, purpose, excluded)?;
    // A folder's own files were never read. Those in a PBO or a scenario file can only be dropped now.
    let (Home::Folder(home) | Home::File(home)) = &loaded.home;
    let files = loaded.scenario.files.len();
    loaded.scenario.files.retain(|name, _| {
        FileRole::of(name) != FileRole::Script || home.join(name).is_file() || !excluded.holds(home, name)
    });
    loaded.passed_over += files - loaded.scenario.files.len();
    Ok(loaded)
}

fn load_path(path: &Path, purpose: Purpose, excluded: &Excluded) -> Result<Loaded> {
    let metadata = fs::metadata(path).map_err(|error| LoadError::about(path, &disk::unreadable(error)))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut files = Files::new(purpose);
    if metadata.is_dir() {
        load_folder(path, files, excluded)
    } else if purpose == Purpose::Check && excluded.holds(path.parent().unwrap_or(path), &name) {
        files.passed_over = 1;
        files.into_loaded(path)
    } else if extension(&name) == "json" {
        let json = disk::read_text(path, SCENARIO_BYTES).map_err(|why| LoadError::about(path, &why))?;
        let mut scenario = Scenario::from_json(&json).map_err(|error| LoadError { error, path: path.into(), json })?;
        scenario.entry.take_if(|_| purpose == Purpose::Check);
        Ok(Loaded { scenario, home: Home::File(path.into()), passed_over: 0, skipped: Vec::new() })
    } else if FileRole::of(&name) == FileRole::Archive {
        files.unpack(path, &name, true).map_err(|why| LoadError::about(path, &why))?;
        Ok(Loaded { home: Home::File(path.into()), ..files.into_loaded(path)? })
    } else if FileRole::of(&name) == FileRole::Script || (purpose == Purpose::Check && is_config(&name)) {
        load_script(path, name, files)
    } else if purpose == Purpose::Check {
        // A shell's `*` names pictures and notes too.
        files.passed_over = 1;
        files.into_loaded(path)
    } else {
        let mut error = LoadError::about(path, "is not a script, a folder or a scenario file");
        error.error.hint = Some("a script ends in .sqf, .sqs, .fsm, .zs or .z, and a scenario file in .json".into());
        Err(error)
    }
}

/// Refuses a folder in which there is nothing to run.
pub fn load_to_run(path: &Path, excluded: &Excluded) -> Result<Loaded> {
    let loaded = load(path, Purpose::Run, excluded)?;
    let has_script = loaded.scenario.files.keys().any(|path| can_start(path));
    if let Some(damaged) = loaded.skipped.iter().find(|file| file.severity == Severity::Error && !has_script) {
        return Err(LoadError::about(path, &format!("holds nothing that can run: {}", damaged.message)));
    } else if extension(&path.to_string_lossy()) != "json" && !has_script {
        return Err(LoadError::about(path, "holds no script file (.sqf, .sqs, .fsm, .zs or .z)"));
    }
    Ok(loaded)
}

fn load_folder(folder: &Path, mut files: Files, excluded: &Excluded) -> Result<Loaded> {
    let mut listing = disk::list(folder).map_err(|why| LoadError::about(folder, &why))?;
    // What another file includes is part of that file, and is read after all.
    for file in listing.files.extract_if(.., |file| excluded.holds(folder, &file.name)) {
        listing.passed_over += 1;
        listing.others.add(&file.name.clone(), ListedFile { role: FileRole::Support, ..file });
    }
    listing.unreadable.retain(|(name, _)| !excluded.holds(folder, &format!("{name}*")));
    files.passed_over = listing.passed_over;
    for (name, why) in listing.unreadable {
        files.skip(name, false, &why);
    }
    let has_scripts = listing.files.iter().any(|file| can_start(&file.name));
    // A repository may have an editor's file for each of many terrains, so those come last, and the settings first.
    listing.files.sort_by_key(|file| (file.role != FileRole::Settings, extension(&file.name) == "sqm"));
    let mut waiting = VecDeque::from(listing.files);
    while let Some(file) = waiting.pop_front() {
        if file.role == FileRole::Settings {
            let json = disk::read_text(&file.path, SCENARIO_BYTES).map_err(|why| LoadError::about(&file.path, &why))?;
            files.settings = Some((file.name, json));
        } else if file.role == FileRole::Archive {
            if let Err(why) = files.unpack(&file.path, &file.name, false) {
                files.leave_out_damaged(file.name, &why);
            }
        } else if has_scripts && !files.is_of_another_mission(&file.name) {
            let included = files.read(&file)?.map(|text| listing.others.take_included_by(text)).unwrap_or_default();
            files.passed_over -= included.len();
            included.into_iter().for_each(|file| waiting.push_front(file));
        } else {
            files.passed_over += 1;
        }
    }
    files.into_loaded(folder)
}

fn load_script(path: &Path, name: String, mut files: Files) -> Result<Loaded> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let read = disk::read_bytes(path, file_limit(&name)).and_then(|bytes| read_file(&name, &bytes));
    let (name, text) = read.map_err(|why| LoadError::about(path, &why))?;
    if text.len() > file_limit(&name) {
        return Err(LoadError::about(path, &disk::over_limit(file_limit(&name))));
    }
    let mut finder = NamedFiles::new(folder, &name, files.purpose == Purpose::Check);
    let mut waiting = VecDeque::from(finder.named_by(&name, &text));
    files.texts.push((name.clone(), text));
    while let Some(file) = waiting.pop_front() {
        // The script may never use it, so its loss is only a warning.
        if let Some(text) = files.read(&ListedFile { role: FileRole::Support, name: file.name.clone(), ..file })? {
            waiting.extend(finder.named_by(&file.name, text));
        }
    }
    let mut loaded = files.into_loaded(folder)?;
    loaded.scenario.entry = Some(name).filter(|name| !is_config(name));
    Ok(loaded)
}

/// What has been read so far.
struct Files {
    purpose: Purpose,
    texts: Vec<(String, String)>,
    settings: Option<(String, String)>,
    bytes: usize,
    passed_over: usize,
    skipped: Vec<Skipped>,
}

impl Files {
    fn new(purpose: Purpose) -> Self {
        Self { purpose, texts: Vec::new(), settings: None, bytes: 0, passed_over: 0, skipped: Vec::new() }
    }

    fn read(&mut self, file: &ListedFile) -> Result<Option<&str>> {
        let is_script = file.role == FileRole::Script;
        let limit = file_limit(&file.name);
        let bytes = match self.purpose {
            // What has been read is enough for the scenario to be refused.
            Purpose::Run if self.bytes > SCENARIO_BYTES => return Ok(None),
            Purpose::Check if self.bytes > CHECK_BYTES => {
                Err(format!("is past the {} MB that one PATH may hold; check its folder", CHECK_BYTES / MEGABYTE))
            }
            _ => disk::read_bytes(&file.path, limit),
        };
        let may_overflow = self.purpose == Purpose::Check || extension(&file.name) != "sqm";
        let why = match bytes.map(|bytes| read_file(&file.name, &bytes)) {
            Ok(Ok((_, text))) if text.len() > limit => disk::over_limit(limit),
            Ok(Ok((name, text))) if may_overflow || self.bytes + name.len() + text.len() <= SCENARIO_BYTES => {
                self.keep(name, text);
                return Ok(self.texts.last().map(|(_, text)| text.as_str()));
            }
            Ok(Ok(_)) => format!("does not fit in the {} MB limit for a scenario", SCENARIO_BYTES / MEGABYTE),
            Ok(Err(why)) => {
                self.leave_out_damaged(file.name.clone(), &why);
                return Ok(None);
            }
            Err(why) => why,
        };
        if is_script && self.purpose == Purpose::Run {
            return Err(LoadError::about(&file.path, &why));
        }
        self.skip(file.name.clone(), is_script, &why);
        Ok(None)
    }

    fn keep(&mut self, name: String, text: String) {
        self.bytes += name.len() + text.len();
        self.texts.push((name, text));
    }

    fn unpack(&mut self, path: &Path, name: &str, is_alone: bool) -> std::result::Result<(), String> {
        if self.bytes > if self.purpose == Purpose::Run { SCENARIO_BYTES } else { CHECK_BYTES } {
            return Err("is past the limit on all files together".into());
        }
        let Unpacked { files, passed_over, damaged } = unpack_pbo(BufReader::new(disk::open(path)?), name, is_alone)?;
        self.passed_over += passed_over;
        files.into_iter().for_each(|(name, text)| self.keep(name, text));
        damaged.into_iter().for_each(|(name, why)| self.leave_out_damaged(name, &why));
        Ok(())
    }

    /// Whether it is an editor's file outside the mission that the settings choose to run.
    fn is_of_another_mission(&self, name: &str) -> bool {
        let mut settings = Scenario::from_files::<&str, &str>([]);
        self.purpose == Purpose::Run
            && extension(name) == "sqm"
            && self.settings.as_ref().is_some_and(|(_, json)| settings.apply_settings(json).is_ok())
            && settings.arma.mission.is_some_and(|mission| !path_key(name).starts_with(&path_key(&mission)))
    }

    fn skip(&mut self, name: String, is_script: bool, why: &str) {
        let (outcome, severity) =
            if is_script { ("", Severity::Error) } else { ("; it was left out", Severity::Warning) };
        self.skipped.push(Skipped { message: format!("`{name}` {why}{outcome}"), name, is_script, severity });
    }

    fn leave_out_damaged(&mut self, name: String, why: &str) {
        let (message, is_script) =
            (format!("`{name}` {why}; it was left out"), FileRole::of(&name) == FileRole::Script);
        self.skipped.push(Skipped { message, name, is_script, severity: Severity::Error });
    }

    fn into_loaded(self, folder: &Path) -> Result<Loaded> {
        let (settings_name, json) = self.settings.clone().unwrap_or_default();
        let scenario = match self.purpose {
            Purpose::Run => Scenario::from_folder(self.texts.into_iter().chain(self.settings)),
            Purpose::Check => {
                let mut scenario = Scenario::from_files(self.texts);
                let settings = self.settings.map_or(Ok(()), |(_, json)| scenario.apply_settings(&json));
                settings.map(|()| Scenario { entry: None, ..scenario })
            }
        };
        let mut scenario = scenario.map_err(|error| LoadError { error, path: folder.join(settings_name), json })?;
        let whole_path = std::path::absolute(folder).unwrap_or_default();
        scenario.name_world_after(&whole_path.file_name().unwrap_or_default().to_string_lossy());
        Ok(Loaded { scenario, home: Home::Folder(folder.into()), passed_over: self.passed_over, skipped: self.skipped })
    }
}

impl LoadError {
    /// `why` ends a sentence that begins with the path.
    pub fn about(path: &Path, why: &str) -> Box<Self> {
        let error = ScenarioError::new(format!("`{}` {why}", path.display()));
        Box::new(Self { error, path: path.into(), json: String::new() })
    }
}

impl Home {
    /// A file's name as the person would find it from where they stand.
    pub fn locate(&self, name: &str) -> String {
        match self {
            Self::Folder(folder) => folder.strip_prefix(".").unwrap_or(folder).join(name).display().to_string(),
            Self::File(path) => format!("{}#{name}", path.display()),
        }
    }
}
