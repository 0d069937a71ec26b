//! Stage 2, first half: with rows and columns fixed, lists the diagonals that can cover the rest.
//!
//! A cell whose row and column are empty is *bare*, and needs one of its two diagonals. The colours
//! share no diagonal, so each is searched alone: take the fullest falling diagonal, or ban it and
//! take the rising diagonal of each of its bare cells.
//!
//! The bound's gap is a budget. Taking a line costs what its price exceeds its load, banning it
//! costs the reverse, and covering a cell twice costs its weight. Costs are rounded down to bytes,
//! so that one vector holds those of all the rising diagonals of a colour.

use super::{
    bound::Dual,
    completion::{Completion, Spreads},
    job::Classes,
    lines::Search,
};
use crate::{
    board::ones,
    simd::{Vectors, vectorised},
};

/// Costs are in units of 2 to this power of the bound's.
pub(super) const COST_SHIFT: u32 = 10;
/// The even-numbered lines.
pub(super) const EVEN: u64 = 0x5555_5555_5555_5555;

/// A byte for each rising diagonal of one colour.
type Bytes = [u8; 32];

#[inline(always)]
fn zip(mut a: Bytes, b: &Bytes, f: impl Fn(u8, u8) -> u8) -> Bytes {
    for i in 0..a.len() {
        a[i] = f(a[i], b[i]);
    }
    a
}

#[inline(always)]
fn sum(bytes: Bytes) -> i32 {
    let mut sum = 0;
    for byte in bytes {
        sum += i32::from(byte);
    }
    sum
}

/// A falling diagonal with bare cells.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
struct Falling {
    /// By rising diagonal, the weight of the bare cell where they cross.
    weights: Bytes,
    /// All ones where they cross in a bare cell.
    crosses: Bytes,
    /// The same, as a set.
    crossing: u64,
    /// This diagonal, as a set.
    itself: u64,
    cost_to_take: i32,
    cost_to_ban: i32,
}

/// Some diagonals that cover bare cells of one colour.
#[derive(Clone, Copy, Default)]
pub(super) struct Cover {
    /// The falling and the rising diagonals taken.
    pub lines: [u64; 2],
    /// The falling diagonals that may not be added.
    pub banned: u64,
    pub cost: i32,
}

impl Cover {
    /// The fewest queens that occupy these lines.
    #[inline(always)]
    pub fn queens(&self) -> u32 {
        self.lines[0].count_ones().max(self.lines[1].count_ones())
    }
}

/// A cover in the making.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Partial {
    /// What taking each rising diagonal costs now.
    fees: Bytes,
    /// All ones for each that is taken.
    taken: Bytes,
    cover: Cover,
    /// The falling diagonal to look at next.
    next: usize,
}

/// What a cover must stay within.
#[derive(Clone, Copy)]
struct Limits {
    cost: i32,
    queens: u32,
    usable: [u64; 2],
}

/// A worker's scratch for stages 2 and 3.
#[derive(Default)]
pub(super) struct Leaf {
    by_line: Vec<Falling>,
    in_order: Vec<Falling>,
    stack: Vec<Partial>,
    covers: [Vec<Cover>; 2],
    spreads: Spreads,
}

impl Leaf {
    /// Adds to `found` the sets with the rows and columns of the node in `lane`.
    pub fn search<S: Vectors>(
        &mut self,
        search: &Search<S>,
        dual: &Dual<S>,
        lane: usize,
        found: &mut Classes,
    ) {
        if !dual.nodes[lane].occupied.contains(&0)
            && vectorised!(search.simd, { self.cover_both_colours(search, dual, lane) })
        {
            Completion::run(search, (dual, lane), &mut self.covers, &mut self.spreads, found);
        }
    }

