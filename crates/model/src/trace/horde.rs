//! The hordes as a frame leaves them, and what their latest pass did. Times are game time.

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use crate::scenario::{HordeAction, HordeOptions, HordeRef, PayloadRef};
use tickscope_base::clock::Nanos;

/// What runs a pass. The script or handler that calls it has the same name.
pub const PASS_FUNCTION: &str = "FF_horror_fnc_spawnTick";
/// The variable through which scripts see the spawn jobs. Every mission has it.
pub const JOB_TABLE: &str = "FF_horror_spawnJobs";

/// Over all controllers. The trace keeps these for every frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HordeTotals {
    pub living: u32,
    pub incoming: u32,
    pub skipped: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HordeFrame {
    pub players: Vec<Player>,
    /// In order of creation, stopped and complete ones included.
    pub controllers: Vec<Controller>,
    /// One for each of `controllers`.
    pub histories: Vec<History>,
    /// Those that are pending, oldest first.
    pub jobs: Vec<Job>,
    /// Those whose effect window is open, whether the flight has ended or not.
    pub trails: Vec<Trail>,
    /// Living units other than players, whoever made them. One in flight is among `jobs` instead.
    pub units: Vec<Unit>,
    /// Those of the last few seconds, oldest first.
    pub rejections: Vec<Rejection>,
    /// The latest one, which may be from an earlier frame.
    pub pass: Option<Pass>,
    /// How many units each machine has: the server, then each headless client.
    pub machine_units: Vec<u32>,
    /// On another machine than the server, which has no controllers, jobs, rejections or pass: what it was sent.
    pub broadcasts: Vec<Broadcast>,
}

/// What a controller's `hordeState` and `hordeConfig` say on one machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Broadcast {
    pub center: [f32; 2],
    pub state: HordeState,
    /// Absent until `hordeConfig` has arrived.
    pub waves: Option<u32>,
    pub max_alive: Option<u32>,
}

impl HordeFrame {
    /// Turns this frame's numbers in an action into names that outlast an edit of the scripts.
    pub fn pin(&self, mut action: HordeAction) -> HordeAction {
        let origin = |number| Some(self.controllers.iter().find(|it| it.number == number)?.origin.clone());
        let launched = |controller: Option<u32>, number| Some(PayloadRef { horde: Some(origin(controller?)?), number });
        match &mut action {
            HordeAction::Edit { controller, .. }
            | HordeAction::Pause(controller)
            | HordeAction::Resume(controller)
            | HordeAction::Stop(controller)
            | HordeAction::Remove(controller) => {
                if let HordeRef::Number(number) = *controller {
                    *controller = origin(number).unwrap_or(HordeRef::Number(number));
                }
            }
            HordeAction::Kill(unit @ PayloadRef { horde: None, .. }) => {
                let found = self.units.iter().find(|it| it.id == unit.number);
                *unit = found.and_then(|it| launched(it.controller, it.launch)).unwrap_or(unit.clone());
            }
            HordeAction::TakeOver(job @ PayloadRef { horde: None, .. }) => {
                let found = self.jobs.iter().find(|it| it.id == job.number);
                *job = found.and_then(|it| launched(it.controller, it.launch)).unwrap_or(job.clone());
            }
            _ => {}
        }
        action
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub name: EcoString,
    pub position: [f32; 2],
    pub is_alive: bool,
    /// Absent for one who was there from the start.
    pub joined_at: Option<Nanos>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Controller {
    pub number: u32,
    /// What an action calls it.
    pub origin: HordeRef,
    /// A `remove` action has taken it off the map. It stays listed so that the others keep their numbers.
    pub is_removed: bool,
    pub center: [f32; 2],
    pub options: HordeOptions,
    pub state: HordeState,
    pub wave: u32,
    pub remaining: u32,
    pub next: Nanos,
    pub living: u32,
    pub incoming: u32,
    pub skipped: u32,
    /// What it did in the latest pass. Absent if it is newer than that.
    pub decision: Option<Decision>,
}

/// How a controller came to stand as it does. Times are frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct History {
    /// It lags the controller's own when a deleted controller has yet to meet a pass.
    pub state: HordeState,
    pub state_since: u32,
    /// The first of the passes in a row that made its latest decision.
    pub decided_since: u32,
    /// When it last used up a launch, whether a place was found or not.
    pub last_launch: u32,
    /// Whether that found no place.
    pub was_skipped: bool,
    /// The attempts of all its skipped launches, by [`Obstacle`].
    pub skipped_for: [u32; 4],
    pub launched: u32,
    pub cancelled: u32,
    /// The frame, the job and the cause.
    pub last_cancelled: Option<(u32, u32, Ending)>,
}

impl History {
    pub fn starting(frame: u32) -> Self {
        Self {
            state: HordeState::Running,
            state_since: frame,
            decided_since: frame,
            last_launch: 0,
            was_skipped: false,
            skipped_for: [0; 4],
            launched: 0,
            cancelled: 0,
            last_cancelled: None,
        }
    }

