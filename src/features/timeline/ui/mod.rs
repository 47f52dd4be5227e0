//! The timeline panel. What it shows lives in the viewport; this holds only the gesture in progress.

mod chrome;
mod input;
mod selection;
mod words;

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use crate::features::timeline::picture::{Camera, LANE, header_height, overview, picture};
use crate::features::timeline::{Look, View, Zoom};
use crate::picture::Area;
use crate::session::protocol;
use crate::web::app::{App, Message};
use crate::web::canvas::Canvas;
use crate::web::keys::{KeyClaim, KeyTaker};
pub use input::KEYS;
use input::{Drag, Input, grab, touch};
use selection::Errand;
use tickscope_analysis::insight::timeline::Stretch;

type Point = [f32; 2];

pub fn panel(app: &App) -> Html {
    let Some(page) = app.view.clone().filter(|view| view.tools.timeline.is_some()) else { return html! {} };
    let (look, playing) = (app.viewport.timeline.clone(), app.playing && !app.has_ended());
    html! { <Timeline {page} {look} {playing} keys={app.targets.claim.clone()} send={&app.send} /> }
}

#[derive(PartialEq, Properties)]
struct Props {
    page: Rc<protocol::View>,
    look: Look,
    playing: bool,
    keys: KeyClaim,
    send: Callback<Message>,
}

impl Props {
    fn view(&self) -> &View {
        self.page.tools.timeline.as_deref().expect("the panel is made only for a view with a timeline")
    }

    /// What the person last asked for, without waiting for the worker, unless that is moving it with the playhead.
    fn shown(&self) -> Stretch {
        match self.look.zoom {
            Some(Zoom::Stretch(asked))
                if !self.playing || self.look.has_panned || self.look.zoom != self.view().look.zoom =>
            {
                asked.within(self.view().end)
            }
            _ => self.view().shown,
        }
    }

    fn change(&self, change: impl FnOnce(&mut Look) + 'static) {
        self.send.emit(Message::look(|viewport| change(&mut viewport.timeline)));
    }

    fn show(&self, stretch: Stretch, has_panned: bool) {
        let end = self.view().end;
        let zoom = if stretch.length >= end { Zoom::Run } else { Zoom::Stretch(stretch.within(end)) };
        self.change(move |look| (look.zoom, look.has_panned) = (Some(zoom), has_panned));
    }
}

#[derive(Default)]
struct Timeline {
    scroller: NodeRef,
    size: Point,
    overview_size: Point,
    scroll: f32,
    pointer: Option<Point>,
    drag: Option<Drag>,
    measured: Option<Stretch>,
    errand: Option<Errand>,
    _keys: Option<Rc<KeyTaker>>,
}

impl Component for Timeline {
    type Message = Input;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let (link, scroller) = (context.link().clone(), NodeRef::default());
        let drawn = scroller.clone();
        let take = move |key: String| {
            let is_open = drawn.cast::<Element>().is_some_and(|scroller| scroller.client_height() > 0);
            input::letter(&key).filter(|_| is_open).map(|input| link.send_message(input)).is_some()
        };
        let _keys = Some(context.props().keys.hold(take.into()));
        Self { scroller, size: [2.0; 2], overview_size: [2.0; 2], _keys, ..Self::default() }
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let (props, view) = (context.props(), context.props().view());
        if let Some(Zoom::Stretch(_)) = props.look.zoom {
            if props.playing && !old.playing {
                props.show(old.shown(), false);
            } else if old.playing && !props.playing && !props.look.has_panned {
                // It stays where following the playhead has brought it.
                props.show(view.shown, false);
            } else if !props.playing && self.errand.is_none() && view.playhead != old.view().playhead {
                self.bring_into_view(view.playhead, props);
            }
        }
        self.run_errand(props);
        true
    }

    fn update(&mut self, context: &Context<Self>, input: Input) -> bool {
        self.take(input, context.props());
        true
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let (props, first) = (context.props(), (self.scroll / LANE) as u32);
        let count = ((self.size[1] - header_height(props.view())) / LANE) as u32 + 3;
        let wanted = (self.size[0] as u32, first.saturating_sub(1)..first + count);
        if wanted != (props.look.width, props.look.rows.clone()) {
            props.change(move |look| (look.width, look.rows) = wanted);
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let (view, camera) = (props.view(), self.camera(props));
        let area = |size| Area { corner: [0.0; 2], size };
        let hidden_lanes = (header_height(view) + view.lanes.total as f32 * LANE - self.size[1]).max(0.0);
        html! {
            <div class="timeline" aria-busy={(view.is_reading || view.look != props.look).to_string()}>
                { chrome::toolbar(props, link) }
                <div class="timeline-top">
                    <span>{ crate::web::format::plural(view.turns, "turn") }</span>
                    <div
                        class="timeline-overview" title="Drag to choose what is shown"
                        onpointerdown={link.batch_callback(|event| grab(&event).map(Input::Brush))}
                        onpointermove={link.callback(|event| Input::SlideOverview(touch(&event)))}
                        onpointerup={link.callback(|event| Input::Release(touch(&event)))} onpointercancel={link.callback(|_| Input::Cancel)}
                    >
                        <Canvas
                            class="timeline-canvas" label="The load over the whole run" view={area(self.overview_size)}
                            picture={Rc::new(overview(view, camera.shown, self.overview_size))}
                            on_size={link.callback(Input::ResizeOverview)}
                        />
                    </div>
                </div>
                <div
                    class="timeline-scroller" ref={&self.scroller} tabindex="0" role="application" aria-label="Turns"
                    aria-description="Arrows select a turn, W and S zoom, A and D pan, F fits, and X opens a family of scripts."
                    onscroll={link.callback(|_| Input::Scroll)} onkeydown={link.batch_callback(input::key)}
                >
                    <div class="timeline-stage">
                        { chrome::labels(props, camera, link) }
                        <div
                            class="timeline-surface"
                            onpointerdown={link.batch_callback(|event| grab(&event).map(Input::Press))}
                            onpointermove={link.callback(|event| Input::Slide(touch(&event)))}
                            onpointerup={link.callback(|event| Input::Release(touch(&event)))} onpointercancel={link.callback(|_| Input::Cancel)}
                            onpointerleave={link.callback(|_| Input::Leave)} onwheel={link.batch_callback(input::wheel)}
                            ondblclick={link.callback(|_| Input::FitSelection)}
                        >
                            <Canvas
                                class="timeline-canvas" label={words::summary(view)} view={area(self.size)}
                                picture={Rc::new(picture(view, camera, self.measured))} on_size={link.callback(Input::Resize)}
                            />
                            { chrome::tooltip(view, camera, self.pointer.filter(|_| self.drag.is_none())) }
                        </div>
                    </div>
                    <div ~style={format!("height: {hidden_lanes}px")} />
                </div>
            </div>
        }
    }
}

impl Timeline {
    fn camera(&self, props: &Props) -> Camera {
        Camera { shown: props.shown(), size: self.size, scroll: self.scroll }
    }

    fn bring_into_view(&self, time: Stretch, props: &Props) {
        let shown = props.shown();
        if matches!(props.look.zoom, Some(Zoom::Stretch(_))) && (time.end() < shown.start || time.start > shown.end()) {
            props.show(shown.placing(time.start, 0.3), true);
        }
    }

    fn scroll_to(&self, row: u32, view: &View) {
        let (top, room) = (row as f32 * LANE, self.size[1] - header_height(view));
        if let Some(scroller) = self.scroller.cast::<Element>() {
            scroller.set_scroll_top(self.scroll.max(top + LANE - room).min(top) as i32);
        }
    }
}
