//! Turns an Arma frame into its view model.

mod follow;
pub mod fsm;
mod queue;
mod spoken;
mod summary;
mod view;

pub use view::*;
pub(super) use {queue::frame, summary::last_second, summary::summary};

use super::protocol::{Follow, Viewport};
use crate::source::Span;
use crate::trace::arma::{ArmaFrame, Row};
use crate::trace::{ScriptId, Turn, TurnEnd};

/// Every turn of the frame in order, handlers' included.
pub(super) fn turns(frame: &ArmaFrame) -> impl DoubleEndedIterator<Item = &Turn> {
    rows(frame).filter_map(|row| row.turn.as_ref())
}

/// The line to mark in the editor: that of the current turn, or else of the frame's last real work.
pub(super) fn running(frame: &ArmaFrame, turn: Option<u32>) -> Option<Span> {
    match turn {
        Some(turn) => turns(frame).nth(turn as usize)?.span,
        None => turns(frame).rfind(|turn| turn.end != TurnEnd::StillAsleep)?.span,
    }
}

/// The script being followed. One that was chosen by its row is still known after it has ended.
pub(super) fn followed(frame: &ArmaFrame, viewport: &Viewport) -> Option<ScriptId> {
    match viewport.follow.as_ref()? {
        Follow::Script(script) => Some(*script),
        Follow::Named(_) => follow::find(frame, viewport).map(|row| row.script),
    }
}

fn rows(frame: &ArmaFrame) -> impl DoubleEndedIterator<Item = &Row> {
    frame.before.iter().chain(&frame.queue).chain(&frame.after)
}
