//! Source files, and places in them.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::OnceLock;

use ecow::EcoString;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::pasted::{self, Flaw};
use crate::paths::PathIndex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FileId(pub u32);

/// A range of bytes in what the person typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, range: std::ops::Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The start of a span as a person counts it: lines and characters from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub file: EcoString,
    pub line: u32,
    pub column: u32,
}

const BLOCK_BYTES: usize = 1024;

#[derive(Debug)]
pub struct SourceFile {
    pub path: EcoString,
    /// With `\n` line ends and no byte-order mark. Spans count bytes of this text.
    pub text: String,
    line_starts: Vec<u32>,
    /// How many characters come before each multiple of `BLOCK_BYTES`. Only a very long line needs it.
    block_starts: OnceLock<Vec<usize>>,
    flaws: OnceLock<Vec<Flaw>>,
}

impl SourceFile {
    pub fn new(path: &str, text: &str) -> Self {
        let text = normalize_text(text);
        let breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        Self {
            path: path.into(),
            line_starts: std::iter::once(0).chain(breaks).collect(),
            block_starts: OnceLock::new(),
            text,
            flaws: OnceLock::new(),
        }
    }

    /// What pasting has done to it.
    pub(crate) fn flaws(&self) -> &[Flaw] {
        self.flaws.get_or_init(|| pasted::flaws(&self.path, &self.text))
    }

    /// The line that holds a byte, from 1.
    pub fn line_of(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    pub fn place_of(&self, offset: u32) -> Place {
        let line = self.line_of(offset);
        let start = self.line_starts[line as usize - 1] as usize;
        let end = self.text.floor_char_boundary(offset as usize);
        let before = if end - start <= BLOCK_BYTES {
            self.characters(start, end)
        } else {
            self.characters_before(end) - self.characters_before(start)
        };
        Place { file: self.path.clone(), line, column: before as u32 + 1 }
    }

    fn characters(&self, start: usize, end: usize) -> usize {
        self.text[self.text.floor_char_boundary(start)..self.text.floor_char_boundary(end)].chars().count()
    }

    /// Counting from the start of a line each time would take minutes for a file of one line, full of errors.
    fn characters_before(&self, offset: usize) -> usize {
        let block_starts = self.block_starts.get_or_init(|| {
            let mut starts = vec![0];
            for block in 0..self.text.len() / BLOCK_BYTES {
                starts.push(starts[block] + self.characters(block * BLOCK_BYTES, (block + 1) * BLOCK_BYTES));
            }
            starts
        });
        block_starts[offset / BLOCK_BYTES] + self.characters(offset - offset % BLOCK_BYTES, offset)
    }
}

/// Every text that a run can point into: the scenario's files, then loose text such as console lines.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<Rc<SourceFile>>,
    by_path: Rc<FxHashMap<String, FileId>>,
    /// How many of `files` are the scenario's.
    project_files: usize,
    index: Rc<OnceCell<PathIndex>>,
}

impl Sources {
    pub fn new<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let files: Vec<_> = files.into_iter().map(|(path, text)| Rc::new(SourceFile::new(path, text))).collect();
        let by_path = (0..).zip(&files).map(|(index, file)| (path_key(&file.path), FileId(index))).collect();
        Self { project_files: files.len(), files, by_path: Rc::new(by_path), index: Rc::default() }
    }

    /// Adds text that has a name for messages but that no path finds.
    pub fn add_loose(&mut self, name: &str, text: &str) -> FileId {
        self.files.push(Rc::new(SourceFile::new(name, text)));
        FileId(self.files.len() as u32 - 1)
    }

    pub fn get(&self, file: FileId) -> &Rc<SourceFile> {
        &self.files[file.0 as usize]
    }

    /// Finds a file as the games do: in any letter case, with either slash.
    pub fn find(&self, path: &str) -> Option<FileId> {
        self.by_path.get(&path_key(path)).copied()
    }

    /// Finds the file that a script in `from` means by `path`: in its mission, or in an addon by its prefix.
    pub fn find_from(&self, path: &str, from: Option<FileId>) -> Option<FileId> {
        self.index().find(self, path, from)
    }

    /// The file that `path` most likely means, when [`Sources::find_from`] has none.
    pub fn guess(&self, path: &str) -> Option<FileId> {
        self.index().guess(self, path)
    }

    fn index(&self) -> &PathIndex {
        self.index.get_or_init(|| PathIndex::new(self))
    }

    pub fn count(&self) -> usize {
        self.files.len()
    }

    pub fn in_project(&self) -> impl Iterator<Item = (FileId, &Rc<SourceFile>)> {
        self.iter().take(self.project_files)
    }

    pub fn iter(&self) -> impl Iterator<Item = (FileId, &Rc<SourceFile>)> {
        (0..).map(FileId).zip(&self.files)
    }

    pub fn place(&self, span: Span) -> Place {
        self.get(span.file).place_of(span.start)
    }
}

pub fn normalize_text(text: &str) -> String {
    text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n").replace('\r', "\n")
}

/// The form in which two paths to one file are equal.
pub fn path_key(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/").to_lowercase()
}

/// A path's extension in lower case, without the dot.
pub fn extension(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or_else(String::new, |(_, extension)| extension.to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_column_counts_characters_however_long_its_line() {
        let (first, second) = ("é€".repeat(300) + "\n", "a€é😀".repeat(500));
        let file = super::SourceFile::new("a.sqf", &(first.clone() + &second));
        for (column, (offset, _)) in (1..).zip(second.char_indices().chain([(second.len(), ' ')])) {
            let place = file.place_of((first.len() + offset) as u32);
            assert_eq!((place.line, place.column), (2, column));
        }
    }
}
