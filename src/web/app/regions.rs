//! Which regions of the page an answer has changed. The others keep their markup, since playback answers at every paint.

use std::cell::OnceCell;
use std::rc::Rc;

use yew::prelude::*;

use super::App;
use crate::session::protocol::{EngineView, Tab, View};
use crate::session::tools::ToolViews;

#[derive(Clone, Copy)]
pub enum Region {
    Masthead,
    Lesson,
    Editor,
    Settings,
    Machines,
    Stage,
    Output,
    Transport,
    Drawer,
}

const REGIONS: [Region; 9] = [
    Region::Masthead,
    Region::Lesson,
    Region::Editor,
    Region::Settings,
    Region::Machines,
    Region::Stage,
    Region::Output,
    Region::Transport,
    Region::Drawer,
];

/// Figures that change more often than this, in milliseconds, cannot be read.
const READING_TIME: f64 = 400.0;
/// A playhead still glides when it moves at every third paint.
const GLIDING_TIME: f64 = 45.0;
/// Once playback skips this many frames at a paint, nothing glides, and a few redraws a second show as much.
const RACING_FRAMES: u32 = 3;
const RACING_TIME: f64 = 300.0;

impl Region {
    /// How long playback may leave the region as it was drawn, if it has changed. This must cover all that the region
    /// reads of a view.
    fn delay(self, old: &View, new: &View, tab: Tab) -> Option<f64> {
        let same_lists =
            || old.problems == new.problems && old.findings == new.findings && old.stand_ins == new.stand_ins;
        let unless = |is_same: bool, delay| (!is_same).then_some(delay);
        let (before, now) = (&old.tools, &new.tools);
        let is_summary = is_summary(new);
        // An answer about the same frame comes from a tool that cannot keep up.
        let is_racing = !(1..RACING_FRAMES).contains(&new.position.frame.abs_diff(old.position.frame));
        let moving_time = if is_racing { RACING_TIME } else { GLIDING_TIME };
        match self {
            _ if old.stale != new.stale => Some(0.0),
            Self::Masthead => None,
            Self::Lesson => unless(before.lesson == now.lesson, 0.0),
            Self::Editor => unless(old.running == new.running && same_lists(), 0.0)
                .or_else(|| unless(before.watch == now.watch, READING_TIME)),
            Self::Settings => unless(live_settings(old) == live_settings(new), 0.0),
            Self::Machines => unless(old.machines == new.machines, 0.0),
            Self::Stage => unless(
                is_summary
                    && old.engine == new.engine
                    && old.machines == new.machines
                    && old.has_hordes == new.has_hordes,
                0.0,
            ),
            // Beside a summary, the clock has no single frame to keep in step with.
            Self::Transport => Some(if is_summary { GLIDING_TIME } else { 0.0 }),
            Self::Output => unless(
                (&old.console_answer, &old.opened_line) == (&new.console_answer, &new.opened_line)
                    && (old.position.machine, old.machines.is_some()) == (new.position.machine, new.machines.is_some())
                    && old.findings_cover == new.findings_cover
                    && same_lists(),
                0.0,
            )
            .or_else(|| unless(old.log == new.log && !matches!(tab, Tab::Why | Tab::Watch), moving_time)),
            Self::Drawer => {
                let is_closed = |tools: &ToolViews| tools.timeline.is_none() && tools.compare.is_none();
                unless(before.overview == now.overview, 0.0)
                    .or_else(|| unless(is_closed(before) && is_closed(now), moving_time))
            }
        }
    }
}

fn is_summary(view: &View) -> bool {
    matches!(&view.engine, EngineView::Arma(arma) if arma.is_summary)
}

fn live_settings(view: &View) -> impl PartialEq {
    let zquest = if let EngineView::Zquest(it) = &view.engine { Some((it.freeze, &it.suspended)) } else { None };
    (view.position.fps, view.position.machine, zquest, &view.lobby)
}

#[derive(Default)]
struct Drawing {
    html: OnceCell<Rc<Html>>,
    /// When playback last redrew it, in milliseconds.
    drawn_at: f64,
    /// How long after that it must be redrawn, if it is out of date.
    delay: Option<f64>,
    /// It was due at the last answer, and gave way to another region.
    has_given_way: bool,
}

#[derive(Default)]
pub struct Regions([Drawing; REGIONS.len()]);

impl Regions {
    /// `played_at` is given during playback.
    pub fn forget_changed(&mut self, old: &View, new: &View, tab: Tab, played_at: Option<f64>) {
        // At a slow speed, a tool's late answer would otherwise wait for the next frame.
        let played_at = played_at.filter(|_| old.position.frame != new.position.frame || is_summary(new));
        let mut is_paint_taken = false;
        for (region, drawing) in REGIONS.into_iter().zip(&mut self.0) {
            drawing.delay = drawing.delay.into_iter().chain(region.delay(old, new, tab)).reduce(f64::min);
            if !drawing.delay.is_some_and(|delay| played_at.is_none_or(|now| now - drawing.drawn_at >= delay)) {
                continue;
            }
            // Beside a summary another answer comes with the next paint, so two large regions need not share one.
            let is_large = matches!(region, Region::Editor | Region::Stage | Region::Output | Region::Drawer);
            if is_large && is_paint_taken && played_at.is_some() && is_summary(new) && !drawing.has_given_way {
                drawing.has_given_way = true;
                continue;
            }
            is_paint_taken |= is_large;
            *drawing = Drawing { drawn_at: played_at.unwrap_or(drawing.drawn_at), ..Drawing::default() };
        }
    }
}

impl App {
    pub fn region(&self, region: Region, draw: fn(&Self) -> Html) -> Html {
        let html = self.regions.0[region as usize].html.get_or_init(|| draw(self).into());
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
