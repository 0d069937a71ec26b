//! Rows and columns by parity, and sets of them.
//!
//! A *line* is a row or a column, numbered from 0. Lines of one parity are also counted among
//! themselves: line 5 is the odd line at *position* 2.

use crate::board::ones;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::count) enum Parity {
    Even = 0,
    Odd = 1,
}

impl Parity {
    pub const BOTH: [Self; 2] = [Self::Even, Self::Odd];

    #[inline(always)]
    pub fn of(number: usize) -> Self {
        if number.is_multiple_of(2) { Self::Even } else { Self::Odd }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Even => Self::Odd,
            Self::Odd => Self::Even,
        }
    }

    /// How many of a board's `n` rows, or columns, have this parity.
    #[inline]
    pub fn lines(self, n: usize) -> usize {
        match self {
            Self::Even => n.div_ceil(2),
            Self::Odd => n / 2,
        }
    }

    /// The number of the line of this parity at `position`.
    #[inline(always)]
    pub fn line(self, position: usize) -> usize {
        2 * position + self as usize
    }
}

/// Some lines of one parity, as a bit for each position. Sets are ordered as those numbers are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::count) struct ParityLines(u16);

impl ParityLines {
    /// The most lines of one parity that a set can hold. This is what limits n to 32.
    pub const CAPACITY: usize = u16::BITS as usize;

    /// Every set of `size` out of `lines` lines, in order.
    pub fn all_of_size(size: usize, lines: usize) -> impl Iterator<Item = Self> {
        (0..=Self::span(0..lines).0).map(Self).filter(move |set| set.len() == size)
    }

    pub const EMPTY: Self = Self(0);

    pub fn all(lines: usize) -> Self {
        Self::span(0..lines)
    }

    /// Every subset, in order.
    pub fn subsets(self) -> impl Iterator<Item = Self> {
        let next =
            move |set: &Self| (*set != self).then(|| Self(set.0.wrapping_sub(self.0) & self.0));
        std::iter::successors(Some(Self::EMPTY), next)
    }

    /// The set with this position added if it lacks it, and else removed.
    #[inline(always)]
    pub fn toggled(self, position: usize) -> Self {
        Self(self.0 ^ 1 << position)
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The positions from its first to its last, unless it is empty.
    #[inline(always)]
    pub fn extent(self) -> Option<Range<usize>> {
        self.0.checked_ilog2().map(|last| self.0.trailing_zeros() as usize..last as usize + 1)
    }

    /// The set with each position greater by `steps`. It must still fit.
    #[inline(always)]
    pub fn raised(self, steps: usize) -> Self {
        debug_assert!(self.bits() << steps <= u16::MAX.into());
        Self(self.0 << steps)
    }

    /// The set with each position less by `steps`, without those that fall below zero.
    pub fn lowered(self, steps: usize) -> Self {
        Self(self.0 >> steps)
    }

    pub fn union(sets: &[Self]) -> Self {
        Self(sets.iter().fold(0, |all, set| all | set.0))
    }

    #[inline]
    pub fn span(positions: Range<usize>) -> Self {
        debug_assert!(positions.end <= Self::CAPACITY);
        Self((((1u32 << positions.len()) - 1) << positions.start) as u16)
    }

    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0.into()
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn contains(self, position: usize) -> bool {
        self.0 >> position & 1 == 1
    }

    #[inline]
    pub fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    #[inline(always)]
    pub fn positions(self) -> impl Iterator<Item = usize> + Clone {
        ones(self.0)
    }

    /// The positions below `lines` that are not in this set.
    #[inline]
    pub fn complement(self, lines: usize) -> Self {
        debug_assert!(self.positions().all(|position| position < lines));
        Self(self.0 ^ Self::span(0..lines).0)
    }

    /// The set with these positions in the opposite order. Any others stay as they are.
    #[inline(always)]
    pub fn reversed(self, positions: Range<usize>) -> Self {
        let moved = self.0 & Self::span(positions.clone()).0;
        let turned =
            u32::from(moved.reverse_bits()) << positions.start >> (Self::CAPACITY - positions.end);
        Self(self.0 ^ moved | turned as u16)
    }
}

impl FromIterator<usize> for ParityLines {
    fn from_iter<I: IntoIterator<Item = usize>>(positions: I) -> Self {
        Self(positions.into_iter().fold(0, |set, position| set | 1 << position))
    }
}
