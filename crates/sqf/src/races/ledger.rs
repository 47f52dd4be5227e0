//! Who has read and changed each shared variable, for as long as some value carries the read.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::data::Origin;
use crate::{Symbol, Value};

/// The reads that one value can carry. Past that the middle ones go, since the variable that a sum is written back
/// to usually stands at its start or its end.
const MOST_READS: usize = 6;

/// Its owner and its name.
pub type Variable = (Value, Symbol);

#[derive(Clone, Copy)]
pub struct Read {
    variable: Variable,
    reader: u32,
    /// [`History::changes`] at the time.
    changes: u64,
    /// It is not kept alive, so what it points to must not be looked at.
    pub value: Value,
    pub digest: u64,
}

#[derive(Clone, Copy, Default)]
struct History {
    changes: u64,
    /// The script that made the last change.
    writer: u32,
    /// The last reader, with its record. It goes on using that until another script reads or changes the variable.
    reader: Option<(u32, Origin)>,
}

type Reads = [Option<Origin>; MOST_READS];

#[derive(Clone, Default)]
pub struct Ledger {
    histories: FxHashMap<Variable, History>,
    reads: FxHashMap<Origin, Read>,
    /// The origins of values that were made from several reads.
    blends: FxHashMap<Origin, Reads>,
    /// A loop joins the same origins on every pass.
    joined: FxHashMap<(Origin, Origin), Origin>,
    last_origin: Origin,
    scripts: u32,
    growth: usize,
}

impl Ledger {
    pub(super) fn new_script(&mut self) -> u32 {
        self.scripts = self.scripts.wrapping_add(1);
        self.scripts
    }

    /// How many records have been made since the last call.
    pub(super) fn take_growth(&mut self) -> usize {
        std::mem::take(&mut self.growth)
    }

    /// Gives the read's origin, and whether the reader itself made the last change.
    pub(super) fn read(
        &mut self,
        variable: Variable,
        reader: u32,
        value: Value,
        digest: impl Fn() -> u64,
    ) -> (Origin, bool) {
        let history = self.histories.entry(variable).or_default();
        let origin = match history.reader {
            Some((last, origin)) if last == reader => origin,
            _ => {
                (self.last_origin, self.growth) = (self.last_origin.next(), self.growth + 1);
                history.reader = Some((reader, self.last_origin));
                self.last_origin
            }
        };
        let now = || Read { variable, reader, changes: history.changes, value, digest: digest() };
        let read = self.reads.entry(origin).or_insert_with(now);
        if read.changes != history.changes || read.variable != variable {
            *read = now();
        }
        (origin, history.writer == reader)
    }

    pub(super) fn write(&mut self, variable: Variable, writer: u32, is_change: bool) {
        if is_change {
            let history = self.histories.entry(variable).or_default();
            self.growth += usize::from(history.changes == 0);
            (history.changes, history.writer) = (history.changes + 1, writer);
            history.reader = history.reader.filter(|(reader, _)| *reader == writer);
        }
    }

    /// Whether the last change was another script's.
    pub(super) fn may_overwrite(&self, variable: Variable, writer: u32) -> bool {
        self.histories.get(&variable).is_some_and(|history| history.changes > 0 && history.writer != writer)
    }

    /// Whether a script other than the reader has changed the variable since.
    pub(super) fn is_overtaken(&self, read: &Read) -> bool {
        self.histories.get(&read.variable).is_some_and(|now| now.changes > read.changes && now.writer != read.reader)
    }

    pub(super) fn newest_read(&self, variable: Variable, origins: impl Iterator<Item = Origin>) -> Option<Read> {
        let reads = origins.flat_map(|origin| self.parts(origin)).map(|(_, read)| *read);
        reads.filter(|read| read.variable == variable).max_by_key(|read| read.changes)
    }

    fn parts(&self, origin: Origin) -> impl Iterator<Item = (Origin, &Read)> {
        let single = std::array::from_fn(|index| (index == 0).then_some(origin));
        let parts: Reads = self.blends.get(&origin).copied().unwrap_or(single);
        parts.into_iter().flatten().filter_map(|part| Some((part, self.reads.get(&part)?)))
    }

    /// The origin of a value that was made from both. Of two reads of one variable it keeps the newer.
    #[inline]
    pub(super) fn join(&mut self, left: Origin, right: Origin) -> Origin {
        if left == right {
            return left;
        }
        self.joined.get(&(left, right)).copied().unwrap_or_else(|| {
            let origin = self.blend(left, right);
            self.joined.insert((left, right), origin);
            self.growth += 1;
            origin
        })
    }

    #[inline(never)]
    fn blend(&mut self, left: Origin, right: Origin) -> Origin {
        let mut parts: Vec<_> = self.parts(left).collect();
        for (origin, read) in self.parts(right) {
            match parts.iter_mut().find(|(_, other)| other.variable == read.variable) {
                Some(part) if part.1.changes <= read.changes => *part = (origin, read),
                Some(_) => {}
                None => parts.push((origin, read)),
            }
        }
        while parts.len() > MOST_READS {
            parts.remove(MOST_READS / 2);
        }
        let reads: Reads = std::array::from_fn(|index| parts.get(index).map(|(origin, _)| *origin));
        match reads {
            [Some(only), None, ..] => only,
            _ if let Some(same) = [left, right].into_iter().find(|old| self.blends.get(old) == Some(&reads)) => same,
            _ => {
                self.last_origin = self.last_origin.next();
                self.blends.insert(self.last_origin, reads);
                self.last_origin
            }
        }
    }

    /// Drops every record that no live value carries.
    pub(crate) fn keep(&mut self, mut live: FxHashSet<Origin>) {
        self.joined.clear();
        self.blends.retain(|origin, _| live.contains(origin));
        live.extend(self.blends.values().flatten().flatten());
        self.reads.retain(|origin, _| live.contains(origin));
        let watched: FxHashSet<Variable> = self.reads.values().map(|read| read.variable).collect();
        self.histories.retain(|variable, _| watched.contains(variable));
    }
}
