//! Prices for lines, such that the four lines of any cell cost the same.
//!
//! With X and Y twice the distance of a row and a column from the centre, and d = (Y - X) / 2 and
//! s = (X + Y) / 2 those of the diagonals, the prices are
//!
//! ```text
//! row      a + (f - r) X + L X²          falling   2 + t[colour] + 2 f d - 2 L d²
//! column   b - (f + r) Y + L Y²          rising    2 - t[colour] + 2 r s - 2 L s²
//! ```
//!
//! and a cell's four add up to a + b + 4, whatever the multipliers. Each multiplier stands for an
//! identity that all placements obey: the counts (a, b), the colours (t), the sums (f, r) and the
//! sum of squares (L).

use crate::simd::{Ints, Vectors};

/// The fixed-point 1.
pub(super) const ONE: i32 = 1 << 16;
/// The fixed part of a diagonal's price. It sets the scale of all the others.
pub(super) const DIAGONAL: i32 = 2 * ONE;

/// One value for each multiplier, in eight lanes.
#[derive(Clone, Copy)]
pub(super) struct Multipliers<I> {
    pub counts: [I; 2],
    pub colours: [I; 2],
    pub sums: [I; 2],
    pub squares: I,
}

impl<I: Copy> Multipliers<I> {
    #[inline(always)]
    pub fn zip<T: Copy, U>(self, other: Multipliers<T>, f: impl Fn(I, T) -> U) -> Multipliers<U> {
        Multipliers {
            counts: [f(self.counts[0], other.counts[0]), f(self.counts[1], other.counts[1])],
            colours: [f(self.colours[0], other.colours[0]), f(self.colours[1], other.colours[1])],
            sums: [f(self.sums[0], other.sums[0]), f(self.sums[1], other.sums[1])],
            squares: f(self.squares, other.squares),
        }
    }
}

impl Multipliers<i32> {
    /// A start that prices a diagonal about by its length.
    pub fn initial(n: usize) -> Self {
        Self { counts: [0; 2], colours: [0; 2], sums: [0; 2], squares: ONE / (n * n) as i32 }
    }

    /// How far from zero each may go. The bound's range rests on these.
    #[inline(always)]
    pub fn limits(n: usize) -> Self {
        let (n, four) = (n as i32, 4 * ONE);
        Self {
            counts: [2 * four; 2],
            colours: [four; 2],
            sums: [four / n; 2],
            squares: four / (n * n),
        }
    }
}

/// The prices of one family's lines, in order, by second differences.
pub(super) struct Prices<I> {
    smooth: I,
    slope: I,
    bend: I,
    /// What the colour adds, for the next line and the one after it.
    by_colour: [I; 2],
}

impl<I: Ints> Prices<I> {
    /// With `flat` for the fixed part of a diagonal's price.
    #[inline(always)]
    pub fn of<S: Vectors<Ints = I>>(
        simd: S,
        n: usize,
        family: usize,
        by: &Multipliers<I>,
        flat: i32,
    ) -> Self {
        let (zero, flat, last) = (simd.splat(0), simd.splat(flat), n as i32 - 1);
        let ([falling, rising], [even, odd]) = (by.sums, by.colours);
        // The first falling diagonal has the colour of the cell (n - 1, 0).
        let (first, second) = if n % 2 == 1 { (even, odd) } else { (odd, even) };
        let diagonal_squares = zero - by.squares - by.squares;
        let (by_colour, linear, quadratic) = match family {
            0 => ([by.counts[0]; 2], falling - rising, by.squares),
            1 => ([by.counts[1]; 2], zero - falling - rising, by.squares),
            2 => ([flat + first, flat + second], falling + falling, diagonal_squares),
            _ => ([flat - even, flat - odd], rising + rising, diagonal_squares),
        };
        // The coordinate starts at -(n - 1), and rises by 2 on an axis and by 1 on the diagonals.
        let step = if family < 2 { 2 } else { 1 };
        Self {
            smooth: quadratic * simd.splat(last * last) - linear * simd.splat(last),
            slope: linear * simd.splat(step) + quadratic * simd.splat(step * (step - 2 * last)),
            bend: quadratic * simd.splat(2 * step * step),
            by_colour,
        }
    }

    #[inline(always)]
    pub fn advance(&mut self) -> I {
        let [now, next] = self.by_colour;
        let price = self.smooth + now;
        (self.smooth, self.slope) = (self.smooth + self.slope, self.slope + self.bend);
        self.by_colour = [next, now];
        price
    }
}

/// What the four lines of any queen cost.
#[inline(always)]
pub(super) fn of_a_queen<S: Vectors>(simd: S, by: &Multipliers<S::Ints>) -> S::Ints {
    by.counts[0] + by.counts[1] + simd.splat(2 * DIAGONAL)
}

/// Sums over one family of v, v times the coordinate, v times its square, and v with the sign of
/// the line's parity, where v is how far the line is taken to be occupied. They only steer, so
/// they may wrap.
#[derive(Clone, Copy)]
pub(super) struct Moments<I> {
    total: I,
    first: I,
    second: I,
    alternating: I,
}

impl<I: Ints> Moments<I> {
    #[inline(always)]
    pub fn new(zero: I) -> Self {
        Self { total: zero, first: zero, second: zero, alternating: zero }
    }

    /// Adds the lines from the last to the first, by running sums in place of products.
    #[inline(always)]
    pub fn push(&mut self, v: I) {
        self.second = self.second + self.first;
        self.first = self.first + self.total;
        self.total = self.total + v;
        self.alternating = v - self.alternating;
    }

    /// Turns the running sums into moments about the centre, for lines `step` apart.
    #[inline(always)]
    fn centred<S: Vectors<Ints = I>>(self, simd: S, n: usize, step: i32) -> Self {
        let (last, squares) = (n as i32 - 1, self.second + self.second + self.first);
        let first = self.first * simd.splat(step) - self.total * simd.splat(last);
        let second = squares * simd.splat(step * step) - self.first * simd.splat(2 * step * last)
            + self.total * simd.splat(last * last);
        Self { first, second, ..self }
    }
}

/// How far each identity is from holding, which is the direction to move its multiplier in.
#[inline(always)]
pub(super) fn errors<S: Vectors>(
    simd: S,
    (n, k): (usize, usize),
    families: [Moments<S::Ints>; 4],
) -> Multipliers<S::Ints> {
    let (rows, columns) = (families[0].centred(simd, n, 2), families[1].centred(simd, n, 2));
    let (falling, rising) = (families[2].centred(simd, n, 1), families[3].centred(simd, n, 1));
    let (zero, queens) = (simd.splat(0), simd.splat(k as i32 * ONE));
    let falling_sign = if n % 2 == 1 { falling.alternating } else { zero - falling.alternating };
    let (excess, lean) = (falling.total - rising.total, falling_sign - rising.alternating);
    let diagonal_squares = falling.second + rising.second;
    Multipliers {
        counts: [rows.total - queens, columns.total - queens],
        colours: [excess + lean, excess - lean],
        sums: [
            falling.first + falling.first + rows.first - columns.first,
            rising.first + rising.first - rows.first - columns.first,
        ],
        squares: rows.second + columns.second - diagonal_squares - diagonal_squares,
    }
}
