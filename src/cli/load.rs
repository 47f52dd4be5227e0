//! Turns a PATH, which is a script, a folder or a scenario file, into a scenario.

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};

use tickscope::limits::{FILE_BYTES, MEGABYTE, SCENARIO_BYTES};
use tickscope::scenario::{FileRole, Scenario, ScenarioError};
use tickscope::source::extension;

use crate::disk::{self, ListedFile};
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
    ScenarioFile(PathBuf),
}

/// A file or a subfolder that was wanted and could not be had.
pub struct Skipped {
    pub name: String,
    pub is_script: bool,
    pub message: String,
}

pub struct LoadError {
    pub error: ScenarioError,
    pub path: PathBuf,
    /// What the error's position points into.
    pub json: String,
}

type Result<T> = std::result::Result<T, Box<LoadError>>;

pub fn load(path: &Path, purpose: Purpose) -> Result<Loaded> {
    let metadata = fs::metadata(path).map_err(|error| LoadError::about(path, &disk::unreadable(error)))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut files = Files::new(purpose);
    if metadata.is_dir() {
        load_folder(path, files)
    } else if extension(&name) == "json" {
        let json = disk::read_text(path, SCENARIO_BYTES).map_err(|why| LoadError::about(path, &why))?;
        let mut scenario = Scenario::from_json(&json).map_err(|error| LoadError { error, path: path.into(), json })?;
        scenario.entry.take_if(|_| purpose == Purpose::Check);
        Ok(Loaded { scenario, home: Home::ScenarioFile(path.into()), passed_over: 0, skipped: Vec::new() })
    } else if FileRole::of(&name) == FileRole::Script {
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
pub fn load_to_run(path: &Path) -> Result<Loaded> {
    let loaded = load(path, Purpose::Run)?;
    let has_script = loaded.scenario.files.keys().any(|path| FileRole::of(path) == FileRole::Script);
    if matches!(loaded.home, Home::Folder(_)) && !has_script {
        return Err(LoadError::about(path, "holds no script file (.sqf, .sqs, .fsm, .zs or .z)"));
    }
    Ok(loaded)
}

fn load_folder(folder: &Path, mut files: Files) -> Result<Loaded> {
    let listing = disk::list(folder).map_err(|why| LoadError::about(folder, &why))?;
    files.passed_over = listing.passed_over;
    for (name, why) in listing.unreadable {
        files.skip(name, false, &why);
    }
    let has_scripts = listing.files.iter().any(|file| file.role == FileRole::Script);
    for file in listing.files {
        if file.role == FileRole::Settings {
            let json = disk::read_text(&file.path, SCENARIO_BYTES).map_err(|why| LoadError::about(&file.path, &why))?;
            files.settings = Some((file.name, json));
        } else if has_scripts {
            files.read(&file)?;
        } else {
            files.passed_over += 1;
        }
    }
    files.into_loaded(folder)
}

fn load_script(path: &Path, name: String, mut files: Files) -> Result<Loaded> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let text = disk::read_text(path, FILE_BYTES).map_err(|why| LoadError::about(path, &why))?;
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
    loaded.scenario.entry = Some(name);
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
        let text = match self.purpose {
            // What has been read is enough for the scenario to be refused.
            Purpose::Run if self.bytes > SCENARIO_BYTES => return Ok(None),
            Purpose::Check if self.bytes > CHECK_BYTES => {
                Err(format!("is past the {} MB that one PATH may hold; check its folder", CHECK_BYTES / MEGABYTE))
            }
            _ => disk::read_text(&file.path, FILE_BYTES),
        };
        match text {
            Ok(text) => {
                self.bytes += text.len();
                self.texts.push((file.name.clone(), text));
                Ok(self.texts.last().map(|(_, text)| text.as_str()))
            }
            Err(why) if is_script && self.purpose == Purpose::Run => Err(LoadError::about(&file.path, &why)),
            Err(why) => {
                self.skip(file.name.clone(), is_script, &why);
                Ok(None)
            }
        }
    }

    fn skip(&mut self, name: String, is_script: bool, why: &str) {
        let outcome = if is_script { "" } else { "; it was left out" };
        self.skipped.push(Skipped { message: format!("`{name}` {why}{outcome}"), name, is_script });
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
        let scenario = scenario.map_err(|error| LoadError { error, path: folder.join(settings_name), json })?;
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
            Self::ScenarioFile(path) => format!("{}#{name}", path.display()),
        }
    }
}
