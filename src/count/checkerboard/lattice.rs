//! The four lattices of a board, and sets of lines on them.
//!
//! Lines are numbered from 0. A *line set* holds lines of one parity: bit `i` is the `i`-th such.

/// The most lines of one parity.
pub(super) const MAX_WIDTH: usize = 16;

/// The cells whose row and column have the given parities. They all have one colour.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    pub n: usize,
    pub row_parity: usize,
    pub column_parity: usize,
}

impl Lattice {
    pub fn width(self) -> usize {
        line_count(self.n, self.column_parity)
    }

    /// The numbers of a cell's two diagonals, among those of its colour.
    ///
    /// Numbers rise from the centre outwards, below `2n`, with the two directions alternating.
    /// So the low 32 bits of a mask hold the long diagonals, where most clashes happen.
    #[inline(always)]
    pub fn diagonals(self, row: usize, column: usize) -> [usize; 2] {
        let (row, column) = (2 * row + self.row_parity, 2 * column + self.column_parity);
        let last = self.n - 1;
        // Diagonals of one colour are two apart, so the two sides of the centre interleave.
        let outwards = |d: usize| if d > last { d - last - 1 } else { last - d };
        [2 * outwards(row + column), 2 * outwards(row + last - column) + 1]
    }
}

/// How many of the `n` lines have this parity.
pub(super) fn line_count(n: usize, parity: usize) -> usize {
    (n + 1 - parity) / 2
}

/// The set of all lines of a parity.
pub(super) fn all_lines(n: usize, parity: usize) -> u32 {
    (1 << line_count(n, parity)) - 1
}

/// The sets of `size` out of `lines` lines, in numerical order.
pub(super) fn subsets(lines: usize, size: usize) -> impl Iterator<Item = u32> {
    (0..1u32 << lines).filter(move |set| set.count_ones() as usize == size)
}

pub(super) fn reversed(set: u32, lines: usize) -> u32 {
    set.reverse_bits().checked_shr(32 - lines as u32).unwrap_or(0)
}
