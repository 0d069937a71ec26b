//! Every method, with each of its numberings.

use super::{
    algorithm::{Algorithm, MethodJob},
    checkerboard::CheckerboardSplit,
    classic::Classic,
    completion::MostConstrained,
    lines::LineSearch,
    row_groups::ByRowGroups,
    turns::TurnCount,
};
use crate::{
    Method, Result, Simd,
    count::checkerboard::BandNumbering::{QuarterBands, WholeBands},
    run::{CodePath, Plan},
};

/// `auto` takes the first row that prefers the question, and a named method its first row that
/// answers it. A row is never removed, because journals name it.
pub(super) static TABLE: &[&dyn Algorithm] = &[
    &ByRowGroups,
    &MostConstrained,
    &CheckerboardSplit(QuarterBands),
    &CheckerboardSplit(WholeBands),
    &TurnCount::ByColour,
    &Classic(Method::Bitwise),
    &Classic(Method::BranchAndBound),
    &Classic(Method::Backtracking),
    &TurnCount::Orbits,
    &LineSearch::COARSE,
    &LineSearch::FINE,
    &LineSearch::BY_RINGS,
];

/// The code for a plan, which may come from a journal.
pub(crate) fn algorithm(plan: &Plan) -> Result<&'static dyn Algorithm> {
    let fits = |row: &&dyn Algorithm| {
        (row.name(), row.numbering()) == (&plan.method, plan.numbering)
            && row.answers(&plan.question)
    };
    TABLE.iter().copied().find(fits).ok_or_else(|| plan.unknown())
}

/// A plan's job, for its units, their costs and its memory. None of those depends on the CPU.
pub(crate) fn job_to_inspect(plan: &Plan) -> Result<MethodJob> {
    algorithm(plan)?.job(plan, Simd::Portable, CodePath::Run)
}

#[test]
fn the_methods_that_count_all_solutions_are_those_that_a_comparison_takes() {
    let question = crate::Question::new(crate::Problem::NQueens, 30);
    let rows = TABLE.iter().filter(|row| row.answers(&question));
    assert_eq!(
        std::collections::BTreeSet::from_iter(rows.map(|row| row.name())),
        Method::all().map(Method::name).collect()
    );
}
