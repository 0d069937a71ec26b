//! The options of runs that can be stopped, resumed and shared out.

use crate::failure::{Failure, Outcome, Status, command_on, refuse};
use queens::{Runner, Shard};
use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

#[derive(clap::Args)]
#[command(next_help_heading = "Long runs")]
pub struct CheckpointOptions {
    /// Journal finished units in this folder, and go on from what it holds
    #[arg(long, value_name = "DIR")]
    pub checkpoint: Option<PathBuf>,
    /// Keep no journal, not even for a run of over ten minutes
    #[arg(long, conflicts_with = "checkpoint")]
    pub no_checkpoint: bool,
    /// Stop with status 3 after this long, such as 90s or 2h
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    pub time_limit: Option<Duration>,
    /// Compute only the units whose number is I modulo K (K up to 1000000), and print no total
    #[arg(long, value_name = "I/K", requires = "checkpoint")]
    pub shard: Option<Shard>,
}

pub fn with_time_limit(runner: Runner<'_>, limit: Option<Duration>) -> Runner<'_> {
    limit
        .and_then(|limit| Instant::now().checked_add(limit))
        .into_iter()
        .fold(runner, Runner::deadline)
}

impl CheckpointOptions {
    pub fn apply<'a>(&self, mut runner: Runner<'a>) -> Outcome<Runner<'a>> {
        if let Some(folder) = &self.checkpoint {
            if folder.ancestors().any(|place| place.exists() && !place.is_dir()) {
                refuse!("{} is not a folder: give --checkpoint a folder", folder.display());
            }
            runner = runner.checkpoint(folder);
        }
        Ok(with_time_limit(runner, self.time_limit))
    }

    /// The part of the work that this process does.
    pub fn share(&self) -> f64 {
        1.0 / f64::from(self.shard.map_or(1, Shard::count))
    }

    pub fn finished(&self, shard: Shard) -> String {
        let merge = command_on("merge", self.checkpoint.as_slice());
        format!("shard {shard} is finished; {merge} adds the shards up")
    }
}

/// Adds to a stop how to go on from it.
pub fn advise_resuming(failure: Failure, is_journalled: bool) -> Failure {
    let advice = match (failure.status, is_journalled) {
        (Status::Unfinished, true) => "the same command goes on from here",
        (Status::Unfinished, false) => "with --checkpoint DIR a run can be resumed",
        _ => return failure,
    };
    failure.status.because(format_args!("{}; {advice}", failure.message))
}
