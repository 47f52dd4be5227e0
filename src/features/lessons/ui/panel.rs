//! The lesson on screen, in four steps: read, predict, watch and fix.

use web_sys::HtmlElement;
use yew::prelude::*;

use super::text::{blocks, inlines};
use super::{Entry, button, goal, on, tick};
use crate::features::lessons::progress::Step;
use crate::web::app::{App, LessonMove, Spot};
use crate::web::widgets::{Icon, icon, icon_button};
use tickscope_analysis::lesson::{Choice, Prediction};

pub fn panel(app: &App) -> Html {
    let Some((course, index)) = app.lessons.place() else { return html! {} };
    let entry @ Entry { lesson, progress, .. } = &course.entries[index];
    let number = course.track(&lesson.track).take_while(|other| other.lesson.name != lesson.name).count() + 1;
    let place = format!("{} · {number} of {}", lesson.track, course.track(&lesson.track).count());
    let next = course.entries.get(index + 1).map(|next| LessonMove::Open(next.lesson.name.clone()));
    let (is_predicting, is_fixing) = (progress.step == Step::Predict, progress.step == Step::Fix);
    let (prediction, aside) = match progress.choice {
        _ if is_predicting => (question(app, &lesson.prediction), ""),
        choice => answer(app, &lesson.prediction, choice.map(|choice| choice as usize)),
    };
    let watch = (!is_predicting).then(|| {
        let onward = (!is_fixing).then(|| button(app, "button primary", "Now fix it", LessonMove::BeginFixing));
        html! { <>{ blocks(&lesson.task) }{ onward }</> }
    });
    let fix = is_fixing.then(|| goal::step(app, entry));
    let is_met = is_fixing && goal::is_met(app);
    let tone = |is_done| if is_done { "met" } else { "now" };
    html! {
        <aside class="pane lesson" aria-label="Lesson">
            <div class="lesson-head">
                <div>{ place }{ icon_button(Icon::Close, "Leave the lesson", on(app, LessonMove::Leave)) }</div>
                { spot(app, Spot::Title, "", html! { <h2>{ &lesson.title }</h2> }) }
            </div>
            <div class="lesson-steps"><key={format!("{index} {is_predicting}")}>
                { step("1", "Read", tone(!is_predicting), "", is_predicting, Some(blocks(&lesson.body))) }
                { step("2", "Predict", tone(!is_predicting), aside, !is_fixing, Some(prediction)) }
                { step("3", "Watch", tone(is_fixing), "", !is_met && app.lessons.help.is_none(), watch) }
                { step("4", "Fix", tone(is_met), "", true, fix) }
            </></div>
            <div class="lesson-buttons lesson-foot">
                { (!is_predicting).then(|| button(app, "button quiet", "Start over", LessonMove::StartOver)) }
                { match (next, is_met) {
                    (Some(next), true) => button(app, "button primary", "Next lesson", next),
                    (Some(next), false) => button(app, "button quiet", "Next lesson", next),
                    (None, _) => html! {
                        <button class="button" popovertarget="lessons" onclick={on(app, LessonMove::Browse)}>
                            { "All lessons" }
                        </button>
                    },
                } }
            </div>
            <p class="unseen" role="status">{ is_fixing.then(|| goal::spoken(app)) }</p>
        </aside>
    }
}

/// Stands in for the run until the prediction is made.
pub fn waiting_stage(app: &App) -> Html {
    html! {
        if app.lessons.awaits_prediction() {
            <div class="run-waits">
                { icon(Icon::Waiting) }
                <b>{ "The run waits for your prediction" }</b>
                <p>{ "Read the script, then choose an answer in the lesson." }</p>
            </div>
        }
    }
}

/// One with no body has yet to be reached.
fn step(number: &str, name: &str, tone: &'static str, aside: &str, open: bool, body: Option<Html>) -> Html {
    match body {
        Some(body) => html! {
            <details class="lesson-step" {open}>
                <summary>{ tick(tone, number) }{ name }<small>{ aside }</small></summary>
                { body }
            </details>
        },
        None => html! { <p class="lesson-step later">{ tick("new", number) }{ name }</p> },
    }
}

fn question(app: &App, prediction: &Prediction) -> Html {
    html! {
        <>
            <p id="lesson-question"><b>{ inlines(&prediction.question) }</b></p>
            <div class="choices" role="group" aria-labelledby="lesson-question">
                for ((choice, index), letter) in prediction.choices.iter().zip(0..).zip('A'..) {
                    <button onclick={on(app, LessonMove::Predict(Some(index)))}>
                        { tick("new", &letter.to_string()) }<span>{ inlines(&choice.text) }</span>
                    </button>
                }
            </div>
            <div class="lesson-buttons">{ button(app, "button quiet", "Skip the prediction", LessonMove::Predict(None)) }</div>
        </>
    }
}

/// With a word on how it went.
fn answer(app: &App, prediction: &Prediction, chosen: Option<usize>) -> (Html, &'static str) {
    let Prediction { question, choices, answer, .. } = prediction;
    let chosen = chosen.filter(|chosen| *chosen < choices.len());
    let explained = |class: &'static str, lead: &str, Choice { text, why }: &Choice| {
        html! { <div {class}><p><b class="verdict">{ lead }</b><b>{ inlines(text) }</b></p><p>{ inlines(why) }</p></div> }
    };
    let (aside, lead, mistake) = match chosen {
        Some(chosen) if chosen == *answer => ("You were right", "Right: ", None),
        Some(chosen) => ("Not quite", "The answer: ", Some(explained("callout unmet", "You said: ", &choices[chosen]))),
        None => ("Skipped", "The answer: ", None),
    };
    let others = (0..choices.len()).filter(|index| index != answer && Some(*index) != chosen);
    let others: Vec<_> = others.map(|index| explained("other-choice", "", &choices[index])).collect();
    let verdict = html! { <>{ mistake }{ explained("callout met", lead, &choices[*answer]) }</> };
    let body = html! {
        <>
            <p>{ inlines(question) }</p>
            { spot(app, Spot::Answer, "lesson-text", verdict) }
            if !others.is_empty() {
                <details class="other-choices"><summary>{ "Why not the rest?" }</summary>{ for others }</details>
            }
        </>
    };
    (body, aside)
}

/// A part that takes the focus when the person is led to it, since the button that they pressed may be gone.
pub(super) fn spot(app: &App, spot: Spot, class: &'static str, children: Html) -> Html {
    let (wanted, count) = app.lessons.focus;
    html! { <Focusable {class} call={(wanted == spot).then_some(count)} {children} /> }
}

#[derive(PartialEq, Properties)]
struct FocusableProps {
    class: &'static str,
    call: Option<u32>,
    children: Html,
}

#[function_component]
fn Focusable(FocusableProps { class, call, children }: &FocusableProps) -> Html {
    let node = use_node_ref();
    let target = node.clone();
    use_effect_with(*call, move |call| {
        call.and(target.cast::<HtmlElement>()).map(|element| element.focus());
    });
    html! { <div class={*class} ref={node} tabindex="-1">{ children.clone() }</div> }
}
