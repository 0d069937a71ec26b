//! What a reference says of a computed term.

use super::{Sequence, Term, Terms};

/// Published terms that are known to be wrong: the sequence, n, the wrong value and the right one.
///
/// A002563(16) = 43 cannot hold, because 2968 sets need at least 371 classes. The right value is
/// this program's; any other result still counts as a mismatch.
const ERRATA: [(&str, u32, &str, &str); 1] = [("A002563", 16, "43", "371")];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Match,
    Mismatch,
    Erratum,
    /// The reference ends before this term.
    Beyond,
    /// The reference starts after this term, or skips it.
    Absent,
    /// One of the two values has lost digits.
    Rounded,
}

impl Verdict {
    pub fn of(sequence: &Sequence, n: u32, computed: &Term, reference: &Terms) -> Self {
        match (computed, reference.get(&n)) {
            (_, None) if reference.range(n..).next().is_none() => Self::Beyond,
            (_, None) => Self::Absent,
            (Term::Exact(ours), Some(Term::Exact(theirs))) if ours == theirs => Self::Match,
            (Term::Exact(ours), Some(Term::Exact(theirs))) => {
                if ERRATA.contains(&(sequence.number, n, theirs, ours)) {
                    Self::Erratum
                } else {
                    Self::Mismatch
                }
            }
            _ => Self::Rounded,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Match => "match",
            Self::Mismatch => "mismatch",
            Self::Erratum => "known erratum",
            Self::Beyond => "beyond the reference",
            Self::Absent => "not in the reference",
            Self::Rounded => "lost digits",
        }
    }

    /// Whether two exact values were set side by side.
    pub fn compared(self) -> bool {
        self <= Self::Erratum
    }
}
