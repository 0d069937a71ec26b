//! Results as rows. The keys here are an interface: scripts and saved files depend on them.

use super::Row;
use crate::oeis;
use queens::{
    Counted, Dominated, Estimate, Provenance,
    rings::{Found, FromStart, Rule, Start},
};
use serde_json::{Value, json};

pub const N_QUEENS: &str = "n-queens";
pub const RINGS: &str = "rings";
pub const RINGS_BY_START: &str = "rings-by-start";

pub const PROVENANCE: [&str; 8] =
    ["version", "commit", "method", "simd", "threads", "cpu", "wall_seconds", "cpu_seconds"];

/// The keys that `--unique` adds to a count.
pub const SYMMETRY: [&str; 6] = [
    "unique",
    "half_turn",
    "quarter_turn",
    "quarter_turn_classes",
    "half_turn_classes",
    "asymmetric_classes",
];

/// Whether a key's value follows from the problem alone, so that any two runs must agree on it.
pub fn is_exact(key: &str) -> bool {
    SYMMETRY.contains(&key)
        || ["solutions", "queens", "length", "sequences", "computed"].contains(&key)
}

pub fn domination_problem(attacking: bool) -> &'static str {
    if attacking { "domination" } else { "independent-domination" }
}

/// The entries of a JSON object.
pub fn of(object: Value) -> Row {
    match object {
        Value::Object(row) => row,
        _ => Row::new(),
    }
}

/// Drops the digits that no measurement has.
pub fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}

/// The entries of `object`, and then those of the provenance.
pub fn with_provenance(object: Value, provenance: &Provenance) -> Row {
    let mut row = of(object);
    row.extend(of(json!(provenance)));
    row["wall_seconds"] = rounded(provenance.wall_seconds).into();
    row["cpu_seconds"] = rounded(provenance.cpu_seconds).into();
    row
}

pub fn count(counted: &Counted) -> Row {
    let mut row =
        json!({"problem": N_QUEENS, "n": counted.n, "solutions": counted.solutions.to_string()});
    if let Some(by) = counted.symmetry {
        let counts = [
            by.unique,
            by.half_turn,
            by.quarter_turn,
            by.quarter_turn_classes,
            by.half_turn_classes,
            by.asymmetric_classes,
        ];
        for (key, count) in SYMMETRY.into_iter().zip(counts) {
            row[key] = count.to_string().into();
        }
    }
    with_provenance(row, &counted.provenance)
}

pub fn estimate(estimate: &Estimate) -> Row {
    let row = json!({
        "problem": "estimate",
        "n": estimate.n,
        "estimated_seconds": rounded(estimate.seconds),
        "estimated_bytes": estimate.bytes,
        "core_hours": rounded(estimate.core_hours),
        "relative_error": rounded(estimate.relative_error),
        "units": estimate.units,
    });
    with_provenance(row, &estimate.provenance)
}

pub fn domination(found: &Dominated) -> Row {
    let problem = domination_problem(found.attacking);
    let mut row = json!({"problem": problem, "n": found.n, "queens": found.queens});
    if let Some((classes, solutions)) = found.classes.as_ref().zip(found.solutions()) {
        row["solutions"] = solutions.to_string().into();
        row["unique"] = classes.len().to_string().into();
    }
    row["witness"] = found.witness.to_string().into();
    with_provenance(row, &found.provenance)
}

pub fn rings(n: u32, rule: Rule, start: Start, found: &Found) -> Row {
    let row = json!({
        "problem": RINGS,
        "n": n,
        "rule": rule.to_string(),
        "start": start.to_string(),
        "length": found.length,
        "reference_minimum": oeis::published_minimum(n),
        "solutions": found.solutions().to_string(),
        "unique": found.classes.len().to_string(),
        "sequences": found.sequences.to_string(),
    });
    with_provenance(row, &found.provenance)
}

pub fn rings_by_start(n: u32, rule: Rule, from: &FromStart, provenance: &Provenance) -> Row {
    let histogram = from.lengths.iter().map(|(length, count)| format!("{length}:{count}"));
    let row = json!({
        "problem": RINGS_BY_START,
        "n": n,
        "rule": rule.to_string(),
        "start": from.cell.to_string(),
        "cells": from.cells,
        "ring": from.cell.ring(n),
        "control": from.control,
        "length": from.length(),
        "solutions": from.solutions().to_string(),
        "unique": from.classes.len().to_string(),
        "sequences": from.lengths.values().sum::<u128>().to_string(),
        "lengths": Vec::from_iter(histogram).join(" "),
    });
    with_provenance(row, provenance)
}
