//! What the overview and the report's `alive` say of a mission.

use serde_json::json;
use tickscope::clock::{MILLISECOND, to_seconds};
use tickscope::insight::overview::{Cost, Decision, Overview, Timing};
use tickscope::report::{self, Run};
use tickscope::scenario::Scenario;
use tickscope::trace::network::MachineId;

use crate::script;

fn run(mut scenario: serde_json::Value) -> Run {
    scenario["version"] = 1.into();
    report::run(&Scenario::from_json(&scenario.to_string()).unwrap())
}

fn overview(text: &str) -> Overview {
    report::run(&script(text, 100)).overview(MachineId::SERVER).unwrap()
}

fn named<'a>(costs: &'a [Cost], name: &str) -> &'a Cost {
    costs.iter().find(|cost| cost.name == name).unwrap_or_else(|| panic!("no {name} in {costs:?}"))
}

#[test]
fn the_report_says_where_each_live_script_stands_and_since_when() {
    let text = "[] spawn { scriptName 'waiter'; sleep 0.5;\nwaitUntil { !isNil 'never' } };\n\
                [] spawn { scriptName 'sleeper'; sleep 1;\nsleep 60 };\n\
                [] spawn { scriptName 'worker'; sleep 1.5;\nwhile { true } do { x = 1 } };";
    let run = run(json!({ "files": { "init.sqf": text }, "frames": 100, "arma": { "backgroundLoad": 2 } }));
    let alive = run.report().alive;
    let rows: Vec<_> =
        alive.iter().map(|it| (&*it.script, it.state, it.line, (it.since * 2.0).round() / 2.0)).collect();
    assert_eq!(
        rows,
        [("waiter", "waiting", Some(2), 0.5), ("sleeper", "asleep", Some(4), 1.0), ("worker", "ready", Some(6), 1.5)]
    );
    assert!(alive.iter().all(|it| it.machine == "server" && it.file.as_deref() == Some("init.sqf")));
}

#[test]
fn scripts_at_one_place_share_a_row_and_a_wait_quotes_its_condition() {
    let alive =
        overview("for '_i' from 1 to 3 do { [] spawn { waitUntil { sleep 1;\n  time > 99 } } }; sleep 60").alive;
    assert_eq!((alive.len(), alive[0].count), (2, 3));
    assert_eq!(alive[0].words, "waits for { sleep 1; time > 99 }");
    assert!(alive[1].words.starts_with("sleeps for 58."), "{}", alive[1].words);
}

#[test]
fn each_machine_has_its_own_start_up() {
    let run = run(json!({
        "files": {
            "description.ext": "class CfgFunctions { class T { class a {
                class early { file = \"early.sqf\"; preInit = 1; }; class late { file = \"late.sqf\"; postInit = 1; };
            }; }; };",
            "early.sqf": "x = 1", "late.sqf": "uiSleep 0.3",
            "initServer.sqf": "uiSleep 1", "init.sqf": "[] spawn { sleep 99 }",
            "initPlayerLocal.sqf": "waitUntil { false }",
        },
        "frames": 150, "arma": { "mode": "dedicated" }, "actions": [{ "frame": 100, "join": [1010, 1000] }],
    }));
    let start_up = |id| run.overview(id).unwrap().start_up;
    let server = start_up(MachineId::SERVER);
    let names: Vec<_> = server.steps.iter().map(|step| step.name.as_str()).collect();
    assert_eq!(names, ["preInit T_fnc_early", "postInit", "initServer.sqf", "init.sqf"]);
    assert!((1.0..1.1).contains(&to_seconds(server.ended.unwrap())));

    let joiner = start_up(run.trace().machine_infos().last().unwrap().id);
    assert_eq!(joiner.ended, None);
    let local = joiner.steps.iter().find(|step| step.name == "initPlayerLocal.sqf").unwrap();
    assert!(matches!(local.timing, Timing::Scheduled { began, ended: None } if began > 1900 * MILLISECOND));
}

#[test]
fn time_is_divided_among_call_stacks_as_it_was_spent() {
    let sum = "_this + 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + 9 + 10 + 11 + 12 + 13 + 14 + 15 + 16 + 17 + 18 + 19 + 20";
    let text = format!(
        "leaf = {{ {sum}; {sum}; {sum} }}; light = {{ 1 call leaf }}; heavy = {{ 1 call leaf; 2 call leaf; 3 call leaf }};
         for '_i' from 1 to 500 do {{ call light; call heavy }}"
    );
    let run = report::run(&script(&text, 600));
    let Overview { scripts, functions, flame, .. } = run.overview(MachineId::SERVER).unwrap();
    let turns = (0..=run.trace().last_frame()).flat_map(|frame| run.trace().turns(frame));
    assert_eq!(scripts[0].total, turns.map(|turn| turn.length).sum::<u64>());
    let bars: Vec<_> = flame.iter().map(|bar| (bar.depth, bar.cost.name.as_str())).collect();
    assert_eq!(bars, [(0, "init.sqf"), (1, "heavy"), (2, "leaf"), (1, "light"), (2, "leaf")]);
    let ratio = named(&functions, "heavy").total as f64 / named(&functions, "light").total as f64;
    assert!((2.5..3.5).contains(&ratio), "{ratio}");
    assert_eq!(functions[0].name, "leaf");
    assert!(functions[0].own > scripts[0].total / 10 * 8);
}

#[test]
fn a_function_that_calls_itself_is_counted_once() {
    let Overview { scripts, functions, .. } = overview(
        "down = { if (_this > 0) then { (_this - 1) call down } }; for '_i' from 1 to 100 do { 20 call down }",
    );
    assert!((scripts[0].total / 2..=scripts[0].total).contains(&named(&functions, "down").total));
}

#[test]
fn a_stand_in_matters_only_where_its_result_decides_something() {
    for (text, expected) in [
        ("waitUntil { call X_fnc_a }", Some(Decision::Wait)),
        ("waitUntil { visibleMap }", Some(Decision::Wait)),
        ("private _a = visibleMap; hint 'x'; waitUntil { _a }", Some(Decision::Wait)),
        ("while { visibleMap } do { sleep 1 }", Some(Decision::Loop)),
        ("if (true && { !visibleMap }) then { hint 'x' }", Some(Decision::Branch)),
        ("f = { if (true) exitWith { visibleMap }; false }; if (call f) then { hint 'x' }", Some(Decision::Branch)),
        ("call X_fnc_a; if (true) then { hint 'x' }", None),
        ("hint str visibleMap; waitUntil { true }", None),
        ("_a = visibleMap; _a = true; if (_a) then { hint 'x' }", None),
        ("_a = true; call { private _a = visibleMap }; if (_a) then { hint 'x' }", None),
        ("waitUntil { call X_fnc_a; true }", None),
    ] {
        let Overview { stand_ins, other_stand_ins, .. } = overview(text);
        assert_eq!(stand_ins.first().map(|it| it.reliance.decision), expected, "{text}");
        assert_eq!(stand_ins.len() + other_stand_ins, 1, "{text}");
    }
}
