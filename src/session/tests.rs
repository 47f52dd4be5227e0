mod dropped_frames;
mod edits;
mod verdicts;

use super::protocol::{Direction, Follow, Speed};
use super::*;
use crate::features::arma::{ArmaView, Item, SleepTaken, TurnResult};
use crate::features::projects::examples;
use crate::features::projects::examples::Example;
use tickscope_base::clock::SECOND;
use tickscope_base::diagnostic::Severity;
use tickscope_model::scenario::MachineName;
use tickscope_model::view_kind::ViewKind;

const COUNTER: &str = "n = 0; while {true} do { n = n + 1; systemChat str [n, floor random 1000]; sleep 0.01 };";
const THREE_TURNS: &str = r#"
    { _x spawn { scriptName _this; while {true} do { systemChat _this; 0.5 call TS_fnc_work; sleep 0.001 } } }
    forEach ["a", "b", "c"];"#;

/// A session behind the protocol, which always works until the playhead is in place.
pub(crate) struct Page(Session);

impl Page {
    pub fn open(scenario: &Scenario, frame: u32) -> Self {
        let mut page = Self(Session::default());
        page.0.handle(Request::Open { scenario: scenario.to_json(), frame });
        page.ask(Request::Look(viewport()));
        page
    }

    pub fn ask(&mut self, request: Request) -> View {
        self.0.handle(request);
        while !self.0.is_settled() {
            self.0.work(|| true);
        }
        self.view()
    }

    fn view(&mut self) -> View {
        match self.0.reply() {
            Reply::View(view) => *view,
            other => panic!("expected a view, got {other:?}"),
        }
    }

    fn edit(&mut self, scenario: &Scenario) -> View {
        self.ask(Request::Edit { scenario: scenario.to_json() })
    }

    fn console(&mut self, code: &str) -> View {
        self.ask(Request::Act(ActionKind::Console { code: code.into(), machine: MachineName::Server }))
    }

    fn look_ahead(&mut self) -> View {
        while self.0.has_work() {
            self.0.work(|| true);
        }
        self.view()
    }
}

pub(crate) fn viewport() -> Viewport {
    Viewport { rows: 0..20, log: 0..10, log_at_end: true, ..Viewport::default() }
}

fn script(text: &str) -> Scenario {
    Scenario::from_files([("init.sqf", text)])
}

fn example(name: &str) -> Scenario {
    examples::all().into_iter().find(|example| example.name == name).unwrap().scenario
}

pub(crate) fn printed(view: &View) -> Vec<&str> {
    view.log.items.iter().map(|line| line.text.as_str()).collect()
}

fn arma(view: &View) -> &ArmaView {
    let EngineView::Arma(arma) = &view.engine else { panic!("expected the scheduler") };
    arma
}

#[test]
fn a_frame_looks_the_same_however_the_playhead_got_there() {
    let mut wandering = Page::open(&script(COUNTER), 2_000);
    for frame in [1_999, 3, 1_500, 1_501, 700, 1] {
        let (direct, replayed) = (Page::open(&script(COUNTER), frame).view(), wandering.ask(Request::Seek(frame)));
        assert_eq!(replayed.position.frame, frame);
        assert_eq!((replayed.engine, replayed.log), (direct.engine, direct.log));
    }
}

#[test]
fn a_newer_request_wins_over_a_long_replay() {
    let mut page = Page::open(&script(COUNTER), 1);
    page.0.handle(Request::Seek(1_000_000));
    page.0.work(|| false);
    assert_eq!(page.0.reply(), Reply::Replaying { frame: 2, goal: 1_000_000 });
    assert_eq!(page.ask(Request::Seek(5)).position.frame, 5);
}

#[test]
fn playing_keeps_to_the_speed_and_goes_on_past_the_first_span() {
    let mut page = Page::open(&script(COUNTER), 590);
    for _ in 0..125 {
        page.ask(Request::Advance { elapsed: 16 * MILLISECOND, speed: Speed::Times(0.25) });
    }
    let position = page.view().position;
    assert_eq!((position.frame, position.last_frame), (615, 615));
}

#[test]
fn slow_playback_stands_still_for_just_as_long_as_it_says() {
    for (speed, whole) in [(Speed::Times(0.125), 160 * MILLISECOND), (Speed::TurnByTurn, TURN_HOLD)] {
        let mut page = Page::open(&script(THREE_TURNS), 2);
        assert_eq!(page.0.still_for(), 0);
        let before = page.ask(Request::Look(Viewport { playing: Some(speed), ..viewport() }));
        assert_eq!(page.0.still_for(), whole);
        assert_eq!(page.ask(Request::Advance { elapsed: whole - MILLISECOND, speed }), before);
        assert_eq!(page.0.still_for(), MILLISECOND);
        assert_ne!(page.ask(Request::Advance { elapsed: MILLISECOND, speed }).position, before.position);
    }
}

