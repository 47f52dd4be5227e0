//! The hordes' view: the map, the forms, and the panels around them.

mod broadcasts;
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
use tickscope_model::scenario::MOST_CONTROLLERS;

/// A second click within this time is part of the first, and must not create or kill again.
const DOUBLE_CLICK_MS: f64 = 500.0;

fn no_room() -> String {
    format!("{MOST_CONTROLLERS} hordes are running or paused, which is the limit. Stop or remove one first.")
}

/// The class that sets `--hue` to a controller's colour.
fn horde_hue(controller: Option<u32>) -> Option<&'static str> {
    controller.map(|number| hue(Family(number.saturating_sub(1))))
}
