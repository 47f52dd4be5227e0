//! What the hordes did, in plain words.

use super::{ControllerRow, Reason, Step};
use tickscope_base::clock::to_seconds;
use tickscope_model::scenario::HordeOption;
use tickscope_model::trace::horde::{Controller, Decision, Ending, History, HordeState, HordeTotals, OBSTACLES, Pass};

const NO_PLACE: &str = "no place";
const MOST_SPOKEN: usize = 3;

pub fn state_name(state: HordeState) -> &'static str {
    match state {
        HordeState::Running => "Running",
        HordeState::Paused => "Paused",
        HordeState::Stopped => "Stopped",
        HordeState::Complete => "Complete",
    }
}

/// The state counts before the decision, which may be from a pass before the state changed. With `is_steady`, a launch
/// and the wait after it read the same.
pub fn reason(controller: &Controller, history: &History, is_steady: bool) -> Reason {
    let mut reason = latest(controller, history, is_steady);
    let names_obstacles = controller.state == HordeState::Running && reason.brief == NO_PLACE;
    if controller.skipped > 0 && !names_obstacles {
        reason.full += &format!(" It skipped {} for want of a place: {}.", controller.skipped, history.obstacles());
        if history.launched == 0 {
            (reason.brief, reason.is_stalled) = (NO_PLACE.into(), true);
        }
    }
    reason
}

fn latest(controller: &Controller, history: &History, is_steady: bool) -> Reason {
    let calm = |brief: &str, full: &str| Reason { brief: brief.into(), full: full.into(), is_stalled: false };
    let stalled = |brief: &str, full: &str| Reason { is_stalled: true, ..calm(brief, full) };
    let decision = match (controller.state, controller.incoming) {
        (HordeState::Running, _) => controller.decision,
        (HordeState::Paused, _) => return calm("no launches", "No new launches. Flights under way still land."),
        (HordeState::Stopped, 0) => return calm("for good", "Stopped for good. Its living units stay."),
        (HordeState::Stopped, _) => return calm("cancelling", "The next pass cancels its flights. Living units stay."),
        (HordeState::Complete, _) => return calm("all waves done", "Its last wave has ended."),
    };
    // Since the pass, a unit may have died or the limit been raised.
    let has_room = f64::from(controller.living + controller.incoming) < controller.options[HordeOption::MaxAlive];
    match decision.filter(|decision| !(has_room && *decision == Decision::AtLivingLimit)) {
        None | Some(Decision::NotRunning) => calm("awaits a pass", "Waiting for the next pass."),
        Some(Decision::LaunchInterval { .. }) if history.was_skipped => {
            stalled(NO_PLACE, &format!("Skipped: no place to land ({}).", history.obstacles()))
        }
        Some(Decision::Launched { .. } | Decision::LaunchInterval { .. }) if is_steady => {
            calm("launching", "Launching one at a time, as its interval and the passes allow.")
        }
        Some(Decision::Launched { job }) => calm("launched", &format!("Launched job {job}, its one for this pass.")),
        Some(Decision::LaunchInterval { left }) => {
            let left = to_seconds(left);
            calm(&format!("next in {left:.2} s"), &format!("No launch: {left:.2} s of its interval was left."))
        }
        Some(Decision::WaveDelay { left }) => {
            let left = to_seconds(left);
            calm(&format!("wave in {left:.1} s"), &format!("No launch: the next wave begins in {left:.1} s."))
        }
        Some(Decision::Landing) => calm("landing", "No launch: the last wave is in the air."),
        Some(Decision::AtLivingLimit) => {
            let limit = controller.options[HordeOption::MaxAlive];
            stalled("at its limit", &format!("No launch: at its limit of {limit}, until a unit dies."))
        }
        Some(Decision::AtJobCap) => stalled("job cap", "No launch: the job table is full."),
        Some(Decision::Skipped { rejections }) => {
            stalled(NO_PLACE, &format!("Skipped: no place to land ({}).", list(&rejections, &OBSTACLES)))
        }
    }
}

pub fn steps(pass: &Pass, controllers: &[Controller]) -> [Step; 3] {
    let mut endings = [0; 5];
    for (_, ending) in &pass.ended {
        endings[match ending {
            Ending::Landed => 0,
            Ending::PayloadDied => 1,
            Ending::TakenOver => 2,
            Ending::ControllerStopped => 3,
            Ending::Cancelled => 4,
        }] += 1;
    }
    let mut decisions = [0; 5];
    for decision in controllers.iter().filter_map(|controller| controller.decision) {
        decisions[match decision {
            Decision::Launched { .. } => 0,
            Decision::Skipped { .. } => 1,
            Decision::AtJobCap => 2,
            Decision::AtLivingLimit => 3,
            Decision::LaunchInterval { .. } | Decision::WaveDelay { .. } => 4,
            Decision::NotRunning | Decision::Landing => continue,
        }] += 1;
    }
    let step = |counts: &[u32], words: &[&str], did_something, nothing: &str| {
        let text = list(counts, words);
        Step { text: if text.is_empty() { nothing.into() } else { text }, did_something }
    };
    let ended = ["landed", "died", "taken over", "cancelled by a stop", "cancelled"];
    let decided = ["launched", "skipped", "at the job cap", "at the limit", "not yet due"];
    [
        step(&endings, &ended, !pass.ended.is_empty(), "none due"),
        step(&[pass.closed.len() as u32], &["removed"], !pass.closed.is_empty(), "none due"),
        step(&decisions, &decided, decisions[0] + decisions[1] > 0, "nothing to launch"),
    ]
}

pub fn spoken(controllers: &[ControllerRow], totals: HordeTotals, jobs: usize) -> String {
    let HordeTotals { living, incoming, skipped } = totals;
    let mut text = format!("{living} living, {incoming} incoming, {skipped} skipped. Pending jobs: {jobs}.");
    for row in controllers.iter().take(MOST_SPOKEN) {
        text += &format!(" Horde {}: {}. {}", row.number, state_name(row.state), row.reason.full);
    }
    if controllers.len() > MOST_SPOKEN {
        text += &format!(" And {} more.", controllers.len() - MOST_SPOKEN);
    }
    text
}

/// Such as "2 landed, 1 died". Noughts are left out.
fn list(counts: &[u32], words: &[&str]) -> String {
    let parts = counts.iter().zip(words).filter(|(count, _)| **count > 0);
    parts.map(|(count, word)| format!("{count} {word}")).collect::<Vec<_>>().join(", ")
}
