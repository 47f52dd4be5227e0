//! Statements cost what the wiki's Code Optimisation page measured for them.

use tickscope::trace::Probe;

use crate::{records, script};

fn microseconds(statement: &str) -> f64 {
    let length = |text: &str| {
        let setup = "private _list = [1, 2]; private _map = createHashMapFromArray [[1, 2]]; private _v = 0;";
        records(&script(&format!("{setup}{text}"), 1), Probe::OFF)[1].turns[0].length
    };
    (length(statement) - length("")) as f64 / 1000.0
}

#[test]
fn statements_cost_their_published_figures() {
    let figures = [
        ("call {}", 0.7),
        ("1 call {}", 1.3),
        ("if (true) then {}", 1.1),
        ("if (true) then {} else {}", 1.5),
        ("_list select 0", 0.8),
        ("str 1", 1.6),
        ("format ['%1', 1]", 2.2),
        ("_v = _map get 1", 1.8),
        ("diag_log 1", 16.0),
    ];
    for (statement, published) in figures {
        assert_eq!(microseconds(statement), published, "{statement}");
    }
}

#[test]
fn passes_cost_their_published_figures() {
    let loops = [
        ("for '_i' from 1 to N do {}", 180.0),
        ("while { _v < N } do { _v = _v + 1 }", 780.0),
        ("_list resize N; {} forEach _list", 380.0 + 10.0),
    ];
    for (text, thousand) in loops {
        let more = microseconds(&text.replace('N', "2000")) - microseconds(&text.replace('N', "1000"));
        assert_eq!(more.round(), thousand, "{text}");
    }
}

#[test]
fn a_literal_block_costs_the_same_as_one_in_a_variable() {
    for shape in ["if (true) then BLOCK", "if (false) then BLOCK else BLOCK", "call { if (true) exitWith BLOCK }"] {
        let cost = |block| microseconds(&format!("_v = {{ 1 }}; {}", shape.replace("BLOCK", block)));
        assert_eq!(cost("{ 1 }"), cost("_v"), "{shape}");
    }
}
