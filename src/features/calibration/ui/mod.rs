//! The dialog: the script to copy, a place for its result, and the profiles.

mod findings;

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::{KEY_PREFIX, LONGEST_NAME, Profile, unused_name};
use crate::web::app::Message;
use crate::web::dialogs::dialog;
use crate::web::fields::value_of;
use crate::web::host::Host;
use crate::web::widgets::{Icon, caution, icon};
use tickscope_analysis::insight::calibration::{Calibration, FSM_FILE, FSM_SCRIPT, SQS_FILE, SQS_SCRIPT, script};
use tickscope_base::limits::{MEGABYTE, REPORT_FILE_BYTES};
use tickscope_model::scenario::{Scenario, decode};

const ID: &str = "calibration";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub host: Host,
    /// The person's own, and not those of a trial.
    pub settings: Rc<Scenario>,
    pub send: Callback<Message>,
}

pub enum Step {
    Open,
    /// With what it is, as in "The script".
    Copy(&'static str, String),
    Copied(&'static str, bool),
    Type(String),
    /// A file's bytes, or `None` if it is too large or cannot be read.
    Read(Option<Vec<u8>>),
    Name(String),
    Keep,
    Show(Profile),
    Use(Profile),
    Delete(Profile),
    Restore,
}

#[derive(Default)]
pub struct MatchMyGame {
    node: NodeRef,
    /// The dialog is empty until then.
    has_opened: bool,
    /// Read again when the dialog opens, since another tab may have changed them.
    profiles: Vec<Profile>,
    typed: String,
    /// What `typed` or the chosen file came to.
    result: Option<Result<Calibration, String>>,
    name: String,
    /// The profile that was last deleted or replaced.
    lost: Option<Profile>,
    undo_button: NodeRef,
    /// The focus is due on that button, since the one that was pressed has gone.
    offers_undo: bool,
    status: Option<Result<String, String>>,
}

impl Component for MatchMyGame {
    type Message = Step;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        Self { profiles: stored_profiles(&context.props().host), ..Self::default() }
    }

    fn update(&mut self, context: &Context<Self>, step: Step) -> bool {
        let host = &context.props().host;
        self.status = None;
        match step {
            Step::Open => (self.has_opened, self.profiles) = (true, stored_profiles(host)),
            Step::Copy(what, text) => {
                let done = context.link().callback(move |is_copied| Step::Copied(what, is_copied));
                host.copy_once(&text, Closure::once_into_js(move |is_copied| done.emit(is_copied)));
            }
            Step::Copied(what, true) => self.status = Some(Ok(format!("{what} is on the clipboard."))),
            Step::Copied(..) => self.status = Some(Err("The browser would not copy it. Save it as a file.".into())),
            // The field keeps only the result, since a whole report file would make every redraw slow.
            Step::Type(text) => self.typed = self.read(&text).unwrap_or(text),
            Step::Read(Some(bytes)) => self.typed = self.read(&decode(&bytes)).unwrap_or_default(),
            Step::Read(None) => {
                let most = REPORT_FILE_BYTES / MEGABYTE;
                self.result =
                    Some(Err(format!("That file cannot be read, or is over {most} MB. Paste its last lines.")));
            }
            Step::Name(name) => self.name = name,
            Step::Keep => {
                let Some(profile) = self.new_profile() else { return true };
                let replaced = self.profiles.iter().find(|it| it.name == profile.name && **it != profile).cloned();
                context.props().send.emit(Message::UseProfile(profile.clone().into()));
                if self.store(host, &profile) {
                    self.lost = replaced.or(self.lost.take());
                    (self.typed, self.name, self.result) = Default::default();
                    self.close();
                }
            }
            Step::Show(Profile { name, game }) => {
                (self.name, self.typed, self.result) = (name, game.text.clone(), Some(Ok(game)))
            }
            Step::Use(profile) => {
                context.props().send.emit(Message::UseProfile(profile.into()));
                self.close();
            }
            Step::Delete(profile) => {
                host.store_at_once(&profile.key(), None);
                (self.lost, self.offers_undo) = (Some(profile), true);
                self.profiles = stored_profiles(host);
            }
            Step::Restore => {
                let Some(lost) = self.lost.clone() else { return true };
                let replaced = self.profiles.iter().find(|it| it.name == lost.name).cloned();
                if self.store(host, &lost) {
                    self.lost = replaced;
                }
            }
        }
        true
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        if std::mem::take(&mut self.offers_undo) {
            self.undo_button.cast::<HtmlElement>().map(|button| button.focus());
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let body = if self.has_opened {
            self.body(context)
        } else {
            html! {}
        };
        html! {
            <>
                <button
                    class="button calibration-button" popovertarget={ID} onclick={context.link().callback(|_| Step::Open)}
                    title="Measure your own game, and use its costs and rules here"
                >
                    { "Match my game" }
                </button>
                if let Some(profile) = self.profiles.iter().find(|it| it.is_used_by(&context.props().settings)) {
                    <span class="label calibration-used">{ format!("Using {}", profile.name) }</span>
                }
                { dialog(ID, "Match my game", &self.node, body) }
            </>
        }
    }
}

fn stored_profiles(host: &Host) -> Vec<Profile> {
    Profile::all(serde_wasm_bindgen::from_value(host.stored_at_once(KEY_PREFIX)).unwrap_or_default())
}

impl MatchMyGame {
    fn game(&self) -> Option<&Calibration> {
        self.result.as_ref()?.as_ref().ok()
    }

    fn new_profile(&self) -> Option<Profile> {
        let name = Some(self.name.trim().to_owned()).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| unused_name(&self.profiles));
        Some(Profile { name, game: self.game()?.clone() })
    }

    /// Gives the result's own lines, if the text has one.
    fn read(&mut self, text: &str) -> Option<String> {
        let read = || Calibration::read(text).map_err(|error| format!("That cannot be used: {error}."));
        self.result = (!text.trim().is_empty()).then(read);
        if self.result.is_none() {
            self.name.clear();
        }
        self.game().map(|game| game.text.clone())
    }

    fn store(&mut self, host: &Host, profile: &Profile) -> bool {
        let is_stored = host.store_at_once(&profile.key(), Some(&profile.game.text));
        if !is_stored {
            self.status = Some(Err("The browser's storage is blocked or full, so the profile was not kept.".into()));
        }
        self.profiles = stored_profiles(host);
        is_stored
    }

    fn close(&self) {
        self.node.cast::<HtmlElement>().map(|dialog| dialog.hide_popover());
    }

    fn body(&self, context: &Context<Self>) -> Html {
        let (link, host) = (context.link(), &context.props().host);
        let save = |name: &'static str, text: fn() -> String| {
            let host = host.clone();
            move |_| host.save(name, &text())
        };
        let on_file = {
            let (host, take) = (host.clone(), link.callback(Step::Read));
            move |event: Event| {
                let take = take.clone();
                host.read_chosen_file(&event, REPORT_FILE_BYTES, Closure::once_into_js(move |bytes| take.emit(bytes)));
            }
        };
        html! {
            <div class="calibration">
                { self.profile_list(context) }
                <ol class="calibration-steps">
                    <li>
                        <p>
                            { "Run the script in Arma's debug console, best in the editor's preview, and close the menu. It times \
                               commands and tests our rules within a minute, and removes all that it makes. " }
                            <b>{ "We have run it only in Tickscope, never in the game." }</b>
                        </p>
                        <div class="calibration-row">
                            <button class="button primary" onclick={link.callback(|_| Step::Copy("The script", script()))}>
                                { "Copy the script" }
                            </button>
                            <button class="button" onclick={save("calibrate.sqf", script)}>{ "Save it as a file" }</button>
                        </div>
                        <p class="label">
                            { "To test SQS and FSMs too, put " }
                            <button class="link" onclick={save(SQS_FILE, || SQS_SCRIPT.into())}>{ SQS_FILE }</button>
                            { " and " }
                            <button class="link" onclick={save(FSM_FILE, || FSM_SCRIPT.into())}>{ FSM_FILE }</button>
                            { " in the mission's folder first." }
                        </p>
                    </li>
                    <li>
                        <p>{ "Paste what it leaves on the clipboard, or choose the newest .rpt file in %LOCALAPPDATA%\\Arma 3." }</p>
                        <textarea
                            aria-label="The script's result" placeholder="TICKSCOPE|begin|1|" spellcheck="false" rows="3"
                            value={self.typed.clone()} oninput={link.callback(|event: InputEvent| Step::Type(value_of(&event)))}
                        />
                        <label class="button calibration-file">
                            { "Choose a report file" }
                            <input type="file" accept=".rpt,.txt,.log" onchange={on_file} />
                        </label>
                    </li>
                </ol>
                <div role="status">
                    if let Some(Err(fault)) = &self.result { { caution(fault) } }
                    { match &self.status {
                        Some(Ok(done)) => html! { <p class="done">{ done }</p> },
                        Some(Err(fault)) => caution(fault),
                        None => html! {},
                    } }
                </div>
                if let Some(profile) = self.new_profile() {
                    <p>{ profile.game.summary() }</p>
                    { self.keeping(context, &profile) }
                    { findings::of(&profile.game, host, &link.callback(|text| Step::Copy("The report", text))) }
                }
            </div>
        }
    }

