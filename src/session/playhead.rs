//! Where in a run the person is looking, and how that moves.

use super::protocol::{Direction, Speed, Spot};
use super::run::Run;
use super::scene::Scene;
use crate::features::arma;
use crate::features::zquest::{Stops, first_step};
use tickscope_base::clock::{MILLISECOND, Nanos, duration};
use tickscope_model::scenario::Engine;
use tickscope_model::trace::FrameDetail;
use tickscope_model::trace::network::MachineId;

/// How long each turn shows when playing turn by turn.
pub const TURN_HOLD: Nanos = 700 * MILLISECOND;
/// The same, for a timing point at which no script runs and no value changes.
const QUIET_HOLD: Nanos = 130 * MILLISECOND;

#[derive(Clone, Copy, Debug, Default)]
pub struct Playhead {
    /// It may lie past the run's end, so that an edit which shortens the run for a moment does not lose the place.
    frame: u32,
    /// Which frame of the shown machine, if that begins several in one of the server's. Otherwise it is the latest.
    own_frame: Option<u32>,
    /// On the shown machine.
    turn: Option<u32>,
    /// A ZQuest timing point that was chosen in an earlier frame. It decides the turn, and a frame without it, as in a
    /// warp, is shown whole.
    point: Option<u8>,
    /// Time played that has not yet come to a whole frame or turn.
    owed: i64,
    /// The frame that playing set out from, until the playhead settles.
    played_from: Option<u32>,
}

impl Playhead {
    pub fn at(frame: u32) -> Self {
        Self { frame, ..Self::default() }
    }

    pub fn frame(&self, run: &Run) -> u32 {
        run.clamp(self.frame)
    }

    /// If the run has yet to reach that frame, it is looked for within the playhead's, which is how a link opens.
    pub fn visit(&mut self, run: &Run, Spot { machine, frame, turn }: Spot) {
        *self = Self { own_frame: Some(frame), turn, ..Self::at(run.step_with(machine, frame).unwrap_or(self.frame)) };
    }

    /// Drops the turn, which means nothing on another machine.
    pub fn leave_machine(&mut self) {
        (self.own_frame, self.turn) = (None, None);
    }

