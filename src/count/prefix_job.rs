//! The job of the three classic methods. A unit is a *prefix*: one way to fill the first rows.
//!
//! With the mirror, a prefix is kept only if it comes before its mirror image, and it counts twice.
//! So the first queen stays in the left half; or, if she is in the middle column, the second does.

use super::{by_column::ByColumn, prefixes::Prefixes, solver::Solver, squares::Squares};
use crate::{
    Error, Result,
    run::{Job, Part, Partial, Worker},
};
use std::cmp::Ordering;

const MOST_UNITS: usize = 8_000_000;
/// A search of this many rows takes well under a second, so it does not check for cancellation.
pub(crate) const UNINTERRUPTED_ROWS: usize = 13;

/// How many prefixes this one stands for under the mirror.
pub(super) fn mirror_weight(n: usize, prefix: &[u8]) -> u8 {
    match prefix.iter().copied().cmp(prefix.iter().map(|&column| n as u8 - 1 - column)) {
        Ordering::Less => 2,
        Ordering::Equal => 1,
        Ordering::Greater => 0,
    }
}

pub(crate) struct PrefixJob {
    squares: Squares,
    solver: Solver,
    depth: usize,
    /// For each unit, its `depth` columns and then its weight.
    units: Vec<u8>,
}

impl PrefixJob {
    /// `depth` is the number of rows that a unit fills, not counting those with a single allowed
    /// square. If `mirror` is set, the allowed squares must be their own mirror image.
    pub fn new(squares: Squares, solver: Solver, depth: usize, mirror: bool) -> Result<Self> {
        let (n, choices, depth) = (squares.n, depth, squares.depth_of(depth));
        let too_deep = || {
            Error::Invalid(format!(
                "split depth {choices} makes too many units at n = {n}: use 5 or less"
            ))
        };
        let (mut prefixes, mut units) = (Prefixes::new(&squares, &[], depth), Vec::new());
        // Deep prefixes of a large board are slow to find, so their number is bounded beforehand.
        let ways = |row: usize| (n - row).min(squares.in_row(row).count_ones() as usize) as f64;
        if n > 14 && (0..depth).map(ways).product::<f64>() > 1e10 {
            return Err(too_deep());
        }
        while let Some(prefix) = prefixes.advance() {
            let weight = if mirror { mirror_weight(n, prefix) } else { 1 };
            if weight == 0 {
                break;
            }
            units.extend(prefix.iter().chain([&weight]));
            if units.len() > MOST_UNITS * (depth + 1) {
                return Err(too_deep());
            }
        }
        Ok(Self { squares, solver, depth, units })
    }
}

impl Job for PrefixJob {
    type Output = ByColumn;

    fn title(&self) -> String {
        format!("n-queens {}", self.squares.n)
    }

    fn units(&self) -> u64 {
        (self.units.len() / (self.depth + 1)) as u64
    }

    /// The parts take turns at the longer prefixes into which a worker cuts a unit anyway.
    fn parts(&self, _: u64, wanted: u32) -> u32 {
        let further_rows = self.squares.n.saturating_sub(self.depth + UNINTERRUPTED_ROWS);
        wanted.min(8u32.saturating_pow(further_rows as u32))
    }

    fn add_part(&self, sum: &mut ByColumn, part: ByColumn) -> Result<()> {
        sum.merge(part)
    }

    fn worker(&self) -> Worker<'_, ByColumn> {
        let Self { squares, solver, depth, units } = self;
        Box::new(move |unit, handle| {
            let (prefix, rest) = units[unit as usize * (depth + 1)..].split_at(*depth);
            let mut longer =
                Prefixes::new(squares, prefix, squares.n.saturating_sub(UNINTERRUPTED_ROWS));
            let (Part { index, count }, mut turn, mut solutions) = (handle.part(), 0, 0);
            while let Some(prefix) = longer.advance() {
                handle.check()?;
                if turn == index {
                    solutions += u128::from(solver.complete(squares, prefix));
                }
                turn = (turn + 1) % count;
            }
            let first = prefix.first().map_or(0, |&column| column.into());
            let images = [first, squares.n.saturating_sub(1 + first)];
            Ok(ByColumn::default().plus(&images[..rest[0].into()], solutions))
        })
    }
}
