//! The Share and Embed buttons: what they make of the project on screen, and its way to the clipboard.

mod bridge;
mod view;

use wasm_bindgen::prelude::*;
use yew::Callback;

pub use self::view::buttons;
use super::host::Host;
use crate::link::Opening;
use crate::link::snippet::{self, Options, Source};
use crate::session::examples::Example;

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
    opening: Opening,
    file_name: String,
    /// The link or the snippet. Empty until it is made.
    text: String,
    is_too_large: bool,
    /// Why this project would not open again.
    fault: Option<String>,
    is_copied: Option<bool>,
}

pub struct Sharing {
    offer: Option<Offer>,
    choices: Choices,
    /// While the address holds a link: how many projects had been opened, and drafts saved, when it came.
    pub linked_at: Option<(u32, u32)>,
    on_packed: bridge::Outcome,
    on_copied: Closure<dyn Fn(bool)>,
    _on_link: bridge::Outcome,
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

    pub fn begin(&mut self, host: &Host, purpose: Purpose, opening: Opening, stem: &str) {
        self.offer = Some(Offer {
            purpose,
            fault: Opening::from_json(&opening.to_json()).err().map(|error| error.to_string()),
            opening,
            file_name: [stem, if purpose == Purpose::Link { ".tickscope.json" } else { ".json" }].concat(),
            text: String::new(),
            is_too_large: false,
            is_copied: None,
        });
        self.choose(host, self.choices);
    }

    pub fn choose(&mut self, host: &Host, choices: Choices) {
        self.choices = choices;
        let Some(offer) = self.offer.as_mut().filter(|offer| offer.fault.is_none()) else { return };
        offer.is_copied = None;
        let mut opening = offer.opening.clone();
        if offer.purpose == Purpose::Embed {
            opening.playing = choices.options.autoplays;
            if !choices.keeps_playhead {
                (opening.frame, opening.turn) = (1, None);
            }
        }
        host.pack_link(&opening.to_json(), &self.on_packed);
    }

    pub fn finish(&mut self, host: &Host, examples: &[Example], fragment: Option<String>) {
        let Some(offer) = self.offer.as_mut().filter(|offer| offer.fault.is_none()) else { return };
        let fragment = fragment.filter(|fragment| fragment.len() <= LONGEST_LINK);
        offer.is_too_large = fragment.is_none();
        let Offer { opening, file_name, .. } = &*offer;
        if offer.purpose == Purpose::Link {
            offer.text = fragment.map(|fragment| [&host.page_address(), "#", &fragment].concat()).unwrap_or_default();
            return self.copy(host);
        }
        let (site, options) = (site(host), self.choices.options);
        offer.text = readable_snippet(&site, examples, opening, self.choices).unwrap_or_else(|| match &fragment {
            Some(fragment) if options.as_iframe => snippet::iframe(&site, &opening.title, fragment, options),
            Some(fragment) => snippet::element(&site, opening, Source::Link(fragment), options),
            None => snippet::element(&site, opening, Source::File(file_name), options),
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
        let Some(Offer { purpose, opening, file_name, .. }) = &self.offer else { return };
        host.save(file_name, &if *purpose == Purpose::Link { opening.to_json() } else { opening.scenario.to_json() });
    }
}

fn readable_snippet(site: &str, examples: &[Example], opening: &Opening, choices: Choices) -> Option<String> {
    let options = choices.options;
    match snippet::readable_source(opening, examples).filter(|_| !choices.keeps_playhead)? {
        Source::Example if options.as_iframe => {
            Some(snippet::iframe(site, &opening.title, &["example=", &opening.example].concat(), options))
        }
        _ if options.as_iframe => None,
        source => Some(snippet::element(site, opening, source, options)),
    }
}

/// The address of the page's folder.
fn site(host: &Host) -> String {
    let mut address = host.page_address();
    address.truncate(address.rfind('/').map_or(0, |slash| slash + 1));
    address
}
