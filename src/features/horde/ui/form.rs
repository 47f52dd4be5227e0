//! The form that creates a horde, or edits one.

use yew::prelude::*;

use super::copy::CopySqf;
use super::option_field::OptionField;
use crate::web::app::Message;
use tickscope_model::scenario::{
    ActionKind, HordeAction, HordeOption, HordeOptions, MAP_SIZE, OptionChanges, OptionsDraft, parse_map_position,
};
use tickscope_model::trace::horde::{Controller, HordeState};

const GROUPS: [&str; 3] = ["Pace", "Placement", "Arrival"];

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Absent for a new horde.
    pub controller: Option<Controller>,
    /// Hears a new horde's options whenever they are all good.
    pub on_new_options: Callback<OptionChanges>,
    pub send: Callback<Message>,
}

pub struct OptionsForm {
    /// By controller, with the new horde's first, so that a look at another horde loses nothing.
    drafts: Vec<OptionsDraft>,
    /// Of a new horde.
    position: String,
}

pub enum Input {
    Pool(String),
    Number(HordeOption, String),
    Position(String),
    Revert,
    Submit,
}

/// The part of a controller that the form shows. The rest changes in every frame.
#[derive(PartialEq)]
struct Subject {
    /// 0 for a new horde.
    number: u32,
    center: Option<[f32; 2]>,
    options: HordeOptions,
    is_over: bool,
}

impl Subject {
    fn of(props: &Props) -> Self {
        let controller = props.controller.as_ref();
        Self {
            number: controller.map_or(0, |controller| controller.number),
            center: controller.map(|controller| controller.center),
            options: controller.map(|controller| controller.options.clone()).unwrap_or_default(),
            is_over: controller.is_some_and(|it| matches!(it.state, HordeState::Stopped | HordeState::Complete)),
        }
    }
}

impl Component for OptionsForm {
    type Message = Input;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        // An earlier form may have reported options that this one does not show.
        context.props().on_new_options.emit(OptionChanges::default());
        Self { drafts: Vec::new(), position: format!("{0}, {0}", MAP_SIZE / 2.0) }
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let subject = Subject::of(context.props());
        let is_changed = subject != Subject::of(old);
        if is_changed {
            self.draft_mut(&subject).settle(&subject.options);
        }
        is_changed
    }

    fn update(&mut self, context: &Context<Self>, input: Input) -> bool {
        let (props, subject) = (context.props(), Subject::of(context.props()));
        match input {
            Input::Pool(text) => self.draft_mut(&subject).pool = Some(text),
            Input::Number(option, text) => self.draft_mut(&subject).numbers[option as usize] = Some(text),
            Input::Position(text) => self.position = text,
            Input::Revert => *self.draft_mut(&subject) = OptionsDraft::default(),
            Input::Submit => {
                if let Some(action) = self.action(&subject) {
                    props.send.emit(Message::Act(ActionKind::Horde(action)));
                }
            }
        }
        if let (0, Some(options)) = (subject.number, self.draft(&subject).over(&subject.options)) {
            props.on_new_options.emit(options.changes_from(&subject.options));
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (link, subject) = (context.link(), Subject::of(context.props()));
        let (draft, is_fixed) = (self.draft(&subject), subject.is_over);
        let number = |option: HordeOption| {
            let spec = option.spec();
            let text = draft.numbers[option as usize].clone();
            html! {
                <OptionField
                    label={spec.label} name={spec.name} unit={spec.unit}
                    range={format!("{}–{}", spec.least, spec.most)}
                    aside={if option == HordeOption::Waves { "0 is endless" } else { "" }}
                    text={text.unwrap_or_else(|| (subject.options[option] as f32).to_string())}
                    fault={draft.number(option).and_then(Result::err)}
                    {is_fixed} on_input={link.callback(move |text| Input::Number(option, text))}
                />
            }
        };
        html! {
            <form class="horde-form" aria-label="Horde options" onsubmit={link.callback(submit)}>
                <div class="horde-options">
                    <OptionField
                        label="Pool" name="pool" aside="class=weight, …" is_wide=true
                        text={draft.pool.as_ref().unwrap_or(&subject.options.pool).clone()}
                        fault={draft.pool_fault()} {is_fixed} on_input={link.callback(Input::Pool)}
                    />
                    <OptionField
                        label="Position" name="centerASL" aside="x, y" unit="m"
                        text={subject.center.map_or(self.position.clone(), |[x, y]| format!("{x:.0}, {y:.0}"))}
                        fault={self.center(&subject).err()}
                        is_fixed={subject.center.is_some()} on_input={link.callback(Input::Position)}
                    />
                </div>
                for title in GROUPS {
                    <div class="horde-options" role="group" aria-label={title}>
                        <h3>{ title }</h3>
                        { for HordeOption::ALL.into_iter().filter(|option| group(*option) == title).map(number) }
                    </div>
                }
                { self.footer(context, &subject) }
            </form>
        }
    }
}

