//! The calibration script is run in Tickscope under hidden settings, which its result must give back.

use proptest::prelude::*;
use tickscope::diagnostic::Severity;
use tickscope::insight::calibration::{Calibration, FSM_FILE, FSM_SCRIPT, SQS_FILE, SQS_SCRIPT, Verdict, script};
use tickscope::report::{Ending, Report, run};
use tickscope::scenario::{Action, ActionKind, Budget, MachineName, Mode, NewScripts, Scenario, SqsLimit, Ties};

/// A mission in whose console the script is run. It may last a minute.
fn game(change: impl FnOnce(&mut Scenario)) -> Scenario {
    let mut scenario = Scenario::from_files([("init.sqf", ""), (SQS_FILE, SQS_SCRIPT), (FSM_FILE, FSM_SCRIPT)]);
    scenario
        .actions
        .push(Action { frame: 5, kind: ActionKind::Console { code: script(), machine: MachineName::Server } });
    change(&mut scenario);
    scenario.frames = 5 + 60 * scenario.fps as u32;
    scenario
}

/// As the game writes it.
fn report_file(report: &Report) -> String {
    let lines =
        report.log.iter().map(|entry| format!("12:01:07 {}\r\n 9:59:59 Warning Message: No entry\r\n", entry.text));
    format!("== arma3_x64.exe\r\n{}", lines.collect::<String>())
}

fn measure(hidden: &Scenario) -> Calibration {
    let mut run = tickscope::report::Run::start(hidden);
    while run.ending().is_none() && run.trace().log().last().is_none_or(|entry| !entry.text.contains("is done")) {
        run.step();
    }
    let report = run.report();
    let faults: Vec<_> = report.diagnostics.iter().filter(|it| it.severity != Severity::Note).collect();
    assert!(faults.is_empty() && report.real_time < 60.0, "{faults:?} after {} s", report.real_time);
    Calibration::read(&report_file(&report)).unwrap()
}

fn assert_near(found: f64, hidden: f64, what: &str) {
    assert!((found - hidden).abs() <= 0.1 * hidden, "{what}: {found} for {hidden}");
}

#[test]
fn tickscope_confirms_all_its_own_rules_and_costs() {
    for mode in [Mode::Hosted, Mode::Dedicated, Mode::SinglePlayer] {
        let found = measure(&game(|it| it.arma.mode = Some(mode)));
        let untested = found.rules.iter().filter(|rule| rule.verdict != Verdict::Confirmed).map(|it| it.text);
        let expected: &[&str] = match mode {
            Mode::Hosted => &[],
            Mode::Dedicated => &[
                "Draw3D handlers run after the scheduler",
                "Actions' conditions are tested after the EachFrame handlers",
            ],
            Mode::SinglePlayer => &[
                "The server handles its call to itself in a later frame",
                "Messages are handled before the EachFrame handlers",
            ],
        };
        assert_eq!(untested.collect::<Vec<_>>(), expected);
        let mut matched = Scenario::from_files([("init.sqf", "")]);
        found.apply(&mut matched);
        assert_eq!(matched, Scenario::from_files([("init.sqf", "")]));
        assert_eq!((found.report(), found.cautions.len()), (None, 0));
    }
}

#[test]
fn the_script_leaves_nothing_behind() {
    const CENSUS: &str = "systemChat str [allVariables missionNamespace select { !isNil _x }, allMissionObjects '', \
                          allGroups, allMapMarkers, diag_activeScripts, actionIDs player]";
    let census =
        |frame| Action { frame, kind: ActionKind::Console { code: CENSUS.into(), machine: MachineName::Server } };
    let report = run(&game(|it| it.actions = vec![census(4), it.actions[0].clone(), census(1000)])).report();
    assert_eq!(report.log[0].text, report.log[report.log.len() - 1].text);
    assert_eq!((report.ended, report.frames), (Some(Ending::Idle), 1000));
}

