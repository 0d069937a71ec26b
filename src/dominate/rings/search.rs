//! Counts the generalized solutions from each class of starting cells, as a job.
//!
//! Orders that reach the same set of queens have the same future. So the search goes one queen at a
//! time, and keeps each set once, with the number of orders that reach it. Time and memory follow
//! the number of sets in the widest step.

use super::{
    FromStart, Rings, Rule,
    position::{FreeRegion, Queens},
};
use crate::{
    Cell, Error, Result, Runner,
    dominate::checked,
    run::{Handle, Job, Partial, Worker, megabytes},
};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

/// A step's table holds an entry for each set and is up to 7/16 full. While it grows there is the
/// old one too, and the step before.
const BYTES_PER_SET: u64 = 5 * (size_of::<(Queens, u128)>() as u64 + 1);
/// More than this takes longer than anyone waits for a heuristic, on a machine that has it.
const MOST_BYTES_PER_THREAD: u64 = 4_000_000_000;
const SETS_BETWEEN_CHECKS: usize = 1024;

pub(super) struct Starts {
    n: usize,
    rule: Rule,
    /// The first named cell of each class, and how many cells of it are named.
    classes: Vec<(Cell, u32)>,
    bytes_per_thread: u64,
}

impl Starts {
    pub fn new(rings: &Rings, runner: &Runner) -> Result<Self> {
        let mut classes = BTreeMap::new();
        for cell in rings.starting_cells()? {
            let first = (0..8).map(|symmetry| cell.image(rings.n, symmetry)).min();
            classes.entry(first).or_insert((cell, 0)).1 += 1;
        }
        let workers = runner.threads().min(classes.len()) as u64;
        let bytes_per_thread = (runner.memory() / 4 * 3 / workers).min(MOST_BYTES_PER_THREAD);
        let classes = classes.into_values().collect();
        Ok(Self { n: rings.n as usize, rule: rings.rule, classes, bytes_per_thread })
    }

    fn search(&self, start: Cell, cells: u32, handle: &Handle) -> Result<FromStart> {
        let (mut lengths, mut classes, mut best) = (BTreeMap::new(), BTreeSet::new(), Vec::new());
        let mut sets = FxHashMap::from_iter([(Queens::NONE.with(start), u128::from(cells))]);
        for length in 1..=self.n as u32 {
            let is_shortest = lengths.is_empty();
            for (i, (queens, orders)) in std::mem::take(&mut sets).into_iter().enumerate() {
                if i % SETS_BETWEEN_CHECKS == 0 {
                    handle.check()?;
                    self.check_memory(sets.len() + classes.len(), start)?;
                }
                FreeRegion::new(self.n, &queens).best_positions(&queens, self.rule, &mut best);
                for &cell in &best {
                    sets.entry(queens.with(cell)).or_default().merge(orders)?;
                }
                if best.is_empty() {
                    lengths.entry(length).or_insert(0).merge(orders)?;
                    if is_shortest {
                        classes.insert(
                            checked(queens.placement(self.n), length as usize, false)?.canonical(),
                        );
                    }
                }
            }
        }
        let control = FreeRegion::new(self.n, &Queens::NONE).control(start).unwrap_or(0);
        Ok(FromStart {
            cell: start,
            cells,
            control,
            lengths,
            classes: classes.into_iter().collect(),
        })
    }

    fn check_memory(&self, sets: usize, start: Cell) -> Result<()> {
        if sets as u64 * BYTES_PER_SET <= self.bytes_per_thread {
            return Ok(());
        }
        Err(Error::Memory(format!(
            "the ties from {start} at n = {} outgrow {} a thread: narrow --start to a ring or a \
             cell, try the other --rule, or use fewer --threads",
            self.n,
            megabytes(self.bytes_per_thread)
        )))
    }
}

impl Job for Starts {
    type Output = FromStart;

    fn title(&self) -> String {
        format!("rings {}", self.n)
    }

    fn units(&self) -> u64 {
        self.classes.len() as u64
    }

    fn worker(&self) -> Worker<'_, FromStart> {
        Box::new(|unit, handle| {
            let (start, cells) = self.classes[unit as usize];
            self.search(start, cells, handle)
        })
    }
}
