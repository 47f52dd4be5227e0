//! Finding what two lists have in common.

/// An index into the pinned list, and one into the present list.
pub type Pair = (Option<usize>, Option<usize>);

/// A changed stretch that needs a larger table than this counts as replaced whole.
const MOST_CELLS: usize = 4_000_000;

/// A longest common subsequence, as pairs in the order of both texts. Removed lines come before added ones.
pub fn align_lines(old: &[&str], new: &[&str]) -> Vec<Pair> {
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let (rows, columns) = (old.len() - head - tail, new.len() - head - tail);
    let is_same = |row: usize, column: usize| old[head + row] == new[head + column];
    let width = columns + 1;
    let is_small = (rows + 1).saturating_mul(width) <= MOST_CELLS;
    // How many lines are common to what follows each pair of places.
    let mut common = vec![0_u16; if is_small { (rows + 1) * width } else { 0 }];
    for row in (0..if is_small { rows } else { 0 }).rev() {
        for column in (0..columns).rev() {
            let at = row * width + column;
            common[at] =
                if is_same(row, column) { common[at + width + 1] + 1 } else { common[at + width].max(common[at + 1]) };
        }
    }
    let mut pairs: Vec<Pair> = (0..head).map(|line| (Some(line), Some(line))).collect();
    let (mut row, mut column) = (0, 0);
    while row < rows || column < columns {
        let at = row.saturating_mul(width).saturating_add(column);
        let (takes_old, takes_new) = match (row < rows, column < columns) {
            (true, true) if !is_small => (true, false),
            (true, true) if is_same(row, column) => (true, true),
            (true, true) => (common[at + width] >= common[at + 1], common[at + width] < common[at + 1]),
            left => left,
        };
        pairs.push((takes_old.then_some(head + row), takes_new.then_some(head + column)));
        (row, column) = (row + usize::from(takes_old), column + usize::from(takes_new));
    }
    pairs.extend((0..tail).map(|line| (Some(head + rows + line), Some(head + columns + line))));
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
