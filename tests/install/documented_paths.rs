//! Somebody else's program, which uses the Rust API as `docs/why.md`, `watch.md` and `compare.md` have published it.
//! It has to compile as it stands. `git.test.ts` builds and runs it outside the checkout.

use tickscope::insight::measures::Measures;
use tickscope::insight::watch::{History, Profile};
use tickscope::insight::why::{Evidence, Explanation, Fact, Question, Records, Replay, Subject, explain};
use tickscope::scenario::Scenario;
use tickscope::simulation::Simulation;
use tickscope::trace::Probe;
use tickscope::trace::observation::{Interest, Observation};

fn main() {
    let scenario = Scenario::from_files([("init.sqf", "kills = 1; sleep 0.1; systemChat str kills;")]);

    let (mut simulation, _) = Simulation::start(&scenario);
    simulation.observe(Interest { variable: "kills".into(), costs: true });
    let at_start = simulation.take_observation();
    simulation.step(Probe::OFF);
    let Observation { writes, costs } = simulation.take_observation();
    assert!(at_start.writes.is_empty() && !costs.is_empty());
    println!("writes: {}", writes.len());

    let mut history = History::new(Simulation::start(&scenario).0, "kills");
    history.step();
    assert!(history.frame() == 1 && !Profile::default().is_at(1));

    let run = tickscope::report::run(&scenario);
    println!("log lines: {}", Measures::of(run.trace(), run.sources(), None).log_lines);

    let question = Question { subject: Subject::LogLine(0), frame: run.trace().log()[0].frame, turn: None };
    let mut details = Vec::new();
    let explanation: Explanation = loop {
        let records = Records { scenario: &scenario, trace: run.trace(), sources: run.sources(), details: &details };
        match explain(records, question) {
            Ok(explanation) => break explanation,
            Err(Replay(frame)) => {
                let (mut replay, _) = Simulation::start(&scenario);
                let record = (0..frame).map(|_| replay.step(question.subject.probe())).last();
                details.push((frame, record.and_then(|record| record.detail).expect("the probe asks for detail")));
            }
        }
    };
    let parts = explanation.sentences.iter().flat_map(|sentence| &sentence.parts);
    let stated: Vec<(&str, Fact, u64, Option<Evidence>)> =
        parts.map(|part| (part.text.as_str(), part.fact, part.value, part.evidence)).collect();
    println!("has evidence: {}", stated.iter().any(|(.., evidence)| evidence.is_some()));
}
