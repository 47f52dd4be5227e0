//! Source files, and places in them.

use std::rc::Rc;
use std::sync::OnceLock;

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use crate::missions::{self, folder_key};
use crate::paths::{PathIndex, path_key};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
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
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    /// Worked out on first use, as are the next two, since an edit makes every file of a project anew.
    line_starts: OnceLock<Vec<u32>>,
    lower_case: OnceLock<String>,
    /// How many characters come before each multiple of `BLOCK_BYTES`. Only a very long line needs it.
    block_starts: OnceLock<Vec<usize>>,
}

impl SourceFile {
    pub fn new(path: &str, text: &str) -> Self {
        let (line_starts, lower_case, block_starts) = Default::default();
        Self { path: path.into(), text: normalize_text(text), line_starts, lower_case, block_starts }
    }

    /// Whether the text has `word`, which is in lower case, in any case.
    pub fn mentions(&self, word: &str) -> bool {
        self.lower_case.get_or_init(|| self.text.to_ascii_lowercase()).contains(word)
    }

    fn line_starts(&self) -> &[u32] {
        let breaks = || self.text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        self.line_starts.get_or_init(|| std::iter::once(0).chain(breaks()).collect())
    }

    /// The line that holds a byte, from 1.
    pub fn line_of(&self, offset: u32) -> u32 {
        self.line_starts().partition_point(|&start| start <= offset) as u32
    }

    /// The line that holds a byte, without the blanks around it.
    pub fn code_on_line_of(&self, offset: u32) -> std::ops::Range<usize> {
        let line = self.line_of(offset) as usize;
        let start = self.line_starts()[line - 1] as usize;
        let text =
            self.text[start..self.line_starts().get(line).map_or(self.text.len(), |next| *next as usize)].trim_end();
        start + text.len() - text.trim_start().len()..start + text.len()
    }

    pub fn place_of(&self, offset: u32) -> Place {
        let line = self.line_of(offset);
        let start = self.line_starts()[line as usize - 1] as usize;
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
    /// How many of `files` are the scenario's.
    project_files: usize,
    index: Rc<PathIndex<FileId>>,
    /// The folder of the mission that runs, as a key.
    mission: Option<EcoString>,
}

impl Sources {
    pub fn new<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let files: Vec<_> = files.into_iter().map(|(path, text)| Rc::new(SourceFile::new(path, text))).collect();
        let listed: Vec<_> = (0..).zip(&files).map(|(id, file)| (FileId(id), &*file.path, &*file.text)).collect();
        Self { project_files: files.len(), index: Rc::new(PathIndex::new(&listed)), files, mission: None }
    }

    /// The folders of the project's missions, each with its slash.
    pub fn missions(&self) -> Vec<&str> {
        missions::find(self.in_project().map(|(_, file)| file.path.as_str()))
    }

    /// Takes the mission in `folder`, which may be any that holds a file, or else the project's only one.
    pub fn choose_mission(&mut self, folder: Option<&str>) {
        let has_files = |key: &String| self.in_project().any(|(_, file)| path_key(&file.path).starts_with(key));
        let chosen = match (folder, &self.missions()[..]) {
            (Some(folder), _) => Some(folder_key(folder)).filter(has_files),
            (None, [only]) => Some(folder_key(only)),
            (None, _) => None,
        };
        self.mission = chosen.map(EcoString::from);
    }

    pub fn has_chosen_mission(&self) -> bool {
        self.mission.is_some()
    }

    /// Finds a file by its path from the top of the mission.
    pub fn in_mission(&self, path: &str) -> Option<FileId> {
        self.find(&format!("{}{path}", self.mission.as_deref().unwrap_or_default()))
    }

    /// Whether a file has one of these words, which are in lower case, in any case.
    pub fn mention(&self, words: &[&str]) -> bool {
        self.in_project().any(|(_, file)| words.iter().any(|word| file.mentions(word)))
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
        self.index.exactly(path)
    }

    /// Finds the file that a script in `from` means by `path`: in its mission, or in an addon by its prefix.
    pub fn find_from(&self, path: &str, from: Option<FileId>) -> Option<FileId> {
        let from = from.map_or("", |file| &self.get(file).path);
        let is_inside = self.mission.as_ref().is_some_and(|top| !top.is_empty() && path_key(from).starts_with(&**top));
        let own = if is_inside { self.in_mission(path) } else { None };
        own.or_else(|| self.index.find(path, from)).or_else(|| self.in_mission(path))
    }

    /// The file that `path` most likely means, when [`Sources::find_from`] has none.
    pub fn guess(&self, path: &str) -> Option<FileId> {
        self.index.guess(path)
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
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() }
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
