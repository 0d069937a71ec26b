//! Turns the lines of a file into partial sums.

use crate::{
    Count, Error, Result, RowSet,
    error::{check_size, unreadable},
    text::{
        SEPARATORS, as_key, board_size, cells, each_line, excerpt, is_comment, is_total,
        skipped_lines, whole_number,
    },
};
use std::path::Path;

/// The columns that are read, in their usual order. Others, such as `even_leaves`, are passed over.
const HEADINGS: [&str; 4] = ["n", "rowset_hex", "weight", "count"];
/// The headings, or the first partial sum, must be among so many first lines.
const MOST_TITLES: u64 = 200;

/// One line of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct PartialSum {
    /// The number of the line, from 1.
    pub line: u64,
    /// The rows whose queens are black.
    pub rows: RowSet,
    /// How many sets the line says that it stands for.
    pub weight: u128,
    /// How many solutions it says that each of those has.
    pub count: u128,
}

/// Calls `take` with each partial sum of a file. Returns a note on any lines that it skipped and
/// that might hold data.
pub(super) fn each_sum(
    path: &Path,
    mut take: impl FnMut(PartialSum) -> Result<()>,
) -> Result<Option<String>> {
    let (mut layout, mut skipped) = (None::<Layout>, Vec::new());
    each_line(path, |number, line| {
        if !line.contains(char::is_alphanumeric) || is_remark(line) {
            return Ok(());
        }
        let failure = match layout.as_ref().map(|layout| layout.sum(number, line)) {
            Some(Ok(sum)) => return take(sum),
            Some(Err(error)) => Some(error),
            None => None,
        };
        // Files that were joined have their headings again.
        if let Some(headed) = Layout::of_headings(line)? {
            layout = Some(headed);
        } else if let Some(error) = failure.filter(|_| !is_total(line)) {
            return Err(error);
        } else if let Some((usual, sum)) = Layout::without_headings(number, line) {
            layout = Some(usual);
            take(sum)?;
        } else if layout.is_none() && number > MOST_TITLES {
            unreadable!("no line so far has the columns {}", HEADINGS.join(","));
        } else if line.contains(char::is_numeric) {
            skipped.push(u32::try_from(number).unwrap_or(u32::MAX));
        }
        Ok(())
    })?;
    Ok(skipped_lines(&skipped))
}

/// Whether a line is a comment, which a spreadsheet may have put in quotation marks.
fn is_remark(line: &str) -> bool {
    !line.starts_with(char::is_numeric) && is_comment(line.trim_start_matches('"'))
}

/// How a file sets out its lines.
struct Layout {
    separator: char,
    /// The number of cells.
    width: usize,
    /// The place of each of the [`HEADINGS`].
    places: [usize; 4],
}

impl Layout {
    /// The layout that a line of headings announces. Fails if it lacks just one of them.
    fn of_headings(line: &str) -> Result<Option<Self>> {
        let letters = |heading: &str| as_key(heading).replace(['_', '-'], "");
        for separator in SEPARATORS {
            let cells = filled_cells(line, separator);
            let found =
                HEADINGS.map(|name| cells.iter().position(|cell| letters(cell) == letters(name)));
            let missing = HEADINGS.iter().zip(found).filter(|(_, place)| place.is_none());
            match Vec::from_iter(missing)[..] {
                [] => {
                    let places = found.map(Option::unwrap_or_default);
                    return Ok(Some(Self { separator, width: cells.len(), places }));
                }
                [(name, _)] => unreadable!("the column {name} is missing from the headings"),
                _ => {}
            }
        }
        Ok(None)
    }

    /// The layout of a line that has the columns in their usual order, and its partial sum.
    fn without_headings(number: u64, line: &str) -> Option<(Self, PartialSum)> {
        SEPARATORS.into_iter().find_map(|separator| {
            let width = filled_cells(line, separator).len().max(HEADINGS.len());
            let layout = Self { separator, width, places: [0, 1, 2, 3] };
            layout.sum(number, line).ok().map(|sum| (layout, sum))
        })
    }

    fn sum(&self, number: u64, line: &str) -> Result<PartialSum> {
        self.plain_sum(number, line).map_or_else(|| self.any_sum(number, line), Ok)
    }

    /// The partial sum of a line that has only digits and separators. That is nearly every line, and
    /// this reads it without an allocation.
    fn plain_sum(&self, number: u64, line: &str) -> Option<PartialSum> {
        let (mut wanted, mut width) = ([""; 4], 0);
        for cell in line.split([self.separator]) {
            if let Some(heading) = self.places.iter().position(|&place| place == width) {
                wanted[heading] = cell;
            }
            width += 1;
        }
        let [n, mask, weight, count] = wanted;
        let n = n.parse().ok().filter(|n| width == self.width && Count::SIZES.contains(n))?;
        let rows = RowSet::new(n, u64::from_str_radix(mask, 16).ok()?).ok()?;
        let (weight, count) = (weight.parse().ok()?, count.parse().ok()?);
        Some(PartialSum { line: number, rows, weight, count })
    }

    /// The same for a line as a spreadsheet or a person may write it, or what is wrong with it.
    fn any_sum(&self, number: u64, line: &str) -> Result<PartialSum> {
        let cells = cells(line, self.separator, self.width);
        // A line that is cut short has too few cells, and an unquoted `14,200` makes one too many.
        let is_number = |cell: &String| cell.starts_with(char::is_numeric);
        if cells.get(self.width..).is_none_or(|extra| extra.iter().any(is_number)) {
            unreadable!("it has {} cells, not {}: {}", cells.len(), self.width, excerpt(line));
        }
        let [n, mask, weight, count] = self.places.map(|place| &*cells[place]);
        let Some(n) = board_size(n) else { unreadable!("{} is not a board size", excerpt(n)) };
        check_size(n, Count::SIZES)?;
        let digits = mask.to_lowercase();
        let Ok(mask) = u64::from_str_radix(digits.trim_start_matches("0x"), 16) else {
            unreadable!("{} is not a mask in hex digits: keep that column as text", excerpt(mask));
        };
        let whole = |name: &str, cell: &str| {
            let number = whole_number(cell, self.separator == ',').and_then(|it| it.parse().ok());
            number.ok_or_else(|| {
                Error::input(format_args!(
                    "the {name} {} is not a whole number with all its digits, below 2^128",
                    excerpt(cell)
                ))
            })
        };
        let (weight, count) = (whole("weight", weight)?, whole("count", count)?);
        Ok(PartialSum { line: number, rows: RowSet::new(n, mask)?, weight, count })
    }
}

/// The cells of a line, up to the last that is not empty.
fn filled_cells(line: &str, separator: char) -> Vec<String> {
    let mut cells = cells(line, separator, HEADINGS.len());
    while cells.pop_if(|last| last.is_empty()).is_some() {}
    cells
}
