//! Chooses the number of shards, and warns of one that would leave the nodes idle.

use crate::failure::{Outcome, say};
use queens::{Runner, Search};

/// About how long a task of the default number takes. Shorter ones would spend too much of their
/// time in the queue.
const TASK_SECONDS: f64 = 1800.0;
/// Most clusters allow arrays of up to 1001 tasks.
const MOST_BY_DEFAULT: u32 = 1000;
/// A task starves if its CPUs have work for less than this share of their time.
const LEAST_EFFICIENCY: f64 = 0.8;
/// A run of fewer core-seconds wastes too little to warn of.
const NOTABLE_SECONDS: f64 = 600.0;

/// Some searches, as they would spread over tasks with the threads of a runner.
pub struct Spread<'a> {
    searches: &'a [Search],
    /// For each search.
    core_seconds: Vec<f64>,
    runner: Runner<'a>,
    threads: usize,
}

impl<'a> Spread<'a> {
    pub fn new(searches: &'a [Search], runner: Runner<'a>, threads: usize) -> Outcome<Self> {
        let core_seconds = searches.iter().map(|search| search.rough_seconds(&runner));
        Ok(Self {
            searches,
            core_seconds: core_seconds.collect::<Result<_, _>>()?,
            runner,
            threads,
        })
    }

    fn total(&self) -> f64 {
        self.core_seconds.iter().sum()
    }

    /// The share of the time for which the tasks' CPUs have work.
    fn efficiency(&self, shards: u32) -> Outcome<f64> {
        let mut held = 0.0;
        for (search, seconds) in self.searches.iter().zip(&self.core_seconds) {
            held += seconds / search.rough_efficiency(&self.runner, shards)?;
        }
        Ok(if held > 0.0 { self.total() / held } else { 1.0 })
    }

    /// The first of `most`, half of that and so on, that does not starve the tasks, or else 1.
    fn fed_shards(&self, most: u32) -> Outcome<u32> {
        let mut shards = most;
        while shards > 1 && self.efficiency(shards)? < LEAST_EFFICIENCY {
            shards /= 2;
        }
        Ok(shards)
    }

    pub fn default_shards(&self) -> Outcome<u32> {
        let tasks = (self.total() / self.threads as f64 / TASK_SECONDS).ceil();
        self.fed_shards((tasks as u32).clamp(1, MOST_BY_DEFAULT))
    }

    pub fn warn_if_starved(&self, shards: u32) -> Outcome {
        if self.total() < NOTABLE_SECONDS {
            return Ok(());
        }
        let efficiency = self.efficiency(shards)?;
        if efficiency < LEAST_EFFICIENCY {
            let fewer = self.fed_shards(shards)?;
            let advice = match self.efficiency(fewer)? >= LEAST_EFFICIENCY {
                true => format!("--shards {fewer} keeps them busy"),
                false => "give each task fewer CPUs".to_owned(),
            };
            say(&format!(
                "{shards} shards of {} CPUs would have work for only {:.0}% of their time: {advice}",
                self.threads,
                100.0 * efficiency
            ));
        }
        Ok(())
    }
}
