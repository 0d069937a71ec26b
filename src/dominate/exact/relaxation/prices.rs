//! Prices for lines, such that the four lines of any cell cost the same.
//!
//! The cell (r, c) of an m by n board has the coordinates X = 2r - (m - 1) and Y = 2c - (n - 1). Its
//! falling diagonal has D = Y - X, and its rising one has S = X + Y. The prices are
//!
//! ```text
//! row      a + (f - h) X + q X²          falling   2 + t[colour] + f D - q floor(D² / 2)
//! column   b - (f + h) Y + q Y²          rising    2 - t[colour] + h S - q ceil(S² / 2)
//! ```
//!
//! each less the fee λ. So a cell's four add up to a + b + 4 - 4λ, whatever the multipliers are.
//! Multipliers have more fractional bits than prices. A line's price is rounded down and a queen's
//! is rounded up, so that her four lines never cost more than she does.

use super::fixed_point::{HIGHEST_FEE, MULTIPLIER_BITS, ONE};
use crate::{
    BoardSize,
    dominate::exact::{
        family::{ByAxis, ByColour, BySlope, Family, Slope},
        puzzle::Puzzle,
    },
    simd::{Ints, Lanes},
};

/// The number 1 in the multipliers.
const MULTIPLIER_ONE: i32 = ONE << MULTIPLIER_BITS;

/// The constant 2 in a diagonal's price, as a multiplier. Scaling all weights and prices alike
/// would not change the sign of the gap, and this fixes their scale.
pub(crate) const DIAGONAL_BASE: i32 = 2 * MULTIPLIER_ONE;

/// One value for each multiplier. Each belongs to an identity that the lines of any k queens obey.
#[derive(Clone, Copy, Default)]
pub(crate) struct Multipliers<T> {
    /// a and b: the rows hold k queens, and so do the columns.
    pub counts: ByAxis<T>,
    /// t: the falling diagonals of a colour hold as many queens as its rising ones.
    pub colours: ByColour<T>,
    /// f and h: over the queens, D adds up to the same as Y - X, and S to the same as X + Y.
    pub sums: BySlope<T>,
    /// q: over the queens, (D² + S²) / 2 adds up to the same as X² + Y².
    pub squares: T,
    /// λ: the queens occupy at most [`Puzzle::most_lines`]. That is an inequality, so λ is never
    /// negative. It stays 0 unless they must share lines.
    pub fee: T,
}

impl<T: Copy> Multipliers<T> {
    /// With one value for both multipliers of each kind.
    #[inline(always)]
    pub fn by_kind(counts: T, colours: T, sums: T, squares: T, fee: T) -> Self {
        Self {
            counts: ByAxis::from_fn(|_| counts),
            colours: ByColour::from_fn(|_| colours),
            sums: BySlope::from_fn(|_| sums),
            squares,
            fee,
        }
    }

    #[inline(always)]
    pub fn zip<U, V>(&self, by: &Multipliers<U>, f: impl Fn(&T, &U) -> V) -> Multipliers<V> {
        let Self { counts, colours, sums, squares, fee } = self;
        Multipliers {
            counts: ByAxis {
                rows: f(&counts.rows, &by.counts.rows),
                columns: f(&counts.columns, &by.counts.columns),
            },
            colours: ByColour {
                even: f(&colours.even, &by.colours.even),
                odd: f(&colours.odd, &by.colours.odd),
            },
            sums: BySlope {
                falling: f(&sums.falling, &by.sums.falling),
                rising: f(&sums.rising, &by.sums.rising),
            },
            squares: f(squares, &by.squares),
            fee: f(fee, &by.fee),
        }
    }

    pub fn map<V>(self, f: impl Fn(T) -> V) -> Multipliers<V> {
        self.zip(&self, |&value, _| f(value))
    }
}

impl Multipliers<i32> {
    /// The first multipliers. They are near those of most pruned nodes, where all lines cost about 2.
    pub fn initial(puzzle: Puzzle) -> Self {
        let n = puzzle.board.longer_side() as i32;
        let counts = ByAxis::from_fn(|_| 3 * MULTIPLIER_ONE / 2);
        Self { counts, squares: MULTIPLIER_ONE / (10 * n * n), ..Self::default() }
    }

