//! `queens status`

use super::{
    output::{Shape, Tabular},
    say, slurm,
};
use crate::{
    failure::Outcome,
    report::{ranges, rows},
};
use queens::{JobStatus, SavedRun};
use serde_json::json;
use std::path::PathBuf;

/// Show how far a saved run has come
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens status q18")]
pub struct Args {
    /// Folders that were given to --checkpoint
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    table: Tabular,
}

/// Reads a run, and warns of its damaged records.
pub fn open(folders: &[PathBuf]) -> Outcome<SavedRun> {
    let run = SavedRun::open(folders)?;
    run.damage().for_each(say);
    Ok(run)
}

/// How many shards the run has: as its Slurm settings say, or else as its journals do.
pub fn shard_count(run: &SavedRun, folders: &[PathBuf]) -> u32 {
    folders
        .iter()
        .find_map(|folder| slurm::saved_shard_count(folder))
        .unwrap_or_else(|| run.shard_count())
}

/// The outcome of the audits of some jobs, in a few words.
pub fn audit_summary<'a>(jobs: impl Iterator<Item = &'a JobStatus> + Clone) -> String {
    let audits = jobs.clone().flat_map(|job| &job.audits);
    let checked: u64 = audits.clone().fold(0, |sum, audit| sum.saturating_add(audit.checked));
    match (
        jobs.clone().any(|job| job.rejected),
        audits.clone().any(|audit| !audit.discrepancies.is_empty()),
    ) {
        (true, _) => "failed".to_owned(),
        (_, true) => format!("{checked} units checked, rejected records removed"),
        _ if checked == 0 => "none".to_owned(),
        _ => format!("passed on {checked} units"),
    }
}

impl Args {
    pub fn run(&self) -> Outcome {
        let run = open(&self.folders)?;
        let shards = shard_count(&run, &self.folders);
        let row = |job: &JobStatus| {
            let row = json!({
                "problem": "status",
                "job": job.job,
                "n": job.n,
                "units": job.units,
                "done": job.done,
                "missing": job.units.map(|units| units - job.done),
                "shards": shards,
                "missing_shards": ranges(&job.missing_shards, "-"),
                "core_hours_spent": rows::rounded(job.core_hours_spent),
                "core_hours_left": job.core_hours_left.map(rows::rounded),
                "audit": audit_summary([job].into_iter()),
            });
            rows::with_provenance(row, &job.provenance)
        };
        let rows = Vec::from_iter(run.status(shards)?.iter().map(row));
        let main = [
            "job",
            "units",
            "done",
            "missing",
            "shards",
            "missing_shards",
            "core_hours_spent",
            "core_hours_left",
            "audit",
        ];
        self.table.table(Shape::of_rows(&rows, &main))?.write_all(rows)
    }
}
