//! Rechecks single cells against plain backtracking while a long count runs.
//!
//! No test can run n = 28 to its end. So a run compares B and W, as the kernels, the folds and the
//! mirrors left them, with a search that knows nothing of lattices.

use super::{colour::Colour, split::Split, task::Task, tile::Tile};
use crate::{Error, Result, board::ones, run::Handle};

/// From this size, a cell in each unit costs under 1% of the run.
const RECHECKED_FROM: usize = 22;

/// The cell that a unit rechecks, by the ranks of Re, Ro, Ce and Co.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    unit: u64,
    ranks: [usize; 4],
}

impl Spot {
    /// Chooses by the unit's number alone, so that a failure can be repeated.
    pub fn choose(unit: u64, whole: &Tile, run: &[usize]) -> Option<Self> {
        if whole.split.n < RECHECKED_FROM {
            return None;
        }
        let mut random = fastrand::Rng::with_seed(unit);
        let [re, ro] = [whole.band, run].map(|ranks| ranks[random.usize(..ranks.len())]);
        let [ce, co] = whole.reached(re).map(|ranks| random.usize(ranks));
        Some(Self { unit, ranks: [re, ro, ce, co] })
    }

    /// Does nothing unless the cell is in this task.
    pub fn recheck(self, task: &Task, handle: &Handle) -> Result<()> {
        let [re, ro, ce, co] = self.ranks;
        if task.rows != [re, ro] || !task.columns[0].contains(&ce) || !task.columns[1].contains(&co)
        {
            return Ok(());
        }
        // Most cells of a sparse join are zero. Every other unit looks on for one that is not.
        let filled = |&co: &usize| self.unit % 2 == 1 && !task.cell(ce, co).contains(&0);
        let co = (co..task.columns[1].end).find(filled).unwrap_or(co);
        self.compare(task.split, [re, ro, ce, co], task.cell(ce, co), handle)
    }

    fn compare(
        self,
        split: &Split,
        ranks: [usize; 4],
        fast: [u64; 2],
        handle: &Handle,
    ) -> Result<()> {
        let plain = plain_cell(split, ranks, handle)?;
        if fast == plain {
            return Ok(());
        }
        Err(Error::Mismatch(format!(
            "unit {} failed its recheck: at k = {} and ranks {ranks:?} the kernels give B, W = \
             {fast:?}, but backtracking gives {plain:?}; suspect the hardware, or report a bug",
            self.unit, split.k
        )))
    }
}

/// B and W of the cell with these ranks of Re, Ro, Ce and Co, by backtracking.
pub(super) fn plain_cell(split: &Split, ranks: [usize; 4], handle: &Handle) -> Result<[u64; 2]> {
    let lines = |even: usize, odd: usize| {
        let spread = |parity: usize, rank: usize| {
            ones(split.sets[parity][rank]).map(move |i| 1u64 << (2 * i + parity))
        };
        spread(0, even).chain(spread(1, odd)).sum::<u64>()
    };
    let [re, ro, ce, co] = ranks;
    let (rows, columns, all) = (lines(re, ro), lines(ce, co), (1 << split.n) - 1);
    Ok([
        placements(split.n, Colour::Black, rows, columns, handle)?,
        placements(split.n, Colour::White, all ^ rows, all ^ columns, handle)?,
    ])
}

/// The placements on one colour that fill exactly these rows and columns.
fn placements(n: usize, colour: Colour, rows: u64, columns: u64, handle: &Handle) -> Result<u64> {
    struct Search<'a> {
        n: usize,
        colour: usize,
        handle: &'a Handle<'a>,
    }
    impl Search<'_> {
        fn count(&self, rows: &[usize], columns: u64, down: u64, up: u64) -> Result<u64> {
            let [row, rest @ ..] = rows else { return Ok(1) };
            if rest.len() >= 12 {
                self.handle.check()?;
            }
            let of_colour = 0x5555_5555 << ((row + self.colour) % 2);
            let shift = self.n - 1 - row;
            let mut total = 0;
            for column in ones(columns & of_colour & !(down >> shift) & !(up >> row)) {
                let queen = 1 << column;
                total +=
                    self.count(rest, columns ^ queen, down | queen << shift, up | queen << row)?;
            }
            Ok(total)
        }
    }
    // Central rows have the longest diagonals, so they prune best.
    let mut rows: Vec<usize> = ones(rows).collect();
    rows.sort_by_key(|&row| (2 * row).abs_diff(n - 1));
    Search { n, colour: colour as usize, handle }.count(&rows, columns, 0, 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_tally_stops_the_run() {
        let (split, ranks) = (Split::new(12, 3), [5, 4, 3, 2]);
        let spot = Spot { unit: 7, ranks };
        Handle::detached(|handle| {
            let [black, white] = plain_cell(&split, ranks, handle).unwrap();
            assert!(spot.compare(&split, ranks, [black, white], handle).is_ok());
            let error = spot.compare(&split, ranks, [black, white + 1], handle).unwrap_err();
            assert!(matches!(error, Error::Mismatch(text) if text.contains("unit 7")));
        });
    }

    #[test]
    fn rechecks_start_at_22() {
        let spots = |n| {
            let split = Split::new(n, 6);
            let whole = Tile::whole(&split, &split.bands[0]);
            (0..1000).filter_map(|unit| Spot::choose(unit, &whole, &[0])).count()
        };
        assert_eq!([spots(21), spots(22)], [0, 1000]);
    }
}
