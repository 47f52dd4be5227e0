//! A variable's value on every machine at once.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Copies, SharedValue};
use crate::session::output::{grouped, names_in_brief};
use crate::session::tools::Moment;
use tickscope_analysis::insight::watch::{History, Until};
use tickscope_base::observation::{Holder, Write};

const MOST_VALUES: usize = 12;

/// Absent with one machine, and for a local, which has no copies. `until` is the playhead on the shown machine.
pub fn describe(at: Moment, history: &History, until: Until) -> Option<Copies> {
    let present = at.run.trace.machines().filter_map(|(machine, _)| at.run.scene(machine, at.frame));
    let machines: Vec<_> = present
        .map(|it| {
            let until = if it.machine == at.scene.machine { until } else { Until { frame: it.frame, stop: None } };
            (it.machine, history.on(it.machine).map_or(&[][..], |own| own.until(until)))
        })
        .collect();
    if machines.len() < 2 {
        return None;
    }
    let all = || machines.iter().flat_map(|(_, writes)| *writes).map(|(_, write)| write);
    let holders: IndexSet<_, FxBuildHasher> =
        all().map(|write| write.holder).filter(|holder| !matches!(holder, Holder::Script(_))).collect();
    let wanted = at.viewport.variables.holder.into_iter().chain([Holder::Global]).chain(holders.first().copied());
    let holder = wanted.into_iter().find(|holder| holders.contains(holder))?;
    let latest =
        |writes: &[(u32, Write)]| Some(writes.iter().rfind(|(_, it)| it.holder == holder)?.1.value.text.clone());
    let copies = machines.iter().map(|(machine, writes)| (*machine, latest(writes).unwrap_or_else(|| "nil".into())));
    let alike = grouped(copies, |(_, value)| value.clone());
    let values = alike.iter().take(MOST_VALUES).map(|group| {
        let ids: Vec<_> = group.iter().map(|(machine, _)| *machine).collect();
        SharedValue {
            value: group[0].1.clone(),
            names: names_in_brief(&at.run.trace, &ids),
            first: ids[0],
            is_shown: ids.contains(&at.scene.machine),
        }
    });
    let holder_name = all().find(|write| write.holder == holder)?.label.clone();
    Some(Copies { holder_name, values: values.collect(), total: alike.len() as u32 })
}
