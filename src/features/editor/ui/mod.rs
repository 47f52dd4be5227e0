//! The editor pane: file tabs above a CodeMirror view. The parent owns the files and is told of every change.

mod annotations;
mod bridge;
mod code;
mod file_bar;
mod name_form;
mod pane;
mod tabs;
mod tree;

use std::rc::Rc;

use ecow::EcoString;
use indexmap::IndexMap;
use yew::prelude::*;

pub use self::bridge::EditorBridge;
pub use self::pane::pane;
use self::{code::use_code_view, file_bar::FileBar, tabs::Tab};
pub use crate::features::projects::project::FileChange;
use crate::features::watch::Gutter;
use crate::session::protocol::{Location, Problem};
use crate::web::app::Message;
use tickscope_base::diagnostic::Severity;
use tickscope_model::scenario::Scenario;

#[derive(Properties, PartialEq)]
pub struct EditorPaneProps {
    pub files: Rc<IndexMap<String, String>>,
    /// The path of the file that is shown.
    pub active: AttrValue,
    /// For the costs that completion and hover show.
    pub settings: Rc<Scenario>,
    /// The paths of the files that have a tab.
    pub tabs: Vec<String>,
    /// What `FileChange::Restore` would take back, in words.
    pub undoable: Option<AttrValue>,
    #[prop_or_default]
    pub diagnostics: Rc<Vec<Mark>>,
    #[prop_or_default]
    pub findings: Rc<Vec<Problem>>,
    /// Whether there is room for the lines' costs, which may be yet to come.
    #[prop_or_default]
    pub has_gutter: bool,
    #[prop_or_default]
    pub gutter: Option<Rc<Gutter>>,
    /// For going to a finding's frame, and watching the name at the cursor.
    #[prop_or_default]
    pub send: Callback<Message>,
    /// The path and a byte offset of the running line.
    #[prop_or_default]
    pub running: Option<(EcoString, u32)>,
    #[prop_or_default]
    pub reveal: Option<Reveal>,
    #[prop_or_default]
    pub read_only: bool,
    pub on_select: Callback<String>,
    pub on_close: Callback<String>,
    pub on_change: Callback<FileChange>,
}

/// A diagnostic at a range of bytes. The range may be from an older text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub path: EcoString,
    pub start: u32,
    pub end: u32,
    pub severity: Severity,
    pub message: EcoString,
    pub hint: Option<EcoString>,
    /// Such a mark is quiet, and has no message.
    pub is_stand_in: bool,
}

impl Mark {
    pub fn stand_in(Location { path, bytes, .. }: &Location) -> Self {
        let (path, message) = (path.clone(), EcoString::new());
        Self {
            path,
            start: bytes.start,
            end: bytes.end,
            severity: Severity::Note,
            message,
            hint: None,
            is_stand_in: true,
        }
    }
}

/// A request to scroll to a byte and put the cursor there. A new `nonce` repeats it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reveal {
    pub path: EcoString,
    pub offset: u32,
    pub nonce: u32,
}

#[function_component]
pub fn EditorPane(props: &EditorPaneProps) -> Html {
    let code = use_code_view(props);

    let errors = props.diagnostics.iter().filter(|mark| mark.severity == Severity::Error);
    let broken: Rc<[EcoString]> = errors.map(|mark| mark.path.clone()).collect();
    let tab = |path: &String| Tab {
        path: path.clone(),
        has_errors: broken.iter().any(|broken| broken == path),
        is_running: props.running.as_ref().is_some_and(|(running, _)| running == path),
    };
    let tabs: Rc<[Tab]> = props.tabs.iter().map(tab).collect();

    // The view changes file at once. Yew may yield before the properties catch up, and keys typed meanwhile would go
    // to the previous file.
    let on_change = use_callback((props.on_change.clone(), code.clone()), |change, (on_change, code)| {
        match &change {
            FileChange::Add { path, text } => code.with(|editor| editor.show(path, text, false)),
            FileChange::Rename { from, to } => code.with(|editor| editor.rename(from, to)),
            _ => {}
        }
        on_change.emit(change);
    });
    let on_select = use_callback((props.on_select.clone(), code.clone()), |path: String, (on_select, code)| {
        code.with(|editor| editor.return_to(&path));
        on_select.emit(path);
    });
    let on_done = use_callback(code.clone(), |(), code| code.with(|editor| editor.focus()));

    html! {
        <div class="editor">
            <FileBar
                {tabs}
                {broken}
                undoable={props.undoable.clone()}
                on_close={props.on_close.clone()}
                files={props.files.clone()}
                active={props.active.clone()}
                read_only={props.read_only}
                {on_select}
                {on_change}
                {on_done}
            />
            <div class="editor-code" role="tabpanel" aria-label={props.active.clone()} ref={code.parent.clone()} />
        </div>
    }
}
