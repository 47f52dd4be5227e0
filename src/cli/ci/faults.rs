//! The one form that every command's errors, warnings, findings and breaks are given for CI.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use tickscope::diagnostic::Severity;
use tickscope::limits::clipped;
use tickscope::report::ReportDiagnostic;
use tickscope::source::{Place, normalize_text};

use crate::load::{Home, Loaded};

/// How much of a line or a message tells a fault from others.
const KEPT_BYTES: usize = 200;

/// A fault as a command has it.
pub struct Seen<'a> {
    /// `error`, `warning`, a finding's kind, or a hunt's `value`.
    pub rule: &'a str,
    /// Whether it fails the command, unless the baseline has it.
    pub fails: bool,
    /// In the scenario's files. Line 0 stands for a whole file.
    pub place: Option<Place>,
    pub message: &'a str,
    /// What brings it about, and what to do.
    pub advice: String,
}

impl<'a> Seen<'a> {
    /// A note is no fault.
    pub fn of(diagnostic: &'a ReportDiagnostic) -> Option<Self> {
        let ReportDiagnostic { severity, file, line, column, message, hint, .. } = diagnostic;
        let place = file.clone().map(|file| Place { file, line: line.unwrap_or(0), column: column.unwrap_or(1) });
        let (fails, advice) = (*severity == Severity::Error, hint.as_deref().unwrap_or_default().into());
        let rule = if fails { "error" } else { "warning" };
        (*severity != Severity::Note).then_some(Self { rule, fails, place, message, advice })
    }
}

pub struct Fault {
    pub rule: String,
    pub fails: bool,
    /// From the repository's root, with `/`. For a place that is not on the disk, it is the command's PATH.
    pub path: String,
    /// In the scenario's file, or 0.
    line: u32,
    /// The line and the column in `path`.
    pub position: Option<(u32, u32)>,
    pub message: String,
    pub advice: String,
    pub identity: Identity,
    /// How many before it have the same identity.
    pub occurrence: usize,
    pub is_known: bool,
}

/// What stays the same when lines move, or are indented, and a run's numbers change.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Identity {
    pub file: String,
    pub rule: String,
    /// The line, without its blanks.
    pub code: String,
    /// Of an error or a warning, without its numbers. A finding's is all evidence, which any change may alter.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
}

impl Fault {
    pub fn text(&self) -> String {
        if self.advice.is_empty() { self.message.clone() } else { format!("{}.\n{}", self.message, self.advice) }
    }

    /// FNV-1a, which is the same on every platform and in every version.
    pub fn fingerprint(&self) -> String {
        let Identity { file, rule, code, message } = &self.identity;
        let fnv = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let hash = format!("{file}\n{rule}\n{code}\n{message}").bytes().fold(0xcbf2_9ce4_8422_2325, fnv);
        format!("{hash:016x}:{}", self.occurrence + 1)
    }
}

/// Leaves one of those that several machines or runs have on a line, and puts them in order of place.
pub fn number(faults: &mut Vec<Fault>) {
    let (mut seen, mut counts) = (FxHashSet::default(), FxHashMap::<Identity, usize>::default());
    faults.retain(|fault| seen.insert((fault.identity.clone(), fault.line)));
    faults.sort_by(|a, b| (&a.identity.file, a.line, &a.identity).cmp(&(&b.identity.file, b.line, &b.identity)));
    for fault in faults {
        let count = counts.entry(fault.identity.clone()).or_default();
        (fault.occurrence, *count) = (*count, *count + 1);
    }
}

/// The folder that paths are given from, so that GitHub can place them.
pub struct Repository(PathBuf);

impl Repository {
    /// The git repository that holds `path`, where that of the working folder comes first. With none, the working folder.
    pub fn around(path: &Path) -> Self {
        let (here, path) = (real(Path::new(".")), real(path));
        let mut around = here.ancestors().filter(|folder| path.starts_with(folder)).chain(path.ancestors());
        Self(around.find(|folder| folder.join(".git").exists()).unwrap_or(&here).into())
    }

    pub fn path_of(&self, path: &Path) -> String {
        let path = real(path);
        let shared = self.0.iter().zip(&path).take_while(|(a, b)| a == b).count();
        let up = self.0.iter().skip(shared).map(|_| "..".into());
        let parts: Vec<_> = up.chain(path.iter().skip(shared).map(|part| part.to_string_lossy())).collect();
        if parts.is_empty() { ".".into() } else { parts.join("/") }
    }

    pub fn locate<'s>(&self, input: &Loaded, seen: impl Iterator<Item = Seen<'s>>) -> Vec<Fault> {
        let (Home::Folder(home) | Home::File(home)) = &input.home;
        let (whole, mut files) = (self.path_of(home), FxHashMap::default());
        let faults = seen.map(|Seen { rule, fails, place, message, advice }| {
            let name = place.as_ref().map(|place| place.file.clone()).unwrap_or_default();
            let (path, lines) = &*files.entry(name.clone()).or_insert_with(|| {
                let text = input.scenario.files.get(name.as_str()).map(|text| normalize_text(text)).unwrap_or_default();
                let path = Some(home.join(name.as_str())).filter(|path| path.is_file() && !name.is_empty());
                (path.map(|path| self.path_of(&path)), text.lines().map(without_blanks).collect::<Vec<_>>())
            });
            let line = place.as_ref().map_or(0, |place| place.line);
            let identity = Identity {
                file: path
                    .clone()
                    .unwrap_or_else(|| if name.is_empty() { whole.clone() } else { format!("{whole}#{name}") }),
                rule: rule.into(),
                code: (line as usize).checked_sub(1).and_then(|index| lines.get(index)).cloned().unwrap_or_default(),
                message: if ["error", "warning"].contains(&rule) { without_numbers(message) } else { String::new() },
            };
            let position = place.filter(|_| path.is_some() && line > 0).map(|place| (line, place.column));
            // A file in a PBO or a scenario file can only be named.
            let message = if path.is_none() && line > 0 { format!("{name}:{line}: {message}") } else { message.into() };
            let path = path.clone().unwrap_or_else(|| whole.clone());
            Fault {
                rule: rule.into(),
                fails,
                path,
                line,
                position,
                message,
                advice,
                identity,
                occurrence: 0,
                is_known: false,
            }
        });
        faults.collect()
    }
}

/// A script's own folder is the empty path.
fn real(path: &Path) -> PathBuf {
    Path::new(".").join(path).canonicalize().unwrap_or_else(|_| path.into())
}

fn without_blanks(line: &str) -> String {
    clipped(&line.split_whitespace().collect::<String>(), KEPT_BYTES).into()
}

fn without_numbers(message: &str) -> String {
    let words = clipped(message, KEPT_BYTES).split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter(|word| word.starts_with(|first: char| !first.is_ascii_digit())).collect::<Vec<_>>().join(" ")
}
