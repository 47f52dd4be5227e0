//! What lies behind the measures: the changes made, and the scripts, findings and logs of both runs.

use yew::prelude::*;

use super::measures::{amount, head, judgement};
use crate::features::compare::{Detail, LOG_PAGE, Section, Tables};
use crate::session::protocol::{Family, Location, Request, Window};
use crate::web::app::Message;
use crate::web::format::{count, duration, plural, seconds};
use crate::web::widgets::{hue, source_link};
use tickscope_analysis::insight::compare::{
    ALIGNED_LINES, Change, ChangedLine, FamilyRow, Fate, FindingRow, Inputs, LogRow, Setting, Verdict,
};

const SECTIONS: [(Section, &str, &str); 4] = [
    (Section::Changes, "Changes", "The files and settings are as they were pinned."),
    (Section::Scripts, "Scripts", "Neither run has a script."),
    (Section::Findings, "Findings", "Neither run has a finding."),
    (Section::Log, "Logs", "Neither run printed anything."),
];

pub fn panel(tables: &Tables, send: &Callback<Message>) -> Html {
    let (section, listed, body) = match &tables.detail {
        Detail::Changes(inputs) => (Section::Changes, inputs.count(), changes(inputs)),
        Detail::Scripts(rows) => (Section::Scripts, rows.len(), scripts(rows)),
        Detail::Findings(rows) => (Section::Findings, rows.len(), findings(rows, send)),
        Detail::Log(rows) => (Section::Log, rows.total as usize, log(rows, send)),
    };
    let ((_, name, none), total) = (SECTIONS[section as usize], tables.counts[section as usize]);
    html! {
        <div class="compare-details">
            <div class="compare-sections" role="group" aria-label="What to compare">
                for (other, label, _) in SECTIONS {
                    <button
                        aria-pressed={(other == section).to_string()}
                        onclick={send.reform(move |_| Message::look(move |it| it.compare.section = other))}
                    >
                        { label }<span class="badge">{ count(tables.counts[other as usize]) }</span>
                    </button>
                }
            </div>
            <div class="scroller" tabindex="0" role="group" aria-label={format!("{name} compared")}>
                if total == 0 { <p class="empty">{ none }</p> } else { { body } }
                { left_out(total - listed as u32, "row") }
            </div>
        </div>
    }
}

fn left_out(more: u32, noun: &str) -> Html {
    html! { if more > 0 { <p class="empty">{ format!("And {}.", plural(more, &format!("more {noun}"))) }</p> } }
}

fn changes(inputs: &Inputs) -> Html {
    let setting = |Setting { key, pinned, present }: &Setting| {
        let [pinned, present] = [pinned, present].map(|value| value.as_deref().unwrap_or("default"));
        html! { <h3>{ key.as_str() }<span>{ format!("{pinned} → {present}") }</span></h3> }
    };
    let line = |line: &ChangedLine| {
        let (class, sign) = if line.is_added { ("added", "+") } else { ("removed", "−") };
        html! { <p {class}><span>{ format!("{} {sign}", line.number) }</span><code>{ line.text.as_str() }</code></p> }
    };
    let lines = |lines: &[ChangedLine]| lines.iter().map(line).collect::<Html>();
    html! {
        <div class="compare-changes">
            { inputs.settings.iter().map(setting).collect::<Html>() }
            for file in &inputs.files {
                <h3>{ file.path.as_str() }<span>{ format!("{} added, {} removed", file.added, file.removed) }</span></h3>
                { lines(&file.lines) }
                { left_out(file.added + file.removed - file.lines.len() as u32, "line") }
            }
            if !inputs.actions.is_empty() { <h3>{ "Timed actions" }</h3>{ lines(&inputs.actions) } }
        </div>
    }
}

fn scripts(rows: &[(FamilyRow, Option<Family>)]) -> Html {
    // ZQuest's scripts never queue, so they have no delays to show.
    let is_nonzero = |change: &Change| change.pinned.max(change.present) > Some(0);
    let has_delays = rows.iter().any(|(row, _)| is_nonzero(&row.lateness) || is_nonzero(&row.wait));
    let cell = |change: &Change| {
        let [pinned, present] = [change.pinned, change.present].map(|value| amount(change.unit, value, "none"));
        let (class, word) = judgement(change.verdict);
        let is_same = change.verdict == Verdict::Same;
        let text = if !is_same {
            format!("{pinned} → {present}")
        } else if change.present.is_some() {
            present
        } else {
            pinned
        };
        html! { <td {class}>{ text }if !is_same { <small class="verdict">{ word }</small> }</td> }
    };
    let row = |(row, family): &(FamilyRow, Option<Family>)| {
        let fate = if row.is_new { Some("new") } else { family.is_none().then_some("gone") };
        html! {
            <tr>
                <th scope="row">
                    <span class={classes!("who", family.map(hue))} title={row.label.to_string()}>
                        <i class="swatch" /><span>{ row.label.as_str() }</span>
                    </span>
                    if let Some(fate) = fate { <small>{ fate }</small> }
                </th>
                { cell(&row.scripts) }{ cell(&row.turns) }
                if has_delays { { cell(&row.lateness) }{ cell(&row.wait) } }
            </tr>
        }
    };
    let columns = ["Script", "Started", "Turns", "Worst lateness", "Longest wait"];
    html! {
        <table class="compare-scripts">
            { head(&columns[..if has_delays { 5 } else { 3 }]) }
            <tbody>{ rows.iter().map(row).collect::<Html>() }</tbody>
        </table>
    }
}

