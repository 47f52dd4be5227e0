//! What a person works on, and how it is kept.
//!
//! A [`project::Project`] is what the page shows: files and settings, with a bin, a pin, perhaps a trial, and an Undo
//! for whatever was discarded. The [`workspace::Workspace`] knows which project each view shows, and makes a draft of
//! one at its first change. The [`library::Library`] holds every draft and all lesson progress, and works out what
//! storage has yet to be told. None of them touches the browser, so all that decides whether work is kept is tested
//! natively. `www/project/storage.ts` does the reading and writing.

mod bin;
pub mod examples;
pub mod library;
pub mod listing;
mod pin;
pub mod project;
pub(crate) mod stored;
#[cfg(test)]
mod tests;
mod trial;
#[cfg(target_arch = "wasm32")]
pub(crate) mod ui;
mod undo;
pub mod workspace;

pub use bin::Replacement;
