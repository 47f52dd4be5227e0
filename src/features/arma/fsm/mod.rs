//! The diagram of an FSM, and where its machine stands at the playhead.

mod layout;

use std::cell::RefCell;
use std::rc::Rc;

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use self::layout::Rect;
use super::follow;
use crate::session::protocol::{Family, Location, Viewport};
use crate::session::run::{Run, locate};
use crate::session::scene::Scene;
use tickscope_arma::fsm::{Definition, Link, State};
use tickscope_base::source::{FileId, Sources, extension};
use tickscope_model::trace::arma::{ArmaFrame, FsmStep, Row};

/// A machine with more states and links than this is not drawn.
const MOST_PARTS: usize = 300;
/// In pixels, of the font that the page draws names in.
const CHARACTER_WIDTH: i32 = 7;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FsmView {
    pub diagram: Diagram,
    /// Absent if no machine runs this file.
    pub family: Option<Family>,
    pub current: Option<u32>,
    /// The link just taken, as an index of the diagram's.
    pub taken: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Diagram {
    pub name: EcoString,
    pub width: i32,
    pub height: i32,
    pub initial: u32,
    /// Empty if there are too many to draw.
    pub states: Vec<StateShape>,
    /// State by state, in the order that they are tried.
    pub links: Vec<LinkShape>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StateShape {
    pub label: Label,
    pub is_final: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinkShape {
    pub label: Label,
    pub from: u32,
    pub to: u32,
    pub priority: EcoString,
    pub condition: EcoString,
    /// An SVG path.
    pub line: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub name: EcoString,
    /// As much of the name as fits in `rect`.
    pub short: EcoString,
    pub rect: Rect,
    pub location: Location,
}

/// What has been read and laid out so far in one run.
#[derive(Default)]
pub struct Fsms {
    definitions: RefCell<FxHashMap<FileId, Option<Rc<Definition>>>>,
    drawn: RefCell<Option<(FileId, Diagram)>>,
}

/// The followed script's machine, or else one that runs the open file, or else the oldest.
pub fn view(scene: Scene, frame: &ArmaFrame, turn: Option<u32>, viewport: &Viewport) -> Option<FsmView> {
    let run = scene.run;
    let open = run.sources().find(&viewport.file).filter(|_| extension(&viewport.file) == "fsm");
    let followed = follow::find(frame, viewport).filter(|row| row.fsm.is_some()).map(|row| row.script);
    let rows = frame.queue.iter().chain(&frame.created).enumerate();
    let machines = rows.filter_map(|(place, row)| Some((place, row, row.fsm?)));
    let wanted = machines.filter(|(_, row, step)| match followed {
        Some(script) => row.script == script,
        None => open.is_none_or(|file| step.file == file),
    });
    let Some((place, row, step)) = wanted.min_by_key(|(_, row, _)| row.script) else {
        return Some(FsmView { diagram: diagram(run, open?)?, family: None, current: None, taken: None });
    };
    let diagram = diagram(run, step.file)?;
    let reached = turn.is_none_or(|turn| frame.before.len() + place <= turn as usize);
    let left = step.before.unwrap_or(diagram.initial);
    let first_link = diagram.links.partition_point(|link| link.from < left) as u32;
    let taken = step.link.filter(|_| reached).map(|link| first_link + link);
    Some(FsmView { diagram, family: Some(scene.family(row.script)), current: state(step, reached), taken })
}

/// The name of the state that a row's machine is in. `reached` is whether the playhead has passed its turn.
pub fn state_name(run: &Run, row: &Row, reached: bool) -> Option<EcoString> {
    let step = row.fsm?;
    Some(clipped(&definition(run, step.file)?.states.get(state(step, reached)? as usize)?.name, 80))
}

fn state(step: FsmStep, reached: bool) -> Option<u32> {
    if reached { step.after } else { step.before }
}

fn definition(run: &Run, file: FileId) -> Option<Rc<Definition>> {
    let mut known = run.fsms.definitions.borrow_mut();
    known.entry(file).or_insert_with(|| Definition::read(run.sources(), file).ok().map(Rc::new)).clone()
}

fn diagram(run: &Run, file: FileId) -> Option<Diagram> {
    let mut drawn = run.fsms.drawn.borrow_mut();
    if drawn.as_ref().is_none_or(|(drawn, _)| *drawn != file) {
        let mut diagram = draw(&*definition(run, file)?, run.sources());
        if diagram.name.is_empty() {
            diagram.name = run.sources().get(file).path.clone();
        }
        *drawn = Some((file, diagram));
    }
    drawn.as_ref().map(|(_, diagram)| diagram.clone())
}

fn draw(definition: &Definition, sources: &Sources) -> Diagram {
    let (name, states) = (clipped(&definition.name, 80), &definition.states);
    let links: Vec<(usize, &Link)> =
        states.iter().enumerate().flat_map(|(from, state)| state.links.iter().map(move |link| (from, link))).collect();
    if states.len() + links.len() > MOST_PARTS {
        return Diagram { name, ..Diagram::default() };
    }
    let short = |name: &str| clipped(name, 16);
    let width = |name: &str| short(name).chars().count() as i32 * CHARACTER_WIDTH;
    let edge =
        |(from, link): &(usize, &Link)| layout::Edge { from: *from, to: link.to, label_width: width(&link.name) + 12 };
    let widths: Vec<_> = states.iter().map(|state| width(&state.name) + 24).collect();
    let layout = layout::lay_out(&widths, &links.iter().map(edge).collect::<Vec<_>>(), definition.initial);
    let label = |name: &str, span, rect| Label {
        name: clipped(name, 80),
        short: short(name),
        rect,
        location: locate(sources, span),
    };
    let state = |(state, rect): (&State, Rect)| StateShape {
        label: label(&state.name, state.span, rect),
        is_final: state.is_final,
    };
    let link = |((from, link), (rect, line)): (&(usize, &Link), (Rect, String))| LinkShape {
        label: label(&link.name, link.span, rect),
        from: *from as u32,
        to: link.to as u32,
        priority: eco_format!("{}", (f64::from(link.priority) * 1000.0).round() / 1000.0),
        condition: clipped(Some(link.condition.text.trim()).filter(|code| !code.is_empty()).unwrap_or("true"), 240),
        line,
    };
    Diagram {
        name,
        width: layout.width,
        height: layout.height,
        initial: definition.initial as u32,
        states: states.iter().zip(layout.states).map(state).collect(),
        links: links.iter().zip(layout.edges).map(link).collect(),
    }
}

fn clipped(text: &str, most: usize) -> EcoString {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.into(),
    }
}
