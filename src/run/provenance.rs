//! Where a result came from, and what it cost.

use rustix::time::{ClockId, clock_gettime};
use serde::{Deserialize, Serialize};
use std::{fs, sync::LazyLock, time::Instant};

/// What computed a result. Where resumes or shards differ, a text lists every value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Provenance {
    /// The version of this crate.
    pub version: String,
    /// The commit that it was built from, or `unknown`.
    pub commit: String,
    /// The search.
    pub method: String,
    /// The SIMD level, or `none` for a search without vector code.
    pub simd: String,
    /// The most threads that any one process used.
    pub threads: usize,
    /// The processor's model name.
    pub cpu: String,
    /// Time on the clock, summed over resumes and shards.
    pub wall_seconds: f64,
    /// Processor time of the whole process, summed likewise.
    pub cpu_seconds: f64,
}

impl Provenance {
    /// This build on this machine, with no time spent yet.
    pub(crate) fn here(method: &str, simd: Option<crate::Simd>, threads: usize) -> Self {
        static CPU: LazyLock<String> = LazyLock::new(cpu_name);
        Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            commit: env!("QUEENS_COMMIT").to_owned(),
            method: method.to_owned(),
            simd: simd.map_or_else(|| "none".to_owned(), |level| level.to_string()),
            threads,
            cpu: CPU.clone(),
            wall_seconds: 0.0,
            cpu_seconds: 0.0,
        }
    }

    /// Adds more work on the same result. The first method stays, and so does its SIMD level
    /// unless the other work used the same method.
    pub(crate) fn absorb(&mut self, other: &Self) {
        if self.method.is_empty() {
            self.method.clone_from(&other.method);
        }
        if self.method == other.method {
            add_names(&mut self.simd, &other.simd);
        }
        add_names(&mut self.version, &other.version);
        add_names(&mut self.commit, &other.commit);
        add_names(&mut self.cpu, &other.cpu);
        self.threads = self.threads.max(other.threads);
        self.spend((other.wall_seconds, other.cpu_seconds));
    }

    pub(crate) fn spend(&mut self, (wall, cpu): (f64, f64)) {
        self.wall_seconds += wall;
        self.cpu_seconds += cpu;
    }
}

fn add_names(list: &mut String, more: &str) {
    for name in more.split("; ").filter(|name| !name.is_empty()) {
        if list.is_empty() {
            list.push_str(name);
        } else if !list.split("; ").any(|listed| listed == name) {
            list.extend(["; ", name]);
        }
    }
}

fn cpu_name() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let name = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    name.map_or(std::env::consts::ARCH, |(_, name)| name.trim()).to_owned()
}

/// Measures wall time and processor time together.
pub(crate) struct Stopwatch {
    wall: Instant,
    cpu: f64,
}

impl Stopwatch {
    pub fn start() -> Self {
        let cpu = clock_gettime(ClockId::ProcessCPUTime);
        Self { wall: Instant::now(), cpu: cpu.tv_sec as f64 + cpu.tv_nsec as f64 * 1e-9 }
    }

    /// The wall and processor seconds since the start or the last lap.
    pub fn lap(&mut self) -> (f64, f64) {
        let before = std::mem::replace(self, Self::start());
        ((self.wall - before.wall).as_secs_f64(), self.cpu - before.cpu)
    }
}
