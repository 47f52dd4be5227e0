//! The analyses, on missions whose faults lie on a client or between machines.

use std::task::Poll;

use serde_json::{Value, json};
use tickscope::insight::chrome_trace;
use tickscope::insight::compare::{Inputs, Side, align_logs};
use tickscope::insight::measures::{Measures, elapsed};
use tickscope::insight::sweep::{self, Axis, Breaks, Plan};
use tickscope::insight::why::{Crossing, Fact, Need, Question, Records, Search, Sentence, Subject, explain_across};
use tickscope::report;
use tickscope::scenario::Scenario;
use tickscope::simulation::Simulation;
use tickscope::trace::Probe;
use tickscope::trace::network::MachineId;

const CLIENT: MachineId = MachineId(1);
const SENDS: &str = "sleep 0.4;\nzone = 7; publicVariable 'zone'";
const GUESSES: &str = "sleep 0.5;\nhint str zone";

fn dedicated(server: &str, client: &str, latency: u32) -> Scenario {
    let files = json!({ "initServer.sqf": server, "initPlayerLocal.sqf": client });
    let arma = json!({ "mode": "dedicated", "network": { "latencyMs": latency } });
    Scenario::from_json(&json!({ "version": 1, "frames": 100, "files": files, "arma": arma }).to_string()).unwrap()
}

/// About something on the client.
fn why(scenario: &Scenario, subject: Subject) -> Vec<Sentence> {
    let (run, mut setters) = (report::run(scenario), Vec::new());
    let steps = crate::records(scenario, Probe::DETAIL).into_iter().filter_map(|step| step.network);
    let frames = steps.flat_map(|network| network.frames).filter(|frame| frame.machine == CLIENT);
    let details: Vec<_> = frames.filter_map(|it| Some((it.record.summary.number, it.record.detail?))).collect();
    let trace = run.trace().machine(CLIENT).unwrap();
    let records = Records { scenario, trace, sources: run.sources(), details: &details };
    let question = Question { subject, frame: trace.last_frame(), turn: None };
    loop {
        match explain_across(records, Crossing { run: run.trace(), machine: CLIENT, setters: &setters }, question) {
            Ok(explanation) => return explanation.sentences,
            Err(Need::Replay(frame)) => panic!("frame {frame} has no detail"),
            Err(Need::Setter(wanted)) => {
                let mut search = Search::start(Simulation::start(scenario).0, wanted.clone(), scenario.frames);
                let end = std::iter::repeat_with(|| search.step()).find(Poll::is_ready);
                let Some(Poll::Ready(setter)) = end else { unreachable!() };
                setters.push((wanted, setter));
            }
        }
    }
}

fn assert_says(sentences: &[Sentence], wanted: &str) {
    let text = sentences.iter().map(Sentence::to_string).collect::<Vec<_>>().join(" ");
    assert!(text.contains(wanted), "{text}");
}

fn figure(sentences: &[Sentence], fact: Fact) -> u64 {
    sentences.iter().flat_map(|sentence| &sentence.parts).find(|part| part.fact == fact).unwrap().value
}

#[test]
fn why_finds_where_an_unsent_variable_was_set() {
    let sentences = why(&dedicated("sleep 0.21;\nzone = 7", GUESSES, 30), Subject::Error(0));
    assert_says(&sentences, "zone had no value on client 1 when it was read in frame 26 at initPlayerLocal.sqf:2.");
    assert_says(&sentences, "The server first set it in frame 12 at initServer.sqf:2 and never sent it.");
}

#[test]
fn why_says_how_late_a_value_came() {
    let sentences = why(&dedicated(SENDS, "sleep 0.5;\nisNil { hint format ['%1', zone] }", 130), Subject::LogLine(0));
    assert_says(&sentences, "It was sent at 0.4 s and arrived");
    assert!(figure(&sentences, Fact::TooLate).abs_diff(30_000_000) < 100_000);
}

#[test]
fn why_says_that_a_script_ended_with_its_machines_mission() {
    let scenario = dedicated("sleep 9", "sleep 0.1; endMission 'LOSER'; sleep 1", 30);
    let script = report::run(&scenario).trace().machine(CLIENT).unwrap().scripts()[0].id;
    assert_says(&why(&scenario, Subject::Script(script)), "It ended with the mission on this machine, in frame 7.");
}

