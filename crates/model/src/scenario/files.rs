//! Which files belong in a scenario, and the rules that they must keep together.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use tickscope_base::limits::{FILE_BYTES, MEGABYTE, SCENARIO_BYTES};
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
            "hpp" | "h" | "hh" | "inc" | "ext" | "cpp" | "zh" => Self::Support,
            _ if is_prefix_file(name) => Self::Support,
            _ if key == SETTINGS_FILE => Self::Settings,
            _ => Self::Other,
        }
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
        if text.len() > FILE_BYTES {
            return Err(format!("`{path}` is over the {} MB limit for one file", FILE_BYTES / MEGABYTE));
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
