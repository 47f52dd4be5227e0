//! Pointers, the wheel and keys, as Perfetto has them.

use web_sys::Element;
use yew::prelude::*;

use super::selection::{Target, target};
use super::{Point, Props, Timeline};
use crate::features::timeline::{Pick, Zoom};
use crate::session::protocol::Family;
use tickscope_analysis::insight::timeline::Stretch;

pub const ZOOM_STEP: f64 = 1.6;
/// A pointer that moves fewer pixels has clicked.
const SLACK: f32 = 4.0;

/// For the list of keys.
pub const KEYS: &[(&str, &[&str])] = &[
    ("Zoom in or out", &["w", "s"]),
    ("Pan", &["a", "d"]),
    ("Fit the selection, or else the frame", &["f"]),
    ("Show the whole run", &["0"]),
    ("Select the previous or next turn", &["←", "→"]),
    ("Select in the lane above or below", &["↑", "↓"]),
    ("Open or close the selected family", &["x"]),
    ("Select nothing", &["Esc"]),
];

pub enum Input {
    Resize(Point),
    ResizeOverview(Point),
    Scroll,
    Press(Touch),
    /// A press on the overview.
    Brush(Touch),
    Slide(Touch),
    SlideOverview(Touch),
    Release(Touch),
    Cancel,
    Leave,
    Zoom(f64),
    /// By a share of the width.
    Pan(f64),
    PanPixels(f64),
    Fit(Zoom),
    FitSelection,
    /// An index into the selection's neighbours.
    Step(usize),
    /// Or else the selection's.
    Toggle(Option<Family>),
    Clear,
}

#[derive(Clone, Copy)]
pub struct Drag {
    kind: Kind,
    /// The pointer, and where it was pressed or, with two, where it is.
    first: (i32, f32),
    second: Option<(i32, f32)>,
    /// What was shown then.
    shown: Stretch,
    has_moved: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Measure,
    Pan,
    Brush,
    /// Of the overview's window.
    Carry,
}

/// A key that the timeline takes is kept from the page's own shortcuts.
pub fn key(event: KeyboardEvent) -> Option<Input> {
    if event.ctrl_key() || event.meta_key() || event.alt_key() {
        return None;
    }
    let input = match event.key().as_str() {
        "ArrowLeft" => Input::Step(0),
        "ArrowRight" => Input::Step(1),
        "ArrowUp" => Input::Step(2),
        "ArrowDown" => Input::Step(3),
        "Escape" => Input::Clear,
        other => letter(other)?,
    };
    event.prevent_default();
    Some(input)
}

/// The keys that work while the timeline is open, even without the focus. The arrows would otherwise step frames.
pub fn letter(key: &str) -> Option<Input> {
    Some(match key {
        "w" | "W" => Input::Zoom(ZOOM_STEP),
        "s" | "S" => Input::Zoom(1.0 / ZOOM_STEP),
        "a" | "A" => Input::Pan(-0.15),
        "d" | "D" => Input::Pan(0.15),
        "f" | "F" => Input::FitSelection,
        "x" | "X" => Input::Toggle(None),
        "0" => Input::Fit(Zoom::Run),
        _ => return None,
    })
}

/// A plain turn of the wheel is left to scroll the lanes. A pinch on a touchpad comes as small turns with Ctrl.
pub fn wheel(event: WheelEvent) -> Option<Input> {
    let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 16.0 };
    let (across, down) = (event.delta_x() * unit, event.delta_y() * unit);
    let input = if event.ctrl_key() || event.meta_key() {
        let turn = (down * 0.01).clamp(-0.4, 0.4);
        Input::Zoom((2.0 - turn) / (2.0 + turn))
    } else if across.abs() > down.abs() {
        Input::PanPixels(across)
    } else {
        event.shift_key().then_some(Input::PanPixels(down))?
    };
    event.prevent_default();
    Some(input)
}

/// It is read as the event arrives. Yew may update later, when an event in a shadow root has lost its target.
#[derive(Clone, Copy)]
pub struct Touch {
    id: i32,
    point: Point,
    pans: bool,
}

pub fn touch(event: &PointerEvent) -> Touch {
    let pans = event.shift_key() || event.button() == 1 || event.pointer_type() == "touch";
    Touch { id: event.pointer_id(), point: [event.offset_x() as f32, event.offset_y() as f32], pans }
}

pub fn grab(event: &PointerEvent) -> Option<Touch> {
    let target = event.target_dyn_into::<Element>().filter(|_| event.button() <= 1)?;
    target.set_pointer_capture(event.pointer_id()).ok();
    Some(touch(event))
}

