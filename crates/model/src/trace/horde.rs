//! The hordes as a frame leaves them, and what their latest pass did. Times are game time.

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use crate::scenario::HordeOptions;
use tickscope_base::clock::Nanos;

/// What runs a pass. The script or handler that calls it has the same name.
pub const PASS_FUNCTION: &str = "FF_horror_fnc_spawnTick";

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
            launched: 0,
            cancelled: 0,
            last_cancelled: None,
        }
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
