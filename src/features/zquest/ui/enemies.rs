//! The screen's own enemies, as the quest editor would list them.

use yew::prelude::*;

use super::slots::position_field;
use crate::web::fields::{Field, count_up_to, labelled};
use crate::web::widgets::{Icon, icon_button};
use tickscope_base::limits::{ENEMY_ATTRIBUTES, ENEMY_ID, ZSCRIPT_NUMBER};
use tickscope_model::scenario::EnemySetting;

/// The game's first plain enemy, an Octorok.
const NEW_ID: u32 = 20;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub enemies: Vec<EnemySetting>,
    pub set: Callback<Vec<EnemySetting>>,
}

#[function_component]
pub fn EnemyPanel(props: &Props) -> Html {
    // A removal moves the later enemies up a row, so what was typed in the rows is dropped.
    let removals = use_state(|| 0);
    let add_button = use_node_ref();
    let row = |(index, enemy): (usize, &EnemySetting)| {
        let (removed, add_button) = (removals.clone(), add_button.clone());
        let remove = props.changer(move |enemies, ()| drop(enemies.remove(index))).reform(move |_| {
            removed.set(*removed + 1);
            add_button.cast::<web_sys::HtmlElement>().map(|button| button.focus());
        });
        let title = format!("Enemy {}", index + 1);
        html! {
            <div class="slot enemy" role="group" aria-label={title.clone()}>
                <div class="slot-name">{ title }{ icon_button(Icon::Close, "Remove this enemy", remove) }</div>
                <div class="slot-fields">{ for props.fields(index, enemy, *removals) }</div>
            </div>
        }
    };
    let add = props.changer(|enemies, _: MouseEvent| enemies.push(EnemySetting { id: NEW_ID, ..Default::default() }));
    let count = props.enemies.len();
    html! {
        <details class="scheduler-settings">
            <summary>{ "Enemies" } if count > 0 { <span class="badge">{ count }</span> }</summary>
            <div class="slots">{ for props.enemies.iter().enumerate().map(row) }</div>
            <p class="add-enemy">
                <button class="button" ref={add_button.clone()} onclick={add}>{ "Add an enemy" }</button>
                { "The screen’s own enemies arrive in its third frame." }
            </p>
        </details>
    }
}

impl Props {
    fn fields(&self, index: usize, enemy: &EnemySetting, resets: u32) -> [Html; 5] {
        let text = |label: &'static str, value: String, placeholder: &'static str, accept| {
            labelled(
                label,
                html! { <Field {label} {value} {placeholder} numeric=false on_commit=true {resets} {accept} /> },
            )
        };
        let any_text = |set: Callback<String>| {
            Callback::from(move |text: String| {
                set.emit(text.trim().to_owned());
                Ok::<(), String>(())
            })
        };
        let accept = count_up_to(ENEMY_ID, self.setter(index, |enemy, id| enemy.id = id));
        let position = self.setter(index, |enemy, position| enemy.position = position);
        let script = self.setter(index, |enemy, name: String| enemy.script = Some(name).filter(|it| !it.is_empty()));
        let set = self.setter(index, |enemy, attributes| enemy.attributes = attributes);
        let attributes = Callback::from(move |text: String| parse_attributes(&text).map(|numbers| set.emit(numbers)));
        let listed: Vec<_> = enemy.attributes.iter().map(f64::to_string).collect();
        [
            labelled("ID", html! { <Field label="ID" value={enemy.id.to_string()} {resets} {accept} /> }),
            labelled("Position", position_field(enemy.position, resets, position)),
            text("Script", enemy.script.clone().unwrap_or_default(), "none", any_text(script)),
            text("Attributes", listed.join(", "), "0, 0, …", attributes),
            text("Name", enemy.name.clone(), "none", any_text(self.setter(index, |enemy, name| enemy.name = name))),
        ]
    }

    fn setter<T: 'static>(&self, index: usize, change: fn(&mut EnemySetting, T)) -> Callback<T> {
        self.changer(move |enemies, value| change(&mut enemies[index], value))
    }

    fn changer<T: 'static>(&self, change: impl Fn(&mut Vec<EnemySetting>, T) + 'static) -> Callback<T> {
        let Self { enemies, set } = self.clone();
        Callback::from(move |value| {
            let mut enemies = enemies.clone();
            change(&mut enemies, value);
            set.emit(enemies);
        })
    }
}

fn parse_attributes(text: &str) -> Result<Vec<f64>, String> {
    let number = |part: &str| part.parse().ok().filter(|number| ZSCRIPT_NUMBER.contains(number));
    let numbers: Option<Vec<f64>> = text.split([',', ' ']).filter(|part| !part.is_empty()).map(number).collect();
    let fault = || format!("Enter up to {ENEMY_ATTRIBUTES} numbers, such as 4, 0, 60");
    numbers.filter(|numbers| numbers.len() <= ENEMY_ATTRIBUTES).ok_or_else(fault)
}
