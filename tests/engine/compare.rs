//! Measures against the trace, and two runs compared through a session.

use proptest::prelude::*;
use tickscope::clock::{MILLISECOND, Nanos, SECOND};
use tickscope::features::compare::{self, Detail, Doing, Look, Section};
use tickscope::features::projects::examples;
use tickscope::insight::compare::{Change, Fate, Inputs, Verdict};
use tickscope::insight::findings::Kind;
use tickscope::insight::measures::Measures;
use tickscope::scenario::{Action, ActionKind, Scenario};
use tickscope::session::Session;
use tickscope::session::protocol::{Drawer, Request, Speed, Viewport};
use tickscope::simulation::Simulation;
use tickscope::trace::{Probe, Trace, TurnEnd};

use super::{script, seeded};

use crate::finish;

const BUSY: &str = "for '_i' from 1 to 20 do { [] spawn { while {true} do { 100 call TS_fnc_work } } };\n";
const SLEEPER: &str = "while {true} do { private _t = time; sleep 0.1; systemChat str (time - _t - 0.1) };";

fn measure(scenario: &Scenario, until: Option<Nanos>) -> (Measures, Trace) {
    let (mut simulation, first) = Simulation::start(scenario);
    let mut trace = Trace::new();
    trace.push(first);
    (0..scenario.frames).for_each(|_| trace.push(simulation.step(Probe::OFF)));
    (Measures::of(&trace, simulation.sources(), until), trace)
}

fn example(name: &str) -> Scenario {
    examples::all().into_iter().find(|example| example.name.ends_with(name)).unwrap().scenario
}

struct Comparing(Session);

impl Comparing {
    fn new(pinned: &Scenario, present: &Scenario) -> Self {
        let mut session = Session::default();
        session.handle(Request::Open { scenario: pinned.to_json(), frame: 1 });
        session.handle(Request::Compare(compare::Request::Pin(pinned.to_json())));
        session.handle(Request::Edit { scenario: present.to_json() });
        let mut this = Self(session);
        this.show(Section::Changes);
        this
    }

    fn ask(&mut self, request: Request) -> compare::View {
        self.0.handle(request);
        *finish(&mut self.0).tools.compare.unwrap()
    }

    fn show(&mut self, section: Section) -> compare::View {
        let compare = Look { section, ..Look::default() };
        self.ask(Request::Look(Viewport { drawer: Some(Drawer::Compare), compare, ..Viewport::default() }))
    }

    fn row(&mut self, label: &str) -> Change {
        self.show(Section::Changes).tables.measures.iter().find(|row| row.label == label).unwrap().change
    }

    /// Each row's text, and its frame in either run.
    fn log(&mut self) -> Vec<(String, Option<u32>, Option<u32>, bool)> {
        let Detail::Log(rows) = self.show(Section::Log).tables.detail else { panic!("no log") };
        let rows = rows.items.into_iter().map(|row| {
            let text = row.present.as_ref().or(row.pinned.as_ref()).unwrap().text.to_string();
            (text, row.pinned.map(|line| line.frame), row.present.map(|line| line.frame), row.is_overtaken)
        });
        rows.collect()
    }
}

#[test]
fn lateness_is_what_the_script_itself_measures() {
    let scenario = script(&[BUSY, SLEEPER].concat(), 200);
    let (_, trace) = measure(&scenario, None);
    let (measures, _) = measure(&scenario, Some(trace.log().last().unwrap().at));
    let seen: Vec<f64> = trace.log().iter().map(|entry| entry.text.parse::<f64>().unwrap() * 1e9).collect();
    assert!(seen.len() > 5 && seen[0] > 2e8);
    assert_eq!(measures.sleeps as usize, seen.len());
    assert!((measures.worst_lateness as f64 - seen.iter().copied().fold(0.0, f64::max)).abs() < 1e4);
    assert!((measures.mean_lateness as f64 - seen.iter().sum::<f64>() / seen.len() as f64).abs() < 1e4);
    assert_eq!(measures.worst_sleep.as_ref().unwrap().line, 2);
    assert_eq!((measures.most_alive, measures.finished, measures.findings_of(Kind::Oversleep)), (21, false, 1));
}

