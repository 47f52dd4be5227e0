//! Play, pause, steps, speed and the scrubber.

use std::rc::Rc;

use yew::prelude::*;

use super::app::Message;
use super::fields::{Field, choice, value_of};
use super::format;
use super::widgets::{Icon, icon, icon_button};
use crate::session::protocol::{Direction, Position, Request, Speed};
use tickscope_model::scenario::{Engine, Scenario};

const SPEEDS: [(Speed, &str); 8] = [
    (Speed::TurnByTurn, "Turn by turn"),
    (Speed::Times(0.03125), "1/32 speed"),
    (Speed::Times(0.0625), "1/16 speed"),
    (Speed::Times(0.125), "1/8 speed"),
    (Speed::Times(0.25), "1/4 speed"),
    (Speed::Times(1.0), "Real time"),
    (Speed::Times(4.0), "4× speed"),
    (Speed::Times(16.0), "16× speed"),
];
const POINT_SPEEDS: [(Speed, &str); 8] = {
    let mut speeds = SPEEDS;
    speeds[0].1 = "Point by point";
    speeds
};
const MOST_MARKERS: usize = 100;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub position: Position,
    /// Where in the frame the playhead is, in words.
    pub place: Option<String>,
    pub sought: Option<u32>,
    pub playing: bool,
    pub speed: Speed,
    pub settings: Rc<Scenario>,
    pub send: Callback<Message>,
    /// What stands at the end of the bar.
    pub children: Html,
}

#[function_component]
pub fn Transport(props: &Props) -> Html {
    let Props { position, send, .. } = props;
    let is_arma = props.settings.engine == Engine::Arma;
    let actions = props.settings.actions.len() as u32;
    html! {
        <section class="transport" aria-label="Playback">
            <Controls has_ended={position.ended} playing={props.playing} speed={props.speed} {is_arma} {send} />
            { scrubber(props) }
            <Length settings={&props.settings} {send} />
            <p class="clock">
                <span>{ "Frame " }<b class="frame-number">{ format::count(position.frame) }</b></span>
                if is_arma { <span title="Game time">{ format::seconds(position.game_time) }</span> }
                if position.ended {
                    <span title="Nothing more can happen until you edit a script or give an input">
                        { "finished" }
                    </span>
                } else if let Some(place) = &props.place {
                    <span>{ place }</span>
                }
            </p>
            if actions > 0 {
                <button
                    class="button clear"
                    title="Rerun without anything that was entered, pressed or changed during the run"
                    onclick={send.reform(|_| Message::ClearActions)}
                >
                    { format!("Clear {}", format::plural(actions, "input")) }
                </button>
            }
            { props.children.clone() }
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct ControlsProps {
    has_ended: bool,
    playing: bool,
    speed: Speed,
    is_arma: bool,
    send: Callback<Message>,
}

/// Apart from the rest, since playback does not change them.
#[function_component]
fn Controls(props: &ControlsProps) -> Html {
    let (send, is_arma) = (&props.send, props.is_arma);
    let step = |symbol, label, request: Request| {
        icon_button(symbol, label, send.reform(move |_| Message::Move(request.clone())))
    };
    let (symbol, label) = match (props.has_ended, props.playing) {
        (true, _) => (Icon::Replay, "Play again"),
        (_, true) => (Icon::Pause, "Pause"),
        (_, false) => (Icon::Play, "Play"),
    };
    let (back, forward) =
        if is_arma { ("Previous turn", "Next turn") } else { ("Previous timing point", "Next timing point") };
    let speeds = if is_arma { &SPEEDS } else { &POINT_SPEEDS };
    html! {
        <>
            <div class="steps">
                { step(Icon::First, "First frame", Request::Seek(1)) }
                { step(Icon::FrameBack, "Previous frame", Request::StepFrames(-1)) }
                { step(Icon::TurnBack, back, Request::StepTurn(Direction::Back)) }
                <button
                    class="icon-button play" aria-label={label} title={label}
                    onclick={send.reform(|_| Message::TogglePlay)}
                >
                    { icon(symbol) }
                </button>
                { step(Icon::TurnForward, forward, Request::StepTurn(Direction::Forward)) }
                { step(Icon::FrameForward, "Next frame", Request::StepFrames(1)) }
                { step(Icon::Skip, "Skip to what happens next", Request::SkipAhead) }
            </div>
            { choice("Speed", speeds, props.speed, send.reform(Message::SetSpeed)) }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct LengthProps {
    settings: Rc<Scenario>,
    send: Callback<Message>,
}

/// The scenario's `frames`: how far the scrubber, the findings, a comparison and a sweep reach.
#[function_component]
fn Length(LengthProps { settings, send }: &LengthProps) -> Html {
    let (base, send) = (settings.clone(), send.clone());
    let accept = Callback::from(move |text: String| {
        let frames =
            text.trim().parse().ok().filter(|frames| *frames > 0).ok_or("Enter a whole number of frames, from 1")?;
        send.emit(Message::ChangeSettings(Scenario { frames, ..(*base).clone() }.into()));
        Ok(())
    });
    let title = format!("The run’s length: {:.1} s at {} FPS", f64::from(settings.frames) / settings.fps, settings.fps);
    html! {
        <div class="run-length" {title}>
            <Field label="Length of the run" value={settings.frames.to_string()} {accept} on_commit=true />
            <span aria-hidden="true">{ "frames" }</span>
        </div>
    }
}

fn scrubber(Props { position, sought, playing, settings, send, .. }: &Props) -> Html {
    let last = position.last_frame.max(1);
    let frame = sought.unwrap_or(position.frame);
    let along = |frame: u32| format!("--at:{}", format::share(frame.saturating_sub(1).into(), (last - 1).into()));
    let oninput = send.reform(|event: InputEvent| Message::Move(Request::Seek(value_of(&event).parse().unwrap_or(1))));
    let markers = settings.actions.iter().rev().take(MOST_MARKERS).filter(|action| action.frame <= last);
    // A screen reader says each new value of a slider that has the focus, so it has one value while playing.
    let spoken = if *playing { "Playing".into() } else { format!("Frame {frame} of {last}") };
    html! {
        <div class="scrubber" ~style={along(frame)}>
            <input
                type="range" min="1" max={last.to_string()} value={frame.to_string()} aria-label="Playhead"
                aria-valuetext={spoken} {oninput}
            />
            <div class="markers">{ for markers.map(|action| html! { <i ~style={along(action.frame)} /> }) }</div>
        </div>
    }
}

/// What the finest step of an engine's frame is called.
pub fn turn_noun(engine: Engine) -> &'static str {
    match engine {
        Engine::Arma => "turn",
        Engine::Zquest => "timing point",
    }
}

/// The listed speed that is `steps` above or below `speed`.
pub fn shifted(speed: Speed, steps: isize) -> Speed {
    let index = SPEEDS.iter().position(|(listed, _)| *listed == speed).unwrap_or(0);
    SPEEDS[index.saturating_add_signed(steps).min(SPEEDS.len() - 1)].0
}
