//! Tells whether fresh results agree with the reference terms.

use super::say;
use crate::{
    failure::{Outcome, Status},
    oeis::{SEQUENCES, Term, Verdict},
    report::{Row, ranges, show},
};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Agreement {
    /// The sizes with each verdict, by sequence.
    verdicts: BTreeMap<(Verdict, &'static str), Vec<u32>>,
}

impl Agreement {
    /// Compares every term in a result. A mismatch is told at once.
    pub fn add(&mut self, row: &Row) {
        for sequence in SEQUENCES {
            let Some((n, value)) = sequence.term_in(row) else { continue };
            let (computed, reference) = (Term::Exact(show(value)), sequence.reference());
            let verdict = Verdict::of(sequence, n, &computed, &reference);
            if verdict == Verdict::Mismatch {
                let (ours, theirs) = (computed.text(), reference[&n].text());
                say(&format!(
                    "MISMATCH: {}({n}) is {theirs} in the reference, but {ours} here",
                    sequence.number
                ));
            }
            self.verdicts.entry((verdict, sequence.number)).or_default().push(n);
        }
    }

    /// Sums up, and fails if there was a mismatch.
    pub fn finish(self, quiet: bool) -> Outcome {
        let mut groups: BTreeMap<_, Vec<&str>> = BTreeMap::new();
        for ((verdict, number), mut sizes) in self.verdicts {
            sizes.sort_unstable();
            groups.entry((verdict, sizes)).or_default().push(number);
        }
        for ((verdict, sizes), numbers) in groups.iter().filter(|_| !quiet) {
            let relation = match verdict {
                Verdict::Match => "agrees with",
                Verdict::Mismatch => "differs from",
                Verdict::Erratum => "corrects a known erratum in",
                _ => "is beyond the reference terms of",
            };
            say(&format!("n = {} {relation} {}", ranges(sizes, ".."), numbers.join(", ")));
        }
        if groups.keys().any(|(verdict, _)| *verdict == Verdict::Mismatch) {
            return Err(
                Status::CheckSaidNo.because("a result differs from the reference: do not use it")
            );
        }
        Ok(())
    }
}
