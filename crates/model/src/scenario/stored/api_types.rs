//! The stored format as TypeScript. A struct derives `TS`, and a value that reads itself by hand is listed here.

use tickscope_api_types::{Declarations, union, written_as};

use super::Stored;
use super::action::StoredAction;
use super::horde::{Place, Players, StoredOptions};
use super::values::Files;
use super::zquest::{Attributes, Button, InitD, Position, SuspendIndex};
use crate::scenario::HordeOption;

written_as!(Files, "Record<string, string>");
written_as!(Place, "Position");
written_as!(Players, "Position[]");
written_as!(StoredAction, "Action");
written_as!(StoredOptions, "HordeOptions");
written_as!(Position, "[number, number]");
written_as!(Attributes, "number[]");
written_as!(InitD, "number[]");
written_as!(Button, "string");
written_as!(SuspendIndex, "string");

/// The keys of an action that only go with a verb.
const COMPANIONS: [&str; 6] = ["machine", "controller", "placed", "scripted", "position", "options"];

#[test]
fn api_types_are_up_to_date() {
    let numbers = HordeOption::ALL.map(|option| format!("{}?: number", option.spec().name));
    let options = format!("{{ pool?: string, {} }}", numbers.join(", "));
    let units = "Times are in seconds, distances in metres and the slope in degrees. The pool is as `\"A=3, B=1\"`.";
    let one_verb = "{ [Verb in ActionVerb]: Required<Pick<ActionKeys, Verb>> }[ActionVerb]";
    let companions = union(COMPANIONS);
    Declarations::default()
        .with::<Stored>()
        .with::<super::action::Keys>()
        .with_alias("Position", "Metres east and north.", "[number, number]")
        .with_alias("HordeOptions", units, &options)
        .with_alias(
            "ActionVerb",
            "What an action can do.",
            &format!("Exclude<keyof ActionKeys, \"frame\" | {companions}>"),
        )
        .with_alias(
            "Action",
            "A frame and one verb.",
            &format!("{{ frame: number }} & {one_verb} & Pick<ActionKeys, {companions}>"),
        )
        .check("scenario.ts", env!("CARGO_PKG_NAME"));
}
