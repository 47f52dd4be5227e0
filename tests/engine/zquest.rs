//! The ZQuest engine's record and detail, and that checkpoints and probes leave its runs as they were.

use serde_json::{Value, json};
use tickscope::scenario::{Freeze, Scenario};
use tickscope::simulation::Simulation;
use tickscope::trace::zquest::{Mode, Skip, Timing, ZquestFrame};
use tickscope::trace::{FrameDetail, Probe};
use tickscope_zquest::pipeline::{POINTS, SUSPENDS};

use crate::replay::assert_replays;
use crate::{log_of, records};

const BUSY: &str = r#"
int laps;
global script Active { void run() { while (true) {
    Screen->PutPixel(6, Hero->X, Hero->Y, 1, 0, 0, 0, 128);
    if (++laps == 3) Game->LoadGenericData(Game->GetGenericScript("Menu"))->RunFrozen();
    if (laps == 9) Hero->X = 240;
    Waitdraw(); Trace(Rand(100)); Waitframe();
} } }
generic script Menu { void run() { Waitframes(2); } }
generic script Ear { void run() { while (true) Trace(WaitEvent()); } }
npc script Walker { void run() { while (true) { this->Y += 1; Waitframes(2); } } }
"#;

fn scenario(text: &str, frames: u32, rules: &str, actions: Value) -> Scenario {
    let zquest = json!({ "rules": rules, "questRules": ["qr_SCRIPTDRAWSINWARPS"] });
    let stored =
        json!({ "version": 1, "frames": frames, "files": { "main.zs": text }, "zquest": zquest, "actions": actions });
    Scenario::from_json(&stored.to_string()).unwrap()
}

fn details(scenario: &Scenario) -> Vec<ZquestFrame> {
    let details = records(scenario, Probe::DETAIL).into_iter().filter_map(|record| record.detail);
    details.map(|detail| if let FrameDetail::Zquest(frame) = detail { frame } else { unreachable!() }).collect()
}

fn busy() -> Scenario {
    scenario(BUSY, 130, "documented", json!([{ "frame": 1, "hold": ["right"] }, { "frame": 90, "warp": true }]))
}

#[test]
fn clones_and_probes_change_nothing_in_any_loop() {
    let mut modes: Vec<_> = details(&busy()).iter().map(|frame| frame.mode).collect();
    modes.dedup();
    use Mode::*;
    assert_eq!(modes, [Normal, Frozen, Normal, Scrolling, Normal, Warping, Normal]);
    assert_replays(&busy());
}

#[test]
fn turns_lie_in_order_within_their_frame_and_hold_what_they_print() {
    for record in &records(&busy(), Probe::DETAIL)[1..] {
        let Some(FrameDetail::Zquest(frame)) = &record.detail else { unreachable!() };
        if matches!(frame.mode, Mode::Normal | Mode::Scrolling) {
            assert!(frame.steps.iter().map(|step| step.point).eq((0..39).map(Some)));
        }
        let mut now = record.summary.start;
        for turn in &record.turns {
            assert!(turn.start >= now && turn.length > 0, "{turn:?}");
            now = turn.start + turn.length;
        }
        assert!(now <= record.summary.start + record.summary.length);
        for entry in &record.log {
            assert!(record.turns.iter().any(|turn| (turn.script, turn.start) == (entry.script, entry.at)));
        }
    }
}

#[test]
fn a_change_names_its_step_and_its_script() {
    let frame = &details(&Scenario { frames: 1, ..busy() })[0];
    let change_of = |name: &str| {
        frame
            .steps
            .iter()
            .find_map(|step| Some((step.point?, step.changes.iter().find(|change| change.name == name)?.by)))
    };
    assert_eq!(change_of("laps"), Some((4, Some(frame.steps[4].runs[0].script))));
    assert_eq!(change_of("Hero->X"), Some((16, None)));
    assert_eq!([35, 36].map(|point| frame.steps[point].scene.rendered), [0, 1]);
}

#[test]
fn a_skipped_step_gives_its_reason() {
    let actions = json!([{ "frame": 1, "freeze": "screen" }, { "frame": 1, "suspend": "susptUPDATEFFC" }]);
    for (rules, timing) in [("documented", Timing::Skipped), ("source", Timing::Late)] {
        let steps = &details(&scenario(BUSY, 1, rules, actions.clone()))[0].steps;
        assert_eq!((steps[3].skipped_work, steps[3].is_partly_done), (Some(Skip::Suspended(6)), true));
        for step in &steps[9..=21] {
            assert_eq!((step.skipped_work, step.timing), (Some(Skip::Frozen(Freeze::Screen)), timing));
            assert!(step.rules_matter && !step.is_partly_done);
        }
        assert!(!steps[8].rules_matter && !steps[22].rules_matter);
    }
}

#[test]
fn message_text_advances_on_either_side_of_its_timing() {
    for (rules, point) in [("documented", 37), ("source", 38)] {
        let steps = &details(&scenario(BUSY, 1, rules, json!([{ "frame": 1, "freeze": "message" }])))[0].steps;
        assert_eq!(steps.iter().position(|step| step.scene.message != steps[0].scene.message), Some(point));
    }
}

#[test]
fn the_library_numbers_timings_and_suspends_as_the_table_does() {
    let timings = (0..).zip(&POINTS).map(|(index, point)| (index, format!("SCR_TIMING_{}", point.name)));
    let names: Vec<_> = timings.chain(SUSPENDS.iter().map(|(index, name)| (*index, name.to_string()))).collect();
    let body: String = names.iter().map(|(_, name)| format!("printf(\"%d\\n\", {name});")).collect();
    let text = format!("global script Init {{ void run() {{ {body} }} }}");
    let log = log_of(&records(&scenario(&text, 1, "source", json!([])), Probe::OFF));
    assert_eq!(log, names.iter().map(|(index, _)| (0, index.to_string())).collect::<Vec<_>>());
}

/// A loop of work that is not paid for would run for minutes before the limit on instructions stopped it.
#[test]
fn large_work_in_the_engine_counts_towards_the_limit() {
    let work = |kind: &str, body: &str| {
        let text = format!("{kind} script S {{ void run() {{ {body} }} }}");
        let (mut simulation, _) = Simulation::start(&Scenario::from_files([("a.zs", text)]));
        simulation.step(Probe::OFF);
        simulation.work()
    };
    for (kind, body, least) in [
        ("generic", "this->DataSize = 80000; this->DataSize = 0;", 20_000),
        ("npc", "this->CanMove(9, 256);", 8_000),
        ("npc", "this->MoveXY(100, 100);", 6_000),
        ("ffc", "npc none; int x = none->X;", 200),
        ("ffc", "untyped all = Screen->ComboS;", 350),
        ("ffc", "WaitEvent();", 200),
    ] {
        assert!(work(kind, body) >= work(kind, "") + least, "{body}");
    }
}

#[test]
fn members_that_are_read_whole_count_towards_memory_at_once() {
    let text = "generic script S { void run() {
        this->DataSize = 200000; untyped kept[400];
        for (int i = 0; i < 400; ++i) kept[i] = this->Data;
    } }";
    let records = records(&Scenario { frames: 1, ..Scenario::from_files([("a.zs", text)]) }, Probe::OFF);
    let mut diagnostics = records.iter().flat_map(|record| &record.diagnostics);
    assert!(diagnostics.any(|(diagnostic, _)| diagnostic.message.contains("more than 256 MB")));
}
