//! The flame graph. Each script is a bar, with the functions that it called below it, and a click zooms in on one.

use std::rc::Rc;

use ecow::EcoString;
use yew::prelude::*;

use crate::features::overview::View;
use crate::session::protocol::Family;
use crate::web::app::Message;
use crate::web::format::{duration, share};
use crate::web::widgets::{hue, source_link};
use tickscope_analysis::insight::overview::Bar;

/// Bars narrower than this part of the graph have no room for a name, and are no stops for the Tab key.
const NARROWEST_LABEL: u64 = 14;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: Rc<View>,
    pub send: Callback<Message>,
}

#[function_component]
pub fn Flame(Props { view, send }: &Props) -> Html {
    // The zoom is kept as a stack of names, since the bars move as the run goes on.
    let zoom = use_state(Vec::<EcoString>::new);
    let mut stack = Vec::new();
    let with_stack = |bar: &Bar| {
        stack.truncate(bar.depth as usize);
        stack.push(bar.cost.name.clone());
        stack.clone()
    };
    let bars: Vec<_> = view.overview.flame.iter().zip(view.overview.flame.iter().map(with_stack)).collect();
    let focus = bars.iter().find(|(_, stack)| *stack == *zoom).map(|(bar, _)| *bar);
    let (from, whole) = focus.map_or((0, view.script_time), |bar| (bar.start, bar.cost.total));
    let is_shown = |stack: &[EcoString]| focus.is_none() || stack.starts_with(&zoom) || zoom.starts_with(stack);
    let shown: Vec<_> = bars.iter().filter(|(_, stack)| is_shown(stack)).collect();
    let rows = shown.iter().map(|(bar, _)| bar.depth + 1).max().unwrap_or(0);
    let zoom_to = |stack: Vec<EcoString>| {
        let zoom = zoom.setter();
        Callback::from(move |_: MouseEvent| zoom.set(stack.clone()))
    };
    let draw = |(Bar { depth, start, cost, .. }, stack): &(&Bar, Vec<EcoString>)| {
        let (left, width) = (share(start.saturating_sub(from), whole), share(cost.total, whole));
        let style = format!("--depth: {depth}; left: {left}; width: {width}");
        let class = classes!("overview-bar", hue(Family(stack[0].bytes().map(u32::from).sum())));
        let (title, onclick) = (format!("{}: {}", cost.name, duration(cost.total)), zoom_to(stack.clone()));
        if cost.total >= whole / NARROWEST_LABEL {
            html! { <button {class} ~style={style} {title} {onclick}>{ cost.name.as_str() }</button> }
        } else {
            html! { <i {class} ~style={style} {title} {onclick} /> }
        }
    };
    html! {
        <>
            <p class="overview-zoom">
                if let Some(Bar { cost, .. }) = focus {
                    <span>{ format!("{} took {}, {} of it alone.", cost.name, duration(cost.total), duration(cost.own)) }</span>
                    { source_link(view.location(cost.span), false, send) }
                    <button class="link" onclick={zoom_to(Vec::new())}>{ "Show all scripts" }</button>
                } else {
                    { format!("Scripts ran for {}. Below each are the functions that it called; click one to zoom.", duration(whole)) }
                }
            </p>
            <div class="overview-flame" role="group" aria-label="Flame graph" ~style={format!("--depth: {rows}")}>
                { for shown.into_iter().map(draw) }
            </div>
        </>
    }
}
