//! The hordes as another machine than the server knows them.

use yew::prelude::*;

use crate::features::horde::state_name;
use crate::web::format::plural;
use tickscope_model::trace::horde::Broadcast;

pub fn panel(broadcasts: &[Broadcast]) -> Html {
    html! {
        <section class="horde-list" aria-label="Controllers">
            <div class="horde-head"><h2>{ "As broadcast" }<span class="badge">{ broadcasts.len() }</span></h2></div>
            if broadcasts.is_empty() {
                <p class="empty">{ "No horde’s state has reached this machine." }</p>
            } else {
                <ul class="scroller" tabindex="0" aria-label="Hordes">{ for broadcasts.iter().map(row) }</ul>
            }
        </section>
    }
}

fn row(&Broadcast { center: [east, north], state, waves, max_alive }: &Broadcast) -> Html {
    let waves = waves.map(|waves| if waves == 0 { "Endless waves".into() } else { plural(waves, "wave") });
    html! {
        <li class="horde-sent">
            <b>{ format!("Horde at {east:.0}, {north:.0}") }</b>
            <span class="horde-state" data-state={state_name(state)}>{ state_name(state) }</span>
            if let Some((waves, most)) = waves.zip(max_alive) {
                <p class="horde-why">{ format!("{waves}, with at most {most} alive.") }</p>
            }
        </li>
    }
}
