//! The files of a lesson, starting from the example in the docs.

use tickscope::lesson::{Audit, Block, Inline, Lesson, Style};

/// Each code block that follows a heading such as "### `start/init.sqf`".
fn documented() -> Vec<(String, String)> {
    let sections = include_str!("../../../docs/writing-a-lesson.md").split("\n### `").skip(1);
    let file = |section: &str| {
        let (path, rest) = section.split_once('`')?;
        let (_, text) = rest.split("```").nth(1)?.split_once('\n')?;
        Some((path.to_owned(), text.to_owned()))
    };
    sections.map(|section| file(section).unwrap()).collect()
}

fn edited(file: &str, from: &str, to: &str) -> Result<Lesson, String> {
    let mut files = documented();
    let (_, text) = files.iter_mut().find(|(path, _)| path == file).unwrap();
    assert!(text.contains(from), "{file} has no {from:?}");
    *text = text.replacen(from, to, 1);
    Lesson::from_folder("010-doors", files).map_err(|error| error.to_string())
}

#[test]
fn the_example_in_the_docs_works() {
    let lesson = Lesson::from_folder("010-doors", documented()).unwrap();
    assert_eq!((lesson.name.as_str(), lesson.title.as_str(), lesson.prediction.answer), ("doors", "Slow doors", 1));
    assert_eq!(lesson.solution.files.keys().collect::<Vec<_>>(), ["doors.sqf", "init.sqf"]);
    let audit = Audit::of(&lesson);
    assert!(audit.faults.is_empty(), "{audit:#?}");
}

