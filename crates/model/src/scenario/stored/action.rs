//! An entry of `actions`: a frame and exactly one verb.

use serde::{Deserialize, Serialize};

use super::horde::{Place, StoredOptions};
use super::machines::StoredName;
use super::values::{Fps, Frame, Id};
use super::zquest::{Button, StoredFreeze, StoredGameAction, SuspendIndex};
use crate::scenario::json::one_of;
use crate::scenario::{
    Action, ActionKind, Buttons, Creation, HordeAction, HordeRef, MachineName, OptionChanges, PayloadRef, Scripted,
};
use tickscope_base::limits::{FILE_BYTES, MEGABYTE};

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Keys", into = "Keys")]
pub struct StoredAction(pub Action);

#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ActionKeys", optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Keys {
    frame: Option<Frame>,
    #[serde(skip_serializing_if = "Option::is_none")]
    console: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    machine: Option<StoredName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    use_action: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fire: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    on: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    arguments: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stand_in: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fps: Option<Fps>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hold: Option<Vec<Button>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    freeze: Option<StoredFreeze>,
    #[serde(skip_serializing_if = "Option::is_none")]
    warp: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<StoredGameAction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    suspend: Option<SuspendIndex>,
    #[serde(skip_serializing_if = "Option::is_none")]
    resume: Option<SuspendIndex>,
    #[serde(skip_serializing_if = "Option::is_none")]
    horde: Option<Control>,
    #[serde(skip_serializing_if = "Option::is_none")]
    join: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leave: Option<StoredName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    move_player: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kill: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    take_over: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    controller: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    placed: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scripted: Option<StoredScripted>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    options: Option<StoredOptions>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "HordeControl"))]
#[serde(rename_all = "camelCase")]
enum Control {
    Create,
    Edit,
    Pause,
    Resume,
    Stop,
    Remove,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ScriptedHorde", optional_fields))]
#[serde(deny_unknown_fields)]
struct StoredScripted {
    number: Id,
    of: Id,
    position: Place,
    #[serde(skip_serializing_if = "Option::is_none")]
    options: Option<StoredOptions>,
}

impl TryFrom<Keys> for StoredAction {
    type Error = String;

