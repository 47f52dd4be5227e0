use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

fn settings(arma: &str) -> Scenario {
    Scenario::from_json(&format!(r#"{{"version": 1, "files": {{"a.sqf": ""}}, "arma": {{{arma}}}}}"#)).unwrap()
}

/// `|` marks the cursor.
fn ask<T>(path: &str, marked: &str, arma: &str, question: impl Fn(&Cursor) -> T) -> T {
    let (byte, text) = (marked.find('|').unwrap(), marked.replacen('|', "", 1));
    question(&Cursor { path, text: &text, byte, settings: &settings(arma) })
}

fn offered(path: &str, marked: &str) -> Vec<EcoString> {
    let completion = ask(path, marked, "", |cursor| cursor.complete());
    completion.into_iter().flat_map(|completion| completion.options).map(|option| option.name).collect()
}

fn described(marked: &str, arma: &str) -> Vec<String> {
    let line = |Usage { forms, returns, cost, grade, modelled }| {
        let standing = if modelled { "modelled" } else { "stand-in" };
        format!("{} → {returns}, {standing}, {cost}, {grade}", forms[0].join(" ").trim())
    };
    let description = ask("a.sqf", marked, arma, |cursor| cursor.describe());
    description.into_iter().flat_map(|description| description.card.usages).map(line).collect()
}

#[test]
fn the_files_own_names_come_first_and_once() {
    assert_eq!(offered("a.sqf", "_unit = 1; _UNIT; _units = 2; _un|"), ["_UNIT", "_units"]);
    assert_eq!(offered("a.sqf", "#define SLEEP_TIME 1\nsleepers = 2; slee|")[..3], ["sleepers", "SLEEP_TIME", "sleep"]);
    assert_eq!(offered("a.sqf", "diag_tickTime; diag_|")[0], "diag_tickTime");
    assert_eq!(offered("a.sqf", "timer = 1; time|")[..2], ["time", "timer"]);
}

#[test]
fn a_later_part_of_a_name_fits_too() {
    assert_eq!(offered("a.sqf", "sleep|")[..2], ["sleep", "uiSleep"]);
    assert!(offered("a.sqf", "1 call fnc_wor|").contains(&"TS_fnc_work".into()));
    assert!(offered("a.sqf", "leep|").is_empty());
}

#[test]
fn nothing_is_offered_where_no_name_can_stand() {
    for text in ["\"sle|\"", "'sle|", "// sle|", "/* | */", "#inc|"] {
        assert!(offered("a.sqf", text).is_empty(), "{text}");
    }
    assert!(offered("a.sqs", "; sle|").is_empty());
    assert!(offered("a.fsm", "name = \"sle|\";").is_empty());
    assert!(offered("a.fsm", "class sle|").is_empty());
    assert!(offered("description.ext", "sle|").is_empty());
    assert_eq!(offered("a.fsm", "init = \"sle|\";")[0], "sleep");
    assert_eq!(offered("a.sqs", "@sle|")[0], "sleep");
}

#[test]
fn a_cost_follows_the_settings_and_has_a_grade() {
    assert_eq!(described("SLEEP| 1", ""), ["sleep Number → Nothing, modelled, 0.11 µs, assumed"]);
    assert_eq!(described("|str 1", r#""cpuScale": 2"#), ["str Any → String, modelled, 2.98 µs, published"]);
    assert_eq!(described("s|tr 1", r#""costs": {"STR": 1500}"#), ["str Any → String, modelled, 1.5 ms, given"]);
    assert!(described("\"s|tr\"", "").is_empty());
}

#[test]
fn stand_ins_show_what_they_were_given() {
    assert_eq!(described("ctrl|Shown", ""), ["ctrlShown … → Boolean, stand-in, 1 µs, assumed"]);
    let given = r#""costs": {"My_fnc_a": 7}, "standIns": {"my_fnc_a": "[1]"}"#;
    assert_eq!(described("My_fnc|_a", given), ["… call My_fnc_a → [1], stand-in, 7 µs, given"]);
    assert!(described("ts_fnc_wo|rk", "")[0].starts_with("… call TS_fnc_work → Any, modelled"));
    assert!(described("my_fnc_a = {}; call My_fnc|_a", "").is_empty());
    assert!(described("_my_fnc|_a", "").is_empty());
}

fn hovered(marked: &str) -> String {
    let Some(Description { card, .. }) = ask("a.zs", marked, "", |cursor| cursor.describe()) else { return "".into() };
    let standing = if card.usages[0].modelled { "modelled" } else { "stand-in" };
    format!("{}, {standing}. {}", card.usages[0].forms[0].join(" ").trim(), card.note.unwrap_or_default())
}

#[test]
fn zscript_offers_the_members_of_what_stands_before_the_arrow() {
    assert_eq!(offered("a.zs", "Hero->InvFr|"), ["InvFrames"]);
    assert_eq!(offered("a.zs", "ffc script A { void run() { this->Vx|"), ["Vx"]);
    assert_eq!(offered("a.zs", "npc boss; int Homer; boss->Hom|"), ["Homing"]);
    assert_eq!(offered("a.zs", "npc[] all; all[f(1)]->Hom|"), ["Homing"]);
    assert_eq!(offered("a.zs", "Screen->LoadNPC(Rand(2))->Hom|"), ["Homing"]);
    assert_eq!(offered("a.zs", "item gift; gift->HitXO|"), ["HitXOffset"]);
    assert!(offered("a.zs", "npc a; void f(ffc a) { a->Hom|").is_empty());
    assert_eq!(offered("a.zs", "Door door; door->isOpen = 1; door->isO|"), ["isOpen"]);
}

#[test]
fn zscript_offers_the_files_names_and_then_the_librarys() {
    assert_eq!(offered("a.zs", "int waited; wait|")[..3], ["waited", "WaitTo", "Waitdraw"]);
    assert_eq!(offered("a.zs", "Hero|")[..2], ["Hero", "hero"]);
    assert_eq!(offered("a.zs", "qr_MSGFR|"), ["qr_MSGFREEZE"]);
    assert!(offered("a.zs", "// Wait|").is_empty());
    assert!(offered("a.zs", "\"Wait|\"").is_empty());
}

#[test]
fn a_zscript_card_says_at_which_step_a_member_changes() {
    assert!(hovered("Link->|X").starts_with("int X, modelled. The engine changes it at POST_PLAYER_ANIMATE ("));
    assert!(hovered("eweapon script A { void run() { this->X|").contains("POST_EWPN_ANIMATE"));
    assert!(hovered("Hero->Press|A").contains("POST_POLL_INPUT"));
    assert_eq!(hovered("Screen->Wa|vy"), "int Wavy, stand-in. It only keeps what is written to it.");
    assert_eq!(hovered("Wait|frames(2)"), "void Waitframes (count), modelled. ");
    assert_eq!(hovered("DIR_|LEFT"), "int DIR_LEFT = 2, modelled. ");
    assert_eq!(hovered("int Clamp(int x) {} int y = Cla|mp(1);"), "");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_completion_replaces_only_a_word(text in r#"(init="|str|->|[ \n"'/#;~_a1é😀()]){0,12}\|[a"é ]{0,3}"#) {
        for path in ["a.sqf", "a.sqs", "a.fsm", "a.zs"] {
            let byte = text.find('|').unwrap();
            let typed = ask(path, &text, "", |cursor| cursor.complete()).map_or(0, |completion| completion.typed);
            let before = ask(path, &text, "", |cursor| cursor.describe()).map_or(0, |description| description.before);
            prop_assert!(text[byte - typed.max(before)..byte].chars().all(|c| c.is_ascii_alphanumeric() || c == '_'));
        }
    }
}
