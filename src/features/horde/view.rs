//! What the page draws of the hordes.

use serde::{Deserialize, Serialize};

use crate::features::arma::ArmaView;
use tickscope_base::clock::Nanos;
use tickscope_model::trace::horde::{HordeFrame, HordeState, HordeTotals};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HordeView {
    pub frame: HordeFrame,
    /// Any other machine has only what it was sent, and so no totals, controllers, pass or chart.
    pub is_server: bool,
    pub totals: HordeTotals,
    /// One for each of the frame's controllers.
    pub controllers: Vec<ControllerRow>,
    pub pass: Option<PassView>,
    pub chart: Chart,
    /// Without its rows. It is a summary while frames pass too fast to follow, and then the pass is a sample.
    pub scheduler: ArmaView,
    /// The state in a few sentences, for a screen reader.
    pub spoken: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ControllerRow {
    pub number: u32,
    pub state: HordeState,
    /// 0 is endless.
    pub waves: u32,
    pub limit: u32,
    pub progress: Progress,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub wave: u32,
    pub remaining: u32,
    pub counts: HordeTotals,
}

/// What a controller did in the latest pass, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason {
    /// Short enough for a list of 32.
    pub brief: String,
    pub full: String,
    /// Whether a launch that was due came to nothing.
    pub is_stalled: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PassView {
    pub frame: u32,
    pub gap: Nanos,
    /// Since it ran.
    pub age: Nanos,
    pub steps: [Step; 3],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub text: String,
    pub did_something: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chart {
    /// From frame 1, as far as the run is known. Each is the greatest of `stride` frames, so no peak is lost.
    pub points: Vec<HordeTotals>,
    pub stride: u32,
}
