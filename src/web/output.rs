//! The log, the problems and the findings, above the console line.

use std::rc::Rc;

use ecow::EcoString;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::app::Message;
use super::console::Console;
use super::format;
use super::virtual_list::{VirtualList, use_row_reuse};
use super::widgets::{Icon, hue, icon, icon_button, source_link};
use crate::features::arma::ui::StandIns;
use crate::features::machines::ui as machines;
use crate::features::why::Subject;
use crate::session::protocol::{LogLine, Problem, Spot, Tab, View, Window};
use tickscope_base::diagnostic::Severity;
use tickscope_model::scenario::{Engine, MachineName, Scenario};
use tickscope_model::trace::network::MachineId;

const LINE_HEIGHT: u32 = 24;
const TABS: [(Tab, &str); 6] = [
    (Tab::Log, "Log"),
    (Tab::Why, "Why"),
    (Tab::Findings, "Findings"),
    (Tab::Watch, "Watch"),
    (Tab::Problems, "Problems"),
    (Tab::StandIns, "Stand-ins"),
];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: Option<Rc<View>>,
    pub settings: Rc<Scenario>,
    pub console: NodeRef,
    pub shown: Tab,
    pub log_machine: Option<MachineId>,
    /// Leaves out the console, and the Watch and Stand-ins tabs unless one is shown.
    pub is_compact: bool,
    /// The panel of a tab that a tool fills.
    pub children: Html,
    pub send: Callback<Message>,
}

