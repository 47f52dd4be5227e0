//! A trace as Chrome trace-event JSON, which Perfetto and speedscope open.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::overview::{Bar, Overview};
use tickscope_base::ScriptId;
use tickscope_base::clock::{MICROSECOND, Nanos};
use tickscope_base::source::Sources;
use tickscope_model::trace::network::{Delivery, MachineId};
use tickscope_model::trace::{FrameSummary, Trace, Turn, TurnEnd};

/// About 80 MB. The page copies an export several times on its way out, and a full trace would give ten times this.
pub const MOST_PAGE_EVENTS: usize = 500_000;

/// Each machine is a process. Its scripts never overlap in time, so one track holds them all, and a second has the frames.
const SCRIPT_TRACK: u8 = 1;
const FRAME_TRACK: u8 = 2;
const FLAME_TRACK: u8 = 3;

pub fn to_string(trace: &Trace, sources: &Sources) -> String {
    newest_to_string(trace, sources, &[], usize::MAX)
}

/// The newest frames that fit in `most_events`, and always the last.
pub fn newest_to_string(trace: &Trace, sources: &Sources, overviews: &[Overview], most_events: usize) -> String {
    let mut events = 0;
    let fitting = (0..=trace.last_frame()).rev().take_while(|&frame| {
        events += events_in_step(trace, frame);
        events <= most_events
    });
    let mut json = Vec::new();
    write_from(fitting.last().unwrap_or(trace.last_frame()), trace, sources, overviews, &mut json)
        .expect("writing to memory cannot fail");
    String::from_utf8(json).expect("JSON is UTF-8")
}

pub fn event_count(frames: usize, turns: usize) -> usize {
    2 * frames + turns
}

fn events_in_step(trace: &Trace, step: u32) -> usize {
    let on_machine = |(machine, own): (MachineId, &Trace)| {
        let frames = first_frame_from(trace, machine, step)..first_frame_from(trace, machine, step + 1);
        frames.map(|frame| event_count(1, own.turns(frame).len())).sum::<usize>()
    };
    let handled_before = |step| trace.deliveries().partition_point(|(earlier, _)| *earlier < step);
    trace.machines().map(on_machine).sum::<usize>() + 2 * (handled_before(step + 1) - handled_before(step))
}

/// The first of a machine's frames that ran in this step or later.
fn first_frame_from(trace: &Trace, machine: MachineId, step: u32) -> u32 {
    step.checked_sub(1).and_then(|before| trace.frame_at(machine, before)).map_or(0, |frame| frame + 1)
}

/// Events are written one at a time, since a trace can hold millions. Each of `overviews` adds its flame graph.
pub fn write(trace: &Trace, sources: &Sources, overviews: &[Overview], out: &mut dyn Write) -> io::Result<()> {
    write_from(0, trace, sources, overviews, out)
}

/// `first` is a frame of the server's.
fn write_from(
    first: u32,
    run: &Trace,
    sources: &Sources,
    overviews: &[Overview],
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, r#"{{"displayTimeUnit":"ms","traceEvents":["#)?;
    // Start-up happens before the run's clock begins, so everything else is moved along to make room for it.
    let shift = run.machines().map(|(_, own)| start_up_length(own)).max().unwrap_or(0);
    let mut first_turns = FxHashMap::default();
    for (machine, own) in run.machines() {
        write_names(run, machine, out)?;
        let (first, mut end) = (first_frame_from(run, machine, first), 0);
        for frame in own.frames().iter().skip(first as usize) {
            let shift = if frame.number == 0 { shift - start_up_length(own) } else { shift };
            if frame.number > 0 {
                let follows_gap = frame.number == first.max(own.first_kept_frame());
                write_frame(machine, frame, shift, follows_gap, out)?;
            }
            for turn in own.turns(frame.number) {
                // speedscope never closes an event of no length, so such a turn borrows a nanosecond from what follows.
                let start = end.max(shift + turn.start);
                end = (shift + turn.start + turn.length).max(start + 1);
                write_turn(&Turn { start, length: end - start, ..*turn }, frame.number, own, sources, out)?;
                end_event("X", (machine, SCRIPT_TRACK), start, out)?;
                first_turns.entry((machine, turn.script)).or_insert(start);
            }
        }
    }
    for (id, (_, delivery)) in run.deliveries().iter().enumerate().filter(|(_, (step, _))| *step >= first) {
        write_flow(id, delivery, shift, &first_turns, out)?;
    }
    overviews.iter().try_for_each(|overview| write_flame(overview, out))?;
    writeln!(out, "\n]}}")
}

/// Its bars begin and end as frames do, so that every `X` event is a turn.
fn write_flame(Overview { machine, flame, .. }: &Overview, out: &mut dyn Write) -> io::Result<()> {
    let track = (*machine, FLAME_TRACK);
    write!(out, ",\n{{\"args\":{{\"name\":\"Call stacks\"}},\"name\":\"thread_name\"")?;
    end_event("M", track, 0, out)?;
    let mut event = |phase, bar: &Bar, time| {
        write!(out, ",\n{{\"name\":")?;
        serde_json::to_writer(&mut *out, bar.cost.name.as_str())?;
        end_event(phase, track, time, out)
    };
    let mut open: Vec<&Bar> = Vec::new();
    for next in flame.iter().map(Some).chain([None]) {
        for bar in open.drain(next.map_or(0, |bar| bar.depth as usize)..).rev() {
            event("E", bar, bar.start.saturating_add(bar.cost.total))?;
        }
        if let Some(bar) = next {
            event("B", bar, bar.start)?;
            open.push(bar);
        }
    }
    Ok(())
}

