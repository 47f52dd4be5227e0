//! Observed replays: a variable's history, and each line's cost.

use tickscope::features::projects::examples;
use tickscope::features::watch::{Look, View};
use tickscope::insight::watch::{History, Line, Profile, Until};
use tickscope::scenario::{ActionKind, Engine, MachineName, Scenario};
use tickscope::session::Session;
use tickscope::session::protocol::{Reply, Request, Tab, Viewport};
use tickscope::simulation::Simulation;
use tickscope::trace::observation::{Holder, How, Interest};
use tickscope::trace::{FrameDetail, Probe, TurnEnd};

use crate::{records, script};

fn end_of(frame: u32) -> Until {
    Until { frame, stop: None }
}

fn history(scenario: &Scenario, variable: &str) -> History {
    let mut history = History::new(Simulation::start(scenario).0, variable);
    (0..scenario.frames).for_each(|_| history.step());
    history
}

/// Each write as `frame:line value`, with line 0 for none.
fn writes(scenario: &Scenario, variable: &str) -> Vec<String> {
    let sources = Simulation::start(scenario).0.sources().clone();
    let history = history(scenario, variable);
    let writes = history.writes(end_of(scenario.frames)).iter().map(|(frame, write)| {
        format!("{frame}:{} {}", write.span.map_or(0, |span| sources.place(span).line), write.value.text)
    });
    writes.collect()
}

fn zscript(text: &str, frames: u32) -> Scenario {
    Scenario { engine: Engine::Zquest, frames, ..Scenario::from_files([("main.zs", text)]) }
}

fn lines(profile: &mut Profile, scenario: &Scenario, until: Until) -> (Vec<Line>, u64) {
    let start = Simulation::start(scenario).0;
    while !profile.is_at(until.frame) {
        profile.step_towards(until.frame, &|_| start.clone());
    }
    profile.lines(start.sources().in_project().next().map(|(file, _)| file), until).unwrap()
}

fn settled(session: &mut Session, request: Request) -> View {
    session.handle(request);
    while !session.is_settled() || session.tools_have_work() {
        session.work(|| false);
    }
    let Reply::View(view) = session.reply() else { panic!("there is no view") };
    *view.tools.watch.unwrap()
}

fn watching(scenario: &Scenario, name: &str, frame: u32) -> (Session, View) {
    let mut session = Session::default();
    session.handle(Request::Open { scenario: scenario.to_json(), frame });
    let variables = Look { name: name.into(), rows: 0..50, ..Look::default() };
    let viewport = Viewport { tab: Tab::Watch, file: "init.sqf".into(), variables, ..Viewport::default() };
    let view = settled(&mut session, Request::Look(viewport));
    (session, view)
}

fn value(view: &View) -> Option<&str> {
    Some(&view.variable.as_ref()?.values.items.first()?.value)
}

#[test]
fn observing_changes_no_example_and_its_costs_add_up_to_each_turn() {
    for example in examples::all() {
        let scenario = Scenario { frames: 8, ..example.scenario };
        let plain = records(&scenario, Probe::DETAIL);
        let variable = match scenario.engine {
            Engine::Zquest => "Hero->X",
            Engine::Arma if example.name.starts_with('5') => "hordeCounts",
            Engine::Arma => "_this",
        };
        let mut simulation = Simulation::start(&scenario).0;
        simulation.observe(Interest { variable: variable.into(), costs: true });
        for expected in &plain[1..] {
            // What other machines observe travels in the record, and a plain run has none of it.
            let mut record = simulation.step(Probe::DETAIL);
            let others = record.network.iter_mut().flat_map(|network| &mut network.frames);
            others.for_each(|frame| frame.observation = Default::default());
            assert!(record == *expected, "{} has changed", example.name);
            let costs = simulation.take_observation().costs;
            let Some(FrameDetail::Arma(detail)) = &expected.detail else { continue };
            let rows = detail.before.iter().chain(&detail.queue).chain(&detail.after);
            let turns: Vec<_> = rows.filter_map(|row| row.turn).collect();
            let mut found = vec![(0, 0); turns.len()];
            for cost in costs {
                let (time, cut_offs) = &mut found[cost.stop as usize];
                (*time, *cut_offs) = (*time + cost.amount, *cut_offs + cost.cut_offs);
            }
            let wanted = turns.iter().map(|turn| match turn.end {
                TurnEnd::StillAsleep => (0, 0),
                end => (turn.length, u32::from(end == TurnEnd::CutOff)),
            });
            assert_eq!(found, wanted.collect::<Vec<_>>(), "{}", example.name);
        }
    }
}

