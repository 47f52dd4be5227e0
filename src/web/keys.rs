//! Keyboard shortcuts. One table both binds and lists them.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use web_sys::HtmlElement;
use yew::{Callback, NodeRef};

use super::app::Message;
use crate::session::protocol::{Direction, Drawer, Request, Tab};
use tickscope_model::scenario::Engine;

pub struct Shortcut {
    /// As `KeyboardEvent.key` has them, with `Shift+` before a named key.
    pub keys: &'static [&'static str],
    label: &'static str,
    effect: Effect,
}

enum Effect {
    /// As `Send`, and in an embed too.
    Everywhere(fn() -> Message),
    Send(fn() -> Message),
    Press(fn(&Targets) -> &NodeRef),
}

/// The controls that a key can reach.
#[derive(Clone, Default)]
pub struct Targets {
    pub console: NodeRef,
    pub examples: NodeRef,
    pub lessons: NodeRef,
    pub open: NodeRef,
    pub share: NodeRef,
    pub keys: NodeRef,
    pub claim: KeyClaim,
}

/// Lets an open panel take keys ahead of the shortcuts, wherever the focus is. A panel that offers keys on screen needs
/// this, or else a key that it offers would do something else until it was clicked.
#[derive(Clone, Default)]
pub struct KeyClaim(Rc<RefCell<Weak<KeyTaker>>>);

/// Says whether it took the key.
pub type KeyTaker = Callback<String, bool>;

impl KeyClaim {
    /// The claim lasts for as long as the result is kept.
    pub fn hold(&self, taker: KeyTaker) -> Rc<KeyTaker> {
        let taker = Rc::new(taker);
        self.0.replace(Rc::downgrade(&taker));
        taker
    }

    fn takes(&self, key: &str) -> bool {
        let taker = self.0.borrow().upgrade();
        taker.is_some_and(|taker| taker.emit(key.into()))
    }
}

impl PartialEq for KeyClaim {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Shortcut {
    /// What it does in an engine's views, if anything.
    pub fn label_in(&self, engine: Engine) -> Option<String> {
        let needs_console = self.keys == ["/"];
        (engine == Engine::Arma || !needs_console)
            .then(|| self.label.replace("turn", super::transport::turn_noun(engine)))
    }
}

const fn sends(keys: &'static [&'static str], label: &'static str, message: fn() -> Message) -> Shortcut {
    Shortcut { keys, label, effect: Effect::Send(message) }
}

const fn everywhere(keys: &'static [&'static str], label: &'static str, message: fn() -> Message) -> Shortcut {
    Shortcut { keys, label, effect: Effect::Everywhere(message) }
}

pub const SHORTCUTS: &[Shortcut] = &[
    everywhere(&[" ", "k"], "Play or pause", || Message::TogglePlay),
    everywhere(&["ArrowRight"], "Next frame", || Message::Move(Request::StepFrames(1))),
    everywhere(&["ArrowLeft"], "Previous frame", || Message::Move(Request::StepFrames(-1))),
    everywhere(&[".", "Shift+ArrowRight"], "Next turn", || Message::Move(Request::StepTurn(Direction::Forward))),
    everywhere(&[",", "Shift+ArrowLeft"], "Previous turn", || Message::Move(Request::StepTurn(Direction::Back))),
    everywhere(&["n"], "Skip to the next thing that happens", || Message::Move(Request::SkipAhead)),
    everywhere(&["Home"], "First frame", || Message::Move(Request::Seek(1))),
    everywhere(&["End"], "Last frame", || Message::SeekEnd),
    everywhere(&["+", "="], "Faster", || Message::ShiftSpeed(1)),
    everywhere(&["-"], "Slower", || Message::ShiftSpeed(-1)),
    sends(&["t"], "Show or hide the timeline", || Message::ToggleDrawer(Drawer::Timeline)),
    everywhere(&["y"], "Explain why", || Message::tab(Tab::Why)),
    Shortcut { keys: &["/"], label: "Type in the console", effect: Effect::Press(|targets| &targets.console) },
    Shortcut { keys: &["e"], label: "Examples and drafts", effect: Effect::Press(|targets| &targets.examples) },
    Shortcut { keys: &["l"], label: "Lessons", effect: Effect::Press(|targets| &targets.lessons) },
    Shortcut { keys: &["o"], label: "Open files or a folder", effect: Effect::Press(|targets| &targets.open) },
    sends(&["d"], "Download the project", || Message::Download),
    Shortcut { keys: &["s"], label: "Share a link", effect: Effect::Press(|targets| &targets.share) },
    Shortcut { keys: &["?"], label: "This list", effect: Effect::Press(|targets| &targets.keys) },
];

/// Carries out a key's shortcut, and says whether it has one.
pub fn handler(send: Callback<Message>, targets: Targets, is_embedded: bool) -> impl Fn(String) -> bool {
    move |key| {
        if targets.claim.takes(&key) {
            return true;
        }
        let Some(shortcut) = SHORTCUTS.iter().find(|shortcut| shortcut.keys.contains(&key.as_str())) else {
            return false;
        };
        match shortcut.effect {
            Effect::Everywhere(message) => send.emit(message()),
            _ if is_embedded => return false,
            Effect::Send(message) => send.emit(message()),
            Effect::Press(target) => {
                if let Some(control) = target(&targets).cast::<HtmlElement>() {
                    control.focus().ok();
                    control.click();
                }
            }
        }
        true
    }
}

/// A key as it is printed on a keyboard.
pub fn legend(key: &str) -> String {
    match key {
        " " => "Space".into(),
        _ if key.len() == 1 => key.to_uppercase(),
        _ => key
            .replace("ArrowRight", "→")
            .replace("ArrowLeft", "←")
            .replace("ArrowUp", "↑")
            .replace("ArrowDown", "↓")
            .replace('+', " "),
    }
}
