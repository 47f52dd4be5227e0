//! Looking at a project under other settings, with a way back. A sweep opens its runs like this.
//!
//! During a trial, `Project::settings` holds the settings on trial, so the rest of the page needs to know nothing of
//! it. The person's own wait here, and they are what is stored. Edits to the files are the person's as ever, since the
//! point of a failing run is to fix the script while watching it.

use std::rc::Rc;

use super::project::Project;
use super::undo::Discarded;
use tickscope_model::scenario::Scenario;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Trial {
    /// Completes "You are looking at", as in "the sweep's run at 5 FPS".
    label: String,
    own: Rc<Scenario>,
    /// The settings that it began with. Absent if they were changed before a reload.
    opened: Option<Rc<Scenario>>,
}

impl Trial {
    pub(super) fn settings_mut(&mut self) -> impl Iterator<Item = &mut Rc<Scenario>> {
        [&mut self.own].into_iter().chain(&mut self.opened)
    }
}

impl Project {
    /// Shows the files under `settings`, in place of the person's own or of an earlier trial's.
    pub fn begin_trial(&mut self, label: String, settings: Rc<Scenario>) {
        self.end_trial();
        let own = std::mem::replace(&mut self.settings, settings.clone());
        self.trial = Some(Trial { label, own, opened: Some(settings) });
    }

    /// Goes back to the person's own settings.
    pub fn end_trial(&mut self) {
        let lost = self.changed_trial().map(|(label, settings)| Discarded::Trial(label.into(), settings.clone()));
        self.discarded.extend(lost);
        if let Some(trial) = self.trial.take() {
            self.settings = trial.own;
        }
    }

    /// Makes the settings on trial the person's own.
    pub fn adopt_trial(&mut self) {
        self.discarded.extend(self.trial.take().map(Discarded::OwnSettings));
    }

    pub fn trial_label(&self) -> Option<&str> {
        self.trial.as_ref().map(|trial| trial.label.as_str())
    }

    pub fn own_settings(&self) -> &Rc<Scenario> {
        self.trial.as_ref().map_or(&self.settings, |trial| &trial.own)
    }

    pub(super) fn own_settings_mut(&mut self) -> &mut Rc<Scenario> {
        self.trial.as_mut().map_or(&mut self.settings, |trial| &mut trial.own)
    }

    /// A trial in which the person has acted or changed a setting is work of theirs, and is stored beside their own.
    pub(super) fn changed_trial(&self) -> Option<(&str, &Rc<Scenario>)> {
        let trial = self.trial.as_ref().filter(|trial| trial.opened.as_ref() != Some(&self.settings))?;
        Some((&trial.label, &self.settings))
    }

    pub(super) fn resume_changed_trial(&mut self, label: String, settings: Rc<Scenario>) {
        self.end_trial();
        self.trial = Some(Trial { label, own: std::mem::replace(&mut self.settings, settings), opened: None });
    }

    /// Without what lasts only while it is open: a trial that was merely looked at, and the offers of Undo.
    pub(super) fn as_kept(&self) -> Self {
        let mut kept = self.clone();
        kept.end_trial();
        if let Some((label, settings)) = self.changed_trial() {
            kept.resume_changed_trial(label.into(), settings.clone());
        }
        kept.discarded.clear();
        kept
    }
}
