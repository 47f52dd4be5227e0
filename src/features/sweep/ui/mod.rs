//! The sweep panel: its state, and what the person can do to it.

mod chart;
mod table;
mod view;

use std::rc::Rc;

use yew::prelude::*;

use crate::features::hunt::ui::{self as hunt, Hunted};
use crate::web::app::{App, Message};
use crate::web::host::Host;
use crate::web::search::{Heard, Kind, Searching, Subject};
use tickscope_analysis::insight::sweep::{Axis, Plan, Results, Sweep};
use tickscope_model::scenario::Scenario;

pub fn panel(app: &App) -> Html {
    let project = &app.project;
    html! {
        <SweepPanel
            host={app.host.clone()} send={app.send.clone()} subject={Subject::of(project)} file_stem={project.file_stem()}
            on_trial={project.trial_label().map(|_| project.settings.clone())}
        />
    }
}

#[derive(Properties)]
pub struct Props {
    pub host: Host,
    pub send: Callback<Message>,
    pub subject: Subject,
    pub file_stem: String,
    pub on_trial: Option<Rc<Scenario>>,
}

/// This is asked at every frame of playback, so it does not read the files.
impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        self.subject.is_same(&other.subject)
            && self.file_stem == other.file_stem
            && self.on_trial.as_ref().map(Rc::as_ptr) == other.on_trial.as_ref().map(Rc::as_ptr)
    }
}

enum Step {
    Choose(Axis),
    ChooseHunt,
    From(f64),
    To(f64),
    /// Starts a sweep or a hunt, whichever is chosen.
    Start,
    Cancel,
    Hear(Heard),
    /// Opens the run with this value.
    Open(f64),
    Hunt(hunt::Step),
}

struct SweepPanel {
    axis: Axis,
    range: (f64, f64),
    shows_hunt: bool,
    /// Why the last start came to nothing.
    refusal: Option<String>,
    swept: Option<Swept>,
    hunted: Option<Hunted>,
}

/// A sweep, with what it was made from.
struct Swept {
    subject: Subject,
    searching: Searching<Sweep>,
    /// The value of the run that was opened last, and the settings that opened it.
    opened: Option<(f64, Rc<Scenario>)>,
}

impl Swept {
    fn results(&self) -> &Results {
        self.searching.search.results()
    }

    /// The value of the point whose run is on screen.
    fn open_value(&self, props: &Props) -> Option<f64> {
        self.opened.as_ref().filter(|(_, settings)| Some(settings) == props.on_trial.as_ref()).map(|(value, _)| *value)
    }

    fn open(&mut self, props: &Props, value: f64) {
        let Some(point) = self.results().points.iter().find(|point| point.value == value) else { return };
        let (axis, mut settings) = (self.results().plan.axis, (*props.subject.settings).clone());
        // The point's length and actions were worked out from the settings that were swept.
        if self.subject.settings == props.subject.settings {
            point.apply(axis, &mut settings)
        } else {
            axis.set(&mut settings, value)
        }
        let settings = Rc::new(settings);
        let frame = point.faults.first().filter(|_| self.subject == props.subject).map(|fault| fault.step);
        self.opened = Some((value, settings.clone()));
        props.send.emit(Message::Try {
            label: format!("the sweep’s run at {}", axis.quantity(&value)),
            settings,
            frame,
        });
    }
}

impl Component for SweepPanel {
    type Message = Step;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let axis = Axis::of(context.props().subject.settings.engine)[0];
        Self { axis, range: axis.usual_range(), shows_hunt: false, refusal: None, swept: None, hunted: None }
    }

    fn update(&mut self, context: &Context<Self>, step: Step) -> bool {
        let props = context.props();
        match (step, &mut self.swept) {
            (Step::Choose(axis), _) => {
                // Coming back from the hunt keeps a range that was typed.
                if !std::mem::take(&mut self.shows_hunt) || axis != self.axis {
                    self.range = axis.usual_range();
                }
                (self.axis, self.refusal) = (axis, None);
            }
            (Step::ChooseHunt, _) => (self.shows_hunt, self.refusal) = (true, None),
            (Step::From(from), _) => (self.range.0, self.refusal) = (from, None),
            (Step::To(to), _) => (self.range.1, self.refusal) = (to, None),
            (Step::Start, _) if self.shows_hunt => {
                let on_heard = context.link().callback(|heard| Step::Hunt(hunt::Step::Hear(heard)));
                self.refusal = Hunted::start(props, on_heard).map(|hunted| self.hunted = Some(hunted)).err();
            }
            (Step::Start, _) => self.refusal = self.start(context).err(),
            (Step::Hunt(step), _) => return self.hunted.as_mut().is_some_and(|hunted| hunted.update(props, step)),
            (_, None) => {}
            (Step::Cancel, Some(swept)) => swept.searching.cancel(),
            (Step::Hear(heard), Some(swept)) => return swept.searching.hear(heard),
            (Step::Open(value), Some(swept)) => swept.open(props, value),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        view::panel(self, context.props(), &context.link().callback(|step| step))
    }
}

impl SweepPanel {
    fn start(&mut self, context: &Context<Self>) -> Result<(), String> {
        let Props { host, subject, .. } = context.props();
        let sweep = Sweep::start(subject.scenario(), Plan::range(self.axis, self.range.0, self.range.1)?)?;
        let opened = self.swept.take().filter(|old| old.results().plan.axis == self.axis).and_then(|old| old.opened);
        let searching = Searching::start(host, Kind::Sweep, sweep, context.link().callback(Step::Hear));
        self.swept = Some(Swept { subject: subject.clone(), searching, opened });
        Ok(())
    }
}
