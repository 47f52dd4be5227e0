//! What the page draws of a mission's machines.

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use crate::features::arma::ArmaView;
use tickscope_model::scenario::MachineName;
use tickscope_model::trace::network::MachineId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MachinesView {
    /// By id, for every machine that the run ever has.
    pub tiles: Vec<Tile>,
    pub traffic: Traffic,
    /// The queue that stands beside the chosen machine's.
    pub beside: Option<ArmaView>,
}

impl MachinesView {
    pub fn name(&self, machine: MachineId) -> Option<MachineName> {
        self.tiles.get(machine.index()).map(|tile| tile.name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tile {
    pub name: MachineName,
    pub presence: Presence,
    /// By the playhead.
    pub has_error: bool,
}

/// Its frames are the server's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    Joins(u32),
    Here { fps: u32, budget_percent: u8 },
    Left(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Traffic {
    /// Only so many are drawn, however busy the network is.
    pub dots: Vec<Dot>,
    pub words: EcoString,
}

/// The messages that are at one point of one link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Dot {
    pub from: MachineId,
    pub to: MachineId,
    pub is_call: bool,
    /// How far it has come. Absent if it stands for the traffic of a whole second.
    pub percent: Option<u8>,
}
