use super::*;
use crate::features::lessons::progress::{Progress, Standing, Work};
use crate::features::projects::listing;

fn with_draft(text: &str) -> (Browser, Page) {
    let mut browser = Browser::default();
    let mut page = browser.open();
    page.type_in(text);
    browser.serve(&mut page);
    let page = browser.reload(page);
    (browser, page)
}

#[test]
fn a_reload_in_mid_write_keeps_the_last_key_whether_or_not_that_write_lands() {
    for does_land in [false, true] {
        let (mut browser, mut page) = with_draft("a");
        page.change(|project| project.apply(FileChange::Add { path: "brief.sqf".into(), text: "b".into() }));
        page.change(|project| project.apply(FileChange::Remove { path: "brief.sqf".into() }));
        page.type_in("abc");
        let (kept, [(_, write)]) = (page.project.clone(), <[_; 1]>::try_from(page.under_way.clone()).unwrap());
        assert!(browser.close(page));
        if does_land {
            browser.write(write);
        }
        let mut page = browser.open();
        assert_eq!(page.project, kept);
        browser.serve(&mut page);
        assert_eq!(browser.texts(), ["abc"]);
        assert!(browser.local.keys().all(|key| key.starts_with("last-open")));
    }
}

#[test]
fn a_large_project_writes_only_the_edited_file_and_asks_until_its_first_write_lands() {
    let (mut browser, large) = (Browser::default(), "x".repeat(2_000_000));
    let mut page = browser.open();
    page.drop_mission("m", &[("init.sqf", ""), ("a.hpp", &large), ("b.hpp", &large), ("c.hpp", &large)]);
    assert!(!page.workspace.library.write_journals(|_, _| true));
    browser.serve(&mut page);
    page.type_in("typed");
    let names: Vec<_> = page.under_way[0].1.parts.iter().flatten().map(|(name, _)| name.as_str()).collect();
    assert_eq!(names, ["file:init.sqf"]);
    assert!(browser.close(page));
    let project = browser.open().project;
    assert_eq!((text(&project), project.bytes()), ("typed", 6_000_005));
}

#[test]
fn two_tabs_keep_both_versions_and_each_goes_on_with_its_own() {
    let (mut browser, mut one) = with_draft("old");
    let mut other = browser.open();
    for round in ["1", "2"] {
        other.type_in(&format!("other {round}"));
        browser.serve(&mut other);
        one.type_in(&format!("one {round}"));
        browser.serve(&mut one);
    }
    assert_eq!(browser.texts(), ["one 2", "other 2"]);
    assert_eq!(text(&browser.reload(one).project), "one 2");
}

#[test]
fn a_journal_does_not_overwrite_another_tab() {
    let (mut browser, mut one) = with_draft("old");
    let mut other = browser.open();
    other.type_in("other");
    browser.serve(&mut other);
    one.type_in("one");
    assert_eq!(text(&browser.reload(one).project), "one");
    assert_eq!(browser.texts(), ["one", "other"]);
}

#[test]
fn deleting_a_draft_never_costs_another_tab_its_edit() {
    for deletes_first in [false, true] {
        let (mut browser, mut one) = with_draft("old");
        let mut other = browser.open();
        one.workspace.delete(one.workspace.draft_in(ViewKind::Scheduler).unwrap());
        other.type_in("other");
        let order = if deletes_first { [&mut one, &mut other] } else { [&mut other, &mut one] };
        order.into_iter().for_each(|page| browser.serve(page));
        assert_eq!(browser.texts(), ["other"]);
    }
}

#[test]
fn refused_work_is_told_of_whatever_is_opened_until_there_is_room() {
    let (mut browser, mut page) = with_draft("first");
    let first = page.workspace.draft_in(ViewKind::Scheduler).unwrap();
    browser.is_full = true;
    page.drop_mission("second", &[("init.sqf", "second")]);
    browser.serve(&mut page);
    browser.is_full = false;
    page.project = page.workspace.open_example("", ViewKind::Scheduler);
    page.type_in("third");
    browser.serve(&mut page);
    let unsaved: Vec<_> = page.workspace.library.unsaved().map(|(_, work)| work.project().unwrap().name).collect();
    assert_eq!(unsaved, ["second"]);
    assert!(!page.workspace.library.write_journals(|_, _| false));

    page.workspace.delete(first);
    browser.serve(&mut page);
    assert_eq!(browser.texts(), ["second", "third"]);
    assert!(page.workspace.library.write_journals(|_, _| false));
    page.workspace.undo();
    browser.serve(&mut page);
    assert_eq!(browser.texts(), ["first", "second", "third"]);
}

