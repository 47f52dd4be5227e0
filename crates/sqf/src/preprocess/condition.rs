//! The tests of `#if`, `#ifdef` and `#ifndef`.

use std::cmp::Ordering;

use super::comments::is_blank;
use super::macros::Text;
use super::{Done, Output, Preprocessor, include, split_name};
use tickscope_base::source::Span;

type Comparison = (&'static str, fn(Ordering) -> bool);

/// Longer signs come first, so that `<=` is not taken for `<`.
const COMPARISONS: [Comparison; 6] = [
    ("==", Ordering::is_eq),
    ("!=", Ordering::is_ne),
    ("<=", Ordering::is_le),
    (">=", Ordering::is_ge),
    ("<", Ordering::is_lt),
    (">", Ordering::is_gt),
];

impl Preprocessor<'_> {
    pub(super) fn test(&mut self, directive: &str, rest: &str, at: Span) -> Done<bool> {
        if directive != "if" {
            let name = split_name(rest).0;
            let is_defined = self.macros.contains_key(name) || self.built_in(name, at).is_some();
            return Ok(is_defined == (directive == "ifdef"));
        }
        if let Some(argument) = rest.strip_prefix("__has_include") {
            self.spend(include::LOOK_UP, &Output::new(at), at)?;
            let path = include::quoted_path(argument.trim_start_matches(|c| is_blank(c) || c == '('));
            return Ok(path.and_then(|path| include::resolve(self.sources, at.file, path)).is_some());
        }
        let mut out = Output::new(at);
        self.expand(Text::generated(rest, at, &[]), &mut out)?;
        let comparison = COMPARISONS.iter().find_map(|(sign, holds)| Some((out.text.split_once(sign)?, holds)));
        let Some(((left, right), holds)) = comparison else {
            return Ok(number(&out.text).is_some_and(|number| number != 0.0));
        };
        Ok(holds(match (number(left), number(right)) {
            (None, None) => left.trim().cmp(right.trim()),
            // A name that is not defined counts as 0.
            (left, right) => left.unwrap_or(0.0).total_cmp(&right.unwrap_or(0.0)),
        }))
    }
}

fn number(text: &str) -> Option<f32> {
    text.trim_matches(|c| is_blank(c) || c == '(' || c == ')').parse().ok()
}
