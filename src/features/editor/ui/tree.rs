//! The project's files as a tree, with a filter. Only the rows in sight are in the document.

use std::ops::Range;
use std::rc::Rc;

use ecow::EcoString;
use indexmap::IndexMap;
use yew::prelude::*;

use super::file_bar::{BIN, PENCIL, glyph};
use crate::features::editor::file_tree::{self, Node, is_within};
use crate::web::fields::value_of;
use crate::web::virtual_list::VirtualList;

const ROW_HEIGHT: u32 = 24;
const PAGE: usize = 12;
/// A tree with no more rows than this starts with every folder open.
const SHORT: usize = 16;
const CHEVRON: &str = "M6.5 4.5L10 8l-3.5 3.5";

#[derive(Properties, PartialEq)]
pub struct Props {
    pub files: Rc<IndexMap<String, String>>,
    pub active: AttrValue,
    /// The paths of the files with errors.
    pub broken: Rc<[EcoString]>,
    pub on_select: Callback<String>,
    pub on_rename: Callback<String>,
    pub on_delete: Callback<String>,
}

#[derive(Default)]
pub struct FileTree {
    nodes: Vec<Node>,
    open: Vec<String>,
    filter: String,
    /// Indexes of `nodes`.
    rows: Vec<usize>,
    /// The row that keys act on.
    cursor: usize,
    in_sight: Range<u32>,
}

pub enum Message {
    Scrolled(Range<u32>),
    Filter(String),
    Move(usize),
    /// Opens a file, or opens or closes a folder.
    Press(usize),
}

impl Component for FileTree {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let nodes = file_tree::nodes(context.props().files.keys().map(String::as_str));
        let folders = nodes.iter().filter(|node| node.is_folder && nodes.len() <= SHORT);
        let open = folders.map(|node| node.path.clone()).collect();
        let mut tree = Self { nodes, open, in_sight: 0..40, ..Self::default() };
        tree.go_to(&context.props().active);
        tree
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let props = context.props();
        let has_new_paths = !props.files.keys().eq(old.files.keys());
        if has_new_paths {
            self.nodes = file_tree::nodes(props.files.keys().map(String::as_str));
            self.list();
        }
        if props.active != old.active {
            self.go_to(&props.active);
        }
        has_new_paths || props.active != old.active || props.broken != old.broken
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let has_left_filter = matches!(&message, Message::Filter(text) if text.is_empty());
        match message {
            Message::Scrolled(rows) => self.in_sight = rows,
            Message::Filter(text) => (self.filter, self.cursor) = (text.trim().to_lowercase().replace('\\', "/"), 0),
            Message::Move(row) => self.cursor = row,
            Message::Press(row) => {
                self.cursor = row;
                match self.node(row).cloned() {
                    Some(node) if !node.is_folder => context.props().on_select.emit(node.path),
                    Some(node) if self.open.contains(&node.path) => self.open.retain(|open| *open != node.path),
                    node => self.open.extend(node.map(|node| node.path)),
                }
            }
        }
        self.list();
        if has_left_filter {
            self.go_to(&context.props().active);
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let link = context.link();
        let end = self.rows.len().min(self.in_sight.end as usize);
        let first = end.min(self.in_sight.start as usize);
        let oninput = link.callback(|event: InputEvent| Message::Filter(value_of(&event)));
        html! {
            <div class="tree" onkeydown={self.keys(context)}>
                <input type="search" aria-label="Find a file" placeholder="Find a file" spellcheck="false" {oninput} />
                if self.rows.is_empty() { <p class="empty">{ "No file matches." }</p> }
                <VirtualList
                    role="tree" label="Project files" row_height={ROW_HEIGHT} total={self.rows.len() as u32}
                    first={first as u32} current={Some(self.cursor as u32)}
                    active_id={(first..end).contains(&self.cursor).then(|| AttrValue::from(row_id(self.cursor)))}
                    on_scroll={link.callback(|(rows, _)| Message::Scrolled(rows))}
                >
                    { (first..end).map(|row| self.row(context, row)).collect::<Html>() }
                </VirtualList>
            </div>
        }
    }
}

impl FileTree {
    fn node(&self, row: usize) -> Option<&Node> {
        self.nodes.get(*self.rows.get(row)?)
    }

