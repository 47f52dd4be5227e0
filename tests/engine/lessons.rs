//! Every lesson against its own solution, other fixes and non-fixes.

mod format;

use std::fs;
use std::path::Path;

use tickscope::lesson::{Audit, Check, Judgement, Lesson, Measure};
use tickscope::scenario::{Engine, Scenario};
use tickscope::simulation::Simulation;
use tickscope::trace::Probe;
use tickscope::trace::observation::Interest;
use tickscope::view_kind::ViewKind;

fn files_in(folder: &Path, prefix: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let files = entries.flat_map(|entry| {
        let name = format!("{prefix}{}", entry.file_name().to_str().unwrap());
        match entry.path().is_dir() {
            true => files_in(&entry.path(), &format!("{name}/")),
            false => vec![(name, fs::read_to_string(entry.path()).unwrap())],
        }
    });
    files.collect()
}

fn lessons() -> Vec<Lesson> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("www/lessons");
    let mut folders: Vec<_> = fs::read_dir(root).unwrap().map(|entry| entry.unwrap().path()).collect();
    folders.sort();
    let read = |folder: &Path| {
        let name = folder.file_name().unwrap().to_str().unwrap();
        Lesson::from_folder(name, files_in(folder, "")).unwrap_or_else(|error| panic!("{name}: {error}"))
    };
    folders.iter().map(|folder| read(folder)).collect()
}

fn lesson(name: &str) -> Lesson {
    lessons().into_iter().find(|lesson| lesson.name == name).unwrap()
}

/// The start, with this text in the learner's file.
fn with_text(lesson: &Lesson, text: &str) -> Scenario {
    let mut attempt = lesson.start.clone();
    attempt.files[0] = text.into();
    attempt
}

fn judge(lesson: &Lesson, attempt: &Scenario) -> Judgement {
    Check::new(lesson, attempt).finish()
}

#[test]
fn every_lesson_tells_its_fixes_from_its_non_fixes() {
    for lesson in lessons() {
        let audit = Audit::of(&lesson);
        assert!(audit.faults.is_empty(), "{}: {:?}\n{:#?}", lesson.name, audit.faults, audit.solution);
        let counts = [lesson.variations.len(), lesson.fixes.len(), lesson.non_fixes.len()];
        assert!(counts[0] >= 2 && counts[1] >= 2 && counts[2] >= 3, "{}: {counts:?}", lesson.name);
    }
}

#[test]
fn each_view_has_a_track_and_each_lesson_opens_on_a_file_to_edit() {
    let lessons = lessons();
    for view in ViewKind::ALL {
        let track: Vec<_> = lessons.iter().filter(|lesson| lesson.track == view.title()).collect();
        assert!(track.len() >= 3 && track.iter().all(|lesson| lesson.view == view), "{view:?}");
    }
    for lesson in &lessons {
        assert!(!lesson.is_given(lesson.start.files.keys().next().unwrap()), "{}", lesson.name);
        let Some(name) = &lesson.follow else { continue };
        let records = crate::records(&Scenario { frames: 10, ..lesson.start.clone() }, Probe::OFF);
        let is_named = |record: &tickscope::trace::FrameRecord| {
            record.scripts.iter().any(|script| script.name == *name)
                || record.renamed.iter().any(|(_, new)| new == name)
        };
        assert!(records.iter().any(is_named), "{} follows no script", lesson.name);
    }
}

#[test]
fn a_failed_check_says_what_it_measured_and_in_which_run() {
    for (name, non_fix, expected) in [
        ("three-milliseconds", "fewer-crates", "5 crates"),
        ("waiting-in-a-handler", "guessed-times", "0 bodies, when the guards die in another order: “Body removed at"),
        ("race", "bare-sum", "a schedule breaks it at deposit.sqf, line 3: This script read funds as"),
        ("fsm-state", "guessed-time", "1 time, at 15 frames a second"),
        ("waitdraw", "only-x", "0 frames: “Shield is 80.0 pixels off”"),
        ("waitdraw", "holds-the-hero", "Hero->X is 120"),
        ("cancel", "deletes-the-landed", "0 times: “Of those that had landed, 3 are gone”"),
    ] {
        let lesson = lesson(name);
        let answer = lesson.non_fixes.iter().find(|answer| answer.folder == format!("non-fixes/{non_fix}/")).unwrap();
        let verdicts = judge(&lesson, &answer.scenario).verdicts;
        assert!(verdicts.iter().any(|each| !each.passed && each.measured.starts_with(expected)), "{verdicts:?}");
    }
}

#[test]
fn a_guarded_variable_cannot_be_set_and_an_error_ends_the_variations() {
    let lesson = lesson("slow-machine");
    let outcome = judge(&lesson, &with_text(&lesson, "listMs = 0;\ncall loadPrices; call openShop;"));
    let failed: Vec<_> = outcome.verdicts.iter().filter(|verdict| !verdict.passed).map(|each| &each.measured).collect();
    assert_eq!(failed, ["shop.sqf, line 1 sets listMs, which only the given files may do"]);

    let runs = |text| judge(&lesson, &with_text(&lesson, text)).verdicts[0].runs;
    assert_eq!(runs("call loadPrices; call openShop;"), 5);
    assert!(runs("call loadPrices; call openShop; 1 + 'a';") < 5);
}

