//! `queens slurm`: writes a job array and a merge job into the run's folder, and submits them.

use super::spread::SlurmWork;
use crate::{
    failure::{Failure, Outcome, Status, for_shell, refuse, say},
    output::{Destination, place},
    running::{folders, reviewing, searches::Searches},
    slurm::{
        input::{self, NewInput},
        memory::TaskRequest,
        queue,
        scripts::{self, ScriptPaths},
        settings::{Resources, Settings, Submission},
        shards::Spread,
    },
};
use queens::{
    Review, Runner,
    results::{self, Key, Row},
    text::ranges,
};
use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

/// Spread a search, or its audit, over a Slurm cluster
///
/// This writes a job array, DIR/slurm/array.sh, and a job that adds its shards up, merge.sh. The
/// result goes to DIR/result.json. The settings are saved, with a copy of any --from or --witness
/// file. So if tasks fail, run it again with only --checkpoint and --submit: that submits the shards
/// that are neither finished nor queued. A script that you have edited is kept.
///
/// To audit the run, give `audit` after --. Its scripts go to DIR/slurm/audit.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens slurm --checkpoint q26 --time 12:00:00 --cpus-per-task 16 -- count 26
  queens slurm --checkpoint q26 --submit
  queens slurm --checkpoint q26 --submit -- audit --sample 256")]
pub struct Args {
    /// The run's folder, which every node must reach
    #[arg(long, value_name = "DIR")]
    checkpoint: PathBuf,
    /// The number of array tasks, up to 100000; most clusters allow 1001 [default: so many that
    /// each takes about half an hour]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    shards: Option<u32>,
    #[command(flatten)]
    resources: Resources,
    /// Submit the jobs, and print their ids
    #[arg(long)]
    submit: bool,
    /// The work: `count ...`, `dominate ...` or `audit ...`
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<String>,
}

impl Args {
    pub fn run(&self) -> Outcome {
        let folder = std::path::absolute(&self.checkpoint)
            .map_err(|error| Failure::writing(self.checkpoint.display(), error))?;
        let paths =
            ScriptPaths::new(&folder, self.command.first().is_some_and(|name| name == "audit"))?;
        if folder.ancestors().any(|place| place.exists() && !place.is_dir()) {
            refuse!("{} is not a folder: give --checkpoint a folder", folder.display());
        }
        if self.submit {
            queue::check_cluster(&[paths.array(), paths.merge()])?;
        }
        // Everything is checked before anything is created.
        let (home, settings) = (paths.home(), self.settings(&folder, &paths)?);
        let check = |inputs: &Path| checked_work(&settings, inputs, &folder, &paths).map(drop);
        let new_input = NewInput::read(&settings.command, &home, !self.command.is_empty())?;
        match &new_input {
            Some(new_input) => new_input.try_out(&check)?,
            None => check(&home)?,
        }

        let logs = home.join("logs");
        fs::create_dir_all(&logs).map_err(|error| Failure::writing(logs.display(), error))?;
        let _one_at_a_time = File::open(&home).inspect(|lock| drop(lock.lock()));
        // Another `queens slurm` may have changed the folder while we waited for the lock.
        let mut settings = self.settings(&folder, &paths)?;
        new_input.iter().try_for_each(|new_input| new_input.save(&home))?;
        let (work, threads) = checked_work(&settings, &home, &folder, &paths)?;
        if let Some(Searches { all, .. }) = work.searches()? {
            let runner = Runner::new().checkpoint(&folder).up_to_threads(threads);
            let spread = Spread::new(&all, runner, threads)?;
            // Only a folder that was set up before has scripts.
            if self.shards.is_none() && settings.written.is_empty() {
                settings.shards = spread.default_shards()?;
            }
            spread.warn_if_starved(settings.shards)?;
        }
        work.announce(&folder)?;
        scripts::write(&paths, &mut settings)?;
        settings.save(&paths.home())?;
        if self.submit {
            return submit(&folder, &paths, settings, &work);
        }
        Destination::open(None)?.put(&format!("{}\n{}\n", paths.array(), paths.merge()))?;
        say("nothing is submitted yet: read or edit these scripts, then add --submit");
        Ok(())
    }

    /// The settings of an audit. They start as those of its run, whose tasks must have ended.
    fn audit_settings(&self, folder: &Path, saved: Option<Settings>) -> Outcome<Settings> {
        // The folder may be named, as it is for `queens audit`.
        let is_folder = |word: &String| place::resolve(Path::new(word)) == place::resolve(folder);
        let mut command = self.command.clone();
        command.extract_if(1..command.len().min(2), |word| is_folder(word)).for_each(drop);
        let mut fresh = Settings::new(command.clone());
        if let Some(run) = Settings::load(&folder.join("slurm"))? {
            if self.submit
                && queue::active(&run.submissions)?.iter().any(|task| task.shard.is_some())
            {
                return Err(Status::Unfinished
                    .because("the run's tasks are still queued: audit after them"));
            }
            (fresh.shards, fresh.resources) = (run.shards, run.resources);
        }
        let mut settings = saved.unwrap_or(fresh);
        if settings.command != command && !queue::active(&settings.submissions)?.is_empty() {
            refuse!("tasks of another audit are still queued: wait for them, or cancel them");
        }
        settings.command = command;
        Ok(settings)
    }

