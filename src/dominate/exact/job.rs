//! The exact search as a job for the runner.

use super::{
    branch_and_bound::{BranchAndBound, PrefixSearch},
    classes::Classes,
    estimate::result_bytes,
    leaf::LeafSearch,
    proof::UnitProver,
    puzzle::{Goal, MAX_SIZE, Puzzle},
    tuning::{LARGEST_SMALL_BOARD, Tuning},
    unit_context::{Halt, UnitContext},
    units::{self, Grain, Numbering, PrefixUnit},
};
use crate::{
    Error, Result, Simd,
    certificate::{CertificateWriter, UnitProof},
    dominate::most_queens,
    run::{CodePath, Job, Partial, Worker},
    simd::{Eight, Sixteen, dispatch},
};
use std::sync::Arc;

/// A certificate's trunk adds this to the length of a prefix that is ruled out at once.
const RULED_OUT: u8 = 64;

/// The job that searches a puzzle.
pub(crate) fn job(
    puzzle: Puzzle,
    numbering: Numbering,
    goal: Goal,
    level: Simd,
    code_path: CodePath,
) -> Result<Box<dyn Job<Output = Classes>>> {
    Ok(Box::new(DominationJob::new(puzzle, numbering, goal, level, code_path)?))
}

/// The same job on balanced units. Each unit also goes into the certificate, unless it ends
/// early with the one set that is wanted.
pub(crate) fn proving(
    puzzle: Puzzle,
    grain: Grain,
    goal: Goal,
    level: Simd,
    certificate: Arc<CertificateWriter>,
) -> Result<Box<dyn Job<Output = Classes>>> {
    let job = DominationJob::new(puzzle, Numbering::Balanced(grain), goal, level, CodePath::Run)?;
    Ok(Box::new(job.proving(grain, certificate)?))
}

/// The grain of a puzzle's units in a certificate, if an earlier run has begun to prove it there.
pub(crate) fn grain_in(certificate: &CertificateWriter, puzzle: Puzzle) -> Option<Grain> {
    let begun = certificate.trunk_of(puzzle.claim())?;
    [Grain::Fine, Grain::Coarse].into_iter().find(|&grain| trunk(puzzle, grain) == begun)
}

/// The prefixes, as a certificate lists them.
fn trunk(puzzle: Puzzle, grain: Grain) -> Vec<u8> {
    let prefixes = units::balanced(puzzle, grain).into_iter();
    prefixes.map(|(prefix, cost)| prefix.len as u8 + cost.map_or(RULED_OUT, |_| 0)).collect()
}

pub(super) struct DominationJob {
    puzzle: Puzzle,
    goal: Goal,
    code_path: CodePath,
    units: Vec<PrefixUnit>,
    pub search: Box<dyn PrefixSearch>,
    certificate: Option<Arc<CertificateWriter>>,
}

impl DominationJob {
    pub fn new(
        puzzle: Puzzle,
        numbering: Numbering,
        goal: Goal,
        level: Simd,
        code_path: CodePath,
    ) -> Result<Self> {
        let Puzzle { board, k, rule } = puzzle;
        let (largest, most) = (MAX_SIZE as u32, most_queens(board, rule) as usize);
        if !(1..=most).contains(&k) || board.longer_side() > largest {
            return Err(Error::Invalid(format!(
                "the search takes 1 to {most} queens on boards up to {largest}, not {k} on {board}"
            )));
        }
        // The number of lanes decides which set comes first, so it is the same at every level.
        let (token, tuning) = (level.token()?, Tuning::new(puzzle, code_path));
        let leaves = LeafSearch::new(token, puzzle, code_path);
        let search: Box<dyn PrefixSearch> = dispatch!(token, simd => if board.mean_side() <= LARGEST_SMALL_BOARD {
            Box::new(BranchAndBound::new(Eight(simd), puzzle, code_path, tuning, leaves))
        } else {
            Box::new(BranchAndBound::new(Sixteen(simd), puzzle, code_path, tuning, leaves))
        });
        Ok(Self {
            puzzle,
            goal,
            code_path,
            units: numbering.units(puzzle),
            search,
            certificate: None,
        })
    }

    /// Enters the prefixes of the units, which must be the balanced ones of this grain, in a certificate.
    pub fn proving(self, grain: Grain, certificate: Arc<CertificateWriter>) -> Result<Self> {
        certificate.trunk(self.puzzle.claim(), &trunk(self.puzzle, grain))?;
        Ok(Self { certificate: Some(certificate), ..self })
    }
}

impl Job for DominationJob {
    type Output = Classes;

    fn title(&self) -> String {
        let Puzzle { board, k, rule } = self.puzzle;
        format!("{}domination {}, {k} queens", rule.name_prefix(), board.label())
    }

    fn units(&self) -> u64 {
        self.units.len() as u64
    }

    fn cost(&self, unit: u64) -> f64 {
        self.units[unit as usize].cost
    }

    /// The proof of a unit is one record, which one thread writes.
    fn hands_over(&self) -> bool {
        self.certificate.is_none()
    }

    fn add_part(&self, sum: &mut Classes, branch: Classes) -> Result<()> {
        sum.merge(branch)
    }

    fn bytes_per_thread(&self) -> u64 {
        let proof = if self.certificate.is_some() { UnitProof::BYTES } else { 0 };
        (self.search.bytes_per_thread() + proof) as u64
    }

    fn result_bytes(&self) -> u64 {
        match self.goal {
            Goal::All => result_bytes(self.puzzle),
            Goal::First => 0,
        }
    }

    fn worker(&self) -> Worker<'_, Classes> {
        let (mut worker, claim) = (self.search.worker(), self.puzzle.claim());
        let mut proving = (self.certificate.as_deref())
            .map(|certificate| (certificate, UnitProver::new(self.puzzle, certificate.script())));
        Box::new(move |unit, handle| {
            let prefix = self.units[unit as usize].prefix;
            let mut context = UnitContext::new(self.puzzle, self.goal, self.code_path, handle);
            if self.hands_over() {
                context = context.sharing();
            }
            let mut unproved =
                proving.as_mut().filter(|(certificate, _)| !certificate.holds(claim, unit));
            let prover = unproved.as_mut().map(|(certificate, prover)| {
                certificate.start(claim, unit, &mut prover.steps);
                prover
            });
            let is_in_plain_order = prover.is_none();
            let (Ok(()) | Err(Halt)) = worker(prefix, &mut context, prover);
            let is_in_plain_order = is_in_plain_order && !context.is_shared;
            let found = context.finish()?;
            if self.goal == Goal::First && !found.0.is_empty() && !is_in_plain_order {
                // The witness must depend neither on the threads nor on whether a proof is written.
                let mut alone = UnitContext::new(self.puzzle, self.goal, self.code_path, handle);
                let (Ok(()) | Err(Halt)) = worker(prefix, &mut alone, None);
                return alone.finish();
            }
            if let Some((certificate, prover)) = unproved {
                certificate.finish(claim, unit, &mut prover.steps)?;
            }
            Ok(found)
        })
    }
}
