//! The live scripts, with those that stand at one place under one name as one row.

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use tickscope_base::activity::{LiveScript, LiveState};
use tickscope_base::clock::to_seconds;
use tickscope_base::source::Span;

/// How many characters of a condition are quoted.
const QUOTED: usize = 70;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waiters {
    pub name: EcoString,
    pub count: u32,
    pub span: Option<Span>,
    /// Of the one that has stood there longest. Such as "waits since 0.02 s for { ready }".
    pub words: EcoString,
}

pub(super) fn grouped(mut scripts: Vec<LiveScript>) -> Vec<Waiters> {
    let rank = |script: &LiveScript| match script.state {
        LiveState::Waiting => 0,
        _ if script.condition.is_some() => 1,
        LiveState::Ready => 2,
        LiveState::Asleep { .. } => 3,
    };
    scripts.sort_by_key(|script| (rank(script), script.since));
    let (mut list, mut rows) = (Vec::<Waiters>::new(), FxHashMap::default());
    for script in scripts {
        let row = *rows.entry((script.name.clone(), script.span, rank(&script))).or_insert(list.len());
        match list.get_mut(row) {
            Some(known) => known.count += 1,
            None => list.push(Waiters { words: words(&script), name: script.name, count: 1, span: script.span }),
        }
    }
    list
}

fn words(script: &LiveScript) -> EcoString {
    let since = to_seconds(script.since);
    // A condition that sleeps changes its script's state on each test, so `since` is not when the wait began.
    let sleeps = script.condition.as_ref().is_some_and(|code| code.to_ascii_lowercase().contains("sleep"));
    match (script.state, script.condition.as_deref().map(quoted)) {
        (LiveState::Waiting, Some(condition)) if !sleeps => {
            eco_format!("waits since {since:.2} s for {{ {condition} }}")
        }
        (LiveState::Waiting, None) => eco_format!("waits since {since:.2} s for a condition"),
        (_, Some(condition)) => eco_format!("waits for {{ {condition} }}"),
        (LiveState::Asleep { left }, None) => eco_format!("sleeps for {:.2} s more", to_seconds(left)),
        (LiveState::Ready, None) => eco_format!("has work to do since {since:.2} s"),
    }
}

/// On one line.
fn quoted(code: &str) -> String {
    let mut characters = code.split_whitespace().flat_map(|word| [' '].into_iter().chain(word.chars())).skip(1);
    let start: String = characters.by_ref().take(QUOTED).collect();
    if characters.next().is_some() { start + "…" } else { start }
}
