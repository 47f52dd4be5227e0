//! A horde's controller and its state machine.

use std::rc::Rc;

use ecow::eco_format;

use super::options::Config;
use super::{MOST_JOBS, Refusal};
use crate::game::Game;
use crate::world::geometry::Point;
use crate::world::{Class, Object, ObjectId, World};
use tickscope_base::clock::Nanos;
use tickscope_model::scenario::HordeOption::{LaunchInterval, MaxAlive, WaveDelay, WaveSize, Waves};
use tickscope_model::scenario::{Creation, HordeOptions, MOST_CONTROLLERS};
use tickscope_model::trace::horde::{Decision, History, HordeState};
use tickscope_sqf::Runtime;

#[derive(Clone)]
pub struct Controller {
    /// The game logic that scripts hold.
    pub object: ObjectId,
    pub origin: Origin,
    pub is_removed: bool,
    pub center: Point,
    pub config: Rc<Config>,
    pub state: HordeState,
    pub wave: u32,
    pub remaining: u32,
    pub next: Nanos,
    /// Its living units, each with the number of the launch that brought it.
    pub units: Vec<(ObjectId, u32)>,
    /// How many jobs it has had.
    pub launches: u32,
    pub incoming: u32,
    pub skipped: u32,
    pub decision: Option<Decision>,
    pub history: History,
    /// The state and the options that the other machines were last sent.
    pub broadcast: Option<(HordeState, Rc<Config>)>,
}

#[derive(Clone)]
pub enum Origin {
    /// By this `create` action, counted from 1.
    Placed(u32),
    Scripted(Rc<Creation>),
}

impl Origin {
    pub fn scripted([x, y, _]: Point, config: &Config) -> Self {
        // An action stores this, and a stored position has a range.
        let position = [x, y].map(|metres| libm::round(metres).clamp(-100_000.0, 100_000.0));
        Self::Scripted(Rc::new(Creation { position, options: config.options.changes_from(&HordeOptions::default()) }))
    }
}

pub enum Order {
    Edit(Rc<Config>),
    Pause,
    Resume,
    Stop,
}

impl Controller {
    /// Stopped and complete are final.
    pub fn is_over(&self) -> bool {
        matches!(self.state, HordeState::Stopped | HordeState::Complete)
    }

    pub fn is_full(&self) -> bool {
        self.units.len() as u32 + self.incoming >= self.config.count(MaxAlive)
    }

    /// Whether its last wave has no launches left.
    fn is_spent(&self) -> bool {
        self.remaining == 0 && (1..=self.wave).contains(&self.config.count(Waves))
    }

    pub fn is_finished(&self) -> bool {
        !self.is_over() && self.is_spent() && self.incoming == 0
    }

    /// Keeps up with what scripts did to its object. Deleting that stops the horde.
    pub fn follow_object(&mut self, world: &World) {
        match world.object(self.object).filter(|object| !object.is_deleted) {
            Some(object) => self.center = object.position,
            None if self.is_over() => {}
            None => self.state = HordeState::Stopped,
        }
    }

    /// Begins the next wave if its time has come, and says what stands in the way of a launch.
    pub fn hindrance(&mut self, now: Nanos, pending_jobs: usize) -> Option<Decision> {
        if self.state != HordeState::Running {
            return Some(Decision::NotRunning);
        }
        if self.is_spent() {
            return Some(Decision::Landing);
        }
        if now < self.next {
            let left = self.next - now;
            return Some(if self.remaining == 0 {
                Decision::WaveDelay { left }
            } else {
                Decision::LaunchInterval { left }
            });
        }
        if self.remaining == 0 {
            (self.wave, self.remaining) = (self.wave + 1, self.config.count(WaveSize));
        }
        if self.is_full() {
            return Some(Decision::AtLivingLimit);
        }
        (pending_jobs >= MOST_JOBS).then_some(Decision::AtJobCap)
    }

    /// A failed placement uses one up too, so that a wave always ends.
    pub fn use_launch(&mut self, now: Nanos) {
        self.remaining -= 1;
        self.next = now + self.config.time(if self.remaining == 0 { WaveDelay } else { LaunchInterval });
    }

    pub fn refuse_if_over(&self) -> Result<(), Refusal> {
        if self.is_over() {
            Err(eco_format!("The horde is {}, which is final", state_name(self.state)))
        } else {
            Ok(())
        }
    }
}

pub fn state_name(state: HordeState) -> &'static str {
    ["running", "paused", "stopped", "complete"][state as usize]
}

impl Game {
    pub(super) fn create_horde(
        &mut self,
        rt: &mut Runtime,
        origin: Origin,
        center: Point,
        config: Rc<Config>,
    ) -> Result<ObjectId, Refusal> {
        let controllers = &mut self.hordes.controllers;
        controllers.iter_mut().filter(|it| !it.is_over()).for_each(|it| it.follow_object(&self.world));
        if controllers.iter().filter(|it| !it.is_over()).count() >= MOST_CONTROLLERS {
            return Err(eco_format!("{MOST_CONTROLLERS} controllers are running or paused, which is the limit"));
        }
        let object =
            self.world.add_object(&mut rt.heap, Object::new(Class::guess("Logic".into()), center, self.role.id));
        let index = controllers.len();
        controllers.push(Controller {
            object,
            origin,
            is_removed: false,
            center,
            state: HordeState::Running,
            wave: 1,
            remaining: config.count(WaveSize),
            config,
            next: self.clock.game_time,
            units: Vec::new(),
            launches: 0,
            incoming: 0,
            skipped: 0,
            decision: None,
            broadcast: None,
            history: History::starting(self.clock.frame),
        });
        controllers[index].publish_settings(rt);
        self.broadcast_horde(rt, index);
        Ok(object)
    }

    /// A stopped controller's jobs are cancelled by the next pass.
    pub(super) fn command_horde(&mut self, rt: &mut Runtime, index: usize, order: Order) -> Result<(), Refusal> {
        let controller = &mut self.hordes.controllers[index];
        controller.follow_object(&self.world);
        controller.refuse_if_over()?;
        let state = match order {
            Order::Edit(config) => {
                controller.config = config;
                controller.publish_settings(rt);
                self.broadcast_horde(rt, index);
                return Ok(());
            }
            Order::Pause => HordeState::Paused,
            Order::Resume => HordeState::Running,
            Order::Stop => HordeState::Stopped,
        };
        if std::mem::replace(&mut controller.state, state) == state {
            return Err(eco_format!("The horde is already {}", state_name(state)));
        }
        controller.history.note_state(state, self.clock.frame);
        controller.publish(rt);
        self.broadcast_horde(rt, index);
        Ok(())
    }
}
