//! The bound that prunes choices of rows and columns: a dual of the covering problem.
//!
//! Give each cell a weight w >= 0. A line's *load* is the weight of its cells, and its *surplus*
//! is its load less its price. If k queens that each cost P dominate the board below a node, then
//!
//! ```text
//! gap = kP - sum(w) + sum(surplus of occupied lines) + sum(max(surplus, 0) of open lines) >= 0
//! ```
//!
//! That holds for any weights and multipliers, and the gap is computed exactly in integers. All
//! else here only looks for values that make it negative, so its tuning affects speed alone.
//! The weights' sum and the multipliers are clamped, so the gap stays in `i32`: see `the_gap_fits`.
//!
//! Eight sibling nodes are bounded at once, one in each lane.

use super::{
    Puzzle,
    node::{Node, usable_diagonals},
    prices::{self, Moments, Multipliers, ONE, Prices},
};
use crate::{
    board::ones,
    run::Route,
    simd::{INT_LANES, Ints, Vectors},
};
use std::ops::{Add, Sub};

/// While the weights add up to this or more, none rises.
pub(super) const WEIGHT_LIMIT: i32 = 1024 * ONE;
/// Added to an occupied line's `push`, and taken from an empty one's. It outweighs any surplus.
pub(super) const PIN: i32 = 1 << 28;

/// How hard to try, and how far to step. At n = 20, a lower rate costs a few percent more sweeps,
/// and twice the rate of the colours, sums or squares costs 25 to 70% more.
#[derive(Clone, Copy)]
pub(super) struct Tuning {
    sweeps: usize,
    /// Give up on a lane that would need more than this many sweeps at its present pace.
    patience: i32,
    rates: Multipliers<f32>,
}

impl Tuning {
    pub fn new(puzzle: Puzzle, route: Route) -> Self {
        let (sweeps, patience, pace) =
            if route == Route::Fast { (20, 12, 1.0) } else { (13, 5, 0.7) };
        let (n, counts) = (puzzle.n as f32, if puzzle.attacking { 1.4 } else { 2.8 });
        let rates = Multipliers {
            counts: [pace * counts / n; 2],
            colours: [pace * 0.55 / n; 2],
            sums: [pace * 1.2 / (n * n * n); 2],
            squares: pace * 1.25 / (n * n * n * n * n),
        };
        Self { sweeps, patience, rates }
    }
}

/// One value for each line of each family. The odd length keeps the families from being a whole
/// number of pages apart, which would make loads wait for unrelated stores.
type ByLine<I> = [[I; 83]; 4];

/// The state of the bound for up to eight sibling nodes.
pub(super) struct Dual<S: Vectors> {
    simd: S,
    pub nodes: [Node; INT_LANES],
    /// How far each line is taken to be occupied, from 0 to [`ONE`]. It follows `push` slowly.
    share: ByLine<S::Ints>,
    /// Each line's share plus its surplus, and plus or minus [`PIN`] once it is decided.
    push: ByLine<S::Ints>,
    /// Kept for diagonals only if queens may attack.
    price: ByLine<S::Ints>,
    /// With attacking queens: the share of further queens on a line, and the most that it can hold.
    repeats: ByLine<S::Ints>,
    room: ByLine<S::Ints>,
    /// By axis, the lines that are not occupied in every lane, outside in. Other cells weigh 0.
    weighed: [Vec<u8>; 2],
    /// For the cells on those lines, row by row. The odd length spreads rows over the cache.
    weights: Vec<[S::Ints; 33]>,
    total_weight: S::Ints,
    multipliers: Multipliers<S::Ints>,
    /// By direction and lane, the diagonals that are not pinned as empty.
    usable: [[u64; INT_LANES]; 2],
}

#[inline(always)]
fn lines_in(n: usize, family: usize) -> usize {
    if family < 2 { n } else { 2 * n - 1 }
}

impl<S: Vectors> Dual<S> {
    /// The root's state, in every lane.
    pub fn new(simd: S, puzzle: Puzzle) -> Box<Self> {
        let (n, zero, root) = (puzzle.n, simd.splat(0), Node::root(puzzle.n));
        let outside_in: Vec<u8> = (0..n).map(|i| [i / 2, n - 1 - i / 2][i % 2] as u8).collect();
        let (initial, zeros) = (Multipliers::initial(n), [[zero; 83]; 4]);
        let mut dual = Box::new(Self {
            simd,
            nodes: [root; INT_LANES],
            share: zeros,
            push: zeros,
            price: zeros,
            repeats: zeros,
            room: zeros,
            weighed: [outside_in.clone(), outside_in],
            weights: vec![[zero; 33]; n],
            total_weight: zero,
            multipliers: initial.zip(initial, |value, _| simd.splat(value)),
            usable: usable_diagonals(n, &[root; INT_LANES]),
        });
        dual.measure_room(puzzle);
        dual.reprice(puzzle, dual.multipliers, prices::DIAGONAL);
        dual
    }

