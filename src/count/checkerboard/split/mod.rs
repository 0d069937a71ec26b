//! A *split*: the terms with a given number of queens on each colour, reduced by symmetry.
//!
//! With `k` black queens in even rows, Re and Ce have `k` lines each, and Ro and Co have `k - n %
//! 2`. White fills the rest.
//!
//! The symmetries of the board permute the terms and keep their values. To use that, we put the
//! line sets in classes and the classes in order. Re *leads* a term if none of the term's other
//! three sets is in a later class. Only the terms that Re leads are computed, each weighted by the
//! number of terms that it stands for. `docs/checkerboard.md` proves the weights. The numbering of
//! the units depends on the ranks and the weights.
//!
//! Constraints break those symmetries. Then every term that they allow is computed, with weight
//! one.

mod constrained;

use super::{
    cases::Cases,
    mirror::{Mirror, bracelet, first_of_bracelet, tour},
    term::{ColumnPair, RankRange, RowPair, SetRank, SumTerm},
};
use crate::count::colours::{ByColour, Colour, Parity, ParityLines, possible_splits, queens};
use crate::count::squares::Squares;
use std::sync::Arc;

/// Weights are in thirds, because three of the four sets can tie for the lead.
pub(crate) const WEIGHT_SCALE: u128 = ONE as u128;
/// The weight of a term that stands for itself alone.
const ONE: u64 = 3;

/// About how many Re a band has, unless it is a bracelet. They share the lists made for each Ro.
pub(super) const BAND: usize = 16;

pub(super) struct Split {
    pub n: usize,
    pub k: usize,
    /// The sets that Re and Ce take, by rank.
    even_sets: Vec<ParityLines>,
    /// The sets that Ro and Co take, by rank.
    odd_sets: Vec<ParityLines>,
    /// For each rank of an even set, the ranks of its class.
    classes: Vec<RankRange>,
    /// The ranks that Re takes, in bands. Each band is in increasing order.
    pub bands: Vec<Vec<SetRank>>,
    /// The ranks that Ro takes, in the order of visiting. Without constraints they increase.
    pub tour: Vec<SetRank>,
    pub cases: Arc<Cases>,
    /// Under constraints, the ranks that Ce and Co take, which then do not depend on Re.
    columns: Option<ColumnPair<RankRange>>,
}

impl Split {
    /// Every split that can hold a solution, up to a mirror.
    pub fn all(n: usize) -> Vec<Self> {
        // Mirroring an even board takes k to n / 2 - k.
        let is_kept = |&k: &usize| n % 2 == 1 || 4 * k >= n;
        possible_splits(n).filter(is_kept).map(|k| Self::new(n, k)).collect()
    }

    pub fn new(n: usize, k: usize) -> Self {
        let split = match Parity::of(n) {
            Parity::Even => Self::of_even_board(n, k),
            Parity::Odd => Self::of_odd_board(n, k),
        };
        let even_ranks = || split.ranks(Parity::Even).iter();
        debug_assert!(even_ranks().all(|rank| split.class(rank).contains(rank)));
        debug_assert_eq!(split.bands.concat().len(), split.even_sets.len());
        debug_assert!(split.tour.is_sorted() && split.bands.iter().all(|band| band.is_sorted()));
        split
    }

    /// On an even board a class is a bracelet, so that the two mirrors never change a term's
    /// weight. When the colours have equally many queens, the class also holds each set's
    /// complement, which we call its *twin*.
    fn of_even_board(n: usize, k: usize) -> Self {
        let lines = n / 2;
        let twin = |set: ParityLines| if 2 * k == lines { set.complement(lines) } else { set };
        // Each class as its one or two bracelets, found at its smallest set.
        let mut ordered = Vec::new();
        for set in ParityLines::all_of_size(k, lines) {
            if first_of_bracelet(n, set) == set && set <= first_of_bracelet(n, twin(set)) {
                let mut bracelets = vec![bracelet(n, set), bracelet(n, twin(set))];
                bracelets.dedup();
                ordered.push(bracelets);
            }
        }
        // Large classes come first. Terms whose sets tie are computed more than once, and that
        // costs least in the first classes, which lead the fewest terms.
        ordered.sort_by_cached_key(|class| usize::MAX - class.concat().len());

        let (mut sets, mut classes, mut bands, mut toured) = (vec![], vec![], vec![], vec![]);
        for bracelets in ordered {
            let members = bracelets.concat();
            let ranks = RankRange::from(sets.len()..sets.len() + members.len());
            // The sets that Ro takes come first, and then their twins.
            let path = tour(n, &members, &twin);
            toured.extend(ranks.iter().take(path.len()));
            sets.extend(&path);
            sets.extend(path.iter().map(|&set| twin(set)).filter(|set| !path.contains(set)));
            debug_assert_eq!(SetRank(sets.len()), ranks.end, "each member has one rank");
            classes.resize(sets.len(), ranks);
            bands.extend(bracelets.iter().map(|bracelet| {
                ranks.iter().filter(|&SetRank(rank)| bracelet.contains(&sets[rank])).collect()
            }));
        }
        let (cases, columns) = (unconstrained(n), None);
        Self {
            n,
            k,
            even_sets: sets.clone(),
            odd_sets: sets,
            classes,
            bands,
            tour: toured,
            cases,
            columns,
        }
    }

