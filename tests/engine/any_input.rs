//! No text and no operand makes the engine panic, and every complaint has a place.

use proptest::prelude::*;
use tickscope::simulation::Simulation;
use tickscope::trace::Probe;
use tickscope_sqf::dictionary::{self, Form};

use crate::{script, seeded};

const PIECES: &[&str] = &[
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ";",
    ",",
    "=",
    "\"",
    "'",
    "\n",
    " ",
    "\\\n",
    "//",
    "/*",
    "*/",
    "#",
    "##",
    "é",
    "“",
    "\u{1}",
    "\n#define A(x) ",
    "\n#define B ",
    "\n#if ",
    "\n#ifdef B",
    "\n#else",
    "\n#endif",
    "\n#include ",
    "A(",
    "B",
    "x",
    "_x",
    "1",
    "0x",
    "1e",
    "__LINE__",
    " if ",
    " then ",
    " private ",
    " call ",
    " + ",
    " hint ",
    " break ",
    " case ",
    ":",
    " exitWith ",
];

const OPERANDS: &[&str] = &[
    "nil",
    "0",
    "-3",
    "1e30",
    "(sqrt -1)",
    "true",
    "''",
    "'é_x'",
    "[]",
    "[-1]",
    "[1, 1e30]",
    "['_a', [], 'é']",
    "[[], {}, nil]",
    "[{}, {}, {}]",
    "[player, [1, 2, 3], 2, 'é', 4, 5]",
    "[[1, 2], [3, 4]]",
    "['(é)|$', '$1${é\\é']",
    "[[['#create', {}]], true]",
    "(compileFinal createHashMapFromArray [[1, 2]])",
    "{}",
    "{ 1 }",
    "createHashMap",
    "objNull",
    "player",
    "scriptNull",
    "missionNamespace",
    "(for '_i')",
    "(if true)",
    "(switch 1)",
    "(try {})",
    "(while { false })",
    "(call X_fnc_unknown)",
];

/// Runs a few frames, and gives how many diagnostics the compiler had.
fn assert_placed(text: &str, frames: u32) -> usize {
    let (mut simulation, first) = Simulation::start(&script(text, frames));
    let later: Vec<_> = (0..frames).flat_map(|_| simulation.step(Probe::DETAIL).diagnostics).collect();
    for (diagnostic, _) in first.diagnostics.iter().chain(&later).filter(|(diagnostic, _)| diagnostic.is_error()) {
        let span = diagnostic.span.unwrap_or_else(|| panic!("{diagnostic:?} has no place in {text:?}"));
        assert!(simulation.sources().get(span.file).text.get(span.range()).is_some(), "{diagnostic:?} in {text:?}");
    }
    first.diagnostics.len()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_text_runs_or_is_refused_at_a_place(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..24)) {
        assert_placed(&pieces.concat(), 2);
    }
}

#[test]
fn any_modelled_command_takes_any_operands() {
    let pairs = || OPERANDS.iter().flat_map(|left| OPERANDS.iter().map(move |right| (left, right)));
    let operators = dictionary::words().flat_map(|word| Form::ALL.map(|form| word.form(form))).flatten();
    for operator in operators.filter(|operator| tickscope_arma::is_modelled(*operator)) {
        let name = operator.name();
        let uses: Vec<_> = match operator.form() {
            Form::Nular => vec![name.to_string()],
            Form::Unary => OPERANDS.iter().map(|right| format!("{name} {right}")).collect(),
            Form::Binary => pairs().map(|(left, right)| format!("{left} {name} {right}")).collect(),
        };
        let text: String = uses.iter().map(|text| format!("0 spawn {{ {text} }};\n")).collect();
        // A loading screen's budget lets all of them have their turn.
        assert_eq!(assert_placed(&format!("startLoadingScreen ['']; {text}"), 3), 0, "{name} did not compile");
    }
}
