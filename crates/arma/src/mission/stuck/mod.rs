//! Finds the waits that cannot end. [`tickscope_sqf::stuck`] explains the proof.
//!
//! Each wait that only reads is first taken to be stuck, so that the code behind it does not count. One whose inputs
//! something else may change is then let go, and its code counts after all, until no more are. What is left is stuck,
//! and that includes scripts which wait for each other.

mod alive;
mod doubts;
mod waits;
mod words;

use ecow::EcoString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Mission;
use crate::machine::Machine;
use tickscope_base::source::Span;
use tickscope_model::trace::network::{MachineId, StuckWait};
use tickscope_sqf::stuck::{Input, Reach, Scene, Source, Writer};
use tickscope_sqf::{Type, Value};
use waits::{Wait, Waiter};

/// A review is due in this frame, and then whenever the run's length has doubled, and in its last frame.
const FIRST_REVIEW: u32 = 32;
/// After one of more steps than this, the run must grow eightfold. A large mission's costs as much as many seconds of it.
const CHEAP_STEPS: usize = 100_000;
/// Between those, a long run has a review whenever its own work has come to this many times that of the last one.
const WORK_PER_REVIEW: u64 = 400;
/// More than this are a mission that has failed to start, and the first ones say why.
const MOST_REPORTED: usize = 32;

#[derive(Clone, Default)]
pub(super) struct Reviews {
    last_frame: u32,
    /// The frame and the work at either of which the next is due.
    due_frame: u32,
    due_work: u64,
    /// A proof holds until a person acts, or the wait is over.
    standing: Vec<(Waiter, StuckWait)>,
    /// Whether an action has been performed since the last.
    pub is_disturbed: bool,
}

impl Reviews {
    pub fn until(last_frame: u32) -> Self {
        Self { last_frame, ..Self::default() }
    }
}

impl Mission {
    /// After each step.
    pub(super) fn review_waits(&mut self) {
        let (frame, reviews) = (self.frame(), &self.reviews);
        // A wait ends after all if a doubt was wrongly set aside, and the finding must not outlive it.
        let has_ended = |(waiter, stuck): &(Waiter, StuckWait)| !self.still_waits(*waiter, stuck);
        let is_in_doubt = reviews.standing.iter().any(|it| reviews.is_disturbed || has_ended(it));
        let is_due =
            frame.is_multiple_of(FIRST_REVIEW) && (frame >= reviews.due_frame || self.work() >= reviews.due_work);
        if is_in_doubt || is_due || frame == reviews.last_frame {
            self.renew_standing();
        }
        self.reviews.is_disturbed = false;
    }

    /// For a run that is stopped before the scenario's last frame, and so would miss that frame's review.
    pub fn review_waits_now(&mut self) -> Option<Vec<StuckWait>> {
        self.renew_standing();
        self.server.game.network.record.stuck.take()
    }

    fn still_waits(&self, waiter: Waiter, stuck: &StuckWait) -> bool {
        self.machines().find(|it| it.game.role.id == stuck.machine).is_some_and(|it| it.still_waits(waiter, stuck.span))
    }

    #[cold]
    fn renew_standing(&mut self) {
        let (mut steps, before) = (0, std::mem::take(&mut self.reviews.standing));
        let mut found = self.find_stuck(&mut steps);
        let had_any = !before.is_empty();
        for (waiter, old) in before {
            match found.iter_mut().find(|(_, new)| (new.machine, new.span) == (old.machine, old.span)) {
                Some((_, new)) => new.frame = old.frame,
                None if self.reviews.is_disturbed => {}
                None => found.extend(self.still_waits(waiter, &old).then_some((waiter, old))),
            }
        }
        if had_any || !found.is_empty() {
            self.server.game.network.record.stuck = Some(found.iter().map(|(_, stuck)| stuck.clone()).collect());
        }
        let growth = if steps > CHEAP_STEPS { 8 } else { 2 };
        // The last power of two, so that a review in between puts none off.
        self.reviews.due_frame = (1_u32 << self.frame().max(1).ilog2()).saturating_mul(growth);
        (self.reviews.standing, self.reviews.due_work) = (found, self.work() + WORK_PER_REVIEW * steps as u64);
    }

