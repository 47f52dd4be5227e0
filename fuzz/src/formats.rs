//! The stored formats. What one accepts must come back the same once it is written and read again.

use tickscope::features::sharing::link::SharedState;
use tickscope::lesson::Lesson;
use tickscope::scenario::{Scenario, decode};

use crate::bundle;

pub fn scenario(bytes: &[u8]) {
    match Scenario::from_json(&decode(bytes)) {
        Ok(scenario) => assert_eq!(Scenario::from_json(&scenario.to_json()).unwrap(), scenario),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

pub fn shared_state(bytes: &[u8]) {
    let json = decode(bytes);
    SharedState::is_in(&json);
    match SharedState::from_json(&json) {
        Ok(shared) => assert_eq!(SharedState::from_json(&shared.to_json()).unwrap(), shared),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

pub fn lesson(bytes: &[u8]) {
    match Lesson::from_folder("10-fuzzed", bundle::unpack("lesson.json", bytes)) {
        Ok(lesson) => assert!(lesson.prediction.answer < lesson.prediction.choices.len()),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}
