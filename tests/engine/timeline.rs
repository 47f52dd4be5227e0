//! The timeline's index against a plain reading of the trace, and its view against the engines.

use proptest::prelude::*;
use tickscope::clock::{MILLISECOND, Nanos};
use tickscope::features::projects::examples;
use tickscope::features::timeline::{Look, Pick, Strip, View, Wait, Zoom};
use tickscope::insight::timeline::{Index, Stretch};
use tickscope::scenario::{ActionKind, MachineName, Scenario};
use tickscope::session::Session;
use tickscope::session::protocol::{Drawer, Family, Request, Speed, Viewport};
use tickscope::trace::ScriptId;
use tickscope::trace::{Probe, Trace, Turn};

use crate::{finish, records, script, seeded};

const FRAMES: u32 = 70;

fn mission() -> impl Strategy<Value = Scenario> {
    let body = prop::sample::select(vec![
        "while {true} do { sleep random 0.1 }",
        "while {true} do { (random 5) call TS_fnc_work; uiSleep 0.01 }",
        "waitUntil { false }",
        "while {true} do { sleep 0.2; 0 spawn { 0.1 call TS_fnc_work } }",
        "sleep random 1; isNil { (random 60) call TS_fnc_work }",
    ]);
    prop::collection::vec((1..5, body), 1..5).prop_map(|groups| {
        let spawns =
            groups.iter().map(|(count, body)| format!("for '_i' from 1 to {count} do {{ 0 spawn {{ {body} }} }};"));
        script(&spawns.collect::<String>(), FRAMES)
    })
}

fn family_of(script: ScriptId) -> u32 {
    script.0 % 3
}

fn check(index: &Index, trace: &Trace, (from, length, columns): (f64, f64, u64)) {
    assert!(index.is_current(trace));
    let last = trace.frames().last().unwrap();
    let whole = Stretch::between(0, last.start + last.length);
    let shown = Stretch { start: whole.at(from), length: whole.at(length * length * length) + 1 };
    let column = shown.length.div_ceil(columns);
    let turns = || (1..=last.number).flat_map(|frame| trace.turns(frame));

    let mut lanes = Vec::new();
    assert_eq!(index.families().len(), trace.scripts().len().min(3));
    for (family, kin) in (0..).zip(index.families()) {
        let members = trace.scripts().iter().map(|script| script.id).filter(|id| family_of(*id) == family);
        assert_eq!(kin.members, members.collect::<Vec<_>>());
        lanes.push((&kin.track, turns().filter(|turn| family_of(turn.script) == family).collect::<Vec<_>>()));
        lanes.extend(
            kin.members.iter().map(|id| (index.script(*id), turns().filter(|turn| turn.script == *id).collect())),
        );
    }
    for (track, turns) in lanes {
        assert_eq!(track.entries().iter().map(|entry| entry.turn(trace)).collect::<Vec<_>>(), turns);
        let end = |turn: &Turn| turn.start + turn.length;
        let seen = turns
            .iter()
            .filter(|turn| turn.start < shown.end() && (turn.start >= shown.start || end(turn) > shown.start));
        let seen: Vec<_> = seen.copied().collect();
        let together = |a: &&Turn, b: &&Turn| a.start / column == b.start / column && a.length.max(b.length) < column;
        let expected = seen.chunk_by(together).map(|turns| {
            (
                turns.len(),
                turns[0].start,
                end(turns[turns.len() - 1]),
                turns.iter().map(|turn| turn.length).sum::<Nanos>(),
            )
        });
        let found =
            track.clumps(shown, column).into_iter().map(|one| (one.entries.len(), one.start, one.end, one.work));
        assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>());

        let distance = |turn: &&Turn| turn.start.saturating_sub(shown.start).max(shown.start.saturating_sub(end(turn)));
        assert_eq!(track.nearest(shown.start).map(|found| found.1), turns.iter().map(distance).min());
    }
    for first in 1..=last.number {
        let frames = &trace.frames()[first as usize..(first as usize + columns as usize).min(trace.frames().len())];
        let peak = index.peak(first..first + frames.len() as u32);
        let longest = frames.iter().rev().max_by_key(|frame| frame.length).unwrap();
        let work = frames.iter().map(|frame| trace.turns(frame.number).iter().map(|turn| turn.length).sum());
        assert_eq!((peak.length, peak.longest, Some(peak.work)), (longest.length, longest.number, work.max()));
        assert_eq!(peak.overran, frames.iter().any(|frame| frame.length > frame.set_length));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_index_agrees_with_the_trace_as_it_grows_and_is_cut(
        scenario in mission(),
        cut in 1..FRAMES,
        batch in 1..200_usize,
        query in (0.0..1.0, 0.0..1.0, 1..300_u64),
    ) {
        let (mut trace, mut index) = (Trace::new(), Index::default());
        let catch_up = |index: &mut Index, trace: &Trace| {
            while !index.is_current(trace) {
                index.extend(trace, &family_of, batch);
            }
            check(index, trace, query);
        };
        records(&scenario, Probe::OFF).into_iter().for_each(|record| trace.push(record));
        catch_up(&mut index, &trace);

        trace.truncate(cut);
        index.forget_from(cut + 1);
        check(&index, &trace, query);

        let mut other = scenario.clone();
        other.actions.push(tickscope::scenario::Action { frame: cut + 1, kind: ActionKind::Fps(17.0) });
        records(&other, Probe::OFF).into_iter().skip(cut as usize + 1).for_each(|record| trace.push(record));
        catch_up(&mut index, &trace);
    }
}

