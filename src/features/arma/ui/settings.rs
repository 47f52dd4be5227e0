//! The form for the scenario's `arma` settings.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use yew::prelude::*;

use crate::web::app::Message;
use crate::web::fields::{Field, choice, labelled, number_in, value_of};
use crate::web::{format, settings_form};
use tickscope_base::limits::BACKGROUND_LOAD;
use tickscope_model::scenario::{ArmaSettings, Budget, NewScripts, Scenario, SqsLimit, Ties};

const BUDGETS: &[(Budget, &str)] =
    &[(Budget::Shared, "shared by all scripts"), (Budget::PerScript, "given to each script")];
const SQS_LIMITS: &[(SqsLimit, &str)] =
    &[(SqsLimit::Limited, "stops after 3 ms"), (SqsLimit::Uninterrupted, "runs until it waits")];
const NEW_SCRIPTS: &[(NewScripts, &str)] =
    &[(NewScripts::Back, "join at the back"), (NewScripts::Front, "join at the front")];
/// Higher loads can be typed.
const SLIDER_MOST_LOAD: u64 = 300;
const TIES: &[(Ties, &str)] = &[(Ties::Created, "keep their order"), (Ties::Shuffled, "are shuffled")];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub settings: Rc<Scenario>,
    pub send: Callback<Message>,
    /// What comes before the settings.
    pub children: Html,
}

#[function_component]
pub fn ArmaSettingsForm(props: &Props) -> Html {
    let arma = &props.settings.arma;
    let number = |label: &'static str, value: f64, range: RangeInclusive<f64>, change: fn(&mut Scenario, f64)| {
        labelled(
            label,
            html! { <Field {label} value={value.to_string()} accept={number_in(range, props.setter(change))} /> },
        )
    };
    let by_name = |label: &'static str,
                   figures: &BTreeMap<String, f64>,
                   placeholder: &'static str,
                   change: fn(&mut Scenario, _)| {
        let (entries, set) = (figures.iter().map(|(name, cost)| format!("{name} = {cost}")), props.setter(change));
        let accept = Callback::from(move |text: String| parse_costs(&text).map(|costs| set.emit(costs)));
        let value = entries.collect::<Vec<_>>().join(", ");
        labelled(label, html! { <Field {label} {value} {placeholder} numeric=false on_commit=true {accept} /> })
    };
    let settings = [
        props.pick("The budget is", BUDGETS, arma.budget, |settings, value| settings.arma.budget = value),
        props.pick("An SQS turn", SQS_LIMITS, arma.sqs, |settings, value| settings.arma.sqs = value),
        props.pick("New scripts", NEW_SCRIPTS, arma.new_scripts, |settings, value| settings.arma.new_scripts = value),
        props.pick("Scripts created together", TIES, arma.ties, |settings, value| settings.arma.ties = value),
        number("Frame headroom, ms", arma.headroom_ms, 0.0..=1000.0, |settings, value| {
            settings.arma.headroom_ms = value
        }),
        number("Cost multiplier", arma.cpu_scale, 0.001..=1000.0, |settings, value| settings.arma.cpu_scale = value),
        number("Random seed", props.settings.seed as f64, 0.0..=f64::from(u32::MAX), |settings, value| {
            settings.seed = value as u64
        }),
        by_name("Command costs, µs", &arma.costs, "diag_log = 40", |settings, costs| settings.arma.costs = costs),
        by_name("Cost rates, µs", &arma.cost_rates, "nearObjects = 12", |settings, rates| {
            settings.arma.cost_rates = rates
        }),
    ];
    // The world, the machines, the lobby and the stand-ins have forms of their own, the load a badge and the
    // schedule a banner.
    let unchanged = ArmaSettings {
        background_load: arma.background_load,
        horde_tick: arma.horde_tick,
        world: arma.world.clone(),
        mode: arma.mode,
        network: arma.network,
        machines: arma.machines.clone(),
        stand_ins: arma.stand_ins.clone(),
        mission: arma.mission.clone(),
        params: arma.params.clone(),
        schedule: arma.schedule.clone(),
        ..Default::default()
    };
    html! {
        <details class="scheduler-settings">
            <summary>
                { "Scheduler settings" }
                if arma.background_load > 0 { <span class="badge">{ format!("load {}", arma.background_load) }</span> }
                if *arma != unchanged { <span class="badge">{ "changed" }</span> }
            </summary>
            { props.children.clone() }
            { props.background_load() }
            <div class="setting-grid">{ for settings }</div>
        </details>
    }
}

impl Props {
    fn background_load(&self) -> Html {
        let load = self.settings.arma.background_load;
        let set = self.setter(|settings, load: f64| settings.arma.background_load = load as u32);
        let value = AttrValue::from(load.to_string());
        html! {
            <div class="frame-rate background-load" title="A busy server's other scripts. Each works 0.5 ms a turn.">
                <span class="label" aria-hidden="true">{ "Background load" }</span>
                <input
                    type="range" min="0" max={SLIDER_MOST_LOAD.to_string()} aria-label="Background load" value={&value}
                    ~style={format!("--at:{}", format::share(load.into(), SLIDER_MOST_LOAD))}
                    oninput={set.reform(|event: InputEvent| value_of(&event).parse().unwrap_or(0.0))}
                />
                <Field label="Background scripts" {value} accept={number_in(0.0..=BACKGROUND_LOAD.into(), set)} />
                <span class="unit" aria-hidden="true">{ "scripts" }</span>
            </div>
        }
    }

    fn setter<T: 'static>(&self, change: fn(&mut Scenario, T)) -> Callback<T> {
        settings_form::setter(&self.settings, &self.send, change)
    }

    fn pick<T: Copy + PartialEq>(
        &self,
        label: &'static str,
        options: &'static [(T, &str)],
        current: T,
        change: fn(&mut Scenario, T),
    ) -> Html {
        labelled(label, choice(label, options, current, self.setter(change)))
    }
}

fn parse_costs(text: &str) -> Result<BTreeMap<String, f64>, String> {
    let parse = |entry: &str| {
        let (name, cost) = entry.split_once('=')?;
        let cost = cost.trim().parse().ok().filter(|cost: &f64| cost.is_finite() && *cost >= 0.0)?;
        Some((name.trim().to_string(), cost)).filter(|(name, _)| !name.is_empty())
    };
    let entries = text.split(',').map(str::trim).filter(|entry| !entry.is_empty());
    entries.map(|entry| parse(entry).ok_or_else(|| format!("Write “{entry}” as command = microseconds"))).collect()
}
