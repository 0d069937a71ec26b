//! The result of one unit, or the sum of several.

use crate::{
    Cell, Placement, Problem, Question, Result,
    count::ByColumn,
    dominate::{checked, exact::Classes},
    question::Purpose,
    run::{Job, Partial, Plan, Worker, journal::is_hit},
};
use std::fmt;

/// The problem decides which of these a job's units give. As text it is one word, as in a journal.
#[derive(Debug, PartialEq)]
pub(crate) enum Subtotal {
    /// A number of solutions, times the method's scale.
    Count(u128),
    /// The same for each column of the first row's queen.
    ByColumn(ByColumn),
    /// Dominating sets.
    Sets(Classes),
}

impl Subtotal {
    /// The sum of no units.
    pub fn zero(problem: &Problem) -> Self {
        match (problem.purpose(), problem) {
            (Purpose::Count, Problem::FirstRow) => Self::ByColumn(ByColumn::default()),
            (Purpose::Count, _) => Self::Count(0),
            (Purpose::FindAll | Purpose::FindOne, _) => Self::Sets(Classes::default()),
        }
    }

    pub fn parse(problem: &Problem, word: &str) -> Option<Self> {
        match Self::zero(problem) {
            Self::Count(_) => u128::decode(word).map(Self::Count),
            Self::ByColumn(_) => ByColumn::decode(word).map(Self::ByColumn),
            Self::Sets(_) => Classes::decode(word).map(Self::Sets),
        }
    }

    pub fn add(&mut self, other: Self) -> Result<()> {
        match (self, other) {
            (Self::Count(sum), Self::Count(more)) => sum.merge(more),
            (Self::ByColumn(sum), Self::ByColumn(more)) => sum.merge(more),
            (Self::Sets(sum), Self::Sets(more)) => sum.merge(more),
            (sum, more) => unreachable!("one job gave both {sum:?} and {more:?}"),
        }
    }

    /// A job whose results go through `keep`.
    pub fn job<T: Send + 'static>(
        job: Box<dyn Job<Output = T>>,
        keep: fn(T) -> Self,
    ) -> Box<dyn Job<Output = Self>> {
        Box::new(SubtotalJob { job, keep })
    }

    /// Makes a job that counts by column give what the question asks for.
    pub fn from_counts(
        question: &Question,
        job: impl Job<Output = ByColumn> + 'static,
    ) -> Box<dyn Job<Output = Self>> {
        let keep = match question.problem {
            Problem::FirstRow => Self::ByColumn,
            _ => |columns: ByColumn| Self::Count(columns.total()),
        };
        Self::job(Box::new(job), keep)
    }

    /// The first set of each of its symmetry classes, in order. Every set passes the checker here,
    /// whether it comes from a search or from a journal.
    pub fn checked_classes(self, plan: &Plan) -> Result<Vec<Placement>> {
        let Self::Sets(found) = self else { return Ok(Vec::new()) };
        let (problem, board) = (&plan.question.problem, plan.question.board());
        let queens = problem.set_size().or(plan.option("queens"));
        let (rule, queens) = problem.rule().zip(queens).ok_or_else(|| plan.unknown())?;
        let class = |cells: Vec<[u8; 2]>| {
            let cells = cells.into_iter().map(|[row, column]| Cell::at(row.into(), column.into()));
            checked(Placement::new(board, cells)?.canonical(), queens as usize, rule)
        };
        let mut classes = found.0.into_iter().map(class).collect::<Result<Vec<_>>>()?;
        classes.sort_unstable();
        classes.dedup();
        Ok(classes)
    }
}

struct SubtotalJob<T> {
    job: Box<dyn Job<Output = T>>,
    keep: fn(T) -> Subtotal,
}

#[deny(clippy::missing_trait_methods)]
impl<T: Send> Job for SubtotalJob<T> {
    type Output = Subtotal;

    fn title(&self) -> String {
        self.job.title()
    }

    fn units(&self) -> u64 {
        self.job.units()
    }

    fn cost(&self, unit: u64) -> f64 {
        self.job.cost(unit)
    }

    fn shares_set_up(&self) -> bool {
        self.job.shares_set_up()
    }

    fn has_steady_pace(&self) -> bool {
        self.job.has_steady_pace()
    }

    fn set_up_share(&self, unit: u64, parts: u32) -> f64 {
        self.job.set_up_share(unit, parts)
    }

    fn parts(&self, unit: u64, wanted: u32) -> u32 {
        self.job.parts(unit, wanted)
    }

    fn hands_over(&self) -> bool {
        self.job.hands_over()
    }

    fn add_part(&self, sum: &mut Subtotal, part: Subtotal) -> Result<()> {
        sum.add(part)
    }

    fn bytes_per_thread(&self) -> u64 {
        self.job.bytes_per_thread()
    }

    fn result_bytes(&self) -> u64 {
        self.job.result_bytes()
    }

    fn worker(&self) -> Worker<'_, Subtotal> {
        let mut worker = self.job.worker();
        Box::new(move |unit, handle| worker(unit, handle).map(self.keep))
    }
}

impl fmt::Display for Subtotal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Count(count) => count.encode(),
            Self::ByColumn(counts) => counts.encode(),
            Self::Sets(classes) => classes.encode(),
        })
    }
}

/// Whether a unit's record can be right, given the result of a second computation of that unit.
pub(crate) fn results_agree(plan: &Plan, recorded: &str, recomputed: &str) -> bool {
    // A unit that stops at its first set may meet another set first by another code path.
    let both_found_a_set = || {
        let sets = Subtotal::parse(&plan.question.problem, recorded);
        [recorded, recomputed].iter().all(|value| is_hit(plan.purpose(), value))
            && sets.is_some_and(|sets| sets.checked_classes(plan).is_ok())
    };
    recorded == recomputed || (plan.purpose() == Purpose::FindOne && both_found_a_set())
}
