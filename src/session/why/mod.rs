//! The why panel's side of a session.

use serde::{Deserialize, Serialize};

use super::tools::{Moment, Tool};

/// What the page wants to see of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {}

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
