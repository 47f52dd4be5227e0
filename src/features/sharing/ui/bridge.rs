//! What links need from the page. `www/sharing.ts` is the other side.

use wasm_bindgen::prelude::*;
use yew::Callback;

use crate::web::host::Host;

/// Takes either a text, or the reason why there is none.
pub type OnText = Closure<dyn Fn(Option<String>, Option<String>)>;

#[wasm_bindgen]
extern "C" {
    /// Calls back with the JSON of each link that the page's address is given.
    #[wasm_bindgen(method, js_name = onLink)]
    pub fn on_link(this: &Host, take: &OnText);

    #[wasm_bindgen(method, js_name = leaveLink)]
    pub fn leave_link(this: &Host);

    /// Without its query or fragment.
    #[wasm_bindgen(method, js_name = pageAddress)]
    pub fn page_address(this: &Host) -> String;

    /// Whether that address means something only on this computer.
    #[wasm_bindgen(method, js_name = isPageLocal)]
    pub fn is_page_local(this: &Host) -> bool;

    /// Whether the page is the single-file build, which has no other files beside it.
    #[wasm_bindgen(method, js_name = isSingleFile)]
    pub fn is_single_file(this: &Host) -> bool;

    /// Calls back with a fragment, for the latest call alone.
    #[wasm_bindgen(method, js_name = packLink)]
    pub fn pack_link(this: &Host, json: &str, take: &OnText);

    #[wasm_bindgen(method)]
    pub fn copy(this: &Host, text: &str, done: &Closure<dyn Fn(bool)>);
}

pub fn outcome(take: Callback<Result<String, String>>) -> OnText {
    Closure::new(move |text: Option<String>, reason: Option<String>| take.emit(text.ok_or(reason.unwrap_or_default())))
}
