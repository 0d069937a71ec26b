//! What a run's folder remembers about its Slurm jobs.

use super::directive::{
    OTHER_CLUSTER, UNFIT, directive, fits_a_directive, is_option, names_a_cluster, words,
};
use crate::{
    failure::{Outcome, refuse},
    output::replace_file,
};
use queens::text::{self, is_digits};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, path::Path};

const FORMAT: u32 = 1;
const FILE: &str = "settings.json";
const NO_MEMORY: &str = "none";

#[derive(Serialize, Deserialize)]
pub struct Settings {
    format: u32,
    pub command: Vec<String>,
    pub shards: u32,
    #[serde(flatten)]
    pub resources: Resources,
    /// The checksum of each script as it was written, which tells whether a user has edited it.
    pub written: BTreeMap<String, u32>,
    /// The jobs that may still be in the queue.
    pub submissions: Vec<Submission>,
}

#[derive(Serialize, Deserialize)]
pub struct Submission {
    pub job: String,
    pub is_array: bool,
    /// Who submitted it. Version 0.3.0 did not record that.
    pub user: Option<u32>,
}

/// What each task asks of Slurm.
#[derive(Clone, Default, Serialize, Deserialize, clap::Args)]
pub struct Resources {
    /// Each task's time limit, as Slurm writes it (12:00:00, 2-0) or as 12h
    #[arg(long, value_name = "T", value_parser = time)]
    pub time: Option<String>,
    /// Each task's CPUs, and so its threads
    #[arg(long, value_name = "C", value_parser = clap::value_parser!(u32).range(1..=4096))]
    pub cpus_per_task: Option<u32>,
    /// Each task's memory, such as 16G; `none` clears a saved amount
    #[arg(long, value_name = "M", value_parser = memory)]
    pub mem: Option<String>,
    /// One more option for both jobs, such as --partition=long; may be repeated
    #[arg(long, value_name = "ARG", allow_hyphen_values = true, value_parser = option)]
    pub sbatch: Vec<String>,
}

impl Resources {
    /// Replaces what is given now. sbatch takes only one way of asking for memory, so a way that is
    /// given now also replaces a saved other way.
    pub fn update(&mut self, given: &Self) -> Outcome {
        let Self { time, cpus_per_task, mem, sbatch } = given.clone();
        let asks_for_memory = |option: &String| {
            let name = option.split(['=', ' ']).next();
            name.is_some_and(|name| ["--mem", "--mem-per-cpu", "--mem-per-gpu"].contains(&name))
        };
        let amount = mem.clone().filter(|mem| mem != NO_MEMORY);
        match (sbatch.iter().find(|option| asks_for_memory(option)), amount) {
            (Some(other), Some(_)) => {
                refuse!("--mem and --sbatch {other} both ask for memory: drop one")
            }
            (None, Some(amount)) => {
                self.sbatch.retain(|option| !asks_for_memory(option));
                self.mem = Some(amount);
            }
            (other, None) => {
                self.mem = self.mem.take().filter(|_| other.is_none() && mem.is_none())
            }
        }
        self.time = time.or(self.time.take());
        self.cpus_per_task = cpus_per_task.or(self.cpus_per_task);
        if !sbatch.is_empty() {
            self.sbatch = sbatch;
        }
        Ok(())
    }
}

/// The seconds in a time limit as Slurm writes it.
pub fn seconds(time: &str) -> Option<u64> {
    let number = |text: &str| text.parse::<u32>().ok().filter(|_| is_digits(text)).map(u64::from);
    let (days, clock) =
        time.split_once('-').map_or((None, time), |(days, clock)| (Some(days), clock));
    let parts = clock.split(':').map(number).collect::<Option<Vec<u64>>>()?;
    // Without days, one or two parts start at the minutes.
    let units: &[u64] = if days.is_none() && parts.len() < 3 { &[60, 1] } else { &[3600, 60, 1] };
    let clock: u64 = parts.iter().zip(units).map(|(part, unit)| part * unit).sum();
    (parts.len() <= 3).then_some(days.map_or(Some(0), number)? * 86_400 + clock)
}