    /// How far from zero each may go. These limits keep the gap within 32 bits.
    #[inline(always)]
    pub fn limits(board: BoardSize) -> Self {
        let (n, four) = (board.longer_side() as i32, 4 * MULTIPLIER_ONE);
        Self::by_kind(2 * four, four, four / n, four / (n * n), HIGHEST_FEE << MULTIPLIER_BITS)
    }
}

/// The prices of one family's lines, in order. They are a constant plus a quadratic in the line's
/// number, so each takes only additions.
pub(crate) struct PriceSequence<I> {
    quadratic: I,
    first_difference: I,
    second_difference: I,
    /// The constant of the next line, and of the line after it. A diagonal's goes by its colour.
    constant: I,
    next_constant: I,
}

impl<I: Ints> PriceSequence<I> {
    #[inline(always)]
    pub fn new<L: Lanes<Ints = I>>(
        simd: L,
        board: BoardSize,
        family: Family,
        by: &Multipliers<I>,
    ) -> Self {
        let (zero, base) = (simd.splat(0), simd.splat(DIAGONAL_BASE));
        let (ByAxis { rows, columns }, BySlope { falling, rising }) = (by.counts, by.sums);
        let colour = |slope: Slope, line| by.colours[slope.colour(board, line)];
        let diagonal_squares = zero - by.squares;
        let (constant, next_constant, linear, quadratic) = match family {
            Family::Rows => (rows, rows, falling - rising, by.squares),
            Family::Columns => (columns, columns, zero - falling - rising, by.squares),
            Family::Falling => {
                let (first, second) = (colour(Slope::Falling, 0), colour(Slope::Falling, 1));
                (base + first, base + second, falling, diagonal_squares)
            }
            Family::Rising => {
                let (first, second) = (colour(Slope::Rising, 0), colour(Slope::Rising, 1));
                (base - first, base - second, rising, diagonal_squares)
            }
        };
        let Coordinates { last, first_square, growth } = Coordinates::of(board, family);
        Self {
            quadratic: quadratic * simd.splat(first_square) - linear * simd.splat(last),
            first_difference: linear + linear + quadratic * simd.splat(growth * (1 - last)),
            second_difference: quadratic * simd.splat(2 * growth),
            constant: constant - by.fee,
            next_constant: next_constant - by.fee,
        }
    }

    #[inline(always)]
    pub fn advance(&mut self) -> I {
        let price = self.quadratic + self.constant;
        self.quadratic = self.quadratic + self.first_difference;
        self.first_difference = self.first_difference + self.second_difference;
        (self.constant, self.next_constant) = (self.next_constant, self.constant);
        price.shifted(MULTIPLIER_BITS)
    }
}

/// Line i of a family has the coordinate 2i - `last`. Its *square* is what q multiplies in its price,
/// and that is `first_square` + `growth` i (i - `last`).
pub(super) struct Coordinates {
    pub last: i32,
    pub first_square: i32,
    pub growth: i32,
}

impl Coordinates {
    #[inline(always)]
    pub fn of(board: BoardSize, family: Family) -> Self {
        let last = family.lines(board) as i32 - 1;
        let (first_square, growth) = match family {
            Family::Rows | Family::Columns => (last * last, 4),
            Family::Falling => (last * last / 2, 2),
            Family::Rising => ((last * last + 1) / 2, 2),
        };
        Self { last, first_square, growth }
    }
}

impl<I: Ints> Multipliers<I> {
    /// P, the most that the four lines of any cell cost.
    #[inline(always)]
    pub fn queen_price<L: Lanes<Ints = I>>(&self, simd: L) -> I {
        let round_up = (1 << MULTIPLIER_BITS) - 1;
        let constants = self.counts.rows + self.counts.columns - self.fee * simd.splat(4);
        (constants + simd.splat(2 * DIAGONAL_BASE + round_up)).shifted(MULTIPLIER_BITS)
    }
}
