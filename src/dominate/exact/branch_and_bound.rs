//! Stage 1: an exhaustive branch and bound on which rows and columns hold queens.
//!
//! The bound works on 8 or 16 nodes at once, one in each vector lane. After each *round* of
//! sweeps, the search looks at every lane:
//!
//! - A node whose gap is negative is pruned, which frees its lane.
//! - A node whose gap is unlikely to become negative is branched on. One child takes its lane and
//!   the other a free one, and both start from its weights and multipliers. A leaf goes to stage 2
//!   instead.
//! - Any other node stays for another round.
//!
//! When too many nodes want to branch, the shallowest are *suspended*: they move to a stack, with
//! their weights, and come back when lanes are idle. So the order is nearly depth first.

use super::{
    bit_set::BitSet,
    decided_node::DecidedNode,
    lane_batch::{BoundedNode, LaneAssignment, LaneBatch, LaneSet, LaneSource},
    leaf::{LeafSearch, LeafWorker},
    node::Node,
    proof::UnitProver,
    puzzle::Puzzle,
    relaxation::{ONE, StepRule},
    symmetry::TiedSymmetries,
    tuning::Tuning,
    unit_context::{Flow, UnitContext},
    units::WordPrefix,
};
use crate::{
    run::CodePath,
    simd::{Ints, Lanes, vectorised},
};
use std::sync::OnceLock;

/// The root starts with no weights, so it gets this many rounds.
const ROOT_ROUNDS: usize = 30;
/// A node is branched on after so many rounds, whatever its gap.
const MOST_ROUNDS: u32 = 32;

/// Finds the sets whose word starts with a prefix, and proves it if there is a prover.
pub(crate) type PrefixWorker<'a> =
    Box<dyn FnMut(WordPrefix, &mut UnitContext, Option<&mut UnitProver>) -> Flow + 'a>;

/// A [`BranchAndBound`] at any SIMD level, and with any number of lanes.
pub(crate) trait PrefixSearch: Sync {
    /// The most memory that a worker takes, apart from the sets that it finds.
    fn bytes_per_thread(&self) -> usize;

    fn worker(&self) -> PrefixWorker<'_>;
}

/// What all the threads that search one puzzle share.
pub(crate) struct BranchAndBound<L: Lanes> {
    simd: L,
    puzzle: Puzzle,
    tuning: Tuning,
    steps: StepRule,
    leaves: LeafSearch,
    /// The node where nothing is decided.
    root: Node,
    /// Holds the root after its rounds. The first unit computes it.
    bounded_root: OnceLock<Box<LaneBatch<L>>>,
}

impl<L: Lanes> BranchAndBound<L> {
    pub fn new(
        simd: L,
        puzzle: Puzzle,
        code_path: CodePath,
        tuning: Tuning,
        leaves: LeafSearch,
    ) -> Self {
        let symmetries = match code_path {
            CodePath::Run => TiedSymmetries::all(puzzle.board),
            CodePath::Audit => TiedSymmetries::NONE,
        };
        let (root, steps) =
            (Node::root(puzzle.board, symmetries), StepRule::new(puzzle.board, tuning.step_sizes));
        Self { simd, puzzle, tuning, steps, leaves, root, bounded_root: OnceLock::new() }
    }

    /// A batch that has the root in every lane. Its gap may be negative already.
    pub fn bounded_root(&self) -> &LaneBatch<L> {
        self.bounded_root.get_or_init(|| {
            let mut batch = self.new_batch();
            let steps = self.tuning.step_sizes.times(self.tuning.root_steps);
            let steps = StepRule::new(self.puzzle.board, steps);
            for _ in 0..ROOT_ROUNDS {
                if batch.lane(0).node.gap >= 0 {
                    batch.improve(self.tuning.round, &steps);
                }
            }
            batch
        })
    }

    fn new_batch(&self) -> Box<LaneBatch<L>> {
        LaneBatch::new(self.simd, self.puzzle, self.root)
    }

    /// Whether more sweeps are unlikely to prune a node.
    #[inline(always)]
    fn is_done_bounding(&self, node: &Node, expected_drop: i32) -> bool {
        let Tuning { optimism, margin, stale_gap, .. } = self.tuning;
        let lines = self.puzzle.board.m() + self.puzzle.board.n();
        let is_stale = node.gap > stale_gap * ONE && 4 * node.open_lines() < 3 * lines;
        let is_out_of_reach =
            node.gap as f32 >= optimism * expected_drop as f32 - margin * ONE as f32;
        node.rounds >= MOST_ROUNDS || (is_out_of_reach && !is_stale)
    }
}

