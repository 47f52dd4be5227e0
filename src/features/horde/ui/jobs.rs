//! The pending jobs, against the mission's cap.

use std::ops::Range;
use std::rc::Rc;

use yew::prelude::*;

use super::horde_hue;
use crate::session::protocol::Window;
use crate::web::format::share;
use crate::web::virtual_list::VirtualList;
use tickscope_arma::MOST_JOBS;
use tickscope_base::clock::{Nanos, to_seconds};
use tickscope_model::trace::horde::{HordeFrame, Job};

const ROW_HEIGHT: u32 = 22;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub frame: Rc<HordeFrame>,
    pub game_time: Nanos,
}

pub struct JobTable {
    rows: Range<u32>,
}

impl Component for JobTable {
    type Message = Range<u32>;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self { rows: 0..12 }
    }

    fn update(&mut self, _: &Context<Self>, rows: Range<u32>) -> bool {
        self.rows = rows;
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { frame, game_time } = context.props();
        let jobs = &frame.jobs;
        let Window { total, first, items } = Window::of(jobs.len(), &self.rows, |index| row(&jobs[index], *game_time));
        html! {
            <section class={classes!("horde-jobs", (jobs.len() >= MOST_JOBS).then_some("full"))} aria-label="Jobs">
                <div class="horde-head">
                    <h2>{ "Jobs" }</h2>
                    <span class="horde-meter" aria-hidden="true">
                        <i ~style={format!("width:{}", share(total.into(), MOST_JOBS as u64))} />
                    </span>
                    <p><b>{ total }</b>{ format!(" of {MOST_JOBS}") }</p>
                </div>
                if total == 0 {
                    <p class="empty">{ "Nothing is in flight." }</p>
                } else {
                    <VirtualList
                        role="list" label="Pending jobs" row_height={ROW_HEIGHT} {total} {first}
                        on_scroll={context.link().callback(|(rows, _)| rows)}
                    >
                        { for items }
                    </VirtualList>
                }
            </section>
        }
    }
}

fn row(job: &Job, now: Nanos) -> Html {
    let flight = job.flight;
    let flown = share(now.saturating_sub(flight.start), flight.end.saturating_sub(flight.start));
    // A flight that has ended stays a job until a pass finishes it.
    let left = if now < flight.end { format!("{:.1} s", to_seconds(flight.end - now)) } else { "due".into() };
    html! {
        <div class={classes!("horde-job", horde_hue(job.controller))} role="listitem">
            <span>{ format!("#{}", job.id) }</span>
            <span>{ job.class.as_str() }</span>
            <span>{ job.controller.map_or("script".into(), |number| format!("horde {number}")) }</span>
            <span class="horde-meter" aria-hidden="true"><i ~style={format!("width:{flown}")} /></span>
            <span>{ left }</span>
        </div>
    }
}
