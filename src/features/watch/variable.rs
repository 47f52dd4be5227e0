//! Turns a variable's history into its view model.

use ecow::EcoString;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::writers::{self, Writers};
use super::{Sparkline, Variable, WriteRow};
use crate::session::protocol::Window;
use crate::session::scene::Scene;
use crate::session::tools::Moment;
use tickscope_analysis::insight::watch::{Until, Writes};
use tickscope_base::ScriptId;
use tickscope_base::observation::{Holder, How, Write};

const LISTED_HOLDERS: u32 = 100;

type Dated = (u32, Write);

pub fn describe(at: Moment, history: &Writes, until: Until) -> Variable {
    let (look, all) = (&at.viewport.variables, history.until(until));
    let mut latest = IndexMap::<Holder, &Dated, FxBuildHasher>::default();
    for dated in all {
        latest.insert(dated.1.holder, dated);
    }
    let chosen = look.holder.filter(|holder| latest.contains_key(holder));
    let places: Vec<_> = (0..all.len()).filter(|at| chosen.is_none_or(|holder| holder == all[*at].1.holder)).collect();
    let listed: Vec<_> = places.iter().map(|at| &all[*at]).collect();
    let writers = Writers::of(at.scene, all);
    let name = look.name.trim();
    let listed_row = |index: usize| row(at.scene, name, &writers, listed[index], writers::is_lost(all, places[index]));
    let latest_row = |index: usize| row(at.scene, name, &writers, latest[index], false);
    let unlisted_writes = if chosen.is_none() { history.unlisted() } else { 0 };
    let newest = u32::MAX - look.rows.len() as u32..u32::MAX;
    let rows = if look.is_scrolled_back { &look.rows } else { &newest };
    let mut values = Window::of(latest.len(), &(0..LISTED_HOLDERS), latest_row);
    let unlisted = chosen.and_then(|holder| latest.get_index_of(&holder)).filter(|index| *index >= values.items.len());
    values.items.extend(unlisted.map(latest_row));
    let first = history.thinned_through().unwrap_or(0);
    Variable {
        machine: at.scene.machine,
        values,
        writes: Window::of(listed.len(), rows, listed_row),
        write_count: listed.iter().fold(unlisted_writes, |sum, (_, write)| sum.saturating_add(write.count)),
        thinned_through: history.thinned_through(),
        sparkline: (chosen.is_some() || latest.len() == 1).then(|| sparkline(&listed, first, at.scene.frame)).flatten(),
    }
}

fn row(scene: Scene, variable: &str, writers: &Writers, (frame, write): &Dated, is_lost: bool) -> WriteRow {
    let name = |script: ScriptId| scene.trace.name_of(script).clone();
    let nobody = match write.how {
        _ if *frame == 0 => "start-up",
        How::Found => "outside",
        _ => "engine",
    };
    WriteRow {
        frame: *frame,
        stop: write.stop,
        game_time: scene.trace.frames()[*frame as usize].game_time,
        holder: write.holder,
        holder_name: if let Holder::Script(script) = write.holder { name(script) } else { write.label.clone() },
        value: write.value.text.clone(),
        how: write.how,
        writer: write.script.map_or_else(
            || sender(scene, variable, *frame).unwrap_or(nobody.into()),
            |script| writers.get(script).0.clone(),
        ),
        family: write.script.map(|script| writers.get(script).1),
        location: scene.locate(write.span),
        step: (write.step.0, write.step.1.into()),
        count: write.count,
        is_lost,
    }
}

/// Such as "from server", if the variable was last sent from there for the machine to take in `frame`.
fn sender(scene: Scene, variable: &str, frame: u32) -> Option<EcoString> {
    let (all, step) = (scene.run.trace.deliveries(), scene.run.trace.step_of(scene.machine, frame));
    let mut in_step = all.range(all.partition_point(|it| it.0 < step)..all.partition_point(|it| it.0 <= step));
    let (_, found) = in_step.rfind(|(_, it)| {
        (it.message.to, it.frame) == (scene.machine, frame) && it.message.name.eq_ignore_ascii_case(variable)
    })?;
    Some(ecow::eco_format!("from {}", scene.run.trace.machine_name(found.message.origin.machine)?))
}

/// Each hundredth of the width keeps its extremes and its last value, so that no spike is lost.
fn sparkline(writes: &[&Dated], first: u32, last: u32) -> Option<Sparkline> {
    let number = |(frame, write): &&Dated| Some((*frame, write.value.number.filter(|number| number.is_finite())?));
    let numbers: Vec<_> = writes.iter().filter_map(number).collect();
    let (least, most) = numbers.iter().fold((f64::MAX, f64::MIN), |(a, b), (_, x)| (a.min(*x), b.max(*x)));
    if least >= most {
        return None;
    }
    let across = |frame: u32| (u64::from(frame.saturating_sub(first)) * 100 / u64::from(last - first + 1)) as u8;
    let mut steps = Vec::new();
    for column in numbers.chunk_by(|a, b| across(a.0) == across(b.0)) {
        let levels = column.iter().map(|(_, number)| ((number - least) / (most - least) * 100.0) as u8);
        let kept = [levels.clone().min(), levels.clone().max(), levels.clone().next_back()];
        steps.extend(kept.into_iter().flatten().map(|level| [across(column[0].0), level]));
    }
    steps.dedup();
    let text = |number| writes.iter().find(|(_, write)| write.value.number == Some(number));
    Some(Sparkline { steps, least: text(least)?.1.value.text.clone(), most: text(most)?.1.value.text.clone() })
}
