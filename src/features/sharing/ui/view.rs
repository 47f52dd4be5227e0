//! The two buttons and their dialogs.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Choices, Event, LONGEST_CHAT_LINK, Offer, Purpose};
use crate::web::app::{App, Message};
use crate::web::dialogs::dialog;
use crate::web::fields::{choice, labelled};
use crate::web::format::count;
use crate::web::transport::turn_noun;
use crate::web::widgets::caution;

const FORMS: [(Option<&str>, &str); 2] =
    [(None, "Iframe, for any site"), (Some("element"), "Element, for a host with CORS")];
const THEMES: [(Option<&str>, &str); 3] = [(None, "The reader’s"), (Some("light"), "Light"), (Some("dark"), "Dark")];

pub fn buttons(app: &App) -> Html {
    let offer = |purpose| app.sharing.offer.as_ref().filter(|offer| offer.purpose == purpose);
    html! {
        <>
            <button
                class="button" ref={&app.targets.share} popovertarget="share" title="Copy a link to this moment (S)"
                onclick={on_click(app, || Event::Begin(Purpose::Link))}
            >
                { "Share" }
            </button>
            { dialog("share", "Share this run", &NodeRef::default(), body(app, offer(Purpose::Link))) }
            <button
                class="button" popovertarget="embed" title="Put this project in a page of your own"
                onclick={on_click(app, || Event::Begin(Purpose::Embed))}
            >
                { "Embed" }
            </button>
            { dialog("embed", "Embed it in your page", &NodeRef::default(), body(app, offer(Purpose::Embed))) }
        </>
    }
}

fn on_click(app: &App, event: fn() -> Event) -> Callback<MouseEvent> {
    app.send.reform(move |_| Message::Share(event()))
}

fn body(app: &App, offer: Option<&Offer>) -> Html {
    let Some(offer) = offer else { return html! {} };
    if let Some(fault) = &offer.fault {
        return html! { <div class="sharing">{ caution(&format!("This project would not open again: {fault}.")) }</div> };
    }
    let is_link = offer.purpose == Purpose::Link;
    let has_text = !(offer.is_too_large && (is_link || app.host.is_single_file()));
    let status = match offer.is_copied {
        Some(true) => "Copied to the clipboard.",
        Some(false) => "The browser would not copy it. It is selected, so copy it with Ctrl+C or ⌘C.",
        None => "",
    };
    html! {
        <div class="sharing">
            { if is_link { html! { <p class="about">{ summary(offer) }</p> } } else { options(app, offer) } }
            if has_text {
                <TextBox text={offer.text.clone()} {is_link} is_selected={offer.is_copied == Some(false)} />
            }
            <div role="status">{ cautions(app, offer) }</div>
            <div class="closing">
                <p role="status" class={classes!((offer.is_copied == Some(true)).then_some("done"))}>{ status }</p>
                if is_link || offer.is_too_large && has_text {
                    <button class={classes!("button", (!has_text).then_some("primary"))} onclick={on_click(app, || Event::SaveFile)}>
                        { "Save as a file" }
                    </button>
                }
                if has_text {
                    <button class="button primary" onclick={on_click(app, || Event::Copy)}>{ "Copy" }</button>
                }
            </div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct TextBoxProps {
    text: String,
    is_link: bool,
    is_selected: bool,
}

#[function_component]
fn TextBox(TextBoxProps { text, is_link, is_selected }: &TextBoxProps) -> Html {
    let node = use_node_ref();
    let select = |node: &NodeRef| {
        // A `<textarea>` has the same methods.
        if let Some(field) = node.cast::<HtmlInputElement>() {
            field.focus().ok();
            field.select();
        }
    };
    // Only once the text is in it, which would undo an earlier selection.
    let (drawn, focused, is_selected) = (node.clone(), node.clone(), *is_selected);
    use_effect(move || {
        if is_selected {
            select(&drawn);
        }
    });
    html! {
        <textarea
            class={if *is_link { "address" } else { "snippet" }} ref={node} readonly=true spellcheck="false"
            aria-label={if *is_link { "Link" } else { "Snippet" }} value={text.clone()}
            onfocus={move |_| select(&focused)}
        />
    }
}

fn summary(offer: &Offer) -> String {
    if offer.is_broken {
        return "It holds your files, settings and actions. The code does not compile, so it opens at the start, with \
                the error. Nothing is uploaded."
            .into();
    }
    let shared = &offer.shared;
    let within = shared.turn.map(|_| format!(", at this {}", turn_noun(shared.scenario.engine))).unwrap_or_default();
    format!(
        "It holds your files, settings and actions, and opens paused in frame {}{within}. Nothing is uploaded.",
        count(shared.frame)
    )
}

fn cautions(app: &App, offer: &Offer) -> Html {
    let size = match offer.purpose {
        Purpose::Link if offer.is_too_large => {
            return caution(
                "This project is too large for a link. Send it as a file, which opens when it is dropped on the page.",
            );
        }
        Purpose::Link if offer.text.len() > LONGEST_CHAT_LINK => Some(format!(
            "This link has {} characters, and some chats cut a message at {}. A file is safer there.",
            count(offer.text.len() as u32),
            count(LONGEST_CHAT_LINK as u32)
        )),
        Purpose::Embed if offer.is_too_large && app.host.is_single_file() => {
            return caution(
                "This project is too large for a link, and the single file can embed nothing else. Use the full site.",
            );
        }
        Purpose::Embed if offer.is_too_large => Some(format!(
            "This project is too large for a link or an iframe, so this is an element, which needs CORS on this site. Save \
             it, and put {} beside your page. It starts at frame 1.",
            offer.file_name
        )),
        _ => None,
    };
    html! {
        <>
            { size.as_deref().map(caution) }
            if offer.is_broken && offer.purpose == Purpose::Embed { { caution("The code does not compile, so the embed shows its error.") } }
            if app.host.is_page_local() {
                { caution("This copy of Tickscope is on your own computer. For other people, put a hosted copy’s address in its place.") }
            }
        </>
    }
}

fn options(app: &App, offer: &Offer) -> Html {
    let choices = app.sharing.choices;
    let pick = |label, list, current, set: fn(&mut Choices, Option<&'static str>)| {
        let onchange = app.send.reform(move |value| {
            let mut choices = choices;
            set(&mut choices, value);
            Message::Share(Event::Choose(choices))
        });
        labelled(label, choice(label, list, current, onchange))
    };
    let tick = |label: &str, flag: fn(&mut Choices) -> &mut bool| {
        let mut flipped = choices;
        let checked = *flag(&mut flipped);
        *flag(&mut flipped) = !checked;
        let onchange = app.send.reform(move |_| Message::Share(Event::Choose(flipped)));
        html! { <label><input type="checkbox" {checked} {onchange} />{ label }</label> }
    };
    let form = FORMS[usize::from(choices.options.as_element)].0;
    // The single file embeds its whole page, which has no options but those of a link.
    let is_compact = !app.host.is_single_file();
    html! {
        <>
            if is_compact {
                <div class="picks">
                    { pick("Form", &FORMS, form, |choices, form| choices.options.as_element = form.is_some()) }
                    { pick("Theme", &THEMES, choices.options.theme, |choices, theme| choices.options.theme = theme) }
                </div>
            }
            <div class="picks">
                if is_compact { { tick("Read-only", |choices| &mut choices.options.is_readonly) } }
                { tick("Autoplay", |choices| &mut choices.options.autoplays) }
                { tick(&format!("Start at frame {}", count(offer.shared.frame)), |choices| &mut choices.keeps_playhead) }
            </div>
        </>
    }
}
