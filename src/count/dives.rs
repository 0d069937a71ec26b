//! Predicts a classic solver's time and result by Knuth's estimator. A *dive* follows a random path
//! down the search tree. Whatever it finds at some depth is multiplied by the product of the
//! numbers of choices on the way, which gives an unbiased estimate for the whole of that depth.

use super::{
    prefix_job::UNINTERRUPTED_ROWS, row_masks::RowMasks, solver::Solver, squares::Squares,
};
use crate::{
    board::ones,
    run::{Draw, Population, Sampler, ThreadClock},
};
use std::{
    cmp::Ordering,
    time::{Duration, Instant},
};

/// Each sample is the mean of the dives of a twentieth of a second.
pub(crate) struct Dives {
    pub squares: Squares,
    pub solver: Solver,
    /// The fraction of the tree that the count searches: a half if it uses the mirror.
    pub share: f64,
}

/// Dives until `left` rows are left, or to a dead end. Returns the prefix, and for each depth from
/// 0 the estimated number of nodes there. The last number is zero after a dead end.
fn dive(squares: &Squares, left: usize, random: &mut fastrand::Rng) -> (Vec<u8>, Vec<f64>) {
    let (mut prefix, mut nodes) = (Vec::new(), vec![1.0]);
    let mut row = RowMasks::after(squares, &[]);
    while squares.n - prefix.len() > left {
        let choices = row.untried.count_ones();
        nodes.push(nodes[prefix.len()] * f64::from(choices));
        if choices == 0 {
            break;
        }
        let column = ones(row.untried).nth(random.usize(..choices as usize));
        let column = column.expect("it has that many choices");
        prefix.push(column as u8);
        row = row.below(1 << column).within(squares.in_row(prefix.len()));
    }
    (prefix, nodes)
}

/// About how much work a search of these squares is, counted in nodes of a search without
/// constraints. This takes under a millisecond, and gives the same number on every machine.
pub(crate) fn rough_nodes(squares: &Squares) -> f64 {
    const DIVES: u32 = 1000;
    // The weights were fitted to the CPU times of `bitwise` under many kinds of constraints. A node
    // must look up its row's squares. One above the uninterrupted rows costs more, and most of all
    // one that starts a search of those rows. With few allowed squares, such searches are tiny.
    const IN_SEARCH: f64 = 2.0;
    const ABOVE_SEARCH: f64 = 4.5;
    const STARTING_SEARCH: f64 = 75.0;
    let weight = |depth: usize| match depth.cmp(&squares.n.saturating_sub(UNINTERRUPTED_ROWS)) {
        Ordering::Less => ABOVE_SEARCH,
        Ordering::Equal => STARTING_SEARCH,
        Ordering::Greater => IN_SEARCH,
    };
    let (mut random, mut work) = (fastrand::Rng::with_seed(0), 0.0);
    for _ in 0..DIVES {
        for (depth, nodes) in dive(squares, 0, &mut random).1.into_iter().enumerate() {
            work += weight(depth) * nodes;
        }
    }
    work / f64::from(DIVES)
}

impl Population for Dives {
    fn title(&self) -> String {
        format!("n-queens {}", self.squares.n)
    }

    fn strata(&self) -> usize {
        1
    }

    fn default_time(&self) -> Duration {
        Duration::from_millis(1600)
    }

    fn sampler(&self) -> Sampler<'_> {
        Box::new(|_, number, handle| {
            let (mut random, started) = (fastrand::Rng::with_seed(number), Instant::now());
            let (mut dives, mut seconds, mut solutions) = (0.0, 0.0, 0.0);
            while started.elapsed() < Duration::from_millis(50) {
                handle.check()?;
                let (prefix, nodes) = dive(&self.squares, UNINTERRUPTED_ROWS, &mut random);
                let nodes = nodes[nodes.len() - 1];
                let mut clock = ThreadClock::start();
                solutions += nodes * self.solver.complete(&self.squares, &prefix) as f64;
                seconds += nodes * clock.lap();
                dives += 1.0;
            }
            Ok(Draw { seconds: self.share * seconds / dives, solutions: solutions / dives })
        })
    }
}