    /// A line's load less its price. An empty line's is far below zero.
    #[inline(always)]
    pub fn surplus(&self, family: usize, line: usize, lane: usize) -> i32 {
        self.push[family][line].lanes()[lane] - self.share[family][line].lanes()[lane]
    }

    #[inline(always)]
    pub fn price(&self, family: usize, line: usize, lane: usize) -> i32 {
        self.price[family][line].lanes()[lane]
    }

    /// The falling and the rising diagonals that still have a cell for a queen.
    #[inline(always)]
    pub fn usable(&self, lane: usize) -> [u64; 2] {
        [self.usable[0][lane], self.usable[1][lane]]
    }

    /// How far the line wants to be occupied, from 0 to 1.
    #[inline(always)]
    pub fn wish(&self, family: usize, line: usize, lane: usize) -> f32 {
        self.push[family][line].lanes()[lane].clamp(0, ONE) as f32 / ONE as f32
    }

    /// Calls `visit` with the row, column and weight of each cell whose row and column are empty.
    #[inline(always)]
    pub fn each_bare_cell(&self, lane: usize, mut visit: impl FnMut(usize, usize, i32)) {
        let ([rows, columns], empty) = (&self.weighed, self.nodes[lane].empty);
        let places = |lines: &[u8], empty: u32| {
            lines.iter().rev().fold(0u32, |places, &line| places << 1 | empty >> line & 1)
        };
        let bare_columns = places(columns, empty[1]);
        for i in ones(places(rows, empty[0])) {
            let weights = &self.weights[i];
            for j in ones(bare_columns) {
                visit(rows[i].into(), columns[j].into(), weights[j].lanes()[lane]);
            }
        }
    }

    /// Bounds some descendants of the node in one lane of `parent`. Returns the live lanes.
    #[inline(always)]
    pub fn bound(
        &mut self,
        puzzle: Puzzle,
        tuning: &Tuning,
        (parent, lane): (&Self, usize),
        children: &[Node],
    ) -> u8 {
        self.inherit(puzzle, parent, lane, children);
        self.tighten(puzzle, tuning, children.len())
    }

    /// Gives each of `children` a lane, with the state of their parent's lane to start from.
    #[inline(always)]
    fn inherit(&mut self, puzzle: Puzzle, from: &Self, lane: usize, children: &[Node]) {
        let (simd, n, lane) = (self.simd, puzzle.n, lane % INT_LANES);
        let spread = |value: &S::Ints| simd.splat(value.lanes()[lane]);
        for family in 0..4 {
            for line in 0..lines_in(n, family).min(64) {
                self.share[family][line] = spread(&from.share[family][line]);
                self.push[family][line] = spread(&from.push[family][line]);
                if family < 2 || puzzle.attacking {
                    self.price[family][line] = spread(&from.price[family][line]);
                }
                if puzzle.attacking {
                    self.repeats[family][line] = spread(&from.repeats[family][line]);
                }
            }
        }
        self.multipliers = from.multipliers.zip(from.multipliers, |value, _| spread(&value));
        self.total_weight = spread(&from.total_weight);

        // The parent's sweeps took all weight off its occupied lines.
        let (parent, mut kept) = (&from.nodes[lane], [0u32; 2]);
        for (axis, lines) in self.weighed.iter_mut().enumerate() {
            for (i, line) in from.weighed[axis].iter().enumerate() {
                kept[axis] |= (!parent.occupied[axis] >> line & 1) << i;
            }
            lines.clear();
            lines.extend(ones(kept[axis]).map(|i| from.weighed[axis][i]));
        }
        for (i, weights) in ones(kept[0]).zip(&mut self.weights) {
            let row = &from.weights[i];
            for (j, weight) in ones(kept[1]).zip(weights) {
                *weight = spread(&row[j % 32]);
            }
        }

        for i in 0..INT_LANES {
            self.nodes[i] = children[i.min(children.len() - 1)];
        }
        self.usable = usable_diagonals(n, &self.nodes);
        self.pin(parent, from.usable(lane));
        if puzzle.attacking {
            self.measure_room(puzzle);
        }
    }

