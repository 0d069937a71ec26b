//! Estimates a count's time and its result together, from samples that are drawn until time is up.

use super::{Job, Runner, SampleMean, Sampled, ThreadClock, UnitHandle, Worker, sampled::Stratum};
use crate::{Error, Result};
use std::{
    sync::{Mutex, MutexGuard},
    time::{Duration, Instant},
};

/// More samples at once than this add memory faster than they add knowledge.
const MOST_AT_ONCE: usize = 8;
/// Each stratum has so many samples before any is preferred, or the default time is up.
const FEWEST: u64 = 2;

/// Unbiased estimates for a whole stratum, from one sample.
pub(crate) struct Draw {
    pub seconds: f64,
    pub solutions: f64,
}

/// Takes a stratum's sample of a given number, on one thread.
pub(crate) type Sampler<'a> = Box<dyn FnMut(usize, u64, &UnitHandle) -> Result<Draw> + 'a>;

/// A count whose work is in parts that can each be sampled.
pub(crate) trait Population: Sync {
    fn title(&self) -> String;

    fn strata(&self) -> usize;

    /// How long to sample, unless the runner has a deadline.
    fn default_time(&self) -> Duration;

    fn bytes_per_thread(&self) -> u64 {
        0
    }

    fn sampler(&self) -> Sampler<'_>;
}

/// A count whose units are brief enough to be its samples.
pub(crate) struct UnitsAsSamples<'a>(pub &'a dyn Job<Output = u128>);

impl Population for UnitsAsSamples<'_> {
    fn title(&self) -> String {
        self.0.title()
    }

    fn strata(&self) -> usize {
        1
    }

    fn default_time(&self) -> Duration {
        Duration::from_secs(4)
    }

    fn sampler(&self) -> Sampler<'_> {
        let (mut worker, units) = (self.0.worker(), self.0.units());
        Box::new(move |_, number, handle| {
            let mut clock = ThreadClock::start();
            let solutions = worker(fastrand::Rng::with_seed(number).u64(..units), handle)? as f64;
            Ok(Draw { seconds: units as f64 * clock.lap(), solutions: units as f64 * solutions })
        })
    }
}

#[derive(Clone, Default)]
struct StratumSamples {
    started: u64,
    /// The time that the finished samples took.
    spent: f64,
    seconds: Stratum,
    solutions: Stratum,
}

/// The sampling, as a job with a unit for each thread, so that its progress is that of the clock.
struct Survey<'a> {
    population: &'a dyn Population,
    threads: usize,
    started: Instant,
    allowed: Duration,
    records: Mutex<Vec<StratumSamples>>,
}

impl Sampled {
    /// Samples until the runner's deadline, if it has one. It fails with [`Error::Stopped`] only if
    /// some stratum has no sample by then.
    pub fn survey(population: &dyn Population, runner: &Runner) -> Result<Self> {
        let (started, (unlimited, deadline)) = (Instant::now(), runner.clone().split_deadline());
        let fit = runner.memory() / population.bytes_per_thread().max(1);
        let survey = Survey {
            population,
            threads: runner.workers(fit.clamp(1, MOST_AT_ONCE as u64) as usize),
            started,
            allowed: deadline.map_or(population.default_time(), |end| end - started),
            records: Mutex::new(vec![StratumSamples::default(); population.strata()]),
        };
        let outcome = runner.collect(&survey);
        let records = survey.records();
        let is_whole = records.iter().all(|record| record.seconds.mean().is_some());
        match outcome {
            Err(Error::Stopped) if is_whole && !unlimited.is_stopped() => {}
            outcome => drop(outcome?),
        }
        let sum = |of: fn(&StratumSamples) -> &Stratum| SampleMean::sum(records.iter().map(of));
        // Samples that all miss the solutions do not show that there is none.
        let solutions = Some(sum(|of| &of.solutions)).filter(|solutions| solutions.mean > 0.0);
        Ok(Self { seconds: sum(|of| &of.seconds), solutions })
    }
}

impl Survey<'_> {
    fn records(&self) -> MutexGuard<'_, Vec<StratumSamples>> {
        self.records.lock().expect("recording does not panic")
    }

    /// The stratum where a second's sampling helps most, and the number of its next sample.
    fn next(&self) -> Option<(usize, u64)> {
        let mut records = self.records();
        let share = |of: fn(&StratumSamples) -> &Stratum, record: &StratumSamples| {
            let all: f64 = records.iter().filter_map(|record| of(record).mean()).sum();
            of(record).mean().unwrap_or(0.0) / all.max(f64::MIN_POSITIVE)
        };
        // A further sample cuts a stratum's variance by about (its share / its samples)².
        let gain = |record: &StratumSamples| {
            let shares = share(|of| &of.seconds, record).hypot(share(|of| &of.solutions, record));
            shares.powi(2) / (record.started as f64 * record.spent.max(f64::MIN_POSITIVE))
        };
        let neediest = (0..records.len()).min_by_key(|&i| records[i].started)?;
        let chosen = if records[neediest].started < FEWEST {
            neediest
        } else if self.started.elapsed() < self.allowed {
            (0..records.len()).max_by(|&a, &b| gain(&records[a]).total_cmp(&gain(&records[b])))?
        } else {
            return None;
        };
        records[chosen].started += 1;
        Some((chosen, records[chosen].started))
    }
}

impl Job for Survey<'_> {
    type Output = ();

    fn title(&self) -> String {
        format!("sampling {}", self.population.title())
    }

    fn units(&self) -> u64 {
        self.threads as u64
    }

    fn worker(&self) -> Worker<'_, ()> {
        Box::new(|_, handle| {
            let mut sampler = self.population.sampler();
            while let Some((stratum, number)) = self.next() {
                let clock = Instant::now();
                let Draw { seconds, solutions } = sampler(stratum, number, handle)?;
                let spent = clock.elapsed().as_secs_f64();
                {
                    let record = &mut self.records()[stratum];
                    record.spent += spent;
                    record.seconds.push(seconds);
                    record.solutions.push(solutions);
                }
                handle.advance((spent / self.allowed.as_secs_f64()).min(1.0))?;
            }
            Ok(())
        })
    }
}
