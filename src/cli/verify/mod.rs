//! `queens verify`

mod compute;
mod files;

use super::{
    engine,
    output::{Shape, Tabular},
    say,
    sizes::{self, Sizes},
};
use crate::{
    failure::{Outcome, Status, refuse},
    oeis::{CREDIT, SEQUENCES, Sequence, Term, Terms, Verdict},
    report::{Row, TableWriter, rows},
};
use compute::Computer;
use queens::Count;
use serde_json::json;
use std::{collections::BTreeMap, path::PathBuf};

/// Compare computed or saved terms with the OEIS
///
/// Each term is a match, a mismatch (status 1), a known erratum, or beyond the reference. The
/// built-in terms are from The On-Line Encyclopedia of Integer Sequences (oeis.org), CC BY-SA 4.0.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens verify
  queens verify A000170 A002562 --sizes 1..16
  queens verify --reference b000170.txt
  queens verify --results counts.json")]
pub struct Args {
    /// A000170, A002562, A032522, A033148, A260318, A260319, A260320, A075324, A002568, A002567,
    /// A075458, A002564 or A002563 [default: all, or that of the reference file]
    #[arg(value_name = "A-NUMBER", value_parser = Sequence::parse)]
    sequences: Vec<&'static Sequence>,
    /// Sizes from 0 to 32 [default: as many as take about ten seconds in all]
    #[arg(long, value_parser = sizes::many(Count::SIZES), allow_negative_numbers = true)]
    sizes: Option<Sizes>,
    /// Take the reference from a b-file, an OEIS entry or a two-column table, of up to 64 MB
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// Compare these saved results, JSON or a b-file, instead of computing
    #[arg(long, value_name = "FILE")]
    results: Vec<PathBuf>,
    #[command(flatten)]
    engine: engine::Options,
    #[command(flatten)]
    table: Tabular,
}

/// One of our terms, with the provenance that its result has.
struct Ours {
    n: u32,
    term: Term,
    provenance: Row,
}

impl Args {
    pub fn run(&self) -> Outcome {
        let mut sequences: Vec<&Sequence> = Vec::new();
        for &sequence in &self.sequences {
            sequences.extend((!sequences.contains(&sequence)).then_some(sequence));
        }
        let reference =
            self.reference.as_ref().map(|path| files::terms(path, &sequences)).transpose()?;
        if let Some((sequence, _)) = reference {
            sequences = vec![sequence];
        }
        let mut saved = files::results(&self.results, &sequences)?;
        if sequences.is_empty() {
            sequences = SEQUENCES.iter().collect();
        }
        let wanted = |n: &u32| self.sizes.as_ref().is_none_or(|sizes| sizes.0.contains(n));
        saved.values_mut().for_each(|terms| terms.retain(|ours| wanted(&ours.n)));
        let sizes = |sequence: &'static Sequence| match (&self.sizes, self.results.is_empty()) {
            (_, false) => {
                saved.get(sequence.number).into_iter().flatten().map(|ours| ours.n).collect()
            }
            (Some(sizes), _) => sizes.0.iter().copied().filter(|&n| n >= sequence.offset).collect(),
            (None, _) => Vec::from_iter(sequence.offset..=compute::quick_size(sequence)),
        };
        let plan = Vec::from_iter(sequences.iter().map(|&sequence| (sequence, sizes(sequence))));

        let main = ["sequence", "n", "computed", "reference", "status"];
        let shape =
            Shape { sequences: plan.clone(), ..Shape::of_search("verify", &[], &main, &[]) };
        let mut table = self.table.table(shape)?;
        let widest = super::count::widest_row(
            plan.iter().flat_map(|(_, sizes)| sizes).fold(0, |a, &n| a.max(n.min(32))),
        );
        let (n, digits) = (&widest["n"], &widest["solutions"]);
        table.expect(&rows::of(json!({"n": n, "computed": digits, "reference": digits})));
        let engine = self.engine.start()?;
        if self.results.is_empty() {
            engine.warn_if_long(compute::rough_seconds(&plan)?, "smaller --sizes end sooner");
        }
        let (mut computer, mut tally) =
            (Computer::new(engine.runner(), &sequences), BTreeMap::new());
        let outcome = table.fill(|table| {
            for (sequence, sizes) in plan {
                let reference = reference
                    .as_ref()
                    .map_or_else(|| sequence.reference(), |(_, terms)| terms.clone());
                let mut judge = |terms| judge(sequence, terms, &reference, &mut tally, table);
                match saved.remove(sequence.number) {
                    Some(terms) => judge(terms)?,
                    None => sizes
                        .into_iter()
                        .try_for_each(|n| judge(vec![computer.term(sequence, n)?]))?,
                }
            }
            Ok(())
        });
        self.conclude(&tally, outcome)
    }

    fn conclude(&self, tally: &BTreeMap<Verdict, usize>, outcome: Outcome) -> Outcome {
        if !self.engine.common.quiet && outcome.is_ok() && !tally.is_empty() {
            let counts = Vec::from_iter(
                tally.iter().map(|(verdict, count)| format!("{count} {}", verdict.name())),
            );
            let source = self
                .reference
                .as_ref()
                .map_or(CREDIT.to_owned(), |path| path.display().to_string());
            say(&format!("{}; reference: {source}", counts.join(", ")));
        }
        if let Some(count) = tally.get(&Verdict::Mismatch) {
            return Err(Status::CheckSaidNo
                .because(format_args!("terms that differ from the reference: {count}")));
        }
        outcome?;
        if !tally.keys().any(|verdict| verdict.compared()) {
            refuse!("no term was compared: choose sizes and sequences that the reference has too");
        }
        Ok(())
    }
}

fn judge(
    sequence: &Sequence,
    terms: Vec<Ours>,
    reference: &Terms,
    tally: &mut BTreeMap<Verdict, usize>,
    table: &mut TableWriter,
) -> Outcome {
    table.extend(terms.into_iter().map(|Ours { n, term, provenance }| {
        let verdict = Verdict::of(sequence, n, &term, reference);
        *tally.entry(verdict).or_default() += 1;
        let mut row = rows::of(json!({
            "problem": "verify",
            "sequence": sequence.number,
            "n": n,
            "computed": term.text(),
            "reference": reference.get(&n).map(Term::text),
            "status": verdict.name(),
        }));
        row.extend(provenance);
        row
    }))
}

impl Ours {
    /// The sequence's term in a result, if it has one.
    fn in_row(sequence: &Sequence, row: &Row) -> Option<Self> {
        let (n, value) = sequence.term_in(row)?;
        let provenance = rows::PROVENANCE
            .iter()
            .filter_map(|&key| Some((key.to_owned(), row.get(key)?.clone())));
        Some(Self {
            n,
            term: Term::Exact(crate::report::show(value)),
            provenance: provenance.collect(),
        })
    }
}
