use super::*;
use crate::session::protocol::{EngineView, Request, Speed, View, Viewport};
use crate::session::tests::{Page, viewport};
use tickscope_base::clock::MILLISECOND;
use tickscope_model::scenario::{ActionKind, HordeAction, OptionChanges, Scenario, TerrainKind};
use tickscope_model::trace::horde::HordeState;
use tickscope_model::view_kind::ViewKind;

fn on_map() -> Viewport {
    Viewport { on_map: true, ..viewport() }
}

fn hordes(view: View) -> HordeView {
    match view.engine {
        EngineView::Hordes(view) => *view,
        other => panic!("expected the hordes, got {other:?}"),
    }
}

/// At frame 2, which creates one horde.
fn page(terrain: TerrainKind, numbers: &[(HordeOption, f64)]) -> Page {
    let mut scenario = Scenario::from_files([("init.sqf", "")]);
    scenario.arma.world.terrain = terrain;
    let mut page = Page::open(&scenario, 1);
    page.ask(Request::Look(on_map()));
    let options = OptionChanges { pool: None, numbers: numbers.into() };
    act(&mut page, HordeAction::Create { position: [1000.0; 2], options });
    page
}

fn act(page: &mut Page, action: HordeAction) -> HordeView {
    hordes(page.ask(Request::Act(ActionKind::Horde(action))))
}

#[test]
fn a_horde_at_its_limit_says_so_and_the_chart_peaks_there() {
    let mut page = page(TerrainKind::Flat, &[(HordeOption::MaxAlive, 4.0)]);
    let view = hordes(page.ask(Request::Seek(400)));
    let row = &view.controllers[0];
    let counts = HordeTotals { living: 4, incoming: 0, skipped: 0 };
    assert_eq!(row.progress, Progress { wave: 1, remaining: 8, counts });
    assert_eq!((row.reason.brief.as_str(), row.reason.is_stalled), ("at its limit", true));
    assert_eq!(view.pass.unwrap().steps[2].text, "1 at the limit");
    assert!(view.spoken.starts_with("4 living, 0 incoming, 0 skipped."), "{}", view.spoken);
    assert_eq!((view.chart.stride, view.chart.points.len()), (2, 200));
    assert_eq!(view.chart.points.iter().map(|point| point.incoming).max(), Some(4));
    assert_eq!(view.chart.points.last(), Some(&counts));

    page.ask(Request::Seek(401));
    let options = OptionChanges { pool: None, numbers: vec![(HordeOption::MaxAlive, 9.0)] };
    let view = act(&mut page, HordeAction::Edit { controller: 1.into(), options });
    assert_eq!(view.controllers[0].reason.brief, "awaits a pass");
}

#[test]
fn a_skipped_launch_gives_its_rejections() {
    let mut page = page(TerrainKind::Water, &[(HordeOption::LaunchInterval, 0.0)]);
    let view = hordes(page.ask(Request::Seek(20)));
    assert_eq!(view.controllers[0].reason.full, "Skipped: no place to land (20 in water).");
}

#[test]
fn an_action_shows_before_the_next_pass() {
    let mut page = page(TerrainKind::Flat, &[]);
    page.ask(Request::Seek(51));
    let brief = |view: HordeView| (view.controllers[0].state, view.controllers[0].reason.brief.clone());
    assert_eq!(brief(act(&mut page, HordeAction::Pause(1.into()))), (HordeState::Paused, "no launches".into()));
    assert_eq!(brief(act(&mut page, HordeAction::Stop(1.into()))), (HordeState::Stopped, "cancelling".into()));
    let view = hordes(page.ask(Request::Seek(56)));
    assert_eq!(view.pass.unwrap().steps[0].text, "2 cancelled by a stop");
}

#[test]
fn a_late_joiner_has_the_state_and_options_but_no_counts() {
    let mut page = page(TerrainKind::Flat, &[]);
    page.ask(Request::Seek(200));
    page.ask(Request::Act(ActionKind::Join([1000.0; 2])));
    let server = hordes(page.ask(Request::Seek(210)));
    let view = hordes(page.ask(Request::Look(Viewport { machine: MachineId(1), ..on_map() })));
    let sent = &view.frame.broadcasts[0];
    assert_eq!((sent.state, sent.max_alive, sent.center), (HordeState::Running, Some(30), [1000.0; 2]));
    assert!(view.controllers.is_empty() && view.frame.jobs.is_empty() && !server.frame.jobs.is_empty());
    assert_eq!(view.frame.trails[0], server.frame.trails[0]);
    assert!(!view.spoken.contains("living"), "{}", view.spoken);
}

