//! The four lattices of a board, and the diagonals of their cells.
//!
//! A colour has at most 32 diagonals in each direction, so a set of them is a `u64`: the rising ones
//! in its lower half, and the falling ones in its upper. Along a row, both numbers grow by one with
//! each cell.

use super::{
    colour::Colour,
    lines::{Parity, ParityLines},
};
use crate::{board::ones, count::squares::Squares, simd::BitPair};

/// The most queens on one lattice, as the sum-of-squares bound has it for n <= 32.
pub(in crate::count) const MAX_QUEENS: usize = 12;

/// The cells whose row and column have the given parities. They all have one colour.
#[derive(Clone, Copy, Debug)]
pub(in crate::count) struct Lattice {
    pub n: usize,
    pub rows: Parity,
    pub columns: Parity,
    /// For each row, the cells that may take a queen.
    allowed: [u16; ParityLines::CAPACITY],
}

/// A row of a lattice. Bit i of a set of its cells is the cell in the lattice's column i.
#[derive(Clone, Copy, Debug)]
pub(in crate::count) struct LatticeRow {
    /// The numbers of its first cell's diagonals.
    pub rising: usize,
    pub falling: usize,
    pub cells: u16,
    /// One more than the position of the last column that any of the rows may use.
    pub width: usize,
}

impl Lattice {
    /// The cells of one colour in the columns of one parity.
    pub fn new(n: usize, colour: Colour, columns: Parity) -> Self {
        Self {
            n,
            rows: colour.crossing(columns),
            columns,
            allowed: [u16::MAX; ParityLines::CAPACITY],
        }
    }

    /// Keeps only the cells that are among these squares.
    pub fn within(mut self, squares: &Squares) -> Self {
        for row in 0..self.rows.lines(self.n) {
            let columns = ones(squares.in_row(self.rows.line(row)));
            let columns = columns.filter(|&column| Parity::of(column) == self.columns);
            self.allowed[row] = columns.map(|column| 1 << (column / 2)).sum();
        }
        self
    }

    pub fn width(self) -> usize {
        self.columns.lines(self.n)
    }

    /// These rows, with their cells in these columns, in the order that prunes best: first the rows
    /// with at most one allowed cell, and then from the centre outwards, since central rows have
    /// the longest diagonals.
    pub fn central_first(self, rows: ParityLines, columns: ParityLines) -> Vec<LatticeRow> {
        let mut lines = Vec::from_iter(rows.positions().map(|position| self.rows.line(position)));
        lines.sort_by_cached_key(|&line| {
            let has_choice = self.allowed[line / 2].count_ones() > 1;
            usize::from(has_choice) * self.n + (2 * line + 1).abs_diff(self.n)
        });
        lines.into_iter().map(|line| self.row(line / 2, columns)).collect()
    }

    /// The row at this position, with its cells in these columns.
    pub fn row(&self, position: usize, columns: ParityLines) -> LatticeRow {
        let (line, first) = (self.rows.line(position), self.columns.line(0));
        let cells = columns.bits() as u16;
        LatticeRow {
            rising: (first + line) / 2,
            falling: (first + self.n - 1 - line) / 2 + 32,
            cells: cells & self.allowed[position],
            width: (u16::BITS - cells.leading_zeros()) as usize,
        }
    }

    /// About how many placements fill given sets of this many rows and columns, without
    /// constraints.
    ///
    /// The formula takes two queens to share a diagonal with probability 1.6 / width. That fits the
    /// means measured at n = 24 to 30 within a tenth.
    pub fn typical_placements(self, queens: usize) -> f64 {
        let clash = 1.6 / self.width().max(1) as f64;
        (0..queens).map(|placed| (placed + 1) as f64 * (-clash * placed as f64).exp()).product()
    }
}

impl LatticeRow {
    /// The diagonals of the cell in this column.
    #[inline(always)]
    pub fn diagonals(self, column: usize) -> u64 {
        (1 << self.rising | 1 << self.falling) << column
    }

    /// The same, as two bits of a placement.
    #[inline(always)]
    pub fn bit_pair(self, column: usize) -> BitPair {
        BitPair { low: self.rising + column, high: self.falling + column }
    }

    /// The cells that lie on none of these diagonals.
    #[inline(always)]
    pub fn free(self, diagonals: u64) -> u16 {
        self.cells & !((diagonals >> self.rising | diagonals >> self.falling) as u16)
    }
}
