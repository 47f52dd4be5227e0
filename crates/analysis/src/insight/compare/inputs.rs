//! How two scenarios differ: settings by key, and files and timed actions by line.

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use super::diff::{align_lines, pair_up};
use tickscope_base::source::{Place, normalize_text};
use tickscope_model::scenario::Scenario;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inputs {
    pub settings: Vec<Setting>,
    pub files: Vec<ChangedFile>,
    pub actions: Vec<ChangedLine>,
}

/// A key of the stored scenario, such as `arma.cpuScale`. A value is absent where it is the default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub key: EcoString,
    pub pinned: Option<EcoString>,
    pub present: Option<EcoString>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChangedFile {
    pub path: EcoString,
    pub added: u32,
    pub removed: u32,
    pub lines: Vec<ChangedLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChangedLine {
    pub is_added: bool,
    /// From 1: in the present text if it was added, and in the pinned text if it was removed.
    pub number: u32,
    pub text: EcoString,
}

impl Inputs {
    pub fn between(pinned: &Scenario, present: &Scenario) -> Self {
        let ((old, old_actions), (new, new_actions)) = (flatten(pinned), flatten(present));
        let mut settings = Vec::new();
        for (a, b) in pair_up(old.len(), new.len(), &[&|a, b| old[a].0 == new[b].0]) {
            let (a, b) = (a.map(|a| &old[a]), b.map(|b| &new[b]));
            if let Some((key, _)) = a.or(b).filter(|_| a != b) {
                let [pinned, present] = [a, b].map(|entry| entry.map(|(_, value)| value.clone()));
                settings.push(Setting { key: key.clone(), pinned, present });
            }
        }
        // The stored form has only where the players stand.
        let clients = [pinned, present].map(|scenario| scenario.roster().clients());
        if clients[0] != clients[1] {
            let [pinned, present] = clients.map(|count| Some(ecow::eco_format!("{count}")));
            settings.insert(0, Setting { key: "clients".into(), pinned, present });
        }
        let mut files = Vec::new();
        for path in present.files.keys().chain(pinned.files.keys().filter(|path| !present.files.contains_key(*path))) {
            let texts = [pinned, present].map(|scenario| scenario.files.get(path));
            if texts[0] != texts[1] {
                let [old, new] = texts.map(|text| normalize_text(text.map_or("", String::as_str)));
                let lines = changed_lines(&old, &new);
                let added = lines.iter().filter(|line| line.is_added).count() as u32;
                files.push(ChangedFile { path: path.into(), added, removed: lines.len() as u32 - added, lines });
            }
        }
        Self { settings, files, actions: changed_lines(&old_actions, &new_actions) }
    }

    pub fn count(&self) -> usize {
        self.settings.len() + self.files.len() + usize::from(!self.actions.is_empty())
    }

    /// Where a line of the pinned text now stands, unless it was changed.
    pub(super) fn line_now(&self, place: &Place) -> Option<u32> {
        let changes = self.lines_of(place);
        let mut line = place.line;
        for removed in changes.iter().filter(|change| !change.is_added && change.number <= place.line) {
            line -= (removed.number != place.line).then_some(1)?;
        }
        for added in changes.iter().filter(|change| change.is_added) {
            line += u32::from(added.number <= line);
        }
        Some(line)
    }

    pub(super) fn is_new_line(&self, place: &Place) -> bool {
        self.lines_of(place).iter().any(|change| change.is_added && change.number == place.line)
    }

    fn lines_of(&self, place: &Place) -> &[ChangedLine] {
        self.files.iter().find(|file| file.path == place.file).map_or(&[], |file| &file.lines)
    }
}

fn changed_lines(old: &str, new: &str) -> Vec<ChangedLine> {
    let [old, new]: [Vec<_>; 2] = [old, new].map(|text| text.lines().collect());
    let line = |is_added, lines: &[&str], index: usize| {
        Some(ChangedLine { is_added, number: index as u32 + 1, text: lines[index].into() })
    };
    let changed = align_lines(&old, &new).into_iter().filter_map(|pair| match pair {
        (Some(index), None) => line(false, &old, index),
        (None, Some(index)) => line(true, &new, index),
        _ => None,
    });
    changed.collect()
}

/// Each setting by its path, and the actions one to a line. Going by the stored form, which has a line for each key,
/// means that no new setting can be missed. A list is one value.
fn flatten(scenario: &Scenario) -> (Vec<(EcoString, EcoString)>, String) {
    let json = scenario.settings_json();
    let (mut settings, mut actions, mut path) = (Vec::new(), String::new(), Vec::new());
    let mut lines = json.lines();
    let indent = |line: &str| line.len() - line.trim_start().len();
    while let Some(line) = lines.next() {
        let Some((key, value)) = line.trim().trim_end_matches(',').split_once("\": ") else { continue };
        path.truncate((indent(line) / 2).saturating_sub(1));
        path.push(key.trim_start_matches('"'));
        let mut value = String::from(value);
        if value == "[" {
            value.clear();
            for inner in lines.by_ref().take_while(|inner| indent(inner) > indent(line)) {
                let ends_action = path == ["actions"] && indent(inner) == 4 && inner.trim().starts_with('}');
                match inner.trim() {
                    _ if ends_action => actions += &(std::mem::take(&mut value) + "\n"),
                    "{" if path == ["actions"] && indent(inner) == 4 => {}
                    part => value.extend([part, if part.ends_with(',') { " " } else { "" }]),
                }
            }
        }
        if value != "{" && path != ["actions"] {
            settings.push((path.join(".").into(), value.strip_suffix(".0").unwrap_or(&value).trim_matches('"').into()));
        }
    }
    (settings, actions)
}
