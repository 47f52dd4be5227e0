//! Waypoints. The server moves each group straight towards its current one. Once it is there, the group's own machine
//! tests the waypoint's condition, and every machine runs its statement.

use std::collections::BTreeSet;

use ecow::{EcoString, eco_format};

use super::geometry::{Point, distance_2d, heading};
use super::{GroupId, World};
use crate::machine::Machine;
use crate::network::{Keep, Payload, Target};
use tickscope_base::clock::{MILLISECOND, Nanos};
use tickscope_base::source::Span;
use tickscope_model::trace::ScriptKind;
use tickscope_sqf::{Parcel, Stop, Value};

/// Metres a second: on foot, and when the leader is in a vehicle.
const SPEEDS: [f64; 2] = [super::life::WALKING_SPEED, 12.0];
/// A waypoint is reached within this many metres, unless its own radius is more.
const LEAST_RADIUS: f64 = 2.0;
const TEST_INTERVAL: Nanos = 500 * MILLISECOND;

/// Text to run, and where it was written.
pub type WaypointStatement = (EcoString, Option<Span>);

#[derive(Clone)]
pub struct Waypoint {
    /// Its height is above the ground.
    pub position: Point,
    pub kind: EcoString,
    pub radius: f64,
    /// The condition, and what runs when it is complete.
    pub statements: [WaypointStatement; 2],
}

/// A group's waypoints. As in the game, number 0 is where it began, so the first that a script adds is number 1.
#[derive(Clone, Default)]
pub struct Route {
    pub waypoints: Vec<Waypoint>,
    pub current: usize,
}

/// The groups that have somewhere to go, so that the rest cost nothing.
#[derive(Clone, Default)]
pub struct Travel {
    moving: BTreeSet<GroupId>,
    arrived: BTreeSet<GroupId>,
}

impl Waypoint {
    /// What one counts towards the memory limit.
    pub const BYTES: usize = 128;

    pub fn new(position: Point) -> Self {
        Self { position, kind: "MOVE".into(), radius: 0.0, statements: [("true".into(), None), ("".into(), None)] }
    }
}

impl Travel {
    pub fn is_busy(&self) -> bool {
        !(self.moving.is_empty() && self.arrived.is_empty())
    }
}

impl World {
    /// Gives its number. Without `before` it goes last.
    pub fn add_waypoint(&mut self, group: GroupId, waypoint: Waypoint, before: Option<usize>) -> Option<usize> {
        let route = self.route_mut(group)?;
        let number = before.map_or(route.waypoints.len(), |before| before.min(route.waypoints.len()));
        route.waypoints.insert(number, waypoint);
        route.current += usize::from(number < route.current);
        Some(number)
    }

    /// The group then sets off again, in case the change gives it somewhere to go.
    pub fn route_mut(&mut self, id: GroupId) -> Option<&mut Route> {
        let start = self.object(self.leader(id)).map(|leader| self.terrain.over_surface(self.position(leader)));
        let route = &mut self.groups.get_mut(&id)?.route;
        self.travel.arrived.remove(&id);
        self.travel.moving.insert(id);
        Some(
            route
                .get_or_insert_with(|| Route { waypoints: vec![Waypoint::new(start.unwrap_or_default())], current: 1 }),
        )
    }

    pub(super) fn move_groups(&mut self, seconds: f64) {
        for id in std::mem::take(&mut self.travel.moving) {
            let Some(goal) = self.current_waypoint(id).map(|it| (it.position, it.radius.max(LEAST_RADIUS))) else {
                continue;
            };
            let Some(leader) = self.object(self.leader(id)) else { continue };
            let (from, speed) = (self.position(leader), SPEEDS[usize::from(leader.vehicle.is_some())]);
            let (left, is_driven) = (distance_2d(from, goal.0), !leader.is_player);
            if left <= goal.1 {
                self.travel.arrived.insert(id);
                continue;
            }
            self.travel.moving.extend(left.is_finite().then_some(id));
            let share = if is_driven && left.is_finite() { (speed * seconds / left).min(1.0) } else { continue };
            // Its units keep their places around the leader, and a vehicle goes with its driver.
            for body in self.with_members(id.into()).into_iter().skip(1) {
                let Some(body) = self.objects.get_mut(&super::commands::id(body)).filter(|it| it.vehicle.is_none())
                else {
                    continue;
                };
                let [east, north] = [0, 1].map(|axis| body.position[axis] + share * (goal.0[axis] - from[axis]));
                (body.position, body.direction) =
                    (self.terrain.above_surface([east, north, 0.0]), heading(from, goal.0));
            }
            self.life.is_settled = false;
        }
    }

    fn current_waypoint(&self, id: GroupId) -> Option<&Waypoint> {
        self.group(id)?.route.as_ref().and_then(|route| route.waypoints.get(route.current))
    }
}

impl Machine {
    pub(crate) fn complete_waypoints(&mut self) {
        let (now, game) = (self.game.clock.game_time, &mut self.game);
        if game.world.travel.arrived.is_empty() || now < game.waypoints_due {
            return;
        }
        game.waypoints_due = now + TEST_INTERVAL;
        for id in game.world.travel.arrived.clone() {
            let world = &mut self.game.world;
            // A group stays at a waypoint of these kinds until a script sends it on.
            let is_endless = |it: &&Waypoint| matches!(&*it.kind, "HOLD" | "GUARD" | "SENTRY" | "LOITER" | "SUPPORT");
            let Some(waypoint) = world.current_waypoint(id).filter(|it| !is_endless(it)).cloned() else {
                world.travel.arrived.remove(&id);
                continue;
            };
            let [condition, statement] = waypoint.statements;
            if world.owner_of(id.into()) != Some(self.game.role.id) || !self.is_condition_met(id, &condition) {
                continue;
            }
            let Some(route) = self.game.world.route_mut(id) else { continue };
            let number = route.current;
            route.current = if waypoint.kind == "CYCLE" { 1 } else { number + 1 };
            if !statement.0.trim().is_empty() {
                let others = Target::AllBut(self.game.role.id).into();
                self.game.tell(Payload::Waypoint { group: id, statement: statement.clone() }, others, Keep::No);
                self.run_waypoint_code(id, &statement);
            }
            self.raise(id.into(), "WaypointComplete", &Parcel::plain_array(&[id.into(), number.into()]));
        }
    }

    fn is_condition_met(&mut self, group: GroupId, condition: &WaypointStatement) -> bool {
        matches!(condition.0.trim(), "" | "true")
            || self.run_waypoint_code(group, condition) == Some(Stop::Finished(Value::TRUE))
    }

    pub(crate) fn run_waypoint_code(&mut self, group: GroupId, (text, span): &WaypointStatement) -> Option<Stop> {
        let code = self.compiled_once(text.clone(), *span)?;
        let name = eco_format!("waypoint of {}", self.runtime.heap.handles.label(group.into())?);
        let identity = self.game.introduce(name, ScriptKind::Handler, None);
        self.game.credit_newest(*span, None);
        let units: Vec<Value> = self.game.world.members(group).map(Value::from).collect();
        let globals =
            [("this", self.game.world.leader(group).into()), ("thisList", self.runtime.heap.new_array(&units))];
        Some(self.with_globals(&globals, |machine| machine.call_handler(&identity, code, &[])))
    }
}
