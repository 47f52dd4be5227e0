//! Forms that the game has of commands that are otherwise modelled. They are stand-ins, and not type errors.

use crate::Value;
use crate::data::Types;
use crate::data::types::*;
use crate::dictionary::Operator;

/// Only stand-ins make these, so a command that is given one is a stand-in too.
const UNMODELLED: Types = CONTROL.or(DISPLAY).or(LOCATION).or(TASK).or(TEAM_MEMBER).or(DIARY_RECORD);

/// The name, then the left and right operands.
const FORMS: &[(&str, Types, Types)] =
    &[("groupId", NIL, OBJECT), ("name", NIL, SCRIPT.or(NAMESPACE)), ("spawn", NIL, STRING)];

/// These are stand-ins when they are asked about the game's own config, texts or map.
const CONFIG_READERS: &str = "configName getArray getNumber getText getTextRaw inheritsFrom isArray isClass isLocalized isNumber isText localize nearRoads worldName";

pub fn is_unmodelled_form(operator: Operator, left: Value, right: Value) -> bool {
    UNMODELLED.holds(left)
        || UNMODELLED.holds(right)
        || FORMS.iter().any(|form| form.0 == operator.name() && form.1.holds(left) && form.2.holds(right))
}

pub fn has_unmodelled_form(operator: Operator) -> bool {
    FORMS.iter().map(|form| form.0).chain(CONFIG_READERS.split(' ')).any(|name| name == operator.name())
}
