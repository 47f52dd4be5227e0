//! What the page is told about a run that is long, or not over.

use super::*;
use crate::features::watch;
use crate::features::why::Subject;
use crate::session::protocol::Tab;
use tickscope_base::ScriptId;

fn finish(page: &mut Page, request: Request) -> View {
    page.0.handle(request);
    let Reply::View(view) = page.0.finish() else { panic!("no view") };
    *view
}

#[test]
fn a_long_wait_is_one_skip_and_findings_say_how_far_they_reach() {
    let text = "onEachFrame {}; sleep 15; waitUntil { time >= 20 }; isNil { 90 call TS_fnc_work }; sleep 99; hint ''";
    let mut page = Page::open(&script(text), 5);
    let view = finish(&mut page, Request::Look(Viewport { tab: Tab::Findings, ..viewport() }));
    assert!(view.findings_cover.contains("frame 600. What comes later is not tested"), "{}", view.findings_cover);
    assert_eq!(finish(&mut page, Request::SkipAhead).position.frame, 751);
    let view = finish(&mut page, Request::Seek(1001));
    assert_eq!((view.findings.total, view.findings.items[0].frame), (1, 1001));
    finish(&mut page, Request::Seek(1010));
    assert_eq!(finish(&mut page, Request::SkipAhead).log.total, 1);
}

#[test]
fn why_keeps_its_subject_through_an_edit_or_says_that_it_is_gone() {
    let (first, second) = ("[] spawn { sleep 1 };\n", "[] spawn { sleep 2 };\n");
    let mut page = Page::open(&script(second), 5);
    let mut viewport = Viewport { tab: Tab::Why, ..viewport() };
    viewport.why.subject = Some(Subject::Script(ScriptId(1)));
    finish(&mut page, Request::Look(viewport));
    let mut edit =
        |text: &str| finish(&mut page, Request::Edit { scenario: script(text).to_json() }).tools.why.unwrap();
    assert_eq!(edit(&[first, second].concat()).subject, Subject::Script(ScriptId(2)));
    assert_eq!(edit(&[first, first].concat()).title, "Not in this run");
}

#[test]
fn watch_counts_every_write_and_tells_racers_apart() {
    let watch = |text: &str, frame| {
        let variables = watch::Look { name: "n".into(), rows: 0..40, ..Default::default() };
        let look = Request::Look(Viewport { tab: Tab::Watch, variables, ..viewport() });
        finish(&mut Page::open(&script(text), frame), look).tools.watch.unwrap().variable.unwrap()
    };
    assert_eq!(watch("n = 0; for '_i' from 1 to 40000 do { n = _i }", 600).write_count, 40_001);
    let race = "n = 0; for '_i' from 1 to 2 do { [] spawn { private _n = n; 4 call TS_fnc_work; n = _n + 1 } }";
    let [_, first, second] = &watch(race, 20).writes.items[..] else { panic!("not three writes") };
    assert!(first.family != second.family && first.writer[..1] != second.writer[..1]);
    assert_eq!((first.is_lost, second.is_lost), (true, false));
    let rounds = race.replace("spawn {", "spawn { for '_r' from 1 to 3 do {") + " }";
    let written = watch(&rounds, 40).writes.items;
    let lost: Vec<_> = written.iter().filter(|write| write.is_lost).map(|write| write.value.as_str()).collect();
    assert_eq!(lost, ["1", "2", "3"]);
}
