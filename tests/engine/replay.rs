//! Checkpoints, probes, the collector and being cut off must each leave a run as it was.

use proptest::prelude::*;
use tickscope::scenario::Scenario;
use tickscope::simulation::Simulation;
use tickscope::trace::{FrameRecord, Probe};

use crate::{log_of, records, script, seeded};

/// An expression that gives a number, through any of the control structures.
fn number() -> impl Strategy<Value = String> {
    let leaf = prop_oneof![(0..9_u8).prop_map(|n| n.to_string()), Just("_n".into()), Just("count _list".into())];
    leaf.prop_recursive(4, 24, 2, |inner| {
        let shapes = prop::sample::select(vec![
            "(A) + (B)",
            "call { private _m = A; _m = (10 - _m * 3) % 7; _n / 2 + _m - 1 }",
            "call { private _n = A; B }",
            "[A] call { params ['_n']; if (_n > 3) exitWith { B }; _n }",
            "if ((A) > 2) then { _n = _n + 1; B } else { 1 }",
            "call { private _sum = 0; for '_i' from 1 to 3 do { if (_i == 2) then { continue }; _sum = _sum + (A) }; _sum }",
            "call { private _left = 2; while { _left > 0 } do { _left = _left - 1; _list pushBack str (A) }; B }",
            "{ if (_x > 1) then { breakWith (A) }; B } forEach [1, 2, 3]",
            "([1, 2] apply { [A, 'text' + str _x] }) select 1 select 0",
            "switch ((A) % 3) do { case 0; case 1: { B }; default { 7 } }",
            "try { if ((A) > 2) throw [B]; 1 } catch { _exception select 0 }",
            "call { scopeName 'out'; { (A) breakOut 'out' } forEach [[1]]; 0 }",
            "(createHashMapFromArray [[['key'], [A]]]) get ['key'] select 0",
            "call (compile ('1 + ' + str (A)))",
            "with uiNamespace do { kept = [A]; B; kept select 0 }",
        ]);
        (shapes, inner.clone(), inner).prop_map(|(shape, a, b)| {
            fill(shape, &a, &b)
        })
    })
}

/// Arithmetic on three variables, of which one is zero, and on literals.
fn formula() -> impl Strategy<Value = String> {
    let leaf = prop::sample::select(vec!["_p", "_q", "_zero", "3", "0.25", "1009", "0"]).prop_map(String::from);
    leaf.prop_recursive(4, 12, 2, |inner| {
        let operators = prop::sample::select(vec!["+", "-", "*", "/", "%"]);
        (inner.clone(), operators, inner).prop_map(|(left, operator, right)| format!("({left} {operator} {right})"))
    })
}

/// Replaces `A` and `B` where they stand alone.
fn fill(shape: &str, a: &str, b: &str) -> String {
    let words = shape.split_inclusive(|c: char| !c.is_ascii_alphabetic());
    words
        .map(|word| match word.trim_end_matches(|c: char| !c.is_ascii_alphabetic()) {
            "A" => word.replacen('A', a, 1),
            "B" => word.replacen('B', b, 1),
            _ => word.into(),
        })
        .collect()
}

fn program(expression: &str) -> String {
    format!("private _n = 2; private _list = []; private _result = {expression}; systemChat str [_result, _n, _list]")
}

pub fn assert_replays(scenario: &Scenario) {
    let plain = records(scenario, Probe::OFF);
    let (mut simulation, _) = Simulation::start(scenario);
    simulation.collect_eagerly();
    for expected in &plain[1..] {
        simulation = simulation.clone();
        assert_eq!(&without_detail(simulation.step(Probe::DETAIL)), expected);
    }
}

pub fn without_detail(mut record: FrameRecord) -> FrameRecord {
    if let Some(network) = &mut record.network {
        network.in_flight.clear();
        network.frames.iter_mut().for_each(|frame| frame.record.detail = None);
    }
    FrameRecord { detail: None, network: record.network.filter(|network| **network != Default::default()), ..record }
}

#[test]
fn every_example_replays() {
    for example in
        tickscope::features::projects::examples::all().into_iter().filter(|example| example.name != "five-thousand")
    {
        assert_replays(&Scenario { frames: 30, ..example.scenario });
    }
}

#[test]
fn what_the_world_and_messages_hold_survives_collection() {
    let text = "private _unit = createAgent ['Zombie', [0, 0], [], 0, 'NONE'];
        _unit addEventHandler ['Killed', compile 'hint str 1']; _unit addEventHandler ['Deleted', compile 'hint str 2'];
        _unit setUnitPos str 3; player setBehaviour str 4; createMarker ['m', [0, 0]] setMarkerText str 5;
        'shared' addPublicVariableEventHandler compile 'hint str _this'; [str 6] remoteExec ['hint'];
        [[str 7]] call BIS_fnc_selectRandom; sleep 0.01; hint ([str 8] call BIS_fnc_selectRandom);
        hint str [unitPos _unit, behaviour player, markerText 'm'];
        shared = [str 9]; publicVariableServer 'shared'; _unit setDamage 1; deleteVehicle _unit";
    let scenario = script(text, 6);
    assert_eq!(tickscope::report::run(&scenario).report().log.len(), 6);
    assert_replays(&scenario);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_script_cut_off_after_every_instruction_computes_the_same(expression in number()) {
        let whole = records(&script(&program(&expression), 3), Probe::OFF);
        prop_assert!(whole.iter().all(|record| record.diagnostics.is_empty()), "{:?}", whole);

        // Each turn is too short for a second instruction, and another script's variables come in between.
        let rival = "[] spawn { private _list = 0; for '_n' from 0 to 1 step 0 do { _list = _n } };";
        let mut slow = script(&format!("{rival}{}", program(&expression)), 0);
        slow.arma.cpu_scale = 30_000.0;
        let (mut simulation, _) = Simulation::start(&slow);
        let printed = (0..200_000).find_map(|_| simulation.step(Probe::OFF).log.pop());
        prop_assert_eq!(printed.map(|entry| entry.text.to_string()), log_of(&whole).pop().map(|(_, text)| text));
    }

    #[test]
    fn a_formula_gives_the_result_the_errors_and_the_time_of_its_single_instructions(formula in formula()) {
        let code = format!("_p = 7; _q = -2.5; _zero = 0; _r = 1; _r = {formula}; systemChat str [_r, {formula}]");
        // Only locals are fused, and a global costs the same to read.
        let [fused, plain] = [code.clone(), code.replace('_', "g")].map(|code| records(&script(&code, 1), Probe::OFF));
        let account = |records: &[FrameRecord]| {
            let errors: Vec<_> = records.iter().flat_map(|it| &it.diagnostics).map(|(it, _)| it.span).collect();
            (log_of(records), errors, records.iter().map(|it| it.summary.scheduled_time).sum::<u64>())
        };
        prop_assert_eq!(account(&fused), account(&plain));
    }

    #[test]
    fn clones_probes_and_collections_change_nothing(expression in number()) {
        let body = program(&expression);
        let text = format!(
            "addMissionEventHandler ['EachFrame', {{ {body}; hint str _thisArgs }}, ['held']];
             [['passed']] spawn {{ sleep 0.03; {body}; hint str _this }}; {body}"
        );
        let mut scenario = script(&text, 6);
        scenario.arma.cpu_scale = 50.0;
        assert_replays(&scenario);
    }
}
