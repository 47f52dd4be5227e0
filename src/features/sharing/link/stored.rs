//! The link format, version 1. Links must open for ever, so this type stands apart from the internal ones.
//! An unknown key, tab or drawer is passed over: it could only change what is shown, never the run.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::SharedState;
use crate::features::machines::roster;
use crate::features::projects::examples;
use crate::features::why::Subject;
use crate::session::protocol::{Drawer, Follow, Speed, Tab};
use tickscope_base::ScriptId;
use tickscope_base::diagnostic::nearest;
use tickscope_model::scenario::{Engine, Scenario};
use tickscope_model::trace::network::MachineId;
use tickscope_model::view_kind::ViewKind;

const VERSION: u32 = 1;
pub const SPEEDS: RangeInclusive<f64> = 0.03125..=16.0;
const TITLE_CHARS: usize = 120;
const TABS: [(Tab, &str); 5] = [
    (Tab::Why, "why"),
    (Tab::Findings, "findings"),
    (Tab::Watch, "watch"),
    (Tab::Problems, "problems"),
    (Tab::StandIns, "standIns"),
];
const DRAWERS: [(Drawer, &str); 1] = [(Drawer::Timeline, "timeline")];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpeningError {
    TooNew,
    Damaged(String),
    /// With the nearest name, if one is near.
    NoExample(String, Option<String>),
}

/// The end of a sentence that begins "Could not open this link: ".
impl fmt::Display for OpeningError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooNew => out.write_str("it was made by a newer Tickscope. Reload the page, or use a newer copy"),
            Self::Damaged(reason) => write!(out, "what it holds is damaged ({reason})"),
            Self::NoExample(name, None) => write!(out, "there is no example `{name}`"),
            Self::NoExample(name, Some(near)) => write!(out, "there is no example `{name}`; the nearest is `{near}`"),
        }
    }
}

impl std::error::Error for OpeningError {}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Stored<'a> {
    /// The format's version, under a key that no scenario has.
    link: u32,
    #[serde(skip_serializing_if = "String::is_empty")]
    title: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    example: String,
    view: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    file: String,
    frame: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<u32>,
    /// 0 is turn by turn.
    speed: Option<f64>,
    playing: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    follow_id: Option<u32>,
    #[serde(skip_serializing_if = "String::is_empty")]
    follow: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<bool>,
    #[serde(skip_serializing_if = "String::is_empty")]
    machine: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    beside: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    machine_frame: Option<u32>,
    /// Chooses the first machine that joins late, unless `machine` names one.
    #[serde(skip_serializing)]
    late_joiner: Option<bool>,
    #[serde(skip_serializing_if = "String::is_empty")]
    tab: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    drawer: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    watch: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    why: String,
    /// 0 is the form of a new horde.
    #[serde(skip_serializing_if = "Option::is_none")]
    horde: Option<u32>,
    #[serde(borrow)]
    scenario: Option<&'a RawValue>,
}

/// Read first and alone, since a newer format may give the other keys new types.
#[derive(Deserialize)]
struct Versions {
    link: Option<u32>,
    version: Option<u32>,
}

impl SharedState {
    /// Whether this is the JSON form of a shared state, of any version, and not that of a bare scenario.
    pub fn is_in(json: &str) -> bool {
        serde_json::from_str::<Versions>(json).is_ok_and(|versions| versions.link.is_some())
    }

    pub fn to_json(&self) -> String {
        // JSON text holds no raw line break, so every line's indent is only layout.
        let scenario: String = self.scenario.to_json().lines().map(str::trim_start).collect();
        let name = |machine: Option<MachineId>| {
            machine.and_then(|it| roster::name_of(&self.scenario, it)).map(|it| it.to_string()).unwrap_or_default()
        };
        let stored = Stored {
            link: VERSION,
            title: self.title.clone(),
            example: self.example.clone(),
            view: self.view.key().into(),
            file: self.active.clone(),
            frame: Some(self.frame),
            turn: self.turn,
            speed: Some(if let Speed::Times(times) = self.speed { times } else { 0.0 }),
            playing: Some(self.playing),
            follow_id: if let Some(Follow::Script(id)) = self.follow { Some(id.0) } else { None },
            follow: if let Some(Follow::Named(name)) = &self.follow { name.into() } else { String::new() },
            map: self.on_map,
            machine: name(Some(self.machine).filter(|machine| *machine != MachineId::SERVER)),
            beside: name(self.beside),
            machine_frame: self.own_frame,
            late_joiner: None,
            tab: TABS.iter().find(|(tab, _)| *tab == self.tab).map_or("", |(_, name)| name).into(),
            drawer: DRAWERS.iter().find(|(each, _)| Some(*each) == self.drawer).map_or("", |(_, name)| name).into(),
            watch: self.watch.clone(),
            why: self.why.map(write_subject).unwrap_or_default(),
            horde: (self.horde != Some(1)).then_some(self.horde.unwrap_or(0)),
            scenario: serde_json::from_str(&scenario).ok(),
        };
        serde_json::to_string(&stored).expect("every stored type can be written as JSON")
    }

