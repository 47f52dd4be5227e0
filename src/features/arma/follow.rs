//! The one script that the person has chosen to keep track of.

use super::{Followed, ScriptRow, SleepTaken, TurnResult, rows};
use crate::session::output::shortened;
use crate::session::protocol::{Follow, Viewport};
use crate::session::scene::Scene;
use tickscope_base::ScriptId;
use tickscope_model::trace::arma::{ArmaFrame, Row};
use tickscope_model::trace::{Clock, TurnEnd};

/// How many frames and turns are searched for the last sleep, so that a view stays cheap in a long run.
const SEARCH_LIMIT: usize = 100_000;

pub fn find<'a>(frame: &'a ArmaFrame, viewport: &Viewport) -> Option<&'a Row> {
    let follow = viewport.follow.as_ref()?;
    rows(frame).chain(&frame.created).find(|row| match follow {
        Follow::Script(script) => row.script == *script,
        Follow::Named(name) => row.name == *name,
    })
}

pub fn describe(scene: Scene, viewport: &Viewport, found: Option<&Row>, row: Option<ScriptRow>) -> Option<Followed> {
    let (script, name) = match (found, viewport.follow.as_ref()?) {
        (Some(found), _) => (found.script, &found.name),
        (None, Follow::Script(script)) => (*script, &scene.trace.scripts().get(script.0 as usize)?.name),
        (None, Follow::Named(_)) => return None,
    };
    let is_pending = row.as_ref().is_some_and(|row| row.outcome == TurnResult::Pending);
    let last_sleep = last_sleep(scene, script, scene.frame - u32::from(is_pending));
    Some(Followed { name: shortened(name), family: scene.family(script), row, last_sleep })
}

/// The script's latest sleep that had ended by `frame`.
fn last_sleep(scene: Scene, script: ScriptId, frame: u32) -> Option<SleepTaken> {
    let created = scene.trace.scripts().get(script.0 as usize)?.created_frame;
    let (mut woke, mut searched) = (None, 0);
    for number in (created..=frame).rev() {
        let turns = scene.trace.turns(number);
        if let Some(turn) = turns.iter().find(|turn| turn.script == script) {
            if let (TurnEnd::Slept(sleep), Some((game_time, real_time))) = (turn.end, woke) {
                let now: u64 = if sleep.clock == Clock::Game { game_time } else { real_time };
                return Some(SleepTaken {
                    asked: sleep.asked,
                    took: (now + sleep.asked).saturating_sub(sleep.deadline),
                });
            }
            woke = (turn.end != TurnEnd::Terminated)
                .then(|| (scene.trace.frames()[number as usize].game_time, turn.start));
        }
        searched += 1 + turns.len();
        if searched > SEARCH_LIMIT {
            break;
        }
    }
    None
}
