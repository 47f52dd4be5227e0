//! Every kind of file reads the same, however it was saved and whatever the case of its name.

use crate::workspace::Workspace;

const MISSION: [(&str, &str); 7] = [
    ("init.sqf", "#include \"lib\\a.hpp\"\nhint WORD;\n[] exec \"b.sqs\";\nexecFSM \"c.fsm\";\ncall T_fnc_d;\n"),
    ("lib/a.hpp", "#define WORD \\\n\"café\"\n"),
    ("b.sqs", "; Grüße\n~0.1\nhint \"Straße\"\n"),
    ("c.fsm", "class FSM {\nclass States { class A { init = \"hint 'mañana'\"; }; };\ninitState = \"A\";\n};\n"),
    ("description.ext", "// Länge\nclass CfgFunctions { class T { class C { class d { file = \"d.sqf\"; }; }; }; };\n"),
    ("d.sqf", "hint \"første\";\n"),
    ("scenario.json", "{\n\"version\": 1,\n\"actions\": [{\"frame\": 20, \"console\": \"hint 'på gården'\"}]\n}\n"),
];
const QUEST: [(&str, &str); 2] = [
    ("a.zs", "#include \"b.zh\"\n// départ\nglobal script Active { void run() { Trace(N); } }\n"),
    ("b.zh", "// Größe\nconst int N = 7;\n"),
];

/// The first is plain. The texts here keep to Latin-1, which Windows-1252 shares.
const FORMS: [fn(&str) -> Vec<u8>; 5] = [
    |text| text.into(),
    |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
    |text| text.replace('\n', "\r").chars().map(|each| u8::try_from(each).unwrap()).collect(),
];

/// All but the plain form have their names in capitals.
fn saved(files: &[(&str, &str)], form: usize) -> Workspace {
    let space = Workspace::with(&[]);
    for (name, text) in files {
        let name = if form == 0 { name.to_string() } else { name.to_uppercase() };
        space.write(&format!("m/{name}"), FORMS[form](text));
    }
    space
}

#[test]
fn a_mission_and_a_quest() {
    for form in 0..FORMS.len() {
        let mut log = saved(&MISSION, form).tickscope("run m --json").log();
        log.sort();
        assert_eq!(log, ["Straße", "café", "første", "mañana", "på gården"], "form {form}");
        saved(&MISSION, form).tickscope("check m").assert_prints(0, &["4 scripts compiled"]);
        assert_eq!(saved(&QUEST, form).tickscope("run m --json --frames 2").log()[0], "7.0000", "form {form}");
    }
}

#[test]
fn a_lesson() {
    let names = crate::lesson::FILES;
    let texts = names.map(|name| crate::lesson::original(name).replace(|each: char| !each.is_ascii(), "é"));
    let files: Vec<_> = names.into_iter().zip(texts.iter().map(String::as_str)).collect();
    let plain = saved(&files, 0).tickscope("lesson m");
    for form in 1..FORMS.len() {
        saved(&files, form).tickscope("lesson m").assert_prints(0, &[&plain.out]);
    }
}

#[test]
fn a_pasted_scenario_is_refused_with_the_cause() {
    let space = Workspace::with(&[("a.json", "{ “version”: 1 }")]);
    space.tickscope("run a.json").assert_refused("a curly quote");
}

#[test]
fn check_warns_of_a_broken_description_as_a_run_does() {
    let space = Workspace::with(&[("m/init.sqf", ""), ("m/description.ext", "class A {};\nclass B { one two = 1; };")]);
    for command in ["run m", "check m"] {
        space.tickscope(command).assert_prints(0, &["warning: Expected `=`", "description.ext:2:", "1 warning"]);
    }
}