struct Panel(Session);

impl Panel {
    fn open(scenario: &Scenario) -> Self {
        let mut session = Session::default();
        session.handle(Request::Open { scenario: scenario.to_json(), frame: 1 });
        Self(session)
    }

    fn ask(&mut self, request: Request) -> View {
        self.0.handle(request);
        *finish(&mut self.0).tools.timeline.unwrap()
    }

    fn look(&mut self, look: Look) -> View {
        self.ask(Request::Look(viewport(look)))
    }
}

fn viewport(look: Look) -> Viewport {
    let rows = if look.rows.is_empty() { 0..20 } else { look.rows.clone() };
    Viewport { drawer: Some(Drawer::Timeline), timeline: Look { width: 1000, rows, ..look }, ..Viewport::default() }
}

fn example(name: &str, frames: u32) -> Scenario {
    let example = examples::all().into_iter().find(|example| example.name.ends_with(name)).unwrap();
    Scenario { frames, ..Scenario::clone(&example.scenario) }
}

fn near(row: u32, time: Nanos) -> Option<Pick> {
    Some(Pick::Near { row, time, reach: Nanos::MAX })
}

#[test]
fn a_late_sleep_shows_what_was_asked_and_what_was_added() {
    let view = Panel::open(&example("late-sleep", 200))
        .look(Look { selected: near(0, 2020 * MILLISECOND), ..Look::default() });
    let lanes: Vec<_> = view.lanes.items.iter().map(|lane| (lane.name.as_str(), lane.scripts)).collect();
    assert_eq!(lanes, [("sleeper", 1), ("busy", 50)]);
    let (slice, half) = (view.selected.unwrap(), 500 * MILLISECOND);
    assert_eq!((slice.frame, slice.woke), (102, Some((half, half))));
    // 4 s in 1,000 pixels: asleep from 1.02 s, due at 1.52 s and woken at 2.02 s.
    let gaps = view.lanes.items[0].gaps[2..4].iter().map(|gap| (gap.wait, gap.across.map(f32::round)));
    assert_eq!(gaps.collect::<Vec<_>>(), [(Wait::Asleep(half), [255.0, 380.0]), (Wait::Late(half), [380.0, 505.0])]);
}

