//! Pointers, the wheel and keys.

use web_sys::Element;
use yew::prelude::*;

use super::chrome::TOOLS;
use super::{Aim, HordeMap, Props, REACH};
use crate::features::horde::picture::camera::{Point, distance, on_map};
use crate::features::horde::picture::targets::{Tool, ToolEffect, following};
use crate::features::horde::ui::DOUBLE_CLICK_MS;
use crate::web::app::Message;
use tickscope_model::scenario::{ActionKind, HordeAction};

pub const ZOOM_STEP: f32 = 1.5;

/// For the list of keys.
pub const KEYS: &[(&str, &[&str])] = &[
    ("Move the crosshair, further with Shift", &["←", "↑", "↓", "→"]),
    ("Next or previous target", &["n", "p"]),
    ("Choose a tool", &["1 to 6"]),
    ("Use the tool", &["Enter"]),
    ("Zoom in or out", &["Plus", "Minus"]),
    ("Fit the action", &["0"]),
    ("Put the tool and the crosshair away", &["Esc"]),
];

pub enum Input {
    Resize(Point),
    Press(PointerEvent, Point),
    Slide(PointerEvent, Point),
    Release(PointerEvent, Point),
    Cancel(PointerEvent),
    Leave(PointerEvent),
    Blur,
    /// By a factor, about a pixel or else the crosshair.
    Zoom(f32, Option<Point>),
    Fit,
    Pick(Tool),
    /// By pixels east and north.
    Nudge(Point),
    Jump {
        is_forward: bool,
    },
    Use,
    PutAway,
}

/// A key that the map takes is kept from the page's own shortcuts.
pub fn key(event: KeyboardEvent) -> Option<Input> {
    if event.ctrl_key() || event.meta_key() || event.alt_key() {
        return None;
    }
    let step = if event.shift_key() { 60.0 } else { 10.0 };
    let input = match event.key().as_str() {
        "ArrowLeft" => Input::Nudge([-step, 0.0]),
        "ArrowRight" => Input::Nudge([step, 0.0]),
        "ArrowUp" => Input::Nudge([0.0, step]),
        "ArrowDown" => Input::Nudge([0.0, -step]),
        "n" | "N" => Input::Jump { is_forward: true },
        "p" | "P" => Input::Jump { is_forward: false },
        "Enter" => Input::Use,
        "Escape" => Input::PutAway,
        "+" | "=" => Input::Zoom(ZOOM_STEP, None),
        "-" => Input::Zoom(1.0 / ZOOM_STEP, None),
        "0" => Input::Fit,
        other => Input::Pick(TOOLS.get(other.parse::<usize>().ok()?.checked_sub(1)?)?.tool),
    };
    event.prevent_default();
    Some(input)
}

pub fn wheel(event: WheelEvent) -> Input {
    event.prevent_default();
    // A pinch on a touchpad comes as small turns with Ctrl, and some wheels count in lines.
    let is_fine = event.ctrl_key() || event.delta_mode() != WheelEvent::DOM_DELTA_PIXEL;
    let turn = (event.delta_y() as f32 * if is_fine { 0.01 } else { 0.0015 }).clamp(-0.25, 0.25);
    Input::Zoom((2.0 - turn) / (2.0 + turn), Some(pixel(&event)))
}

/// Reads the place as the event arrives. Yew may update later, when an event in a shadow root has lost its target.
pub fn placed(input: fn(PointerEvent, Point) -> Input) -> impl Fn(PointerEvent) -> Input {
    move |event| {
        let at = pixel(&event);
        input(event, at)
    }
}

fn pixel(event: &MouseEvent) -> Point {
    [event.offset_x() as f32, event.offset_y() as f32]
}

