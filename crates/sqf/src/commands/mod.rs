//! The commands of the language itself. To add one, add a row to the table in the file that fits it.

mod array_sets;
mod arrays;
mod code;
mod control;
mod copying;
mod dates;
mod diagnostics;
mod hash_maps;
mod logic;
mod numbers;
mod objects;
mod regex;
mod serial;
mod strings;
mod structured_text;
mod variables;
mod vectors;

use super::command::Command;

pub(super) use numbers::remainder;
pub(crate) use variables::argument;

pub(super) fn all() -> impl Iterator<Item = Command> {
    let tables = [
        numbers::COMMANDS,
        logic::COMMANDS,
        control::COMMANDS,
        variables::COMMANDS,
        arrays::COMMANDS,
        array_sets::COMMANDS,
        strings::COMMANDS,
        hash_maps::COMMANDS,
        code::COMMANDS,
        dates::COMMANDS,
        diagnostics::COMMANDS,
        objects::COMMANDS,
        regex::COMMANDS,
        serial::COMMANDS,
        structured_text::COMMANDS,
        vectors::COMMANDS,
    ];
    tables.into_iter().flatten().copied()
}
