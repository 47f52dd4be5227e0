//! A trace as Chrome trace-event JSON, which Perfetto and speedscope open.

use std::io::{self, Write};

use serde_json::json;

use crate::clock::{MICROSECOND, Nanos};
use crate::source::Sources;
use crate::trace::{Trace, TurnEnd};

/// Scripts never overlap in time, so one track holds them all, and a second has the frames.
const SCRIPT_TRACK: u8 = 1;
const FRAME_TRACK: u8 = 2;

pub fn to_string(trace: &Trace, sources: &Sources) -> String {
    let mut json = Vec::new();
    write(trace, sources, &mut json).expect("writing to memory cannot fail");
    String::from_utf8(json).expect("JSON is UTF-8")
}

/// Events are written one at a time, since a trace can hold millions.
pub fn write(trace: &Trace, sources: &Sources, out: &mut dyn Write) -> io::Result<()> {
    let track = |tid: u8, name: &str| json!({ "ph": "M", "pid": 1, "tid": tid, "name": "thread_name", "args": { "name": name } });
    write!(out, "{{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n{}", track(SCRIPT_TRACK, "Scripts"))?;
    let mut event = |event: serde_json::Value| write!(out, ",\n{event}");
    event(track(FRAME_TRACK, "Frames"))?;

    // Start-up happens before the run's clock begins, so everything else is moved along to make room for it.
    let start_up = trace.turns(0).last().map_or(0, |turn| turn.start + turn.length);
    for frame in trace.frames() {
        let at = |time: Nanos| microseconds(if frame.number == 0 { time } else { start_up + time });
        if frame.number > 0 {
            let name = format!("Frame {}", frame.number);
            for (phase, time) in [("B", frame.start), ("E", frame.start + frame.length)] {
                event(json!({ "ph": phase, "pid": 1, "tid": FRAME_TRACK, "name": name, "ts": at(time) }))?;
            }
        }
        for turn in trace.turns(frame.number) {
            let place = turn.span.map(|span| sources.place(span)).map(|place| format!("{}:{}", place.file, place.line));
            event(json!({
                "ph": "X", "pid": 1, "tid": SCRIPT_TRACK, "name": trace.name_of(turn.script),
                "ts": at(turn.start), "dur": microseconds(turn.length),
                "args": { "frame": frame.number, "script": turn.script.0, "ended": ending(turn.end), "at": place },
            }))?;
        }
    }
    writeln!(out, "\n]}}")
}

fn microseconds(time: Nanos) -> f64 {
    time as f64 / MICROSECOND as f64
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
