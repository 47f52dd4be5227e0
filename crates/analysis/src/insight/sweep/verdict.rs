//! A sweep's answer, in words. It speaks only of the values that were tried.

use serde::Serialize;

use super::point::excerpt;
use super::{Axis, Fault, OutputChange, Point, Results};
use crate::report::Extent;
use tickscope_base::clock::to_seconds;
use tickscope_model::scenario::MachineName;

/// Stretches of values, or faults, that a sentence names before it counts the rest.
const NAMED_STRETCHES: usize = 6;
const NAMED_FAULTS: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub breaks: Breaks,
    /// For `Below` and `Above`: the value that holds, next to those that break.
    pub threshold: Option<f64>,
    pub sentence: String,
    /// Where what the scripts print differs from the scenario's own run, if anywhere.
    pub output: Option<String>,
}

/// A run breaks if it has an error or a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Breaks {
    Nowhere,
    /// No run has a fault, but some ended short of code that might.
    Unknown,
    Everywhere,
    Below,
    Above,
    /// For some seeds, or with no single threshold.
    InPlaces,
}

impl Results {
    /// Absent until a run has ended.
    pub fn verdict(&self) -> Option<Verdict> {
        let (axis, points) = (self.plan.axis, &self.points[..]);
        points.first()?;
        let (noun, tried) = (axis.noun(), stretches(axis, points, &vec![true; points.len()]) + axis.unit());
        let is_worse = worse_points(points);
        let region = Region::of(axis, points, &is_worse);
        let common = common_faults(points);
        let with = |point: &Point| causes(&point.faults.iter().filter(|it| !is_among(it, &common)).collect::<Vec<_>>());

        let (extent, span) = (self.extent(), libm::round(to_seconds(self.span) * 100.0) / 100.0);
        let (breaks, threshold, mut sentence) = match region {
            _ if extent == Extent::Nothing && points.iter().all(|point| point.coverage.extent == extent) => {
                (Breaks::Everywhere, None, format!("No script ran, because of {}.", causes(&common)))
            }
            None if common.is_empty() && extent == Extent::Complete => {
                (Breaks::Nowhere, None, format!("Nothing breaks at any {noun} tried ({tried})."))
            }
            None if common.is_empty() => {
                let breaks = if extent == Extent::Steady { Breaks::Nowhere } else { Breaks::Unknown };
                (breaks, None, format!("No fault shows in the first {span} s at any {noun} tried ({tried})."))
            }
            Some(Region { breaks, threshold, words, nearest }) if common.is_empty() && is_worse.contains(&false) => {
                let is_ragged = breaks == Breaks::InPlaces && axis != Axis::Seed;
                let caveat = if is_ragged { ", so there is no single threshold" } else { "" };
                (breaks, threshold, format!("It breaks {words}, with {}{caveat}.", with(nearest)))
            }
            _ => {
                let cause = match region {
                    _ if common.is_empty() => {
                        let faults = points.iter().flat_map(|point| &point.faults);
                        let commonest =
                            faults.rev().max_by_key(|fault| points.iter().filter(|point| point.has(fault)).count());
                        format!("in more than one way, most often with {}", causes(commonest.as_slice()))
                    }
                    Some(more) => {
                        format!("with {}; {} it also has {}", causes(&common), more.words, with(more.nearest))
                    }
                    None => format!("with {}", causes(&common)),
                };
                (Breaks::Everywhere, None, format!("It breaks at every {noun} tried ({tried}), {cause}."))
            }
        };
        if let Some(shortfall) = shortfall(axis, points) {
            sentence += &shortfall;
        } else if extent == Extent::Steady && breaks == Breaks::Nowhere {
            sentence += " The scripts had not ended by then, but were only repeating.";
        }
        Some(Verdict { breaks, threshold, sentence, output: output_sentence(axis, points) })
    }

    /// The least that any of its runs saw.
    pub fn extent(&self) -> Extent {
        self.points.iter().map(|point| point.coverage.extent).min().unwrap_or(Extent::Nothing)
    }
}

/// Says which runs ended short of some code, if any did.
fn shortfall(axis: Axis, points: &[Point]) -> Option<String> {
    let example = points.iter().find_map(|point| point.coverage.unreached.first())?;
    let is_short: Vec<_> = points.iter().map(|point| point.coverage.extent == Extent::Partial).collect();
    let mut which = String::from("Every run");
    if is_short.contains(&false) {
        which = at(axis, points, &is_short) + ", the run";
        which[..1].make_ascii_uppercase();
    }
    Some(format!(" {which} ended before the scripts did, so what comes later was not tested: {example}."))
}

/// For each point, whether it has a fault that some other is free of.
pub(super) fn worse_points(points: &[Point]) -> Vec<bool> {
    let common = common_faults(points);
    points.iter().map(|point| point.faults.iter().any(|fault| !is_among(fault, &common))).collect()
}

