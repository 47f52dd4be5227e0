//! What holds between machines for any seed, frame rates, latency and jitter.

use proptest::prelude::*;
use serde_json::json;
use tickscope::report::{self, Run};
use tickscope::scenario::Scenario;
use tickscope::simulation::Simulation;
use tickscope::trace::network::MachineId;
use tickscope::trace::{FrameRecord, Probe, Trace};

/// Every machine sends numbered calls to all, tells one other machine a secret, and at last lists those that it knows.
const CHATTER: &str = r#"
heard = { hint format ["heard %1 %2", remoteExecutedOwner, _this] };
private _secret = format ["secret%1", clientOwner];
missionNamespace setVariable [_secret, [clientOwner, createHashMapFromArray [["code", { _this + 1 }]]]];
sleep 0.1;
[3, 2] select (clientOwner == 3) publicVariableClient _secret;
for "_i" from 1 to 12 do { _i remoteExecCall ["heard", 0]; sleep random 0.03; _junk = [_i] apply { str _x } };
sleep 1;
hint format ["knows %1", [2, 3, 4, 5, 6] select { !isNil format ["secret%1", _x] }];
"#;

prop_compose! {
    fn missions()(
        seed in any::<u32>(),
        rates in prop::array::uniform3(10..120_u32),
        (latency, jitter) in (0..150_u32, 0..150_u32),
        join in 2..40_u32,
    ) -> Scenario {
        let scenario = json!({
            "version": 1, "seed": seed, "fps": rates[0], "frames": 1000, "files": { "init.sqf": CHATTER },
            "actions": [{ "frame": join, "join": [1010, 1000] }],
            "arma": {
                "mode": "dedicated",
                "network": { "latencyMs": latency, "jitterMs": jitter },
                "machines": { "client 1": { "fps": rates[1] }, "client 2": { "fps": rates[2], "cpuScale": 3 } },
                "world": { "players": [[1000, 1000], [1005, 1000]], "headlessClients": 1 },
            },
        });
        Scenario::from_json(&scenario.to_string()).unwrap()
    }
}

fn lines(run: &Run, machine: MachineId, word: &str) -> Vec<String> {
    let log = run.trace().machine(machine).unwrap().log();
    log.iter().filter_map(|entry| entry.text.strip_prefix(word)).map(String::from).collect()
}

fn records(simulation: &mut Simulation, count: u32) -> Vec<FrameRecord> {
    (0..count).map(|_| simulation.step(Probe::OFF)).collect()
}

proptest! {
    #![proptest_config(crate::seeded(12))]

    #[test]
    fn a_link_keeps_its_order_and_loses_nothing(scenario in missions()) {
        let run = report::run(&scenario);
        let wanted: Vec<_> = (1..=12).map(|number| number.to_string()).collect();
        for receiver in 0..4 {
            for sender in 2..=6 {
                prop_assert_eq!(&lines(&run, MachineId(receiver), &format!("heard {sender} ")), &wanted);
            }
        }
        let latency = scenario.arma.network.latency_ms as u64 * 1_000_000;
        for (_, delivery) in run.trace().deliveries() {
            let message = &delivery.message;
            let links = [message.origin.machine, message.to].iter().filter(|end| **end != MachineId::SERVER).count();
            prop_assert!(message.arrives >= message.origin.at + links as u64 * latency);
            prop_assert!(delivery.at >= message.arrives);
        }
    }

    #[test]
    fn no_machine_has_what_was_not_sent_to_it(scenario in missions()) {
        let run = report::run(&scenario);
        // The server's id is 2, client 1's is 3, and so on through the headless client to the joiner.
        for (machine, known) in [(0, "[2,3]"), (2, "[5]"), (3, "[4]"), (4, "[6]")] {
            prop_assert_eq!(lines(&run, MachineId(machine), "knows "), [known]);
        }
        prop_assert!(lines(&run, MachineId(1), "knows ")[0].starts_with("[2,3,4,5"));
    }

    #[test]
    fn a_replay_from_a_checkpoint_equals_the_run(scenario in missions(), at in 1..50_u32) {
        let (mut simulation, start_up) = Simulation::start(&scenario);
        let mut trace = Trace::new();
        [start_up].into_iter().chain(records(&mut simulation, at)).for_each(|record| trace.push(record));
        let mut checkpoint = simulation.clone();
        checkpoint.collect_eagerly();
        let rest = records(&mut simulation, 40);
        prop_assert_eq!(&records(&mut checkpoint, 40), &rest);

        let counts = |trace: &Trace| {
            let frames: Vec<_> = trace.machines().map(|(_, own)| (own.last_frame(), own.log().len())).collect();
            (frames, trace.deliveries().len(), trace.machine_infos().to_vec())
        };
        let wanted = counts(&trace);
        rest.into_iter().for_each(|record| trace.push(record));
        trace.truncate(at);
        prop_assert_eq!(counts(&trace), wanted);
    }
}

#[test]
fn the_limit_on_players_counts_those_that_are_only_named() {
    let with =
        |mode: &str| json!({ "version": 1, "files": {}, "arma": { "mode": mode, "machines": { "client 100": {} } } });
    assert_eq!(Scenario::from_json(&with("dedicated").to_string()).unwrap().roster().machines().count(), 101);
    assert!(
        Scenario::from_json(&with("hosted").to_string()).unwrap_err().to_string().contains("more than 100 players")
    );
}