#[test]
fn format_1_opens_whole_and_stays_until_it_has_moved() {
    let fixtures = [
        include_str!("../../../../tests/fixtures/drafts/version-1.json"),
        include_str!("../../../../tests/fixtures/progress/8218683.json"),
        r#"{ "tickscope:draft:later": "{\"version\":3}" }"#,
    ];
    let items = fixtures.into_iter().flat_map(|json| serde_json::from_str::<BTreeMap<String, String>>(json).unwrap());
    let local: BTreeMap<_, _> = items.map(|(key, text)| (key.replace("tickscope:", ""), text)).collect();
    let mut browser = Browser { local: local.clone(), is_full: true, ..Browser::default() };
    let mut page = browser.open();
    let (project, progress) = (page.project.clone(), page.workspace.library.progress("three-milliseconds"));
    assert_eq!((&*project.name, &*project.active, project.files.len()), ("patrol.Altis", "lib/radio.sqf", 2));
    assert_eq!((project.settings.fps, project.settings.actions.len(), project.bin.len()), (25.0, 1, 1));
    assert_eq!((progress.standing, progress.set_aside.len()), (Standing::Helped, 1));
    browser.serve(&mut page);
    assert_eq!(browser.local, local);

    browser.is_full = false;
    let mut page = browser.reload(page);
    browser.serve(&mut page);
    assert_eq!(browser.local.keys().collect::<Vec<_>>(), ["draft:later", "last-open", "last-open:scheduler"]);
    let Page { workspace: Workspace { library, .. }, project: moved, .. } = browser.open();
    assert_eq!((moved, library.progress("three-milliseconds"), library.drafts().len()), (project, progress, 1));
}

#[test]
fn two_tabs_in_one_lesson_keep_both_attempts() {
    let mut browser = Browser::default();
    let attempt = |text| Work::of(&Scenario::from_files([("init.sqf", text)]));
    for (mut page, text) in [(browser.open(), "there"), (browser.open(), "here")] {
        let mut progress = Progress::default();
        progress.work = Some(attempt(text));
        page.workspace.library.set_progress("race", progress);
        browser.serve(&mut page);
    }
    let progress = browser.open().workspace.library.progress("race");
    assert_eq!((progress.work, progress.set_aside), (Some(attempt("here")), vec![attempt("there")]));
}

#[test]
fn missions_with_one_name_and_one_banner_are_told_apart() {
    let mut page = Browser::default().open();
    let listed = ["a", "b"].map(|code| {
        page.drop_mission("m", &[("description.ext", "same"), ("init.sqf", &format!("/* by */\n// me\n{code}"))]);
        [listing::title, listing::preview].map(|words| words(&page.project, &[]))
    });
    assert_eq!(listed, [["m", "2 files · init.sqf: a"], ["m (2)", "2 files · init.sqf: b"]]);
}

#[test]
fn a_loose_file_can_take_its_namesakes_place() {
    let mut project = mission(&[("init.sqf", ""), ("core/fn_greet.sqf", "old"), ("a/init.sqf", ""), ("b/x.sqf", "")]);
    let loose = mission(&[("FN_greet.sqf", "new"), ("init.sqf", "")]).files;
    let [offer] = <[_; 1]>::try_from(project.replacements(loose.keys())).unwrap();
    assert_eq!(offer.label, "Replace core/fn_greet.sqf");
    project.merge((*loose).clone());
    project.replace(offer);
    assert_eq!((&*project.active, text(&project), project.files.len()), ("core/fn_greet.sqf", "new", 4));
    project.apply(FileChange::Restore);
    assert_eq!(text(&project), "old");
}
