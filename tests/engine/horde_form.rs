//! What the options form accepts, and the SQF that it writes.

use proptest::prelude::*;
use tickscope::scenario::{HordeOption, HordeOptions, OptionsDraft, parse_map_position};
use tickscope::trace::{FrameDetail, Probe};

use crate::{log_of, records, script, seeded};

fn typed(option: HordeOption, text: &str) -> OptionsDraft {
    let mut draft = OptionsDraft::default();
    draft.numbers[option as usize] = Some(text.into());
    draft
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn copied_sqf_creates_a_horde_with_the_same_options(shares in prop::array::uniform11(-0.2..1.2f64)) {
        let numbers = HordeOption::ALL.map(|option| {
            let spec = option.spec();
            let number = (spec.most * shares[option as usize]).clamp(spec.least, spec.most);
            if spec.unit.is_empty() { number.round() } else { number }
        });
        let options = HordeOptions { pool: "Walker=2.5, Runner".into(), numbers };
        let mut run = records(&script(&options.to_sqf([812.5, 40.0]), 2), Probe::HORDES);
        let Some(FrameDetail::Arma(frame)) = run.pop().unwrap().detail else { panic!("no detail") };
        let created = &frame.horde.unwrap().controllers[0];
        prop_assert_eq!(created.center, [812.5, 40.0]);
        prop_assert_eq!(created.options.changes_from(&options), Default::default());
    }
}

#[test]
fn copied_sqf_keeps_a_pool_as_text() {
    let pool = r#"A"]]; systemChat 'ran'; // __LINE__ /* "" é"#;
    let call = HordeOptions { pool: pool.into(), ..Default::default() }.to_sqf([0.0; 2]);
    let text = call.replace("FF_horror_fnc_hordeControl", "{ systemChat (_this # 2 # 0 # 1) }");
    assert_eq!(log_of(&records(&script(&text, 2), Probe::OFF)), [(1, pool.to_string())]);
}

#[test]
fn a_bad_number_is_explained_and_holds_back_the_rest() {
    for text in ["", "many", "2.5", "0", "10001", "NaN", "inf"] {
        let draft = typed(HordeOption::WaveSize, text);
        assert_eq!(draft.number(HordeOption::WaveSize), Some(Err("Enter a whole number from 1 to 10000".into())));
        assert_eq!(draft.over(&HordeOptions::default()), None);
    }
}

#[test]
fn an_edit_holds_only_what_changed_until_it_takes_effect() {
    let before = HordeOptions::default();
    let mut draft = OptionsDraft { pool: Some(before.pool.clone()), ..typed(HordeOption::FlightTime, " 0.1 ") };
    let after = draft.over(&before).unwrap();
    let changes = after.changes_from(&before);
    assert_eq!((changes.pool, changes.numbers), (None, vec![(HordeOption::FlightTime, 0.1)]));
    draft.settle(&before);
    assert_eq!(draft.over(&before).as_ref(), Some(&after));
    draft.settle(&after);
    assert_eq!(draft.over(&before), Some(before));
}

#[test]
fn a_position_is_two_numbers_on_the_map() {
    assert_eq!(parse_map_position("[12.5, 2000]"), Ok([12.5, 2000.0]));
    for text in ["", "5", "1, 2, 3", "-1, 0", "0, 2001", "NaN, 1"] {
        assert!(parse_map_position(text).is_err(), "{text}");
    }
}
