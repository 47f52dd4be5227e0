//! Families of scripts, matched across an edit that may have moved or renamed them.

use ecow::EcoString;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::diff::pair_up;
use super::rows::{Best, Change, Quantity};
use super::{Inputs, Side};
use crate::insight::measures::Activity;
use crate::machines::Share;
use tickscope_base::ScriptId;
use tickscope_base::source::{Place, Sources, Span};
use tickscope_model::scenario::MachineName;
use tickscope_model::trace::ScriptKind;
use tickscope_model::trace::network::MachineId;

/// Scripts that one command started under one name, on one machine.
pub(super) struct Family {
    machine: (MachineId, MachineName),
    /// The words that name the machine, where there are several.
    on: String,
    first: ScriptId,
    label: EcoString,
    /// Its name at creation, without the line or instance number.
    stem: EcoString,
    origin: Option<Place>,
    activity: Activity,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FamilyRow {
    pub label: EcoString,
    /// Its first script in the present run, if it has one there.
    pub script: Option<ScriptId>,
    /// Whose script that is.
    pub machine: MachineId,
    pub is_new: bool,
    pub scripts: Change,
    pub turns: Change,
    pub lateness: Change,
    pub wait: Change,
}

pub(super) fn families(share: Share, sources: &Sources) -> Vec<Family> {
    let (trace, last, mut families) = (share.trace, share.last, Vec::new());
    let mut known: FxHashMap<(Option<Span>, &str), usize> = FxHashMap::default();
    let mut family_of = Vec::new();
    for script in trace.scripts().iter().take_while(|script| script.created_frame <= last) {
        let name = if script.kind == ScriptKind::ZScript { script.name.split(" #").next() } else { None };
        let name = name.unwrap_or(&script.name);
        let index = *known.entry((script.origin, name)).or_insert(families.len());
        let label = trace.name_of(script.id);
        match families.get_mut(index) {
            None => families.push(Family {
                machine: (share.id, share.name),
                on: share.on(),
                first: script.id,
                label: label.clone(),
                stem: unnumbered(name).into(),
                origin: script.origin.map(|span| sources.place(span)),
                activity: Activity::default(),
            }),
            Some(Family { label: shared, .. }) if shared != label && unnumbered(shared) == unnumbered(label) => {
                *shared = unnumbered(label).into();
            }
            Some(_) => {}
        }
        family_of.push(index);
    }
    let activities = Activity::by_group(trace, last, families.len(), &|script| family_of[script.0 as usize]);
    families.iter_mut().zip(activities).for_each(|(family, activity)| family.activity = activity);
    // That leaves out the background load.
    families.retain(|family| family.activity.scripts > 0);
    families
}

fn unnumbered(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches([' ', '#', ':'])
}

pub fn family_rows(pinned: &Side, present: &Side, inputs: &Inputs) -> Vec<FamilyRow> {
    let (old, new) = (&pinned.families, &present.families);
    let lines: Vec<_> = old.iter().map(|family| inputs.line_now(family.origin.as_ref()?)).collect();
    let is_in_place = |a: usize, b: usize| {
        let origin = new[b].origin.as_ref();
        old[a].machine.1 == new[b].machine.1
            && lines[a] == origin.map(|place| place.line)
            && old[a].stem == new[b].stem
            && old[a].origin.as_ref().map(|place| &place.file) == origin.map(|place| &place.file)
    };
    let is_namesake = |a: usize, b: usize| {
        old[a].machine.1 == new[b].machine.1 && unnumbered(&old[a].label) == unnumbered(&new[b].label)
    };
    let lower = if pinned.is_partial_beside(present) { Best::Neither } else { Best::Low };
    let own_errors = pinned.own_errors_beside(present);
    let row = |(a, b): (Option<usize>, Option<usize>)| {
        let sides = [a.map(|a| &old[a]), b.map(|b| &new[b])];
        let change = |unit, best, read: fn(&Activity) -> u64| {
            let values = sides.map(|family| family.map(|family| read(&family.activity)));
            // A family that is gone is late by nothing, which is how a remedy shows.
            let verdict =
                Change::new(unit, best, values.map(|value| value.or(Some(0)))).discounting(own_errors).verdict;
            Change { unit, pinned: values[0], present: values[1], verdict }
        };
        let latest = sides[1].or(sides[0])?;
        Some(FamilyRow {
            label: ecow::eco_format!("{}{}", latest.label, latest.on),
            machine: latest.machine.0,
            script: sides[1].map(|family| family.first),
            is_new: a.is_none(),
            scripts: change(Quantity::Count, Best::Neither, |it| it.scripts.into()),
            turns: change(Quantity::Count, Best::Neither, |it| it.turns.into()),
            lateness: change(Quantity::Time, lower, |it| it.worst_lateness),
            wait: change(Quantity::Time, lower, |it| it.longest_wait),
        })
    };
    pair_up(old.len(), new.len(), &[&is_in_place, &is_namesake]).into_iter().filter_map(row).collect()
}
