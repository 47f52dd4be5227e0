//! The stored formats. What one accepts must come back the same once it is written and read again.

use tickscope::features::sharing::link::SharedState;
use tickscope::lesson::Lesson;
use tickscope::scenario::{Scenario, Upload, decode, file_limit, read_file};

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

pub fn binarized(bytes: &[u8]) {
    match read_file("mission.sqm", &[b"\0raP", bytes].concat()) {
        // Decoding may make three bytes of one.
        Ok((_, text)) => assert!(text.len() <= 3 * file_limit("mission.sqm")),
        Err(why) => assert!(!why.is_empty()),
    }
}

/// All but the signature of a config that is `n=7;`.
pub fn binarized_seeds() -> Vec<Vec<u8>> {
    vec![b"\0\0\0\0\x08\0\0\0\x1a\0\0\0\0\x01\x01\x02n\0\x07\0\0\0\0\0\0\0".to_vec()]
}

pub fn pbo(bytes: &[u8]) {
    match Upload::choose(&["a.pbo".into()], false).open([bytes.to_vec()].into_iter()) {
        Ok(opened) => assert!(opened.scenario.files.keys().all(|path| path.split('/').all(|part| part != ".."))),
        Err(why) => assert!(!why.is_empty()),
    }
}

/// One script, stored and compressed.
pub fn pbo_seeds() -> Vec<Vec<u8>> {
    let archive = |packing: &[u8], data: &[u8]| {
        [b"a.sqf\0", packing, &[1, 0, 0, 0], &[0; 8], &[data.len() as u8, 0, 0, 0], &[0; 21], data].concat()
    };
    vec![archive(&[0; 4], b"1"), archive(b"srpC", b"\x0111\0\0\0")]
}
