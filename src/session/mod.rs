//! A run with a playhead, as the page sees it. It lives in the worker, and knows nothing of the browser.
//!
//! [`Session::handle`] only notes where the playhead should be. [`Session::work`] gets it there in slices, so a newer
//! request never waits for an older replay.

mod checkpoints;
mod details;
pub mod edits;
mod findings;
mod log;
pub(crate) mod output;
mod pace;
mod playhead;
pub mod protocol;
pub(crate) mod run;
pub(crate) mod scene;
mod skip;
mod stand_ins;
#[cfg(test)]
pub(crate) mod tests;
pub mod tools;

use indexmap::IndexMap;

use crate::features::zquest::{self, Steadiness, Stops};
use crate::features::{arma, horde, machines};
use log::{Cut, Printed};
use pace::Pace;
use playhead::Playhead;
pub use playhead::TURN_HOLD;
use protocol::{EngineView, Position, Problem, Reply, Request, View, Viewport};
use run::Run;
use scene::Scene;
use skip::Skip;
use tickscope_analysis::insight::chrome_trace::{MOST_PAGE_EVENTS, newest_to_string};
use tickscope_base::clock::{MILLISECOND, Nanos};
use tickscope_model::scenario::{ActionKind, Scenario};
use tickscope_model::trace::arma::ArmaFrame;
use tickscope_model::trace::horde::{HordeFrame, HordeTotals};
use tickscope_model::trace::network::MachineId;
use tickscope_model::trace::{FrameDetail, Probe};
use tools::{Moment, Tools};

/// How long a summary stands, in the viewer's time.
const SUMMARY_HOLD: Nanos = 400 * MILLISECOND;

#[derive(Default)]
pub struct Session {
    run: Option<Run>,
    playhead: Playhead,
    /// A search that will move the playhead.
    skip: Option<Skip>,
    viewport: Viewport,
    /// The compile errors that keep the latest edit from replacing the run.
    rejected: Option<Vec<Problem>>,
    /// That edit's files, which the next may change again.
    rejected_files: Option<IndexMap<String, String>>,
    /// Why the latest scenario could not be read.
    refusal: Option<String>,
    /// The summary on screen, and its age.
    summary: Option<(EngineView, Nanos)>,
    /// The last one made, which stands for as long as the summary does.
    machines: Option<Box<machines::MachinesView>>,
    pace: Pace,
    steadiness: Steadiness,
    tools: Tools,
    wants_export: bool,
}

impl Session {
    pub fn handle(&mut self, request: Request) {
        match (&request, &mut self.summary) {
            (Request::Advance { elapsed, .. }, Some((_, age))) if *age < SUMMARY_HOLD => *age += elapsed,
            (Request::Look(viewport), _) if viewport.is_same_stage(&self.viewport) => {}
            _ => self.summary = None,
        }
        self.skip.take_if(|_| !matches!(request, Request::Look(_)));
        match (request, &mut self.run) {
            (Request::Open { scenario, frame }, _) => {
                (self.run, self.rejected, self.playhead) = (None, None, Playhead::at(frame));
                (self.steadiness, self.rejected_files) = Default::default();
                self.tools.forget_from(0);
                self.run = self.read(&scenario).map(Run::start);
            }
            (Request::Edit { scenario }, _) => {
                if let Some(scenario) = self.read(&scenario) {
                    self.edit(scenario);
                }
            }
            (Request::EditFile { path, text }, Some(run)) => {
                let mut scenario = run.scenario.clone();
                scenario.files = self.rejected_files.take().unwrap_or(scenario.files);
                scenario.files.insert(path, text);
                self.edit(scenario);
            }
            (Request::Look(viewport), _) => {
                if viewport.playing != self.viewport.playing {
                    self.pace = Pace::default();
                }
                if viewport.machine != self.viewport.machine {
                    self.playhead.leave_machine();
                }
                self.viewport = viewport;
            }
            (Request::Compare(request), _) => self.tools.compare.handle(request),
            (Request::Lesson(folder), _) => self.tools.lesson.set_lesson(folder),
            (_, None) => {}
            (Request::SetActions(actions), Some(run)) => {
                *run = Run::start(Scenario { actions, ..run.scenario.clone() });
                self.tools.forget_from(0);
            }
            (Request::Act(kind), Some(run)) => {
                let frame = self.playhead.frame(run);
                self.playhead = self.playhead.moved_to(run, frame.saturating_add(1));
                // A slow client may not act until some of the server's frames later.
                let performer = kind.machine().filter(|_| !matches!(kind, ActionKind::Leave(_)));
                let info = run.trace.machine_infos().iter().find(|info| Some(info.name) == performer);
                let other =
                    info.map(|it| it.id).filter(|id| *id != MachineId::SERVER && run.scene(*id, frame).is_some());
                let changed = run.act_after(frame, kind);
                self.skip = other.filter(|_| changed > 0).map(|machine| Skip::to_next_frame_of(machine, frame));
                self.tools.forget_from(changed);
            }
            (Request::ExportTrace, Some(_)) => self.wants_export = true,
            (Request::Seek(frame), Some(_)) => self.playhead = Playhead::at(frame),
            (Request::Visit(spot), Some(run)) => {
                self.viewport.machine = spot.machine;
                self.playhead.visit(run, spot);
            }
            (Request::SkipAhead, Some(run)) => self.skip = Some(Skip::after(self.playhead.frame(run))),
            (Request::StepFrames(count), Some(run)) => self.playhead.step_frames(run, count),
            (Request::StepTurn(direction), Some(run)) => self.playhead.step_turn(run, direction),
            (Request::SelectTurn(turn), Some(run)) => self.playhead.select_turn(run, turn),
            (Request::Advance { elapsed, speed }, Some(run)) => self.playhead.advance(run, elapsed, speed),
        }
        if let Some(run) = &mut self.run {
            run.details.look_at(&self.viewport);
            run.set_probe(if self.viewport.on_map { Probe::HORDES } else { Probe::DETAIL });
        }
    }

