//! Markup that Yew passes over for as long as it is the very same.

use std::rc::Rc;

use yew::prelude::*;

#[derive(Properties)]
pub struct Props {
    pub html: Rc<Html>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.html, &other.html)
    }
}

#[function_component]
pub fn Kept(props: &Props) -> Html {
    Html::clone(&props.html)
}
