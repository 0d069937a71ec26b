//! Stage 2, second half: joins the colours' covers, and adds the diagonals that no cell needed.
//!
//! The queens' rows and columns fix, for the diagonals of each direction, their number and the sum
//! of their indices; and for both directions together, the sum of their squares. Each colour also
//! has as many falling as rising diagonals. Lines are added in rising order, in every way that
//! meets all of this exactly.

use super::{
    Puzzle,
    bound::Dual,
    covers::{COST_SHIFT, Cover, EVEN},
    job::Classes,
    lines::Search,
    matching::Matching,
};
use crate::{
    board::ones,
    simd::{Vectors, vectorised},
};

/// The square of a diagonal's distance from the centre.
#[inline(always)]
fn square(n: usize, line: usize) -> i32 {
    (line as i32 - n as i32 + 1).pow(2)
}

/// For a number of diagonals of one direction and the sum of their indices, the least and the
/// greatest sum of their squares.
pub(super) struct SquareSums {
    stride: usize,
    ranges: Vec<[i32; 2]>,
}

impl SquareSums {
    const NONE: [i32; 2] = [1 << 20, -(1 << 20)];

    pub fn new(Puzzle { n, k, attacking }: Puzzle) -> Self {
        let stride = 2 * n * k;
        let mut ranges = vec![Self::NONE; (k + 1) * stride];
        ranges[0] = [0, 0];
        for line in 0..2 * n - 1 {
            // As in a knapsack, counting upwards lets a line be used again.
            for count in (0..k).map(|count| if attacking { count } else { k - 1 - count }) {
                for sum in 0..=count * line {
                    let ([least, most], to) =
                        (ranges[count * stride + sum], (count + 1) * stride + sum + line);
                    if least <= most {
                        let (square, [low, high]) = (square(n, line), ranges[to]);
                        ranges[to] = [low.min(least + square), high.max(most + square)];
                    }
                }
            }
        }
        Self { stride, ranges }
    }

    #[inline(always)]
    fn allows(&self, missing: &Sums) -> bool {
        let range = |direction: usize| {
            // The last place of each row is out of any sum's reach, so it stands for all beyond.
            let sum = (missing.indices[direction] as usize).min(self.stride - 1);
            self.ranges[missing.lines[direction] as usize * self.stride + sum]
        };
        let (falling, rising) = (range(0), range(1));
        (falling[0] + rising[0] <= missing.squares) & (missing.squares <= falling[1] + rising[1])
    }
}

/// The sums of some falling and some rising diagonals.
#[derive(Clone, Copy, Default)]
struct Sums {
    lines: [i32; 2],
    indices: [i32; 2],
    squares: i32,
}

impl Sums {
    #[inline(always)]
    fn of(n: usize, cover: &Cover) -> Self {
        let mut sums = Self::default();
        for direction in 0..2 {
            for line in ones(cover.lines[direction]) {
                sums.lines[direction] += 1;
                sums.indices[direction] += line as i32;
                sums.squares += square(n, line);
            }
        }
        sums
    }

    #[inline(always)]
    fn less(self, other: &Self) -> Self {
        Self {
            lines: [0, 1].map(|i| self.lines[i] - other.lines[i]),
            indices: [0, 1].map(|i| self.indices[i] - other.indices[i]),
            squares: self.squares - other.squares,
        }
    }
}

/// One way to spread the queens over the occupied lines of an axis.
#[derive(Clone, Copy, Default)]
struct Spread {
    /// By line, the queens after the first. There are none unless queens may attack.
    repeats: [u8; 32],
    /// No later repeat goes on a line before this one.
    last: usize,
    cost: i32,
    indices: i32,
    /// The sum of X², where X is twice the distance from the centre.
    squares: i32,
}

impl Spread {
    fn with(self, n: usize, line: usize) -> Self {
        Self {
            indices: self.indices + line as i32,
            squares: self.squares + square(n, 2 * line),
            ..self
        }
    }
}

/// A worker's scratch: the spreads of each axis, and the sums of the second colour's covers.
#[derive(Default)]
pub(super) struct Spreads {
    by_axis: [Vec<Spread>; 2],
    sums: Vec<Sums>,
}

/// Lists the spreads of one axis that cost at most `budget`.
fn spread<S: Vectors>(
    puzzle: Puzzle,
    (dual, lane): (&Dual<S>, usize),
    axis: usize,
    budget: i32,
    all: &mut Vec<Spread>,
) {
    let lines = ones(dual.nodes[lane].occupied[axis]);
    all.clear();
    all.push(lines.clone().fold(Spread::default(), |spread, line| spread.with(puzzle.n, line)));
    for _ in lines.clone().count()..puzzle.k {
        // The gap has already allowed for each repeat on the cheapest line.
        let allowed = lines.clone().map(|line| dual.price(axis, line, lane)).fold(0, i32::min);
        for fewer in std::mem::take(all) {
            for line in lines.clone().filter(|&line| line >= fewer.last) {
                let cost = fewer.cost + ((dual.price(axis, line, lane) - allowed) >> COST_SHIFT);
                let mut more = Spread { cost, last: line, ..fewer.with(puzzle.n, line) };
                more.repeats[line] += 1;
                all.extend((cost <= budget).then_some(more));
            }
        }
    }
}

