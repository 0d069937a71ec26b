//! What the relaxation keeps for each line, and its two passes over the lines in each sweep.

use super::{
    fixed_point::{BIG_M, HIGHEST_FEE, MULTIPLIER_BITS, ONE},
    permutation::LanePermutation,
    prices::{Multipliers, PriceSequence},
    subgradient::Moments,
    weights::ByLine,
};
use crate::{
    BoardSize,
    dominate::exact::{
        family::{Axis, ByAxis, ByFamily, Family, Slope},
        puzzle::Puzzle,
    },
    simd::{Ints, Lanes},
};

#[derive(Clone, Copy)]
pub(super) struct LineState<I> {
    /// The estimate, from 0 to 1, of whether the line holds a queen.
    pub occupancy: I,
    pub price: I,
    /// The estimate of how many queens it holds beyond the first. It stays 0 unless queens may
    /// share lines.
    extra_queens: I,
}

impl<I: Ints> LineState<I> {
    /// Whether some lane has extra queens on the line, or a negative price that would attract them.
    #[inline(always)]
    fn may_have_extra_queens(&self, zero: I) -> bool {
        self.price.min(zero - self.extra_queens).negative_lanes() != 0
    }

    /// What `extra_queens` moves towards. An extra queen adds no load, so her surplus is minus the price.
    #[inline(always)]
    fn extra_target(&self, zero: I, most: I) -> I {
        (self.extra_queens - self.price).max(zero).min(most)
    }
}

pub(super) struct LineStates<L: Lanes> {
    simd: L,
    /// Each line's surplus plus its occupancy, and plus or minus [`BIG_M`] once the line is fixed.
    /// Clamped to the range from 0 to 1, this is the *target* that the occupancy moves towards.
    pub shifted_surpluses: ByLine<L::Ints>,
    pub states: ByFamily<Vec<LineState<L::Ints>>>,
    /// For each axis, k less its occupied lines: the most extra queens that its lines can hold.
    spare_queens: ByAxis<L::Ints>,
    /// If false, no line of the family [may have extra queens](LineState::may_have_extra_queens), and
    /// the passes need not ask each line.
    has_extra_queens: ByFamily<bool>,
    /// What an occupied line pays once, besides the price of each of its queens.
    pub fee: L::Ints,
}

impl<L: Lanes> LineStates<L> {
    /// With no load and no price.
    pub fn new(simd: L, Puzzle { board, k, .. }: Puzzle) -> Self {
        let zero = simd.splat(0);
        let blank = LineState { occupancy: zero, price: zero, extra_queens: zero };
        Self {
            simd,
            shifted_surpluses: ByFamily::from_fn(|_| [zero; _]),
            states: ByFamily::from_fn(|family| vec![blank; family.lines(board)]),
            spare_queens: ByAxis::from_fn(|_| simd.splat(k as i32)),
            has_extra_queens: ByFamily::default(),
            fee: zero,
        }
    }

    pub fn heap_bytes(board: BoardSize) -> usize {
        let lines: usize = Family::ALL.iter().map(|family| family.lines(board)).sum();
        lines * size_of::<LineState<L::Ints>>()
    }

    #[inline(always)]
    pub fn fix(&mut self, lane: usize, axis: Axis, line: usize, empty: bool) {
        *self.shifted_surpluses[axis][line].lane_mut(lane) += if empty { -BIG_M } else { BIG_M };
        *self.spare_queens[axis].lane_mut(lane) -= i32::from(!empty);
    }

    /// An empty line adds nothing to the gap, so its true surplus can be forgotten.
    #[inline(always)]
    pub fn fix_diagonal_as_empty(&mut self, lane: usize, slope: Slope, line: usize) {
        *self.shifted_surpluses[slope][line].lane_mut(lane) = -BIG_M;
    }

