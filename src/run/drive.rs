//! The ways to run a job: take each result, collect them all, find its first hit, or stream.

use super::{
    Job, MemoryNeed, Progress, Runner, ThreadClock, UnitHandle,
    progress::JobProgress,
    schedule::{Piece, Schedule},
};
use crate::{Error, Result};
use rustc_hash::FxHashMap;
use std::{
    ops::ControlFlow,
    sync::{Mutex, MutexGuard, PoisonError},
};

/// Some units of a job, to be computed in one go.
pub(super) struct Batch<'a> {
    pub schedule: &'a Schedule,
    /// The cost of the units that an earlier run finished.
    pub resumed_cost: f64,
    /// Called with each report of progress.
    pub on_tick: &'a (dyn Fn() -> Result<()> + Sync),
}

impl<'a> Batch<'a> {
    fn of(schedule: &'a Schedule) -> Self {
        Self { schedule, resumed_cost: 0.0, on_tick: &|| Ok(()) }
    }
}

/// Takes a finished unit: its number, its result and its processor seconds. `Break` drops all higher units.
type Finish<'a, T> = &'a (dyn Fn(u64, T, f64) -> Result<ControlFlow<()>> + Sync);

/// A panic in a worker reaches the caller through the pool, so a poisoned lock needs no second one.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For each unit of which only some pieces are done: their number, their sum and their seconds.
struct BegunUnits<T>(FxHashMap<u64, (u32, T, f64)>);

impl<T> Default for BegunUnits<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T> BegunUnits<T> {
    /// Takes the result of one of a unit's `pieces`. Returns that of the unit, with its seconds,
    /// once that is whole.
    fn add<J: Job<Output = T> + ?Sized>(
        &mut self,
        job: &J,
        (unit, pieces): (u64, u32),
        mut sum: T,
        mut seconds: f64,
    ) -> Result<Option<(T, f64)>> {
        let mut done = 1;
        if let Some((earlier, earlier_sum, earlier_seconds)) = self.0.remove(&unit) {
            job.add_part(&mut sum, earlier_sum)?;
            (done, seconds) = (done + earlier, seconds + earlier_seconds);
        }
        if done == pieces {
            return Ok(Some((sum, seconds)));
        }
        self.0.insert(unit, (done, sum, seconds));
        Ok(None)
    }
}

