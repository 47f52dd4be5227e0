//! What a link holds comes back whole, and nothing that it might hold upsets the reader.

use proptest::prelude::*;
use tickscope::features::projects::examples;
use tickscope::features::sharing::link::{OpeningError, SharedState};
use tickscope::features::why::Subject;
use tickscope::scenario::Scenario;
use tickscope::session::protocol::{Drawer, Follow, Speed, Tab};
use tickscope::trace::ScriptId;
use tickscope::view_kind::ViewKind;

use crate::{script, seeded};

fn with_keys(keys: &str) -> Result<SharedState, OpeningError> {
    SharedState::from_json(&format!(r#"{{"link":1,{keys},"scenario":{{"version":1,"files":{{"init.sqf":""}}}}}}"#))
}

#[test]
fn every_example_comes_back_whole_and_opens_by_name() {
    for example in examples::all() {
        let shared = SharedState::of_example(&example);
        assert_eq!(SharedState::from_json(&shared.to_json()).as_ref(), Ok(&shared), "{}", example.name);
        assert_eq!(SharedState::from_json(&format!(r#"{{"link":1,"example":"{}"}}"#, example.name)), Ok(shared));
    }
}

#[test]
fn a_number_comes_back_to_its_last_digit() {
    let mut shared = SharedState::new(script("", 1));
    for step in 1..500 {
        (shared.scenario.fps, shared.speed) =
            (60.0 / 1.001 + f64::from(step) / 7.0, Speed::Times(0.1 + f64::from(step) / 900.0));
        assert_eq!(SharedState::from_json(&shared.to_json()).as_ref(), Ok(&shared));
    }
}

#[test]
fn a_newer_link_or_scenario_is_not_called_damaged() {
    for json in [r#"{"link":2,"frame":"any"}"#, r#"{"link":1,"scenario":{"version":2,"novel":1}}"#] {
        assert_eq!(SharedState::from_json(json), Err(OpeningError::TooNew), "{json}");
    }
    for json in ["", "{}", r#"{"link":0}"#, r#"{"link":1}"#, r#"{"link":1,"scenario":{"version":1,"files":{}}}"#] {
        assert!(matches!(SharedState::from_json(json), Err(OpeningError::Damaged(_))), "{json}");
    }
    let misspelt = SharedState::from_json(r#"{"link":1,"example":"late-slep"}"#);
    assert_eq!(misspelt, Err(OpeningError::NoExample("late-slep".into(), Some("late-sleep".into()))));
}

#[test]
fn what_cannot_be_shown_gives_way_to_what_can() {
    let shared = with_keys(r#""view":"zquest","frame":0,"speed":1e300,"tab":"novel","novel":[]"#).unwrap();
    assert_eq!((shared.view, shared.frame), (ViewKind::Scheduler, 1));
    assert_eq!((shared.speed, shared.tab), (Speed::Times(16.0), Tab::Log));
}

#[test]
fn no_path_leads_out_of_the_project() {
    let json = SharedState::new(Scenario::from_files([("../..\\lib/a.sqf", "a\r\nb")])).to_json();
    assert_eq!(SharedState::from_json(&json).unwrap().scenario, Scenario::from_files([("lib/a.sqf", "a\nb")]));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_opening_comes_back_whole(
        text in "[ -~\n\téЖ😀]{0,80}", title in "\\PC{0,30}", frame in 1u32.., turn: Option<u32>, id: u32, flag: bool,
        seed: u64,
    ) {
        let shared = SharedState {
            view: if flag { ViewKind::Hordes } else { ViewKind::Scheduler },
            active: "init.sqf".into(),
            speed: if flag { Speed::TurnByTurn } else { Speed::Times(0.125) },
            follow: Some(if flag { Follow::Script(ScriptId(id)) } else { Follow::Named("a b".into()) }),
            on_map: Some(!flag),
            tab: if flag { Tab::Watch } else { Tab::StandIns },
            drawer: flag.then_some(Drawer::Timeline),
            watch: title.clone(),
            why: [Subject::Script(ScriptId(id)), Subject::LogLine(id), Subject::Point(id as u8), Subject::Controller(id), Subject::Frame]
                .get(id as usize % 6).copied(),
            horde: flag.then_some(frame),
            own_frame: turn,
            playing: !flag,
            title,
            frame,
            turn,
            ..SharedState::new(Scenario { seed, ..script(&text, 10) })
        };
        prop_assert_eq!(SharedState::from_json(&shared.to_json()), Ok(shared));
    }

    #[test]
    fn a_changed_opening_is_refused_or_can_be_shared_again(at: prop::sample::Index, cut in 0..4usize, put in "[ -~]{0,3}") {
        let mut json = SharedState { turn: Some(2), ..SharedState::new(script("sleep 1;", 10)) }.to_json();
        let at = at.index(json.len() - cut);
        json.replace_range(at..at + cut, &put);
        if let Ok(shared) = SharedState::from_json(&json) {
            prop_assert_eq!(SharedState::from_json(&shared.to_json()), Ok(shared));
        }
    }
}
