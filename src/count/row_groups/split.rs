//! The terms with one k, reduced by symmetry and cut into tiles.
//!
//! The line sets have *ranks*, and a term is computed only if Re *leads* it: no other set that a
//! symmetry can put in the place of Re has a higher rank. The ranks are those of white's groups, so
//! a tile needs all the Re of its group or none. `docs/row-groups.md` proves the weights. The
//! numbering of the units depends on all that is here.

use super::{
    cover::{Cover, Group},
    kernel::Labels,
    windows::most_extra_columns,
};
use crate::count::colours::{ByColour, Colour, Parity, ParityLines, black_lines, possible_splits};
use std::mem::replace;

/// Weights are in thirds, because three of the four sets can tie for the lead.
pub(crate) const WEIGHT_SCALE: u128 = 3;

/// Some line sets, with the least of their ranks.
pub(super) struct Ranked<T> {
    pub rank: usize,
    pub value: T,
}

impl<T> Ranked<T> {
    /// Those of some others, which are in order of rank, that have a set that this one leads.
    pub fn leads<'a, U>(&self, others: &'a [Ranked<U>]) -> &'a [Ranked<U>] {
        &others[..others.partition_point(|other| other.rank <= self.rank)]
    }
}

pub(super) struct Split {
    pub n: usize,
    pub k: usize,
    /// By the bits of a set of even lines that black fills.
    ranks: Vec<u16>,
    /// Groups of the rows that each colour fills on the lattice with the odd columns, in order of
    /// rank. Black's members are Ro, and white's are the complements of Re.
    pub groups: ByColour<Vec<Ranked<Group>>>,
    /// The Ce, in walks along which each colour's columns often keep their shape. In order of rank.
    pub walks: Vec<Ranked<Vec<ParityLines>>>,
    /// Every Co.
    pub odd_columns: Vec<ParityLines>,
    /// For each colour, by the number of extra columns of a window.
    pub labels: ByColour<Vec<Labels>>,
}

impl Split {
    /// The values of k that can hold a solution, up to a mirror. On an even board that takes k to
    /// n / 2 - k, and white is made the crowded colour because it has the better groups.
    pub fn all_k(n: usize) -> impl Iterator<Item = usize> {
        possible_splits(n).filter(move |&k| n % 2 == 1 || 4 * k <= n)
    }

    pub fn new(n: usize, k: usize) -> Self {
        let (odd_lines, black) = (Parity::Odd.lines(n), black_lines(n, k, Parity::Odd));
        let labels = |size| {
            let widths = odd_lines..=odd_lines + most_extra_columns(n);
            widths.map(|width| Labels::new(size, width, odd_lines)).collect()
        };
        let mut split = Self {
            n,
            k,
            ranks: vec![0; 1 << Parity::Even.lines(n)],
            groups: ByColour::default(),
            walks: Vec::new(),
            odd_columns: ParityLines::all_of_size(black, odd_lines).collect(),
            labels: ByColour { black: labels(black), white: labels(odd_lines - black) },
        };
        split.rank_by_white_groups();
        (split.groups.black, split.walks) = (split.black_groups(), split.walks());
        split
    }

    pub fn is_even(&self) -> bool {
        self.n.is_multiple_of(2)
    }

    /// Every set of this parity that black can fill.
    pub fn sets(&self, parity: Parity) -> impl Iterator<Item = ParityLines> + use<> {
        ParityLines::all_of_size(black_lines(self.n, self.k, parity), parity.lines(self.n))
    }

    /// The mirror image of a set of even lines, with each line's parity kept: line i goes to
    /// n - 1 - i on an odd board. On an even one it goes to n - i, and line 0 stays.
    pub fn image(&self, set: ParityLines) -> ParityLines {
        let lines = Parity::Even.lines(self.n);
        set.reversed(usize::from(self.is_even()).min(lines)..lines)
    }

    /// The set that takes the place of Re when a mirror swaps the colours and keeps k. If there is
    /// no such mirror, this is the set itself.
    fn counterpart(&self, set: ParityLines) -> ParityLines {
        if 4 * self.k == self.n { set.complement(self.n / 2) } else { set }
    }

    /// The rank of a set that black fills. On an odd board no symmetry moves the odd lines, so they
    /// never outrank Re.
    pub fn rank(&self, parity: Parity, set: ParityLines) -> usize {
        match parity {
            Parity::Even => self.ranks[set.bits() as usize].into(),
            Parity::Odd if self.is_even() => self.rank(Parity::Even, set.reversed(0..self.n / 2)),
            Parity::Odd => 0,
        }
    }

