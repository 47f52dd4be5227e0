//! The places at which a schedule can end a turn, and ending it there.
//!
//! The timer can fall between any two instructions, but other scripts can tell two such moments apart only if an access
//! lies between them. So the cut points are just the instructions that may make one.

use rustc_hash::FxHashMap;

use super::Tracker;
use crate::Runtime;
use crate::bytecode::Op;
use crate::vm::Scope;
use tickscope_base::access::{Actor, Cut, CutPoint};
use tickscope_base::clock::Nanos;
use tickscope_base::source::FileId;

#[derive(Clone, Default)]
pub(super) struct Cuts {
    unused: Vec<Cut>,
    /// How often scheduled code has come to each place, and whether a cut names it.
    places: FxHashMap<(FileId, u32), (u32, bool)>,
    held: Vec<Held>,
    /// The last in this turn.
    pub point: Option<CutPoint>,
    /// See [`CutPoint::room`].
    pub room: u32,
    stall: Nanos,
}

/// A script that stands at a cut. It comes to the same instruction again in its next turn, and that is no new pass.
#[derive(Clone)]
struct Held {
    actor: Actor,
    point: CutPoint,
    turns_left: u32,
    stall: Nanos,
}

impl Cuts {
    pub fn new(unused: Vec<Cut>) -> Self {
        Self { unused, ..Self::default() }
    }

    pub fn begin_turn(&mut self) {
        (self.point, self.room) = (None, 0);
    }

    pub fn take_stall(&mut self) -> Nanos {
        std::mem::take(&mut self.stall)
    }

    pub fn unused(&self) -> &[Cut] {
        &self.unused
    }

    pub fn are_spent(&self) -> bool {
        self.unused.is_empty() && self.held.is_empty()
    }

    /// Says whether the script stays for this turn too.
    fn hold(&mut self, index: usize) -> bool {
        let held = &mut self.held[index];
        let Some(turns_left) = held.turns_left.checked_sub(1) else {
            self.point = Some(self.held.swap_remove(index).point);
            return false;
        };
        (held.turns_left, self.stall) = (turns_left, held.stall);
        true
    }
}

impl Runtime {
    /// Says whether the turn ends before this instruction.
    pub(super) fn pass_cut_point(&self, tracker: &mut Tracker, op: Op) -> bool {
        let (frame, cuts, actor) = (&self.fiber.frame, &mut tracker.cuts, tracker.turn.actor);
        let is_cut_point = match op {
            _ if !self.can_suspend() => return false,
            Op::Pop => return false,
            Op::End if !matches!(frame.scope, Scope::Each { .. }) => return false,
            Op::End | Op::GetGlobal(_) | Op::SetGlobal(_) | Op::Unary(_) | Op::Binary(_) => true,
            // `+` and `-` read arrays too.
            Op::Arithmetic(..) => self.fiber.stack.last().is_some_and(|right| right.as_number().is_none()),
            _ => false,
        };
        cuts.room += 1;
        let Some(span) = is_cut_point.then(|| frame.span(&self.heap)).flatten() else { return false };
        if let Some(index) = cuts.held.iter().position(|held| held.actor == actor) {
            return cuts.hold(index);
        }
        let is_here = |cut: &Cut| cut.place == self.sources.place(span);
        let (passes, has_cut) =
            cuts.places.entry((span.file, span.start)).or_insert_with(|| (0, cuts.unused.iter().any(is_here)));
        *passes = passes.saturating_add(1);
        let point = CutPoint { span, pass: *passes, room: cuts.room };
        cuts.point = Some(point);
        let is_due = |cut: &Cut| cut.pass == point.pass && is_here(cut);
        let Some(index) = has_cut.then(|| cuts.unused.iter().position(is_due)).flatten() else { return false };
        let Cut { turns, stall, .. } = cuts.unused.remove(index);
        cuts.held.push(Held { actor, point, turns_left: turns, stall });
        cuts.hold(cuts.held.len() - 1)
    }
}
