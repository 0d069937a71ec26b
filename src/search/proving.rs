//! Runs a search for dominating sets so that it also writes a proof of its answer.
//!
//! A job with balanced units writes each unit's proof as it computes the unit. What the certificate
//! still lacks after that is proved in a second step: the units that a journal held from before, the
//! refutations on a rectangle, and the refutation that the search takes from a theorem. A unit that is both recorded and proved has
//! been computed twice, and the two results must agree.

use super::{Answer, Search, domination::check_against_related_jobs, witness::Witness};
use crate::{
    Certificate, DominationRule, Error, Placement, Result, Runner, Shard,
    certificate::{CERTIFIED_RULES, CertificateHeading, CertificateWriter, UnitProof},
    dominate::exact::{self, Classes, Goal, Grain, Puzzle},
    methods::{
        self, Algorithm, Subtotal,
        lines::{self, LineSearch},
        results_agree,
    },
    question::Purpose,
    run::{
        CodePath, Partial, Plan,
        journal::{JournalIndex, SecondOpinion},
    },
};
use std::{collections::BTreeSet, sync::Arc};

impl Search {
    /// As [`run`](Self::run), and writes a certificate that `queens-referee` can check.
    ///
    /// If a unit's proof contradicts its record in the journal, that is saved as a finding, as in an
    /// audit, and the search fails with [`Error::Mismatch`].
    ///
    /// ```
    /// use queens::{Certificate, DominationRule, Problem, Question, Runner, Search};
    ///
    /// let file = tempfile::NamedTempFile::new().unwrap();
    /// let search = Search::new(Question::new(Problem::Domination(DominationRule::Attacking), 12));
    /// let answer = search.prove(&Runner::new(), Certificate::File(file.path().into()))?;
    /// assert_eq!(answer.witness().unwrap().cells().len(), 6);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn prove(&self, runner: &Runner, certificate: Certificate) -> Result<Answer> {
        let mut proving_run = ProvingRun::open(self, runner, certificate)?;
        let (witness, plans) = self.begin(runner)?;
        let mut results = Vec::new();
        proving_run.run_jobs(witness.as_ref(), &plans, |plan, algorithm| {
            results.push(algorithm.run(plan, runner)?);
            Ok(results.last().and_then(|result| result.classes.first().cloned()))
        })?;
        let mut ran = plans.iter().take(results.len());
        ran.try_for_each(|plan| check_against_related_jobs(plan, &runner.checkpoints(), runner))?;
        let answer = self.reduction()?.answer(results, witness)?;
        proving_run.finish(answer.witness()).map(|()| answer)
    }

    /// Fails unless a certificate can prove its answer.
    pub fn check_provable(&self) -> Result<()> {
        self.certified_rule().map(drop)
    }

    fn certified_rule(&self) -> Result<DominationRule> {
        let problem = &self.question().problem;
        let rule =
            problem.rule().filter(|rule| CERTIFIED_RULES.contains(rule) && !self.is_for_bounds());
        rule.ok_or_else(|| Error::Invalid(format!("{} has no certificate", problem.name())))
    }

    /// As [`run_shard`](Self::run_shard), and writes the shard's part of a certificate.
    pub fn prove_shard(
        &self,
        runner: &Runner,
        shard: Shard,
        certificate: Certificate,
    ) -> Result<()> {
        let runner = &runner.for_shard(shard)?;
        let mut proving_run = ProvingRun::open(self, runner, certificate)?;
        let (witness, plans) = self.begin(runner)?;
        let found = proving_run.run_jobs(witness.as_ref(), &plans, |plan, algorithm| {
            algorithm.journal(plan, runner)?;
            let index = runner.checkpoints().index(&plan.question)?;
            let hit = index.first_hit().and_then(|unit| index.value(unit));
            let sets = hit.and_then(|value| Subtotal::parse(&plan.question.problem, value));
            Ok(sets.map_or(Ok(Vec::new()), |it| it.checked_classes(plan))?.into_iter().next())
        })?;
        proving_run.finish(found.as_ref())
    }
}

struct ProvingRun<'a> {
    certificate: Arc<CertificateWriter>,
    heading: CertificateHeading,
    runner: &'a Runner<'a>,
    /// The size of the smallest witness that this run has put into the certificate.
    witness_queens: usize,
}

