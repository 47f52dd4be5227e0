//! "Copy as SQF". Where the browser refuses the clipboard, it shows the text, selected.

use wasm_bindgen::prelude::*;
use yew::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Writing;
    /// Throws on a page that is not secure, which has no clipboard.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    fn write_text(text: &str) -> Result<Writing, JsValue>;
    #[wasm_bindgen(method)]
    fn then(this: &Writing, on_written: &JsValue, on_refused: &JsValue);

    type TextArea;
    #[wasm_bindgen(method)]
    fn focus(this: &TextArea);
    #[wasm_bindgen(method)]
    fn select(this: &TextArea);
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Absent while a field is at fault.
    pub text: Option<String>,
}

#[derive(Default)]
pub struct CopySqf {
    /// For the present text, once the person has asked.
    was_written: Option<bool>,
    area: NodeRef,
}

impl Component for CopySqf {
    type Message = bool;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn changed(&mut self, _: &Context<Self>, _: &Props) -> bool {
        self.was_written = None;
        true
    }

    fn update(&mut self, _: &Context<Self>, was_written: bool) -> bool {
        self.was_written = Some(was_written);
        true
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        if let Some(area) = self.area.get().map(JsCast::unchecked_into::<TextArea>) {
            area.focus();
            area.select();
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (text, link) = (&context.props().text, context.link().clone());
        let copied = text.clone();
        let onclick = move |_| {
            let report = |was_written: bool| {
                let link = link.clone();
                Closure::once_into_js(move || link.send_message(was_written))
            };
            match copied.as_deref().map(write_text) {
                Some(Ok(writing)) => writing.then(&report(true), &report(false)),
                Some(Err(_)) => link.send_message(false),
                None => {}
            }
        };
        html! {
            <>
                <button class="button" type="button" aria-disabled={text.is_none().then_some("true")} {onclick}>
                    { "Copy as SQF" }
                </button>
                <span class="horde-copied" role="status">if self.was_written == Some(true) { { "Copied" } }</span>
                if self.was_written == Some(false) {
                    <label class="horde-sqf">
                        { "The browser refused the clipboard. Copy the call from here." }
                        <textarea ref={&self.area} readonly=true rows="6" value={text.clone()} />
                    </label>
                }
            </>
        }
    }
}
