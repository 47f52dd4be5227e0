//! What a link, an embed or a lesson puts on screen: a scenario, and where in its run to look.
//! `www/link.ts` packs the JSON form into a link's fragment, and `docs/links.md` describes both.

pub mod snippet;
mod stored;

use crate::features::projects::examples::Example;
use crate::features::why::Subject;
use crate::session::protocol::{Drawer, Follow, Speed, Tab};
use tickscope_model::scenario::Scenario;
use tickscope_model::trace::network::MachineId;
use tickscope_model::view_kind::ViewKind;

pub use self::stored::{OpeningError, SPEEDS};

#[derive(Clone, Debug, PartialEq)]
pub struct SharedState {
    pub scenario: Scenario,
    pub view: ViewKind,
    /// The project's name. It may be empty.
    pub title: String,
    /// The name of the example that it began as, if any.
    pub example: String,
    /// The path of the file in the editor. Without one, the file that starts the run is shown.
    pub active: String,
    pub frame: u32,
    /// The turn or timing point, from 0. Absent when the frame is shown whole.
    pub turn: Option<u32>,
    pub speed: Speed,
    /// A page that prefers reduced motion stays paused all the same.
    pub playing: bool,
    pub follow: Option<Follow>,
    /// Whether an Arma run is shown as its map. Absent for whatever the view usually shows.
    pub on_map: Option<bool>,
    /// The machine whose queue is shown. `turn`, `follow` and `why` are about that one.
    pub machine: MachineId,
    pub beside: Option<MachineId>,
    /// That machine's frame, since it may run several in one of the server's.
    pub own_frame: Option<u32>,
    pub tab: Tab,
    pub drawer: Option<Drawer>,
    /// The variable in the Watch tab.
    pub watch: String,
    /// What the Why tab was asked about.
    pub why: Option<Subject>,
    /// The selected horde. Absent for the form of a new one.
    pub horde: Option<u32>,
}

impl SharedState {
    /// Paused at frame 1, in the view that suits the scenario.
    pub fn new(scenario: Scenario) -> Self {
        Self {
            view: ViewKind::of(&scenario),
            scenario,
            title: String::new(),
            example: String::new(),
            active: String::new(),
            frame: 1,
            turn: None,
            speed: Speed::Times(1.0),
            playing: false,
            follow: None,
            on_map: None,
            machine: MachineId::SERVER,
            beside: None,
            own_frame: None,
            tab: Tab::Log,
            drawer: None,
            watch: String::new(),
            why: None,
            horde: Some(1),
        }
    }

    /// Playing, as the example's card asks.
    pub fn of_example(example: &Example) -> Self {
        let card = &example.card;
        Self {
            view: example.view(),
            example: example.name.into(),
            frame: card.frame.max(1),
            speed: card.speed.map_or(Speed::TurnByTurn, Speed::Times),
            playing: true,
            follow: card.follow.as_deref().map(|name| Follow::Named(name.into())),
            ..Self::new(example.scenario.clone())
        }
    }
}
