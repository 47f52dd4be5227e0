//! The run's stand-ins, as the page lists them.

use ecow::EcoString;

use super::output::shortened;
use super::protocol::{StandIn, Window};
use super::run::Run;
use tickscope_arma::reference::can_stand_in;
use tickscope_base::diagnostic::{Diagnostic, Severity};
use tickscope_base::stand_in::StandInUse;
use tickscope_model::trace::Trace;

const LISTED: u32 = 400;

/// In alphabetical order, so that a row stays put while its values change the course of the run. One that was given a
/// value is listed even if the run does not reach it, or the value could not be taken back.
pub fn list(run: &Run) -> Window<StandIn> {
    let settings = &run.scenario.arma;
    let used = uses(run).map(|used| (used.name.as_str(), Some(used)));
    let costed = settings.costs.keys().filter(|name| can_stand_in(name));
    let given = settings.stand_ins.keys().chain(costed).map(|name| (name.as_str(), None));
    let mut rows: Vec<(EcoString, _)> = Vec::new();
    for row @ (name, _) in used.chain(given) {
        let key = EcoString::from(name).to_ascii_lowercase();
        if let Err(place) = rows.binary_search_by(|(other, _)| other.cmp(&key)) {
            rows.insert(place, (key, row));
        }
    }
    Window::of(rows.len(), &(0..LISTED), |index| {
        let (name, used) = rows[index].1;
        StandIn {
            name: name.into(),
            is_called: can_stand_in(name),
            location: used.and_then(|used| run.locate(used.span)),
            cost: used.map(|used| used.cost),
            result: used.map(|used| shortened(&used.result)).unwrap_or_default(),
        }
    })
}

fn uses(run: &Run) -> impl Iterator<Item = &StandInUse> {
    run.trace.machines().flat_map(|(_, own)| own.stand_ins())
}

/// Whether a diagnostic in a machine's `own` trace only says what the list does.
pub fn is_listed(own: &Trace, note: &Diagnostic) -> bool {
    note.severity == Severity::Note
        && note.hint.is_none()
        && own.stand_ins().iter().any(|used| used.span == note.span && note.message.contains(used.name.as_str()))
}
