//! Rechecks single terms against plain backtracking while a long count runs.
//!
//! No test can run n = 28 to its end. So the run itself takes B and W as the kernels, folds and
//! mirrors produced them, and compares them with a search that uses none of those.
//!
//! Each unit rechecks one random term. That can show that the kernels lose placements. But in a
//! crowded split a random term is nearly always zero, so the unit also rechecks the next term that
//! is not. Every unit does both, so every shard does too.

use super::{
    plain,
    split::Split,
    task::Task,
    term::{ColumnPair, RowPair, SetRank, SumTerm},
    units::TaskBlock,
};
use crate::count::colours::ByColour;
use crate::{Error, Result, run::UnitHandle};

/// From this size, the rechecks cost under 1% of the run.
pub(super) const RECHECKED_FROM: usize = 22;

/// One unit's recheck.
#[derive(Clone, Copy)]
pub(super) struct Recheck {
    unit: u64,
    pub drawn: SumTerm,
}

impl Recheck {
    /// Draws a term, seeded by the unit's number so that a failure can be repeated.
    pub fn draw(unit: u64, TaskBlock { whole, odd_rows, .. }: TaskBlock) -> Self {
        let mut random = fastrand::Rng::with_seed(unit);
        let choices = RowPair { even: whole.band, odd: odd_rows };
        let rows =
            RowPair::from_fn(|parity| choices[parity][random.usize(..choices[parity].len())]);
        let reached = whole.reached(rows.even);
        let columns = ColumnPair::from_fn(|parity| reached[parity].draw(&mut random));
        Self { unit, drawn: SumTerm { rows, columns } }
    }

    /// Does nothing unless the drawn term is in this task.
    pub fn run(self, task: &Task, handle: &UnitHandle) -> Result<()> {
        self.chosen(task).into_iter().try_for_each(|columns| {
            self.compare((task.split, task.case), task.term(columns), task.tallies(columns), handle)
        })
    }

    /// The terms to recheck: the drawn one, and if that is zero also the task's next nonzero one.
    /// The search for that wraps round from the task's last term to its first.
    pub fn chosen(self, task: &Task) -> Vec<ColumnPair<SetRank>> {
        let SumTerm { rows, columns: drawn } = self.drawn;
        if task.rows != rows || !task.columns.contains(drawn) {
            return Vec::new();
        }
        let is_filled = |&columns: &ColumnPair<SetRank>| {
            let ByColour { black, white } = task.tallies(columns);
            black > 0 && white > 0
        };
        let all = task.columns.pairs();
        let onwards = all.clone().skip_while(|&columns| columns != drawn);
        let filled = onwards.chain(all.take_while(|&columns| columns != drawn)).find(is_filled);
        [drawn].into_iter().chain(filled.filter(|&filled| filled != drawn)).collect()
    }

    pub fn compare(
        self,
        (split, case): (&Split, usize),
        term: SumTerm,
        fast: ByColour<u64>,
        handle: &UnitHandle,
    ) -> Result<()> {
        let plain = plain::tallies((split, case), term, handle)?;
        if fast == plain {
            return Ok(());
        }
        Err(Error::Mismatch(format!(
            "unit {} failed its recheck: at k = {} and {term} the kernels give B, W = {}, {}, but \
             backtracking gives {}, {}; suspect the hardware, or report a bug",
            self.unit, split.k, fast.black, fast.white, plain.black, plain.white
        )))
    }
}