fn time(text: &str) -> Result<String, &'static str> {
    match (seconds(text), humantime::parse_duration(text)) {
        (Some(_), _) => Ok(text.to_owned()),
        (_, Ok(duration)) => Ok(duration.as_secs().div_ceil(60).max(1).to_string()),
        _ => Err("write a time such as 12:00:00, 2-0 or 12h"),
    }
}

fn memory(text: &str) -> Result<String, &'static str> {
    if text.eq_ignore_ascii_case(NO_MEMORY) {
        return Ok(NO_MEMORY.to_owned());
    }
    let upper = text.to_ascii_uppercase();
    let amount = upper.strip_suffix('B').unwrap_or(&upper);
    let valid = is_digits(amount.strip_suffix(['K', 'M', 'G', 'T']).unwrap_or(amount));
    valid.then(|| amount.to_owned()).ok_or("write a whole number with K, M, G or T, such as 16G")
}

fn option(text: &str) -> Result<String, &'static str> {
    let name = text.split(['=', ' ']).next().unwrap_or_default();
    if !name.starts_with('-')
        || !name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    {
        return Err("give one sbatch option, such as --partition=long");
    }
    let words = words(&directive(text));
    if words.iter().any(|word| names_a_cluster(word)) {
        return Err(OTHER_CLUSTER);
    }
    let ours = [("array", Some('a')), ("dependency", Some('d')), ("wrap", None)];
    if words.iter().any(|word| ours.iter().any(|&(long, short)| is_option(word, long, short))) {
        return Err(
            "queens must set or follow that itself; to limit running tasks, add %N to --array \
             in array.sh",
        );
    }
    fits_a_directive(text).then(|| text.to_owned()).ok_or(UNFIT)
}

impl Settings {
    pub fn new(command: Vec<String>) -> Self {
        let (resources, written, submissions) = Default::default();
        Self { format: FORMAT, command, shards: 1, resources, written, submissions }
    }

    /// Reads those in the scripts' folder. The file can be edited, so it is checked as the options are.
    pub fn load(folder: &Path) -> Outcome<Option<Self>> {
        let path = folder.join(FILE);
        if !path.exists() {
            return Ok(None);
        }
        let parsed =
            serde_json::from_str::<Self>(&text::read(&path)?).map_err(|error| error.to_string());
        match parsed.and_then(Self::checked) {
            Ok(settings) => Ok(Some(settings)),
            Err(why) => refuse!(
                "{}: {why}; mend it, or delete it and give the options again",
                path.display()
            ),
        }
    }

    fn checked(mut self) -> Result<Self, String> {
        if self.format != FORMAT {
            return Err(format!("format {} is not {FORMAT}", self.format));
        }
        if !(1..=100_000).contains(&self.shards)
            || !self.submissions.iter().all(|sent| is_digits(&sent.job))
        {
            return Err("the shards or a job id are out of range".to_owned());
        }
        if self.command.iter().any(|word| word.contains('\0')) {
            return Err("the command holds a NUL".to_owned());
        }
        let Resources { time: limit, mem, sbatch, .. } = &mut self.resources;
        *limit = limit.as_deref().map(time).transpose()?;
        *mem = mem.as_deref().map(memory).transpose()?;
        sbatch.iter().try_for_each(|text| option(text).map(drop))?;
        Ok(self)
    }

    pub fn save(&self, folder: &Path) -> Outcome {
        replace_file(&folder.join(FILE), &format!("{:#}\n", serde_json::json!(self)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_slurm_reads_them() {
        let times = ["90", "1:30", "1:00:00", "2-0", "1-1:01", "1:1:1:1", "2h", ""].map(seconds);
        assert_eq!(
            times,
            [Some(5400), Some(90), Some(3600), Some(172_800), Some(90_060), None, None, None]
        );
        assert_eq!(time("2h"), Ok("120".to_owned()));
    }
}
