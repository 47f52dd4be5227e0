//! Whatever discards a part of a project leaves it here, and the page offers to bring it back.

use std::rc::Rc;

use super::bin::Displaced;
use super::pin::Version;
use super::project::Project;
use super::trial::Trial;
use crate::features::calibration::Profile;
use tickscope_analysis::insight::calibration::Calibration;
use tickscope_base::words::counted;
use tickscope_model::scenario::{Action, Scenario};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Discarded {
    /// All the actions as they were before `count` of them were dropped, for the sake of `added` new ones.
    Actions {
        before: Vec<Action>,
        count: usize,
        added: usize,
        were_on_trial: bool,
    },
    /// Out of the bin.
    Files(Displaced),
    Pin(Version),
    /// A trial that the person had changed, with its label.
    Trial(String, Rc<Scenario>),
    /// Those that a trial's took the place of.
    OwnSettings(Trial),
    /// Those from before the profile with this name was used.
    Unmatched(String, Rc<Scenario>),
}

impl Project {
    /// Acting after stepping back drops the later actions, and so does clearing them.
    pub fn set_actions(&mut self, actions: Vec<Action>) {
        let before = std::mem::replace(&mut Rc::make_mut(&mut self.settings).actions, actions);
        let count = count_missing(&before, &self.settings.actions);
        if count > 0 {
            let added = count_missing(&self.settings.actions, &before);
            self.discarded.push(Discarded::Actions { before, count, added, were_on_trial: self.trial.is_some() });
        }
    }

    pub fn use_profile(&mut self, profile: &Profile) {
        self.end_trial();
        let matched = profile.applied_to(&self.settings);
        if matched != *self.settings {
            let before = std::mem::replace(&mut self.settings, matched.into());
            self.discarded.push(Discarded::Unmatched(profile.name.clone(), before));
        }
    }

    /// What `undo` would take back, as a sentence.
    pub fn undoable(&self) -> Option<String> {
        Some(match self.discarded.last()? {
            Discarded::Actions { count, .. } => {
                let which = if self.settings.actions.is_empty() { "action" } else { "later action" };
                format!("Dropped {}.", counted(count, which))
            }
            Discarded::Files(Displaced { files, .. }) => match &**files {
                [(path, ..)] => format!("Discarded the old text of {path}."),
                _ => format!("Discarded the old text of {} files.", files.len()),
            },
            Discarded::Pin(_) => "Dropped the version that was pinned.".into(),
            Discarded::Trial(label, _) => format!("Dropped your changes to {label}."),
            Discarded::OwnSettings(_) => "Replaced your settings and actions.".into(),
            Discarded::Unmatched(name, _) => format!("The frame rate, costs and scheduler settings now match {name}."),
        })
    }

    pub fn undo(&mut self) {
        match self.discarded.pop() {
            Some(Discarded::Actions { before, added, were_on_trial, .. }) => {
                let settings = if were_on_trial { &mut self.settings } else { self.own_settings_mut() };
                let later = std::mem::replace(&mut Rc::make_mut(settings).actions, before);
                // Any beyond those that are being undone were made since, and can be had back in their turn.
                let count = count_missing(&later, &settings.actions);
                if count > added {
                    let added = count_missing(&settings.actions, &later);
                    self.discarded.push(Discarded::Actions { before: later, count, added, were_on_trial });
                }
            }
            Some(Discarded::Files(displaced)) => Rc::make_mut(&mut self.bin).push(displaced),
            Some(Discarded::Pin(version)) => self.pinned = Some(version),
            Some(Discarded::Trial(label, settings)) => self.resume_changed_trial(label, settings),
            Some(Discarded::OwnSettings(trial)) => {
                self.end_trial();
                self.trial = Some(trial);
            }
            Some(Discarded::Unmatched(_, before)) => {
                Calibration::revert(Rc::make_mut(self.own_settings_mut()), &before)
            }
            None => {}
        }
        self.forget_missing_entry();
    }

    pub fn dismiss_undo(&mut self) {
        self.discarded.clear();
    }
}

/// How many of `old` are not in `new`. Both are sorted by frame, and a recorded game has thousands.
fn count_missing(old: &[Action], new: &[Action]) -> usize {
    let is_kept = |action: &Action| {
        let from = new.partition_point(|other| other.frame < action.frame);
        new[from..].iter().take_while(|other| other.frame == action.frame).any(|other| other == action)
    };
    old.iter().filter(|action| !is_kept(action)).count()
}