#[function_component]
pub fn Output(Props { view, settings, console, shown, log_machine, is_compact, children, send }: &Props) -> Html {
    let mut tabs = TABS.to_vec();
    tabs.retain(|(tab, _)| !is_compact || tab == shown || !matches!(tab, Tab::Watch | Tab::StandIns));
    let selected = tabs.iter().position(|(tab, _)| tab == shown).unwrap_or(0);
    let select = send.reform(Message::tab);
    let buttons = use_memo((), |()| TABS.map(|_| NodeRef::default()));
    let Some(view) = view else { return html! { <section class="pane output" /> } };
    let first_error = view.problems.items.first().filter(|problem| problem.severity == Severity::Error);
    let tab = |(index, (tab, label)): (usize, (Tab, &'static str))| {
        let is_selected = index == selected;
        let total = match tab {
            Tab::Log => view.log.total,
            Tab::Problems => view.problems.total,
            Tab::Findings => view.findings.total,
            Tab::StandIns => view.stand_ins.total,
            Tab::Why | Tab::Watch => 0,
        };
        let is_alarming = tab == Tab::Problems && first_error.is_some();
        html! {
            <button
                role="tab" ref={&buttons[index]} aria-selected={is_selected.to_string()}
                tabindex={if is_selected { "0" } else { "-1" }} onclick={select.reform(move |_| tab)}
            >
                { label }
                if total > 0 {
                    <span class={classes!("badge", is_alarming.then_some("error"))}>{ format::count(total) }</span>
                }
            </button>
        }
    };
    let onkeydown = {
        let (select, buttons, tabs) = (select.clone(), buttons.clone(), tabs.clone());
        move |event: KeyboardEvent| {
            let index = match event.key().as_str() {
                "ArrowRight" => (selected + 1) % tabs.len(),
                "ArrowLeft" => (selected + tabs.len() - 1) % tabs.len(),
                _ => return,
            };
            event.prevent_default();
            select.emit(tabs[index].0);
            buttons[index].cast::<HtmlElement>().map(|button| button.focus());
        }
    };
    let (shown, label) = tabs[selected];
    let is_arma = settings.engine == Engine::Arma;
    let names: Vec<_> = view.machines.iter().flat_map(|it| &it.tiles).map(|tile| tile.name).collect();
    let (machine, only) = (names.get(view.position.machine.index()).copied(), *log_machine);
    let printers = if is_arma { "systemChat, hint and diag_log" } else { "Trace and printf" };
    html! {
        <section class="pane output" aria-label="Output">
            <div class="output-tabs" role="tablist" aria-label="Output" {onkeydown}>
                { for tabs.into_iter().enumerate().map(tab) }
            </div>
            <div class="output-body" role="tabpanel" aria-label={label} tabindex="-1">
                if shown == Tab::Log {
                    <Log lines={view.log.clone()} opened={view.opened_line.clone()} {names} {only} {printers} {send} />
                    if let Some(error) = first_error { <ul class="problems pinned">{ problem(error, send) }</ul> }
                } else if shown == Tab::StandIns && !is_arma {
                    { crate::features::zquest::ui::stand_ins(&view.stand_ins, send) }
                } else if shown == Tab::StandIns {
                    <StandIns list={view.stand_ins.clone()} {settings} {send} />
                } else if shown == Tab::Findings {
                    { problems(&view.findings, label, "No timing faults have been seen.", send) }
                    <p class="findings-cover">{ view.findings_cover.as_str() }</p>
                } else if shown == Tab::Problems {
                    { problems(&view.problems, label, "No errors, warnings or notes.", send) }
                } else {
                    { children.clone() }
                }
            </div>
            <div class="console-answer" role="status">
                if let Some(answer) = &view.console_answer { <ul>{ problem(answer, send) }</ul> }
            </div>
            if is_arma && !is_compact { <Console input={console.clone()} {machine} {send} /> }
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct LogProps {
    lines: Window<LogLine>,
    /// Rows are one line tall, so a long text is read by opening it below the list.
    opened: Option<(u32, EcoString)>,
    /// Of the machines, by id. Empty if there is only one.
    names: Vec<MachineName>,
    /// The machine that the log is kept to.
    only: Option<MachineId>,
    /// The commands that print.
    printers: &'static str,
    send: Callback<Message>,
}

#[function_component]
fn Log(LogProps { lines, opened, names, only, printers, send }: &LogProps) -> Html {
    let keyed_from = use_row_reuse(lines.first..lines.first + lines.items.len() as u32);
    let open = send.reform(|line| Message::look(move |viewport| viewport.opened_line = line));
    let keep_to = send.reform(|only| Message::look(move |it| (it.log_machine, it.opened_line) = (only, None)));
    let filter = only.and_then(|only| names.get(only.index())).map(|name| {
        let onclick = keep_to.reform(|_| None);
        html! { <p class="log-filter">{ format!("Only the lines of {name}. ") }<button {onclick}>{ "Show all" }</button></p> }
    });
    if lines.total == 0 {
        return html! { <>{ filter }<p class="empty">{ format!("What {printers} print will appear here.") }</p></> };
    }
    let place_of = |index: u32| lines.items.get(index.checked_sub(lines.first)? as usize)?.location.as_ref();
    let line = |(index, line): (u32, &LogLine)| {
        let is_open = opened.as_ref().is_some_and(|(open, _)| *open == index);
        let onclick = open.reform(move |_| (!is_open).then_some(index));
        let (machine, name) = (line.machine, names.get(line.machine.index()));
        let text = html! { <button class="text" aria-expanded={is_open.to_string()} {onclick}>{ line.text.as_str() }</button> };
        let about = format!("Line {} of the log", index + 1);
        html! {
            <div
                key={index.wrapping_sub(keyed_from)} class={classes!("log-line", hue(line.family))} role="listitem"
                aria-posinset={(index + 1).to_string()} aria-setsize={lines.total.to_string()}
            >
                { frame_link(Spot { machine, frame: line.frame, turn: None }, name.is_some(), send) }
                <span class="time">{ format::seconds(line.game_time) }</span>
                <span class="who"><i class="swatch" /><span>{ line.name.as_str() }</span></span>
                if let Some(name) = name {
                    <span class="said">
                        <button class="on-machine" title={format!("Show only the lines of {name}")} onclick={keep_to.reform(move |_| Some(machine))}>
                            { name.to_string() }
                        </button>
                        { text }
                    </span>
                } else {
                    { text }
                }
                { source_link(line.location.as_ref(), false, send) }
                { crate::features::why::ui::button(Subject::LogLine(line.index), &about, &machines::on(machine, send)) }
            </div>
        }
    };
    html! {
        <>
            { filter }
            <VirtualList
                role="list" label="Log lines" row_height={LINE_HEIGHT} total={lines.total} first={lines.first}
                tails=true on_scroll={send.reform(|(lines, at_end)| Message::ShowLog { lines, at_end })}
            >
                { (lines.first..).zip(&lines.items).map(line).collect::<Html>() }
            </VirtualList>
            if let Some((index, text)) = opened {
                <div class="opened-line">
                    <p>{ text.as_str() }</p>
                    { source_link(place_of(*index), false, send) }
                    { icon_button(Icon::Close, "Close this line", open.reform(|_| None)) }
                </div>
            }
        </>
    }
}

fn problems(problems: &Window<Problem>, label: &'static str, none: &'static str, send: &Callback<Message>) -> Html {
    if problems.total == 0 {
        return html! { <p class="empty">{ none }</p> };
    }
    let unlisted = problems.total - problems.items.len() as u32;
    html! {
        <ul class="problems scroller" tabindex="0" aria-label={label}>
            { for problems.items.iter().map(|item| problem(item, send)) }
            if unlisted > 0 { <li class="empty">{ format!("and {} more", format::count(unlisted)) }</li> }
        </ul>
    }
}

fn problem(problem: &Problem, send: &Callback<Message>) -> Html {
    let (symbol, severity) = match problem.severity {
        Severity::Error => (Icon::Error, "error"),
        Severity::Warning => (Icon::Warning, "warning"),
        Severity::Note => (Icon::Note, "note"),
    };
    let spot = problem.seen_on.as_ref().map_or(Spot { frame: problem.frame, ..Spot::default() }, |seen| seen.first);
    html! {
        <li class={classes!("problem", severity)}>
            <span role="img" aria-label={severity}>{ icon(symbol) }</span>
            <span class="message">
                if let Some(seen) = &problem.seen_on { <span class="on-machine">{ seen.names.as_str() }</span> }
                { with_code(&problem.message) }
                if problem.count > 1 { <span class="badge">{ format!("×{}", format::count(problem.count)) }</span> }
                if let Some(hint) = &problem.hint { <small>{ with_code(hint) }</small> }
            </span>
            if spot.frame > 0 { { frame_link(spot, problem.seen_on.is_some(), send) } }
            { source_link(problem.location.as_ref(), true, send) }
            if let Some((machine, index)) = problem.traced {
                { crate::features::why::ui::button(Subject::Error(index), "This error", &machines::on(machine, send)) }
            }
        </li>
    }
}

/// A message with its `quoted` parts set as code.
pub fn with_code(message: &str) -> Html {
    if !message.matches('`').count().is_multiple_of(2) {
        return message.into();
    }
    let part = |(index, part): (usize, &str)| {
        if index % 2 == 1 {
            html! { <code>{ part }</code> }
        } else {
            part.into()
        }
    };
    message.split('`').enumerate().map(part).collect()
}

fn frame_link(spot @ Spot { frame, .. }: Spot, has_machine: bool, send: &Callback<Message>) -> Html {
    let label = format!("Go to frame {frame}{}", if has_machine { " on its machine" } else { "" });
    html! {
        <button
            class="link frame" aria-label={label} title="Go to this frame"
            onclick={send.reform(move |_| Message::Visit(spot))}
        >
            { format!("#{frame}") }
        </button>
    }
}
