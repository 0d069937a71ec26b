//! Which value of which result each sequence is.

use super::{Terms, read};
use crate::report::{
    Row,
    saved::{problem_of, size_of},
};
use serde_json::Value;

#[derive(Debug, PartialEq, Eq)]
pub struct Sequence {
    pub number: &'static str,
    /// The first n.
    pub offset: u32,
    /// The `problem` of the rows that hold it, and its key in them.
    pub problem: &'static str,
    pub key: &'static str,
    pub meaning: &'static str,
    terms: &'static str,
}

macro_rules! sequences {
    ($($digits:literal from $offset:literal, $problem:literal.$key:ident: $text:literal,)+) => {
        pub static SEQUENCES: &[Sequence] = &[$(Sequence {
            number: concat!("A", $digits),
            offset: $offset,
            problem: $problem,
            key: stringify!($key),
            meaning: $text,
            terms: include_str!(concat!("terms/b", $digits, ".txt")),
        }),+];
    };
}

sequences! {
    "000170" from 0, "n-queens".solutions: "n-queens solutions",
    "002562" from 1, "n-queens".unique: "symmetry classes of n-queens solutions",
    "032522" from 1, "n-queens".half_turn: "n-queens solutions fixed by a half turn",
    "033148" from 0, "n-queens".quarter_turn: "n-queens solutions fixed by a quarter turn",
    "260318" from 1, "n-queens".quarter_turn_classes: "classes with quarter-turn symmetry",
    "260319" from 1, "n-queens".half_turn_classes: "classes with half-turn symmetry only",
    "260320" from 1, "n-queens".asymmetric_classes: "classes with no symmetry",
    "075324" from 1, "independent-domination".queens: "fewest non-attacking queens that dominate",
    "002568" from 1, "independent-domination".solutions: "minimum independent dominating sets",
    "002567" from 1, "independent-domination".unique: "minimum independent dominating classes",
    "075458" from 1, "domination".queens: "fewest queens that dominate",
    "002564" from 1, "domination".solutions: "minimum dominating sets",
    "002563" from 1, "domination".unique: "classes of minimum dominating sets",
}

impl Sequence {
    /// By A-number, in either case and with or without its leading zeros.
    pub fn find(name: &str) -> Option<&'static Self> {
        Self::numbered(name.strip_prefix(['A', 'a'])?.parse().ok()?)
    }

    pub fn numbered(number: u32) -> Option<&'static Self> {
        SEQUENCES.iter().find(|sequence| sequence.digits() == number)
    }

    pub fn digits(&self) -> u32 {
        self.number[1..].parse().unwrap_or(0)
    }

    /// For the argument parser.
    pub fn parse(name: &str) -> Result<&'static Self, String> {
        Self::find(name).ok_or_else(|| format!("use one of {}", Self::names(SEQUENCES)))
    }

    pub fn names<'a>(sequences: impl IntoIterator<Item = &'a Self>) -> String {
        Vec::from_iter(sequences.into_iter().map(|sequence| sequence.number)).join(", ")
    }

    /// The terms that ship inside the binary.
    pub fn reference(&self) -> Terms {
        read::parse(self.terms, None).expect("the shipped terms are well formed").terms
    }

    /// The index and value of this sequence's term in a result, if it has one.
    pub fn term_in<'a>(&self, row: &'a Row) -> Option<(u32, &'a Value)> {
        let key = match problem_of(row) {
            "verify" if row.get("sequence")? == self.number => "computed",
            problem if problem == self.problem => self.key,
            _ => return None,
        };
        Some((size_of(row).filter(|&n| n >= self.offset)?, row.get(key)?))
    }
}
