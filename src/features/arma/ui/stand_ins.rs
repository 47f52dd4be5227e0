//! The stand-ins of the run, where each can be given a cost and a result.

use std::collections::BTreeMap;
use std::rc::Rc;

use yew::prelude::*;

use crate::session::protocol::{StandIn, Window};
use crate::web::app::Message;
use crate::web::fields::Field;
use crate::web::format;
use crate::web::widgets::{Icon, icon, source_link};
use tickscope_base::clock::MICROSECOND;
use tickscope_model::scenario::{ActionKind, ArmaSettings, Scenario};

/// A minute, in microseconds. The engine charges no more for one command.
const DEAREST: f64 = 60_000_000.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub list: Window<StandIn>,
    pub settings: Rc<Scenario>,
    pub send: Callback<Message>,
}

#[function_component]
pub fn StandIns(props: &Props) -> Html {
    let (resets, is_timed) = (use_state(|| 0), use_state(|| false));
    let Window { total, items, .. } = &props.list;
    if *total == 0 {
        return html! {
            <p class="empty">{ "None so far. A command or function that is not modelled is listed here once it runs." }</p>
        };
    }
    let (unlisted, scale) = (total - items.len() as u32, props.settings.arma.cpu_scale);
    let toggle = is_timed.setter();
    let is_timed = *is_timed;
    html! {
        <div class="stand-ins scroller">
            <p class="stand-in-lede">
                { "These are not modelled. Each takes its cost and returns its result, and you can set both." }
                if scale != 1.0 { { format!(" A cost that you give is multiplied by {scale}.") } }
            </p>
            <label class="stand-in-lede stand-in-timing">
                <input type="checkbox" checked={is_timed} onchange={move |_| toggle.set(!is_timed)} />
                { "A new result counts from the playhead on" }
            </label>
            <div class="stand-in stand-in-heads" aria-hidden="true">
                <span>{ "Name" }</span><span>{ "Cost, µs" }</span><span>{ "Result" }</span>
            </div>
            <ul>{ for items.iter().map(|item| props.row(item, &resets, is_timed)) }</ul>
            if unlisted > 0 { <p class="stand-in-lede">{ format!("and {} more", format::count(unlisted)) }</p> }
        </div>
    }
}

impl Props {
    fn row(
        &self,
        StandIn { name, location, cost, result, is_called }: &StandIn,
        resets: &UseStateHandle<u32>,
        is_timed: bool,
    ) -> Html {
        let arma = &self.settings.arma;
        let (given_cost, given_result) = (given(&arma.costs, name), given(&arma.stand_ins, name));
        let reset = self.changer(name, |arma, name, _| {
            give(&mut arma.costs, name, None);
            give(&mut arma.stand_ins, name, None);
            Ok(())
        });
        let reset_label = format!("Reset {name}");
        let usual_result = if result.is_empty() && cost.is_some() { "nil" } else { result };
        let count = resets.clone();
        let onclick = move |_| {
            count.set(*count + 1);
            drop(reset.emit(String::new()));
        };
        html! {
            <li class="stand-in" key={name.as_str().to_ascii_lowercase()}>
                <span class="stand-in-name">
                    <code title={name.to_string()}>{ name.as_str() }</code>
                    if cost.is_some() {
                        { source_link(location.as_ref(), false, &self.send) }
                        if result == "false" { { self.make_true(name) } }
                    } else {
                        <span class="place">{ "not reached" }</span>
                    }
                </span>
                if *is_called {
                    <Field
                        label={format!("Cost of {name}, µs")} numeric=false on_commit=true
                        value={given_cost.map(f64::to_string).unwrap_or_default()}
                        placeholder={cost.map(|cost| (cost as f64 / MICROSECOND as f64).to_string()).unwrap_or_default()}
                        resets={**resets} accept={self.changer(name, give_cost)}
                    />
                } else {
                    <span />
                }
                <Field
                    label={format!("Result of {name}")} numeric=false on_commit=true
                    value={given_result.cloned().unwrap_or_default()} placeholder={usual_result.to_owned()}
                    resets={**resets} accept={if is_timed { self.timed_result(name) } else { self.changer(name, give_result) }}
                />
                <button
                    class="icon-button" aria-label={reset_label.clone()} title={reset_label}
                    aria-disabled={(given_cost.is_none() && given_result.is_none()).then_some("true")}
                    {onclick}
                >
                    { icon(Icon::Replay) }
                </button>
            </li>
        }
    }

    /// A script that waits on a stand-in most often waits for it to be true.
    fn make_true(&self, name: &str) -> Html {
        let give = self.timed_result(name);
        let title = format!("Make {name} true from the playhead on");
        html! { <button class="link" aria-label={title.clone()} {title} onclick={move |_| drop(give.emit("true".into()))}>{ "true from here" }</button> }
    }

    fn timed_result(&self, name: &str) -> Callback<String, Result<(), String>> {
        let (send, name) = (self.send.clone(), name.to_owned());
        Callback::from(move |text: String| {
            let result = literal(text.trim())?;
            result
                .into_iter()
                .for_each(|result| send.emit(Message::Act(ActionKind::StandIn { name: name.clone(), result })));
            Ok(())
        })
    }

    /// Applies what was typed and reruns, or says what is wrong with it.
    fn changer(
        &self,
        name: &str,
        change: fn(&mut ArmaSettings, &str, &str) -> Result<(), String>,
    ) -> Callback<String, Result<(), String>> {
        let (settings, send, name) = (self.settings.clone(), self.send.clone(), name.to_owned());
        Callback::from(move |text: String| {
            let mut settings = Box::new((*settings).clone());
            change(&mut settings.arma, &name, text.trim())?;
            send.emit(Message::ChangeSettings(settings));
            Ok(())
        })
    }
}

fn give_cost(arma: &mut ArmaSettings, name: &str, text: &str) -> Result<(), String> {
    let cost = text.parse().ok().filter(|cost| (0.0..=DEAREST).contains(cost));
    if cost.is_none() && !text.is_empty() {
        return Err(format!("Enter microseconds, from 0 to {}", format::count(DEAREST as u32)));
    }
    give(&mut arma.costs, name, cost);
    Ok(())
}

fn give_result(arma: &mut ArmaSettings, name: &str, text: &str) -> Result<(), String> {
    literal(text).map(|result| give(&mut arma.stand_ins, name, result))
}

fn literal(text: &str) -> Result<Option<String>, String> {
    if !text.is_empty() && !tickscope_sqf::is_literal(text) {
        return Err(r#"Enter a plain value, such as 5, true, "text", [1, 2] or player"#.into());
    }
    Ok((!text.is_empty()).then(|| text.to_owned()))
}

fn given<'a, T>(values: &'a BTreeMap<String, T>, name: &str) -> Option<&'a T> {
    values.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

fn give<T>(values: &mut BTreeMap<String, T>, name: &str, value: Option<T>) {
    values.retain(|key, _| !key.eq_ignore_ascii_case(name));
    values.extend(value.map(|value| (name.into(), value)));
}
