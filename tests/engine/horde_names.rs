//! An action that the page recorded goes on naming its horde while the script is edited.

use tickscope::scenario::{Action, ActionKind, HordeAction, OptionChanges, Scenario, TerrainKind};
use tickscope::trace::horde::{HordeFrame, HordeState};
use tickscope::trace::{FrameDetail, Probe};

use crate::{records, script};

const ACTED: u32 = 200;

/// Each is a horde's place to the east, and its radius.
type Calls<'a> = &'a [(u32, u32)];

fn run(calls: Calls, action: Option<&HordeAction>) -> HordeFrame {
    let call = |(x, radius): &(u32, u32)| {
        format!("['create', [{x}, 500], [['radius', {radius}]]] call FF_horror_fnc_hordeControl;")
    };
    let frames = if action.is_some() { ACTED + 6 } else { ACTED };
    let mut scenario = script(&calls.iter().map(call).collect::<String>(), frames);
    scenario.arma.world.terrain = TerrainKind::Flat;
    let placed = HordeAction::Create { position: [1500.0, 500.0], options: OptionChanges::default() };
    let actions = [(5, Some(placed)), (ACTED + 1, action.cloned())].into_iter();
    scenario.actions = actions.filter_map(|(frame, it)| Some(Action { frame, kind: ActionKind::Horde(it?) })).collect();
    let stored = Scenario::from_json(&scenario.to_json()).unwrap();
    let Some(FrameDetail::Arma(frame)) = records(&stored, Probe::HORDES).pop().unwrap().detail else { panic!() };
    frame.horde.unwrap()
}

/// Pauses a horde by its number in `before`, and gives the hordes that are paused in `after`.
fn paused(before: Calls, number: u32, after: Calls) -> Vec<u32> {
    let pause = run(before, None).pin(HordeAction::Pause(number.into()));
    let controllers = run(after, Some(&pause)).controllers;
    controllers.iter().filter(|it| it.state == HordeState::Paused).map(|it| it.number).collect()
}

#[test]
fn a_placed_horde_stays_paused_as_the_script_gains_or_loses_a_create() {
    assert_eq!(paused(&[], 1, &[(300, 50)]), [2]);
    assert_eq!(paused(&[(300, 50)], 2, &[]), [1]);
}

#[test]
fn a_scripted_horde_is_followed_through_edits() {
    assert_eq!(paused(&[(300, 50)], 1, &[(600, 50), (300, 50)]), [2], "another ahead of it");
    assert_eq!(paused(&[(300, 50)], 1, &[(300, 60), (300, 50)]), [2], "another in the same place");
    assert_eq!(paused(&[(300, 50), (600, 50)], 1, &[(600, 50), (300, 50)]), [2], "swapped");
    assert_eq!(paused(&[(300, 50), (600, 50)], 2, &[(300, 50), (700, 80)]), [2], "moved and resized");
    assert_eq!(paused(&[(300, 50)], 1, &[(600, 50), (300, 80)]), [2], "resized, with another ahead");
    assert_eq!(paused(&[(300, 50); 3], 2, &[(300, 50); 3]), [2], "one of several alike");
    assert_eq!(paused(&[(300, 50), (300, 60)], 1, &[(300, 60)]), [0; 0], "deleted");
}

#[test]
fn a_kill_and_a_takeover_stay_with_their_horde() {
    let before = run(&[], None);
    let kill = before.pin(HordeAction::Kill(before.units[0].id.into()));
    let after = run(&[(300, 50)], Some(&kill));
    let has_first = |horde| after.units.iter().any(|unit| (unit.controller, unit.launch) == (Some(horde), 1));
    assert_eq!((has_first(1), has_first(2)), (true, false));

    let take = before.pin(HordeAction::TakeOver(before.jobs.last().unwrap().id.into()));
    let cancelled: Vec<_> = run(&[(300, 50)], Some(&take)).histories.iter().map(|it| it.cancelled).collect();
    assert_eq!(cancelled, [0, 1]);
}
