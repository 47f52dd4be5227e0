//! A lesson's parsed text as elements. All of it goes in as text.

use yew::prelude::*;

use tickscope_analysis::lesson::{Block, Inline, Style};

pub fn blocks(blocks: &[Block]) -> Html {
    let block = |block: &Block| match block {
        Block::Paragraph(text) => html! { <p>{ inlines(text) }</p> },
        Block::List(items) => html! { <ul>for item in items { <li>{ inlines(item) }</li> }</ul> },
        Block::Code(code) => html! { <pre>{ code }</pre> },
    };
    html! { <div class="lesson-text">{ for blocks.iter().map(block) }</div> }
}

pub fn inlines(inlines: &[Inline]) -> Html {
    let inline = |Inline { style, text }: &Inline| match style {
        Style::Plain => text.into(),
        Style::Code => html! { <code>{ text }</code> },
        Style::Strong => html! { <b>{ text }</b> },
    };
    inlines.iter().map(inline).collect()
}
