//! The measures side by side, and the sentence that sums them up.

use yew::prelude::*;

use crate::features::compare::{Section, Tables};
use crate::web::format::{count, duration, plural};
use tickscope_analysis::insight::compare::{Change, Quantity, Row, Verdict};

pub fn verdict(tables: &Tables) -> Html {
    let with = |verdict| tables.measures.iter().filter(|row| row.change.verdict == verdict).count() as u32;
    let [better, worse, different] = [Verdict::Better, Verdict::Worse, Verdict::Different].map(with);
    let text = match (tables.counts[Section::Changes as usize], better + worse, different) {
        (0, ..) => "Pinned. Now change the code or a setting.".into(),
        (_, 0, 0) => "No measure has changed.".into(),
        (_, 0, _) => format!("{} changed, none plainly for better or worse.", plural(different, "measure")),
        _ => format!("{} better, {worse} worse.", plural(better, "measure")),
    };
    html! { <b>{ text }</b> }
}

pub fn table(rows: &[Row]) -> Html {
    let row = |Row { label, change }: &Row| {
        let [pinned, present] = [change.pinned, change.present].map(|it| amount(change.unit, it, "not yet"));
        let (class, word) = judgement(change.verdict);
        html! {
            <tr {class}>
                <th scope="row">{ label.as_str() }</th>
                <td>{ pinned }</td>
                <td>{ present }</td>
                <td class="verdict">{ format!("{} {word}", difference(change)).trim() }</td>
            </tr>
        }
    };
    html! {
        <div class="compare-measures scroller" tabindex="0" role="group" aria-label="Measures">
            <table aria-label="Measures">
                { head(&["Measure", "Pinned", "Now", "Change"]) }
                <tbody>{ rows.iter().map(row).collect::<Html>() }</tbody>
            </table>
        </div>
    }
}

pub fn head(columns: &[&'static str]) -> Html {
    html! { <thead><tr>{ columns.iter().map(|name| html! { <th scope="col">{ *name }</th> }).collect::<Html>() }</tr></thead> }
}

/// A class, and the word that says the same.
pub fn judgement(verdict: Verdict) -> (&'static str, &'static str) {
    match verdict {
        Verdict::Same => ("same", "same"),
        Verdict::Better => ("better", "better"),
        Verdict::Worse => ("worse", "worse"),
        Verdict::Different => ("different", ""),
    }
}

pub fn amount(unit: Quantity, value: Option<u64>, absent: &str) -> String {
    match (value, unit) {
        (None, _) => absent.into(),
        (Some(time), Quantity::Time) => duration(time),
        (Some(number), Quantity::Count) => count(number as u32),
        (Some(rate), Quantity::Rate) => format!("{:.1} FPS", rate as f64 / 1000.0),
    }
}

fn difference(change: &Change) -> String {
    let Some((old, new)) = change.pinned.zip(change.present).filter(|_| change.verdict != Verdict::Same) else {
        return String::new();
    };
    format!("{}{}", if new < old { "−" } else { "+" }, amount(change.unit, Some(old.abs_diff(new)), ""))
}
