//! Making a trigger, setting it up and reading it back.

use super::{Activation, Statement, Trigger};
use crate::commands::{Command, NOTHING, binary, unary};
use crate::game::{Game, name_from_place};
use crate::world::commands::{arguments_or_unknown, id, list, place, real};
use crate::world::{Class, Extent, Object, shortened};
use tickscope_base::clock::{delay, to_seconds};
use tickscope_model::trace::ScriptInfo;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Outcome, Reply, Runtime, Value, steps};

/// The half-width of a new trigger, in metres.
const FIRST_SIZE: f64 = 50.0;

pub const COMMANDS: &[Command] = &[
    unary("createTrigger", ARRAY, create),
    binary(OBJECT, "setTriggerArea", ARRAY, |game, rt, trigger, given| {
        let [across, along, angle, is_rectangle, height] = arguments_or_unknown(rt, given, 2)?;
        let (size, height) = ([real(across)?, real(along)?], Some(real(height)?).filter(|height| *height > 0.0));
        if let Some(object) = game.world.object_mut(id(trigger)).filter(|object| object.extent.is_some()) {
            object.extent = Some(Extent { size, is_rectangle: is_rectangle == Value::TRUE, height });
            object.direction = real(angle)?;
        }
        NOTHING
    }),
    unary("triggerArea", OBJECT, |game, rt, _, trigger| {
        let Some(area) = game.world.area_of(id(trigger)) else { return list(rt, Vec::new()) };
        let ([across, along], height) = (area.size, area.height.unwrap_or(-1.0));
        list(rt, vec![across.into(), along.into(), area.direction.into(), area.is_rectangle.into(), height.into()])
    }),
    binary(OBJECT, "setTriggerActivation", ARRAY, |game, rt, trigger, given| {
        let [by, kind, repeats] = rt.heap.arguments(given, 3)?;
        let (by, kind) = (shortened(rt.heap.text(by)?), shortened(rt.heap.text(kind)?));
        let activation = Activation::new(&by, &kind, repeats.boolean()?);
        change(game, rt, trigger, |it| it.activation = Activation { attached: it.activation.attached, ..activation })
    }),
    unary("triggerActivation", OBJECT, |game, rt, _, trigger| {
        let Some(Trigger { activation, .. }) = game.triggers.all.get(&id(trigger)) else { return list(rt, Vec::new()) };
        let words = [&activation.by, &activation.kind].map(|word| rt.heap.store_string(word.clone()));
        list(rt, vec![words[0], words[1], activation.repeats.into()])
    }),
    binary(OBJECT, "setTriggerStatements", ARRAY, |game, rt, trigger, given| {
        let [condition, on, off] = rt.heap.arguments::<3>(given, 3)?.map(|text| {
            let words = rt.heap.text(text)?.clone();
            let code = if words.trim().is_empty() { None } else { Some(rt.compile_string(text)?) };
            Outcome::Ok(Statement { text: words, code })
        });
        let statements = [condition?, on?, off?];
        change(game, rt, trigger, |it| it.statements = statements)
    }),
    unary("triggerStatements", OBJECT, |game, rt, _, trigger| {
        let statements = game.triggers.all.get(&id(trigger)).into_iter().flat_map(|it| &it.statements);
        let texts = statements.map(|it| rt.heap.new_string(it.text.clone())).collect::<Outcome<_>>()?;
        list(rt, texts)
    }),
    binary(OBJECT, "setTriggerTimeout", ARRAY, |game, rt, trigger, given| {
        let [least, usual, most, is_interruptible] = rt.heap.arguments(given, 4)?;
        let timeout = ([least.number()?, usual.number()?, most.number()?], is_interruptible.boolean()?);
        change(game, rt, trigger, |it| (it.timeout, it.is_interruptible) = timeout)
    }),
    unary("triggerTimeout", OBJECT, |game, rt, _, trigger| {
        let Some(it) = game.triggers.all.get(&id(trigger)) else { return list(rt, Vec::new()) };
        list(rt, it.timeout.map(Value::from).into_iter().chain([it.is_interruptible.into()]).collect())
    }),
    unary("triggerTimeoutCurrent", OBJECT, |game, _, _, trigger| {
        let at = game.triggers.all.get(&id(trigger)).and_then(|it| it.activates_at);
        Ok(at.map_or(-1.0, |at| to_seconds(at.saturating_sub(game.clock.game_time))).into())
    }),
    binary(OBJECT, "setTriggerInterval", NUMBER, |game, rt, trigger, seconds| {
        let (interval, now) = (delay(seconds.number()?), game.clock.game_time);
        change(game, rt, trigger, |it| (it.interval, it.due) = (interval, it.due.min(now + interval)))
    }),
    unary("triggerInterval", OBJECT, |game, _, _, trigger| {
        Ok(game.triggers.all.get(&id(trigger)).map_or(0.0, |it| to_seconds(it.interval)).into())
    }),
    binary(OBJECT, "setTriggerType", STRING, |game, rt, trigger, kind| {
        let kind = shortened(rt.heap.text(kind)?);
        change(game, rt, trigger, |it| it.kind = kind)
    }),
    binary(OBJECT, "triggerAttachVehicle", ARRAY, |game, rt, trigger, given| {
        let [object] = rt.heap.arguments(given, 0)?;
        change(game, rt, trigger, |it| {
            it.activation.attached = id(object);
            if !matches!(&*it.activation.by, "GROUP" | "LEADER" | "MEMBER") {
                it.activation.by = if id(object).0 == 0 { "NONE" } else { "VEHICLE" }.into();
            }
        })
    }),
    unary("triggerActivated", OBJECT, |game, _, _, trigger| {
        Ok(game.triggers.all.get(&id(trigger)).is_some_and(|it| it.is_active).into())
    }),
    unary("list", OBJECT, |game, rt, _, trigger| {
        let found = game.triggers.all.get(&id(trigger)).into_iter().flat_map(|it| &it.list);
        list(rt, found.map(|object| (*object).into()).collect())
    }),
];

fn create(game: &mut Game, rt: &mut Runtime, _: Value, given: Value) -> Outcome<Reply> {
    let [_class, at, is_global] = rt.heap.arguments(given, 2)?;
    rt.count_steps(steps::ENTITY)?;
    let object = Object {
        extent: Some(Extent { size: [FIRST_SIZE; 2], is_rectangle: false, height: None }),
        only_on: (is_global == Value::FALSE).then_some(game.role.id),
        ..Object::new(Class::guess("EmptyDetector".into()), place(game, rt, at)?, game.role.id)
    };
    let trigger = game.world.add_object(&mut rt.heap, object).into();
    change(game, rt, trigger, |_| {})?;
    Ok(trigger.into())
}

/// A machine has its own settings for a trigger from the first time that it sets any.
fn change(game: &mut Game, rt: &mut Runtime, trigger: Value, apply: impl FnOnce(&mut Trigger)) -> Outcome<Reply> {
    if game.world.area_of(id(trigger)).is_some() {
        let new = || Trigger::new(name_from_place(rt, ScriptInfo::TRIGGER), rt.current_span());
        game.triggers.change(id(trigger), new, apply);
    }
    NOTHING
}
