//! Stage 1: decides which rows and columns hold queens.
//!
//! A node is split breadth first until its descendants fill the lanes. They are bounded together,
//! and the survivors are searched depth first.

use super::{
    Puzzle,
    bound::{Dual, Tuning},
    completion::SquareSums,
    covers::Leaf,
    job::{Classes, Goal},
    node::{Line, Node},
    prices::ONE,
};
use crate::{
    Result,
    board::ones,
    run::{Handle, Partial},
    simd::{INT_LANES, Vectors, vectorised},
};
use rayon::prelude::*;
use std::sync::Mutex;

/// Down to this depth below a unit, survivors are offered to idle threads. Only some hundreds of
/// units are not empty, which is too few and too uneven for a large machine.
const FORK_DEPTH: usize = 2;

/// What all searches for one puzzle share.
pub(super) struct Search<S: Vectors> {
    pub simd: S,
    pub puzzle: Puzzle,
    pub goal: Goal,
    pub tuning: Tuning,
    pub square_sums: SquareSums,
    /// Scratch that forked subtrees borrow.
    pub idle: Mutex<Vec<Scratch<S>>>,
}

pub(super) struct Scratch<S: Vectors> {
    spare: Vec<Box<Dual<S>>>,
    leaf: Leaf,
    pub found: Classes,
}

impl<S: Vectors> Default for Scratch<S> {
    fn default() -> Self {
        Self { spare: Vec::new(), leaf: Leaf::default(), found: Classes::default() }
    }
}

impl<S: Vectors> Search<S> {
    /// Adds the sets below the node in one lane of `parent` to `scratch.found`.
    pub fn explore(
        &self,
        (parent, lane): (&Dual<S>, usize),
        depth: usize,
        scratch: &mut Scratch<S>,
        handle: &Handle,
    ) -> Result<()> {
        if self.goal == Goal::First && !scratch.found.0.is_empty() {
            return Ok(());
        }
        if parent.nodes[lane].is_decided() {
            scratch.leaf.search(self, parent, lane, &mut scratch.found);
            return Ok(());
        }
        handle.check()?;
        let (children, count) = vectorised!(self.simd, { self.branch(parent, lane) });
        let mut dual = scratch.spare.pop().unwrap_or_else(|| Dual::new(self.simd, self.puzzle));
        let live = ones(self.bound(&mut dual, (parent, lane), &children[..count]));
        if depth < FORK_DEPTH && self.goal == Goal::All && rayon::current_num_threads() > 1 {
            let fork = |lane| self.fork((&dual, lane), depth + 1, handle);
            for found in
                Vec::from_iter(live).into_par_iter().map(fork).collect::<Result<Vec<_>>>()?
            {
                scratch.found.merge(found)?;
            }
        } else {
            for lane in live {
                self.explore((&dual, lane), depth + 1, scratch, handle)?;
            }
        }
        scratch.spare.push(dual);
        Ok(())
    }

    fn fork(&self, node: (&Dual<S>, usize), depth: usize, handle: &Handle) -> Result<Classes> {
        let idle = || self.idle.lock().expect("pushing and popping do not panic");
        let mut scratch = idle().pop().unwrap_or_default();
        self.explore(node, depth, &mut scratch, handle)?;
        let found = std::mem::take(&mut scratch.found);
        idle().push(scratch);
        Ok(found)
    }

    /// Bounds some descendants of a node in `dual`, and returns a bit for each that survives.
    pub fn bound(&self, dual: &mut Dual<S>, parent: (&Dual<S>, usize), children: &[Node]) -> u8 {
        if children.is_empty() {
            return 0;
        }
        // Each kind of puzzle gets loops of its own, without the other's tests.
        let Self { simd, puzzle, ref tuning, .. } = *self;
        match puzzle.attacking {
            true => vectorised!(simd, {
                dual.bound(Puzzle { attacking: true, ..puzzle }, tuning, parent, children)
            }),
            false => vectorised!(simd, {
                dual.bound(Puzzle { attacking: false, ..puzzle }, tuning, parent, children)
            }),
        }
    }

