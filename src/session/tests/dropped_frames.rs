//! The tools on a run whose early frames were dropped at the trace's limit.

use ecow::EcoString;

use crate::features::compare::{Detail, Section};
use crate::features::why::Subject;
use crate::features::{compare, timeline, watch};
use crate::session::Session;
use crate::session::protocol::{Drawer, Reply, Request, Tab, View, Viewport};
use tickscope_analysis::insight::chrome_trace;
use tickscope_analysis::insight::compare::{Fate, Verdict};
use tickscope_analysis::simulation::Simulation;
use tickscope_base::ScriptId;
use tickscope_base::limits::MEGABYTE;
use tickscope_model::scenario::{ActionKind, MachineName, Scenario};
use tickscope_model::trace::{LogEntry, Probe, Trace};

const FRAMES: u32 = 60;
const DETAIL_BYTES: usize = 8 * MEGABYTE;
const EARLY: Subject = Subject::Script(ScriptId(1));
const SLEEPER: Subject = Subject::Script(ScriptId(2));
const WAITER: Subject = Subject::Script(ScriptId(3));
const HANDLER: Subject = Subject::Script(ScriptId(4));

fn scenario(frames: u32) -> Scenario {
    let text = r#"
        0 spawn { isNil { 60 call TS_fnc_work } };
        0 spawn { sleep 100 };
        0 spawn { waitUntil { false } };
        n = 0;
        addMissionEventHandler ["EachFrame", { n = n + 1; hint str n }];"#;
    Scenario { frames, ..Scenario::from_files([("init.sqf", text)]) }
}

struct Page(Session);

impl Page {
    fn open(frames: u32) -> Self {
        let mut page = Self(Session::default());
        page.ask(Request::Open { scenario: scenario(frames).to_json(), frame: frames });
        page.weigh_down();
        page
    }

    /// Gives each of the first 40 frames a long line, so that the 32nd fills the trace. The lines share their text,
    /// where a script's would take seconds to copy.
    fn weigh_down(&mut self) {
        let (run, text) = (self.0.run.as_mut().unwrap(), EcoString::from("x".repeat(DETAIL_BYTES / 32)));
        let ((mut simulation, first), mut trace) =
            (Simulation::start(&run.scenario), Trace::with_detail_limit(DETAIL_BYTES));
        trace.push(first);
        for frame in 1..=run.frontier() {
            let mut record = simulation.step(Probe::OFF);
            let long =
                record.log.first().filter(|_| frame <= 40).map(|line| LogEntry { text: text.clone(), ..line.clone() });
            record.log.extend(long);
            trace.push(record);
        }
        run.trace = trace;
    }

    fn ask(&mut self, request: Request) -> View {
        self.0.handle(request);
        let Reply::View(view) = self.0.finish() else { panic!("no view") };
        *view
    }

    fn why(&mut self, subject: Subject, frame: u32) -> String {
        let mut viewport = Viewport { tab: Tab::Why, ..Viewport::default() };
        viewport.why.subject = Some(subject);
        self.0.handle(Request::Look(viewport));
        let why = self.ask(Request::Seek(frame)).tools.why.unwrap();
        why.sentences.iter().flatten().fold(why.title.to_string(), |text, piece| text + &piece.text)
    }
}

#[track_caller]
fn assert_has(text: String, passage: &str) {
    assert!(text.contains(passage), "{passage:?} is not in {text:?}");
}

#[test]
fn why_claims_nothing_that_the_dropped_turns_would_refute() {
    let mut page = Page::open(FRAMES);
    assert_has(page.why(EARLY, 50), "It ended before frame");
    assert_has(page.why(SLEEPER, 50), "It has not run since before frame");
    assert_has(page.why(WAITER, 50), "That made at least ");
    for subject in [WAITER, HANDLER] {
        let text = page.why(subject, 4);
        assert!(!text.contains("uns in frame"), "{text}");
        assert_has(text, "The trace dropped all turns before frame");
    }
    assert_has(page.why(Subject::Frame, 4), "had a turn in frame 4");
}

