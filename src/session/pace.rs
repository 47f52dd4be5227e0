//! Whether playback is too fast to follow, so that a summary stands in for the frames.

use super::protocol::{Position, Speed};
use super::scene::Scene;
use tickscope_base::clock::SECOND;
use tickscope_model::trace::FrameSummary;

const FOLLOWABLE_FPS: f64 = 13.0;
/// More rows than this, passing the top of the queue in a second, are only a flicker.
const FOLLOWABLE_ROWS: f64 = 120.0;
/// They must then slow to this, so that a run near the limit does not go back and forth.
const CALM_ROWS: f64 = 80.0;
/// A queue that moves on further than this has replaced all that was in sight anyway.
const SCREENFUL: u32 = 24;

#[derive(Default)]
pub struct Pace {
    is_churning: bool,
}

impl Pace {
    pub fn is_too_fast(
        &mut self,
        scene: Scene,
        position: &Position,
        playing: Option<Speed>,
        shows_queue: bool,
    ) -> bool {
        let shown_fps = match playing {
            Some(Speed::Times(speed)) if !position.ended => {
                speed * SECOND as f64 / scene.summary().set_length.max(1) as f64
            }
            _ => 0.0,
        };
        let most_rows = if self.is_churning { CALM_ROWS } else { FOLLOWABLE_ROWS };
        self.is_churning = shows_queue && shown_fps * mean_shift(scene.last_second()) > most_rows;
        self.is_churning || shown_fps > FOLLOWABLE_FPS
    }
}

/// How many places the queue moves on in a frame. One that is served whole keeps its order.
fn mean_shift(frames: &[FrameSummary]) -> f64 {
    let shift = |frame: &FrameSummary| frame.served.min(frame.queued.saturating_sub(frame.served)).min(SCREENFUL);
    f64::from(frames.iter().map(shift).sum::<u32>()) / frames.len() as f64
}
