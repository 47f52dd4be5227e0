//! The menu that opens and downloads files, and the choice of the script that a project starts with.

use std::rc::Rc;

use indexmap::IndexMap;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::web::app::Message;
use crate::web::dialogs::dialog;
use crate::web::fields::value_of;
use tickscope_arma::ENTRIES;
use tickscope_model::scenario::FileRole;

const STARTING_CONFIGS: [&str; 2] = ["mission.sqm", "config.cpp"];

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    pub button: NodeRef,
    pub send: Callback<Message>,
}

#[function_component]
pub fn OpenMenu(MenuProps { button, send }: &MenuProps) -> Html {
    let menu = use_node_ref();
    let entry = |title: &'static str, detail: &'static str, message: fn() -> Message| {
        let menu = menu.clone();
        let onclick = send.reform(move |_| {
            menu.cast::<HtmlElement>().map(|menu| menu.hide_popover());
            message()
        });
        html! { <li><button class="entry" {onclick}><b>{ title }</b><span>{ detail }</span></button></li> }
    };
    let pick = || Message::PickFiles { as_folder: false };
    html! {
        <>
            <button class="button" ref={button} popovertarget="open">{ "Files" }</button>
            { dialog("open", "Open or download", &menu, html! {
                <>
                    <ul class="entries">
                        { entry("A folder", "A mission, an addon or a quest’s scripts. It opens as a project, and your draft is kept.", || Message::PickFiles { as_folder: true }) }
                        { entry("A zip or a scenario", "A zipped mission, a PBO, a download from here, a shared file or a .json scenario.", pick) }
                        { entry("Loose files", "Scripts and headers, to add to the project on screen.", pick) }
                    </ul>
                    <p class="dialog-note">
                        { "You can also drop any of these on the page. Nothing leaves your browser." }
                    </p>
                    <ul class="entries apart">
                        { entry("Download", "The project on screen as a zip, with its settings and actions.", || Message::Download) }
                    </ul>
                </>
            }) }
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct PickerProps {
    pub files: Rc<IndexMap<String, String>>,
    pub entry: Option<String>,
    pub send: Callback<Message>,
}

/// Shown only where there is a choice to make or to take back.
pub struct EntryPicker;

impl Component for EntryPicker {
    type Message = ();
    type Properties = PickerProps;

    fn create(_: &Context<Self>) -> Self {
        Self
    }

    fn changed(&mut self, context: &Context<Self>, old: &PickerProps) -> bool {
        let props = context.props();
        props.entry != old.entry || !props.files.keys().eq(old.files.keys())
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let PickerProps { files, entry, send } = context.props();
        let scripts: Vec<_> = files.keys().filter(|path| FileRole::of(path) == FileRole::Script).collect();
        // A mission or an addon starts by its configs, wherever in the project it lies.
        let is_config = |name: &str| STARTING_CONFIGS.iter().any(|config| config.eq_ignore_ascii_case(name));
        let has_init = scripts.iter().any(|path| ENTRIES.iter().any(|init| init.eq_ignore_ascii_case(path)))
            || files.keys().any(|path| path.rsplit('/').next().is_some_and(is_config));
        if entry.is_none() && (has_init || scripts.len() < 2) {
            return html! {};
        }
        let chosen = entry.as_ref().and_then(|entry| scripts.iter().position(|path| path.eq_ignore_ascii_case(entry)));
        let onchange =
            send.reform(|event: Event| Message::SetEntry(Some(value_of(&event)).filter(|path| !path.is_empty())));
        let option = |(index, path): (usize, &&String)| {
            html! { <option value={(*path).clone()} selected={chosen == Some(index)}>{ *path }</option> }
        };
        html! {
            <label class={classes!("entry-picker", entry.is_none().then_some("unset"))}>
                <b>{ "Start with" }</b>
                <select ~selectedIndex={chosen.map_or(0, |index| index + 1)} {onchange}>
                    <option value="" selected={chosen.is_none()}>
                        { if has_init { "the init scripts, as the game does" } else { "no init.sqf here: choose a script" } }
                    </option>
                    { for scripts.iter().enumerate().map(option) }
                </select>
            </label>
        }
    }
}
