//! Computes one colour's tallies over a tile, for every Re of the band and one Ro at a time.
//!
//! On a step to the next Ro, [`Joins::inherit`] keeps the tallies that a mirror preserves, and
//! [`Joins::complete`] computes the others with a kernel. A colour that can inherit nothing holds
//! the tallies of only one Re at a time.

use super::{
    bulk::{Bulk, PlacementTree},
    colour_lattice::ColourLattice,
    descent,
    fold::Fold,
    frontier::Frontier,
    kernel::Kernel,
    memory,
    mirror::Mirror,
    strip::Strip,
    tallies::{STRIP, Tallies},
    term::{ColumnPair, RowPair, SetRank, SumTerm},
    tile::Tile,
};
use crate::count::colours::{Colour, Lattice, Parity, ParityLines};
use crate::{
    Result,
    count::squares::Squares,
    run::{CodePath, UnitHandle},
    simd::Token,
};
use rustc_hash::FxHashMap;
use std::mem::take;

/// The buffers that both colours of a worker share.
#[derive(Default)]
pub(super) struct KernelScratch {
    bulk: Option<Bulk>,
    frontier: Option<Frontier>,
    /// A join's tallies, before they are unfolded.
    folded: Tallies,
}

/// The index of an Re in the tile's band.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BandIndex(pub usize);

/// One colour's tallies for one Re.
#[derive(Default)]
struct ReTallies {
    tallies: Tallies,
    /// The Re that they belong to, or `None` if they are left over from an earlier Ro.
    current: Option<BandIndex>,
}

/// One lattice of a colour, with a cache of what the kernel needs for a set of its rows: the strips
/// or the tree.
struct LatticeCache<'a, T> {
    side: ColourLattice<'a>,
    /// The colour's columns on this lattice, for each rank that the fold lists.
    column_sets: Vec<ParityLines>,
    by_rows: FxHashMap<ParityLines, T>,
    /// The cache is emptied before it would hold more row sets than this.
    most: usize,
}

impl<'a, T> LatticeCache<'a, T> {
    fn new(tile: &Tile<'a>, side: ColourLattice<'a>, code_path: CodePath, fold: &Fold) -> Self {
        let (colour, columns) = (side.colour, side.lattice.columns);
        let column_sets = fold.listed[columns].iter().map(|&rank| side.columns(rank)).collect();
        let most = memory::kept(tile, colour, code_path, columns);
        Self { side, column_sets, by_rows: FxHashMap::default(), most }
    }

    fn get(
        &mut self,
        task: RowPair<SetRank>,
        make: impl FnOnce(Lattice, ParityLines, &[ParityLines]) -> T,
    ) -> &T {
        let rows = self.side.rows(task);
        if self.by_rows.len() == self.most && !self.by_rows.contains_key(&rows) {
            self.by_rows.clear();
        }
        self.by_rows.entry(rows).or_insert_with(|| make(self.side.lattice, rows, &self.column_sets))
    }
}

impl LatticeCache<'_, Vec<Strip>> {
    fn strips(&mut self, token: Token, task: RowPair<SetRank>) -> &[Strip] {
        self.get(task, |lattice, rows, column_sets| Strip::all(token, lattice, rows, column_sets))
    }
}

pub(super) struct Joins<'a> {
    tile: Tile<'a>,
    colour: Colour,
    token: Token,
    kernel: Kernel,
    fold: Fold,
    listed: LatticeCache<'a, Vec<Strip>>,
    searched: LatticeCache<'a, PlacementTree>,
    /// One for each Re of the band if the colour can inherit, and otherwise a single one.
    tables: Vec<ReTallies>,
}

impl<'a> Joins<'a> {
    pub fn new(
        tile: Tile<'a>,
        colour: Colour,
        squares: &Squares,
        token: Token,
        code_path: CodePath,
    ) -> Self {
        let fold = Fold::new(&tile, colour, code_path);
        let side = |columns| ColourLattice::new(tile.split, colour, columns).within(squares);
        let inherits = code_path == CodePath::Run && tile.split.is_mirrored(colour);
        Self {
            tile,
            colour,
            token,
            kernel: Kernel::choose(tile.split, colour, code_path),
            listed: LatticeCache::new(&tile, side(Parity::Even), code_path, &fold),
            searched: LatticeCache::new(&tile, side(Parity::Odd), code_path, &fold),
            fold,
            tables: (0..if inherits { tile.band.len() } else { 1 })
                .map(|_| ReTallies::default())
                .collect(),
        }
    }