#[test]
fn watching_neither_names_a_variable_nor_pays_for_printing_it() {
    let text = "queue = []; for '_i' from 1 to 300 do { queue pushBack [_i] }; 2 toFixed 1; hint str allVariables missionNamespace";
    let scenario = script(text, 3);
    for variable in ["queue", "_i", "neverUsed"] {
        let mut simulation = Simulation::start(&scenario).0;
        simulation.observe(Interest { variable: variable.into(), costs: true });
        let observed: Vec<_> = (0..3).map(|_| simulation.step(Probe::OFF)).collect();
        assert_eq!(observed, records(&scenario, Probe::OFF)[1..]);
        assert_eq!(observed.iter().map(|record| record.log.len()).sum::<usize>(), 1);
    }
}

#[test]
fn a_global_is_written_by_assignment_by_name_and_in_place() {
    let text = "queue = [1];\nmissionNamespace setVariable ['QUEUE', [[2]]];\nprivate _alias = queue; _alias pushBack 3;\n\
        (queue select 0) set [0, 'a'];\nqueue pushBackUnique 3; [3] pushBack 4; (+queue) pushBack 5;\nsleep 0.001; reverse queue;\n\
        queue = createHashMap;\nqueue getOrDefaultCall ['k', { 1 }, true];\nqueue = nil;";
    let expected = [
        "1:1 [1]",
        "1:2 [[2]]",
        "1:3 [[2],3]",
        "1:4 [[\"a\"],3]",
        "2:6 [3,[\"a\"]]",
        "2:7 []",
        "2:8 [[\"k\",1]]",
        "2:9 nil",
    ];
    assert_eq!(writes(&script(text, 3), "Queue"), expected);
}

#[test]
fn a_local_follows_its_scopes_and_belongs_to_its_script() {
    let text = "private _n = 1;\n[5] call { params ['_n'];\n_n = _n + 1 };\nfor '_n' from 7 to 8 do {};\n_n = 1;";
    assert_eq!(
        writes(&script(text, 1), "_n"),
        ["1:1 1", "1:2 5", "1:3 6", "1:3 1", "1:4 7", "1:4 8", "1:4 1", "1:5 1"]
    );

    let (_, view) =
        watching(&script("{ _x spawn { scriptName _this; _own = _this + '!' } } forEach ['a', 'b']", 3), "_own", 2);
    let values = view.variable.unwrap().values.items;
    let values: Vec<_> = values.iter().map(|row| (row.holder_name.as_str(), row.value.as_str())).collect();
    assert_eq!(values, [("a", "\"a!\""), ("b", "\"b!\"")]);
}

#[test]
fn sqs_and_fsm_scripts_write_on_their_own_lines() {
    let fsm = "class FSM { fsmName = \"m\"; class States { class A { name = \"A\";\ninit = \"n = 3\"; precondition = \"\";\n\
        class Links {}; }; }; initState = \"A\"; finalStates[] = {\"A\"}; };";
    let files = [("init.sqs", "n = 1\n~0.001\nn = 2\n[] execFSM \"m.fsm\""), ("m.fsm", fsm)];
    assert_eq!(writes(&Scenario { frames: 4, ..Scenario::from_files(files) }, "n"), ["1:1 1", "2:3 2", "3:2 3"]);
}

#[test]
fn the_horde_publishes_in_every_pass_and_only_changes_are_listed() {
    let example = examples::all().into_iter().find(|example| example.name.contains("three-waves")).unwrap();
    let writes = watching(&example.scenario, "hordeCounts", 300).1.variable.unwrap().writes.items;
    assert!(writes.len() > 2 && writes.iter().all(|write| matches!(write.holder, Holder::Other(_))));
    assert!(writes.windows(2).all(|pair| pair[0].value != pair[1].value));
    assert_eq!([&writes[0].writer, &writes[writes.len() - 1].writer], ["init.sqf", "FF_horror_fnc_spawnTick"]);
}

#[test]
fn zscript_globals_arrays_locals_and_members_have_their_writers() {
    let text = "int total = 4; int list[2];\nffc script A { void run() {\nint step = 2;\nwhile (true) {\ntotal += step;\n\
        list[1] = total;\n++step;\nHero->Z = 0; Screen->D[2] = step;\nthis->Vx = 1; Waitframe(); } } }";
    let scenario = zscript(text, 2);
    assert_eq!(writes(&scenario, "total"), ["0:0 4", "1:5 6", "2:5 9"]);
    assert_eq!(writes(&scenario, "list"), ["0:0 {0, 0}", "1:6 {0, 6}", "2:6 {0, 9}"]);
    assert_eq!(writes(&scenario, "step"), ["1:3 2", "1:7 3", "2:7 4"]);
    assert_eq!(writes(&scenario, "Screen->D[2]"), ["0:0 0", "1:8 3", "2:8 4"]);
    assert!(writes(&scenario, "Screen->D[999]").is_empty());

    // The engine moves the FFC, in the step to which the frame's own detail gives the change.
    let history = history(&scenario, "ffc 1->X");
    let (frame, write) = history.writes(end_of(2)).last().unwrap();
    let Some(FrameDetail::Zquest(detail)) = &records(&scenario, Probe::DETAIL)[2].detail else { panic!() };
    let step = &detail.steps[write.stop as usize];
    assert_eq!((*frame, write.script, write.how, write.step), (2, None, How::Assigned, (step.point, step.label)));
    assert!(step.changes.iter().any(|change| change.name == "ffc 1->X"));
}