impl Runner<'_> {
    /// Computes `units` in any order, and hands each result to `take`.
    pub(crate) fn each<J: Job + ?Sized>(
        &self,
        job: &J,
        units: &[u64],
        mut take: impl FnMut(u64, J::Output) -> Result<()> + Send,
    ) -> Result<()> {
        let schedule = self.schedule(job, units, false)?;
        self.each_timed(job, &schedule, |unit, output, _| take(unit, output))
    }

    /// The same for the units of a schedule, with the seconds that each took.
    pub(crate) fn each_timed<J: Job + ?Sized>(
        &self,
        job: &J,
        schedule: &Schedule,
        take: impl FnMut(u64, J::Output, f64) -> Result<()> + Send,
    ) -> Result<()> {
        let take = Mutex::new(take);
        self.drive(job, &Batch::of(schedule), &|unit, output, seconds| {
            lock(&take)(unit, output, seconds).map(ControlFlow::Continue)
        })
    }

    /// Every unit's result, in order of number.
    pub(crate) fn collect<J: Job + ?Sized>(&self, job: &J) -> Result<Vec<J::Output>> {
        let mut outputs = Vec::new();
        self.each(job, &Vec::from_iter(0..job.units()), |unit, output| {
            outputs.push((unit, output));
            Ok(())
        })?;
        outputs.sort_unstable_by_key(|&(unit, _)| unit);
        Ok(outputs.into_iter().map(|(_, output)| output).collect())
    }

    /// The hit of the lowest-numbered unit that has one, whatever the timing of the threads.
    pub(crate) fn first<T: Send, J: Job<Output = Option<T>>>(&self, job: &J) -> Result<Option<T>> {
        let schedule = self.schedule(job, &Vec::from_iter(0..job.units()), true)?;
        Ok(self.first_where(job, &schedule, Option::is_some)?.flatten())
    }

    /// The result of the lowest-numbered unit that `is_hit`, of a schedule that goes in order.
    pub(crate) fn first_where<J: Job + ?Sized>(
        &self,
        job: &J,
        schedule: &Schedule,
        is_hit: impl Fn(&J::Output) -> bool + Sync,
    ) -> Result<Option<J::Output>> {
        let hits = Mutex::new(Vec::new());
        self.drive(job, &Batch::of(schedule), &|unit, output, _| {
            if !is_hit(&output) {
                return Ok(ControlFlow::Continue(()));
            }
            lock(&hits).push((unit, output));
            Ok(ControlFlow::Break(()))
        })?;
        Ok(lock(&hits).drain(..).min_by_key(|&(unit, _)| unit).map(|(_, hit)| hit))
    }

    /// Maps brief `units` on the pool, and hands the results to `take` in order, on this thread.
    ///
    /// Units go in waves, which bounds the buffering. The waves start small, so that the first
    /// result comes at once.
    pub(crate) fn stream<U: Send, T: Send>(
        &self,
        mut units: impl Iterator<Item = U>,
        work: impl Fn(U) -> T + Sync,
        mut take: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut size = 1;
        loop {
            if self.is_stopped() {
                return Err(Error::Stopped);
            }
            let wave: Vec<U> = units.by_ref().take(size).collect();
            let (inputs, outputs): (Vec<_>, Vec<_>) =
                wave.into_iter().map(|unit| (Mutex::new(Some(unit)), Mutex::new(None))).unzip();
            self.for_each(inputs.len(), &|i| {
                *lock(&outputs[i]) = lock(&inputs[i]).take().map(&work)
            })?;
            let mut results = outputs.iter().filter_map(|output| lock(output).take());
            if inputs.is_empty() || results.try_for_each(&mut take).is_break() {
                return Ok(());
            }
            size = (2 * size).min(256 * self.workers(usize::MAX));
        }
    }

    /// Plans the units for as many threads as can work on them. Fails if those do not fit in memory.
    pub(crate) fn schedule<J: Job + ?Sized>(
        &self,
        job: &J,
        units: &[u64],
        in_order: bool,
    ) -> Result<Schedule> {
        let need = MemoryNeed::of(job);
        self.check_memory(&job.title(), need, self.workers(units.len()))?;
        // Threads that would only share units are no reason to refuse a job.
        let threads = self.threads_that_fit(need, self.workers(usize::MAX));
        let schedule = Schedule::new(job, units, threads.max(1), in_order);
        let (workers, wanted) = (schedule.workers, self.workers(units.len()));
        if workers < wanted {
            let title = job.title();
            self.note(&format!(
                "{title} runs on {workers} of {wanted} threads, since no more fit in memory"
            ));
        }
        Ok(schedule)
    }

    /// Runs one worker a thread.
    pub(super) fn drive<J: Job + ?Sized>(
        &self,
        job: &J,
        batch: &Batch,
        finish: Finish<J::Output>,
    ) -> Result<()> {
        let (title, schedule) = (job.title(), batch.schedule);
        let cost = batch.resumed_cost + schedule.cost;
        let stopped = || self.is_stopped();
        let on_tick = |fraction, remaining| {
            self.report(&Progress { job: &title, fraction, remaining });
            (batch.on_tick)()
        };
        let progress =
            JobProgress::new(batch.resumed_cost / cost, job.has_steady_pace(), &stopped, &on_tick);
        let (queue, begun) = (schedule.queue(), Mutex::new(BegunUnits::default()));

        let work = |id: usize| -> Result<()> {
            let (mut worker, mut clock) = (job.worker(), ThreadClock::start());
            let participant = job.hands_over().then(|| progress.handovers.join());
            let queued = std::iter::from_fn(|| queue.next(id)).map(|i| schedule.pieces[i]);
            let queued = queued.take_while(|piece| progress.wants(piece.unit));
            let queued = queued.map(|Piece { unit, part }| {
                (unit, progress.handle(unit, part, job.cost(unit) / cost / f64::from(part.count)))
            });
            let handed_over = std::iter::from_fn(|| participant.as_ref()?.take())
                .map(|(unit, branch)| (unit, progress.branch_handle(unit, branch)));
            for (unit, handle) in queued.chain(handed_over) {
                let output = match handle.check().and_then(|()| worker(unit, &handle)) {
                    Err(Error::Stopped) if !progress.wants(unit) => continue,
                    output => output?,
                };
                let parts = handle.part().count;
                UnitHandle::finish(handle);
                // A branch is counted before its giver ends, so the count is final at the last piece.
                let mut begun = lock(&begun);
                let pieces = parts + progress.handovers.count(unit);
                let whole = begun.add(job, (unit, pieces), output, clock.lap())?;
                drop(begun);
                if let Some((output, seconds)) = whole
                    && finish(unit, output, seconds)?.is_break()
                {
                    progress.cut_off(unit);
                }
            }
            Ok(())
        };
        let errors = Mutex::new(Vec::new());
        self.for_each(schedule.workers, &|id| {
            if let Err(error) = work(id) {
                progress.cut_off(0);
                lock(&errors).push(error);
            }
        })?;
        // A failure matters more than the stop that came with it.
        let errors = std::mem::take(&mut *lock(&errors)).into_iter();
        if let Some(error) = errors.min_by_key(|error| matches!(error, Error::Stopped)) {
            return Err(error);
        }
        self.report(&Progress { job: &title, fraction: 1.0, remaining: Some(Default::default()) });
        Ok(())
    }
}