impl Timeline {
    pub(super) fn take(&mut self, input: Input, props: &Props) {
        let (view, shown) = (props.view(), props.shown());
        let selected = view.selected.as_ref();
        match input {
            Input::Resize(size) => self.size = size,
            Input::ResizeOverview(size) => self.overview_size = size,
            Input::Scroll => {
                self.scroll = self.scroller.cast::<Element>().map_or(0, |scroller| scroller.scroll_top()) as f32;
                self.point_at(self.pointer, props);
            }
            Input::Press(touch) => self.press(touch, if touch.pans { Kind::Pan } else { Kind::Measure }, shown),
            Input::Brush(touch) => {
                let is_on_window = shown.length < view.end && shown.holds(self.time_in_run(touch.point[0], props));
                self.press(touch, if is_on_window { Kind::Carry } else { Kind::Brush }, shown);
            }
            Input::Slide(touch) if self.drag.is_none() => self.point_at(Some(touch.point), props),
            Input::Slide(touch) | Input::SlideOverview(touch) => self.slide(touch, props),
            Input::Release(touch) => match self.drag.take().filter(|drag| !drag.has_moved).map(|drag| drag.kind) {
                Some(Kind::Measure | Kind::Pan) => {
                    self.measured = None;
                    self.click(touch.point, props);
                }
                Some(_) => props.show(shown.placing(self.time_in_run(touch.point[0], props), 0.5), true),
                None => {}
            },
            Input::Cancel => self.drag = None,
            Input::Leave => self.point_at(None, props),
            Input::Zoom(factor) => {
                let mut marks = selected.map(|slice| slice.time).into_iter().chain([view.playhead]);
                let mark = marks.find(|mark| shown.holds(mark.start)).map(|mark| shown.share(mark.at(0.5)).min(1.0));
                let pointed = self.pointer.map(|[x, _]| f64::from(x / self.size[0]));
                let zoomed = shown.zoomed(factor, pointed.or(mark).unwrap_or(0.5));
                props.show(zoomed, props.look.has_panned || (pointed.is_some() && !zoomed.holds(view.playhead.start)));
            }
            Input::Pan(share) => props.show(shown.placing(shown.start, -share), true),
            Input::PanPixels(pixels) => self.take(Input::Pan(pixels / f64::from(self.size[0])), props),
            Input::Fit(zoom) => props.change(move |look| (look.zoom, look.has_panned) = (Some(zoom), false)),
            Input::FitSelection => match self.measured.or(selected.map(|slice| slice.time)) {
                Some(time) => props.show(time.zoomed(0.8, 0.5), true),
                None => self.take(Input::Fit(Zoom::Frame), props),
            },
            Input::Step(way) => {
                self.measured = None;
                self.point_at(None, props);
                if let Some(pick) = selected.map_or(Some(Pick::AtPlayhead), |slice| slice.neighbours[way]) {
                    self.select(pick, props);
                }
            }
            Input::Toggle(family) => {
                let Some(family) = family.or(selected.map(|slice| slice.family)) else { return };
                props.change(move |look| match look.expanded.iter().position(|open| *open == family) {
                    Some(index) => _ = look.expanded.remove(index),
                    None => look.expanded.push(family),
                });
            }
            Input::Clear => {
                (self.measured, self.errand) = (None, None);
                props.change(|look| look.selected = None);
            }
        }
    }

    fn press(&mut self, touch: Touch, kind: Kind, shown: Stretch) {
        let finger = (touch.id, touch.point[0]);
        self.drag = Some(match self.drag {
            Some(drag) if kind == Kind::Pan && drag.first.0 != finger.0 => {
                Drag { second: Some(finger), has_moved: true, ..drag }
            }
            _ => Drag { kind, first: finger, second: None, shown, has_moved: false },
        });
    }

    fn slide(&mut self, Touch { id, point, .. }: Touch, props: &Props) {
        let (Some(drag), width) = (&mut self.drag, self.size[0]) else { return };
        let (x, share) = (point[0], |x: f32| f64::from(x / width));
        if let Some(second) = &mut drag.second {
            let (moving, still) =
                if second.0 == id { (&mut second.1, drag.first.1) } else { (&mut drag.first.1, second.1) };
            let apart = |x: f32| f64::from((x - still).abs().max(20.0));
            drag.shown = drag.shown.zoomed(apart(x) / apart(std::mem::replace(moving, x)), share(still));
            return props.show(drag.shown, true);
        }
        drag.has_moved |= (x - drag.first.1).abs() > SLACK;
        let Drag { kind, first: (_, from), shown, has_moved: true, .. } = *drag else { return };
        match kind {
            Kind::Measure => {
                self.measured = Some(Stretch::between(shown.at(share(from)), shown.at(share(x).clamp(0.0, 1.0))));
            }
            Kind::Pan => props.show(shown.placing(shown.at(share(from)), share(x)), true),
            Kind::Brush => {
                props.show(Stretch::between(self.time_in_run(from, props), self.time_in_run(x, props)), true)
            }
            Kind::Carry => {
                props.show(shown.placing(self.time_in_run(x, props), shown.share(self.time_in_run(from, props))), true)
            }
        }
    }

    /// At a pixel of the overview.
    fn time_in_run(&self, x: f32, props: &Props) -> u64 {
        Stretch::between(0, props.view().end).at(f64::from(x / self.overview_size[0]).clamp(0.0, 1.0))
    }

    fn point_at(&mut self, point: Option<Point>, props: &Props) {
        self.pointer = point;
        let hovered = match point.and_then(|point| target(props.view(), self.camera(props), point)) {
            Some(Target::Lane(pick)) => Some(pick),
            _ => None,
        };
        if hovered != props.look.hovered {
            props.change(move |look| look.hovered = hovered);
        }
    }
}
