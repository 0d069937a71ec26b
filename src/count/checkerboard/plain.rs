//! Counts a term that is named by its ranks, by plain backtracking.

use super::{split::Split, term::SumTerm};
use crate::{
    Result,
    count::colours::{ByColour, Parity, plain_tallies},
    run::UnitHandle,
};

/// The B and W of a term, in one of the split's cases.
pub(super) fn tallies(
    (split, case): (&Split, usize),
    term: SumTerm,
    handle: &UnitHandle,
) -> Result<ByColour<u64>> {
    let rows = Parity::BOTH.map(|parity| split.set(parity, term.rows[parity]));
    let columns = Parity::BOTH.map(|parity| split.set(parity, term.columns[parity]));
    let cases = &split.cases;
    let squares = ByColour::from_fn(|colour| &cases.squares[colour][cases.variant(colour, case)]);
    plain_tallies((split.n, squares), [rows, columns], handle)
}
