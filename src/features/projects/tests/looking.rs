use std::rc::Rc;

use super::*;
use crate::features::sharing::link::SharedState;
use tickscope_model::scenario::{Action, ActionKind};

fn actions(frames: &[u32]) -> Vec<Action> {
    frames.iter().map(|&frame| Action { frame, kind: ActionKind::Fps(30.0) }).collect()
}

fn try_5_fps(project: &mut Project) {
    let settings = Scenario { fps: 5.0, frames: 60, actions: Vec::new(), ..(**project.own_settings()).clone() };
    project.begin_trial("5 FPS".into(), Rc::new(settings));
}

#[test]
fn a_trial_writes_nothing_and_an_edit_in_it_keeps_the_persons_settings() {
    let mut page = Browser::default().open();
    page.change(try_5_fps);
    assert_eq!((page.under_way.len(), page.workspace.library.drafts().len()), (0, 0));

    let mut browser = Browser::default();
    let mut page = browser.open();
    page.change(|project| project.set_actions(actions(&[9])));
    let own = page.project.settings.clone();
    page.change(try_5_fps);
    page.type_in("fixed");
    let project = browser.reload(page).project;
    assert_eq!((text(&project), &project.settings, project.trial_label()), ("fixed", &own, None));
}

#[test]
fn a_trial_that_was_acted_in_survives_a_reload_and_so_does_the_way_back() {
    let mut browser = Browser::default();
    let mut page = browser.open();
    let own = page.project.settings.clone();
    page.change(try_5_fps);
    page.change(|project| project.set_actions(actions(&[3])));
    let tried = page.project.settings.clone();
    let mut project = browser.reload(page).project;
    assert_eq!(project.settings, tried);
    for (leave, settings) in [(Project::end_trial as fn(&mut Project), &own), (Project::adopt_trial, &tried)] {
        leave(&mut project);
        assert_eq!((&project.settings, project.trial_label()), (settings, None));
        project.undo();
        assert_eq!((&project.settings, project.own_settings()), (&tried, &own));
    }
}

#[test]
fn the_script_to_start_with_follows_a_rename_during_a_trial() {
    let mut project = mission(&[("a.sqf", "")]);
    Rc::make_mut(&mut project.settings).entry = Some("a.sqf".into());
    try_5_fps(&mut project);
    project.apply(FileChange::Rename { from: "a.sqf".into(), to: "b.sqf".into() });
    project.end_trial();
    assert_eq!((project.settings.entry.as_deref(), project.undoable()), (Some("b.sqf"), None));
}

#[test]
fn a_link_comes_back_after_another_view_and_a_reload_without_becoming_a_draft() {
    let mut browser = Browser::default();
    let mut page = browser.open();
    let shared = SharedState { view: ViewKind::Hordes, ..SharedState::new(Scenario::from_files([("init.sqf", "x")])) };
    page.workspace.open_link(&shared, 1.0);
    page.project = page.workspace.resume(Some(ViewKind::Zquest), |_| None);
    let mut page = browser.reload(page);
    assert_eq!(page.project.view(), ViewKind::Zquest);
    let project = page.workspace.resume(Some(ViewKind::Hordes), |key| browser.local.get(key).cloned());
    assert_eq!((text(&project), page.workspace.library.drafts().len()), ("x", 0));
}

#[test]
fn dropped_actions_come_back_and_so_do_those_made_since() {
    let mut project = mission(&[("init.sqf", "")]);
    project.set_actions(actions(&[2, 8, 9]));
    assert_eq!(project.undoable(), None);
    project.set_actions(actions(&[2, 5]));
    assert_eq!(project.undoable().unwrap(), "Dropped 2 later actions.");
    let mut at_once = project.clone();
    at_once.undo();
    assert_eq!((at_once.undoable(), &at_once.settings.actions), (None, &actions(&[2, 8, 9])));

    project.set_actions(actions(&[2, 5, 6]));
    project.undo();
    project.undo();
    assert_eq!(project.settings.actions, actions(&[2, 5, 6]));

    // Clearing adds none, so a single new action is the person's own.
    project.set_actions(Vec::new());
    project.set_actions(actions(&[7]));
    project.undo();
    assert_eq!(project.undoable().unwrap(), "Dropped 1 later action.");
    project.undo();
    assert_eq!(project.settings.actions, actions(&[7]));
}

#[test]
fn the_pin_and_the_bin_survive_a_reload_and_dropping_either_has_an_undo() {
    let mut browser = Browser::default();
    let mut page = browser.open();
    page.drop_mission("m", &[("init.sqf", "old"), ("same.sqf", "same"), ("gone.sqf", "gone")]);
    page.change(Project::pin);
    page.type_in("new");
    page.change(|project| project.apply(FileChange::Remove { path: "gone.sqf".into() }));
    let kept = page.project.clone();
    let mut project = browser.reload(page).project;
    project.unpin();
    project.apply(FileChange::Discard);
    assert_eq!((&project.pinned, project.bin.len()), (&None, 0));
    project.undo();
    project.undo();
    assert_eq!(project, kept);
    project.swap_with_pin();
    assert_eq!(project.files.values().collect::<Vec<_>>(), ["old", "same", "gone"]);
}