    /// Up to eight descendants that together hold all the node's sets, and their number.
    #[inline(always)]
    fn branch(&self, dual: &Dual<S>, lane: usize) -> ([Node; INT_LANES], usize) {
        let (node, surplus) = (dual.nodes[lane], surpluses(dual, lane));
        let mut ranking = Ranking::new(self.puzzle.n, dual, lane, &surplus);
        // A queue of undecided descendants, each with how far down the ranking it has been split.
        let (mut queue, mut front, mut back) = ([(node, 0); INT_LANES], 0, 1);
        let (mut nodes, mut decided) = ([node; INT_LANES], 0);
        while front < back && decided + back - front < INT_LANES {
            let (node, mut rank) = queue[front % INT_LANES];
            front += 1;
            while !node.is_open(ranking.line(rank)) {
                rank += 1;
            }
            let line = ranking.line(rank);
            let mut keep = |child: Option<Node>| match child {
                Some(child) if child.is_decided() => {
                    (nodes[decided], decided) = (child, decided + 1)
                }
                Some(child) => (queue[back % INT_LANES], back) = ((child, rank + 1), back + 1),
                None => {}
            };
            keep(node.decide(self.puzzle, line, false, &surplus));
            keep(node.decide(self.puzzle, line, true, &surplus));
        }
        for (place, i) in nodes[decided..].iter_mut().zip(front..back) {
            *place = queue[i % INT_LANES].0;
        }
        let count = decided + back - front;
        (nodes, count)
    }
}

/// By axis, the surplus of each open line of the node in `lane`.
#[inline(always)]
pub(super) fn surpluses<S: Vectors>(dual: &Dual<S>, lane: usize) -> [[i32; 32]; 2] {
    let mut surplus = [[0; 32]; 2];
    for (axis, surplus) in surplus.iter_mut().enumerate() {
        for line in ones(dual.nodes[lane].open[axis]) {
            surplus[line] = dual.surplus(axis, line, lane);
        }
    }
    surplus
}

/// The open lines in the order to branch on, sorted only as far as they are asked for.
struct Ranking {
    /// A score above the axis and the index, or 0 for a line that is closed or already ranked.
    keys: [u32; 64],
    order: [u8; 64],
    ranked: usize,
}

impl Ranking {
    /// Lines that are heavily loaded, likely to be occupied and far from the centre come first.
    #[inline(always)]
    fn new<S: Vectors>(n: usize, dual: &Dual<S>, lane: usize, surplus: &[[i32; 32]; 2]) -> Self {
        let mut keys = [0; 64];
        for (axis, surplus) in surplus.iter().enumerate() {
            for line in ones(dual.nodes[lane].open[axis]) {
                let load = (surplus[line] + dual.price(axis, line, lane)) as f32;
                let (wish, ring) = (dual.wish(axis, line, lane), line.min(n - 1 - line) as f32);
                let score = (load + 0.5 * ONE as f32)
                    * (wish + 0.05)
                    * (2.0 - 0.5 * wish)
                    * (n as f32 - 0.6 * ring);
                let place = 32 * axis + line;
                keys[place] = (score as i32 as u32 / 64 + 1) << 6 | place as u32;
            }
        }
        Self { keys, order: [0; 64], ranked: 0 }
    }

    #[inline(always)]
    fn line(&mut self, rank: usize) -> Line {
        while self.ranked <= rank {
            let best = self.keys.iter().fold(0, |best, &key| best.max(key)) % 64;
            (self.keys[best as usize], self.order[self.ranked]) = (0, best as u8);
            self.ranked += 1;
        }
        let place = usize::from(self.order[rank]);
        Line { axis: place / 32 % 2, index: place % 32 }
    }
}
