//! No text makes the ZScript compiler or machine panic, and its limits hold.

use ecow::EcoString;
use proptest::prelude::*;
use tickscope::diagnostic::Diagnostic;
use tickscope::source::{FileId, Sources};
use tickscope_base::fixed::Fixed;
use tickscope_base::random::Random;
use tickscope_zscript::{Host, Library, Name, Reply, Stop, Vm, check_library, compile};

use crate::seeded;

const LIBRARY: Library =
    Library { sources: &["internal class ffc; internal void Waitframe();"], headers: &[], foreign: &[] };

const PIECES: &str = "( ) [ ] { } ; , = \" ' \n // /* */ # @ é \\ . :: -> ... ..= < > ? : ++ - ~ 1 0x 1.5 9999999999L x f C \
    this int const void auto enum class script ffc run namespace typedef using import option if else for loop while do \
    switch case default break return new delete static";

const DECLARATIONS: &str = "const int K = 3; int g, table[K]; long wide; char32 text[] = \"%s %ad\";
    class C { int x; static int s; C(int a = 1) { x = a; } ~C() {} int get() { return x; } static int make() { return 2; } }
    int f(int a, int b = K) { return a - b; } int all(...int[] values) { return values[0]; } C c;";

const OPERANDS: &str =
    "0 -1 2.5 -214748.3648 214748.3647 -1L true K g wide table text c this this->X c->x c->s \"a\" {1,2}";

/// Each `$` stands for an expression.
const FORMS: &str = "($+$) ($/$) ($%$) ($^^^$) ($<<$) ($&&$) ($||$) ($?:$) ($~~$) ($?$:$) (-($)) (~$) (!$) (<long>$) ($)[$] \
    (g=$) (table[$]+=$) (this->D[$]++) (c->x||=$) f($) all($,$) this->Call($) c->get() c->make() (c=new\tC($)) Max($,$) \
    Factorial($) Sqrt($) Rand($) strlen($) sprintf($,$,$) ArrayPopAt($,$) ArrayPushAt($,$,$) strcmp($,$) atoi($) {$,$}";

const STATEMENTS: &[&str] = &[
    "$;",
    "{ const int k = $; int a[2] = {k, $}; }",
    "if ($) $; else $;",
    "switch ($) { case 0...K: $; break; default: $; }",
    "for (v : $) { if ($) continue; break; } else $;",
    "loop (i : $...$, $) { $; Waitframe(); }",
    "delete c;",
    "DestroyArray($);",
    "printf($, $);",
];

/// Its only function waits, and every member is 0.
struct Idle;

impl Host for Idle {
    fn get(&mut self, _: &mut Vm, _: Option<Fixed>, _: Name, _: Option<Fixed>) -> Fixed {
        Fixed::ZERO
    }
    fn set(&mut self, _: &mut Vm, _: Option<Fixed>, _: Name, _: Option<Fixed>, _: Fixed) {}
    fn call(&mut self, _: &mut Vm, _: Option<Fixed>, _: Name, _: &[Fixed]) -> Reply {
        Reply::Suspend
    }
    fn print(&mut self, _: &mut Vm, _: EcoString) {}
}

/// Resumes each script up to `turns` times. There is no machine if the text does not compile.
fn run(text: &str, turns: usize) -> (Option<Vm>, Vec<Diagnostic>) {
    let (program, diagnostics) = compile(&Sources::new([("a.zs", text)]), &[FileId(0)], &LIBRARY);
    let Some(program) = program else { return (None, diagnostics) };
    let mut machine = Vm::new(program.clone(), Random::new(1, 0));
    let mut initializer = machine.initializer();
    machine.run(&mut initializer, &mut Idle);
    for script in 0..program.scripts.len() {
        let mut coroutine = machine.start(script, Fixed(1), &[]);
        (0..turns).take_while(|_| machine.run(&mut coroutine, &mut Idle) == Stop::Suspended).count();
    }
    let diagnostics = machine.diagnostics.take().into_iter().map(|(diagnostic, _)| diagnostic).collect();
    (Some(machine), diagnostics)
}

