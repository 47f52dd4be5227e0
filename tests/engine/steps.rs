//! Work that takes far more real time than an instruction counts for more, or an endless loop of it would hang a run.

use tickscope::simulation::Simulation;
use tickscope::trace::Probe;

use crate::script;

const LONG_TEXT: &str = "s = ' '; for '_i' from 1 to 16 do { s = s + s };";

/// What an unscheduled statement counts for, after `setup` has run.
fn steps(setup: &str, statement: &str) -> u64 {
    let text = format!("[] spawn {{ isNil {{ {statement}; systemChat 'ran' }} }}; isNil {{ {setup} }}");
    let (mut simulation, _) = Simulation::start(&script(&text, 2));
    simulation.step(Probe::OFF);
    let before = simulation.work();
    let record = simulation.step(Probe::OFF);
    assert!(record.log.last().is_some_and(|line| line.text == "ran"), "{statement}: {:?}", record.diagnostics);
    simulation.work() - before
}

#[test]
fn a_slow_command_counts_for_many_instructions() {
    let least = [
        ("compile '1'", 40),
        ("compile 'setDamagge player'", 10_000),
        ("fileExists 'a.sqf'", 40),
        ("'a' regexMatch 'a'", 128),
        ("1.5 toFixed 20", 40),
        ("systemChat 'a'", 20),
        ("onEachFrame { 1 }", 256),
        ("'B_Quadbike_01_F' createVehicle [0, 0, 0]", 160),
        ("createGroup west", 32),
        ("createMarker ['a', [0, 0]]", 32),
    ];
    for (statement, least) in least {
        let counted = steps("", statement) - steps("", "0");
        assert!(counted >= least, "{statement}: {counted}");
    }
}

#[test]
fn a_command_counts_for_all_that_it_reads() {
    let keyed = format!("{LONG_TEXT} a = createHashMapFromArray [[s, 1]]; b = +a");
    let blank = format!("{LONG_TEXT} c = compile s");
    let large = [
        ("row = []; row resize [5000, 0]", "[row, row] sort true"),
        ("row = []; row resize [200, 0.5]", "str row"),
        (&keyed, "a isEqualTo b"),
        (&keyed, "+a"),
        (&blank, "onEachFrame c"),
        (LONG_TEXT, "player addAction ['a', {}, 0, 0, true, true, '', s]"),
        ("s = '1'; for '_i' from 1 to 7 do { s = s + '+' + s }", "compile s"),
    ];
    for (setup, statement) in large {
        let counted = steps(setup, statement) - steps(setup, "0");
        assert!(counted >= 1000, "{statement}: {counted}");
    }
}

#[test]
fn a_very_long_path_is_not_copied_into_every_name() {
    let path = format!("{}.sqf", "a".repeat(10_000));
    let (mut simulation, first) =
        Simulation::start(&tickscope::scenario::Scenario::from_files([(&*path, "[] spawn {}")]));
    let names = [first, simulation.step(Probe::OFF)].map(|record| record.scripts[0].name.len());
    assert_eq!(names, [260, "spawn :1".len() + 260]);
}
