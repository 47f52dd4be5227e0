//! The compact layout: code, output and stage above playback, with no menus, settings or drawers.

use yew::prelude::*;

use crate::features::editor::ui as editor;
use crate::features::zquest::ui::LiveControls;
use crate::session::protocol::EngineView;
use crate::web::app::{App, Region};
use crate::web::frame_rate::FrameRate;
use crate::web::{layout, notices, stage};

pub fn page(app: &App) -> Html {
    let (send, settings) = (&app.send, &app.project.settings);
    let view = app.view.as_ref();
    let live_controls = match view.map(|view| &view.engine) {
        Some(EngineView::Zquest(view)) => {
            html! { <LiveControls freeze={view.freeze} suspended={view.suspended.clone()} {send} /> }
        }
        _ => html! {},
    };
    let current = view.map_or(settings.fps, |view| view.position.fps);
    html! {
        <div class={classes!(layout::view_classes(app), "compact")}>
            <div class="notices">{ notices::notices(app) }</div>
            <div class="compact-panes"><key={app.opened}>
                <section class="pane source" aria-label="Scripts">{ app.region(Region::Editor, editor::pane) }</section>
                { app.region(Region::Output, layout::output) }
                { stage::pane(app, live_controls) }
            </></div>
            { layout::transport(app, html! { <FrameRate {settings} {current} {send} /> }) }
            { layout::announcer(app) }
        </div>
    }
}
