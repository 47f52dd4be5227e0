use super::*;
use crate::features::projects::project::Project;
use crate::session::edits::Sent;
use tickscope_base::limits::FILE_BYTES;

fn type_in(project: &mut Project, sent: &mut Sent, path: &str, text: &str) -> Request {
    std::rc::Rc::make_mut(&mut project.files).insert(path.into(), text.into());
    sent.edit(project)
}

fn opened() -> (Project, Sent, Page) {
    let scenario = Scenario::from_files([("init.sqf", "hint 'a'; execVM 'b.sqf'"), ("b.sqf", "hint 'b'")]);
    let (project, mut sent) = (Project::new("", ViewKind::Scheduler, scenario.clone()), Sent::default());
    sent.open(&project, 3);
    (project, sent, Page::open(&scenario, 3))
}

#[test]
fn an_edit_to_one_file_goes_alone_and_is_kept_while_another_does_not_compile() {
    let (mut project, mut sent, mut page) = opened();
    let edits = [("b.sqf", "hint ("), ("init.sqf", "hint 'A'; execVM 'b.sqf'"), ("b.sqf", "hint 'B'")];
    let views = edits.map(|(path, text)| {
        let request = type_in(&mut project, &mut sent, path, text);
        assert!(matches!(request, Request::EditFile { .. }));
        page.ask(request)
    });
    assert_eq!(views.each_ref().map(|view| view.stale), [true, true, false]);
    assert_eq!(views[2].log.items.iter().map(|line| line.text.as_str()).collect::<Vec<_>>(), ["A", "B"]);
}

#[test]
fn a_new_file_goes_with_the_whole_project_and_so_does_one_that_crosses_the_limit() {
    let (mut project, mut sent, _) = opened();
    let large = " ".repeat(FILE_BYTES + 1);
    for (path, text) in [("c.sqf", ""), ("c.sqf", &large), ("c.sqf", "")] {
        assert!(matches!(type_in(&mut project, &mut sent, path, text), Request::Edit { .. }));
    }
}
