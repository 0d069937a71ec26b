//! The bound of stage 1: a Lagrangian relaxation of the choice of lines.
//!
//! Each cell has a *weight* w >= 0, which is the multiplier of the constraint that some occupied
//! line covers it. Each line has a *price*, made from further multipliers such that the four lines
//! of any cell cost at most P together: see [`prices`]. A line's *load* is the weight of its cells.
//! Its *surplus* is its load less its price, so minus its reduced cost. If k queens that share no
//! line dominate the board below a node, then
//!
//! ```text
//! gap = kP - sum(w) + sum(surplus of occupied lines) + sum(max(surplus, 0) of open lines) >= 0
//! ```
//!
//! Where queens may share lines, the gap has one more term, for lines with negative prices.
//! Where they must share lines, each occupied line also pays a *fee*, and the budget has one fee for
//! each line that a set may occupy. `docs/domination-search.md` derives all three.
//!
//! This holds for any weights and multipliers, and the gap is computed exactly, in integers.
//! Everything else here only looks for values that make the gap negative, so it cannot lose a set.
//! That search is an augmented Lagrangian method. Each line has an *occupancy* from 0 to 1, which
//! estimates its value in the linear relaxation, and one *sweep* does three things:
//!
//! 1. [`line_states`] moves each occupancy in the direction of the line's surplus;
//! 2. [`weights`] makes one pass of coordinate descent over the [`active_cells`];
//! 3. [`subgradient`] takes a step in the multipliers of the prices.
//!
//! Every value is a vector, and each lane belongs to another node.

mod active_cells;
mod fixed_point;
mod line_states;
mod permutation;
pub(super) mod prices;
mod subgradient;
mod weights;

#[cfg(test)]
pub(crate) use fixed_point::{BIG_M, WEIGHT_LIMIT};
pub(crate) use fixed_point::{MULTIPLIER_BITS, ONE};
pub(crate) use permutation::LanePermutation;
pub(crate) use subgradient::{StepRule, StepSizes};
pub(crate) use weights::WeightStep;

use super::{
    bit_set::BitSet,
    family::{Axis, ByAxis, Family, Slope},
    puzzle::Puzzle,
};
use crate::{
    BoardSize,
    simd::{Ints, Lanes, vectorised},
};
use line_states::LineStates;
use prices::Multipliers;
use weights::CellWeights;

/// The work between two looks at the gaps.
#[derive(Clone, Copy)]
pub(crate) struct Round {
    pub sweeps: usize,
    pub weight_step: WeightStep,
    /// The cells of a row are woken once in so many rounds. With `None` they sleep only on lines that
    /// every lane has occupied, which suits a small board: its rows are then all equally long.
    pub waking_period: Option<usize>,
}

/// The weights, multipliers and occupancies of a node in each lane.
pub(crate) struct Relaxation<L: Lanes> {
    simd: L,
    puzzle: Puzzle,
    lines: LineStates<L>,
    weights: CellWeights<L>,
    /// The multipliers that gave the present prices, and the latest gap.
    multipliers: Multipliers<L::Ints>,
    /// Those that the next sweep will have.
    next_multipliers: Multipliers<L::Ints>,
    /// The gap as it was last computed.
    gap: L::Ints,
}

impl<L: Lanes> Relaxation<L> {
    /// With every line open, and no weight on any cell.
    pub fn new(simd: L, puzzle: Puzzle) -> Self {
        let multipliers = Multipliers::initial(puzzle).map(|value| simd.splat(value));
        let (lines, weights) =
            (LineStates::new(simd, puzzle), CellWeights::new(simd, puzzle.board));
        let gap = simd.splat(i32::MAX);
        Self { simd, puzzle, lines, weights, multipliers, next_multipliers: multipliers, gap }
    }

    /// The memory that one allocates.
    pub fn heap_bytes(board: BoardSize) -> usize {
        LineStates::<L>::heap_bytes(board) + CellWeights::<L>::heap_bytes(board)
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> DualSolution<'_, L> {
        DualSolution { relaxation: self, lane: lane % L::COUNT }
    }

