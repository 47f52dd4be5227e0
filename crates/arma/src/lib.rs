//! Arma 3: its machines, their frames and schedulers, and the small world that they share.
//!
//! A [`Mission`] is a server and any number of clients. Each is a *machine*, with an SQF runtime, clocks, a scheduler
//! and handlers of its own, so a script sees only what its own machine has. They share the *world* of objects, groups
//! and markers, and the *network*, which carries copies of values between them.
//!
//! To follow a run, read `mission/mod.rs` for the order of the machines' frames, `start_up.rs` for frame 0,
//! `machine.rs` for one frame, and `cycle.rs` for the scheduler's 3 ms. A command is a row in a table, and is given the
//! `Game`: all of a machine but its runtime. The language itself is `tickscope_sqf`, which knows none of this.

mod activity;
mod background;
mod cba;
mod clock;
mod commands;
pub mod config;
mod cycle;
mod description;
mod editor;
mod events;
pub mod fsm;
mod game;
mod handlers;
mod horde;
mod library;
mod lifecycle;
mod machine;
mod mission;
mod network;
mod observing;
mod ordered;
mod pending;
mod programs;
mod recorder;
pub mod reference;
mod respawn;
mod role;
mod scheduler;
mod script;
mod sqs;
mod start_up;
mod triggers;
mod unscheduled;
mod user_actions;
mod watchdog;
mod world;

pub use cycle::BUDGET;
pub use horde::{MOST_JOBS, PASS_PERIOD};
pub use mission::{Mission, check, is_modelled};
pub use start_up::ENTRIES;
pub use world::Terrain;
