//! The editor: its colours, completion and hover, and the tree of files. CodeMirror itself is driven from `www/editor`.

pub mod assist;
pub mod file_tree;
pub mod highlight;
pub mod names;
#[cfg(target_arch = "wasm32")]
pub(crate) mod ui;
