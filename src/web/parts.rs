//! A release of the page is a core, and parts that load on demand. `xtask/src/split` cuts them, and `www/parts.ts`
//! loads them.

use std::cell::RefCell;

use js_sys::Function;
use wasm_bindgen::prelude::*;

thread_local! {
    static LOADER: RefCell<Option<Function>> = const { RefCell::new(None) };
}

/// `load` takes a part's number and the slot of the function that is wanted, and must have loaded it when it returns.
#[wasm_bindgen(js_name = onMissingPart)]
pub fn on_missing_part(load: Function) {
    LOADER.set(Some(load));
}

/// Called in place of a function whose part has not been loaded.
#[wasm_bindgen]
pub fn load_part(part: u32, slot: u32) {
    let load = LOADER.with_borrow(Clone::clone).expect_throw("a split module needs onMissingPart");
    if let Err(error) = load.call2(&JsValue::UNDEFINED, &part.into(), &slot.into()) {
        wasm_bindgen::throw_val(error);
    }
}
