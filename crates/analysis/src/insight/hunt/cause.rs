//! Traces a fault back to the accesses that changed places between a good run and a bad one.

use super::faults::{RACE, RunFault};
use super::history::{Event, History, Index};
use tickscope_base::access::{Actor, Brief, Effect};
use tickscope_base::source::Sources;

/// How many accesses before a fault are looked at.
const MOST_LOOKED_BACK: usize = 40;
/// How many accesses up to the telling one are shown, and how many after it.
const SHOWN_BEFORE: usize = 5;
const SHOWN_AFTER: usize = 2;

/// The accesses to one thing around the moment at which the runs part, each in its own run's order.
pub struct Interleavings {
    pub good: Vec<Index>,
    pub bad: Vec<Index>,
}

/// A script uses something, another changes it, and the first goes on as if it had not.
#[derive(Clone, Copy)]
pub struct Intrusion {
    pub before: Index,
    pub change: Index,
    /// To the same thing if the script comes back to it in that turn, and otherwise the first thing that it does.
    pub after: Index,
}

impl Intrusion {
    /// While the script stood at a cut. `held` is its first access after that.
    pub fn at_cut(history: &History, held: Index) -> Option<Self> {
        let events = &history.events;
        let last = history.leading_to(held).find(|index| events[*index].access.turn != events[held].access.turn)?;
        let in_turn = |of: Index| move |index: &Index| events[*index].access.turn == events[of].access.turn;
        if events[held].access.is_test && events[last].access.is_test {
            // Testing again is what a wait is for.
            return None;
        }
        let earlier = history.leading_to(last).take_while(in_turn(last)).take(MOST_LOOKED_BACK);
        let intrusions = earlier.filter(|before| events[*before].location.is_some()).filter_map(|before| {
            let is_same = |index: &Index| events[*index].location == events[before].location;
            let change = (last + 1..held).rfind(|index| is_same(index) && events[*index].is_write())?;
            let after = (held..events.len()).take_while(in_turn(held)).take(MOST_LOOKED_BACK).find(is_same);
            Some((after.is_none(), Self { before, change, after: after.unwrap_or(held) }))
        });
        intrusions.min_by_key(|(is_elsewhere, _)| *is_elsewhere).map(|(_, intrusion)| intrusion)
    }

    /// Between a write and its script's last read of that variable.
    pub fn before_write(history: &History, after: Index) -> Option<Self> {
        let events = &history.events;
        let change = events[after].source.filter(|it| events[*it].thread != events[after].thread)?;
        let is_stale =
            |it: &Index| *it < change && events[*it].is_read() && events[*it].location == events[after].location;
        Some(Self { before: history.leading_to(after).take(MOST_LOOKED_BACK).find(is_stale)?, change, after })
    }

    /// The last of its accesses to the thing that changed.
    pub fn culprit(self, history: &History) -> Index {
        if history.events[self.after].location == history.events[self.change].location {
            self.after
        } else {
            self.change
        }
    }
}

/// Whether a read of the bad run is in the good one too, and saw another write there.
pub fn changed_read(good: &History, bad: &History, index: Index) -> bool {
    let read = &bad.events[index];
    let Some(same) = good.find(read).map(|it| &good.events[it]).filter(|_| read.is_read()) else { return false };
    let sources = [same.source.map(|it| &good.events[it]), read.source.map(|it| &bad.events[it])];
    let is_games = sources.iter().flatten().all(|write| write.access.turn.actor == Actor::Engine);
    let may_differ = read.access.value != same.access.value || read.access.value == Brief::Unknown;
    sources[0].map(|write| write.key) != sources[1].map(|write| write.key) && may_differ && !is_games
}

/// The event at which a fault arose, or failing that the last one on its line.
pub fn event_of(history: &History, fault: &RunFault, sources: &Sources) -> Option<Index> {
    let span = fault.span?;
    let here = || history.events.iter().enumerate().filter(|(_, it)| it.access.turn.machine == fault.machine.0);
    let arose = here().find(|(_, it)| it.access.effect == Effect::Fault && it.access.span == Some(span));
    let line = sources.get(span.file).code_on_line_of(span.start);
    let is_on_line =
        |other: tickscope_base::source::Span| other.file == span.file && line.contains(&(other.start as usize));
    arose.or_else(|| here().rfind(|(_, it)| it.access.span.is_some_and(is_on_line))).map(|(index, _)| index)
}

