//! Lets one count of a colour serve several Ce.
//!
//! Attacks do not depend on where the board ends. So a colour's tally stays the same if all its
//! columns are shifted by an even number, or mirrored about an even column. Among the Ce that such
//! moves exchange, the colour's even columns can be held still, while the board's odd columns slide
//! past them. One count over all those odd columns, a *window*, then holds the tallies of each Ce.
//! Each further column of a window costs about half as much as a count of its own.

use crate::count::colours::{Parity, ParityLines};

/// A wider window would seldom be needed.
const MOST_EXTRA_COLUMNS: usize = 2;

/// How many more odd columns than the board a window can have.
pub(super) fn most_extra_columns(n: usize) -> usize {
    MOST_EXTRA_COLUMNS.min(ParityLines::CAPACITY - Parity::Odd.lines(n))
}

/// Where the board's odd columns lie in a window.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct View {
    is_mirrored: bool,
    shift: usize,
}

impl View {
    /// The window's columns for these odd columns of the board.
    #[inline]
    pub fn apply(self, n: usize, set: ParityLines) -> ParityLines {
        let turned = if self.is_mirrored { set.reversed(0..Parity::Odd.lines(n)) } else { set };
        turned.raised(self.shift)
    }
}

/// One count of a colour.
#[derive(Clone, Debug)]
pub(super) struct Window {
    /// The even columns that the colour fills.
    pub even_columns: ParityLines,
    /// How many more odd columns it has than the board.
    pub extra_columns: usize,
    /// One for each Ce that it serves.
    pub views: Vec<View>,
}

impl Window {
    /// The count that serves only the Ce for which the colour fills these columns.
    pub fn alone(even_columns: ParityLines) -> Self {
        Self { even_columns, extra_columns: 0, views: vec![View::default()] }
    }

    /// The count that serves the first of these sets of even columns, and as many of those that
    /// follow it as it can.
    pub fn widest(n: usize, sets: &[ParityLines]) -> Self {
        let Some(first) = sets[0].extent() else { return Self::alone(sets[0]) };
        let shape = sets[0].lowered(first.start);
        // A set's *margin* is the number of odd columns on the side where its shape starts.
        let (mut least, mut most, mut margins) = (first.start, first.start, Vec::new());
        for &set in sets {
            let extent = set.extent().expect("the sets are equally large");
            let as_it_is = (false, extent.start, set);
            let mirrored =
                (true, Parity::Odd.lines(n) + 1 - extent.end, set.reversed(extent.clone()));
            let extra_columns = |margin: usize| most.max(margin) - least.min(margin);
            let fits = |&(_, margin, turned): &(bool, usize, ParityLines)| {
                turned.lowered(extent.start) == shape
                    && extra_columns(margin) <= most_extra_columns(n)
                    && margin + extent.len() <= ParityLines::CAPACITY
            };
            let ways = [as_it_is, mirrored].into_iter().filter(fits);
            let Some((is_mirrored, margin, _)) = ways.min_by_key(|way| extra_columns(way.1)) else {
                break;
            };
            (least, most) = (least.min(margin), most.max(margin));
            margins.push((is_mirrored, margin));
        }
        let view = |(is_mirrored, margin)| View { is_mirrored, shift: most - margin };
        Self {
            even_columns: shape.raised(most),
            extra_columns: most - least,
            views: margins.into_iter().map(view).collect(),
        }
    }
}
