//! The game's clocks, and how long a frame lasts.

use std::collections::VecDeque;

use tickscope_base::clock::{FOREVER, FramePacer, MILLISECOND, Nanos, duration, to_seconds};
use tickscope_model::trace::Clock;

/// `diag_fps` averages this many frames.
const AVERAGED_FRAMES: usize = 16;
const MILLION: u64 = 1_000_000;

#[derive(Clone, Debug)]
pub struct Clocks {
    pub frame: u32,
    pub frame_start: Nanos,
    /// The real time at which frame 1 begins: 0, or the moment of a late join.
    pub origin: Nanos,
    /// Real time, which moves on as each piece of script work ends.
    pub now: Nanos,
    /// `time`, which holds for the whole frame.
    pub game_time: Nanos,
    pub set_length: Nanos,
    /// What the scenario's schedule adds to this frame, as a hitch in the engine's own work would.
    pub stall: Nanos,
    /// Whether a script has put a loading screen up.
    pub loading_screen: bool,
    /// Whether that screen stops game time. In a game on a dedicated server it does not.
    pub is_paused: bool,
    /// Whether the game's own is still up, as it is until the `postInit` functions have ended.
    pub is_starting: bool,
    /// `accTime`, in millionths.
    acceleration: u64,
    /// Millionths of a nanosecond of game time, carried so that it does not drift.
    game_remainder: u64,
    pacer: FramePacer,
    headroom: Nanos,
    /// Newest first.
    lengths: VecDeque<Nanos>,
}

impl Clocks {
    pub fn new(fps: f64, headroom_ms: f64, origin: Nanos) -> Self {
        Self {
            frame: 0,
            frame_start: origin,
            origin,
            now: origin,
            game_time: 0,
            set_length: 0,
            stall: 0,
            loading_screen: false,
            is_paused: false,
            is_starting: false,
            acceleration: MILLION,
            game_remainder: 0,
            pacer: FramePacer::new(fps),
            headroom: duration(headroom_ms, MILLISECOND),
            lengths: VecDeque::new(),
        }
    }

    pub fn begin_frame(&mut self) {
        self.frame = self.frame.saturating_add(1);
        if self.frame == 1 {
            // Start-up is over before the clocks begin.
            self.now = self.origin;
        }
        self.frame_start = self.now;
        if let Some(&previous) = self.lengths.front().filter(|_| !self.is_paused && !self.is_starting) {
            let scaled = u128::from(previous) * u128::from(self.acceleration) + u128::from(self.game_remainder);
            self.game_remainder = (scaled % u128::from(MILLION)) as u64;
            self.game_time = (u128::from(self.game_time) + scaled / u128::from(MILLION)).min(FOREVER.into()) as Nanos;
        }
    }

    /// The set rate holds while scripts fit in the headroom. Anything more makes the frame longer.
    pub fn end_frame(&mut self) {
        self.set_length = self.pacer.next_length() + std::mem::take(&mut self.stall);
        let engine_work = self.set_length.saturating_sub(self.headroom);
        let length = self.set_length.max(engine_work + (self.now - self.frame_start));
        self.now = (self.frame_start + length).min(FOREVER);
        self.lengths.truncate(AVERAGED_FRAMES - 1);
        self.lengths.push_front(length);
    }

    pub fn is_loading(&self) -> bool {
        self.loading_screen || self.is_starting
    }

    /// The real time as other machines know it. Start-up takes none of theirs.
    pub fn moment(&self) -> Nanos {
        if self.frame == 0 { self.origin } else { self.now }
    }

    pub fn advance(&mut self, time: Nanos) {
        self.now = (self.now + time).min(FOREVER);
    }

    pub fn read(&self, clock: Clock) -> Nanos {
        match clock {
            Clock::Game => self.game_time,
            Clock::Real => self.now,
        }
    }

    pub fn set_fps(&mut self, fps: f64) {
        self.pacer = FramePacer::new(fps);
    }

    pub fn acceleration(&self) -> f64 {
        self.acceleration as f64 / MILLION as f64
    }

    pub fn set_acceleration(&mut self, factor: f32) {
        self.acceleration = duration(factor.into(), MILLION);
    }

    /// Seconds that recent frames took, newest first. Before any has ended, the set length stands for them.
    pub fn recent_seconds(&self) -> impl Iterator<Item = f64> {
        let stand_in = self.lengths.is_empty().then(|| 1.0 / self.pacer.fps());
        self.lengths.iter().map(|length| to_seconds(*length)).chain(stand_in)
    }
}