    fn try_from(mut keys: Keys) -> Result<Self, String> {
        let frame = keys.frame.ok_or("the key `frame` is missing")?.0;
        if keys.machine.is_some() && keys.console.is_none() && keys.use_action.is_none() && keys.fire.is_none() {
            return Err("`machine` goes only with `console`, `useAction` or `fire`".into());
        }
        if keys.fire.is_none() && (keys.on.is_some() || keys.arguments.is_some()) {
            return Err("`on` and `arguments` go only with `fire`".into());
        }
        if keys.stand_in.is_some() != keys.result.is_some() {
            return Err("`standIn` and `result` go together".into());
        }
        if keys.leave == Some(StoredName(MachineName::Server)) {
            return Err("the server cannot leave; name a client or a headless client".into());
        }
        if [&keys.console, &keys.on, &keys.arguments, &keys.result]
            .into_iter()
            .flatten()
            .any(|code| code.len() > FILE_BYTES)
        {
            return Err(format!("the console text is over the {} MB limit for one file", FILE_BYTES / MEGABYTE));
        }
        if keys.warp == Some(false) {
            return Err("`warp` can only be `true`".into());
        }
        let (control, moved) = (keys.take_control()?, keys.take_move()?);
        let (killed, taken) = (keys.take_payload(keys.kill)?, keys.take_payload(keys.take_over)?);
        keys.check_leftovers()?;
        let held = keys.hold.map(|buttons| Buttons(buttons.iter().fold(0, |held, button| held | 1 << button.0)));
        let machine = keys.machine.map(|name| name.0);
        let (on, arguments) = (keys.on.unwrap_or_default(), keys.arguments.unwrap_or_default());
        let fire = |event| ActionKind::Fire { event, on, arguments, machine: machine.unwrap_or_default() };
        let verbs = [
            ("console", keys.console.map(|code| ActionKind::Console { code, machine: machine.unwrap_or_default() })),
            ("useAction", keys.use_action.map(|title| ActionKind::UseAction { title, machine })),
            ("fire", keys.fire.map(fire)),
            ("standIn", keys.stand_in.zip(keys.result).map(|(name, result)| ActionKind::StandIn { name, result })),
            ("fps", keys.fps.map(|fps| ActionKind::Fps(fps.0))),
            ("hold", held.map(ActionKind::Hold)),
            ("freeze", keys.freeze.map(|freeze| ActionKind::Freeze(freeze.into()))),
            ("warp", keys.warp.map(|_| ActionKind::Warp)),
            ("game", keys.game.map(|action| ActionKind::Game(action.into()))),
            ("suspend", keys.suspend.map(|index| ActionKind::Suspend { index: index.0, on: true })),
            ("resume", keys.resume.map(|index| ActionKind::Suspend { index: index.0, on: false })),
            ("horde", control.map(ActionKind::Horde)),
            ("join", keys.join.map(|place| ActionKind::Join(place.0))),
            ("leave", keys.leave.map(|name| ActionKind::Leave(name.0))),
            ("movePlayer", moved.map(ActionKind::Horde)),
            ("kill", killed.map(|unit| ActionKind::Horde(HordeAction::Kill(unit)))),
            ("takeOver", taken.map(|job| ActionKind::Horde(HordeAction::TakeOver(job)))),
        ];
        let names = verbs.each_ref().map(|(name, _)| *name);
        let mut given = verbs.into_iter().filter_map(|(name, kind)| Some((name, kind?)));
        match (given.next(), given.next()) {
            (Some((_, kind)), None) => Ok(Self(Action { frame, kind })),
            (Some((first, _)), Some((second, _))) => {
                Err(format!("this action has both `{first}` and `{second}`; make it two actions with the same frame"))
            }
            (None, _) => Err(format!("this action does nothing; give it {}", one_of(&names))),
        }
    }
}

impl From<StoredAction> for Keys {
    fn from(StoredAction(action): StoredAction) -> Self {
        let mut keys = Self { frame: Some(Frame(action.frame)), ..Self::default() };
        match action.kind {
            ActionKind::Console { code, machine } => {
                keys.console = Some(code);
                keys.machine = (machine != MachineName::Server).then_some(StoredName(machine));
            }
            ActionKind::UseAction { title, machine } => {
                (keys.use_action, keys.machine) = (Some(title), machine.map(StoredName))
            }
            ActionKind::Fire { event, on, arguments, machine } => {
                [keys.on, keys.arguments] = [on, arguments].map(|code| Some(code).filter(|code| !code.is_empty()));
                (keys.fire, keys.machine) =
                    (Some(event), (machine != MachineName::Server).then_some(StoredName(machine)));
            }
            ActionKind::StandIn { name, result } => (keys.stand_in, keys.result) = (Some(name), Some(result)),
            ActionKind::Join(position) => keys.join = Some(Place(position)),
            ActionKind::Leave(name) => keys.leave = Some(StoredName(name)),
            ActionKind::Fps(fps) => keys.fps = Some(Fps(fps)),
            ActionKind::Hold(held) => {
                let bits = (0..Buttons::NAMES.len()).filter(|bit| held.holds(Buttons(1 << bit)));
                keys.hold = Some(bits.map(Button).collect());
            }
            ActionKind::Freeze(freeze) => keys.freeze = Some(freeze.into()),
            ActionKind::Warp => keys.warp = Some(true),
            ActionKind::Game(action) => keys.game = Some(action.into()),
            ActionKind::Suspend { index, on: true } => keys.suspend = Some(SuspendIndex(index)),
            ActionKind::Suspend { index, on: false } => keys.resume = Some(SuspendIndex(index)),
            ActionKind::Horde(action) => keys.put_horde(action),
        }
        keys
    }
}

/// A verb takes the keys that go with it, so any that are left over are mistakes.
impl Keys {
    fn take_control(&mut self) -> Result<Option<HordeAction>, &'static str> {
        let Some(control) = self.horde else { return Ok(None) };
        let mut controller = || {
            let missing = "the key `controller` is missing; controllers count from 1 in order of creation";
            self.take_horde()?.ok_or(missing)
        };
        Ok(Some(match control {
            Control::Create => HordeAction::Create {
                position: self.take_position()?,
                options: self.options.take().map(|options| options.0).unwrap_or_default(),
            },
            Control::Edit => HordeAction::Edit {
                controller: controller()?,
                options: self.options.take().ok_or("the key `options` is missing")?.0,
            },
            Control::Pause => HordeAction::Pause(controller()?),
            Control::Resume => HordeAction::Resume(controller()?),
            Control::Stop => HordeAction::Stop(controller()?),
            Control::Remove => HordeAction::Remove(controller()?),
        }))
    }