impl<'a> ProvingRun<'a> {
    /// Everything that can refuse the search comes before the certificate is touched.
    fn open(search: &Search, runner: &'a Runner, destination: Certificate) -> Result<Self> {
        search.check()?;
        runner.level().token()?;
        let (problem, board) = (&search.question().problem, search.question().board());
        let rule = search.certified_rule()?;
        search.check_before_writing(runner)?;
        for plan in search.likely_plans(&runner.checkpoints())? {
            let job = methods::job_to_inspect(&plan)?;
            let mut need = search.sure_need(&*job);
            need.per_thread += UnitProof::BYTES as u64;
            runner.check_memory(&job.title(), need, runner.workers(job.units() as usize))?;
        }
        let heading = CertificateHeading {
            board,
            rule,
            counting: search.wants_classes(),
            queens: problem.set_size(),
        };
        let certificate = Arc::new(CertificateWriter::open(destination, heading, runner)?);
        Ok(Self { certificate, heading, runner, witness_queens: usize::MAX })
    }

    /// Has `run` do each job in turn, until one returns a set, and proves what the jobs show.
    fn run_jobs(
        &mut self,
        witness: Option<&Witness>,
        plans: &[Plan],
        mut run: impl FnMut(&Plan, &dyn Algorithm) -> Result<Option<Placement>>,
    ) -> Result<Option<Placement>> {
        witness.iter().try_for_each(|witness| self.add_witness(&witness.set))?;
        let witnessed = self.witness_queens;
        // A minimum must also rule out all the sizes below its first job.
        let mut are_fewer_ruled_out = self.heading.queens.is_some();
        let mut found = None;
        for plan in plans {
            let puzzle = lines::puzzle(plan)?;
            // On a rectangle a proof can take a thousand times as long as the search, and the quick
            // search often misses the minimum. So none is begun for a size that may have a set.
            let is_searched_first = !puzzle.board.is_square() && plan.purpose() == Purpose::FindOne;
            found = match is_searched_first || !self.has_units_of(plan, puzzle) {
                true => run(plan, methods::algorithm(plan)?)?,
                false => {
                    run(plan, &LineSearch::proving(lines::grain(plan), self.certificate.clone()))?
                }
            };
            if found.is_none() || plan.purpose() == Purpose::FindAll {
                self.complete(plan, puzzle, found.is_none())?;
            }
            if found.is_some() {
                break;
            }
            are_fewer_ruled_out |= puzzle.rule == REFUTES_FEWER;
        }
        let first =
            plans.first().map_or(Ok(witnessed), |plan| lines::puzzle(plan).map(|it| it.k))?;
        if !are_fewer_ruled_out && first > 1 {
            // The other shards need not know that this one has beaten the witness, and then they
            // leave out their shares of this refutation.
            let has_beaten_witness =
                found.as_ref().is_some_and(|set| set.cells().len() < witnessed);
            let shard = if has_beaten_witness { Shard::WHOLE } else { self.runner.shard() };
            let puzzle = Puzzle { board: self.heading.board, k: first - 1, rule: REFUTES_FEWER };
            // Shards must agree on the units, even if different releases run them.
            let is_fine = plans.iter().any(|plan| lines::grain(plan) == Grain::Fine);
            let wanted = if is_fine { Grain::Fine } else { Grain::of_new_job(puzzle) };
            self.prove_units(
                (puzzle, wanted),
                shard,
                |_| false,
                |unit, sets| expect_none(puzzle, unit, sets),
            )?;
        }
        Ok(found)
    }

    /// Whether the certificate has, or will have, the same units as a plan's journal.
    fn has_units_of(&self, plan: &Plan, puzzle: Puzzle) -> bool {
        let begun = exact::grain_in(&self.certificate, puzzle);
        !lines::has_numbering_by_rings(plan) && begun.is_none_or(|it| it == lines::grain(plan))
    }

