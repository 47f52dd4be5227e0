//! Library functions that are written in SQF of our own. Each is compiled when it is first called.

use ecow::EcoString;

use super::commands::Function;
use super::game::Game;
use super::world::{Class, Object};
use tickscope_sqf::{Fault, Marker, Mode, Outcome, Reply, Runtime, Value, steps};

/// Rows for a table of functions, from names and bodies.
macro_rules! in_sqf {
    ($($name:literal => $body:expr,)*) => {
        &[$(crate::commands::Function {
            name: $name,
            run: |game, rt, this| super::run(game, rt, $body, this, tickscope_sqf::Mode::Scheduled),
        },)*]
    };
}

mod addons;
mod events;
mod helpers;
mod state_machines;
mod tasks;
mod values;

pub fn all() -> Vec<Function> {
    [
        NATIVE,
        events::FUNCTIONS,
        helpers::FUNCTIONS,
        addons::FUNCTIONS,
        state_machines::FUNCTIONS,
        tasks::FUNCTIONS,
        values::FUNCTIONS,
        crate::description::params::FUNCTIONS,
        crate::world::commands::FUNCTIONS,
    ]
    .concat()
}

const NATIVE: &[Function] = &[Function {
    name: "CBA_fnc_createNamespace",
    run: |game, rt, this| {
        const CLASS: &str = "CBA_NamespaceDummy";
        rt.count_steps(steps::ENTITY + steps::CLASS_BYTE * CLASS.len() as u64)?;
        let [is_global] = crate::commands::parameters(rt, this);
        let only_on = (is_global != Value::TRUE).then_some(game.role.id);
        let namespace =
            Object { only_on, ..Object::new(Class::guess(CLASS.into()), [-1000.0, -1000.0, 0.0], game.role.id) };
        Ok(game.world.add_object(&mut rt.heap, namespace).into())
    },
}];

/// The bodies that have been compiled.
#[derive(Clone, Default)]
pub struct Library(Vec<(&'static str, Value)>);

impl Library {
    pub fn mark(&self, marker: &mut Marker) {
        marker.mark_all(self.0.iter().map(|(_, code)| *code));
    }
}

/// Lets a command do its work in SQF, which can call a script's code and wait.
pub fn run_helper(game: &mut Game, rt: &mut Runtime, body: &'static str, this: &[Value], mode: Mode) -> Outcome<Reply> {
    let this = rt.heap.new_array(this);
    run(game, rt, body, this, mode)
}

/// `Mode::Scheduled` keeps the caller's mode.
fn run(game: &mut Game, rt: &mut Runtime, body: &'static str, this: Value, mode: Mode) -> Outcome<Reply> {
    if let Some(&(_, code)) = game.library.0.iter().find(|(text, _)| *text == body) {
        return Ok(Reply::Call { code, this, mode });
    }
    let code = rt.compile_library(&EcoString::from(body)).map_err(|_| Fault::new("Our version does not compile"))?;
    game.library.0.push((body, code));
    Ok(Reply::Call { code, this, mode })
}

#[cfg(test)]
mod tests {
    use tickscope_model::scenario::Scenario;

    #[test]
    fn every_body_compiles() {
        let calls = super::all().into_iter().map(|function| format!("0 spawn {{ [] call {} }};", function.name));
        let json =
            format!(r#"{{"version": 1, "frames": 3, "files": {{"init.sqf": "{}"}}}}"#, calls.collect::<String>());
        let (mut engine, _) = crate::Mission::start(&Scenario::from_json(&json).unwrap());
        let diagnostics: Vec<_> =
            (0..3).flat_map(|_| engine.step(tickscope_model::trace::Probe::OFF).diagnostics).collect();
        assert!(!diagnostics.is_empty(), "some of the functions need arguments");
        for (diagnostic, _) in diagnostics {
            assert!(!diagnostic.message.contains("does not compile"), "{}", diagnostic.message);
        }
    }
}
