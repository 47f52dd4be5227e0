//! The hunt searches the schedules that the game allows for one that breaks the scripts. It is in Sweep's drawer.

#[cfg(target_arch = "wasm32")]
pub(crate) mod ui;