    /// The shown machine at the playhead, once the run has a frame.
    pub fn scene<'a>(&self, run: &'a Run) -> Option<Scene<'a>> {
        let (machine, frame) = self.place(run);
        Some(Scene { frame, ..run.scene(machine, self.frame(run))? })
    }

    /// It is 0 while the frame's detail is not at hand, and if the shown machine is still in an earlier frame.
    pub fn turn_count(&self, run: &Run) -> u32 {
        let (machine, frame) = self.place(run);
        match run.detail_on(machine, frame).filter(|_| run.frames_in(machine, self.frame(run)).contains(&frame)) {
            Some(FrameDetail::Arma(detail)) => arma::turns(detail).count() as u32,
            Some(FrameDetail::Zquest(detail)) => Stops::of(detail, frame).count(),
            None => 0,
        }
    }

    /// At another frame, with the same timing point chosen, to compare it from frame to frame.
    pub fn moved_to(&self, run: &Run, frame: u32) -> Self {
        let point = self.point.or_else(|| stops(run, self.frame(run))?.point(self.turn(run)?));
        Self { point, ..Self::at(frame) }
    }

    pub fn turn(&self, run: &Run) -> Option<u32> {
        if let Some(point) = self.point {
            return stops(run, self.frame(run))?.of_point(point);
        }
        Some(self.turn?.min(self.turn_count(run).checked_sub(1)?))
    }

    pub fn is_settled(&self, run: &Run) -> bool {
        run.is_ready(self.frame(run))
    }

    pub fn is_at_end(&self, run: &Run) -> bool {
        let (step, (machine, frame)) = (self.frame(run), self.place(run));
        run.end == Some(step) && self.next_turn(run).is_none() && frame + 1 == run.frames_in(machine, step).end
    }

    pub fn step_frames(&mut self, run: &Run, count: i32) {
        if run.scenario.engine == Engine::Zquest && (self.turn.is_some() || self.point.is_some()) {
            let from = self.frame(run);
            let frame = run.clamp(from.saturating_add_signed(count));
            if frame != from {
                // A step that is no timing point is kept by its place in the column.
                let step = self.turn(run).or(self.turn).map(|turn| turn.saturating_sub(first_step(from)));
                let turn = step.map(|step| step.saturating_add(first_step(frame)));
                *self = Self { turn, ..self.moved_to(run, frame) };
            }
            return;
        }
        // From the middle of a frame, the first step forwards completes it.
        let count = count - i32::from(count > 0 && self.next_turn(run).is_some());
        *self = Self::at(self.frame(run).saturating_add_signed(count));
    }

    pub fn select_turn(&mut self, run: &Run, turn: Option<u32>) {
        *self = Self { turn, own_frame: self.own_frame, ..Self::at(self.frame(run)) };
    }

    pub fn step_turn(&mut self, run: &Run, direction: Direction) {
        let (step, (machine, frame)) = (self.frame(run), self.place(run));
        let (frame, turn) = match (direction, self.turn(run)) {
            (Direction::Forward, _) => match self.next_turn(run) {
                Some(next) => (frame, next),
                None if self.is_at_end(run) => return,
                None => (frame.saturating_add(1), 0),
            },
            (Direction::Back, Some(turn @ 1..)) => (frame, turn - 1),
            (Direction::Back, None) if self.turn_count(run) > 0 || run.frames_in(machine, step).is_empty() => {
                (frame, u32::MAX)
            }
            (Direction::Back, _) if frame > 1 => (frame - 1, u32::MAX),
            (Direction::Back, _) => return,
        };
        let step = run.step_with(machine, frame).unwrap_or(step.saturating_add(1));
        *self = Self { own_frame: Some(frame), turn: Some(turn), ..Self::at(step) };
    }

    pub fn advance(&mut self, run: &Run, elapsed: Nanos, speed: Speed) {
        if !self.is_settled(run) || self.is_at_end(run) {
            return;
        }
        let Speed::Times(speed) = speed else {
            self.owed += elapsed as i64;
            if self.owed >= self.turn_hold(run) as i64 {
                self.step_turn(run, Direction::Forward);
            }
            return;
        };
        self.owed += duration(speed, elapsed) as i64;
        let frames = self.owed / frame_length(run);
        if frames > 0 && run.end == Some(run.frame()) {
            *self = Self::at(run.frame());
        } else if frames > 0 {
            let frame = run.frame().saturating_add(frames as u32);
            *self = Self { frame, owed: self.owed, played_from: Some(run.frame()), ..Self::default() };
        }
    }

    /// How much of the viewer's time can be played before it moves.
    pub fn still_for(&self, run: &Run, speed: Speed) -> Nanos {
        match speed {
            Speed::TurnByTurn => self.turn_hold(run).saturating_add_signed(-self.owed),
            Speed::Times(speed) => duration((frame_length(run) - self.owed) as f64 / speed, 1),
        }
    }

    /// Simulates towards the playhead, for at least one frame.
    pub fn settle(&mut self, run: &mut Run, mut has_time: impl FnMut() -> bool) {
        while !self.is_settled(run) {
            run.step_towards(self.frame(run));
            if self.is_settled(run) || has_time() {
                continue;
            }
            if self.played_from.is_none() {
                return;
            }
            // The machine cannot keep up with this speed, so play slower instead of falling ever further behind.
            *self = Self::at(self.frame.min(run.frame() + 1));
            while !self.is_settled(run) {
                run.step_towards(self.frame(run));
            }
        }
        if let Some(from) = self.played_from.take() {
            let start = |frame: u32| run.trace.frames().get(frame as usize).map_or(0, |frame| frame.start as i64);
            self.frame = run.frame();
            self.owed -= start(self.frame) - start(from);
        }
    }

    /// The shown machine, and its own frame.
    fn place(&self, run: &Run) -> (MachineId, u32) {
        let machine = run.shown(self.frame(run));
        let frames = run.frames_in(machine, self.frame(run));
        (machine, self.own_frame.filter(|frame| frames.contains(frame)).unwrap_or(frames.end - 1))
    }

    fn turn_hold(&self, run: &Run) -> Nanos {
        match (stops(run, run.frame()), self.turn(run)) {
            (Some(stops), Some(stop)) if stops.is_quiet(stop) => QUIET_HOLD,
            _ => TURN_HOLD,
        }
    }

    fn next_turn(&self, run: &Run) -> Option<u32> {
        self.turn(run).map(|turn| turn + 1).filter(|&next| next < self.turn_count(run))
    }
}

fn frame_length(run: &Run) -> i64 {
    run.trace.frames()[run.frame() as usize].length.max(1) as i64
}

fn stops(run: &Run, frame: u32) -> Option<Stops<'_>> {
    if let FrameDetail::Zquest(detail) = run.detail_of(frame)? { Some(Stops::of(detail, frame)) } else { None }
}
