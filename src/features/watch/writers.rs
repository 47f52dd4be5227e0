//! Telling a variable's writers apart, and finding the writes that a race undid.

use ecow::{EcoString, eco_format};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::session::protocol::Family;
use crate::session::scene::Scene;
use tickscope_base::ScriptId;
use tickscope_base::observation::Write;

/// Scripts that race are often of one family, with one colour and one name. Here each has its own.
pub struct Writers(FxHashMap<ScriptId, (EcoString, Family)>);

impl Writers {
    pub fn of(scene: Scene, writes: &[(u32, Write)]) -> Self {
        let scripts: IndexSet<_, FxBuildHasher> = writes.iter().filter_map(|(_, write)| write.script).collect();
        let mut namesakes = FxHashMap::<_, (u32, u32)>::default();
        scripts.iter().for_each(|script| namesakes.entry(scene.trace.name_of(*script)).or_default().0 += 1);
        let (mut colours, mut spare) =
            (FxHashSet::default(), scripts.iter().map(|it| scene.family(*it).0).max().unwrap_or(0));
        let describe = |&script| {
            let name = scene.trace.name_of(script);
            let (total, number) = namesakes.entry(name).or_default();
            *number += 1;
            // The number comes first, as a narrow column cuts off the end.
            let name = if *total > 1 { eco_format!("{number}: {name}") } else { name.clone() };
            let is_first = colours.insert(scene.family(script).0);
            spare += u32::from(!is_first);
            (script, (name, if is_first { scene.family(script) } else { Family(spare) }))
        };
        Self(scripts.iter().map(describe).collect())
    }

    pub fn get(&self, script: ScriptId) -> &(EcoString, Family) {
        &self.0[&script]
    }
}

/// Whether a race undid this one of `writes`: the next write to its holder was worked out from an older value.
pub fn is_lost(writes: &[(u32, Write)], index: usize) -> bool {
    let holder = writes[index].1.holder;
    writes[index + 1..].iter().find(|(_, next)| next.holder == holder).is_some_and(|(_, next)| next.is_stale)
}