    /// On an odd board, Re and Ce take only the smaller of a set and its reversal, and each such
    /// set is a class of its own. Ro and Co take every set, and have no class.
    fn of_odd_board(n: usize, k: usize) -> Self {
        let lines = Parity::Even.lines(n);
        let is_smaller = |set: &ParityLines| *set <= set.reversed(0..lines);
        let even_sets = Vec::from_iter(ParityLines::all_of_size(k, lines).filter(is_smaller));
        let odd_sets = Vec::from_iter(ParityLines::all_of_size(k - 1, Parity::Odd.lines(n)));
        let every_rank = |sets: &[ParityLines]| Vec::from_iter((0..sets.len()).map(SetRank));
        Self {
            n,
            k,
            classes: (0..even_sets.len()).map(|rank| RankRange::from(rank..rank + 1)).collect(),
            bands: every_rank(&even_sets).chunks(BAND).map(Vec::from).collect(),
            tour: every_rank(&odd_sets),
            even_sets,
            odd_sets,
            cases: unconstrained(n),
            columns: None,
        }
    }

    /// Puts every set in one class, so that a test can reach any term.
    #[cfg(test)]
    pub fn without_symmetry(mut self) -> Self {
        let all = self.ranks(Parity::Even);
        self.classes.fill(all);
        self
    }

    pub fn queens(&self) -> ByColour<usize> {
        queens(self.n, self.k)
    }

    #[inline(always)]
    fn sets(&self, parity: Parity) -> &[ParityLines] {
        match parity {
            Parity::Even => &self.even_sets,
            Parity::Odd => &self.odd_sets,
        }
    }

    pub fn ranks(&self, parity: Parity) -> RankRange {
        RankRange::from(0..self.sets(parity).len())
    }

    /// The lines that black fills, when its set of that parity has this rank.
    #[inline(always)]
    pub fn set(&self, parity: Parity, SetRank(rank): SetRank) -> ParityLines {
        self.sets(parity)[rank]
    }

    /// The ranks in the class of an even set. On an even board the odd sets have the same classes.
    #[inline(always)]
    pub fn class(&self, SetRank(rank): SetRank) -> RankRange {
        self.classes[rank]
    }

    /// The ranks of Ce and Co in the terms that this Re leads.
    pub fn reach(&self, re: SetRank) -> ColumnPair<RankRange> {
        if let Some(columns) = self.columns {
            return columns;
        }
        let led = self.ranks(Parity::Even).below(self.class(re).end);
        match Parity::of(self.n) {
            Parity::Even => ColumnPair { even: led, odd: led },
            Parity::Odd => ColumnPair { even: led, odd: self.ranks(Parity::Odd) },
        }
    }

    /// The stretch of the tour that Ro takes with this Re.
    pub fn toured(&self, re: SetRank) -> &[SetRank] {
        let is_led = |&ro: &SetRank| self.columns.is_some() || self.reach(re).odd.contains(ro);
        &self.tour[..self.tour.partition_point(is_led)]
    }

    /// Whether the two mirrors keep this colour's tallies.
    pub fn is_mirrored(&self, colour: Colour) -> bool {
        Mirror::exist_on(self.n) && self.cases.is_free[colour]
    }

    /// The mirror that takes one Ro to another, if there is one.
    pub fn mirror_between(&self, from: SetRank, to: SetRank) -> Option<Mirror> {
        let [from, to] = [from, to].map(|ro| self.set(Parity::Odd, ro));
        let leads_there = |mirror: &Mirror| mirror.apply(self.n, Parity::Odd, from) == to;
        Mirror::exist_on(self.n).then(|| Mirror::BOTH.into_iter().find(leads_there)).flatten()
    }

    /// The colour whose tallies are the same in this task and in its image under a mirror.
    pub fn preserved(&self, mirror: Mirror, task: RowPair<SetRank>) -> Colour {
        let kept = mirror.kept_parity();
        mirror.preserves(self.n, self.set(kept, task[kept]))
    }

    /// Cuts some ranks of Co into two ranges, within each of which Co does not affect the weight.
    #[inline(always)]
    pub fn equal_weight_ranges(&self, re: SetRank, co: RankRange) -> [RankRange; 2] {
        co.cut_at(if self.n.is_multiple_of(2) && self.columns.is_none() {
            self.class(re).start
        } else {
            co.end
        })
    }

    /// How many terms a kept term stands for, in units of 1 / [`WEIGHT_SCALE`].
    #[inline(always)]
    pub fn weight(&self, term @ SumTerm { rows, columns }: SumTerm) -> u64 {
        if self.columns.is_some() {
            return ONE;
        }
        let reach = || self.reach(rows.even);
        debug_assert!(reach().contains(columns) && reach().odd.contains(rows.odd), "{term}");
        let class = self.class(rows.even);
        let ties = |rank: SetRank| rank >= class.start;
        match Parity::of(self.n) {
            Parity::Even => {
                // Four symmetries keep the colours. If t sets tie for the lead, then t of the
                // term's four images are computed, so each has weight 4 / t.
                const SHARES: [u64; 4] = [4 * ONE, 4 * ONE / 2, 4 * ONE / 3, 4 * ONE / 4];
                let rivals = [rows.odd, columns.even, columns.odd];
                let share = SHARES[rivals.into_iter().filter(|&rank| ties(rank)).count()];
                // The other four symmetries swap the colours, which doubles the weight unless n =
                // 0.
                let colourings = if self.n == 0 { 1 } else { 2 };
                colourings * share
            }
            Parity::Odd => {
                let reversals = |rank: SetRank| {
                    let set = self.set(Parity::Even, rank);
                    if set == set.reversed(0..Parity::Even.lines(self.n)) { 1 } else { 2 }
                };
                let transposes = if ties(columns.even) { 1 } else { 2 };
                reversals(rows.even) * reversals(columns.even) * transposes * ONE
            }
        }
    }
}

fn unconstrained(n: usize) -> Arc<Cases> {
    Arc::new(Cases::one(Squares::all(n)))
}
