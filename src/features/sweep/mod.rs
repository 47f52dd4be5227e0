//! Sweep runs a scenario again at each value of one setting. Its drawer also holds the [hunt](super::hunt).

#[cfg(target_arch = "wasm32")]
pub(crate) mod ui;
