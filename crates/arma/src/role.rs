//! Who a machine is in its mission.

use crate::world::ObjectId;
use tickscope_model::scenario::{MachineName, Mode};
use tickscope_model::trace::network::{MachineId, MachineInfo};

/// What `clientOwner` gives on a server in multiplayer.
pub const SERVER_OWNER: u32 = 2;

#[derive(Clone, Copy, Debug)]
pub struct Role {
    pub id: MachineId,
    pub name: MachineName,
    pub mode: Mode,
    /// What `clientOwner` gives.
    pub owner: u32,
    /// Null on a dedicated server.
    pub player: ObjectId,
    /// The server's frame in which a late joiner came, or else 0.
    pub joined_in: u32,
}

impl Role {
    /// The first client is 3, the headless clients follow it, and the other clients follow them.
    pub fn owner_id(name: MachineName, mode: Mode, headless_clients: u32) -> u32 {
        match name {
            MachineName::Server if mode == Mode::SinglePlayer => 0,
            MachineName::Server => SERVER_OWNER,
            MachineName::Client(1) => 3,
            MachineName::Headless(number) => 3 + number,
            MachineName::Client(number) => 2 + headless_clients + number,
        }
    }

    pub fn is_server(&self) -> bool {
        self.id == MachineId::SERVER
    }

    pub fn is_dedicated(&self) -> bool {
        self.is_server() && self.mode == Mode::Dedicated
    }

    pub fn has_interface(&self) -> bool {
        !self.is_dedicated() && !matches!(self.name, MachineName::Headless(_))
    }

    pub fn is_multiplayer(&self) -> bool {
        self.mode != Mode::SinglePlayer
    }

    pub fn did_jip(&self) -> bool {
        self.joined_in > 0
    }

    pub fn info(&self) -> MachineInfo {
        let Self { id, name, owner, joined_in, .. } = *self;
        MachineInfo { id, name, owner, has_interface: self.has_interface(), joined_in, left_in: None }
    }
}
