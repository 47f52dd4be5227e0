//! A run's diagnostics, with repeats folded together.

use ecow::EcoString;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use tickscope_base::diagnostic::{Diagnostic, Severity};
use tickscope_base::source::Span;

const ENTRY_BYTES: u64 = 160;
const SIGHTING_BYTES: u64 = 12;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TracedDiagnostic {
    /// As it was first worded.
    pub diagnostic: Diagnostic,
    pub count: u32,
    pub first_frame: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Diagnostics {
    list: Vec<TracedDiagnostic>,
    index: FxHashMap<(Severity, Option<Span>, String), usize>,
    /// What each frame added to the counts, so that `truncate` can take it back.
    sightings: Vec<Sighting>,
    entry_bytes: u64,
}

#[derive(Clone, Debug)]
struct Sighting {
    frame: u32,
    entry: u32,
    count: u32,
}

impl Diagnostics {
    pub fn list(&self) -> &[TracedDiagnostic] {
        &self.list
    }

    /// Returns where it stands in the list.
    pub fn add(&mut self, frame: u32, diagnostic: Diagnostic, count: u32) -> usize {
        // With no place, the numbers may be all that tells two causes apart.
        let wording = match diagnostic.span {
            Some(_) => without_numbers(&diagnostic.message),
            None => diagnostic.message.as_str().into(),
        };
        let entry = *self.index.entry((diagnostic.severity, diagnostic.span, wording)).or_insert(self.list.len());
        if entry == self.list.len() {
            self.entry_bytes += entry_bytes(&diagnostic);
            self.list.push(TracedDiagnostic { diagnostic, count: 0, first_frame: frame });
        }
        let count = count.min(u32::MAX - self.list[entry].count);
        self.list[entry].count += count;
        match self.sightings.last_mut() {
            Some(last) if (last.frame, last.entry) == (frame, entry as u32) => last.count += count,
            _ => self.sightings.push(Sighting { frame, entry: entry as u32, count }),
        }
        entry
    }

    pub fn reword(&mut self, entry: usize, message: EcoString) {
        let diagnostic = &mut self.list[entry].diagnostic;
        self.entry_bytes -= entry_bytes(diagnostic);
        diagnostic.message = message;
        self.entry_bytes += entry_bytes(diagnostic);
    }

    pub fn truncate(&mut self, last_frame: u32) {
        while let Some(sighting) = self.sightings.pop_if(|sighting| sighting.frame > last_frame) {
            self.list[sighting.entry as usize].count -= sighting.count;
        }
        while let Some(entry) = self.list.pop_if(|entry| entry.first_frame > last_frame) {
            self.entry_bytes -= entry_bytes(&entry.diagnostic);
        }
        self.index.retain(|_, entry| *entry < self.list.len());
    }

    pub fn bytes(&self) -> u64 {
        self.entry_bytes + self.sightings.len() as u64 * SIGHTING_BYTES
    }
}

/// The message is held twice: once more as a key.
fn entry_bytes(diagnostic: &Diagnostic) -> u64 {
    ENTRY_BYTES + 2 * diagnostic.message.len() as u64
}

/// The words of a message that are not numbers. A name with digits in it is a word.
fn without_numbers(message: &str) -> String {
    let words = message.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.starts_with(|c: char| c.is_ascii_digit())).collect()
}
