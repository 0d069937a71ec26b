//! Counts one term by plain backtracking, with no lattice, list or mirror. The tests and the
//! rechecks compare the kernels with this.

use super::{
    colour::{ByColour, Colour},
    lines::{Parity, ParityLines},
};
use crate::{Result, board::ones, count::squares::Squares, run::UnitHandle};

/// A search with this many rows left checks whether the run was cancelled.
const CHECK_FROM: usize = 12;

/// The B and W of the term in which black fills these rows and columns, each given as the even ones
/// and the odd ones. A colour may use only its `squares`.
pub(in crate::count) fn plain_tallies(
    (n, squares): (usize, ByColour<&Squares>),
    [rows, columns]: [[ParityLines; 2]; 2],
    handle: &UnitHandle,
) -> Result<ByColour<u64>> {
    // Here bit i of a mask is line i of the board.
    let mask = |sets: [ParityLines; 2]| -> u64 {
        let lines = |parity: Parity| {
            sets[parity as usize].positions().map(move |position| 1 << parity.line(position))
        };
        lines(Parity::Even).chain(lines(Parity::Odd)).sum()
    };
    let (rows, columns, all) = (mask(rows), mask(columns), (1 << n) - 1);
    let search = |colour: Colour| ColourBacktracker { n, colour, squares: squares[colour], handle };
    Ok(ByColour {
        black: search(Colour::Black).placements(rows, columns)?,
        white: search(Colour::White).placements(all ^ rows, all ^ columns)?,
    })
}

struct ColourBacktracker<'a> {
    n: usize,
    colour: Colour,
    squares: &'a Squares,
    handle: &'a UnitHandle<'a>,
}

impl ColourBacktracker<'_> {
    /// The placements on the colour that fill exactly these rows and columns.
    fn placements(&self, rows: u64, columns: u64) -> Result<u64> {
        debug_assert_eq!(rows.count_ones(), columns.count_ones());
        // Central rows have the longest diagonals, so they prune best.
        let mut rows: Vec<usize> = ones(rows).collect();
        rows.sort_by_cached_key(|&row| (2 * row).abs_diff(self.n - 1));
        self.count(&rows, columns, 0, 0)
    }

    /// The ways to fill `rows` from `columns`, avoiding the diagonals in `down` and `up`.
    fn count(&self, rows: &[usize], columns: u64, down: u64, up: u64) -> Result<u64> {
        let &[row, ref rest @ ..] = rows else { return Ok(1) };
        if rest.len() >= CHECK_FROM {
            self.handle.check()?;
        }
        let of_colour = self.colour.columns_in_row(row);
        let shift = self.n - 1 - row;
        let mut total = 0;
        let allowed = columns & of_colour & self.squares.in_row(row);
        for column in ones(allowed & !(down >> shift) & !(up >> row)) {
            let queen = 1 << column;
            total += self.count(rest, columns ^ queen, down | queen << shift, up | queen << row)?;
        }
        Ok(total)
    }
}
