//! `tickscope why`.

use crate::workspace::Workspace;

const RACE: &str = "n = 0;
[] spawn { scriptName \"slow\"; private _n = n; sleep 0.1; n = _n + 1; hint \"paid\" };
[] spawn { n = 5 };";

#[test]
fn it_explains_a_log_line_a_script_and_a_finding() {
    let space = Workspace::with(&[("init.sqf", RACE)]);
    space.tickscope("why . --log PAID").assert_prints(0, &["“paid”, frame", "slow printed this"]);
    space.tickscope("why . --log init.sqf:2 --fps 10").assert_prints(0, &["“paid”, frame 3"]);
    assert_eq!(space.tickscope("why . --script init.sqf --json").report(0)["matches"], 1);
    let script = space.tickscope("why . --script slow --json").report(0)["answers"][0]["sentences"].clone();
    let finding = &space.tickscope("why . --json").report(0)["answers"][0];
    assert_eq!(finding["title"], "race");
    assert_eq!(finding["sentences"].as_array().unwrap()[1..], script.as_array().unwrap()[..]);
}

#[test]
fn it_follows_a_call_across_machines() {
    let init = "if (isServer) then { sleep 0.2; \"hello\" remoteExec [\"hint\", -2] };";
    let space = Workspace::with(&[("init.sqf", init)]);
    space.tickscope("why . --mode dedicated --log hello").assert_prints(0, &["on client 1", "on the wire"]);
}

#[test]
fn a_subject_that_is_not_there_gets_those_that_are() {
    let space = Workspace::with(&[("init.sqf", RACE)]);
    space.tickscope("why . --script fast").assert_refused("slow");
    space.tickscope("why . --error").assert_refused("the run has no error");
    space.tickscope("why . --frame 500").assert_refused("the run ended in frame");
}
