//! Names the terms of the sum.
//!
//! A *term* is one product B * W. It is fixed by the lines that black fills: the even and odd rows
//! Re and Ro, and the even and odd columns Ce and Co. The code names each of those sets by its
//! rank.

use crate::count::colours::{Parity, pair};
use std::{fmt, ops::Range};

pair! {
    /// One value for Re, and one for Ro.
    struct RowPair[Parity] { even: Even, odd: Odd }
}

pair! {
    /// One value for Ce, and one for Co.
    struct ColumnPair[Parity] { even: Even, odd: Odd }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SumTerm {
    pub rows: RowPair<SetRank>,
    pub columns: ColumnPair<SetRank>,
}

impl fmt::Display for SumTerm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let RowPair { even: SetRank(re), odd: SetRank(ro) } = self.rows;
        let ColumnPair { even: SetRank(ce), odd: SetRank(co) } = self.columns;
        write!(f, "ranks Re {re}, Ro {ro}, Ce {ce}, Co {co}")
    }
}

/// The place of a line set in its split's order of the sets of that parity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SetRank(pub usize);

/// Consecutive ranks: from `start`, and below `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RankRange {
    pub start: SetRank,
    pub end: SetRank,
}

impl From<Range<usize>> for RankRange {
    #[inline(always)]
    fn from(Range { start, end }: Range<usize>) -> Self {
        debug_assert!(start <= end);
        Self { start: SetRank(start), end: SetRank(end) }
    }
}

impl RankRange {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.end.0 - self.start.0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    #[inline(always)]
    pub fn contains(self, rank: SetRank) -> bool {
        self.start <= rank && rank < self.end
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = SetRank> + Clone {
        (self.start.0..self.end.0).map(SetRank)
    }

    /// How many of these ranks come before `rank`, which is one of them.
    #[inline(always)]
    pub fn offset(self, rank: SetRank) -> usize {
        debug_assert!(self.contains(rank), "{rank:?} is not in {self:?}");
        rank.0 - self.start.0
    }

    pub fn draw(self, random: &mut fastrand::Rng) -> SetRank {
        SetRank(random.usize(self.start.0..self.end.0))
    }

    /// Those below `rank`, and then the others. Either part may be empty.
    #[inline(always)]
    pub fn cut_at(self, rank: SetRank) -> [Self; 2] {
        let cut = rank.clamp(self.start, self.end);
        [Self { end: cut, ..self }, Self { start: cut, ..self }]
    }

    pub fn below(self, rank: SetRank) -> Self {
        let [below, _] = self.cut_at(rank);
        below
    }
}

impl ColumnPair<RankRange> {
    /// Every pair of a Ce and a Co, in order of Ce and then of Co.
    pub fn pairs(self) -> impl Iterator<Item = ColumnPair<SetRank>> + Clone {
        self.even
            .iter()
            .flat_map(move |even| self.odd.iter().map(move |odd| ColumnPair { even, odd }))
    }

    pub fn pair_count(self) -> usize {
        self.even.len() * self.odd.len()
    }

    #[inline(always)]
    pub fn contains(self, pair: ColumnPair<SetRank>) -> bool {
        self.even.contains(pair.even) && self.odd.contains(pair.odd)
    }
}
