use super::*;
use crate::features::arma::Item;
use crate::features::watch;
use crate::session::Session;
use crate::session::protocol::{Direction, EngineView, Reply, Request, Speed, Spot, Tab, View};
use crate::session::tests::{printed, viewport};
use tickscope_base::clock::MILLISECOND;
use tickscope_model::scenario::{ActionKind, Scenario};

const CLIENT: MachineId = MachineId(1);
const TICKER: &str = "while {true} do { systemChat str [clientOwner, diag_frameNo]; sleep 0.001 };";

fn scenario(code: &str, keys: &str) -> Scenario {
    let json = format!(r#"{{"version": 1, "frames": 100, "files": {{"init.sqf": {code:?}}}, {keys}}}"#);
    Scenario::from_json(&json).unwrap()
}

fn with_client(code: &str, fps: u32) -> Scenario {
    scenario(code, &format!(r#""arma": {{"machines": {{"client 1": {{"fps": {fps}}}}}}}"#))
}

fn open(scenario: &Scenario, frame: u32, viewport: Viewport) -> (Session, View) {
    let mut session = Session::default();
    session.handle(Request::Open { scenario: scenario.to_json(), frame });
    let view = ask(&mut session, Request::Look(viewport));
    (session, view)
}

fn ask(session: &mut Session, request: Request) -> View {
    session.handle(request);
    let Reply::View(view) = session.finish() else { panic!("expected a view") };
    *view
}

fn on_client() -> Viewport {
    Viewport { machine: CLIENT, ..viewport() }
}

fn queue(view: &View) -> &ArmaView {
    let EngineView::Arma(arma) = &view.engine else { panic!("expected a queue") };
    arma
}

#[test]
fn one_machine_has_no_strip_and_no_names() {
    let (_, view) = open(&scenario("1 + objNull", r#""seed": 1"#), 1, on_client());
    assert_eq!((&view.machines, queue(&view).machine, &view.problems.items[0].seen_on), (&None, None, &None));
}

#[test]
fn a_clients_frame_looks_the_same_however_the_playhead_got_there() {
    for fps in [7, 50, 144] {
        let (scenario, look) = (with_client(TICKER, fps), Viewport { beside: Some(CLIENT), ..viewport() });
        for look in [on_client(), Viewport { rows_beside: 0..9, ..look }] {
            let (mut wandering, _) = open(&scenario, 90, look.clone());
            for frame in [89, 3, 60, 61, 300, 1] {
                let (direct, replayed) =
                    (open(&scenario, frame, look.clone()).1, ask(&mut wandering, Request::Seek(frame)));
                let beside = replayed.machines.as_ref().unwrap().beside.as_ref();
                assert_eq!(beside.unwrap_or(queue(&replayed)).machine, Some(MachineName::Client(1)));
                assert_eq!(
                    (replayed.engine, replayed.machines, replayed.log),
                    (direct.engine, direct.machines, direct.log)
                );
            }
        }
    }
}

#[test]
fn stepping_by_turn_meets_every_frame_of_a_slow_or_a_fast_client() {
    for fps in [10, 144] {
        let (mut session, _) = open(&with_client(TICKER, fps), 1, on_client());
        ask(&mut session, Request::Visit(Spot { machine: CLIENT, frame: 3, turn: Some(0) }));
        let forward = (4..10).map(|frame| (Direction::Forward, frame));
        for (direction, frame) in forward.chain((3..9).rev().map(|frame| (Direction::Back, frame))) {
            let view = ask(&mut session, Request::StepTurn(direction));
            assert_eq!((view.position.own_frame, view.position.turn), (frame, Some(0)), "{fps} FPS");
            assert!(matches!(queue(&view).items.items[0], Item::Script(_)) && view.running.is_some());
            assert_eq!(view.log.items.iter().rfind(|line| line.machine == CLIENT).unwrap().frame, frame);
        }
    }
}

#[test]
fn any_window_of_the_log_is_a_part_of_the_whole_and_one_machine_can_be_kept() {
    let look = |log| Viewport { log, log_at_end: false, ..viewport() };
    let (mut session, whole) = open(&with_client(TICKER, 25), 20, look(0..400));
    assert_eq!((whole.log.total, &printed(&whole)[..5]), (30, &["[2,1]", "[3,1]", "[2,2]", "[2,3]", "[3,2]"][..]));
    for first in 0..27 {
        let part = ask(&mut session, Request::Look(Viewport { opened_line: Some(first), ..look(first..first + 3) }));
        assert_eq!(part.log.items, whole.log.items[first as usize..][..3]);
        assert_eq!(part.opened_line.unwrap().1, part.log.items[0].text);
    }
    let kept = ask(&mut session, Request::Look(Viewport { log_machine: Some(CLIENT), ..look(0..400) }));
    assert_eq!((kept.log.total, kept.log.items[9].index), (10, 9));
}

#[test]
fn what_goes_wrong_only_on_clients_is_listed_once_while_the_server_is_shown() {
    let code =
        "if (isServer) exitWith { points = 1 }; sleep 0.2; enableEnvironment false; hint str (points + 1); 1 + objNull";
    let (mut session, view) = open(&scenario(code, r#""arma": {"machines": {"client 3": {}}}"#), 1, viewport());
    for listed in [&view.problems.items[0], &view.findings.items[0]] {
        let seen = listed.seen_on.as_ref().unwrap();
        assert_eq!((seen.names.as_str(), seen.first.machine), ("client 1 and 2 more", CLIENT));
    }
    let view = ask(&mut session, Request::SkipAhead);
    let failed: Vec<_> = view.machines.unwrap().tiles.iter().map(|tile| tile.has_error).collect();
    assert_eq!(failed, [false, true, true, true]);
}

#[test]
fn a_console_line_runs_on_a_slow_client_and_its_answer_shows() {
    let (mut session, _) = open(&with_client(TICKER, 5), 12, on_client());
    let line = ActionKind::Console { code: "clientOwner".into(), machine: MachineName::Client(1) };
    let view = ask(&mut session, Request::Act(line));
    assert!(view.console_answer.unwrap().message.contains('3'));
    assert_eq!((view.position.frame, view.problems.total), (21, 0));
}

#[test]
fn dropping_the_action_that_provided_a_client_starts_the_run_again() {
    let keys = r#""actions": [{"frame": 50, "console": "1", "machine": "client 1"}]"#;
    let (mut session, before) = open(&scenario(TICKER, keys), 10, on_client());
    let after = ask(&mut session, Request::Act(ActionKind::Fps(50.0)));
    assert_eq!((before.log.total, after.log.total, after.machines, after.position.frame), (20, 11, None, 11));
}

#[test]
fn the_server_stands_in_for_a_machine_that_is_not_there() {
    let keys = r#""actions": [{"frame": 20, "join": [0, 0]}, {"frame": 40, "leave": "client 1"}]"#;
    let (mut session, _) = open(&scenario(TICKER, keys), 1, on_client());
    let mut at = |frame| {
        let view = ask(&mut session, Request::Seek(frame));
        (view.position.machine, view.machines.unwrap().tiles[1].presence)
    };
    assert_eq!(at(19), (MachineId::SERVER, Presence::Joins(20)));
    assert_eq!(at(30), (CLIENT, Presence::Here { fps: 50, budget_percent: 0 }));
    assert_eq!(at(40), (MachineId::SERVER, Presence::Left(40)));
}

#[test]
fn a_variable_is_seen_on_its_way_and_its_copies_differ_until_it_arrives() {
    let code = r#"if (isServer) then { points = 5; publicVariable "points" }; sleep 9"#;
    let scenario = scenario(code, r#""arma": {"machines": {"client 1": {"latencyMs": 100}}}"#);
    let variables = watch::Look { name: "points".into(), rows: 0..9, ..Default::default() };
    let look = Viewport { tab: Tab::Watch, variables, file: "init.sqf".into(), ..on_client() };
    let (mut session, view) = open(&scenario, 2, look.clone());
    let traffic = view.machines.unwrap().traffic;
    assert!(traffic.words.starts_with("points from server reaches client 1 in 6"), "{}", traffic.words);
    assert!(traffic.dots.iter().any(|dot| dot.to == CLIENT && matches!(dot.percent, Some(38..=40))));
    let watch = view.tools.watch.unwrap();
    let copies: Vec<_> = watch.copies.unwrap().values.iter().map(|it| format!("{} {}", it.names, it.value)).collect();
    assert_eq!(copies, ["server 5", "client 1 nil"]);

    let arrived = ask(&mut session, Request::Seek(9)).tools.watch.unwrap();
    assert_eq!(arrived.copies.unwrap().total, 1);
    assert_eq!(arrived.variable.unwrap().writes.items[0].writer, "from server");
    let server = ask(&mut session, Request::Look(Viewport { machine: MachineId::SERVER, ..look })).tools.watch.unwrap();
    assert!(server.gutter.unwrap().whole > arrived.gutter.unwrap().whole);
}

#[test]
fn a_hundred_machines_play_with_few_dots() {
    let code = r#"while {isServer} do { n = time; publicVariable "n"; sleep 0.05 }"#;
    let (scenario, speed) = (scenario(code, r#""arma": {"machines": {"client 99": {}}}"#), Speed::Times(1.0));
    let (mut session, _) = open(&scenario, 1, Viewport { playing: Some(speed), ..on_client() });
    let view = ask(&mut session, Request::Advance { elapsed: 500 * MILLISECOND, speed });
    let view = ask(&mut session, Request::Seek(view.position.frame)).machines.unwrap();
    assert_eq!(view.tiles.len(), 100);
    assert!((12..=24).contains(&view.traffic.dots.len()) && view.traffic.words.ends_with("in the last second"));
}

#[test]
fn fewer_clients_drop_what_named_them_and_a_joiner_keeps_its_own() {
    let keys = r#""arma": {"world": {"players": [[0, 0], [1, 1], [2, 2]]}, "machines": {"client 2": {"fps": 5}}},
        "actions": [{"frame": 5, "join": [0, 0]}, {"frame": 9, "leave": "client 3"}]"#;
    let mut scenario = scenario("", keys);
    roster::set_clients(&mut scenario, 1);
    assert_eq!(roster::arrivals(&scenario)[1..], [(MachineName::Client(1), 0), (MachineName::Client(2), 5)]);
    assert_eq!((scenario.arma.machines.len(), scenario.actions[1].kind.machine()), (0, Some(MachineName::Client(2))));
}

#[test]
fn a_link_names_its_machines_and_a_late_joiners_view_is_the_first_joiner() {
    use crate::features::sharing::link::SharedState;
    let shared =
        SharedState { machine: CLIENT, beside: Some(MachineId::SERVER), ..SharedState::new(with_client("", 9)) };
    assert!(shared.to_json().contains(r#""machine":"client 1","beside":"server""#));
    assert_eq!(SharedState::from_json(&shared.to_json()), Ok(shared));
    let old = SharedState::from_json(r#"{"link": 1, "example": "late-joiner", "lateJoiner": true}"#);
    assert_eq!(old.unwrap().machine, CLIENT);
}
