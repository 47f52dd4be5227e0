//! What a form is given that edits the scenario's settings and may name its files.

use std::rc::Rc;

use indexmap::IndexMap;
use yew::prelude::*;

use super::app::Message;
use tickscope_model::scenario::Scenario;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub settings: Rc<Scenario>,
    pub files: Rc<IndexMap<String, String>>,
    pub send: Callback<Message>,
}

impl Props {
    pub fn setter<T: 'static>(&self, change: fn(&mut Scenario, T)) -> Callback<T> {
        setter(&self.settings, &self.send, change)
    }
}

pub fn setter<T: 'static>(
    settings: &Rc<Scenario>,
    send: &Callback<Message>,
    change: fn(&mut Scenario, T),
) -> Callback<T> {
    let before = settings.clone();
    send.reform(move |value| {
        let mut after = Scenario::clone(&before);
        change(&mut after, value);
        Message::ChangeSettings(after.into())
    })
}
