//! Talks to Slurm, through `sbatch`, `squeue` and `sinfo`. No shell sees their arguments.

use super::{
    directive::{self, OTHER_CLUSTER},
    settings::Submission,
};
use crate::failure::{Outcome, Status, refuse};
use queens::text::{excerpt, is_digits};
use std::{
    collections::BTreeSet, env, ffi::OsString, fs, process::Command, thread, time::Duration,
};

/// The seconds to wait before each look at the queue, while some task is ending. Until it has ended,
/// we cannot tell whether it will be requeued.
const PAUSES: [u64; 4] = [0, 2, 4, 8];

/// A job, or one task of an array, that is pending or running.
pub struct QueuedJob {
    pub job: String,
    pub shard: Option<u32>,
}

fn output(command: &mut Command) -> Outcome<String> {
    let program = command.get_program().display().to_string();
    let failed =
        |why: &str| Status::Environment.because(format_args!("{program} failed: {}", why.trim()));
    let output =
        command.output().map_err(|error| failed(&format!("{error}; is Slurm installed here?")))?;
    if !output.status.success() {
        return Err(failed(&String::from_utf8_lossy(&output.stderr)));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn variables(prefix: &str) -> impl Iterator<Item = OsString> {
    let names = env::vars_os().map(|(name, _)| name);
    names.filter(move |name| name.as_encoded_bytes().starts_with(prefix.as_bytes()))
}

fn options_in(script: &str) -> Vec<String> {
    directive::words(&String::from_utf8_lossy(&fs::read(script).unwrap_or_default()))
}

/// Refuses to submit where the environment or one of these scripts names a cluster.
pub fn check_cluster(scripts: &[String]) -> Outcome {
    for name in ["SBATCH_CLUSTERS", "SLURM_CLUSTERS"] {
        if env::var_os(name).is_some_and(|cluster| !cluster.is_empty()) {
            refuse!("{name} is set, but {OTHER_CLUSTER}, and unset it");
        }
    }
    match scripts
        .iter()
        .find(|it| options_in(it).iter().any(|word| directive::names_a_cluster(word)))
    {
        Some(script) => refuse!("{script} names a cluster, but {OTHER_CLUSTER}"),
        None => Ok(()),
    }
}

/// Submits a script, and returns the id of its job.
pub fn submit(options: &[String], script: &str) -> Outcome<String> {
    let mut sbatch = Command::new("sbatch");
    sbatch.arg("--parsable");
    // `SBATCH_*` variables override a script's options, and the command line overrides both. So we
    // repeat the script's options there, and the variables supply only what the script leaves out,
    // such as an account.
    if variables("SBATCH_").next().is_some() {
        sbatch.args(options_in(script));
    }
    // In turn, these would make the merge an array, make sbatch wait, forbid requeueing, and
    // override a task's threads.
    for name in ["SBATCH_ARRAY_INX", "SBATCH_WAIT", "SBATCH_NO_REQUEUE", "SLURM_CPUS_PER_TASK"] {
        sbatch.env_remove(name);
    }
    let reply = output(sbatch.args(options).arg(script))?;
    // The reply is `id` or `id;cluster`, and some sites print a banner before it.
    let job = reply
        .lines()
        .rev()
        .filter_map(|line| line.trim().split(';').next())
        .find(|job| is_digits(job));
    let unclear = || {
        Status::Environment.because(format_args!("sbatch gave no job id, but {}", excerpt(&reply)))
    };
    job.map(str::to_owned).ok_or_else(unclear)
}

/// The number of the user whose jobs this process submits.
pub fn own_user() -> u32 {
    rustix::process::getuid().as_raw()
}

/// The CPUs of the smallest node of some partitions, or of all. `None` if Slurm does not answer.
pub fn fewest_cpus_of_a_node(partitions: Option<&str>) -> Option<usize> {
    let mut sinfo = Command::new("sinfo");
    sinfo.args(["--noheader", "--exact", "--format=%c"]);
    sinfo.args(partitions.map(|partitions| format!("--partition={partitions}")));
    output(&mut sinfo).ok()?.lines().filter_map(|line| line.trim().parse().ok()).min()
}

/// What is still in the queue of these submissions.
pub fn active(submissions: &[Submission]) -> Outcome<Vec<QueuedJob>> {
    let mut tasks = Vec::new();
    // A colleague may have submitted some of them.
    let users = submissions.iter().map(|submission| submission.user.unwrap_or_else(own_user));
    let users = Vec::from_iter(BTreeSet::from_iter(users).iter().map(u32::to_string)).join(",");
    for pause in PAUSES.into_iter().filter(|_| !submissions.is_empty()) {
        thread::sleep(Duration::from_secs(pause));
        let mut squeue = Command::new("squeue");
        // A user's default filters must not hide a task. We ask for users and not for jobs, because
        // squeue fails if it is asked for a job that has left the queue.
        for name in variables("SQUEUE_") {
            squeue.env_remove(name);
        }
        squeue.arg(format!("--user={users}"));
        let listing = output(squeue.args(["--noheader", "--all", "--array", "--format=%F %K %T"]))?;
        let mut ending = false;
        tasks.clear();
        for line in listing.lines() {
            if let [job, shard, state] = Vec::from_iter(line.split_whitespace())[..]
                && submissions.iter().any(|submission| submission.job == job)
            {
                ending |= state == "COMPLETING";
                tasks.push(QueuedJob { job: job.to_owned(), shard: shard.parse().ok() });
            }
        }
        if !ending {
            break;
        }
    }
    Ok(tasks)
}
