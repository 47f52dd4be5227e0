//! The game screen, with a close-up of the Hero and the means to steer.

use std::rc::Rc;

use yew::prelude::*;

use super::pad::{Hands, pad};
use crate::features::zquest::picture::{SCREEN, close_up, describe, screen};
use crate::web::app::Message;
use crate::web::canvas::Canvas;
use tickscope_model::scenario::{ActionKind, Buttons};
use tickscope_model::trace::scene::Scene;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub scene: Rc<Scene>,
    pub held: Buttons,
    /// Then a button on screen stays down until its next click, which frees the mouse for stepping.
    #[prop_or_default]
    pub is_paused: bool,
    pub send: Callback<Message>,
}

#[function_component]
pub fn GameScreen(Props { scene, held, is_paused, send }: &Props) -> Html {
    let hands = Hands {
        grip: use_mut_ref(Default::default),
        held: *held,
        hold: send.reform(|buttons| Message::Act(ActionKind::Hold(buttons))),
    };
    let (view, near) = close_up(scene);
    let rendered = scene.draws.len().min(scene.rendered as usize);
    html! {
        <div class="game">
            <div
                class="game-screen" tabindex="0" role="application" aria-label="Game screen"
                aria-description="Steer with the arrow keys. Z is A, and X is B."
                onkeydown={hands.on_key_down()} onkeyup={hands.on_key_up()} onblur={hands.on_blur()}
            >
                <Canvas class="whole" label={describe(scene)} picture={Rc::new(screen(scene))} view={SCREEN} />
            </div>
            <div class="game-legend">
                <span class="label">{ "Draws" }</span>
                <span class="rendered"><i /><b>{ rendered }</b>{ " rendered" }</span>
                <span class="queued"><i /><b>{ scene.draws.len() - rendered }</b>{ " queued" }</span>
                <span class="steer-hint idle">{ "Click the screen to steer" }</span>
                <span class="steer-hint active">{ "Arrows move, Z is A, X is B" }</span>
            </div>
            <div class="game-hands">
                <div class="lens">
                    <Canvas class="close-up" label="Close-up of the Hero" picture={Rc::new(near)} {view} />
                    <span aria-hidden="true">{ "Close-up" }</span>
                </div>
                { pad(&hands, *is_paused) }
            </div>
        </div>
    }
}
