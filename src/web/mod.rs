//! The browser side: the JavaScript API, the session's worker, and the page's frame in Yew.
//!
//! The page draws view models that come from the worker, and holds no rule of any engine. Each tool's own panel is in
//! its folder under [`crate::features`]. Here are the state that joins them ([`app`]), the layout and the widgets that
//! they share.

mod allocator;
mod api;
pub mod app;
pub mod canvas;
pub mod connection;
pub mod console;
pub mod dialogs;
pub mod drawer;
pub mod fields;
pub mod format;
pub mod frame_rate;
pub mod host;
pub mod keys;
pub mod layout;
pub mod masthead;
pub mod notices;
pub mod output;
pub mod search;
pub mod settings_form;
pub mod stage;
pub mod transport;
pub mod virtual_list;
pub mod widgets;
pub mod worker;

use wasm_bindgen::prelude::*;

use crate::features::editor::ui::EditorBridge;

/// Draws a playground inside `root`.
#[wasm_bindgen]
pub fn mount(
    root: web_sys::Element,
    #[wasm_bindgen(unchecked_param_type = "object")] host: host::Host,
    editor_bridge: JsValue,
) {
    console_error_panic_hook::set_once();
    let props = app::Props { host, editor: EditorBridge::from(editor_bridge), embedded: None };
    yew::Renderer::<app::App>::with_root_and_props(root, props).render();
}

pub fn to_js(value: &impl serde::Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).expect("JavaScript is sent only text, lists and numbers that it has")
}