    fn keeping(&self, context: &Context<Self>, profile: &Profile) -> Html {
        let link = context.link();
        let replaces = self.profiles.iter().any(|it| it.name == profile.name && it != profile);
        let onsubmit = link.callback(|event: SubmitEvent| {
            event.prevent_default();
            Step::Keep
        });
        html! {
            <form class="calibration-row" {onsubmit}>
                <label>
                    { "The profile's name" }
                    <span class="field">
                        <input
                            type="text" maxlength={LONGEST_NAME.to_string()}
                            placeholder={profile.name.clone()} value={self.name.clone()}
                            oninput={link.callback(|event: InputEvent| Step::Name(value_of(&event)))}
                        />
                    </span>
                </label>
                <button class="button primary">{ if replaces { "Replace and use" } else { "Keep and use" } }</button>
            </form>
        }
    }

    fn profile_list(&self, context: &Context<Self>) -> Html {
        let (link, settings) = (context.link(), &context.props().settings);
        let row = |profile: &Profile| {
            let on = |step: fn(Profile) -> Step| {
                let profile = profile.clone();
                link.callback(move |_| step(profile.clone()))
            };
            html! {
                <li key={profile.name.as_str()}>
                    <button class="link" title="Show what it measured" onclick={on(Step::Show)}>{ &profile.name }</button>
                    if profile.is_used_by(settings) {
                        <span class="badge">{ "in use" }</span>
                    } else {
                        <button class="button" aria-label={format!("Use {}", profile.name)} onclick={on(Step::Use)}>{ "Use" }</button>
                    }
                    <button class="icon-button" aria-label={format!("Delete {}", profile.name)} title="Delete" onclick={on(Step::Delete)}>
                        { icon(Icon::Close) }
                    </button>
                </li>
            }
        };
        html! {
            <div>
                if !self.profiles.is_empty() {
                    <ul class="calibration-profiles" aria-label="Your profiles">{ for self.profiles.iter().map(row) }</ul>
                }
                if let Some(lost) = &self.lost {
                    <p>
                        { format!("The profile {} is gone. ", lost.name) }
                        <button class="link" ref={&self.undo_button} onclick={link.callback(|_| Step::Restore)}>{ "Undo" }</button>
                    </p>
                }
            </div>
        }
    }
}