impl HordeMap {
    pub(super) fn take(&mut self, input: Input, props: &Props) {
        let camera = self.camera(props);
        let (crosshair, followed) = match self.aim {
            Some(Aim::Crosshair(place, target)) => (place, target),
            _ => (camera.center, None),
        };
        match input {
            Input::Resize(size) => self.size = size,
            Input::Press(event, at) if event.button() == 0 => {
                self.surface.cast::<Element>().map(|surface| surface.set_pointer_capture(event.pointer_id()));
                self.gesture.press(event.pointer_id(), at);
            }
            Input::Slide(event, at) => {
                let dragged = self.gesture.slide(event.pointer_id(), at, camera);
                self.aim = dragged.is_none().then_some(Aim::Pointer(at));
                self.camera = dragged.or(self.camera);
            }
            Input::Release(event, at) => {
                if self.gesture.release(event.pointer_id()) {
                    self.aim = Some(Aim::Pointer(at));
                    let now = event.time_stamp();
                    let is_repeat = |(then, there)| now - then < DOUBLE_CLICK_MS && distance(there, at) < REACH / 2.0;
                    if !self.clicked.replace((now, at)).is_some_and(is_repeat) {
                        self.use_tool(props);
                    }
                }
            }
            Input::Cancel(event) => _ = self.gesture.release(event.pointer_id()),
            // A finger leaves as it lifts, and its tooltip should stay.
            Input::Leave(event) if event.pointer_type() != "touch" => {
                self.aim = self.aim.filter(|aim| matches!(aim, Aim::Crosshair(..)));
            }
            Input::Press(..) | Input::Leave(_) => {}
            Input::Blur => self.aim = None,
            Input::Zoom(factor, about) => {
                let about = about.unwrap_or(camera.to_screen(crosshair));
                self.camera = Some(camera.moved(about, about, factor));
            }
            Input::Fit => self.camera = None,
            Input::Pick(tool) => {
                (self.tool, self.clicked) = (tool, None);
                self.spoken = self.hint(props);
            }
            Input::Nudge(by) => {
                let metres = |pixels: f32| pixels * (1.0 / camera.scale).max(0.1);
                self.point_at(
                    Aim::Crosshair(on_map([0, 1].map(|axis| crosshair[axis] + metres(by[axis]))), None),
                    props,
                );
            }
            Input::Jump { is_forward } => {
                match following(&self.tool.targets(&self.frame, props.game_time), followed, is_forward) {
                    Some((target, place)) => self.point_at(Aim::Crosshair(place, Some(target)), props),
                    None => self.spoken = "This tool has no target.".into(),
                }
            }
            Input::Use if self.aim.is_none() => self.point_at(Aim::Crosshair(crosshair, None), props),
            Input::Use => self.use_tool(props),
            Input::PutAway => (self.tool, self.aim) = (Tool::Select, None),
        }
    }

    fn point_at(&mut self, aim: Aim, props: &Props) {
        self.aim = Some(aim);
        let (camera, Some(aimed)) = (self.camera(props), self.aimed(props)) else { return };
        if !camera.shows(camera.to_screen(aimed.1), -10.0) {
            self.camera = Some(camera.revealing(aimed.1));
        }
        self.spoken = self.describe(aimed, props).join(". ");
    }

    fn use_tool(&mut self, props: &Props) {
        let Some(aimed) = self.aimed(props) else { return };
        let [subject, detail] = self.describe(aimed, props);
        if let (Tool::Place, Err(reason)) = (self.tool, &props.new_options) {
            self.spoken.clone_from(reason);
            return props.on_select.emit(None);
        }
        let options = props.new_options.clone().unwrap_or_default();
        self.spoken = match self.tool.apply(&self.frame, aimed, self.player, &options) {
            ToolEffect::Act(action) => {
                let spoken = match action {
                    HordeAction::Kill(_) => format!("Kill: {subject}"),
                    HordeAction::TakeOver(_) => format!("Take over: {subject}"),
                    HordeAction::Create { .. } => format!("New controller at {detail}"),
                    _ => format!("Move to {detail}"),
                };
                props.send.emit(Message::Act(ActionKind::Horde(action)));
                spoken
            }
            ToolEffect::Join(position) => {
                props.send.emit(Message::Act(ActionKind::Join(position)));
                format!("New player at {detail}")
            }
            ToolEffect::Select(number) => {
                props.on_select.emit(Some(number));
                format!("Horde {number} selected")
            }
            ToolEffect::Choose(number) => {
                self.player = number;
                self.hint(props)
            }
            ToolEffect::Nothing => "Nothing here for this tool.".into(),
        };
    }
}