#[test]
fn totals_agree_with_the_trace_and_with_a_shorter_run_in_every_view() {
    for name in ["late-sleep", "three-kinds", "trailing-marker", "sprite-scripts", "three-waves"] {
        let (measures, trace) = measure(&Scenario { frames: 150, ..example(name) }, None);
        let turns = || (0..=150).flat_map(|frame| trace.turns(frame));
        let frames = trace.frames();
        assert_eq!(measures.turns as usize, turns().count(), "{name}");
        assert_eq!(measures.cut_offs as usize, turns().filter(|turn| turn.end == TurnEnd::CutOff).count(), "{name}");
        assert_eq!(measures.log_lines as usize, trace.log().len(), "{name}");
        assert_eq!(measures.elapsed, frames.iter().map(|frame| frame.length).sum::<Nanos>(), "{name}");
        assert_eq!(measures.scheduled_time, frames.iter().map(|frame| frame.scheduled_time).sum::<Nanos>(), "{name}");
        assert_eq!(measures.horde, frames[150].horde, "{name}");
        assert_eq!(measures.horde.incoming > 0, name == "three-waves");
        assert_eq!(measure(&Scenario { frames: 250, ..example(name) }, Some(measures.elapsed)).0, measures, "{name}");
    }
}

#[test]
fn completion_is_the_last_end_and_leaves_out_the_background_load() {
    let mut scenario = script("[] spawn { sleep 1; systemChat 'done' };", 200);
    let (quiet, _) = measure(&scenario, None);
    assert_eq!((quiet.completion.unwrap() / (20 * MILLISECOND), quiet.finished, quiet.worst_lateness), (51, true, 0));
    scenario.arma.background_load = 10;
    let (busy, trace) = measure(&scenario, None);
    assert!(busy.finished && busy.completion.unwrap().abs_diff(trace.log()[0].at) < MILLISECOND);
    assert_eq!((busy.scripts, busy.sleeps), (2, 1));
}

#[test]
fn a_handler_in_place_of_a_sleep_is_better() {
    let handler = ["// Moved down.\n", BUSY, "addMissionEventHandler ['EachFrame', { n = time }];"].concat();
    let mut both = Comparing::new(&script(&[BUSY, SLEEPER].concat(), 200), &script(&handler, 200));
    let lateness = both.row("Worst sleep lateness");
    assert_eq!((lateness.present, lateness.verdict), (Some(0), Verdict::Better));
    let Detail::Findings(rows) = both.show(Section::Findings).tables.detail else { panic!("no findings") };
    assert!(rows.iter().any(|(row, _)| row.kind == "oversleep" && row.fate == Fate::Went));
    let Detail::Scripts(rows) = both.show(Section::Scripts).tables.detail else { panic!("no scripts") };
    let rows: Vec<_> = rows.iter().map(|(row, _)| (row.scripts.pinned, row.scripts.present)).collect();
    assert_eq!(rows, [(Some(1), Some(1)), (Some(20), Some(20)), (None, Some(1))]);
}

#[test]
fn a_finding_whose_line_only_moved_stays() {
    let pinned = example("trailing-marker");
    let mut present = pinned.clone();
    present.files[0].insert_str(0, "// One.\n// Two.\n");
    let tables = Comparing::new(&pinned, &present).show(Section::Findings).tables;
    assert!(tables.measures.iter().all(|row| row.change.verdict == Verdict::Same));
    let Detail::Findings(rows) = tables.detail else { panic!("no findings") };
    assert!(!rows.is_empty() && rows.iter().all(|(row, _)| row.fate == Fate::Stayed));
}

#[test]
fn runs_at_different_rates_share_a_span_and_a_playhead() {
    let pinned = script("while {true} do { sleep 0.25; systemChat 'tick' };", 40);
    let mut both = Comparing::new(&pinned, &Scenario { fps: 10.0, ..pinned.clone() });
    let view = both.ask(Request::Seek(31));
    assert_eq!((view.strips.span, view.time), (4 * SECOND, 3 * SECOND));
    assert!(matches!(&view.doing[0], Doing::Frame { summary, .. } if summary.number == 151));
    let lateness = both.row("Worst sleep lateness");
    assert_eq!([lateness.pinned, lateness.present], [Some(10 * MILLISECOND), Some(50 * MILLISECOND)]);
    assert_eq!(lateness.verdict, Verdict::Worse);

    let playing = Some(Speed::Times(1.0));
    both.ask(Request::Look(Viewport { drawer: Some(Drawer::Compare), playing, ..Viewport::default() }));
    let mut spans = Vec::new();
    for _ in 0..60 {
        let view = both.ask(Request::Advance { elapsed: SECOND / 10, speed: Speed::Times(1.0) });
        assert!(matches!(view.doing[0], Doing::Frame { .. }));
        spans.push(view.strips.span);
    }
    spans.dedup();
    assert!((2..9).contains(&spans.len()), "playback measures again, but seldom: {spans:?}");
}