#[test]
fn the_map_and_the_queue_show_one_run() {
    let mut page = page(TerrainKind::Flat, &[]);
    let before = page.ask(Request::Seek(200));
    let queue = page.ask(Request::Look(viewport()));
    assert!(matches!(queue.engine, EngineView::Arma(_)) && queue.has_hordes);
    assert_eq!(page.ask(Request::Look(on_map())), before);
}

#[test]
fn at_real_time_the_words_stand_while_the_counts_move() {
    let mut page = page(TerrainKind::Flat, &[(HordeOption::LaunchInterval, 0.0)]);
    page.ask(Request::Seek(10));
    let speed = Speed::Times(1.0);
    let first = hordes(page.ask(Request::Look(Viewport { playing: Some(speed), ..on_map() })));
    let second = hordes(page.ask(Request::Advance { elapsed: 200 * MILLISECOND, speed }));
    assert_eq!(second.totals.incoming, first.totals.incoming + 2);
    assert_eq!((second.pass, &second.controllers[0].reason), (first.pass, &first.controllers[0].reason));
}

#[test]
fn a_project_that_calls_the_horde_functions_opens_on_the_map() {
    let view = |text| ViewKind::of(&Scenario::from_files([("init.sqf", text)]));
    assert_eq!(view("[] call ff_horror_fnc_hordeControl"), ViewKind::Hordes);
    assert_eq!(view("sleep 1"), ViewKind::Scheduler);
}

#[test]
fn a_horde_that_finds_no_place_names_water_between_launches_and_at_its_end() {
    let mut page = page(TerrainKind::Water, &[(HordeOption::Waves, 2.0), (HordeOption::WaveDelay, 1.0)]);
    for frame in (6..700).step_by(7) {
        let reason = hordes(page.ask(Request::Seek(frame))).controllers.remove(0).reason;
        assert!(reason.is_stalled && reason.full.contains("in water"), "frame {frame}: {reason:?}");
    }
    let row = hordes(page.ask(Request::Seek(700))).controllers.remove(0);
    assert_eq!(row.reason.full, "Its last wave has ended. It skipped 24 for want of a place: in water.");
}

#[test]
fn fewer_waves_than_have_begun_make_the_present_one_the_last() {
    let numbers = [(HordeOption::Waves, 9.0), (HordeOption::WaveSize, 1.0), (HordeOption::WaveDelay, 0.0)];
    let mut page = page(TerrainKind::Flat, &numbers);
    page.ask(Request::Seek(22));
    let options = OptionChanges { pool: None, numbers: vec![(HordeOption::Waves, 1.0)] };
    let row = act(&mut page, HordeAction::Edit { controller: 1.into(), options }).controllers.remove(0);
    assert_eq!((row.progress.wave, row.waves), (4, 4));
}

#[test]
fn a_removed_horde_goes_with_its_units_and_the_others_keep_their_numbers() {
    let mut page = page(TerrainKind::Flat, &[]);
    assert!(!hordes(page.ask(Request::Seek(250))).frame.units.is_empty());
    act(&mut page, HordeAction::Create { position: [500.0; 2], options: OptionChanges::default() });
    act(&mut page, HordeAction::Remove(1.into()));
    let view = hordes(page.ask(Request::Seek(260)));
    assert_eq!(view.controllers.iter().map(|row| row.number).collect::<Vec<_>>(), [2]);
    assert!(view.frame.units.is_empty() && view.frame.jobs.iter().all(|job| job.controller == Some(2)));
    assert_eq!(hordes(page.ask(Request::Seek(251))).controllers.len(), 2);
}

#[test]
fn the_selection_and_a_draft_follow_their_horde_when_a_script_creates_one_ahead_of_it() {
    let mut page = page(TerrainKind::Flat, &[]);
    let before = hordes(page.ask(Request::Seek(5))).frame.controllers;
    let edited = Scenario::from_files([("init.sqf", "['create', [600, 600]] call FF_horror_fnc_hordeControl")]);
    let now = hordes(page.ask(Request::Edit { scenario: edited.to_json() })).frame.controllers;
    let mut look = Look::default();
    look.drafts.entry(1).or_default().pool = Some("Walker".into());
    look.renumber(&renumbered(&before, &now));
    assert_eq!((look.selected, look.draft(1).pool, look.draft(2).pool), (Some(2), None, Some("Walker".into())));
}
