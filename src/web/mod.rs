//! The browser side.

mod api;
mod ui;
mod worker;
