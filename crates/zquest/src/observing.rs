//! The engine's part in an observed replay: which step it is, and what it does to a watched member.

use ecow::EcoString;

use super::Engine;
use super::game::Game;
use tickscope_base::observation::{Holder, How, Interest, Notes, Observation, Shown};
use tickscope_base::source::Span;

impl Engine {
    pub fn observe(&mut self, interest: Interest) {
        self.machine.observe(interest);
        if let Some(notes) = self.machine.notes() {
            note_member(&self.game, notes, How::Found, None);
        }
    }

    pub fn take_observation(&mut self) -> Observation {
        self.machine.notes().map(Notes::take).unwrap_or_default()
    }

    pub fn variable_names(&self) -> Vec<EcoString> {
        let mut members = Vec::new();
        self.game.world.watched(&mut members);
        let mut names = self.machine.variable_names();
        names.extend(members.into_iter().map(|(name, _)| name));
        names.extend(self.game.world.members_among(&self.game.program.names));
        names
    }

    /// Notes what the engine has done to the watched member since it was last looked at.
    pub(super) fn observe_world(&mut self) {
        if let Some(notes) = self.machine.notes() {
            notes.script = None;
            note_member(&self.game, notes, How::Assigned, None);
        }
    }

    pub(super) fn observe_step(&mut self) {
        if let Some(notes) = self.machine.notes() {
            // Start-up has a stop of its own before frame 1's steps.
            notes.move_to(self.game.recorder.steps() - 1 + u32::from(self.game.recorder.frame() == 1));
            notes.step = (self.game.moment.point, self.game.moment.label);
        }
    }
}

/// Notes the watched member if it has changed, or if its sprite is gone.
pub fn note_member(game: &Game, notes: &mut Notes, how: How, span: Option<Span>) {
    let path = &notes.interest.variable;
    if !path.contains("->") {
        return;
    }
    let value = match game.world.peek(path, &game.program.names) {
        Some(value) => Shown::from(value),
        None if notes.has_seen(Holder::Global) => Shown { text: "gone".into(), number: None },
        None => return,
    };
    if notes.is_news(Holder::Global, &value) {
        notes.write(Holder::Global, EcoString::new(), value, how, span);
    }
}
