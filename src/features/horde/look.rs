//! What the person has chosen and typed beside the map. The viewport keeps it, so it outlasts a look at the queue or
//! at another view.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use tickscope_model::scenario::{HordeOptions, MAP_SIZE, OptionChanges, OptionsDraft};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// A horde's number. Absent for the form of a new horde.
    pub selected: Option<u32>,
    /// By horde, with the new one's under 0, so that a look at another horde loses nothing.
    pub drafts: BTreeMap<u32, OptionsDraft>,
    /// Of a new horde, as typed.
    pub position: String,
}

impl Default for Look {
    fn default() -> Self {
        Self { selected: Some(1), drafts: BTreeMap::new(), position: format!("{0}, {0}", MAP_SIZE / 2.0) }
    }
}

impl Look {
    pub fn draft(&self, horde: u32) -> OptionsDraft {
        self.drafts.get(&horde).cloned().unwrap_or_default()
    }

    /// Absent while a field is at fault.
    pub fn new_options(&self) -> Option<OptionChanges> {
        let defaults = HordeOptions::default();
        Some(self.draft(0).over(&defaults)?.changes_from(&defaults))
    }
}
