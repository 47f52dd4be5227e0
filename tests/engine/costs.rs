//! Statements cost what the wiki's Code Optimisation page measured for them, and heavy ones by the work that they do.

use tickscope::report::run;
use tickscope::scenario::{Mode, Scenario};
use tickscope::trace::Probe;

use crate::{records, script};

fn microseconds(statement: &str) -> f64 {
    let length = |text: &str| {
        let setup = "private _list = [1, 2]; private _map = createHashMapFromArray [[1, 2]]; private _v = 0;";
        records(&script(&format!("{setup}{text}"), 1), Probe::OFF)[1].turns[0].length
    };
    (length(statement) - length("")) as f64 / 1000.0
}

#[test]
fn statements_cost_their_published_figures() {
    let figures = [
        ("call {}", 0.7),
        ("1 call {}", 1.3),
        ("if (true) then {}", 1.1),
        ("if (true) then {} else {}", 1.5),
        ("_list select 0", 0.8),
        ("str 1", 1.6),
        ("format ['%1', 1]", 2.2),
        ("_v = _map get 1", 1.8),
        ("diag_log 1", 16.0),
    ];
    for (statement, published) in figures {
        assert_eq!(microseconds(statement), published, "{statement}");
    }
}

#[test]
fn passes_cost_their_published_figures() {
    let loops = [
        ("for '_i' from 1 to N do {}", 180.0),
        ("while { _v < N } do { _v = _v + 1 }", 780.0),
        ("_list resize N; {} forEach _list", 380.0 + 10.0),
    ];
    for (text, thousand) in loops {
        let more = microseconds(&text.replace('N', "2000")) - microseconds(&text.replace('N', "1000"));
        assert_eq!(more.round(), thousand, "{text}");
    }
}

#[test]
fn a_literal_block_costs_the_same_as_one_in_a_variable() {
    for shape in ["if (true) then BLOCK", "if (false) then BLOCK else BLOCK", "call { if (true) exitWith BLOCK }"] {
        let cost = |block| microseconds(&format!("_v = {{ 1 }}; {}", shape.replace("BLOCK", block)));
        assert_eq!(cost("{ 1 }"), cost("_v"), "{shape}");
    }
}

/// The microseconds that a statement takes unscheduled, on the server.
fn timed(statement: &str, change: impl Fn(&mut Scenario)) -> f64 {
    let text = format!("systemChat str (1000 * (diag_codePerformance [{{ {statement} }}, 0, 1] select 0))");
    let mut scenario = Scenario { frames: 3, ..Scenario::from_files([("initServer.sqf", text)]) };
    change(&mut scenario);
    run(&scenario).report().log[0].text.parse().unwrap()
}

#[test]
fn a_cost_grows_with_the_radius_the_count_or_the_size() {
    // The least that the second is to cost more than the first, in microseconds.
    let pairs = [
        ("nearestObjects [player, [], N]", "5", "5000", 100_000.0),
        ("player nearEntities ['Man', N]", "5", "5000", 3_000.0),
        ("player nearObjects N", "5", "500", 900.0),
        ("nearestTerrainObjects [player, [], N]", "5", "500", 1_900.0),
        ("lineIntersectsSurfaces [[0, 0, 0], [0, N, 0]]", "5", "1005", 149.0),
        ("[0, 0, 0] findEmptyPosition [0, N]", "5", "100", 3_000.0),
        ("selectBestPlaces [[0, 0], 300, 'meadow', N, 1]", "25", "12.5", 8_000.0),
        ("[[0, 0, 0], 0, 300, N, 1] call BIS_fnc_findSafePos", "0", "10", 1_200.0),
        ("[[0, 0, 0], east, N] call BIS_fnc_spawnGroup", "['a']", "9", 21_000.0),
        ("'true' configClasses (configFile >> 'N')", "CfgAmmo", "CfgVehicles", 12_000.0),
        ("list1 = []; list1 resize N; publicVariable 'list1'", "1", "1000", 600.0),
        ("list1 = []; list1 resize N; player setVariable ['a', list1, true]", "1", "1000", 600.0),
    ];
    for (statement, small, large, least) in pairs {
        let [small, large] = [small, large].map(|size| timed(&statement.replace('N', size), |_| {}));
        assert!(large - small > least && large - small < 1.3 * least, "{statement}: {small} and {large}");
    }
    assert!((timed("nearestObjects [player, [], 50]", |_| {}) - 14.5).abs() < 0.2, "the published figure");
    let on = |players| {
        timed("[[0, 0, 0]] remoteExec ['count']", |it| {
            (it.arma.mode, it.arma.world.players) = (Some(Mode::Dedicated), vec![[1000.0; 2]; players])
        })
    };
    assert!(on(9) > on(1) + 40.0, "a copy for each client");
}

#[test]
fn a_given_cost_is_the_whole_cost_unless_a_rate_is_given_too() {
    let search = |rate: Option<f64>| {
        timed("nearestObjects [player, [], 564.19]", |it| {
            it.arma.costs.insert("NEARESTobjects".into(), 40.0);
            it.arma.cost_rates.extend(rate.map(|rate| ("nearestObjects".into(), rate)));
        })
    };
    assert_eq!([None, Some(2.0)].map(|rate| search(rate).floor()), [40.0, 240.0]);
}

#[test]
fn a_stand_in_costs_what_its_family_does() {
    let figures = [
        ("player addItemToVest 'a'", 40.0),
        ("[] call BIS_fnc_anything", 26.0),
        ("[] call MY_fnc_a", 2.0),
        ("getFatigue player", 1.0),
    ];
    for (statement, figure) in figures {
        assert_eq!(timed(statement, |_| {}).floor(), figure, "{statement}");
    }
}

#[test]
fn the_timer_cuts_off_a_library_function_whether_or_not_it_is_modelled() {
    for call in ["[[0, 0, 0], east, 10] call BIS_fnc_spawnGroup", "[[0, 0, 0], 0, 300, 47, 1] call BIS_fnc_findSafePos"]
    {
        let report = run(&script(&format!("{call}; systemChat 'done'"), 20)).report();
        assert_eq!((report.log[0].frame, report.findings.len()), (10, 0), "{call}");
    }
}

#[test]
fn a_note_names_the_assumed_cost_on_which_a_frame_rests() {
    let notes = |text: &str, given: bool| {
        let mut scenario = script(text, 20);
        scenario.arma.costs.extend(given.then(|| ("nearestObjects".into(), 5000.0)));
        let all = run(&scenario).report().diagnostics.into_iter();
        all.filter(|it| it.message.contains("assumed costs"))
            .map(|it| (it.line, it.message.to_string()))
            .collect::<Vec<_>>()
    };
    let search = "for '_i' from 1 to 5 do {\n nearestObjects [player, [], 1000]; sleep 0.01 }";
    let note = "This frame's script time rests mostly on assumed costs: `nearestObjects` (4.71 ms)";
    assert_eq!(notes(search, false), [(Some(2), note.into())]);
    let note = "This frame's script time rests mostly on assumed costs: `BIS_fnc_findSafePos` (1.75 ms)";
    assert_eq!(notes("\n[[0, 0, 0], 0, 300, 10, 1] call BIS_fnc_findSafePos", false), [(Some(2), note.into())]);
    let published = "createVehicle ['Box', [5, 5, 0]]; [] spawn {}";
    let outweighed = "isNil { 20 call TS_fnc_work; nearestObjects [player, [], 1000] }";
    assert_eq!(
        [notes(search, true), notes("[] spawn {}", false), notes(published, false), notes(outweighed, false)].concat(),
        []
    );
}
