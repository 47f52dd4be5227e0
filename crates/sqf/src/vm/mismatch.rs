//! The error for operands that no form of a command takes, with the remedy for the usual slips.

use ecow::{EcoString, eco_format};

use crate::command::Command;
use crate::data::Types;
use crate::data::types::{CODE, STRING};
use crate::dictionary::{Form, Operator};
use crate::{Fault, Type, Value};

pub(super) fn mismatch(operator: Operator, overloads: &[Command], left: Value, right: Value) -> Fault {
    let signatures = || overloads.iter().map(|command| command.signature);
    let rights = signatures().filter(|s| s.left.holds(left)).fold(Types::NONE, |all, s| all.or(s.right));
    let lefts = signatures().fold(Types::NONE, |all, signature| all.or(signature.left));
    let (found, expected) = if rights == Types::NONE { (left, lefts) } else { (right, rights) };
    let fault = Fault::wrong_type(found.kind(), expected).in_command(operator.name()).fatal();
    match remedy(operator.name(), left.kind(), right.kind(), expected) {
        Some(remedy) => fault.with_hint(remedy),
        None if operator.form() == Form::Binary => fault.with_hint(eco_format!(
            "It was given {} on the left and {} on the right.",
            left.kind().label(),
            right.kind().label()
        )),
        None => fault,
    }
}

fn remedy(name: &str, left: Type, right: Type, expected: Types) -> Option<EcoString> {
    let expects = |types: Types| expected.or(types) == expected;
    Some(match (name, left, right) {
        ("while" | "waitUntil", _, Type::Bool) => {
            eco_format!("The condition is tested again and again, so it goes in braces: `{name} {{ … }}`.")
        }
        ("if", _, Type::Code) => "The condition of an `if` goes in round brackets: `if (…) then { … }`.".into(),
        ("if", _, Type::Number) => "A number is neither true nor false. Compare it: `if (_count > 0)`.".into(),
        ("==", Type::Array | Type::HashMap | Type::Code, _) => "Compare these with `isEqualTo`.".into(),
        ("!=", Type::Array | Type::HashMap | Type::Code, _) => "Compare these with `isNotEqualTo`.".into(),
        ("else", _, Type::If) => "There is no `else if`. Write `else { if (…) then { … } }`.".into(),
        ("then", Type::For | Type::While | Type::Switch, _) => "Only `if` takes `then`. Write `do` here.".into(),
        ("do", Type::If, _) => "An `if` takes `then`, and not `do`.".into(),
        ("+", Type::String, _) | ("+", Type::Number, Type::String) => {
            "Only text joins with text. Turn the other value into text with `str`, or use `format`.".into()
        }
        ("call" | "spawn", _, Type::String) if expects(CODE) => {
            "This takes code. Run a file with `execVM`, or `compile` the text first.".into()
        }
        (_, Type::Nil, Type::Number | Type::Bool | Type::Array | Type::Object)
            if shows_text(name) && expects(STRING) =>
        {
            eco_format!("Turn the value into text first: `{name} str …`.")
        }
        _ => return None,
    })
}

fn shows_text(name: &str) -> bool {
    ["hint", "Chat", "Text", "text", "Clipboard"].iter().any(|part| name.contains(part))
}
