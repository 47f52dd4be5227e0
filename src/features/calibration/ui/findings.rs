//! What a game's result says: each rule, and the costs that differ.

use yew::prelude::*;

use crate::web::host::Host;
use crate::web::output::with_code;
use crate::web::widgets::{Icon, caution, icon};
use tickscope_analysis::insight::calibration::{Calibration, CheckedRule, NOT_TESTED, SURPRISES, Verdict};

pub fn of(game: &Calibration, host: &Host, copy: &Callback<String>) -> Html {
    let report = game.report().map(|text| {
        let (host, saved, copied) = (host.clone(), text.clone(), text.clone());
        html! {
            <>
                <h3>{ "Please report this where you got Tickscope" }</h3>
                <pre>{ text }</pre>
                <div class="calibration-row">
                    <button class="button" onclick={copy.reform(move |_| copied.clone())}>{ "Copy the report" }</button>
                    <button class="button" onclick={move |_| host.save("report.txt", &saved)}>{ "Save the report" }</button>
                </div>
            </>
        }
    });
    html! {
        <>
            { for game.cautions.iter().map(|text| caution(text)) }
            <h3>{ "Our rules, in your game" }</h3>
            <ul class="calibration-rules">{ for game.rules.iter().map(rule) }</ul>
            <p class="label">{ NOT_TESTED }</p>
            { report }
            if game.surprises().next().is_some() {
                <h3>{ "Costs that differ" }</h3>
                <p class="label">{ SURPRISES }</p>
                <table>
                    <thead><tr>for head in ["Command", "Your game, µs", "Our table, µs"] { <th scope="col">{ head }</th> }</tr></thead>
                    <tbody>
                        for cost in game.surprises() {
                            <tr>
                                <th scope="row"><code>{ cost.name }</code></th>
                                <td>{ cost.measured.to_string() }</td>
                                <td>{ cost.usual.to_string() }</td>
                            </tr>
                        }
                    </tbody>
                </table>
            }
        </>
    }
}

fn rule(rule: &CheckedRule) -> Html {
    let (symbol, class) = match rule.verdict {
        Verdict::Contradicted => (Icon::Warning, "is-contradicted"),
        Verdict::Confirmed => (Icon::Check, "is-confirmed"),
        Verdict::Untested => (Icon::Note, "is-untested"),
    };
    html! {
        <li {class}>
            <b>{ icon(symbol) }{ rule.verdict.word() }</b>
            <span>{ with_code(rule.text) } if !rule.remark.is_empty() { <small>{ with_code(&rule.remark) }</small> }</span>
        </li>
    }
}
