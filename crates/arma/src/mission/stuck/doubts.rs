//! Weighs code that cannot be read against a wait whose real writer is known.
//!
//! Nearly every large mission compiles a text, sets a variable by a made name, or calls a mod's function. If each of
//! those were taken to end every wait, none would ever be reported. So a doubt lets a wait go only where the project
//! does not show what else was meant to end it.

use rustc_hash::FxHashMap;

use super::waits::Wait;
use super::{MOST_REPORTED, Review, is_variable};
use tickscope_sqf::stuck::{Doubt, Input, Reach};

impl Review<'_> {
    /// Each wait that is left keeps the doubt that was set aside.
    pub(super) fn let_go_of_doubtful(&mut self, reach: &mut Reach, steps: &mut usize) {
        let mut behind = FxHashMap::default();
        while !self.waits.is_empty() {
            let wide = reach.widened();
            *steps += wide.steps;
            for wait in &mut self.waits {
                wait.doubt = wait.inputs.iter().filter_map(|input| wide.doubt(wait.machine, input)).max();
            }
            let mut is_held_by = |wait: &Wait, holder: &Wait| {
                let place = (holder.machine, holder.span);
                if behind.len() < MOST_REPORTED {
                    behind.entry(place).or_insert_with(|| self.behind(holder, steps));
                }
                // Two scripts that queue for one lock both write it, and neither holds the other up.
                let is_own = |input: &&Input| !holder.inputs.iter().any(|it| it.name == input.name && is_variable(it));
                let mut inputs = wait.inputs.iter().filter(is_own);
                behind.get(&place).is_some_and(|behind| {
                    inputs.any(|input| {
                        holder.holds_up(behind, wait, input) && !self.has_other_writer(input, behind, &wide)
                    })
                })
            };
            let mut is_doubtful = |wait: &Wait| match wait.doubt {
                None => false,
                Some(Doubt::MadeName) if wait.inputs.iter().any(|input| self.has_missed_its_writer(input)) => false,
                Some(_) => !self.waits.iter().any(|holder| !std::ptr::eq(holder, wait) && is_held_by(wait, holder)),
            };
            let mut verdicts = self.waits.iter().map(&mut is_doubtful).collect::<Vec<_>>().into_iter();
            let ended: Vec<_> = self.waits.extract_if(.., |_| verdicts.next() == Some(true)).collect();
            if ended.is_empty() {
                return;
            }
            ended.iter().for_each(|wait| self.add_behind(reach, wait));
            self.let_go(reach);
        }
    }

    /// Whether a guess leads to a line that sets it, which is neither behind its holder nor the one that set it last.
    fn has_other_writer(&self, input: &Input, behind: &Reach, wide: &Reach) -> bool {
        let written = self.last_writes(&input.name);
        self.writers_of(input).any(|span| wide.has_writer(span) && !behind.has_writer(span) && !written.contains(&span))
    }

    /// Whether a line sets it by name, other than the one that gave it the value that it has here.
    fn has_missed_its_writer(&self, input: &Input) -> bool {
        let written = self.last_writes(&input.name);
        is_variable(input) && self.writers_of(input).any(|span| input.value.is_nil() || !written.contains(&span))
    }
}
