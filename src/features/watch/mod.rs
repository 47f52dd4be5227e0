//! The watch panel's and the gutter's side of a session. Each has a replay that follows the playhead.

mod copies;
mod names;
#[cfg(target_arch = "wasm32")]
pub(crate) mod ui;
mod variable;
mod view;
mod writers;

use ecow::EcoString;
pub use view::*;

use crate::features::watch::names::assigned_names;
use crate::session::protocol::{Tab, Viewport};
use crate::session::tools::{Moment, Tool};
use tickscope_analysis::insight::watch::{History, Profile, Until};
use tickscope_model::scenario::Engine;
use tickscope_model::trace::horde::{HordeTotals, JOB_TABLE};

const MOST_SUGGESTIONS: usize = 40;

#[derive(Default)]
pub struct Watcher {
    /// With the variable's name.
    history: Option<(EcoString, History)>,
    /// Whether the history's simulation has yet to be given the run's new actions.
    has_old_actions: bool,
    profile: Profile,
    /// The last one made, which stands while the profile catches up.
    gutter: Option<Gutter>,
    assigned: Option<Vec<EcoString>>,
}

impl Watcher {
    pub fn view(&mut self, at: Moment) -> Option<View> {
        if !shows_gutter(at.viewport) {
            return None;
        }
        let (until, path) = (Until { frame: at.scene.frame, stop: at.turn }, &at.viewport.file);
        if !self.profile_lags(at)
            && let Some((lines, whole)) = self.profile.lines(at.run.sources().find(path), until)
        {
            let is_time = at.run.scenario.engine == Engine::Arma;
            self.gutter = Some(Gutter { path: path.clone(), lines, whole, is_time });
        }
        let history = self.history_for(at);
        let variable = history.and_then(|it| it.on(at.scene.machine)).map(|own| variable::describe(at, own, until));
        let copies = history.filter(|it| it.frame() >= at.frame).and_then(|it| copies::describe(at, it, until));
        let replayed = watched(at).map(|_| history.map_or(0, History::frame)).filter(|frame| *frame < at.frame);
        let is_blank = at.viewport.tab == Tab::Watch && variable.as_ref().is_none_or(|found| found.values.total == 0);
        let suggestions = if is_blank { self.suggestions(at) } else { Vec::new() };
        Some(View { gutter: self.gutter.clone(), variable, copies, replayed, suggestions })
    }

    /// The history of the watched variable, unless it has to be started again.
    fn history_for(&self, at: Moment) -> Option<&History> {
        let (name, history) = self.history.as_ref()?;
        let thinned_in = |machine| Some(at.run.trace.step_of(machine, history.on(machine)?.thinned_through()?));
        let is_whole = at.run.trace.machines().filter_map(|(machine, _)| thinned_in(machine)).all(|it| it < at.frame);
        (Some(name.as_str()) == watched(at) && is_whole).then_some(history)
    }

    fn history_lags(&self, at: Moment) -> bool {
        watched(at).is_some() && self.history_for(at).is_none_or(|history| history.frame() < at.frame)
    }

    fn profile_lags(&self, at: Moment) -> bool {
        self.profile.machine() != at.scene.machine || !self.profile.is_at(at.frame)
    }

    fn step_history(&mut self, at: Moment) {
        if self.history_for(at).is_none() {
            self.history = watched(at).map(|name| (name.into(), History::new(at.run.simulation_before(0), name)));
        }
        let Some((_, history)) = &mut self.history else { return };
        if std::mem::take(&mut self.has_old_actions) {
            history.simulation().set_actions(&at.run.scenario.actions);
        }
        history.step();
    }

    /// The names that contain what is typed: the project's own, and then the engine's.
    fn suggestions(&mut self, at: Moment) -> Vec<EcoString> {
        let is_arma = at.run.scenario.engine == Engine::Arma;
        let find = || if is_arma { assigned_names(at.run.sources()) } else { Vec::new() };
        let (assigned, mut known) = (self.assigned.get_or_insert_with(find), at.run.variable_names());
        if at.run.trace.frames().iter().all(|frame| frame.horde == HordeTotals::default()) {
            known.retain(|name| name != JOB_TABLE);
        }
        let typed = watched(at).unwrap_or_default().to_ascii_lowercase();
        let of_scope = |is_local| assigned.iter().filter(move |name| name.starts_with('_') == is_local);
        let mut names: Vec<EcoString> = Vec::new();
        for name in of_scope(false).chain(&known).chain(of_scope(true)) {
            let is_same = |other: &EcoString| other == name || (is_arma && other.eq_ignore_ascii_case(name));
            if names.len() == MOST_SUGGESTIONS {
                break;
            } else if name.to_ascii_lowercase().contains(&typed) && !names.iter().any(is_same) {
                names.push(name.clone());
            }
        }
        names
    }
}

impl Tool for Watcher {
    fn forget_from(&mut self, frame: u32) {
        if frame == 0 {
            *self = Self::default();
        }
        self.history.take_if(|(_, history)| history.frame() >= frame);
        self.has_old_actions = true;
        self.profile.forget_from(frame);
    }

    fn has_work(&self, at: Moment) -> bool {
        self.history_lags(at) || (shows_gutter(at.viewport) && self.profile_lags(at))
    }

    fn work(&mut self, at: Moment, has_time: &mut dyn FnMut() -> bool) {
        while self.has_work(at) {
            if self.history_lags(at) {
                self.step_history(at);
            } else if self.profile.machine() != at.scene.machine {
                self.profile = Profile::on(at.scene.machine);
            } else {
                self.profile.step_towards(at.frame, &|frame| at.run.simulation_before(frame));
            }
            if !has_time() {
                break;
            }
        }
    }
}

/// The first screen has none.
pub fn shows_gutter(viewport: &Viewport) -> bool {
    viewport.tab == Tab::Watch || viewport.drawer.is_some()
}

fn watched(at: Moment<'_>) -> Option<&str> {
    Some(at.viewport.variables.name.trim()).filter(|name| at.viewport.tab == Tab::Watch && !name.is_empty())
}
