//! Cuts a search into units. A unit is a *prefix* of the word that [`symmetry`] defines, so it
//! decides some of the outermost rows and columns.
//!
//! The units depend on the puzzle alone, and not on what the bound prunes. Journals refer to units
//! by number, so no numbering may ever change: see the test `the_numberings_are_frozen`.

use super::{
    node::Node,
    puzzle::Puzzle,
    symmetry::{self, RING, TiedSymmetries},
};
use std::cmp::Ordering;

/// How a search is cut into units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Numbering {
    /// Every way to decide the three outer rings, on squares up to 32. Stored journals have these
    /// units. Most of them take no time, and a few take much.
    OuterRings,
    /// Prefixes of several lengths, of about equal cost.
    Balanced(Grain),
}

/// How long balanced prefixes grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grain {
    /// Until a unit takes some milliseconds.
    Fine,
    /// Until there are some hundreds of units, and each takes at most some seconds. A prefix decides
    /// its lines whether or not they are worth branching on, so shorter ones make the tree smaller.
    Coarse,
}

impl Grain {
    /// That of a job that has not begun. A short job would gain little from coarse units.
    pub fn of_new_job(puzzle: Puzzle) -> Self {
        if Self::Fine.parts(puzzle) > 1 << 10 { Self::Coarse } else { Self::Fine }
    }

    /// Into how many equal parts the time is cut. A search takes about n⁶ 8^slack sweeps times a constant.
    fn parts(self, puzzle: Puzzle) -> u128 {
        let (n, twice_slack) =
            (puzzle.board.mean_side() as u128, puzzle.twice_slack().clamp(-16, 16));
        let fine = n.pow(6) << (3 * (twice_slack + 16) / 2) >> 49;
        match self {
            Self::Fine => fine.clamp(16, 1 << 16),
            Self::Coarse => (fine >> 12).clamp(256, 1 << 16),
        }
    }
}

/// Whether each of the first lines of the word is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct WordPrefix {
    pub len: usize,
    /// A bit for each line, set if it is empty. The first line has the highest of the `len` bits.
    pub empty: u64,
}

impl WordPrefix {
    pub fn is_empty_at(self, place: usize) -> bool {
        self.empty >> (self.len - 1 - place) & 1 == 1
    }

    /// Decides the prefix's lines from the place `first` on. Returns `None` if [`Node::decide`] does.
    pub fn apply(self, puzzle: Puzzle, first: usize, node: Node) -> Option<Node> {
        (first..self.len).try_fold(node, |node, place| {
            node.require(puzzle, symmetry::line_at(puzzle.board, place), self.is_empty_at(place))
        })
    }

    /// Predicts the time below this prefix with "empty" as its next letter, divided by the time
    /// with "occupied". On a rectangle, that is about the ratio of the axis's empty lines to the others.
    fn odds(self, Puzzle { board, k, .. }: Puzzle) -> f64 {
        if board.is_square() {
            return self.odds_on_a_square(board.n());
        }
        let lines = symmetry::line_at(board, self.len).axis.lines(board);
        (lines.saturating_sub(k) + 1) as f64 / (k + 1) as f64
    }

    /// Most time goes to words whose outermost empty lines nearly frame a square, and whose four
    /// sides go on inwards from there in the same pattern. The numbers are rounded from a logistic
    /// fit to the work in units at (n, k) = (26, 14), (43, 22) and (64, 32).
    fn odds_on_a_square(self, n: usize) -> f64 {
        let (side, ring) = (self.len % RING, self.len / RING);
        let letter = |side: usize, ring: usize| {
            let place = RING * ring + side;
            (place < self.len).then(|| self.is_empty_at(place))
        };
        // For each side, the ring of its first line that is not known to be occupied.
        let margins: [usize; RING] = std::array::from_fn(|side| {
            (0..).take_while(|&ring| letter(side, ring) == Some(false)).count()
        });
        let has_edge = |side: usize| letter(side, margins[side]).is_some();
        if has_edge(side) {
            let alike =
                (0..RING).filter_map(|other| letter(other, margins[other] + ring - margins[side]));
            return alike.fold(0.8, |odds, empty| if empty { odds * 1.8 } else { odds / 1.8 });
        }
        let (opposite, across) = (side ^ 1, [side ^ 2, side ^ 3]);
        let rare = 11.0 / n.max(22) as f64;
        let squareness =
            (margins[side] + margins[opposite]).cmp(&(margins[across[0]] + margins[across[1]]));
        match (across.map(has_edge), squareness) {
            ([true, true], Ordering::Equal) => 2.0,
            ([true, true], Ordering::Greater) => 0.8,
            ([false, false], _) => rare,
            _ => 2.0 * rare,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct PrefixUnit {
    pub prefix: WordPrefix,
    /// A guess at its time, relative to the others.
    pub cost: f64,
}

impl Numbering {
    pub(crate) fn units(self, puzzle: Puzzle) -> Vec<PrefixUnit> {
        match self {
            Self::OuterRings => outer_rings(puzzle.board.n()),
            Self::Balanced(grain) => {
                let unit =
                    |(prefix, cost): (_, Option<_>)| Some(PrefixUnit { prefix, cost: cost? });
                balanced(puzzle, grain).into_iter().filter_map(unit).collect()
            }
        }
    }
}

/// A shard takes the units of one residue class. The high bits of a unit's number are mixed into
/// the low ones, so that the units of a shard do not all decide the last few lines alike.
fn outer_rings(n: usize) -> Vec<PrefixUnit> {
    let len = RING * (n / 2).min(3);
    let prefix = |unit: u64| WordPrefix { len, empty: unit ^ unit >> 3 ^ unit >> 6 ^ unit >> 9 };
    (0..1 << len).map(|unit| PrefixUnit { prefix: prefix(unit), cost: 1.0 }).collect()
}

/// Lengthens each prefix until its predicted time is at most one of the [`Grain::parts`]. The
/// floating point here only adds, multiplies and divides, which gives the same bits on every CPU.
///
/// Every word starts with exactly one of the prefixes that this returns. Each comes with its cost,
/// or with `None` if symmetry or the number of queens rules it out. Those are not units.
pub(crate) fn balanced(puzzle: Puzzle, grain: Grain) -> Vec<(WordPrefix, Option<f64>)> {
    let (board, part) = (puzzle.board, 1.0 / grain.parts(puzzle) as f64);
    let symmetries = TiedSymmetries::all(board);
    let longest = symmetry::letters_in_whole_rings(board).min(u64::BITS as usize - 1);
    let mut units = Vec::new();
    let mut stack = vec![(WordPrefix::default(), Some(Node::root(board, symmetries)), 1.0)];
    while let Some((prefix, node, chance)) = stack.pop() {
        let Some(node) = node else {
            units.push((prefix, None));
            continue;
        };
        // A word also stands for its images, except those under symmetries that are still tied.
        let share = chance * (symmetries.len() + 1) as f64 / (node.tied.len() + 1) as f64;
        if share <= part || prefix.len == longest {
            units.push((prefix, Some(share / part + OVERHEAD)));
            continue;
        }
        let odds = prefix.odds(puzzle);
        for (empty, weight) in [(false, 1.0), (true, odds)] {
            let longer =
                WordPrefix { len: prefix.len + 1, empty: prefix.empty << 1 | u64::from(empty) };
            let child = longer.apply(puzzle, prefix.len, node);
            stack.push((longer, child, chance * weight / (1.0 + odds)));
        }
    }
    units
}

/// What any unit costs, in parts. It starts from the root's weights, and at its start and its end it
/// has too few nodes to fill the lanes.
const OVERHEAD: f64 = 0.1;
