//! Cuts a band of tasks into tiles whose lists fit a thread's memory.
//!
//! One list reaches 30 million placements at n = 28, so a tile takes only a range of the column
//! sets. Tiling changes no unit's result, and is no part of the numbering.

use super::{
    colour::{Colour, Side},
    index::Kernel,
    split::Split,
};
use crate::run::Route;
use std::ops::Range;

/// Some cells of a band's tasks, for any Ro.
#[derive(Clone)]
pub(super) struct Tile<'a> {
    pub split: &'a Split,
    /// The ranks of Re, rising.
    pub band: &'a [usize],
    /// The ranks of Ce and of Co.
    pub columns: [Range<usize>; 2],
}

impl<'a> Tile<'a> {
    /// Every cell that the symmetry keeps for this band.
    pub fn whole(split: &'a Split, band: &'a [usize]) -> Self {
        Self { split, band, columns: split.reach(band[band.len() - 1]).map(|reach| 0..reach) }
    }

    /// The tile's ranks of Ce and Co that the symmetry keeps when Re has the rank `re`.
    pub fn reached(&self, re: usize) -> [Range<usize>; 2] {
        let reach = self.split.reach(re);
        [0, 1].map(|parity| {
            let Range { start, end } = self.columns[parity];
            start..reach[parity].clamp(start, end)
        })
    }

    /// Cuts between two bracelets if it can, since that lets both halves fold.
    pub fn halve(&self, parity: usize) -> [Self; 2] {
        let Range { start, end } = self.columns[parity];
        let middle = start + (end - start) / 2;
        let between = self.split.first_tie(middle);
        let cut = if (start + 1..middle).contains(&between) { between } else { middle };
        [start..cut, cut..end].map(|ranks| {
            let mut half = self.clone();
            half.columns[parity] = ranks;
            half
        })
    }

    pub fn cells(&self) -> usize {
        self.band.len() * self.columns[0].len() * self.columns[1].len()
    }
}

/// The memory that a worker may plan to use. Larger tiles are faster, so this is what the limits
/// of 300 MB a thread at n = 24 and 1 GB at n = 28 leave, after the error of a [`Load`].
pub(super) fn budget(n: usize) -> u64 {
    if n <= 24 { 190_000_000 } else { 600_000_000 }
}

/// The memory that the tiles of one band take, extrapolated from the lists of a few cells.
pub(super) struct Load {
    /// For the lists of each Ce, and of each Co.
    bytes_per_set: [f64; 2],
    /// For the tallies of each (Ce, Co).
    bytes_per_pair: f64,
}

impl Load {
    pub fn sample(tile: &Tile, route: Route) -> Self {
        const SAMPLES: usize = 12;
        let Tile { split, band, .. } = *tile;
        let mean_list = |colour, parity, rows: &[usize]| {
            let side = Side::new(split, colour, parity);
            let columns = &tile.columns[side.lattice.column_parity];
            let mut random = fastrand::Rng::with_seed(0);
            let mut list =
                || side.list(rows[random.usize(..rows.len())], random.usize(columns.clone()));
            (0..SAMPLES).map(|_| list().len()).sum::<usize>() as f64 / SAMPLES as f64
        };
        let (mut bytes_per_set, mut largest_pool) = ([0.0; 2], 0);
        for colour in Colour::BOTH {
            let kernel = Kernel::for_queens(split.n, split.queens()[colour as usize], route);
            let pool = kernel.pool_size(split.n).min(band.len());
            // A lane stays as a bit for each diagonal, with its owner. While its pool is indexed it
            // is also held twice whole. A query is held in its list and in the sieve's buffers.
            let kept = split.n as f64 / 4.0 + if kernel == Kernel::Sparse { 4.5 } else { 1.5 };
            let lane = kept * band.len() as f64 + 30.0 * pool as f64;
            bytes_per_set[colour as usize] += lane * mean_list(colour, 0, band);
            bytes_per_set[1 - colour as usize] += 50.0 * mean_list(colour, 1, &split.tour);
            largest_pool = largest_pool.max(pool);
        }
        // Two bytes for each colour of each task and for each task of a pool, and the two folds.
        Self { bytes_per_set, bytes_per_pair: (4 * band.len() + 2 * largest_pool + 8) as f64 }
    }

    fn list_bytes(&self, tile: &Tile) -> [f64; 2] {
        [0, 1].map(|parity| self.bytes_per_set[parity] * tile.columns[parity].len() as f64)
    }

    pub fn bytes(&self, tile: &Tile) -> u64 {
        let pairs = (tile.columns[0].len() * tile.columns[1].len()) as f64;
        (self.list_bytes(tile).iter().sum::<f64>() + pairs * self.bytes_per_pair) as u64
    }

    /// Halves the tile until every part is within the budget, or is one pair of column sets.
    pub fn divide<'a>(&self, tile: Tile<'a>, budget: u64) -> Vec<Tile<'a>> {
        let lists = self.list_bytes(&tile);
        let divisible = (0..2).filter(|&parity| tile.columns[parity].len() > 1);
        match divisible.max_by(|&a, &b| lists[a].total_cmp(&lists[b])) {
            Some(parity) if self.bytes(&tile) > budget => {
                tile.halve(parity).into_iter().flat_map(|half| self.divide(half, budget)).collect()
            }
            _ => vec![tile],
        }
    }
}
