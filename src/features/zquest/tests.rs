use super::{Presence, Value, Watch, Work, ZquestView};
use crate::session::protocol::{Direction, EngineView, Request, Speed, View, Viewport};
use crate::session::tests::{Page, printed, viewport};
use tickscope_base::clock::MILLISECOND;
use tickscope_model::scenario::{ActionKind, Buttons, Freeze, Scenario};
use tickscope_model::trace::scene::SpriteKind;
use tickscope_model::trace::zquest::{Mode, Timing};

const COUNTER: &str = "int ticks;
global script Active { void run() { while (true) {
    ticks++; printf(\"early %d\\n\", ticks);
    Waitdraw();
    printf(\"late %d\\n\", ticks);
    Waitframe();
} } }";

fn open(script: &str, frame: u32) -> Page {
    Page::open(&Scenario::from_files([("main.zs", script)]), frame)
}

fn stage(view: View) -> ZquestView {
    let EngineView::Zquest(zquest) = view.engine else { panic!("expected ZQuest's frame") };
    *zquest
}

fn at(page: &mut Page, stop: u32) -> ZquestView {
    stage(page.ask(Request::SelectTurn(Some(stop))))
}

/// Each script's point, whether it ran there, and the call that it stopped at.
fn presences(view: &ZquestView) -> Vec<(u8, bool, &str)> {
    let rows = view.column.rows.iter().filter_map(|row| Some((row.point?, &row.scripts)));
    rows.flat_map(|(point, here)| here.iter().map(move |script| (point, script.has_run, script.stop.as_str())))
        .collect()
}

fn value<'a>(view: &'a ZquestView, name: &str) -> &'a Value {
    view.values.items.iter().find(|value| value.name == name).unwrap()
}

fn walk_right(page: &mut Page) {
    page.ask(Request::Act(ActionKind::Hold(Buttons::named("right").unwrap())));
}

#[test]
fn a_script_shows_where_it_ran_and_where_it_waits() {
    let mut page = open(COUNTER, 3);
    assert_eq!(presences(&at(&mut page, 3)), [(4, false, "Waitframe")]);
    assert_eq!(presences(&at(&mut page, 4)), [(4, true, "Waitdraw"), (23, false, "Waitdraw")]);
    let late = at(&mut page, 23);
    assert_eq!(presences(&late), [(4, true, "Waitdraw"), (23, true, "Waitframe")]);
    assert!(late.column.rows[4].scripts[0].returns);
    assert!(late.spoken.starts_with("Point 23: ") && late.spoken.contains("Active ran, then Waitframe."));
}

#[test]
fn the_log_and_the_running_line_follow_the_point() {
    let mut page = open(COUNTER, 2);
    for (stop, last, line) in
        [(3, "late 1", None), (4, "early 2", Some(4)), (22, "early 2", None), (23, "late 2", Some(6))]
    {
        let view = page.ask(Request::SelectTurn(Some(stop)));
        assert_eq!((printed(&view).pop(), view.running.as_ref().map(|place| place.line)), (Some(last), line));
    }
}

#[test]
fn steps_cross_frames_both_ways_and_reach_start_up() {
    let mut page = open(COUNTER, 2);
    at(&mut page, 0);
    let mut point = |request| {
        let view = page.ask(request);
        let (frame, column) = (view.position.frame, stage(view).column);
        (frame, column.rows[column.current.unwrap() as usize].point)
    };
    assert_eq!(point(Request::StepTurn(Direction::Back)), (1, Some(38)));
    assert_eq!(point(Request::StepTurn(Direction::Forward)), (2, Some(0)));
    assert_eq!(point(Request::SelectTurn(Some(16))), (2, Some(16)));
    assert_eq!(point(Request::StepFrames(-1)), (1, Some(16)));
    assert_eq!(point(Request::StepFrames(2)), (3, Some(16)));
    point(Request::StepFrames(-2));
    assert_eq!(point(Request::SelectTurn(Some(0))), (1, None));
}

