use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

/// Compares with the text that has each token written as `‹kind text›`.
#[track_caller]
fn check(text: &str, expected: &str) {
    check_file("a.sqf", text, expected);
}

#[track_caller]
fn check_file(path: &str, text: &str, expected: &str) {
    let mut marked = text.to_owned();
    for Token { kind, bytes } in (Language::of(path).unwrap().tokens)(text).into_iter().rev() {
        marked.insert(bytes.end, '›');
        marked.insert_str(bytes.start, &format!("‹{} ", Kind::NAMES[kind as usize]));
    }
    assert_eq!(marked, expected);
}

#[test]
fn words_are_told_apart_in_any_case() {
    check("PRIVATE _a = TAG_b", "‹keyword PRIVATE› ‹local _a› = ‹global TAG_b›");
    check("exitWith {True}", "‹keyword exitWith› ‹bracket {›‹number True›‹bracket }›");
    check("uiSleep DIAG_FPS", "‹command uiSleep› ‹command DIAG_FPS›");
}

#[test]
fn zscript_tells_members_calls_and_constants_apart() {
    check_file("a.zs", "ffc script Door", "‹keyword ffc› ‹keyword script› ‹label Door›");
    check_file("a.z", "Link->X = x + DIR_UP", "‹global Link›->‹property X› = ‹local x› + ‹macro DIR_UP›");
    check_file("a.zh", "Waitdraw(1...2.5L)", "‹command Waitdraw›‹bracket (›‹number 1›...‹number 2.5L›‹bracket )›");
    check_file(
        "a.zs",
        r#"@Author "a\"//" '\'' // b"#,
        r#"‹directive @Author› ‹string "a\"//"› ‹string '\''› ‹comment // b›"#,
    );
    check_file("a.zs", "\"open\nnext", "‹string \"open›\n‹local next›");
}

#[test]
fn numbers_take_every_form() {
    check("1.5e-3-.5 0xFf $1a 2e9", "‹number 1.5e-3›-‹number .5› ‹number 0xFf› ‹number $1a› ‹number 2e9›");
    check("1else", "‹number 1›‹keyword else›");
}

#[test]
fn strings_and_comments_hide_each_other() {
    check(r#""a ""b"" // (" 'c"'"#, r#"‹string "a ""b"" // ("› ‹string 'c"'›"#);
    check("// it's\n1 /* \"\n*/ 2", "‹comment // it's›\n‹number 1› ‹comment /* \"\n*/› ‹number 2›");
    check(r#""a\" 1"#, r#"‹string "a\"› ‹number 1›"#);
}

#[test]
fn unclosed_tokens_run_to_the_end() {
    check("\"a\nb", "‹string \"a\nb›");
    check("/*/ a", "‹comment /*/ a›");
}

#[test]
fn a_name_is_a_macro_while_it_is_defined() {
    check(
        "Max1\n #define Max1 3\nMax1 max1\n#undef Max1\nMax1",
        "‹global Max1›\n ‹directive #define› ‹macro Max1› ‹number 3›\n‹macro Max1› ‹global max1›\n\
         ‹directive #undef› ‹macro Max1›\n‹global Max1›",
    );
    check("GVAR( __LINE__", "‹macro GVAR›‹bracket (› ‹macro __LINE__›");
}

#[test]
fn a_directive_ends_with_its_last_continued_line() {
    check(
        "#define Q \\\n#_a\n_b#0",
        "‹directive #define› ‹macro Q› ‹directive \\\n›‹directive #›‹local _a›\n‹local _b›#‹number 0›",
    );
    check("#include <a.h>\n1<2", "‹directive #include› ‹string <a.h>›\n‹number 1›<‹number 2›");
    check("#include \"a\n1", "‹directive #include› ‹string \"a›\n‹number 1›");
}

#[test]
fn an_sqs_line_is_read_by_its_first_character() {
    check_file(
        "a.sqs",
        " ; it's\n#top\n~1\n?_a: goto \"top\n@b; c // d",
        " ‹comment ; it's›\n‹label #top›\n‹keyword ~›‹number 1›\n‹keyword ?›‹local _a›: ‹command goto› ‹string \"top›\n\
         ‹keyword @›‹global b›; ‹global c› // d",
    );
}

#[test]
fn config_words_are_not_commands() {
    let expected = "‹keyword class› ‹label Land›: ‹label B› ‹bracket {›‹property text› = ‹number 1›;‹bracket }›";
    check_file("description.ext", "class Land: B {text = 1;}", expected);
    check_file("a.hpp", "class Land: B {text = 1;}", expected);
    check_file("a.hpp", "hint _a", "‹command hint› ‹local _a›");
    check_file("a.cpp", "#define A time\ntime", "‹directive #define› ‹macro A› ‹command time›\n‹property time›");
}

#[test]
fn an_fsm_has_sqf_in_its_code_strings() {
    check_file(
        "a.fsm",
        r#"name = "hint"; init = /*a*/"hint ""b""; // c" \n "_d";"#,
        r#"‹property name› = ‹string "hint"›; ‹property init› = ‹comment /*a*/›"‹command hint› ‹string ""b""›; ‹comment // c›" \n "‹local _d›";"#,
    );
}

#[test]
fn the_editor_gets_utf16_offsets_by_extension() {
    let (string, number) = (Kind::String as u32, Kind::Number as u32);
    assert_eq!(packed_tokens("dir.x/A.SQF", "'é😀' 1"), [0, 5, string, 6, 7, number]);
    assert!(packed_tokens("notes.txt", "1").is_empty());
}

#[test]
fn stale_offsets_are_clamped() {
    let mut offsets = Utf16Offsets::new("a😀b");
    assert_eq!([99, 3, 5, 0].map(|byte| offsets.of(byte)), [4, 1, 3, 0]);
    assert_eq!([0, 1, 2, 3, 99].map(|unit| byte_at("a😀b", unit)), [0, 1, 1, 5, 6]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_gives_ordered_tokens(text in r##"(#define |#include |init="|" \\n "|class |[;~?]|[ \n\\"'/*#$.<>()_aeEx0-9é😀+-]){0,60}"##) {
        for language in LANGUAGES {
            let (mut offsets, mut end) = (Utf16Offsets::new(&text), 0);
            for Token { bytes, .. } in (language.tokens)(&text) {
                prop_assert!(end <= bytes.start && !text[bytes.clone()].is_empty());
                prop_assert_eq!(offsets.of(bytes.end) as usize, text[..bytes.end].encode_utf16().count());
                end = bytes.end;
            }
        }
    }
}
