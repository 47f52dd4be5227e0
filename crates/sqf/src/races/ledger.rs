//! Who has read and changed each shared variable, for as long as some value carries the read.
//!
//! Every read of a global comes through here, so the usual case hashes nothing: a global's history is found by its
//! symbol, and an origin is the index of its record.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::data::{Handles, LiveOrigins, Origin};
use crate::{Runtime, Symbol, Value};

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
    /// Whether that record is of the present value.
    is_read: bool,
    /// The stretch of a script, between two waits, that last set it to a value that no read went into.
    reset_in: u32,
    /// What kind of start that was.
    start: Start,
    /// Half the digest of what was last assigned.
    digest: u32,
}

/// How a variable came by a value that no read went into.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Start {
    /// Whatever it held was thrown away.
    #[default]
    Afresh,
    /// The script had found it undefined, as in `if (isNil "kills") then { kills = 0 }`.
    Default,
}

/// A variable as it was last sent or received.
#[derive(Clone, Copy)]
struct Shared {
    /// Of the parcel, so it covers all that the value holds.
    digest: u64,
    /// It is not kept alive, so what it points to must not be looked at.
    value: Value,
    /// [`History::changes`] at the time.
    changes: u64,
}

type Reads = [Option<Origin>; MOST_READS];

#[derive(Clone, Copy)]
enum Record {
    Free,
    Read(Read),
    /// The origin of a value that was made from several reads.
    Blend(Reads),
}

#[derive(Clone, Default)]
struct Histories {
    /// The mission namespace's, by symbol.
    globals: Vec<History>,
    others: FxHashMap<Variable, History>,
}

impl Histories {
    #[inline(always)]
    fn entry(&mut self, variable @ (owner, symbol): Variable) -> &mut History {
        if owner == Runtime::MISSION_NAMESPACE && symbol.index() < self.globals.len() {
            &mut self.globals[symbol.index()]
        } else {
            self.other_entry(variable)
        }
    }

    #[inline(never)]
    fn other_entry(&mut self, variable @ (owner, symbol): Variable) -> &mut History {
        if owner != Runtime::MISSION_NAMESPACE {
            return self.others.entry(variable).or_default();
        }
        self.globals.resize(symbol.index() + 1, History::default());
        &mut self.globals[symbol.index()]
    }

    #[inline]
    fn get(&self, variable @ (owner, symbol): Variable) -> Option<&History> {
        if owner == Runtime::MISSION_NAMESPACE { self.globals.get(symbol.index()) } else { self.others.get(&variable) }
    }
}

#[derive(Clone, Default)]
pub struct Ledger {
    histories: Histories,
    shared: FxHashMap<Variable, Shared>,
    /// By origin.
    records: Vec<Record>,
    free: Vec<Origin>,
    /// A loop joins the same origins on every pass.
    joined: FxHashMap<(Origin, Origin), Origin>,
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

    /// Gives the read's origin, unless all are in use, and whether the reader itself made the last change.
    #[inline(always)]
    pub(super) fn read(
        &mut self,
        variable: Variable,
        reader: u32,
        value: Value,
        digest: impl FnOnce() -> u64,
    ) -> (Option<Origin>, bool) {
        let history = *self.histories.entry(variable);
        let own = history.reader.filter(|(last, _)| *last == reader).map(|(_, origin)| origin);
        if own.is_some() && history.is_read {
            return (own, history.writer == reader);
        }
        let origin = own.or_else(|| self.unused_origin());
        if let Some(origin) = origin {
            let read = Read { variable, reader, changes: history.changes, value, digest: digest() };
            self.records[origin.index()] = Record::Read(read);
            *self.histories.entry(variable) = History { reader: Some((reader, origin)), is_read: true, ..history };
        }
        (origin, history.writer == reader)
    }

    #[inline]
    fn unused_origin(&mut self) -> Option<Origin> {
        self.growth += 1;
        self.free.pop().or_else(|| {
            let origin = Origin::new(self.records.len())?;
            self.records.push(Record::Free);
            Some(origin)
        })
    }

    #[inline]
    pub(super) fn change(&mut self, variable: Variable, writer: u32, digest: u64) {
        let history = self.histories.entry(variable);
        self.growth += usize::from(history.changes == 0);
        let (changes, reader) = (history.changes + 1, history.reader.filter(|(reader, _)| *reader == writer));
        *history = History { changes, writer, reader, is_read: false, digest: digest as u32, ..*history };
    }

    #[inline]
    pub(super) fn reset(&mut self, variable: Variable, stretch: u32, start: Start) {
        let history = self.histories.entry(variable);
        (history.reset_in, history.start) = (stretch, start);
    }

    pub(super) fn start_in(&self, variable: Variable, stretch: u32) -> Option<Start> {
        self.histories.get(variable).filter(|history| history.reset_in == stretch).map(|history| history.start)
    }

