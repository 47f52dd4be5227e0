//! Watches for updates that cross: two machines broadcast a variable, each before it has had the other's value, and at
//! least one has worked its own out from the old one. Each then overwrites the other.

use ecow::EcoString;
use rustc_hash::FxHashMap;

use crate::game::Game;
use tickscope_model::trace::network::MachineId;
use tickscope_sqf::{Parcel, Runtime, Sent, Symbol, Type, Value};

/// The last change that was broadcast, by owner and by name in lower case.
#[derive(Clone, Default)]
pub(super) struct Changes(FxHashMap<Value, FxHashMap<EcoString, Change>>);

#[derive(Clone)]
struct Change {
    /// The network's count of packets when it was sent.
    serial: u64,
    sender: MachineId,
    /// Nil for anything but a number.
    value: Value,
    is_update: bool,
    /// The machines that have had it, or a later value, in order.
    heard_by: Vec<MachineId>,
}

impl Changes {
    pub fn forget(&mut self, owner: Value) {
        self.0.remove(&owner);
    }

    pub fn hear(&mut self, machine: MachineId, owner: Value, name: &EcoString, serial: u64) {
        let change = self.0.get_mut(&owner).and_then(|names| names.get_mut(&name.to_ascii_lowercase()));
        if let Some(change) = change.filter(|change| change.serial <= serial)
            && let Err(place) = change.heard_by.binary_search(&machine)
        {
            change.heard_by.insert(place, machine);
        }
    }
}

impl Game {
    /// A script is about to broadcast this variable.
    pub(super) fn watch_broadcast(&mut self, rt: &mut Runtime, owner: Value, symbol: Symbol, parcel: &Parcel) {
        let (sent, here) = (rt.note_sending(owner, symbol, parcel), self.role.id);
        if sent == Sent::Unchanged {
            return;
        }
        let value = Some(rt.variable(owner, symbol).without_origin()).filter(|it| it.is(Type::Number));
        let (value, is_update) = (value.unwrap_or(Value::NIL), sent == Sent::Updated);
        let change = Change { serial: self.network.packets_sent, sender: here, value, is_update, heard_by: vec![here] };
        let names = self.network.changes.0.entry(owner).or_default();
        if let Some(last) = names.insert(rt.name_of(symbol).to_ascii_lowercase(), change)
            && (is_update || last.is_update)
            && last.heard_by.binary_search(&here).is_err()
        {
            rt.note_crossing(symbol, value, self.network.role(last.sender).name.in_prose().into(), last.value);
        }
    }
}
