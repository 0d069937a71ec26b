//! The cells that a sweep visits.
//!
//! On a large board, few cells have weight in any lane. A sweep visits only the *active* cells, and
//! no other cell has weight. A cell without weight is soon put to sleep. It is woken when its row or
//! its column becomes empty, and when its row has its turn.

use crate::{
    BoardSize,
    dominate::exact::{
        bit_set::BitSet,
        family::{Axis, ByAxis},
    },
};

pub(super) struct ActiveCells {
    /// For each row, the columns of its active cells.
    pub by_row: Vec<u128>,
    /// The lines that some lane has not occupied. Waking a cell elsewhere would be of no use.
    pub unoccupied: ByAxis<u128>,
    /// The first of the rows that had the latest turn.
    turn: usize,
}

impl ActiveCells {
    pub fn all(board: BoardSize) -> Self {
        let unoccupied = ByAxis::from_fn(|axis| u128::up_to(axis.lines(board) - 1));
        Self { by_row: vec![unoccupied.columns; board.m()], unoccupied, turn: 0 }
    }

    #[inline(always)]
    pub fn wake_line(&mut self, axis: Axis, line: usize) {
        match axis {
            Axis::Rows => self.by_row[line] |= self.unoccupied.columns,
            Axis::Columns => {
                for row in self.unoccupied.rows.iter() {
                    self.by_row[row] |= u128::only(line);
                }
            }
        }
    }

    /// Wakes the rows whose turn it is, which is one in every `period`.
    #[inline(always)]
    pub fn wake_in_turn(&mut self, period: usize) {
        self.turn = if self.turn + 1 < period { self.turn + 1 } else { 0 };
        for row in (self.turn..self.by_row.len()).step_by(period) {
            if self.unoccupied.rows.contains(row) {
                self.wake_line(Axis::Rows, row);
            }
        }
    }

    /// Leaves active just the cells where unoccupied lines cross.
    #[inline(always)]
    pub fn keep_unoccupied(&mut self) {
        self.by_row.fill(0);
        self.unoccupied.rows.iter().for_each(|row| self.by_row[row] = self.unoccupied.columns);
    }

    #[inline(always)]
    pub fn include(&mut self, other: &Self) {
        self.by_row.iter_mut().zip(&other.by_row).for_each(|(own, others)| *own |= others);
    }

    #[inline(always)]
    pub fn replace_by(&mut self, other: &Self) {
        self.by_row.copy_from_slice(&other.by_row);
        self.turn = other.turn;
    }
}
