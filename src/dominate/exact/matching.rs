//! Stage 3: matches rows, columns and diagonals into queens.
//!
//! The row with the fewest possible cells goes first, unless some diagonal has only one cell left,
//! which forces a queen there.

use super::{Puzzle, job::Classes};
use crate::{
    Cell, Placement,
    board::ones,
    simd::{Vectors, vectorised},
};

pub(super) struct Matching<'a> {
    puzzle: Puzzle,
    /// By axis and line, how many more queens than one it still takes.
    pub repeats: [[u8; 32]; 2],
    queens: [[u8; 2]; 32],
    placed: usize,
    found: &'a mut Classes,
}

impl<'a> Matching<'a> {
    pub fn new(puzzle: Puzzle, found: &'a mut Classes) -> Self {
        Self { puzzle, repeats: [[0; 32]; 2], queens: [[0; 2]; 32], placed: 0, found }
    }

    /// Fills the rows and columns in `unfilled`, on `allowed` diagonals, using all `needed` ones.
    pub fn place<S: Vectors>(
        &mut self,
        simd: S,
        unfilled: [u32; 2],
        mut allowed: [u64; 2],
        needed: [u64; 2],
    ) {
        let (last, left) = (self.puzzle.n - 1, self.puzzle.k - self.placed);
        if left == 0 {
            return self.record();
        }
        vectorised!(simd, {
            for direction in 0..2 {
                if needed[direction].count_ones() as usize == left {
                    allowed[direction] = needed[direction];
                }
            }
            let Some((row, columns)) = choose(last, unfilled, allowed, needed) else { return };
            for column in ones(columns) {
                let others = [!(1 << (column + last - row)), !(1 << (column + row))];
                let without = |lines: [u64; 2]| [lines[0] & others[0], lines[1] & others[1]];
                self.queens[self.placed] = [row as u8, column as u8];
                self.placed += 1;
                if self.puzzle.attacking {
                    let (repeats, mut unfilled) = (self.repeats, unfilled);
                    for (axis, line) in [row, column].into_iter().enumerate() {
                        match &mut self.repeats[axis][line] {
                            0 => unfilled[axis] ^= 1 << line,
                            repeats => *repeats -= 1,
                        }
                    }
                    self.place(simd, unfilled, allowed, without(needed));
                    self.repeats = repeats;
                } else {
                    let unfilled = [unfilled[0] ^ 1 << row, unfilled[1] ^ 1 << column];
                    self.place(simd, unfilled, without(allowed), without(needed));
                }
                self.placed -= 1;
            }
        })
    }

    #[cold]
    fn record(&mut self) {
        let queens = self.queens[..self.placed].iter();
        let cells = queens.map(|&[row, column]| Cell::at(row.into(), column.into()));
        // Attacking queens can be matched onto one cell, and are then no set of k.
        if let Ok(set) = Placement::new(self.puzzle.n as u32, cells) {
            self.found.insert(&set);
        }
    }
}

/// The row to fill next and the columns to try there, or `None` if some line cannot be reached.
#[inline(always)]
fn choose(
    last: usize,
    [rows, columns]: [u32; 2],
    allowed: [u64; 2],
    needed: [u64; 2],
) -> Option<(usize, u64)> {
    let cells = |row: usize| u64::from(columns) & allowed[0] >> (last - row) & allowed[1] >> row;
    let (mut reached, mut once, mut twice, mut fewest) = (0, [0; 2], [0; 2], u32::MAX);
    for row in ones(rows) {
        let cells = cells(row);
        reached |= cells;
        for (direction, lines) in [cells << (last - row), cells << row].into_iter().enumerate() {
            twice[direction] |= once[direction] & lines;
            once[direction] |= lines;
        }
        fewest = fewest.min(cells.count_ones() << 8 | row as u32);
    }
    let (choices, row) = (fewest >> 8, fewest as usize % 256);
    if choices == 0
        || reached != u64::from(columns)
        || needed[0] & !once[0] | needed[1] & !once[1] != 0
    {
        return None;
    }
    let lone = [needed[0] & !twice[0], needed[1] & !twice[1]];
    if choices == 1 || lone == [0; 2] {
        return Some((row, cells(row)));
    }
    ones(rows).find_map(|row| {
        let forced = cells(row) & (lone[0] >> (last - row) | lone[1] >> row);
        (forced != 0).then_some((row, forced & forced.wrapping_neg()))
    })
}
