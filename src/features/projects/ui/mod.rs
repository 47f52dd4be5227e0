//! Files on their way in and out. `www/project/transfer.ts` does the reading and the zipping.

mod controls;

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use yew::Callback;

pub use self::controls::{EntryPicker, OpenMenu};
use crate::features::sharing::link::SharedState;
use tickscope_model::scenario::{Opened, Scenario, Upload, decode};

/// What came of a drop.
pub struct Arrival {
    /// Of the file or folder. Empty for several loose files.
    pub name: String,
    pub is_project: bool,
    pub passed_over: u32,
    /// Why each file that could not be read was left out.
    pub damaged: Vec<String>,
    pub scenario: Result<Scenario, String>,
    /// Where in the run to look, if it was a file that stands in for a link.
    pub shared: Option<SharedState>,
}

/// One drop, from its listing to its bytes.
#[wasm_bindgen]
pub struct Intake {
    name: String,
    upload: Upload,
    /// How many files were dropped beside the zip that is being opened.
    beside_zip: u32,
    on_arrival: Callback<Box<Arrival>>,
}

#[wasm_bindgen]
impl Intake {
    /// The zip to open among loose files: the only one, if nothing beside it is of use, as a readme is not.
    #[wasm_bindgen(js_name = chooseZip)]
    pub fn choose_zip(&mut self, names: Vec<String>) -> Option<usize> {
        let index = Upload::only_zip(&names)?;
        (self.name, self.beside_zip) = (names[index].clone(), names.len() as u32 - 1);
        Some(index)
    }

    pub fn choose(&mut self, paths: Vec<String>, is_folder: bool) -> Vec<u32> {
        self.upload = Upload::choose(&paths, is_folder);
        self.upload.passed_over += self.beside_zip;
        if self.name.is_empty() {
            self.name.clone_from(&self.upload.root_name);
        }
        self.upload.wanted.iter().map(|(index, _)| *index).collect()
    }

    #[wasm_bindgen(js_name = checkSizes)]
    pub fn check_sizes(&self, sizes: &[f64]) -> Option<String> {
        self.upload.check_sizes(sizes).err()
    }

    #[wasm_bindgen(js_name = chooseIncluded)]
    pub fn choose_included(&mut self, contents: Vec<Uint8Array>) -> Vec<u32> {
        self.upload.choose_included(contents.iter().map(Uint8Array::to_vec))
    }

    pub fn deliver(&self, contents: Vec<Uint8Array>) {
        let json = contents.first().filter(|_| self.upload.is_one_json()).map(|bytes| decode(&bytes.to_vec()));
        match json.filter(|json| SharedState::is_in(json)).map(|json| SharedState::from_json(&json)) {
            Some(Ok(shared)) => {
                self.finish(
                    Ok(Opened { scenario: shared.scenario.clone(), damaged: Vec::new(), passed_over: 0 }),
                    Some(shared),
                );
            }
            Some(Err(error)) => self.refuse(error.to_string()),
            None => self.finish(self.upload.open(contents.iter().map(Uint8Array::to_vec)), None),
        }
    }

    pub fn refuse(&self, reason: String) {
        self.finish(Err(reason), None);
    }
}

impl Intake {
    pub fn new(name: String, on_arrival: Callback<Box<Arrival>>) -> Self {
        Self { name, upload: Upload::default(), beside_zip: 0, on_arrival }
    }

    fn finish(&self, opened: Result<Opened, String>, shared: Option<SharedState>) {
        let Upload { is_project, mut passed_over, .. } = self.upload;
        let mut damaged = Vec::new();
        let scenario = opened.map(|opened| {
            (passed_over, damaged) = (passed_over + opened.passed_over, opened.damaged);
            opened.scenario
        });
        self.on_arrival.emit(Box::new(Arrival {
            name: self.name.clone(),
            is_project,
            passed_over,
            damaged,
            scenario,
            shared,
        }));
    }
}
