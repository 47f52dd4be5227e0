//! Finding a place to land, and a machine for the unit that lands there.

use rustc_hash::FxHashMap;

use super::on_map;
use super::options::Config;
use crate::game::Game;
use crate::world::geometry::{Point, distance_2d, level, placed};
use crate::world::{ObjectId, World};
use tickscope_base::clock::{Nanos, SECOND};
use tickscope_base::diagnostic::Severity;
use tickscope_model::scenario::HordeOption::{Attempts, MaxSlope, PlayerExclusion, Radius};
use tickscope_model::trace::horde::{Obstacle, Rejection};
use tickscope_model::trace::network::MachineId;
use tickscope_sqf::{Runtime, Value, cost};

/// A place is occupied within this many metres of a unit or a pending landing.
const CLEARANCE: f64 = 2.0;
/// The side of a cell of the grid, so that a search covers two cells each way at most.
const CELL: f64 = 2.0 * CLEARANCE;
/// How long a rejection stays in the trace, and how many do.
pub const REJECTION_LIFE: Nanos = 3 * SECOND;
const MOST_REJECTIONS: usize = 2_000;

/// One look at every object, which serves a whole pass.
#[derive(Clone, Default)]
pub struct Survey {
    /// The living ones.
    pub players: Vec<(ObjectId, Point)>,
    /// Living AI units: the server's, then each headless client's.
    machine_units: Vec<(MachineId, u32)>,
    /// Each occupied place, and the one before it in the same cell.
    places: Vec<(Point, Option<u32>)>,
    /// The last place in each cell.
    cells: FxHashMap<[i32; 2], u32>,
}

impl Survey {
    fn of(world: &World, machine_units: Vec<(MachineId, u32)>) -> Self {
        let mut survey = Self { machine_units, ..Self::default() };
        survey.cells.reserve(world.object_count());
        for (id, object) in world.objects().filter(|(_, object)| object.class.is_person() && object.is_alive()) {
            let position = world.position(object);
            if object.is_player {
                survey.players.push((id, position));
            }
            // A unit in flight has left its place.
            if *object.is_simulated.on(MachineId::SERVER) || !object.is_hidden.on(MachineId::SERVER) {
                survey.occupy(position);
            }
        }
        survey
    }

    pub fn occupy(&mut self, at: Point) {
        let before = self.cells.insert([cell(at[0]), cell(at[1])], self.places.len() as u32);
        self.places.push((at, before));
    }

    fn is_occupied(&self, at: Point) -> bool {
        let around = |along: f64| cell(along - CLEARANCE)..=cell(along + CLEARANCE);
        around(at[0]).any(|column| {
            around(at[1]).any(|row| {
                let last = self.cells.get(&[column, row]).copied();
                let mut places = std::iter::successors(last, |index| self.places[*index as usize].1);
                places.any(|index| distance_2d(self.places[index as usize].0, at) <= CLEARANCE)
            })
        })
    }

    /// Counts a unit for the machine with the fewest others, or for the first of several, and gives that machine.
    fn balance(&mut self, from: Option<MachineId>) -> Option<MachineId> {
        if let Some((_, count)) = self.machine_units.iter_mut().find(|(machine, _)| Some(*machine) == from) {
            *count = count.saturating_sub(1);
        }
        let (machine, count) = self.machine_units.iter_mut().min_by_key(|(_, count)| *count)?;
        *count += 1;
        Some(*machine)
    }
}

fn cell(along: f64) -> i32 {
    // Truncation makes the cell around 0 twice as wide, which does no harm.
    (along / CELL) as i32
}

impl Game {
    /// The living AI units of the server and of each headless client, with those that are on their way to it.
    pub(super) fn machine_units(&self) -> Vec<(MachineId, u32)> {
        let mut counts = vec![0; self.network.all_roles().len()];
        for (id, _) in self.world.objects().filter(|(_, it)| it.class.is_person() && it.is_alive() && !it.is_player) {
            let machine = if counts.len() == 1 { Some(MachineId::SERVER) } else { self.world.next_owner_of(id.into()) };
            machine.into_iter().for_each(|machine| counts[machine.index()] += 1);
        }
        let hosts = self.network.roles().filter(|role| role.is_server() || !role.has_interface());
        hosts.map(|role| (role.id, counts[role.id.index()])).collect()
    }

