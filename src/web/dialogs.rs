//! The menu of examples and drafts, and the list of keys. Both are popovers, so the browser handles Escape and focus.

use std::rc::Rc;

use js_sys::Date;
use wasm_bindgen::JsValue;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::app::{App, Message};
use super::keys::{SHORTCUTS, legend};
use super::widgets::{Icon, icon, icon_button};
use crate::features::horde::ui::map;
use crate::features::projects::examples::Example;
use crate::features::projects::library::ItemId;
use crate::features::projects::listing;
use crate::features::zquest::ui::pad::BINDINGS;
use tickscope_model::scenario::Engine;
use tickscope_model::view_kind::ViewKind;

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    pub examples: Rc<[Example]>,
    /// Only this view's examples are listed.
    pub kind: ViewKind,
    /// The example on screen, unless it has been edited.
    pub current: Option<String>,
    pub drafts: Vec<DraftRow>,
    /// The offer to bring back a deleted draft.
    pub undo: Html,
    pub button: NodeRef,
    pub send: Callback<Message>,
}

#[derive(PartialEq)]
pub struct DraftRow {
    id: ItemId,
    title: String,
    preview: String,
    /// Absent if storage has refused it.
    saved_at: Option<f64>,
}

impl DraftRow {
    /// This view's drafts, but for the one on screen.
    pub fn all(app: &App) -> Vec<Self> {
        let (library, kind) = (&app.workspace.library, app.project.view());
        let open = app.workspace.draft_in(kind).filter(|_| app.lessons.current().is_none());
        let listed =
            library.drafts().into_iter().filter(|(id, draft)| draft.project.view() == kind && Some(*id) != open);
        let rows = listed.map(|(id, draft)| Self {
            id,
            title: listing::title(&draft.project, &app.examples),
            preview: listing::preview(&draft.project, &app.examples),
            saved_at: Some(draft.saved_at).filter(|_| !library.is_refused(id)),
        });
        rows.collect()
    }
}

#[function_component]
pub fn ExampleMenu(MenuProps { examples, kind, current, drafts, undo, button, send }: &MenuProps) -> Html {
    let menu = use_node_ref();
    let entry = |title: &str, detail: &str, is_current: bool, open: Callback<MouseEvent>| {
        // Closed by hand, because opening a draft takes its button away before `popovertarget` would act.
        let menu = menu.clone();
        let onclick = move |event| {
            menu.cast::<HtmlElement>().map(|menu| menu.hide_popover());
            open.emit(event);
        };
        html! {
            <button class="entry" aria-current={is_current.then_some("true")} {onclick}>
                <b>{ title }</b>
                <span>{ detail }</span>
            </button>
        }
    };
    let example = |Example { name, card, .. }: &Example| {
        let name = *name;
        let open = send.reform(move |_| Message::OpenExample(name));
        html! { <li>{ entry(&card.title, &card.watch, current.as_deref() == Some(name), open) }</li> }
    };
    let draft = |&DraftRow { id, ref title, ref preview, saved_at }: &DraftRow| {
        let on = |message: fn(ItemId) -> Message| send.reform(move |_| message(id));
        let date = |time: f64| Date::new(&time.into()).to_locale_string("default", &JsValue::UNDEFINED).into();
        let saved: String = saved_at.map_or("not saved".into(), date);
        html! {
            <li class="draft">
                { entry(&format!("{title}, {saved}"), preview, false, on(Message::OpenDraft)) }
                { icon_button(Icon::Close, "Delete this draft", on(Message::DeleteDraft)) }
            </li>
        }
    };
    let topics = examples.chunk_by(|a, b| a.card.topic == b.card.topic);
    html! {
        <>
            <button class="button" ref={button} popovertarget="examples">{ "Examples" }</button>
            { dialog("examples", "Examples", &menu, html! {
                <>
                    { undo.clone() }
                    if !drafts.is_empty() {
                        <h3>{ "Your drafts" }</h3>
                        <ul class="entries">{ for drafts.iter().map(draft) }</ul>
                    }
                    for topic in topics.filter(|topic| topic[0].view() == *kind) {
                        <h3>{ &topic[0].card.topic }</h3>
                        <ul class="entries">{ for topic.iter().map(example) }</ul>
                    }
                </>
            }) }
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct KeyListProps {
    pub engine: Engine,
    pub has_map: bool,
    pub button: NodeRef,
}

#[function_component]
pub fn KeyList(KeyListProps { engine, has_map, button }: &KeyListProps) -> Html {
    let row = |label: &str, keys: &[&str]| {
        html! {
            <div><dt>{ label }</dt><dd>{ for keys.iter().map(|key| html! { <kbd>{ legend(key) }</kbd> }) }</dd></div>
        }
    };
    html! {
        <>
            <button class="button" ref={button} popovertarget="keys" aria-label="Keys" title="Keys">{ "?" }</button>
            { dialog("keys", "Keys", &NodeRef::default(), html! {
                <><dl class="key-list">
                    { for SHORTCUTS.iter().filter_map(|shortcut| Some(row(&shortcut.label_in(*engine)?, shortcut.keys))) }
                    if *engine == Engine::Arma {
                        { row("Earlier console lines", &["↑"]) }
                        { row("Complete a name", &["Ctrl+Space"]) }
                        { row("Describe the command at the cursor", &["F1", "Ctrl+I"]) }
                    } else {
                        { row("Move through the column of timing points", &["↑", "↓"]) }
                        { row("Leave the point, and show the whole frame", &["Esc"]) }
                    }
                    { row("Watch the variable at the cursor", &["F9"]) }
                    { row("Read the next finding", &["F8"]) }
                    { row("Repair pasted code", &["Ctrl+."]) }
                    { row("Leave the editor", &["Esc, then Tab"]) }
                </dl>
                <h3>{ "While the timeline has the focus" }</h3>
                <dl class="key-list">{ for crate::features::timeline::ui::KEYS.iter().map(|(label, keys)| row(label, keys)) }</dl>
                if *has_map {
                    <h3>{ "While the map has the focus" }</h3>
                    <dl class="key-list">{ for map::KEYS.iter().map(|(label, keys)| row(label, keys)) }</dl>
                }
                if *engine == Engine::Zquest {
                    <h3>{ "While the game screen has the focus" }</h3>
                    <dl class="key-list game-keys">{ for BINDINGS.iter().map(|each| row(each.label, each.keys)) }</dl>
                }</>
            }) }
        </>
    }
}

pub fn dialog(id: &'static str, title: &'static str, node: &NodeRef, body: Html) -> Html {
    html! {
        <div class="dialog" {id} ref={node} popover="auto" role="dialog" aria-label={title}>
            <div class="dialog-head">
                <h2>{ title }</h2>
                <button class="icon-button" popovertarget={id} popovertargetaction="hide" aria-label="Close">
                    { icon(Icon::Close) }
                </button>
            </div>
            { body }
        </div>
    }
}