    /// What was wrong with the sites of its skipped launches, commonest first: "in water or too steep".
    pub fn obstacles(&self) -> String {
        let mut met: Vec<_> = self.skipped_for.iter().zip(OBSTACLES).filter(|(count, _)| **count > 0).collect();
        met.sort_by_key(|(count, _)| std::cmp::Reverse(**count));
        met.iter().map(|(_, words)| *words).collect::<Vec<_>>().join(" or ")
    }

    pub fn note_state(&mut self, state: HordeState, frame: u32) {
        if self.state != state {
            (self.state, self.state_since) = (state, frame);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HordeState {
    Running,
    Paused,
    Stopped,
    Complete,
}

impl HordeState {
    /// Stopped and complete are final.
    pub fn is_over(self) -> bool {
        matches!(self, Self::Stopped | Self::Complete)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decision {
    Launched {
        job: u32,
    },
    /// Every attempt was rejected, and the launch is used up. The counts are by [`Obstacle`].
    Skipped {
        rejections: [u32; 4],
    },
    /// It is paused, stopped or complete.
    NotRunning,
    LaunchInterval {
        left: Nanos,
    },
    WaveDelay {
        left: Nanos,
    },
    AtLivingLimit,
    AtJobCap,
    /// The last wave has been launched, and its flights have yet to end.
    Landing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub id: u32,
    pub controller: Option<u32>,
    /// Which of its controller's launches it is, from 1.
    pub launch: u32,
    /// The class to create, or the existing unit's.
    pub class: EcoString,
    /// Present if the payload is an existing unit.
    pub unit: Option<u32>,
    pub flight: Flight,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    pub from: [f32; 2],
    pub to: [f32; 2],
    pub start: Nanos,
    pub end: Nanos,
}

/// A flight's effect. Its JIP event exists for as long as it does, so a late joiner sees it too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trail {
    pub job: u32,
    pub controller: Option<u32>,
    pub flight: Flight,
    pub closes: Nanos,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    pub id: u32,
    pub controller: Option<u32>,
    /// Which of its controller's launches brought it, from 1.
    pub launch: u32,
    pub position: [f32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rejection {
    pub controller: u32,
    pub position: [f32; 2],
    pub obstacle: Obstacle,
    pub at: Nanos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Obstacle {
    Water,
    Slope,
    Occupied,
    NearPlayer,
}

/// What a site is, by [`Obstacle`].
pub const OBSTACLES: [&str; 4] = ["in water", "too steep", "occupied", "too near a player"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pass {
    pub frame: u32,
    pub at: Nanos,
    /// Since the pass before. It is 0.1 s unless the horde is being starved.
    pub gap: Nanos,
    /// Real time that it took.
    pub cost: Nanos,
    /// Step 1.
    pub ended: Vec<(u32, Ending)>,
    /// Step 2: the jobs whose JIP event was removed. Step 3 is each controller's `decision`.
    pub closed: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Landed,
    PayloadDied,
    TakenOver,
    ControllerStopped,
    /// A script cancelled it with `spawnFinish`.
    Cancelled,
}
