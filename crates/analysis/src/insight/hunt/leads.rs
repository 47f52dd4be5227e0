//! Pairs of accesses that nothing orders, each with a change of schedule that should make them change places.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::change::{Change, Changes, LONGEST_DELAY_MS, fingerprint};
use super::history::{History, Index, name_of, number_among_namesakes};
use super::order::Order;
use crate::run::Run;
use tickscope_base::access::{Actor, Brief, Target};
use tickscope_base::clock::{MILLISECOND, Nanos};
use tickscope_model::scenario::{NewScript, Scenario, TimerCut};
use tickscope_model::trace::TurnEnd;
use tickscope_model::trace::network::MachineId;

/// How many of a location's latest reads, and of its latest writes, an access is paired with.
const RECENT: usize = 8;
/// How often two lines are looked into. They mostly stand in the same order each time.
const MOST_QUESTIONS: u8 = 6;
/// Two loops drift until they meet, so one may be held this long for the other.
const LONGEST_DRIFT_MS: u32 = 10_000;
const MOST_TURNS: usize = 4;
/// How far back in its turn a script's access to the same thing is looked for.
const MOST_LOOKED_BACK: usize = 16;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lead {
    /// Names the two places, in their order.
    pub pair: u64,
    pub changes: Changes,
    /// The likelier to break, the lower.
    rank: u8,
    /// Names what they share.
    subject: u64,
}

/// The likeliest first, and within a rank one for each variable before a second for any.
pub fn sort(leads: &mut Vec<Lead>) {
    let mut counts = FxHashMap::<_, u32>::default();
    let mut place = |lead: &Lead| *counts.entry((lead.rank, lead.subject)).and_modify(|it| *it += 1).or_default();
    let mut placed: Vec<_> = leads.drain(..).map(|lead| ((lead.rank, place(&lead)), lead)).collect();
    placed.sort_by_key(|(place, _)| *place);
    leads.extend(placed.into_iter().map(|(_, lead)| lead));
}

pub fn find(scenario: &Scenario, run: &Run, history: &History, is_known: &dyn Fn(u64) -> bool) -> Vec<Lead> {
    let finder = Finder { scenario, run, history };
    let pairs = unordered_pairs(history, is_known).into_iter();
    let leads = pairs.flat_map(|(pair, earlier, later)| {
        let (rank, subject) = (finder.rank(earlier, later), fingerprint(&history.events[earlier].access.name));
        let passes = [Some(earlier), finder.first_pass(earlier)].into_iter().flatten();
        let ways: Vec<_> = passes.flat_map(|earlier| finder.ways_to_delay(earlier, later)).collect();
        ways.into_iter().map(move |it| Lead { pair, changes: Changes(it), rank, subject })
    });
    leads.collect()
}

/// For each two places, the unordered accesses there that came closest in time.
fn unordered_pairs(history: &History, is_known: &dyn Fn(u64) -> bool) -> Vec<(u64, Index, Index)> {
    let (events, order, is_repeated) = (&history.events, Order::of(history), repeated_tests(history));
    let gap = |(earlier, later): (Index, Index)| events[later].access.at.saturating_sub(events[earlier].access.at);
    let mut recent = vec![[Vec::<Index>::new(), Vec::new()]; history.locations];
    let mut closest = FxHashMap::<u64, (u8, Option<(Index, Index)>)>::default();
    for (later, event) in events.iter().enumerate() {
        let Some(location) = event.location.filter(|_| event.access.turn.actor != Actor::Engine) else { continue };
        let [reads, writes] = &mut recent[location];
        let is_alike =
            |other: &Index| (events[*other].thread, events[*other].access.span) == (event.thread, event.access.span);
        // Reading the same write again is further from it than the first time was.
        let is_news = event.is_write() || !reads.iter().any(|it| is_alike(it) && events[*it].source == event.source);
        let rivals = writes.iter().filter(|_| is_news).chain(reads.iter().filter(|_| event.is_write()));
        for &earlier in rivals.filter(|it| events[**it].thread != event.thread && !is_repeated[**it]) {
            let site =
                |index: Index| (events[index].access.turn.machine, events[index].access.span, events[index].is_write());
            let pair = fingerprint(&(site(earlier), site(later)));
            let (questions, best) =
                closest.entry(pair).or_insert((if is_known(pair) { MOST_QUESTIONS } else { 0 }, None));
            if *questions < MOST_QUESTIONS && best.is_none_or(|best| gap((earlier, later)) < gap(best)) {
                *questions += 1;
                if !order.puts_before(history, earlier, later) {
                    *best = Some((earlier, later));
                }
            }
        }
        let own = if event.is_write() { writes } else { reads };
        own.retain(|other| !is_alike(other));
        own.drain(..own.len().saturating_sub(RECENT - 1));
        own.push(later);
    }
    let mut pairs: Vec<_> =
        closest.into_iter().filter_map(|(pair, (_, best))| best.map(|(a, b)| (pair, a, b))).collect();
    pairs.sort_unstable_by_key(|(_, earlier, later)| (*earlier, *later));
    pairs
}

