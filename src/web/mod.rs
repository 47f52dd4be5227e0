//! The browser side.

mod api;
