//! What must hold of hordes, whatever their options and whatever a person or a script does to them.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use tickscope::scenario::HordeOption::*;
use tickscope::scenario::{
    Action, ActionKind, HordeAction, HordeTick, MachineName, OptionChanges, Scenario, TerrainKind,
};
use tickscope::trace::horde::{Decision, Ending, HordeFrame, HordeState};
use tickscope::trace::{FrameDetail, FrameRecord, Probe};

use crate::replay::{assert_replays, without_detail};
use crate::{records, script, seeded};

const FRAMES: u32 = 80;

const INIT: &str = "FF_horror_fnc_spawnFX = compile 'hint str _this';
    fly = { [_this, [900, 900, 0], [['flightTime', 0.4]], selectRandom (entities 'Logic')] call FF_horror_fnc_flyingSpawn };
    finish = { private _job = selectRandom keys FF_horror_spawnJobs;
        for '_i' from 1 to 2 do { [_job, _this] call FF_horror_fnc_spawnFinish } }";

const LINES: [&str; 8] = [
    "'Walker' call fly",
    "selectRandom allUnits call fly",
    "true call finish",
    "false call finish",
    "deleteVehicle selectRandom (allUnits + entities 'Logic')",
    "call FF_horror_fnc_spawnTick",
    "hint str FF_horror_spawnJobs; FF_horror_spawnJobs = nil; call FF_horror_fnc_spawnTick; FF_horror_spawnJobs = createHashMap",
    "for '_i' from 1 to 140 do { ['Walker', [_i, 0, 0], [['flightTime', 1]]] call FF_horror_fnc_flyingSpawn }",
];

fn options() -> impl Strategy<Value = OptionChanges> {
    let ranges = [
        (Waves, 3.0),
        (WaveSize, 20.0),
        (LaunchInterval, 0.2),
        (WaveDelay, 0.5),
        (MaxAlive, 12.0),
        (Radius, 300.0),
        (Attempts, 5.0),
        (FlightTime, 2.0),
        (EffectTime, 1.0),
    ];
    let numbers = ranges.map(|(option, most)| (Just(option), -0.2 * most..most));
    numbers.prop_map(|numbers| OptionChanges { pool: Some("A=2,B".into()), numbers: numbers.into() })
}

fn create() -> impl Strategy<Value = HordeAction> {
    ([700.0..1300.0, 700.0..1300.0], options())
        .prop_map(|(position, options)| HordeAction::Create { position, options })
}

fn action() -> impl Strategy<Value = ActionKind> {
    let horde = prop_oneof![
        create(),
        (1..6_u32, options())
            .prop_map(|(controller, options)| HordeAction::Edit { controller: controller.into(), options }),
        (1..6_u32).prop_map_into().prop_map(HordeAction::Pause),
        (1..6_u32).prop_map_into().prop_map(HordeAction::Resume),
        (1..6_u32).prop_map_into().prop_map(HordeAction::Stop),
        (1..60_u32).prop_map_into().prop_map(HordeAction::Kill),
        (1..40_u32).prop_map_into().prop_map(HordeAction::TakeOver),
    ];
    let console = (prop::sample::select(&LINES[..]), prop::bool::weighted(0.2)).prop_map(|(code, is_client)| {
        ActionKind::Console {
            code: code.into(),
            machine: if is_client { MachineName::Client(1) } else { MachineName::Server },
        }
    });
    prop_oneof![12 => horde.prop_map(ActionKind::Horde), 6 => console, 1 => Just(ActionKind::Join([950.0, 950.0]))]
}

fn scenario() -> impl Strategy<Value = Scenario> {
    let first = prop_oneof![3 => prop::collection::vec(create(), 1..6), 1 => prop::collection::vec(create(), 31..35)];
    let later = prop::collection::vec((2..FRAMES, action()), 0..30);
    (first, later, 4.0..30.0, any::<[bool; 2]>(), 0..1000_u64).prop_map(|(first, later, fps, flags, seed)| {
        let first = first.into_iter().map(|action| (1, ActionKind::Horde(action)));
        let mut actions: Vec<_> = first.chain(later).map(|(frame, kind)| Action { frame, kind }).collect();
        actions.sort_by_key(|action| action.frame);
        let mut scenario = Scenario { actions, fps, seed, ..script(INIT, FRAMES) };
        scenario.arma.horde_tick = if flags[0] { HordeTick::Scheduled } else { HordeTick::PerFrame };
        scenario.arma.world.terrain = if flags[1] { TerrainKind::Island } else { TerrainKind::Flat };
        (scenario.arma.world.kill_rate, scenario.arma.world.headless_clients) = (2.0, 1);
        scenario
    })
}

fn hordes(record: &FrameRecord) -> &HordeFrame {
    let Some(FrameDetail::Arma(frame)) = &record.detail else { panic!("the frame was not probed") };
    frame.horde.as_ref().unwrap()
}

/// Each frame after the first, with the hordes as the frame before left them.
fn changes(records: &[FrameRecord]) -> impl Iterator<Item = (&HordeFrame, &HordeFrame)> {
    records[1..].windows(2).map(|pair| (hordes(&pair[0]), hordes(&pair[1])))
}

