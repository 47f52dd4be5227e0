//! A long list of equally tall rows, of which only those in sight are in the document.

use std::ops::Range;

use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

/// Rows kept beyond each edge, so that scrolling and sliding show no gap.
const OVERSCAN: u32 = 8;
/// The same, for a list whose rows all change with every frame.
const TIGHT_OVERSCAN: u32 = 2;
/// Browsers cap an element's height, so a longer list offers only its last rows.
const MOST_ROWS: u32 = 300_000;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub role: &'static str,
    pub label: &'static str,
    /// In pixels.
    pub row_height: u32,
    pub total: u32,
    /// The index of the first of `children`.
    pub first: u32,
    /// Gets the rows that are wanted, and whether the list is scrolled to its end.
    pub on_scroll: Callback<(Range<u32>, bool)>,
    /// Whether a list that is scrolled to its end stays there as it grows.
    #[prop_or_default]
    pub tails: bool,
    /// Whether to hold few rows beyond those in sight, since each has to be laid out again with every frame.
    #[prop_or_default]
    pub is_tight: bool,
    /// A row to bring into sight whenever it changes.
    #[prop_or_default]
    pub current: Option<u32>,
    /// A row to put in the middle, and a number that changes to ask again.
    #[prop_or_default]
    pub jump: Option<(u32, u32)>,
    /// The id of the row that keys act on.
    #[prop_or_default]
    pub active_id: Option<AttrValue>,
    pub children: Html,
}

pub enum Change {
    Scrolled,
    Resized,
}

/// It measures only when it is scrolled or resized, since that makes the browser lay the page out.
#[derive(Default)]
pub struct VirtualList {
    scroller: NodeRef,
    /// In pixels, as is the height.
    top: i32,
    height: i32,
    is_scrolled_back: bool,
    reported: Option<(Range<u32>, bool)>,
    /// The length at which it was last scrolled to its end.
    tailed: u32,
    shown: Option<u32>,
    jumped: Option<(u32, u32)>,
    resizes: Option<(ResizeObserver, Closure<dyn Fn()>)>,
}

impl Component for VirtualList {
    type Message = Change;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, context: &Context<Self>, change: Change) -> bool {
        let (props, Some(scroller)) = (context.props(), self.scroller.cast::<Element>()) else { return false };
        let is_resized = std::mem::replace(&mut self.height, scroller.client_height()) != self.height;
        if props.tails && !self.is_scrolled_back && is_resized {
            scroller.set_scroll_top(props.offset_of(props.total) as i32);
        }
        let has_risen = std::mem::replace(&mut self.top, scroller.scroll_top()) > self.top;
        if let Change::Scrolled = change {
            // The event of the list's own scroll to its end may come after more rows have, so being short of the end
            // does not show that the person went back.
            let is_short_of_end = self.top + self.height + 4 < scroller.scroll_height();
            self.is_scrolled_back = is_short_of_end && (self.is_scrolled_back || has_risen);
        }
        self.report(props);
        false
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        let (props, Some(scroller)) = (context.props(), self.scroller.cast::<Element>()) else { return };
        if is_first {
            let link = context.link().clone();
            let on_resize = Closure::<dyn Fn()>::new(move || link.send_message(Change::Resized));
            let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).ok();
            self.resizes = observer.inspect(|observer| observer.observe(&scroller)).zip(Some(on_resize));
            self.height = scroller.client_height();
        }
        if let Some(top) = self.wanted_top(props) {
            scroller.set_scroll_top(top);
            self.top = scroller.scroll_top();
            self.is_scrolled_back |= self.top + self.height + 4 < props.offset_of(props.total) as i32;
        }
        self.report(props);
    }

    fn destroy(&mut self, _: &Context<Self>) {
        if let Some((observer, _)) = &self.resizes {
            observer.disconnect();
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        let (height, top) = (props.offset_of(props.total), props.offset_of(props.first));
        html! {
            <div
                class="scroller" ref={&self.scroller} tabindex="0" role={props.role} aria-label={props.label}
                aria-activedescendant={props.active_id.clone()} onscroll={context.link().callback(|_| Change::Scrolled)}
            >
                <div
                    class="rows"
                    ~style={format!("--row:{}px;height:{height}px;padding-top:{top}px", props.row_height)}
                >
                    { props.children.clone() }
                </div>
            </div>
        }
    }
}

impl VirtualList {
    /// Where the properties ask it to scroll, if they have not asked before.
    fn wanted_top(&mut self, props: &Props) -> Option<i32> {
        let (row, offset) = (props.row_height as i32, |row| props.offset_of(row) as i32);
        let has_grown = std::mem::replace(&mut self.tailed, props.total) != props.total;
        let end = (props.tails && !self.is_scrolled_back && has_grown).then(|| offset(props.total));
        let current = props.current.filter(|_| self.shown != props.current).map(offset);
        let jump = props.jump.filter(|_| self.jumped != props.jump).map(|(row, _)| offset(row) - self.height / 2);
        (self.shown, self.jumped) = (props.current, props.jump);
        jump.or(current.map(|top| self.top.max(top + 3 * row - self.height).min(top - row))).or(end)
    }

    fn report(&mut self, props: &Props) {
        let is_tailing = props.tails && !self.is_scrolled_back;
        let first = if is_tailing { 0 } else { props.skipped() + self.top.max(0) as u32 / props.row_height };
        let overscan = if props.is_tight { TIGHT_OVERSCAN } else { OVERSCAN };
        let count = self.height as u32 / props.row_height + 1;
        let wanted = (first.saturating_sub(overscan)..first + count + overscan, is_tailing);
        if self.reported.replace(wanted.clone()).as_ref() != Some(&wanted) {
            props.on_scroll.emit(wanted);
        }
    }
}

/// The row that has the key 0. A row keeps its element, and so the focus, for as long as it is in `shown`. When none
/// stays, as in a log that races ahead, the new ones take over the old elements, which costs a fraction of making them.
#[hook]
pub fn use_row_reuse(shown: Range<u32>) -> u32 {
    let state = use_mut_ref(|| (0..0, 0_u32));
    let (before, keyed_from) = &mut *state.borrow_mut();
    if shown.start >= before.end || shown.end <= before.start {
        *keyed_from = keyed_from.wrapping_add(shown.start).wrapping_sub(before.start);
    }
    *before = shown;
    *keyed_from
}

impl Props {
    fn skipped(&self) -> u32 {
        self.total.saturating_sub(MOST_ROWS)
    }

    fn offset_of(&self, row: u32) -> u32 {
        row.saturating_sub(self.skipped()) * self.row_height
    }
}
