//! The joins of one colour over a tile.
//!
//! A colour has one lattice on the even rows and one on the odd. The first is indexed, once for
//! each Re of the tile; the second is listed for one Ro at a time, and streamed through.
//!
//! | colour | index: rows, columns | queries: rows, columns |
//! |---|---|---|
//! | black | Re, Ce | Ro, Co |
//! | white | all but Re, all but Co | all but Ro, all but Ce |

use super::{
    dense::{self, Counts},
    fold::Fold,
    index::{Index, Kernel, Lane},
    lattice::{Lattice, all_lines},
    mirror::Mirror,
    placements::{Placement, each_list},
    queries::Queries,
    sieve::{Join, Sieve},
    sparse::{self, Queues},
    split::Split,
    tallies::Tallies,
    tile::Tile,
};
use crate::{
    Result,
    run::{Handle, Route},
    simd::Vectors,
};
use std::mem::swap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Colour {
    Black,
    White,
}

impl Colour {
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];
}

/// One colour's lattice on the rows of one parity.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    split: &'a Split,
    colour: Colour,
    pub lattice: Lattice,
}

impl<'a> Side<'a> {
    pub fn new(split: &'a Split, colour: Colour, row_parity: usize) -> Self {
        let column_parity = row_parity ^ colour as usize;
        Self { split, colour, lattice: Lattice { n: split.n, row_parity, column_parity } }
    }

    /// The lines that this colour fills when black's set of that parity has this rank.
    fn lines(self, parity: usize, rank: usize) -> u32 {
        let black = self.split.sets[parity][rank];
        if self.colour == Colour::Black { black } else { black ^ all_lines(self.split.n, parity) }
    }

    pub fn rows(self, rank: usize) -> u32 {
        self.lines(self.lattice.row_parity, rank)
    }

    pub fn column_sets(self, ranks: &[usize]) -> Vec<u32> {
        ranks.iter().map(|&rank| self.lines(self.lattice.column_parity, rank)).collect()
    }

    /// The placements of one cell, by the ranks of its rows and columns.
    pub fn list(self, rows: usize, columns: usize) -> Vec<Placement> {
        let (mut all, sets) = (Vec::new(), self.column_sets(&[columns]));
        each_list(self.lattice, self.rows(rows), &sets, |_, list| all = list.to_vec());
        all
    }
}

/// The scratch that both colours of a worker share.
pub(super) struct Scratch {
    sieve: Sieve,
    counts: Box<Counts>,
    queues: Box<Queues>,
    pooled: Tallies,
}

impl Default for Scratch {
    fn default() -> Self {
        let (sieve, pooled) = Default::default();
        Self { sieve, counts: Counts::new(), queues: Queues::new(), pooled }
    }
}

/// Some Re of a band whose lanes share an index.
struct Pool {
    /// Positions in the band.
    members: Vec<usize>,
    index: Index,
}

pub(super) struct Joins<'a> {
    indexed: Side<'a>,
    streamed: Side<'a>,
    tile: Tile<'a>,
    fold: Fold,
    kernel: Kernel,
    pools: Vec<Pool>,
    queries: Queries,
    /// For each Re of the band, a row of tallies for each Ce of the tile.
    pub tallies: Vec<Tallies>,
    /// For each Re, whether its tallies are those of the present Ro.
    current: Vec<bool>,
}