    /// Gives every lane one round of sweeps. Returns the gaps, and by how much further sweeps are
    /// expected to lower them.
    #[inline(never)]
    pub fn improve(&mut self, round: Round, steps: &StepRule) -> (L::Ints, L::Ints) {
        let Self { simd, puzzle, .. } = *self;
        vectorised!(simd, {
            let mut expected_drop = simd.splat(0);
            for sweep in 0..round.sweeps {
                self.multipliers = self.next_multipliers;
                self.lines.update(puzzle, &self.multipliers);
                let (step, surpluses) = (round.weight_step, &mut self.lines.shifted_surpluses);
                match sweep {
                    0 => self.weights.first_sweep(step, round.waking_period, surpluses),
                    _ => self.weights.sweep::<false, false>(step, surpluses),
                }
                let moments = self.lines.moments(puzzle);
                if sweep + 1 == round.sweeps {
                    let mut queen_price = self.multipliers.queen_price(simd);
                    if puzzle.must_share_lines() {
                        queen_price = queen_price + self.lines.balance_fee(puzzle) * simd.splat(4);
                    }
                    let budget = simd.splat(puzzle.k as i32) * queen_price
                        + simd.splat(puzzle.most_lines() as i32) * self.lines.fee;
                    let of_lines;
                    (of_lines, expected_drop) = self.lines.gap(puzzle);
                    self.gap = budget - self.weights.total + of_lines;
                }
                self.next_multipliers =
                    steps.step(simd, puzzle, &self.multipliers, &moments, self.gap);
            }
            (self.gap, expected_drop)
        })
    }

    /// Copies into each lane the whole state of some lane of this relaxation, or of `other`. Each
    /// of the `unoccupied` lines is open or empty in one of those lanes.
    #[inline(always)]
    pub fn permute(
        &mut self,
        permutation: LanePermutation<L::Ints>,
        other: Option<&Self>,
        unoccupied: ByAxis<u128>,
    ) {
        // Each arm gets a copy of the loops, with no test for `other` inside them.
        match other {
            Some(other) => self.permute_all(permutation, Some(other), unoccupied),
            None => self.permute_all(permutation, None, unoccupied),
        }
    }

    #[inline(always)]
    fn permute_all(
        &mut self,
        by: LanePermutation<L::Ints>,
        other: Option<&Self>,
        unoccupied: ByAxis<u128>,
    ) {
        // The next sweep sets `multipliers` from these.
        self.next_multipliers = self.next_multipliers.zip(
            &other.unwrap_or(self).next_multipliers,
            #[inline(always)]
            |&own, others| by.applied(own, other.map(|_| others)),
        );
        self.gap = by.applied(self.gap, other.map(|other| &other.gap));
        self.lines.permute(self.puzzle, by, other.map(|other| &other.lines));
        self.weights.permute(by, other.map(|other| &other.weights), unoccupied);
    }

    /// Fixes a row or column that has been open in this lane, as empty or as occupied.
    #[inline(always)]
    pub fn fix_line(&mut self, lane: usize, axis: Axis, line: usize, empty: bool) {
        self.lines.fix(lane, axis, line, empty);
        if empty {
            self.weights.active.wake_line(axis, line);
        }
    }

    /// Fixes a diagonal as empty, which it may be already.
    #[inline(always)]
    pub fn fix_diagonal_as_empty(&mut self, lane: usize, slope: Slope, line: usize) {
        self.lines.fix_diagonal_as_empty(lane, slope, line);
    }
}

/// One lane of a [`Relaxation`]. Read it only after a sweep.
#[derive(Clone, Copy)]
pub(crate) struct DualSolution<'a, L: Lanes> {
    relaxation: &'a Relaxation<L>,
    lane: usize,
}

impl<'a, L: Lanes> DualSolution<'a, L> {
    /// An open line's load less its price and the fee. That of an empty line is far below zero.
    #[inline(always)]
    pub fn surplus(self, family: Family, line: usize) -> i32 {
        let lines = &self.relaxation.lines;
        lines.shifted_surpluses[family][line].lane(self.lane)
            - lines.states[family][line].occupancy.lane(self.lane)
    }

    #[inline(always)]
    pub fn price(self, family: Family, line: usize) -> i32 {
        self.relaxation.lines.states[family][line].price.lane(self.lane)
    }

    #[inline(always)]
    pub fn fee(self) -> i32 {
        self.relaxation.lines.fee.lane(self.lane)
    }

    /// The occupancy that a line is moving towards, from 0 to [`ONE`].
    #[inline(always)]
    pub fn occupancy(self, family: Family, line: usize) -> i32 {
        self.relaxation.lines.shifted_surpluses[family][line].lane(self.lane).clamp(0, ONE)
    }

    pub fn multipliers(self) -> Multipliers<i32> {
        self.relaxation.multipliers.map(|value| value.lane(self.lane))
    }

    #[inline(always)]
    pub fn weight(self, row: usize, column: usize) -> i32 {
        self.relaxation.weights.along(self.lane, row)(column)
    }

    /// The column and the weight of each cell in a row that may have weight. No other cell has any.
    #[inline(always)]
    pub fn weights_along(self, row: usize) -> impl Iterator<Item = (u8, u32)> + use<'a, L> {
        let weights = &self.relaxation.weights;
        let weight = weights.along(self.lane, row);
        weights.active.by_row[row].iter().map(move |column| (column as u8, weight(column) as u32))
    }
}
