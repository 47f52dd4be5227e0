//! What the preprocessing of one file leaves for the next: scanned headers, and a share of the limits.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::directives::Scanned;
use super::include::{quoted_path, resolve};
use tickscope_base::limits::{MACRO_OUTPUT_BYTES, MEGABYTE};
use tickscope_base::source::{FileId, Sources};

/// Most of what is read and written is thrown away on the way, so work may be this many times the output.
pub const WORK_PER_BYTE: usize = 4;
/// What all files together may do beyond their ordinary shares. Each may take half of what is left.
const SPARE_WORK: usize = 2 * WORK_PER_BYTE * MACRO_OUTPUT_BYTES;
const MOST_INCLUDERS: usize = 8;

#[derive(Clone, Default)]
pub struct Project {
    headers: Rc<FxHashMap<FileId, Rc<Scanned>>>,
    /// The first file that includes each one.
    includers: Option<Rc<FxHashMap<FileId, FileId>>>,
    spare_work_done: usize,
}

impl Project {
    pub(super) fn scan(&mut self, sources: &Sources, file: FileId, keep: bool) -> Rc<Scanned> {
        if let Some(scanned) = self.headers.get(&file) {
            return Rc::clone(scanned);
        }
        let scanned = Rc::new(Scanned::new(file, &sources.get(file).text));
        if keep {
            Rc::make_mut(&mut self.headers).insert(file, Rc::clone(&scanned));
        }
        scanned
    }

    /// The script that brings `file` in, directly or through other files.
    pub fn includer_of(&mut self, sources: &Sources, file: FileId) -> Option<FileId> {
        let includers = self.includers.get_or_insert_with(|| Rc::new(includers(sources)));
        let chain = std::iter::successors(includers.get(&file), |inner| includers.get(inner));
        chain.copied().take(MOST_INCLUDERS).take_while(|outer| *outer != file).last()
    }

    /// Files that explode get less and less, so that many do not add up to a hang, and the others keep their share.
    pub(super) fn allowance(&self, sources: &Sources, file: FileId) -> usize {
        ordinary_share(sources, file).max((SPARE_WORK - self.spare_work_done) / 2)
    }

    pub(super) fn charge(&mut self, sources: &Sources, file: FileId, work: usize) {
        let spare = work.saturating_sub(ordinary_share(sources, file));
        self.spare_work_done = SPARE_WORK.min(self.spare_work_done + spare);
    }
}

fn ordinary_share(sources: &Sources, file: FileId) -> usize {
    16 * sources.get(file).text.len() + MEGABYTE.min(SPARE_WORK / sources.count())
}

fn includers(sources: &Sources) -> FxHashMap<FileId, FileId> {
    let mut includers = FxHashMap::default();
    for (id, file) in sources.in_project().filter(|(_, file)| file.text.contains("#include")) {
        for path in Scanned::new(id, &file.text).includes().filter_map(quoted_path) {
            if let Some(included) = resolve(sources, id, path).filter(|included| *included != id) {
                includers.entry(included).or_insert(id);
            }
        }
    }
    includers
}
