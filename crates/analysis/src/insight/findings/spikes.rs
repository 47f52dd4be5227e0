//! Frame spikes: script work made a frame more than twice its set length.

use ecow::eco_format;

use super::{Found, Kind};
use tickscope_base::clock::{MILLISECOND, Nanos};
use tickscope_model::trace::Trace;

pub fn find(trace: &Trace, last: u32, found: &mut Found) {
    let milliseconds = |time: Nanos| eco_format!("{:.1} ms", time as f64 / MILLISECOND as f64);
    // A loading screen is there to make frames long.
    let frames = trace.frames().iter().take(last as usize + 1);
    for frame in frames.filter(|frame| frame.length > 2 * frame.set_length && !frame.loading_screen) {
        let Some(longest) = trace.turns(frame.number).iter().max_by_key(|turn| turn.length) else { continue };
        let span = longest.span.or(trace.scripts()[longest.script.0 as usize].origin);
        found.add(Kind::FrameSpike, span, frame.number, frame.length, || {
            let [length, set, turn] = [frame.length, frame.set_length, longest.length].map(milliseconds);
            let name = trace.name_of(longest.script);
            eco_format!("Frame {} took {length} instead of {set}. Its longest turn was {turn}, by {name}", frame.number)
        });
    }
}
