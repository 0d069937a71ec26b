//! The commands that `queens slurm` can run as a job array. Each is checked as a task would check
//! it.

use super::{audit, count, dominate};
use crate::{
    failure::{Outcome, Status, as_flags, bad_usage, refuse},
    output::Output,
    running::{engine, folders, reviewing, searches::Searches},
    slurm::memory::TaskRequest,
};
use clap::{Parser, Subcommand};
use queens::{Machine, Runner, SavedRun, Search, Shard};
use std::path::Path;

const ONLY: &str = "only `count`, `dominate` and `audit` can be spread over Slurm, and not their \
                    --estimate, --bounds, --list or --settle";
const SET_BY_SCRIPTS: &str = "the scripts set the folder, --checkpoint, --shard, --threads, --fit-memory, --format and --output: drop them after --";

#[derive(Parser)]
#[command(name = "queens", no_binary_name = true)]
pub enum SlurmWork {
    Count(count::Args),
    Dominate(dominate::Args),
    Audit(audit::Args),
}

/// Whether the user has left these options for the scripts to set.
fn is_free(engine: &engine::Options, output: &Output) -> bool {
    engine.threads.is_none()
        && !engine.common.fit_memory
        && output.output.is_none()
        && output.format.is_none()
}

impl SlurmWork {
    /// The command in `words`, as a task will run it on this folder.
    pub fn parse_for(words: &[String], folder: &Path) -> Outcome<Self> {
        if !words.first().is_some_and(|name| Self::has_subcommand(name)) {
            refuse!("{ONLY}");
        }
        let on_run = (words[0] == "audit").then_some(folder.as_os_str());
        let words = words.iter().map(AsRef::as_ref).chain(on_run);
        let mut command =
            Self::try_parse_from(words).map_err(|error| bad_usage(&error).at("after --"))?;

        let is_left_to_us = match &mut command {
            Self::Count(args) if !args.estimate => {
                let was_unset = args.saving.checkpoint.replace(folder.to_owned()).is_none()
                    && !args.saving.no_checkpoint;
                let searches = args.searches()?;
                was_unset
                    && is_free(searches.engine, &args.table.output)
                    && args.writer(&searches).map(|_| true)?
            }

            Self::Dominate(args) if args.certificate.as_deref().is_some_and(Path::is_relative) => {
                refuse!(
                    "each task writes FILE.I, for its shard I: give --certificate an absolute path"
                )
            }
            Self::Dominate(args) if !(args.estimate || args.bounds || args.list) => {
                args.saving.checkpoint.replace(folder.to_owned()).is_none()
                    && !args.saving.no_checkpoint
                    && is_free(args.searches()?.engine, &args.table.output)
                    && args
                        .make_room_for_certificate()
                        .and_then(|()| args.writer())
                        .map(|_| true)?
            }
            Self::Audit(args) if !args.settle => {
                (args.folders.len(), args.shard) == (1, None)
                    && is_free(&args.engine, &args.table.output)
                    && args.writer().map(|_| true)?
            }
            _ => refuse!("{ONLY}"),
        };
        if !is_left_to_us {
            refuse!("{SET_BY_SCRIPTS}");
        }
        Ok(command)
    }

    /// The searches, unless it is an audit.
    pub fn searches(&self) -> Outcome<Option<Searches<'_>>> {
        match self {
            Self::Count(args) => args.searches().map(Some),
            Self::Dominate(args) => args.searches().map(Some),
            Self::Audit(_) => Ok(None),
        }
    }

    /// Fails if a task with these resources would fail at its start: because the folder holds
    /// another or a disputed run, or because its threads do not fit in its memory.
    pub fn admit(&self, folder: &Path, shards: u32, request: &TaskRequest) -> Outcome {
        let (runs, shard) = ([folder.to_owned()], Shard::new(0, shards)?);
        let Some(Searches { all, engine, .. }) = self.searches()? else {
            let threads = request.threads as u64;
            return request.check(folders::open(&runs)?.bytes_per_thread()? * threads);
        };
        let runner =
            Runner::new().checkpoint(folder).up_to_threads(request.threads).remedies(as_flags);
        let node = Machine::new(request.threads, request.threads);
        let runner = runner.machine(node.with_memory(engine.common.memory.unwrap_or(u64::MAX)));
        let refusal = |error| match error {
            queens::Error::Memory(why) => Status::BadInput.because(why).at("after --"),
            other => reviewing::advise_settling(other, &runs),
        };
        let needs = all.iter().map(|search| {
            reviewing::review(&runs)
                .screen(search.check_shard(&runner, shard), &[])
                .map_err(refusal)
        });
        request.check(needs.collect::<Outcome<Vec<_>>>()?.into_iter().max().unwrap_or(0))
    }

    /// Fails if this is a count under other constraints than the one that the folder was set up for.
    /// That happens when its input file has changed since.
    pub fn check_same_board(&self, folder: &Path) -> Outcome {
        let Self::Count(args) = self else { return Ok(()) };
        let Some(file) = &args.constraining.from else { return Ok(()) };
        let is_announced = |search: &Search| folder.join(search.question().to_string()).is_dir();
        let has_a_job = || SavedRun::open([folder]).is_ok();
        if !args.searches()?.all.iter().any(is_announced) && has_a_job() {
            refuse!(
                "{} has changed since {} was set up: restore it, or use another folder",
                file.display(),
                folder.display()
            );
        }
        Ok(())
    }

    /// Records in the folder which searches the run is for, so that a merge waits for them all.
    pub fn announce(&self, folder: &Path) -> Outcome {
        let (searches, runner) = (self.searches()?, Runner::new().checkpoint(folder));
        Ok(searches
            .iter()
            .flat_map(|it| &it.all)
            .try_for_each(|search| search.announce(&runner))?)
    }

    /// Out of `count` shards, those that have work left.
    pub fn missing_shards(&self, run: &SavedRun, count: u32) -> Vec<u32> {
        match self {
            Self::Audit(args) => run.unaudited_shards(args.sample, args.seed, count),
            _ => run.missing_shards(count),
        }
    }
}