    fn list(&mut self) {
        let matches = |node: &Node| !node.is_folder && node.path.to_lowercase().contains(&self.filter);
        self.rows = match self.filter.is_empty() {
            true => file_tree::visible(&self.nodes, |path| self.open.iter().any(|open| open == path)),
            false => (0..self.nodes.len()).filter(|index| matches(&self.nodes[*index])).collect(),
        };
        self.cursor = self.cursor.min(self.rows.len().saturating_sub(1));
    }

    fn go_to(&mut self, path: &str) {
        for folder in path.match_indices('/').map(|(slash, _)| path[..slash].to_owned()) {
            if !self.open.contains(&folder) {
                self.open.push(folder);
            }
        }
        self.list();
        self.cursor = self.rows.iter().position(|index| self.nodes[*index].path == path).unwrap_or(self.cursor);
    }

    fn keys(&self, context: &Context<Self>) -> Option<Callback<KeyboardEvent>> {
        let (props, link, cursor) = (context.props(), context.link().clone(), self.cursor);
        let node = self.node(cursor)?.clone();
        let (on_rename, on_delete) = (props.on_rename.clone(), props.on_delete.clone());
        let is_open = self.open.contains(&node.path);
        let parent = self.rows[..cursor].iter().rposition(|index| is_within(&node.path, &self.nodes[*index].path));
        Some(Callback::from(move |event: KeyboardEvent| {
            let is_typing = event.target_dyn_into::<web_sys::HtmlInputElement>().is_some();
            match event.key().as_str() {
                _ if event.alt_key() || event.ctrl_key() || event.meta_key() => return,
                "ArrowDown" => link.send_message(Message::Move(cursor + 1)),
                "ArrowUp" => link.send_message(Message::Move(cursor.saturating_sub(1))),
                "Enter" => link.send_message(Message::Press(cursor)),
                _ if is_typing => return,
                " " => link.send_message(Message::Press(cursor)),
                "PageDown" => link.send_message(Message::Move(cursor + PAGE)),
                "PageUp" => link.send_message(Message::Move(cursor.saturating_sub(PAGE))),
                "Home" => link.send_message(Message::Move(0)),
                "End" => link.send_message(Message::Move(usize::MAX)),
                "ArrowRight" if node.is_folder && !is_open => link.send_message(Message::Press(cursor)),
                "ArrowRight" => link.send_message(Message::Move(cursor + usize::from(node.is_folder))),
                "ArrowLeft" if is_open => link.send_message(Message::Press(cursor)),
                "ArrowLeft" => link.send_message(Message::Move(parent.unwrap_or(cursor))),
                "F2" => on_rename.emit(node.path.clone()),
                "Delete" => on_delete.emit(node.path.clone()),
                _ => return,
            }
            event.prevent_default();
        }))
    }

    fn row(&self, context: &Context<Self>, row: usize) -> Html {
        let (props, node) = (context.props(), &self.nodes[self.rows[row]]);
        let depth = if self.filter.is_empty() { node.depth } else { 0 };
        let has_errors = props.broken.iter().any(|path| is_within(path, &node.path));
        // For the pointer only: F2 and Delete do the same.
        let tool = |title: &'static str, outline, action: &Callback<String>| {
            let path = node.path.clone();
            let onclick = action.reform(move |event: MouseEvent| {
                event.stop_propagation();
                path.clone()
            });
            html! { <span class="tree-tool" {title} {onclick} aria-hidden="true">{ glyph(outline) }</span> }
        };
        html! {
            <div
                key={node.path.as_str()} id={row_id(row)} role="treeitem" title={node.path.clone()}
                class={classes!("tree-row", (row == self.cursor).then_some("cursor"))}
                aria-level={(depth + 1).to_string()} aria-selected={(node.path == *props.active).to_string()}
                aria-expanded={node.is_folder.then(|| self.open.contains(&node.path).to_string())}
                ~style={format!("--depth:{depth}")} onclick={context.link().callback(move |_| Message::Press(row))}
            >
                <span class="tree-twist">{ node.is_folder.then(|| glyph(CHEVRON)) }</span>
                <span class="tree-name">{ node.name() }</span>
                { tool("Rename", PENCIL, &props.on_rename) }
                { tool("Delete", BIN, &props.on_delete) }
                if has_errors { <span class="editor-dot editor-dot-error" role="img" aria-label="has errors" /> }
            </div>
        }
    }
}

fn row_id(row: usize) -> String {
    format!("file-{row}")
}
