//! Explanations: the words of cases worked out on paper, and every number of every example against its records.

mod audit;

use tickscope::clock::MILLISECOND;
use tickscope::features::projects::examples;
use tickscope::features::why;
use tickscope::insight::why::{Evidence, Explanation, Question, Records, Replay, Subject, explain};
use tickscope::scenario::Scenario;
use tickscope::session::Session;
use tickscope::session::protocol::{Request, Speed, Tab, Viewport};
use tickscope::simulation::Simulation;
use tickscope::source::Sources;
use tickscope::trace::ScriptId;
use tickscope::trace::{FrameDetail, Probe, Trace};

use crate::{finish, script};

/// A run with every frame's detail.
struct Probed {
    scenario: Scenario,
    trace: Trace,
    sources: Sources,
    details: Vec<(u32, FrameDetail)>,
}

impl Probed {
    fn new(scenario: Scenario) -> Self {
        let (mut simulation, first) = Simulation::start(&scenario);
        let (mut trace, mut details) = (Trace::new(), Vec::new());
        trace.push(first);
        let has_hordes = scenario.files.values().any(|text| text.contains("FF_horror"));
        for frame in 1..=scenario.frames {
            let mut record = simulation.step(if has_hordes { Probe::HORDES } else { Probe::DETAIL });
            details.push((frame, record.detail.take().unwrap()));
            trace.push(record);
        }
        Self { sources: simulation.sources().clone(), scenario, trace, details }
    }

    fn example(name: &str, frames: u32) -> Self {
        Self::new(Scenario { frames, ..examples::all().into_iter().find(|it| it.name == name).unwrap().scenario })
    }

    fn records(&self) -> Records<'_> {
        Records { scenario: &self.scenario, trace: &self.trace, sources: &self.sources, details: &self.details }
    }

    fn ask(&self, subject: Subject, frame: u32) -> Explanation {
        let explanation = explain(self.records(), Question { subject, frame, turn: None }).unwrap();
        audit::check(self, subject, frame, &explanation);
        explanation
    }

    fn named(&self, name: &str) -> Subject {
        let mut ids = self.trace.scripts().iter().map(|script| script.id);
        Subject::Script(ids.find(|id| self.trace.name_of(*id).starts_with(name)).expect(name))
    }

    /// The explanation has these passages, in this order.
    #[track_caller]
    fn says(&self, subject: Subject, frame: u32, passages: &[&str]) {
        let text = words(&self.ask(subject, frame));
        let mut rest = text.as_str();
        for passage in passages {
            rest = rest.split_once(passage).unwrap_or_else(|| panic!("{passage:?} is not in its place in {text:?}")).1;
        }
    }
}

