use crate::workspace::Workspace;

fn space() -> Workspace {
    Workspace::with(&[
        ("m/initServer.sqf", "sleep 0.4; zone = 7; publicVariable 'zone'; diag_log 'sent'"),
        ("m/initPlayerLocal.sqf", "sleep 0.5;\nhint str zone"),
        ("main.zs", "global script Active { void run() { Trace(1); } }"),
    ])
}

#[test]
fn lines_and_errors_name_their_machine_only_where_there_are_several() {
    let space = space();
    space.tickscope("run m").assert_prints(0, &["scripts ran for", "\nframe 26"]);
    let lines = ["server    frame 21", "client 2  frame 26", "client 3  frame 26    1.500 s", "on 4 machines"];
    space.tickscope("run m --mode dedicated --clients 2 --join 1").assert_prints(0, &lines);
    space.tickscope("run m --clients 1 --latency 200").assert_prints(1, &["in frame 26 on client 1", "1 error"]);
}

#[test]
fn the_summary_names_a_machine_whose_mission_ended_early() {
    let space = Workspace::with(&[("init.sqf", "if (hasInterface) then { sleep 0.1; endMission 'LOSER' }; sleep 1")]);
    space.tickscope("run . --mode dedicated").assert_prints(0, &["The mission ended on client 1 in frame 7,"]);
}

#[test]
fn a_single_number_holds_for_every_run_of_a_sweep() {
    let sweep = space().tickscope("sweep m --clients 2 --latency 50,150 --json").report(1);
    assert!(sweep["axis"] == "latency" && sweep["threshold"] == 50.0, "{sweep}");
    assert_eq!(sweep["points"][1]["faults"].as_array().unwrap().len(), 1);
    assert_eq!(sweep["points"][1]["faults"][0]["machine"], "client 1");
}

#[test]
fn what_cannot_be_set_is_refused() {
    for (command, reason) in [
        ("run m --clients 100", "the limit is 100"),
        ("run m --clients 101", "from 0 to 100"),
        ("run m --latency -1", "from 0 to 60000"),
        ("run m --mode singlePlayer --clients 1", "has no clients"),
        ("run m --mode singlePlayer --join 1", "nobody can join"),
        ("run main.zs --latency 5", "ZQuest runs on one machine"),
        ("sweep m --latency", "add a client"),
        ("sweep m --fps --clients 1..3", "varies one thing"),
    ] {
        space().tickscope(command).assert_refused(reason);
    }
}
