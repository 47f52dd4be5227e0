//! The horde view.

mod copy;
pub mod form;
mod option_field;
pub mod world_form;
