//! CBA's events for other machines. CBA sends them as public variables, so `CfgRemoteExec` has no say in them.
//!
//! An event that is for the machine that raises it runs there at once, as in CBA's source.

use ecow::{EcoString, eco_format};

use crate::commands::{Function, NOTHING, parameters};
use crate::game::Game;
use crate::library::run_helper;
use crate::network::{Keep, Payload, Target, Targets, jip_id};
use crate::world::shortened;
use tickscope_model::trace::network::MachineId;
use tickscope_sqf::{Mode, Outcome, Reply, Runtime, Type, Value};

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "CBA_fnc_globalEvent",
        run: |game, rt, this| raise(game, rt, this, Target::Everyone.into(), None),
    },
    Function {
        name: "CBA_fnc_remoteEvent",
        run: |game, rt, this| raise(game, rt, this, Target::AllBut(game.role.id).into(), None),
    },
    Function {
        name: "CBA_fnc_serverEvent",
        run: |game, rt, this| raise(game, rt, this, Target::Machine(MachineId::SERVER).into(), None),
    },
    Function {
        name: "CBA_fnc_ownerEvent",
        run: |game, rt, this| {
            let [_, _, owner] = parameters(rt, this);
            let owner = u32::try_from(owner.or(2_u32).index()?).unwrap_or(u32::MAX);
            raise(game, rt, this, Target::Owner(owner).into(), None)
        },
    },
    Function {
        name: "CBA_fnc_targetEvent",
        run: |game, rt, this| {
            let [_, _, given] = parameters(rt, this);
            let things = rt.heap.as_items(given).map_or_else(|| vec![given], <[Value]>::to_vec);
            rt.heap.pay(things.len())?;
            raise(game, rt, this, things.into_iter().map(Target::LocalTo).collect(), None)
        },
    },
    Function {
        name: "CBA_fnc_globalEventJIP",
        run: |game, rt, this| {
            let [_, _, given] = parameters(rt, this);
            let is_given = rt.heap.as_text(given).is_some_and(|text| !text.is_empty());
            let id = jip_id(game, rt, if is_given { given } else { Value::TRUE })?;
            raise(game, rt, this, Target::Everyone.into(), Some(id))
        },
    },
    Function {
        name: "CBA_fnc_removeGlobalEventJIP",
        run: |game, rt, this| {
            let [id, object] = parameters(rt, this);
            if object.is(Type::Object) && !rt.heap.handles.is_null(object) {
                const LATER: &str = "(_this # 1) addEventHandler ['Deleted', \
                    format ['[%1] call CBA_fnc_removeGlobalEventJIP', str (_this # 0)]]; nil";
                return run_helper(game, rt, LATER, &[id, object], Mode::Unscheduled);
            }
            let keep = Keep::Remove(queue_id(&shortened(rt.heap.text(id)?)));
            game.send(rt, Payload::Nothing, Targets::default(), keep)?;
            NOTHING
        },
    },
];

/// CBA keeps its own list for late joiners, so its ids cannot replace those of `remoteExec`.
fn queue_id(id: &str) -> EcoString {
    eco_format!("CBA event {id}")
}

/// The function that runs an event's handlers: ours, or the project's own copy of CBA's.
pub fn local_event(rt: &mut Runtime) -> Value {
    let symbol = rt.intern("CBA_fnc_localEvent");
    let code = rt.variable(Runtime::MISSION_NAMESPACE, symbol);
    if code.is(Type::Code) { code } else { rt.empty_code() }
}

/// With `jip`, the event is kept for late joiners under that id, which is then the result.
fn raise(game: &mut Game, rt: &mut Runtime, this: Value, targets: Targets, jip: Option<EcoString>) -> Outcome<Reply> {
    let [name, arguments] = parameters(rt, this);
    let arguments = if arguments.is(Type::Nil) { rt.heap.new_array(&[]) } else { arguments };
    let is_for_here = targets.include(&game.role, &game.world);
    if !(is_for_here && targets.are_single()) {
        game.count_message(rt);
        let payload = Payload::CbaEvent { name: shortened(rt.heap.text(name)?), arguments: game.pack(rt, arguments)? };
        let keep = jip.as_deref().map_or(Keep::No, |id| Keep::Queued(queue_id(id)));
        game.send(rt, payload, targets.without(game.role.id), keep)?;
    }
    if !is_for_here {
        return NOTHING;
    }
    let result = jip.map_or(Value::NIL, |id| rt.heap.store_string(id));
    const HERE: &str = "(_this select [0, 2]) call CBA_fnc_localEvent; _this # 2";
    run_helper(game, rt, HERE, &[name, arguments, result], Mode::Scheduled)
}
