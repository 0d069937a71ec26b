//! The subgradient step in the multipliers of the prices. Nothing here can lose a set.
//!
//! Each multiplier belongs to an identity that the lines of any k queens obey. The step moves it in
//! proportion to how far the lines' present occupancies are from obeying that identity.

use super::{
    fixed_point::{MULTIPLIER_BITS, ONE},
    prices::{Coordinates, Multipliers},
};
use crate::{
    BoardSize,
    dominate::exact::{
        family::{ByAxis, ByColour, ByFamily, BySlope, Colour, Family, Slope},
        puzzle::Puzzle,
    },
    simd::{Ints, Lanes},
};

/// Second moments have this many fewer fractional bits than occupancies, since they are about n³.
const SECOND_MOMENT_SHIFT: u32 = 7;

/// For each kind of multiplier, the length of its steps, before they are scaled to the board.
#[derive(Clone, Copy)]
pub(crate) struct StepSizes {
    pub counts: f32,
    pub colours: f32,
    pub sums: f32,
    pub squares: f32,
    pub fee: f32,
}

impl StepSizes {
    /// With every step scaled by a factor.
    pub fn times(self, factor: f32) -> Self {
        Self {
            counts: self.counts * factor,
            colours: self.colours * factor,
            sums: self.sums * factor,
            squares: self.squares * factor,
            fee: self.fee * factor,
        }
    }
}

/// The step sizes and the limits of the multipliers on one board.
pub(crate) struct StepRule {
    rates: Multipliers<f32>,
    limits: Multipliers<i32>,
}

impl StepRule {
    pub fn new(board: BoardSize, sizes: StepSizes) -> Self {
        let StepSizes { counts, colours, sums, squares, fee } =
            sizes.times((1 << MULTIPLIER_BITS) as f32);
        let (limits, n) = (Multipliers::limits(board), board.longer_side() as f32);
        let squares = squares / (n * n * n * n * n) * (1 << SECOND_MOMENT_SHIFT) as f32;
        let rates =
            Multipliers::by_kind(counts / n, colours / n, sums / (n * n * n), squares, fee / n);
        Self { rates, limits }
    }

    /// The multipliers after one step, within their limits.
    ///
    /// Far from the optimum, so many lines react to a step that it overshoots. So a step is at most
    /// a 16th of the multiplier's limit, and a 64th while the gap exceeds n.
    #[inline(always)]
    pub(super) fn step<L: Lanes>(
        &self,
        simd: L,
        puzzle: Puzzle,
        multipliers: &Multipliers<L::Ints>,
        moments: &ByFamily<Moments<L::Ints>>,
        gap: L::Ints,
    ) -> Multipliers<L::Ints> {
        let is_far =
            (simd.splat(puzzle.board.mean_side() as i32 * ONE) - gap).shifted(i32::BITS - 1);
        let steps = subgradient(simd, puzzle, moments).zip(
            &self.rates,
            #[inline(always)]
            |violation, &rate| violation.scaled(rate),
        );
        let steps = steps.zip(
            &self.limits,
            #[inline(always)]
            |&step, &limit| {
                let longest = simd.splat(limit / 16).blended(is_far, simd.splat(limit / 64));
                step.max(simd.splat(0) - longest).min(longest)
            },
        );
        let moved = multipliers.zip(
            &steps,
            #[inline(always)]
            |&value, &step| value + step,
        );
        let within_limits = moved.zip(
            &self.limits,
            #[inline(always)]
            |value, &limit| value.max(simd.splat(-limit)).min(simd.splat(limit)),
        );
        Multipliers { fee: within_limits.fee.max(simd.splat(0)), ..within_limits }
    }
}

/// Sums over the lines of one family, where v is the estimated number of queens on a line. They
/// only choose the step, so it does no harm if they wrap.
#[derive(Clone, Copy)]
pub(super) struct Moments<I> {
    /// The sum of v.
    total: I,
    /// The sum of v times the line's coordinate.
    first: I,
    /// The sum of v times the square that goes with that: see [`Coordinates`].
    second: I,
    /// The sum of v over the even lines, less that over the odd ones.
    alternating: I,
    /// The part of the total that is extra queens.
    pub extra: I,
}

impl<I: Ints> Moments<I> {
    #[inline(always)]
    pub fn new(zero: I) -> Self {
        Self { total: zero, first: zero, second: zero, alternating: zero, extra: zero }
    }

    /// The lines must be added from the last to the first. This keeps sums of sums, which need no
    /// multiplying, and [`centred`](Self::centred) turns those into the moments.
    #[inline(always)]
    pub fn add_line(&mut self, v: I) {
        self.second = self.second + self.first.shifted(SECOND_MOMENT_SHIFT);
        self.first = self.first + self.total;
        self.total = self.total + v;
        self.alternating = v - self.alternating;
    }

    /// Turns the sums of sums into moments about the centre of the board.
    #[inline(always)]
    fn centred<L: Lanes<Ints = I>>(self, simd: L, board: BoardSize, family: Family) -> Self {
        let Coordinates { last, first_square, growth } = Coordinates::of(board, family);
        let first = self.first + self.first - self.total * simd.splat(last);
        let (total, indices) =
            (self.total.shifted(SECOND_MOMENT_SHIFT), self.first.shifted(SECOND_MOMENT_SHIFT));
        let second = (self.second + self.second + indices) * simd.splat(growth)
            - indices * simd.splat(growth * last)
            + total * simd.splat(first_square);
        Self { first, second, ..self }
    }
}

/// How far each identity is from holding.
#[inline(always)]
fn subgradient<L: Lanes>(
    simd: L,
    puzzle @ Puzzle { board, k, .. }: Puzzle,
    moments: &ByFamily<Moments<L::Ints>>,
) -> Multipliers<L::Ints> {
    let ByFamily { rows, columns, falling, rising } = ByFamily::from_fn(
        #[inline(always)]
        |family| moments[family].centred(simd, board, family),
    );
    let queens = simd.splat(k as i32 * ONE);
    let falling_even_less_odd = match Slope::Falling.colour(board, 0) {
        Colour::Even => falling.alternating,
        Colour::Odd => simd.splat(0) - falling.alternating,
    };
    // The falling diagonals' queens less the rising ones': on both colours, and on even less odd.
    let (both, even_less_odd) =
        (falling.total - rising.total, falling_even_less_odd - rising.alternating);
    let extra_queens = rows.extra + columns.extra + falling.extra + rising.extra;
    Multipliers {
        counts: ByAxis { rows: rows.total - queens, columns: columns.total - queens },
        colours: ByColour { even: both + even_less_odd, odd: both - even_less_odd },
        sums: BySlope {
            falling: falling.first + rows.first - columns.first,
            rising: rising.first - rows.first - columns.first,
        },
        squares: rows.second + columns.second - falling.second - rising.second,
        fee: simd.splat(puzzle.fewest_extra_queens() as i32 * ONE) - extra_queens,
    }
}
