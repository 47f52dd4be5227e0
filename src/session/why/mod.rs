//! The why panel's side of a session.

use serde::{Deserialize, Serialize};

use super::tools::{Moment, Tool};
pub use crate::insight::why::Subject;

/// What the page wants to see of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// Without one, it explains the followed script, the running turn or the frame.
    pub subject: Option<Subject>,
    /// Where each link that was followed set out from, oldest first.
    pub trail: Vec<Visit>,
}

/// A subject and a place of the playhead, to come back to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Visit {
    pub subject: Option<Subject>,
    pub frame: u32,
    pub turn: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {}

#[derive(Default)]
pub struct Why {}

impl Why {
    pub fn view(&mut self, _at: Moment) -> Option<View> {
        None
    }
}

impl Tool for Why {
    fn forget_from(&mut self, _frame: u32) {}
}
