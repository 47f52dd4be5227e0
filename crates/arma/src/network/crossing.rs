//! Watches for updates that cross: a machine broadcasts what it worked out from a variable, while another's change to
//! it is still on its way. Each then overwrites the other.

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;

use crate::game::Game;
use tickscope_model::trace::network::MachineId;
use tickscope_sqf::{Runtime, Sent, Symbol, Type, Value};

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
    /// The machines that have had it, or a later value.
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
    pub(super) fn watch_broadcast(&mut self, rt: &mut Runtime, owner: Value, symbol: Symbol) {
        let (sent, here, value) = (rt.note_sending(owner, symbol), self.role.id, rt.variable(owner, symbol));
        if sent == Sent::Unchanged {
            return;
        }
        let number = if value.is(Type::Number) { value.without_origin() } else { Value::NIL };
        let change = Change { serial: self.network.packets_sent, sender: here, value: number, heard_by: vec![here] };
        let names = self.network.changes.0.entry(owner).or_default();
        let last = names.insert(rt.name_of(symbol).to_ascii_lowercase(), change);
        if let Some(last) = last.filter(|last| sent == Sent::Updated && !last.heard_by.contains(&here)) {
            let article = if last.sender == MachineId::SERVER { "the " } else { "" };
            let other = eco_format!("{article}{}", self.network.role(last.sender).name);
            rt.note_crossing(symbol, value, other, last.value);
        }
    }
}