#[test]
fn a_selected_log_line_stays_selected_until_it_is_dropped() {
    for (line, words) in [(50, "“26”"), (0, "Not in this run")] {
        let mut page = Page::open(30);
        assert_has(page.why(Subject::LogLine(line), 30), &format!("“{}”", line / 2 + 1));
        page.ask(Request::Seek(36));
        page.weigh_down();
        assert_has(page.why(Subject::LogLine(line), 35), words);
    }
}

#[test]
fn the_timeline_and_watch_cover_the_whole_run_and_survive_an_action_in_a_dropped_frame() {
    let mut page = Page::open(FRAMES);
    let timeline =
        timeline::Look { width: 600, rows: 0..9, selected: Some(timeline::Pick::AtPlayhead), ..Default::default() };
    let variables = watch::Look { name: "n".into(), rows: 0..99, ..Default::default() };
    let drawer = Some(Drawer::Timeline);
    let tools =
        page.ask(Request::Look(Viewport { drawer, tab: Tab::Watch, timeline, variables, ..Viewport::default() })).tools;
    let (timeline, writes) = (tools.timeline.unwrap(), tools.watch.unwrap().variable.unwrap().writes.items);
    assert!(timeline.kept_from > 0 && timeline.frames.iter().all(|frames| frames.peak.work > 0));
    assert!(writes.len() > 40 && writes.iter().zip(0..).all(|(write, n)| write.value == n.to_string()));

    page.ask(Request::Seek(4));
    let tools =
        page.ask(Request::Act(ActionKind::Console { code: "n = 99".into(), machine: MachineName::Server })).tools;
    let timeline = tools.timeline.unwrap();
    assert_eq!((timeline.kept_from, timeline.selected.unwrap().frame), (timeline.playhead.start, 5));
    assert_eq!(tools.watch.unwrap().variable.unwrap().values.items[0].value, "100");
}

#[test]
fn compare_does_not_take_what_was_dropped_for_a_change() {
    let mut page = Page::open(FRAMES);
    page.ask(Request::Compare(compare::Request::Pin(scenario(FRAMES).to_json())));
    let mut show = |section| {
        let compare = compare::Look { section, ..Default::default() };
        let viewport = Viewport { drawer: Some(Drawer::Compare), compare, ..Viewport::default() };
        page.ask(Request::Look(viewport)).tools.compare.unwrap().tables
    };
    let tables = show(Section::Findings);
    let findings = tables.measures.iter().find(|row| row.label == "Findings").unwrap().change;
    assert!(tables.is_partial);
    assert_eq!((findings.pinned, findings.present, findings.verdict), (Some(1), Some(1), Verdict::Same));
    assert!(matches!(tables.detail, Detail::Findings(rows) if rows.iter().all(|(row, _)| row.fate != Fate::Went)));
    let Detail::Log(log) = show(Section::Log).detail else { panic!("not the log") };
    assert!(log.total > 0 && log.items.iter().all(|row| row.present.is_some()));
}

#[test]
fn an_export_marks_where_its_turns_begin_and_can_be_held_to_the_newest_frames() {
    let run = Page::open(FRAMES).0.run.unwrap();
    let events = |most| {
        let json = chrome_trace::newest_to_string(&run.trace, run.sources(), &[], most);
        serde_json::from_str::<serde_json::Value>(&json).unwrap()["traceEvents"].as_array().unwrap().clone()
    };
    // Each of the last frames has two turns.
    for (most, first, frames) in [(usize::MAX, run.trace.first_kept_frame(), 60), (21, 56, 5), (0, 60, 1)] {
        let events = events(most);
        let of_phase = |phase| events.iter().filter(move |event| event["ph"] == phase);
        assert_has(of_phase("i").next().unwrap()["name"].to_string(), &format!("before frame {first} are left out"));
        assert_eq!(of_phase("X").next().unwrap()["turn"]["frame"], first);
        assert_eq!(of_phase("B").count(), frames);
    }
}
