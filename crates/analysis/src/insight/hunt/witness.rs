//! Makes the scenario that shows a break, and the account of it.

use ecow::{EcoString, eco_format};

use super::attempt::{Attempt, Sign};
use super::cause::Intrusion;
use super::change::{Change, Changes};
use super::faults::{self, RACE, VALUE};
use super::history::name_of;
use super::results::Break;
use super::{cause, words};
use crate::run::Ending;
use tickscope_model::scenario::{Action, ActionKind, Scenario};
use tickscope_model::trace::network::MachineId;

const MOST_OTHER_FAULTS: usize = 5;

/// Nothing in a run shows a final value, so its witness prints it at the end.
pub fn of(bad: &Attempt, sign: &Sign) -> Scenario {
    let (mut witness, trace) = (bad.scenario.clone(), bad.run.trace());
    if let Some(value) = sign.value.as_ref().filter(|value| value.is_global) {
        let quoted = value.name.replace("\"", "\"\"");
        let code = format!("systemChat format [\"%1 = %2\", \"{quoted}\", missionNamespace getVariable \"{quoted}\"]");
        let (frame, machine) = (trace.last_frame().max(1), name_of(trace, MachineId(value.machine)));
        // A console line runs before its frame's scripts, and another machine's in its own next frame.
        let frame = frame + u32::from(bad.run.ending() == Some(Ending::Idle));
        witness.actions.push(Action { frame, kind: ActionKind::Console { code, machine } });
        witness.actions.sort_by_key(|action| action.frame);
        witness.frames = witness.frames.max(frame);
    }
    witness
}

pub fn describe(
    good: &Attempt,
    bad: &Attempt,
    sign: &Sign,
    signs: &[Sign],
    changes: &Changes,
    is_plain_bad: bool,
    witness: &Scenario,
) -> Break {
    let changed = if is_plain_bad { good } else { bad }.teller();
    let sentences: Vec<_> = changes.0.iter().map(|change| changed.change(change)).collect();
    let cuts =
        changes.0.iter().filter_map(|change| if let Change::Cut(cut) = change { changed.held_by(cut) } else { None });
    let cuts: Vec<_> = cuts.collect();
    let (good_cuts, bad_cuts) = if is_plain_bad { (&cuts[..], &[][..]) } else { (&[][..], &cuts[..]) };

    // A lost update that comes with an error is most likely where that went wrong.
    let culprit = sign.culprit.or_else(|| signs.iter().find(|other| other.fault.key.kind == RACE)?.culprit);
    // What happened at the cut lies nearer to the root than the read that showed it, unless it may be mere chance.
    let events = &bad.history.events;
    let is_telling = |it: &Intrusion| {
        let changes_it = [it.before, it.after]
            .iter()
            .any(|own| events[*own].is_write() && events[*own].location == events[it.change].location);
        changes_it || culprit.is_none_or(|culprit| events[culprit].location == events[it.change].location)
    };
    let at_cut = bad_cuts.iter().filter_map(|held| Intrusion::at_cut(&bad.history, *held)).find(is_telling);
    let lost_update = culprit.filter(|it| sign.value.is_none() && events[*it].is_write());
    let intrusion = at_cut.or_else(|| Intrusion::before_write(&bad.history, lost_update?));
    let culprit = intrusion.map(|it| it.culprit(&bad.history)).or(culprit);
    let shown = culprit.map(|culprit| cause::interleavings(&good.history, &bad.history, culprit, bad_cuts));
    let crossing = || {
        let race = Some(&sign.fault).filter(|fault| fault.key.kind == RACE)?;
        bad.teller().crossing(cause::event_of(&bad.history, race, bad.run.sources())?, culprit?)
    };
    let (cause, remedy) = match intrusion {
        Some(intrusion) => bad.teller().intrusion(intrusion),
        None => crossing().unwrap_or_else(|| bad.teller().changed_order(good.teller(), culprit, bad_cuts)),
    };
    let explanation = match &sentences[..] {
        _ if !is_plain_bad => cause,
        [] => eco_format!("The plain run has this already. {cause}"),
        _ => eco_format!("The plain run has this already. {cause} Another schedule hides it: {}", sentences.join(" ")),
    };
    let is_own_remedy = culprit.is_none() && sign.fault.key.kind != faults::ERROR;
    let others = signs.iter().filter(|other| other.fault.key != sign.fault.key && other.fault.key.kind != VALUE);
    Break {
        fault: words::reported(&bad.run, &sign.fault),
        also: others.take(MOST_OTHER_FAULTS).map(|other| words::reported(&bad.run, &other.fault)).collect(),
        changes: if is_plain_bad { Vec::new() } else { sentences },
        explanation,
        remedy: sign.fault.remedy.clone().filter(|_| is_own_remedy).unwrap_or(EcoString::from(remedy)),
        variable: culprit.map(|culprit| words::subject(&bad.history.events[culprit])),
        good: shown.as_ref().map(|shown| good.teller().steps(&shown.good, good_cuts)).unwrap_or_default(),
        bad: shown.as_ref().map(|shown| bad.teller().steps(&shown.bad, bad_cuts)).unwrap_or_default(),
        settings: witness.settings_json(),
    }
}
