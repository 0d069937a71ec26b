//! Reads a sequence in any of the forms in which users bring one. Time and memory are linear.

mod columns;
mod entry;
#[cfg(test)]
mod tests;

use super::{Term, Terms};
use crate::{
    failure::{Outcome, refuse},
    input::{excerpt, is_digits},
    report::ranges,
};

/// Later terms are checked but not kept. Nothing computes them, and they could fill memory.
const LAST_INDEX: i64 = 1000;

/// What a file held.
#[derive(Debug, Default)]
pub struct Reading {
    pub terms: Terms,
    /// The A-number that the file gives for itself.
    pub number: Option<u32>,
    /// What the user should know, but is no reason to stop.
    pub notes: Vec<String>,
    any_term: bool,
}

/// Where a file holds several entries, `wanted` is the A-number to take.
pub fn parse(text: &str, wanted: Option<u32>) -> Outcome<Reading> {
    let start = text.trim_start();
    let mut reading = match start.chars().next() {
        None => refuse!("it is empty"),
        Some('<') => refuse!("it is an HTML page, not a sequence: download the file again"),
        Some('{' | '[') => entry::json(text, wanted)?,
        _ if start.trim_end() == "null" => {
            refuse!("it is just null, the OEIS's answer when no entry matches")
        }
        _ if start.starts_with("version https://git-lfs") => {
            refuse!("it is a Git LFS pointer, not the file itself: run git lfs pull")
        }
        _ if text.lines().any(|line| line.trim_start().starts_with("%S")) => {
            entry::internal(text, wanted)?
        }
        _ => columns::parse(text)?,
    };
    if !reading.any_term {
        refuse!("it holds no terms: give a b-file, an OEIS entry, or a table of two columns");
    }
    if let Some((&first, &last)) = reading.terms.keys().next().zip(reading.terms.keys().last()) {
        let gaps = Vec::from_iter((first..last).filter(|n| !reading.terms.contains_key(n)));
        if !gaps.is_empty() {
            reading.notes.push(format!("its index has a gap at {}", ranges(&gaps, "..")));
        }
    }
    let rounded = reading.terms.iter().filter(|(_, term)| matches!(term, Term::Rounded(_)));
    let rounded = Vec::from_iter(rounded.map(|(&n, _)| n));
    if let Some(first) = rounded.first() {
        let (example, indices) = (excerpt(reading.terms[first].text()), ranges(&rounded, ".."));
        reading.notes.push(format!(
            "terms such as {example} have lost digits, and are not compared (n = {indices})"
        ));
    }
    Ok(reading)
}

/// The A-number in a name or a title such as `b000170.txt` or `A000170`.
pub fn number_in(text: &str) -> Option<u32> {
    text.match_indices(['A', 'a', 'b', 'B']).find_map(|(at, _)| {
        let (digits, rest) = text[at + 1..].split_at_checked(6)?;
        let alone = is_digits(digits) && !rest.starts_with(|letter: char| letter.is_ascii_digit());
        digits.parse().ok().filter(|_| alone)
    })
}

/// A whole number in its one spelling, or `None` if the text is none.
fn exact(text: &str) -> Option<Term> {
    let (sign, digits) = text.strip_prefix('-').map_or(("", text), |digits| ("-", digits));
    is_digits(digits).then(|| match digits.trim_start_matches('0') {
        "" => Term::Exact("0".to_owned()),
        digits => Term::Exact(format!("{sign}{digits}")),
    })
}

impl Reading {
    fn insert(&mut self, index: i64, term: Term) -> Outcome {
        self.any_term = true;
        if (0..=LAST_INDEX).contains(&index) {
            let known = self.terms.entry(index as u32).or_insert_with(|| term.clone());
            if *known != term {
                let [known, term] = [known.text(), term.text()].map(excerpt);
                refuse!("index {index} comes twice, as {known} and as {term}");
            }
        }
        Ok(())
    }
}