/// Leaves only the pass to launch and land.
fn without_scripts(mut scenario: Scenario) -> Scenario {
    scenario.actions.retain(|action| matches!(action.kind, ActionKind::Horde(_)));
    scenario
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn no_cap_is_passed(scenario in scenario()) {
        let records = records(&scenario, Probe::HORDES);
        for (before, after) in changes(&records) {
            let active = after.controllers.iter().filter(|it| matches!(it.state, HordeState::Running | HordeState::Paused));
            prop_assert!(active.count() <= 32 && after.jobs.len() <= 128);
            for (old, new) in before.controllers.iter().zip(&after.controllers) {
                // An edit may lower the limit to below what is alive, and then nothing is added.
                let limit = (old.options[MaxAlive].max(new.options[MaxAlive]) as u32).max(old.living + old.incoming);
                prop_assert!(new.living + new.incoming <= limit, "{:?}", new);
                let pending = after.jobs.iter().filter(|job| job.controller == Some(new.number));
                prop_assert_eq!(pending.count() as u32, new.incoming);
            }
        }
        for record in &records[1..] {
            let (totals, controllers) = (record.summary.horde, &hordes(record).controllers);
            let sum = controllers.iter().fold([0; 3], |sum, it| [sum[0] + it.living, sum[1] + it.incoming, sum[2] + it.skipped]);
            prop_assert_eq!([totals.living, totals.incoming, totals.skipped], sum);
        }
    }

    #[test]
    fn a_controller_launches_once_in_a_pass_at_most(scenario in scenario()) {
        for (before, after) in changes(&records(&without_scripts(scenario), Probe::HORDES)) {
            for (old, new) in before.controllers.iter().zip(&after.controllers) {
                let launched = after.jobs.iter().filter(|job| job.controller == Some(new.number) && !before.jobs.contains(job));
                let done = (launched.map(|job| job.id).collect::<Vec<_>>(), new.skipped - old.skipped);
                prop_assert_eq!(done, match new.decision.filter(|_| before.pass != after.pass) {
                    Some(Decision::Launched { job }) => (vec![job], 0),
                    Some(Decision::Skipped { .. }) => (vec![], 1),
                    _ => (vec![], 0),
                });
            }
        }
    }

    #[test]
    fn a_stopped_controller_creates_no_unit(scenario in scenario()) {
        let records = records(&scenario, Probe::HORDES);
        let mut doomed = BTreeSet::new();
        for (before, after) in changes(&records) {
            for stopped in before.controllers.iter().filter(|it| it.state == HordeState::Stopped) {
                let now = &after.controllers[stopped.number as usize - 1];
                prop_assert!(now.state == HordeState::Stopped && now.living <= stopped.living && now.incoming <= stopped.incoming);
                doomed.extend(before.jobs.iter().filter(|job| job.controller == Some(stopped.number)).map(|job| job.id));
            }
            let mut endings = after.pass.iter().flat_map(|pass| &pass.ended);
            prop_assert!(endings.all(|(job, ending)| *ending != Ending::Landed || !doomed.contains(job)));
        }
    }

    #[test]
    fn every_job_ends_exactly_once(mut scenario in scenario()) {
        let stops = (1..70).map(|number| ActionKind::Horde(HordeAction::Stop(number.into())));
        scenario.actions.extend(stops.chain([ActionKind::Fps(2.0)]).map(|kind| Action { frame: FRAMES, kind }));
        // Long enough for a scheduled tick to work off a pass that creates 128 units.
        scenario.frames += 300;
        let records = records(&scenario, Probe::HORDES);
        let (mut endings, mut closings, mut newest) = (BTreeMap::new(), BTreeMap::new(), 0);
        for record in &records[1..] {
            newest = hordes(record).jobs.iter().map(|job| job.id).fold(newest, u32::max);
            for pass in hordes(record).pass.iter().filter(|pass| pass.frame == record.summary.number) {
                pass.ended.iter().for_each(|(job, _)| *endings.entry(*job).or_insert(0) += 1);
                pass.closed.iter().for_each(|job| *closings.entry(*job).or_insert(0) += 1);
            }
        }
        let once_each: BTreeMap<_, _> = (1..=newest.max(endings.len() as u32)).map(|job| (job, 1)).collect();
        prop_assert_eq!((&endings, &closings), (&once_each, &once_each));
    }
}

proptest! {
    #![proptest_config(seeded(5))]

    #[test]
    fn clones_probes_and_collections_change_nothing(scenario in scenario()) {
        let scenario = Scenario { frames: 40, ..scenario };
        assert_replays(&scenario);
        let probed = records(&scenario, Probe::HORDES).into_iter().map(without_detail);
        prop_assert!(probed.eq(records(&scenario, Probe::OFF)));
    }
}

#[test]
fn the_pass_is_a_turn_only_once_there_is_a_horde() {
    let text = "sleep 0.25; ['create', [1000, 1000, 0], []] call FF_horror_fnc_hordeControl";
    let records = records(&script(text, 22), Probe::HORDES);
    let passes: Vec<_> = records.iter().filter(|record| record.summary.unscheduled_time > 0).collect();
    assert_eq!(passes.iter().map(|record| record.summary.number).collect::<Vec<_>>(), [16, 21]);
    for record in passes {
        let pass = hordes(record).pass.as_ref().unwrap();
        assert_eq!((pass.gap, pass.cost / 1_000), (100_000_000, record.summary.unscheduled_time / 1_000));
    }
}
