//! One way to split the queens between the colours, and its symmetry.
//!
//! With `k` black queens in even rows, the black queens fill even rows Re and even columns Ce,
//! `k` of each, and odd rows Ro and odd columns Co, `k - n % 2` of each. White fills the rest.
//! A *task* is one (Re, Ro), and a *cell* of it is one (Ce, Co). Sets are named by their rank.
//!
//! The symmetries of the board permute the cells. Those where Re leads are kept, and weighted by
//! the size of their orbit. The ranks and weights are part of the journals' numbering, and
//! `docs/checkerboard.md` proves them.

use super::{
    lattice::{all_lines, line_count, reversed, subsets},
    mirror::{bracelet, tour},
};
use std::{cmp::Reverse, collections::BTreeSet, ops::Range};

/// Weights are in thirds, because three of the four sets can tie for the lead.
pub(in crate::count) const WEIGHT_SCALE: u128 = 3;

/// On an odd board, this many Re share each list of queries.
const ODD_BAND: usize = 16;

pub(super) struct Split {
    pub n: usize,
    pub k: usize,
    /// By parity, the line sets in rank order.
    pub sets: [Vec<u32>; 2],
    /// For each rank of an even set, the ranks that tie with it.
    ties: Vec<Range<usize>>,
    /// The ranks that Re takes, in groups that are indexed together.
    pub bands: Vec<Vec<usize>>,
    /// The ranks that Ro takes, rising.
    pub tour: Vec<usize>,
}

impl Split {
    /// Every split that can hold a solution, up to a mirror.
    pub fn all(n: usize) -> Vec<Self> {
        let even = line_count(n, 0);
        let least = if n.is_multiple_of(2) { even.div_ceil(2) } else { 1 };
        let possible =
            |&k: &usize| queens(n, k).into_iter().all(|queens| one_colour_holds(n, queens));
        (least..=even).filter(possible).map(|k| Self::new(n, k)).collect()
    }

    pub fn new(n: usize, k: usize) -> Self {
        if n.is_multiple_of(2) { Self::even(n, k) } else { Self::odd(n, k) }
    }

    /// The sets of one bracelet tie, so that the two mirrors never change a cell's weight. When
    /// the colours have equally many queens, a set also ties with its complement, its *twin*.
    fn even(n: usize, k: usize) -> Self {
        let twin = |set: u32| if 4 * k == n { set ^ all_lines(n, 0) } else { set };
        let class = |set: u32| BTreeSet::from([bracelet(n, set), bracelet(n, twin(set))]);
        let classes: BTreeSet<_> = subsets(n / 2, k).map(class).collect();
        let mut classes: Vec<Vec<Vec<u32>>> = classes.into_iter().map(Vec::from_iter).collect();
        // Ties are computed more than once, and the last ranks have the most cells.
        classes.sort_by_key(|bracelets| Reverse(bracelets.concat().len()));

        let (mut sets, mut ties, mut bands, mut toured) = (vec![], vec![], vec![], vec![]);
        for bracelets in classes {
            let (first, members) = (sets.len(), bracelets.concat());
            let path = tour(n, &members, twin);
            toured.extend(first..first + path.len());
            sets.extend(&path);
            sets.extend(path.iter().map(|&set| twin(set)).filter(|set| !path.contains(set)));
            ties.resize(sets.len(), first..sets.len());
            let ranks = |bracelet: &Vec<u32>| {
                (first..sets.len()).filter(|&rank| bracelet.contains(&sets[rank])).collect()
            };
            bands.extend(bracelets.iter().map(ranks));
        }
        Self { n, k, sets: [sets.clone(), sets], ties, bands, tour: toured }
    }

    /// Re and Ce are each the smaller of a set and its reversal, and no two sets tie.
    fn odd(n: usize, k: usize) -> Self {
        let lines = line_count(n, 0);
        let even: Vec<u32> = subsets(lines, k).filter(|&set| set <= reversed(set, lines)).collect();
        let odd: Vec<u32> = subsets(lines - 1, k - 1).collect();
        let ranks = Vec::from_iter(0..even.len());
        let ties = ranks.iter().map(|&rank| rank..rank + 1).collect();
        let bands = ranks.chunks(ODD_BAND).map(Vec::from).collect();
        Self { n, k, tour: (0..odd.len()).collect(), sets: [even, odd], ties, bands }
    }

    /// Makes every set tie, so that a test can reach any cell.
    #[cfg(test)]
    pub fn without_symmetry(mut self) -> Self {
        self.ties.fill(0..self.sets[0].len());
        self
    }

    /// How many queens are black, and how many white.
    pub fn queens(&self) -> [usize; 2] {
        queens(self.n, self.k)
    }

    /// With Re at the rank `re`: how many ranks Ce takes, and how many Ro and Co take.
    pub fn reach(&self, re: usize) -> [usize; 2] {
        let even = self.ties[re].end;
        [even, if self.n % 2 == 1 { self.sets[1].len() } else { even }]
    }

    /// The ranks of Co below this one have the same weight, and so do those from it up.
    pub fn first_tie(&self, re: usize) -> usize {
        if self.n % 2 == 1 { self.sets[1].len() } else { self.ties[re].start }
    }

    /// How many cells, in thirds, the cell with these ranks of Re, Ro, Ce and Co stands for.
    #[inline(always)]
    pub fn weight(&self, [re, ro, ce, co]: [usize; 4]) -> u64 {
        let ties = |rank: usize| usize::from(rank >= self.ties[re].start);
        if self.n % 2 == 1 {
            let images = |rank: usize| {
                let set = self.sets[0][rank];
                if set == reversed(set, line_count(self.n, 0)) { 1 } else { 2 }
            };
            return images(re) * images(ce) * [6, 3][ties(ce)];
        }
        // The mirror of the columns swaps the colours, unless there are no cells to colour.
        let colourings = if self.n == 0 { 1 } else { 2 };
        colourings * [12, 6, 4, 3][ties(ro) + ties(ce) + ties(co)]
    }
}

fn queens(n: usize, k: usize) -> [usize; 2] {
    let black = 2 * k - n % 2;
    [black, n - black]
}

/// Whether `queens` queens can stand on one colour, by their sum of squares.
///
/// Diagonals of one colour are two apart, so distinct ones force a sum of X² of at least
/// 2q(q² - 1)/3 on the rows or the columns, and the outermost lines may not have that much.
fn one_colour_holds(n: usize, queens: usize) -> bool {
    let outermost: usize = (0..queens).map(|i| (n - 1 - i / 2 * 2).pow(2)).sum();
    2 * queens * (queens * queens).saturating_sub(1) / 3 <= outermost
}
