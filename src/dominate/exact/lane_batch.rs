//! Several nodes that are bounded together, one in each vector lane, and their moves between lanes.

use super::{
    bit_set::BitSet,
    family::{Axis, ByAxis, Slope},
    node::Node,
    puzzle::Puzzle,
    relaxation::{DualSolution, LanePermutation, Relaxation, Round, StepRule},
    width::{Narrow, Wide, Width},
};
use crate::{
    BoardSize,
    simd::{Ints, Lanes, MAX_LANES, vectorised},
};

/// A bit for each of some lanes.
pub(crate) type LaneSet = u32;

/// A node, with the weights and prices that give its gap.
#[derive(Clone, Copy)]
pub(crate) struct BoundedNode<'a, L: Lanes> {
    pub node: &'a Node,
    pub dual: DualSolution<'a, L>,
}

/// The lane whose weights and prices a node starts from.
#[derive(Clone, Copy)]
pub(crate) enum LaneSource {
    /// A lane of the batch that is being filled.
    Own(usize),
    /// A lane of the other batch that [`LaneBatch::assign`] is given.
    Other(usize),
}

/// The nodes that the lanes of a batch are to hold next, from lane 0 up.
pub(crate) struct LaneAssignment {
    /// Each node is the one in its source lane, or a descendant of that one.
    nodes: Vec<(LaneSource, Node)>,
}

impl LaneAssignment {
    pub fn new() -> Self {
        Self { nodes: Vec::with_capacity(MAX_LANES) }
    }

    #[inline(always)]
    pub fn push(&mut self, source: LaneSource, node: Node) {
        self.nodes.push((source, node));
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.nodes.clear();
    }
}

pub(crate) struct LaneBatch<L: Lanes> {
    simd: L,
    puzzle: Puzzle,
    nodes: [Node; MAX_LANES],
    relaxation: Relaxation<L>,
    /// The lanes whose nodes are still to be searched.
    pub live: LaneSet,
}

impl<L: Lanes> LaneBatch<L> {
    /// With `root` in every lane, and no weight on any cell.
    #[inline(never)]
    pub fn new(simd: L, puzzle: Puzzle, root: Node) -> Box<Self> {
        let relaxation = Relaxation::new(simd, puzzle);
        Box::new(Self { simd, puzzle, nodes: [root; MAX_LANES], relaxation, live: 0 })
    }

    /// The memory that one takes.
    pub fn bytes(board: BoardSize) -> usize {
        size_of::<Self>() + Relaxation::<L>::heap_bytes(board)
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> BoundedNode<'_, L> {
        BoundedNode { node: &self.nodes[lane % L::COUNT], dual: self.relaxation.lane(lane) }
    }

    /// Gives every lane one round of sweeps, which sets the gap of its node. Returns by how much
    /// further sweeps are expected to lower each gap.
    #[inline(always)]
    pub fn improve(&mut self, round: Round, steps: &StepRule) -> L::Ints {
        let (gaps, expected_drops) = self.relaxation.improve(round, steps);
        for (lane, node) in self.nodes[..L::COUNT].iter_mut().enumerate() {
            (node.gap, node.rounds) = (gaps.lane(lane), node.rounds + 1);
        }
        expected_drops
    }

    /// Moves the assigned nodes, of which there must be at least one, into the lanes.
    ///
    /// If `empties_diagonals`, the bound of a new child counts a diagonal as empty once all its
    /// cells are on empty rows or columns.
    #[inline(never)]
    pub fn assign(&mut self, to: &LaneAssignment, other: Option<&Self>, empties_diagonals: bool) {
        let simd = self.simd;
        vectorised!(simd, {
            let mut permutation = LanePermutation { lanes: simd.splat(0), is_other: simd.splat(0) };
            let (mut parents_open, mut unoccupied) =
                ([ByAxis::default(); MAX_LANES], ByAxis::default());
            for (lane, parent_open) in parents_open[..L::COUNT].iter_mut().enumerate() {
                // An idle lane copies the first source, and so gives the sweep no further cells.
                let (from, batch) = match to.nodes.get(lane).unwrap_or(&to.nodes[0]).0 {
                    LaneSource::Own(from) => (from, &*self),
                    LaneSource::Other(from) => {
                        *permutation.is_other.lane_mut(lane) = -1;
                        (from, other.expect("a source in another batch comes with that batch"))
                    }
                };
                *permutation.lanes.lane_mut(lane) = from as i32;
                let parent = batch.lane(from).node;
                unoccupied = ByAxis::from_fn(|axis| {
                    unoccupied[axis] | parent.open[axis] | parent.empty[axis]
                });
                *parent_open = parent.open;
            }
            self.relaxation.permute(permutation, other.map(|other| &other.relaxation), unoccupied);
            for (lane, ((_, node), parent_open)) in to.nodes.iter().zip(parents_open).enumerate() {
                self.nodes[lane] = *node;
                if node.open != parent_open {
                    self.fix_lines(lane, parent_open, empties_diagonals);
                }
            }
            self.live = LaneSet::up_to(to.len() - 1);
        });
    }

    /// Tells the relaxation of the lines that a lane's node has decided since `parent_open` were open.
    #[inline(always)]
    fn fix_lines(&mut self, lane: usize, parent_open: ByAxis<u128>, empties_diagonals: bool) {
        let (node, mut emptied) = (&self.nodes[lane], 0);
        for axis in Axis::BOTH {
            debug_assert!((node.open[axis] & !parent_open[axis]).is_empty());
            emptied |= parent_open[axis] & node.empty[axis];
            for line in (parent_open[axis] ^ node.open[axis]).iter() {
                self.relaxation.fix_line(lane, axis, line, node.empty[axis].contains(line));
            }
        }
        if empties_diagonals && !emptied.is_empty() {
            if Narrow::fits(self.puzzle.board) {
                self.empty_unusable_diagonals::<Narrow>(lane);
            } else {
                self.empty_unusable_diagonals::<Wide>(lane);
            }
        }
    }

    #[inline(always)]
    fn empty_unusable_diagonals<W: Width>(&mut self, lane: usize) {
        let board = self.puzzle.board;
        let usable = W::diagonals_through(board, self.nodes[lane].not_empty());
        for slope in Slope::BOTH {
            for line in (W::Diagonals::up_to(board.diagonals() - 1) ^ usable[slope]).iter() {
                self.relaxation.fix_diagonal_as_empty(lane, slope, line);
            }
        }
    }
}
