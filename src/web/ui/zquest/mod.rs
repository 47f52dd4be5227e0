//! The ZQuest view.

pub mod controls;
pub mod pad;
pub mod screen;
pub mod settings;
mod slots;