    /// The saved settings, changed by those given now.
    fn settings(&self, folder: &Path, paths: &ScriptPaths) -> Outcome<Settings> {
        let mut settings = match Settings::load(&paths.home())? {
            saved if paths.is_audit => self.audit_settings(folder, saved)?,
            Some(saved) if self.command.is_empty() || self.command == saved.command => saved,
            Some(saved) => refuse!(
                "{} is set up for `{}`: use another folder",
                folder.display(),
                for_shell(saved.command.iter().map(String::as_str))
            ),
            None if self.command.is_empty() => {
                refuse!("{} has no saved settings: end with -- count N", folder.display())
            }
            None => Settings::new(self.command.clone()),
        };
        if let Some(shards) = self.shards.filter(|&shards| shards != settings.shards) {
            if !queue::active(&settings.submissions)?.is_empty() {
                refuse!(
                    "tasks of {} shards are still queued: cancel them before changing --shards",
                    settings.shards
                );
            }
            settings.shards = shards;
        }
        settings.resources.update(&self.resources)?;
        Ok(settings)
    }
}

/// The saved command, with its input read from the copy under `inputs`, and a task's threads. Fails
/// if a task would.
fn checked_work(
    settings: &Settings,
    inputs: &Path,
    folder: &Path,
    paths: &ScriptPaths,
) -> Outcome<(SlurmWork, usize)> {
    let work = SlurmWork::parse_for(&input::reading_the_copy(&settings.command, inputs), folder)?;
    // Only a folder that was set up before has scripts.
    if !settings.written.is_empty() {
        work.check_same_board(folder)?;
    }
    let request = TaskRequest::new(&scripts::array_options(paths, settings)?);
    work.admit(folder, settings.shards, &request)?;
    Ok((work, request.threads))
}

/// Whether the result file of a finished run holds its answers. Fails if those are known to be wrong.
fn has_result(folder: &Path) -> Outcome<bool> {
    let runs = [folder.to_owned()];
    let answers = reviewing::review(&runs).merge(&Runner::new());
    let answers = answers.map_err(|error| reviewing::advise_settling(error, &runs))?;
    let rows = Vec::from_iter(answers.iter().flat_map(Row::all));
    let saved = results::read(folder.join(Review::RESULT_FILE)).unwrap_or_default();
    let holds = |theirs: &Row, ours: &Row| {
        let mut exact = ours.keys().filter_map(Key::named).filter(|key| key.is_exact());
        (theirs.kind(), theirs.size()) == (ours.kind(), ours.size())
            && exact.all(|key| theirs.get(key) == ours.get(key))
    };
    Ok(rows.iter().all(|ours| saved.iter().any(|theirs| holds(theirs, ours))))
}

/// Submits the shards that are neither finished nor queued, and a merge that waits for them all.
fn submit(folder: &Path, paths: &ScriptPaths, mut settings: Settings, work: &SlurmWork) -> Outcome {
    // The queue is read first: a task that leaves it meanwhile has its records on the disk.
    let active = queue::active(&settings.submissions)?;
    let run = folders::open(&[folder.to_owned()])?;
    let mut missing = work.missing_shards(&run, settings.shards);
    let is_queued = |shard: &u32| active.iter().any(|task| task.shard == Some(*shard));
    let queued = Vec::from_iter(missing.extract_if(.., |shard| is_queued(shard)));
    if !queued.is_empty() {
        say(&format!("shards {} are still queued or running", ranges(&queued, "-")));
    }
    settings.submissions.retain(|submission| active.iter().any(|task| task.job == submission.job));
    let merge_queued = settings.submissions.iter().any(|submission| !submission.is_array);
    let idle = match (missing.is_empty(), queued.is_empty()) {
        (true, _) if merge_queued => Some("the merge is queued"),
        (true, true) if paths.is_audit => Some("every unit of the sample is confirmed"),
        (true, true) if has_result(folder)? => Some("the result is in result.json"),
        _ => None,
    };
    if let Some(why) = idle {
        say(&format!("nothing to submit: {why}"));
        return Ok(());
    }

    let mut lines = String::new();
    let mut send = |settings: &mut Settings, options: Vec<String>, shards: Option<&str>| {
        let job =
            queue::submit(&options, &if shards.is_some() { paths.array() } else { paths.merge() })?;
        lines +=
            &shards.map_or(format!("{job} merge\n"), |shards| format!("{job} shards {shards}\n"));
        settings.submissions.push(Submission {
            job,
            is_array: shards.is_some(),
            user: Some(queue::own_user()),
        });
        settings.save(&paths.home())
    };
    if !missing.is_empty() {
        let shards = ranges(&missing, "-");
        send(
            &mut settings,
            vec![format!("--array={shards}{}", scripts::throttle(paths))],
            Some(&shards),
        )?;
    }
    // The merge runs even after a task that failed, and then reports the missing shards.
    let arrays = settings.submissions.iter().filter(|submission| submission.is_array);
    let wait = arrays.map(|array| array.job.clone()).reduce(|all, job| format!("{all}:{job}"));
    let merged = send(
        &mut settings,
        Vec::from_iter(wait.map(|jobs| format!("--dependency=afterany:{jobs}"))),
        None,
    );
    merged.and(Destination::open(None)?.put(&lines))
}
