//! What groups of scripts did: their turns, their sleeps and their ends.

use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_base::source::Span;
use tickscope_model::trace::{ScriptKind, Trace, TurnEnd};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Activity {
    pub scripts: u32,
    pub turns: u32,
    pub cut_offs: u32,
    /// Sleeps that ended, or are overdue.
    pub sleeps: u32,
    pub total_lateness: Nanos,
    pub worst_lateness: Nanos,
    pub worst_sleep: Option<Span>,
    pub longest_wait: Nanos,
    /// Scripts that have not ended. A handler is never counted: it is called, and does not live on.
    pub alive: u32,
    pub most_alive: u32,
    pub last_end: Option<Nanos>,
}

impl Activity {
    /// Up to frame `last`, for each of `groups`. The background load belongs to none.
    pub fn by_group(trace: &Trace, last: u32, groups: usize, group_of: &dyn Fn(ScriptId) -> usize) -> Vec<Self> {
        let mut all = vec![Self::default(); groups];
        let scripts = trace.scripts();
        let is_own: Vec<_> = scripts.iter().map(|script| !script.is_background()).collect();
        let mut is_alive = vec![false; scripts.len()];
        let mut created = scripts.iter().filter(|script| is_own[script.id.0 as usize]).peekable();
        for frame in 0..=last {
            while let Some(script) = created.next_if(|script| script.created_frame <= frame) {
                let group = &mut all[group_of(script.id)];
                group.scripts += 1;
                let has_ended_unseen = trace.end_of(script.id).is_some_and(|end| end.frame < trace.first_kept_frame());
                if script.kind.is_queued() && !has_ended_unseen {
                    group.set_alive(&mut is_alive[script.id.0 as usize], true);
                }
            }
            for turn in trace.turns(frame).iter().filter(|turn| is_own[turn.script.0 as usize]) {
                let (index, group) = (turn.script.0 as usize, &mut all[group_of(turn.script)]);
                group.turns += 1;
                group.cut_offs += u32::from(turn.end == TurnEnd::CutOff);
                if scripts[index].kind.is_queued() || scripts[index].kind == ScriptKind::ZScript {
                    group.set_alive(&mut is_alive[index], true);
                    if matches!(turn.end, TurnEnd::Finished | TurnEnd::Terminated | TurnEnd::Failed) {
                        group.set_alive(&mut is_alive[index], false);
                        // Start-up is over before the clocks begin.
                        group.last_end = Some(if frame == 0 { 0 } else { turn.start + turn.length });
                    }
                }
            }
        }
        trace.each_delay(last, &mut |delay| {
            if !is_own[delay.script.0 as usize] {
                return;
            }
            let group = &mut all[group_of(delay.script)];
            group.longest_wait = group.longest_wait.max(delay.wait());
            let Some(late) = delay.lateness() else { return };
            group.sleeps += 1;
            group.total_lateness = group.total_lateness.saturating_add(late);
            if late > group.worst_lateness {
                (group.worst_lateness, group.worst_sleep) = (late, delay.pause.span);
            }
        });
        all
    }

    fn set_alive(&mut self, was_alive: &mut bool, is_alive: bool) {
        self.alive = self.alive + u32::from(is_alive) - u32::from(std::mem::replace(was_alive, is_alive));
        self.most_alive = self.most_alive.max(self.alive);
    }
}