    /// Simulates frames while `has_time` allows, and at least one if any is needed. Once the playhead is in place,
    /// later calls serve the tools, and then run ahead of it.
    pub fn work(&mut self, mut has_time: impl FnMut() -> bool) {
        let Some(run) = &mut self.run else { return };
        if let Some(skip) = &mut self.skip {
            let Some(frame) = skip.search(run, &mut has_time) else { return };
            (self.skip, self.playhead) = (None, Playhead::at(frame));
        }
        if !self.playhead.is_settled(run) {
            return self.playhead.settle(run, has_time);
        }
        let at = moment(run, &self.playhead, &self.viewport);
        if self.tools.has_work(at) {
            return self.tools.work(at, &mut has_time);
        }
        while run.wants_look_ahead() {
            run.look_ahead();
            if !has_time() {
                break;
            }
        }
    }

    /// Whether the playhead is where it was asked to be.
    pub fn is_settled(&self) -> bool {
        self.run.as_ref().is_none_or(|run| self.skip.is_none() && self.playhead.is_settled(run))
    }

    /// How long playback leaves the view as it is. The page need not ask again before then.
    pub fn still_for(&self) -> Nanos {
        match (&self.run, self.viewport.playing) {
            (Some(run), Some(speed)) if self.is_settled() && self.summary.is_none() => {
                self.playhead.still_for(run, speed)
            }
            _ => 0,
        }
    }

    pub fn has_work(&self) -> bool {
        !self.is_settled() || self.tools_have_work() || self.run.as_ref().is_some_and(Run::wants_look_ahead)
    }

    /// Whether an open panel is waiting for more than the playhead's frame.
    pub fn tools_have_work(&self) -> bool {
        let has_work = |run| self.tools.has_work(moment(run, &self.playhead, &self.viewport));
        self.is_settled() && self.run.as_ref().is_some_and(has_work)
    }

    pub fn reply(&mut self) -> Reply {
        let is_at_rest = self.viewport.playing.is_none() && self.is_settled();
        if let Some(run) = self.run.as_mut().filter(|run| is_at_rest && !run.wants_look_ahead()) {
            run.refresh_findings();
        }
        let (Some(run), None) = (&self.run, &self.refusal) else {
            return Reply::Refused(self.refusal.clone().unwrap_or_else(|| "No scenario is open.".into()));
        };
        if let Some(Skip { frame, limit, .. }) = self.skip {
            return Reply::Replaying { frame, goal: limit };
        }
        let goal = self.playhead.frame(run);
        let scene = self.playhead.scene(run).filter(|_| run.is_ready(goal));
        let Some((scene, detail)) = scene.and_then(|it| Some((it, run.detail_on(it.machine, it.frame)?))) else {
            return Reply::Replaying { frame: run.frame(), goal };
        };
        let position = position(scene, &self.playhead);
        let (turn, viewport) = (position.turn, &self.viewport);
        let shows_queue = matches!(detail, FrameDetail::Arma(ArmaFrame { horde: None, .. }));
        let is_fast = self.pace.is_too_fast(scene, &position, viewport.playing, shows_queue);
        let (engine, running, cut) = match detail {
            FrameDetail::Arma(detail @ ArmaFrame { horde: Some(hordes), .. }) if is_fast => {
                (EngineView::Hordes(steady_hordes(scene, detail, hordes, &mut self.summary).into()), None, None)
            }
            FrameDetail::Arma(detail) if is_fast => {
                let summary = || (EngineView::Arma(arma::summary(scene, detail, viewport).into()), 0);
                (self.summary.get_or_insert_with(summary).0.clone(), None, None)
            }
            FrameDetail::Arma(detail) => {
                let next = turn.and_then(|turn| arma::turns(detail).nth(turn as usize + 1));
                let cut = next.map(|next| Cut { at: next.start, script: Some(next.script) });
                let queue = |viewport| arma::frame(scene, detail, turn, viewport);
                let view = match &detail.horde {
                    Some(hordes) => EngineView::Hordes(horde::view(scene, hordes, queue(&Viewport::default())).into()),
                    None => EngineView::Arma(queue(viewport).into()),
                };
                (view, arma::running(detail, turn), cut)
            }
            FrameDetail::Zquest(detail) => {
                let stops = Stops::of(detail, position.frame);
                let mut view = zquest::frame(run, stops, turn, viewport, &mut self.steadiness);
                let sample = || (EngineView::Zquest(view.clone().into()), 0);
                if is_fast && let (EngineView::Zquest(sample), _) = self.summary.get_or_insert_with(sample) {
                    view = zquest::sampled(view, sample);
                }
                let cut = turn.and_then(|stop| stops.end_of(stop)).map(|at| Cut { at, script: None });
                (EngineView::Zquest(view.into()), stops.running(turn).filter(|_| !is_fast), cut)
            }
        };
        let (printed, age) = (Printed::by(scene, cut, viewport), self.summary.as_ref().map(|(_, age)| *age));
        let held = self.machines.take().filter(|_| is_fast && age.is_some_and(|age| age > 0));
        self.machines = held.or_else(|| machines::view(scene, is_fast, viewport).map(Box::new));
        Reply::View(Box::new(View {
            position,
            stale: self.rejected.is_some(),
            engine,
            machines: self.machines.clone(),
            has_hordes: run.trace.frames()[position.frame as usize].horde != HordeTotals::default(),
            running: run.locate(running).filter(|_| self.rejected.is_none()),
            opened_line: printed.opened_line(viewport),
            log: printed.window(viewport),
            problems: output::problems(run, self.rejected.as_deref()),
            findings: run.findings.list.clone(),
            findings_cover: findings::cover(run, viewport),
            stand_ins: stand_ins::list(run),
            lobby: run.lobby(),
            console_answer: output::console_answer(run),
            actions: run.scenario.actions.clone(),
            tools: self.tools.views(moment(run, &self.playhead, &self.viewport)),
            export: std::mem::take(&mut self.wants_export)
                .then(|| newest_to_string(&run.trace, run.sources(), &run.overviews(), MOST_PAGE_EVENTS)),
        }))
    }

