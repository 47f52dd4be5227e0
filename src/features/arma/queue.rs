//! One frame's queue, up to the playhead's turn.

use super::{ArmaView, Cycle, Item, ScriptRow, Section, Segment, TurnResult, follow, fsm, machine_name, spoken};
use crate::session::output::shortened;
use crate::session::protocol::{Viewport, Window};
use crate::session::scene::Scene;
use tickscope_model::trace::arma::{ArmaFrame, Row};

/// Turns thinner than the budget bar divided by this are drawn together.
const BAR_STEPS: u64 = 150;

/// An item before the cost of describing it, which only those on screen pay.
enum Line<'a> {
    Heading(Section),
    Script { row: &'a Row, section: Section, index: usize, reached: bool },
    OutOfBudget(usize),
}

pub fn frame(scene: Scene, frame: &ArmaFrame, turn: Option<u32>, viewport: &Viewport) -> ArmaView {
    let (lines, current) = lay_out(frame, turn);
    let followed = follow::find(frame, viewport);
    let describe = |line: &Line| match *line {
        Line::Heading(section) => Item::Heading(section),
        Line::OutOfBudget(left) => Item::OutOfBudget(left as u32),
        Line::Script { row, section, index, reached } => Item::Script(ScriptRow {
            script: row.script,
            name: shortened(&row.name),
            family: scene.family(row.script),
            kind: row.kind,
            place: (section == Section::Queue).then_some(index as u32 + 1),
            state: row.state,
            fsm_state: fsm::state_name(scene.run, row, reached),
            waited: row.waited,
            waited_frames: row.waited_frames,
            outcome: outcome(frame, row, section, reached),
            location: scene.locate(row.turn.filter(|_| reached).and_then(|turn| turn.span).or(row.span)),
            followed: followed.is_some_and(|followed| followed.script == row.script),
        }),
    };
    let script_row = |line: &Line| if let Item::Script(row) = describe(line) { Some(row) } else { None };
    let is_followed =
        |line: &Line| matches!(line, Line::Script { row, .. } if Some(row.script) == followed.map(|row| row.script));
    let followed_item = lines.iter().position(is_followed);
    let followed_row = followed_item.and_then(|index| script_row(&lines[index]));
    let cycle = cycle(scene, frame, turn);
    ArmaView {
        machine: machine_name(scene),
        frame: scene.frame,
        is_summary: false,
        spoken: spoken::state(&cycle, current.and_then(|index| script_row(&lines[index])).as_ref(), frame),
        cycle,
        items: Window::of(lines.len(), &viewport.rows, |index| describe(&lines[index])),
        current: current.map(|index| index as u32),
        out_of_budget: lines.iter().position(|line| matches!(line, Line::OutOfBudget(_))).map(|index| index as u32),
        followed_item: followed_item.map(|index| index as u32),
        followed: follow::describe(scene, viewport, followed, followed_row),
        fsm: fsm::view(scene, frame, turn, viewport),
        actions: frame.actions.clone(),
    }
}

/// The list's lines, and which of them holds `turn`.
fn lay_out(frame: &ArmaFrame, turn: Option<u32>) -> (Vec<Line<'_>>, Option<usize>) {
    let has_headings = !(frame.before.is_empty() && frame.after.is_empty());
    let sections = [
        (Section::Before, &frame.before),
        (Section::Queue, &frame.queue),
        (Section::After, &frame.after),
        (Section::Created, &frame.created),
    ];
    let (mut lines, mut current, mut turns_seen) = (Vec::new(), None, 0);
    for (section, rows) in sections {
        if !rows.is_empty() && (has_headings || section != Section::Queue) {
            lines.push(Line::Heading(section));
        }
        let first_unserved = rows.iter().position(|row| row.turn.is_none()).filter(|_| section == Section::Queue);
        for (index, row) in rows.iter().enumerate() {
            if first_unserved == Some(index) {
                lines.push(Line::OutOfBudget(rows.len() - index));
            }
            if row.turn.is_some() && turn == Some(turns_seen) {
                current = Some(lines.len());
            }
            lines.push(Line::Script { row, section, index, reached: turn.is_none_or(|turn| turns_seen <= turn) });
            turns_seen += u32::from(row.turn.is_some());
        }
    }
    (lines, current)
}

fn outcome(frame: &ArmaFrame, row: &Row, section: Section, reached: bool) -> TurnResult {
    match row.turn {
        None => TurnResult::NoTurn,
        Some(_) if !reached => TurnResult::Pending,
        Some(turn) => {
            let start = if section == Section::Queue { turn.start.saturating_sub(frame.cycle_start) } else { 0 };
            TurnResult::Turn { time: start..start + turn.length, end: turn.end }
        }
    }
}

pub fn cycle(scene: Scene, frame: &ArmaFrame, turn: Option<u32>) -> Cycle {
    let summary = scene.summary();
    let scale = summary.scheduled_time.max(frame.budget).max(1);
    let reached = turn.map_or(usize::MAX, |turn| (turn as usize + 1).saturating_sub(frame.before.len()));
    let mut segments: Vec<Segment> = Vec::new();
    for (row, turn) in frame.queue.iter().take(reached).map_while(|row| Some((row, row.turn?))) {
        let start = turn.start.saturating_sub(frame.cycle_start);
        let segment =
            Segment { family: scene.family(turn.script), name: shortened(&row.name), time: start..start + turn.length };
        let is_thin = |segment: &Segment| segment.time.end - segment.time.start < scale / BAR_STEPS;
        match segments.last_mut() {
            Some(last) if is_thin(&segment) && (is_thin(last) || last.family == segment.family) => {
                last.time.end = segment.time.end;
                last.name.clear();
            }
            _ => segments.push(segment),
        }
    }
    Cycle {
        budget: frame.budget,
        budget_per_script: frame.budget_per_script,
        loading_screen: frame.loading_screen,
        used: segments.last().map_or(0, |last| last.time.end),
        scale,
        segments,
        queued: summary.queued,
        served: reached.min(summary.served as usize) as u32,
        unscheduled: summary.unscheduled_time,
        frame_length: summary.length,
        slowed: summary.length > summary.set_length,
    }
}
