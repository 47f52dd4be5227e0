//! Watches for updates that cross: two machines send a variable, each before it has had the other's value, and at
//! least one has worked its own out from the old one, or from there being none. One then overwrites the other.

use ecow::EcoString;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::game::Game;
use tickscope_base::hazard::Clash;
use tickscope_model::trace::network::MachineId;
use tickscope_sqf::{Parcel, Runtime, Sent, Symbol, Type, Value};

/// By owner, and by name in lower case.
#[derive(Clone, Default)]
pub(super) struct Changes {
    last: FxHashMap<Value, FxHashMap<EcoString, Change>>,
    /// The server has a handler for these globals, which sees each value before the next replaces it.
    handled: FxHashSet<EcoString>,
}

#[derive(Clone)]
struct Change {
    /// The network's count of packets when it was sent.
    serial: u64,
    sender: MachineId,
    /// Nil for anything but a number.
    value: Value,
    digest: u64,
    sent: Sent,
    is_broadcast: bool,
    /// The machines that have had it, or a later value, in order.
    heard_by: Vec<MachineId>,
}

impl Changes {
    pub fn forget(&mut self, owner: Value) {
        self.last.remove(&owner);
    }

    pub fn note_servers_handler(&mut self, global: &str) {
        self.handled.insert(global.to_ascii_lowercase().into());
    }

    pub fn hear(&mut self, machine: MachineId, owner: Value, name: &EcoString, serial: u64) {
        let change = self.last.get_mut(&owner).and_then(|names| names.get_mut(&name.to_ascii_lowercase()));
        if let Some(change) = change.filter(|change| change.serial <= serial)
            && let Err(place) = change.heard_by.binary_search(&machine)
        {
            change.heard_by.insert(place, machine);
        }
    }
}

impl Change {
    /// For a change that its sender made without having had `earlier`.
    fn clash_with(&self, earlier: &Self) -> Option<Clash> {
        let (is_alike, either) = (self.digest == earlier.digest, |sent| self.sent == sent || earlier.sent == sent);
        (either(Sent::Updated) || (either(Sent::Defaulted) && !is_alike)).then_some(match earlier.is_broadcast {
            false => Clash::AtServer,
            true if is_alike => Clash::Alike,
            true => Clash::Overwriting,
        })
    }
}

impl Game {
    /// A script is about to broadcast this variable, or else to send a global to the server alone.
    pub(super) fn watch_sending(
        &mut self,
        rt: &mut Runtime,
        (owner, symbol): (Value, Symbol),
        parcel: &Parcel,
        is_broadcast: bool,
    ) {
        let (name, Changes { last, handled }) = (rt.name_of(symbol).to_ascii_lowercase(), &mut self.network.changes);
        // A variable that nobody has broadcast is each client's own, and one with a handler carries messages.
        let is_common = || last.get(&owner).is_some_and(|names| names.contains_key(&name)) && !handled.contains(&name);
        if !is_broadcast && !is_common() {
            return;
        }
        let (digest, here) = (parcel.digest(), self.role.id);
        let sent = rt.note_sending(owner, symbol, digest);
        if sent == Sent::Unchanged || (!is_broadcast && sent != Sent::Updated) {
            return;
        }
        let value = Some(rt.variable(owner, symbol).without_origin()).filter(|it| it.is(Type::Number));
        let (value, serial) = (value.unwrap_or(Value::NIL), self.network.packets_sent);
        let change = Change { serial, sender: here, value, digest, sent, is_broadcast, heard_by: vec![here] };
        let names = last.entry(owner).or_default();
        let unheard = names.get(&name).filter(|earlier| earlier.heard_by.binary_search(&here).is_err());
        let crossed = unheard.and_then(|earlier| Some((earlier.sender, earlier.value, change.clash_with(earlier)?)));
        names.insert(name, change);
        if let Some((other, coming, clash)) = crossed {
            rt.note_crossing(symbol, value, self.network.role(other).name.in_prose().into(), coming, clash);
        }
    }
}
