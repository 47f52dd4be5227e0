//! A hunt in the page: its state, and what the person can do with a break.

mod view;

use std::rc::Rc;

use yew::Callback;

pub use self::view::{answer, findings, invitation};
use crate::features::machines::roster;
use crate::features::sweep::ui::Props;
use crate::web::app::Message;
use crate::web::search::{Heard, Kind, Searching, Subject};
use tickscope_analysis::insight::hunt::{Hunt, Options, Results};
use tickscope_analysis::insight::search::Search;
use tickscope_analysis::insight::sweep::Fault;
use tickscope_model::scenario::Scenario;

pub enum Step {
    Hear(Heard),
    Cancel,
    /// Each of these has the index of a break.
    Open(usize),
    Download(usize),
}

/// A hunt, with what it was made from.
pub struct Hunted {
    pub subject: Subject,
    pub searching: Searching<Hunt>,
    /// As they are on screen. A new break may take an earlier place, and a click must mean the one that was seen.
    pub results: Results,
    /// The break that was opened last, and the settings that opened it.
    opened: Option<(Fault, Rc<Scenario>)>,
}

impl Hunted {
    pub fn start(props: &Props, on_heard: Callback<Heard>) -> Result<Self, String> {
        let hunt = Hunt::start(props.subject.scenario(), Options::default())?;
        let searching = Searching::start(&props.host, Kind::Hunt, hunt, on_heard);
        Ok(Self { subject: props.subject.clone(), searching, results: Results::default(), opened: None })
    }

    /// Says whether it must be drawn again.
    pub fn update(&mut self, props: &Props, step: Step) -> bool {
        match step {
            Step::Hear(heard) => {
                if !self.searching.hear(heard) {
                    return false;
                }
            }
            Step::Cancel => self.searching.cancel(),
            Step::Open(index) => self.open(props, index),
            Step::Download(index) => {
                if let Some(witness) = self.witness(index) {
                    props.host.save(&format!("{}.witness.json", props.file_stem), &witness.to_json());
                }
            }
        }
        self.results = self.searching.search.results();
        true
    }

    fn witness(&self, index: usize) -> Option<Scenario> {
        Some(self.results.breaks.get(index)?.witness(self.searching.search.scenario()))
    }

    fn open(&mut self, props: &Props, index: usize) {
        let Some(witness) = self.witness(index) else { return };
        let fault = self.results.breaks[index].fault.clone();
        let settings = Rc::new(Scenario { files: Default::default(), ..witness });
        let frame = (self.subject == props.subject).then_some(fault.step);
        let machine = fault.machine.and_then(|name| roster::id_of(&settings, name));
        self.opened = Some((fault, settings.clone()));
        props.send.emit(Message::Try { label: "a run that the hunt found".into(), settings, frame });
        machine.into_iter().for_each(|machine| props.send.emit(Message::ShowMachine(machine)));
    }

    fn is_open(&self, props: &Props, fault: &Fault) -> bool {
        self.opened
            .as_ref()
            .is_some_and(|(opened, settings)| opened == fault && Some(settings) == props.on_trial.as_ref())
    }
}
