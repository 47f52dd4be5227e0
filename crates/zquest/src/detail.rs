//! What a probe adds to a frame: who changed which value, and the world after each step. It only reads the game.

use std::rc::Rc;

use ecow::EcoString;
use rustc_hash::FxHashMap;

use super::Engine;
use super::game::{Flags, Game};
use super::script::Script;
use tickscope_base::ScriptId;
use tickscope_base::fixed::Fixed;
use tickscope_base::source::Span;
use tickscope_model::trace::FrameDetail;
use tickscope_model::trace::scene::Scene;
use tickscope_model::trace::zquest::{Change, Instance, ZquestFrame};

/// Past this many values compared in a frame, a step's changes are found only at its end, with no script named.
const MOST_COMPARISONS: usize = 2_000_000;

#[derive(Clone)]
pub struct Detail {
    pub frame: ZquestFrame,
    /// As the last step left it.
    pub scene: Rc<Scene>,
    /// As last seen.
    values: Vec<(EcoString, Fixed)>,
    comparisons: usize,
}

impl Game {
    pub fn describe(&self, script: &Script, span: Option<Span>) -> Instance {
        Instance { script: script.id, name: script.name.clone(), slot: script.slot, wait: self.wait_of(script), span }
    }

    fn scene(&self) -> Scene {
        self.world.scene(&|object| self.scripts.by_carrier.get(&object)?.1)
    }
}

impl Engine {
    pub(super) fn begin_detail(&mut self) {
        let game = &self.game;
        let scripts = game.scripts.all().iter().map(|script| {
            let declared = Some(game.program.scripts[script.declaration].span);
            game.describe(script, script.coroutine.as_ref().map_or(declared, |paused| self.machine.span_of(paused)))
        });
        let values = self.watched();
        let frame = ZquestFrame {
            start_up: if self.frame() == 1 { game.recorder.start_up.clone() } else { Vec::new() },
            scripts: scripts.collect(),
            values: values.clone(),
            held: game.world.held,
            ..ZquestFrame::default()
        };
        let detail = Detail { frame, scene: Rc::new(game.scene()), values, comparisons: 0 };
        self.game.recorder.detail = Some(Box::new(detail));
    }

    pub(super) fn note_changes(&mut self, by: Option<ScriptId>) {
        if self.game.recorder.detail.as_ref().is_some_and(|detail| detail.comparisons < MOST_COMPARISONS) {
            self.compare_values(by);
        }
    }

    pub(super) fn end_step_detail(&mut self) {
        if self.game.recorder.detail.is_none() {
            return;
        }
        self.compare_values(None);
        let scene = self.game.scene();
        let Some(detail) = &mut self.game.recorder.detail else { return };
        if *detail.scene != scene {
            detail.scene = Rc::new(scene);
        }
        if let Some(step) = detail.frame.steps.last_mut() {
            step.scene = detail.scene.clone();
            step.is_partly_done &= step.skipped_work.is_some();
        }
    }

    pub(super) fn finish_detail(&mut self) -> Option<FrameDetail> {
        self.end_step_detail();
        let game = &mut self.game;
        let frame = game.recorder.detail.take()?.frame;
        let suspended = (0..Flags::COUNT).filter(|index| game.suspended.get(*index)).map(|index| index as u8).collect();
        Some(FrameDetail::Zquest(ZquestFrame {
            mode: game.moment.mode,
            freeze: game.freezes.main(),
            suspended,
            ..frame
        }))
    }

    fn watched(&self) -> Vec<(EcoString, Fixed)> {
        let mut values = Vec::new();
        self.game.world.watched(&mut values);
        let globals = self.game.program.globals.iter().enumerate().filter(|(_, global)| !global.is_array);
        values.extend(globals.map(|(index, global)| (global.name.clone(), self.machine.global(index))));
        values
    }

    fn compare_values(&mut self, by: Option<ScriptId>) {
        let values = self.watched();
        let Some(detail) = &mut self.game.recorder.detail else { return };
        detail.comparisons += values.len();
        let Some(step) = detail.frame.steps.last_mut().filter(|_| values != detail.values) else { return };
        let mut earlier: FxHashMap<_, _> = detail.values.iter().map(|(name, value)| (name, *value)).collect();
        for (name, value) in &values {
            if earlier.remove(name) != Some(*value) {
                step.changes.push(Change { name: name.clone(), value: Some(*value), by });
            }
        }
        let gone = detail.values.iter().filter(|(name, _)| earlier.contains_key(name));
        step.changes.extend(gone.map(|(name, _)| Change { name: name.clone(), value: None, by }));
        detail.values = values;
    }
}
