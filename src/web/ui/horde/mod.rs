//! The horde view.

mod copy;
pub mod form;
pub mod map;
mod option_field;
pub mod world_form;