    /// Moves on to `ro`, which is the image of the previous Ro under `mirror` if that is given.
    /// Keeps the tallies that the mirror preserves, and marks all others as out of date.
    ///
    /// The mirror moves Re as well, so two Re of the band exchange their tallies.
    pub fn inherit(&mut self, mirror: Option<Mirror>, ro: SetRank) {
        self.tables.iter_mut().for_each(|table| table.current = None);
        let Tile { split, band, .. } = self.tile;
        let Some(mirror) = mirror.filter(|_| split.is_mirrored(self.colour)) else { return };
        let even_rows = |index: usize| split.set(Parity::Even, band[index]);
        for index in 0..band.len() {
            let image = mirror.apply(split.n, Parity::Even, even_rows(index));
            if split.preserved(mirror, RowPair { even: band[index], odd: ro }) == self.colour
                && let Some(other) = (index..band.len()).find(|&other| even_rows(other) == image)
            {
                self.tables.swap(index, other);
                self.tables[index].current = Some(BandIndex(index));
                self.tables[other].current = Some(BandIndex(other));
            }
        }
    }

    /// Builds the strips or the tree that a task needs on the lattice with these columns. An
    /// estimate calls this to time them apart from the join.
    pub fn prepare(&mut self, task: RowPair<SetRank>, columns: Parity) {
        if columns == Parity::Even {
            self.listed.strips(self.token, task);
        } else if self.kernel == Kernel::Bulk {
            self.searched.get(task, PlacementTree::new);
        }
    }

    /// Computes the tallies of one Re, unless they were inherited or are already computed.
    pub fn complete(
        &mut self,
        (index, ro): (BandIndex, SetRank),
        scratch: &mut KernelScratch,
        handle: &UnitHandle,
    ) -> Result<()> {
        let at = index.0 % self.tables.len();
        if self.tables[at].current == Some(index) {
            return Ok(());
        }
        let mut tallies = take(&mut self.tables[at]).tallies;
        let spare =
            take(if self.fold.sources.is_some() { &mut scratch.folded } else { &mut tallies });
        let task = RowPair { even: self.tile.band[index.0], odd: ro };
        let joined = self.join(task, spare, scratch, handle)?;
        if let Some(sources) = &self.fold.sources {
            tallies.reshape(ColumnPair::from_fn(|parity| self.tile.columns[parity].len()));
            tallies.gather(&joined, sources);
            scratch.folded = joined;
        } else {
            tallies = joined;
        }
        self.tables[at] = ReTallies { tallies, current: Some(index) };
        Ok(())
    }

    /// Computes the tallies that the fold lists. `tallies` is only a buffer to reuse.
    fn join(
        &mut self,
        task: RowPair<SetRank>,
        mut tallies: Tallies,
        KernelScratch { bulk, frontier, .. }: &mut KernelScratch,
        handle: &UnitHandle,
    ) -> Result<Tallies> {
        let led = self.tile.split.reach(task.even).even;
        let reached = self.fold.listed.even.partition_point(|&ce| led.contains(ce));
        let LatticeCache { side, column_sets, .. } = &self.searched;
        let rows = side.lattice.central_first(side.rows(task), ParityLines::union(column_sets));
        tallies.reshape(ColumnPair { even: reached, odd: column_sets.len() });

        let strips = &self.listed.strips(self.token, task)[..reached.div_ceil(STRIP)];
        for (i, strip) in strips.iter().enumerate() {
            handle.check()?;
            let (lists, tallies) = ((strip, STRIP.min(reached - i * STRIP)), tallies.strip_mut(i));
            let wanted = (&rows[..], &self.searched.column_sets[..]);
            match self.kernel {
                Kernel::Bulk => {
                    let tree = self.searched.get(task, PlacementTree::new);
                    bulk.get_or_insert_default().count(self.token, strip, tree, tallies);
                }
                Kernel::Frontier => {
                    frontier.get_or_insert_default().count(self.token, lists, wanted, tallies);
                }
                Kernel::Descent => descent::count(lists, wanted, tallies, handle)?,
            }
        }
        Ok(tallies)
    }

    /// The tallies of one Re, from the tile's first Ce and Co.
    #[inline(always)]
    pub fn tallies(&self, index: BandIndex) -> &Tallies {
        let ReTallies { tallies, current } = &self.tables[index.0 % self.tables.len()];
        debug_assert_eq!(*current, Some(index), "the tallies are those of another task");
        tallies
    }

    /// Counts one term again, without the 16-bit limit of a tally.
    pub fn recount(&self, SumTerm { rows, columns }: SumTerm) -> u64 {
        let (listed, searched) = (self.listed.side, self.searched.side);
        let (ce, co) = (listed.columns(columns.even), searched.columns(columns.odd));
        let strips = Strip::all(self.token, listed.lattice, listed.rows(rows), &[ce]);
        let rows = searched.lattice.central_first(searched.rows(rows), co);
        descent::by_columns(strips[0].list(0), &rows)[co.bits() as usize].into()
    }
}
