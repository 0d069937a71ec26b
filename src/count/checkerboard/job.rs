//! The count as a job: what a worker does with a unit, and what it keeps for the next.

use super::{
    joins::KernelScratch,
    memory::{BUDGET, TileMemory},
    recheck::{RECHECKED_FROM, Recheck},
    task::TileTallies,
    term::SetRank,
    tile::Tile,
    units::{BandNumbering, TaskBlock, UnitLayout},
};
use crate::count::colours::ByColour;
use crate::{
    Question, Result, Simd,
    count::by_column::ByColumn,
    run::{CodePath, Job, Partial, UnitHandle, Worker},
    simd::Token,
};
use std::mem::take;

/// The memory that a worker takes besides its tile: the kernels' buffers and the allocator's slack.
const BASE_BYTES: u64 = 8_000_000;

/// The job. A unit's result is its weighted sum, in units of 1 / [`WEIGHT_SCALE`].
///
/// [`WEIGHT_SCALE`]: super::WEIGHT_SCALE
pub(crate) struct Checkerboard {
    pub(super) question: Question,
    pub(super) layout: UnitLayout,
    pub(super) token: Token,
    pub(super) code_path: CodePath,
    /// The bytes that a tile may take.
    pub(super) budget: u64,
}

impl Checkerboard {
    pub fn new(
        question: &Question,
        numbering: BandNumbering,
        level: Simd,
        code_path: CodePath,
    ) -> Result<Self> {
        Ok(Self {
            question: question.clone(),
            layout: UnitLayout::new(question, numbering),
            token: level.token()?,
            code_path,
            budget: BUDGET,
        })
    }

    pub(super) fn tiles<'a>(&self, whole: Tile<'a>) -> Vec<Tile<'a>> {
        TileMemory::of(&whole, self.code_path).divide(whole, self.budget)
    }

    pub(super) fn tallies<'a>(&self, tile: Tile<'a>) -> TileTallies<'a> {
        TileTallies::new(tile, self.token, self.code_path)
    }

    pub(super) fn recheck(&self, unit: u64) -> Option<Recheck> {
        (self.layout.n >= RECHECKED_FROM).then(|| Recheck::draw(unit, self.layout.unit(unit)))
    }

    /// The weighted sum over a tile's tasks with this Ro.
    pub(super) fn step(
        &self,
        tables: &mut TileTallies,
        ro: SetRank,
        recheck: Option<Recheck>,
        scratch: &mut KernelScratch,
        handle: &UnitHandle,
    ) -> Result<ByColumn> {
        let mut sum = ByColumn::default();
        tables.tasks(ro, scratch, handle, &mut |task| {
            sum = take(&mut sum).plus(&task.split.cases.columns[task.case], task.value());
            recheck.map_or(Ok(()), |recheck| recheck.run(task, handle))
        })?;
        Ok(sum)
    }
}

impl Job for Checkerboard {
    type Output = ByColumn;

    fn title(&self) -> String {
        format!("n-queens {}", self.layout.n)
    }

    fn units(&self) -> u64 {
        self.layout.units
    }

    /// Measured from n = 20 to 28, the time of a term grows as the square root of the difference
    /// between the two colours' numbers of queens, within a factor of three.
    fn cost(&self, unit: u64) -> f64 {
        let tasks = self.layout.unit(unit);
        let ByColour { black, white } = tasks.whole.split.queens();
        tasks.terms() as f64 * (1.0 + black.abs_diff(white) as f64 / 2.0).sqrt()
    }

    fn shares_set_up(&self) -> bool {
        true
    }

    /// Measured at n = 20, a set-up takes as long as the tasks of two Ro.
    fn set_up_share(&self, unit: u64, parts: u32) -> f64 {
        2.0 / self.layout.unit(unit).odd_rows.len().max(parts as usize) as f64
    }

    fn parts(&self, unit: u64, wanted: u32) -> u32 {
        let tasks = self.layout.unit(unit);
        // A worker keeps its set-up for the next Ro, if one tile holds all the Ce.
        tasks.parts(wanted, self.tiles(tasks.whole).len() == 1)
    }

    fn add_part(&self, sum: &mut ByColumn, part: ByColumn) -> Result<()> {
        sum.merge(part)
    }

    fn bytes_per_thread(&self) -> u64 {
        // A split's largest tile is in the last of its widest bands, or near it.
        let largest = (0..self.layout.splits.len()).filter_map(|split| {
            let whole =
                &self.layout.bands_of(split).map(|band| band.whole).max_by_key(Tile::terms)?;
            let load = TileMemory::of(whole, self.code_path);
            self.tiles(*whole).iter().map(|tile| load.bytes(tile)).max()
        });
        BASE_BYTES + largest.max().unwrap_or(0) * 3 / 2
    }

    fn worker(&self) -> Worker<'_, ByColumn> {
        let mut scratch = KernelScratch::default();
        // Kept from the previous unit: its band and Ce, that band's tiles, and the tallies of `tiles[0]`.
        let (mut last_band, mut tiles, mut kept) = (None, Vec::new(), None);
        Box::new(move |unit, handle| {
            let tasks @ TaskBlock { band_number, whole, odd_rows } =
                self.layout.unit(unit).part(handle.part());
            let recheck = self.recheck(unit);
            let band = (band_number, whole.columns.even);
            if last_band.replace(band) != Some(band) {
                (kept, tiles) = (None, self.tiles(whole));
            }
            let mut sum = ByColumn::default();
            for (i, &tile) in tiles.iter().enumerate() {
                let earlier = kept.take().filter(|_| i == 0);
                let mut tables = earlier.unwrap_or_else(|| self.tallies(tile));
                for &ro in odd_rows {
                    sum.merge(self.step(&mut tables, ro, recheck, &mut scratch, handle)?)?;
                    handle.advance(tile.terms() as f64 / tasks.terms() as f64)?;
                }
                kept = Some(tables);
            }
            // The next unit starts with the tile whose tables are kept.
            tiles.reverse();
            Ok(sum)
        })
    }
}
