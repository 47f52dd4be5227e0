//! An entry of `actions`: a frame and exactly one verb.

use serde::{Deserialize, Serialize};

use super::values::{Fps, Frame, stored_enum};
use super::zquest::{Button, StoredFreeze, SuspendIndex};
use crate::limits::{FILE_BYTES, MEGABYTE};
use crate::scenario::json::one_of;
use crate::scenario::{Action, ActionKind, Buttons, Machine};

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
}

stored_enum!(StoredMachine for Machine { Server = "server", Client = "client" });

impl TryFrom<Keys> for StoredAction {
    type Error = String;

    fn try_from(keys: Keys) -> Result<Self, String> {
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
        }
        keys
    }
}
