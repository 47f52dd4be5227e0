//! Code as forums and word processors leave it.

use tickscope::pasted::*;
use tickscope::report::Run;
use tickscope::scenario::Scenario;
use tickscope::simulation::check;

fn repaired(path: &str, text: &str) -> String {
    let mut mended = text.to_owned();
    flaws(path, text).into_iter().rev().for_each(|flaw| mended.replace_range(flaw.bytes, flaw.plain));
    mended
}

fn messages(path: &str, text: &str) -> Vec<String> {
    let checked = check(&Scenario::from_files([(path, text)]));
    checked.diagnostics.iter().map(|each| format!("{:?}: {}", each.severity, each.message)).collect()
}

#[test]
fn pasted_code_is_mended() {
    for (path, pasted, plain) in [
        ("a.sqf", "hint\u{a0}“it’s – // so”;\u{200b} x = 2 – 1;", "hint \"it’s – // so\"; x = 2 - 1;"),
        ("a.sqf", "[‘it’s’, „b“, “”, ”c″]", "['it’s', \"b\", \"\", \"c\"]"),
        ("a.sqf", "hint “a “”b”” c”; hint “say “hi” now”", "hint \"a \"\"b\"\" c\"; hint \"say “hi” now\""),
        ("a.sqf", "hint \"a”;\nhint “b\";", "hint \"a\";\nhint \"b\";"),
        ("a.sqf", "a &lt; 1 &amp;&amp; b&#91;&#x5D; &quot;&lt;t&gt;&amp;lt;&quot;", "a < 1 && b[] \"<t>&lt;\""),
        ("A.SQS", "\u{a0}; “note”\n#it's\nhint “a”", " ; “note”\n#it's\nhint \"a\""),
        ("a.ext", "title = “Raid”; by = Bob’s;", "title = \"Raid\"; by = Bob’s;"),
        (
            "a.fsm",
            r#"name="“a”"; init=/*"""*/"// “b”" \n "hint “c”; ""“d”"""; x=“e”;"#,
            r#"name="“a”"; init=/*"""*/"// “b”" \n "hint ""c""; ""“d”"""; x="e";"#,
        ),
        ("a.zs", "printf(“a\\”b”, ‘c’); i–; j = i – 1;", "printf(\"a\\\"b\", 'c'); i--; j = i - 1;"),
    ] {
        assert_eq!(repaired(path, pasted), plain);
        assert_eq!(flaws(path, plain), [], "{plain}");
    }
}

#[test]
fn the_markup_around_posted_code_is_named_and_removed() {
    let plain = "[code] call {};\nhint \"[/code] ```\"; // b\n";
    let fenced = [("```\n", "```"), ("```sqf\r\n", "```\r\n"), ("~~~ \n", "~~~\n"), ("```cpp\n", "")];
    let tagged =
        [("[code]\n", "[/code]"), ("[CODE=sqf]", "[/CODE]\n"), ("[code lang=\"sqf\"]\n", "[/code]"), ("[code]\n", "")];
    for (before, after) in fenced.into_iter().chain(tagged).chain([("`", "`")]) {
        let pasted = format!("{before}{plain}{after}");
        assert_eq!(repaired("init.sqf", &pasted), plain);
        let said = messages("init.sqf", &pasted);
        assert!(said.len() == 1 && said[0].ends_with("is a post's markup for code"), "{pasted}: {said:?}");
    }
    assert_eq!(repaired("a.sqf", "```hint “a”;```"), "hint \"a\";");
    assert_eq!(repaired("a.sqf", "[code]x = 1; // one[/code]"), "x = 1; // one");
    assert_eq!(repaired("a.zs", "[code]\nint a;\n[/code]\n[code]int b;[/code]"), "int a;\nint b;");
    for code in [plain, "[code == 1] call f;", "x =\n[code]\n;", "[code, 1]\nspawn f; a[code] = ~~~b;"] {
        assert_eq!(flaws("a.sqf", code), [], "{code}");
    }
}

#[test]
fn strings_and_comments_are_left_alone() {
    for (path, text) in [
        ("a.sqf", "hint \"“a” – it’s\u{a0}&lt;&quot;\"; // “b”\n/* ‘c’\n– */ 'd “e”'"),
        ("a.sqf", "x = \"first “(line)”;\nsecond ” line\"; y = a &&lt;"),
        ("a.zs", "printf(\"\\\" “a”\"); c = '\"'; // –"),
    ] {
        assert_eq!(flaws(path, text), [], "{text}");
    }
}

#[test]
fn every_language_names_the_cause_once() {
    let fsm = "class FSM { class States { class A { init = \"CODE\"; class Links {}; }; }; initState = \"A\"; };";
    let zscript = "ffc script A { void run() { int x; CODE } }";
    for (code, cause) in [
        ("x = “a”;", "`“` is a curly quote"),
        ("x = 2 – 1;", "`–` is a long dash"),
        ("x = 2 &lt; 1;", "`&lt;` is an HTML entity"),
        ("x\u{200b} = 1;", "This character, U+200B, is invisible, like a zero-width space"),
        ("x\u{a0}= 1;", "This character, U+00A0, is a non-breaking or other special space"),
    ] {
        for (path, frame) in [("a.sqf", "CODE\nCODE"), ("a.sqs", "CODE"), ("a.fsm", fsm), ("a.zs", zscript)] {
            let severity = if path == "a.zs" && code.contains('\u{a0}') { "Warning" } else { "Error" };
            assert_eq!(messages(path, &frame.replace("CODE", code)), [format!("{severity}: {cause}")], "{path}");
        }
    }
}

#[test]
fn a_flaw_that_compiles_is_a_warning_and_hides_no_error() {
    assert_eq!(messages("description.ext", "title = “Raid”;"), ["Warning: `“` is a curly quote"]);
    let found = messages("a.zs", "ffc script A { void run() {\u{a0}missing(); } }");
    assert!(found.len() == 2 && found[0].contains("missing"), "{found:?}");
}

#[test]
fn a_console_line_is_explained_too() {
    let json = r#"{"version": 1, "files": {"init.sqf": ""}, "actions": [{"frame": 2, "console": "hint “a”"}]}"#;
    let mut run = Run::start(&Scenario::from_json(json).unwrap());
    run.finish();
    assert_eq!(run.trace().diagnostics()[0].diagnostic.message, "`“` is a curly quote");
}

#[test]
fn any_mix_gives_flaws_in_order() {
    let pieces = ["\"", "'", "“", "”", "’", "&quot;", "&", "\\", "\n", "/", "*", ";", "init=", "é", "–", " \\n "];
    for mix in 0..pieces.len().pow(4) {
        let text: String = (0..4).map(|place| pieces[mix >> (4 * place) & 15]).collect();
        for path in ["a.sqf", "a.sqs", "a.fsm", "a.zs"] {
            assert!(flaws(path, &text).is_sorted_by(|a, b| a.bytes.end <= b.bytes.start), "{text}");
            repaired(path, &text);
        }
    }
}

#[test]
fn utf_16_without_a_mark_is_named_once() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = "// A greeting\r\nhint \"a\";\r\nsleep 1;\r\n".encode_utf16().flat_map(order).collect();
        let said = messages("init.sqf", std::str::from_utf8(&bytes).unwrap());
        assert_eq!(said, ["Error: This file seems to be UTF-16 without a byte-order mark"]);
    }
}