    pub(super) fn survey(&mut self) -> &mut Survey {
        let survey = self.hordes.survey.take().unwrap_or_else(|| {
            let mut survey = Survey::of(&self.world, self.machine_units());
            self.hordes.jobs.iter().for_each(|job| survey.occupy(job.route.to));
            survey
        });
        self.hordes.survey.insert(survey)
    }

    /// Hands a unit that has landed to the least busy machine. Locality belongs to groups, so its whole group goes,
    /// unless a player leads that.
    pub(super) fn balance(&mut self, rt: &mut Runtime, unit: ObjectId, is_new: bool) {
        let group = self.world.own_group(unit);
        if group.is_some_and(|group| self.world.is_led_by_player(group)) {
            return;
        }
        let former = self.world.next_owner_of(unit.into()).filter(|_| !is_new);
        if let Some(heir) = self.survey().balance(former)
            && let Err(fault) = self.hand_over(rt, group.map_or(unit.into(), Value::from), heir)
        {
            rt.report(Severity::Error, fault);
        }
    }

    /// A free place on the ground, or how many attempts each obstacle rejected. A controller's are recorded.
    pub(super) fn find_place(
        &mut self,
        rt: &mut Runtime,
        center: Point,
        config: &Config,
        controller: Option<usize>,
    ) -> Result<Point, [u32; 4]> {
        let mut rejections = [0; 4];
        for _ in 0..config.count(Attempts) {
            self.hordes.charge(rt, cost::HORDE_ATTEMPT, 1);
            let random = &mut self.hordes.random;
            // The root spreads the samples evenly by area.
            let away = config.options[Radius] * f64::from(random.unit()).sqrt();
            let [x, y, _] = placed(center, 360.0 * f64::from(random.unit()), [0.0, away, 0.0]);
            let at = self.world.terrain.above_surface([x, y, 0.0]);
            let Some(obstacle) = self.obstacle(at, config) else { return Ok(at) };
            rejections[obstacle as usize] += 1;
            if let Some(index) = controller {
                let recent = &mut self.hordes.rejections;
                if recent.len() == MOST_REJECTIONS {
                    recent.pop_front();
                }
                let (controller, position) = (index as u32 + 1, on_map(at));
                recent.push_back(Rejection { controller, position, obstacle, at: self.clock.game_time });
            }
        }
        Err(rejections)
    }

    fn obstacle(&mut self, at: Point, config: &Config) -> Option<Obstacle> {
        if self.world.terrain.is_water(level(at)) {
            return Some(Obstacle::Water);
        }
        if self.world.terrain.slope_degrees(level(at)) > config.options[MaxSlope] {
            return Some(Obstacle::Slope);
        }
        let survey = self.survey();
        if survey.is_occupied(at) {
            return Some(Obstacle::Occupied);
        }
        let is_near = |(_, player): &(ObjectId, Point)| distance_2d(*player, at) < config.options[PlayerExclusion];
        survey.players.iter().any(is_near).then_some(Obstacle::NearPlayer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grid_finds_what_a_full_search_does() {
        let mut random = tickscope_base::random::Random::new(1, 1);
        let mut point = || [40.0 * f64::from(random.unit()) - 20.0, 40.0 * f64::from(random.unit()) - 20.0, 0.0];
        let places: Vec<_> = (0..80).map(|_| point()).collect();
        let mut survey = Survey::default();
        places.iter().for_each(|place| survey.occupy(*place));
        for at in (0..2_000).map(|_| point()) {
            assert_eq!(survey.is_occupied(at), places.iter().any(|place| distance_2d(*place, at) <= CLEARANCE));
        }
    }
}
