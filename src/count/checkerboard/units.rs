//! Numbers the units. The numbering depends on the question alone.
//!
//! We go through the splits in order of `k`, and through the bands of each split. A unit is one
//! band with a stretch of consecutive Ro from the tour. So neighbouring units share a band and can
//! share its lists. The cost of a unit changes slowly with its number, so shards, which are residue
//! classes, cost about the same.
//!
//! Journals name units by these numbers. Any change here or in the ranks needs a new [`BandNumbering`].

use super::{
    cases::Cases,
    split::Split,
    term::{RankRange, SetRank},
    tile::Tile,
};
use crate::{Problem, Question, count::squares::Squares, run::Part};

/// The versions of the numbering. A journal's header holds the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BandNumbering {
    /// A unit has every Ce that its band leads.
    WholeBands = 1,
    /// A unit has about a quarter of those Ce, which keeps it to minutes at n = 30. This module
    /// then treats each quarter as a band of its own.
    QuarterBands = 2,
}

/// How many Ro a unit has. With more, a worker inherits more tallies by the mirrors. With fewer,
/// there are more and shorter units: n = 20 needs thousands, and one at n = 28 should take minutes.
fn ro_per_unit(n: usize) -> usize {
    match n {
        ..=21 => 1,
        22 | 23 => 4,
        24..=27 => 24,
        _ => 8,
    }
}

/// The tasks of one band with some Ro. This is either one unit, or all the units of the band.
#[derive(Clone, Copy)]
pub(super) struct TaskBlock<'a> {
    /// The band's number among those of all splits.
    pub band_number: usize,
    /// The band, with the Ce and Co of its units.
    pub whole: Tile<'a>,
    /// The ranks of Ro: a stretch of the tour.
    pub odd_rows: &'a [SetRank],
}

/// A part of a unit has at least this many terms.
const FEWEST_TERMS: usize = 1 << 16;
/// If every part repeats the set-up, there are so many times fewer than wanted: about two a thread.
const FEWER_WITH_SET_UP: u32 = 8;

impl TaskBlock<'_> {
    /// Into how many parts it is cut for several threads, if about `wanted` are wanted. The cuts go
    /// between Ro. Only if there are too few of those do they also go between Ce.
    pub fn parts(&self, wanted: u32, keeps_set_up: bool) -> u32 {
        let (most, ro) = (self.terms() / FEWEST_TERMS, self.odd_rows.len());
        let with_set_up = most.min((wanted / FEWER_WITH_SET_UP) as usize);
        let is_exact = |&ranges: &usize| self.whole.cut(ranges).len() == ranges;
        let parts = match (1..=with_set_up / ro).rev().find(is_exact) {
            Some(ranges_of_ce) => ranges_of_ce * ro,
            None if keeps_set_up => most.min(wanted as usize).min(ro),
            None => with_set_up,
        };
        parts.max(1) as u32
    }

    /// One of so many [`parts`](Self::parts).
    pub fn part(self, Part { index, count }: Part) -> Self {
        let ro = self.odd_rows.len() as u32;
        if count <= ro {
            return Self { odd_rows: Part { index, count }.of(self.odd_rows), ..self };
        }
        let whole = self.whole.cut((count / ro) as usize)[(index / ro) as usize];
        Self { whole, odd_rows: Part { index: index % ro, count: ro }.of(self.odd_rows), ..self }
    }

    pub fn terms(&self) -> usize {
        self.whole.terms() * self.odd_rows.len()
    }
}

/// Where a band is among the splits, and where its units start.
struct BandStart {
    split: usize,
    band: usize,
    ce: RankRange,
    first_unit: u64,
}

pub(super) struct UnitLayout {
    pub n: usize,
    pub splits: Vec<Split>,
    entries: Vec<BandStart>,
    pub units: u64,
    pub ro_per_unit: usize,
}

impl UnitLayout {
    pub fn new(question: &Question, numbering: BandNumbering) -> Self {
        let n = question.n as usize;
        let under = |cases| Split::all_under(n, cases);
        let splits = match question.problem {
            Problem::NQueens => Split::all(n),
            Problem::FirstRow => Cases::by_first_row(n).into_iter().flat_map(under).collect(),
            _ => under(Cases::one(Squares::of(question))),
        };
        let ro_per_unit = ro_per_unit(n);
        let parts = if numbering == BandNumbering::QuarterBands { 4 } else { 1 };
        let (mut entries, mut units) = (Vec::new(), 0);
        for (i, split) in splits.iter().enumerate() {
            for (band, ranks) in split.bands.iter().enumerate() {
                let toured = split.toured(ranks[0]).len();
                debug_assert!(ranks.iter().all(|&re| split.toured(re).len() == toured));
                for part in Tile::whole(split, ranks).cut(parts) {
                    let ce = part.columns.even;
                    entries.push(BandStart { split: i, band, ce, first_unit: units });
                    units += toured.div_ceil(ro_per_unit) as u64;
                }
            }
        }
        Self { n, splits, entries, units, ro_per_unit }
    }

    /// All the tasks of each band, in order.
    pub fn bands(&self) -> impl Iterator<Item = TaskBlock<'_>> {
        (0..self.entries.len()).map(|number| self.band(number))
    }

    fn band(&self, band_number: usize) -> TaskBlock<'_> {
        let BandStart { split, band, ce, .. } = self.entries[band_number];
        let split = &self.splits[split];
        let mut whole = Tile::whole(split, &split.bands[band]);
        whole.columns.even = ce;
        TaskBlock { band_number, whole, odd_rows: split.toured(whole.band[0]) }
    }

    /// All the tasks of each band of one split.
    pub fn bands_of(&self, split: usize) -> impl Iterator<Item = TaskBlock<'_>> {
        self.bands().filter(move |band| self.entries[band.band_number].split == split)
    }

    pub fn unit(&self, unit: u64) -> TaskBlock<'_> {
        debug_assert!(unit < self.units);
        let number = self.entries.partition_point(|entry| entry.first_unit <= unit) - 1;
        let band = self.band(number);
        let rest =
            &band.odd_rows[(unit - self.entries[number].first_unit) as usize * self.ro_per_unit..];
        TaskBlock { odd_rows: &rest[..rest.len().min(self.ro_per_unit)], ..band }
    }
}
