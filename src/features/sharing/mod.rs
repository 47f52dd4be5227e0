//! Showing a run to somebody else, as a link or inside another page.

#[cfg(target_arch = "wasm32")]
pub(crate) mod embedded;
pub mod link;
#[cfg(target_arch = "wasm32")]
pub(crate) mod ui;
