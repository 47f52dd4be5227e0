//! Message strings. A quest's own texts are unknown, so each shows its number.

use ecow::{EcoString, eco_format};

use super::World;
use super::hero::{BUTTON_A, has_button};

/// How long a finished message stays if nobody presses A.
const LINGER_FRAMES: usize = 30;

#[derive(Clone, Debug)]
pub struct Message {
    pub number: i32,
    /// ASCII alone.
    text: EcoString,
    /// One letter appears in each.
    frames: usize,
    /// It stays until it is taken away.
    is_held: bool,
}

impl Message {
    pub fn shown(&self) -> EcoString {
        self.text[..self.frames.min(self.text.len())].into()
    }
}

impl World {
    pub fn has_message(&self) -> bool {
        self.message.is_some()
    }

    /// Shows a message that stays, or takes that one away. A script's message is left to run its course.
    pub fn show_message(&mut self, shown: bool) {
        if shown != self.message.as_ref().is_some_and(|message| message.is_held) {
            let text = "A message is on the screen.".into();
            self.message = shown.then_some(Message { number: 1, text, frames: 0, is_held: true });
        }
    }

    /// `Screen->Message`. String 0 closes the message.
    pub(super) fn open_message(&mut self, number: i32) {
        if !self.message.as_ref().is_some_and(|message| message.is_held) {
            let text = eco_format!("This is message string {number}.");
            self.message = (number > 0).then_some(Message { number, text, frames: 0, is_held: false });
        }
    }

    pub(super) fn advance_message(&mut self) {
        let Some(message) = &mut self.message else { return };
        message.frames = message.frames.saturating_add(1);
        let lingered = message.frames.saturating_sub(message.text.len());
        if !message.is_held && (lingered >= LINGER_FRAMES || lingered > 0 && has_button(self.input.pressed, BUTTON_A)) {
            self.message = None;
        }
    }
}