    #[inline(always)]
    pub fn permute(&mut self, puzzle: Puzzle, by: LanePermutation<L::Ints>, other: Option<&Self>) {
        for family in Family::ALL {
            self.has_extra_queens[family] |= other.is_some_and(|it| it.has_extra_queens[family]);
            let (count, has_extra_queens) =
                (family.lines(puzzle.board), self.has_extra_queens[family]);
            let surpluses = &mut self.shifted_surpluses[family][..count];
            let states = &mut self.states[family][..count];
            let other_surpluses = other.map(|other| &other.shifted_surpluses[family][..count]);
            let other_states = other.map(|other| &other.states[family][..count]);
            for line in 0..count {
                surpluses[line] =
                    by.applied(surpluses[line], other_surpluses.map(|all| &all[line]));
                let (own, other) = (&mut states[line], other_states.map(|all| &all[line]));
                own.occupancy = by.applied(own.occupancy, other.map(|other| &other.occupancy));
                own.price = by.applied(own.price, other.map(|other| &other.price));
                if has_extra_queens {
                    let others = other.map(|other| &other.extra_queens);
                    own.extra_queens = by.applied(own.extra_queens, others);
                }
            }
        }
        for axis in Axis::BOTH {
            let others = other.map(|other| &other.spare_queens[axis]);
            self.spare_queens[axis] = by.applied(self.spare_queens[axis], others);
        }
        self.fee = by.applied(self.fee, other.map(|other| &other.fee));
    }

    /// A function that gives the most extra queens that a line of the family can hold, from the
    /// line's number and its shifted surplus.
    #[inline(always)]
    fn extra_capacity(
        &self,
        Puzzle { board, k, .. }: Puzzle,
        family: Family,
    ) -> impl Fn(usize, L::Ints) -> L::Ints + use<L> {
        let axis = if family == Family::Rows { Axis::Rows } else { Axis::Columns };
        let (simd, spare_queens) = (self.simd, self.spare_queens[axis]);
        let (last, most) = (board.diagonals() - 1, k.min(board.shorter_side() as usize) - 1);
        #[inline(always)]
        move |line, shifted_surplus| {
            let capacity = if family.is_axis() {
                spare_queens
            } else {
                simd.splat(line.min(last - line).min(most) as i32)
            };
            let unless_empty = (simd.splat(-BIG_M / 2) - shifted_surplus).shifted(i32::BITS - 1);
            capacity & unless_empty
        }
    }

    /// Sets the prices and the fee from the multipliers, and moves each occupancy half way to its target.
    #[inline(always)]
    pub fn update(&mut self, puzzle: Puzzle, multipliers: &Multipliers<L::Ints>) {
        let (simd, zero, one) = (self.simd, self.simd.splat(0), self.simd.splat(ONE));
        for family in Family::ALL {
            let mut prices = PriceSequence::new(simd, puzzle.board, family, multipliers);
            let capacity = self.extra_capacity(puzzle, family);
            // The lowest of the prices, and of minus the extra queens.
            let (had_extra_queens, mut lowest) = (self.has_extra_queens[family], zero);
            let lines = self.states[family].iter_mut().zip(&mut self.shifted_surpluses[family]);
            for (line, (state, shifted)) in lines.enumerate() {
                let LineState { occupancy, price: old_price, extra_queens } = *state;
                if had_extra_queens && state.may_have_extra_queens(zero) {
                    let target = state.extra_target(zero, capacity(line, *shifted) * one);
                    state.extra_queens = (extra_queens + target).shifted(1);
                    lowest = lowest.min(zero - state.extra_queens);
                }
                let change = (shifted.max(zero).min(one) - occupancy).shifted(1);
                (state.occupancy, state.price) = (occupancy + change, prices.advance());
                *shifted = *shifted + change + old_price - state.price;
                lowest = lowest.min(state.price);
            }
            // Balancing a fee may still make prices negative.
            self.has_extra_queens[family] = puzzle.must_share_lines()
                || (puzzle.may_share_lines() && lowest.negative_lanes() != 0);
        }
        if puzzle.must_share_lines() {
            let fee = multipliers.fee.shifted(MULTIPLIER_BITS);
            let rise = fee - std::mem::replace(&mut self.fee, fee);
            for family in Family::ALL {
                for shifted in &mut self.shifted_surpluses[family][..family.lines(puzzle.board)] {
                    *shifted = *shifted - rise;
                }
            }
        }
    }

