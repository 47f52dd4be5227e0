//! The playground, in Yew. It draws view models from the worker and holds no rule of any engine.

mod app;
mod arma;
mod canvas;
mod compare;
mod console;
mod dialogs;
mod drafts;
mod drawer;
pub mod editor;
mod embedded;
mod fields;
mod format;
mod frame_rate;
mod horde;
mod host;
mod keys;
mod layout;
mod lessons;
mod link;
mod masthead;
mod notices;
mod output;
mod project;
mod settings_form;
mod share;
mod stage;
mod sweep;
mod timeline;
mod transfer;
mod transport;
mod virtual_list;
mod watch;
mod why;
mod widgets;
mod zquest;

use wasm_bindgen::prelude::*;

/// Draws a playground inside `root`.
#[wasm_bindgen]
pub fn mount(
    root: web_sys::Element,
    #[wasm_bindgen(unchecked_param_type = "object")] host: host::Host,
    editor_bridge: JsValue,
) {
    console_error_panic_hook::set_once();
    let props = app::Props { host, editor: editor::EditorBridge::from(editor_bridge), embedded: None };
    yew::Renderer::<app::App>::with_root_and_props(root, props).render();
}
