//! What a script has done to a variable that it sends to other machines. The host knows whether two messages cross.

use ecow::EcoString;

use super::{Start, brief};
use crate::data::types::{ARRAY, HASH_MAP};
use crate::{Runtime, Symbol, Type, Value};
use tickscope_base::hazard::{Clash, Hazard};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sent {
    /// It is as it was last sent or received.
    Unchanged,
    /// What it held before plays no part.
    Replaced,
    /// The script has just given it a first value, because it had none.
    Defaulted,
    /// It was worked out from what it held, or is the same container with other contents.
    Updated,
}

impl Runtime {
    /// For a variable that is about to be sent as the parcel with this [digest](crate::Parcel::digest).
    pub fn note_sending(&mut self, owner: Value, symbol: Symbol, parcel: u64) -> Sent {
        let (variable, value, stretch) = ((owner, symbol), self.variable(owner, symbol), self.running_stretch());
        let (digest, start) = (self.heap.digest(value), self.races.start_in(variable, stretch));
        // A sum or a list that begins just before it is sent holds nothing of the other machines'.
        let is_new = start == Some(Start::Afresh);
        let read = value.origin().and_then(|origin| self.races.newest_read(variable, None, origin)).filter(|_| !is_new);
        let is_changed_in_place = !is_new
            && ARRAY.or(HASH_MAP).holds(value)
            && self.races.is_changed_in_place(variable, value, digest, parcel);
        let before = self.races.share(variable, value, parcel);
        self.note_race_records();
        match before {
            Some(before) if before == parcel => Sent::Unchanged,
            // A count that starts from its default is an update, though two machines reach the same number.
            _ if start == Some(Start::Default) && !(read.is_some() && value.is(Type::Number)) => Sent::Defaulted,
            _ if is_changed_in_place => Sent::Updated,
            None if read.is_some_and(|read| read.digest == digest) => Sent::Unchanged,
            // Two machines that raise one flag lose nothing.
            _ if read.is_some() && !value.is(Type::Bool) => Sent::Updated,
            _ => Sent::Replaced,
        }
    }

    /// The running script sends a variable, though another machine's change has not come here.
    pub fn note_crossing(&mut self, symbol: Symbol, sent: Value, other: EcoString, coming: Value, clash: Clash) {
        let (variable, sent, coming) = (self.name_of(symbol).clone(), brief(sent), brief(coming));
        self.note_hazard(Hazard::CrossedUpdate { variable, sent, other, coming, clash });
        self.track_fault();
    }
}
