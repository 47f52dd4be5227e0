//! From the probes' times to costs.
//!
//! A probe also takes time for the instructions around its command. To learn how much, the probes are run here with
//! every probed command made free, and again with a rate of 1 µs, which shows each argument's size.

use std::collections::BTreeMap;

use super::probes::{CALL, EMPTY, PLAIN, PROBES, Probe};
use super::result::Measurements;
use super::{Settings, rounded, script};
use tickscope_arma::{is_modelled, reference};
use tickscope_base::clock::MICROSECOND;
use tickscope_model::scenario::Scenario;
use tickscope_sqf::cost::{Costs, Tariff};

pub const SURPRISES: &str = "Ours are at the speed of your plain script. A cost that grows is shown at a large size.";
/// A figure that is within this part of the table's is left to the table.
const SAME: f64 = 0.02;
/// In microseconds. Noise can make a cheap command seem to take less than nothing.
const CHEAPEST: f64 = 0.01;

/// In microseconds, on the machine that was measured.
#[derive(Clone, Debug, PartialEq)]
pub struct MeasuredCost {
    pub name: &'static str,
    /// Of the probe's largest argument.
    pub measured: f64,
    /// What the table gives that, at the speed of the same machine.
    pub usual: f64,
}

impl MeasuredCost {
    /// Of the greater figure to the smaller.
    pub(super) fn ratio(&self) -> f64 {
        (self.measured / self.usual).max(self.usual / self.measured)
    }
}

/// The probes as Tickscope runs them.
struct Model {
    free: Measurements,
    unit_rate: Measurements,
    table: Costs,
}

thread_local! {
    static MODEL: Model = Model {
        free: rehearse(0.0),
        unit_rate: rehearse(1.0),
        table: Costs::new(Default::default(), is_modelled),
    };
}

fn rehearse(rate: f64) -> Measurements {
    let mut scenario = Scenario::from_files([("init.sqf", script::brief_probes())]);
    let each = |figure| PROBES.iter().map(|probe| (probe.name.into(), figure)).collect::<BTreeMap<_, _>>();
    (scenario.arma.costs, scenario.arma.cost_rates) = (each(0.0), each(rate));
    let run = crate::run::run(&scenario);
    let lines: Vec<_> = run.trace().log().iter().map(|entry| entry.text.as_str()).collect();
    Measurements::read(&lines.join("\n")).expect("the probes run to their end in Tickscope")
}

/// Microseconds for each argument, less those of the empty probe. A game that forbids timing makes only one run.
fn times(all: &Measurements, probe: &Probe) -> Option<Vec<f64>> {
    let each = |probe: &Probe| -> Option<Vec<f64>> {
        all.get(&probe.record())?.chunks_exact(2).map(|it| (it[1] > 1.0).then_some(1000.0 * it[0])).collect()
    };
    let empty = *each(&EMPTY)?.first()?;
    Some(each(probe)?.into_iter().map(|time| time - empty).collect())
}

pub fn fit(measured: &Measurements, settings: &mut Settings) -> Vec<MeasuredCost> {
    MODEL.with(|model| {
        let plain = |all| times(all, &PLAIN)?.first().copied().filter(|time| *time > 0.0);
        let Some(scale) = plain(measured).zip(plain(&model.free)).map(|(game, ours)| game / ours) else {
            return Vec::new();
        };
        let scale = rounded(scale.clamp(0.001, 1000.0), 4);
        settings.cpu_scale = Some(scale);
        let mut costs: Vec<_> = PROBES.iter().filter_map(|it| model.fit(it, measured, scale, settings)).collect();
        costs.sort_by(|one, other| other.ratio().total_cmp(&one.ratio()));
        costs
    })
}

impl Model {
    fn fit(&self, probe: &Probe, measured: &Measurements, scale: f64, settings: &mut Settings) -> Option<MeasuredCost> {
        let (game, free, unit_rate) =
            (times(measured, probe)?, times(&self.free, probe)?, times(&self.unit_rate, probe)?);
        // A timer that is too coarse for a few runs gives no time at all.
        measured.get(&probe.record())?.iter().all(|number| *number > 0.0).then_some(())?;
        let calling = if probe.name.contains("_fnc_") {
            times(measured, &CALL)?.first()? / scale - times(&self.free, &CALL)?.first()?
        } else {
            0.0
        };
        // Each argument's size, and the command's own share of its time.
        let sample = |((game, free), unit): ((&f64, f64), f64)| (unit - free, game / scale - free - calling);
        let samples: Vec<_> = game.iter().zip(free).zip(unit_rate).map(sample).collect();
        let (&(small, short), &(large, long)) = (samples.first()?, samples.last()?);

        let tariffs = reference::tariffs(&self.table, probe.name);
        let microseconds = |Tariff { call, rate, .. }: &Tariff| {
            (*call as f64 / MICROSECOND as f64, rate.map_or(0.0, |rate| rate.each / MICROSECOND as f64))
        };
        let usual_rate = microseconds(tariffs.first()?).1;
        let rate = match samples.len() {
            1 => usual_rate,
            _ if long - short < SAME * long || large <= small => 0.0,
            _ => (long - short) / (large - small),
        };
        let call = (short - rate * small).max(CHEAPEST);

        // A command's forms can differ in the table, and the probe has timed one of them.
        let usual_calls = tariffs.iter().map(|tariff| microseconds(tariff).0);
        let usual_call = usual_calls.min_by(|one, other| (one - call).abs().total_cmp(&(other - call).abs()))?;
        let is_near = |figure: f64, usual: f64| (figure - usual).abs() <= SAME * usual;
        if !is_near(call, usual_call) || !is_near(rate, usual_rate) {
            settings.costs.insert(probe.name.into(), rounded(call, 3));
            settings.cost_rates.extend((rate > 0.0).then(|| (probe.name.into(), rounded(rate, 3))));
        }
        let [measured, usual] =
            [scale * (call + rate * large), scale * (usual_call + usual_rate * large)].map(|it| rounded(it, 3));
        Some(MeasuredCost { name: probe.name, measured, usual })
    }
}