/// The reads of a condition that its script goes on to test again. Delaying one only ends the wait a turn sooner.
fn repeated_tests(history: &History) -> Vec<bool> {
    let (mut is_repeated, mut latest) = (vec![false; history.events.len()], FxHashMap::default());
    for (index, event) in history.events.iter().enumerate().filter(|(_, event)| event.access.is_test) {
        if let Some(earlier) = latest.insert((event.thread, event.access.span, event.location), index) {
            is_repeated[earlier] = true;
        }
    }
    is_repeated
}

struct Finder<'a> {
    scenario: &'a Scenario,
    run: &'a Run,
    history: &'a History,
}

impl Finder<'_> {
    fn rank(&self, earlier: Index, later: Index) -> u8 {
        let (first, second) = (&self.history.events[earlier], &self.history.events[later]);
        let was_unset = first.source.is_none_or(|it| self.history.events[it].access.value == Brief::Nil);
        match first.access.target {
            Target::Thing(_) | Target::Script(_) => 3,
            _ if second.access.is_test => 2,
            _ if self.follows_own_access(earlier) => 0,
            Target::Variable { .. } if first.is_write() && was_unset && second.is_read() => 0,
            _ => 1,
        }
    }

    /// Whether its script has just used the same thing, so that a cut would fall between a look and an act.
    fn follows_own_access(&self, index: Index) -> bool {
        let (events, event) = (&self.history.events, &self.history.events[index]);
        let before = self.history.leading_to(index).skip(1).take(MOST_LOOKED_BACK).map(|it| &events[it]);
        let mut in_turn = before.take_while(|other| other.access.turn == event.access.turn);
        in_turn.any(|other| other.location == event.location && other.access.cut_point != event.access.cut_point)
    }

    /// If a loop made the same access earlier in that turn. A cut before its last pass leaves little to go wrong.
    fn first_pass(&self, index: Index) -> Option<Index> {
        let (events, event) = (&self.history.events, &self.history.events[index]);
        let before = self.history.leading_to(index).skip(1).take(MOST_LOOKED_BACK);
        let in_turn = before.take_while(|it| events[*it].access.turn == event.access.turn);
        in_turn
            .filter(|it| (events[*it].location, events[*it].access.span) == (event.location, event.access.span))
            .last()
    }

    /// Each is meant to put `earlier` after `later`.
    fn ways_to_delay(&self, earlier: Index, later: Index) -> Vec<Vec<Change>> {
        let (last, (turns, longest_gap)) = (self.put_last(earlier, later), self.turns_between(earlier, later));
        let cut = self.cut(earlier, later, turns, longest_gap).map(|cut| vec![cut]);
        // Coming last gives the other script one of its turns.
        let both = last.clone().zip(self.cut(earlier, later, turns - 1, longest_gap)).filter(|_| cut.is_none());
        let last = last.filter(|_| turns == 1).map(|last| vec![last]);
        let slow_link = self.slow_link(earlier, later).map(|latency| vec![latency]);
        let late_message = self.cut_sender(earlier, later).map(|cut| vec![cut]);
        let after_test = self.cut_after_test(earlier, later, turns, longest_gap).map(|cut| vec![cut]);
        [after_test, late_message, last, cut, both.map(|(last, cut)| vec![last, cut]), slow_link]
            .into_iter()
            .flatten()
            .collect()
    }

    /// If both scripts were new in one frame.
    fn put_last(&self, earlier: Index, later: Index) -> Option<Change> {
        let [first, second] = [earlier, later].map(|it| &self.history.threads[self.history.events[it].thread]);
        let own = self.run.trace().machine(first.machine).filter(|_| first.machine == second.machine)?;
        let [script, other] = [first.script?, second.script?].map(|id| &own.scripts()[id.0 as usize]);
        // One that a message starts is created before its frame's cycle, and so is new with those of the frame before.
        let are_new_together =
            script.created_frame.abs_diff(other.created_frame) <= 1 && other.parent != Some(script.id);
        (first.is_queued && second.is_queued && are_new_together && script.id < other.id).then(|| {
            let (machine, number) = (name_of(self.run.trace(), first.machine), number_among_namesakes(own, script.id));
            Change::Last(NewScript { machine, name: script.name.to_string(), number })
        })
    }

    /// How many turns the later access's script needs to get there, and the longest time before one of them.
    fn turns_between(&self, earlier: Index, later: Index) -> (usize, Nanos) {
        let (first, second) = (&self.history.events[earlier], &self.history.events[later]);
        let (thread, mut since) = (&self.history.threads[second.thread], first.access.at);
        let own = self.run.trace().machine(thread.machine);
        let Some(own) = own.filter(|_| thread.is_queued && first.access.turn.machine == second.access.turn.machine)
        else {
            return (1, second.access.at.saturating_sub(since));
        };
        let all = (first.access.turn.frame..=second.access.turn.frame).flat_map(|frame| own.turns(frame));
        let its_own = all.filter(|turn| Some(turn.script) == thread.script && turn.start >= first.access.at);
        let (mut turns, mut longest) = (0, 0);
        for turn in its_own.filter(|it| it.end != TurnEnd::Waiting || it.start + it.length >= second.access.at) {
            (turns, longest, since) = (turns + 1, longest.max(turn.start - since), turn.start);
            if turns > MOST_TURNS {
                break;
            }
        }
        (turns.max(1) + usize::from(self.is_yet_to_start(earlier, later)), longest)
    }

    /// Whether the later access's script is started only after the earlier one. It then joins the queue behind the
    /// script that is held, which must wait a turn more.
    fn is_yet_to_start(&self, earlier: Index, later: Index) -> bool {
        let mut own = self.history.leading_to(later).take(MOST_LOOKED_BACK);
        own.find_map(|it| self.history.events[it].started_by).is_some_and(|start| start > earlier)
    }

    fn cut(&self, earlier: Index, later: Index, turns: usize, longest_gap: Nanos) -> Option<Change> {
        let (first, second) = (&self.history.events[earlier], &self.history.events[later]);
        let point =
            first.access.cut_point.filter(|point| (1..=MOST_TURNS.min(point.room as usize)).contains(&turns))?;
        let is_within_turn = first.previous.is_some_and(|it| self.history.events[it].access.turn == first.access.turn);
        let frame = (1e9 / self.scenario.fps) as Nanos;
        let stall_ms =
            if longest_gap > frame + frame / 2 { (longest_gap / MILLISECOND).min(u32::MAX.into()) as u32 } else { 0 };
        let can_drift = is_within_turn && second.access.is_looping && !second.access.is_test;
        // A sleep of the longest delay ends up to a frame later.
        let most = if can_drift { LONGEST_DRIFT_MS } else { LONGEST_DELAY_MS + (2 * frame / MILLISECOND) as u32 };
        let waits = (turns - usize::from(self.is_yet_to_start(earlier, later))).max(1);
        (stall_ms.saturating_mul(waits as u32) <= most).then(|| {
            let machine = name_of(self.run.trace(), MachineId(first.access.turn.machine));
            let place = self.run.sources().place(point.span);
            Change::Cut(TimerCut { machine, place, pass: point.pass, turns: turns as u32, stall_ms })
        })
    }

    /// A script that has looked at an object goes on to use it, and the log does not show every such use. Deleting it
    /// takes a frame more.
    fn cut_after_test(&self, earlier: Index, later: Index, turns: usize, longest_gap: Nanos) -> Option<Change> {
        let (test, next) = (&self.history.events[earlier], self.history.events.get(earlier + 1)?);
        let is_test = test.is_read() && matches!(test.access.target, Target::Thing(_));
        let is_apart = next.access.turn == test.access.turn && next.access.cut_point != test.access.cut_point;
        (is_test && is_apart).then(|| self.cut(earlier + 1, later, turns + 1, longest_gap))?
    }

    /// If a message brought the earlier access about, its sender is cut off just before sending it. That parts it from
    /// the messages before it, as no latency does.
    fn cut_sender(&self, earlier: Index, later: Index) -> Option<Change> {
        let events = &self.history.events;
        self.history.threads[events[earlier].thread].sender?;
        let send = self.history.leading_to(earlier).take(MOST_LOOKED_BACK).find_map(|it| events[it].started_by)?;
        let gap = events[later].access.at.saturating_sub(events[earlier].access.at);
        self.cut(send, later, 1, gap + (1e9 / self.scenario.fps) as Nanos)
    }

    /// If a message brought the earlier access about.
    fn slow_link(&self, earlier: Index, later: Index) -> Option<Change> {
        let (first, second) = (&self.history.events[earlier], &self.history.events[later]);
        let thread = &self.history.threads[first.thread];
        let sender = thread.sender.filter(|sender| *sender != thread.machine)?;
        let client = name_of(self.run.trace(), if sender == MachineId::SERVER { thread.machine } else { sender });
        let own = self.scenario.arma.machines.get(&client).and_then(|it| it.latency_ms);
        let gap = second.access.at.saturating_sub(first.access.at) / MILLISECOND;
        let needed = own.unwrap_or(self.scenario.arma.network.latency_ms) + gap as f64 + 2000.0 / self.scenario.fps;
        (needed <= LONGEST_DELAY_MS.into()).then_some(Change::Latency(Some(client), needed as u32))
    }
}
