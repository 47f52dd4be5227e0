//! The compare panel.

use yew::prelude::*;

use super::app::App;

pub fn panel(_app: &App) -> Html {
    html! {}
}