/// The access that changed places and led to a fault: the write that loses an update, or the latest read that saw
/// something else.
pub fn culprit(good: &History, bad: &History, fault: &RunFault, sources: &Sources) -> Option<Index> {
    let event = event_of(bad, fault, sources)?;
    if fault.key.kind == RACE {
        let is_lost_here = |next: &Event| next.is_write() && next.access.span == fault.span;
        return if bad.events.get(event + 1).is_some_and(is_lost_here) { Some(event + 1) } else { crossed(bad, event) };
    }
    if bad.events[event].access.is_test && bad.events[event].access.effect != Effect::Fault {
        // A wait that has not ended passed in the good run, so only its first few tests are in both.
        let mut own = bad.leading_to(event).take_while(|it| bad.events[*it].thread == bad.events[event].thread);
        return own.find(|it| changed_read(good, bad, *it));
    }
    // The nearer cause wins, and another random number is no race. Nor is a wait that took more tests to end.
    let before = bad.leading_to(event).take(MOST_LOOKED_BACK).take_while(|it| !is_other_draw(good, &bad.events[*it]));
    let is_in_wait = |it: &Index| bad.events[*it].access.is_test && bad.events[*it].access.span != fault.span;
    let read = before.filter(|it| !is_in_wait(it)).find(|it| changed_read(good, bad, *it))?;
    Some(misdirected_write(good, bad, read).unwrap_or(read))
}

/// The arrival of the message that a broadcast crossed. `fault` comes just after the broadcast.
fn crossed(history: &History, fault: Index) -> Option<Index> {
    let location = history.leading_to(fault).find_map(|it| history.events[it].location)?;
    let is_arrival = |it: &Event| {
        it.location == Some(location) && it.is_write() && matches!(it.access.turn.actor, Actor::Message { .. })
    };
    (fault..history.events.len()).find(|it| is_arrival(&history.events[*it]))
}

/// If the write that a read missed went to another array or object, the read that sent it there.
fn misdirected_write(good: &History, bad: &History, read: Index) -> Option<Index> {
    let expected = good.events[good.find(&bad.events[read])?].source?;
    let write = bad.find(&good.events[expected]).filter(|it| bad.events[*it].location != bad.events[read].location)?;
    bad.leading_to(write).take(MOST_LOOKED_BACK).find(|it| changed_read(good, bad, *it))
}

/// Whether scripts drew other numbers in one run than in the other, as they do when they draw in another order.
pub fn draws_differ(good: &History, bad: &History) -> bool {
    bad.events.iter().any(|event| is_other_draw(good, event))
}

fn is_other_draw(good: &History, event: &Event) -> bool {
    event.access.effect == Effect::Draw
        && good.find(event).is_none_or(|same| good.events[same].access.value != event.access.value)
}

/// `cuts` are the accesses that the schedule held up. One to the same thing shows more than a read long after it.
pub fn interleavings(good: &History, bad: &History, culprit: Index, cuts: &[Index]) -> Interleavings {
    let location = bad.events[culprit].location;
    let centre =
        cuts.iter().copied().rfind(|cut| bad.events[*cut].location == location && *cut < culprit).unwrap_or(culprit);
    let mut all: Vec<_> = (0..bad.events.len()).filter(|index| bad.events[*index].location == location).collect();
    // A wait reads the same write in every frame, and its last time stands for all.
    let sameness = |index: Index| (bad.events[index].thread, bad.events[index].access.span, bad.events[index].source);
    all.reverse();
    all.dedup_by(|earlier, kept| {
        *earlier != centre && bad.events[*kept].is_read() && sameness(*earlier) == sameness(*kept)
    });
    all.reverse();
    let end = all.partition_point(|index| *index <= centre);
    let mut shown = all[end.saturating_sub(SHOWN_BEFORE)..end].to_vec();
    shown.extend(all[end..].iter().take(SHOWN_AFTER).take_while(|index| **index <= culprit));

    // The write that the read saw in the good run may come much later in the bad one, or never.
    let missed = good.find(&bad.events[culprit]).and_then(|same| good.events[same].source);
    shown.extend(missed.and_then(|write| bad.find(&good.events[write])));
    let mut before: Vec<_> = shown.iter().filter_map(|index| good.find(&bad.events[*index])).chain(missed).collect();
    for list in [&mut shown, &mut before] {
        list.sort_unstable();
        list.dedup();
    }
    // One line of what they have in common is enough.
    let alike = shown.iter().zip(&before).take_while(|(b, g)| bad.events[**b].key == good.events[**g].key).count();
    if alike == shown.len() && alike == before.len() {
        return Interleavings { good: Vec::new(), bad: shown };
    }
    Interleavings { good: before.split_off(alike.saturating_sub(1)), bad: shown.split_off(alike.saturating_sub(1)) }
}