#[test]
fn a_slice_leads_the_playhead_to_itself_in_each_engine() {
    let sleepers = "for '_i' from 1 to 5 do { 0 spawn { sleep 9 }; 0 spawn { waitUntil { false } } }";
    for scenario in [script(sleepers, 5), example("twelve-scripts", 5), example("three-waves", 30)] {
        let mut panel = Panel::open(&scenario);
        for row in 0..panel.look(Look::default()).lanes.total {
            let Some(slice) = panel.look(Look { selected: near(row, 0), ..Look::default() }).selected else { continue };
            let later = slice.neighbours[1]
                .map(|next| panel.look(Look { selected: Some(next), ..Look::default() }).selected.unwrap());
            for slice in [slice].into_iter().chain(later) {
                panel.look(Look { selected: Some(slice.pick), ..Look::default() });
                let stop = panel.ask(Request::Seek(slice.frame)).selected.unwrap().stop;
                let playhead = panel.ask(Request::SelectTurn(Some(stop.unwrap()))).playhead;
                assert!(
                    playhead.start <= slice.time.start && slice.time.end() <= playhead.end(),
                    "{slice:?} {playhead:?}"
                );
            }
        }
    }
}

#[test]
fn each_view_has_its_own_strip() {
    let strip = |name, frames| Panel::open(&example(name, frames)).look(Look::default()).strip;
    assert!(matches!(strip("twelve-scripts", 2), Some(Strip::Steps(steps)) if steps.len() == 39));
    assert!(matches!(strip("three-waves", 100), Some(Strip::Hordes { most: 1.. })));
    assert_eq!(strip("late-sleep", 2), None);
}

#[test]
fn an_input_replaces_the_future_and_is_marked_with_its_finding() {
    let mut panel = Panel::open(&script("waitUntil { false }", 50));
    panel.look(Look::default());
    panel.ask(Request::Seek(9));
    let view = panel
        .ask(Request::Act(ActionKind::Console { code: "80 call TS_fnc_work".into(), machine: MachineName::Server }));
    let overran = view.frames.iter().filter(|frames| frames.peak.overran).map(|frames| frames.peak.longest);
    assert_eq!((overran.collect::<Vec<_>>(), view.turns), (vec![10], 51));
    let markers = view.markers.iter().map(|marker| (marker.frame, marker.is_finding));
    assert_eq!(markers.collect::<Vec<_>>(), [(10, false), (10, true)]);
}

#[test]
fn it_follows_a_playing_playhead_until_the_person_pans() {
    let mut panel = Panel::open(&script("waitUntil { false }", 100));
    panel.look(Look::default());
    panel.ask(Request::Seek(60));
    for has_panned in [false, true] {
        let look =
            Look { zoom: Some(Zoom::Stretch(Stretch::between(0, 100 * MILLISECOND))), has_panned, ..Look::default() };
        let view = panel.ask(Request::Look(Viewport { playing: Some(Speed::Times(1.0)), ..viewport(look) }));
        assert_eq!(view.shown.holds(view.playhead.start), !has_panned);
    }
}

#[test]
fn a_hundred_thousand_scripts_send_only_the_lanes_on_screen() {
    let mut panel = Panel::open(&script("isNil { for '_i' from 1 to 99990 do { 0 spawn { sleep 9 } } }", 2));
    let view = panel.look(Look { expanded: vec![Family(1)], rows: 99_980..100_000, ..Look::default() });
    assert_eq!((view.lanes.total, view.lanes.first, view.lanes.items.len()), (99_992, 99_972, 20));
}

#[test]
fn lanes_are_grouped_by_machine_and_a_message_joins_two_of_them() {
    let mut scenario =
        script("show = { hint 'here' }; sleep 0.1; if (isServer) then { [] remoteExec ['show', -2] }", 50);
    scenario.set_clients(1);
    let view = Panel::open(&scenario).look(Look::default());
    let names: Vec<_> = view.lanes.items.iter().map(|lane| (lane.name.as_str(), lane.is_machine)).collect();
    assert_eq!(
        names,
        [("server", true), ("init.sqf", false), ("client 1", true), ("init.sqf", false), ("remote show", false)]
    );
    let [arrow] = &view.arrows[..] else { panic!("{:?}", view.arrows) };
    assert_eq!(arrow.ends.map(|(time, row)| (time / MILLISECOND, row)), [(100, 1), (140, 4)]);
}