/// Those that every point has, as the first has them.
fn common_faults(points: &[Point]) -> Vec<&Fault> {
    let candidates = points.first().map_or(&[][..], |first| &first.faults);
    candidates.iter().filter(|fault| points.iter().all(|point| point.has(fault))).collect()
}

fn is_among(fault: &Fault, others: &[&Fault]) -> bool {
    others.iter().any(|other| other.is_like(fault))
}

/// Where the chosen points lie.
struct Region<'a> {
    breaks: Breaks,
    threshold: Option<f64>,
    /// Such as "below 23 FPS".
    words: String,
    /// The chosen point that is next to the threshold, or else the first.
    nearest: &'a Point,
}

impl<'a> Region<'a> {
    fn of(axis: Axis, points: &'a [Point], is_chosen: &[bool]) -> Option<Self> {
        let first = &points[is_chosen.iter().position(|is| *is)?];
        let changes: Vec<_> = (1..points.len()).filter(|index| is_chosen[index - 1] != is_chosen[*index]).collect();
        let ([change], false) = (&changes[..], axis == Axis::Seed) else {
            let words = at(axis, points, is_chosen);
            return Some(Self { breaks: Breaks::InPlaces, threshold: None, words, nearest: first });
        };
        let (low, high) = (&points[change - 1], &points[*change]);
        let (breaks, side, nearest, holds) =
            if is_chosen[0] { (Breaks::Below, "below", low, high) } else { (Breaks::Above, "above", high, low) };
        // A second is a long time for a join, so both sides are named.
        let words = if high.value - low.value <= 1.0 && axis != Axis::Join {
            format!("{side} {}", axis.quantity(&holds.value))
        } else {
            format!("at {} and {side} (but not at {}{})", axis.quantity(&nearest.value), holds.value, axis.unit())
        };
        Some(Self { breaks, threshold: Some(holds.value), words, nearest })
    }
}

/// "at 5 to 20 and 90 FPS", or "for 2 of 20 seeds (4 and 9)".
fn at(axis: Axis, points: &[Point], is_chosen: &[bool]) -> String {
    let (values, chosen) = (stretches(axis, points, is_chosen), is_chosen.iter().filter(|is| **is).count());
    match axis {
        Axis::Seed => format!("for {chosen} of {} seeds ({values})", points.len()),
        _ => format!("at {}", axis.quantity(&values)),
    }
}

/// "5 to 20, 40 and 90 to 120". Seeds join up only where none between them was skipped.
fn stretches(axis: Axis, points: &[Point], is_chosen: &[bool]) -> String {
    let mut ends: Vec<(f64, f64)> = Vec::new();
    for (index, Point { value, .. }) in points.iter().enumerate().filter(|(index, _)| is_chosen[*index]) {
        match ends.last_mut() {
            Some((_, end)) if is_chosen[index - 1] && (axis != Axis::Seed || value - *end == 1.0) => *end = *value,
            _ => ends.push((*value, *value)),
        }
    }
    let words = ends.iter().map(|(from, to)| if from == to { format!("{from}") } else { format!("{from} to {to}") });
    listed(words.collect(), NAMED_STRETCHES)
}

fn causes(faults: &[&Fault]) -> String {
    let words = faults.iter().map(|fault| {
        let what = if fault.is_error() {
            format!("the error “{}”", excerpt(&fault.message))
        } else {
            fault.kind.to_string()
        };
        match &fault.place {
            Some(place) => format!("{what} at {}:{}{}", place.file, place.line, on(fault.machine)),
            None => what + &on(fault.machine),
        }
    });
    listed(words.collect(), NAMED_FAULTS)
}

fn on(machine: Option<MachineName>) -> String {
    machine.map(|name| format!(" on {name}")).unwrap_or_default()
}

fn listed(mut items: Vec<String>, most: usize) -> String {
    if items.len() > most {
        let rest = format!("{} more", items.len() - most);
        items.truncate(most);
        items.push(rest);
    }
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

fn output_sentence(axis: Axis, points: &[Point]) -> Option<String> {
    // A changed line says more than a log that is only longer or shorter.
    let changes = points.iter().filter_map(|point| Some((point.value, point.output.as_ref()?)));
    let (value, OutputChange { machine, line, text, instead_of }) =
        changes.min_by_key(|(_, change)| change.text.is_none() || change.instead_of.is_none())?;
    let example = match (text, instead_of) {
        (Some(text), Some(own)) => format!("line {line} is “{text}” instead of “{own}”"),
        (Some(text), None) => format!("it goes on to print “{text}”"),
        (None, own) => format!("it never prints its line {line}, “{}”", own.as_deref().unwrap_or_default()),
    };
    let differs: Vec<_> = points.iter().map(|point| point.output.is_some()).collect();
    Some(format!(
        "The log differs from that of your own settings {}: at {}, {}{example}.",
        at(axis, points, &differs),
        axis.quantity(&value),
        machine.map(|name| format!("in {name}’s log ")).unwrap_or_default()
    ))
}