    /// For a variable that holds a container, with this digest. The digest is of a sample, so a change deep inside shows
    /// only against the parcel that was last shared.
    pub(super) fn is_changed_in_place(&self, variable: Variable, container: Value, digest: u64, parcel: u64) -> bool {
        let Some(history) = self.histories.get(variable).filter(|history| history.changes > 0) else { return false };
        match self.shared.get(&variable).filter(|it| it.changes == history.changes) {
            Some(shared) => shared.value.id() == container.id() && shared.digest != parcel,
            None => history.digest != digest as u32,
        }
    }

    /// Gives the digest of the parcel before this one.
    pub(super) fn share(&mut self, variable: Variable, value: Value, digest: u64) -> Option<u64> {
        let changes = self.histories.get(variable).map_or(0, |history| history.changes);
        let before = self.shared.insert(variable, Shared { digest, value, changes });
        self.growth += usize::from(before.is_none());
        before.map(|it| it.digest)
    }

    /// Whether the last change was another script's.
    #[inline]
    pub(super) fn may_overwrite(&self, variable: Variable, writer: u32) -> bool {
        self.histories.get(variable).is_some_and(|history| history.changes > 0 && history.writer != writer)
    }

    /// Whether a script other than the reader has changed the variable since.
    pub(super) fn is_overtaken(&self, read: &Read) -> bool {
        self.histories.get(read.variable).is_some_and(|now| now.changes > read.changes && now.writer != read.reader)
    }

    /// The newest read of `variable` among `newest` and those that went into `origin`.
    pub(super) fn newest_read(&self, variable: Variable, mut newest: Option<Read>, origin: Origin) -> Option<Read> {
        self.each_part(origin, |_, read| {
            if read.variable == variable && newest.is_none_or(|other| other.changes <= read.changes) {
                newest = Some(*read);
            }
        });
        newest
    }

    #[inline]
    fn each_part(&self, origin: Origin, mut visit: impl FnMut(Origin, &Read)) {
        let parts = match self.records.get(origin.index()) {
            Some(Record::Blend(parts)) => parts.as_slice(),
            _ => &[Some(origin)],
        };
        for part in parts.iter().map_while(|part| *part) {
            if let Some(Record::Read(read)) = self.records.get(part.index()) {
                visit(part, read);
            }
        }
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
        let mut parts: Vec<(Origin, Read)> = Vec::with_capacity(2 * MOST_READS);
        let mut add = |origin, read: &Read| match parts.iter_mut().find(|(_, other)| other.variable == read.variable) {
            Some(part) if part.1.changes <= read.changes => *part = (origin, *read),
            Some(_) => {}
            None => parts.push((origin, *read)),
        };
        self.each_part(left, &mut add);
        self.each_part(right, &mut add);
        while parts.len() > MOST_READS {
            parts.remove(MOST_READS / 2);
        }
        let reads: Reads = std::array::from_fn(|index| parts.get(index).map(|(origin, _)| *origin));
        let is_same = |old: &Origin| matches!(self.records.get(old.index()), Some(Record::Blend(old)) if *old == reads);
        match reads {
            [Some(only), None, ..] => only,
            _ if let Some(same) = [left, right].into_iter().find(is_same) => same,
            _ => {
                let Some(origin) = self.unused_origin() else { return left };
                self.records[origin.index()] = Record::Blend(reads);
                origin
            }
        }
    }

    /// Drops every record that no live value carries, and what is known of variables that have gone.
    pub(crate) fn keep(&mut self, mut live: LiveOrigins, handles: &Handles) {
        self.joined.clear();
        for (index, record) in self.records.iter().enumerate() {
            if let Record::Blend(parts) = record
                && live.has(index)
            {
                parts.iter().flatten().for_each(|part| live.add(*part));
            }
        }
        let mut still_read = FxHashSet::default();
        for (index, record) in self.records.iter_mut().enumerate().rev() {
            match (*record, live.has(index)) {
                (Record::Read(Read { variable, .. }), true) if variable.0 != Runtime::MISSION_NAMESPACE => {
                    still_read.insert(variable);
                }
                (Record::Free, _) | (_, true) => {}
                (_, false) => {
                    *record = Record::Free;
                    self.free.extend(Origin::new(index));
                }
            }
        }
        let is_needed = |variable @ (owner, symbol): &Variable| {
            *owner == Runtime::MISSION_NAMESPACE
                || handles.variables_at_rest(*owner).is_some_and(|variables| variables.contains_key(symbol))
                || still_read.contains(variable)
        };
        self.shared.retain(|variable, _| is_needed(variable));
        self.histories.others.retain(|variable, _| is_needed(variable));
        for history in self.histories.globals.iter_mut().chain(self.histories.others.values_mut()) {
            history.reader = history.reader.filter(|(_, origin)| live.has(origin.index()));
        }
    }
}
