//! Paints a picture on a canvas, sharply at any size and pixel ratio, and again when either or the theme changes.

use std::rc::Rc;

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, MediaQueryList, Path2d, ResizeObserver};
use yew::prelude::*;

use crate::picture::{Area, Color, Figure, Mark, Pen, Picture};

/// Colours in a form that a canvas takes.
type Palette = Vec<(Color, String)>;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Its style sheet must give it a size.
    pub class: &'static str,
    /// What it shows, in words.
    pub label: AttrValue,
    pub picture: Rc<Picture>,
    /// The part of the picture that fills the canvas.
    pub view: Area,
    /// Told the canvas's size in CSS pixels when that is not the view's, for a picture that is drawn to fit.
    #[prop_or_default]
    pub on_size: Option<Callback<[f32; 2]>>,
}

#[function_component]
pub fn Canvas(props: &Props) -> Html {
    let (node, redraw) = (use_node_ref(), use_force_update());
    let ratio = web_sys::window().map_or(1.0, |window| window.device_pixel_ratio());
    // Looking a colour up restyles the canvas, so they are kept until the theme may have changed.
    let palette = use_mut_ref(Palette::new);
    let known = palette.clone();
    use_effect_with((node.clone(), ratio), |(node, ratio)| {
        let on_change = Closure::<dyn Fn()>::new(move || {
            known.take();
            redraw.force_update();
        });
        let watch = node.cast().and_then(|canvas| Watch::start(&canvas, *ratio, on_change));
        move || drop(watch)
    });
    let (canvas, picture, view) = (node.clone(), props.picture.clone(), props.view);
    let on_size = props.on_size.clone();
    use_effect(move || {
        let Some(canvas) = canvas.cast::<HtmlCanvasElement>() else { return };
        let size = [canvas.client_width(), canvas.client_height()].map(|length| length.max(1) as f32);
        match on_size {
            Some(on_size) if size != view.size => on_size.emit(size),
            _ => _ = paint(&canvas, &picture, view, ratio, &mut palette.borrow_mut()),
        }
    });
    html! { <canvas class={props.class} role="img" aria-label={&props.label} ref={node} /> }
}

/// Asks for a redraw on each change around the canvas, until it is dropped.
struct Watch {
    size: ResizeObserver,
    media: Vec<MediaQueryList>,
    canvas: HtmlCanvasElement,
    _on_change: Closure<dyn Fn()>,
}

impl Watch {
    fn start(canvas: &HtmlCanvasElement, ratio: f64, on_change: Closure<dyn Fn()>) -> Option<Self> {
        let window = web_sys::window()?;
        let size = ResizeObserver::new(on_change.as_ref().unchecked_ref()).ok()?;
        size.observe(canvas);
        let queries = ["(prefers-color-scheme: dark)", &format!("(resolution: {ratio}dppx)")];
        let media: Vec<_> = queries.iter().filter_map(|query| window.match_media(query).ok()?).collect();
        media.iter().for_each(|list| list.set_onchange(Some(on_change.as_ref().unchecked_ref())));
        // An embed's theme can change by itself, and its styles then end a transition.
        canvas.set_ontransitionend(Some(on_change.as_ref().unchecked_ref()));
        Some(Self { size, media, canvas: canvas.clone(), _on_change: on_change })
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.size.disconnect();
        self.canvas.set_ontransitionend(None);
        self.media.iter().for_each(|list| list.set_onchange(None));
    }
}