#[test]
fn a_run_that_ends_early_is_compared_with_the_whole_of_the_other() {
    let mut both = Comparing::new(&script("sleep 2; hint 'done';", 600), &script("sleep 1; hint 'done';", 600));
    assert_eq!(both.row("All scripts ended at").verdict, Verdict::Better);
    assert_eq!(both.log(), [("done".into(), Some(101), Some(51), false)]);
    let mut failing = Comparing::new(&script("sleep 2;", 600), &script("1 + 'a'; sleep 2;", 600));
    assert_eq!(failing.row("All scripts ended at").verdict, Verdict::Different);
}

#[test]
fn neither_microseconds_nor_a_crash_make_a_run_better_or_worse() {
    let judged = |old: &str, new: &str| {
        let rows = Comparing::new(&script(old, 200), &script(new, 200)).show(Section::Changes).tables.measures;
        let rows = rows.iter().filter(|row| matches!(row.change.verdict, Verdict::Better | Verdict::Worse));
        rows.map(|row| (row.label.to_string(), row.change.verdict)).collect::<Vec<_>>()
    };
    assert_eq!(judged("0.1 call TS_fnc_work", "0.125 call TS_fnc_work"), []);
    let (working, crashing) = ([BUSY, SLEEPER].concat(), ["1 + 'a';", BUSY, SLEEPER].concat());
    assert_eq!(judged(&working, &crashing), [("Errors".into(), Verdict::Worse)]);
    assert_eq!(judged(&crashing, &working), [("Errors".into(), Verdict::Better)]);
}

#[test]
fn log_lines_pair_by_name_or_in_order() {
    let log = |old: &str, new: &str| Comparing::new(&script(old, 20), &script(new, 20)).log();
    let swapped = log("hint 'unit 1'; sleep 0.1; hint 'unit 2';", "hint 'unit 2'; sleep 0.1; hint 'unit 1';");
    assert_eq!(swapped, [("unit 2".into(), Some(6), Some(1), false), ("unit 1".into(), Some(1), Some(6), true)]);
    let readings = log("hint 'took 1.5'; hint 'old';", "sleep 0.1; hint 'took 0.2';");
    assert_eq!(readings, [("old".into(), Some(1), None, false), ("took 0.2".into(), Some(1), Some(6), false)]);
}

#[test]
fn settings_and_actions_differ_by_key_and_by_line() {
    let pinned = script("", 10);
    let mut present = Scenario { fps: 20.0, ..pinned.clone() };
    present.arma.cpu_scale = 2.0;
    present.actions.push(Action { frame: 3, kind: ActionKind::UseAction { title: "Open".into(), machine: None } });
    let inputs = Inputs::between(&pinned, &present);
    let settings: Vec<_> = inputs.settings.iter().map(|it| (it.key.as_str(), it.pinned.is_some())).collect();
    assert_eq!(settings, [("fps", true), ("arma.cpuScale", false)]);
    assert!(matches!(&inputs.actions[..], [line] if line.is_added && line.text.contains("Open")));
    assert_eq!(Inputs::between(&present, &present).count(), 0);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn changed_lines_turn_one_text_into_the_other(old in "([abc]\n){0,12}", new in "([abc]\n){0,12}") {
        let inputs = Inputs::between(&script(&old, 1), &script(&new, 1));
        let changes = inputs.files.first().map_or(&[][..], |file| &file.lines);
        let mut lines: Vec<_> = old.lines().collect();
        for removed in changes.iter().rev().filter(|line| !line.is_added) {
            prop_assert_eq!(lines.remove(removed.number as usize - 1), removed.text.as_str());
        }
        for added in changes.iter().filter(|line| line.is_added) {
            lines.insert(added.number as usize - 1, &added.text);
        }
        prop_assert_eq!(lines, new.lines().collect::<Vec<_>>());
    }
}
