//! `queens status`

use crate::{
    failure::Outcome,
    output::{TableOptions, TableShape},
    running::folders,
};
use queens::results::{Key::*, Row};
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
    table: TableOptions,
}

impl Args {
    pub fn run(&self) -> Outcome {
        let run = folders::open(&self.folders)?;
        let shards = folders::shard_count(&run, &self.folders);
        let rows =
            Vec::from_iter(run.status(shards)?.iter().map(|job| Row::of_status(job, shards)));
        let main = [
            Job,
            Units,
            Done,
            Missing,
            Shards,
            MissingShards,
            CoreHoursSpent,
            CoreHoursLeft,
            UsefulThreads,
            Audit,
        ];
        self.table.table(TableShape::of_rows(&rows, &main))?.write_all(rows.into_iter())
    }
}
