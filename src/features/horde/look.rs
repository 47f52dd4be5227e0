//! What the person has chosen and typed beside the map. The viewport keeps it, so it outlasts a look at the queue or
//! at another view.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use tickscope_model::scenario::{HordeOptions, HordeRef, MAP_SIZE, OptionChanges, OptionsDraft};
use tickscope_model::trace::horde::Controller;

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

    /// Moves the selection and the drafts along with their hordes, as [`renumbered`] gives them.
    pub fn renumber(&mut self, moves: &BTreeMap<u32, u32>) {
        self.selected = self.selected.map(|number| *moves.get(&number).unwrap_or(&number));
        let moved: Vec<_> = moves.iter().filter_map(|(from, to)| Some((*to, self.drafts.remove(from)?))).collect();
        self.drafts.extend(moved);
    }

    /// Absent while a field is at fault.
    pub fn new_options(&self) -> Option<OptionChanges> {
        let defaults = HordeOptions::default();
        Some(self.draft(0).over(&defaults)?.changes_from(&defaults))
    }
}

/// The hordes that an edit of the scripts has given other numbers: from the old number to the new.
pub fn renumbered(before: &[Controller], now: &[Controller]) -> BTreeMap<u32, u32> {
    let scripted = now.iter().filter_map(|it| match &it.origin {
        HordeRef::Scripted(scripted) => Some((it, &scripted.creation)),
        _ => None,
    });
    let (scripted, created): (Vec<_>, Vec<_>) = scripted.unzip();
    let find = |old: &Controller| match &old.origin {
        HordeRef::Scripted(origin) => origin.find(&created).map(|index| scripted[index].number),
        origin => now.iter().find(|it| it.origin == *origin).map(|it| it.number),
    };
    before.iter().filter_map(|old| Some((old.number, find(old).filter(|new| *new != old.number)?))).collect()
}