#[test]
fn playing_slows_down_when_time_runs_out() {
    let mut page = Page::open(&script(COUNTER), 10);
    page.0.handle(Request::Advance { elapsed: SECOND, speed: Speed::Times(16.0) });
    page.0.work(|| false);
    assert_eq!(page.view().position.frame, 12);
}

#[test]
fn turns_step_across_frames_in_both_directions_and_the_log_follows() {
    let mut page = Page::open(&script(THREE_TURNS), 2);
    let mut step = |direction| {
        let view = page.ask(Request::StepTurn(direction));
        (view.position.frame, view.position.turn.unwrap(), printed(&view).concat(), arma(&view).cycle.segments.len())
    };
    assert_eq!(step(Direction::Forward), (3, 0, "abca".into(), 1));
    assert_eq!(step(Direction::Forward), (3, 1, "abcab".into(), 2));
    assert_eq!(step(Direction::Back), (3, 0, "abca".into(), 1));
    assert_eq!(step(Direction::Back), (2, 2, "abc".into(), 3));
}

#[test]
fn an_action_shows_in_the_next_frame_and_discards_later_ones() {
    let mut page = Page::open(&script("waitUntil {false}"), 50);
    assert_eq!(printed(&page.console("hint str diag_frameNo")), ["51"]);
    page.look_ahead();
    assert_eq!(page.ask(Request::Seek(20)).log.total, 0);
    page.console("hint 'instead'");
    let view = page.ask(Request::Seek(100));
    assert_eq!(printed(&view), ["instead"]);
    assert_eq!(view.actions.iter().map(|action| action.frame).collect::<Vec<_>>(), [21]);
    assert_eq!(printed(&page.edit(&script("waitUntil {false};;"))), ["instead"]);
}

#[test]
fn the_console_answers_its_latest_line_and_adds_no_problem() {
    let mut page = Page::open(&script(COUNTER), 5);
    assert!(page.console("x = (").console_answer.is_some_and(|answer| answer.severity == Severity::Error));
    let view = page.console("6 * 7");
    assert_eq!((view.console_answer.unwrap().message.as_str(), view.problems.total), ("Result: 42", 0));
    assert_eq!(page.ask(Request::Seek(5)).console_answer, None);
}

#[test]
fn a_finished_run_stops_the_playhead_but_an_edit_or_action_takes_it_further() {
    let mut page = Page::open(&script(COUNTER), 100);
    let position = page.edit(&script("sleep 0.5")).position;
    assert_eq!((position.frame, position.last_frame, position.ended), (26, 26, true));
    assert_eq!(page.edit(&script(COUNTER)).position.frame, 100);
    page.edit(&script("sleep 0.5"));
    assert_eq!(printed(&page.console("hint str diag_frameNo")), ["27"]);
}

#[test]
fn an_edit_that_does_not_compile_leaves_a_stale_run_that_still_takes_settings() {
    let mut page = Page::open(&script(COUNTER), 11);
    let broken = script("hint 'a';\nx = (1 + ;");
    let view = page.edit(&broken);
    assert!(view.stale);
    assert_eq!((view.log.total, view.running), (11, None));
    assert_eq!(view.problems.items[0].location.as_ref().unwrap().line, 2);
    let view = page.edit(&Scenario { fps: 10.0, ..broken });
    assert_eq!((view.stale, view.position.game_time), (true, SECOND));
    let view = page.edit(&script("hint 'mended'"));
    assert_eq!((view.stale, view.problems.total, printed(&view)), (false, 0, vec!["mended"]));
}

#[test]
fn a_file_that_never_compiled_does_not_hold_back_the_others() {
    let project = |init| Scenario::from_files([("init.sqf", init), ("broken.sqf", "x = (;")]);
    let mut page = Page::open(&project("hint 'one'"), 1);
    assert_eq!(printed(&page.view()), ["one"]);
    let view = page.edit(&project("hint 'two'"));
    assert_eq!((view.stale, printed(&view)), (false, vec!["two"]));
    assert_eq!(view.problems.items[0].location.as_ref().unwrap().path, "broken.sqf");
}

#[test]
fn errors_ahead_of_the_playhead_are_found_early() {
    let view = Page::open(&script("sleep 1; hint str missing"), 1).look_ahead();
    assert_eq!((view.position.frame, view.position.last_frame, view.problems.items[0].frame), (1, 51, 51));
}

#[test]
fn an_unreadable_scenario_is_refused_and_the_next_one_runs() {
    let mut page = Page::open(&script(COUNTER), 5);
    page.0.handle(Request::Edit { scenario: "{".into() });
    assert!(matches!(page.0.reply(), Reply::Refused(_)));
    assert_eq!(page.edit(&script(COUNTER)).position.frame, 5);
}

