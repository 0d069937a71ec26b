//! Counts the ways to add a colour's last two queens to a list, for all the row sets of a group.
//!
//! Each row set owns one counter. For a column and each of the set's two end rows, it gets the
//! placements that leave that cell free. For two columns, two ANDs and two popcounts then give the
//! number of endings, and no ending is visited.

use super::{labels::Labels, level::List};
use crate::{
    count::colours::{Lattice, ParityLines},
    simd::{COUNTERS, Counters, Vectors, vectorised},
};
use bytemuck::Zeroable;
use std::{array::from_fn, mem::replace};

const COLUMNS: usize = ParityLines::CAPACITY;

/// The most planes that are counted at once. One column's sets for them stay in registers.
const MOST_PLANES: usize = 5;

pub(super) struct Endings<S: Vectors> {
    /// For each column, the diagonals of each counter's two cells.
    probes: [S::Probe; COLUMNS],
    /// By the distance of two columns, the counters whose queens there do not attack each other.
    peaceful: [S::Choice; COLUMNS],
    planes: Vec<S::Planes>,
    /// For each two free columns, the endings that are not yet in the tallies.
    counts: Box<[[S::Counts; COLUMNS]; COLUMNS]>,
    /// For each column that is done, its sets.
    sets: Box<[[[S::Sets; 2]; MOST_PLANES]; COLUMNS]>,
}

impl<S: Vectors> Endings<S> {
    /// How many planes the counts can take. Each adds to them twice.
    const BATCH: usize = if S::MOST_ADDITIONS >= 60 { 30 } else { S::MOST_ADDITIONS / 2 };

    pub fn new(simd: S, lattice: Lattice, core: ParityLines, row_sets: &[ParityLines]) -> Self {
        let mut rows = [[0; COUNTERS]; 2];
        for (i, set) in row_sets.iter().enumerate() {
            for (end, row) in set.without(core).positions().enumerate() {
                rows[end][i] = row as u8;
            }
        }
        let top = lattice.row(0, ParityLines::EMPTY);
        let is_peaceful = |i: usize, apart| usize::from(rows[0][i].abs_diff(rows[1][i])) != apart;
        Self {
            probes: from_fn(|column| simd.probe(top.bit_pair(column), rows)),
            peaceful: from_fn(|apart| {
                simd.choose(from_fn::<_, COUNTERS, _>(|i| is_peaceful(i, apart)))
            }),
            planes: vec![S::Planes::zeroed(); Self::BATCH],
            counts: bytemuck::zeroed_box(),
            sets: bytemuck::zeroed_box(),
        }
    }

    /// Adds the endings of a list to the tallies.
    #[inline(always)]
    pub fn count(&mut self, simd: S, list: List, labels: &Labels, tallies: &mut [Counters]) {
        let (mut free, mut count) = ([0; COLUMNS], 0);
        for column in labels.free_beside(list.columns).positions() {
            free[count % COLUMNS] = column as u8;
            count += 1;
        }
        let free = &free[..count];
        for start in (0..list.len()).step_by(Self::BATCH * S::PLANED) {
            let planes = (list.len() - start).div_ceil(S::PLANED).min(Self::BATCH);
            simd.planes(&list.padded[start..], &mut self.planes[..planes]);
            let mut done = 0;
            while done < planes {
                done += match planes - done {
                    1 => self.count_planes::<1>(simd, done, free),
                    2 => self.count_planes::<2>(simd, done, free),
                    3 => self.count_planes::<3>(simd, done, free),
                    4 | 6 | 7 | 8 => self.count_planes::<4>(simd, done, free),
                    _ => self.count_planes::<5>(simd, done, free),
                };
            }
            self.empty_counts(simd, (list.columns, free), labels, tallies);
        }
    }

    /// Adds to the counts for `PLANES` planes from `first`, and returns that number.
    #[inline(never)]
    fn count_planes<const PLANES: usize>(&mut self, simd: S, first: usize, free: &[u8]) -> usize {
        vectorised!(simd, {
            let (planes, sets) = (&self.planes[first..first + PLANES], &mut *self.sets);
            let (probes, counts) = (&self.probes, &mut *self.counts);
            let free = &free[..free.len().min(COLUMNS)];
            for i in 0..free.len() {
                let probe = probes[usize::from(free[i]) % COLUMNS];
                let mut here = [[S::Sets::zeroed(); 2]; PLANES];
                for plane in 0..PLANES {
                    here[plane] = simd.clear(&planes[plane], &probe);
                    sets[i][plane] = here[plane];
                }
                for j in 0..i {
                    let mut count = counts[i][j];
                    for plane in 0..PLANES {
                        count = simd.count_common(count, here[plane][0], sets[j][plane][1]);
                        count = simd.count_common(count, here[plane][1], sets[j][plane][0]);
                    }
                    counts[i][j] = count;
                }
            }
        });
        PLANES
    }

    /// Moves the count of each two free columns to the tallies of the set that they complete.
    #[inline(always)]
    fn empty_counts(
        &mut self,
        simd: S,
        (filled, free): (ParityLines, &[u8]),
        labels: &Labels,
        tallies: &mut [Counters],
    ) {
        let (free, counts) = (&free[..free.len().min(COLUMNS)], &mut *self.counts);
        for i in 0..free.len() {
            let column = usize::from(free[i]);
            let with_column = filled.toggled(column);
            for j in 0..i {
                let other = usize::from(free[j]);
                let count = replace(&mut counts[i][j], S::Counts::zeroed());
                let tally = &mut tallies[labels.of(with_column.toggled(other))];
                simd.add_counts(count, &self.peaceful[(column - other) % COLUMNS], tally);
            }
        }
    }
}
