//! The Share and Embed buttons: what they make of the project on screen, and its way to the clipboard.

mod bridge;
mod view;

use wasm_bindgen::prelude::*;
use yew::Callback;

pub use self::view::buttons;
use crate::features::projects::examples::Example;
use crate::features::sharing::link::SharedState;
use crate::features::sharing::link::snippet::{self, Options, Source};
use crate::session::protocol::Speed;
use crate::web::host::Host;

/// A longer address is near what some browsers refuse, and far beyond what can be pasted anywhere.
const LONGEST_LINK: usize = 64_000;
/// The most that one message holds in Discord, the tightest of the usual chats.
const LONGEST_CHAT_LINK: usize = 2000;

pub enum Event {
    /// The page's address has a link: its JSON, or why it cannot be read.
    Arrive(Result<String, String>),
    Begin(Purpose),
    Choose(Choices),
    Packed(Result<String, String>),
    Copy,
    Copied(bool),
    SaveFile,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Link,
    Embed,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Choices {
    options: Options,
    keeps_playhead: bool,
}

/// What is offered in the dialog that was opened last.
struct Offer {
    purpose: Purpose,
    shared: SharedState,
    file_name: String,
    /// The link or the snippet. Empty until it is made.
    text: String,
    is_too_large: bool,
    /// Whether its code does not compile.
    is_broken: bool,
    /// Why this project would not open again.
    fault: Option<String>,
    is_copied: Option<bool>,
}

pub struct Sharing {
    offer: Option<Offer>,
    choices: Choices,
    /// While the address holds a link: how many projects had been opened, and drafts saved, when it came.
    pub linked_at: Option<(u32, u32)>,
    on_packed: bridge::OnText,
    on_copied: Closure<dyn Fn(bool)>,
    _on_link: bridge::OnText,
}

impl Sharing {
    pub fn new(host: &Host, send: Callback<Event>) -> Self {
        let on_link = bridge::outcome(send.reform(Event::Arrive));
        host.on_link(&on_link);
        Self {
            offer: None,
            choices: Choices::default(),
            linked_at: None,
            on_packed: bridge::outcome(send.reform(Event::Packed)),
            on_copied: Closure::new(move |is_copied| send.emit(Event::Copied(is_copied))),
            _on_link: on_link,
        }
    }

    pub fn begin(&mut self, host: &Host, purpose: Purpose, shared: SharedState, is_broken: bool, stem: &str) {
        self.offer = Some(Offer {
            purpose,
            fault: SharedState::from_json(&shared.to_json()).err().map(|error| error.to_string()),
            shared,
            file_name: [stem, if purpose == Purpose::Link { ".tickscope.json" } else { ".json" }].concat(),
            text: String::new(),
            is_too_large: false,
            is_broken,
            is_copied: None,
        });
        self.choose(host, self.choices);
    }

    pub fn choose(&mut self, host: &Host, choices: Choices) {
        self.choices = choices;
        let Some(offer) = self.offer.as_mut().filter(|offer| offer.fault.is_none()) else { return };
        offer.is_copied = None;
        let mut shared = offer.shared.clone();
        if offer.purpose == Purpose::Embed {
            shared.playing = choices.options.autoplays;
            if !choices.keeps_playhead {
                (shared.frame, shared.own_frame, shared.turn) = (1, None, None);
            }
        }
        host.pack_link(&shared.to_json(), &self.on_packed);
    }

    pub fn finish(&mut self, host: &Host, examples: &[Example], fragment: Option<String>) {
        let Some(offer) = self.offer.as_mut().filter(|offer| offer.fault.is_none()) else { return };
        let fragment = fragment.filter(|fragment| fragment.len() <= LONGEST_LINK);
        offer.is_too_large = fragment.is_none();
        let Offer { shared, file_name, .. } = &*offer;
        if offer.purpose == Purpose::Link {
            offer.text = fragment.map(|fragment| [&host.page_address(), "#", &fragment].concat()).unwrap_or_default();
            return self.copy(host);
        }
        if host.is_single_file() {
            let snippet = |fragment: String| snippet::whole_page(&host.page_address(), &shared.title, &fragment);
            offer.text = fragment.map(snippet).unwrap_or_default();
            return;
        }
        let (site, options) = (site(host), self.choices.options);
        offer.text = readable_snippet(&site, examples, shared, self.choices).unwrap_or_else(|| match &fragment {
            Some(fragment) if !options.as_element => snippet::iframe(&site, &shared.title, fragment, options),
            Some(fragment) => snippet::element(&site, shared, Source::Link(fragment), options),
            None => {
                snippet::element(&site, shared, Source::File(file_name), with_speed(options, shared, Speed::Times(1.0)))
            }
        });
    }

    pub fn copy(&mut self, host: &Host) {
        if let Some(offer) = self.offer.as_mut().filter(|offer| !offer.text.is_empty()) {
            offer.is_copied = None;
            host.copy(&offer.text, &self.on_copied);
        }
    }

    pub fn copied(&mut self, is_copied: bool) {
        if let Some(offer) = &mut self.offer {
            offer.is_copied = Some(is_copied);
        }
    }

    /// A link's stand-in keeps the playhead. An embed's is a bare scenario, which is what `src` takes.
    pub fn save_file(&self, host: &Host) {
        let Some(Offer { purpose, shared, file_name, .. }) = &self.offer else { return };
        host.save(file_name, &if *purpose == Purpose::Link { shared.to_json() } else { shared.scenario.to_json() });
    }
}

fn readable_snippet(site: &str, examples: &[Example], shared: &SharedState, choices: Choices) -> Option<String> {
    let source = snippet::readable_source(shared, examples).filter(|_| !choices.keeps_playhead)?;
    let example = examples.iter().find(|example| source == Source::Example && example.name == shared.example);
    let usual = example.map_or(Speed::Times(1.0), |example| SharedState::of_example(example).speed);
    let options = with_speed(choices.options, shared, usual);
    match source {
        Source::Example if !options.as_element => {
            Some(snippet::iframe(site, &shared.title, &["example=", &shared.example].concat(), options))
        }
        _ if !options.as_element => None,
        source => Some(snippet::element(site, shared, source, options)),
    }
}

/// `usual` is the speed that the snippet's source has by itself.
fn with_speed(options: Options, shared: &SharedState, usual: Speed) -> Options {
    Options { speed: Some(shared.speed).filter(|speed| *speed != usual), ..options }
}

/// The address of the page's folder.
fn site(host: &Host) -> String {
    let mut address = host.page_address();
    address.truncate(address.rfind('/').map_or(0, |slash| slash + 1));
    address
}
