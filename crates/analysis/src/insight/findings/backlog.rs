//! Backlog: scripts from one place keep being created faster than they finish.

use ecow::eco_format;
use rustc_hash::FxHashMap;

use super::{Found, Kind};
use tickscope_base::source::Span;
use tickscope_model::trace::{Trace, TurnEnd};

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
    let first = trace.first_kept_frame();
    let part_of =
        |frame: u32| (u64::from(frame - first) * PARTS as u64 / (u64::from(last.saturating_sub(first)) + 1)) as usize;
    let origin_of = |index: usize| {
        let script = &trace.scripts()[index];
        script.origin.filter(|_| script.kind.is_queued() && (first..=last).contains(&script.created_frame))
    };

    let mut places: FxHashMap<Span, Counts> = FxHashMap::default();
    for (index, script) in trace.scripts().iter().enumerate() {
        if let Some(origin) = origin_of(index) {
            let counts = places.entry(origin).or_default();
            counts.created += 1;
            counts.growth[part_of(script.created_frame)] += 1;
        }
    }
    for frame in first..=last {
        let ended = trace
            .turns(frame)
            .iter()
            .filter(|turn| matches!(turn.end, TurnEnd::Finished | TurnEnd::Terminated | TurnEnd::Failed));
        for origin in ended.filter_map(|turn| origin_of(turn.script.0 as usize)) {
            places.entry(origin).or_default().growth[part_of(frame)] -= 1;
        }
    }
    for (origin, Counts { created, growth }) in places {
        let alive: i64 = growth.iter().sum();
        // The first part may be quiet, since a mission can take a while to start.
        if alive >= LEAST_ALIVE && growth[1..].iter().all(|grown| grown * 10 >= alive) {
            found.add(Kind::Backlog, Some(origin), last, 0, || {
                eco_format!("{created} scripts started here and only {} ended, so {alive} are queued by frame {last}, and rising", created - alive)
            });
        }
    }
}