fn words(explanation: &Explanation) -> String {
    explanation.sentences.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

const INIT: Subject = Subject::Script(ScriptId(0));

#[test]
fn a_late_sleep_names_what_kept_it() {
    // The 50 busy scripts take frames 2 to 51, one each. The sleep falls due after 24 of them.
    let run = Probed::example("late-sleep", 60);
    let story = "Asked to sleep 0.5 s in frame 1 at init.sqf:16. \
        Due in frame 26, when 26 scripts were ahead of it and each took the whole 3 ms. \
        All of that time, 78 ms, went to busy ";
    run.says(
        INIT,
        30,
        &[story, "and 25 others started at init.sqf:5. Runs in frame 52, 0.52 s late.", "behind 22 scripts"],
    );
    run.says(Subject::LogLine(0), 60, &["sleeper printed this in frame 52 at init.sqf:18.", story, "Ran in frame 52"]);
    run.says(
        run.named("busy 3"),
        2,
        &["started it in frame 1", "already been sorted", "Ready in frame 2, when 2 scripts", "2 frames later"],
    );
    run.says(run.named("busy 3"), 5, &["Cut off in frame 4 at init.sqf:8, when the queue’s 3 ms ran out"]);
    run.says(
        Subject::Frame,
        4,
        &["Only 1 of 51 scripts had a turn in frame 4, because the 3 ms budget ran out.", "busy 3: 3 ms"],
    );
}

#[test]
fn sleeps_on_a_quiet_server() {
    let mut scenario = script("sleep 0.1;\nsleep 0.03;\nuiSleep 0.05;\nsetAccTime 0.5; sleep 0.1;\nsleep 9", 30);
    scenario.arma.mode = Some(tickscope::scenario::Mode::SinglePlayer);
    let run = Probed::new(scenario);
    run.says(INIT, 1, &["The game queued it at start-up. Ran in frame 1, its first chance."]);
    run.says(INIT, 3, &["Runs in frame 6, on time.", "Now, in frame 3, it has 60 ms left to sleep."]);
    run.says(INIT, 8, &["Asked to sleep 30 ms in frame 6", "Ran in frame 8, its first chance. That is 10 ms late"]);
    run.says(INIT, 11, &["50 ms of real time in frame 8", "Ran in frame 11"]);
    run.says(INIT, 21, &["setAccTime", "it really took 0.2 s", "Ran in frame 21, on time."]);
    run.says(INIT, 25, &["Asked to sleep 9 s", "It is not yet due in frame 30"]);
}

#[test]
fn a_late_sleep_is_blamed_on_long_frames_and_takes_until_it_wakes() {
    let run = Probed::new(script("onEachFrame { 200 call TS_fnc_work };\nsleep 0.3;\nsleep 9", 9));
    run.says(INIT, 4, &["Long frames made it later", "Its longest turn was that of"]);
    let mut scenario = script("setAccTime 0.5; sleep 0.02; sleep 9", 30);
    scenario.arma.mode = Some(tickscope::scenario::Mode::SinglePlayer);
    scenario.arma.background_load = 60;
    Probed::new(scenario).says(INIT, 11, &["it really took 0.2 s"]);
}

#[test]
fn a_background_load_is_blamed_as_one() {
    let mut scenario = script("sleep 0.01", 9);
    scenario.arma.background_load = 30;
    let run = Probed::new(scenario);
    run.says(run.named("init"), 2, &["All of that time, ", "went to background ", "others of the background load."]);
}

#[test]
fn waits_and_endings() {
    let text = "h = [] spawn { scriptName 'victim'; sleep 9 };\n\
        [] spawn { scriptName 'faulty'; 1 + 'a' };\n\
        waitUntil { diag_frameNo == 5 };\nterminate h; 10 call TS_fnc_block";
    let run = Probed::new(script(text, 9));
    run.says(
        INIT,
        5,
        &[
            "waitUntil condition at init.sqf:3 was false in frame 4",
            "4 turns in a row",
            "since frame 1",
            "overshoots the budget by 7",
        ],
    );
    run.says(run.named("victim"), 9, &["told to terminate, which takes effect on its next turn: in frame 6."]);
    run.says(run.named("faulty"), 9, &["Ran in frame 2", "in an error at init.sqf:2", "Type String"]);
    run.says(INIT, 9, &["with the script finished"]);
    run.says(Subject::Script(ScriptId(99)), 1, &["does not have what was selected"]);
}

#[test]
fn handlers_sqs_and_fsms() {
    let run = Probed::new(script("addMissionEventHandler ['Draw3D', { 9 call TS_fnc_work }]", 4));
    let handler =
        ["added it in frame 1 at init.sqf:1", "unscheduled", "Ran in frame 3 for 9 ms, after the queue", "to 25 ms"];
    run.says(Subject::Script(ScriptId(1)), 3, &handler);
    let sqs = Scenario::from_files([("init.sqs", "2 call TS_fnc_work\n2 call TS_fnc_work\n~0.1\n@false")]);
    let run = Probed::new(Scenario { frames: 9, ..sqs });
    run.says(INIT, 2, &["Stopped between two lines in frame 1 at init.sqs:2, as its own 4 ms had reached"]);
    run.says(INIT, 8, &["Its @ condition at init.sqs:4 was false in frame 7"]);
    let run = Probed::example("three-kinds", 9);
    run.says(run.named("sentry"), 8, &["An FSM makes one update a turn", "link"]);
}

#[test]
fn a_trigger_is_told_from_other_handlers() {
    let text = "createTrigger ['EmptyDetector', [0, 0]] setTriggerStatements ['time > 0.2', 'hint \"now\"', '']";
    let run = Probed::new(script(text, 60));
    run.says(Subject::LogLine(0), 40, &["A trigger tests its condition twice a second"]);
}

#[test]
fn zscripts_and_timing_points() {
    let text = "global script Main { void run() { while (true) { Waitdraw(); Trace(1); Waitdraw(); } } }\n\
        ffc script First { void run() { Waitframes(3); } }\n\
        ffc script Second { void run() { Waitframe(); Game->Suspend[susptFFCSCRIPTS] = true; Waitframe(); } }\n\
        generic script Late { void run() { while (true) { WaitTo(SCR_TIMING_POST_NPC_ANIMATE); Waitframe(); } } }";
    let mut scenario = Scenario { frames: 8, ..Scenario::from_files([("main.zs", text)]) };
    scenario.actions.push(tickscope::scenario::Action {
        frame: 5,
        kind: tickscope::scenario::ActionKind::Freeze(tickscope::scenario::Freeze::Screen),
    });
    let run = Probed::new(scenario);
    let main = [
        "place at point 4, and after Waitdraw at point 23",
        "ran at point 4",
        "ran at point 23, resuming",
        "acts as Waitframe",
    ];
    run.says(run.named("Main"), 2, &main);
    run.says(Subject::LogLine(1), 8, &["Main printed this in frame 2", "ran at point 23, resuming"]);
    run.says(run.named("Second"), 1, &["first time", "after 1 run there, of First", "FFCs by ID"]);
    run.says(run.named("First"), 2, &["did not run in frame 2", "has 2 frames to go"]);
    run.says(
        run.named("First"),
        4,
        &["point 3 was skipped, because Game->Suspend[susptFFCSCRIPTS] is set.", "last ran in frame 1"],
    );
    run.says(run.named("Late"), 2, &["ran at point 0", "ran at point 12, the timing of its WaitTo"]);
    run.says(
        run.named("Late"),
        6,
        &["timing at point 12 did not fire, because the screen is frozen, by an action in frame 5."],
    );
    run.says(Subject::Point(12), 2, &["SCR_TIMING_POST_NPC_ANIMATE", "Late ran here in frame 2.", "woke the generic"]);
    run.says(Subject::Point(12), 6, &["work was skipped in frame 6", "did not fire"]);
}

#[test]
fn controllers() {
    let horde = |options: &str, then: &str, terrain: &str| {
        let text = format!("h = ['create', [1000, 1000, 0], [{options}]] call FF_horror_fnc_hordeControl; {then}");
        let json = serde_json::json!({ "version": 1, "frames": 90, "files": { "init.sqf": text }, "arma": { "world": { "terrain": terrain } } });
        Probed::new(Scenario::from_json(&json.to_string()).unwrap())
    };
    // Passes come in frames 6, 11, 16 and so on, and launches every fifth pass.
    let first = Subject::Controller(1);
    let run = horde("['maxAlive', 2]", "", "flat");
    run.says(first, 2, &["created in frame 1, and waits for its first pass"]);
    run.says(first, 6, &["in frame 6, launched job 1 of wave 1"]);
    run.says(first, 12, &["in frame 11", "launchInterval that began in frame 6 had 0.4 s to run"]);
    run.says(first, 70, &["0 living and 2 incoming, and maxAlive is 2", "since frame 56", "launched 2 units"]);
    run.says(Subject::Controller(2), 9, &["does not exist in frame 9"]);
    horde("['waveSize', 1]", "", "flat").says(first, 11, &["wave 1 used its last launch in frame 6", "9.9 s to run"]);
    horde("", "", "water").says(first, 6, &["no place to land", "20 were in water", "skipped 1"]);
    horde("['waves', 1], ['waveSize', 2]", "", "water").says(first, 60, &["complete", "skipped 2", "was in water"]);
    let order = |order| horde("", &format!("sleep 0.3; ['{order}', h] call FF_horror_fnc_hordeControl"), "flat");
    order("pause").says(first, 40, &["paused in frame 16"]);
    order("stop").says(first, 40, &["stopped in frame 16", "job 1 in frame 21, because the horde was stopped"]);
    let run = Probed::example("starved", 200);
    run.says(first, 200, &["late", "The pass is a scheduled script"]);
}

#[test]
fn every_number_in_every_example_is_borne_out() {
    for example in examples::all() {
        let frames = if example.name == "five-thousand" { 4 } else { 56 };
        let run = Probed::new(Scenario { frames, ..example.scenario });
        let spread = |count: usize| (0..count as u32).step_by(count / 4 + 1);
        let scripts = spread(run.trace.scripts().len()).map(|id| Subject::Script(ScriptId(id)));
        let others = [0, 3, 12, 16, 23].map(Subject::Point).into_iter().chain([1, 2].map(Subject::Controller));
        for subject in scripts.chain(others).chain([Subject::Frame]) {
            for frame in (1..3).chain((4..=frames).step_by(13)) {
                run.ask(subject, frame);
            }
        }
        for line in spread(run.trace.log().len()) {
            run.ask(Subject::LogLine(line), frames);
        }
    }
}

#[test]
fn it_asks_for_the_frames_that_it_needs_and_links_to_their_turns() {
    let run = Probed::example("late-sleep", 60);
    let (question, mut details) = (Question { subject: INIT, frame: 30, turn: None }, Vec::new());
    let explanation = loop {
        match explain(Records { details: &details, ..run.records() }, question) {
            Ok(explanation) => break explanation,
            Err(Replay(frame)) => details.push(run.details[frame as usize - 1].clone()),
        }
    };
    assert_eq!(details.iter().map(|(frame, _)| *frame).collect::<Vec<_>>(), [1, 26, 52, 30]);
    let ran = explanation.sentences.iter().flat_map(|it| &it.parts).find(|part| part.text == "frame 52").unwrap();
    assert_eq!(ran.evidence, Some(Evidence::Playhead { frame: 52, turn: Some(0) }));
}

#[test]
fn a_session_replays_for_it_and_holds_the_words_while_frames_play() {
    let run = Probed::example("late-sleep", 600);
    let mut session = Session::default();
    let mut send = |request| {
        session.handle(request);
        finish(&mut session).tools.why
    };
    assert_eq!(send(Request::Open { scenario: run.scenario.to_json(), frame: 30 }), None);
    let look =
        Viewport { tab: Tab::Why, why: why::Look { subject: Some(INIT), ..Default::default() }, ..Viewport::default() };
    let view = send(Request::Look(look.clone())).unwrap();
    let sentences = view.sentences.iter().map(|pieces| pieces.iter().map(|it| it.text.as_str()).collect::<String>());
    assert_eq!(sentences.collect::<Vec<_>>().join(" "), words(&run.ask(INIT, 30)));

    let speed = Speed::Times(2.0);
    send(Request::Look(Viewport { playing: Some(speed), ..look }));
    let mut frames: Vec<_> =
        (0..200).map(|_| send(Request::Advance { elapsed: 20 * MILLISECOND, speed }).unwrap().frame).collect();
    frames.dedup();
    assert_eq!(frames, [30, 180, 330]);
}
