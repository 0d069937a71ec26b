//! The bitwise method: the attacks on the next row are three masks.
//!
//! Going down a row shifts one diagonal mask left and the other right. What is in none of the
//! masks is free, and the lowest free bit is the next square to try.
//!
//! [`count`] explores the same tree as [`visit`], but stores no board and takes no branch that
//! depends on one: mispredicted branches are most of what the plain recursion costs.

use super::prefixes::Prefixes;

/// The next row of a partial board.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    /// The columns that have no queen yet.
    open: u32,
    left: u32,
    right: u32,
    /// The free squares that have not been tried.
    pub untried: u32,
}

impl Row {
    /// The row below the queens in `prefix`.
    pub fn after(n: usize, prefix: &[u8]) -> Self {
        let open = ((1u64 << n) - 1) as u32;
        let first = Self { open, left: 0, right: 0, untried: open };
        prefix.iter().fold(first, |row, &column| row.below(1 << column))
    }

    /// Tries the lowest untried square: returns it as a mask, and the row below it.
    #[inline(always)]
    pub fn try_next(&mut self) -> (u32, Self) {
        let queen = self.untried & self.untried.wrapping_neg();
        self.untried ^= queen;
        (queen, self.below(queen))
    }

    #[inline(always)]
    fn below(self, queen: u32) -> Self {
        let (open, left, right) =
            (self.open ^ queen, (self.left | queen) << 1, (self.right | queen) >> 1);
        Self { open, left, right, untried: open & !(left | right) }
    }
}

/// Calls `visit` with each solution that starts with the columns in `prefix`.
pub(super) fn visit(n: usize, prefix: &[u8], visit: &mut impl FnMut(&[u8])) {
    let mut solutions = Prefixes::new(n, prefix, n);
    while let Some(solution) = solutions.advance() {
        visit(solution);
    }
}

/// The number of solutions that start with `prefix`.
///
/// A batch of rows is popped from a stack, and each tries one square. The row and the one below it
/// are both pushed without a test, and the top moves past each only if it has a square left.
pub(super) fn count(n: usize, prefix: &[u8]) -> u64 {
    const BATCH: usize = 64;
    let first = Row::after(n, prefix);
    let mut solutions = u64::from(first.open == 0);
    let (mut stack, mut batch) = (vec![first], [first; BATCH]);
    let mut top = usize::from(first.untried != 0);
    while top > 0 {
        let bottom = top.saturating_sub(BATCH);
        let batch = &mut batch[..top - bottom];
        batch.copy_from_slice(&stack[bottom..top]);
        if stack.len() < bottom + 2 * BATCH {
            stack.resize(bottom + 2 * BATCH, first);
        }
        let (room, mut pushed) = (&mut stack[bottom..bottom + 2 * BATCH], 0);
        for &mut mut row in batch {
            let (_, below) = row.try_next();
            solutions += u64::from(below.open == 0);
            for row in [row, below] {
                room[pushed % (2 * BATCH)] = row;
                pushed += usize::from(row.untried != 0);
            }
        }
        top = bottom + pushed;
    }
    solutions
}
