//! `queens merge`

use super::{
    agreement::Agreement,
    output::{Shape, Tabular},
    say,
    status::{audit_summary, open, shard_count},
};
use crate::{
    failure::{Failure, Outcome, Status},
    report::{
        ranges, rows,
        saved::{problem_of, size_of},
    },
};
use queens::{Error, JobStatus, Merged, SavedRun};
use std::path::PathBuf;

/// Add up the journals of a run, and print its results
///
/// There is no total while a shard is missing (status 3), or after a failed audit (status 1).
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens merge q18
  queens merge q18 --output q18.json")]
pub struct Args {
    /// Folders that were given to --checkpoint
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Print no notes, only warnings and errors
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    table: Tabular,
}

impl Args {
    pub fn run(&self) -> Outcome {
        let run = open(&self.folders)?;
        let merged = run.merge().map_err(|error| self.explain(error, &run))?;
        let (jobs, mut agreement) = (run.status(1)?, Agreement::default());
        let row = |merged: &Merged| {
            let mut row = match merged {
                Merged::Count(counted) => rows::count(counted),
                Merged::Domination(found) => rows::domination(found),
            };
            let (problem, n) = (problem_of(&row), size_of(&row));
            let is_part = |job: &&JobStatus| {
                Some(job.n) == n
                    && (job.job.starts_with(problem)
                        || (problem == rows::N_QUEENS && job.job.contains("-turn-")))
            };
            row.insert("audit".to_owned(), audit_summary(jobs.iter().filter(is_part)).into());
            agreement.add(&row);
            row
        };
        let rows = Vec::from_iter(merged.iter().map(row));
        let mixed = rows.iter().any(|row| problem_of(row) != problem_of(&rows[0]));
        let main = ["problem", "n", "queens", "solutions", "unique", "witness"];
        let written =
            self.table.table(Shape::of_rows(&rows, &main[usize::from(!mixed)..]))?.write_all(rows);
        if !self.quiet {
            say(&format!("audit: {}", audit_summary(jobs.iter())));
        }
        agreement.finish(self.quiet).and(written)
    }

    /// Names the missing shards as `sbatch --array` and `--shard` take them.
    fn explain(&self, error: Error, run: &SavedRun) -> Failure {
        const SPELT_OUT: usize = 8;
        let count = shard_count(run, &self.folders);
        let missing = run.missing_shards(count);
        if !matches!(error, Error::Unfinished(_)) || missing.is_empty() {
            return error.into();
        }
        if count == 1 {
            return Status::Unfinished
                .because(format_args!("{error}: run its command again (--shard 0/1)"));
        }
        let shards =
            Vec::from_iter(missing.iter().take(SPELT_OUT).map(|index| format!("{index}/{count}")));
        let more = if missing.len() > SPELT_OUT { " and so on" } else { "" };
        Status::Unfinished.because(format_args!(
            "{error}; missing shards of {count}: --array={} (run each with --shard: {}{more})",
            ranges(&missing, "-"),
            shards.join(" ")
        ))
    }
}
