//! A set of the rows of one board, and the ways to write it.

use crate::{
    Cell, Error, Result,
    error::check_size,
    text::{excerpt, is_digits, ranges},
};
use serde::{Deserialize, Serialize};
use std::{fmt, ops::RangeInclusive};

/// Some of the rows of the n by n board. Results and journals write it as `2-3,5 of 9`.
///
/// ```
/// use queens::RowSet;
///
/// let rows = RowSet::parse(9, "2,3,5")?;
/// assert_eq!(rows, RowSet::new(9, 0x16)?);
/// assert_eq!(rows.to_string(), "2-3,5 of 9");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct RowSet {
    n: u32,
    mask: u64,
}

const SIZES: RangeInclusive<u32> = 0..=u64::BITS;
/// The empty set in words.
const NONE: &str = "none";
/// The rows 1, 3, 5 and so on, counted from 1.
const ODD_ROWS: u64 = 0x5555_5555_5555_5555;

impl RowSet {
    /// The rows whose bits are set. The lowest bit is the top row.
    pub fn new(n: u32, mask: u64) -> Result<Self> {
        check_size(n, SIZES)?;
        let last_row = u64::BITS - mask.leading_zeros();
        if last_row > n {
            return Err(Error::Invalid(format!(
                "the mask {mask:#x} has row {last_row}, which is off the {n} x {n} board"
            )));
        }
        Ok(Self { n, mask })
    }

    /// Reads rows from 1 such as `2,3,5`, `2..3,5` or `2-3,5`, a mask such as `0x16`, or `none`.
    pub fn parse(n: u32, text: &str) -> Result<Self> {
        check_size(n, SIZES)?;
        let text = text.trim().to_lowercase();
        if let Some(digits) = text.strip_prefix("0x") {
            let mask = u64::from_str_radix(digits, 16).map_err(|_| {
                Error::Invalid(format!("{} is not a mask of up to 16 hex digits", excerpt(&text)))
            })?;
            return Self::new(n, mask);
        }
        let mut rows = Self { n, mask: 0 };
        for item in text.split([',', ' ']).filter(|item| !item.is_empty() && text != NONE) {
            let (first, last) =
                item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
            let range = row_number(n, first, item)?..=row_number(n, last, item)?;
            if range.is_empty() {
                return Err(Error::Invalid(format!("the range {item} runs backwards")));
            }
            for row in range {
                if rows.contains(row - 1) {
                    return Err(Error::Invalid(format!("row {row} is named twice")));
                }
                rows.mask |= 1 << (row - 1);
            }
        }
        Ok(rows)
    }

    /// The size of its board.
    pub fn size(self) -> u32 {
        self.n
    }

    /// A bit for each row, with the top row in the lowest.
    pub fn mask(self) -> u64 {
        self.mask
    }

    /// Whether it has this row, counted from 0 as a [`Cell`]'s is.
    pub fn contains(self, row: u32) -> bool {
        row < self.n && self.mask >> row & 1 == 1
    }

    /// Whether a solution could have its black queens in just these rows.
    ///
    /// Count lines from 1. An odd column's queen is either black in an odd row, or white in an even
    /// row. So the set's odd rows, and the even rows outside it, are as many as the odd columns.
    pub fn is_balanced(self) -> bool {
        self.rows_of_odd_columns().count_ones() == self.n.div_ceil(2)
    }

    /// If these are the black rows, the rows whose queens stand in the columns 1, 3, 5 and so on.
    pub(crate) fn rows_of_odd_columns(self) -> u64 {
        self.mask & ODD_ROWS | self.complement().mask & !ODD_ROWS
    }

    /// Whether a queen on this square has the colour of her row, if these are the black rows.
    pub(crate) fn allows(self, Cell { row, column }: Cell) -> bool {
        self.contains(row) == (row % 2 == column % 2)
    }

    /// The other rows of the board.
    pub(crate) fn complement(self) -> Self {
        Self { mask: !self.mask & u64::MAX.unbounded_shr(u64::BITS - self.n), ..self }
    }

    /// The same rows, counted from the bottom.
    pub(crate) fn reversed(self) -> Self {
        Self { mask: self.mask.reverse_bits().unbounded_shr(u64::BITS - self.n), ..self }
    }
}

/// A row from 1, which is all or part of an item of a list.
fn row_number(n: u32, word: &str, item: &str) -> Result<u32> {
    // `00000016` is a mask that lacks its prefix, and must not be taken for row 16.
    if !is_digits(word) || (word.len() > 1 && word.starts_with('0')) {
        return Err(Error::Invalid(format!(
            "{} is not a row: write rows as 2,3,5, a mask as 0x16, or {NONE}",
            excerpt(item)
        )));
    }
    word.parse().ok().filter(|row| (1..=n).contains(row)).ok_or_else(|| {
        Error::Invalid(format!(
            "row {word} is off the {n} x {n} board: rows count from 1, and a mask starts with 0x"
        ))
    })
}

impl fmt::Display for RowSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = Vec::from_iter((1..=self.n).filter(|row| self.contains(row - 1)));
        let rows = if rows.is_empty() { NONE.to_owned() } else { ranges(&rows, "-") };
        write!(f, "{rows} of {}", self.n)
    }
}

impl From<RowSet> for String {
    fn from(rows: RowSet) -> Self {
        rows.to_string()
    }
}

impl TryFrom<String> for RowSet {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        match text.split_once(" of ").map(|(rows, n)| (rows, n.parse())) {
            Some((rows, Ok(n))) => Self::parse(n, rows),
            _ => Err(Error::Invalid(format!("{} is not a set of rows", excerpt(&text)))),
        }
    }
}

#[test]
fn a_set_is_read_back_from_its_text() {
    let mut random = fastrand::Rng::with_seed(1);
    for n in SIZES {
        let none = RowSet::new(n, 0).unwrap();
        let some = RowSet::new(n, random.u64(..) & none.complement().mask).unwrap();
        for rows in [none, none.complement(), some] {
            assert_eq!(RowSet::try_from(rows.to_string()).unwrap(), rows);
            assert_eq!(RowSet::parse(n, &format!("{:#X}", rows.mask)).unwrap(), rows);
        }
    }
}
