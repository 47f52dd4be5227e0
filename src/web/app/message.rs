//! What can happen to a playground, and what it may have to tell the person.

use std::ops::Range;
use std::rc::Rc;

use ecow::EcoString;

use crate::features::editor::ui::FileChange;
use crate::features::projects::Replacement;
use crate::features::projects::library::ItemId;
use crate::features::projects::ui::Arrival;
use crate::session::protocol::{Drawer, Follow, Location, Request, Speed, Spot, Tab, Viewport};
use crate::web::worker::Answer;
use tickscope_model::scenario::{ActionKind, Scenario};
use tickscope_model::trace::network::MachineId;
use tickscope_model::view_kind::ViewKind;

pub enum Message {
    Tick(f64),
    /// Slow playback has idled until its next step.
    Wake,
    /// Or why the worker has died.
    Answer(Result<Answer, String>),
    Restart,
    TogglePlay,
    SetSpeed(Speed),
    ShiftSpeed(isize),
    /// Pauses, and moves the playhead.
    Move(Request),
    /// Shows a machine's queue, and leaves the playhead where it is.
    ShowMachine(MachineId),
    /// Pauses, shows a machine, and goes to one of its own frames.
    Visit(Spot),
    /// Passes a request on, and leaves playback as it is.
    Ask(Request),
    /// Changes what is on screen. See [`Message::look`].
    Look(Box<dyn FnOnce(&mut Viewport)>),
    /// The same, for a change that chooses a tab of the output.
    ShowTab(Tab, Box<dyn FnOnce(&mut Viewport)>),
    ToggleDrawer(Drawer),
    Pin(super::Pinning),
    SeekEnd,
    Act(ActionKind),
    ClearActions,
    ShowRows(Range<u32>),
    ShowRowsBeside(Range<u32>),
    ShowLog {
        lines: Range<u32>,
        at_end: bool,
    },
    Follow(Option<Follow>),
    /// Switches an Arma run between its hordes and its queue.
    ShowMap(bool),
    FilterValues(EcoString),
    TogglePin(EcoString),
    Reveal(Location),
    SelectFile(String),
    CloseTab(String),
    ChangeFile(FileChange),
    TypingPaused,
    SetEntry(Option<String>),
    PickFiles {
        as_folder: bool,
    },
    Receive(Box<Arrival>),
    Replace(Replacement),
    Download,
    DownloadFailed(String),
    ChangeSettings(Box<Scenario>),
    UseProfile(Box<crate::features::calibration::Profile>),
    SwitchView(ViewKind),
    /// Shows the project under other settings, paused at `frame` if one is given. The person's own settings are kept,
    /// and a notice leads back to them. `label` completes "You are looking at".
    Try {
        label: String,
        settings: Rc<Scenario>,
        frame: Option<u32>,
    },
    Keep(super::Keeping),
    Lesson(super::LessonMove),
    Share(crate::features::sharing::ui::Event),
    OpenExample(&'static str),
    OpenDraft(ItemId),
    DeleteDraft(ItemId),
    DismissNotice,
    SetReadOnly(bool),
}

impl Message {
    pub fn look(change: impl FnOnce(&mut Viewport) + 'static) -> Self {
        Self::Look(Box::new(change))
    }

    pub fn tab(tab: Tab) -> Self {
        Self::ShowTab(tab, Box::new(|_| {}))
    }
}

#[derive(Clone, PartialEq)]
pub enum Notice {
    /// This draft was put away when something else was opened.
    WorkKept(ItemId),
    /// What a drop brought. It may have put a draft away, added one script, or added files that have namesakes.
    Arrived {
        text: String,
        kept: Option<ItemId>,
        script: Option<String>,
        replacements: Vec<Replacement>,
    },
    /// A drop or a download came to nothing.
    Failed(String),
    /// Why the worker was replaced.
    Restarted(String),
    /// The worker failed again at once, so it waits for an edit.
    Stopped(String),
    Refused(String),
}

impl Notice {
    /// The draft that it leads back to.
    pub fn kept_draft(&self) -> Option<ItemId> {
        match self {
            Self::WorkKept(id) => Some(*id),
            Self::Arrived { kept, .. } => *kept,
            _ => None,
        }
    }
}
