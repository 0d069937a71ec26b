//! The weights of the cells, and the coordinate descent on them. Most of the time is spent here.

use super::{
    active_cells::ActiveCells,
    fixed_point::{ONE, WEIGHT_LIMIT},
    permutation::LanePermutation,
};
use crate::{
    BoardSize,
    dominate::exact::{
        bit_set::BitSet,
        family::{ByAxis, ByFamily},
        puzzle::MAX_SIZE,
    },
    simd::{Ints, Lanes},
};
use std::hint::black_box;

/// One value for each line of each family. The odd length keeps the families from being a whole
/// number of pages apart, which would make loads wait for unrelated stores.
pub(super) type ByLine<I> = ByFamily<[I; 2 * MAX_SIZE + 19]>;

/// The fraction of a cell's excess cover by which a sweep lowers its weight. That is a quarter, plus
/// one over 2 to the power of the variant's value.
#[derive(Clone, Copy)]
pub(crate) enum WeightStep {
    /// This saves 7% of the work at n = 15, but costs half as much again at n = 19.
    Half = 2,
    ThreeEighths = 3,
}

pub(super) struct CellWeights<L: Lanes> {
    simd: L,
    board: BoardSize,
    /// Row by row, with `stride` places for each row.
    cells: Vec<L::Ints>,
    /// For each lane, the lane of `cells` that holds its weights. A move between lanes waits here
    /// for the next sweep, which has to load every active cell anyway.
    sources: L::Ints,
    pub active: ActiveCells,
    pub total: L::Ints,
}

/// An odd stride spreads the rows over the sets of the cache.
#[inline(always)]
fn stride(n: usize) -> usize {
    n | 1
}

impl<L: Lanes> CellWeights<L> {
    /// With no weight.
    pub fn new(simd: L, board: BoardSize) -> Self {
        Self {
            simd,
            board,
            cells: vec![simd.splat(0); board.m() * stride(board.n())],
            sources: simd.lane_numbers(),
            active: ActiveCells::all(board),
            total: simd.splat(0),
        }
    }

    pub fn heap_bytes(board: BoardSize) -> usize {
        board.m() * (stride(board.n()) * size_of::<L::Ints>() + size_of::<u128>())
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[L::Ints] {
        &self.cells[row * stride(self.board.n())..][..self.board.n()]
    }

    /// A function from a column to the weight of its cell in this row and this lane.
    #[inline(always)]
    pub fn along(&self, lane: usize, row: usize) -> impl Fn(usize) -> i32 + use<'_, L> {
        let (cells, source) = (self.row(row), self.sources.lane(lane) as usize);
        #[inline(always)]
        move |column| cells[column].lane(source)
    }

    /// Moves the weights between lanes. See [`ActiveCells::unoccupied`] for the last argument.
    #[inline(always)]
    pub fn permute(
        &mut self,
        by: LanePermutation<L::Ints>,
        other: Option<&Self>,
        unoccupied: ByAxis<u128>,
    ) {
        self.sources = by.applied(self.sources, other.map(|other| &other.sources));
        self.total = by.applied(self.total, other.map(|other| &other.total));
        self.active.unoccupied = unoccupied;
        let Some(other) = other else { return };
        let lanes = std::mem::replace(&mut self.sources, self.simd.lane_numbers());
        let (by, n) = (LanePermutation { lanes, ..by }, self.board.n());
        self.active.include(&other.active);
        for (row, columns) in self.active.by_row.iter().enumerate() {
            let (own, other) = (&mut self.cells[row * stride(n)..][..n], other.row(row));
            for column in columns.iter() {
                own[column] = by.applied(own[column], Some(&other[column]));
            }
        }
        // What this batch held before must not affect the search of its next unit.
        if by.is_other.negative_lanes().len() == L::COUNT {
            self.active.replace_by(&other.active);
        }
    }

