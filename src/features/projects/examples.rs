//! The examples that the page offers. Each is a folder under `www/examples`, which `build.rs` embeds.

use serde::Deserialize;

use tickscope_model::scenario::Scenario;
use tickscope_model::view_kind::ViewKind;

/// Each folder's name, and its files as paths and texts, in order of name.
const FOLDERS: &[(&str, &[(&str, &str)])] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));
const CARD: &str = "example.json";

#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    /// The folder's name without the number that orders it.
    pub name: &'static str,
    pub card: Card,
    pub scenario: Scenario,
}

impl Example {
    pub fn view(&self) -> ViewKind {
        self.card.view.unwrap_or_else(|| ViewKind::of(&self.scenario))
    }
}

/// An example's `example.json`: how the page presents it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    /// The heading that it stands under. Examples of one topic are numbered together.
    pub topic: String,
    pub title: String,
    /// One sentence on what to watch.
    pub watch: String,
    /// A multiple of real time. Without one it plays turn by turn.
    pub speed: Option<f64>,
    /// Where the playhead starts.
    #[serde(default)]
    pub frame: u32,
    /// The name of a script to follow.
    pub follow: Option<String>,
    /// The view that lists it, where its engine has several.
    pub view: Option<ViewKind>,
}

/// The first is the one that the page opens with.
pub fn all() -> Vec<Example> {
    FOLDERS.iter().filter_map(|(folder, files)| read(folder, files).ok()).collect()
}

fn read(folder: &'static str, files: &[(&str, &str)]) -> Result<Example, String> {
    let (_, card) = files.iter().find(|(path, _)| *path == CARD).ok_or("it has no example.json")?;
    let mut project: Vec<_> = files.iter().filter(|(path, _)| *path != CARD).collect();
    project.sort_by_key(|(path, _)| !path.starts_with("init."));
    let project = project.into_iter().map(|(path, text)| (path.to_string(), text.to_string()));
    Ok(Example {
        name: folder.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-'),
        card: serde_json::from_str(card).map_err(|error| error.to_string())?,
        scenario: Scenario::from_folder(project).map_err(|error| error.to_string())?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_folder_is_an_example() {
        for (folder, files) in FOLDERS {
            assert_eq!(read(folder, files).err(), None, "{folder}");
        }
        assert_eq!(all()[0].name, "late-sleep");
    }
}
