//! Writes down, for the referee, why a unit has no sets but those that the search found.
//!
//! In stage 1 the proof follows the search itself. Each branching is one step, and each pruned
//! node's weights and multipliers are another. The referee cannot follow the reasoning of the fast
//! stage 2, so a leaf is searched in the referee's own terms instead, by [`diagonals`] and then
//! [`queens`]. Some long boards get [a proof of another kind](long_board).
//! `docs/certificate-format.md` defines the steps, and the *cases* that they work on.

mod diagonals;
mod identities;
mod long_board;
mod queens;

use super::{
    bit_set::BitSet,
    decided_node::DecidedNode,
    family::{Axis, RowOrColumn, Slope},
    lane_batch::BoundedNode,
    node::Node,
    puzzle::Puzzle,
    relaxation::{MULTIPLIER_BITS, prices::DIAGONAL_BASE},
    symmetry::TiedSymmetries,
    unit_context::{Flow, UnitContext},
    width::{Wide, Width},
};
use crate::{
    DominationRule,
    certificate::UnitProof,
    referee::{self, Board, Case, WEIGHT},
    simd::Lanes,
};
use diagonals::{LeafProver, UncoveredCell};

/// What the referee's [`Case::of_prefix`] takes for the prefix of no letters.
const EMPTY_PREFIX: u64 = 1;

// The referee scales weights to the fixed point of the multipliers.
const _: () = assert!(1 << MULTIPLIER_BITS == WEIGHT);

/// Writes the proofs of one thread's units.
pub(crate) struct UnitProver {
    puzzle: Puzzle,
    board: Board,
    pub steps: UnitProof,
}

impl UnitProver {
    pub fn new(puzzle: Puzzle, steps: UnitProof) -> Self {
        Self { puzzle, board: Board::new(puzzle.board.m(), puzzle.board.n()), steps }
    }

    /// Whether it proves a unit by [`prove_by_placing`](Self::prove_by_placing), without stage 1.
    pub fn places_at_once(&self) -> bool {
        long_board::suits(self.puzzle)
    }

    /// Finds the sets below a unit's node, and closes its case.
    pub fn prove_by_placing(&mut self, node: &Node, unit: &mut UnitContext) -> Flow {
        let (puzzle, board) = (self.puzzle, &self.board);
        let mut prover =
            LeafProver { puzzle, board, multipliers: [0; 8], steps: &mut self.steps, unit };
        prover.prove_by_placing(node.slot, case_of(board, puzzle, node))
    }

    /// Closes the case of a node whose gap is negative.
    #[inline(never)]
    pub fn prune<L: Lanes>(&mut self, bounded: BoundedNode<L>) {
        let BoundedNode { node, dual } = bounded;
        let rows = (0..self.puzzle.board.m()).map(|row| dual.weights_along(row));
        self.steps.cover(node.slot, self.multipliers(bounded), rows);
        self.steps.close(node.slot);
    }

    /// Splits a node's case on a line, and gives each child its slot. The first child has the line
    /// occupied, and the second has it empty. If a child is ruled out, its case is closed.
    pub fn branch(&mut self, parent: &Node, line: RowOrColumn, children: &mut [Option<Node>; 2]) {
        let slots = [self.steps.split(parent.slot, number(self.puzzle, line), 0), parent.slot];
        for (child, slot) in children.iter_mut().zip(slots) {
            match child {
                Some(child) => {
                    child.slot = slot;
                    self.empty_diagonals(parent, child);
                }
                None => self.steps.close(slot),
            }
        }
    }

    /// Whether the proof shows that a diagonal is empty once all its cells are on empty rows or
    /// columns, so that the bound may count it so. A long board needs that, or its proofs grow a
    /// thousandfold. On a square it would save less than it costs to check.
    #[inline(always)]
    pub fn empties_diagonals(&self) -> bool {
        !self.puzzle.board.is_square()
    }

