//! The messages between machines, as dots on a wire and as a line of words.

use ecow::{EcoString, eco_format};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Dot, Traffic};
use crate::session::run::Run;
use tickscope_base::clock::{MILLISECOND, Nanos};
use tickscope_base::limits::clipped;
use tickscope_model::trace::network::{MachineId, Message, MessageKind};

const MOST_DOTS: usize = 24;
/// A flood is drawn from this many of its messages.
const MOST_READ: usize = 2_000;
const NAME_BYTES: usize = 60;

/// Those that were handled in the playhead's step, and those that are under way as it ends.
pub fn now(run: &Run) -> Traffic {
    let (frame, in_flight) = (run.trace.frames()[run.frame() as usize], &run.details.in_flight);
    let (now, handled) = (frame.start + frame.length, handled_since(run, run.frame()));
    let name = |machine| run.trace.machine_name(machine).unwrap_or_default();
    let about = |message: &Message, count: usize| {
        let more = if count > 1 { eco_format!(", and {} more", count - 1) } else { EcoString::new() };
        (eco_format!("{} from {}", clipped(&message.name, NAME_BYTES), name(message.origin.machine)), more)
    };
    let words = match (handled.clone().next(), in_flight.iter().min_by_key(|message| message.arrives)) {
        (Some(first), _) => {
            let (what, more) = about(first, handled.len());
            eco_format!("{what} has reached {}{more}", name(first.to))
        }
        (None, Some(next)) => match (about(next, in_flight.len()), next.arrives.saturating_sub(now)) {
            ((what, more), 0) => eco_format!("{what} waits for the next frame on {}{more}", name(next.to)),
            ((what, more), left) => {
                eco_format!("{what} reaches {} in {} ms{more}", name(next.to), left.div_ceil(MILLISECOND))
            }
        },
        (None, None) => "No message is under way".into(),
    };
    let under_way = in_flight.iter().map(|message| (message, Some(percent(message, now))));
    Traffic { dots: dots(handled.map(|message| (message, Some(100))).chain(under_way)), words }
}

/// The links that have carried something in the last second.
pub fn last_second(run: &Run) -> Traffic {
    let first = run.scene(MachineId::SERVER, run.frame()).map_or(0, |server| server.last_second()[0].number);
    let handled = handled_since(run, first);
    let words = match handled.len() {
        0 => "No message in the last second".into(),
        1 => "1 message in the last second".into(),
        count => eco_format!("{count} messages in the last second"),
    };
    Traffic { dots: dots(handled.map(|message| (message, None))), words }
}

fn handled_since(run: &Run, first: u32) -> impl ExactSizeIterator<Item = &Message> + Clone {
    let all = run.trace.deliveries();
    let before = |step| all.partition_point(|(handled_in, _)| *handled_in < step);
    all.range(before(first)..before(run.frame() + 1)).map(|(_, delivery)| &delivery.message)
}

fn is_relayed(message: &Message) -> bool {
    message.origin.machine != MachineId::SERVER && message.to != MachineId::SERVER
}

/// Of its present link. The server is taken to have passed a client's message on halfway through its journey.
fn percent(message: &Message, now: Nanos) -> u8 {
    let set_out = if is_relayed(message) { message.origin.at.midpoint(message.arrives) } else { message.origin.at };
    (now.saturating_sub(set_out) * 100 / message.arrives.saturating_sub(set_out).max(1)).min(100) as u8
}

fn dots<'a>(messages: impl Iterator<Item = (&'a Message, Option<u8>)>) -> Vec<Dot> {
    let dot = |(message, percent): (&Message, _)| Dot {
        from: if is_relayed(message) { MachineId::SERVER } else { message.origin.machine },
        to: message.to,
        is_call: message.kind == MessageKind::Call,
        percent,
    };
    let all: IndexSet<_, FxBuildHasher> = messages.take(MOST_READ).map(dot).filter(|dot| dot.from != dot.to).collect();
    all.iter().copied().step_by(all.len().div_ceil(MOST_DOTS).max(1)).collect()
}
