//! Sweep runs a scenario again at each value of one setting. It has a worker of its own, so that playback goes on.

#[cfg(target_arch = "wasm32")]
pub(crate) mod ui;
#[cfg(target_arch = "wasm32")]
pub(crate) mod worker;
