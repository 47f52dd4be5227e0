//! A run over time, in equal buckets that each hold the highest value within them, on any machine.

use serde::{Deserialize, Serialize};

use super::Quantity;
use crate::machines::shares;
use tickscope_base::clock::Nanos;
use tickscope_model::scenario::Engine;
use tickscope_model::trace::Trace;
use tickscope_model::trace::network::MachineId;

pub const BUCKETS: usize = 240;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Series {
    Living,
    Lateness,
    FrameLength,
    Queued,
    ScriptTime,
    Turns,
}

impl Series {
    /// The most telling first.
    pub const ALL: [Self; 6] =
        [Self::Living, Self::Lateness, Self::FrameLength, Self::Queued, Self::ScriptTime, Self::Turns];

    pub fn of(engine: Engine) -> &'static [Self] {
        if engine == Engine::Arma { &Self::ALL } else { &[Self::Turns, Self::FrameLength] }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Living => "Living units",
            Self::Lateness => "Sleep lateness",
            Self::FrameLength => "Frame length",
            Self::Queued => "Scripts in the queue",
            Self::ScriptTime => "Script time in a frame",
            Self::Turns => "Turns in a frame",
        }
    }

    pub fn unit(self) -> Quantity {
        if matches!(self, Self::Living | Self::Queued | Self::Turns) { Quantity::Count } else { Quantity::Time }
    }
}

#[derive(Clone)]
pub struct Plot {
    series: [Vec<u64>; Series::ALL.len()],
    /// Whether anything was printed.
    pub printed: Vec<bool>,
    /// The frame at each bucket's start, as far as the run goes.
    pub frames: Vec<u32>,
}

impl Plot {
    pub(super) fn of(trace: &Trace, last: u32, until: Nanos) -> Self {
        let width = until.div_ceil(BUCKETS as u64).max(1);
        let bucket = |time: Nanos| (time / width).min(BUCKETS as u64 - 1) as usize;
        let mut series = Series::ALL.map(|_| vec![0; BUCKETS]);
        let mut raise = |which: Series, at: usize, value: u64| {
            let held = &mut series[which as usize][at];
            *held = value.max(*held);
        };
        let (mut frames, mut printed) = (Vec::new(), vec![false; BUCKETS]);
        for share in shares(trace, last) {
            let (trace, last) = (share.trace, share.last);
            for frame in trace.frames().get(1..=last as usize).unwrap_or_default() {
                let end = bucket(frame.start + frame.length.saturating_sub(1));
                if share.id == MachineId::SERVER {
                    frames.resize(frames.len().max(end + 1), frame.number);
                }
                for at in bucket(frame.start)..=end {
                    raise(Series::Living, at, frame.horde.living.into());
                    raise(Series::FrameLength, at, frame.length);
                    raise(Series::Queued, at, frame.queued.into());
                    raise(Series::ScriptTime, at, frame.scheduled_time + frame.unscheduled_time);
                    raise(Series::Turns, at, trace.turns(frame.number).len() as u64);
                }
            }
            trace.each_delay(last, &mut |delay| {
                let Some(late) = delay.lateness() else { return };
                if !trace.scripts()[delay.script.0 as usize].is_background() {
                    // It grows from the deadline until the script runs.
                    for at in bucket(delay.first_chance.start)..=bucket(delay.ended.start) {
                        let to_go = delay.ended.start.saturating_sub((at as u64 + 1) * width);
                        raise(Series::Lateness, at, late.saturating_sub(to_go));
                    }
                }
            });
            share.log().iter().for_each(|entry| printed[bucket(share.start_of(entry.frame))] = true);
        }
        Self { series, printed, frames }
    }

    pub fn values(&self, series: Series) -> &[u64] {
        &self.series[series as usize]
    }

    pub fn peak(&self, series: Series) -> u64 {
        self.values(series).iter().copied().max().unwrap_or(0)
    }
}
