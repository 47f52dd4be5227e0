//! What the server keeps for late joiners: each variable as it was last broadcast, and the JIP queue.

use std::rc::Rc;

use ecow::EcoString;
use rustc_hash::FxHashMap;

use super::{Leg, Letter, Network, Packet, Payload, net_id};
use crate::ordered::Ordered;
use crate::role::Role;
use crate::world::World;
use tickscope_base::clock::Nanos;
use tickscope_sqf::Value;

/// What the server does with a letter after passing it on.
#[derive(Clone, PartialEq, Eq)]
pub enum Keep {
    No,
    /// It is a variable's broadcast to all.
    Variable,
    /// It takes the place of whatever the JIP queue has under this id.
    Queued(EcoString),
    /// The entry with this id leaves the JIP queue.
    Remove(EcoString),
}

#[derive(Clone, Default)]
pub(super) struct Kept {
    /// By owner, and name in lower case.
    variables: Ordered<(Value, EcoString), Rc<Letter>>,
    /// Each owner's names in `variables`, so that they can go with it.
    names: FxHashMap<Value, Vec<EcoString>>,
    queue: Ordered<EcoString, Rc<Letter>>,
    bytes: u64,
}

impl Kept {
    pub fn file(&mut self, letter: &Rc<Letter>) {
        let replaced = match (&letter.keep, &letter.payload) {
            (Keep::Variable, Payload::Variable { owner, name, .. }) => {
                let name = name.to_ascii_lowercase();
                let replaced = self.variables.push((*owner, name.clone()), Rc::clone(letter));
                if replaced.is_none() {
                    self.names.entry(*owner).or_default().push(name);
                }
                replaced
            }
            (Keep::Queued(id), _) => self.queue.push(id.clone(), Rc::clone(letter)),
            (Keep::Remove(id), _) => {
                let removed = self.queue.remove(id);
                return self.release(removed);
            }
            _ => return,
        };
        self.bytes += letter.payload.bytes() as u64;
        self.release(replaced);
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    fn release(&mut self, letter: Option<Rc<Letter>>) {
        self.bytes -= letter.map_or(0, |letter| letter.payload.bytes() as u64);
    }
}

impl Network {
    /// Drops the variables and the JIP entry of an object or a group that is gone.
    pub fn forget(&mut self, thing: Value) {
        self.changes.forget(thing);
        let kept = &mut self.kept;
        for name in kept.names.remove(&thing).unwrap_or_default() {
            let removed = kept.variables.remove(&(thing, name));
            kept.release(removed);
        }
        let removed = kept.queue.remove(&net_id(thing));
        kept.release(removed);
    }

    /// What a machine that joins `now` receives as it loads: the variables, and then its part of the JIP queue.
    pub fn welcome(&self, role: &Role, world: &World, now: Nanos) -> Vec<Packet> {
        let letters = self.kept.variables.values().chain(self.kept.queue.values());
        let letters = letters.filter(|letter| letter.targets.include(role, world));
        letters.map(|letter| Packet { letter: Rc::clone(letter), arrives: now, leg: Leg::Jip }).collect()
    }
}