    /// Only `link` is needed, with either `scenario` or the name of an `example`.
    pub fn from_json(json: &str) -> Result<Self, OpeningError> {
        let damaged = |error: serde_json::Error| OpeningError::Damaged(error.to_string());
        match serde_json::from_str::<Versions>(json).map_err(damaged)?.link {
            Some(VERSION) => {}
            Some(VERSION..) => return Err(OpeningError::TooNew),
            _ => return Err(OpeningError::Damaged("it has no version".into())),
        }
        let stored: Stored = serde_json::from_str(json).map_err(damaged)?;
        let base = match stored.scenario {
            Some(scenario) => Self::new(read_scenario(scenario.get())?),
            None if stored.example.is_empty() => return Err(OpeningError::Damaged("it has no scenario".into())),
            None => named_example(&stored.example)?,
        };
        let suits = |view: &ViewKind| (*view == ViewKind::Zquest) == (base.scenario.engine == Engine::Zquest);
        let view = ViewKind::ALL.into_iter().find(|view| view.key() == stored.view).filter(suits);
        let named = (!stored.follow.is_empty()).then(|| Follow::Named(stored.follow.into()));
        let id = |name: &str| roster::id_of(&base.scenario, name.parse().ok()?);
        let joiner = roster::arrivals(&base.scenario).iter().position(|(_, frame)| *frame > 0);
        let joiner = joiner.filter(|_| stored.late_joiner == Some(true));
        Ok(Self {
            view: view.unwrap_or(base.view),
            title: stored.title.chars().take(TITLE_CHARS).collect(),
            example: stored.example,
            active: stored.file,
            frame: stored.frame.unwrap_or(base.frame).max(1),
            turn: stored.turn,
            speed: stored.speed.map_or(base.speed, |times| match times > 0.0 {
                true => Speed::Times(times.clamp(*SPEEDS.start(), *SPEEDS.end())),
                false => Speed::TurnByTurn,
            }),
            playing: stored.playing.unwrap_or(base.playing),
            follow: stored.follow_id.map(|id| Follow::Script(ScriptId(id))).or(named).or(base.follow),
            on_map: stored.map.filter(|_| base.scenario.engine == Engine::Arma),
            machine: id(&stored.machine).or(joiner.map(|index| MachineId(index as u16))).unwrap_or(base.machine),
            beside: id(&stored.beside).or(base.beside),
            own_frame: stored.machine_frame,
            tab: TABS.iter().find(|(_, name)| *name == stored.tab).map_or(Tab::Log, |(tab, _)| *tab),
            drawer: DRAWERS.iter().find(|(_, name)| *name == stored.drawer).map(|(drawer, _)| *drawer),
            watch: stored.watch,
            why: read_subject(&stored.why),
            horde: stored.horde.map_or(base.horde, |number| (number > 0).then_some(number)),
            scenario: base.scenario,
        })
    }
}

fn write_subject(subject: Subject) -> String {
    match subject {
        Subject::Script(ScriptId(id)) => format!("script {id}"),
        Subject::LogLine(index) => format!("line {index}"),
        Subject::Error(index) => format!("error {index}"),
        Subject::Point(point) => format!("point {point}"),
        Subject::Controller(number) => format!("horde {number}"),
        Subject::Frame => "frame".into(),
    }
}

fn read_subject(text: &str) -> Option<Subject> {
    let Some((kind, number)) = text.split_once(' ') else { return (text == "frame").then_some(Subject::Frame) };
    match kind {
        "script" => number.parse().ok().map(|id| Subject::Script(ScriptId(id))),
        "line" => number.parse().ok().map(Subject::LogLine),
        "error" => number.parse().ok().map(Subject::Error),
        "point" => number.parse().ok().map(Subject::Point),
        "horde" => number.parse().ok().map(Subject::Controller),
        _ => None,
    }
}

fn read_scenario(json: &str) -> Result<Scenario, OpeningError> {
    let scenario = Scenario::from_json(json).map_err(|error| match serde_json::from_str::<Versions>(json) {
        Ok(Versions { version: Some(version), .. }) if version > Scenario::FORMAT_VERSION => OpeningError::TooNew,
        _ => OpeningError::Damaged(error.message),
    })?;
    if scenario.files.is_empty() {
        return Err(OpeningError::Damaged("it has no files".into()));
    }
    Ok(scenario.made_plain())
}

fn named_example(name: &str) -> Result<SharedState, OpeningError> {
    let all = examples::all();
    all.iter().find(|example| example.name == name).map(SharedState::of_example).ok_or_else(|| {
        let name: String = name.chars().take(TITLE_CHARS).collect();
        let near = nearest(&name, all.iter().map(|example| example.name)).map(String::from);
        OpeningError::NoExample(name, near)
    })
}
