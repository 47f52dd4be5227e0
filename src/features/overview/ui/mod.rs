//! The overview panel: one machine's run up to the playhead, a section at a time.

mod flame;
mod lists;

use std::rc::Rc;

use yew::prelude::*;

use super::View;
use crate::web::app::{App, Message};
use crate::web::format::{count, seconds};
use tickscope_analysis::insight::overview;
use tickscope_model::scenario::Engine;

#[derive(Clone, Copy, PartialEq)]
enum Section {
    StartUp,
    Alive,
    Time,
    StandIns,
}

pub fn is_offered(app: &App) -> bool {
    app.project.settings.engine == Engine::Arma && overview::is_offered(app.project.files.len())
}

pub fn panel(app: &App) -> Html {
    let view = app.view.as_ref().and_then(|view| view.tools.overview.clone()).map(Rc::from);
    html! { <Panel {view} send={app.send.clone()} /> }
}

#[derive(PartialEq, Properties)]
struct Props {
    view: Option<Rc<View>>,
    send: Callback<Message>,
}

#[function_component]
fn Panel(Props { view, send }: &Props) -> Html {
    let section = use_state(|| Section::StartUp);
    let Some(view) = view else { return html! { <p class="empty">{ "An Arma mission's overview appears here." }</p> } };
    let sections = [
        (Section::StartUp, "Start-up", 0),
        (Section::Alive, "Alive", view.alive),
        (Section::Time, "Time", 0),
        (Section::StandIns, "Stand-ins that mattered", view.mattered),
    ];
    let button = |(own, label, total): (Section, &'static str, u32)| {
        let choose = section.setter();
        html! {
            <button aria-pressed={(*section == own).to_string()} onclick={move |_| choose.set(own)}>
                { label }
                if total > 0 { <span class="badge">{ count(total) }</span> }
            </button>
        }
    };
    let on = view.machine.map(|name| format!(" on {name}")).unwrap_or_default();
    html! {
        <div class="overview">
            <div class="overview-head">
                <div class="overview-choices" role="group" aria-label="Section">{ for sections.map(button) }</div>
                <span class="label">{ format!("Up to {}{on}", seconds(view.until)) }</span>
            </div>
            <div class="overview-body scroller" tabindex="0" role="group" aria-label="What the mission did">
                { match *section {
                    Section::StartUp => lists::start_up(view),
                    _ if view.overview.has_left => html! { <p>{ "This machine has left. Go back to see what it did." }</p> },
                    Section::Alive => lists::alive(view, send),
                    Section::Time => html! {
                        <>
                            <flame::Flame key={view.overview.machine.0} view={view.clone()} {send} />
                            <div key="costs" class="overview-costs">{ lists::costs(view, send) }</div>
                        </>
                    },
                    Section::StandIns => lists::stand_ins(view, send),
                } }
            </div>
        </div>
    }
}
