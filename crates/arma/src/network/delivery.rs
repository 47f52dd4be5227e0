//! Handling the packets that have arrived, which a machine does at the start of each frame.

use ecow::eco_format;

use super::{Leg, Packet, Payload};
use crate::game::Game;
use crate::machine::Machine;
use tickscope_base::ScriptId;
use tickscope_model::trace::network::{Delivery, Origin};

impl Machine {
    /// In the order of arrival. What the handlers send in their turn waits for another frame.
    pub(crate) fn deliver_messages(&mut self) {
        if !self.game.network.is_busy() {
            return;
        }
        let (machine, now) = (self.game.role.id, self.game.clock.frame_start);
        let until = (now, self.game.network.packets_sent);
        while let Some(packet) = self.game.network.take_arrived(machine, until) {
            if packet.leg != Leg::Relay || self.game.route(&packet.letter, now) {
                self.handle(&packet);
            }
        }
    }

    pub(crate) fn handle(&mut self, packet: &Packet) {
        let (at, scripts_before) = (self.game.clock.moment(), self.game.recorder.scripts_made());
        match &packet.letter.payload {
            Payload::Call { name, arguments, is_scheduled } => {
                self.receive_call(packet, name, arguments, *is_scheduled)
            }
            Payload::Script { file, arguments, .. } => {
                let this = self.runtime.unpack(arguments);
                self.start_at_top(*file, this);
            }
            Payload::CbaEvent { name, arguments } => {
                let this = [self.runtime.heap.store_string(name.clone()), self.runtime.unpack(arguments)];
                let (this, raise) = (self.runtime.heap.new_array(&this), crate::cba::local_event(&mut self.runtime));
                self.run_received(packet, eco_format!("CBA event {name}"), raise, this, false);
            }
            Payload::Variable { owner, name, value, serial } => {
                self.game.network.changes.hear(self.game.role.id, *owner, name, *serial);
                self.receive_variable(packet, *owner, name, value)
            }
            Payload::Event { subject, name, arguments } => self.raise(*subject, name, arguments),
            Payload::Death { unit, arguments } => self.raise_death(*unit, arguments),
            Payload::Respawn { new, old } => self.raise_respawn(*new, *old),
            Payload::SlotFilled(entity) => self.welcome_entity(*entity),
            Payload::Waypoint { group, statement } => _ = self.run_waypoint_code(*group, statement),
            Payload::Handover(thing) => self.take_over(*thing),
            Payload::Trail(effect) => self.receive_trail(packet, *effect),
            Payload::Nothing => {}
        }
        // A machine that runs no script would never collect what it is sent.
        self.runtime.collect_if_due(&self.game);
        let script = (self.game.recorder.scripts_made() > scripts_before).then_some(ScriptId(scripts_before));
        let message = packet.message(self.game.role.id);
        self.game.network.record.deliveries.push(Delivery { message, frame: self.game.clock.frame, at, script });
    }
}

impl Game {
    /// Says that the trace's newest script comes from a message. A parent is a script of the same machine, so for
    /// another's the trace has only the delivery to tell who sent it.
    pub fn credit_sender(&mut self, origin: Origin) {
        self.credit_newest(origin.span, origin.script.filter(|_| origin.machine == self.role.id));
    }
}