impl<L: Lanes> PrefixSearch for BranchAndBound<L> {
    fn bytes_per_thread(&self) -> usize {
        (self.tuning.most_batches + 2) * LaneBatch::<L>::bytes(self.puzzle.board)
            + self.leaves.bytes()
    }

    fn worker(&self) -> PrefixWorker<'_> {
        let mut worker = TreeWorker {
            search: self,
            active: self.new_batch(),
            suspended: Vec::new(),
            without_weights: Vec::new(),
            spare: Vec::new(),
            assignment: LaneAssignment::new(),
            leaf: DecidedNode::blank(self.puzzle.board),
            leaf_worker: self.leaves.worker(),
        };
        Box::new(move |prefix, unit, prover| worker.search(prefix, unit, prover))
    }
}

/// One thread's part of the search. Between units it keeps only allocations.
struct TreeWorker<'a, L: Lanes> {
    search: &'a BranchAndBound<L>,
    /// The nodes that are being bounded.
    active: Box<LaneBatch<L>>,
    /// The last batch has the deepest nodes, and so has the last live lane of a batch.
    suspended: Vec<Box<LaneBatch<L>>>,
    /// Nodes that will start from the root's weights.
    without_weights: Vec<Node>,
    spare: Vec<Box<LaneBatch<L>>>,
    assignment: LaneAssignment,
    leaf: DecidedNode,
    leaf_worker: LeafWorker<'a>,
}

