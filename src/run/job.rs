//! What a search must provide to be run, and what more to be journalled.

use super::UnitHandle;
use crate::{Error, Result};

/// Computes units on one thread. What it keeps between units must not affect their results.
pub(crate) type Worker<'a, T> = Box<dyn FnMut(u64, &UnitHandle) -> Result<T> + 'a>;

/// A numbered list of independent units.
pub(crate) trait Job: Sync {
    type Output: Send;

    /// What to call the job beside its progress.
    fn title(&self) -> String;

    fn units(&self) -> u64;

    /// A guess at a unit's time, relative to the others. No result depends on it.
    fn cost(&self, _unit: u64) -> f64 {
        1.0
    }

    /// Whether neighbouring units share a set-up, which a worker keeps from one to the next.
    fn shares_set_up(&self) -> bool {
        false
    }

    /// A guess at the time of that set-up for one of so many parts of a unit, relative to the unit's.
    fn set_up_share(&self, _unit: u64, _parts: u32) -> f64 {
        0.0
    }

    /// Whether the first units go at about the pace of the rest.
    fn has_steady_pace(&self) -> bool {
        !self.shares_set_up() && (1..self.units()).all(|unit| self.cost(unit) == self.cost(0))
    }

    /// Into how many parts it cuts a unit for several threads, if about `wanted` are wanted. A
    /// worker learns its part from [`UnitHandle::part`].
    fn parts(&self, _unit: u64, _wanted: u32) -> u32 {
        1
    }

    /// Whether its units [hand branches over](UnitHandle::hand_over) to idle threads.
    fn hands_over(&self) -> bool {
        false
    }

    /// Adds the result of one part or branch of a unit to that of others.
    fn add_part(&self, _sum: &mut Self::Output, _part: Self::Output) -> Result<()> {
        unreachable!("{} cuts no unit into parts", self.title())
    }

    /// The most memory that one worker can take, in bytes.
    fn bytes_per_thread(&self) -> u64 {
        0
    }

    /// An estimate of the memory that the results of all its units take together, in bytes.
    fn result_bytes(&self) -> u64 {
        0
    }

    fn worker(&self) -> Worker<'_, Self::Output>;
}

/// The memory that a job is planned with, in bytes.
#[derive(Clone, Copy)]
pub(crate) struct MemoryNeed {
    pub per_thread: u64,
    pub results: u64,
}

impl MemoryNeed {
    pub fn of<J: Job + ?Sized>(job: &J) -> Self {
        Self { per_thread: job.bytes_per_thread(), results: job.result_bytes() }
    }
}

/// Which of two ways a job computes its units. Both give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CodePath {
    /// The fastest way.
    Run,
    /// A way that shares as little code with that as is affordable.
    Audit,
}

/// The result of some units. Merging is associative and commutative, and the default is its zero.
pub(crate) trait Partial: Default + PartialEq + Send {
    fn merge(&mut self, other: Self) -> Result<()>;

    /// One word, without spaces. Equal values have equal words.
    fn encode(&self) -> String;

    fn decode(word: &str) -> Option<Self>;
}

impl Partial for u128 {
    fn merge(&mut self, other: Self) -> Result<()> {
        *self = self.checked_add(other).ok_or(Error::Overflow)?;
        Ok(())
    }

    fn encode(&self) -> String {
        self.to_string()
    }

    fn decode(word: &str) -> Option<Self> {
        word.parse().ok()
    }
}