    fn take_horde(&mut self) -> Result<Option<HordeRef>, &'static str> {
        Ok(Some(match (self.controller.take(), self.placed.take(), self.scripted.take()) {
            (None, None, None) => return Ok(None),
            (Some(Id(number)), None, None) => HordeRef::Number(number),
            (None, Some(Id(number)), None) => HordeRef::Placed(number),
            (None, None, Some(StoredScripted { number, of, position, options })) => {
                let creation = Creation { position: position.0, options: options.map(|it| it.0).unwrap_or_default() };
                HordeRef::Scripted(Scripted { number: number.0, of: of.0, creation })
            }
            _ => return Err("give only one of `controller`, `placed` and `scripted`"),
        }))
    }

    fn take_payload(&mut self, given: Option<Id>) -> Result<Option<PayloadRef>, &'static str> {
        given.map(|Id(number)| Ok(PayloadRef { horde: self.take_horde()?, number })).transpose()
    }

    fn take_move(&mut self) -> Result<Option<HordeAction>, &'static str> {
        let Some(Id(player)) = self.move_player else { return Ok(None) };
        Ok(Some(HordeAction::MovePlayer { player, position: self.take_position()? }))
    }

    fn take_position(&mut self) -> Result<[f64; 2], &'static str> {
        Ok(self.position.take().ok_or("the key `position` is missing")?.0)
    }

    fn check_leftovers(&self) -> Result<(), &'static str> {
        match self {
            Self { controller: Some(_), .. } | Self { placed: Some(_), .. } | Self { scripted: Some(_), .. } => Err(
                "`controller`, `placed` and `scripted` go only with `kill`, `takeOver` or a `horde` other than \"create\"",
            ),
            Self { position: Some(_), .. } => Err("`position` goes only with `movePlayer` or a `horde` of \"create\""),
            Self { options: Some(_), .. } => Err("`options` goes only with a `horde` of \"create\" or \"edit\""),
            _ => Ok(()),
        }
    }

    fn put_ref(&mut self, horde: Option<HordeRef>) {
        match horde {
            None => {}
            Some(HordeRef::Number(number)) => self.controller = Some(Id(number)),
            Some(HordeRef::Placed(number)) => self.placed = Some(Id(number)),
            Some(HordeRef::Scripted(Scripted { number, of, creation: Creation { position, options } })) => {
                let (position, options) = (Place(position), unless_empty(options));
                self.scripted = Some(StoredScripted { number: Id(number), of: Id(of), position, options });
            }
        }
    }

    fn put_horde(&mut self, action: HordeAction) {
        let mut control = |control, controller| {
            self.horde = Some(control);
            self.put_ref(Some(controller));
        };
        match action {
            HordeAction::Create { position, options } => {
                (self.horde, self.position) = (Some(Control::Create), Some(Place(position)));
                self.options = unless_empty(options);
            }
            HordeAction::Edit { controller, options } => {
                control(Control::Edit, controller);
                self.options = Some(StoredOptions(options));
            }
            HordeAction::Pause(controller) => control(Control::Pause, controller),
            HordeAction::Resume(controller) => control(Control::Resume, controller),
            HordeAction::Stop(controller) => control(Control::Stop, controller),
            HordeAction::Remove(controller) => control(Control::Remove, controller),
            HordeAction::MovePlayer { player, position } => {
                (self.move_player, self.position) = (Some(Id(player)), Some(Place(position)));
            }
            HordeAction::Kill(unit) => {
                self.kill = Some(Id(unit.number));
                self.put_ref(unit.horde);
            }
            HordeAction::TakeOver(job) => {
                self.take_over = Some(Id(job.number));
                self.put_ref(job.horde);
            }
        }
    }
}

fn unless_empty(options: OptionChanges) -> Option<StoredOptions> {
    (options != OptionChanges::default()).then_some(StoredOptions(options))
}