fn start_up_length(own: &Trace) -> Nanos {
    own.turns(0).last().map_or(0, |turn| turn.start + turn.length - own.frames()[0].start)
}

fn write_names(run: &Trace, machine: MachineId, out: &mut dyn Write) -> io::Result<()> {
    let (pid, comma) = (machine.0 + 1, if machine == MachineId::SERVER { "" } else { "," });
    for (comma, track, name) in [(comma, SCRIPT_TRACK, "Scripts"), (",", FRAME_TRACK, "Frames")] {
        writeln!(out, "{comma}")?;
        write!(out, r#"{{"args":{{"name":"{name}"}},"name":"thread_name","ph":"M","pid":{pid},"tid":{track}}}"#)?;
    }
    let Some(name) = run.machine_name(machine).filter(|_| run.has_several_machines()) else { return Ok(()) };
    writeln!(out, ",")?;
    write!(out, r#"{{"args":{{"name":"{name}"}},"name":"process_name","ph":"M","pid":{pid},"tid":{SCRIPT_TRACK}}}"#)
}

/// An arrow from the turn that sent a message to the first turn of what it started. Where there is no script, the
/// arrow's end lies on the frame.
fn write_flow(
    id: usize,
    Delivery { message, at, script, .. }: &Delivery,
    shift: Nanos,
    first_turns: &FxHashMap<(MachineId, ScriptId), Nanos>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let origin = message.origin;
    // A send is often a turn's last act, and a viewer counts a turn's very end as outside it.
    let from = match origin.script {
        Some(_) => (SCRIPT_TRACK, (shift + origin.at).saturating_sub(1)),
        None => (FRAME_TRACK, shift + origin.at),
    };
    let handling = script.and_then(|script| first_turns.get(&(message.to, script)));
    let to = handling.map_or((FRAME_TRACK, shift + at), |start| (SCRIPT_TRACK, *start));
    for (phase, machine, (track, time)) in [("s", origin.machine, from), ("f", message.to, to)] {
        write!(out, ",\n{{\"bp\":\"e\",\"cat\":\"message\",\"id\":{id},\"name\":")?;
        serde_json::to_writer(&mut *out, message.name.as_str())?;
        end_event(phase, (machine, track), time, out)?;
    }
    Ok(())
}

fn write_frame(
    machine: MachineId,
    frame: &FrameSummary,
    shift: Nanos,
    follows_gap: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (number, start) = (frame.number, shift + frame.start);
    if follows_gap {
        write!(out, ",\n{{\"name\":\"Turns before frame {number} are left out, to save memory\"")?;
        end_event("i", (machine, SCRIPT_TRACK), start, out)?;
    }
    for (phase, time) in [("B", start), ("E", start + frame.length)] {
        write!(out, ",\n{{\"name\":\"Frame {number}\"")?;
        end_event(phase, (machine, FRAME_TRACK), time, out)?;
    }
    Ok(())
}

fn write_turn(turn: &Turn, frame: u32, trace: &Trace, sources: &Sources, out: &mut dyn Write) -> io::Result<()> {
    let place = turn.span.map(|span| {
        let file = sources.get(span.file);
        format!("{}:{}", file.path, file.line_of(span.start))
    });
    // speedscope totals only events whose `args` are equal, so a turn has none. Perfetto shows the category.
    write!(out, ",\n{{\"cat\":")?;
    let at = place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
    serde_json::to_writer(&mut *out, &format!("{}{at}", ending(turn.end)))?;
    write!(out, r#","turn":{{"at":"#)?;
    serde_json::to_writer(&mut *out, &place)?;
    write!(out, r#","ended":"{}","frame":{frame},"script":{}}},"dur":"#, ending(turn.end), turn.script.0)?;
    serde_json::to_writer(&mut *out, &duration(turn.start, turn.length))?;
    write!(out, r#","name":"#)?;
    Ok(serde_json::to_writer(out, trace.name_of(turn.script).as_str())?)
}

fn end_event(phase: &str, (machine, track): (MachineId, u8), time: Nanos, out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#","ph":"{phase}","pid":{},"tid":{track},"ts":"#, machine.0 + 1)?;
    serde_json::to_writer(&mut *out, &microseconds(time))?;
    write!(out, "}}")
}

fn microseconds(time: Nanos) -> f64 {
    time as f64 / MICROSECOND as f64
}

/// A viewer adds this to the start in floating point. Rounding up, into the next turn, would nest that one inside.
fn duration(start: Nanos, length: Nanos) -> f64 {
    let (from, to, exact) = (microseconds(start), microseconds(start + length), microseconds(length));
    [exact, to - from].into_iter().find(|duration| from + duration <= to).unwrap_or((to - from).next_down())
}

fn ending(end: TurnEnd) -> &'static str {
    match end {
        TurnEnd::Finished => "finished",
        TurnEnd::CutOff => "cut off",
        TurnEnd::Slept(_) | TurnEnd::StillAsleep => "asleep",
        TurnEnd::Waiting => "waiting",
        TurnEnd::Terminated => "terminated",
        TurnEnd::Failed => "failed",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_never_runs_into_the_next_and_keeps_its_nanoseconds() {
        assert_eq!(duration(0, 960_480), 960.48);
        for start in (0..4_000).map(|step: Nanos| step.pow(3) * 53 + 7) {
            for length in [0, 1, 100, 1_790, 960_480, 2_002_620] {
                let written = duration(start, length);
                assert!(microseconds(start) + written <= microseconds(start + length), "{start} + {length}");
                assert_eq!((written * 1000.0).round() as Nanos, length);
            }
        }
    }
}
