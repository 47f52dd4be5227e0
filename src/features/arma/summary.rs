//! The last second in averages, for speeds at which single frames would only flicker.

use std::collections::BTreeMap;

use ecow::EcoString;

use super::{ArmaView, Cycle, FamilyRow, Item, Segment, follow, fsm, machine_name, queue, rows};
use crate::session::output::shortened;
use crate::session::protocol::{Family, Viewport, Window};
use crate::session::scene::Scene;
use tickscope_base::ScriptId;
use tickscope_base::clock::{Nanos, to_seconds};
use tickscope_model::trace::arma::ArmaFrame;
use tickscope_model::trace::{FrameSummary, ScriptKind};

struct Tally {
    first: ScriptId,
    /// What the names of its living scripts have in common.
    name: Option<EcoString>,
    member: Option<ScriptId>,
    alive: u32,
    runs: u32,
    time: Nanos,
}

pub fn summary(scene: Scene, frame: &ArmaFrame, viewport: &Viewport) -> ArmaView {
    let frames = scene.last_second();
    let mean = |part: fn(&FrameSummary) -> u64| frames.iter().map(part).sum::<u64>() / frames.len() as u64;
    let seconds = to_seconds(frames.iter().map(|frame| frame.length).sum::<Nanos>().max(1));
    let describe = |(family, tally): (Family, Tally)| {
        let info = &scene.trace.scripts()[tally.first.0 as usize];
        FamilyRow {
            family,
            name: shortened(tally.name.as_ref().filter(|name| !name.is_empty()).unwrap_or(&info.name)),
            member: tally.member,
            alive: tally.alive,
            kind: info.kind,
            unscheduled: matches!(info.kind, ScriptKind::Handler | ScriptKind::Console),
            runs_per_second: f64::from(tally.runs) / seconds,
            time_per_frame: tally.time / frames.len() as u64,
            location: scene.locate(info.origin),
        }
    };
    let families: Vec<FamilyRow> = tally(scene, frame, frames).into_iter().map(describe).collect();

    let mut end = 0;
    let scheduled = families.iter().filter(|row| !row.unscheduled && row.time_per_frame > 0);
    let segments = scheduled.map(|row| {
        end += row.time_per_frame;
        Segment { family: row.family, name: row.name.clone(), time: end - row.time_per_frame..end }
    });
    let used = mean(|frame| frame.scheduled_time);
    let cycle = Cycle {
        used,
        scale: used.max(frame.budget).max(1),
        segments: segments.collect(),
        served: (mean(|frame| u64::from(frame.served) * 2) as u32).div_ceil(2),
        unscheduled: mean(|frame| frame.unscheduled_time),
        frame_length: mean(|frame| frame.length),
        slowed: frames.iter().any(|frame| frame.length > frame.set_length),
        ..queue::cycle(scene, frame, None)
    };
    ArmaView {
        machine: machine_name(scene),
        frame: scene.frame,
        is_summary: true,
        cycle,
        items: Window::of(families.len(), &viewport.rows, |index| Item::Family(families[index].clone())),
        current: None,
        out_of_budget: None,
        followed_item: None,
        followed: follow::describe(scene, viewport, follow::find(frame, viewport), None),
        fsm: fsm::view(scene, frame, None, viewport).map(|view| fsm::FsmView { taken: None, ..view }),
        actions: frame.actions.clone(),
        spoken: String::new(),
    }
}

fn tally(scene: Scene, frame: &ArmaFrame, frames: &[FrameSummary]) -> BTreeMap<Family, Tally> {
    let new = |first| Tally { first, name: None, member: None, alive: 0, runs: 0, time: 0 };
    let mut tallies = BTreeMap::new();
    for row in rows(frame) {
        let tally = tallies.entry(scene.family(row.script)).or_insert_with(|| new(row.script));
        tally.name = Some(tally.name.as_ref().map_or_else(|| row.name.clone(), |name| common_stem(name, &row.name)));
        tally.member = Some(tally.member.map_or(row.script, |member| member.min(row.script)));
        tally.alive += 1;
    }
    for summary in frames {
        for turn in scene.trace.turns(summary.number) {
            let tally = tallies.entry(scene.family(turn.script)).or_insert_with(|| new(turn.script));
            tally.runs += 1;
            tally.time += turn.length;
        }
    }
    tallies
}

/// "guard" for "guard 12" and "guard 15", and "squad 2" for "squad 2, 1" and "squad 2, 3".
fn common_stem(stem: &EcoString, name: &str) -> EcoString {
    if name == stem.as_str() {
        return stem.clone();
    }
    let shared: usize = stem.chars().zip(name.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum();
    let goes_on = |text: &str| text[shared..].starts_with(|next: char| next.is_ascii_digit());
    // The start of a longer number would read as a number of its own.
    let is_split = goes_on(stem) || goes_on(name);
    let whole = stem[..shared].trim_end_matches(|last: char| is_split && last.is_ascii_digit());
    let open_bracket = whole.rfind(['(', '[']).filter(|at| !whole[*at..].contains([')', ']']));
    whole[..open_bracket.unwrap_or(whole.len())].trim_end_matches(|last: char| !last.is_alphanumeric()).into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_family_is_named_by_the_whole_words_and_numbers_that_its_scripts_share() {
        let cases: [(&[&str], &str); 5] = [
            (&["guard 12", "guard 15"], "guard"),
            (&["guard 1", "guard 12"], "guard"),
            (&["squad 2, 1", "squad 2, 10", "squad 2, 3"], "squad 2"),
            (&["move [1,2]", "move [1,3]"], "move"),
            (&["wave2_a", "wave2_b"], "wave2"),
        ];
        for (names, stem) in cases {
            assert_eq!(names.iter().fold(names[0].into(), |stem, name| super::common_stem(&stem, name)), stem);
        }
    }
}
