//! `tickscope calibrate`.

use serde_json::json;

use crate::workspace::Workspace;

#[test]
fn the_scripts_result_comes_back_as_settings_that_a_scenario_takes() {
    let hidden =
        json!({"version": 1, "frames": 3000, "arma": {"cpuScale": 2, "ties": "shuffled", "costs": {"getPos": 40}}});
    let workspace = Workspace::with(&[("game/scenario.json", &hidden.to_string())]);
    workspace.write("game/init.sqf", workspace.tickscope("calibrate --script").out);
    workspace.write("game/tickscope.sqs", workspace.tickscope("calibrate --sqs").out);
    let lines = workspace.tickscope("run game --json").log().into_iter().map(|line| format!("18:30:01 {line}\r\n"));
    let report = lines.collect::<String>();
    workspace.write("arma3.rpt", [b"17:00:00 Spieler J\xfcrgen\r\n", report.as_bytes()].concat());

    let mut found = workspace.tickscope("calibrate arma3.rpt --json").report(0);
    let arma = json!({
        "budget": "shared", "sqs": "limited", "newScripts": "back", "ties": "shuffled", "headroomMs": 4.0,
        "backgroundLoad": 0, "cpuScale": 2.0, "costs": {"getPos": 40.0},
    });
    assert_eq!(found, json!({ "arma": arma }));
    let parts = ["50 FPS", "contradicted  Scripts that are started together", "The measured settings follow"];
    workspace.tickscope("calibrate arma3.rpt").assert_prints(0, &parts);

    (found["version"], found["files"]) = (1.into(), json!({"init.sqf": "hint 'matched'"}));
    workspace.write("mine.json", found.to_string());
    assert_eq!(workspace.tickscope("run mine.json --json").log(), ["matched"]);

    workspace.write("cut.rpt", &report[..report.len() / 2]);
    workspace.tickscope("calibrate cut.rpt --json").assert_refused("cut off");
    workspace.tickscope("calibrate game/init.sqf").assert_refused("has the script, but not its result");
    workspace.tickscope("calibrate").assert_refused("--script");
}
