//! What a playground needs from the page around it. `www/host.ts` is the other side.

use wasm_bindgen::prelude::*;

use crate::features::projects::ui::Intake;

/// Hears why a worker died, as a clause such as "it ran out of memory".
pub type OnFailure = Closure<dyn Fn(String)>;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone, PartialEq)]
    pub type Host;

    #[wasm_bindgen(method, js_name = startWorker)]
    pub fn start_worker(this: &Host, on_answer: &Closure<dyn Fn(Vec<u8>)>, on_failure: &OnFailure) -> Worker;

    /// A worker for the jobs of a sweep or a hunt. It fails if its heartbeat stops.
    #[wasm_bindgen(method, js_name = startSearcher)]
    pub fn start_searcher(this: &Host, on_answer: &Closure<dyn Fn(Vec<u8>)>, on_failure: &OnFailure) -> Worker;

    /// How many of those one search may have. At least 1.
    #[wasm_bindgen(method, js_name = mostSearchers)]
    pub fn most_searchers(this: &Host) -> u32;

    /// Calls back before the next paint, with the time in milliseconds.
    #[wasm_bindgen(method, js_name = requestFrame)]
    pub fn request_frame(this: &Host, callback: &Closure<dyn Fn(f64)>);

    /// Calls back after this long, in place of a call that is still due.
    #[wasm_bindgen(method, js_name = afterIdling)]
    pub fn after_idling(this: &Host, milliseconds: u32, callback: &Closure<dyn Fn()>);

    /// Passes on the keys that no control has a use for. The callback says whether it took one.
    #[wasm_bindgen(method, js_name = onKey)]
    pub fn on_key(this: &Host, callback: &Closure<dyn Fn(String) -> bool>);

    #[wasm_bindgen(method, js_name = prefersStillness)]
    pub fn prefers_stillness(this: &Host) -> bool;

    /// What storage held when the page opened, as a `library::Found`. It is given once.
    #[wasm_bindgen(method, js_name = takeStoredWork)]
    pub fn take_stored_work(this: &Host) -> JsValue;

    /// Takes a `library::Write`, and calls back once with a `library::Answer`.
    #[wasm_bindgen(method, js_name = writeWork)]
    pub fn write_work(this: &Host, write: JsValue, done: JsValue);

    /// Calls back with the key of a record that another tab has changed, and the `library::Record` if it is still there.
    #[wasm_bindgen(method, js_name = onWorkElsewhere)]
    pub fn on_work_elsewhere(this: &Host, hear: &Closure<dyn Fn(String, JsValue)>);

    /// Calls back whenever the page may be about to close. The person is asked first if the callback gives false.
    #[wasm_bindgen(method, js_name = onLeave)]
    pub fn on_leave(this: &Host, secure: &Closure<dyn Fn() -> bool>);

    /// Writes to `localStorage`, or removes the key if there is no text. False if that is blocked or full.
    #[wasm_bindgen(method, js_name = storeAtOnce)]
    pub fn store_at_once(this: &Host, key: &str, text: Option<&str>) -> bool;

    /// The keys that begin so, each with the text that `store_at_once` was given.
    #[wasm_bindgen(method, js_name = storedAtOnce)]
    pub fn stored_at_once(this: &Host, start: &str) -> JsValue;

    /// Calls back once with the bytes of the file that an input has been given, or with none if it is longer than `most`.
    #[wasm_bindgen(method, js_name = readChosenFile)]
    pub fn read_chosen_file(this: &Host, change: &yew::Event, most: usize, take: JsValue);

    /// Calls back once, with whether the text reached the clipboard.
    #[wasm_bindgen(method, js_name = copy)]
    pub fn copy_once(this: &Host, text: &str, done: JsValue);

    /// This tab's bookmark, or else the latest of any tab.
    #[wasm_bindgen(method)]
    pub fn bookmark(this: &Host, key: &str) -> Option<String>;

    #[wasm_bindgen(method, js_name = setBookmark)]
    pub fn set_bookmark(this: &Host, key: &str, text: &str, is_for_all_tabs: bool);

    /// Calls back once this long has passed without another call, or sooner if the page is hidden.
    #[wasm_bindgen(method, js_name = afterPause)]
    pub fn after_pause(this: &Host, milliseconds: u32, callback: &Closure<dyn Fn()>);

    /// Calls back with the name of whatever is dropped or picked.
    #[wasm_bindgen(method, js_name = onUpload)]
    pub fn on_upload(this: &Host, begin: &Closure<dyn Fn(String) -> Intake>);

    #[wasm_bindgen(method, js_name = pickFiles)]
    pub fn pick_files(this: &Host, as_folder: bool);

    /// The text of `lessons.json`.
    #[wasm_bindgen(method)]
    pub fn lessons(this: &Host) -> String;

    /// Calls back with the lesson that the page's address names, now and whenever that changes.
    #[wasm_bindgen(method, js_name = onLessonAddress)]
    pub fn on_lesson_address(this: &Host, open: &Closure<dyn Fn(String)>);

    #[wasm_bindgen(method, js_name = setLessonAddress)]
    pub fn set_lesson_address(this: &Host, name: Option<&str>);

    /// Saves one text as a file.
    #[wasm_bindgen(method)]
    pub fn save(this: &Host, name: &str, text: &str);

    /// Saves the texts as a zip.
    #[wasm_bindgen(method)]
    pub fn download(
        this: &Host,
        name: &str,
        paths: Vec<String>,
        texts: Vec<String>,
        on_failure: &Closure<dyn Fn(String)>,
    );

    pub type Worker;

    #[wasm_bindgen(method)]
    pub fn send(this: &Worker, batch: Vec<u8>);

    /// No callback comes after this.
    #[wasm_bindgen(method)]
    pub fn stop(this: &Worker);
}
