//! Uses the two mirrors of the columns to compute fewer of one colour's tallies.
//!
//! Whether the first [`Mirror`] preserves a colour depends on Ce alone, and for the second it
//! depends on Co alone. So of two Ce that the first mirror exchanges, the join computes only one,
//! which we call *listed*; and likewise for Co. That leaves about 0.6 of the terms, or 0.8 for a
//! kernel that always counts every Co.
//!
//! Every other tally is a copy. To find its source, we mirror the term until both its sets are
//! listed. That process ends: the terms that share a tally form a path, and each edge of the path
//! is only ever taken in one direction.

use super::{
    kernel::Kernel,
    mirror::{ByMirror, Mirror},
    tallies::{STRIP, Tallies},
    term::{ColumnPair, RankRange, SetRank},
    tile::Tile,
};
use crate::count::colours::{Colour, Parity, ParityLines};
use crate::run::CodePath;
use rustc_hash::FxHashMap;

pub(super) struct Fold {
    /// The ranks that the join computes. If nothing is folded, they are in increasing order. A
    /// set's *label* is its index here.
    pub listed: ColumnPair<Vec<SetRank>>,
    /// For each of the tile's [`Tallies`], its index among those that the join computes. `None` if
    /// nothing is folded.
    pub sources: Option<Vec<[u32; STRIP]>>,
}

impl Fold {
    pub fn new(tile: &Tile, colour: Colour, code_path: CodePath) -> Self {
        let folds = code_path == CodePath::Run && tile.split.is_mirrored(colour);
        folds.then(|| Self::by_mirrors(tile, colour, code_path)).flatten().unwrap_or_else(|| Self {
            listed: ColumnPair::from_fn(|parity| tile.columns[parity].iter().collect()),
            sources: None,
        })
    }

    /// Returns `None` if the tile holds only part of some bracelet.
    fn by_mirrors(tile: &Tile, colour: Colour, code_path: CodePath) -> Option<Self> {
        // Only the bulk kernel can leave some Co out, and only its speed depends on the order of
        // the Ce.
        let is_bulk = Kernel::choose(tile.split, colour, code_path) == Kernel::Bulk;
        let (even, odd) = match is_bulk {
            true => (SetSelection::HalvedByMoment, SetSelection::Halved),
            false => (SetSelection::Halved, SetSelection::All),
        };
        let even = FoldedSets::new(tile, colour, Parity::Even, even)?;
        let odd = FoldedSets::new(tile, colour, Parity::Odd, odd)?;

        let labels_of_source = |mut pair: ColumnPair<SetRank>| loop {
            let (ce, co) = (even.set(pair.even), odd.set(pair.odd));
            let mirror = match (ce.label, co.label) {
                (Some(even), Some(odd)) => return ColumnPair { even, odd },
                (None, _) => Mirror::keeping(Parity::Even),
                (_, None) => Mirror::keeping(Parity::Odd),
            };
            pair = ColumnPair { even: ce.images[mirror], odd: co.images[mirror] };
        };

        let mut sources = Vec::new();
        for strip in Vec::from_iter(tile.columns.even.iter()).chunks(STRIP) {
            for co in tile.columns.odd.iter() {
                let mut places = [0; STRIP];
                for (place, &ce) in places.iter_mut().zip(strip) {
                    let labels = labels_of_source(ColumnPair { even: ce, odd: co });
                    *place = Tallies::place(odd.listed.len(), labels) as u32;
                }
                sources.push(places);
            }
        }
        let listed = ColumnPair { even: even.listed, odd: odd.listed };
        Some(Self { listed, sources: Some(sources) })
    }
}

/// Which column sets the join computes, and in what order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SetSelection {
    All,
    /// One of each two sets that a mirror exchanges.
    Halved,
    /// The same, sorted by the sum of their lines' squared distances from the centre. Sets with
    /// similar sums have lists of similar lengths, which saves the bulk kernel a tenth to a fifth
    /// of its layers.
    HalvedByMoment,
}

/// A tile's column sets of one parity, with their mirror images and their labels.
struct FoldedSets {
    ranks: RankRange,
    sets: Vec<FoldedSet>,
    listed: Vec<SetRank>,
}

struct FoldedSet {
    images: ByMirror<SetRank>,
    /// `None` if the set is not listed, since its tallies are those of an earlier one.
    label: Option<usize>,
}

impl FoldedSets {
    /// `None` if some set has an image outside the tile.
    fn new(tile: &Tile, colour: Colour, parity: Parity, selection: SetSelection) -> Option<Self> {
        let (split, ranks) = (tile.split, tile.columns[parity]);
        let rank_of: FxHashMap<ParityLines, SetRank> =
            ranks.iter().map(|rank| (split.set(parity, rank), rank)).collect();
        let deciding = Mirror::keeping(parity);
        let (mut sets, mut listed) = (Vec::with_capacity(ranks.len()), Vec::new());
        for rank in ranks.iter() {
            let set = split.set(parity, rank);
            let found =
                ByMirror::from_fn(|mirror| rank_of.get(&mirror.apply(split.n, parity, set)));
            let images = ByMirror {
                keeping_first: *found.keeping_first?,
                keeping_last: *found.keeping_last?,
            };
            let is_copy = deciding.preserves(split.n, set) == colour && images[deciding] < rank;
            listed.extend((selection == SetSelection::All || !is_copy).then_some(rank));
            sets.push(FoldedSet { images, label: None });
        }
        if selection == SetSelection::HalvedByMoment {
            listed.sort_by_cached_key(|&rank| {
                let lines =
                    split.set(parity, rank).positions().map(|position| parity.line(position));
                lines.map(|line| (2 * line + 1).abs_diff(split.n).pow(2)).sum::<usize>()
            });
        }
        for (label, &rank) in listed.iter().enumerate() {
            sets[ranks.offset(rank)].label = Some(label);
        }
        Some(Self { ranks, sets, listed })
    }

    fn set(&self, rank: SetRank) -> &FoldedSet {
        &self.sets[self.ranks.offset(rank)]
    }
}
