//! Everything above the code: the tabs, and adding, renaming, closing and restoring files.

use std::rc::Rc;

use indexmap::IndexMap;
use yew::prelude::*;

use super::{
    FileChange,
    name_form::NameForm,
    names,
    tabs::{Tab, TabList},
};

const PLUS: &str = "M8 3v10M3 8h10";
const PENCIL: &str = "M3 13l.7-3L11 2.7 13.3 5 6 12.3zM9.5 4.2l2.3 2.3";
const CROSS: &str = "M4 4l8 8M12 4l-8 8";

#[derive(Properties, PartialEq)]
pub struct FileBarProps {
    pub tabs: Rc<[Tab]>,
    pub files: Rc<IndexMap<String, String>>,
    pub active: AttrValue,
    pub read_only: bool,
    pub on_select: Callback<String>,
    pub on_change: Callback<FileChange>,
    /// The control that had the focus is going away.
    pub on_done: Callback<()>,
}

#[derive(Default)]
pub struct FileBar {
    naming: Option<Naming>,
    /// The paths and texts of closed files, the latest last.
    closed: Vec<(String, String)>,
}

pub enum Naming {
    NewFile,
    Rename(AttrValue),
}

pub enum Message {
    StartAdding,
    StartRenaming,
    FinishNaming(Option<String>),
    Close,
    Restore,
    Discard,
}

impl Component for FileBar {
    type Message = Message;
    type Properties = FileBarProps;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn changed(&mut self, context: &Context<Self>, _: &FileBarProps) -> bool {
        self.naming.take_if(|naming| matches!(naming, Naming::Rename(path) if *path != context.props().active));
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let props = context.props();
        if props.read_only {
            return false;
        }
        match message {
            Message::StartAdding => self.naming = Some(Naming::NewFile),
            Message::StartRenaming => self.naming = Some(Naming::Rename(props.active.clone())),
            Message::FinishNaming(path) => self.finish_naming(props, path),
            Message::Close => self.close(props),
            Message::Restore => {
                if let Some((path, text)) = self.closed.pop() {
                    add(props, names::unused(&path, &props.files), text);
                }
            }
            Message::Discard => drop(self.closed.pop()),
        }
        if self.naming.is_none() {
            props.on_done.emit(());
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let own = self.naming.as_ref().map(|naming| match naming {
            Naming::NewFile => None,
            Naming::Rename(path) => Some(path.clone()),
        });
        html! {
            <>
                <div class="editor-bar">
                    <TabList
                        tabs={props.tabs.clone()}
                        active={props.active.clone()}
                        on_select={props.on_select.clone()}
                        on_rename={link.callback(|()| Message::StartRenaming)}
                        on_close={link.callback(|()| Message::Close)}
                    />
                    if !props.read_only {
                        { icon_button("Add a file", PLUS, link.callback(|_| Message::StartAdding)) }
                        <span class="editor-spacer" />
                        { icon_button("Rename this file", PENCIL, link.callback(|_| Message::StartRenaming)) }
                        if props.files.len() > 1 {
                            { icon_button("Close this file", CROSS, link.callback(|_| Message::Close)) }
                        }
                    }
                </div>
                if let Some(own) = own {
                    <NameForm files={props.files.clone()} {own} on_finish={link.callback(Message::FinishNaming)} />
                }
                <div aria-live="polite">
                    if let Some((path, _)) = self.closed.last() {
                        <div class="editor-row">
                            <span class="editor-closed">{ "Closed " }<b>{ path }</b></span>
                            <button type="button" class="editor-action" onclick={link.callback(|_| Message::Restore)}>
                                { "Undo" }
                            </button>
                            <button type="button" class="editor-action" onclick={link.callback(|_| Message::Discard)}>
                                { "Discard" }
                            </button>
                        </div>
                    }
                </div>
            </>
        }
    }
}

impl FileBar {
    fn finish_naming(&mut self, props: &FileBarProps, path: Option<String>) {
        match (self.naming.take(), path) {
            (Some(Naming::NewFile), Some(path)) => add(props, path, String::new()),
            (Some(Naming::Rename(from)), Some(to)) if from != to => {
                props.on_change.emit(FileChange::Rename { from: from.to_string(), to: to.clone() });
                props.on_select.emit(to);
            }
            _ => {}
        }
    }

    fn close(&mut self, props: &FileBarProps) {
        let Some((index, path, text)) = props.files.get_full(props.active.as_str()) else { return };
        let neighbour = props.files.get_index(index + 1).or_else(|| props.files.get_index(index.checked_sub(1)?));
        // The last file stays.
        let Some((neighbour, _)) = neighbour else { return };
        self.naming = None;
        self.closed.push((path.clone(), text.clone()));
        props.on_change.emit(FileChange::Remove { path: path.clone() });
        props.on_select.emit(neighbour.clone());
    }
}

fn add(props: &FileBarProps, path: String, text: String) {
    props.on_change.emit(FileChange::Add { path: path.clone(), text });
    props.on_select.emit(path);
}

fn icon_button(label: &'static str, outline: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button type="button" class="editor-icon" title={label} aria-label={label} {onclick}>
            <svg viewBox="0 0 16 16" aria-hidden="true"><path d={outline} /></svg>
        </button>
    }
}
