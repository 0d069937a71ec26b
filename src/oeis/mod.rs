//! The OEIS sequences that we compute, their reference terms, and comparing with them.
//!
//! The terms in `terms/` are from The On-Line Encyclopedia of Integer Sequences,
//! <https://oeis.org>, under CC BY-SA 4.0. They are here, in the binary, so that no search in the
//! library can see them.

pub mod read;
mod sequences;
mod verdict;

pub use sequences::{SEQUENCES, Sequence};
pub use verdict::Verdict;

use std::collections::BTreeMap;

pub const CREDIT: &str = "The On-Line Encyclopedia of Integer Sequences (oeis.org), CC BY-SA 4.0";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    /// Decimal digits without leading zeros, of any length.
    Exact(String),
    /// A spreadsheet's `2.34908E+17`, which has lost digits and is never compared.
    Rounded(String),
}

/// By index, never by position: offsets differ between copies, and files have gaps.
pub type Terms = BTreeMap<u32, Term>;

impl Term {
    pub fn text(&self) -> &str {
        let (Self::Exact(text) | Self::Rounded(text)) = self;
        text
    }
}

/// The published fewest non-attacking queens that dominate the board, to stand beside a heuristic.
pub fn published_minimum(n: u32) -> Option<u32> {
    Sequence::find("A075324")?.reference().get(&n)?.text().parse().ok()
}
