//! Form controls that report a value only when it is a good one, and keep what was typed when it is not.

use std::ops::RangeInclusive;

use wasm_bindgen::prelude::*;
use yew::prelude::*;

/// The `value` of the input or select that an event came from.
pub fn value_of(event: &Event) -> String {
    let value = event.target().and_then(|target| js_sys::Reflect::get(&target, &JsValue::from_str("value")).ok());
    value.and_then(|value| value.as_string()).unwrap_or_default()
}

#[derive(PartialEq, Properties)]
pub struct FieldProps {
    pub label: AttrValue,
    pub value: AttrValue,
    /// Takes the text, or says what is wrong with it.
    pub accept: Callback<String, Result<(), String>>,
    #[prop_or_default]
    pub placeholder: Option<AttrValue>,
    #[prop_or(true)]
    pub numeric: bool,
    /// Whether to wait for Enter or for the focus to leave.
    #[prop_or_default]
    pub on_commit: bool,
    /// A change to this drops what was typed. It is for a reset that may leave `value` as it was.
    #[prop_or_default]
    pub resets: u32,
}

#[function_component]
pub fn Field(props: &FieldProps) -> Html {
    // What was typed, and its fault. It stands until the field is left in good order or the value changes elsewhere.
    let typed = use_state_eq(|| None::<(String, Option<String>)>);
    let is_focused = use_mut_ref(|| false);
    use_effect_with(props.value.clone(), {
        let (typed, is_focused) = (typed.clone(), is_focused.clone());
        move |_| {
            // Text at fault was never accepted, so the change came from elsewhere. The focus does not show that: a
            // slider moves before it takes the focus, if it takes it at all.
            if !*is_focused.borrow() || matches!(*typed, Some((_, Some(_)))) {
                typed.set(None);
            }
        }
    });
    let forget = typed.setter();
    use_effect_with(props.resets, move |_| forget.set(None));
    let take = |should_accept: bool| {
        let (typed, accept) = (typed.clone(), props.accept.clone());
        Callback::from(move |event: Event| {
            let text = value_of(&event);
            let fault = should_accept.then(|| accept.emit(text.clone()).err()).flatten();
            typed.set(Some((text, fault)));
        })
    };
    let (oninput, onchange) = (take(!props.on_commit).reform(Event::from), props.on_commit.then(|| take(true)));
    let (text, fault) = (*typed).clone().unwrap_or_else(|| (props.value.to_string(), None));
    let fault_node = use_node_ref();
    use_effect_with((fault.clone(), fault_node.clone()), |(_, node)| bring_into_sight(node));
    let onfocus = {
        let is_focused = is_focused.clone();
        move |_| *is_focused.borrow_mut() = true
    };
    let is_good = fault.is_none();
    let onblur = move |_| {
        *is_focused.borrow_mut() = false;
        if is_good {
            typed.set(None);
        }
    };
    html! {
        <span class="field">
            <input
                type={if props.numeric { "number" } else { "text" }}
                step={props.numeric.then_some("any")}
                aria-label={&props.label}
                aria-invalid={(!is_good).then_some("true")}
                placeholder={props.placeholder.clone()}
                spellcheck="false"
                value={text}
                {oninput} {onchange} {onfocus} {onblur}
            />
            if let Some(fault) = fault { <span class="fault" role="alert" ref={fault_node}>{ fault }</span> }
        </span>
    }
}

/// Moves the focus to the first field at fault beside a clicked button, and says whether there is one.
pub fn focus_fault(click: &MouseEvent) -> bool {
    let form = click.target_unchecked_into::<web_sys::Element>().parent_element();
    let field = form.and_then(|form| form.query_selector("[aria-invalid=true]").ok()?);
    field.map(|field| field.unchecked_into::<web_sys::HtmlElement>().focus()).is_some()
}

/// A field at the edge of a scrolling list would hide its fault.
fn bring_into_sight(node: &NodeRef) {
    #[wasm_bindgen]
    extern "C" {
        type Scrollable;
        #[wasm_bindgen(method, js_name = scrollIntoView)]
        fn scroll_into_view(this: &Scrollable, options: &JsValue);
    }
    if let (Some(node), Ok(options)) = (node.get(), js_sys::JSON::parse(r#"{"block": "nearest"}"#)) {
        node.unchecked_ref::<Scrollable>().scroll_into_view(&options);
    }
}

/// A field's `accept` for a number within a range.
pub fn number_in(range: RangeInclusive<f64>, set: Callback<f64>) -> Callback<String, Result<(), String>> {
    Callback::from(move |text: String| match text.trim().parse() {
        Ok(number) if range.contains(&number) => {
            set.emit(number);
            Ok(())
        }
        _ => Err(format!("Enter a number from {} to {}", range.start(), range.end())),
    })
}

/// The same for a whole number from 0.
pub fn count_up_to(most: u32, set: Callback<u32>) -> Callback<String, Result<(), String>> {
    Callback::from(move |text: String| match text.trim().parse() {
        Ok(count) if count <= most => {
            set.emit(count);
            Ok(())
        }
        _ => Err(format!("Enter a whole number from 0 to {most}")),
    })
}

pub fn labelled(label: impl Into<Html>, control: Html) -> Html {
    html! { <label><span class="label">{ label.into() }</span>{ control }</label> }
}

/// A drop-down list of labelled values.
pub fn choice<T: Copy + PartialEq + 'static>(
    label: &'static str,
    options: &'static [(T, &'static str)],
    current: T,
    set: Callback<T>,
) -> Html {
    let onchange = move |event: Event| {
        let text = value_of(&event);
        if let Some((value, _)) = options.iter().find(|(_, label)| *label == text) {
            set.emit(*value);
        }
    };
    let option =
        |(value, label): &(T, &'static str)| html! { <option selected={*value == current}>{ *label }</option> };
    // Once the person has chosen, an option's `selected` attribute no longer moves the selection.
    let index = options.iter().position(|(value, _)| *value == current);
    html! { <select aria-label={label} ~selectedIndex={index} {onchange}>{ for options.iter().map(option) }</select> }
}
