//! What lies at a point, and what selecting it sets going.

use super::{Point, Props, Timeline};
use crate::features::timeline::picture::{Camera, FRAMES, LANE, RULER, header_height};
use crate::features::timeline::{Frames, Marker, Pick, Step, Strip, View};
use crate::features::why::Subject;
use crate::session::protocol::{Location, Request, Spot};
use crate::web::app::Message;

/// How many pixels from a turn or a marker still count as on it.
const REACH: f32 = 6.0;
/// Under this width the panes are stacked, and going to the editor would scroll the timeline away.
const NARROW: f32 = 640.0;

pub enum Target<'a> {
    Marker(&'a Marker),
    Frames(&'a Frames),
    Step(&'a Step),
    Lane(Pick),
}

pub fn target(view: &View, camera: Camera, [x, y]: Point) -> Option<Target<'_>> {
    if y >= header_height(view) {
        let (row, time) = (((y - camera.lane_top(view, 0)) / LANE) as u32, camera.time(x));
        return Some(Target::Lane(Pick::Near { row, time, reach: camera.time(x + REACH).saturating_sub(time) }));
    }
    let moved = camera.moved(view);
    if let Some(marker) = view.markers.iter().rfind(|marker| y < RULER && (moved(marker.x) - x).abs() <= REACH) {
        return Some(Target::Marker(marker));
    }
    match &view.strip {
        Some(Strip::Steps(steps)) if y >= RULER + FRAMES => {
            steps.iter().find(|step| (moved(step.across[0])..moved(step.across[1])).contains(&x)).map(Target::Step)
        }
        _ => {
            // A spike may be one pixel wide, and is what the person is aiming at.
            let is_near =
                |frames: &&Frames| (moved(frames.across[0]) - 2.0..moved(frames.across[1]) + 2.0).contains(&x);
            let spike =
                view.frames.iter().filter(is_near).find(|frames| frames.peak.overran && frames.numbers.len() > 1);
            spike.or(view.frames.iter().rfind(|frames| moved(frames.across[0]) <= x)).map(Target::Frames)
        }
    }
}

/// A selection takes two answers: one says which turn it is, and one from its frame gives the playhead's number for it.
#[derive(Clone, Copy)]
pub enum Errand {
    Identify(Pick),
    Arrive(Pick),
}

impl Timeline {
    pub(super) fn click(&mut self, point: Point, props: &Props) {
        let go = |request| props.send.emit(Message::Move(request));
        match target(props.view(), self.camera(props), point) {
            Some(Target::Lane(pick)) => self.select(pick, props),
            Some(Target::Marker(marker)) => {
                go(Request::Seek(marker.frame));
                self.reveal(marker.location.as_ref(), props);
            }
            Some(Target::Frames(frames)) => {
                props.send.emit(Message::Visit(Spot { frame: frames.peak.longest, ..Spot::default() }));
                explain(Subject::Frame, props);
            }
            Some(Target::Step(step)) => {
                go(Request::SelectTurn(Some(step.stop)));
                explain(step.point.map_or(Subject::Frame, Subject::Point), props);
            }
            None => {}
        }
    }

    pub(super) fn select(&mut self, pick: Pick, props: &Props) {
        self.errand = Some(Errand::Identify(pick));
        props.change(move |look| look.selected = Some(pick));
        self.run_errand(props);
    }

    pub(super) fn run_errand(&mut self, props: &Props) {
        let view = props.view();
        let is_answered =
            |(Errand::Identify(pick) | Errand::Arrive(pick)): &mut Errand| view.look.selected == Some(*pick);
        let Some(errand) = self.errand.take_if(is_answered) else { return };
        let Some(slice) = &view.selected else { return props.change(|look| look.selected = None) };
        let pick = slice.pick;
        if let Errand::Identify(_) = errand {
            props.change(move |look| look.selected = Some(pick));
            props.send.emit(Message::Visit(Spot { machine: slice.machine, frame: slice.frame, turn: None }));
            explain(Subject::Script(slice.script), props);
            self.reveal(slice.location.as_ref(), props);
            self.bring_into_view(slice.time, props);
            if self.pointer.is_none() {
                self.scroll_to(slice.row, view);
            }
        }
        match slice.stop {
            Some(stop) => props.send.emit(Message::Move(Request::SelectTurn(Some(stop)))),
            None => self.errand = Some(Errand::Arrive(pick)),
        }
    }

    fn reveal(&self, location: Option<&Location>, props: &Props) {
        if let Some(location) = location.filter(|location| location.in_project && self.size[0] >= NARROW) {
            props.send.emit(Message::Reveal(location.clone()));
        }
    }
}

fn explain(subject: Subject, props: &Props) {
    props.send.emit(Message::look(move |viewport| viewport.why.subject = Some(subject)));
}
