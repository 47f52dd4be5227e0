//! What is under a pointer, and what a click there does.

use super::camera::{Point, distance, on_map};
use super::flights::Arc;
use tickscope_base::clock::Nanos;
use tickscope_model::scenario::{HordeAction, OptionChanges};
use tickscope_model::trace::horde::HordeFrame;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Place,
    MovePlayer,
    Kill,
    TakeOver,
    Join,
}

/// Something on the map, named so that it can be found again in a later frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Controller(u32),
    /// From 1.
    Player(u32),
    Job(u32),
    Unit(u32),
    /// By where it is.
    Rejection(Point),
}

#[derive(Clone, Debug, PartialEq)]
pub enum ToolEffect {
    Act(HordeAction),
    /// A player joins late, at this place.
    Join([f64; 2]),
    Select(u32),
    /// This is the player that the next click moves.
    Choose(u32),
    Nothing,
}

impl Tool {
    /// All that it can be aimed at, with their places.
    pub fn targets(self, frame: &HordeFrame, now: Nanos) -> Vec<(Target, Point)> {
        let (mut all, is_any) = (Vec::new(), self == Self::Select);
        if is_any {
            all.extend(frame.controllers.iter().map(|each| (Target::Controller(each.number), each.center)));
        }
        if is_any || self == Self::MovePlayer {
            all.extend(frame.players.iter().zip(1..).map(|(each, number)| (Target::Player(number), each.position)));
        }
        for job in &frame.jobs {
            if is_any || self == Self::TakeOver || (self == Self::Kill && job.unit.is_some()) {
                all.push((Target::Job(job.id), Arc::of(&job.flight, now).head));
            }
        }
        if is_any || self == Self::Kill {
            all.extend(frame.units.iter().map(|unit| (Target::Unit(unit.id), unit.position)));
        }
        if is_any {
            all.extend(frame.rejections.iter().map(|each| (Target::Rejection(each.position), each.position)));
        }
        all
    }

    /// What a click at `place` does, where `target` is. `player` is the one chosen to be moved.
    pub fn apply(
        self,
        frame: &HordeFrame,
        (target, place): (Option<Target>, Point),
        player: u32,
        options: &OptionChanges,
    ) -> ToolEffect {
        let position = on_map(place).map(f64::from);
        let job = |id| frame.jobs.iter().find(|job| job.id == id);
        let kill = |unit: u32| ToolEffect::Act(frame.pin(HordeAction::Kill(unit.into())));
        let outcome = match (self, target) {
            (Self::Select, _) => owner(frame, target, place).map(ToolEffect::Select),
            (Self::Place, _) => Some(ToolEffect::Act(HordeAction::Create { position, options: options.clone() })),
            (Self::Join, _) => Some(ToolEffect::Join(position)),
            (Self::MovePlayer, Some(Target::Player(number))) => Some(ToolEffect::Choose(number)),
            (Self::MovePlayer, _) if frame.players.is_empty() => None,
            (Self::MovePlayer, _) => Some(ToolEffect::Act(HordeAction::MovePlayer { player, position })),
            (Self::Kill, Some(Target::Unit(id))) => Some(kill(id)),
            (Self::Kill, Some(Target::Job(id))) => job(id).and_then(|job| job.unit).map(kill),
            (Self::TakeOver, Some(Target::Job(id))) => {
                Some(ToolEffect::Act(frame.pin(HordeAction::TakeOver(id.into()))))
            }
            (Self::Kill | Self::TakeOver, _) => None,
        };
        outcome.unwrap_or(ToolEffect::Nothing)
    }
}

/// The controller that a target belongs to, or else the nearest whose disc covers the place.
fn owner(frame: &HordeFrame, target: Option<Target>, place: Point) -> Option<u32> {
    match target {
        Some(Target::Controller(number)) => Some(number),
        Some(Target::Job(id)) => frame.jobs.iter().find(|job| job.id == id)?.controller,
        Some(Target::Unit(id)) => frame.units.iter().find(|unit| unit.id == id)?.controller,
        Some(Target::Rejection(at)) => Some(frame.rejections.iter().find(|each| each.position == at)?.controller),
        Some(Target::Player(_)) | None => {
            let covering = frame.controllers.iter().filter(|each| distance(each.center, place) <= super::radius(each));
            Some(covering.min_by_key(|each| distance(each.center, place) as u32)?.number)
        }
    }
}

/// The nearest target within `reach` metres. Of several in one place, the first.
pub fn nearest(targets: &[(Target, Point)], place: Point, reach: f32) -> Option<(Target, Point)> {
    let within = targets.iter().filter(|(_, at)| distance(*at, place) <= reach);
    within.min_by(|a, b| distance(a.1, place).total_cmp(&distance(b.1, place))).copied()
}

/// The target after `current`, or before it, going round at the ends.
pub fn following(targets: &[(Target, Point)], current: Option<Target>, is_forward: bool) -> Option<(Target, Point)> {
    let last = targets.len().checked_sub(1)?;
    let index = match targets.iter().position(|(target, _)| Some(*target) == current) {
        Some(index) => (index + if is_forward { 1 } else { last }) % targets.len(),
        None if is_forward => 0,
        None => last,
    };
    Some(targets[index])
}