    /// Pins the lines that each lane has decided since `parent`.
    #[inline(always)]
    fn pin(&mut self, parent: &Node, usable: [u64; 2]) {
        let (simd, nodes) = (self.simd, &self.nodes);
        let (one, pin) = (simd.splat(1), simd.splat(PIN));
        let mut shift = |family: usize, first: usize, lines: [u32; INT_LANES], by: S::Ints| {
            let lanes = simd.ints(bytemuck::cast(lines));
            for i in ones(lines.iter().fold(0, |all, lines| all | lines)) {
                let push = &mut self.push[family][first + i];
                *push = *push + (lanes.shifted(i as u32) & one) * by;
            }
        };
        for (axis, usable) in usable.into_iter().enumerate() {
            let (open, unpin) = (parent.open[axis], simd.splat(-PIN));
            shift(axis, 0, nodes.each_ref().map(|node| node.occupied[axis] & open), pin);
            shift(axis, 0, nodes.each_ref().map(|node| node.empty[axis] & open), unpin);
            for first in [0, 32] {
                let lost = self.usable[axis].map(|still| ((usable & !still) >> first) as u32);
                shift(2 + axis, first, lost, unpin);
            }
        }
    }

    /// With attacking queens, how many more than one each line can hold.
    #[inline(always)]
    fn measure_room(&mut self, Puzzle { n, k, .. }: Puzzle) {
        let (simd, one) = (self.simd, self.simd.splat(1));
        for axis in 0..2 {
            let spare = simd
                .ints(self.nodes.map(|node| k as i32 - node.occupied[axis].count_ones() as i32));
            let allowed = simd.ints(self.nodes.map(|node| !node.empty[axis] as i32));
            for line in 0..n {
                self.room[axis][line] = (allowed.shifted(line as u32) & one) * spare;
            }
            let halves =
                [0, 32].map(|first| self.usable[axis].map(|usable| (usable >> first) as i32));
            for line in 0..2 * n - 1 {
                let usable = simd.ints(halves[line / 32]).shifted(line as u32 % 32) & one;
                let others = line.min(2 * n - 2 - line).min(k - 1);
                self.room[2 + axis][line] = usable * simd.splat(others as i32);
            }
        }
    }

    /// Tightens the bound on the first `lanes` nodes, and returns a bit for each that survives.
    #[inline(always)]
    fn tighten(&mut self, puzzle: Puzzle, tuning: &Tuning, lanes: usize) -> u8 {
        let (simd, mut live) = (self.simd, u8::MAX >> (INT_LANES - lanes));
        let (zero, limits) = (simd.splat(0), Multipliers::limits(puzzle.n));
        let mut gap = zero;
        for sweep in 1.. {
            self.reweigh(puzzle.n);
            let (before, moments);
            (before, (gap, moments)) = (gap, self.measure(puzzle));
            live &= !gap.negative_lanes();
            let reach = (before - gap).max(zero) * simd.splat(tuning.patience);
            let hopeful = if sweep == 1 { live } else { live & (gap - reach).negative_lanes() };
            if hopeful == 0 || sweep == tuning.sweeps {
                break;
            }
            let steps =
                prices::errors(simd, (puzzle.n, puzzle.k), moments).zip(tuning.rates, Ints::scaled);
            let old = self.multipliers;
            self.multipliers = old.zip(steps, Add::add).zip(
                limits,
                #[inline(always)]
                |value, limit| value.max(simd.splat(-limit)).min(simd.splat(limit)),
            );
            self.reprice(puzzle, self.multipliers.zip(old, Sub::sub), 0);
        }
        self.nodes.iter_mut().zip(gap.lanes()).for_each(|(node, &gap)| node.gap = gap);
        live
    }

    /// Cell by cell, raises the weight if its four lines want to cover it less than once, and
    /// lowers it otherwise. Each cell waits for the last in its row, so rows go two at a time.
    #[inline(always)]
    fn reweigh(&mut self, n: usize) {
        // A weight rises by at most half of this.
        let room = self.simd.splat(WEIGHT_LIMIT) - self.total_weight;
        let wanted = room.max(self.simd.splat(0)).min(self.simd.splat(ONE));
        let rows = self.weighed[0].len();
        for pair in 0..rows / 2 {
            self.reweigh_rows::<2>(n, 2 * pair, wanted);
        }
        if rows % 2 == 1 {
            self.reweigh_rows::<1>(n, rows - 1, wanted);
        }
    }

