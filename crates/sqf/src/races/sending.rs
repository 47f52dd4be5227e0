//! What a script has done to a variable that it sends to other machines. The host knows whether two messages cross.

use ecow::EcoString;

use super::brief;
use crate::{Runtime, Symbol, Type, Value};
use tickscope_base::hazard::Hazard;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sent {
    /// It is as it was last sent or received.
    Unchanged,
    /// What it held before plays no part.
    Replaced,
    /// It was worked out from what it held, or is the same array with other contents.
    Updated,
}

impl Runtime {
    /// For a variable that is about to be broadcast.
    pub fn note_sending(&mut self, owner: Value, symbol: Symbol) -> Sent {
        let (variable, value, stretch) = ((owner, symbol), self.variable(owner, symbol), self.running_stretch());
        let digest = self.heap.digest(value);
        let read = value.origin().and_then(|origin| self.races.newest_read(variable, None, origin));
        let (before, is_unassigned) = self.races.share(variable, digest);
        let is_changed_in_place = is_unassigned && value.is(Type::Array);
        self.note_race_records();
        // A sum that begins at 0 just before it is sent holds nothing of the other machines'.
        let builds_on_it = read.is_some() && !self.races.was_reset_in(variable, stretch);
        match before.map(|it| it.digest).or(read.filter(|_| builds_on_it).map(|it| it.digest)) {
            Some(before) if before == digest => Sent::Unchanged,
            // Two machines that raise one flag lose nothing.
            _ if (builds_on_it || is_changed_in_place) && !value.is(Type::Bool) => Sent::Updated,
            _ => Sent::Replaced,
        }
    }

    /// The running script sends an update of a variable, while another machine's change is on its way here.
    pub fn note_crossing(&mut self, symbol: Symbol, sent: Value, other: EcoString, coming: Value) {
        let (variable, sent, coming) = (self.name_of(symbol).clone(), brief(sent), brief(coming));
        self.note_hazard(Hazard::CrossedUpdate { variable, sent, other, coming });
        self.track_fault();
    }
}
