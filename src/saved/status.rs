//! How far a saved run has come, and which shards are missing.

use super::{Rebuilt, SavedJob, SavedRun};
use crate::{Audit, Provenance, Result, Simd, run::Route};
use std::collections::BTreeSet;

/// The state of one job of a [`SavedRun`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JobStatus {
    /// The job's subfolder, such as `n-queens-20`.
    pub job: String,
    /// The size of the board.
    pub n: u32,
    /// The number of units, or `None` if no shard has started.
    pub units: Option<u64>,
    /// How many of them are recorded.
    pub done: u64,
    /// The shards that lack a unit.
    pub missing_shards: Vec<u32>,
    /// The time that the recorded units took.
    pub core_hours_spent: f64,
    /// The time that the others will take at that pace, once there is a pace.
    pub core_hours_left: Option<f64>,
    /// The audits that were made.
    pub audits: Vec<Audit>,
    /// Whether a record that an audit rejected is still there.
    pub rejected: bool,
    /// What computed the recorded units.
    pub provenance: Provenance,
}

impl SavedRun {
    /// The largest K among the journals' shards.
    pub fn shard_count(&self) -> u32 {
        let shards = self.jobs.values().flat_map(|job| job.ledger.shards());
        shards.map(|shard| shard.count()).max().unwrap_or(1)
    }

    /// Out of `count` shards, those that lack a unit of some job.
    pub fn missing_shards(&self, count: u32) -> Vec<u32> {
        let missing = self.jobs.values().flat_map(|job| job.missing_shards(count));
        BTreeSet::from_iter(missing).into_iter().collect()
    }

    /// The state of each job, by rising size, with its missing shards out of `shards`.
    pub fn status(&self, shards: u32) -> Result<Vec<JobStatus>> {
        self.jobs.iter().map(|(&(n, _), job)| job.status(n as u32, shards)).collect()
    }
}

impl SavedJob {
    fn missing_units(&self) -> impl Iterator<Item = u64> {
        (0..self.ledger.units()).filter(|&unit| !self.ledger.holds(unit))
    }

    fn missing_shards(&self, count: u32) -> BTreeSet<u32> {
        match self.ledger.identity() {
            None => (0..count).collect(),
            Some(_) => {
                self.missing_units().map(|unit| (unit % u64::from(count.max(1))) as u32).collect()
            }
        }
    }

    fn status(&self, n: u32, shards: u32) -> Result<JobStatus> {
        let ledger = &self.ledger;
        let spent = ledger.recorded().fold(0.0, |sum, (_, seconds)| sum + seconds) / 3600.0;
        let job = ledger.identity().map(|job| Rebuilt::new(job, Simd::Portable, Route::Fast));
        let left = job.transpose()?.and_then(|job| {
            let done: f64 = ledger.recorded().map(|(unit, _)| job.cost(unit)).sum();
            let missing = self.missing_units().fold(0.0, |sum, unit| sum + job.cost(unit));
            if missing == 0.0 { Some(0.0) } else { (done > 0.0).then(|| spent * missing / done) }
        });
        Ok(JobStatus {
            job: self.name.clone(),
            n,
            units: ledger.identity().map(|identity| identity.units),
            done: ledger.recorded().len() as u64,
            missing_shards: self.missing_shards(shards).into_iter().collect(),
            core_hours_spent: spent,
            core_hours_left: left,
            audits: ledger.audits().to_vec(),
            rejected: ledger.check_audits().is_err(),
            provenance: ledger.provenance().clone(),
        })
    }
}
