//! The numbers that guide stage 1. They affect its speed, and which set a unit meets first, but
//! never which sets a unit has.
//!
//! They go by the size of the board. The smaller it is, the shorter a sweep is beside the work of
//! branching. So small boards branch by a cheaper rule, and have fewer lanes.

use super::{
    branching_rule::{BranchingRule, Surroundings},
    puzzle::Puzzle,
    relaxation::{Round, StepSizes, WeightStep},
};
use crate::run::CodePath;

/// The largest board that takes eight lanes and the tuning for them.
pub(crate) const LARGEST_SMALL_BOARD: usize = 22;

#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    pub round: Round,
    pub step_sizes: StepSizes,
    /// The root's steps are this many times as long. Its best multipliers are far from those of any
    /// deep node, so it keeps the first ones, unless it has a fee to find.
    pub root_steps: f32,
    /// A node is branched on once `gap + margin` is at least `optimism` times the drop that further
    /// sweeps are expected to bring.
    pub optimism: f32,
    pub margin: f32,
    /// A node that has a quarter of its lines decided and a gap above this still has weights that
    /// suit its ancestors, so it gets more sweeps before it is branched on.
    pub stale_gap: i32,
    pub branching_rule: BranchingRule,
    /// So many nodes may wait for a free lane to branch into. Their bound improves meanwhile.
    pub most_waiting: usize,
    /// Suspended nodes come back when so many lanes are idle.
    pub idle_lanes: usize,
    /// The most batches that a worker fills with suspended nodes. It keeps further nodes without
    /// their weights, and later starts them from the root's.
    pub most_batches: usize,
}

impl Tuning {
    /// From a stochastic descent on the work in sampled units from n = 12 to 21, with eight lanes.
    const SMALL_BOARDS: Self = Self {
        round: Round { sweeps: 2, weight_step: WeightStep::ThreeEighths, waking_period: None },
        step_sizes: StepSizes { counts: 3.3, colours: 0.5, sums: 1.5, squares: 1.5, fee: 0.03 },
        root_steps: 0.0,
        optimism: 1.45,
        margin: 0.26,
        // No gap is so large.
        stale_gap: 10_000,
        branching_rule: BranchingRule {
            base: 0.6,
            price_squared: 0.08,
            shortfall: 2.5,
            occupancy: 3.5,
            fractionality: 2.4,
            from_edge: 1.4,
            surroundings: None,
        },
        most_waiting: 3,
        idle_lanes: 2,
        most_batches: 100,
    };

    /// From an evolution strategy on the work in sampled units from n = 83 to 110, with 16 lanes.
    const LARGE_BOARDS: Self = Self {
        round: Round { sweeps: 3, weight_step: WeightStep::ThreeEighths, waking_period: Some(6) },
        step_sizes: StepSizes { counts: 3.2, colours: 0.31, sums: 0.87, squares: 0.67, fee: 0.03 },
        root_steps: 0.0,
        optimism: 1.3,
        margin: 0.6,
        // Without this, a few nodes at (119, 60) reach stage 2 with gaps of some hundreds.
        stale_gap: 16,
        branching_rule: BranchingRule {
            base: 0.6,
            price_squared: 0.35,
            shortfall: 3.0,
            occupancy: -0.7,
            fractionality: 6.0,
            from_edge: 0.6,
            surroundings: Some(Surroundings { from_frame: 0.9, on_frame: 2.5, alternating: 0.17 }),
        },
        // These two keep about 15 of the lanes busy.
        most_waiting: 6,
        idle_lanes: 5,
        // This keeps a thread below 150 MB on the largest board.
        most_batches: 100,
    };

    fn with_half_steps(self) -> Self {
        Self { round: Round { weight_step: WeightStep::Half, ..self.round }, ..self }
    }

    pub fn new(puzzle: Puzzle, code_path: CodePath) -> Self {
        let n = puzzle.board.mean_side();
        let fitted = match n {
            ..=17 => Self::SMALL_BOARDS.with_half_steps(),
            18..=LARGEST_SMALL_BOARD => Self::SMALL_BOARDS,
            _ => Self::LARGE_BOARDS,
        };
        // Where the queens must share lines, long steps in the counts fight those in the fee.
        let counts = if puzzle.must_share_lines() { 1.3 } else { fitted.step_sizes.counts };
        let step_sizes = StepSizes { counts, ..fitted.step_sizes };
        // With shorter steps, an audit gets other multipliers and so searches another tree.
        let step_sizes = match code_path {
            CodePath::Run => step_sizes,
            CodePath::Audit => step_sizes.times(0.7),
        };
        let root_steps = if puzzle.must_share_lines() { 1.0 } else { fitted.root_steps };
        Self { step_sizes, root_steps, most_batches: fitted.most_batches.min(n), ..fitted }
    }
}
