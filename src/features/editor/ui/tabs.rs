//! The row of file tabs, with the keys that a tab list is expected to have.

use std::rc::Rc;

use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::file_bar::{CROSS, glyph};

#[derive(Clone, PartialEq, Eq)]
pub struct Tab {
    pub path: String,
    pub has_errors: bool,
    pub is_running: bool,
}

#[derive(Properties, PartialEq)]
pub struct TabListProps {
    pub tabs: Rc<[Tab]>,
    pub active: AttrValue,
    pub on_select: Callback<String>,
    pub on_rename: Callback<()>,
    pub on_close: Callback<String>,
}

#[function_component]
pub fn TabList(props: &TabListProps) -> Html {
    let (list, selected) = (use_node_ref(), use_node_ref());
    let by_keyboard = use_mut_ref(|| false);
    {
        let (list, selected, by_keyboard) = (list.clone(), selected.clone(), by_keyboard.clone());
        use_effect_with((props.active.clone(), props.tabs.len()), move |_| {
            let (Some(list), Some(tab)) = (list.cast::<Element>(), selected.cast::<HtmlElement>()) else { return };
            // Scrolling the tab into view would move the whole page as well.
            let left = tab.offset_left();
            list.set_scroll_left(list.scroll_left().max(left + tab.offset_width() - list.client_width()).min(left));
            if by_keyboard.take() {
                tab.focus().ok();
            }
        });
    }

    let current = props.tabs.iter().position(|tab| tab.path == *props.active).unwrap_or(0);
    let onkeydown = {
        let (tabs, on_select) = (props.tabs.clone(), props.on_select.clone());
        let (on_rename, on_close) = (props.on_rename.clone(), props.on_close.clone());
        Callback::from(move |event: KeyboardEvent| {
            let select = |index: usize| {
                by_keyboard.replace(index % tabs.len() != current);
                on_select.emit(tabs[index % tabs.len()].path.clone());
            };
            match event.key().as_str() {
                _ if event.alt_key() || event.ctrl_key() || event.meta_key() => return,
                "ArrowRight" => select(current + 1),
                "ArrowLeft" => select(current + tabs.len() - 1),
                "Home" => select(0),
                "End" => select(tabs.len() - 1),
                "F2" => on_rename.emit(()),
                "Delete" => {
                    by_keyboard.replace(tabs.len() > 1);
                    on_close.emit(tabs[current].path.clone());
                }
                _ => return,
            }
            event.prevent_default();
            event.stop_propagation();
        })
    };

    let view = |(index, tab): (usize, &Tab)| {
        let (path, closed) = (tab.path.clone(), tab.path.clone());
        let close = props.on_close.reform(move |event: MouseEvent| {
            event.stop_propagation();
            closed.clone()
        });
        let name = name_of(&tab.path);
        let is_ambiguous = props.tabs.iter().any(|other| other != tab && name_of(&other.path) == name);
        let (dot, state) = match tab {
            Tab { has_errors: true, .. } => ("editor-dot-error", Some("has errors")),
            Tab { is_running: true, .. } => ("editor-dot-running", Some("has the running line")),
            _ => ("", None),
        };
        html! {
            <button
                key={tab.path.as_str()}
                ref={if index == current { selected.clone() } else { NodeRef::default() }}
                type="button"
                class="editor-tab"
                role="tab"
                title={state.map_or_else(|| tab.path.clone(), |state| format!("{}: {state}", tab.path))}
                aria-label={tab.path.clone()}
                aria-selected={(index == current).to_string()}
                tabindex={if index == current { "0" } else { "-1" }}
                onclick={props.on_select.reform(move |_| path.clone())}
                ondblclick={props.on_rename.reform(|_| ())}
                onkeydown={onkeydown.clone()}
            >
                <span class="editor-tab-name">{ if is_ambiguous { &tab.path } else { name } }</span>
                <span class={classes!("editor-dot", dot)} />
                if props.tabs.len() > 1 {
                    <span class="editor-tab-close" title="Close this tab" onclick={close}>{ glyph(CROSS) }</span>
                }
            </button>
        }
    };
    html! {
        <div class="editor-tabs" role="tablist" aria-label="Files" ref={list}>
            { for props.tabs.iter().enumerate().map(view) }
        </div>
    }
}

fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
