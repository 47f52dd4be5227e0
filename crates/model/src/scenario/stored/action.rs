//! An entry of `actions`: a frame and exactly one verb.

use serde::{Deserialize, Serialize};

use super::horde::{Place, StoredOptions};
use super::values::{Fps, Frame, Id, stored_enum};
use super::zquest::{Button, StoredFreeze, SuspendIndex};
use crate::scenario::json::one_of;
use crate::scenario::{Action, ActionKind, Buttons, HordeAction, Machine, OptionChanges};
use tickscope_base::limits::{FILE_BYTES, MEGABYTE};

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Keys", into = "Keys")]
pub struct StoredAction(pub Action);

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Keys {
    frame: Option<Frame>,
    #[serde(skip_serializing_if = "Option::is_none")]
    console: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    machine: Option<StoredMachine>,
    #[serde(skip_serializing_if = "Option::is_none")]
    use_action: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fps: Option<Fps>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hold: Option<Vec<Button>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    freeze: Option<StoredFreeze>,
    #[serde(skip_serializing_if = "Option::is_none")]
    warp: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    suspend: Option<SuspendIndex>,
    #[serde(skip_serializing_if = "Option::is_none")]
    resume: Option<SuspendIndex>,
    #[serde(skip_serializing_if = "Option::is_none")]
    horde: Option<Control>,
    #[serde(skip_serializing_if = "Option::is_none")]
    join: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    move_player: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kill: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    take_over: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    controller: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    options: Option<StoredOptions>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Control {
    Create,
    Edit,
    Pause,
    Resume,
    Stop,
}

stored_enum!(StoredMachine for Machine { Server = "server", Client = "client" });

impl TryFrom<Keys> for StoredAction {
    type Error = String;

    fn try_from(mut keys: Keys) -> Result<Self, String> {
        let frame = keys.frame.ok_or("the key `frame` is missing")?.0;
        if keys.machine.is_some() && keys.console.is_none() {
            return Err("`machine` goes only with `console`".into());
        }
        if keys.console.as_ref().is_some_and(|code| code.len() > FILE_BYTES) {
            return Err(format!("the console text is over the {} MB limit for one file", FILE_BYTES / MEGABYTE));
        }
        if keys.warp == Some(false) {
            return Err("`warp` can only be `true`".into());
        }
        let (control, moved) = (keys.take_control()?, keys.take_move()?);
        keys.check_leftovers()?;
        let held = keys.hold.map(|buttons| Buttons(buttons.iter().fold(0, |held, button| held | 1 << button.0)));
        let machine = keys.machine.map(Machine::from).unwrap_or_default();
        let verbs = [
            ("console", keys.console.map(|code| ActionKind::Console { code, machine })),
            ("useAction", keys.use_action.map(ActionKind::UseAction)),
            ("fps", keys.fps.map(|fps| ActionKind::Fps(fps.0))),
            ("hold", held.map(ActionKind::Hold)),
            ("freeze", keys.freeze.map(|freeze| ActionKind::Freeze(freeze.into()))),
            ("warp", keys.warp.map(|_| ActionKind::Warp)),
            ("suspend", keys.suspend.map(|index| ActionKind::Suspend { index: index.0, on: true })),
            ("resume", keys.resume.map(|index| ActionKind::Suspend { index: index.0, on: false })),
            ("horde", control.map(ActionKind::Horde)),
            ("join", keys.join.map(|place| ActionKind::Horde(HordeAction::Join(place.0)))),
            ("movePlayer", moved.map(ActionKind::Horde)),
            ("kill", keys.kill.map(|unit| ActionKind::Horde(HordeAction::Kill(unit.0)))),
            ("takeOver", keys.take_over.map(|job| ActionKind::Horde(HordeAction::TakeOver(job.0)))),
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
                keys.machine = (machine != Machine::default()).then(|| machine.into());
            }
            ActionKind::UseAction(title) => keys.use_action = Some(title),
            ActionKind::Fps(fps) => keys.fps = Some(Fps(fps)),
            ActionKind::Hold(held) => {
                let bits = (0..Buttons::NAMES.len()).filter(|bit| held.holds(Buttons(1 << bit)));
                keys.hold = Some(bits.map(Button).collect());
            }
            ActionKind::Freeze(freeze) => keys.freeze = Some(freeze.into()),
            ActionKind::Warp => keys.warp = Some(true),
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
            self.controller.take().map(u32::from).ok_or(missing)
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
        }))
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
            Self { controller: Some(_), .. } => Err("`controller` goes only with a `horde` other than \"create\""),
            Self { position: Some(_), .. } => Err("`position` goes only with `movePlayer` or a `horde` of \"create\""),
            Self { options: Some(_), .. } => Err("`options` goes only with a `horde` of \"create\" or \"edit\""),
            _ => Ok(()),
        }
    }

    fn put_horde(&mut self, action: HordeAction) {
        let mut control = |control, controller| (self.horde, self.controller) = (Some(control), Some(Id(controller)));
        match action {
            HordeAction::Create { position, options } => {
                (self.horde, self.position) = (Some(Control::Create), Some(Place(position)));
                self.options = (options != OptionChanges::default()).then_some(StoredOptions(options));
            }
            HordeAction::Edit { controller, options } => {
                control(Control::Edit, controller);
                self.options = Some(StoredOptions(options));
            }
            HordeAction::Pause(controller) => control(Control::Pause, controller),
            HordeAction::Resume(controller) => control(Control::Resume, controller),
            HordeAction::Stop(controller) => control(Control::Stop, controller),
            HordeAction::Join(position) => self.join = Some(Place(position)),
            HordeAction::MovePlayer { player, position } => {
                (self.move_player, self.position) = (Some(Id(player)), Some(Place(position)));
            }
            HordeAction::Kill(unit) => self.kill = Some(Id(unit)),
            HordeAction::TakeOver(job) => self.take_over = Some(Id(job)),
        }
    }
}
