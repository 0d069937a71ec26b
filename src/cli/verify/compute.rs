//! Computes the terms to verify, each search once however many sequences it feeds.

use super::Ours;
use crate::{
    failure::{Outcome, Status},
    oeis::Sequence,
    report::{Row, rows},
};
use queens::{Count, Dominate, Runner};
use serde_json::json;
use std::collections::HashMap;

/// The largest size of a sequence that is verified by default.
pub fn quick_size(sequence: &Sequence) -> u32 {
    match sequence.problem {
        rows::N_QUEENS => 20,
        "domination" => 16,
        _ => 18,
    }
}

/// Whether a sequence needs all the solutions counted, and not only the symmetric ones.
fn needs_total(sequence: &Sequence) -> bool {
    sequence.problem == rows::N_QUEENS
        && ["solutions", "unique", "asymmetric_classes"].contains(&sequence.key)
}

pub fn rough_seconds(plan: &[(&Sequence, Vec<u32>)]) -> Outcome<f64> {
    let sizes =
        plan.iter().filter(|(sequence, _)| needs_total(sequence)).flat_map(|(_, sizes)| sizes);
    Ok(sizes.max().map_or(Ok(0.0), |&n| Count::new(n).rough_seconds())?)
}

pub struct Computer<'a> {
    runner: Runner<'a>,
    wanted: &'a [&'static Sequence],
    results: HashMap<(&'static str, u32), Row>,
}

impl<'a> Computer<'a> {
    pub fn new(runner: Runner<'a>, wanted: &'a [&'static Sequence]) -> Self {
        Self { runner, wanted, results: HashMap::new() }
    }

    pub fn term(&mut self, sequence: &Sequence, n: u32) -> Outcome<Ours> {
        let key = (sequence.problem, n);
        if !self.results.contains_key(&key) {
            self.results.insert(key, self.search(sequence.problem, n)?);
        }
        let term = Ours::in_row(sequence, &self.results[&key]);
        term.ok_or_else(|| {
            Status::CheckSaidNo
                .because(format_args!("no search gave {}({n}): a bug", sequence.number))
        })
    }

    /// The cheapest search that gives all the wanted sequences of a problem.
    fn search(&self, problem: &str, n: u32) -> Outcome<Row> {
        let wanted = || self.wanted.iter().filter(|sequence| sequence.problem == problem);
        let beside = |key: &str| wanted().any(|sequence| !sequence.key.starts_with(key));
        if problem != rows::N_QUEENS {
            let search = Dominate::new(n).attacking(problem == rows::domination_problem(true));
            return Ok(rows::domination(&search.count(beside("queens")).run(&self.runner)?));
        }
        if wanted().any(|sequence| needs_total(sequence)) {
            return Ok(rows::count(&Count::new(n).unique(beside("solutions")).run(&self.runner)?));
        }
        let (quarter, mut provenance) = Count::new(n).quarter_turn(&self.runner)?;
        let mut row = json!({"problem": problem, "n": n, "quarter_turn": quarter.to_string()});
        // Such a class has two members, but for the lone one of the smallest boards.
        row["quarter_turn_classes"] = quarter.div_ceil(2).to_string().into();
        if beside("quarter_turn") {
            let half;
            (half, provenance) = Count::new(n).half_turn(&self.runner)?;
            row["half_turn"] = half.to_string().into();
            row["half_turn_classes"] = (half.saturating_sub(quarter) / 4).to_string().into();
        }
        Ok(rows::with_provenance(row, &provenance))
    }
}
