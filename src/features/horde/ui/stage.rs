//! The hordes' stage: the map, beside the controllers and their options, above the pass, the jobs and the chart.

use std::rc::Rc;

use yew::prelude::*;

use super::form::OptionsForm;
use super::jobs::JobTable;
use super::map::HordeMap;
use super::{broadcasts, chart, controllers, no_room, pass};
use crate::features::horde::{Look, renumbered};
use crate::session::protocol::{EngineView, View};
use crate::web::app::Message;
use crate::web::widgets::{Icon, icon};
use tickscope_model::scenario::{ActionKind, MOST_CONTROLLERS, Scenario};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: Rc<View>,
    pub settings: Rc<Scenario>,
    pub look: Look,
    pub send: Callback<Message>,
}

impl Props {
    fn select(&self, selected: Option<u32>) {
        self.send.emit(Message::look(move |viewport| viewport.horde.selected = selected));
    }
}

pub enum Choice {
    /// A controller, or else a new horde.
    Select(Option<u32>),
    OpenForm(bool),
}

pub struct HordeStage {
    /// Until the person chooses, it is open unless the list needs the room.
    is_form_open: Option<bool>,
    list: NodeRef,
    /// The selection and the form as they were when the list was last scrolled to suit them.
    revealed: (Option<u32>, Option<bool>),
    on_select: Callback<Option<u32>>,
}

impl Component for HordeStage {
    type Message = Choice;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        Self {
            is_form_open: None,
            list: NodeRef::default(),
            revealed: (None, None),
            on_select: context.link().callback(Choice::Select),
        }
    }

    fn update(&mut self, context: &Context<Self>, choice: Choice) -> bool {
        match choice {
            Choice::Select(selected) => {
                context.props().select(selected);
                self.is_form_open = Some(true);
            }
            Choice::OpenForm(is_open) => self.is_form_open = Some(is_open),
        }
        true
    }

    /// Selects a horde that the person has just created, and keeps to the selected one through an edit.
    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let (old, new) = (&old.view, &context.props().view);
        let (EngineView::Hordes(before), EngineView::Hordes(now)) = (&old.engine, &new.engine) else { return true };
        if !(before.is_server && now.is_server) {
            return true;
        } else if old.actions != new.actions && now.controllers.len() > before.controllers.len() {
            context.props().select(now.controllers.last().map(|row| row.number));
        } else if old.position.frame == new.position.frame && before.frame.controllers != now.frame.controllers {
            let moves = renumbered(&before.frame.controllers, &now.frame.controllers);
            context.props().send.emit(Message::look(move |viewport| viewport.horde.renumber(&moves)));
        }
        true
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let shown = (context.props().look.selected, self.is_form_open);
        if std::mem::replace(&mut self.revealed, shown) != shown {
            controllers::reveal_selected(&self.list);
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { view, settings, look, send } = context.props();
        let (position, EngineView::Hordes(hordes)) = (&view.position, &view.engine) else { return html! {} };
        let frame = Rc::new(hordes.frame.clone());
        let shown = Rc::clone(&frame);
        let pinned = &send.reform(move |message| match message {
            Message::Act(ActionKind::Horde(action)) => Message::Act(ActionKind::Horde(shown.pin(action))),
            other => other,
        });
        let controller = frame.controllers.iter().find(|controller| Some(controller.number) == look.selected);
        let selected = controller.map(|controller| controller.number);
        let title = selected.map_or("Options for a new horde".into(), |number| format!("Options of horde {number}"));
        let is_open = self.is_form_open.unwrap_or(frame.controllers.len() <= controllers::FEW);
        let toggle = context.link().callback(move |_| Choice::OpenForm(!is_open));
        let is_full = frame.controllers.iter().filter(|it| !it.state.is_over()).count() >= MOST_CONTROLLERS;
        let new_options = match look.new_options() {
            _ if is_full => Err(no_room()),
            options => options.ok_or("Correct the marked options for a new horde first.".into()),
        };
        html! {
            <div class={classes!("hordes", (!hordes.is_server).then_some("hordes-elsewhere"))}>
                <div class="horde-ground">
                    <HordeMap
                        frame={frame.clone()} game_time={position.game_time} terrain={settings.arma.world.terrain}
                        seed={settings.seed} {selected} on_select={&self.on_select}
                        is_server={hordes.is_server} {new_options} {send}
                    />
                </div>
                if hordes.is_server {
                    <div class="horde-side">
                        { controllers::panel(&hordes.controllers, selected, &self.list, &self.on_select, pinned) }
                        <div class="horde-choices">
                            <button aria-expanded={is_open.to_string()} onclick={toggle}>
                                { icon(Icon::TurnForward) }{ title }
                            </button>
                            <OptionsForm controller={controller.cloned()} look={look.clone()} {is_full} send={pinned} />
                        </div>
                    </div>
                    <div class="horde-server">
                        { pass::panel(hordes, position, settings.arma.horde_tick, send) }
                        <JobTable frame={frame.clone()} game_time={position.game_time} />
                        { chart::panel(hordes, position, send) }
                    </div>
                } else {
                    <div class="horde-side">
                        { broadcasts::panel(&frame.broadcasts) }
                        <p class="empty">
                            { "The pass, the job table and the counts stay on the server. This machine has each \
                               horde’s state and options, and the trails that it was sent." }
                        </p>
                    </div>
                }
            </div>
        }
    }
}
