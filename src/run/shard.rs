//! Shards: the residue classes of unit numbers.

use crate::{Error, Result};
use std::{fmt, str::FromStr};

/// Shard I/K is the units whose number is I modulo K.
///
/// Shards nest: 0/4 is exactly 0/8 and 4/8, so a slow one can be split again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    count: u32,
    index: u32,
}

impl Shard {
    /// The shard that holds every unit.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// The most shards that a job can be cut into.
    pub const MAX_COUNT: u32 = 1_000_000;

    /// Shard `index` of `count`, counted from 0.
    pub fn new(index: u32, count: u32) -> Result<Self> {
        if index < count && count <= Self::MAX_COUNT {
            Ok(Self { index, count })
        } else {
            Err(Self::refusal(&format!("{index}/{count}")))
        }
    }

    /// The I of I/K.
    pub fn index(self) -> u32 {
        self.index
    }

    /// The K of I/K.
    pub fn count(self) -> u32 {
        self.count
    }

    pub(crate) fn units(self, total: u64) -> impl Iterator<Item = u64> {
        (u64::from(self.index)..total).step_by(self.count as usize)
    }

    fn refusal(text: &str) -> Error {
        let most = Self::MAX_COUNT;
        Error::Invalid(format!("{text:?} is no shard: write I/K with 0 <= I < K <= {most}"))
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/').and_then(|(i, k)| i.parse().ok().zip(k.parse().ok()));
        let (index, count) = numbers.ok_or_else(|| Self::refusal(text))?;
        Self::new(index, count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
