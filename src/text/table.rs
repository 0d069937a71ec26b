//! Finds a table in a text by its headings: CSV with any separator, Markdown, LaTeX or aligned columns.

use super::{
    labels::{as_key, label_words},
    message::{excerpt, skipped_lines},
    numbers::{is_digits, is_error_value},
};
use crate::{Result, error::unreadable};

/// The headings must be among so many first lines.
const MOST_TITLES: usize = 200;
/// What can part the cells of a row, in the order in which it is tried on the headings.
pub(crate) const SEPARATORS: [char; 6] = ['|', '&', '\t', ';', ',', ' '];
/// A row that starts with one of these sums up the other rows.
const TOTALS: [&str; 10] =
    ["total", "totals", "subtotal", "sum", "sums", "σ", "overall", "average", "mean", "median"];

pub(crate) struct TextTable<'a> {
    /// As they were written.
    pub headings: Vec<String>,
    /// The same, spelt [`as_key`].
    pub keys: Vec<String>,
    pub heading_line: usize,
    pub separator: char,
    text: &'a str,
}

/// The cells of a line. Blanks part them two or more at a time, unless that gives under `wanted`.
pub(crate) fn cells(line: &str, separator: char, wanted: usize) -> Vec<String> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    match separator {
        '|' | '&' => {
            let line = line.trim().trim_end_matches("\\hline").trim_end().trim_end_matches("\\\\");
            let cells = line.strip_prefix('|').unwrap_or(line).split(|mark| {
                let is_separator = mark == separator && !is_escaped;
                is_escaped = mark == '\\' && !is_escaped;
                is_separator
            });
            cells.map(|cell| unescaped(cell.trim().trim_matches(['*', '`']))).collect()
        }
        ' ' => {
            let apart = Vec::from_iter(line.split("  ").map(str::trim).filter(|it| !it.is_empty()));
            let cells =
                if apart.len() >= wanted { apart } else { line.split_whitespace().collect() };
            cells.into_iter().map(|cell| cell.trim_matches('"').to_owned()).collect()
        }
        _ => {
            let cells = line.split(|mark| {
                is_quoted ^= mark == '"';
                mark == separator && !is_quoted
            });
            let unquoted = |cell: &str| {
                let inner = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"'));
                inner.map_or(cell.to_owned(), |inner| inner.trim().replace("\"\"", "\""))
            };
            cells.map(|cell| unquoted(cell.trim())).collect()
        }
    }
}

/// A cell of Markdown or LaTeX without the backslashes that protect its punctuation.
fn unescaped(cell: &str) -> String {
    let mut letters = cell.chars().peekable();
    let next = || {
        let letter = letters.next()?;
        letters.next_if(|&next| letter == '\\' && "\\`*[]<>|&~#$_".contains(next)).or(Some(letter))
    };
    std::iter::from_fn(next).collect()
}

/// Whether a line is a comment, and not a row that starts with `#DIV/0!` or `####`.
pub(crate) fn is_comment(line: &str) -> bool {
    let first = line.trim().split([',', ';', '\t', ' ']).next().unwrap_or_default();
    let is_too_narrow =
        first.len() > 2 && first.bytes().all(|it| it == b'#') && line.contains([',', ';', '\t']);
    first.starts_with(['#', '%']) && !is_error_value(first) && !is_too_narrow
}

/// Whether a line is a row of totals, as a spreadsheet has below its data.
pub(crate) fn is_total(line: &str) -> bool {
    let start = line.split(|mark: char| mark.is_ascii_digit()).next().unwrap_or_default();
    label_words(start).iter().take(2).any(|word| TOTALS.contains(&&**word))
}

/// The lines that are neither blank nor rules: their numbers, and whether an HTML comment hides them.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str, bool)> {
    let is_rule =
        |line: &str| line.chars().all(|it| it.is_whitespace() || "-+=:|,;\"`".contains(it));
    let mut is_in_comment = false;
    (1..).zip(text.lines()).filter(move |(_, line)| !is_rule(line)).map(move |(number, line)| {
        let is_hidden = is_in_comment || line.trim_start().starts_with("<!--");
        is_in_comment = (is_hidden || line.contains("<!--")) && !line.contains("-->");
        (number, line, is_hidden)
    })
}

