//! The browser side.

mod api;
mod parts;
mod sweep_worker;
mod ui;
mod worker;
