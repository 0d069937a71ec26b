//! Reads back results that were saved as JSON.

use super::{Row, rows::is_exact, show};
use crate::{
    failure::{Outcome, Status, refuse},
    input::{excerpt, is_digits},
};
use serde_json::Value;

/// The rows of a result file. Each has a `problem` and an `n`, and its counts in one form.
pub fn parse(text: &str) -> Outcome<Vec<Row>> {
    let rows = match text.trim_start().chars().next() {
        None => refuse!("it is empty"),
        Some('[') => serde_json::from_str(text),
        Some('{') => serde_json::Deserializer::from_str(text).into_iter().collect(),
        _ => refuse!("it is not JSON: save results with --format json"),
    };
    let mut rows: Vec<Row> =
        rows.map_err(|error| Status::BadInput.because(format_args!("bad JSON: {error}")))?;
    if rows.is_empty() {
        refuse!("it holds no result");
    }
    for (number, row) in (1..).zip(&mut rows) {
        check(row).map_err(|failure| failure.at(format_args!("row {number}")))?;
    }
    Ok(rows)
}

fn check(row: &mut Row) -> Outcome {
    if !row.get("problem").is_some_and(Value::is_string) || size_of(row).is_none() {
        refuse!("a result needs a \"problem\" and a whole \"n\": save it without --columns");
    }
    if row.contains_key("placement") {
        refuse!("it is a placement, not a result: save it without --list");
    }
    row.retain(|_, value| !value.is_null());
    for (key, value) in row.iter_mut().filter(|(key, _)| is_exact(key)) {
        let digits = show(value);
        if !is_digits(&digits) {
            refuse!("{key} is {}, which is not an exact count", excerpt(&value.to_string()));
        }
        let digits = &digits[digits.find(|digit| digit != '0').unwrap_or(digits.len() - 1)..];
        *value = match (key.as_str(), digits.parse::<u64>()) {
            ("queens" | "length", Ok(number)) => number.into(),
            _ => digits.into(),
        };
    }
    Ok(())
}

pub fn size_of(row: &Row) -> Option<u32> {
    row.get("n")?.as_u64()?.try_into().ok()
}

pub fn problem_of(row: &Row) -> &str {
    row.get("problem").and_then(Value::as_str).unwrap_or_default()
}
