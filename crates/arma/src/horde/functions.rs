//! The `FF_horror_fnc_` functions.

use std::rc::Rc;

use ecow::eco_format;

use super::Refusal;
use super::controller::{Order, Origin};
use super::jobs::{EFFECT_FUNCTION, Payload};
use super::options::{self, Config, flat_pool};
use super::pass::TICK_FUNCTION;
use super::publish::{job_name, vector};
use crate::commands::{Function, NOTHING, parameters};
use crate::game::Game;
use crate::network::{self, Keep, Target};
use crate::world::commands::id;
use crate::world::geometry::Point;
use crate::world::{ObjectId, shortened};
use tickscope_base::diagnostic::Severity;
use tickscope_model::scenario::{HordeOptions, parse_pool};
use tickscope_model::trace::horde::Ending;
use tickscope_model::trace::network::MachineId;
use tickscope_sqf::data::Key;
use tickscope_sqf::{Fault, Outcome, Reply, Runtime, Type, Value, cost};

const FLYING_SPAWN: &str = "FF_horror_fnc_flyingSpawn";

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "FF_horror_fnc_hordeControl",
        run: |game, rt, this| {
            let [verb] = parameters(rt, this);
            let is_create = rt.heap.as_text(verb).is_some_and(|verb| verb.eq_ignore_ascii_case("create"));
            let (body, refused): (Body, _) =
                if is_create { (create, ObjectId(0).into()) } else { (command, Value::FALSE) };
            serve(game, rt, "hordeControl", this, body, refused)
        },
    },
    Function {
        name: FLYING_SPAWN,
        run: |game, rt, this| {
            let no_job = rt.heap.new_string("")?;
            if game.role.is_server() {
                return serve(game, rt, "flyingSpawn", this, flying_spawn, no_job);
            }
            game.count_message(rt);
            let call = network::Payload::Call {
                name: FLYING_SPAWN.into(),
                arguments: game.pack(rt, this)?,
                is_scheduled: false,
            };
            game.send(rt, call, Target::Machine(MachineId::SERVER).into(), Keep::No)?;
            Ok(no_job.into())
        },
    },
    Function {
        name: "FF_horror_fnc_spawnFinish",
        run: |game, rt, this| serve(game, rt, "spawnFinish", this, finish, Value::FALSE),
    },
    Function {
        name: "FF_horror_fnc_hordePosition",
        run: |game, rt, this| {
            let nowhere = rt.heap.new_array(&[]);
            serve(game, rt, "hordePosition", this, position, nowhere)
        },
    },
    Function { name: TICK_FUNCTION, run: tick },
    Function { name: "FF_horror_fnc_spawnConfig", run: config },
    Function { name: "FF_horror_fnc_spawnPool", run: pool },
    Function { name: EFFECT_FUNCTION, run: |_, _, _| NOTHING },
];

type Body = fn(&mut Game, &mut Runtime, Value) -> Result<Value, Refusal>;

/// Runs a function that belongs to the server. A refusal is a warning, and the script goes on with `refused`.
fn serve(game: &mut Game, rt: &mut Runtime, name: &str, this: Value, body: Body, refused: Value) -> Outcome<Reply> {
    let result = admit(game, rt)?.and_then(|()| body(game, rt, this));
    game.hordes.charge(rt, cost::HORDE_CALL, 1);
    rt.spend(settle(game) as i64);
    Ok(result.map_err(|refusal| warn(rt, name, &refusal)).unwrap_or(refused).into())
}

/// Bounds the real work that a call may do, and turns a client away.
fn admit(game: &Game, rt: &mut Runtime) -> Outcome<Result<(), Refusal>> {
    let hordes = &game.hordes;
    let entries = game.world.object_count() + hordes.controllers.len() + hordes.effects.len() + hordes.jobs.len();
    rt.count_steps(200 + 2 * entries as u64)?;
    Ok(if game.role.is_server() { Ok(()) } else { Err("Only the server may call this".into()) })
}

/// Ends a call, and gives its cost.
fn settle(game: &mut Game) -> tickscope_base::clock::Nanos {
    game.hordes.survey = None;
    std::mem::take(&mut game.hordes.bill)
}

fn warn(rt: &mut Runtime, name: &str, refusal: &str) {
    rt.report(Severity::Warning, Fault::new(eco_format!("FF_horror_fnc_{name}: {refusal}")));
}

/// A scheduled caller works the cost off across its turns, as it would the pass's own code.
fn tick(game: &mut Game, rt: &mut Runtime, _: Value) -> Outcome<Reply> {
    match admit(game, rt)? {
        Ok(()) => game.run_pass(rt),
        Err(refusal) => warn(rt, "spawnTick", &refusal),
    }
    Ok(Reply::Work(settle(game).min(tickscope_base::clock::FOREVER)))
}

fn create(game: &mut Game, rt: &mut Runtime, this: Value) -> Result<Value, Refusal> {
    let [_, center, options] = parameters(rt, this);
    let (center, config) = (point(game, rt, center)?, Config::from_script(rt, HordeOptions::default(), options)?);
    Ok(game.create_horde(rt, Origin::scripted(center, &config), center, config)?.into())
}

fn command(game: &mut Game, rt: &mut Runtime, this: Value) -> Result<Value, Refusal> {
    let [verb, controller, options] = parameters(rt, this);
    let verb = rt.heap.as_text(verb).map(|verb| shortened(verb).to_ascii_lowercase()).unwrap_or_default();
    let index = controller_index(game, controller);
    let order = match verb.as_str() {
        "edit" => Order::Edit(config_over(game, rt, Some(index.clone()?), options)?),
        "pause" => Order::Pause,
        "resume" => Order::Resume,
        "stop" => Order::Stop,
        _ => return Err("The first argument must be \"create\", \"edit\", \"pause\", \"resume\" or \"stop\"".into()),
    };
    // An order that the state does not allow is no mistake, and the result says so.
    Ok(game.command_horde(rt, index?, order).is_ok().into())
}

