//! The counting methods, by name.

use super::{backtracking, bitwise, branch_and_bound};
use crate::{Error, Result};
use std::{fmt, str::FromStr};

/// A way to count n-queens solutions. All are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The fastest method for the size.
    #[default]
    Auto,
    /// Counts the queens on black and on white cells apart, and visits no solution.
    Checkerboard,
    /// Backtracking with three bit masks.
    Bitwise,
    /// Backtracking with three arrays of flags.
    BranchAndBound,
    /// Backtracking that tests a square against each queen above it.
    Backtracking,
}

impl Method {
    /// Every method but [`Method::Auto`], slowest first.
    pub const ALL: [Self; 4] =
        [Self::Backtracking, Self::BranchAndBound, Self::Bitwise, Self::Checkerboard];

    /// The name on the command line and in results.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Checkerboard => "checkerboard",
            Self::Bitwise => "bitwise",
            Self::BranchAndBound => "branch-and-bound",
            Self::Backtracking => "backtracking",
        }
    }

    /// Journals record this choice, so changing it strands those of the sizes affected.
    pub(super) fn fastest(n: usize) -> Self {
        if n >= 12 { Self::Checkerboard } else { Self::Bitwise }
    }

    /// Calls `visit` with each solution that starts with `prefix`, in lexicographic order.
    pub(super) fn visit(self, n: usize, prefix: &[u8], visit: &mut impl FnMut(&[u8])) {
        match self {
            Self::Backtracking => backtracking::visit(n, &mut prefix.to_vec(), visit),
            Self::BranchAndBound => branch_and_bound::visit(n, prefix, visit),
            _ => bitwise::visit(n, prefix, visit),
        }
    }

    /// The number of solutions that start with `prefix`.
    pub(super) fn complete(self, n: usize, prefix: &[u8]) -> u64 {
        if self == Self::Bitwise {
            return bitwise::count(n, prefix);
        }
        let mut solutions = 0;
        self.visit(n, prefix, &mut |_| solutions += 1);
        solutions
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let mut methods = Self::ALL.into_iter().chain([Self::Auto]);
        methods.find(|method| method.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Error::Invalid(format!("{name:?} is no method: use auto, {names}"))
        })
    }
}
