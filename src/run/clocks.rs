//! Processor time, which unlike the time on the wall does not grow when threads wait for a core.

use rustix::time::{ClockId, clock_gettime};
use std::time::Instant;

fn seconds(clock: ClockId) -> f64 {
    let time = clock_gettime(clock);
    time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
}

/// Measures wall time and the whole process's processor time together.
pub(crate) struct Stopwatch {
    wall: Instant,
    cpu: f64,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { wall: Instant::now(), cpu: seconds(ClockId::ProcessCPUTime) }
    }

    /// The wall and processor seconds since the start or the last lap.
    pub fn lap(&mut self) -> (f64, f64) {
        let before = std::mem::replace(self, Self::start());
        ((self.wall - before.wall).as_secs_f64(), self.cpu - before.cpu)
    }
}

/// Measures the processor time of the thread that started it.
pub(crate) struct ThreadClock(f64);

impl ThreadClock {
    pub fn start() -> Self {
        Self(seconds(ClockId::ThreadCPUTime))
    }

    /// The seconds since the start or the last lap.
    pub fn lap(&mut self) -> f64 {
        let before = std::mem::replace(self, Self::start());
        self.0 - before.0
    }
}
