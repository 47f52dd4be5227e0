//! What a hunt hands back.

use ecow::{EcoString, eco_format};
use serde::{Deserialize, Serialize};

use super::change::LONGEST_DELAY_MS;
use super::conditions::{HEAVY_LOAD, HIGHEST_FPS, LOWEST_FPS};
use super::faults::VALUE;
use crate::insight::sweep::Fault;
use crate::report::{Coverage, Extent, NOTHING_RAN};
use tickscope_base::clock::{Nanos, to_seconds};
use tickscope_base::source::Place;
use tickscope_base::words::counted;
use tickscope_model::scenario::Scenario;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub breaks: Vec<Break>,
    pub covered: Covered,
}

/// A schedule that breaks the scenario, shrunk and replayed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Break {
    /// Its kind may also be `warning` or `value`.
    pub fault: Fault,
    /// The others that the same schedule brings.
    pub also: Vec<Fault>,
    /// What the schedule changes, a sentence for each. There are none if the plain run is the one that breaks.
    pub changes: Vec<EcoString>,
    /// A few sentences on why.
    pub explanation: EcoString,
    pub remedy: EcoString,
    /// What the accesses below are to.
    pub variable: Option<EcoString>,
    /// Their order in a run that works, and in the witness. Either may be empty.
    pub good: Vec<Step>,
    pub bad: Vec<Step>,
    /// The witness without its files, as a folder's `scenario.json` holds it.
    pub settings: String,
}

/// One access in an interleaving.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// The script, with its machine if there are several.
    pub who: EcoString,
    pub place: Option<Place>,
    /// That line of the source, or the part of it around the access.
    pub code: EcoString,
    /// Such as "reads funds as 0".
    pub action: EcoString,
    /// Whether the schedule held it up.
    pub is_after_cut: bool,
}

/// How much a hunt has looked at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Covered {
    /// Schedules tried, apart from the plain one and those spent on shrinking.
    pub runs: u32,
    /// The real time that each was given.
    pub span: Nanos,
    pub machines: u32,
    pub has_joiner: bool,
    /// Reads and writes of shared state in the plain run.
    pub accesses: u32,
    /// Whether there were more than could be kept.
    pub is_cut_short: bool,
    /// The ways to reorder them, and how many of those it has tried.
    pub leads: u32,
    pub leads_tried: u32,
    /// The same for the schedules that only vary frame rates, loads, latencies and joins.
    pub conditions: u32,
    pub conditions_tried: u32,
    /// The plain run's. It is absent until that has ended.
    pub plain: Option<Coverage>,
    /// The errors and findings that the plain run has already.
    pub plain_faults: Vec<Fault>,
    /// Whether it ended by itself.
    pub is_finished: bool,
}

impl Break {
    /// `hunted` with this break's schedule: an ordinary scenario, which any run replays.
    pub fn witness(&self, hunted: &Scenario) -> Scenario {
        let mut witness = Scenario::from_files(hunted.files.clone());
        witness.apply_settings(&self.settings).expect("a scenario's settings can be read back");
        witness
    }

    pub(super) fn is_of_value(&self) -> bool {
        self.fault.kind == VALUE
    }
}

impl Results {
    /// Whether the hunt tested nothing, because no script ran or it was stopped first.
    pub fn is_empty(&self) -> bool {
        self.covered.plain.as_ref().is_none_or(|plain| plain.extent == Extent::Nothing)
    }

    /// The answer in a sentence.
    pub fn headline(&self) -> EcoString {
        let runs = counted(self.covered.runs, "schedule");
        match self.breaks.len() as u32 {
            0 if self.covered.plain.is_none() => "The plain run had not ended, so nothing was tested.".into(),
            0 if self.is_empty() => eco_format!("{NOTHING_RAN}."),
            0 => eco_format!("Found no break in {runs}. That is no proof that there is none."),
            count => eco_format!("Found {} in {runs}.", counted(count, "break")),
        }
    }

    /// What was and was not looked at, in sentences.
    pub fn coverage(&self) -> Vec<EcoString> {
        let Covered { span, machines, has_joiner, accesses, leads, leads_tried, conditions, conditions_tried, .. } =
            self.covered;
        let Some(plain) = self.covered.plain.as_ref().filter(|_| !self.is_empty()) else {
            return self.plain_faults().into_iter().collect();
        };
        let latency =
            if machines > 1 { eco_format!(", latencies up to {LONGEST_DELAY_MS} ms") } else { EcoString::new() };
        let joins = if has_joiner { ", other times for the joiner and the JIP queue reversed" } else { "" };
        let tried = match leads {
            0 => "no two of them were open to another order".into(),
            1 if leads_tried == 1 => "the hunt tried the one way to reorder them".into(),
            _ if leads_tried >= leads => {
                eco_format!("the hunt tried all {} to reorder them", counted(leads, "way"))
            }
            _ => eco_format!("the hunt tried {leads_tried} of the {leads} ways to reorder them"),
        };
        let mut sentences = vec![
            eco_format!("Each run had up to {:.2} s on {}.", to_seconds(span), counted(machines, "machine")),
            eco_format!("The plain run made {} of shared state, and {tried}.", counted(accesses, "use")),
            eco_format!(
                "It tried {conditions_tried} of {conditions} other timings: {LOWEST_FPS} to {HIGHEST_FPS} FPS, a load of {HEAVY_LOAD} scripts{latency}{joins}."
            ),
        ];
        if self.covered.is_cut_short {
            sentences.push("There were too many uses to keep, so only the start of the run gave leads.".into());
        }
        if let [first, rest @ ..] = &plain.unreached[..] {
            let more = if rest.is_empty() { EcoString::new() } else { eco_format!(", and {} more", rest.len()) };
            sentences.push(eco_format!("Some code never ran: {first}{more}."));
        }
        sentences.extend(self.plain_faults());
        if self.breaks.len() >= super::MOST_BREAKS {
            sentences.push("A hunt stops at that many breaks, so there may be more.".into());
        }
        if !self.covered.is_finished {
            sentences.push("It was stopped before its end.".into());
        }
        sentences
    }

    fn plain_faults(&self) -> Option<EcoString> {
        let (first, count) =
            (self.covered.plain_faults.first()?, counted(self.covered.plain_faults.len() as u32, "fault"));
        let at = first.place.as_ref().map(|place| eco_format!(" at {}:{}", place.file, place.line)).unwrap_or_default();
        Some(eco_format!("The plain run has {count} already, the first{at}: {}.", first.message.trim_end_matches('.')))
    }
}