    /// Shows that for the diagonals that `node` has left no cell, but its ancestor had. Returns them.
    pub fn empty_diagonals(&mut self, ancestor: &Node, node: &Node) -> Vec<usize> {
        if !self.empties_diagonals() || node.empty == ancestor.empty {
            return Vec::new();
        }
        let (board, families) = (self.puzzle.board, self.board.families());
        let [before, now] =
            [ancestor, node].map(|it| Wide::diagonals_through(board, it.not_empty()));
        let lost = Slope::BOTH.into_iter().zip(&families[2..]).flat_map(|(slope, family)| {
            (before[slope] ^ now[slope]).iter().map(|index| family.start + index)
        });
        let lost = Vec::from_iter(lost);
        for &line in &lost {
            // The case with a queen on it closes, because the line has no spot.
            let with_queen = self.steps.split(node.slot, line, 0);
            self.steps.close(with_queen);
        }
        lost
    }

    /// Finds the sets of a leaf, and closes its case. `leaf` is the copy of `bounded`.
    #[inline(never)]
    pub fn search_leaf<L: Lanes>(
        &mut self,
        bounded: BoundedNode<L>,
        leaf: &DecidedNode,
        unit: &mut UnitContext,
    ) -> Flow {
        self.search_case(self.multipliers(bounded), leaf, unit)
    }

    fn search_case(
        &mut self,
        multipliers: [i64; 8],
        leaf: &DecidedNode,
        unit: &mut UnitContext,
    ) -> Flow {
        // The referee's case may be tighter than the one made here, but must not be looser. So it is
        // told of the empty diagonals again, in the order in which this one is.
        let root = Node::root(self.puzzle.board, TiedSymmetries::NONE);
        let emptied = self.empty_diagonals(&root, &leaf.node);
        let (puzzle, board) = (self.puzzle, &self.board);
        let mut case = case_of(board, puzzle, &leaf.node);
        emptied.into_iter().for_each(|line| case.restrict(line, 0, false));
        let uncovered = leaf
            .bare_cells
            .iter()
            .map(|cell| UncoveredCell::new(board, (cell.row, cell.column), cell.weight as u32))
            .collect();
        let mut prover = LeafProver { puzzle, board, multipliers, steps: &mut self.steps, unit };
        prover.prove(leaf.node.slot, case, uncovered)
    }

    /// A node's multipliers as the referee takes them: a, b, g, e, t, f, h and q. With these, the
    /// referee's gap is at most the node's.
    fn multipliers<L: Lanes>(&self, BoundedNode { node, dual }: BoundedNode<L>) -> [i64; 8] {
        let own = dual.multipliers().map(i64::from);
        // The search lets extra queens gain from the most negative price of an axis alone, but the
        // referee would let them gain from every negative price at once. So the axis's prices are
        // all raised until none is negative, which widens the gap by no more than the search allowed.
        let [a, b] = Axis::BOTH.map(|axis| {
            let lines = if self.puzzle.may_share_lines() { node.not_empty()[axis] } else { 0 };
            let lowest = lines.iter().map(|line| dual.price(axis.into(), line)).fold(0, i32::min);
            own.counts[axis] - i64::from(lowest) * WEIGHT
        });
        let (base, even, odd) = (i64::from(DIAGONAL_BASE), own.colours.even, own.colours.odd);
        [a, b, base + even, base - even, odd - even, own.sums.falling, own.sums.rising, own.squares]
    }
}

/// A line's number in a certificate.
fn number(puzzle: Puzzle, RowOrColumn { axis, index }: RowOrColumn) -> usize {
    axis as usize * puzzle.board.m() + index
}

/// The case of the sets that agree with a node.
fn case_of<'a>(board: &'a Board, puzzle: Puzzle, node: &Node) -> Case<'a> {
    let mut case = Case::of_prefix(board, referee_claim(puzzle), EMPTY_PREFIX);
    for axis in Axis::BOTH {
        for index in (node.occupied[axis] | node.empty[axis]).iter() {
            let is_occupied = node.occupied[axis].contains(index);
            case.restrict(number(puzzle, RowOrColumn { axis, index }), 0, is_occupied);
        }
    }
    case
}

fn referee_claim(puzzle: Puzzle) -> referee::Claim {
    let rule = match puzzle.rule {
        DominationRule::Independent => referee::Rule::Independent,
        DominationRule::Attacking => referee::Rule::Attacking,
        DominationRule::Total => unreachable!("total domination has no certificate"),
    };
    referee::Claim { k: puzzle.k, rule }
}
