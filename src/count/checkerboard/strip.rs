//! The placements on one set of rows, in a list for each of up to 32 column sets.

use super::{placements::Lister, tallies::STRIP};
use crate::count::colours::{Lattice, ParityLines};
use crate::simd::Token;
use std::ops::Range;

/// The kernels may read this many entries past the last placement.
pub(super) const PADDING: usize = 64;

pub(super) struct Strip {
    /// Each placement as its diagonals, one list after another, and then the padding.
    pub placements: Vec<u64>,
    pub lists: usize,
    /// Where each list starts, and where the last ends. Absent lists are empty.
    pub starts: [u32; STRIP + 1],
}

impl Default for Strip {
    fn default() -> Self {
        Self { placements: vec![0; PADDING], lists: 0, starts: [0; STRIP + 1] }
    }
}

impl Strip {
    /// The strips of these column sets.
    pub fn all(
        token: Token,
        lattice: Lattice,
        rows: ParityLines,
        column_sets: &[ParityLines],
    ) -> Vec<Self> {
        let (mut lister, mut all) = (Lister::new(lattice, rows, column_sets), Vec::new());
        let strip = |sets: &[ParityLines]| {
            let mut starts = [0; STRIP + 1];
            all.clear();
            for (i, &set) in sets.iter().enumerate() {
                all.extend_from_slice(lister.list(token, set));
                starts[i + 1] = u32::try_from(all.len()).expect("no list has a million placements");
            }
            starts[sets.len()..].fill(all.len() as u32);
            Self { placements: [&all[..], &[0; PADDING]].concat(), lists: sets.len(), starts }
        };
        column_sets.chunks(STRIP).map(strip).collect()
    }

    /// The indices of the placements of some lists.
    #[inline(always)]
    pub fn span(&self, lists: Range<usize>) -> Range<usize> {
        self.starts[lists.start] as usize..self.starts[lists.end] as usize
    }

    pub fn list(&self, i: usize) -> &[u64] {
        &self.placements[self.span(i..i + 1)]
    }

    /// How many placements all the lists have.
    #[inline(always)]
    pub fn total(&self) -> usize {
        self.span(0..STRIP).end
    }

    /// The length of the longest list.
    #[inline]
    pub fn longest(&self) -> usize {
        self.starts.windows(2).fold(0, |longest, list| longest.max(list[1] - list[0])) as usize
    }
}