    #[inline(always)]
    fn reweigh_rows<const ROWS: usize>(&mut self, n: usize, first: usize, wanted: S::Ints) {
        let zero = self.simd.splat(0);
        let ([rows, columns], [by_row, by_column, falling, rising]) =
            (&self.weighed, &mut self.push);
        let rows: [usize; ROWS] = std::array::from_fn(|i| usize::from(rows[first + i]) % 32);
        let flipped = rows.map(|row| (n - 1 - row) % 32);
        let mut along = rows.map(|row| by_row[row]);
        let weights = &mut self.weights[first..first + ROWS];
        for (j, &column) in columns.iter().enumerate().take(32) {
            let column = usize::from(column) % 32;
            let mut down = by_column[column];
            for i in 0..ROWS {
                let (fall, rise) =
                    (&mut falling[column + flipped[i]], &mut rising[column + rows[i]]);
                let weight = &mut weights[i][j];
                let across = fall.max(zero) + rise.max(zero) - wanted + down.max(zero);
                let drop = (across + along[i]).max(across).shifted(1).min(*weight);
                (*weight, *fall, *rise) = (*weight - drop, *fall - drop, *rise - drop);
                (along[i], down) = (along[i] - drop, down - drop);
            }
            by_column[column] = down;
        }
        for (row, along) in rows.into_iter().zip(along) {
            self.total_weight = self.total_weight + along - by_row[row];
            by_row[row] = along;
        }
    }

    /// The gap, and the moments of each family.
    #[inline(always)]
    fn measure(&self, puzzle: Puzzle) -> (S::Ints, [Moments<S::Ints>; 4]) {
        let (simd, zero, one) = (self.simd, self.simd.splat(0), self.simd.splat(ONE));
        let queens = simd.splat(puzzle.k as i32) * prices::of_a_queen(simd, &self.multipliers);
        let (mut gap, mut families) = (queens - self.total_weight, [Moments::new(zero); 4]);
        let (pin, half_pin) = (simd.splat(PIN), simd.splat(PIN / 2));
        for (family, moments) in families.iter_mut().enumerate() {
            let mut refund = zero;
            for line in (0..lines_in(puzzle.n, family).min(64)).rev() {
                let push = self.push[family][line];
                let mut counted = (push - self.share[family][line]).max(zero);
                if family < 2 {
                    // Only an occupied line is this high, and its pin stays out of the sum.
                    counted = counted - ((counted + half_pin) & pin);
                }
                gap = gap + counted;
                let mut queens = push.max(zero).min(one);
                if puzzle.attacking {
                    // A further queen pays the price again, which helps where that is negative.
                    let (price, room) = (self.price[family][line], self.room[family][line]);
                    let freed = (zero - price).max(zero) * room;
                    refund = if family < 2 { refund.max(freed) } else { refund + freed };
                    queens =
                        queens + (self.repeats[family][line] - price).max(zero).min(room * one);
                }
                moments.push(queens);
            }
            gap = gap + refund;
        }
        (gap, families)
    }

    /// Raises the prices by those of `change`, and each diagonal's by `flat` more. Moves each share
    /// half way to what its line wants.
    #[inline(always)]
    fn reprice(&mut self, puzzle: Puzzle, change: Multipliers<S::Ints>, flat: i32) {
        let (simd, zero, one) = (self.simd, self.simd.splat(0), self.simd.splat(ONE));
        for family in 0..4 {
            let mut rises = Prices::of(simd, puzzle.n, family, &change, flat);
            for line in 0..lines_in(puzzle.n, family).min(64) {
                let (push, share) = (&mut self.push[family][line], &mut self.share[family][line]);
                let (price, rise) = (&mut self.price[family][line], rises.advance());
                let shift = (push.max(zero).min(one) - *share).shifted(1);
                (*share, *push) = (*share + shift, *push + shift - rise);
                if puzzle.attacking {
                    let (repeats, room) =
                        (&mut self.repeats[family][line], self.room[family][line]);
                    *repeats =
                        (*repeats + (*repeats - *price).max(zero).min(room * one)).shifted(1);
                }
                if family < 2 || puzzle.attacking {
                    *price = *price + rise;
                }
            }
        }
    }
}
