//! Two mirrors of the rows that each leave one colour's tallies unchanged.
//!
//! Queens do not care where the board ends. On an even board, take the first or the last row out
//! and turn the other n - 1 upside down. Every row keeps its parity, so the colour that has no
//! queen in the row left out has exactly as many placements as before, on every set of columns.
//!
//! So when tasks are visited by these mirrors in turn, each step computes one colour and inherits
//! the other. A colour of q queens is computed for only about q / n of the tasks.

use super::{colour::Colour, lattice::reversed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mirror {
    /// Row r goes to n - r, and row 0 stays.
    KeepingFirst,
    /// Row r goes to n - 2 - r, and row n - 1 stays.
    KeepingLast,
}

impl Mirror {
    pub const BOTH: [Self; 2] = [Self::KeepingFirst, Self::KeepingLast];

    /// The image of a set of rows of one parity, on a board of even size `n`.
    pub fn apply(self, n: usize, parity: usize, set: u32) -> u32 {
        let (lines, last) = (n / 2, (n / 2).saturating_sub(1));
        match (self, parity) {
            (Self::KeepingFirst, 0) => set & 1 | reversed(set >> 1, last) << 1,
            (Self::KeepingLast, 1) => set & 1 << last | reversed(set, last),
            _ => reversed(set, lines),
        }
    }

    /// The colour whose tallies are unchanged, when black fills these even and odd rows.
    pub fn preserves(self, n: usize, [even, odd]: [u32; 2]) -> Colour {
        let kept_row = match self {
            Self::KeepingFirst => even,
            Self::KeepingLast => odd >> (n / 2 - 1),
        };
        if kept_row & 1 == 1 { Colour::White } else { Colour::Black }
    }
}

/// All that the two mirrors make of a set: its rotations and their reversals, in numerical order.
pub(super) fn bracelet(n: usize, set: u32) -> Vec<u32> {
    let mirrors = Mirror::BOTH.into_iter().cycle().take(n);
    let images = mirrors.scan(set, |set, mirror| {
        *set = mirror.apply(n, 0, *set);
        Some(*set)
    });
    let mut sets: Vec<u32> = images.chain([set]).collect();
    sets.sort_unstable();
    sets.dedup();
    sets
}

/// Orders sets of odd rows so that as many as possible are the mirror image of the one before.
/// Of a set and its `twin`, only one is taken.
pub(super) fn tour(n: usize, sets: &[u32], twin: impl Fn(u32) -> u32) -> Vec<u32> {
    let mut tour: Vec<u32> = Vec::new();
    loop {
        let path_from = |(mut set, first_mirror): (u32, usize)| {
            let mut path: Vec<u32> = Vec::new();
            while !tour.iter().chain(&path).any(|&seen| seen == set || seen == twin(set)) {
                path.push(set);
                set = Mirror::BOTH[(first_mirror + path.len() + 1) % 2].apply(n, 1, set);
            }
            path
        };
        let starts = sets.iter().flat_map(|&set| [(set, 0), (set, 1)]);
        match starts.map(path_from).min_by_key(|path| std::cmp::Reverse(path.len())) {
            Some(longest) if !longest.is_empty() => tour.extend(longest),
            _ => return tour,
        }
    }
}
