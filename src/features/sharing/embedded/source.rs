//! What an embed shows. Each error is the end of a sentence, for the embed to show in its place.

use wasm_bindgen::prelude::*;

use crate::features::projects::examples::{self, Card};
use crate::features::sharing::link::{SPEEDS, SharedState};
use crate::session::protocol::Speed;
use tickscope_base::limits::FPS;
use tickscope_model::scenario::{Engine, FileRole, Scenario, Upload, decode};
use tickscope_model::view_kind::ViewKind;

#[wasm_bindgen]
pub struct EmbedSource(SharedState);

#[wasm_bindgen]
impl EmbedSource {
    /// Takes the JSON that a link holds, which may just name an example.
    #[wasm_bindgen(js_name = ofOpening)]
    pub fn of_opening(json: &str) -> Result<Self, String> {
        SharedState::from_json(json).map(Self).map_err(|error| error.to_string())
    }

    /// The example that a view starts with.
    #[wasm_bindgen(js_name = ofView)]
    pub fn of_view(key: &str) -> Result<Self, String> {
        let kind = view_named(key)?;
        let examples = examples::all();
        Ok(Self(SharedState::of_example(
            examples.iter().find(|example| example.view() == kind).unwrap_or(&examples[0]),
        )))
    }

    /// Takes a fetched file: a script, a scenario, or a link that was saved as a file.
    #[wasm_bindgen(js_name = ofDownload)]
    pub fn of_download(name: String, bytes: &[u8]) -> Result<Self, String> {
        let text = decode(bytes);
        if FileRole::of(&name) == FileRole::Script {
            Self::of_files(vec![name], vec![text])
        } else if SharedState::is_in(&text) {
            Self::of_opening(&text)
        } else if text.trim_start().starts_with('{') {
            let opened = Upload::choose(&["scenario.json".into()], false).open([text.into_bytes()].into_iter())?;
            Ok(Self(SharedState::new(opened.scenario)))
        } else {
            Err("it is neither a scenario nor a script. A script’s name ends in .sqf, .sqs, .fsm, .zs or .z".into())
        }
    }

    /// Takes files as a folder holds them, but keeps their order, as a scenario does.
    #[wasm_bindgen(js_name = ofFiles)]
    pub fn of_files(paths: Vec<String>, texts: Vec<String>) -> Result<Self, String> {
        let first = paths.iter().find(|path| FileRole::of(path) == FileRole::Script).cloned();
        let first = first.ok_or("there is no script. A script’s name ends in .sqf, .sqs, .fsm, .zs or .z")?;
        let files = paths.iter().cloned().zip(texts);
        let mut scenario = Scenario::from_folder(files).map_err(|error| match error.position {
            Some(_) => format!("scenario.json, {error}"),
            None => error.to_string(),
        })?;
        scenario.files = paths.iter().filter_map(|path| scenario.files.swap_remove_entry(path)).collect();
        Ok(Self(SharedState { active: first, ..SharedState::new(scenario) }))
    }

    #[wasm_bindgen(js_name = showIn)]
    pub fn show_in(&mut self, key: &str) -> Result<(), String> {
        let kind = view_named(key)?;
        if (kind == ViewKind::Zquest) != (self.0.scenario.engine == Engine::Zquest) {
            return Err(format!("its scripts are for another game, and need `{}`", self.0.view.key()));
        }
        if kind != self.0.view {
            (self.0.view, self.0.on_map) = (kind, None);
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = playAt)]
    pub fn play_at(&mut self, speed: &str) -> Result<(), String> {
        self.0.speed = match speed.trim().parse() {
            Ok(times) if SPEEDS.contains(&times) => Speed::Times(times),
            _ if speed.trim() == "turn" => Speed::TurnByTurn,
            _ => return Err(format!("it must be `turn`, or a number from {} to {}", SPEEDS.start(), SPEEDS.end())),
        };
        Ok(())
    }

    #[wasm_bindgen(js_name = parseFps)]
    pub fn parse_fps(text: &str) -> Result<f64, String> {
        let fps = text.trim().parse().ok().filter(|fps| FPS.contains(fps));
        fps.ok_or_else(|| format!("it must be a number from {} to {}", FPS.start(), FPS.end()))
    }

    /// Its title, and a sentence on what to watch if it is an example.
    pub fn caption(&self) -> Vec<String> {
        let SharedState { title, example, scenario, view, .. } = &self.0;
        let origin = examples::all().into_iter().find(|each| each.name == example && each.scenario == *scenario);
        match origin.map(|example| example.card) {
            Some(Card { title, watch, .. }) => vec![title, watch],
            None if title.is_empty() => vec![view.title().into()],
            None => vec![title.clone()],
        }
    }
}

impl EmbedSource {
    pub fn shared_state(&self) -> &SharedState {
        &self.0
    }
}

fn view_named(key: &str) -> Result<ViewKind, String> {
    let kind = ViewKind::ALL.into_iter().find(|kind| kind.key() == key);
    kind.ok_or_else(|| "it must be `scheduler`, `zquest` or `hordes`".into())
}
