//! How far a saved run has come, and which shards are missing.

use super::{SavedRun, job::SavedJob};
use crate::{
    Audit, Provenance, Question, Result, Settlement, Simd, methods,
    question::Purpose,
    run::{Simulation, journal::ConfirmedUnits},
};
use std::collections::{BTreeMap, BTreeSet};

/// The state of one job of a [`SavedRun`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JobStatus {
    /// The job's subfolder, such as `n-queens-20`.
    pub job: String,
    /// The searches whose answers it goes into.
    pub part_of: Vec<Question>,
    /// The size of the board.
    pub n: u32,
    /// The number of units, or `None` if no shard has started.
    pub units: Option<u64>,
    /// How many of them are recorded.
    pub done: u64,
    /// How many are still wanted. A dominating set can make the rest of a job needless.
    pub missing: Option<u64>,
    /// The shards that lack a unit.
    pub missing_shards: Vec<u32>,
    /// The time that the recorded units took.
    pub core_hours_spent: f64,
    /// The time that the others will take at that pace, once there is a pace.
    pub core_hours_left: Option<f64>,
    /// The most threads, as a power of two up to 4096, that would have been 85% busy with the
    /// recorded units. It comes from playing the run through with their recorded times.
    pub useful_threads: Option<usize>,
    /// The audits that were made.
    pub audits: Vec<Audit>,
    /// How many of the present records they have confirmed.
    pub confirmed: u64,
    /// Whether a record that an audit rejected still stands.
    pub rejected: bool,
    /// Whether an audit has ever rejected one.
    pub was_rejected: bool,
    /// The disputes that were settled.
    pub settlements: Vec<Settlement>,
    /// What computed the recorded units.
    pub provenance: Provenance,
}

impl SavedRun {
    /// The largest K among the journals' shards.
    pub fn shard_count(&self) -> u32 {
        let shards = self.jobs.values().flat_map(|job| job.index.shards());
        shards.map(|shard| shard.count()).max().unwrap_or(1)
    }

    /// Out of `count` shards, those that lack a unit of some job.
    pub fn missing_shards(&self, count: u32) -> Vec<u32> {
        let missing = self.needed().flat_map(|(_, job)| job.missing_shards(count));
        BTreeSet::from_iter(missing).into_iter().collect()
    }

    /// The most memory that a thread takes for any of the jobs that were begun, in bytes.
    pub fn bytes_per_thread(&self) -> Result<u64> {
        let mut begun = self.jobs.values().filter_map(SavedJob::begun);
        begun.try_fold(0, |most, (plan, _)| {
            Ok(methods::job_to_inspect(plan)?.bytes_per_thread().max(most))
        })
    }

    /// The state of each job, by rising size, with its missing shards out of `shards`.
    pub fn status(&self, shards: u32) -> Result<Vec<JobStatus>> {
        let jobs = self
            .jobs
            .iter()
            .filter(|(question, job)| self.needs(question) || job.begun().is_some());
        jobs.map(|(question, job)| self.status_of(question, job, shards)).collect()
    }

    fn status_of(&self, question: &Question, job: &SavedJob, shards: u32) -> Result<JobStatus> {
        let (index, needed) = (&job.index, self.needs(question));
        let missing = || index.missing().filter(move |_| needed);
        let spent = index.recorded().fold(0.0, |sum, (_, seconds)| sum + seconds) / 3600.0;
        let units = job.begun().map(|(plan, _)| methods::job_to_inspect(plan)).transpose()?;
        let left = units.as_deref().and_then(|job| {
            let done: f64 = index.recorded().map(|(unit, _)| job.cost(unit)).sum();
            let missing = missing().fold(0.0, |sum, unit| sum + job.cost(unit));
            if missing == 0.0 { Some(0.0) } else { (done > 0.0).then(|| spent * missing / done) }
        });
        let times = BTreeMap::from_iter(index.recorded());
        let useful_threads = units.as_deref().filter(|_| spent > 0.0).map(|units| {
            Simulation {
                job: units,
                units: &Vec::from_iter(times.keys().copied()),
                seconds: &|unit| times[&unit],
                in_order: question.problem.purpose() == Purpose::FindOne,
            }
            .useful_threads()
        });
        let owners = self.searches.iter().filter(|saved| saved.claimed.contains(question));
        let audit = |ConfirmedUnits { path, seed, units }: &ConfirmedUnits| Audit {
            checked: units.len() as u64,
            ..Audit::new(question, path.clone(), *seed)
        };
        Ok(JobStatus {
            job: question.to_string(),
            part_of: owners.map(|saved| saved.search.question().clone()).collect(),
            n: question.n,
            units: index.identity().map(|identity| identity.units),
            done: index.recorded().len() as u64,
            missing: index.identity().map(|_| missing().count() as u64),
            missing_shards: job.missing_shards(shards).into_iter().filter(|_| needed).collect(),
            core_hours_spent: spent,
            core_hours_left: left,
            useful_threads,
            audits: job.checks.iter().map(audit).chain(index.disputes().audits.clone()).collect(),
            confirmed: (job.confirmed(None).len() as u64).max(job.confirmed_by_old_audits()),
            rejected: !index.rejected().is_empty(),
            was_rejected: index.disputes().has_findings(),
            settlements: index.disputes().settlements.clone(),
            provenance: index.provenance().clone(),
        })
    }
}

impl SavedJob {
    /// The least that the audits of version 0.1.0 have confirmed. They name no units, so only the
    /// largest counts, and only for records of that version by the kind of method that it rechecked.
    fn confirmed_by_old_audits(&self) -> u64 {
        let Some((_, method)) = self.begun() else { return 0 };
        let kind = |path: &str| path.split([' ', ',']).nth(1).map(str::to_owned);
        let ours = kind(&method.audit_path(Simd::Portable));
        let audits = self.index.disputes().audits.iter().filter(|audit| kind(&audit.path) == ours);
        let passed = audits.map(|it| it.checked.saturating_sub(it.discrepancies.len() as u64));
        passed.filter(|&passed| passed <= self.index.old_records()).max().unwrap_or(0)
    }
}

impl JobStatus {
    /// The outcome of the audits of some jobs, in a few words.
    pub fn audit_summary<'a>(mut jobs: impl Iterator<Item = &'a Self> + Clone) -> String {
        let checked: u64 = jobs.clone().map(|job| job.confirmed).sum();
        let units =
            |job: &Self| BTreeSet::from_iter(job.settlements.iter().map(|it| it.unit)).len();
        let settled: usize = jobs.clone().map(units).sum();
        if jobs.clone().any(|job| job.rejected) {
            "failed".to_owned()
        } else if settled > 0 {
            format!("{checked} units checked, {settled} settled")
        } else if jobs.any(|job| job.was_rejected) {
            format!("{checked} units checked, rejected records removed")
        } else if checked == 0 {
            "none".to_owned()
        } else {
            format!("passed on {checked} units")
        }
    }
}
