//! SQF that always compiles: the modelled commands and functions, with awkward operands of the types that they take.

use std::sync::LazyLock;

use tickscope_arma::reference;
use tickscope_sqf::Type;
use tickscope_sqf::command::Signature;
use tickscope_sqf::data::Types;
use tickscope_sqf::dictionary::{self, Form};

use crate::choices::Choices;

const START: &str =
    "a = [1, 2, 3]; b = [a, 'x']; m = createHashMapFromArray [[1, a]]; s = 'aé😀b'; g = createGroup west;
u = g createUnit ['Man', [5, 5, 0], [], 0, 'NONE']; v = 'Car' createVehicle [9, 9]; createMarker ['k', [1, 1]];
h = 0 spawn { sleep 1 }; r = 0; c = ['create', [1000, 1000, 0], []] call FF_horror_fnc_hordeControl;\n";
const NUMBERS: &str = "0 | 1 | 2 | 3 | -1 | 0.5 | -0.5 | 7 | 100 | 1000 | 360 | 65536 | 1e7 | 2147483648 | -2147483648 | \
    4294967296 | 1e19 | -1e19 | 3e38 | -3e38 | 1e-40 | 1e39 | -1e39 | sqrt -1";
const STRINGS: &str = "'' | s | 'a' | 'k' | 'r' | '_x' | 'é' | '%1%2%0%99999999999999999999%' | '(é)|$' | '$1${é\\é' | \
    '.*?/gi' | '[1,\"a\",[2e39]]' | '{\"a\":[1e999,\"\\ud800\"]}' | '<t a=\"é>&é;<' | 'Man' | 'Car' | 'NONE' | 'Killed' | \
    'EachFrame' | 'onEachFrame' | 'hint' | 'init.sqf' | '#create' | '#base' | '#str' | '1 + ' | 'create' | 'pause' | \
    'stop' | 'pool' | 'A=1e39,B' | 'waveSize' | 'launchInterval' | 'ASCEND' | 'HH:MM:SS.MS' | toString [1, 55296]";
const ARRAYS: &str = "[] | a | b | [§] | [§, §] | [§, §, §] | [§, §, §, §] | [§, §, §, §, §] | [§, §, §, §, §, §] | \
    [[§, §], [§, §]] | [s, §] | [u, §] | ['Man', §, [], §, 'NONE']";
const NUMBER_ARRAYS: &str = "[§] | [§, §] | [§, §, §] | [§, §, §, §, §] | [[§, §, §], [§, §, §]] | [[§, §], §, §] | \
    [[§, §], §, §, §, true] | [s, §, §] | [a, §, §] | [[§, §], ['Man'], §] | ['Man', [§, §], [], §, 'NONE'] | [{ r = 1 }, §]";
const CODE: &str = "{} | { § } | { §; § } | { true } | { _x } | { a deleteAt 0; § } | { a resize 0; true } | \
    { m deleteAt _x; m set [§, 1] } | { sleep 0.01; § } | { break } | { continue } | { if true exitWith { § } } | \
    { throw (§) } | { deleteVehicle u; § } | { terminate _thisScript }";
const STATEMENTS: &str = "0 spawn { r = § }; | 0 spawn { hint str [§] }; | 0 spawn { isNil { r = § } }; | \
    0 spawn { sleep 0.02; r = § }; | 0 spawn { a pushBack (§) }; | addMissionEventHandler ['EachFrame', { § }];";

static SIGNATURES: LazyLock<Vec<Signature>> = LazyLock::new(|| {
    let operators = dictionary::words().flat_map(|word| Form::ALL.map(|form| word.form(form))).flatten();
    operators.flat_map(reference::signatures).collect()
});
static FUNCTIONS: LazyLock<Vec<&str>> = LazyLock::new(|| reference::functions().collect());

/// Each statement is a script of its own, so that an error ends only that one.
pub fn program(bytes: &[u8]) -> String {
    let (mut choices, mut text) = (Choices(bytes), START.to_owned());
    while !choices.is_spent() {
        text += &choices.fill(STATEMENTS, |choices| call(choices, 3));
        text.push('\n');
    }
    text
}

fn call(choices: &mut Choices, depth: u32) -> String {
    if choices.below(6) == 5 {
        return format!("{} call {}", value(choices, Type::Array, depth), choices.pick(&FUNCTIONS));
    }
    let Signature { name, form, left, right } = *choices.pick(&SIGNATURES);
    match form {
        Form::Nular => name.into(),
        Form::Unary => format!("{name} {}", operand(choices, right, depth)),
        Form::Binary => format!("{} {name} {}", operand(choices, left, depth), operand(choices, right, depth)),
    }
}

fn operand(choices: &mut Choices, types: Types, depth: u32) -> String {
    let kind = *choices.pick(&types.iter().collect::<Vec<_>>());
    value(choices, kind, depth)
}

fn any(choices: &mut Choices, depth: u32) -> String {
    use Type::{Array, Bool, Code, Group, HashMap, Nil, Number, Object, String, Unknown};
    match choices.below(8) {
        _ if depth == 0 => choices.among("0 | a | s | u | r"),
        7 => call(choices, depth - 1),
        _ => {
            let kinds = [
                Number, Number, Number, String, String, Array, Array, Bool, Code, Object, Group, HashMap, Nil, Unknown,
            ];
            let kind = *choices.pick(&kinds);
            value(choices, kind, depth - 1)
        }
    }
}

fn value(choices: &mut Choices, kind: Type, depth: u32) -> String {
    let shapes = match kind {
        Type::Array if choices.below(3) == 2 => return choices.fill(NUMBER_ARRAYS, |choices| choices.among(NUMBERS)),
        Type::Nil => "nil",
        Type::Number => NUMBERS,
        Type::Bool => "true | false",
        Type::String => STRINGS,
        Type::Array => ARRAYS,
        Type::Code => CODE,
        Type::HashMap => "m | createHashMap | compileFinal m | createHashMapObject [[[§, §]]]",
        Type::Text => "text s | parseText s | lineBreak",
        Type::If => "if true | if false",
        Type::While => "while { § } | while { true }",
        Type::For => "for '_i' | for '_i' from 0 to 3 | for '_i' from 1e39 to 0 step -1 | for [{ § }, { § }, { § }]",
        Type::Switch => "switch (§) | case (§)",
        Type::With => "with uiNamespace",
        Type::Try => "try { § }",
        Type::Namespace => "missionNamespace | uiNamespace",
        Type::Object => "u | v | c | player | objNull",
        Type::Group => "g | group player | grpNull",
        Type::Side => "west | sideUnknown",
        Type::Script => "h | _thisScript | scriptNull",
        _ => "r | configFile | call X_fnc_unknown",
    };
    format!("({})", choices.fill(shapes, |choices| any(choices, depth)))
}
