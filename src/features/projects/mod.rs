//! What a person works on: the examples, their own projects, and how those are kept, dropped in and downloaded.

#[cfg(target_arch = "wasm32")]
pub(crate) mod drafts;
pub mod examples;
#[cfg(target_arch = "wasm32")]
pub(crate) mod project;
#[cfg(target_arch = "wasm32")]
pub(crate) mod ui;
