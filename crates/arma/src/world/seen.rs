//! A part of the shared world that a machine can change for itself alone.

use tickscope_model::trace::network::MachineId;

/// What every machine sees, but for those that have used a command with a local effect.
#[derive(Clone, Default)]
pub struct Seen<T> {
    everywhere: T,
    own: Vec<(MachineId, T)>,
}

impl<T> Seen<T> {
    pub fn new(everywhere: T) -> Self {
        Self { everywhere, own: Vec::new() }
    }

    pub fn on(&self, machine: MachineId) -> &T {
        self.own.iter().find(|(viewer, _)| *viewer == machine).map_or(&self.everywhere, |(_, value)| value)
    }

    /// A global command overrules what any machine has set for itself.
    pub fn set(&mut self, value: T) {
        *self = Self::new(value);
    }

    pub fn set_on(&mut self, machine: MachineId, value: T) {
        self.own.retain(|(viewer, _)| *viewer != machine);
        self.own.push((machine, value));
    }

    pub fn versions(&self) -> impl Iterator<Item = &T> {
        [&self.everywhere].into_iter().chain(self.own.iter().map(|(_, value)| value))
    }
}
