//! The sweep panel: its state, and what the person can do to it.

mod chart;
mod sweeper;
mod table;
mod view;

use std::rc::Rc;

use indexmap::IndexMap;
use yew::prelude::*;

use self::sweeper::Sweeper;
use crate::features::sweep::worker::{Order, Progress};
use crate::web::app::{App, Message};
use crate::web::host::Host;
use tickscope_analysis::insight::sweep::{Axis, Plan, Results};
use tickscope_model::scenario::Scenario;

/// A person can play on past `frames` and act there. The sweep then goes on this long after their last action.
const SECONDS_AFTER_ACTIONS: f64 = 2.0;

pub fn panel(app: &App) -> Html {
    let project = &app.project;
    html! {
        <SweepPanel
            host={app.host.clone()} send={app.send.clone()}
            files={project.files.clone()} settings={project.own_settings().clone()}
            on_trial={project.trial_label().map(|_| project.settings.clone())}
        />
    }
}

#[derive(Properties)]
struct Props {
    host: Host,
    send: Callback<Message>,
    files: Rc<IndexMap<String, String>>,
    /// The person's own, which are what a sweep is about even while one of its runs is open.
    settings: Rc<Scenario>,
    on_trial: Option<Rc<Scenario>>,
}

/// This is asked at every frame of playback, so it does not read the files.
impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.files, &other.files)
            && Rc::ptr_eq(&self.settings, &other.settings)
            && self.on_trial.as_ref().map(Rc::as_ptr) == other.on_trial.as_ref().map(Rc::as_ptr)
    }
}

enum Step {
    Choose(Axis),
    From(f64),
    To(f64),
    Start,
    Cancel,
    Hear(Progress),
    /// Opens the run with this value.
    Open(f64),
}

struct SweepPanel {
    axis: Axis,
    range: (f64, f64),
    /// Why the last start came to nothing.
    refusal: Option<String>,
    swept: Option<Swept>,
}

/// A sweep, with what it was made from.
struct Swept {
    files: Rc<IndexMap<String, String>>,
    settings: Rc<Scenario>,
    results: Results,
    state: State,
    /// The value of the run that was opened last, and the settings that opened it.
    opened: Option<(f64, Rc<Scenario>)>,
}

enum State {
    Working { share: f64, _sweeper: Sweeper },
    Stopped,
    Done,
}

impl Swept {
    /// The value of the point whose run is on screen.
    fn open_value(&self, props: &Props) -> Option<f64> {
        self.opened.as_ref().filter(|(_, settings)| Some(settings) == props.on_trial.as_ref()).map(|(value, _)| *value)
    }

    fn is_stale(&self, props: &Props) -> bool {
        self.settings != props.settings || self.files != props.files
    }

    fn open(&mut self, props: &Props, value: f64) {
        let Some(point) = self.results.points.iter().find(|point| point.value == value) else { return };
        let (axis, mut settings) = (self.results.plan.axis, (*props.settings).clone());
        // The point's length and actions were worked out from the settings that were swept.
        if self.settings == props.settings {
            point.apply(axis, &mut settings)
        } else {
            axis.set(&mut settings, value)
        }
        let settings = Rc::new(settings);
        self.opened = Some((value, settings.clone()));
        let frame = point.faults.first().filter(|_| !self.is_stale(props)).map(|fault| fault.step);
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
        let axis = Axis::of(context.props().settings.engine)[0];
        Self { axis, range: axis.usual_range(), refusal: None, swept: None }
    }

    fn update(&mut self, context: &Context<Self>, step: Step) -> bool {
        let props = context.props();
        match (step, &mut self.swept) {
            (Step::Choose(axis), _) => (self.axis, self.range, self.refusal) = (axis, axis.usual_range(), None),
            (Step::From(from), _) => (self.range.0, self.refusal) = (from, None),
            (Step::To(to), _) => (self.range.1, self.refusal) = (to, None),
            (Step::Start, _) => self.refusal = self.start(context).err(),
            (_, None) => {}
            (Step::Cancel, Some(swept)) => swept.state = State::Stopped,
            (Step::Hear(Progress::Working { share: now, results }), Some(swept)) => {
                if let State::Working { share, .. } = &mut swept.state {
                    (*share, swept.results) = (now, results);
                }
            }
            (Step::Hear(Progress::Done(results)), Some(swept)) => (swept.results, swept.state) = (results, State::Done),
            (Step::Hear(Progress::Refused(reason)), Some(swept)) => {
                (self.refusal, swept.state) = (Some(reason), State::Stopped);
            }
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
        let Props { host, files, settings, .. } = context.props();
        let plan = Plan::range(self.axis, self.range.0, self.range.1)?;
        let settings = settings.clone();
        let opened = self.swept.take().filter(|old| old.results.plan.axis == plan.axis).and_then(|old| old.opened);
        let mut scenario = Scenario { files: (**files).clone(), ..(*settings).clone() };
        if let Some(last) = scenario.actions.last().filter(|last| last.frame > scenario.frames) {
            scenario.frames = last.frame.saturating_add((SECONDS_AFTER_ACTIONS * scenario.fps) as u32);
        }
        let order = Order { scenario: scenario.to_json(), plan };
        let sweeper = Sweeper::start(host, &order, context.link().callback(Step::Hear));
        self.swept = Some(Swept {
            files: files.clone(),
            settings,
            results: Results { plan: order.plan, span: 0, points: Vec::new() },
            state: State::Working { share: 0.0, _sweeper: sweeper },
            opened,
        });
        Ok(())
    }
}