#[test]
fn the_opening_example_sleeps_for_twice_as_long_as_it_asks() {
    let mut page = Page::open(&example("late-sleep"), 130);
    let follow = Some(Follow::Named("sleeper".into()));
    let view = page.ask(Request::Look(Viewport { follow, ..viewport() }));
    let followed = arma(&view).followed.as_ref().unwrap();
    assert_eq!(followed.last_sleep, Some(SleepTaken { asked: SECOND / 2, took: SECOND }));
    assert_eq!(followed.row.as_ref().unwrap().outcome, TurnResult::NoTurn);
    assert_eq!(arma(&view).items.items[1], Item::OutOfBudget(50));
}

#[test]
fn frames_too_fast_to_follow_give_a_summary_that_stands_still() {
    let mut page = Page::open(&example("late-sleep"), 200);
    let view = page.ask(Request::Look(Viewport { playing: Some(Speed::Times(1.0)), ..viewport() }));
    let [Item::Family(sleeper), Item::Family(busy)] = &arma(&view).items.items[..] else { panic!("{view:?}") };
    assert_eq!((sleeper.name.as_str(), sleeper.alive, sleeper.runs_per_second), ("sleeper", 1, 1.0));
    assert_eq!((busy.name.as_str(), busy.alive, busy.runs_per_second), ("busy", 50, 50.0));
    let later = page.ask(Request::Advance { elapsed: 100 * MILLISECOND, speed: Speed::Times(1.0) });
    assert_eq!((later.position.frame, later.engine), (205, view.engine));
}

#[test]
fn a_queue_that_is_replaced_too_often_to_read_gives_a_summary() {
    let is_summary = |scripts: u32, work: f64, speed: f64| {
        let spawns = format!(
            "for '_i' from 1 to {scripts} do {{ 0 spawn {{ while {{true}} do {{ {work} call TS_fnc_work; sleep 0.001 }} }} }}"
        );
        let playing = Some(Speed::Times(speed));
        arma(&Page::open(&script(&spawns), 100).ask(Request::Look(Viewport { playing, ..viewport() }))).is_summary
    };
    // Thirty of them have a turn in each frame.
    assert_eq!([0.25, 0.125, 0.0625].map(|speed| is_summary(200, 0.1, speed)), [true, true, false]);
    assert!(!is_summary(200, 3.0, 0.25), "the queue moves on by one place");
    assert!(!is_summary(200, 0.001, 0.25), "the queue is served whole, and keeps its order");
}

#[test]
fn an_example_that_opens_slowly_shows_its_rows() {
    for Example { name, card, scenario } in examples::all().into_iter().filter(|it| it.view() == ViewKind::Scheduler) {
        let Some(speed) = card.speed.filter(|speed| speed * scenario.fps <= 12.5) else { continue };
        let mut page = Page::open(&scenario, card.frame);
        page.ask(Request::Look(Viewport { playing: Some(Speed::Times(speed)), ..viewport() }));
        for _ in 0..40 {
            let view = page.ask(Request::Advance { elapsed: 250 * MILLISECOND, speed: Speed::Times(speed) });
            assert!(
                !arma(&view).is_summary || view.position.fps > scenario.fps,
                "{name}, frame {}",
                view.position.frame
            );
        }
    }
}

#[test]
fn only_the_rows_in_sight_cross_to_the_page() {
    let mut page = Page::open(&example("five-thousand"), 200);
    let view = page.ask(Request::Look(Viewport { rows: 9_000..9_020, ..viewport() }));
    let items = &arma(&view).items;
    assert_eq!(arma(&view).out_of_budget, Some(arma(&view).cycle.served));
    assert_eq!((items.total, items.first, items.items.len()), (5_002, 4_982, 20));
}

#[test]
fn every_example_runs_without_a_problem() {
    for example in examples::all() {
        let view = Page::open(&example.scenario, example.card.frame).look_ahead();
        let faults: Vec<_> = view.problems.items.iter().filter(|item| item.severity != Severity::Note).collect();
        assert!(faults.is_empty(), "{}: {faults:?}", example.name);
        assert!(view.position.turns > 0 && !view.position.ended, "{} opens on nothing to watch", example.name);
    }
}

#[test]
fn stand_ins_are_listed_once_and_apart_from_the_problems() {
    let json = r#"{"version": 1, "files": {"init.sqf": "call Z_fnc_a; call z_fnc_A;\nctrlShown controlNull; 1 + []"},
        "arma": {"costs": {"CTRLSHOWN": 5, "str": 9, "M_fnc_unused": 2}}}"#;
    let view = Page::open(&Scenario::from_json(json).unwrap(), 1).look_ahead();
    let rows = view.stand_ins.items.iter().filter(|row| row.name != "controlNull");
    let rows: Vec<_> = rows.map(|row| (row.name.as_str(), row.location.as_ref().map(|at| at.line), row.cost)).collect();
    assert_eq!(
        rows,
        [("ctrlShown", Some(2), Some(5_000)), ("M_fnc_unused", None, None), ("Z_fnc_a", Some(1), Some(1_000))]
    );
    assert_eq!(view.problems.items.iter().map(|problem| problem.severity).collect::<Vec<_>>(), [Severity::Error]);
}
