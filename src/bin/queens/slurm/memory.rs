//! Checks that a task's threads fit in the memory that it asks of Slurm.

use super::{directive::is_option, queue};
use crate::failure::{Outcome, refuse};

const MEBIBYTE: u64 = 1 << 20;
/// The memory of a task besides its threads: slurmstepd, the shell, the program, and the journals
/// that it reads.
const BESIDE_THREADS: u64 = 64 * MEBIBYTE;

/// The threads and the memory that a script's options ask for each task.
pub struct TaskRequest {
    pub threads: usize,
    /// The bytes in all, the option that asks for them, and what its value was multiplied by: the
    /// number of CPUs for `--mem-per-cpu`, and 1 for `--mem`.
    memory: Option<(u64, &'static str, u64)>,
}

/// The value of the last of these options, as `--name=VALUE`, `--name VALUE` or `-cVALUE`.
fn last<'a>(words: &'a [String], names: &[&'static str]) -> Option<(&'static str, &'a str)> {
    let value = |at: usize, name: &str| match words[at].strip_prefix(name)? {
        "" => words.get(at + 1).map(String::as_str),
        rest => rest.strip_prefix('=').or((name.len() == 2).then_some(rest)),
    };
    (0..words.len())
        .rev()
        .find_map(|at| names.iter().find_map(|&name| Some((name, value(at, name)?))))
}

/// Slurm counts in powers of 1024, and in mebibytes by default.
fn bytes(amount: &str) -> Option<u64> {
    let (digits, unit) = amount.split_at(amount.find(char::is_alphabetic).unwrap_or(amount.len()));
    let power = "KMGT".find(unit.chars().next().unwrap_or('M').to_ascii_uppercase())?;
    Some(digits.parse::<u64>().ok()?.saturating_mul(1024 << (10 * power)))
}

/// The CPUs that a task gets, and so its threads. If it gets whole nodes, these are the fewest that
/// one has, as far as Slurm can be asked from here.
fn threads(words: &[String]) -> usize {
    let number = |names| last(words, names).and_then(|(_, number)| number.parse().ok());
    let in_tres = last(words, &["--tres-per-task"]).and_then(|(_, all)| {
        all.split(',')
            .find_map(|tres| tres.strip_prefix("cpu")?.strip_prefix(['=', ':'])?.parse().ok())
    });
    let of_whole_node = || {
        let is_exclusive =
            |word: &String| !word.contains('=') && is_option(word, "exclusive", None);
        let partition = last(words, &["--partition", "-p"]).map(|(_, partition)| partition);
        words.iter().any(is_exclusive).then(|| queue::fewest_cpus_of_a_node(partition)).flatten()
    };
    let on_node = || number(&["--mincpus"]).max(number(&["--ntasks", "-n", "--ntasks-per-node"]));
    let cpus =
        number(&["--cpus-per-task", "-c"]).or(in_tres).or_else(of_whole_node).or_else(on_node);
    cpus.unwrap_or(1).max(1)
}

impl TaskRequest {
    pub fn new(words: &[String]) -> Self {
        let threads = threads(words);
        let memory = last(words, &["--mem", "--mem-per-cpu"]).and_then(|(name, amount)| {
            let times = if name == "--mem" { 1 } else { threads as u64 };
            // Zero asks for all that the node has.
            Some((bytes(amount).filter(|&bytes| bytes > 0)?.saturating_mul(times), name, times))
        });
        Self { threads, memory }
    }

    /// Fails if the memory is too little for threads that together take `of_threads` bytes.
    pub fn check(&self, of_threads: u64) -> Outcome {
        let wanted = of_threads + BESIDE_THREADS;
        let Some((_, name, times)) = self.memory.filter(|&(asked, ..)| asked < wanted) else {
            return Ok(());
        };
        let (threads, enough) = (self.threads, wanted.div_ceil(times * MEBIBYTE));
        refuse!(
            "the memory is too little for a task of {threads} CPUs: give {name} {enough}M or more, or fewer CPUs"
        )
    }
}
