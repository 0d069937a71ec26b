//! Rechecks single terms against plain backtracking while a long count runs.
//!
//! Each unit rechecks one random term. That can show that the kernel loses placements. But in a
//! crowded split a random term is nearly always zero, so the unit also rechecks the next term with
//! the same Ce that is not.

use super::tables::Terms;
use crate::{
    Error, Result,
    count::{
        colours::{ByColour, Colour, plain_tallies},
        squares::Squares,
    },
    run::UnitHandle,
};

/// From this size, the rechecks cost under 1% of the run.
pub(super) const RECHECKED_FROM: usize = 22;

pub(super) fn recheck(
    unit: u64,
    terms: &Terms,
    random: &mut fastrand::Rng,
    handle: &UnitHandle,
) -> Result<()> {
    let (tile, n) = (terms.tile, terms.tile.split.n);
    let odd_columns = Vec::from_iter(tile.odd_columns().map(|(co, _)| co));
    let ByColour { black, white } = &tile.members;
    let count = odd_columns.len() * black.len() * white.len();
    let term = |index: usize| {
        let (pair, co) = (index / odd_columns.len(), odd_columns[index % odd_columns.len()]);
        let (black, white) = (black.start + pair % black.len(), white.start + pair / black.len());
        (ByColour { black, white }, co)
    };
    let drawn = random.usize(..count);
    let filled = (drawn..count).chain(0..drawn).find(|&index| {
        let (members, co) = term(index);
        let ByColour { black, white } = terms.get(members, co);
        black > 0 && white > 0
    });
    let squares = Squares::all(n);
    for (members, co) in [drawn].into_iter().chain(filled.filter(|&index| index != drawn)).map(term)
    {
        let [re, ro] = [Colour::White, Colour::Black].map(|of| tile.black_rows(of, members[of]));
        let board = (n, ByColour::from_fn(|_| &squares));
        let plain = plain_tallies(board, [[re, ro], [terms.ce, co]], handle)?;
        let fast = terms.get(members, co);
        if fast != plain {
            let [re, ro, ce, co] = [re, ro, terms.ce, co].map(|set| set.bits());
            return Err(Error::Mismatch(format!(
                "unit {unit} failed its recheck: at Re {re:#x}, Ro {ro:#x}, Ce {ce:#x}, Co {co:#x} \
                 the kernel gives B, W = {}, {}, but backtracking gives {}, {}; suspect the \
                 hardware, or report a bug",
                fast.black, fast.white, plain.black, plain.white
            )));
        }
    }
    Ok(())
}
