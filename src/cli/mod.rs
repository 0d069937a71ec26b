//! The command line: one file a command, and a few for what commands share.

mod agreement;
mod audit;
mod check;
mod compare;
mod count;
mod dominate;
mod engine;
mod explain;
mod list;
mod manual;
mod merge;
mod output;
mod progress;
mod rings;
mod saving;
mod sizes;
mod slurm;
mod status;
mod table;
mod verify;

use crate::{
    failure::{Failure, Outcome, Status},
    report::one_line,
};
use clap::{Parser, Subcommand, error::ErrorKind};
use std::io::{self, Write};

const LONG_VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), " (", env!("QUEENS_COMMIT"), ")");

/// Fast, exact counts for the n-queens and queens domination problems
#[derive(Parser)]
#[command(name = "queens", version, max_term_width = 100)]
#[command(long_version = LONG_VERSION)]
#[command(after_help = "\
Examples:
  queens count 16
  queens dominate 1..12 --count
  queens verify

Exit status:
  0  done
  1  a check said no: a mismatch, an invalid placement, a failed audit
  2  bad usage or bad input
  3  unfinished: stopped by a signal or a time limit, or shards are missing
  4  the environment failed: disk, memory, threads, sbatch")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Count(count::Args),
    List(list::Args),
    Compare(compare::Args),
    Rings(rings::Args),
    Dominate(dominate::Args),
    Check(check::Args),
    Verify(verify::Args),
    Table(table::Args),
    Status(status::Args),
    Merge(merge::Args),
    Audit(audit::Args),
    Slurm(slurm::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

pub fn run() -> Outcome {
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command,
        Err(help) if !help.use_stderr() => {
            return help.print().map_err(|error| Failure::writing("standard output", error));
        }
        Err(help) if help.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            let _ = help.print();
            return Err(Status::BadInput.because("name a command"));
        }
        Err(error) => return Err(bad_usage(&error)),
    };
    engine::survive_file_size_limit()?;
    match command {
        Command::Count(args) => args.run(),
        Command::List(args) => args.run(),
        Command::Compare(args) => args.run(),
        Command::Rings(args) => args.run(),
        Command::Dominate(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Verify(args) => args.run(),
        Command::Table(args) => args.run(),
        Command::Status(args) => args.run(),
        Command::Merge(args) => args.run(),
        Command::Audit(args) => args.run(),
        Command::Slurm(args) => args.run(),
        Command::Completions(args) => args.run(),
        Command::Man(args) => args.run(),
    }
}

/// The parser's complaint and its tips, on one line.
fn bad_usage(error: &clap::Error) -> Failure {
    let text = error.to_string();
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let lines =
        lines.take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    let complaint = Vec::from_iter(lines).join(" ");
    Status::BadInput
        .because(format_args!("{} (see --help)", complaint.trim_start_matches("error: ")))
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub fn say(message: &str) {
    let _ = writeln!(io::stderr(), "queens: {}", one_line(message));
}
