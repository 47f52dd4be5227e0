//! What surrounds the map and floats over it: tools, labels, the tooltip, the scale and the legend.

use yew::prelude::*;

use super::input::{Input, ZOOM_STEP};
use super::{Aim, HordeMap, Props};
use crate::features::horde::picture::camera::Point;
use crate::features::horde::picture::targets::Tool;
use crate::features::horde::picture::{OBSTACLES, PLAYER};

pub struct ToolButton {
    pub tool: Tool,
    label: &'static str,
    icon: &'static str,
}

pub const TOOLS: [ToolButton; 6] = [
    ToolButton { tool: Tool::Select, label: "Select", icon: "M3.5 2.5l9 4.5-4 1.5-1.5 4z" },
    ToolButton {
        tool: Tool::Place,
        label: "Place a controller",
        icon: "M8 14.5L4.5 9.5a4.6 4.6 0 117 0zM8 4.5v4M6 6.5h4",
    },
    ToolButton {
        tool: Tool::MovePlayer,
        label: "Move a player",
        icon: "M8 2v12M2 8h12M6.5 3.5L8 2l1.5 1.5M6.5 12.5L8 14l1.5-1.5M3.5 6.5L2 8l1.5 1.5M12.5 6.5L14 8l-1.5 1.5",
    },
    ToolButton {
        tool: Tool::Kill,
        label: "Kill a unit",
        icon: "M8 3.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9M8 1.5v4M8 10.5v4M1.5 8h4M10.5 8h4",
    },
    ToolButton {
        tool: Tool::TakeOver,
        label: "Take over a unit in flight",
        icon: "M2 13.5Q3 7 8.5 5.5M11.5 2.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5",
    },
    ToolButton {
        tool: Tool::Join,
        label: "Add a late joiner",
        icon: "M6 2.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5M1.5 13.5a4.5 3.5 0 019 0M12.5 5v4M10.5 7h4",
    },
];

impl HordeMap {
    pub(super) fn toolbar(&self, context: &Context<Self>) -> Html {
        let button = |(&ToolButton { tool, label, icon }, key): (&ToolButton, u32)| {
            let (onclick, pressed) = (context.link().callback(move |_| Input::Pick(tool)), tool == self.tool);
            html! {
                <button class="icon-button" aria-label={label} title={format!("{label} ({key})")} aria-pressed={pressed.to_string()} {onclick}>
                    { glyph("icon", icon.into()) }
                </button>
            }
        };
        html! {
            <div class="map-bar">
                <div class="map-tools" role="group" aria-label="What a click does">{ for TOOLS.iter().zip(1..).map(button) }</div>
            </div>
        }
    }

    pub(super) fn hint(&self, props: &Props) -> String {
        match self.tool {
            Tool::Select => "Choose a horde to select".into(),
            Tool::Place => props.new_options.clone().err().unwrap_or("Choose a place for the new controller".into()),
            Tool::MovePlayer => match self.frame.players.get(self.player as usize - 1) {
                Some(player) if self.frame.players.len() == 1 => format!("Choose a place for {}", player.name),
                Some(player) => format!("Choose a place for {}, or another player", player.name),
                None => "There is no player to move".into(),
            },
            Tool::Kill => "Choose a unit to kill".into(),
            Tool::TakeOver => "Choose a unit in flight to take over".into(),
            Tool::Join => "Choose where a new player joins".into(),
        }
    }

    pub(super) fn zoom_buttons(&self, context: &Context<Self>) -> Html {
        let button = |label: &'static str, icon: &'static str, input: fn() -> Input| {
            let onclick = context.link().callback(move |_| input());
            html! { <button class="icon-button" aria-label={label} title={label} {onclick}>{ glyph("icon", icon.into()) }</button> }
        };
        html! {
            <div class="map-zoom">
                { button("Zoom in", "M8 3.5v9M3.5 8h9", || Input::Zoom(ZOOM_STEP, None)) }
                { button("Zoom out", "M3.5 8h9", || Input::Zoom(1.0 / ZOOM_STEP, None)) }
                { button("Fit the action", "M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3", || Input::Fit) }
            </div>
        }
    }

    /// A screen reader has all of this from the canvas's label and the status line.
    pub(super) fn annotations(&self, props: &Props) -> Html {
        let camera = self.camera(props);
        let at = |[x, y]: Point| format!("left:{x:.1}px;top:{y:.1}px");
        let names = self.frame.players.iter().map(|player| {
            html! { <span class="map-name" ~style={at(camera.to_screen(player.position))}>{ player.name.as_str() }</span> }
        });
        let crosshair =
            if let Some(Aim::Crosshair(place, _)) = self.aim { Some(camera.to_screen(place)) } else { None };
        let is_placing = matches!(self.tool, Tool::Place | Tool::MovePlayer | Tool::Join);
        let aimed = self.aimed(props).filter(|(target, _)| target.is_some() || crosshair.is_some() || is_placing);
        let tip = aimed.map(|aimed| {
            let ([heading, detail], pixel) = (self.describe(aimed, props), camera.to_screen(aimed.1));
            // The tip slides along its anchor as that nears a side, so it is never cut off.
            let style = format!("{};--along:{:.0}%", at(pixel), -100.0 * pixel[0] / self.size[0]);
            html! {
                <>
                    if aimed.0.is_some() { <i class="map-ring" ~style={at(pixel)} /> }
                    <div class={classes!("map-tip", (pixel[1] < 70.0).then_some("below"))} ~style={style}><b>{ heading }</b>{ detail }</div>
                </>
            }
        });
        let metres = camera.scale_bar();
        html! {
            <div class="map-notes" aria-hidden="true">
                <>{ for names }</>
                <span class="map-scale" ~style={format!("width:{:.1}px", metres as f32 * camera.scale)}>{ format!("{metres} m") }</span>
                if self.tool != Tool::Select { <span class="map-hint">{ self.hint(props) }</span> }
                if let Some(pixel) = crosshair { <i class="map-crosshair" ~style={at(pixel)} /> }
                { tip }
            </div>
        }
    }
}

pub fn legend(is_server: bool, max_slope: Option<f32>) -> Html {
    let entry = |class, color: &str, shape: &str, name: &str| {
        html! { <span ~style={format!("--ink:var({color})")}>{ glyph(class, format!("M8 8{shape}").into()) }{ name }</span> }
    };
    const DOT: &str = "m-3 0a3 3 0 106 0 3 3 0 10-6 0";
    html! {
        <div class="map-legend">
            <p>
                { entry("icon solid small", "--text", PLAYER, "player") }
                { entry("icon solid", "--muted", DOT, "unit") }
                { entry("icon", "--muted", "m-6 4q4-8 12-8", "trail") }
                if is_server { { entry("icon", "--muted", DOT, "landing") } }
                if let Some(degrees) = max_slope {
                    { entry("icon solid tint", "--map-slope", "m-5-5h10v10h-10z", &format!("over {degrees}°")) }
                }
            </p>
            if !is_server {
                <p>{ "Pending jobs and rejections stay on the server." }</p>
            } else {
                <p><b>{ "Rejected" }</b>{ for OBSTACLES.iter().map(|(_, name, color, shape)| entry("icon", color, shape, name)) }</p>
            }
        </div>
    }
}

fn glyph(class: &'static str, data: AttrValue) -> Html {
    html! { <svg {class} viewBox="0 0 16 16" aria-hidden="true"><path d={data} /></svg> }
}
