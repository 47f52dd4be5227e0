//! Frame spikes: script work made a frame more than twice its set length.

use ecow::eco_format;

use super::{Found, Kind};
use tickscope_base::clock::{MILLISECOND, Nanos};
use tickscope_model::trace::Trace;

pub fn find(trace: &Trace, last: u32, found: &mut Found) {
    let milliseconds = |time: Nanos| eco_format!("{:.1} ms", time as f64 / MILLISECOND as f64);
    for (frame, longest) in trace.spikes(last) {
        found.add(Kind::FrameSpike, trace.place_of_spike(frame, longest), frame.number, frame.length, || {
            let [length, set, turn] = [frame.length, frame.set_length, longest.length].map(milliseconds);
            let name = trace.name_of(longest.script);
            eco_format!("Frame {} took {length} instead of {set}. Its longest turn was {turn}, by {name}", frame.number)
        });
    }
}
