//! One field of the options form, with its unit, its range and its fault.

use yew::prelude::*;

use crate::web::fields::value_of;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: &'static str,
    /// What a script calls it.
    pub name: &'static str,
    #[prop_or_default]
    pub aside: &'static str,
    #[prop_or_default]
    pub unit: &'static str,
    /// Empty unless the field takes a number.
    #[prop_or_default]
    pub range: String,
    pub text: String,
    pub fault: Option<String>,
    pub is_fixed: bool,
    #[prop_or_default]
    pub is_wide: bool,
    pub on_input: Callback<String>,
}

#[function_component]
pub fn OptionField(props: &Props) -> Html {
    let Props { label, name, aside, unit, range, .. } = props;
    let gap = if *unit == "°" { "" } else { " " };
    html! {
        <div class={classes!("horde-option", props.is_wide.then_some("wide"))}>
            <label title={format!("In SQF: {name}")}>
                <span class="label">{ *label }<small id={format!("{name}-aside")}>{ *aside }</small></span>
                <span class="horde-input">
                    <input
                        type="text" inputmode={(!range.is_empty()).then_some("decimal")}
                        autocomplete="off" autocapitalize="off" spellcheck="false"
                        aria-label={*label} aria-describedby={format!("{name}-range {name}-aside {name}-fault")}
                        aria-invalid={props.fault.is_some().then_some("true")}
                        readonly={props.is_fixed} value={props.text.clone()}
                        oninput={props.on_input.reform(|event: InputEvent| value_of(&event))}
                    />
                    <small id={format!("{name}-range")}>{ format!("{range}{gap}{unit}") }</small>
                </span>
            </label>
            if let Some(fault) = &props.fault { <p id={format!("{name}-fault")} role="alert">{ fault }</p> }
        </div>
    }
}
