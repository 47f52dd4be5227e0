//! The form for the world that hordes play in.

use yew::prelude::*;

use crate::web::fields::{Field, choice, count_up_to, labelled, number_in, value_of};
use crate::web::settings_form::Props;
use crate::web::widgets::{Icon, icon, icon_button};
use tickscope_base::limits::{HEADLESS_CLIENTS, KILL_RATE, PLAYERS};
use tickscope_base::paths::path_key;
use tickscope_base::source::extension;
use tickscope_model::scenario::{HordeTick, MAP_SIZE, TerrainKind, WorldSettings, parse_map_position};

const TERRAINS: &[(TerrainKind, &str)] =
    &[(TerrainKind::Island, "an island"), (TerrainKind::Flat, "flat land"), (TerrainKind::Water, "all water")];
const TICKS: &[(HordeTick, &str)] =
    &[(HordeTick::PerFrame, "a frame handler"), (HordeTick::Scheduled, "a scheduled script")];
/// Metres between a new player and the last.
const PLAYER_SPACING: f64 = 100.0;

#[function_component]
pub fn WorldForm(props: &Props) -> Html {
    let (world, tick) = (&props.settings.arma.world, props.settings.arma.horde_tick);
    let number =
        |label: &'static str, value: String, accept| labelled(label, html! { <Field {label} {value} {accept} /> });
    let set_terrain = props.setter(|settings, terrain| settings.arma.world.terrain = terrain);
    let set_seed = props.setter(|settings, seed: u32| settings.seed = seed.into());
    let set_kill_rate = props.setter(|settings, rate| settings.arma.world.kill_rate = rate);
    let set_clients = props.setter(|settings, count| settings.arma.world.headless_clients = count);
    let set_tick = props.setter(|settings, tick| settings.arma.horde_tick = tick);
    let fields = [
        labelled("Terrain", choice("Terrain", TERRAINS, world.terrain, set_terrain)),
        number("Seed", props.settings.seed.to_string(), count_up_to(u32::MAX, set_seed)),
        number("Kills a second, per player", world.kill_rate.to_string(), number_in(KILL_RATE, set_kill_rate)),
        number("Headless clients", world.headless_clients.to_string(), count_up_to(HEADLESS_CLIENTS, set_clients)),
        labelled("The pass runs in", choice("The pass runs in", TICKS, tick, set_tick)),
        labelled("Script on each unit", props.unit_script()),
    ];
    let is_changed = *world != WorldSettings::default() || tick != HordeTick::default();
    html! {
        <details class="scheduler-settings">
            <summary>{ "World settings" } if is_changed { <span class="badge">{ "changed" }</span> }</summary>
            <div class="setting-grid">{ for fields }</div>
            { props.players() }
        </details>
    }
}

impl Props {
    fn players(&self) -> Html {
        let players = &self.settings.arma.world.players;
        let player = |(index, [x, y]): (usize, &[f64; 2])| {
            let label = AttrValue::from(format!("Player {}", index + 1));
            let place =
                self.setter(|settings, (index, position): (usize, _)| settings.arma.world.players[index] = position);
            let accept =
                Callback::from(move |text: String| parse_map_position(&text).map(|to| place.emit((index, to))));
            let remove = self.setter(|settings, index| _ = settings.arma.world.players.remove(index));
            let field =
                html! { <Field label={&label} value={format!("{x}, {y}")} numeric=false on_commit=true {accept} /> };
            html! {
                <div class="world-player" role="group" aria-label={&label}>
                    { labelled(format!("{label} at x, y"), field) }
                    if players.len() > 1 {
                        { icon_button(Icon::Close, "Remove this player", remove.reform(move |_| index)) }
                    }
                </div>
            }
        };
        let add = self.setter(|settings, _: MouseEvent| {
            let players = &mut settings.arma.world.players;
            let beside = |&[x, y]: &[f64; 2]| [(x + PLAYER_SPACING).round().rem_euclid(MAP_SIZE), y];
            players.push(players.last().map_or([MAP_SIZE / 2.0; 2], beside));
        });
        html! {
            <div class="setting-grid world-players">
                <>{ for players.iter().enumerate().map(player) }</>
                if players.len() < PLAYERS {
                    <button class="button" onclick={add}>{ icon(Icon::New) }{ "Add a player" }</button>
                }
            </div>
        }
    }

    fn unit_script(&self) -> Html {
        let current = self.settings.arma.world.unit_script.as_ref();
        let scripts: Vec<_> = self.files.keys().filter(|path| extension(path) == "sqf").collect();
        let key = current.map(|path| path_key(path));
        let found = scripts.iter().position(|path| Some(path_key(path)) == key);
        let index = current.map_or(0, |_| 1 + found.unwrap_or(scripts.len()));
        let option = |at: usize, path: &str, text: String| {
            html! { <option value={path.to_string()} selected={at == index}>{ text }</option> }
        };
        let set = self.setter(|settings, path| settings.arma.world.unit_script = path);
        let onchange = set.reform(|event: Event| Some(value_of(&event)).filter(|path| !path.is_empty()));
        html! {
            <select aria-label="Script on each unit" ~selectedIndex={index} {onchange}>
                { option(0, "", "none".into()) }
                { for scripts.iter().enumerate().map(|(at, path)| option(at + 1, path, path.to_string())) }
                if let (Some(path), None) = (current, found) {
                    { option(index, path, if self.files.contains_key(path) { path.clone() } else { format!("{path} (missing)") }) }
                }
            </select>
        }
    }
}
