//! Row groups, as a method.

use super::{
    algorithm::{Algorithm, MethodJob},
    subtotal::Subtotal,
};
use crate::{
    Method, Problem, Question, Result, Runner, Simd,
    count::row_groups::{RowGroups, WEIGHT_SCALE, rough_seconds},
    run::{CodePath, Plan, Sampled},
};

/// Briefer counts are over sooner than they could be sampled.
const SAMPLED_FROM_SECONDS: f64 = 2.0;

pub(super) struct ByRowGroups;

impl Algorithm for ByRowGroups {
    fn name(&self) -> &'static str {
        Method::RowGroups.name()
    }

    fn numbering(&self) -> u32 {
        1
    }

    fn answers(&self, question: &Question) -> bool {
        question.problem == Problem::NQueens
    }

    /// The checkerboard split makes more use of an even board's mirrors, so it leads there longer.
    fn prefers(&self, question: &Question) -> bool {
        question.n == 23 || question.n >= 25
    }

    fn job(&self, plan: &Plan, level: Simd, code_path: CodePath) -> Result<MethodJob> {
        let [] = plan.settings([])?;
        let job = RowGroups::new(plan.n(), level, code_path)?;
        Ok(Subtotal::job(Box::new(job), Subtotal::Count))
    }

    fn scale(&self) -> u128 {
        WEIGHT_SCALE
    }

    fn is_vectorised(&self) -> bool {
        true
    }

    fn audit_path(&self, level: Simd) -> String {
        format!("frontier kernel, no shared work, {level}")
    }

    fn rough_seconds(&self, plan: &Plan) -> Result<f64> {
        Ok(rough_seconds(plan.n()))
    }

    fn sample(&self, plan: &Plan, runner: &Runner) -> Result<Option<Sampled>> {
        if rough_seconds(plan.n()) < SAMPLED_FROM_SECONDS {
            return Ok(None);
        }
        let job = RowGroups::new(plan.n(), runner.level(), CodePath::Run)?;
        Sampled::survey(&job, runner).map(Some)
    }
}
