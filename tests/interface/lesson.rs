use std::fs;

use crate::workspace::Workspace;

pub const FILES: [&str; 6] =
    ["lesson.md", "lesson.json", "start/init.sqf", "start/shop.sqf", "start/scenario.json", "solution/shop.sqf"];

pub fn original(file: &str) -> String {
    fs::read_to_string(format!("{}/www/lessons/165-slow-machine/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn space() -> Workspace {
    let space = Workspace::with(&[]);
    FILES.iter().for_each(|file| space.write(&format!("010-shop/{file}"), original(file)));
    space
}

#[test]
fn a_sound_lesson_shows_what_was_measured() {
    let parts = [
        "shop: It works on my machine",
        "FAIL  At 50 frames a second, it opens within 0.6 s (at 1.02 s)",
        "lesson works",
    ];
    space().tickscope("lesson 010-shop").assert_prints(0, &parts);
}

#[test]
fn a_solution_that_fails_is_a_fault() {
    let space = space();
    space.write("010-shop/solution/shop.sqf", original("start/shop.sqf"));
    space.tickscope("lesson 010-shop").assert_prints(1, &["The solution does not meet the goal."]);
}

#[test]
fn a_non_fix_must_fail_and_another_fix_must_pass() {
    let space = space();
    space.write("010-shop/non-fixes/guess/shop.sqf", "[] spawn loadPrices; sleep 0.5; call openShop;");
    space.tickscope("lesson 010-shop").assert_prints(0, &["non-fixes/guess/", "0 times, at 15 frames a second"]);
    space.write("010-shop/non-fixes/sound/shop.sqf", original("solution/shop.sqf"));
    space.write("010-shop/fixes/unsound/shop.sqf", "call openShop;");
    let faults = ["non-fixes/sound/ meets the goal", "fixes/unsound/ does not meet the goal"];
    space.tickscope("lesson 010-shop").assert_prints(1, &faults);
    space.write("010-shop/non-fixes/loose.sqf", "");
    space.tickscope("lesson 010-shop").assert_refused("each answer needs a folder of its own");
}

#[test]
fn a_lesson_that_cannot_be_read_is_refused_with_its_place() {
    let space = space();
    space.tickscope("lesson nowhere").assert_refused("`nowhere` does not exist");
    space.tickscope("lesson 010-shop/lesson.md").assert_refused("give the lesson's folder");
    space.tickscope("lesson 010-shop/start").assert_refused("lesson.md` does not exist");
    space.write("010-shop/lesson.json", original("lesson.json").replace("\"track\"", "\"trak\""));
    space.tickscope("lesson 010-shop").assert_refused("lesson.json:3:3");
    space.write("010-shop/start/scenario.json", "{ \"version\": 1, \"fps\": 0 }");
    space.tickscope("lesson 010-shop").assert_refused("start/scenario.json:1:24");
    space.write("010-shop/lesson.md", "");
    space.tickscope("lesson 010-shop").assert_refused("expected a title");
}
