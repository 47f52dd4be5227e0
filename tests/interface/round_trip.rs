use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use tickscope::scenario::{
    Action, ActionKind, ArmaSettings, Budget, MachineName, NewScripts, Scenario, SqsLimit, Ties,
};
use tickscope::scenario::{
    Buttons, EnemySetting, Freeze, QuestRule, Rules, SUSPENDS, Slot, SlotSetting, Start, ZquestSettings,
};
use tickscope::scenario::{Creation, HordeRef, PayloadRef, Scripted};
use tickscope::scenario::{HordeAction, HordeOption, HordeTick, OptionChanges, TerrainKind, WorldSettings};
use tickscope::scenario::{MachineSettings, Mode, NetworkSettings, NewScript, Schedule, TimerCut};
use tickscope::source::Place;

fn text() -> impl Strategy<Value = String> {
    vec(any::<char>(), 0..12).prop_map(String::from_iter)
}

fn position() -> impl Strategy<Value = [f64; 2]> {
    prop::array::uniform2(-100.0..2100.0)
}

prop_compose! {
    fn horde_action()(
        (position, id, has_pool) in (position(), 1..99_u32, any::<bool>()),
        (given, verb) in (prop::sample::subsequence(&HordeOption::ALL, 0..4), any::<Index>()),
    ) -> HordeAction {
        let numbers = given.into_iter().map(|option| (option, option.spec().least)).collect();
        let options = OptionChanges { pool: has_pool.then(|| "A=0.5, B".into()), numbers };
        let creation = Creation { position, options: options.clone() };
        let verbs = [
            HordeAction::Pause(HordeRef::Scripted(Scripted { number: id, of: id + 1, creation })),
            HordeAction::Remove(HordeRef::Placed(id)),
            HordeAction::Kill(PayloadRef { horde: Some(HordeRef::Placed(2)), number: id }),
            HordeAction::Create { position, options: options.clone() },
            HordeAction::Edit { controller: id.into(), options },
            HordeAction::Pause(id.into()),
            HordeAction::Resume(id.into()),
            HordeAction::Stop(id.into()),
            HordeAction::MovePlayer { player: id, position },
            HordeAction::Kill(id.into()),
            HordeAction::TakeOver(id.into()),
        ];
        verb.get(&verbs).clone()
    }
}

prop_compose! {
    fn world()(
        terrain in select(vec![TerrainKind::Island, TerrainKind::Flat, TerrainKind::Water]),
        (players, kill_rate, headless_clients) in (vec(position(), 0..3), 0.0..9.0, 0..3_u32),
        has_script in any::<bool>(),
    ) -> WorldSettings {
        WorldSettings { terrain, players, kill_rate, headless_clients, unit_script: has_script.then(|| "z.sqf".into()) }
    }
}

fn action() -> impl Strategy<Value = Action> {
    let machine = select(vec![MachineName::Server, MachineName::Client(1)]);
    let kind = prop_oneof![
        (text(), machine).prop_map(|(code, machine)| ActionKind::Console { code, machine }),
        (text(), prop::option::of(Just(MachineName::Client(2))))
            .prop_map(|(title, machine)| ActionKind::UseAction { title, machine }),
        position().prop_map(ActionKind::Join),
        Just(ActionKind::Leave(MachineName::Headless(1))),
        (1.0..=1000.0).prop_map(ActionKind::Fps),
        horde_action().prop_map(ActionKind::Horde),
    ];
    (1..5u32, kind).prop_map(|(frame, kind)| Action { frame, kind })
}

