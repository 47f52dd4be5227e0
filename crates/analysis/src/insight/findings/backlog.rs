//! Backlog: scripts from one place keep being created faster than they finish.

use ecow::eco_format;
use rustc_hash::FxHashMap;

use super::{Found, Kind};
use tickscope_base::source::Span;
use tickscope_model::trace::Trace;

/// The run is cut into this many parts, and the number alive must grow in each. A burst, or a rise that levels off,
/// is no backlog.
const PARTS: usize = 4;
const LEAST_ALIVE: i64 = 12;

#[derive(Default)]
struct Counts {
    created: i64,
    growth: [i64; PARTS],
}

pub fn find(trace: &Trace, last: u32, found: &mut Found) {
    let part_of = |frame: u32| (u64::from(frame) * PARTS as u64 / (u64::from(last) + 1)) as usize;
    let mut places: FxHashMap<Span, Counts> = FxHashMap::default();
    for script in trace.scripts().iter().take_while(|script| script.created_frame <= last) {
        if let Some(origin) = script.origin.filter(|_| script.kind.is_queued()) {
            let counts = places.entry(origin).or_default();
            counts.created += 1;
            counts.growth[part_of(script.created_frame)] += 1;
            if let Some(end) = trace.end_of(script.id).filter(|end| end.frame <= last) {
                counts.growth[part_of(end.frame)] -= 1;
            }
        }
    }
    for (origin, Counts { created, growth }) in places {
        let alive: i64 = growth.iter().sum();
        // The first part may be quiet, since a mission can take a while to start.
        if alive >= LEAST_ALIVE && growth[1..].iter().all(|grown| grown * 10 >= alive) {
            found.add(Kind::Backlog, Some(origin), last, 0, || {
                let ended = if created == alive { "none".into() } else { eco_format!("only {}", created - alive) };
                eco_format!("{created} scripts started here and {ended} ended, so {alive} are queued by frame {last}, and rising")
            });
        }
    }
}
