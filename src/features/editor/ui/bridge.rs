//! The TypeScript side of the editor, as `www/editor/index.ts` defines it.

use std::rc::Rc;

use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::Callback;

use super::{FileChange, Mark};
use crate::features::editor::assist::Cursor;
use crate::features::editor::highlight::{self, Kind, Language, Utf16Offsets, byte_at};
use crate::features::watch::ui as watch;
use crate::session::protocol::Request;
use crate::web::app::Message;
use crate::web::to_js;
use tickscope_base::diagnostic::Severity;
use tickscope_base::pasted::{self, Flaw};
use tickscope_model::scenario::Scenario;

#[wasm_bindgen]
extern "C" {
    /// The `editorBridge` object that the page passes in at mount.
    #[derive(Clone, PartialEq)]
    pub type EditorBridge;

    #[wasm_bindgen(method)]
    #[allow(clippy::too_many_arguments)]
    fn create(
        this: &EditorBridge,
        parent: &Element,
        kinds: Vec<String>,
        tokenize: &JsValue,
        line_comment: &JsValue,
        on_edit: &JsValue,
        complete: &JsValue,
        describe: &JsValue,
        repairs: &JsValue,
    ) -> Editor;

    pub type Editor;

    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, path: &str, text: &str, read_only: bool);
    #[wasm_bindgen(method, js_name = returnTo)]
    pub fn return_to(this: &Editor, path: &str);
    #[wasm_bindgen(method)]
    pub fn rename(this: &Editor, from: &str, to: &str);
    #[wasm_bindgen(method, js_name = setMarks)]
    fn set_packed_marks(this: &Editor, marks: JsValue);
    #[wasm_bindgen(method, js_name = setFindings)]
    pub fn set_findings(this: &Editor, findings: JsValue);
    #[wasm_bindgen(method, js_name = setCosts)]
    pub fn set_costs(this: &Editor, costs: JsValue);
    #[wasm_bindgen(method)]
    fn listen(this: &Editor, seek: &JsValue, watch: &JsValue);
    #[wasm_bindgen(method, js_name = setRunning)]
    pub fn set_running(this: &Editor, position: Option<u32>);
    #[wasm_bindgen(method)]
    pub fn reveal(this: &Editor, position: u32);
    #[wasm_bindgen(method)]
    pub fn focus(this: &Editor);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &Editor);
}

impl EditorBridge {
    pub(super) fn open(
        &self,
        parent: &Element,
        on_change: Callback<FileChange>,
        settings: Callback<(), Rc<Scenario>>,
    ) -> Editor {
        let tokenize = |path: String, text: String| highlight::packed_tokens(&path, &text);
        let line_comment = |path: String| Language::of(&path).map(|language| language.line_comment.to_owned());
        let on_edit = move |path, text| on_change.emit(FileChange::Edit { path, text });
        self.create(
            parent,
            Kind::NAMES.map(String::from).into(),
            &Closure::<dyn Fn(String, String) -> Vec<u32>>::new(tokenize).into_js_value(),
            &Closure::<dyn Fn(String) -> Option<String>>::new(line_comment).into_js_value(),
            &Closure::<dyn Fn(String, String)>::new(on_edit).into_js_value(),
            &question(settings.clone(), |cursor| to_js(&cursor.complete())),
            &question(settings, |cursor| to_js(&cursor.describe())),
            &Closure::<dyn Fn(String, String) -> JsValue>::new(repairs).into_js_value(),
        )
    }
}

/// The changes that mend pasted code.
fn repairs(path: String, text: String) -> JsValue {
    #[derive(Serialize)]
    struct Change {
        from: u32,
        to: u32,
        insert: &'static str,
    }

    let mut offsets = Utf16Offsets::new(&text);
    let change =
        |Flaw { bytes, plain, .. }| Change { from: offsets.of(bytes.start), to: offsets.of(bytes.end), insert: plain };
    to_js(&pasted::flaws(&path, &text).into_iter().map(change).collect::<Vec<_>>())
}

/// A function of a path, a text and a position in it.
fn question(settings: Callback<(), Rc<Scenario>>, answer: fn(&Cursor) -> JsValue) -> JsValue {
    let ask = move |path: String, text: String, position: usize| {
        answer(&Cursor { path: &path, text: &text, byte: byte_at(&text, position), settings: &settings.emit(()) })
    };
    Closure::<dyn Fn(String, String, usize) -> JsValue>::new(ask).into_js_value()
}

impl Editor {
    pub(super) fn report_to(&self, send: &Callback<Message>) {
        let (seek, watch) = (send.clone(), send.clone());
        let seek = move |frame| seek.emit(Message::Move(Request::Seek(frame)));
        let watch = move |name: String| watch.emit(watch::choose(name.into()));
        self.listen(
            &Closure::<dyn Fn(u32)>::new(seek).into_js_value(),
            &Closure::<dyn Fn(String)>::new(watch).into_js_value(),
        );
    }

    pub(super) fn set_marks<'a>(&self, text: &str, marks: impl Iterator<Item = &'a Mark>) {
        #[derive(Serialize)]
        struct Packed<'a> {
            from: u32,
            to: u32,
            severity: Severity,
            message: &'a str,
            hint: Option<&'a str>,
            #[serde(rename = "isStandIn")]
            is_stand_in: bool,
        }

        let mut offsets = Utf16Offsets::new(text);
        let pack = |mark: &'a Mark| Packed {
            from: offsets.of(mark.start as usize),
            to: offsets.of(mark.end as usize),
            severity: mark.severity,
            message: &mark.message,
            hint: mark.hint.as_deref(),
            is_stand_in: mark.is_stand_in,
        };
        let packed: Vec<_> = marks.map(pack).collect();
        self.set_packed_marks(to_js(&packed));
    }
}
