//! Gives the editor the project's files, and what the run says about them.

use std::rc::Rc;

use yew::prelude::*;

use super::{EditorPane, Mark};
use crate::features::watch::shows_gutter;
use crate::session::protocol::Problem;
use crate::web::app::App;

pub fn pane(app: &App) -> Html {
    let mark = |problem: &Problem| {
        let location = problem.location.as_ref().filter(|location| location.in_project)?;
        Some(Mark {
            path: location.path.clone(),
            start: location.bytes.start,
            end: location.bytes.end,
            severity: problem.severity,
            message: problem.message.clone(),
            hint: problem.hint.clone(),
            is_stand_in: false,
        })
    };
    // A stale run's places are in an older text.
    let fresh = app.view.as_ref().filter(|view| !view.stale);
    let stand_ins = fresh.iter().flat_map(|view| &view.stand_ins.items);
    let stand_ins = stand_ins.filter_map(|used| used.location.as_ref().filter(|location| location.in_project));
    let marks: Vec<Mark> = app
        .view
        .iter()
        .flat_map(|view| &view.problems.items)
        .filter_map(mark)
        .chain(stand_ins.map(Mark::stand_in))
        .collect();
    let running = app.view.as_ref().and_then(|view| view.running.as_ref()).filter(|location| location.in_project);
    let gutter = fresh.and_then(|view| view.tools.watch.as_ref()?.gutter.clone());
    html! {
        <EditorPane
            files={app.project.files.clone()}
            active={AttrValue::from(app.project.active.clone())}
            settings={app.project.settings.clone()}
            tabs={app.project.tabs.clone()}
            undoable={app.project.bin.last().map(|displaced| AttrValue::from(displaced.label.clone()))}
            on_close={app.on_close_tab.clone()}
            diagnostics={Rc::new(marks)}
            running={running.map(|location| (location.path.clone(), location.bytes.start))}
            findings={Rc::new(fresh.map(|view| view.findings.items.clone()).unwrap_or_default())}
            gutter={gutter.map(Rc::new)}
            has_gutter={shows_gutter(&app.viewport)}
            send={&app.send}
            reveal={app.reveal.clone()}
            read_only={app.is_read_only || app.lessons.awaits_prediction()}
            on_select={app.on_select_file.clone()}
            on_change={app.on_change_file.clone()}
        />
    }
}
