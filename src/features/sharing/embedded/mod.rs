//! A playground inside someone else's page. `www/embed/embedded.ts` is the other side.

pub mod layout;
mod source;

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use yew::AppHandle;

use self::source::EmbedSource;
use crate::features::editor::ui::EditorBridge;
use crate::web::app::{App, Message, Props};
use crate::web::host::Host;
use tickscope_model::scenario::Scenario;

#[wasm_bindgen]
pub struct Embedded {
    app: AppHandle<App>,
    /// The frame rate that the source itself sets.
    own_fps: f64,
}

#[wasm_bindgen]
impl Embedded {
    /// Draws the compact layout inside `root`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        root: web_sys::Element,
        #[wasm_bindgen(unchecked_param_type = "object")] host: Host,
        editor_bridge: JsValue,
        source: &EmbedSource,
        fps: Option<f64>,
    ) -> Self {
        console_error_panic_hook::set_once();
        let mut shared = source.shared_state().clone();
        let own_fps = shared.scenario.fps;
        shared.scenario.fps = fps.unwrap_or(own_fps);
        // The host's `prefers_stillness` decides.
        shared.playing = true;
        let props = Props { host, editor: EditorBridge::from(editor_bridge), embedded: Some(Rc::new(shared)) };
        Self { app: yew::Renderer::with_root_and_props(root, props).render(), own_fps }
    }

    #[wasm_bindgen(js_name = setReadOnly)]
    pub fn set_read_only(&self, is_read_only: bool) {
        self.app.send_message(Message::SetReadOnly(is_read_only));
    }

    #[wasm_bindgen(js_name = setPlaying)]
    pub fn set_playing(&self, playing: bool) {
        if self.read(|app| app.playing != playing && (playing || !app.has_ended())) == Some(true) {
            self.app.send_message(Message::TogglePlay);
        }
    }

    /// Keeps the reader's edits and the playhead.
    #[wasm_bindgen(js_name = setFps)]
    pub fn set_fps(&self, fps: Option<f64>) {
        let fps = fps.unwrap_or(self.own_fps);
        if let Some(settings) = self.read(|app| Scenario { fps, ..(*app.project.settings).clone() }) {
            self.app.send_message(Message::ChangeSettings(settings.into()));
        }
    }

    /// What is on screen, as a link holds it.
    #[wasm_bindgen(js_name = openingJson)]
    pub fn opening_json(&self) -> Option<String> {
        self.read(|app| app.shared_state().to_json())
    }

    /// Stops the worker, empties the root and frees this.
    pub fn destroy(self) {
        self.app.destroy();
    }
}

impl Embedded {
    fn read<T>(&self, look: impl FnOnce(&App) -> T) -> Option<T> {
        self.app.get_component().map(|app| look(&app))
    }
}