    /// Fills `covers`. Returns false if a colour has none.
    #[inline(always)]
    fn cover_both_colours<S: Vectors>(
        &mut self,
        search: &Search<S>,
        dual: &Dual<S>,
        lane: usize,
    ) -> bool {
        let (n, k, node) = (search.puzzle.n, search.puzzle.k as u32, &dual.nodes[lane]);
        self.by_line.clear();
        self.by_line.resize(2 * n - 1, Falling::default());
        let mut needed = 0u64;
        dual.each_bare_cell(
            lane,
            #[inline(always)]
            |row, column, weight| {
                let (line, rising) = (column + n - 1 - row, column + row);
                let falling = &mut self.by_line[line];
                falling.weights[rising / 2 % 32] = (weight >> COST_SHIFT).min(255) as u8;
                falling.crosses[rising / 2 % 32] = u8::MAX;
                falling.crossing |= 1 << rising;
                needed |= 1 << line;
            },
        );
        // Rounding towards zero keeps both the cost of taking and of banning a lower bound.
        let shortfall = |family, line| -dual.surplus(family, line, lane) / (1 << COST_SHIFT);
        let needed = [0, 1].map(|colour| needed & EVEN << ((colour + n - 1) % 2));
        let mut limits =
            Limits { cost: node.gap >> COST_SHIFT, queens: k, usable: dual.usable(lane) };
        // The colour with more to cover is the likelier to fail.
        let first = usize::from(needed[1].count_ones() > needed[0].count_ones());
        for (slot, colour) in [first, 1 - first].into_iter().enumerate() {
            // The fullest first, and then the most central.
            let (mut keys, count) = ([0u32; 32], needed[colour].count_ones() as usize);
            for (key, line) in keys.iter_mut().zip(ones(needed[colour])) {
                let emptiness = self.by_line[line].crossing.count_zeros();
                *key = emptiness << 16 | (line.abs_diff(n - 1) << 8 | line) as u32;
            }
            keys[..count].sort_unstable();
            self.in_order.clear();
            for line in keys[..count].iter().map(|&key| key as usize % 256) {
                let (cost, itself) = (shortfall(2, line), 1 << line);
                let (cost_to_take, cost_to_ban) = (cost.max(0), -cost.min(0));
                self.in_order.push(Falling {
                    itself,
                    cost_to_take,
                    cost_to_ban,
                    ..self.by_line[line]
                });
            }
            let mut fees = [0; 32];
            for (i, fee) in fees.iter_mut().enumerate().take(n - colour) {
                *fee = shortfall(3, 2 * i + colour).clamp(0, 255) as u8;
            }
            self.cover(slot, fees, limits);
            let covers = &self.covers[slot];
            let Some(cheapest) = covers.iter().map(|cover| cover.cost).min() else { return false };
            limits.cost -= cheapest;
            limits.queens = k - covers.iter().map(Cover::queens).min().unwrap_or(0);
        }
        true
    }

    /// Lists in `covers[slot]` every cover of the diagonals `in_order` within the limits.
    #[inline(always)]
    fn cover(&mut self, slot: usize, fees: Bytes, limits: Limits) {
        let (covers, stack) = (&mut self.covers[slot], &mut self.stack);
        covers.clear();
        stack.push(Partial { fees, taken: [0; 32], cover: Cover::default(), next: 0 });
        'stack: while let Some(Partial { mut fees, taken, mut cover, next }) = stack.pop() {
            for (next, line) in (next + 1..).zip(&self.in_order[next..]) {
                let [falling, rising] = cover.lines;
                if line.crossing & !rising == 0 {
                    continue;
                }
                let new = zip(line.crosses, &taken, |crosses, taken| crosses & !taken);
                let cost =
                    cover.cost + line.cost_to_ban + sum(zip(new, &fees, |new, fee| new & fee));
                if (cost <= limits.cost)
                    & (line.crossing & !limits.usable[1] == 0)
                    & ((rising | line.crossing).count_ones() <= limits.queens)
                {
                    let (lines, banned) =
                        ([falling, rising | line.crossing], cover.banned | line.itself);
                    let taken = zip(taken, &line.crosses, |taken, crosses| taken | crosses);
                    stack.push(Partial { fees, taken, cover: Cover { lines, banned, cost }, next });
                }
                cover.cost +=
                    line.cost_to_take + sum(zip(taken, &line.weights, |taken, w| taken & w));
                if (cover.cost > limits.cost)
                    | (line.itself & limits.usable[0] == 0)
                    | (falling.count_ones() >= limits.queens)
                {
                    continue 'stack;
                }
                cover.lines[0] |= line.itself;
                fees = zip(fees, &line.weights, u8::saturating_add);
            }
            covers.push(cover);
        }
    }
}
