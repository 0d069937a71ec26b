//! Joins saved results into one table, and refuses those that contradict each other.

use super::{
    Row,
    rows::{self, PROVENANCE, is_exact},
    saved::{problem_of, size_of},
    show,
};
use crate::{
    failure::{Outcome, Status, refuse},
    input::excerpt,
};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// More columns than this are no table, and would make its size quadratic.
const MOST_COLUMNS: usize = 500;

/// A saved row, with the name of its file.
pub type Sourced<'a> = (&'a str, Row);

pub struct Joined {
    pub rows: Vec<Row>,
    /// Every column, and those worth showing to a reader.
    pub keys: Vec<String>,
    pub main: Vec<String>,
    /// The name of the only series, whose columns then have no prefix.
    pub sole: Option<String>,
}

/// The keys that tell the questions of one problem apart.
fn variants(problem: &str) -> &'static [&'static str] {
    match problem {
        rows::RINGS | rows::RINGS_BY_START => &["rule", "start"],
        "verify" => &["sequence"],
        _ => &[],
    }
}

fn text(row: &Row, key: &str) -> String {
    row.get(key).map(show).unwrap_or_default()
}

/// Fails if two rows answer one question for one size differently.
pub fn check_agreement(rows: &[Sourced]) -> Outcome {
    let mut known = HashMap::new();
    for (file, row) in rows {
        let (problem, n) = (problem_of(row), size_of(row).unwrap_or(0));
        let variant = Vec::from_iter(variants(problem).iter().map(|key| text(row, key)));
        for (key, value) in row.iter().filter(|(key, _)| is_exact(key)) {
            let (first_file, first) =
                *known.entry((problem, n, variant.clone(), key)).or_insert((file, value));
            if first != value {
                let [first, value] = [first, value].map(|value| excerpt(&show(value)));
                return Err(Status::CheckSaidNo.because(format_args!(
                    "{problem} at n = {n}: {key} is {first} in {first_file}, but {value} in {file}"
                )));
            }
        }
    }
    Ok(())
}

/// Names each row's *series*: its problem, and those of its variants that differ among the rows.
fn series(rows: &[Sourced], by: &[String]) -> Vec<String> {
    let mut values: HashMap<_, BTreeSet<String>> = HashMap::new();
    for (_, row) in rows {
        for &key in variants(problem_of(row)).iter().filter(|key| !by.iter().any(|by| by == *key)) {
            values.entry((problem_of(row), key)).or_default().insert(text(row, key));
        }
    }
    let name = |(_, row): &Sourced| {
        let problem = problem_of(row);
        let differs =
            |key: &&&str| values.get(&(problem, **key)).is_some_and(|seen| seen.len() > 1);
        variants(problem)
            .iter()
            .filter(differs)
            .fold(problem.to_owned(), |name, key| name + "-" + &text(row, key))
    };
    rows.iter().map(name).collect()
}

/// One row for each value of the keys `by`. Where several results meet, the first file's stands.
pub fn join(rows: Vec<Sourced>, by: &[String]) -> Outcome<Joined> {
    check_agreement(&rows)?;
    let names = series(&rows, by);
    let sole = names.first().filter(|first| names.iter().all(|name| name == *first)).cloned();
    let (mut joined, mut keys, mut main) = (BTreeMap::new(), by.to_vec(), by.to_vec());
    for ((file, row), name) in rows.into_iter().zip(names) {
        if let Some(key) = by.iter().find(|key| !row.contains_key(*key)) {
            refuse!("{file} has no {key:?} to join by: change --by");
        }
        let place = Vec::from_iter(by.iter().map(|key| (row[key].as_u64(), text(&row, key))));
        let start = || Row::from_iter(by.iter().map(|key| (key.clone(), row[key].clone())));
        let target = joined.entry(place).or_insert_with(start);
        let variants = variants(problem_of(&row));
        for (key, value) in row.into_iter().filter(|(key, _)| !by.contains(key)) {
            let column = if sole.is_some() { key.clone() } else { format!("{name}.{key}") };
            if !keys.contains(&column) {
                // Joining by threads or method is for comparing times.
                let timing =
                    key == "wall_seconds" && by.iter().any(|by| PROVENANCE.contains(&&**by));
                let detail = PROVENANCE.contains(&&*key)
                    || rows::SYMMETRY[1..].contains(&&*key)
                    || variants.contains(&&*key)
                    || ["problem", "witness", "audit"].contains(&&*key);
                main.extend((timing || !detail).then(|| column.clone()));
                keys.push(column.clone());
            }
            if keys.len() > MOST_COLUMNS {
                refuse!("the table would have over {MOST_COLUMNS} columns: join --by more keys");
            }
            target.entry(column).or_insert(value);
        }
    }
    Ok(Joined { rows: joined.into_values().collect(), keys, main, sole })
}
