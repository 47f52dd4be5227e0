//! The row in which a new or renamed file gets its name.

use std::rc::Rc;

use indexmap::IndexMap;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::features::editor::highlight::Utf16Offsets;
use crate::features::editor::names;

#[derive(Properties, PartialEq)]
pub struct NameFormProps {
    pub files: Rc<IndexMap<String, String>>,
    /// The file or folder being renamed; absent for a new one.
    pub own: Option<AttrValue>,
    /// Gets a valid path, or nothing if the person cancels.
    pub on_finish: Callback<Option<String>>,
}

#[function_component]
pub fn NameForm(props: &NameFormProps) -> Html {
    let input = use_node_ref();
    let problem = use_state_eq(|| None::<String>);
    {
        let (input, files, problem) = (input.clone(), props.files.clone(), problem.setter());
        use_effect_with(props.own.clone(), move |own| {
            let Some(input) = input.cast::<HtmlInputElement>() else { return };
            let suggested = || names::unused(&format!("script{}", names::script_ending(&files)), &files);
            let name = own.as_ref().map_or_else(suggested, AttrValue::to_string);
            let stem = Utf16Offsets::new(&name).of(name.rfind('.').unwrap_or(name.len()));
            problem.set(None);
            input.set_value(&name);
            input.focus().and_then(|()| input.set_selection_range(0, stem)).ok();
        });
    }

    let submit = {
        let (input, problem) = (input.clone(), problem.setter());
        let (files, own, on_finish) = (props.files.clone(), props.own.clone(), props.on_finish.clone());
        Callback::from(move |()| {
            let Some(input) = input.cast::<HtmlInputElement>() else { return };
            match names::validate(&input.value(), own.as_deref(), &files) {
                Ok(path) => on_finish.emit(Some(path)),
                Err(reason) => problem.set(Some(reason)),
            }
        })
    };
    let onkeydown = {
        let (submit, on_finish) = (submit.clone(), props.on_finish.clone());
        move |event: KeyboardEvent| {
            match event.key().as_str() {
                _ if event.is_composing() => return,
                "Enter" => submit.emit(()),
                "Escape" => on_finish.emit(None),
                _ => return,
            }
            event.prevent_default();
            event.stop_propagation();
        }
    };
    let oninput = {
        let problem = problem.setter();
        move |_| problem.set(None)
    };

    html! {
        <div class="editor-row">
            <label class="editor-name">
                { if props.own.as_deref().is_none_or(|own| props.files.contains_key(own)) { "File name" } else { "Folder name" } }
                <input
                    ref={input}
                    type="text"
                    autocomplete="off"
                    autocapitalize="off"
                    spellcheck="false"
                    aria-invalid={problem.is_some().to_string()}
                    {onkeydown}
                    {oninput}
                />
            </label>
            <button type="button" class="editor-action editor-confirm" onclick={submit.reform(|_| ())}>
                { if props.own.is_some() { "Rename" } else { "Add" } }
            </button>
            <button type="button" class="editor-action" onclick={props.on_finish.reform(|_| None)}>{ "Cancel" }</button>
            if let Some(problem) = &*problem {
                <p class="editor-problem" role="alert">{ problem }</p>
            }
        </div>
    }
}
