//! Drops, downloads, and edits to a project that may be too large to rerun at every key.

use std::rc::Rc;

use js_sys::Date;

use super::{App, Notice};
use crate::features::editor::ui::FileChange;
use crate::features::projects::Replacement;
use crate::features::projects::project::Project;
use crate::features::projects::ui::Arrival;
use crate::features::sharing::link::SharedState;
use crate::web::format::plural;
use crate::web::host::Host;
use tickscope_model::scenario::{Engine, FileRole, SETTINGS_FILE, Scenario};
use tickscope_model::view_kind::ViewKind;

/// A project with more text than this is stored and rerun only at a pause in typing.
const LARGE_BYTES: usize = 200_000;
/// A rerun compiles every file, and the next key would wait for it. So the pause grows with the project.
const BYTES_PER_MS_OF_PAUSE: usize = 100_000;

impl App {
    pub(super) fn change_file(&mut self, host: &Host, change: FileChange) {
        if let FileChange::Add { path, text } = &change
            && Engine::of_file(path).is_some_and(|engine| engine != self.project.settings.engine)
        {
            self.open_project(host, "", Scenario::from_files([(path, text)]));
            return;
        }
        let is_typing = matches!(change, FileChange::Edit { .. });
        self.project.apply(change);
        if is_typing && self.project.bytes() > LARGE_BYTES {
            self.is_rerun_due = true;
            self.save_work();
            host.after_pause((self.project.bytes() / BYTES_PER_MS_OF_PAUSE) as u32, &self.on_pause);
        } else {
            self.rerun(host);
        }
    }

    pub(super) fn set_entry(&mut self, host: &Host, entry: Option<String>) {
        self.project.show(entry.clone().unwrap_or_default());
        Rc::make_mut(&mut self.project.settings).entry = entry;
        self.save_work();
        self.playing = !host.prefers_stillness();
        self.start_run(host, 1);
    }

    pub(super) fn receive_files(&mut self, host: &Host, arrival: Arrival) {
        let Arrival { name, is_project, passed_over, damaged, scenario, shared } = arrival;
        let subject = if name.is_empty() { "these files" } else { &name };
        let is_project = is_project || scenario.as_ref().is_ok_and(|scenario| self.stands_alone(scenario));
        let scenario = match scenario.and_then(|scenario| self.with_room(scenario, is_project)) {
            Ok(scenario) => scenario,
            Err(reason) => {
                self.notice = Some(Notice::Failed(format!("Could not open {subject}: {reason}.").replace('`', "")));
                return;
            }
        };
        let scripts: Vec<_> = scenario.files.keys().filter(|path| FileRole::of(path) == FileRole::Script).collect();
        let mut text = plural(scripts.len() as u32, "script");
        if scenario.files.len() > scripts.len() {
            text += &format!(" and {}", plural((scenario.files.len() - scripts.len()) as u32, "supporting file"));
        }
        text = if is_project { format!("Opened {subject}: {text}.") } else { format!("Added {text}.") };
        if passed_over > 0 {
            text += &format!(" Passed over {}.", plural(passed_over, "other file"));
        }
        if let Some(first) = damaged.first() {
            text += &format!(" Left out {}: {first}.", plural(damaged.len() as u32, "file")).replace('`', "");
        }
        let (mut kept, mut script, mut replacements) = (None, None, Vec::new());
        if is_project {
            let endings = [".zip", ".pbo", ".tickscope.json", ".json"];
            let stem = endings.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name);
            match shared {
                Some(shared) => {
                    let shared = SharedState { title: stem.into(), ..shared };
                    self.leave_for(shared.view);
                    self.project = self.workspace.open_new(Project::shared(&shared), Date::now());
                    self.present_shared(host, shared);
                }
                None => self.open_project(host, stem, scenario),
            }
            kept = self.notice.take().and_then(|notice| notice.kept_draft());
        } else {
            let is_init = |path: &str| tickscope_arma::ENTRIES.iter().any(|init| init.eq_ignore_ascii_case(path));
            script = scripts.first().filter(|path| scripts.len() == 1 && !is_init(path)).map(|path| (*path).clone());
            script = script.filter(|_| scenario.engine == Engine::Arma);
            replacements = self.project.replacements(scenario.files.keys());
            self.project.merge(scenario.files);
            self.rerun(host);
        }
        self.notice = Some(Notice::Arrived { text, kept, script, replacements });
    }

    pub(super) fn replace_files(&mut self, host: &Host, replacement: Replacement) {
        self.notice = None;
        self.change_project(host, |project| project.replace(replacement));
    }

    fn open_project(&mut self, host: &Host, name: &str, scenario: Scenario) {
        let mut project = Project::new("", ViewKind::of(&scenario), scenario);
        project.name = name.into();
        self.leave_for(project.view());
        self.project = self.workspace.open_new(project, Date::now());
        self.present(host);
    }

    /// Whether loose files make a project of their own. They do if they are another engine's. ZScript files are all one
    /// program, so they do not join an untouched example either, whose scripts would take their slots.
    fn stands_alone(&self, files: &Scenario) -> bool {
        let has_engine = files.files.keys().any(|path| Engine::of_file(path).is_some());
        has_engine && files.engine != self.project.settings.engine
            || files.engine == Engine::Zquest && !self.project.is_edited(&self.examples)
    }

    /// Loose files must keep to the limits together with those that they join.
    fn with_room(&self, scenario: Scenario, is_project: bool) -> Result<Scenario, String> {
        if !is_project {
            let mut joined = self.project.clone();
            joined.merge(scenario.files.clone());
            Scenario::from_folder(Rc::unwrap_or_clone(joined.files)).map_err(|error| error.to_string())?;
        }
        Ok(scenario)
    }

    pub(super) fn download(&self, host: &Host, project: &Project) {
        let Project { files, settings, .. } = project;
        let name = project.file_stem();
        let paths = files.keys().map(String::as_str).chain([SETTINGS_FILE]).map(|path| format!("{name}/{path}"));
        let texts = files.values().cloned().chain([settings.settings_json()]);
        host.download(&format!("{name}.zip"), paths.collect(), texts.collect(), &self.on_download_failure);
    }
}
