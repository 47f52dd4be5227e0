//! Who is in the mission: a button beside the frame rate, and the form that it opens.

use std::ops::RangeInclusive;
use std::rc::Rc;

use yew::prelude::*;

use super::picker;
use crate::features::machines::roster;
use crate::web::app::Message;
use crate::web::fields::{Field, choice, count_up_to, labelled, number_in};
use crate::web::frame_rate::FrameRate;
use crate::web::widgets::{Icon, icon};
use crate::web::{format, settings_form};
use tickscope_base::limits::{BACKGROUND_LOAD, FPS, HEADLESS_CLIENTS, LATENCY_MS, PLAYERS};
use tickscope_model::scenario::{ActionKind, MAP_SIZE, MachineName, MachineSettings, Mode, Scenario};
use tickscope_model::trace::network::MachineId;

const MODES: &[(Mode, &str)] =
    &[(Mode::Hosted, "hosted"), (Mode::Dedicated, "dedicated"), (Mode::SinglePlayer, "single player")];
/// Metres between the first player and one who joins.
const JOINER_DISTANCE: f64 = 10.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub settings: Rc<Scenario>,
    /// The rate that is set at the playhead.
    pub fps: f64,
    pub chosen: MachineId,
    /// Whether the chosen machine is in the mission at the playhead.
    pub is_here: bool,
    pub send: Callback<Message>,
}

#[function_component]
pub fn MachineControls(props: &Props) -> Html {
    let (Props { settings, send, .. }, is_open) = (props, use_state(|| false));
    let toggle = is_open.clone();
    let label = format::plural(roster::arrivals(settings).len() as u32, "machine");
    html! {
        <>
            <FrameRate {settings} current={props.fps} {send}>
                <button
                    class="button machines-toggle" aria-expanded={is_open.to_string()}
                    title="The server, its clients and the network" onclick={move |_| toggle.set(!*toggle)}
                >
                    { label }{ icon(Icon::TurnForward) }
                </button>
            </FrameRate>
            if *is_open {
                <div class="machines-form" role="group" aria-label="Who is there">
                    { props.mission() }
                    if roster::are_several(settings) { { props.own_settings() } }
                </div>
            }
        </>
    }
}

impl Props {
    fn mission(&self) -> Html {
        let (present, network) = (self.settings.roster(), self.settings.arma.network);
        let most_clients = PLAYERS as u32 - u32::from(present.mode == Mode::Hosted);
        let set_latency = self.setter(|settings, time| settings.arma.network.latency_ms = time);
        let set_jitter = self.setter(|settings, time| settings.arma.network.jitter_ms = time);
        let set_headless = self.setter(roster::set_headless_clients);
        let [x, y] = present.players.first().copied().unwrap_or([MAP_SIZE / 2.0; 2]);
        let join = move |_| Message::Act(ActionKind::Join([(x + JOINER_DISTANCE).min(MAP_SIZE), y]));
        html! {
            <div class="setting-grid">
                { labelled("The game is", choice("The game is", MODES, present.mode, self.setter(roster::set_mode))) }
                if present.mode != Mode::SinglePlayer {
                    { field("Clients", present.clients(), count_up_to(most_clients, self.setter(roster::set_clients))) }
                    { field("Headless clients", present.headless_clients, count_up_to(HEADLESS_CLIENTS, set_headless)) }
                    { field("Latency, ms", network.latency_ms, number_in(LATENCY_MS, set_latency)) }
                    { field("Jitter, ms", network.jitter_ms, number_in(LATENCY_MS, set_jitter)) }
                    <button class="button" title="A player joins at the playhead" onclick={self.send.reform(join)}>
                        { "Join now" }
                    </button>
                }
            </div>
        }
    }

    /// Of the chosen machine. An empty field shows the mission's value, which then holds.
    fn own_settings(&self) -> Html {
        let name = roster::name_of(&self.settings, self.chosen).unwrap_or_default();
        let arma = &self.settings.arma;
        let own = arma.machines.get(&name).copied().unwrap_or_default();
        let field = |label, value: Option<f64>, usual: f64, range, change: fn(&mut MachineSettings, Option<f64>)| {
            let (value, placeholder) = (value.map(|it| it.to_string()).unwrap_or_default(), usual.to_string());
            let (accept, resets) = (self.overrider(name, range, change), u32::from(self.chosen.0));
            labelled(label, html! { <Field {label} {value} {placeholder} {accept} {resets} on_commit=true /> })
        };
        let names = (0..).map(MachineId).zip(roster::arrivals(&self.settings).into_iter().map(|(name, _)| name));
        let choose = self.send.reform(|machine: Option<MachineId>| Message::ShowMachine(machine.unwrap_or_default()));
        let (load, loads) = (own.background_load.map(f64::from), 0.0..=f64::from(BACKGROUND_LOAD));
        let leave = self.send.reform(move |_| Message::Act(ActionKind::Leave(name)));
        html! {
            <div class="setting-grid">
                { labelled("Settings of", picker("Settings of", None, names, Some(self.chosen), choose)) }
                { field("Its FPS", own.fps, self.settings.fps, FPS, |own, fps| own.fps = fps) }
                { field("Its cost ×", own.cpu_scale, arma.cpu_scale, 0.001..=1000.0, |own, it| own.cpu_scale = it) }
                { field("Its load", load, arma.background_load.into(), loads, |own, load| {
                    own.background_load = load.map(|load| load as u32)
                }) }
                if name != MachineName::Server {
                    { field("Its latency, ms", own.latency_ms, arma.network.latency_ms, LATENCY_MS, |own, it| own.latency_ms = it) }
                    <button
                        class="button" title={format!("{name} leaves at the playhead")} disabled={!self.is_here} onclick={leave}
                    >
                        { "Leave now" }
                    </button>
                }
            </div>
        }
    }

    fn overrider(
        &self,
        name: MachineName,
        range: RangeInclusive<f64>,
        change: fn(&mut MachineSettings, Option<f64>),
    ) -> Callback<String, Result<(), String>> {
        let before = self.settings.clone();
        let set = self.send.reform(move |value| {
            let mut after = Scenario::clone(&before);
            change(after.arma.machines.entry(name).or_default(), value);
            // The last setting may be all that provides the machine, and then it stays.
            let mut tidied = after.clone();
            tidied.arma.machines.retain(|_, own| *own != MachineSettings::default());
            Message::ChangeSettings(if tidied.roster() == after.roster() { tidied } else { after }.into())
        });
        let number = number_in(range, set.reform(Some));
        Callback::from(move |text: String| {
            if !text.trim().is_empty() {
                return number.emit(text);
            }
            set.emit(None);
            Ok(())
        })
    }

    fn setter<T: 'static>(&self, change: fn(&mut Scenario, T)) -> Callback<T> {
        settings_form::setter(&self.settings, &self.send, change)
    }
}

/// It waits for Enter, since on the way to 12 clients a 1 would drop the settings of all but one.
fn field(label: &'static str, value: impl ToString, accept: Callback<String, Result<(), String>>) -> Html {
    labelled(label, html! { <Field {label} value={value.to_string()} {accept} on_commit=true /> })
}