fn paint(canvas: &HtmlCanvasElement, picture: &Picture, view: Area, ratio: f64, known: &mut Palette) -> Option<()> {
    let pixels = [canvas.client_width(), canvas.client_height()].map(|length| (f64::from(length) * ratio).round());
    if pixels != [canvas.width(), canvas.height()].map(f64::from) {
        canvas.set_width(pixels[0] as u32);
        canvas.set_height(pixels[1] as u32);
    }
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    context.reset_transform().ok()?;
    context.clear_rect(0.0, 0.0, pixels[0], pixels[1]);
    context.set_text_baseline("top");
    let (brush, mut color) = (Brush { context, view, pixels: pixels.map(|length| length as f32) }, "");
    for mark in picture {
        if std::mem::replace(&mut color, mark.color) != mark.color {
            let index = known.iter().position(|(name, _)| *name == color).unwrap_or_else(|| {
                known.push((color, resolve(canvas, color).unwrap_or_else(|| color.into())));
                known.len() - 1
            });
            brush.context.set_fill_style_str(&known[index].1);
            brush.context.set_stroke_style_str(&known[index].1);
        }
        // A script can ask for a shape that the canvas refuses. The others are still painted.
        brush.paint(mark).ok();
    }
    Some(())
}

/// A canvas knows nothing of `var()` or `light-dark()`, so a theme colour goes by way of a computed style.
fn resolve(canvas: &HtmlCanvasElement, color: Color) -> Option<String> {
    color.strip_prefix("--")?;
    canvas.style().set_property("color", &format!("var({color})")).ok()?;
    web_sys::window()?.get_computed_style(canvas).ok()??.get_property_value("color").ok()
}

struct Brush {
    context: CanvasRenderingContext2d,
    view: Area,
    pixels: [f32; 2],
}

impl Brush {
    fn fill(&self, areas: &[Area]) -> Result<(), JsValue> {
        self.context.reset_transform()?;
        for area in areas {
            let Area { corner: [x, y], size: [width, height] } = self.view.project(*area, self.pixels);
            self.context.fill_rect(x.into(), y.into(), width.into(), height.into());
        }
        Ok(())
    }

    fn paint(&self, mark: &Mark) -> Result<(), JsValue> {
        let context = &self.context;
        context.set_global_alpha(mark.opacity.into());
        match (&mark.figure, mark.pen) {
            (Figure::Box(area), Pen::Fill) => return self.fill(std::slice::from_ref(area)),
            (Figure::Boxes(areas), _) => return self.fill(areas),
            _ => {}
        }
        let [across, down] = [0, 1].map(|axis| f64::from(self.pixels[axis] / self.view.size[axis]));
        let [left, top] = self.view.corner.map(f64::from);
        context.set_transform(across, 0.0, 0.0, down, -left * across, -top * down)?;
        if let Pen::Line(width) | Pen::Dashes(width) = mark.pen {
            let dashes = if mark.pen == Pen::Line(width) { Array::new() } else { Array::of1(&(2.5 * width).into()) };
            context.set_line_width(width.into());
            context.set_line_dash(&dashes)?;
        }
        match &mark.figure {
            Figure::Box(Area { corner: [x, y], size: [width, height] }) => {
                context.stroke_rect((*x).into(), (*y).into(), (*width).into(), (*height).into());
            }
            Figure::Boxes(_) => {}
            Figure::Path(data, matrix) => {
                let ([a, b, c, d, e, f], path) = (matrix.map(f64::from), Path2d::new_with_path_string(data)?);
                context.transform(a, b, c, d, e, f)?;
                if mark.pen == Pen::Fill { context.fill_with_path_2d(&path) } else { context.stroke_with_path(&path) }
            }
            Figure::Dots { centers, radius } => {
                let radius = f64::from(*radius);
                for [x, y] in centers.iter().map(|center| center.map(f64::from)) {
                    // Squares are much quicker, and look the same at this size.
                    if radius < 2.0 {
                        context.fill_rect(x - radius, y - radius, 2.0 * radius, 2.0 * radius);
                    } else {
                        context.begin_path();
                        context.arc(x, y, radius, 0.0, std::f64::consts::TAU)?;
                        context.fill();
                    }
                }
            }
            Figure::Text { corner: [x, y], height, text } => {
                context.set_font(&format!("600 {height}px ui-monospace, Menlo, Consolas, monospace"));
                context.fill_text(text, (*x).into(), (*y).into())?;
            }
        }
        Ok(())
    }
}