    /// Proves the shard's units of a job that the certificate lacks, and holds the journal against
    /// the proof.
    fn complete(&self, plan: &Plan, puzzle: Puzzle, found_none: bool) -> Result<()> {
        let (runner, checkpoints) = (self.runner, self.runner.checkpoints());
        let index = checkpoints.index(&plan.question)?;
        let mut opinion =
            SecondOpinion::new(&plan.question, &index, "the proof".into(), &checkpoints);
        let mut compare = |unit, proved: &str| {
            if index.value(unit).is_some_and(|recorded| !results_agree(plan, recorded, proved)) {
                runner.report_finding(&plan.question, &opinion.reject(unit, proved));
            }
        };
        let is_refuted = found_none && runner.shard() == Shard::WHOLE;
        let check = |unit, sets| if is_refuted { expect_none(puzzle, unit, sets) } else { Ok(()) };
        let wanted = (puzzle, lines::grain(plan));
        let outcome = if !self.has_units_of(plan, puzzle) {
            // The journal has other units than the proof, so its own are computed a second time.
            let recorded = index.recorded().map(|(unit, _)| unit);
            let units = Vec::from_iter(recorded.filter(|&unit| runner.shard().holds(unit)));
            let mut take = |unit, result: String, _| compare(unit, &result);
            methods::algorithm(plan)?
                .recompute(plan, runner, CodePath::Run, &units, &mut take)
                .and_then(|()| self.prove_units(wanted, runner.shard(), |_| false, check))
        } else {
            let is_in_doubt = |unit| self.differs_from_earlier_proof(&index, puzzle, unit);
            self.prove_units(wanted, runner.shard(), is_in_doubt, |unit, sets| {
                compare(unit, &sets.encode());
                // Without a journal, there is no record for the proof to contradict.
                if checkpoints.is_in_use() { Ok(()) } else { check(unit, sets) }
            })
        };
        // A finding matters more than a stop that came after it.
        opinion.verdict().and(outcome)
    }

    /// Whether an earlier run's proof of a unit names other sets than the unit's record does.
    fn differs_from_earlier_proof(&self, index: &JournalIndex, puzzle: Puzzle, unit: u64) -> bool {
        let Some(proved) = self.certificate.earlier_sets(puzzle.claim(), unit) else {
            return false;
        };
        let spelt = |set: &Placement| set.to_string().replace(' ', "+");
        let recorded = index.value(unit).unwrap_or_default().split(';').filter(|set| *set != "-");
        BTreeSet::from_iter(proved.iter().map(spelt)) != recorded.map(str::to_owned).collect()
    }

    /// Computes the units of a shard that the certificate lacks or that are in doubt. It adds the
    /// proofs of the former, and hands the sets of each to `take`. The units have the `wanted` grain,
    /// unless the certificate was begun with another.
    fn prove_units(
        &self,
        (puzzle, wanted): (Puzzle, Grain),
        shard: Shard,
        is_in_doubt: impl Fn(u64) -> bool,
        take: impl FnMut(u64, Classes) -> Result<()> + Send,
    ) -> Result<()> {
        let grain = exact::grain_in(&self.certificate, puzzle).unwrap_or(wanted);
        let job = exact::proving(
            puzzle,
            grain,
            Goal::All,
            self.runner.level(),
            self.certificate.clone(),
        )?;
        let is_due =
            |&unit: &u64| !self.certificate.holds(puzzle.claim(), unit) || is_in_doubt(unit);
        let units = Vec::from_iter(shard.units(job.units()).filter(is_due));
        if units.is_empty() { Ok(()) } else { self.runner.each(&*job, &units, take) }
    }

    fn add_witness(&mut self, set: &Placement) -> Result<()> {
        self.witness_queens = self.witness_queens.min(set.cells().len());
        self.certificate.witness(set)
    }

    /// Ends with the set of the answer. A count of minimum sets needs only some set of that size,
    /// and any other count none.
    fn finish(mut self, set: Option<&Placement>) -> Result<()> {
        let CertificateHeading { counting, queens, .. } = self.heading;
        let is_needed = |set: &&Placement| {
            !counting || (queens.is_none() && set.cells().len() < self.witness_queens)
        };
        set.filter(is_needed).map_or(Ok(()), |set| self.add_witness(set))?;
        self.certificate.close()
    }
}

/// If k queens do not dominate under this rule, then fewer do not under any rule, because queens
/// can be added to a dominating set.
const REFUTES_FEWER: DominationRule = DominationRule::Attacking;

fn expect_none(Puzzle { board, k, .. }: Puzzle, unit: u64, sets: Classes) -> Result<()> {
    if sets == Classes::default() {
        return Ok(());
    }
    Err(Error::Mismatch(format!(
        "{k} queens were taken not to dominate {board}, but unit {unit} of the proof has {}",
        sets.encode()
    )))
}
