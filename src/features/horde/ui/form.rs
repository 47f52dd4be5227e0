//! The form that creates a horde, or edits one.

use yew::prelude::*;

use super::copy::CopySqf;
use super::option_field::OptionField;
use super::{DOUBLE_CLICK_MS, no_room};
use crate::features::horde::Look;
use crate::web::app::Message;
use tickscope_model::scenario::{
    ActionKind, HordeAction, HordeOption, HordeOptions, OptionChanges, OptionsDraft, parse_map_position,
};
use tickscope_model::trace::horde::Controller;

const GROUPS: [&str; 3] = ["Pace", "Placement", "Arrival"];

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Absent for a new horde.
    pub controller: Option<Controller>,
    pub look: Look,
    /// Whether there are as many hordes as there can be.
    pub is_full: bool,
    pub send: Callback<Message>,
}

pub struct OptionsForm {
    /// When it last created a horde, in milliseconds.
    created_at: Option<f64>,
}

pub enum Input {
    Pool(String),
    Number(HordeOption, String),
    Position(String),
    Revert,
    /// At this time, in milliseconds.
    Submit(f64),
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
    /// Whether submitting makes a new horde.
    fn creates(&self) -> bool {
        self.number == 0 || self.is_over
    }

    fn of(props: &Props) -> Self {
        let controller = props.controller.as_ref();
        Self {
            number: controller.map_or(0, |controller| controller.number),
            center: controller.map(|controller| controller.center),
            options: controller.map(|controller| controller.options.clone()).unwrap_or_default(),
            is_over: controller.is_some_and(|it| it.state.is_over()),
        }
    }
}

impl Component for OptionsForm {
    type Message = Input;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self { created_at: None }
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let (props, subject, former) = (context.props(), Subject::of(context.props()), Subject::of(old));
        if subject.number != former.number && subject.creates() {
            self.created_at = None;
        }
        let is_changed = subject != former;
        if is_changed && props.look.drafts.contains_key(&subject.number) {
            props.edit_draft(subject.number, move |draft| draft.settle(&subject.options));
        }
        is_changed || (&props.look, props.is_full) != (&old.look, old.is_full)
    }

    fn update(&mut self, context: &Context<Self>, input: Input) -> bool {
        let (props, subject) = (context.props(), Subject::of(context.props()));
        match input {
            Input::Pool(text) => props.edit_draft(subject.number, |draft| draft.pool = Some(text)),
            Input::Number(option, text) => {
                props.edit_draft(subject.number, move |draft| draft.numbers[option as usize] = Some(text));
            }
            Input::Position(text) => props.send.emit(Message::look(|viewport| viewport.horde.position = text)),
            Input::Revert => props.edit_draft(subject.number, |draft| *draft = OptionsDraft::default()),
            Input::Submit(now) => {
                let Some(action) = props.action(&subject) else { return false };
                if matches!(action, HordeAction::Create { .. }) {
                    if self.created_at.is_some_and(|then| now - then < DOUBLE_CLICK_MS) {
                        return false;
                    }
                    self.created_at = Some(now);
                }
                props.send.emit(Message::Act(ActionKind::Horde(action)));
            }
        }
        false
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link, subject) = (context.props(), context.link(), Subject::of(context.props()));
        let (draft, is_fixed) = (props.draft(&subject), subject.is_over);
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
                        text={subject.center.map_or(props.look.position.clone(), |[x, y]| format!("{x:.0}, {y:.0}"))}
                        fault={props.center(&subject).err()}
                        is_fixed={subject.center.is_some()} on_input={link.callback(Input::Position)}
                    />
                </div>
                for title in GROUPS {
                    <div class="horde-options" role="group" aria-label={title}>
                        <h3>{ title }</h3>
                        { for HordeOption::ALL.into_iter().filter(|option| group(*option) == title).map(number) }
                    </div>
                }
                { props.footer(&subject, link.callback(|_| Input::Revert)) }
            </form>
        }
    }
}

impl Props {
    fn footer(&self, subject: &Subject, on_revert: Callback<MouseEvent>) -> Html {
        let good = self.draft(subject).over(&subject.options).zip(self.center(subject).ok());
        let (verb, note) = match subject {
            Subject { number: 0, .. } => ("Create", "Or place it on the map."),
            Subject { is_over: true, .. } => ("Start a new horde like this", "This horde is over."),
            _ => ("Apply", "Edits apply to future launches."),
        };
        let is_ready = self.action(subject).is_some();
        let is_edited = self.draft(subject).over(&subject.options).is_none_or(|options| options != subject.options);
        let note = match good {
            None => "Correct the marked fields first.".into(),
            Some(_) if self.is_full && subject.creates() => no_room(),
            Some(_) => note.into(),
        };
        html! {
            <div class="horde-form-actions">
                <button class="button primary" aria-disabled={(!is_ready).then_some("true")}>{ verb }</button>
                <CopySqf text={good.map(|(options, center)| options.to_sqf(center.map(|metres| metres as f32)))} />
                if is_edited {
                    <button class="button" type="button" onclick={on_revert}>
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
        if subject.creates() {
            let options = options.changes_from(&HordeOptions::default());
            return (!self.is_full).then_some(HordeAction::Create { position: self.center(subject).ok()?, options });
        }
        let options = options.changes_from(&subject.options);
        (options != OptionChanges::default())
            .then_some(HordeAction::Edit { controller: subject.number.into(), options })
    }

    fn center(&self, subject: &Subject) -> Result<[f64; 2], String> {
        subject.center.map_or_else(|| parse_map_position(&self.look.position), |center| Ok(center.map(f64::from)))
    }

    /// A horde that is over shows what it ran with. Its draft waits for a step back in time.
    fn draft(&self, subject: &Subject) -> OptionsDraft {
        if subject.is_over { OptionsDraft::default() } else { self.look.draft(subject.number) }
    }

    fn edit_draft(&self, horde: u32, edit: impl FnOnce(&mut OptionsDraft) + 'static) {
        self.send.emit(Message::look(move |viewport| edit(viewport.horde.drafts.entry(horde).or_default())));
    }
}

fn submit(event: SubmitEvent) -> Input {
    event.prevent_default();
    Input::Submit(event.time_stamp())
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
