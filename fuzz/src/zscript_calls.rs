//! ZScript that always compiles: operators, the library's functions and the engine's members, with awkward operands.

use std::sync::LazyLock;

use tickscope_zquest::library::LIBRARY;
use tickscope_zscript::PRELUDE;

use crate::choices::Choices;

/// The table of members is private, so its rows are read from its source.
const MEMBER_TABLE: &str = include_str!("../../crates/zquest/src/world/members.rs");
const START: &str =
    "untyped r; int a[] = {1, 2, 3}; char32 s[12] = \"a%d\"; npc n; lweapon l; eweapon e; itemsprite i; ffc f;
global script Setup { void run() {
    n = Screen->CreateNPC(20); l = Screen->CreateLWeapon(1); e = Screen->CreateEWeapon(130); i = Screen->CreateItem(0);
    f = Screen->LoadFFC(1);
} }\n";
const VALUES: &str = "0 | 1 | 2 | 3 | -1 | 0.5 | 0.0001 | -0.0001 | 8 | 16 | 31 | 32 | 64 | 90 | 176 | 255 | 256 | 65535 | \
    214747 | 214748.3647 | -214748.3647 | (-214748.3647 - 0.0001) | r | a | s | n | l | f";
const ARRAYS: &str = r#"a | s | "" | "%d%s%c" | "%999999d%-5f%" | "%l%b%X%a%0" | "-99999999999" | Untype(r)"#;
const OPERATIONS: &str = "§ + § | § - § | § * § | § / § | § % § | § << § | § >> § | § & § | § ^ § | § ^^^ § | -§ | ~§ | \
    <long>§ * <long>§ | <long>§ / <long>§ | <long>§ % <long>§ | <long>§ << <long>§ | <long>§ >> <long>§ | \
    <long>§ ^^^ <long>§ | a[§] | a[§] = § | r += § | r++ | --r";
const STATEMENTS: &str = "r = §; | Trace(§); | r = §; Waitframe(); r = §; | Waitdraw(); r = §; | \
    repeat (3) { r = §; Waitframe(); } | loop (k : §..§, §) { r = k; Waitframe(); } | Waitframes(§);";
const OWNERS: &[(&str, &str)] = &[
    ("HERO", "Hero"),
    ("SCREEN", "Screen"),
    ("GAME", "Game"),
    ("INPUT", "Input"),
    ("FFC", "f"),
    ("NPC", "n"),
    ("WEAPON", "l | e"),
    ("ITEM", "i"),
    ("ITEMDATA", "Game->LoadItemData(1)"),
    ("COMBODATA", "Game->LoadComboData(1)"),
    ("LISTED", "n | l | e | i"),
    ("SPRITE", "Hero | f | n | l | e | i"),
    ("SCRIPTED", "f | n | l | e | i | Screen"),
];

struct Member {
    owners: &'static str,
    name: &'static str,
    is_function: bool,
}

static MEMBERS: LazyLock<Vec<Member>> = LazyLock::new(|| {
    let mut members = Vec::new();
    for row in MEMBER_TABLE.lines().filter_map(|line| line.strip_prefix("    (")) {
        let [classes, names, what] = row.splitn(3, '"').collect::<Vec<_>>()[..] else { continue };
        let is_function = what.starts_with(", Function");
        for (_, owners) in OWNERS.iter().filter(|(class, _)| classes.split([' ', ',']).any(|it| it == *class)) {
            members.extend(names.split(' ').map(|name| Member { owners, name, is_function }));
        }
    }
    assert!(members.len() > 100, "the table of members has changed its layout");
    members
});

/// Each function's name and parameters, from the line that declares it.
static FUNCTIONS: LazyLock<Vec<(&str, Vec<&str>)>> = LazyLock::new(|| {
    let lines = LIBRARY.sources.iter().chain([&PRELUDE]).flat_map(|source| source.lines());
    let declared = |line: &'static str| {
        let (head, rest) = line.strip_prefix("internal ").unwrap_or(line).split_once('(')?;
        let [_, name] = head.split(' ').collect::<Vec<_>>()[..] else { return None };
        let parameters = rest.split_once(')')?.0.split(", ").filter(|parameter| !parameter.is_empty());
        line.starts_with(char::is_alphabetic).then(|| (name.split('<').next().unwrap(), parameters.collect()))
    };
    lines.filter_map(declared).collect()
});

/// Each statement is a script of its own, so that a runaway or a `Quit` ends only that one.
pub fn program(bytes: &[u8]) -> String {
    let (mut choices, mut text) = (Choices(bytes), START.to_owned());
    while !choices.is_spent() {
        let kind = choices.among("ffc | ffc | npc | lweapon | eweapon | hero | itemsprite | generic | screendata");
        let body = match choices.below(4) {
            0 => choices.fill(STATEMENTS, |choices| value(choices, 2)),
            1 => call(&mut choices) + ";",
            _ => member(&mut choices) + ";",
        };
        text += &format!("{kind} script S{} {{ void run() {{ {body} Waitframes(3); }} }}\n", choices.0.len());
    }
    text
}

fn value(choices: &mut Choices, depth: u32) -> String {
    if depth > 0 && choices.below(4) == 3 {
        return format!(
            "Untype({})",
            choices.fill(OPERATIONS, |choices| format!("(<int>{})", value(choices, depth - 1)))
        );
    }
    format!("Untype({})", choices.among(VALUES))
}

fn call(choices: &mut Choices) -> String {
    let (name, parameters) = choices.pick(&FUNCTIONS);
    let argument = |parameter: &&str| match parameter.split(' ').next().unwrap_or_default() {
        kind if kind.starts_with("...") => format!("{}, {}", value(choices, 1), value(choices, 1)),
        "char32[]" => format!("<char32[]>Untype({})", choices.among(ARRAYS)),
        kind if kind.ends_with("[]") => "a".into(),
        "T" | "const" => format!("<int>{}", value(choices, 1)),
        kind => format!("<{kind}>{}", value(choices, 1)),
    };
    format!("{name}({})", parameters.iter().map(argument).collect::<Vec<_>>().join(", "))
}

fn member(choices: &mut Choices) -> String {
    let Member { owners, name, is_function } = choices.pick(&MEMBERS);
    let place = format!("{}->{name}", choices.among(owners));
    if *is_function {
        let count = *choices.pick(&[1, 2, 3, 4, 6, 9, 12, 16]);
        return format!("r = {place}({})", (0..count).map(|_| value(choices, 0)).collect::<Vec<_>>().join(", "));
    }
    choices
        .fill("@ = § | @ = § | @[§] = § | r = @[§] | @ += § | r = @", |choices| value(choices, 1))
        .replace('@', &place)
}
