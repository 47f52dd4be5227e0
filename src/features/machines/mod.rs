//! The machines of an Arma mission at a glance, and the queue that stands beside the chosen one's.

pub mod roster;
#[cfg(test)]
mod tests;
mod traffic;
#[cfg(target_arch = "wasm32")]
pub(crate) mod ui;
mod view;

pub use roster::are_several;
pub use view::*;

use super::arma::{self, ArmaView};
use crate::session::protocol::Viewport;
use crate::session::run::Run;
use crate::session::scene::Scene;
use tickscope_base::clock::SECOND;
use tickscope_model::scenario::MachineName;
use tickscope_model::trace::FrameDetail;
use tickscope_model::trace::network::MachineId;

/// With `is_summary`, it speaks of the last second and not of one frame.
pub(crate) fn view(shown: Scene, is_summary: bool, viewport: &Viewport) -> Option<MachinesView> {
    let run = shown.run;
    let tile = |(id, (name, joins_in))| tile(run, MachineId(id), name, joins_in, is_summary);
    are_several(&run.scenario).then(|| MachinesView {
        tiles: (0..).zip(roster::arrivals(&run.scenario)).map(tile).collect(),
        traffic: if is_summary { traffic::last_second(run) } else { traffic::now(run) },
        beside: viewport.beside.filter(|it| *it != shown.machine).and_then(|it| beside(run, it, is_summary, viewport)),
    })
}

fn tile(run: &Run, machine: MachineId, name: MachineName, joins_in: u32, is_summary: bool) -> Tile {
    let step = run.frame();
    let left_in = run.trace.machine_infos().get(machine.index()).and_then(|info| info.left_in);
    let presence = match (run.scene(machine, step), left_in) {
        (Some(scene), _) => {
            let second = scene.last_second();
            let frames = if is_summary { second } else { &second[second.len() - 1..] };
            let (count, sum) = (frames.len() as u64, |part: fn(&_) -> u64| frames.iter().map(part).sum::<u64>());
            Presence::Here {
                fps: ((SECOND * count) as f64 / sum(|frame| frame.length).max(1) as f64).round() as u32,
                budget_percent: (sum(|frame| frame.scheduled_time) / count * 100 / tickscope_arma::BUDGET).min(100)
                    as u8,
            }
        }
        (None, Some(frame)) if frame <= step => Presence::Left(frame),
        (None, _) => Presence::Joins(joins_in),
    };
    let last = run.trace.frame_at(machine, step);
    let mut diagnostics = run.trace.machine(machine).into_iter().flat_map(|own| own.diagnostics());
    Tile { name, presence, has_error: diagnostics.any(|it| it.diagnostic.is_error() && Some(it.first_frame) <= last) }
}

fn beside(run: &Run, machine: MachineId, is_summary: bool, viewport: &Viewport) -> Option<ArmaView> {
    let scene = run.scene(machine, run.frame()).filter(|_| !viewport.on_map)?;
    let FrameDetail::Arma(detail) = run.detail_on(machine, scene.frame)? else { return None };
    let viewport = Viewport { rows: viewport.rows_beside.clone(), ..Viewport::default() };
    Some(if is_summary { arma::summary(scene, detail, &viewport) } else { arma::frame(scene, detail, None, &viewport) })
}
