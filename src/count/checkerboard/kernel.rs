//! Which kernel counts a colour.

use super::{colour_lattice::ColourLattice, split::Split};
use crate::count::colours::{Colour, Parity};
use crate::run::CodePath;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kernel {
    Bulk,
    Frontier,
    Descent,
}

/// With more queens than this on the searched lattice, a bulk kernel's tree takes gigabytes.
const MOST_IN_A_TREE: usize = 8;

/// Whether the bulk kernel is faster than the frontier kernel for a colour with this many queens.
/// Both were timed on each side of this limit, for n from 16 to 30.
pub(super) fn is_loose(n: usize, queens: usize) -> bool {
    2 * queens <= n + 2
}

impl Kernel {
    /// A run takes the faster kernel, and an audit one that the run did not.
    pub fn choose(split: &Split, colour: Colour, code_path: CodePath) -> Self {
        match (code_path, is_loose(split.n, split.queens()[colour])) {
            (CodePath::Run, true) => Self::Bulk,
            (CodePath::Run, false) | (CodePath::Audit, true) => Self::Frontier,
            _ if ColourLattice::new(split, colour, Parity::Odd).queens() <= MOST_IN_A_TREE => {
                Self::Bulk
            }
            _ => Self::Descent,
        }
    }
}