#[test]
fn values_and_the_screen_stand_as_the_point_left_them() {
    let mut page = open(COUNTER, 2);
    walk_right(&mut page);
    let (before, after) = (at(&mut page, 15), at(&mut page, 16));
    let hero = |view: &ZquestView| {
        view.scene.sprites.iter().find(|sprite| sprite.kind == SpriteKind::Hero).unwrap().position[0]
    };
    assert!(hero(&after) > hero(&before));
    let (coming, made) = (value(&before, "Hero->X"), value(&after, "Hero->X").change.clone().unwrap());
    assert!(coming.change.as_ref().unwrap().is_ahead);
    assert_eq!((made.row, made.before, made.by, made.is_ahead), (16, coming.value, None, false));
    let ticks = value(&after, "ticks").change.clone().unwrap();
    assert_eq!((ticks.row, ticks.by.unwrap().0.as_str()), (4, "Active"));
}

#[test]
fn pinned_values_lead_and_outlast_a_filter() {
    let mut page = open(COUNTER, 2);
    let mut names = |watch| {
        let values = stage(page.ask(Request::Look(Viewport { watch, ..viewport() }))).values.items;
        values.into_iter().map(|value| value.name).collect::<Vec<_>>()
    };
    assert_eq!(names(Watch::default())[0], "ticks");
    assert_eq!(names(Watch { filter: "TICK".into(), pinned: vec!["Hero->Y".into()] }), ["Hero->Y", "ticks"]);
}

#[test]
fn skipped_and_empty_steps_give_their_reasons() {
    let mut page = open(COUNTER, 2);
    assert_eq!(at(&mut page, 18).column.rows[18].reason.as_deref(), Some("nothing to move"));
    let rows = stage(page.ask(Request::Act(ActionKind::Freeze(Freeze::Screen)))).column.rows;
    let skipped = rows.iter().filter(|row| row.reason.as_deref() == Some("screen freeze"));
    assert!(skipped.map(|row| row.point.unwrap()).eq((9..=21).chain([37])));
    assert_eq!((rows[16].work, rows[16].timing, rows[16].rules_matter), (Work::Skipped, Timing::Skipped, true));
    let rows = stage(page.ask(Request::Act(ActionKind::Suspend { index: 16, on: true }))).column.rows;
    assert_eq!(rows[4].reason.as_deref(), Some("susptGLOBALGAME"));
}

#[test]
fn a_warp_shows_as_its_own_loop() {
    let mut page = open(COUNTER, 2);
    page.ask(Request::Act(ActionKind::Warp));
    let view = stage(page.ask(Request::StepFrames(2)));
    assert_eq!(view.column.mode, Mode::Warping);
    assert!(view.spoken.contains("warping"), "{}", view.spoken);
}

#[test]
fn instances_of_a_script_are_counted_together() {
    let json = r#"{ "version": 1, "zquest": { "slots": [{ "script": "Bat", "count": 200 }] },
        "files": { "main.zs": "npc script Bat { void run() { while (true) Waitframe(); } }" } }"#;
    let view = at(&mut Page::open(&Scenario::from_json(json).unwrap(), 3), 12);
    let [Presence { name, count, .. }] = &view.column.rows[12].scripts[..] else { panic!("expected one group") };
    assert_eq!((name.as_str(), *count), ("Bat", 200));
    assert_eq!(view.detail.scripts.len() as u32 + view.detail.unlisted, 200);
}

#[test]
fn at_real_time_the_screen_moves_while_the_values_stand() {
    let (mut page, speed) = (open(COUNTER, 2), Speed::Times(1.0));
    walk_right(&mut page);
    let first = stage(page.ask(Request::Look(Viewport { playing: Some(speed), ..viewport() })));
    let mut play = |milliseconds: u64| stage(page.ask(Request::Advance { elapsed: milliseconds * MILLISECOND, speed }));
    let soon = play(50);
    assert!(soon.column.is_sampled && soon.scene != first.scene);
    assert_eq!(soon.values, first.values);
    play(400);
    assert_ne!(play(20).values, first.values);
}

#[test]
fn a_chosen_point_is_chosen_again_after_a_warp() {
    let mut page = open(COUNTER, 3);
    at(&mut page, 23);
    let mut view = stage(page.ask(Request::Act(ActionKind::Warp)));
    let mut seen = Vec::new();
    for _ in 0..200 {
        let chosen = view.column.current.and_then(|stop| view.column.rows[stop as usize].point);
        seen.push((view.column.mode, chosen));
        view = stage(page.ask(Request::StepFrames(1)));
    }
    assert!(seen.contains(&(Mode::Warping, None)), "{seen:?}");
    assert_eq!(seen.last(), Some(&(Mode::Normal, Some(23))));
}