impl<L: Lanes> TreeWorker<'_, L> {
    fn search(
        &mut self,
        prefix: WordPrefix,
        unit: &mut UnitContext,
        mut prover: Option<&mut UnitProver>,
    ) -> Flow {
        let root_batch = self.search.bounded_root();
        let root = root_batch.lane(0);
        if root.node.gap < 0 {
            prover.into_iter().for_each(|prover| prover.prune(root));
            return Ok(());
        }
        // A unit that ended early has left nodes behind.
        self.spare.append(&mut self.suspended);
        self.without_weights.clear();
        self.assignment.clear();
        if let Some(batch) = unit.take_over::<LaneBatch<L>>() {
            for lane in batch.live.iter() {
                self.assignment.push(LaneSource::Other(lane), *batch.lane(lane).node);
            }
            self.active.assign(&self.assignment, Some(&batch), empties_diagonals(&prover));
            self.spare.truncate(self.search.tuning.most_batches - 1);
            self.spare.push(batch);
            self.search_active(unit, prover.as_deref_mut())?;
        } else {
            let start = prefix.apply(self.search.puzzle, 0, *root.node);
            if let Some((prover, start)) = prover.as_deref_mut().zip(start) {
                if prover.places_at_once() {
                    return prover.prove_by_placing(&start, unit);
                }
                prover.empty_diagonals(root.node, &start);
            }
            self.without_weights.extend(start);
        }
        while let Some(node) = self.without_weights.pop() {
            self.assignment.clear();
            self.assignment.push(LaneSource::Other(0), Node { rounds: 0, ..node });
            self.active.assign(&self.assignment, Some(root_batch), empties_diagonals(&prover));
            self.search_active(unit, prover.as_deref_mut())?;
        }
        Ok(())
    }

    /// Searches below the active and the suspended nodes. An idle thread gets the shallowest batch.
    fn search_active(
        &mut self,
        unit: &mut UnitContext,
        mut prover: Option<&mut UnitProver>,
    ) -> Flow {
        while self.active.live != 0 {
            unit.steps(self.search.puzzle.board.area() as u32)?;
            if !self.suspended.is_empty() {
                unit.offer(|| self.suspended.remove(0));
            }
            self.round(unit, prover.as_deref_mut())?;
        }
        Ok(())
    }

    /// Sweeps the active nodes, and then prunes, finishes or branches on those that it can.
    fn round(&mut self, unit: &mut UnitContext, mut prover: Option<&mut UnitProver>) -> Flow {
        let search = self.search;
        vectorised!(search.simd, {
            let drops = self.active.improve(search.tuning.round, &search.steps);
            let mut to_branch = 0;
            for lane in self.active.live.iter() {
                let bounded = self.active.lane(lane);
                if bounded.node.gap < 0 {
                    prover.iter_mut().for_each(|prover| prover.prune(bounded));
                } else if !search.is_done_bounding(bounded.node, drops.lane(lane)) {
                    continue;
                } else if bounded.node.is_leaf() {
                    self.leaf.read(search.puzzle.board, bounded);
                    match &mut prover {
                        Some(prover) => prover.search_leaf(bounded, &self.leaf, unit)?,
                        None => (self.leaf_worker)(&self.leaf, unit)?,
                    }
                } else {
                    to_branch |= LaneSet::only(lane);
                    continue;
                }
                self.active.live ^= LaneSet::only(lane);
            }
            if self.active.live.len() + to_branch.len() > L::COUNT + search.tuning.most_waiting {
                self.suspend(to_branch);
            }
            self.branch_and_refill(to_branch & self.active.live, prover);
            Ok(())
        })
    }

    /// Suspends the shallowest nodes, until those of `to_branch` that stay have a free lane each.
    #[inline(always)]
    fn suspend(&mut self, to_branch: LaneSet) {
        let active = &mut self.active;
        self.assignment.clear();
        while active.live.len() + (active.live & to_branch).len() > L::COUNT {
            let mut shallowest = (0, 0);
            for lane in active.live.iter() {
                shallowest = shallowest.max((active.lane(lane).node.open_lines(), lane));
            }
            let (lane, node) = (shallowest.1, *active.lane(shallowest.1).node);
            active.live ^= LaneSet::only(lane);
            if self.suspended.len() < self.search.tuning.most_batches {
                self.assignment.push(LaneSource::Other(lane), node);
            } else {
                self.without_weights.push(node);
            }
        }
        if self.assignment.len() > 0 {
            let mut batch = self.spare.pop().unwrap_or_else(|| self.search.new_batch());
            batch.assign(&self.assignment, Some(active), false);
            self.suspended.push(batch);
        }
    }

    /// Branches on as many nodes as there are free lanes, and gives idle lanes to suspended nodes.
    #[inline(always)]
    fn branch_and_refill(&mut self, to_branch: LaneSet, mut prover: Option<&mut UnitProver>) {
        let Self { search, active, assignment, .. } = self;
        let mut free_lanes = L::COUNT - active.live.len();
        assignment.clear();
        for lane in active.live.iter() {
            let (source, parent) = (LaneSource::Own(lane), active.lane(lane));
            if to_branch.contains(lane) && free_lanes > 0 {
                free_lanes -= 1;
                branch(search, parent, prover.as_deref_mut(), source, assignment);
            } else {
                assignment.push(source, *parent.node);
            }
        }
        let has_idle_lanes = assignment.len() + search.tuning.idle_lanes <= L::COUNT;
        if let Some(batch) = self.suspended.last_mut().filter(|_| has_idle_lanes) {
            // One lane stays free, so that some node can branch.
            while batch.live != 0 && assignment.len() + 1 < L::COUNT {
                let deepest = batch.live.ilog2() as usize;
                batch.live ^= LaneSet::only(deepest);
                assignment.push(LaneSource::Other(deepest), *batch.lane(deepest).node);
            }
            active.assign(assignment, Some(batch), empties_diagonals(&prover));
            self.spare.extend(self.suspended.pop_if(|batch| batch.live == 0));
        } else if assignment.len() == 0 {
            active.live = 0;
        } else if to_branch != 0 {
            active.assign(assignment, None, empties_diagonals(&prover));
        }
    }
}

/// Adds the children of a node to an assignment.
#[inline(always)]
fn branch<L: Lanes>(
    BranchAndBound { puzzle, tuning, .. }: &BranchAndBound<L>,
    parent: BoundedNode<L>,
    prover: Option<&mut UnitProver>,
    source: LaneSource,
    assignment: &mut LaneAssignment,
) {
    let line = tuning.branching_rule.choose(puzzle.board, parent);
    let mut children =
        [parent.node.decide(*puzzle, line, false), parent.node.decide(*puzzle, line, true)];
    if let Some(prover) = prover {
        prover.branch(parent.node, line, &mut children);
    }
    for child in children.iter().flatten() {
        assignment.push(source, *child);
    }
}

/// Counting a diagonal with no cell left for a queen as empty saves 15% of the sweeps at n = 14, and
/// 4% at n = 51. The referee's bound counts it so only if the proof has shown it.
#[inline(always)]
fn empties_diagonals(prover: &Option<&mut UnitProver>) -> bool {
    prover.as_ref().is_none_or(|prover| prover.empties_diagonals())
}
