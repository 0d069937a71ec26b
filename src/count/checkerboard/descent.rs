//! The descent kernel: backtracking, one placement at a time.
//!
//! An audit must use another kernel than the run did. For the most crowded colours the run uses the
//! frontier kernel, and the bulk kernel would not fit in memory, so the audit uses this.

use super::{
    strip::Strip,
    tallies::{STRIP, clipped},
};
use crate::count::colours::{LatticeRow, ParityLines};
use crate::{Result, board::ones, run::UnitHandle};

/// Sets `tallies[c][i]` to the number of ways to extend a placement of list i to `rows` and the
/// column set c. Only the strip's first `lists` lists are counted.
pub(super) fn count(
    (strip, lists): (&Strip, usize),
    (rows, column_sets): (&[LatticeRow], &[ParityLines]),
    tallies: &mut [[u16; STRIP]],
    handle: &UnitHandle,
) -> Result<()> {
    for i in 0..lists {
        handle.check()?;
        let counts = by_columns(strip.list(i), rows);
        for (tallies, set) in tallies.iter_mut().zip(column_sets) {
            tallies[i] = clipped(counts[set.bits() as usize]);
        }
    }
    Ok(())
}

/// The number of ways to extend the placements to `rows`, indexed by the bits of the column set.
pub(super) fn by_columns(placements: &[u64], rows: &[LatticeRow]) -> Vec<u32> {
    let mut counts = vec![0; 1 << rows.first().map_or(0, |row| row.width)];
    placements.iter().for_each(|&diagonals| extend(rows, diagonals, 0, &mut counts));
    counts
}

fn extend(rows: &[LatticeRow], diagonals: u64, columns: u16, counts: &mut [u32]) {
    let Some((row, later)) = rows.split_first() else {
        return counts[usize::from(columns)] += 1;
    };
    for column in ones(row.free(diagonals) & !columns) {
        let (diagonals, columns) = (diagonals | row.diagonals(column), columns | 1 << column);
        if later.iter().fold(true, |open, row| open & (row.free(diagonals) & !columns != 0)) {
            extend(later, diagonals, columns, counts);
        }
    }
}