fn findings(rows: &[(FindingRow, Option<Location>)], send: &Callback<Message>) -> Html {
    let row = |(row, location): &(FindingRow, Option<Location>)| {
        let (class, word) = match row.fate {
            Fate::Came => ("worse", "New"),
            Fate::Went => ("better", "Gone"),
            Fate::Stayed => ("same", "Still"),
        };
        html! {
            <li {class}>
                <span class="verdict">{ word }</span>
                <p><code>{ row.kind.as_str() }</code>{ format!(": {}.", row.message.replace("`", "")) }</p>
                if location.is_some() {
                    { source_link(location.as_ref(), false, send) }
                } else {
                    <span class="place"><bdi>{ format!("was {}:{}", row.place.file, row.place.line) }</bdi></span>
                }
            </li>
        }
    };
    html! { <ul class="compare-findings">{ rows.iter().map(row).collect::<Html>() }</ul> }
}

fn log(rows: &Window<LogRow>, send: &Callback<Message>) -> Html {
    let row = |LogRow { pinned, present, is_overtaken }: &LogRow| {
        let mut shift = match (pinned, present) {
            (Some(old), Some(new)) if new.at < old.at => format!("{} earlier", duration(old.at - new.at)),
            (Some(old), Some(new)) if new.at > old.at => format!("{} later", duration(new.at - old.at)),
            (Some(_), Some(_)) => "same time".into(),
            (Some(_), None) => "only pinned".into(),
            _ => "only now".into(),
        };
        if *is_overtaken {
            shift += ", overtaken";
        }
        let text = present.as_ref().or(pinned.as_ref()).map_or("", |line| &line.text);
        let was = pinned.as_ref().map(|line| line.text.as_str()).filter(|was| *was != text);
        let machine = present.iter().chain(pinned).find_map(|line| line.machine);
        html! {
            <tr class={(shift == "same time" && was.is_none()).then_some("same")}>
                <th scope="row">
                    <samp>{ text }</samp>
                    if let Some(machine) = machine { <small>{ format!("on {machine} ") }</small> }
                    if let Some(was) = was { <small>{ "was " }<samp>{ was }</samp></small> }
                </th>
                <td>{ pinned.as_ref().map_or("–".into(), |line| seconds(line.at)) }</td>
                <td>
                    if let Some((frame, at)) = present.as_ref().map(|line| (line.frame, line.at)) {
                        <button title="Go there" onclick={send.reform(move |_| Message::Move(Request::Seek(frame)))}>
                            { seconds(at) }
                        </button>
                    } else {
                        { "–" }
                    }
                </td>
                <td>{ shift }</td>
            </tr>
        }
    };
    let (page, end) = (rows.first / LOG_PAGE, rows.first + rows.items.len() as u32);
    let turn = |label: &'static str, to: u32, disabled: bool| {
        let onclick = send.reform(move |_| Message::look(move |it| it.compare.log_page = to));
        html! { <button class="button" {disabled} {onclick}>{ label }</button> }
    };
    html! {
        <>
            if rows.total > LOG_PAGE {
                <div class="compare-pages">
                    <span class="label">{ format!("{} to {} of {}", count(rows.first + 1), count(end), count(rows.total)) }</span>
                    { turn("Earlier", page.saturating_sub(1), page == 0) }{ turn("Later", page + 1, end == rows.total) }
                </div>
            }
            if rows.total as usize >= ALIGNED_LINES {
                <p class="empty">{ format!("Only the first {} lines of each log are compared.", count(ALIGNED_LINES as u32)) }</p>
            }
            <table class="compare-log">
                { head(&["Line", "Pinned", "Now", "Shift"]) }
                <tbody>{ rows.items.iter().map(row).collect::<Html>() }</tbody>
            </table>
        </>
    }
}