#[test]
fn an_audit_names_what_is_wrong() {
    for (file, from, to, fault) in [
        ("lesson.json", r#"0.2, "atMost": 0.24"#, r#"0, "atMost": 0.01"#, "does not bear out"),
        ("start/doors.sqf", "sleep 0.001;", "", "already meets"),
        ("solution/doors.sqf", "to 10", "to 9", "does not meet"),
        ("lesson.json", r#""fps": 12"#, r#""fps": 60"#, "non-fixes/fewer-sleeps/ meets the goal"),
        ("non-fixes/fewer-sleeps/doors.sqf", "sleep", "slep", "has an error of its own"),
    ] {
        let faults = Audit::of(&edited(file, from, to).unwrap()).faults;
        assert!(faults.iter().any(|found| found.contains(fault)), "{faults:?}");
    }
    let mut files = documented();
    files.push(("solution/scenario.json".into(), r#"{ "version": 1, "fps": 500 }"#.into()));
    assert!(Audit::of(&Lesson::from_folder("doors", files).unwrap()).faults[0].contains("changes the settings"));
}

#[test]
fn markdown_is_data_and_html_stays_text() {
    let text = "## Hint\r\n\r\n<b>a</b> **b**\n`c ** d` [e](f)\n- é\n  two\n- 2 * 3\n```sqf\n# x\n\n  y\n```\n";
    let hint = edited("lesson.md", "## Hint\n", text).unwrap().hint;
    let inline = |style, text: &str| Inline { style, text: text.into() };
    let plain = |text| inline(Style::Plain, text);
    let (strong, code) = (inline(Style::Strong, "b"), inline(Style::Code, "c ** d"));
    let expected = [
        Block::Paragraph(vec![plain("<b>a</b> "), strong, plain(" "), code, plain(" [e](f)")]),
        Block::List(vec![vec![plain("é two")], vec![plain("2 * 3")]]),
        Block::Code("# x\n\n  y".into()),
    ];
    assert_eq!(hint[..3], expected);
}

#[test]
fn names_from_scripts_are_not_taken_for_markup() {
    for text in [r"_x * _y * _z_ and __LINE__ in lib\_a.sqf &amp; ![b](c)", "<div>a</div>", "1. **one", "> quote"] {
        let hint = edited("lesson.md", "## Hint\n", &format!("## Hint\n{text}\n")).unwrap().hint;
        assert_eq!(hint[0], Block::Paragraph(vec![Inline { style: Style::Plain, text: text.into() }]));
    }
}

#[test]
fn a_lesson_needs_no_variations_and_a_check_can_have_a_run_of_its_own() {
    let mut files = documented();
    files.retain(|(path, _)| !path.starts_with("non-fixes/"));
    let card = &mut files.iter_mut().find(|(path, _)| path == "lesson.json").unwrap().1;
    let mut json: serde_json::Value = serde_json::from_str(card).unwrap();
    json.as_object_mut().unwrap().remove("variations");
    json["goal"][0]["fps"] = 20.into();
    *card = json.to_string();
    let audit = Audit::of(&Lesson::from_folder("doors", files).unwrap());
    assert_eq!((audit.faults.len(), audit.start.verdicts[0].measured.as_str()), (0, "at 0.55 s"));
}

#[test]
fn a_goal_of_only_a_hunt_still_looks_for_errors() {
    let mut files = documented();
    let card = &mut files.iter_mut().find(|(path, _)| path == "lesson.json").unwrap().1;
    let mut json: serde_json::Value = serde_json::from_str(card).unwrap();
    json["goal"] = serde_json::json!([{ "text": "No break", "measure": "breaks", "atMost": 0, "schedules": 2 }]);
    *card = json.to_string();
    files.iter_mut().find(|(path, _)| path == "start/doors.sqf").unwrap().1 = "1 + 'a'".into();
    let audit = Audit::of(&Lesson::from_folder("doors", files).unwrap());
    assert!(audit.start.error.is_some() && !audit.start.passed(), "{audit:#?}");
    assert_eq!((audit.solution.passed(), &*audit.solution.verdicts[0].measured), (true, "no break in 2 schedules"));
}

#[test]
fn a_no_break_space_is_a_space() {
    assert_eq!(edited("lesson.md", "# Slow doors", "#\u{a0}Slow\u{a0}doors").unwrap().title, "Slow doors");
}

#[test]
fn a_bad_text_is_refused_at_its_line() {
    for (from, to, expected) in [
        ("# Slow", "Slow", "line 1, column 1: expected a title"),
        ("## Task", "## Tusk", "line 5, column 1: expected the heading `## Task`"),
        ("## Task\n", "## Task\n## Hint\n", "line 5, column 1: there is no text under this heading"),
        ("## Solution", "", "the heading `## Solution` is missing"),
        ("## Solution\n", "## Solution\nText\n## More\n", "line 15, column 1: there is one heading too many"),
        ("## Task\n", "## Task\n```\n", "line 6, column 1: this code block is never closed"),
    ] {
        let error = edited("lesson.md", from, to).unwrap_err();
        assert!(error.starts_with("lesson.md, line ") && error.contains(expected), "{error}");
    }
}

#[test]
fn a_bad_card_is_refused_at_its_value() {
    let (track, bound) = (r#""track""#, r#""atMost": 0.1"#);
    for (from, to, expected) in [
        (r#""version": 1"#, r#""version": 2, "new": 0"#, "line 2, column 14: version: this Tickscope reads only"),
        (r#""version": 1,"#, "", "the key `version` is missing"),
        (track, r#""trak""#, "line 3, column 3: unknown key `trak`; did you mean `track`?"),
        (track, r#"// "track""#, "JSON has no comments"),
        (track, r#""view": "zquest", "track""#, "line 3, column 11: view: this view cannot show"),
        (track, r#""speed": 0, "track""#, "speed: expected a number above 0"),
        (track, r#""frame": 51, "track""#, "frame: this is past"),
        (r#"["init.sqf"]"#, r#"["inti.sqf"]"#, "given[0]: unknown file `inti.sqf`; did you mean `init.sqf`?"),
        (r#"["init.sqf"]"#, "[]", "goal[0]: only lines that a file in `given` prints count"),
        (r#""right": true"#, r#""right": false"#, "prediction.choices: expected two or more choices"),
        (r#""why": ""#, r#""right": true, "why": ""#, "in just one"),
        (r#""name": "slow""#, r#""name": "start""#, "variations[0]: the name `start` is taken"),
        (r#""fps": 12"#, r#""fsp": 12"#, "variations[0].scenario: unknown key `fsp`"),
        (r#""fps": 12"#, r#""fps": 0"#, "variations[0].scenario.fps:"),
        (r#""fps": 12"#, r#""fps": 50"#, "variations[0]: this changes nothing"),
        (r#""fps": 12"#, r#""zquest": { "rules": "source" }"#, "this is for the engine `zquest`"),
        (bound, r#""atMost": 1, "only": ["slo"]"#, "unknown variation `slo`; did you mean `slow`?"),
        (r#""lineTime""#, r#""linetime""#, "did you mean `lineTime`?"),
        (r#""lineTime""#, r#""findings""#, "unknown finding `All open`"),
        (r#""lineTime""#, r#""lateness""#, "this measure takes no `of`"),
        (r#""of": "All open", "#, "", "this measure needs `of`"),
        (bound, r#""by": 1"#, "goal[0]: this check cannot fail"),
        (bound, r#""atMost": 1, "atLeast": 2"#, "this check cannot pass"),
        (bound, r#""atMost": 1, "by": 51"#, "`by` is past"),
        (bound, r#""atMost": 1, "fps": 0"#, "`fps` must be"),
        (bound, r#""atMost": 1, "load": 1001"#, "`load` must be"),
        (bound, r#""atMost": 1, "schedules": 9"#, "`schedules` is only for the measure `breaks`"),
        (r#""lineTime", "of": "All open""#, r#""breaks", "schedules": 0"#, "`schedules` must be"),
        (r#""lineTime", "of": "All open""#, r#""breaks", "by": 9"#, "a hunt is of whole runs"),
    ] {
        let error = edited("lesson.json", from, to).unwrap_err();
        assert!(error.starts_with("lesson.json, line ") && error.contains(expected), "{error}");
    }
}

#[test]
fn a_missing_or_bad_file_is_named() {
    for (gone, expected) in [
        ("lesson.md", "lesson.md: this file is missing"),
        ("lesson.json", "lesson.json: this file is missing"),
        ("start/", "start/: this folder is missing, or has no script"),
        ("solution/", "solution/: this folder is missing, or has no script"),
    ] {
        let files = documented().into_iter().filter(|(path, _)| !path.starts_with(gone));
        assert_eq!(Lesson::from_folder("doors", files).unwrap_err().to_string(), expected);
    }
    let error = edited("start/scenario.json", "50", "0").unwrap_err();
    assert!(error.starts_with("start/scenario.json, line 1, column 27: frames:"), "{error}");
}

#[test]
fn a_file_that_is_cut_off_anywhere_does_not_panic() {
    let whole = documented();
    for (index, (_, text)) in whole.iter().enumerate().take(2) {
        let opened = text.char_indices().filter(|(end, _)| {
            let mut files = whole.clone();
            files[index].1.truncate(*end);
            Lesson::from_folder("doors", files).is_ok()
        });
        assert!(opened.count() < text.len() / 2);
    }
}