    /// The moments of the numbers of queens that the lines are moving towards.
    #[inline(always)]
    pub fn moments(&self, puzzle: Puzzle) -> ByFamily<Moments<L::Ints>> {
        let (zero, one) = (self.simd.splat(0), self.simd.splat(ONE));
        let mut all = ByFamily::from_fn(|_| Moments::new(zero));
        for family in Family::ALL {
            let (mut moments, capacity) = (Moments::new(zero), self.extra_capacity(puzzle, family));
            let lines = self.states[family].iter().zip(&self.shifted_surpluses[family]);
            for (line, (state, &shifted)) in lines.enumerate().rev() {
                let mut queens = shifted.max(zero).min(one);
                if self.has_extra_queens[family] && state.may_have_extra_queens(zero) {
                    let extra = state.extra_target(zero, capacity(line, shifted) * one);
                    (queens, moments.extra) = (queens + extra, moments.extra + extra);
                }
                moments.add_line(queens);
            }
            all[family] = moments;
        }
        all
    }

    /// Moves an amount from every line's price into the fee, or back, so that the lowest price of an
    /// extra queen becomes 0. The surpluses stay the same, and so does the cost of a queen with four
    /// lines of her own. Returns the rise in each price.
    ///
    /// The steps leave many prices a little below 0, and the gap would have to allow for extra queens
    /// on all those lines at once. This costs it much less.
    #[inline(always)]
    pub fn balance_fee(&mut self, puzzle: Puzzle) -> L::Ints {
        let (simd, zero) = (self.simd, self.simd.splat(0));
        let mut lowest = simd.splat(HIGHEST_FEE) - self.fee;
        for family in Family::ALL {
            let capacity = self.extra_capacity(puzzle, family);
            // A diagonal in a corner holds so few queens that its price may stay negative.
            let few = simd.splat(if family.is_axis() { 0 } else { 2 });
            let lines = self.states[family].iter().zip(&self.shifted_surpluses[family]);
            for (line, (state, &shifted)) in lines.enumerate() {
                let has_room = (few - capacity(line, shifted)).shifted(i32::BITS - 1);
                lowest = lowest.blended(has_room, lowest.min(state.price));
            }
        }
        let rise = (zero - lowest).min(self.fee);
        self.fee = self.fee - rise;
        for family in Family::ALL {
            self.states[family].iter_mut().for_each(|state| state.price = state.price + rise);
        }
        rise
    }

    /// The lines' part of the gap. Also returns how much of that is due to occupancies that have
    /// not reached their targets, which further sweeps are likely to remove.
    #[inline(always)]
    pub fn gap(&self, puzzle: Puzzle) -> (L::Ints, L::Ints) {
        let (simd, zero, one) = (self.simd, self.simd.splat(0), self.simd.splat(ONE));
        let (big_m, half_big_m) = (simd.splat(BIG_M), simd.splat(BIG_M / 2));
        let (mut gap, mut expected_drop) = (zero, zero);
        for family in Family::ALL {
            let (mut refund, capacity) = (zero, self.extra_capacity(puzzle, family));
            let lines = self.states[family].iter().zip(&self.shifted_surpluses[family]);
            for (line, (state, &shifted)) in lines.enumerate() {
                let mut term = (shifted - state.occupancy).max(zero);
                if family.is_axis() {
                    // Takes the big M off an occupied line, which leaves its surplus, of either sign.
                    term = term - ((term + half_big_m) & big_m);
                }
                gap = gap + term;
                let target = shifted.max(zero).min(one);
                let distance = target - state.occupancy;
                expected_drop =
                    expected_drop + distance.max(zero) - (distance * target).shifted(ONE.ilog2());
                if puzzle.may_share_lines() && state.price.negative_lanes() != 0 {
                    // An extra queen pays the line's price again, which widens the gap if that is
                    // negative. All the extra queens of an axis could choose its cheapest line.
                    let if_full = (zero - state.price).max(zero) * capacity(line, shifted);
                    refund = if family.is_axis() { refund.max(if_full) } else { refund + if_full };
                }
            }
            gap = gap + refund;
        }
        (gap, expected_drop)
    }
}
