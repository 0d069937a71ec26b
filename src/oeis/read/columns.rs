//! Reads an index and a value on each line: a b-file, or a table from a spreadsheet.

use super::{Reading, exact, number_in};
use crate::{
    failure::{Outcome, refuse},
    input::{excerpt, is_digits},
    oeis::Term,
};

/// So many lines of titles may come before the first term.
const MOST_TITLES: usize = 5;
const DELIMITERS: [char; 3] = [',', ';', '\t'];
const THOUSANDS: [char; 9] =
    [',', '.', ' ', '\'', '_', '\u{A0}', '\u{2009}', '\u{202F}', '\u{2019}'];

pub(super) fn parse(text: &str) -> Outcome<Reading> {
    let (mut reading, mut titles) = (Reading::default(), 0);
    for (number, whole) in (1..).zip(text.lines()) {
        if !reading.any_term {
            reading.number = reading.number.or_else(|| number_in(whole));
        }
        let line = whole.split('#').next().unwrap_or_default();
        let line = line
            .trim_end_matches(|end: char| end.is_whitespace() || DELIMITERS.contains(&end))
            .trim_start();
        if line.trim_matches(['"', ',', ';']).is_empty() {
            continue;
        }
        let (index, delimiter, value) = split(line);
        let outcome = match unquote(index).trim_end_matches(".0").parse() {
            Ok(index) => term(value, delimiter).and_then(|term| reading.insert(index, term)),
            Err(_) if !reading.any_term && titles < MOST_TITLES => {
                titles += 1;
                title(index, delimiter, value).map(|doubtful| {
                    let note = || format!("line {number}, {}, is taken for a title", excerpt(line));
                    reading.notes.extend(doubtful.then(note));
                })
            }
            Err(_) => refuse!("line {number}: {} does not start with an index", excerpt(line)),
        };
        outcome.map_err(|failure| failure.at(format_args!("line {number}")))?;
    }
    Ok(reading)
}

/// Judges a line before the first term that has no index. True if it may be a damaged term.
fn title(first: &str, delimiter: char, rest: &str) -> Outcome<bool> {
    let names_the_index = |field| ["n", "size", "index"].contains(&&*unquote(field).to_lowercase());
    if delimiter != ' ' && names_the_index(rest) && !names_the_index(first) {
        refuse!("the index is in the second column: swap the two");
    }
    let has_value = is_digits(unquote(rest));
    if has_value && first.contains(char::is_numeric) && number_in(first).is_none() {
        refuse!("{} is not an index", excerpt(first));
    }
    Ok(has_value)
}

/// The first field, the delimiter (a space for any other blank), and the rest.
fn split(line: &str) -> (&str, char, &str) {
    let end = line.find(|letter: char| letter.is_whitespace() || DELIMITERS.contains(&letter));
    let (index, rest) = line.split_at(end.unwrap_or(line.len()));
    let value = rest.trim_start();
    match value.chars().next() {
        Some(delimiter @ (',' | ';')) => (index, delimiter, value[1..].trim_start()),
        _ => {
            (index, if rest[..rest.len() - value.len()].contains('\t') { '\t' } else { ' ' }, value)
        }
    }
}

fn unquote(field: &str) -> &str {
    field.strip_prefix('"').and_then(|field| field.strip_suffix('"')).unwrap_or(field).trim()
}

fn term(field: &str, delimiter: char) -> Outcome<Term> {
    let value = unquote(field);
    if value.is_empty() {
        refuse!("the index has no value after it");
    }
    if (value.len() == field.len() && value.contains(delimiter)) || value.contains('"') {
        refuse!("more than two columns, in {}: keep only the index and the value", excerpt(field));
    }
    // Where commas part the columns, a point is a decimal point.
    let grouped = ungroup(value).filter(|_| delimiter != ',' || !value.contains('.'));
    let whole = || {
        let (whole, _) = value
            .rsplit_once(['.', ','])
            .filter(|(_, zeros)| is_digits(zeros) && zeros.trim_matches('0').is_empty())?;
        exact(whole).or_else(|| ungroup(whole))
    };
    match exact(value).or(grouped).or_else(whole) {
        Some(term) => Ok(term),
        None if value.contains(['e', 'E']) && value.replace(',', ".").parse::<f64>().is_ok() => {
            Ok(Term::Rounded(value.to_owned()))
        }
        None => refuse!("{} is not a whole number", excerpt(value)),
    }
}

/// A number whose thousands are parted by one kind of mark.
fn ungroup(value: &str) -> Option<Term> {
    let mark = value.chars().find(|letter| THOUSANDS.contains(letter))?;
    let mut groups = value.split(mark);
    let regular = groups.next().is_some_and(|first| (1..=3).contains(&first.len()))
        && groups.all(|group| group.len() == 3);
    exact(&value.replace(mark, "")).filter(|_| regular)
}
