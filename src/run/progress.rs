//! Progress and cancelling, as the caller and as a unit see them.
//!
//! There is no supervising thread, so a run is safe to start from inside the pool. Instead, units
//! call [`UnitHandle::check`] often, and whichever finds a report due makes it.

use super::handover::{Branch, Handovers};
use crate::{Error, Result};
use std::{
    any::Any,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

/// A token that stops the runs that hold it. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A token that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the runs save their work and return [`Error::Stopped`].
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Wraps a flag that something else sets, such as a signal handler.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// How far a job has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The job's title, such as `n-queens 20`.
    pub job: &'a str,
    /// From 0 to 1, weighted by cost. It includes work that was resumed from a journal.
    pub fraction: f64,
    /// The time left at the pace of this run alone, once there is a pace.
    pub remaining: Option<Duration>,
}

/// A job's whole cost, in the fixed point in which workers add up their progress.
const WHOLE: f64 = (1u64 << 52) as f64;
const TICK: Duration = Duration::from_millis(100);

/// A job whose first units are unlike the rest has no pace until it has done this much, or has run
/// for this long.
const SETTLED_FRACTION: f64 = 0.01;
const SETTLED_TIME: Duration = Duration::from_secs(600);

/// What the workers of one job share.
pub(super) struct JobProgress<'a> {
    stopped: &'a (dyn Fn() -> bool + Sync),
    on_tick: &'a (dyn Fn(f64, Option<Duration>) -> Result<()> + Sync),
    started: Instant,
    resumed: f64,
    has_steady_pace: bool,
    done: AtomicU64,
    next_tick_ms: AtomicU64,
    /// Units from this number up are no longer wanted.
    cutoff: AtomicU64,
    pub handovers: Handovers,
}

impl<'a> JobProgress<'a> {
    pub fn new(
        resumed: f64,
        has_steady_pace: bool,
        stopped: &'a (dyn Fn() -> bool + Sync),
        on_tick: &'a (dyn Fn(f64, Option<Duration>) -> Result<()> + Sync),
    ) -> Self {
        let (done, next_tick_ms, cutoff) = (0.into(), 0.into(), u64::MAX.into());
        Self {
            stopped,
            on_tick,
            started: Instant::now(),
            resumed,
            has_steady_pace,
            done,
            next_tick_ms,
            cutoff,
            handovers: Handovers::default(),
        }
    }

    /// A handle for a part of a unit, that is `share` of the whole job.
    pub fn handle(&self, unit: u64, part: Part, share: f64) -> UnitHandle<'_> {
        let share = share * WHOLE;
        let unreported = AtomicU64::new(share as u64);
        UnitHandle { progress: self, unit, part, share, unreported, branch: Mutex::new(None) }
    }

    /// A handle for a branch that was handed over. Its giver reports the unit's progress.
    pub fn branch_handle(&self, unit: u64, branch: Branch) -> UnitHandle<'_> {
        UnitHandle { branch: Mutex::new(Some(branch)), ..self.handle(unit, Part::WHOLE, 0.0) }
    }

    pub fn cut_off(&self, unit: u64) {
        self.cutoff.fetch_min(unit, Relaxed);
    }

    pub fn wants(&self, unit: u64) -> bool {
        unit < self.cutoff.load(Relaxed)
    }

    fn tick_if_due(&self) -> Result<()> {
        let elapsed = self.started.elapsed();
        let (due, next) = (self.next_tick_ms.load(Relaxed), (elapsed + TICK).as_millis() as u64);
        if (elapsed.as_millis() as u64) < due
            || self.next_tick_ms.compare_exchange(due, next, Relaxed, Relaxed).is_err()
        {
            return Ok(());
        }
        let gained = self.done.load(Relaxed) as f64 / WHOLE;
        let fraction = (self.resumed + gained).min(1.0);
        let seconds = elapsed.as_secs_f64() * (1.0 - fraction) / gained;
        let has_pace =
            self.has_steady_pace || gained >= SETTLED_FRACTION || elapsed >= SETTLED_TIME;
        (self.on_tick)(fraction, Duration::try_from_secs_f64(seconds).ok().filter(|_| has_pace))
    }
}

/// One of the parts into which a unit is cut for several threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub index: u32,
    pub count: u32,
}

impl Part {
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// Its stretch of some items.
    pub fn of<T>(self, items: &[T]) -> &[T] {
        let start = |index: u32| items.len() * index as usize / self.count as usize;
        &items[start(self.index)..start(self.index + 1)]
    }
}

/// What a running unit reports its progress to, and asks whether it should stop.
pub(crate) struct UnitHandle<'a> {
    progress: &'a JobProgress<'a>,
    unit: u64,
    part: Part,
    share: f64,
    unreported: AtomicU64,
    branch: Mutex<Option<Branch>>,
}

impl UnitHandle<'_> {
    /// The part of the unit that is to be computed.
    pub fn part(&self) -> Part {
        self.part
    }

    /// Whether some thread is waiting for a branch. This only reads a flag.
    pub fn has_idle_thread(&self) -> bool {
        self.progress.handovers.is_wanted()
    }

    /// Leaves a branch of the unit to another worker, whose result is added to this one's.
    pub fn hand_over<B: Any + Send>(&self, branch: Box<B>) {
        self.progress.handovers.give(self.unit, branch);
    }

    /// The branch that is to be computed, if it is not the unit itself.
    pub fn take_over<B: Any>(&self) -> Option<Box<B>> {
        let branch = self.branch.lock().expect("taking does not panic").take()?;
        Some(branch.downcast().expect("a job hands over one type of branch"))
    }

    /// Fails if the unit should stop. It takes no lock, but reads the clock: call it at intervals
    /// between some microseconds and a second.
    pub fn check(&self) -> Result<()> {
        if (self.progress.stopped)() || !self.progress.wants(self.unit) {
            return Err(Error::Stopped);
        }
        self.progress.tick_if_due()
    }

    /// Reports that a further `fraction` of the unit is done, then checks.
    pub fn advance(&self, fraction: f64) -> Result<()> {
        self.report((fraction * self.share) as u64);
        self.check()
    }

    pub(super) fn finish(self) {
        self.report(u64::MAX);
    }

    fn report(&self, step: u64) {
        let take = |left: u64| Some(left.saturating_sub(step));
        let left = self.unreported.fetch_update(Relaxed, Relaxed, take).unwrap_or(0);
        self.progress.done.fetch_add(step.min(left), Relaxed);
    }

    /// Calls `f` with a handle that never stops and reports to nobody.
    pub fn detached<T>(f: impl FnOnce(&UnitHandle) -> T) -> T {
        f(&JobProgress::new(0.0, true, &|| false, &|_, _| Ok(())).handle(0, Part::WHOLE, 0.0))
    }
}

#[test]
fn the_time_left_is_withheld_while_an_unsteady_job_has_barely_begun() {
    let is_told = |has_steady_pace, gained: f64| {
        let told = Mutex::new(None);
        let on_tick = |_, remaining| {
            *told.lock().unwrap() = remaining;
            Ok(())
        };
        let progress = JobProgress::new(0.0, has_steady_pace, &|| false, &on_tick);
        progress.done.store((gained * WHOLE) as u64, Relaxed);
        progress.tick_if_due().unwrap();
        told.lock().unwrap().is_some()
    };
    assert!(!is_told(false, SETTLED_FRACTION / 2.0));
    assert!(is_told(true, SETTLED_FRACTION / 2.0) && is_told(false, SETTLED_FRACTION * 2.0));
}
