//! Which project each view shows, and when one becomes a draft: at its first change, and never by being looked at.

use std::rc::Rc;

use super::examples::Example;
use super::library::{ItemId, Library};
use super::listing;
use super::project::Project;
use super::stored::Draft;
use crate::features::sharing::link::SharedState;
use tickscope_model::view_kind::ViewKind;

/// The bookmark of what is on screen. Each view has another, under this and its own key.
const LAST_OPEN: &str = "last-open";
const LINK_PREFIX: &str = "link:";
/// A longer link has no room in a bookmark, so it is kept as a draft.
const MOST_LINK_BYTES: usize = 500_000;

pub struct Workspace {
    pub library: Library,
    examples: Rc<[Example]>,
    /// At most one for each view.
    shown: Vec<Shown>,
    /// Drafts that Undo brings back, the latest last.
    deleted: Vec<(ItemId, Draft)>,
    /// How many changes have been kept.
    pub changes: u32,
}

struct Shown {
    source: Source,
    /// As it was opened or last kept.
    project: Project,
}

enum Source {
    Example,
    /// With its JSON.
    Link(String),
    Draft(ItemId),
}

/// What to open after a reload.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bookmark {
    pub key: String,
    /// An example's name, a draft's key or a link.
    pub text: String,
    /// Whether a new tab may start from it too. It starts from the person's own work, and not from someone's link.
    pub is_for_all_tabs: bool,
}

impl Workspace {
    pub fn new(library: Library, examples: Rc<[Example]>) -> Self {
        Self { library, examples, shown: Vec::new(), deleted: Vec::new(), changes: 0 }
    }

    /// Opens what was last on screen in a view, or in any. `load` gives a bookmark's text by its key.
    pub fn resume(&mut self, view: Option<ViewKind>, load: impl Fn(&str) -> Option<String>) -> Project {
        let text = load(&bookmark_key(view)).unwrap_or_default();
        if let Some(project) = self.library.find_bookmarked(&text).and_then(|id| self.open_draft(id)) {
            return project;
        }
        if let Some(shared) = text.strip_prefix(LINK_PREFIX).and_then(|json| SharedState::from_json(json).ok()) {
            return self.open_link(&shared, 0.0);
        }
        let named = self.examples.iter().find(|example| example.name == text).map(Example::view);
        self.open_example(&text, view.or(named).unwrap_or(ViewKind::ALL[0]))
    }

    pub fn bookmarks(&self, on_screen: ViewKind) -> Vec<Bookmark> {
        let bookmark = |view, Shown { source, project }: &Shown| Bookmark {
            key: bookmark_key(view),
            text: match source {
                Source::Example => project.example.clone(),
                Source::Link(json) => format!("{LINK_PREFIX}{json}"),
                Source::Draft(id) => self.library.key(*id).into(),
            },
            is_for_all_tabs: !matches!(source, Source::Link(_)),
        };
        let views = self.shown.iter().map(|shown| bookmark(Some(shown.project.view()), shown));
        views.chain(self.shown_in(on_screen).map(|shown| bookmark(None, shown))).collect()
    }

    /// The example with this name if the view has it, or else the view's first.
    pub fn open_example(&mut self, name: &str, view: ViewKind) -> Project {
        self.show(Source::Example, Project::starter(&self.examples, name, view))
    }

    pub fn open_draft(&mut self, id: ItemId) -> Option<Project> {
        let project = self.library.draft(id)?.project.clone();
        Some(self.show(Source::Draft(id), project))
    }

    pub fn open_link(&mut self, shared: &SharedState, now: f64) -> Project {
        let project = Project::shared(shared);
        match project.bytes() > MOST_LINK_BYTES {
            true => self.open_new(project, now),
            false => self.show(Source::Link(shared.to_json()), project),
        }
    }

    /// Makes a draft at once, of files that the person has brought. It is numbered if another has its name.
    pub fn open_new(&mut self, mut project: Project, now: f64) -> Project {
        let drafts = self.library.drafts();
        let is_taken = |name: &String| !name.is_empty() && drafts.iter().any(|(_, draft)| draft.project.name == *name);
        let numbered = (2..).map(|number| format!("{} ({number})", project.name));
        let name = [project.name.clone()].into_iter().chain(numbered).find(|name| !is_taken(name));
        project.name = name.unwrap_or_default();
        let id = self.library.add_draft(Draft { saved_at: now, project: project.clone() });
        self.changes += 1;
        self.show(Source::Draft(id), project)
    }

    /// Takes the project on screen after anything that may have changed it. `now` is in milliseconds since 1970.
    pub fn keep(&mut self, project: &Project, now: f64) {
        let view = project.view();
        if self.shown_in(view).is_some_and(|shown| shown.project.has_same_work(project)) {
            return;
        }
        let project = project.as_kept();
        let draft = Draft { saved_at: now, project: project.clone() };
        let id = match self.draft_in(view) {
            Some(id) => {
                self.library.set_draft(id, Some(draft));
                id
            }
            None => self.library.add_draft(draft),
        };
        self.changes += 1;
        self.show(Source::Draft(id), project);
    }

    pub fn draft_in(&self, view: ViewKind) -> Option<ItemId> {
        if let Source::Draft(id) = self.shown_in(view)?.source { Some(id) } else { None }
    }

    /// False if the view has not been visited, or if its draft has been deleted.
    pub fn has_project_in(&self, view: ViewKind) -> bool {
        self.shown_in(view).is_some()
    }

    pub fn delete(&mut self, id: ItemId) {
        self.deleted.extend(self.library.draft(id).map(|draft| (id, draft.clone())));
        self.library.set_draft(id, None);
        self.shown.retain(|shown| !matches!(shown.source, Source::Draft(open) if open == id));
    }

    /// What `undo` would take back, as a sentence.
    pub fn undoable(&self) -> Option<String> {
        let (_, draft) = self.deleted.last()?;
        Some(format!("Deleted the draft “{}”.", listing::title(&draft.project, &self.examples)))
    }

    pub fn undo(&mut self) {
        match self.deleted.pop() {
            // Another tab has written to it since.
            Some((id, draft)) if self.library.draft(id).is_some() => drop(self.library.add_draft(draft)),
            Some((id, draft)) => self.library.set_draft(id, Some(draft)),
            None => {}
        }
    }

    pub fn dismiss_undo(&mut self) {
        self.deleted.clear();
    }

    /// Puts a project in the place of what its view showed. A draft that only repeats its example goes as it is left.
    fn show(&mut self, source: Source, project: Project) -> Project {
        let opened = if let Source::Draft(id) = source { Some(id) } else { None };
        let is_idle = |id: &ItemId| self.library.draft(*id).is_some_and(|it| it.project.is_untouched(&self.examples));
        if let Some(left) = self.draft_in(project.view()).filter(|id| Some(*id) != opened).filter(is_idle) {
            self.library.set_draft(left, None);
        }
        opened.into_iter().for_each(|id| self.library.hold(id));
        self.shown.retain(|shown| shown.project.view() != project.view());
        self.shown.push(Shown { source, project: project.clone() });
        project
    }

    fn shown_in(&self, view: ViewKind) -> Option<&Shown> {
        self.shown.iter().find(|shown| shown.project.view() == view)
    }
}

fn bookmark_key(view: Option<ViewKind>) -> String {
    view.map_or(LAST_OPEN.into(), |view| format!("{LAST_OPEN}:{}", view.key()))
}