    /// The first sweep of a round. It also completes the latest move between lanes, and renews the
    /// active cells.
    #[inline(always)]
    pub fn first_sweep(
        &mut self,
        step: WeightStep,
        waking_period: Option<usize>,
        surpluses: &mut ByLine<L::Ints>,
    ) {
        if let Some(period) = waking_period {
            self.active.wake_in_turn(period);
            self.sweep::<true, true>(step, surpluses);
        } else {
            self.sweep::<true, false>(step, surpluses);
            // The sweep has taken all the weight off the occupied lines.
            self.active.keep_unoccupied();
        }
        self.sources = self.simd.lane_numbers();
    }

    /// Cell by cell, raises the weight if the cell's four lines cover it less than once, and lowers
    /// it otherwise. The shifted surpluses of those lines rise and fall with it, and each line
    /// covers its cells by the positive part of its own.
    ///
    /// If `MOVES`, it takes each lane's weights from their source. If `SLEEPS`, it puts the cells that
    /// it leaves without weight to sleep.
    #[inline(always)]
    pub fn sweep<const MOVES: bool, const SLEEPS: bool>(
        &mut self,
        step: WeightStep,
        surpluses: &mut ByLine<L::Ints>,
    ) {
        // The cover that a cell should have is 1, and less near the limit, which stops the weights
        // from rising. A weight rises by at most half of this.
        let (simd, m) = (self.simd, self.board.m());
        let room = simd.splat(WEIGHT_LIMIT) - self.total;
        let wanted = room.max(simd.splat(0)).min(simd.splat(ONE));
        for place in 0..m {
            // The rows go from the edges inwards.
            let row = if place % 2 == 0 { place / 2 } else { m - 1 - place / 2 };
            if !self.active.by_row[row].is_empty() {
                self.sweep_row::<MOVES, SLEEPS>(row, wanted, step, surpluses);
            }
        }
    }

    #[inline(always)]
    fn sweep_row<const MOVES: bool, const SLEEPS: bool>(
        &mut self,
        row: usize,
        wanted: L::Ints,
        step: WeightStep,
        surpluses: &mut ByLine<L::Ints>,
    ) {
        // If the compiler sees that this is 0, it leaves the portable level's loop scalar, which
        // makes the whole search take three times as long.
        let (m, n, zero) = (self.board.m(), self.board.n(), self.simd.splat(black_box(0)));
        // The remainders change nothing, and show the compiler that the indices are in range.
        let (row, flipped) = (row % MAX_SIZE, (m - 1 - row) % MAX_SIZE);
        let weights = &mut self.cells[row * stride(n)..][..n];
        // The row's shifted surplus less the wanted cover, which saves a subtraction for each cell.
        let (mut row_value, row_floor) = (surpluses.rows[row] - wanted, zero - wanted);
        let (mut row_cover, mut weighted) = (row_value.max(row_floor), 0);
        for column in self.active.by_row[row].iter().map(|column| column % MAX_SIZE) {
            let (falling, rising) = (column + flipped, column + row);
            let (fall, rise) = (surpluses.falling[falling], surpluses.rising[rising]);
            let down = surpluses.columns[column];
            let excess = fall.max(zero) + rise.max(zero) + down.max(zero) + row_cover;
            let stored = &mut weights[column];
            let weight = if MOVES { stored.permuted(self.sources) } else { *stored };
            let drop = (excess.shifted(2) + excess.shifted(step as u32)).min(weight);
            *stored = weight - drop;
            (surpluses.falling[falling], surpluses.rising[rising]) = (fall - drop, rise - drop);
            surpluses.columns[column] = down - drop;
            // The next cell does not wait for this one's step, since two steps do not overshoot.
            (row_cover, row_value) = (row_value.max(row_floor), row_value - drop);
            weighted |= u128::from((zero - *stored).negative_lanes() != 0) << column;
        }
        if SLEEPS {
            self.active.by_row[row] = weighted;
        }
        self.total = self.total + row_value + wanted - surpluses.rows[row];
        surpluses.rows[row] = row_value + wanted;
    }
}