    fn find_stuck(&mut self, steps: &mut usize) -> Vec<(Waiter, StuckWait)> {
        // A horde calls scripts' code and alters their tables from outside any script.
        if self.server.game.are_hordes_busy() || self.server.game.watchdog.has_halted() {
            return Vec::new();
        }
        let ids: Vec<MachineId> = self.machines().map(|machine| machine.game.role.id).collect();
        let mut waits = Vec::new();
        for (position, id) in ids.into_iter().enumerate() {
            waits.extend(self.on(id, |machine| machine.waits(position, steps)).unwrap_or_default());
        }
        if waits.is_empty() {
            return Vec::new();
        }
        let machines: Vec<&Machine> = self.machines().collect();
        let programs = |file| self.server.game.programs.code_of(file);
        let scene = Scene::new(machines.iter().map(|machine| &machine.runtime).collect(), &programs);
        let mut review = Review { machines, scene: &scene, waits, writers: FxHashMap::default() };
        let mut reach = Reach::new(&scene);
        let waiting: FxHashSet<_> = review.waits.iter().map(|wait| (wait.machine, wait.waiter)).collect();
        for (position, machine) in review.machines.iter().enumerate() {
            machine.add_alive(&mut reach, position, |waiter| !waiting.contains(&(position, waiter)));
        }
        self.add_coming(&mut reach);
        review.let_go(&mut reach);
        // Only another wait can outweigh unseen code.
        if review.waits.len() == 1 && reach.has_unseen_code() {
            review.waits.retain(|wait| wait.inputs.iter().all(|input| input.source == Source::Local));
        }
        // The rest reads whole files, and most reviews are over before it.
        if !review.waits.is_empty() {
            review.let_go_of_unexplained(&mut reach, steps);
            self.add_unmodelled(&mut reach);
            review.let_go(&mut reach);
            review.let_go_of_doubtful(&mut reach, steps);
        }
        *steps += reach.steps;
        review.report(steps)
    }
}

struct Review<'r> {
    /// Those that are connected. Everything else here names one by its position.
    machines: Vec<&'r Machine>,
    scene: &'r Scene<'r>,
    /// Those that are still taken to be stuck.
    waits: Vec<Wait>,
    /// By name in lower case.
    writers: FxHashMap<EcoString, Option<Vec<Writer>>>,
}

impl<'r> Review<'r> {
    fn add_behind(&self, reach: &mut Reach, wait: &Wait) {
        self.machines[wait.machine].add_waiter(reach, wait.machine, wait.waiter);
    }

    /// All that would run if this wait ended.
    fn behind(&self, wait: &Wait, steps: &mut usize) -> Reach<'r> {
        let mut behind = Reach::new(self.scene);
        self.add_behind(&mut behind, wait);
        behind.spread();
        *steps += behind.steps;
        behind
    }

    /// The lines of the project that set it by name.
    fn writers_of(&self, input: &Input) -> impl Iterator<Item = Span> {
        self.writers.get(&input.name.to_ascii_lowercase()).into_iter().flatten().flatten().map(|writer| writer.span)
    }

    /// The lines that last set a variable of this name, one for each machine on which any has.
    fn last_writes(&self, name: &str) -> Vec<Span> {
        self.machines.iter().filter_map(|it| it.runtime.last_write(name)).collect()
    }

    fn let_go(&mut self, reach: &mut Reach) {
        loop {
            reach.spread();
            let held: FxHashSet<_> =
                self.waits.iter().filter_map(|it| Some((it.machine, it.waiter.handle()?))).collect();
            let may_end = |wait: &Wait| {
                let runs_on =
                    |input: &Input| input.source == Source::Script && !held.contains(&(wait.machine, input.value));
                wait.inputs.iter().any(|input| reach.may_change(wait.machine, input) || runs_on(input))
                    || wait.waiter.handle().is_some_and(|script| reach.may_terminate(wait.machine, script))
            };
            let ended: Vec<_> = self.waits.extract_if(.., |wait| may_end(wait)).collect();
            ended.iter().for_each(|wait| self.add_behind(reach, wait));
            if ended.is_empty() || self.waits.is_empty() {
                return;
            }
        }
    }

    /// A wait for something that no file sets, or that came from a stand-in, needs what is outside the project.
    fn let_go_of_unexplained(&mut self, reach: &mut Reach, steps: &mut usize) {
        let server = &self.machines[0].runtime;
        let files = server.sources.iter().flat_map(|(file, _)| {
            server.loaded_code(file).into_iter().chain(self.machines[0].game.programs.code_of(file))
        });
        let files: Vec<Value> = files.collect();
        for input in self.waits.iter().flat_map(|wait| &wait.inputs).filter(|input| is_variable(input)) {
            self.writers.entry(input.name.to_ascii_lowercase()).or_insert_with(|| {
                *steps += 64 * files.len();
                server.writers_of(&input.name, &files)
            });
        }
        let (held, ended): (_, Vec<_>) =
            std::mem::take(&mut self.waits).into_iter().partition(|it| self.is_explained(it));
        self.waits = held;
        ended.iter().for_each(|wait| self.add_behind(reach, wait));
    }

    fn is_explained(&self, wait: &Wait) -> bool {
        wait.inputs.iter().all(|input| match input.source {
            Source::Local => !self.machines[wait.machine].runtime.relies_on_stand_in(wait.span.file),
            _ if !is_variable(input) => true,
            _ => self.writers[&input.name.to_ascii_lowercase()].as_ref().is_some_and(|writers| {
                let written = self.last_writes(&input.name);
                let is_set = !writers.is_empty() || !written.is_empty();
                is_set && !writers.iter().any(|writer| writer.is_from_stand_in && written.contains(&writer.span))
            }),
        })
    }
}

/// Whether it is a shared variable that the wait tests, and not a function or an object that it only goes through.
fn is_variable(input: &Input) -> bool {
    matches!(input.source, Source::Owner(_)) && !input.value.is(Type::Code) && !input.value.is(Type::Object)
}
