//! Lists the placements on one lattice that fill given rows and columns, each as its diagonals.
//!
//! This is a meet in the middle. The placements on the inner half of the rows, and those on the
//! outer half, are listed once and sorted by column set. To list a whole column set, we divide it
//! between the halves in every way, and keep the pairs that share no diagonal. That takes a few
//! nanoseconds a placement.

use crate::count::colours::{Lattice, LatticeRow, ParityLines};
use crate::{
    board::ones,
    simd::{Token, Vectors, dispatch, vectorised, window},
};
use std::ops::Range;

/// This many placements are tested at once.
const STEP: usize = 8;

/// The placements on some of the rows, by column set.
struct HalfPlacements {
    /// Sorted by column set, and followed by [`STEP`] entries of padding.
    placements: Vec<u64>,
    starts: Vec<u32>,
}

impl HalfPlacements {
    fn new(rows: &[LatticeRow]) -> Self {
        let mut found = vec![(0u32, 0u64)];
        for row in rows {
            let mut longer = Vec::with_capacity(found.len() * row.cells.count_ones() as usize);
            for (taken, diagonals) in found {
                for column in ones(u32::from(row.free(diagonals)) & !taken) {
                    longer.push((taken | 1 << column, diagonals | row.diagonals(column)));
                }
            }
            found = longer;
        }
        // A counting sort: `starts` holds each set's end at first, and is counted down.
        let mut starts = vec![0; (1 << rows.first().map_or(0, |row| row.width)) + 1];
        found.iter().for_each(|&(set, _)| starts[set as usize] += 1);
        let mut end = 0;
        for start in &mut starts {
            end += *start;
            *start = end;
        }
        let mut placements = vec![0; found.len() + STEP];
        for (set, placement) in found {
            starts[set as usize] -= 1;
            placements[starts[set as usize] as usize] = placement;
        }
        Self { placements, starts }
    }

    /// The indices of the placements on a column set.
    #[inline(always)]
    fn on(&self, columns: u32) -> Range<usize> {
        self.starts[columns as usize] as usize..self.starts[columns as usize + 1] as usize
    }
}

/// Lists the placements on one set of rows.
pub(super) struct Lister {
    inner: HalfPlacements,
    outer: HalfPlacements,
    /// Each way to choose the inner half's columns. Bit i stands for the i-th column of the set
    /// that is being listed.
    inner_choices: Vec<ParityLines>,
    /// For each such choice, the columns that it stands for.
    picked: Vec<u32>,
    list: Vec<u64>,
}

impl Lister {
    /// Prepares to list these column sets.
    pub fn new(lattice: Lattice, rows: ParityLines, column_sets: &[ParityLines]) -> Self {
        debug_assert!(column_sets.iter().all(|columns| columns.len() == rows.len()));
        let rows = lattice.central_first(rows, ParityLines::union(column_sets));
        let (inner, outer) = rows.split_at(rows.len() / 2);
        Self {
            inner: HalfPlacements::new(inner),
            outer: HalfPlacements::new(outer),
            inner_choices: ParityLines::all_of_size(inner.len(), rows.len()).collect(),
            picked: vec![0; 1 << rows.len()],
            list: Vec::new(),
        }
    }

    pub fn list(&mut self, token: Token, columns: ParityLines) -> &[u64] {
        let Self { inner, outer, inner_choices, picked, list } = self;
        let kept = dispatch!(token, simd => vectorised!(simd, {
            for (i, column) in columns.positions().enumerate() {
                let (without, with) = picked.split_at_mut(1 << i);
                with.iter_mut()
                    .zip(without)
                    .for_each(|(with, without)| *with = *without | 1 << column);
            }
            let mut kept = 0;
            for choice in inner_choices.iter() {
                let chosen = picked[choice.bits() as usize];
                let firsts = &inner.placements[inner.on(chosen)];
                let seconds = outer.on(columns.bits() ^ chosen);
                if list.len() < kept + firsts.len() * seconds.len() + STEP {
                    list.resize(kept + firsts.len() * seconds.len() + STEP, 0);
                }
                for at in seconds.clone().step_by(STEP) {
                    let step = *window(&mut outer.placements, at);
                    let valid = u8::MAX >> (at + STEP).saturating_sub(seconds.end);
                    for &first in firsts {
                        let allowed = simd.unite_disjoint(first, &step, window(list, kept));
                        kept += (allowed & valid).count_ones() as usize;
                    }
                }
            }
            kept
        }));
        &self.list[..kept]
    }
}