#[test]
fn the_heaviest_load_still_gives_a_result_within_the_minute() {
    let found = measure(&game(|it| it.arma.background_load = 1000));
    assert_eq!((found.settings.background_load, found.settings.cpu_scale), (Some(1000), Some(1.0)));
    assert!(found.rules.iter().all(|rule| rule.verdict != Verdict::Contradicted), "{:?}", found.rules);
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn hidden_settings_are_recovered(
        switches in any::<[bool; 4]>(),
        (fps, headroom, scale) in (20.0..90.0_f64, 3.5..9.0_f64, 0.5..5.0_f64),
        load in prop_oneof![0..8_u32, 8..200_u32],
        figures in proptest::array::uniform8(0.5..300.0_f64),
        seed in 0..1000_u64,
    ) {
        let names = ["str", "call", "getPos", "spawn", "createVehicle", "nearestObjects", "remoteExec", "BIS_fnc_spawnGroup"];
        let hidden = game(|it| {
            (it.fps, it.seed, it.arma.headroom_ms, it.arma.cpu_scale) = (fps, seed, headroom, scale);
            it.arma.budget = [Budget::Shared, Budget::PerScript][usize::from(switches[0])];
            it.arma.new_scripts = [NewScripts::Back, NewScripts::Front][usize::from(switches[1])];
            it.arma.ties = [Ties::Created, Ties::Shuffled][usize::from(switches[2])];
            it.arma.sqs = [SqsLimit::Limited, SqsLimit::Uninterrupted][usize::from(switches[3])];
            // With a timer each, a greater load would hide the headroom by using it all.
            it.arma.background_load = if switches[0] { load % 7 } else { load };
            it.arma.costs = names.map(String::from).into_iter().zip(figures).collect();
            it.arma.cost_rates.insert("nearestObjects".into(), figures[0]);
        });
        let mut found = Scenario::from_files([("init.sqf", "")]);
        measure(&hidden).apply(&mut found);

        let switches = |it: &Scenario| (it.arma.budget, it.arma.new_scripts, it.arma.ties, it.arma.sqs);
        prop_assert_eq!(switches(&found), switches(&hidden));
        prop_assert_eq!(found.arma.background_load, hidden.arma.background_load);
        assert_near(found.fps, fps, "fps");
        assert_near(found.arma.headroom_ms, headroom, "headroom");
        assert_near(found.arma.cpu_scale, scale, "scale");
        for (found, hidden) in [(&found.arma.costs, &hidden.arma.costs), (&found.arma.cost_rates, &hidden.arma.cost_rates)] {
            prop_assert_eq!(found.keys().collect::<Vec<_>>(), hidden.keys().collect::<Vec<_>>());
            hidden.iter().for_each(|(name, cost)| assert_near(found[name], *cost, name));
        }
    }
}

#[test]
fn a_result_that_is_cut_anywhere_is_refused() {
    let text = measure(&game(|_| {})).text;
    let whole = text.trim_end();
    assert_eq!(Calibration::read(whole).unwrap().text, text);
    for end in 0..whole.len() {
        assert!(Calibration::read(&whole[..end]).is_err() && Calibration::read(&whole[end + 1..]).is_err(), "{end}");
    }
    let lines: Vec<_> = text.lines().collect();
    let error = |text: String| Calibration::read(&text).unwrap_err().to_string();
    assert!(error(lines[..9].join("\n")).starts_with("line 9, column 1: the result is cut off after this line"));
    assert!(error([&lines[..9], &lines[10..]].concat().join("\n")).contains("the result is cut: "));
    assert!(error(format!("{text}{}", lines[..9].join("\n"))).contains("cut off"), "the last result counts");
    assert!(error(script()).starts_with("this has the script, but not its result"));
    assert!(error(text.replace("begin|1", "begin|2")).contains("another version"));
}

#[test]
fn a_contradiction_without_a_switch_comes_with_a_text_to_report() {
    let text = "TICKSCOPE|begin|1|\nTICKSCOPE|version|220 152984|\nTICKSCOPE|budget|1|\nTICKSCOPE|values|0 0 1|\n\
                TICKSCOPE|cost nothing|0 1|\nTICKSCOPE|cost loops|0.2 1|\nTICKSCOPE|end|5|";
    let found = Calibration::read(text).unwrap();
    let report = "Arma 3 2.20, build 152984, contradicts these rules of Tickscope 0.1.0:\n\
                  - `compileFinal` of a hash map gives a copy (values: 0 0 1)\n";
    assert_eq!(found.report().unwrap(), report.replace("0.1.0", env!("CARGO_PKG_VERSION")));
    assert_eq!(serde_json::to_string(&found.settings).unwrap(), r#"{"budget":"perScript","costs":{}}"#);
    assert!(found.cautions[0].starts_with("No command was timed"));
}

#[test]
fn a_stored_profile_opens() {
    let mut scenario = Scenario::from_files([("init.sqf", "")]);
    Calibration::read(include_str!("../fixtures/profiles/version-1.txt")).unwrap().apply(&mut scenario);
    let arma = &scenario.arma;
    assert_eq!(
        (scenario.fps, arma.cpu_scale, arma.new_scripts, arma.background_load),
        (40.0, 2.0, NewScripts::Front, 20)
    );
    assert_eq!((arma.costs["nearObjects"].round(), arma.cost_rates["nearObjects"], arma.costs.len()), (9.0, 30.0, 1));
}

#[test]
fn what_could_not_be_measured_is_left_as_it_was() {
    let crowded = measure(&game(|it| (it.arma.budget, it.arma.background_load) = (Budget::PerScript, 40)));
    assert_eq!(
        (crowded.fps.map(f64::round), crowded.settings.headroom_ms, crowded.cautions.len()),
        (Some(50.0), None, 1)
    );

    let text = measure(&game(|it| it.arma.cpu_scale = 2.5)).text;
    let with = |name: &str, numbers: &str| {
        let start = format!("TICKSCOPE|cost {name}|");
        let line =
            |line: &str| if line.starts_with(&start) { format!("{start}{numbers}|\n") } else { format!("{line}\n") };
        Calibration::read(&text.lines().map(line).collect::<String>()).unwrap()
    };
    let (coarse, empty) = (with("createGroup", "0 5"), with("nearestObjects", ""));
    assert_eq!((coarse.settings.costs.len(), coarse.surprises().count()), (0, 0));
    assert!(empty.settings.costs.is_empty() && empty.cautions[0].contains("no town"));
}
