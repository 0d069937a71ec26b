//! What a search must provide to be run, and what more to be journalled.

use super::Handle;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt};

/// Computes units on one thread. What it keeps between units must not affect their results.
pub(crate) type Worker<'a, T> = Box<dyn FnMut(u64, &Handle) -> Result<T> + 'a>;

/// A numbered list of independent units.
pub(crate) trait Job: Sync {
    type Output: Send;

    /// What to call the job beside its progress.
    fn title(&self) -> String;

    fn units(&self) -> u64;

    /// A guess at a unit's time, relative to the others. It weighs progress, and nothing else.
    fn cost(&self, _unit: u64) -> f64 {
        1.0
    }

    /// The most memory that one worker can take, in bytes.
    fn bytes_per_thread(&self) -> u64 {
        0
    }

    fn worker(&self) -> Worker<'_, Self::Output>;
}

/// A job whose results add up, and so can be journalled and shared out in shards.
pub(crate) trait Tally: Job<Output: Partial> {
    fn identity(&self) -> Identity;
}

/// Which of two ways a job computes its units. Both give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    Fast,
    /// As unlike the fast way as is affordable, for audits.
    Other,
}

/// The result of some units. Merging is associative and commutative, and the default is its zero.
pub(crate) trait Partial: Default + Send {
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

/// The questions whose jobs can be journalled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Problem {
    NQueens,
    HalfTurn,
    QuarterTurn,
    IndependentDomination,
    Domination,
}

impl Problem {
    pub const ALL: [Self; 5] = [
        Self::NQueens,
        Self::HalfTurn,
        Self::QuarterTurn,
        Self::IndependentDomination,
        Self::Domination,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::NQueens => "n-queens",
            Self::HalfTurn => "half-turn",
            Self::QuarterTurn => "quarter-turn",
            Self::IndependentDomination => "independent-domination",
            Self::Domination => "domination",
        }
    }

    /// The name of the job's subfolder in a run's folder.
    pub fn folder(self, n: usize) -> String {
        format!("{}-{n}", self.name())
    }
}

/// All that fixes what a unit's number means. Records combine only under equal identities.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub problem: Problem,
    pub n: usize,
    pub method: String,
    pub options: BTreeMap<String, usize>,
    /// Raised whenever a release changes the meaning of this method's units or records.
    pub numbering: u32,
    pub units: u64,
}

impl Identity {
    pub fn new(problem: Problem, n: usize, method: &str, numbering: u32, units: u64) -> Self {
        Self { problem, n, method: method.to_owned(), options: BTreeMap::new(), numbering, units }
    }

    pub fn with(mut self, option: &str, value: usize) -> Self {
        self.options.insert(option.to_owned(), value);
        self
    }

    pub fn option(&self, name: &str) -> Option<usize> {
        self.options.get(name).copied()
    }

    pub fn folder(&self) -> String {
        self.problem.folder(self.n)
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} by {}", self.folder(), self.method)?;
        for (option, value) in &self.options {
            write!(f, ", {option} {value}")?;
        }
        write!(f, " (numbering {}, {} units)", self.numbering, self.units)
    }
}
