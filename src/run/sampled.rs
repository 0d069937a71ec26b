//! The time of a job, as predicted from samples of its work.

use super::{Job, Runner, ThreadClock, Worker};
use crate::{Error, Result};
use std::{
    sync::Mutex,
    time::{Duration, Instant},
};

/// No sample of whole units starts after this long.
const SAMPLING_TIME: Duration = Duration::from_secs(4);
/// Unless there are fewer than this many, or a minute has passed.
const FEWEST_SAMPLES: u64 = 100;
const LONGEST_SAMPLING: Duration = Duration::from_secs(60);

/// The relative deviation that a stratum is assumed to have while it has too few samples to tell.
const ASSUMED_SPREAD: f64 = 0.4;

/// Independent predictions of one part of a sum.
#[derive(Clone, Default)]
pub(super) struct Stratum(Vec<f64>);

impl Stratum {
    pub fn push(&mut self, prediction: f64) {
        self.0.push(prediction);
    }

    pub fn mean(&self) -> Option<f64> {
        (!self.0.is_empty()).then(|| self.0.iter().sum::<f64>() / self.0.len() as f64)
    }

    /// The variance of the mean. The assumed spread counts as one more sample.
    fn variance(&self) -> f64 {
        let Some(mean) = self.mean() else { return 0.0 };
        let squares: f64 = self.0.iter().map(|prediction| (prediction - mean).powi(2)).sum();
        (squares + (ASSUMED_SPREAD * mean).powi(2)) / (self.0.len() as f64).powi(2)
    }
}

/// An unbiased estimate, and its variance.
#[derive(Clone, Copy, Default)]
pub(crate) struct SampleMean {
    pub mean: f64,
    pub variance: f64,
}

impl SampleMean {
    pub(super) fn sum<'a>(strata: impl IntoIterator<Item = &'a Stratum>) -> Self {
        strata.into_iter().fold(Self::default(), |sum, stratum| Self {
            mean: sum.mean + stratum.mean().unwrap_or(0.0),
            variance: sum.variance + stratum.variance(),
        })
    }

    /// Two standard errors, as a fraction.
    pub fn relative_error(self) -> f64 {
        2.0 * self.variance.sqrt() / self.mean.max(f64::MIN_POSITIVE)
    }
}

pub(crate) struct Sampled {
    /// The time on one thread.
    pub seconds: SampleMean,
    /// The result, if the job is a count whose samples tell it.
    pub solutions: Option<SampleMean>,
}

impl Sampled {
    /// For a count that was run in full, because it is over sooner than it could be sampled.
    pub fn exactly(seconds: f64, solutions: u128) -> Self {
        let exactly = |mean| SampleMean { mean, variance: 0.0 };
        Self { seconds: exactly(seconds), solutions: Some(exactly(solutions as f64)) }
    }

    /// Times whole units, drawn in proportion to their cost. If none ends in time, the result
    /// is `guess`, with an error of the same size.
    pub fn by_units<J: Job + ?Sized>(job: &J, runner: &Runner, guess: f64) -> Result<Self> {
        let costs = (0..job.units()).scan(0.0, |sum, unit| {
            *sum += job.cost(unit);
            Some(*sum)
        });
        let draws = Draws {
            job,
            rising_costs: costs.collect(),
            started: Instant::now(),
            stratum: Mutex::default(),
        };
        match runner.clone().deadline(draws.started + LONGEST_SAMPLING).first(&draws) {
            Err(Error::Stopped) if !runner.is_stopped() => {}
            outcome => drop(outcome?),
        }
        let stratum = draws.stratum.into_inner().expect("pushing does not panic");
        let seconds = match stratum.mean() {
            Some(_) => SampleMean::sum([&stratum]),
            None => SampleMean { mean: guess, variance: guess * guess },
        };
        Ok(Self { seconds, solutions: None })
    }
}

/// Samples of a job's units, as a job whose first hit is that there are enough.
struct Draws<'a, J: ?Sized> {
    job: &'a J,
    /// For each unit, its cost and that of all before it.
    rising_costs: Vec<f64>,
    started: Instant,
    stratum: Mutex<Stratum>,
}

impl<J: Job + ?Sized> Job for Draws<'_, J> {
    type Output = Option<()>;

    fn title(&self) -> String {
        format!("sampling {}", self.job.title())
    }

    fn units(&self) -> u64 {
        self.job.units()
    }

    fn bytes_per_thread(&self) -> u64 {
        self.job.bytes_per_thread()
    }

    fn worker(&self) -> Worker<'_, Option<()>> {
        let (mut worker, whole) =
            (self.job.worker(), self.rising_costs[self.rising_costs.len() - 1]);
        Box::new(move |draw, handle| {
            if draw >= FEWEST_SAMPLES && self.started.elapsed() > SAMPLING_TIME {
                return Ok(Some(()));
            }
            let point = fastrand::Rng::with_seed(draw).f64() * whole;
            let unit = self.rising_costs.partition_point(|&cost| cost <= point) as u64;
            let mut clock = ThreadClock::start();
            worker(unit, handle)?;
            let seconds = clock.lap() * whole / self.job.cost(unit);
            self.stratum.lock().expect("pushing does not panic").push(seconds);
            Ok(None)
        })
    }
}
