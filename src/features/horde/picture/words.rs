//! The map in words, for tooltips and screen readers.

use super::camera::Point;
use super::targets::Target;
use tickscope_arma::Terrain;
use tickscope_base::clock::{Nanos, to_seconds};
use tickscope_base::words::counted;
use tickscope_model::trace::horde::{HordeFrame, HordeState, Obstacle};

pub fn summary(frame: &HordeFrame, is_server: bool) -> String {
    let seen = [(frame.players.len(), "player"), (frame.units.len(), "unit"), (frame.trails.len(), "trail")];
    let seen = seen.map(|(number, noun)| counted(number, noun)).join(", ");
    if !is_server {
        return format!("This machine sees {seen}.");
    }
    let controllers = counted(frame.controllers.len(), "controller");
    let rejections = counted(frame.rejections.len(), "rejected position");
    format!("{controllers}, {seen}, {} in flight, {rejections}.", frame.jobs.len())
}

/// A heading and a detail.
pub fn about_target(frame: &HordeFrame, target: Target, now: Nanos) -> Option<[String; 2]> {
    let owner = |number: Option<u32>| number.map_or("No horde".into(), |number| format!("Horde {number}"));
    Some(match target {
        Target::Controller(number) => {
            let it = frame.controllers.iter().find(|each| each.number == number)?;
            let state = match it.state {
                HordeState::Running => "Running",
                HordeState::Paused => "Paused",
                HordeState::Stopped => "Stopped",
                HordeState::Complete => "Complete",
            };
            [owner(Some(number)), format!("{state}, {} living, {} incoming", it.living, it.incoming)]
        }
        Target::Player(number) => {
            let player = frame.players.get((number as usize).checked_sub(1)?)?;
            let detail = match player.joined_at {
                _ if !player.is_alive => "Dead".into(),
                Some(time) => format!("Joined at {:.1} s", to_seconds(time)),
                None => "Here from the start".into(),
            };
            [player.name.to_string(), detail]
        }
        Target::Job(id) => {
            let job = frame.jobs.iter().find(|job| job.id == id)?;
            let detail = match job.flight.end.saturating_sub(now) {
                0 => "waits for a pass to land it".into(),
                left => format!("lands in {:.1} s", to_seconds(left)),
            };
            [format!("Job {id}: {} in flight", job.class), format!("{}, {detail}", owner(job.controller))]
        }
        Target::Unit(id) => [format!("Unit {id}"), owner(frame.units.iter().find(|unit| unit.id == id)?.controller)],
        Target::Rejection(at) => {
            let it = frame.rejections.iter().find(|each| each.position == at)?;
            let reason = match it.obstacle {
                Obstacle::Water => "in the water",
                Obstacle::Slope => "too steep",
                Obstacle::Occupied => "a unit or a landing is too close",
                Obstacle::NearPlayer => "too near a player",
            };
            let age = to_seconds(now.saturating_sub(it.at));
            [format!("Rejected: {reason}"), format!("{}, {age:.1} s ago", owner(Some(it.controller)))]
        }
    })
}

pub fn about_ground(terrain: &Terrain, place: Point) -> [String; 2] {
    let (at, [east, north]) = (place.map(f64::from), place.map(|metres| metres.round() as i32));
    let ground =
        if terrain.is_water(at) { "Water".into() } else { format!("Land, {:.0}° slope", terrain.slope_degrees(at)) };
    [ground, format!("{east} east, {north} north")]
}