    /// Covers one of each set's twins, and gives all the twins of a group's members one rank.
    fn rank_by_white_groups(&mut self) {
        let (n, mut cover) = (self.n, Cover::new(self.n, Parity::Even));
        let swapped = |set| Colour::White.share(n, Parity::Even, set);
        let mut sets = Vec::from_iter(self.sets(Parity::Even).map(|set| (swapped(set), 1.0)));
        // Outer sets go first, while they still have a choice of cores.
        sets.sort_by(|a, b| cover.cost(b.0).total_cmp(&cover.cost(a.0)));
        let twins =
            |set| [self.image(set), self.counterpart(set), self.counterpart(self.image(set))];
        let mut groups = cover.groups(&sets, &twins);
        // The higher its rank, the more terms a group leads. The first that were made are fullest.
        groups.reverse();

        let (mut ranks, mut ranked) = (self.ranks.clone(), Vec::new());
        for (rank, group) in groups.into_iter().enumerate() {
            for set in group.members.iter().flat_map(|&set| twins(set).into_iter().chain([set])) {
                ranks[swapped(set).bits() as usize] = rank as u16;
            }
            // On an even board the image of a term is no term, so Re takes the images too.
            let is_apart =
                |&set: &ParityLines| ![set, self.counterpart(set)].contains(&self.image(set));
            let members = group.members.iter().copied().filter(is_apart).map(|set| self.image(set));
            let images = Group { core: self.image(group.core), members: members.collect() };
            ranked.push(Ranked { rank, value: group });
            if self.is_even() && !images.members.is_empty() {
                ranked.push(Ranked { rank, value: images });
            }
        }
        (self.ranks, self.groups.white) = (ranks, ranked);
    }

    /// Covers every Ro. A group is computed for each Re that leads any of its members, so members
    /// should be close in rank.
    fn black_groups(&self) -> Vec<Ranked<Group>> {
        let mut cover = Cover::new(self.n, Parity::Odd);
        let rank = |set| self.rank(Parity::Odd, set);
        let mut sets = Vec::from_iter(self.sets(Parity::Odd));
        sets.sort_by(|&a, &b| rank(a).cmp(&rank(b)).then(cover.cost(b).total_cmp(&cover.cost(a))));
        let ranks = self.groups.white.last().map_or(1, |last| last.rank + 1);
        let usage = |set| {
            let outranked = rank(set) as f64 / ranks as f64;
            (set, 1.0 - outranked * outranked)
        };
        let groups = cover.groups(&Vec::from_iter(sets.into_iter().map(usage)), &|set| [set; 3]);
        groups
            .into_iter()
            .map(|group| Ranked { rank: rank(group.members[0]), value: group })
            .collect()
    }

    /// Each move of a walk takes the first even line to the end, or on an even board is one of
    /// the two mirrors that make up that move. Either way, a colour that lacks the line is only
    /// shifted or mirrored.
    fn walks(&self) -> Vec<Ranked<Vec<ParityLines>>> {
        let lines = Parity::Even.lines(self.n);
        let (mut is_taken, mut walks) = (vec![false; 1 << lines], Vec::new());
        for mut set in self.sets(Parity::Even) {
            let mut walk = Vec::new();
            for _ in 0..lines.max(1) {
                let rest_mirrored = set.reversed(lines.min(1)..lines);
                for set in [set, rest_mirrored].into_iter().take(if self.is_even() { 2 } else { 1 })
                {
                    // On an odd board, Ce takes only one of a set and its image.
                    let name = if self.is_even() { set } else { set.min(self.image(set)) };
                    if !replace(&mut is_taken[name.bits() as usize], true) {
                        walk.push(set);
                    }
                }
                set = rest_mirrored.reversed(0..lines);
            }
            let rank = walk.iter().map(|&set| self.rank(Parity::Even, set)).min();
            walks.extend(rank.map(|rank| Ranked { rank, value: walk }));
        }
        walks.sort_by_key(|walk| walk.rank);
        walks
    }

    /// How many terms a computed term stands for, in thirds. `co_ties` tells whether Co has the rank
    /// of Re.
    pub fn weight(&self, [re, ro, ce]: [ParityLines; 3], co_ties: bool) -> u128 {
        let lead = self.rank(Parity::Even, re);
        let ce_ties = self.rank(Parity::Even, ce) == lead;
        if self.is_even() {
            // Four symmetries keep the colours. If t sets tie for the lead, then t of the term's
            // four images are computed. The other four symmetries swap the colours, unless n = 0.
            let ties = [true, self.rank(Parity::Odd, ro) == lead, ce_ties, co_ties];
            let symmetries = if self.n == 0 { 4 } else { 8 };
            WEIGHT_SCALE * symmetries / ties.into_iter().map(u128::from).sum::<u128>()
        } else {
            let images = |set| if self.image(set) == set { 1 } else { 2 };
            WEIGHT_SCALE * images(re) * images(ce) * if ce_ties { 1 } else { 2 }
        }
    }
}