#[test]
fn why_splits_a_remote_calls_delay() {
    let crowd = "for '_i' from 1 to 5 do { [] spawn { while { true } do { 3 call TS_fnc_work } } };";
    let server = format!("{crowd}\nsleep 0.3; [] remoteExec ['show', -2]");
    let sentences = why(&dedicated(&server, "show = { hint 'here' }", 45), Subject::LogLine(0));
    let [sender, wire, receiver] = [Fact::InSender, Fact::OnWire, Fact::InReceiver].map(|it| figure(&sentences, it));
    assert_says(&sentences, "The server sent show in frame");
    assert!(sender >= 20_000_000 && wire == 45_000_000 && receiver < 20_000_000, "{sender} {wire} {receiver}");
    assert_eq!(figure(&sentences, Fact::Trip), sender + wire + receiver);
}

#[test]
fn a_sweep_finds_the_latency_at_which_a_client_fails() {
    let verdict = sweep::run(&dedicated(SENDS, GUESSES, 30), Plan::usual(Axis::Latency)).unwrap().verdict().unwrap();
    assert_eq!((verdict.breaks, verdict.threshold), (Breaks::Above, Some(99.0)), "{}", verdict.sentence);
    assert!(verdict.sentence.contains("at initPlayerLocal.sqf:2 on client 1"), "{}", verdict.sentence);
    assert!(verdict.output.unwrap().contains(", in client 1’s log "));
}

#[test]
fn each_run_of_a_sweep_over_clients_or_joins_opens_as_it_was() {
    let scenario = dedicated("sleep 1; { zone = 7 } remoteExec ['call', -2]", "sleep 1.5; hint str zone", 30);
    for (axis, values, faulty) in [(Axis::Join, [0.5, 3.0], [false, true]), (Axis::Clients, [0.0, 3.0], [false; 2])] {
        let results = sweep::run(&scenario, Plan::list(axis, &values).unwrap()).unwrap();
        for (point, is_faulty) in results.points.iter().zip(faulty) {
            let mut opened = scenario.clone();
            point.apply(axis, &mut opened);
            let run = report::run(&opened);
            assert_eq!(run.trace().machines().count(), if axis == Axis::Join { 3 } else { 1 + point.value as usize });
            assert_eq!([!point.faults.is_empty(), !run.report().diagnostics.is_empty()], [is_faulty; 2], "{point:?}");
        }
    }
}

#[test]
fn a_comparison_sees_a_clients_errors_and_lines() {
    let scenarios = [30, 200].map(|latency| dedicated(SENDS, GUESSES, latency));
    let [near, far] = scenarios.each_ref().map(report::run);
    let measures = [&near, &far].map(|run| Measures::of(run.trace(), run.sources(), None));
    assert_eq!(measures.map(|it| (it.errors, it.log_lines, it.sleeps)), [(0, 1, 2), (1, 0, 2)]);
    let side = |run: &report::Run| Side::of(run.trace(), run.sources(), elapsed(run.trace())).last_frame;
    let rows = align_logs((near.trace(), side(&near)), (far.trace(), side(&far)));
    assert_eq!(rows[0].pinned.as_ref().unwrap().machine.unwrap().to_string(), "client 1");
    assert_eq!(Inputs::between(&scenarios[0], &scenarios[1]).settings[0].key, "arma.network.latencyMs");
}

#[test]
fn the_export_has_a_process_for_each_machine_and_a_flow_within_two_turns() {
    let run = report::run(&dedicated("sleep 0.1; [] remoteExec ['show', -2]", "show = { hint 'here' }", 30));
    let export: Value = serde_json::from_str(&chrome_trace::to_string(run.trace(), run.sources())).unwrap();
    let events = export["traceEvents"].as_array().unwrap();
    let names = events.iter().filter(|event| event["name"] == "process_name").map(|event| &event["args"]["name"]);
    assert_eq!(names.collect::<Vec<_>>(), ["server", "client 1"]);
    for (phase, pid) in [("s", 1), ("f", 2)] {
        let end = events.iter().find(|event| event["ph"] == phase && event["name"] == "show").unwrap();
        let span =
            |turn: &Value| turn["ts"].as_f64().map(|start| start..start + turn["dur"].as_f64().unwrap()).unwrap();
        let mut turns = events.iter().filter(|event| event["ph"] == "X" && event["pid"] == pid);
        assert!(end["pid"] == pid && turns.any(|turn| span(turn).contains(&end["ts"].as_f64().unwrap())), "{end}");
    }
}
