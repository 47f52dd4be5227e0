//! The commands that work only on a certain machine. `locality.txt` lists them.

use std::sync::LazyLock;

use crate::game::Game;
use tickscope_sqf::dictionary::{self, Form, Operator};
use tickscope_sqf::{Runtime, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Its first operand, an object or a group, must be local.
    LocalArgument,
    ServerOnly,
}

/// By operator.
static RULES: LazyLock<Vec<Option<Rule>>> = LazyLock::new(|| {
    let mut rules = vec![None; Operator::count()];
    for (rule, name) in listed() {
        let forms = dictionary::find(name).into_iter().flat_map(|word| Form::ALL.map(|form| word.form(form)));
        forms.flatten().for_each(|operator| rules[operator.index()] = Some(rule));
    }
    rules
});

fn listed() -> impl Iterator<Item = (Rule, &'static str)> {
    let mut rule = Rule::LocalArgument;
    let lines = include_str!("locality.txt").lines().filter(|line| !line.starts_with('#'));
    lines.flat_map(str::split_whitespace).filter_map(move |word| {
        rule = if word == "[server]" { Rule::ServerOnly } else { rule };
        (!word.starts_with('[')).then_some((rule, word))
    })
}

#[inline]
pub fn rule_for(operator: Operator) -> Option<Rule> {
    RULES[operator.index()]
}

impl Game {
    /// Whether a command has its effect on this machine. If not, that is noted for the findings.
    pub fn obeys(&mut self, rt: &Runtime, rule: Rule, operator: Operator, left: Value, right: Value) -> bool {
        let (subject, owner) = match rule {
            Rule::ServerOnly => (Value::NIL, tickscope_model::trace::network::MachineId::SERVER),
            Rule::LocalArgument => {
                let subject = if operator.form() == Form::Binary { left } else { right };
                let Some(owner) = self.world.owner_of(subject) else { return true };
                (subject, owner)
            }
        };
        self.note_locality(rt, operator.name(), subject, owner);
        owner == self.role.id
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_listed_name_is_a_command() {
        let unknown: Vec<_> = super::listed().filter(|(_, name)| super::dictionary::find(name).is_none()).collect();
        assert_eq!(unknown, []);
    }
}