impl<'a> Joins<'a> {
    /// Indexes the tile.
    pub fn new(tile: &Tile<'a>, colour: Colour, route: Route, handle: &Handle) -> Result<Self> {
        let Tile { split, band, .. } = *tile;
        let [indexed, streamed] = [0, 1].map(|parity| Side::new(split, colour, parity));
        let parity = indexed.lattice.column_parity;
        let fold = Fold::new(tile, colour, route);
        let kernel = Kernel::for_queens(split.n, split.queens()[colour as usize], route);
        // A mirror preserves the tallies of all Re, or of those with the first row, or without it.
        let (with, without): (Vec<usize>, Vec<usize>) =
            (0..band.len()).partition(|&i| split.n % 2 == 1 || indexed.rows(band[i]) & 1 == 1);
        let most = kernel.pool_size(split.n);
        let (mut pools, mut lanes) = (Vec::new(), Vec::new());
        for alike in [with, without].iter().filter(|alike| !alike.is_empty()) {
            for members in alike.chunks(alike.len().div_ceil(alike.len().div_ceil(most))) {
                lanes.clear();
                for (member, &i) in members.iter().enumerate() {
                    handle.check()?;
                    let sets = indexed.column_sets(fold.below(parity, split.reach(band[i])));
                    each_list(indexed.lattice, indexed.rows(band[i]), &sets, |label, list| {
                        let owner = (member * fold.listed[parity].len() + label) as u32;
                        lanes.extend(list.iter().map(|p| Lane { diagonals: p.diagonals, owner }));
                    });
                }
                let index = Index::new(split.n, kernel, &mut lanes);
                pools.push(Pool { members: members.to_vec(), index });
            }
        }
        Ok(Self {
            indexed,
            streamed,
            tile: tile.clone(),
            fold,
            kernel,
            pools,
            queries: Queries::default(),
            tallies: band.iter().map(|_| Tallies::default()).collect(),
            current: vec![false; band.len()],
        })
    }

    /// Takes over the tallies that survive the step from the odd rows `from` to their image under
    /// `mirror`, and forgets all others.
    pub fn inherit(&mut self, step: Option<(Mirror, u32)>) {
        self.current.fill(false);
        let Some((mirror, from)) = step else { return };
        let Tile { split, band, .. } = self.tile;
        let even = |i: usize| split.sets[0][band[i]];
        for i in 0..band.len() {
            let image = mirror.apply(split.n, 0, even(i));
            if mirror.preserves(split.n, [even(i), from]) == self.indexed.colour
                && let Some(j) = (i..band.len()).find(|&j| even(j) == image)
            {
                self.tallies.swap(i, j);
                (self.current[i], self.current[j]) = (true, true);
            }
        }
    }

    /// Computes the tallies that were not inherited, for Ro at the rank `ro`.
    pub fn complete<S: Vectors>(
        &mut self,
        simd: S,
        ro: usize,
        Scratch { sieve, counts, queues, pooled }: &mut Scratch,
        handle: &Handle,
    ) -> Result<()> {
        if !self.current.contains(&false) {
            return Ok(());
        }
        let (tile, fold, parity) = (&self.tile, &self.fold, self.indexed.lattice.column_parity);
        let sets = self.streamed.column_sets(&fold.listed[1 - parity]);
        self.queries.fill(self.streamed.lattice, self.streamed.rows(ro), &sets);
        for Pool { members, index } in &self.pools {
            if members.iter().all(|&i| self.current[i]) {
                continue;
            }
            let reach = tile.split.reach(tile.band[members[members.len() - 1]]);
            let (rows, labels) = (fold.listed[parity].len(), fold.below(1 - parity, reach).len());
            let join = Join { index, queries: &self.queries, handle };
            pooled.reset(members.len() * rows, labels);
            match self.kernel {
                Kernel::Dense => dense::join(simd, join, labels, (sieve, counts), pooled)?,
                Kernel::Sparse => sparse::join(simd, join, labels, (sieve, queues), pooled)?,
            }
            for (member, &i) in members.iter().enumerate() {
                let rows = member * rows..(member + 1) * rows;
                let tallies = &mut self.tallies[i];
                match (&fold.sources, self.indexed.colour) {
                    (Some(sources), _) => {
                        tallies.gather(pooled, rows.start, sources, tile.columns[1].len());
                    }
                    (None, Colour::Black) if members.len() == 1 => swap(tallies, pooled),
                    (None, Colour::Black) => tallies.copy_of(pooled, rows),
                    (None, Colour::White) => tallies.transpose_of(simd, pooled, rows, labels),
                }
            }
        }
        Ok(())
    }

    /// One cell's tally at full width, pair by pair, by the ranks of Re, Ro, Ce and Co.
    pub fn recount(&self, [re, ro, ce, co]: [usize; 4]) -> u64 {
        let columns = |side: Side| [ce, co][side.lattice.column_parity];
        let lanes = self.indexed.list(re, columns(self.indexed));
        let queries = self.streamed.list(ro, columns(self.streamed));
        let matches = |&query| lanes.iter().filter(|lane| lane.allows(query)).count() as u64;
        queries.iter().map(matches).sum()
    }
}
