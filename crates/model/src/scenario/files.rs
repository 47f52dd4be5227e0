//! Which files belong in a scenario, and the rules that they must keep together.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{binarized, decode};
use tickscope_base::limits::{FILE_BYTES, GENERATED_FILE_BYTES, MEGABYTE, SCENARIO_BYTES};
use tickscope_base::paths::is_prefix_file;
use tickscope_base::paths::path_key;
use tickscope_base::source::extension;

/// At the top of a folder, this holds the settings.
pub const SETTINGS_FILE: &str = "scenario.json";

/// What a file in a folder is to a scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileRole {
    Script,
    /// Headers and configuration, which scripts may read.
    Support,
    Settings,
    /// A PBO, which opens as a folder of its name.
    Archive,
    /// Passed over: textures, models, sounds and the rest.
    Other,
}

impl FileRole {
    /// `path` is relative to the folder.
    pub fn of(path: &str) -> Self {
        let key = path_key(path);
        let name = key.rsplit('/').next().unwrap_or_default();
        match extension(name).as_str() {
            // macOS leaves these beside each file in archives and on foreign disks.
            _ if name.starts_with("._") => Self::Other,
            "sqf" | "sqs" | "fsm" | "zs" | "z" => Self::Script,
            "hpp" | "h" | "hh" | "inc" | "ext" | "cpp" | "sqm" | "zh" => Self::Support,
            "pbo" => Self::Archive,
            _ if is_prefix_file(name) || is_config(name) => Self::Support,
            _ if key == SETTINGS_FILE => Self::Settings,
            _ => Self::Other,
        }
    }
}

/// The last part of a path's key.
fn name_of(path: &str) -> String {
    path_key(path.rsplit(['/', '\\']).next().unwrap_or(path))
}

/// Whether the game reads this file by its name, as a config or a string table.
pub fn is_config(path: &str) -> bool {
    matches!(&*name_of(path), "description.ext" | "mission.sqm" | "config.cpp" | "config.bin" | "stringtable.xml")
}

/// Whether there is something to run in a project that has only this file. Configs hold code too.
pub fn can_start(path: &str) -> bool {
    matches!(FileRole::of(path), FileRole::Script | FileRole::Archive) || (is_config(path) && extension(path) != "xml")
}

/// The most text that a file of this name may hold.
pub fn file_limit(path: &str) -> usize {
    if is_config(path) || extension(path) == "sqm" { GENERATED_FILE_BYTES } else { FILE_BYTES }
}

/// A file's path and text as a scenario holds them. The error ends a sentence that begins with the path.
pub fn read_file(path: &str, bytes: &[u8]) -> Result<(String, String), String> {
    let text = match bytes.starts_with(binarized::SIGNATURE) {
        true => decode(&binarized::to_text(bytes, file_limit(path))?),
        false => decode(bytes),
    };
    let stem = path.rsplit_once('.').filter(|_| name_of(path) == "config.bin");
    Ok((stem.map_or(path.into(), |(stem, _)| format!("{stem}.cpp")), text))
}

/// Makes a test for the files that were built from others among `paths`: a `config.bin` beside its `config.cpp`, and a
/// PBO that is named after a folder.
pub fn is_built_copy<'p>(paths: impl Iterator<Item = &'p str>) -> Box<dyn Fn(&str) -> bool> {
    let (mut configs, mut folders) = (FxHashSet::default(), FxHashSet::default());
    for key in paths.filter(|path| FileRole::of(path) != FileRole::Archive).map(path_key) {
        folders.extend(key.rsplit('/').skip(1).map(|folder| format!("{folder}.pbo")));
        configs.extend(key.strip_suffix("config.cpp").map(|folder| format!("{folder}config.bin")));
    }
    Box::new(move |path| configs.contains(&path_key(path)) || folders.contains(&name_of(path)))
}

/// With forward slashes, and no way out of its folder.
pub(super) fn plain_path(path: &str) -> String {
    path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect::<Vec<_>>().join("/")
}

/// Files that are passed over unless an `#include` names them. They are known by their names alone, since only the
/// preprocessor can tell which folder a path means.
#[derive(Debug)]
pub struct Includable<File>(FxHashMap<String, Vec<File>>);

impl<File> Default for Includable<File> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<File> Includable<File> {
    pub fn add(&mut self, path: &str, file: File) {
        self.0.entry(name_of(path)).or_default().push(file);
    }

    pub fn take_included_by(&mut self, text: &str) -> Vec<File> {
        let directives =
            text.lines().filter_map(|line| line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include"));
        let paths = directives.filter_map(|rest| rest.split(['"', '\'', '<', '>']).nth(1));
        paths.filter_map(|path| self.0.remove(&name_of(path))).flatten().collect()
    }
}

/// Collects files, and refuses one that breaks a limit or that another's path would also find.
#[derive(Default)]
pub struct FileSet {
    files: IndexMap<String, String>,
    by_key: FxHashMap<String, usize>,
    bytes: usize,
}

impl FileSet {
    pub fn add(&mut self, path: String, text: String) -> Result<(), String> {
        let key = path_key(&path);
        if key.is_empty() {
            return Err(format!("`{path}` is not a file name"));
        }
        if let Some((other, _)) = self.by_key.get(&key).and_then(|&index| self.files.get_index(index)) {
            return Err(if *other == path {
                format!("`{path}` is given twice")
            } else {
                format!(
                    "`{other}` and `{path}` are one file to the game, which ignores letter case and the kind of slash"
                )
            });
        }
        if text.len() > file_limit(&path) {
            return Err(format!("`{path}` is over the {} MB limit for one file", file_limit(&path) / MEGABYTE));
        }
        if self.bytes + path.len() + text.len() > SCENARIO_BYTES {
            return Err(format!(
                "`{path}` takes the files over the {} MB limit for a scenario",
                SCENARIO_BYTES / MEGABYTE
            ));
        }
        self.bytes += path.len() + text.len();
        self.by_key.insert(key, self.files.len());
        self.files.insert(path, text);
        Ok(())
    }

    pub fn into_files(self) -> IndexMap<String, String> {
        self.files
    }
}
