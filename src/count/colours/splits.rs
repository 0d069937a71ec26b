//! How the queens can be divided between the colours. A *split* is one value of k, the number of
//! black queens in even rows.

use super::{
    colour::{ByColour, Colour},
    lines::Parity,
};

/// The values of `k` that a solution can have.
pub(in crate::count) fn possible_splits(n: usize) -> impl Iterator<Item = usize> {
    let is_possible = move |&k: &usize| {
        Colour::BOTH.iter().all(|&colour| one_colour_holds(n, queens(n, k)[colour]))
    };
    (n % 2..=Parity::Even.lines(n)).filter(is_possible)
}

/// How many rows of this parity black fills, which is also how many such columns.
pub(in crate::count) fn black_lines(n: usize, k: usize, parity: Parity) -> usize {
    if parity == Parity::Odd { k - n % 2 } else { k }
}

pub(in crate::count) fn queens(n: usize, k: usize) -> ByColour<usize> {
    let black = 2 * k - n % 2;
    ByColour { black, white: n - black }
}

/// Whether the sum-of-squares bound lets this many queens stand on one colour.
///
/// Let X be twice a line's distance from the centre. The diagonals of one colour are two apart, so
/// q queens on distinct ones have a sum of X² of at least 2q(q² - 1)/3, over their rows or over
/// their columns. Even the q outermost lines may fall short of that.
fn one_colour_holds(n: usize, queens: usize) -> bool {
    let outermost: usize = (0..queens).map(|i| (n - 1 - i / 2 * 2).pow(2)).sum();
    2 * queens * (queens * queens).saturating_sub(1) / 3 <= outermost
}
