//! The exact search for dominating sets of one size, as a method. It is named `lines` because it
//! branches on which lines hold a queen.

use super::{
    algorithm::{Algorithm, MethodJob},
    subtotal::Subtotal,
};
use crate::{
    DominationRule, Problem, Question, Result, Runner, Simd,
    certificate::CertificateWriter,
    dominate::{
        SIZES,
        exact::{self, Goal, Grain, Numbering, Puzzle},
        most_queens,
    },
    question::Purpose,
    run::{CodePath, Plan, Sampled},
};
use std::sync::Arc;

pub(crate) const NAME: &str = "lines";

/// The largest board that [`Numbering::OuterRings`] takes.
const LARGEST_BY_RINGS: u32 = 32;

pub(crate) struct LineSearch {
    numbering: Numbering,
    /// Where the proofs of its units go.
    certificate: Option<Arc<CertificateWriter>>,
}

impl LineSearch {
    pub const BY_RINGS: Self = Self { numbering: Numbering::OuterRings, certificate: None };
    pub const FINE: Self = Self::balanced(Grain::Fine);
    pub const COARSE: Self = Self::balanced(Grain::Coarse);

    const fn balanced(grain: Grain) -> Self {
        Self { numbering: Numbering::Balanced(grain), certificate: None }
    }

    /// The search that also proves each unit that the certificate lacks.
    pub fn proving(grain: Grain, certificate: Arc<CertificateWriter>) -> Self {
        Self { numbering: Numbering::Balanced(grain), certificate: Some(certificate) }
    }
}

/// The plan of a job that has not begun, for the sets of so many queens.
pub(crate) fn plan(question: Question, queens: u32) -> Plan {
    let grain = question.problem.rule().map_or(Grain::Fine, |rule| {
        Grain::of_new_job(Puzzle { board: question.board(), k: queens as usize, rule })
    });
    let plan = Plan::new(question, NAME, LineSearch::balanced(grain).numbering());
    match plan.question.problem {
        // The job of a minimum is the count of its sets, and has their size as an option.
        Problem::Domination(_) => plan.with("queens", queens),
        _ => plan,
    }
}

/// The grain of a plan's units, or if they are not balanced, of those that its release proved.
pub(crate) fn grain(plan: &Plan) -> Grain {
    if plan.numbering == LineSearch::COARSE.numbering() { Grain::Coarse } else { Grain::Fine }
}

/// Whether a plan has the units that versions up to 0.2.0 gave to small boards.
pub(crate) fn has_numbering_by_rings(plan: &Plan) -> bool {
    plan.numbering == LineSearch::BY_RINGS.numbering()
}

pub(crate) fn puzzle(plan: &Plan) -> Result<Puzzle> {
    let problem = &plan.question.problem;
    let k = match problem.set_size() {
        Some(queens) => plan.settings([]).map(|[]| queens)?,
        None => plan.settings(["queens"])?[0],
    };
    let board = plan.question.board();
    let rule = problem.rule().filter(|&rule| (1..=most_queens(board, rule)).contains(&k));
    Ok(Puzzle { board, k: k as usize, rule: rule.ok_or_else(|| plan.unknown())? })
}

impl Algorithm for LineSearch {
    fn name(&self) -> &'static str {
        NAME
    }

    fn numbering(&self) -> u32 {
        match self.numbering {
            Numbering::OuterRings => 1,
            Numbering::Balanced(Grain::Fine) => 2,
            Numbering::Balanced(Grain::Coarse) => 3,
        }
    }

    fn answers(&self, Question { problem, m, n }: &Question) -> bool {
        let has_rings =
            m == n && *n <= LARGEST_BY_RINGS && problem.rule() != Some(DominationRule::Total);
        matches!(problem, Problem::Domination(_) | Problem::DominatingSets { .. })
            && SIZES.contains(m)
            && SIZES.contains(n)
            && (self.numbering != Numbering::OuterRings || has_rings)
    }

    fn prefers(&self, _: &Question) -> bool {
        self.numbering != Numbering::OuterRings
    }

    fn job(&self, plan: &Plan, level: Simd, code_path: CodePath) -> Result<MethodJob> {
        let puzzle = puzzle(plan)?;
        let goal = if plan.purpose() == Purpose::FindOne { Goal::First } else { Goal::All };
        let job = match &self.certificate {
            Some(certificate) => {
                exact::proving(puzzle, grain(plan), goal, level, certificate.clone())?
            }
            None => exact::job(puzzle, self.numbering, goal, level, code_path)?,
        };
        Ok(Subtotal::job(job, Subtotal::Sets))
    }

    fn scale(&self) -> u128 {
        1
    }

    fn is_vectorised(&self) -> bool {
        true
    }

    fn audit_path(&self, level: Simd) -> String {
        format!("other tuning, symmetry and matching, {level}")
    }

    fn rough_seconds(&self, plan: &Plan) -> Result<f64> {
        puzzle(plan).map(exact::rough_seconds)
    }

    /// Only balanced units are alike enough to sample, and those by rings take about as long.
    fn sample(&self, plan: &Plan, runner: &Runner) -> Result<Option<Sampled>> {
        let job = Self::balanced(grain(plan)).job(plan, runner.level(), CodePath::Run)?;
        Sampled::by_units(&*job, runner, self.rough_seconds(plan)?).map(Some)
    }
}
