//! A long list of equally tall rows, of which only those in sight are in the document.

use std::ops::Range;

use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

/// Rows kept beyond each edge, so that scrolling and sliding show no gap.
const OVERSCAN: u32 = 8;
/// The same, for a list whose rows all change with every frame.
const TIGHT_OVERSCAN: u32 = 2;
/// The least height that any other list fills, in pixels, so that a pane made taller shows no gap.
const LEAST_HEIGHT: u32 = 700;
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

pub struct VirtualList {
    scroller: NodeRef,
    is_at_end: bool,
    reported: Option<(Range<u32>, bool)>,
    shown: Option<u32>,
    jumped: Option<(u32, u32)>,
    resizes: Option<(ResizeObserver, Closure<dyn Fn()>)>,
}

impl Component for VirtualList {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self { scroller: NodeRef::default(), is_at_end: true, reported: None, shown: None, jumped: None, resizes: None }
    }

    fn update(&mut self, context: &Context<Self>, (): ()) -> bool {
        if let Some(scroller) = self.scroller.cast::<Element>() {
            self.is_at_end = scroller.scroll_top() + scroller.client_height() + 4 >= scroller.scroll_height();
            self.report(context.props(), &scroller);
        }
        false
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        let (props, Some(scroller)) = (context.props(), self.scroller.cast::<Element>()) else { return };
        if is_first && props.is_tight {
            let link = context.link().clone();
            let on_resize = Closure::<dyn Fn()>::new(move || link.send_message(()));
            let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).ok();
            self.resizes = observer.inspect(|observer| observer.observe(&scroller)).zip(Some(on_resize));
        }
        if props.tails && self.is_at_end {
            scroller.set_scroll_top(scroller.scroll_height());
        }
        if std::mem::replace(&mut self.shown, props.current) != props.current
            && let Some(current) = props.current
        {
            let (top, row) = (props.offset_of(current) as i32, props.row_height as i32);
            scroller.set_scroll_top(scroller.scroll_top().max(top + 3 * row - scroller.client_height()).min(top - row));
        }
        if std::mem::replace(&mut self.jumped, props.jump) != props.jump
            && let Some((row, _)) = props.jump
        {
            scroller.set_scroll_top(props.offset_of(row) as i32 - scroller.client_height() / 2);
        }
        self.report(props, &scroller);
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
                aria-activedescendant={props.active_id.clone()} onscroll={context.link().callback(|_| ())}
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
    fn report(&mut self, props: &Props, scroller: &Element) {
        let is_tailing = props.tails && self.is_at_end;
        let first =
            if is_tailing { 0 } else { props.skipped() + scroller.scroll_top().max(0) as u32 / props.row_height };
        let (least, overscan) = if props.is_tight { (0, TIGHT_OVERSCAN) } else { (LEAST_HEIGHT, OVERSCAN) };
        let count = (scroller.client_height() as u32).max(least) / props.row_height + u32::from(props.is_tight);
        let wanted = (first.saturating_sub(overscan)..first + count + overscan, is_tailing);
        if self.reported.replace(wanted.clone()).as_ref() != Some(&wanted) {
            props.on_scroll.emit(wanted);
        }
    }
}

impl Props {
    fn skipped(&self) -> u32 {
        self.total.saturating_sub(MOST_ROWS)
    }

    fn offset_of(&self, row: u32) -> u32 {
        row.saturating_sub(self.skipped()) * self.row_height
    }
}
