//! The stored formats. What one accepts must come back the same once it is written and read again.

use tickscope::lesson::Lesson;
use tickscope::link::Opening;
use tickscope::scenario::{Scenario, decode};

use crate::bundle;

pub fn scenario(bytes: &[u8]) {
    match Scenario::from_json(&decode(bytes)) {
        Ok(scenario) => assert_eq!(Scenario::from_json(&scenario.to_json()).unwrap(), scenario),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

pub fn opening(bytes: &[u8]) {
    let json = decode(bytes);
    Opening::is_in(&json);
    match Opening::from_json(&json) {
        Ok(opening) => assert_eq!(Opening::from_json(&opening.to_json()).unwrap(), opening),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

pub fn lesson(bytes: &[u8]) {
    match Lesson::from_folder("10-fuzzed", bundle::unpack("lesson.json", bytes)) {
        Ok(lesson) => assert!(lesson.prediction.answer < lesson.prediction.choices.len()),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}
