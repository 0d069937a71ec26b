//! The column sets that a count gives tallies for, and where each goes in a table.

use crate::count::colours::ParityLines;

/// The sets of one size among some columns, that reach over no more than so many of them.
pub(in crate::count::row_groups) struct Labels {
    pub columns: ParityLines,
    reach: usize,
    /// The sets within reach, by size, up to the size that has labels.
    pub by_size: Vec<Vec<ParityLines>>,
    /// By the bits of a set. The sets that reach too far share label 0, which nothing reads.
    labels: Box<[u16; 1 << ParityLines::CAPACITY]>,
}

impl Labels {
    pub fn new(size: usize, columns: usize, reach: usize) -> Self {
        let columns = ParityLines::all(columns);
        let is_within_reach =
            |set: &ParityLines| set.extent().is_none_or(|extent| extent.len() <= reach);
        let by_size = by_size(columns.subsets().filter(is_within_reach), size);
        let mut labels: Box<[u16; _]> = bytemuck::zeroed_box();
        for (set, label) in by_size[size].iter().zip(1..) {
            labels[set.bits() as usize] = label;
        }
        Self { columns, reach, by_size, labels }
    }

    /// The length of a table.
    pub fn len(&self) -> usize {
        1 + self.by_size[self.by_size.len() - 1].len()
    }

    #[inline(always)]
    pub fn of(&self, set: ParityLines) -> usize {
        self.labels[set.bits() as usize].into()
    }

    /// The columns that can each join a set and leave it within reach.
    #[inline(always)]
    pub fn free_beside(&self, set: ParityLines) -> ParityLines {
        let Some(extent) = set.extent() else { return self.columns };
        let end = (extent.start + self.reach).min(self.columns.len());
        ParityLines::span(extent.end.saturating_sub(self.reach)..end).without(set)
    }
}

/// Sorts sets by their size, and drops those above the `largest`.
pub(super) fn by_size(
    sets: impl Iterator<Item = ParityLines>,
    largest: usize,
) -> Vec<Vec<ParityLines>> {
    let mut sorted = vec![Vec::new(); largest + 1];
    sets.filter(|set| set.len() <= largest).for_each(|set| sorted[set.len()].push(set));
    sorted
}
