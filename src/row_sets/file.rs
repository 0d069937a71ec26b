//! What one pass through a file finds: its total, its faults, its gaps and a sample.

use super::{
    classes::{Class, Coverage},
    read::{PartialSum, each_sum},
    sample::Sample,
};
use crate::{Error, Result, error::unreadable, text::name_of};
use std::{collections::BTreeMap, fmt, path::Path};

/// What a file of partial sums holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RowSetFile {
    /// The size of its board.
    pub n: u32,
    /// How many partial sums it has.
    pub lines: u64,
    /// The sum of weight times count over all of them.
    pub total: u128,
    /// How many row sets are [balanced](crate::RowSet::is_balanced).
    pub balanced: u64,
    /// How many of those have a line, or are mirror images of one that has.
    pub covered: u64,
    /// Each kind of fault that it has.
    pub faults: Vec<Fault>,
    /// The lines that were drawn, in order.
    pub sample: Vec<PartialSum>,
    /// Names any titles and totals that were skipped.
    pub note: Option<String>,
}

/// The lines that are wrong in one way. It is displayed as a sentence about the first of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    kind: FaultKind,
    first: PartialSum,
    lines: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum FaultKind {
    Unbalanced,
    Repeated,
    Weight,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let PartialSum { line, rows, weight, .. } = self.first;
        write!(f, "line {line}: the row set {:#x} ", rows.mask())?;
        match self.kind {
            FaultKind::Unbalanced => write!(f, "is not balanced, so no solution has it"),
            FaultKind::Repeated => write!(f, "repeats an earlier line's, or is its mirror image"),
            FaultKind::Weight => {
                write!(f, "has the weight {weight}, which should be {}", Class::of(rows).weight)
            }
        }?;
        if self.lines > 1 {
            write!(f, " (lines with this fault: {})", self.lines)?;
        }
        Ok(())
    }
}

impl RowSetFile {
    /// Reads a file of any length, or standard input for `-`, and draws up to `sample` of its lines.
    ///
    /// Fails if a line cannot be read, or if two lines are about different boards.
    pub fn read(path: impl AsRef<Path>, sample: u64, seed: u64) -> Result<Self> {
        let path = path.as_ref();
        let mut pass = None;
        let read = each_sum(path, |sum| {
            pass.get_or_insert_with(|| Pass::new(sum.rows.size(), Sample::new(sample, seed)))
                .add(sum)
        });
        let file = read.and_then(|note| match pass {
            Some(pass) => Ok(pass.end(note)),
            None => unreadable!("it has no line of the form n,rowset_hex,weight,count"),
        });
        file.map_err(|error| error.within(name_of(path)))
    }

    /// Whether every class of balanced sets has a line.
    pub fn is_complete(&self) -> bool {
        self.covered == self.balanced
    }
}

/// What the lines so far have shown.
struct Pass {
    n: u32,
    lines: u64,
    total: u128,
    coverage: Coverage,
    faults: BTreeMap<FaultKind, Fault>,
    sample: Sample,
}

impl Pass {
    fn new(n: u32, sample: Sample) -> Self {
        Self { n, lines: 0, total: 0, coverage: Coverage::new(n), faults: BTreeMap::new(), sample }
    }

    fn add(&mut self, sum: PartialSum) -> Result<()> {
        let n = sum.rows.size();
        if n != self.n {
            unreadable!("it has n = {n}, but earlier lines have n = {}: split the file", self.n);
        }
        let share = sum.weight.checked_mul(sum.count);
        self.total = share.and_then(|it| self.total.checked_add(it)).ok_or(Error::Overflow)?;
        self.lines += 1;
        let class = Class::of(sum.rows);
        if !sum.rows.is_balanced() {
            self.blame(FaultKind::Unbalanced, sum);
        } else if !self.coverage.insert(&class) {
            self.blame(FaultKind::Repeated, sum);
        } else if sum.weight != class.weight.into() {
            self.blame(FaultKind::Weight, sum);
        }
        self.sample.offer(&class, sum);
        Ok(())
    }

    fn blame(&mut self, kind: FaultKind, sum: PartialSum) {
        self.faults.entry(kind).or_insert(Fault { kind, first: sum, lines: 0 }).lines += 1;
    }

    fn end(self, note: Option<String>) -> RowSetFile {
        let Self { n, lines, total, coverage, faults, sample } = self;
        let (balanced, covered) = (coverage.all, coverage.covered);
        let (faults, sample) = (faults.into_values().collect(), sample.lines());
        RowSetFile { n, lines, total, balanced, covered, faults, sample, note }
    }
}
