//! Reads the references and the saved results that a user names.

use super::Ours;
use crate::{
    cli::say,
    failure::{Outcome, refuse},
    input::{name_of, read_text},
    oeis::{SEQUENCES, Sequence, Terms, read},
    report::{Row, saved},
};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// A file's sequence and its terms. The sequence is the one `named`, or else that in the file's
/// name, or else the one that the file gives for itself.
pub fn terms(path: &Path, named: &[&'static Sequence]) -> Outcome<(&'static Sequence, Terms)> {
    terms_in(&read_text(path)?, path, named).map_err(|failure| failure.at(name_of(path)))
}

fn terms_in(
    text: &str,
    path: &Path,
    named: &[&'static Sequence],
) -> Outcome<(&'static Sequence, Terms)> {
    let in_name = path.file_name().and_then(|name| read::number_in(&name.to_string_lossy()));
    let wanted = if let [one] = named { Some(one.digits()) } else { in_name };
    let reading = read::parse(text, wanted)?;
    let Some(number) = wanted.or(reading.number) else {
        refuse!("which sequence is this? Give one A-number, or name the file like b000170.txt");
    };
    let Some(sequence) =
        Sequence::numbered(number).filter(|found| named.is_empty() || named.contains(found))
    else {
        refuse!(
            "A{number:06} is not among the sequences to verify: give the one A-number to \
             compare it with"
        );
    };
    let own = reading.number.or(in_name).filter(|&own| own != number);
    let taken = own.map(|own| format!("A{own:06} is taken as {}", sequence.number));
    for note in reading.notes.iter().chain(&taken) {
        say(&format!("{}: {note}", name_of(path)));
    }
    Ok((sequence, reading.terms))
}

/// The terms in result files, by A-number and then by n. Equal terms come once.
pub fn results(
    paths: &[PathBuf],
    named: &[&'static Sequence],
) -> Outcome<BTreeMap<&'static str, Vec<Ours>>> {
    let mut found: BTreeMap<_, Vec<Ours>> = BTreeMap::new();
    for path in paths {
        let (text, blame) =
            (read_text(path)?, |failure: crate::failure::Failure| failure.at(name_of(path)));
        if text.trim_start().starts_with(['[', '{']) {
            let rows = saved::parse(&text).map_err(blame)?;
            for sequence in SEQUENCES {
                let terms = rows.iter().filter_map(|row| Ours::in_row(sequence, row));
                found.entry(sequence.number).or_default().extend(terms);
            }
        } else {
            let (sequence, terms) = terms_in(&text, path, named).map_err(blame)?;
            let terms = terms.into_iter().map(|(n, term)| Ours { n, term, provenance: Row::new() });
            found.entry(sequence.number).or_default().extend(terms);
        }
    }
    for terms in found.values_mut() {
        terms.sort_by(|a, b| (a.n, a.term.text()).cmp(&(b.n, b.term.text())));
        terms.dedup_by(|a, b| (a.n, &a.term) == (b.n, &b.term));
    }
    Ok(found)
}
