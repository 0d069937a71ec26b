//! A random path from the root to a leaf, by the steps of the branch and bound.

use crate::{
    Simd,
    dominate::exact::{
        branch_and_bound::BranchAndBound,
        lane_batch::{BoundedNode, LaneAssignment, LaneBatch, LaneSource},
        leaf::LeafSearch,
        node::Node,
        puzzle::Puzzle,
        relaxation::StepRule,
        tuning::Tuning,
    },
    run::CodePath,
    simd::Lanes,
};
use fastrand::Rng;

/// Follows one node down to a leaf, always to a child that is `wanted`. At every step that node
/// moves to a random lane, among random other nodes of two batches. `look` sees it after every round
/// of sweeps, and one of the others after every step.
pub(super) fn follow<L: Lanes>(
    simd: L,
    (puzzle, code_path): (Puzzle, CodePath),
    random: &mut Rng,
    wanted: &dyn Fn(&Node) -> bool,
    look: &mut dyn FnMut(BoundedNode<L>),
) {
    let tuning = Tuning::new(puzzle, code_path);
    let leaves = LeafSearch::new(Simd::Portable.token().unwrap(), puzzle, code_path);
    let search = BranchAndBound::new(simd, puzzle, code_path, tuning, leaves);
    let (steps, root) = (StepRule::new(puzzle.board, tuning.step_sizes), search.bounded_root());
    let [mut batch, mut other] = [(); 2].map(|()| LaneBatch::new(simd, puzzle, *root.lane(0).node));
    let (mut followed, mut assignment) = (0, LaneAssignment::new());
    (0..L::COUNT).for_each(|_| assignment.push(LaneSource::Other(0), *root.lane(0).node));
    for batch in [&mut batch, &mut other] {
        batch.assign(&assignment, Some(root), false);
    }
    while !batch.lane(followed).node.is_leaf() {
        let swapped = random.bool();
        if swapped {
            std::mem::swap(&mut batch, &mut other);
        }
        let was_in = std::mem::replace(&mut followed, random.usize(..L::COUNT));
        assignment.clear();
        for lane in 0..L::COUNT {
            let is_other = swapped && (lane == followed || random.bool());
            let from = if lane == followed { was_in } else { random.usize(..L::COUNT) };
            let parent = if is_other { other.lane(from) } else { batch.lane(from) };
            let mut children = Vec::new();
            if !parent.node.is_leaf() {
                let line = tuning.branching_rule.choose(puzzle.board, parent);
                children.extend([false, true].map(|empty| parent.node.decide(puzzle, line, empty)));
            }
            children.retain(|child| child.is_some_and(|child| lane != followed || wanted(&child)));
            assert!(lane != followed || !children.is_empty(), "{puzzle:?}: no child is wanted");
            let source = if is_other { LaneSource::Other(from) } else { LaneSource::Own(from) };
            assignment.push(source, random.choice(children).flatten().unwrap_or(*parent.node));
        }
        batch.assign(&assignment, swapped.then_some(&*other), random.bool());
        for _ in 0..random.usize(1..3) {
            batch.improve(tuning.round, &steps);
            look(batch.lane(followed));
        }
        look(batch.lane(random.usize(..L::COUNT)));
    }
}
