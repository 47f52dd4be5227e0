//! The game's buttons, on the keyboard and on screen.

use std::cell::RefCell;
use std::rc::Rc;

use yew::prelude::*;

use crate::web::widgets::{Icon, icon};
use tickscope_model::scenario::Buttons;

pub struct Binding {
    /// As [`Buttons::NAMES`] has it.
    name: &'static str,
    pub label: &'static str,
    /// As `KeyboardEvent.key` has them.
    pub keys: &'static [&'static str],
}

const fn bind(name: &'static str, label: &'static str, keys: &'static [&'static str]) -> Binding {
    Binding { name, label, keys }
}

/// The directions come first.
pub const BINDINGS: [Binding; 14] = [
    bind("up", "Up", &["ArrowUp", "w"]),
    bind("left", "Left", &["ArrowLeft", "a"]),
    bind("right", "Right", &["ArrowRight", "d"]),
    bind("down", "Down", &["ArrowDown", "s"]),
    bind("a", "A", &["z"]),
    bind("b", "B", &["x"]),
    bind("l", "L", &["q"]),
    bind("r", "R", &["e"]),
    bind("start", "Start", &["Enter"]),
    bind("map", "Map", &["m"]),
    bind("ex1", "Ex1", &["1"]),
    bind("ex2", "Ex2", &["2"]),
    bind("ex3", "Ex3", &["3"]),
    bind("ex4", "Ex4", &["4"]),
];

pub fn pad(hands: &Hands, is_paused: bool) -> Html {
    let button = |binding: &Binding, face: Html| {
        let bit = binding.bit();
        let (onpointerdown, release) = (
            hands.on(move |grip, event: PointerEvent| {
                grip.is_click_spent = !is_paused;
                if !is_paused && event.button() == 0 {
                    grip.latched = 0;
                    grip.down.push((Source::Pointer(event.pointer_id()), bit));
                }
            }),
            hands.on(|grip, event: PointerEvent| grip.release(&Source::Pointer(event.pointer_id()))),
        );
        let toggler = hands.clone();
        // A click with no pointer is a key's or a screen reader's, neither of which can hold a button down.
        let onclick = move |event: MouseEvent| {
            if event.detail() == 0 || !toggler.grip.borrow().is_click_spent {
                toggler.toggle(bit);
            }
        };
        html! {
            <button
                class={classes!("pad-button", format!("pad-{}", binding.name))} aria-label={binding.label}
                aria-pressed={hands.held.holds(Buttons(bit)).to_string()}
                title={if is_paused { "While paused, it stays down until the next click" } else { "Hold to press" }}
                {onpointerdown} onpointerup={&release} onpointerout={&release} onpointercancel={&release} {onclick}
                oncontextmenu={|event: MouseEvent| event.prevent_default()}
            >
                { face }
            </button>
        }
    };
    let (directions, others) = BINDINGS.split_at(4);
    html! {
        <div class="pad" role="group" aria-label="Game buttons">
            <div class="pad-cross">{ for directions.iter().map(|each| button(each, icon(Icon::TurnForward))) }</div>
            <div class="pad-others">{ for others.iter().map(|each| button(each, each.label.into())) }</div>
        </div>
    }
}

impl Binding {
    fn bit(&self) -> u16 {
        Buttons::named(self.name).unwrap_or_default().0
    }
}

/// A pad cannot be pushed both ways, so a direction lets go of the one across from it.
fn opposites(buttons: u16) -> u16 {
    let bit = |name| Buttons::named(name).unwrap_or_default().0;
    let pairs = [("up", "down"), ("down", "up"), ("left", "right"), ("right", "left")];
    pairs.into_iter().filter(|(one, _)| buttons & bit(one) != 0).fold(0, |all, (_, other)| all | bit(other))
}

/// Turns what the person holds into `hold` actions. Their first press takes over from any recorded hold.
#[derive(Clone)]
pub struct Hands {
    pub grip: Rc<RefCell<Grip>>,
    /// In the frame on screen, which may lag behind the grip.
    pub held: Buttons,
    pub hold: Callback<Buttons>,
}

#[derive(Default)]
pub struct Grip {
    down: Vec<(Source, u16)>,
    /// Left down by a click.
    latched: u16,
    /// Whether the coming click ends a press that has already had its effect.
    is_click_spent: bool,
}

#[derive(PartialEq)]
enum Source {
    /// By `KeyboardEvent.code`, which Shift does not change between down and up.
    Key(String),
    Pointer(i32),
}

impl Grip {
    fn pressed(&self) -> u16 {
        self.down.iter().fold(0, |all, (_, bit)| all | bit)
    }

    fn release(&mut self, source: &Source) {
        self.down.retain(|(each, _)| each != source);
    }
}

impl Hands {
    pub fn on_key_down(&self) -> Callback<KeyboardEvent> {
        self.on(|grip, event: KeyboardEvent| {
            let key = event.key();
            let is_bound = |binding: &&Binding| binding.keys.iter().any(|each| each.eq_ignore_ascii_case(&key));
            let is_chord = event.ctrl_key() || event.meta_key() || event.alt_key();
            let Some(binding) = BINDINGS.iter().find(is_bound).filter(|_| !is_chord) else { return };
            // This also keeps the key from the playground's shortcuts.
            event.prevent_default();
            if !event.repeat() {
                grip.down.push((Source::Key(event.code()), binding.bit()));
            }
        })
    }

    pub fn on_key_up(&self) -> Callback<KeyboardEvent> {
        self.on(|grip, event: KeyboardEvent| grip.release(&Source::Key(event.code())))
    }

    pub fn on_blur(&self) -> Callback<FocusEvent> {
        self.on(|grip, _| grip.down.retain(|(source, _)| matches!(source, Source::Pointer(_))))
    }

    fn on<E: 'static>(&self, change: impl Fn(&mut Grip, E) + 'static) -> Callback<E> {
        let hands = self.clone();
        Callback::from(move |event| {
            let mut grip = hands.grip.borrow_mut();
            let before = grip.pressed();
            change(&mut grip, event);
            let (pressed, latched) = (grip.pressed(), grip.latched & hands.held.0);
            grip.latched &= !(pressed | opposites(pressed));
            drop(grip);
            if pressed != before {
                hands.hold.emit(Buttons(pressed | (latched & !opposites(pressed))));
            }
        })
    }

    fn toggle(&self, bit: u16) {
        let pressed = self.grip.borrow().pressed();
        let latched = (self.held.0 & !pressed & !opposites(bit)) ^ bit;
        self.grip.borrow_mut().latched = latched;
        self.hold.emit(Buttons(pressed | latched));
    }
}