fn flying_spawn(game: &mut Game, rt: &mut Runtime, this: Value) -> Result<Value, Refusal> {
    let [payload, destination, options, controller] = parameters(rt, this);
    let is_class = |name: &str| parse_pool(name).is_ok_and(|pool| matches!(&pool[..], [(only, _)] if only == name));
    let payload = match rt.heap.as_text(payload) {
        Some(class) if is_class(&shortened(class)) => Payload::Class(shortened(class)),
        None if payload.is(Type::Object) => Payload::Unit(id(payload)),
        _ => return Err("The payload must be a unit or the name of a class".into()),
    };
    let has_controller = !controller.is_nil() && controller != ObjectId(0).into();
    let controller = has_controller.then(|| controller_index(game, controller)).transpose()?;
    let (to, config) = (point(game, rt, destination)?, config_over(game, rt, controller, options)?);
    let job = game.launch(rt, payload, to, &config, controller)?;
    publish(game, rt, controller);
    Ok(rt.heap.store_string(job_name(job)))
}

/// Whether this call ended the job. One that a pass would cancel is cancelled, whatever the caller asks.
fn finish(game: &mut Game, rt: &mut Runtime, this: Value) -> Result<Value, Refusal> {
    let [job, cancelled] = parameters(rt, this);
    let name = job.map().map_or(Some(job), |record| rt.heap[record].get(&Key::String("id".into())).copied());
    let name = name.and_then(|name| rt.heap.as_text(name));
    let cancelled = cancelled.or(false).boolean().map_err(|_| "The second argument must be true or false")?;
    let Some(position) = game.hordes.jobs.iter().position(|job| name == Some(&job_name(job.id))) else {
        return Ok(Value::FALSE);
    };
    let controller = game.hordes.jobs[position].controller;
    if let Some(index) = controller {
        game.hordes.controllers[index].follow_object(&game.world);
    }
    let asked = if cancelled { Ending::Cancelled } else { Ending::Landed };
    game.end_job(rt, position, game.cause_to_cancel(&game.hordes.jobs[position]).unwrap_or(asked));
    publish(game, rt, controller);
    Ok(Value::TRUE)
}

fn position(game: &mut Game, rt: &mut Runtime, this: Value) -> Result<Value, Refusal> {
    let [around, options] = parameters(rt, this);
    let controller = controller_index(game, around).ok();
    let (center, config) = (point(game, rt, around)?, config_over(game, rt, controller, options)?);
    Ok(match game.find_place(rt, center, &config, None) {
        Ok(place) => vector(rt, place),
        Err(_) => rt.heap.new_array(&[]),
    })
}

/// A bad option keeps its default.
fn config(game: &mut Game, rt: &mut Runtime, this: Value) -> Outcome<Reply> {
    let [given] = parameters(rt, this);
    let (changes, refusal) = options::read(rt, given);
    refusal.into_iter().for_each(|refusal| warn(rt, "spawnConfig", &refusal));
    game.hordes.charge(rt, cost::HORDE_CALL, 1);
    rt.spend(settle(game) as i64);
    rt.count_steps(200)?;
    Ok(Config::new(HordeOptions::default(), &changes).map_err(Fault::new)?.to_map(rt).into())
}

fn pool(_: &mut Game, rt: &mut Runtime, this: Value) -> Outcome<Reply> {
    let [text] = parameters(rt, this);
    rt.count_steps(rt.heap.as_text(text).map_or(0, |text| text.len()) as u64)?;
    rt.spend(rt.costs.times(cost::HORDE_CALL, 1));
    let parsed = rt.heap.as_text(text).map_or_else(|| Err("A pool must be a string".into()), |text| parse_pool(text));
    let (pool, reason) = parsed.map_or_else(|reason| (Vec::new(), reason), |pool| (pool, String::new()));
    let result = [flat_pool(rt, &pool), rt.heap.new_string(reason)?];
    Ok(rt.heap.new_array(&result).into())
}

fn publish(game: &mut Game, rt: &mut Runtime, controller: Option<usize>) {
    game.hordes.publish_jobs(rt);
    if let Some(index) = controller {
        game.hordes.controllers[index].publish(rt);
        game.broadcast_horde(rt, index);
    }
}

/// A script's options, over a controller's if there is one.
fn config_over(game: &Game, rt: &mut Runtime, controller: Option<usize>, given: Value) -> Result<Rc<Config>, Refusal> {
    let base = controller.map(|index| game.hordes.controllers[index].config.options.clone());
    Config::from_script(rt, base.unwrap_or_default(), given)
}

fn controller_index(game: &mut Game, value: Value) -> Result<usize, Refusal> {
    let controllers = &mut game.hordes.controllers;
    let index = controllers.iter().rposition(|it| it.object == id(value)).ok_or("That is not a horde's controller")?;
    controllers[index].follow_object(&game.world);
    Ok(index)
}

/// An object's place, or a position ASL. Two numbers are a place on the ground.
fn point(game: &Game, rt: &Runtime, value: Value) -> Result<Point, Refusal> {
    let number = |value: Value| value.as_number().filter(|number| number.is_finite()).map(f64::from);
    let read = || match rt.heap.as_items(value) {
        Some(&[x, y]) => Some(game.world.terrain.above_surface([number(x)?, number(y)?, 0.0])),
        Some(&[x, y, z]) => Some([number(x)?, number(y)?, number(z)?]),
        _ => game.world.object(id(value)).map(|object| game.world.position(object)),
    };
    read().ok_or_else(|| "The position must be two or three finite numbers".into())
}
