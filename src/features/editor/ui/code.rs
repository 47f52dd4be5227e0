//! Keeps a CodeMirror view in step with the pane's properties.

use std::{cell::RefCell, rc::Rc};

use indexmap::IndexMap;
use web_sys::Element;
use yew::prelude::*;

use super::{
    EditorPaneProps, Reveal, annotations,
    bridge::{Editor, EditorBridge},
};
use crate::features::editor::highlight::Utf16Offsets;
use crate::web::to_js;

#[derive(Clone)]
pub struct CodeView {
    /// The element that the view fills.
    pub parent: NodeRef,
    editor: Rc<RefCell<Option<Editor>>>,
}

impl CodeView {
    pub fn with(&self, action: impl FnOnce(&Editor)) {
        if let Some(editor) = &*self.editor.borrow() {
            action(editor);
        }
    }
}

impl PartialEq for CodeView {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.editor, &other.editor)
    }
}

#[derive(Clone, PartialEq)]
struct ShownFile {
    files: Rc<IndexMap<String, String>>,
    path: AttrValue,
}

impl ShownFile {
    fn text(&self) -> &str {
        self.files.get(self.path.as_str()).map_or("", String::as_str)
    }

    fn position(&self, byte: u32) -> u32 {
        Utf16Offsets::new(self.text()).of(byte as usize)
    }
}

/// The effects run in this order, and each only when its inputs change: the pane renders on every painted frame.
#[hook]
pub fn use_code_view(props: &EditorPaneProps) -> CodeView {
    let code = use_mounted_view(props);
    let shown = ShownFile { files: props.files.clone(), path: props.active.clone() };

    use_effect_with((code.clone(), shown.clone(), props.read_only), |(code, shown, read_only)| {
        let exists = shown.files.contains_key(shown.path.as_str());
        code.with(|editor| editor.show(&shown.path, shown.text(), *read_only || !exists));
    });

    use_effect_with((code.clone(), shown.clone(), props.diagnostics.clone()), |(code, shown, marks)| {
        code.with(|editor| editor.set_marks(shown.text(), marks.iter().filter(|mark| *mark.path == *shown.path)));
    });

    use_effect_with((code.clone(), shown.clone(), props.findings.clone()), |(code, shown, findings)| {
        code.with(|editor| editor.set_findings(to_js(&annotations::findings(findings, &shown.path, shown.text()))));
    });

    let gutter = props.has_gutter.then(|| props.gutter.clone().filter(|gutter| *gutter.path == *shown.path));
    use_effect_with((code.clone(), shown.clone(), gutter), |(code, _, gutter)| {
        let costs = gutter.as_ref().map(|gutter| gutter.as_deref().map(annotations::costs).unwrap_or_default());
        code.with(|editor| editor.set_costs(to_js(&costs)));
    });

    let running = props.running.as_ref().filter(|(path, _)| **path == *shown.path).map(|(_, byte)| *byte);
    use_effect_with((code.clone(), shown.clone(), running), |(code, shown, running)| {
        code.with(|editor| editor.set_running(running.map(|byte| shown.position(byte))));
    });

    // A request waits for its file to be shown, and is then served once.
    let served = use_mut_ref(|| None::<Reveal>);
    use_effect_with((code.clone(), shown, props.reveal.clone()), move |(code, shown, reveal)| {
        if let Some(Reveal { path, offset, .. }) = reveal
            && **path == *shown.path
            && served.replace(reveal.clone()) != *reveal
        {
            code.with(|editor| editor.reveal(shown.position(*offset)));
        }
    });
    code
}

#[hook]
fn use_mounted_view(props: &EditorPaneProps) -> CodeView {
    let bridge = use_context::<EditorBridge>().expect("the page provides the editor bridge");
    let code = CodeView { parent: use_node_ref(), editor: use_mut_ref(|| None) };

    // The view outlives any one callback, so it reads the latest through this cell.
    let on_change = use_mut_ref(Callback::noop);
    on_change.replace(props.on_change.clone());
    let settings = use_mut_ref(|| props.settings.clone());
    settings.replace(props.settings.clone());

    let send = props.send.clone();
    use_effect_with(code.clone(), move |code| {
        let on_change = Callback::from(move |change| {
            let latest = on_change.borrow().clone();
            latest.emit(change);
        });
        let settings = Callback::from(move |()| settings.borrow().clone());
        code.editor.replace(code.parent.cast::<Element>().map(|parent| bridge.open(&parent, on_change, settings)));
        code.with(|editor| editor.report_to(&send));
        let code = code.clone();
        move || code.with(Editor::destroy)
    });
    code
}
