//! Everything around the code: the tabs, the tree, and adding, renaming, deleting and restoring files.

use std::rc::Rc;

use ecow::EcoString;
use indexmap::IndexMap;
use yew::prelude::*;

use super::{
    FileChange,
    name_form::NameForm,
    tabs::{Tab, TabList},
    tree::FileTree,
};
use crate::features::projects::project::FEW_FILES;

const PLUS: &str = "M8 3v10M3 8h10";
const SIDEBAR: &str = "M2.5 3h11v10h-11zM6.5 3v10";
pub const PENCIL: &str = "M3 13l.7-3L11 2.7 13.3 5 6 12.3zM9.5 4.2l2.3 2.3";
pub const BIN: &str = "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9";
pub const CROSS: &str = "M5 5l6 6M11 5l-6 6";

#[derive(Properties, PartialEq)]
pub struct FileBarProps {
    pub tabs: Rc<[Tab]>,
    pub files: Rc<IndexMap<String, String>>,
    pub broken: Rc<[EcoString]>,
    pub active: AttrValue,
    pub undoable: Option<AttrValue>,
    pub read_only: bool,
    pub on_select: Callback<String>,
    pub on_close: Callback<String>,
    pub on_change: Callback<FileChange>,
    /// The control that had the focus is going away.
    pub on_done: Callback<()>,
}

#[derive(Default)]
pub struct FileBar {
    naming: Option<Naming>,
    /// Absent until the person has chosen.
    wants_tree: Option<bool>,
}

pub enum Naming {
    NewFile,
    /// A file or a folder.
    Rename(AttrValue),
}

pub enum Message {
    StartNaming(Naming),
    FinishNaming(Option<String>),
    Change(FileChange),
    ShowTree(bool),
}

impl Component for FileBar {
    type Message = Message;
    type Properties = FileBarProps;

    fn create(context: &Context<Self>) -> Self {
        let files = &context.props().files;
        let needs_tree = files.len() > FEW_FILES || files.keys().any(|path| path.contains('/'));
        Self { naming: None, wants_tree: needs_tree.then_some(true) }
    }

    fn changed(&mut self, context: &Context<Self>, old: &FileBarProps) -> bool {
        let props = context.props();
        let has_moved = props.active != old.active || props.undoable != old.undoable;
        self.naming.take_if(|naming| matches!(naming, Naming::Rename(path) if has_moved && *path != props.active));
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let props = context.props();
        match message {
            Message::ShowTree(is_wanted) => self.wants_tree = Some(is_wanted),
            _ if props.read_only => return false,
            Message::StartNaming(naming) => self.naming = Some(naming),
            Message::FinishNaming(path) => {
                match (self.naming.take(), path) {
                    (Some(Naming::NewFile), Some(path)) => {
                        props.on_change.emit(FileChange::Add { path, text: String::new() });
                    }
                    (Some(Naming::Rename(from)), Some(to)) if from != to => {
                        props.on_change.emit(FileChange::Rename { from: from.to_string(), to });
                    }
                    _ => {}
                }
                props.on_done.emit(());
            }
            Message::Change(change) => {
                props.on_change.emit(change);
                props.on_done.emit(());
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let own = self.naming.as_ref().map(|naming| match naming {
            Naming::NewFile => None,
            Naming::Rename(path) => Some(path.clone()),
        });
        let has_tree = self.wants_tree.unwrap_or(props.files.len() > FEW_FILES.min(props.tabs.len()));
        let rename = link.callback(|path: String| Message::StartNaming(Naming::Rename(path.into())));
        let change = |change: FileChange| link.callback(move |_| Message::Change(change.clone()));
        let active = props.active.clone();
        let rename_active = rename.reform(move |()| active.to_string());
        html! {
            <>
                <div class="editor-bar">
                    <button
                        type="button" class="editor-icon" title="File tree" aria-label="File tree"
                        aria-expanded={has_tree.to_string()} onclick={link.callback(move |_| Message::ShowTree(!has_tree))}
                    >
                        { glyph(SIDEBAR) }
                    </button>
                    <TabList
                        tabs={props.tabs.clone()}
                        active={props.active.clone()}
                        on_select={props.on_select.clone()}
                        on_rename={rename_active.clone()}
                        on_close={props.on_close.clone()}
                    />
                    if !props.read_only {
                        { icon_button("Add a file", PLUS, link.callback(|_| Message::StartNaming(Naming::NewFile))) }
                        <span class="editor-spacer" />
                        { icon_button("Rename this file", PENCIL, rename_active.reform(|_| ())) }
                        if props.files.len() > 1 {
                            { icon_button("Delete this file", BIN, change(FileChange::Remove { path: props.active.to_string() })) }
                        }
                    }
                </div>
                <div class="editor-rows">
                    if let Some(own) = own {
                        <NameForm files={props.files.clone()} {own} on_finish={link.callback(Message::FinishNaming)} />
                    }
                    <div aria-live="polite">
                        if let Some(label) = &props.undoable {
                            <div class="editor-row">
                                <span class="editor-closed">{ label }</span>
                                <button type="button" class="editor-action" onclick={change(FileChange::Restore)}>
                                    { "Undo" }
                                </button>
                                <button type="button" class="editor-action" onclick={change(FileChange::Discard)}>
                                    { "Discard" }
                                </button>
                            </div>
                        }
                    </div>
                </div>
                if has_tree {
                    <FileTree
                        files={props.files.clone()} active={props.active.clone()} broken={props.broken.clone()}
                        on_select={props.on_select.clone()} on_rename={rename}
                        on_delete={props.on_change.reform(|path| FileChange::Remove { path })}
                    />
                }
            </>
        }
    }
}

pub fn glyph(outline: &'static str) -> Html {
    html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={outline} /></svg> }
}

fn icon_button(label: &'static str, outline: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" class="editor-icon" title={label} aria-label={label} {onclick}>{ glyph(outline) }</button> }
}
