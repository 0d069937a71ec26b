//! Cuts row sets into groups, whose members share all but two rows.
//!
//! A group costs the kernel about the same however many members it has, and more if its core has
//! outer rows, which attack fewer cells and so leave more placements. So this is a weighted set
//! cover, and it is solved greedily.
//!
//! The numbering of the units depends on every choice made here. The floats are only added,
//! multiplied and divided, which gives the same bits on every CPU.

use crate::{
    count::colours::{Parity, ParityLines},
    simd::COUNTERS,
};

pub(super) struct Group {
    /// The rows that all members have. A set of fewer than two rows is alone, and is its own core.
    pub core: ParityLines,
    pub members: Vec<ParityLines>,
}

/// The row sets of one parity that still lack a group.
pub(super) struct Cover {
    rows: ParityLines,
    /// By the bits of a core, its [`cost`](Self::cost).
    costs: Vec<f64>,
    /// By the bits of a set, its place in the order of covering and the worth of covering it.
    waiting: Vec<Option<(usize, f64)>>,
}

impl Cover {
    pub fn new(n: usize, parity: Parity) -> Self {
        let mut costs = vec![1.0];
        for position in 0..parity.lines(n) {
            let outwards = (2 * parity.line(position) + 1).abs_diff(n) as f64 / n as f64;
            let with_row = costs.iter().map(|cost| cost * (1.0 + outwards * outwards / 2.0));
            costs.extend(Vec::from_iter(with_row));
        }
        Self { rows: ParityLines::all(parity.lines(n)), waiting: vec![None; costs.len()], costs }
    }

    /// The kernel's time for a core, relative to other cores of its size. Measured at n = 25 and 29,
    /// a row at the edge costs 1.2 to 2.1 times as much as a central one.
    pub fn cost(&self, core: ParityLines) -> f64 {
        self.costs[core.bits() as usize]
    }

    /// Gives each set that is still waiting, in this order, its best group. Each comes with how
    /// often it is needed. A set's `twins` can stand in for it, so only one of them gets a group.
    pub fn groups(
        &mut self,
        sets: &[(ParityLines, f64)],
        twins: &dyn Fn(ParityLines) -> [ParityLines; 3],
    ) -> Vec<Group> {
        for (place, &(set, usage)) in sets.iter().enumerate() {
            // A set of outer rows would be dear to cover in any other group too.
            self.waiting[set.bits() as usize] = Some((place, usage * self.cost(set)));
        }
        let mut groups = Vec::new();
        for &(set, _) in sets {
            if self.waiting[set.bits() as usize].is_none() {
                continue;
            }
            let choices = pairs(set).map(|ends| self.fill(set.without(ends), twins));
            let best = choices.max_by(|a, b| a.0.total_cmp(&b.0));
            let group = best.map_or(Group { core: set, members: vec![set] }, |(_, group)| group);
            for covered in group.members.iter().flat_map(|&set| twins(set).into_iter().chain([set]))
            {
                self.waiting[covered.bits() as usize] = None;
            }
            groups.push(group);
        }
        groups
    }

    /// The group of the first waiting sets that have this core, and its worth for its cost.
    fn fill(
        &self,
        core: ParityLines,
        twins: &dyn Fn(ParityLines) -> [ParityLines; 3],
    ) -> (f64, Group) {
        let sets = pairs(self.rows.without(core)).map(|ends| ParityLines::union(&[core, ends]));
        let mut waiting =
            Vec::from_iter(sets.filter_map(|set| Some((self.waiting[set.bits() as usize]?, set))));
        waiting.sort_by_key(|&((place, _), _)| place);
        let (mut worth, mut members) = (0.0, Vec::new());
        for ((_, set_worth), set) in waiting {
            if members.len() < COUNTERS && !twins(set).iter().any(|twin| members.contains(twin)) {
                members.push(set);
                worth += set_worth;
            }
        }
        (worth / self.cost(core), Group { core, members })
    }
}

/// The subsets with two lines.
fn pairs(set: ParityLines) -> impl Iterator<Item = ParityLines> {
    set.positions().flat_map(move |second| {
        let firsts = set.positions().take_while(move |&first| first < second);
        firsts.map(move |first| ParityLines::from_iter([first, second]))
    })
}
