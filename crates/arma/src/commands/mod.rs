//! The commands and library functions that need the game. To add one, add a row to the table that fits it.

mod actions;
mod chat;
mod dialogs;
mod displays;
mod events;
mod scripts;
mod session;
mod time;

use std::sync::LazyLock;

use super::game::Game;
use super::network::{self, Rule};
use tickscope_sqf::command::Signature;
use tickscope_sqf::data::Types;
use tickscope_sqf::dictionary::{Form, Operator};
use tickscope_sqf::{Outcome, Reply, Runtime, Value};

pub use displays::Displays;
pub use session::warn_of_extension;

type Row = (Command, Option<(Rule, Operator)>);

/// Each with the rule for where it works, if it has one.
pub static COMMANDS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let rule = |Signature { name, form, .. }| {
        Operator::find(name, form).and_then(|operator| Some((network::rule_for(operator)?, operator)))
    };
    let tables = [
        actions::COMMANDS,
        scripts::COMMANDS,
        time::COMMANDS,
        chat::COMMANDS,
        events::COMMANDS,
        super::config::COMMANDS,
        super::sqs::COMMANDS,
        super::fsm::COMMANDS,
        displays::COMMANDS,
        dialogs::COMMANDS,
        super::editor::COMMANDS,
        super::lifecycle::COMMANDS,
        super::triggers::COMMANDS,
        session::COMMANDS,
        &network::commands(),
        &super::world::commands::all(),
    ];
    tables.concat().into_iter().map(|command| (command, rule(command.signature))).collect()
});

pub static FUNCTIONS: LazyLock<Vec<Function>> = LazyLock::new(|| {
    let own = [time::FUNCTIONS, super::lifecycle::FUNCTIONS, super::horde::FUNCTIONS].concat();
    [own, super::cba::functions(), super::library::all()].concat()
});

/// It is given the left and right operands, or nil for one that its form lacks.
type Implementation = fn(&mut Game, &mut Runtime, Value, Value) -> Outcome<Reply>;

#[derive(Clone, Copy)]
pub struct Command {
    pub signature: Signature,
    pub run: Implementation,
}

/// A global that holds final code, as `BIS_fnc_…` do. It is given `_this`.
#[derive(Clone, Copy)]
pub struct Function {
    pub name: &'static str,
    pub run: fn(&mut Game, &mut Runtime, Value) -> Outcome<Reply>,
}

pub const NOTHING: Outcome<Reply> = Ok(Reply::Value(Value::NIL));

/// The result of a command that is modelled, but not for what it was asked.
pub fn stand_in(game: &mut Game, rt: &mut Runtime, name: &str) -> Outcome<Reply> {
    let operator = Form::ALL.into_iter().find_map(|form| Operator::find(name, form));
    Ok(rt.stand_in_command(operator.expect("the name is that of a row"), game)?.into())
}

/// A function's arguments as `params` reads them: anything but an array is an array of one.
pub fn parameters<const N: usize>(rt: &Runtime, this: Value) -> [Value; N] {
    let items = rt.heap.as_items(this).unwrap_or(std::slice::from_ref(&this));
    std::array::from_fn(|index| items.get(index).copied().unwrap_or(Value::NIL))
}

pub const fn nular(name: &'static str, run: Implementation) -> Command {
    Command { signature: Signature::nular(name), run }
}

pub const fn unary(name: &'static str, right: Types, run: Implementation) -> Command {
    Command { signature: Signature::unary(name, right), run }
}

pub const fn binary(left: Types, name: &'static str, right: Types, run: Implementation) -> Command {
    Command { signature: Signature::binary(left, name, right), run }
}

#[cfg(test)]
mod tests {
    use crate::mission::TABLE;
    use tickscope_sqf::data::Types;
    use tickscope_sqf::dictionary::{self, Form};

    #[test]
    fn no_row_is_hidden_by_an_earlier_one() {
        let covers = |wide: Types, narrow: Types| narrow.except(wide) == Types::NONE;
        for operator in dictionary::words().flat_map(|word| Form::ALL.map(|form| word.form(form))).flatten() {
            let rows: Vec<_> = TABLE.with(|table| table.overloads(operator).iter().map(|row| row.signature).collect());
            for (index, row) in rows.iter().enumerate() {
                let is_hidden = rows[..index].iter().any(|it| covers(it.left, row.left) && covers(it.right, row.right));
                assert!(!is_hidden, "{}", row.name);
            }
        }
    }
}