pub(super) struct Completion<'a, S: Vectors> {
    search: &'a Search<S>,
    occupied: [u32; 2],
    matching: Matching<'a>,
}

impl<'a, S: Vectors> Completion<'a, S> {
    /// Completes every pair of covers, one of each colour, that the gap can pay for.
    pub fn run(
        search: &'a Search<S>,
        (dual, lane): (&Dual<S>, usize),
        [firsts, seconds]: &mut [Vec<Cover>; 2],
        Spreads { by_axis, sums }: &mut Spreads,
        found: &'a mut Classes,
    ) {
        let (puzzle, node) = (search.puzzle, &dual.nodes[lane]);
        let (n, k, gap) = (puzzle.n, puzzle.k as i32, node.gap >> COST_SHIFT);
        seconds.sort_unstable_by_key(|cover| cover.cost);
        let cheapest = seconds[0].cost + firsts.iter().map(|cover| cover.cost).min().unwrap_or(0);
        for (axis, spreads) in by_axis.iter_mut().enumerate() {
            spread(puzzle, (dual, lane), axis, gap - cheapest, spreads);
        }
        let mut this =
            Self { search, occupied: node.occupied, matching: Matching::new(puzzle, found) };
        vectorised!(search.simd, {
            let usable = dual.usable(lane);
            sums.clear();
            sums.extend(seconds.iter().map(|cover| Sums::of(n, cover)));
            for first in firsts.iter() {
                let (taken, queens_left) = (Sums::of(n, first), k - first.queens() as i32);
                for rows in &by_axis[0] {
                    for columns in &by_axis[1] {
                        let budget = gap - first.cost - rows.cost - columns.cost;
                        let rising = columns.indices + rows.indices;
                        let falling = columns.indices - rows.indices + k * (n as i32 - 1);
                        let squares = (rows.squares + columns.squares) / 2;
                        let rest = Sums { lines: [k; 2], indices: [falling, rising], squares }
                            .less(&taken);
                        for (second, taken) in seconds.iter().zip(&*sums) {
                            if second.cost > budget {
                                break;
                            }
                            let missing = rest.less(taken);
                            if taken.lines[0].max(taken.lines[1]) <= queens_left
                                && search.square_sums.allows(&missing)
                            {
                                this.matching.repeats = [rows.repeats, columns.repeats];
                                this.start([first, second], usable, missing);
                            }
                        }
                    }
                }
            }
        })
    }

    #[inline(always)]
    fn start(&mut self, [first, second]: [&Cover; 2], usable: [u64; 2], missing: Sums) {
        let Puzzle { n, attacking, .. } = self.search.puzzle;
        let lines = [0, 1].map(|i| first.lines[i] | second.lines[i]);
        let mut pool = [usable[0] & !(first.banned | second.banned), usable[1]];
        if !attacking {
            pool = [0, 1].map(|i| pool[i] & !lines[i]);
        }
        let black = [lines[0] & EVEN << ((n - 1) % 2), lines[1] & EVEN]
            .map(|lines| lines.count_ones() as i32);
        self.extend(lines, pool, missing, black[0] - black[1]);
    }

    /// Adds lines from `pool`. `excess` is the black falling diagonals less the black rising ones.
    fn extend(&mut self, lines: [u64; 2], mut pool: [u64; 2], missing: Sums, excess: i32) {
        if excess > missing.lines[1] || -excess > missing.lines[0] {
            return;
        }
        vectorised!(self.search.simd, {
            // The direction with fewer lines to add has fewer ways to add them.
            let direction = match missing.lines {
                [0, 0] => {
                    return self.matching.place(self.search.simd, self.occupied, lines, lines);
                }
                [falling, rising] => usize::from(falling == 0 || (rising != 0 && rising < falling)),
            };
            let Puzzle { n, attacking, .. } = self.search.puzzle;
            let (black, sign) = if direction == 0 { ((n - 1) % 2, 1) } else { (0, -1) };
            let (count, sum) = (missing.lines[direction], missing.indices[direction]);
            // The next line is the lowest of those to come, and the last one is forced.
            let highest = (sum as u32 / count as u32).min(62);
            let candidates = if count == 1 { 1 << highest } else { (2 << highest) - 1 };
            for line in ones(pool[direction] & candidates) {
                let (mut lines, mut missing) = (lines, missing);
                lines[direction] |= 1 << line;
                missing.lines[direction] -= 1;
                missing.indices[direction] -= line as i32;
                missing.squares -= square(n, line);
                if self.search.square_sums.allows(&missing) {
                    pool[direction] &= u64::MAX << (line + usize::from(!attacking));
                    self.extend(lines, pool, missing, excess + sign * i32::from(line % 2 == black));
                }
            }
        })
    }
}