#[test]
fn a_zscript_local_is_not_confused_with_a_later_one_in_its_slot() {
    let text =
        "ffc script A { void run() {\n{ int a = 1; }\n{ int b = 2; }\nrepeat (2) {}\nswitch (3) { case 3: break; } } }";
    assert_eq!(writes(&zscript(text, 1), "a"), ["1:2 1"]);
    assert_eq!(writes(&zscript(text, 1), "b"), ["1:3 2"]);
}

#[test]
fn the_value_is_exact_to_the_turn_and_follows_a_live_action() {
    let text = "[] spawn { sleep 9 }; { _x spawn { sleep 0.001; n = _this; sleep 9 } } forEach [1, 2]; sleep 9";
    let (mut session, view) = watching(&script(text, 9), "n", 3);
    assert_eq!(value(&view), Some("2"));
    let stops: Vec<_> = view.variable.unwrap().writes.items.iter().map(|row| row.stop).collect();
    assert_eq!(stops, [1, 2], "a sleeper comes first");
    assert_eq!(value(&settled(&mut session, Request::SelectTurn(Some(0)))), None);
    assert_eq!(value(&settled(&mut session, Request::SelectTurn(Some(1)))), Some("1"));

    let act = |code: &str| Request::Act(ActionKind::Console { code: code.into(), machine: MachineName::Server });
    assert_eq!(value(&settled(&mut session, act("n = 7"))), Some("7"));
    settled(&mut session, Request::Seek(3));
    assert_eq!(value(&settled(&mut session, act("n = 8"))), Some("8"));
}

#[test]
fn a_long_history_stays_small_and_its_value_stays_right() {
    let scenario =
        script("n = 0; while { true } do { isNil { for '_i' from 1 to 250 do { n = n + 1 } }; sleep 0.001 }", 500);
    let (mut session, view) = watching(&scenario, "n", 500);
    assert_eq!(value(&view), Some("125000"));
    let variable = view.variable.unwrap();
    assert!(variable.writes.total < 41_000 && variable.thinned_through.is_some());
    assert_eq!(variable.writes.items.last().unwrap().count, 51);
    assert_eq!(value(&settled(&mut session, Request::Seek(10))), Some("2500"));
}

#[test]
fn names_are_suggested_from_the_project() {
    let scenario = script("private _mine = 1; if (_mine == 2) then { kills = 1; player setVariable ['tag', 1] };", 2);
    let suggestions = watching(&scenario, "", 1).1.suggestions;
    assert_eq!(suggestions[..2], ["kills", "tag"]);
    assert!(!suggestions.contains(&"FF_horror_spawnJobs".into()), "this mission has no horde");
    assert_eq!(watching(&scenario, "MIN", 1).1.suggestions, ["_mine"]);
}

#[test]
fn lines_add_up_to_the_turns_wherever_the_playhead_has_been() {
    let scenario =
        script("for '_i' from 1 to 4 do {\nn = _i;\n10 call TS_fnc_work;\n};\nwhile { true } do { sleep 0.1 };", 60);
    let (records, mut profile) = (records(&scenario, Probe::OFF), Profile::default());
    for frame in [60, 3, 30, 29, 9, 8, 60] {
        let (lines, whole) = lines(&mut profile, &scenario, end_of(frame));
        let turns = || records[..=frame as usize].iter().flat_map(|record| &record.turns);
        assert_eq!(whole, turns().map(|turn| turn.length).sum::<u64>());
        assert_eq!(whole, lines.iter().map(|line| line.cost).sum::<u64>());
        assert_eq!(lines[2].cut_offs as usize, turns().filter(|turn| turn.end == TurnEnd::CutOff).count());
    }
    let (lines, _) = lines(&mut profile, &scenario, end_of(60));
    assert_eq!([lines[0].runs, lines[1].runs, lines[2].runs, lines[2].cost / 1_000_000], [1, 4, 4, 40]);
}

#[test]
fn a_zscript_line_counts_its_runs() {
    let scenario = zscript("ffc script A { void run() { while (true) {\nTrace(1);\nWaitframe(); } } }", 5);
    let (lines, whole) = lines(&mut Profile::default(), &scenario, end_of(5));
    assert_eq!((lines[1].number, lines[1].runs), (2, 5));
    assert_eq!(whole, lines.iter().map(|line| line.cost).sum::<u64>());
}
