//! The browser side.

mod api;
mod sweep_worker;
mod ui;
mod worker;
