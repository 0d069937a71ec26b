//! Two mirrors that each leave one colour's tallies unchanged.
//!
//! Attacks do not depend on where the board ends. On an even board, leave out the first or the last
//! row, and turn the other n - 1 upside down. Every row keeps its parity. So the colour with no
//! queen in the row that was left out has exactly as many placements as before, on every set of
//! columns. The same holds with rows and columns exchanged.
//!
//! Tasks are visited by applying these mirrors in turn, so each step computes one colour and
//! inherits the other. A colour of q queens is computed for only about q / n of the tasks.

use crate::count::colours::{Colour, Parity, ParityLines, pair};
use std::{cmp::Reverse, iter::successors};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mirror {
    /// Line i goes to n - i, and line 0 stays.
    KeepingFirst,
    /// Line i goes to n - 2 - i, and line n - 1 stays.
    KeepingLast,
}

pair! {
    /// One value for each mirror.
    struct ByMirror[Mirror] { keeping_first: KeepingFirst, keeping_last: KeepingLast }
}

impl Mirror {
    pub const BOTH: [Self; 2] = [Self::KeepingFirst, Self::KeepingLast];

    /// Whether the mirrors keep every line's parity, and have a line to leave out.
    pub fn exist_on(n: usize) -> bool {
        n > 0 && n.is_multiple_of(2)
    }

    /// The mirror whose unmoved line has this parity.
    pub fn keeping(parity: Parity) -> Self {
        match parity {
            Parity::Even => Self::KeepingFirst,
            Parity::Odd => Self::KeepingLast,
        }
    }

    /// The parity of the line that stays.
    pub fn kept_parity(self) -> Parity {
        match self {
            Self::KeepingFirst => Parity::Even,
            Self::KeepingLast => Parity::Odd,
        }
    }

    fn other(self) -> Self {
        Self::keeping(self.kept_parity().other())
    }

    /// The image of a set of lines of one parity.
    #[inline]
    pub fn apply(self, n: usize, parity: Parity, set: ParityLines) -> ParityLines {
        debug_assert!(n.is_multiple_of(2));
        let lines = parity.lines(n);
        set.reversed(match (self, parity) {
            (Self::KeepingFirst, Parity::Even) => 1..lines,
            (Self::KeepingLast, Parity::Odd) => 0..lines.saturating_sub(1),
            _ => 0..lines,
        })
    }

    /// The colour whose tallies are unchanged: the one with no queen on the line that stays.
    /// `black` is the set that black fills among the lines of the [kept parity](Self::kept_parity).
    pub fn preserves(self, n: usize, black: ParityLines) -> Colour {
        debug_assert!(Self::exist_on(n));
        let kept = match self {
            Self::KeepingFirst => 0,
            Self::KeepingLast => Parity::Odd.lines(n) - 1,
        };
        if black.contains(kept) { Colour::White } else { Colour::Black }
    }
}

/// The images of a set under the two mirrors in turn, starting with itself. Some come twice.
fn images(n: usize, set: ParityLines) -> impl Iterator<Item = ParityLines> {
    let step = move |&(set, mirror): &(ParityLines, Mirror)| {
        Some((mirror.apply(n, Parity::Even, set), mirror.other()))
    };
    // Two steps rotate the n / 2 lines by one, so n steps come back to the start.
    successors(Some((set, Mirror::KeepingFirst)), step).map(|(set, _)| set).take(n + 1)
}

/// A set's *bracelet*, in increasing order: its rotations and their reversals. These are all the
/// sets that the two mirrors can take it to.
pub(super) fn bracelet(n: usize, set: ParityLines) -> Vec<ParityLines> {
    let mut sets = Vec::from_iter(images(n, set));
    sets.sort_by_cached_key(|set| set.bits() as usize);
    sets.dedup();
    sets
}

pub(super) fn first_of_bracelet(n: usize, set: ParityLines) -> ParityLines {
    images(n, set).fold(set, ParityLines::min)
}

/// Orders up to 64 sets of odd rows so that many are the mirror image of the one before: it
/// repeatedly appends the longest path of mirror steps through sets that are not yet taken. Of a
/// set and its `twin`, only one is taken.
pub(super) fn tour(
    n: usize,
    sets: &[ParityLines],
    twin: &dyn Fn(ParityLines) -> ParityLines,
) -> Vec<ParityLines> {
    let index_of = |set| sets.iter().position(|&other| other == set);
    let images_of = |&set| ByMirror::from_fn(|mirror| index_of(mirror.apply(n, Parity::Odd, set)));
    let images = Vec::from_iter(sets.iter().map(images_of));
    let twins = Vec::from_iter(sets.iter().map(|&set| index_of(twin(set))));
    // Returns the path, and `taken` with a further bit for each of its sets and their twins.
    let path_from = |start: usize, mut mirror: Mirror, mut taken: u64| {
        let (mut path, mut next) = (Vec::new(), Some(start));
        while let Some(at) = next.filter(|&at| taken >> at & 1 == 0) {
            path.push(sets[at]);
            taken |= 1 << at | 1 << twins[at].unwrap_or(at);
            (next, mirror) = (images[at][mirror], mirror.other());
        }
        (path, taken)
    };
    let (mut tour, mut taken) = (Vec::new(), 0);
    loop {
        let paths = (0..2 * sets.len()).map(|i| path_from(i / 2, Mirror::BOTH[i % 2], taken));
        // Of the longest paths this takes the first. The numbering of the units depends on that.
        match paths.min_by_key(|(path, _)| Reverse(path.len())) {
            Some((path, now_taken)) if !path.is_empty() => {
                tour.extend(path);
                taken = now_taken;
            }
            _ => return tour,
        }
    }
}
