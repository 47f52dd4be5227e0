//! Lessons on the page: the menu, and the panel that leads through one.

mod course;
mod goal;
mod menu;
mod panel;
mod solution;
mod text;

use yew::prelude::*;

pub use self::course::{Course, Entry};
pub use self::menu::menu;
pub use self::panel::{panel, waiting_stage};
use crate::features::lessons::progress::Step;
use crate::web::app::{App, LessonMove, Message};
use crate::web::widgets::{Icon, icon};

/// What the playground's layout needs to know.
pub fn classes(app: &App) -> Classes {
    Classes::from(app.lessons.current().map(|entry| match entry.progress.step {
        Step::Predict => "in-lesson awaits-prediction",
        Step::Watch => "in-lesson",
        Step::Fix => "in-lesson awaits-fix",
    }))
}

fn on(app: &App, step: LessonMove) -> Callback<MouseEvent> {
    app.send.reform(move |_| Message::Lesson(step.clone()))
}

fn button(app: &App, class: &'static str, label: &str, step: LessonMove) -> Html {
    html! { <button {class} onclick={on(app, step)}>{ label }</button> }
}

/// A small circle. It only repeats what words beside it say.
fn tick(tone: &'static str, text: &str) -> Html {
    let inside = match tone {
        "met" | "helped" => icon(Icon::Check),
        "unmet" => icon(Icon::Close),
        _ => text.into(),
    };
    html! { <span class={classes!("tick", tone)} aria-hidden="true">{ inside }</span> }
}
