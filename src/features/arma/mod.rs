//! Turns an Arma frame into its view model.

mod follow;
pub mod fsm;
mod queue;
mod spoken;
mod summary;
#[cfg(target_arch = "wasm32")]
pub(crate) mod ui;
mod view;

pub use view::*;
pub(crate) use {queue::frame, summary::summary};

use crate::session::protocol::{Follow, Viewport};
use crate::session::scene::Scene;
use tickscope_base::ScriptId;
use tickscope_base::source::Span;
use tickscope_model::scenario::MachineName;
use tickscope_model::trace::arma::{ArmaFrame, Row};
use tickscope_model::trace::{Turn, TurnEnd};

/// Every turn of the frame in order, handlers' included.
pub(crate) fn turns(frame: &ArmaFrame) -> impl DoubleEndedIterator<Item = &Turn> {
    rows(frame).filter_map(|row| row.turn.as_ref())
}

/// The line to mark in the editor: that of the current turn, or else of the frame's last real work.
pub(crate) fn running(frame: &ArmaFrame, turn: Option<u32>) -> Option<Span> {
    match turn {
        Some(turn) => turns(frame).nth(turn as usize)?.span,
        None => turns(frame).rfind(|turn| turn.end != TurnEnd::StillAsleep)?.span,
    }
}

/// The script being followed. One that was chosen by its row is still known after it has ended.
pub(crate) fn followed(frame: &ArmaFrame, viewport: &Viewport) -> Option<ScriptId> {
    match viewport.follow.as_ref()? {
        Follow::Script(script) => Some(*script),
        Follow::Named(_) => follow::find(frame, viewport).map(|row| row.script),
    }
}

fn machine_name(scene: Scene) -> Option<MachineName> {
    scene.run.trace.machine_name(scene.machine).filter(|_| super::machines::are_several(&scene.run.scenario))
}

fn rows(frame: &ArmaFrame) -> impl DoubleEndedIterator<Item = &Row> {
    frame.before.iter().chain(&frame.queue).chain(&frame.after)
}