#[test]
fn a_hunt_is_made_in_slices_and_only_once_the_errors_are_mended() {
    let lesson = lesson("hunt");
    let hunted = |outcome: Judgement| outcome.verdicts[2].clone();
    let (mut check, mut last_slices) = (Check::new(&lesson, &lesson.solution), 0);
    let outcome = loop {
        match check.advance(&mut || false) {
            Some(outcome) => break outcome,
            None => last_slices += usize::from(check.progress() > 0.6),
        }
    };
    assert_eq!(outcome, judge(&lesson, &lesson.solution));
    let verdict = hunted(outcome);
    assert!(verdict.passed && verdict.runs == 2 && verdict.measured.starts_with("no break in "), "{verdict:?}");
    assert!(last_slices > 10, "{last_slices}");

    let start = judge(&lesson, &lesson.start);
    assert_eq!(start.verdicts.iter().filter(|verdict| !verdict.passed).count(), 1, "only the hunt can tell");
    assert!(hunted(start).measured.starts_with("a schedule breaks it at buy.sqf, line 3"));
    let slip = hunted(judge(&lesson, &with_text(&lesson, "1 + 'a'")));
    assert_eq!((slip.passed, &*slip.measured), (false, "not hunted, since a script has an error"));
}

#[test]
fn twelve_spawns_beat_one_script_only_on_a_busy_server() {
    let lesson = lesson("more-spawns");
    let last_leaves = |scenario: &Scenario, load| {
        let mut scenario = Scenario { frames: 3000, ..scenario.clone() };
        scenario.arma.background_load = load;
        crate::records(&scenario, Probe::OFF).iter().rposition(|record| !record.log.is_empty()).unwrap()
    };
    assert!(last_leaves(&lesson.start, 0) >= last_leaves(&lesson.solution, 0));
    assert!(last_leaves(&lesson.start, 60) * 2 < last_leaves(&lesson.solution, 60));
}

#[test]
fn deleting_the_work_never_passes() {
    for lesson in lessons() {
        assert!(!judge(&lesson, &with_text(&lesson, "")).passed(), "{}", lesson.name);
    }
}

#[test]
fn what_the_learner_prints_or_sets_does_not_count() {
    let race = lesson("race");
    let outcome =
        judge(&race, &with_text(&race, r#"systemChat "Count: every crate"; systemChat "Audit: the books balance""#));
    assert!(outcome.verdicts[..2].iter().all(|verdict| verdict.measured.starts_with("0 times")), "{outcome:?}");

    let search = lesson("sqs-line");
    for text in ["searched = 30", "missionNamespace setVariable ['searched', 30]", "call compile 'searched = 30'"] {
        let verdict = &judge(&search, &with_text(&search, text)).verdicts[0];
        assert!(!verdict.passed && verdict.measured.ends_with("which only the given files may do"), "{verdict:?}");
    }

    let clock = lesson("freeze");
    let text = "global script Active { void run() { while (true) {\nticks++; Waitframe(); } } }";
    let measured = "clock.zs, line 2 sets ticks, which only the given files may do";
    assert_eq!(judge(&clock, &with_text(&clock, text)).verdicts[1].measured, measured);
}

#[test]
fn changed_settings_and_given_files_are_left_out_and_noted() {
    for lesson in ["late-sleep", "waitdraw", "cancel"].map(lesson) {
        let mut attempt = Scenario { fps: 1000.0, frames: 1, seed: 9, actions: Vec::new(), ..lesson.start.clone() };
        attempt.arma.background_load = 0;
        attempt.arma.cpu_scale = 0.001;
        for path in &lesson.given {
            attempt.files.shift_remove(path);
            attempt.files.insert(path.to_uppercase(), String::new());
        }
        let (changed, plain) = (judge(&lesson, &attempt), judge(&lesson, &lesson.start));
        assert_eq!(changed.verdicts, plain.verdicts, "{}", lesson.name);
        assert_eq!((changed.notes.len(), plain.notes.len()), (1 + lesson.given.len(), 0), "{}", lesson.name);
    }
}

#[test]
fn a_check_in_slices_gives_the_same_outcome() {
    let lesson = lesson("slow-machine");
    assert!(lesson.goal.iter().any(|criterion| criterion.measure == Measure::Value));
    let (mut check, mut shares) = (Check::new(&lesson, &lesson.start), Vec::new());
    let outcome = loop {
        shares.push(check.progress());
        if let Some(outcome) = check.advance(&mut || false) {
            break outcome;
        }
    };
    assert_eq!(outcome, judge(&lesson, &lesson.start));
    assert!(shares.len() > 50 && shares.is_sorted() && check.progress() == 1.0, "{shares:?}");
}

#[test]
fn an_attempt_with_no_files_or_the_wrong_language_only_fails() {
    for lesson in [lesson("waitto"), lesson("living-limit")] {
        let other = if lesson.start.engine == Engine::Arma { "a.zs" } else { "a.sqf" };
        assert!(!judge(&lesson, &Scenario::from_files([(other, "{")])).passed());
        assert!(!judge(&lesson, &Scenario::from_files([("", ""); 0])).passed());
    }
}

#[test]
fn what_a_task_says_to_watch_can_be_watched() {
    for (name, variable) in [
        ("race", "funds"),
        ("stale-value", "convoyAt"),
        ("stale-value", "_target"),
        ("waitdraw", "Hero->X"),
        ("waitto", "Hero->InputRight"),
        ("short-lived-value", "Hero->HitBy[0]"),
        ("job-cap", "launched"),
        ("in-flight", "FF_horror_spawnPending"),
    ] {
        let lesson = lesson(name);
        assert!(format!("{:?}", lesson.task).contains(&format!("{variable:?}")), "{name}");
        let (mut simulation, _) = Simulation::start(&lesson.start);
        simulation.observe(Interest { variable: variable.into(), costs: false });
        simulation.take_observation();
        let is_written = (0..lesson.start.frames).any(|_| {
            simulation.step(Probe::OFF);
            !simulation.take_observation().writes.is_empty()
        });
        assert!(is_written, "{name}: {variable}");
    }
}