prop_compose! {
    fn arma()(
        budget in select(vec![Budget::Shared, Budget::PerScript]),
        sqs in select(vec![SqsLimit::Limited, SqsLimit::Uninterrupted]),
        new_scripts in select(vec![NewScripts::Back, NewScripts::Front]),
        ties in select(vec![Ties::Created, Ties::Shuffled]),
        headroom_ms in prop_oneof![Just(4.0), prop::num::f64::POSITIVE],
        cpu_scale in prop_oneof![Just(1.0), 0.001..=1000.0],
        background_load in prop_oneof![Just(0), 0..=1000u32],
        costs in btree_map(text(), 0.0..1e9, 0..3),
        horde_tick in select(vec![HordeTick::PerFrame, HordeTick::Scheduled]),
        (mode, latency_ms, fps) in (prop::option::of(select(vec![Mode::Hosted, Mode::Dedicated, Mode::SinglePlayer])), 0.0..500.0, prop::option::of(1.0..100.0)),
        world in prop_oneof![Just(WorldSettings::default()), world()],
    ) -> ArmaSettings {
        let (stand_ins, cost_rates) = (Default::default(), costs.clone());
        let network = NetworkSettings { latency_ms, jitter_ms: latency_ms / 2.0 };
        let machines = [(MachineName::Client(2), MachineSettings { fps, ..Default::default() })].into();
        let (mission, params, mods) = (Some("Dawn.Altis".into()), [("Delay".into(), 0.5)].into(), vec!["ace_main".into()]);
        let place = Place { file: "a.sqf".into(), line: 2, column: 3 };
        let schedule = Schedule {
            cuts: vec![TimerCut { machine: MachineName::Client(2), place, pass: 1 + background_load, turns: 2, stall_ms: background_load }],
            last: vec![NewScript { machine: MachineName::Server, name: "init.sqf".into(), number: 1 + background_load }],
            is_jip_reversed: mode.is_some(),
        };
        ArmaSettings { schedule, mode, network, machines, mission, params, mods, budget, sqs, new_scripts, ties, headroom_ms, cpu_scale, background_load, costs, cost_rates, stand_ins, horde_tick, world }
    }
}

prop_compose! {
    fn scenario()(
        (fps, frames, seed) in (1.0..=1000.0, 1..=u32::MAX, any::<u64>()),
        texts in vec(text(), 1..4),
        has_entry in any::<bool>(),
        arma in arma(),
        mut actions in vec(action(), 0..5),
    ) -> Scenario {
        actions.sort_by_key(|action| action.frame);
        let files = ["z.sqf", "Ä\\b.fsm", "a \"1\".hpp"].into_iter().zip(texts);
        let entry = has_entry.then(|| "z.sqf".into());
        Scenario { fps, frames, seed, entry, arma, actions, ..Scenario::from_files(files) }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_scenario_survives_being_stored(scenario in scenario()) {
        let read = Scenario::from_json(&scenario.to_json()).unwrap();
        prop_assert!(read.files.iter().eq(&scenario.files), "the files keep their order");
        prop_assert_eq!(read, scenario);
    }

    #[test]
    fn a_zquest_scenario_survives_being_stored(
        (held, suspend, on) in (0..1_u16 << Buttons::NAMES.len(), select(SUSPENDS), any::<bool>()),
        (script, count, x, init_d) in (text(), 0..=256_u32, -999..999, vec(-2e5..2e5, 0..=8)),
    ) {
        let enemy = EnemySetting { id: count, position: Some([1, x]), name: script.clone(), attributes: init_d.clone(), script: Some(script.clone()) };
        let setting = SlotSetting { script, slot: Some(Slot::Npc), count: Some(count), position: Some([x, 1]), init_d, exempt: on };
        let zquest = ZquestSettings { rules: Rules::Source, quest_rules: QuestRule::ALL.into(), start: Start::Saved, slots: vec![setting], enemies: vec![enemy] };
        let kinds = [
            ActionKind::Hold(Buttons(held)),
            ActionKind::Freeze(Freeze::Ffc),
            ActionKind::Warp,
            ActionKind::Suspend { index: suspend.0, on },
        ];
        let actions = kinds.map(|kind| Action { frame: 1, kind }).into();
        let scenario = Scenario { zquest, actions, ..Scenario::from_files([("a.zs", "")]) };
        prop_assert_eq!(scenario.fps, 60.0);
        prop_assert_eq!(Scenario::from_json(&scenario.to_json()).unwrap(), scenario);
    }

    #[test]
    fn damaged_json_is_read_or_refused_with_a_place(scenario in scenario(), at: Index, stray: char) {
        let mut json: Vec<_> = scenario.to_json().chars().collect();
        *at.get_mut(&mut json) = stray;
        if let Err(error) = Scenario::from_json(&String::from_iter(json)) {
            prop_assert!(error.position.is_some(), "{}", error);
        }
    }
}
