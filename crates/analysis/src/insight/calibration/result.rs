//! The text that the script prints. Profiles keep it, so every version of it must go on being read.
//!
//! A record is the mark, a name, `|`, some numbers and `|`. `begin` has the format's version, and `end` the number of
//! records between the two. Whatever lies around a record, such as a time stamp, is passed over.

use std::collections::BTreeMap;

use tickscope_model::scenario::ScenarioError;

pub const MARK: &str = "TICKSCOPE|";
pub const VERSION: u32 = 1;
/// A result has about a hundred.
const MOST_RECORDS: usize = 1000;
const LONGEST_RECORD: usize = 200;
const COPY_AGAIN: &str = "wait until the game says that it is done, then copy the results or the report file again";

pub struct Measurements(BTreeMap<String, Vec<f64>>);

impl Measurements {
    pub fn read(text: &str) -> Result<Self, ScenarioError> {
        let Some(start) = text.rfind(&format!("{MARK}begin|")) else { return Err(missing(text)) };
        let error = |at: usize, message: String| ScenarioError::new(message).with_hint(COPY_AGAIN).at(text, start + at);
        let (mut records, mut last) = (BTreeMap::new(), 0);
        for (at, _) in text[start..].match_indices(MARK).take(MOST_RECORDS) {
            last = at;
            let Some((name, numbers)) = record(&text[start + at + MARK.len()..]) else {
                return Err(error(at, "this line of the result is cut off or damaged".into()));
            };
            match (name, &numbers[..]) {
                ("begin", &[version]) if version == f64::from(VERSION) => {}
                ("begin", _) => {
                    let error = ScenarioError::new("this result is from another version of Tickscope");
                    return Err(error.with_hint("run this version's script").at(text, start));
                }
                ("end", &[count]) if count == records.len() as f64 => return Ok(Self(records)),
                ("end", _) => {
                    let count = numbers.first().copied().unwrap_or_default();
                    return Err(error(
                        at,
                        format!("the result is cut: {} of its {count} lines are here", records.len()),
                    ));
                }
                _ => _ = records.insert(name.to_owned(), numbers),
            }
        }
        Err(error(last, "the result is cut off after this line".into()))
    }

    /// `None` for a step that was left out, or that came to nothing.
    pub fn get(&self, name: &str) -> Option<&[f64]> {
        self.0.get(name).map(Vec::as_slice).filter(|numbers| !numbers.is_empty())
    }

    /// Whether the step was seen through, even if it found that it could do nothing.
    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn to_text(&self) -> String {
        let line = |(name, numbers): (&String, &Vec<f64>)| format!("{MARK}{name}|{}|\n", listed(numbers));
        format!("{MARK}begin|{VERSION}|\n{}{MARK}end|{}|\n", self.0.iter().map(line).collect::<String>(), self.0.len())
    }
}

pub fn listed(numbers: &[f64]) -> String {
    numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(" ")
}

fn record(rest: &str) -> Option<(&str, Vec<f64>)> {
    let mut fields = rest[..rest.floor_char_boundary(LONGEST_RECORD)].lines().next()?.splitn(3, '|');
    let (name, numbers, _) = (fields.next()?, fields.next()?, fields.next()?);
    let number = |word: &str| word.parse().ok().filter(|number: &f64| number.is_finite());
    Some((name.trim(), numbers.split_whitespace().map(number).collect::<Option<_>>()?))
}

fn missing(text: &str) -> ScenarioError {
    match text.find(MARK) {
        Some(at) => ScenarioError::new("the start of the result is cut off").with_hint(COPY_AGAIN).at(text, at),
        None if text.contains(super::script::GLOBAL) => ScenarioError::new("this has the script, but not its result")
            .with_hint("run the script in the game's debug console, and then copy what it prints"),
        None => ScenarioError::new("there is no result in this text")
            .with_hint(format!("its lines have “{MARK}” in them, and are written when the script ends")),
    }
}
