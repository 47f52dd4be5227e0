//! Completion and hover for the editor. It works from tokens, so half-typed code is no obstacle.

mod owner;
mod ranking;
mod sqf;
#[cfg(test)]
mod tests;
mod zscript;

use ecow::EcoString;
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::features::editor::highlight::{Kind, Language, Token};
use ranking::{Origin, Ranking};
use tickscope_base::source::extension;
use tickscope_model::scenario::{Engine, Scenario};

const SQF_EXTENSIONS: [&str; 7] = ["sqf", "sqs", "fsm", "hpp", "h", "hh", "inc"];

/// A place in a file. `byte` is at a character's boundary.
pub struct Cursor<'a> {
    pub path: &'a str,
    pub text: &'a str,
    pub byte: usize,
    pub settings: &'a Scenario,
}

/// Names are ASCII, so these lengths are the same in bytes and in the editor's units.
#[derive(Debug, Serialize)]
pub struct Completion {
    /// How much of the word stands before the cursor.
    pub typed: usize,
    /// The best first.
    pub options: Vec<Suggestion>,
}

#[derive(Debug, Serialize)]
pub struct Suggestion {
    pub name: EcoString,
    /// The kind of token, for its colour.
    pub kind: &'static str,
    /// A few words to go beside the name.
    pub detail: EcoString,
    pub card: Option<Card>,
}

#[derive(Debug, Serialize)]
pub struct Description {
    /// How far the word reaches on each side of the cursor.
    pub before: usize,
    pub after: usize,
    pub card: Card,
}

/// What is known of a command or function.
#[derive(Debug, Serialize)]
pub struct Card {
    pub usages: Vec<Usage>,
    pub note: Option<EcoString>,
}

/// Forms that share a cost and a return type. ZScript leaves both empty: its forms say what they return.
#[derive(Debug, Default, Serialize)]
pub struct Usage {
    /// Each is what stands before the name, the name, and what follows it.
    pub forms: Vec<[EcoString; 3]>,
    pub returns: EcoString,
    pub cost: EcoString,
    pub grade: &'static str,
    pub modelled: bool,
}

impl Cursor<'_> {
    /// Nothing where no name can stand, as in a string or a comment.
    pub fn complete(&self) -> Option<Completion> {
        // With a letter at the cursor there is always a token there, and its kind says what could be typed.
        let text = [&self.text[..self.byte], "x", &self.text[self.byte..]].concat();
        let tokens = (Language::of(self.path)?.tokens)(&text);
        if self.is_zscript() {
            return zscript::complete(self, &text, &tokens);
        }
        if !self.is_sqf() {
            return None;
        }
        let names = || tokens.iter().filter(|token| is_name(token, &text));
        let start = names().find(|token| token.bytes.contains(&self.byte))?.bytes.start;

        let mut ranking = Ranking::new(&text[start..self.byte]);
        let mut seen = FxHashSet::default();
        for Token { kind, bytes } in names().filter(|token| token.bytes.start != start) {
            if seen.insert(&text[bytes.clone()]) && matches!(kind, Kind::Local | Kind::Global | Kind::Macro) {
                ranking.offer(&text[bytes.clone()], *kind, Origin::File);
            }
        }
        ranking.prefer(seen);
        sqf::offer(&mut ranking);

        let best = ranking.best();
        let cards = sqf::cards(&best.iter().map(|(name, _)| *name).collect::<Vec<_>>(), self.settings);
        let options = best
            .into_iter()
            .zip(cards)
            .map(|((name, kind), card)| suggestion(name, kind, card.filter(|_| !assigns(&text, &tokens, name))));
        Some(Completion { typed: self.byte - start, options: options.collect() })
    }

    /// The command, function or member that the cursor touches.
    pub fn describe(&self) -> Option<Description> {
        let tokens = (Language::of(self.path)?.tokens)(self.text);
        if self.is_zscript() {
            return zscript::describe(self, &tokens);
        }
        let is_described = |token: &&Token| self.is_sqf() && token.kind != Kind::Macro && is_name(token, self.text);
        let token = tokens.iter().filter(|token| self.touches(token)).find(is_described)?;
        let name = &self.text[token.bytes.clone()];
        let card = sqf::cards(&[name], self.settings).pop()?.filter(|_| !assigns(self.text, &tokens, name))?;
        Some(self.description(token, card))
    }

    fn touches(&self, token: &Token) -> bool {
        token.bytes.start <= self.byte && self.byte <= token.bytes.end
    }

    fn description(&self, token: &Token, card: Card) -> Description {
        Description { before: self.byte - token.bytes.start, after: token.bytes.end - self.byte, card }
    }

    fn is_sqf(&self) -> bool {
        SQF_EXTENSIONS.contains(&extension(self.path).as_str())
    }

    fn is_zscript(&self) -> bool {
        Engine::of_file(self.path) == Some(Engine::Zquest)
    }
}

fn is_name(token: &Token, text: &str) -> bool {
    matches!(token.kind, Kind::Local | Kind::Global | Kind::Macro | Kind::Command | Kind::Keyword)
        && text[token.bytes.start..].starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
}

/// Whether the file gives this global a value. Such a function is its own, whatever library its name suggests.
fn assigns(text: &str, tokens: &[Token], name: &str) -> bool {
    tokens.iter().any(|Token { kind, bytes }| {
        *kind == Kind::Global
            && text[bytes.clone()].eq_ignore_ascii_case(name)
            && text[bytes.end..].trim_start().strip_prefix('=').is_some_and(|rest| !rest.starts_with('='))
    })
}

fn suggestion(name: &str, kind: Kind, card: Option<Card>) -> Suggestion {
    let card = card.filter(|_| kind != Kind::Macro);
    let kind_name = Kind::NAMES[kind as usize];
    // A function that only this file names may well be the project's own.
    let detail = match card.as_ref().filter(|_| kind == Kind::Command).and_then(|card| card.usages.first()) {
        Some(Usage { modelled: true, cost, .. }) => cost.clone(),
        Some(Usage { cost, .. }) => ecow::eco_format!("stand-in · {cost}"),
        None => kind_name.into(),
    };
    Suggestion { name: name.into(), kind: kind_name, detail, card }
}