fn in_script(body: &str) -> String {
    format!("{DECLARATIONS} ffc script S {{ void run() {{ {body} }} }}")
}

fn one_of(choices: &'static str) -> impl Strategy<Value = &'static str> {
    prop::sample::select(choices.split(' ').collect::<Vec<_>>())
}

fn filled(
    forms: impl Strategy<Value = &'static str>,
    part: impl Strategy<Value = String>,
) -> impl Strategy<Value = String> {
    (forms, prop::collection::vec(part, 4))
        .prop_map(|(form, parts)| parts.iter().fold(form.to_string(), |text, part| text.replacen('$', part, 1)))
}

fn statement() -> impl Strategy<Value = String> {
    let expression =
        one_of(OPERANDS).prop_map(String::from).prop_recursive(3, 16, 3, |inner| filled(one_of(FORMS), inner));
    filled(prop::sample::select(STATEMENTS), expression.prop_map(|text| format!("( {text})")))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_text_compiles_or_gets_errors_with_places(pieces in prop::collection::vec(one_of(PIECES), 0..30)) {
        let text = pieces.join(" ");
        for text in [in_script(&text), text] {
            let (machine, diagnostics) = run(&text, 1);
            prop_assert!(machine.is_some() || diagnostics.iter().any(Diagnostic::is_error));
            prop_assert!(diagnostics.iter().all(|one| one.span.is_some_and(|span| text.get(span.range()).is_some())));
        }
    }

    #[test]
    fn any_operands_compile_and_run(statements in prop::collection::vec(statement(), 1..4)) {
        let (machine, diagnostics) = run(&in_script(&statements.concat()), 8);
        prop_assert!(machine.is_some(), "{diagnostics:?}");
        prop_assert!(diagnostics.iter().all(|one| one.span.is_some()));
    }
}

#[test]
fn the_prelude_compiles() {
    assert_eq!(check_library(&LIBRARY), []);
}

#[test]
fn nesting_works_up_to_its_limit_and_is_refused_beyond() {
    let shapes = [
        ("(", "1", ")"),
        ("1 + (", "1", ")"),
        ("f(", "1", ")"),
        ("table[", "0", "]"),
        ("- ", "g", ""),
        ("g = ", "1", ""),
        ("g ? 1 : ", "1", ""),
        ("", "this", "->X"),
        ("{", ";", "}"),
        ("if (g) {", ";", "}"),
        ("while (g) ", "g", ""),
        ("switch (g) { default:", ";", "}"),
    ];
    for (before, inner, after) in shapes {
        let nested = |depth| run(&in_script(&format!("{}{inner}{};", before.repeat(depth), after.repeat(depth))), 1);
        assert!(nested(250).0.is_some(), "{before}");
        assert!(nested(5000).1.iter().any(|one| one.message.contains("nested more than 256")), "{before}");
    }
}

#[test]
fn chains_may_be_of_any_length() {
    let body = format!(
        "g = 1; g = g{}; if (!g) g = 0;{} else ++g;",
        " + g".repeat(20_000),
        " else if (!g) g = 0;".repeat(5000)
    );
    assert_eq!(run(&in_script(&body), 1).0.unwrap().global(0), Fixed::from_int(20_002));
}

#[test]
fn constants_that_lead_too_far_ahead_are_refused() {
    let text: String = (0..2000).map(|index| format!("const int K{index} = K{} + 1;", index + 1)).collect();
    assert!(run(&(text + "const int K2000 = 0;"), 1).1[0].message.contains("nested more than 256"));
}

#[test]
fn literals_in_an_endless_loop_do_not_leak() {
    let (machine, _) = run(&in_script("while (true) { int a[100]; strlen(\"abc\"); new C(); Waitframe(); }"), 10_000);
    assert!(machine.unwrap().memory() < 100_000);
}

#[test]
fn memory_has_a_limit() {
    let (_, diagnostics) = run(&in_script("while (true) { int a[200000]; a[0] = g; g = a; Waitframe(); }"), 1000);
    assert!(diagnostics[0].message.contains("256 MB"), "{diagnostics:?}");
}
