//! The scheduler's queue against a plain model that really keeps stamps and sorts by them.

use proptest::prelude::*;
use tickscope::trace::Probe;

use crate::{log_of, records, script, seeded};

const FRAMES: u32 = 40;

/// Each script repeats: print, one slow command of so many milliseconds, then a sleep of so many frames.
fn model(scripts: &[(u32, u32)]) -> Vec<(u32, String)> {
    struct Script {
        stamp: usize,
        wakes: u32,
        owes_sleep: bool,
    }
    let mut queue: Vec<_> = (0..scripts.len()).map(|stamp| Script { stamp, wakes: 0, owes_sleep: false }).collect();
    let (mut stamp, mut log) = (scripts.len(), Vec::new());
    for frame in 2..=FRAMES {
        let mut order: Vec<_> = (0..scripts.len()).collect();
        order.sort_by_key(|index| queue[*index].stamp);
        let mut spent = 0;
        for index in order {
            if spent >= 3 {
                break;
            }
            let (script, (work, sleep)) = (&mut queue[index], scripts[index]);
            if script.owes_sleep {
                (script.wakes, script.owes_sleep) = (frame + sleep, false);
            } else if frame >= script.wakes {
                log.push((frame, index.to_string()));
                spent += work;
                (script.wakes, script.owes_sleep) = (frame + sleep, spent >= 3);
            }
            stamp += 1;
            script.stamp = stamp;
        }
    }
    log
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn turns_follow_the_stamps(scripts in prop::collection::vec((0..4_u32, 0..5_u32), 1..12)) {
        let spawn = |(index, (work, sleep)): (usize, &(u32, u32))| {
            let seconds = f64::from(*sleep) / 50.0;
            format!("[] spawn {{ while {{ true }} do {{ hint '{index}'; {work} call TS_fnc_block; sleep {seconds} }} }};")
        };
        let mut scenario = script(&scripts.iter().enumerate().map(spawn).collect::<String>(), FRAMES);
        // Frames must keep their length, for the model counts sleeps in frames.
        scenario.arma.headroom_ms = 20.0;
        prop_assert_eq!(log_of(&records(&scenario, Probe::OFF)), model(&scripts));
    }
}