    /// Does all its work, in the smallest slices, and replies. It is for callers that need not stay responsive.
    pub fn finish(&mut self) -> Reply {
        loop {
            while self.has_work() {
                self.work(|| false);
            }
            // Making a view is how a tool finds out that it needs a replay.
            let reply = self.reply();
            if !self.has_work() {
                return reply;
            }
        }
    }

    fn read(&mut self, json: &str) -> Option<Scenario> {
        let scenario = Scenario::from_json(json);
        self.refusal = scenario.as_ref().err().map(ToString::to_string);
        scenario.ok()
    }

    fn edit(&mut self, mut scenario: Scenario) {
        if let Some(run) = &self.run {
            scenario.actions.clone_from(&run.scenario.actions);
            self.rejected = output::newly_broken(&run.scenario, &scenario);
            // The settings still apply, to the last files that compiled.
            self.rejected_files =
                self.rejected.is_some().then(|| std::mem::replace(&mut scenario.files, run.scenario.files.clone()));
            if scenario == run.scenario {
                return;
            }
        }
        self.run = None;
        self.tools.forget_from(0);
        self.run = Some(Run::start(scenario));
    }
}

fn moment<'a>(run: &'a Run, playhead: &Playhead, viewport: &'a Viewport) -> Moment<'a> {
    let scene = playhead.scene(run).unwrap_or(Scene { run, machine: MachineId::SERVER, trace: &run.trace, frame: 0 });
    Moment { run, frame: run.frame(), scene, turn: playhead.turn(run), viewport }
}

/// The hordes as they are, with the words and the queue of the summary that stands. Without one, this becomes it.
fn steady_hordes(
    scene: Scene,
    detail: &ArmaFrame,
    hordes: &HordeFrame,
    summary: &mut Option<(EngineView, Nanos)>,
) -> horde::HordeView {
    if let Some((EngineView::Hordes(sample), _)) = summary {
        let mut view = horde::view(scene, hordes, sample.scheduler.clone());
        horde::hold_words(&mut view, sample);
        return view;
    }
    let view = horde::view(scene, hordes, arma::summary(scene, detail, &Viewport::default()));
    *summary = Some((EngineView::Hordes(view.clone().into()), 0));
    view
}

fn position(scene: Scene, playhead: &Playhead) -> Position {
    let (run, frame) = (scene.run, scene.run.frame());
    let summary = run.trace.frames()[frame as usize];
    let earlier_actions = run.scenario.actions.iter().take_while(|action| action.frame <= frame);
    let rates =
        earlier_actions.filter_map(|action| if let ActionKind::Fps(fps) = action.kind { Some(fps) } else { None });
    Position {
        frame,
        machine: scene.machine,
        own_frame: scene.frame,
        turn: playhead.turn(run),
        turns: playhead.turn_count(run),
        last_frame: run.end.unwrap_or(run.frontier().max(run.scenario.frames)),
        ended: playhead.is_at_end(run),
        game_time: summary.game_time,
        length: summary.length,
        set_length: summary.set_length,
        fps: rates.last().unwrap_or(run.scenario.fps),
    }
}
