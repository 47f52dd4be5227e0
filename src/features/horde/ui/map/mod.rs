//! The horde map, and what a pointer or the keyboard can do on it.

mod chrome;
mod input;

use std::rc::Rc;

use input::Input;
pub use input::KEYS;
use yew::prelude::*;

use crate::features::horde::picture::camera::{Camera, Point};
use crate::features::horde::picture::gesture::Gesture;
use crate::features::horde::picture::ground::Ground;
use crate::features::horde::picture::targets::{Target, Tool, nearest};
use crate::features::horde::picture::{in_focus, overlay, words};
use crate::picture::{Area, Picture};
use crate::web::app::Message;
use crate::web::canvas::Canvas;
use tickscope_base::clock::Nanos;
use tickscope_model::scenario::{HordeOption, OptionChanges, TerrainKind};
use tickscope_model::trace::horde::HordeFrame;

/// How many pixels from a target still count as on it.
const REACH: f32 = 14.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub frame: Rc<HordeFrame>,
    pub game_time: Nanos,
    pub terrain: TerrainKind,
    pub seed: u64,
    pub selected: Option<u32>,
    /// `None` shows the form of a new horde.
    pub on_select: Callback<Option<u32>>,
    /// Whether the frame is the server's.
    pub is_server: bool,
    /// For a controller that is placed, or why none can be.
    pub new_options: Result<OptionChanges, String>,
    pub send: Callback<Message>,
}

pub struct HordeMap {
    surface: NodeRef,
    size: Point,
    frame: Rc<HordeFrame>,
    ground: Ground,
    backdrop: Rc<Picture>,
    /// Absent while the map fits the action by itself.
    camera: Option<Camera>,
    gesture: Gesture,
    tool: Tool,
    /// The one that "Move" moves.
    player: u32,
    aim: Option<Aim>,
    /// The time and the pixel of the latest click.
    clicked: Option<(f64, Point)>,
    /// For a screen reader. It changes only on the person's own input, so a running horde does not chatter.
    spoken: String,
}

#[derive(Clone, Copy)]
enum Aim {
    /// At this pixel.
    Pointer(Point),
    /// At this place, or on a target that it follows.
    Crosshair(Point, Option<Target>),
}

impl Component for HordeMap {
    type Message = Input;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let props = context.props();
        let (frame, ground) = (props.frame.clone(), Ground::survey(props.terrain, props.seed));
        Self {
            surface: NodeRef::default(),
            size: [400.0; 2],
            backdrop: Rc::new(ground.picture(max_slope(&frame, props))),
            frame,
            ground,
            camera: None,
            gesture: Gesture::default(),
            tool: Tool::Select,
            player: 1,
            aim: None,
            clicked: None,
            spoken: String::new(),
        }
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let (props, old_slope) = (context.props(), max_slope(&self.frame, old));
        self.frame = props.frame.clone();
        let (is_new_ground, slope) =
            ((props.terrain, props.seed) != (old.terrain, old.seed), max_slope(&self.frame, props));
        if is_new_ground {
            (self.ground, self.camera) = (Ground::survey(props.terrain, props.seed), None);
        }
        if is_new_ground || slope != old_slope {
            self.backdrop = Rc::new(self.ground.picture(slope));
        }
        if self.player as usize > self.frame.players.len() {
            self.player = 1;
        }
        if let (Some(Aim::Crosshair(_, Some(target))), Some((found, place))) = (self.aim, self.aimed(props)) {
            self.aim = Some(Aim::Crosshair(place, found.filter(|found| *found == target)));
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, input: Input) -> bool {
        self.take(input, context.props());
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link, camera) = (context.props(), context.link(), self.camera(context.props()));
        let picture = Rc::new(overlay(&self.frame, props.game_time, props.selected, camera));
        let (label, view) = (words::summary(&self.frame, props.is_server), Area { corner: [0.0; 2], size: self.size });
        html! {
            <div class="horde-map">
                { self.toolbar(context) }
                <div class="map-frame">
                    <div
                        class={classes!("map-surface", (self.tool != Tool::Select).then_some("armed"), self.camera.map(|_| "roaming"))}
                        ref={&self.surface} tabindex="0" role="application" aria-label="Map"
                        aria-description="Arrows move the crosshair, N and P jump between targets, 1 to 6 choose a tool, and Enter uses it."
                        onpointerdown={link.callback(input::placed(Input::Press))}
                        onpointermove={link.callback(input::placed(Input::Slide))}
                        onpointerup={link.callback(input::placed(Input::Release))}
                        onpointercancel={link.callback(Input::Cancel)}
                        onpointerleave={link.callback(Input::Leave)} onblur={link.callback(|_| Input::Blur)}
                        onwheel={link.callback(input::wheel)} onkeydown={link.batch_callback(input::key)}
                    >
                        <Backdrop picture={&self.backdrop} view={camera.area()} />
                        <Canvas class="map-marks" {label} {picture} {view} on_size={link.callback(Input::Resize)} />
                        { self.annotations(props) }
                    </div>
                    { self.zoom_buttons(context) }
                </div>
                { chrome::legend(props.is_server, max_slope(&self.frame, props)) }
                <p class="unseen" role="status">{ &self.spoken }</p>
            </div>
        }
    }
}

impl HordeMap {
    fn camera(&self, props: &Props) -> Camera {
        let fitted = || Camera::fitting(&props.frame, self.size);
        self.camera.map_or_else(fitted, |camera| Camera { size: self.size, ..camera })
    }

    /// The target that is aimed at and its place, or the bare place.
    fn aimed(&self, props: &Props) -> Option<(Option<Target>, Point)> {
        let camera = self.camera(props);
        let (place, followed) = match self.aim? {
            Aim::Pointer(pixel) => (camera.to_world(pixel), None),
            Aim::Crosshair(place, target) => (place, target),
        };
        let targets = self.tool.targets(&self.frame, props.game_time);
        let followed = targets.iter().find(|(target, _)| Some(*target) == followed).copied();
        let found = followed.or_else(|| nearest(&targets, place, REACH / camera.scale));
        Some(found.map_or((None, place), |(target, place)| (Some(target), place)))
    }

    fn describe(&self, (target, place): (Option<Target>, Point), props: &Props) -> [String; 2] {
        let about = target.and_then(|target| words::about_target(&self.frame, target, props.game_time));
        about.unwrap_or_else(|| words::about_ground(&self.ground.terrain, place))
    }
}

#[derive(Properties)]
struct BackdropProps {
    picture: Rc<Picture>,
    view: Area,
}

/// The terrain is too large to compare in every frame.
impl PartialEq for BackdropProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.picture, &other.picture) && self.view == other.view
    }
}

#[function_component]
fn Backdrop(BackdropProps { picture, view }: &BackdropProps) -> Html {
    html! { <div aria-hidden="true"><Canvas class="map-ground" label="Terrain" {picture} view={*view} /></div> }
}

fn max_slope(frame: &HordeFrame, props: &Props) -> Option<f32> {
    in_focus(frame, props.selected).map(|controller| controller.options[HordeOption::MaxSlope] as f32)
}
