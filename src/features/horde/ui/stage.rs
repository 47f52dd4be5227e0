//! The hordes' stage: the map, beside the controllers and their options, above the pass, the jobs and the chart.

use std::rc::Rc;

use yew::prelude::*;

use super::form::OptionsForm;
use super::jobs::JobTable;
use super::map::HordeMap;
use super::{chart, controllers, pass};
use crate::session::protocol::{EngineView, View};
use crate::web::app::Message;
use crate::web::widgets::{Icon, icon};
use tickscope_model::scenario::{ActionKind, OptionChanges, Scenario};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: Rc<View>,
    pub settings: Rc<Scenario>,
    pub as_late_joiner: bool,
    pub send: Callback<Message>,
}

pub enum Choice {
    /// A controller, or else a new horde.
    Select(Option<u32>),
    NewOptions(OptionChanges),
    OpenForm(bool),
}

pub struct HordeStage {
    selected: Option<u32>,
    /// Until the person chooses, it is open unless the list needs the room.
    is_form_open: Option<bool>,
    new_options: OptionChanges,
    list: NodeRef,
    /// The selection and the form as they were when the list was last scrolled to suit them.
    revealed: (Option<u32>, Option<bool>),
    on_select: Callback<Option<u32>>,
    on_new_options: Callback<OptionChanges>,
}

impl Component for HordeStage {
    type Message = Choice;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        Self {
            selected: Some(1),
            is_form_open: None,
            new_options: OptionChanges::default(),
            list: NodeRef::default(),
            revealed: (None, None),
            on_select: context.link().callback(Choice::Select),
            on_new_options: context.link().callback(Choice::NewOptions),
        }
    }

    fn update(&mut self, _: &Context<Self>, choice: Choice) -> bool {
        match choice {
            Choice::Select(selected) => (self.selected, self.is_form_open) = (selected, Some(true)),
            Choice::OpenForm(is_open) => self.is_form_open = Some(is_open),
            Choice::NewOptions(options) => self.new_options = options,
        }
        true
    }

    /// Selects a horde that the person has just created.
    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let (old, new) = (&old.view, &context.props().view);
        if let (EngineView::Hordes(before), EngineView::Hordes(now)) = (&old.engine, &new.engine)
            && old.actions != new.actions
            && now.controllers.len() > before.controllers.len()
        {
            self.selected = now.controllers.last().map(|row| row.number);
        }
        true
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        let shown = (self.selected, self.is_form_open);
        if std::mem::replace(&mut self.revealed, shown) != shown {
            controllers::reveal_selected(&self.list);
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { view, settings, as_late_joiner, send } = context.props();
        let (position, EngineView::Hordes(hordes)) = (&view.position, &view.engine) else { return html! {} };
        let frame = Rc::new(hordes.frame.clone());
        let shown = Rc::clone(&frame);
        let pinned = &send.reform(move |message| match message {
            Message::Act(ActionKind::Horde(action)) => Message::Act(ActionKind::Horde(shown.pin(action))),
            other => other,
        });
        let controller = frame.controllers.iter().find(|controller| Some(controller.number) == self.selected);
        let selected = controller.map(|controller| controller.number);
        let title = selected.map_or("Options for a new horde".into(), |number| format!("Options of horde {number}"));
        let is_open = self.is_form_open.unwrap_or(frame.controllers.len() <= controllers::FEW);
        let toggle = context.link().callback(move |_| Choice::OpenForm(!is_open));
        html! {
            <div class="hordes">
                <div class="horde-ground">
                    <HordeMap
                        frame={frame.clone()} game_time={position.game_time} terrain={settings.arma.world.terrain}
                        seed={settings.seed} {selected} on_select={self.on_select.reform(Some)}
                        late_joiner={*as_late_joiner} on_late_joiner={send.reform(Message::SeeAsLateJoiner)}
                        new_options={self.new_options.clone()} {send}
                    />
                </div>
                <div class="horde-side">
                    { controllers::panel(&hordes.controllers, selected, &self.list, &self.on_select, pinned) }
                    <div class="horde-choices">
                        <button aria-expanded={is_open.to_string()} onclick={toggle}>
                            { icon(Icon::TurnForward) }{ title }
                        </button>
                        <OptionsForm controller={controller.cloned()} on_new_options={&self.on_new_options} send={pinned} />
                    </div>
                </div>
                <div class="horde-server">
                    if *as_late_joiner {
                        <p class="empty">
                            { "The pass, the job table and the counts stay on the server. A late joiner gets each \
                               horde’s state and options, and the trails whose JIP event still exists." }
                        </p>
                    } else {
                        { pass::panel(hordes, position, settings.arma.horde_tick, send) }
                        <JobTable frame={frame.clone()} game_time={position.game_time} />
                        { chart::panel(hordes, position, send) }
                    }
                </div>
            </div>
        }
    }
}