impl<'a> TextTable<'a> {
    /// The table under the first line whose [keys](Self::keys) `are_headings`.
    pub fn find(text: &'a str, are_headings: impl Fn(&[String]) -> bool) -> Option<Self> {
        let candidates = lines(text).take(MOST_TITLES).filter(|&(_, line, is_hidden)| {
            !is_hidden && line.len() <= 50_000 && line.contains(char::is_alphabetic)
        });
        let mut tables = candidates.flat_map(|(heading_line, line, _)| {
            SEPARATORS.into_iter().filter(|&it| line.contains(it)).map(move |separator| {
                let mut headings = cells(line, separator, 2);
                while headings.pop_if(|last| last.is_empty()).is_some() {}
                let keys = headings.iter().map(|heading| as_key(heading)).collect();
                Self { headings, keys, heading_line, separator, text }
            })
        });
        // The titles `n = 8` and `Solutions for each n` are no headings.
        tables.find(|table| {
            table.keys.len() > 1
                && !table.keys.iter().any(|key| is_digits(key))
                && are_headings(&table.keys)
                && (table.separator != ' ' || table.fits_its_first_row())
        })
    }

    /// Whether it is in Markdown or LaTeX, where every row has the separator.
    pub fn is_markup(&self) -> bool {
        matches!(self.separator, '|' | '&')
    }

    fn is_row(&self, &(number, line, is_hidden): &(usize, &str, bool)) -> bool {
        number > self.heading_line
            && !(is_hidden || is_comment(line) || is_total(line))
            && (!self.is_markup() || line.contains(self.separator))
    }

    pub fn fits_its_first_row(&self) -> bool {
        let first = lines(self.text).find(|line| self.is_row(line));
        first.is_some_and(|(_, line, _)| line.contains(char::is_numeric) && self.row(line).is_ok())
    }

    /// A cell for each heading, and then any remarks that have none. A dash is an empty cell.
    fn row(&self, line: &str) -> Result<Vec<String>> {
        let wanted = self.headings.len();
        let mut cells = cells(line, self.separator, wanted);
        while cells.len() > wanted && cells.pop_if(|last| last.is_empty()).is_some() {}
        if !self.is_markup() && self.separator != ' ' && line.matches('"').count() % 2 == 1 {
            unreadable!("a quotation mark is not closed, in {}", excerpt(line));
        }
        // An unquoted `14,200` makes two cells, and shifts those after it.
        let may_be_shifted = || {
            let is_split =
                |two: &[String]| two[0].len() <= 3 && two[1].len() == 3 && is_digits(&two.concat());
            cells[wanted].starts_with(char::is_numeric) || cells[1..].windows(2).any(is_split)
        };
        let has = cells.len();
        if has < wanted || (has > wanted && !self.is_markup() && may_be_shifted()) {
            unreadable!("it has {has} cells under {wanted} headings: {}", excerpt(line.trim()));
        }
        cells
            .iter_mut()
            .filter(|cell| matches!(&***cell, "-" | "--" | "–" | "—"))
            .for_each(String::clear);
        Ok(cells)
    }

    /// Calls `take` with the number and the cells of each row.
    pub fn each_row(&self, mut take: impl FnMut(usize, Vec<String>) -> Result<()>) -> Result<()> {
        for (number, line, _) in lines(self.text).filter(|line| self.is_row(line)) {
            let taken = self.row(line).and_then(|cells| match cells == self.headings {
                true => Ok(()),
                false => take(number, cells),
            });
            taken.map_err(|error| error.on_line(number))?;
        }
        Ok(())
    }

    /// The titles, comments, totals and prose around the rows, with their numbers.
    pub fn other_lines(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let others =
            lines(self.text).filter(|line| line.0 != self.heading_line && !self.is_row(line));
        others.map(|(number, line, _)| (number, line))
    }

    /// A note that names those of the other lines that have a digit.
    pub fn note_on_skipped_lines(&self) -> Option<String> {
        let with_digit = self.other_lines().filter(|(_, line)| line.contains(char::is_numeric));
        skipped_lines(&Vec::from_iter(with_digit.map(|(number, _)| number as u32)))
    }
}
