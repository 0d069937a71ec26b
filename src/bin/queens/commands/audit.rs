//! `queens audit`

use crate::{
    failure::{Failure, Outcome, Status, command_on},
    output::{TableOptions, TableWriter},
    running::{engine, reviewing, saving::with_time_limit},
};
use queens::{
    Audit, Shard,
    results::{Columns, Row},
};
use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

/// Recompute recorded units by another path, and record the outcome
///
/// A unit of a count by colour takes several times as long as it first did. Each outcome is saved at once,
/// and the same command goes on after a stop. A minimum's witness goes through the checker, and its
/// refutations are jobs like any other.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens audit q18
  queens audit q18 --sample all
  queens audit q18 --sample 100 --shard 0/2
  queens audit q18 --settle")]
pub struct Args {
    /// Folders that were given to --checkpoint
    #[arg(value_name = "DIR", required = true)]
    pub folders: Vec<PathBuf>,
    /// How many units of each job to recompute, or all. Those that hold dominating sets always are
    #[arg(long, value_name = "K", default_value = "16", value_parser = sample)]
    pub sample: u64,
    /// The seed that chooses them
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// Do a Kth of the sample, among the units whose number is I modulo K
    #[arg(long, value_name = "I/K")]
    pub shard: Option<Shard>,
    /// Stop with status 3 after this long, such as 90s or 2h
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    time_limit: Option<Duration>,
    /// Instead, compute each disputed unit by both paths, and record what they agree on
    #[arg(long, conflicts_with_all = ["sample", "seed", "shard"])]
    pub settle: bool,
    #[command(flatten)]
    pub engine: engine::Options,
    #[command(flatten)]
    pub table: TableOptions,
}

fn sample(text: &str) -> Result<u64, &'static str> {
    let all = text.eq_ignore_ascii_case("all").then_some(u64::MAX);
    all.or(text.parse().ok()).filter(|&units| units > 0).ok_or("give a number from 1, or all")
}

impl Args {
    /// Fails if the options of the output do not fit the result.
    pub fn writer(&self) -> Outcome<TableWriter> {
        self.table.table(
            if self.settle { Columns::of_settlements() } else { Columns::of_audits() }.into(),
        )
    }

    pub fn run(&self) -> Outcome {
        let (table, engine) = (self.writer()?, self.engine.start()?);
        let (review, runs) = (reviewing::review(&self.folders), &self.folders);
        let runner = with_time_limit(engine.runner(), self.time_limit);
        if self.settle {
            let settlements = review.settle(&runner).map_err(|error| advise(error.into()))?;
            engine.note(&match settlements.len() {
                0 => "no unit is disputed".to_owned(),
                _ => format!("settled; {} gives the results anew", command_on("merge", runs)),
            });
            return table.write_all(settlements.iter().map(Row::from));
        }
        let has_finding = AtomicBool::new(false);
        let runner = runner.on_finding(|job, finding| {
            has_finding.store(true, Relaxed);
            reviewing::tell_finding(job, finding);
        });
        let audits = review.audit(&runner, self.sample, self.seed, self.shard);
        let outcome = audits.map_err(Failure::from).and_then(|audits| {
            for Audit { job, resumed, .. } in audits.iter().filter(|audit| audit.resumed > 0) {
                engine.note(&format!(
                    "{job}: an earlier audit had confirmed {resumed} of these units"
                ));
            }
            table.write_all(audits.iter().map(Row::from))
        });
        let failure = match outcome {
            _ if has_finding.load(Relaxed) => Status::CheckSaidNo.because("the audit failed"),
            Ok(()) if self.shard.is_none() && reviewing::is_disputed(runs) => {
                Status::CheckSaidNo.because("an earlier audit failed")
            }
            Ok(()) => return Ok(()),
            Err(failure) => advise(failure),
        };
        Err(reviewing::advise_settling(failure, runs))
    }
}

fn advise(mut failure: Failure) -> Failure {
    if failure.message == queens::Error::Stopped.to_string() {
        failure.message += "; the same command goes on from here";
    }
    failure
}
