//! The line to a sweep's worker. Dropping it ends the worker, wherever that has got to.

use wasm_bindgen::prelude::*;
use yew::Callback;

use crate::features::sweep::worker::{Order, Progress};
use crate::web::connection::GARBLED;
use crate::web::host::{Host, OnFailure, Worker};

pub struct Sweeper {
    worker: Worker,
    _on_answer: Closure<dyn Fn(Vec<u8>)>,
    _on_failure: OnFailure,
}

impl Sweeper {
    pub fn start(host: &Host, order: &Order, on_progress: Callback<Progress>) -> Self {
        let on_death = on_progress.clone();
        let on_failure = OnFailure::new(move |reason| on_death.emit(Progress::Refused(reason)));
        let on_answer = Closure::<dyn Fn(Vec<u8>)>::new(move |bytes: Vec<u8>| {
            on_progress.emit(postcard::from_bytes(&bytes).unwrap_or_else(|_| Progress::Refused(GARBLED.into())));
        });
        let worker = host.start_sweeper(&on_answer, &on_failure);
        worker.send(postcard::to_allocvec(order).unwrap_or_default());
        Self { worker, _on_answer: on_answer, _on_failure: on_failure }
    }
}

impl Drop for Sweeper {
    fn drop(&mut self) {
        self.worker.stop();
    }
}
