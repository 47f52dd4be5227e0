//! The hordes' view: the map, the forms, and the panels around them.

mod chart;
mod controllers;
mod copy;
mod form;
mod jobs;
pub mod map;
mod option_field;
mod pass;
mod stage;
mod world_form;

pub use stage::HordeStage;
pub use world_form::WorldForm;

use crate::session::protocol::Family;
use crate::web::widgets::hue;

/// The class that sets `--hue` to a controller's colour.
fn horde_hue(controller: Option<u32>) -> Option<&'static str> {
    controller.map(|number| hue(Family(number.saturating_sub(1))))
}