impl OptionsForm {
    fn footer(&self, context: &Context<Self>, subject: &Subject) -> Html {
        let good = self.draft(subject).over(&subject.options).zip(self.center(subject).ok());
        let (verb, note) = match subject {
            Subject { number: 0, .. } => ("Create", "Or place it on the map."),
            Subject { is_over: true, .. } => ("Start a new horde like this", "This horde is over."),
            _ => ("Apply", "Edits apply to future launches."),
        };
        let is_ready = self.action(subject).is_some();
        let is_edited = self.draft(subject).over(&subject.options).is_none_or(|options| options != subject.options);
        let note = if good.is_some() { note } else { "Correct the marked fields first." };
        html! {
            <div class="horde-form-actions">
                <button class="button primary" aria-disabled={(!is_ready).then_some("true")}>{ verb }</button>
                <CopySqf text={good.map(|(options, center)| options.to_sqf(center.map(|metres| metres as f32)))} />
                if is_edited {
                    <button class="button" type="button" onclick={context.link().callback(|_| Input::Revert)}>
                        { if subject.number == 0 { "Defaults" } else { "Revert" } }
                    </button>
                }
                <p>{ note }</p>
            </div>
        }
    }

    /// What submitting would do, if anything.
    fn action(&self, subject: &Subject) -> Option<HordeAction> {
        let options = self.draft(subject).over(&subject.options)?;
        if subject.number == 0 || subject.is_over {
            let options = options.changes_from(&HordeOptions::default());
            return Some(HordeAction::Create { position: self.center(subject).ok()?, options });
        }
        let options = options.changes_from(&subject.options);
        (options != OptionChanges::default())
            .then_some(HordeAction::Edit { controller: subject.number.into(), options })
    }

    fn center(&self, subject: &Subject) -> Result<[f64; 2], String> {
        subject.center.map_or_else(|| parse_map_position(&self.position), |center| Ok(center.map(f64::from)))
    }

    /// A horde that is over shows what it ran with. Its draft waits for a step back in time.
    fn draft(&self, subject: &Subject) -> OptionsDraft {
        self.drafts.get(subject.number as usize).filter(|_| !subject.is_over).cloned().unwrap_or_default()
    }

    fn draft_mut(&mut self, subject: &Subject) -> &mut OptionsDraft {
        let index = subject.number as usize;
        self.drafts.resize(self.drafts.len().max(index + 1), OptionsDraft::default());
        &mut self.drafts[index]
    }
}

fn submit(event: SubmitEvent) -> Input {
    event.prevent_default();
    Input::Submit
}

fn group(option: HordeOption) -> &'static str {
    use HordeOption::*;
    let [pace, placement, arrival] = GROUPS;
    match option {
        Waves | WaveSize | LaunchInterval | WaveDelay => pace,
        Radius | PlayerExclusion | MaxSlope | Attempts => placement,
        MaxAlive | FlightTime | EffectTime => arrival,
    }
}
