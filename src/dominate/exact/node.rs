//! A partial choice of which rows and columns hold queens.
//!
//! Lines come in four *families*: rows, columns, falling and rising diagonals. The cell (r, c) lies
//! on the lines numbered r, c, c - r + n - 1 and c + r. The first two families are the *axes*.

use super::{Puzzle, symmetry};
use crate::board::ones;

/// A line of an axis.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub axis: usize,
    pub index: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// By axis, the lines that are undecided, that hold no queen, and that hold some.
    pub open: [u32; 2],
    pub empty: [u32; 2],
    pub occupied: [u32; 2],
    /// The slack of the bound. No set lies below a node where it is negative.
    pub gap: i32,
    /// The symmetries whose image of this choice may still come before it.
    pub tied: u8,
}

impl Node {
    pub fn root(n: usize) -> Self {
        let open = [u32::MAX >> (32 - n); 2];
        Self { open, empty: [0; 2], occupied: [0; 2], gap: 0, tied: symmetry::ALL }
    }

    #[inline(always)]
    pub fn is_decided(&self) -> bool {
        self.open == [0; 2]
    }

    #[inline(always)]
    pub fn is_open(&self, line: Line) -> bool {
        self.open[line.axis] >> line.index & 1 == 1
    }

    /// Decides an open line, and then whatever the number of queens forces on its axis.
    /// `surplus` is each line's load less its price. Returns `None` if no set is left.
    #[inline(always)]
    pub fn decide(
        mut self,
        puzzle: Puzzle,
        line: Line,
        empty: bool,
        surplus: &[[i32; 32]; 2],
    ) -> Option<Self> {
        let (Puzzle { n, k, attacking }, axis, bit) = (puzzle, line.axis, 1 << line.index);
        let rest = self.open[axis] ^ bit;
        let (mut emptied, mut filled) = if empty { (bit, 0) } else { (0, bit) };
        if (self.occupied[axis] | filled).count_ones() as usize == k {
            emptied |= rest;
        } else if !attacking {
            // Queens that do not attack each other occupy exactly k lines.
            match ((self.empty[axis] | emptied).count_ones() as usize).cmp(&(n - k)) {
                std::cmp::Ordering::Less => {}
                std::cmp::Ordering::Equal => filled |= rest,
                std::cmp::Ordering::Greater => return None,
            }
        }
        self.open[axis] ^= emptied | filled;
        self.empty[axis] |= emptied;
        self.occupied[axis] |= filled;
        let surplus = &surplus[axis];
        let cost = |i: usize, empty| if empty { surplus[i].max(0) } else { -surplus[i].min(0) };
        self.gap -= cost(line.index, empty);
        for i in ones((emptied | filled) ^ bit) {
            self.gap -= cost(i, emptied >> i & 1 == 1);
        }
        (self.gap >= 0 && (self.tied == 0 || symmetry::may_lead(n, &mut self))).then_some(self)
    }
}

/// By direction and node, the diagonals that cross a row and a column that are not empty.
#[inline(always)]
pub(super) fn usable_diagonals<const N: usize>(n: usize, nodes: &[Node; N]) -> [[u64; N]; 2] {
    let allowed = |axis: usize| nodes.map(|node| u64::from(node.open[axis] | node.occupied[axis]));
    let (rows, columns, mut usable) = (allowed(0), allowed(1), [[0; N]; 2]);
    for row in 0..n {
        for i in 0..N {
            let cells = columns[i] & (rows[i] >> row & 1).wrapping_neg();
            usable[0][i] |= cells << (n - 1 - row);
            usable[1][i] |= cells << row;
        }
    }
    usable
}
