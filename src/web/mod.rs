//! The browser side.

mod allocator;
mod api;
mod parts;
mod sweep_worker;
mod ui;
mod worker;

fn to_js(value: &impl serde::Serialize) -> wasm_bindgen::JsValue {
    serde_wasm_bindgen::to_value(value).expect("JavaScript is sent only text, lists and numbers that it has")
}
