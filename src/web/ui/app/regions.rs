//! Which regions of the page an answer has changed. The others keep their markup, since playback answers at every paint.

use std::cell::OnceCell;
use std::rc::Rc;

use yew::prelude::*;

use super::App;
use crate::session::protocol::{EngineView, View};

#[derive(Clone, Copy)]
pub enum Region {
    Masthead,
    Lesson,
    Editor,
    Settings,
    Stage,
    Output,
    Drawer,
}

const REGIONS: [Region; 7] =
    [Region::Masthead, Region::Lesson, Region::Editor, Region::Settings, Region::Stage, Region::Output, Region::Drawer];

impl Region {
    /// This must cover all that the region reads of a view.
    fn looks_the_same(self, old: &View, new: &View) -> bool {
        let same_lists =
            || old.problems == new.problems && old.findings == new.findings && old.stand_ins == new.stand_ins;
        let (old_tools, new_tools) = (&old.tools, &new.tools);
        match self {
            Self::Masthead => true,
            Self::Lesson => old_tools.lesson == new_tools.lesson,
            Self::Editor => old.running == new.running && old_tools.watch == new_tools.watch && same_lists(),
            Self::Settings => match (&old.engine, &new.engine) {
                _ if old.position.fps != new.position.fps => false,
                (EngineView::Zquest(old), EngineView::Zquest(new)) => {
                    old.freeze == new.freeze && old.suspended == new.suspended
                }
                (old, new) => std::mem::discriminant(old) == std::mem::discriminant(new),
            },
            Self::Stage => match (&old.engine, &new.engine) {
                (EngineView::Arma(before), EngineView::Arma(now)) if now.is_summary => {
                    before == now && old.has_hordes == new.has_hordes
                }
                _ => false,
            },
            Self::Output => {
                let has_tool = [old_tools, new_tools].iter().any(|tools| tools.why.is_some() || tools.watch.is_some());
                !has_tool && old.log == new.log && old.console_answer == new.console_answer && same_lists()
            }
            Self::Drawer => [old_tools, new_tools].iter().all(|it| it.timeline.is_none() && it.compare.is_none()),
        }
    }
}

/// The markup of each region that is up to date.
#[derive(Default)]
pub struct Regions([OnceCell<Rc<Html>>; REGIONS.len()]);

impl Regions {
    pub fn forget_changed(&mut self, old: &View, new: &View) {
        for (region, markup) in REGIONS.into_iter().zip(&mut self.0) {
            if old.stale != new.stale || !region.looks_the_same(old, new) {
                markup.take();
            }
        }
    }
}

impl App {
    pub fn region(&self, region: Region, draw: fn(&Self) -> Html) -> Html {
        let html = self.regions.0[region as usize].get_or_init(|| draw(self).into());
        html! { <Kept {html} /> }
    }
}

#[derive(Properties)]
struct Props {
    html: Rc<Html>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.html, &other.html)
    }
}

/// Yew passes over its markup for as long as that is the very same.
#[function_component]
fn Kept(props: &Props) -> Html {
    Html::clone(&props.html)
}
