//! Finding what two lists have in common.

use similar::{Algorithm, DiffTag, capture_diff_slices};

/// An index into the pinned list, and one into the present list.
pub type Pair = (Option<usize>, Option<usize>);

/// A changed stretch with more lines than this, both sides together, counts as replaced whole. The search can take
/// their square, and the library's own bound is a deadline, whose result would depend on the machine.
const MOST_LINES: usize = 8_000;

/// The lines of both texts in order, paired where they are common. Removed lines come before added ones.
pub fn align_lines(old: &[&str], new: &[&str]) -> Vec<Pair> {
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let (before, after) = (&old[head..old.len() - tail], &new[head..new.len() - tail]);
    let mut stretches = vec![(DiffTag::Equal, head, head)];
    if before.len() + after.len() <= MOST_LINES {
        let changes = capture_diff_slices(Algorithm::Myers, before, after);
        stretches
            .extend(changes.iter().map(|change| (change.tag(), change.old_range().len(), change.new_range().len())));
    } else {
        stretches.push((DiffTag::Replace, before.len(), after.len()));
    }
    stretches.push((DiffTag::Equal, tail, tail));
    let (mut pairs, mut old_lines, mut new_lines) = (Vec::new(), 0.., 0..);
    for (tag, removed, added) in stretches {
        pairs.extend(
            (0..removed).map(|_| (old_lines.next(), (tag == DiffTag::Equal).then(|| new_lines.next()).flatten())),
        );
        pairs.extend((0..added).filter(|_| tag != DiffTag::Equal).map(|_| (None, new_lines.next())));
    }
    pairs
}

/// Pairs items by each test in turn, the surest first. The present items keep their order; those that went follow.
pub fn pair_up(old: usize, new: usize, tests: &[&dyn Fn(usize, usize) -> bool]) -> Vec<Pair> {
    let mut pairs: Vec<Pair> = (0..new).map(|index| (None, Some(index))).collect();
    let mut left: Vec<usize> = (0..old).rev().collect();
    for test in tests {
        for (index, pair) in pairs.iter_mut().enumerate().filter(|(_, pair)| pair.0.is_none()) {
            pair.0 = left.iter().rposition(|&other| test(other, index)).map(|at| left.remove(at));
        }
    }
    pairs.extend(left.iter().rev().map(|&index| (Some(index), None)));
    pairs
}
