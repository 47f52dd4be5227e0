//! The wide panel under the playback bar, and the buttons that open it. It starts closed.

use web_sys::Element;
use yew::prelude::*;

use super::app::{App, Message};
use crate::features::compare::ui as compare;
use crate::features::overview::ui as overview;
use crate::features::sweep::ui as sweep;
use crate::features::timeline::ui as timeline;
use crate::session::protocol::Drawer;

const DRAWERS: [(Drawer, &str, &str); 4] = [
    (Drawer::Overview, "Overview", "See how the mission started, what is alive and where its time went"),
    (Drawer::Timeline, "Timeline", "See every turn of the run (T)"),
    (Drawer::Compare, "Compare", "Pin this run, and see what a change does to it"),
    (Drawer::Sweep, "Sweep", "Try a range of frame rates, loads or seeds, or hunt for races"),
];

pub fn classes(app: &App) -> Classes {
    classes!(app.viewport.drawer.map(|_| "shows-drawer"))
}

pub fn buttons(app: &App) -> Html {
    let is_offered =
        |drawer| drawer != Drawer::Overview || overview::is_offered(app) || app.viewport.drawer == Some(drawer);
    html! {
        <div class="views drawer-buttons" role="group" aria-label="Analysis">
            for (drawer, label, title) in DRAWERS.into_iter().filter(|(drawer, ..)| is_offered(*drawer)) {
                <button
                    aria-pressed={(app.viewport.drawer == Some(drawer)).to_string()} {title}
                    onclick={app.send.reform(move |_| Message::ToggleDrawer(drawer))}
                >
                    { label }
                </button>
            }
        </div>
    }
}

/// A panel that has been open is only hidden, so that a sweep goes on and keeps its results.
pub fn panels(app: &App) -> Html {
    let panel = |(drawer, label, _): (Drawer, &'static str, &str)| {
        let is_open = app.viewport.drawer == Some(drawer);
        html! {
            <Panel key={format!("{label} {}", app.opened)} {label} {is_open}>
                if is_open || app.used_drawers.contains(&drawer) {
                    { match drawer {
                        Drawer::Timeline => timeline::panel(app),
                        Drawer::Compare => compare::panel(app),
                        Drawer::Overview => overview::panel(app),
                        Drawer::Sweep => sweep::panel(app),
                    } }
                }
            </Panel>
        }
    };
    DRAWERS.into_iter().map(panel).collect()
}

#[derive(PartialEq, Properties)]
struct PanelProps {
    label: &'static str,
    is_open: bool,
    children: Html,
}

#[function_component]
fn Panel(PanelProps { label, is_open, children }: &PanelProps) -> Html {
    let (node, was_open) = (use_node_ref(), use_mut_ref(|| *is_open));
    // On a small screen it opens far below what is in sight.
    let (drawn, is_open) = (node.clone(), *is_open);
    use_effect(move || {
        if let (false, true, Some(panel)) = (was_open.replace(is_open), is_open, drawn.cast::<Element>()) {
            panel.scroll_into_view_with_bool(false);
        }
    });
    html! { <section class="pane drawer" ref={node} aria-label={*label} hidden={!is_open}>{ children.clone() }</section> }
}
