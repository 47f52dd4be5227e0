//! What stands above the lanes: frames, markers, and a view's own strip.

use ecow::{EcoString, eco_format};

use super::{Frames, Marker, Scale, Sheet, Step, Strip, stretch_of};
use crate::features::zquest::first_step;
use crate::session::output::shortened;
use crate::session::protocol::Location;
use tickscope_analysis::insight::timeline::Stretch;
use tickscope_base::clock::Nanos;
use tickscope_model::scenario::{ActionKind, Buttons, Freeze, GameAction, HordeAction};
use tickscope_model::trace::FrameDetail;

/// Markers of a kind that are fewer pixels apart are shown as one.
const MARKER_WIDTH: f32 = 7.0;

impl Sheet<'_> {
    /// Frames that start in the same `pixels` are taken together.
    pub(super) fn frames(&self, scale: Scale, pixels: Nanos) -> Vec<Frames> {
        let (frames, column) = (&self.run.trace.frames()[..self.index.frames() as usize], scale.column() * pixels);
        let mut first = frames.partition_point(|frame| frame.start <= scale.shown.start).max(2) - 1;
        let mut all = Vec::new();
        while let Some(frame) = frames.get(first).filter(|frame| frame.start < scale.shown.end()) {
            let edge = (frame.start / column + 1) * column;
            let next = first + frames[first..].partition_point(|frame| frame.start < edge);
            let (numbers, end) = (first as u32..next as u32, stretch_of(&frames[next - 1]).end());
            // Narrow ones keep to whole columns, or they would overlap into stripes.
            let snap = |time| if end - frame.start < 3 * column { time / column * column } else { time };
            all.push(Frames {
                across: scale.across(snap(frame.start), snap(end)),
                peak: self.index.peak(numbers.clone()),
                numbers,
            });
            first = next;
        }
        all
    }

    pub(super) fn strip(&self, frame: u32, stops: &[Stretch]) -> Option<Strip> {
        if let Some(FrameDetail::Zquest(detail)) = self.run.detail_of(frame) {
            let steps = (first_step(frame)..).zip(&detail.steps).map(|(stop, step)| Step {
                across: self.scale.across(step.at, stops[stop as usize].end()),
                point: step.point,
                label: step.label.into(),
                is_skipped: step.skipped_work.is_some() && !step.is_partly_done,
                stop,
            });
            return Some(Strip::Steps(steps.collect()));
        }
        let peak = self.index.peak(0..self.index.frames());
        Some(peak.units).filter(|&most| most > 0).map(|most| Strip::Hordes { most })
    }

    pub(super) fn markers(&self) -> Vec<Marker> {
        let mut markers: Vec<Marker> = Vec::new();
        let mut add = |frame: u32, is_finding, text: &dyn Fn() -> EcoString, location: Option<&Location>| {
            let start = self.run.trace.frames().get(frame as usize).map(|frame| frame.start);
            let Some(start) = start.filter(|start| self.scale.shown.holds(*start)) else { return };
            let x = self.scale.x(start);
            match markers.last_mut().filter(|last| last.is_finding == is_finding && (x - last.x).abs() < MARKER_WIDTH) {
                Some(last) => last.others += 1,
                None => {
                    markers.push(Marker { x, frame, is_finding, text: text(), others: 0, location: location.cloned() });
                }
            }
        };
        for action in &self.run.scenario.actions {
            add(action.frame, false, &|| shortened(&describe(&action.kind)), None);
        }
        for finding in &self.run.findings.list.items {
            add(finding.frame, true, &|| finding.message.replace("`", ""), finding.location.as_ref());
        }
        markers
    }
}

fn describe(action: &ActionKind) -> EcoString {
    match action {
        ActionKind::Console { code, .. } => eco_format!("Console: {code}"),
        ActionKind::UseAction { title, .. } => eco_format!("Action: {title}"),
        ActionKind::Fire { event, .. } => eco_format!("Event: {event}"),
        ActionKind::StandIn { name, result } => eco_format!("{name} gives {result}"),
        ActionKind::Join(_) => "Player joined".into(),
        ActionKind::Leave(name) => eco_format!("{name} left"),
        ActionKind::Fps(fps) => eco_format!("Frame rate set to {fps} FPS"),
        ActionKind::Hold(Buttons(0)) => "Buttons released".into(),
        ActionKind::Hold(held) => {
            let names = Buttons::NAMES.iter().enumerate().filter(|(bit, _)| held.holds(Buttons(1 << bit)));
            names.fold("Holding".into(), |text, (_, name)| text + " " + *name)
        }
        ActionKind::Freeze(Freeze::None) => "Freeze ended".into(),
        ActionKind::Freeze(_) => "Freeze began".into(),
        ActionKind::Warp => "Warp".into(),
        ActionKind::Game(GameAction::Save) => "Game saved".into(),
        ActionKind::Game(GameAction::F6) => "F6 pressed".into(),
        ActionKind::Game(GameAction::Win) => "Game won".into(),
        ActionKind::Suspend { index, on } => eco_format!("Game->Suspend[{index}] set to {on}"),
        ActionKind::Horde(action) => match action {
            HordeAction::Create { .. } => "Horde created".into(),
            HordeAction::Edit { controller, .. } => eco_format!("{controller} edited"),
            HordeAction::Pause(controller) => eco_format!("{controller} paused"),
            HordeAction::Resume(controller) => eco_format!("{controller} resumed"),
            HordeAction::Stop(controller) => eco_format!("{controller} stopped"),
            HordeAction::Remove(controller) => eco_format!("{controller} removed"),
            HordeAction::MovePlayer { .. } => "Player moved".into(),
            HordeAction::Kill(_) => "Unit killed".into(),
            HordeAction::TakeOver(_) => "Payload taken over".into(),
        },
    }
}
