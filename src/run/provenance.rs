//! Where a result came from, and what it cost.

use super::Machine;
use serde::{Deserialize, Serialize};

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
    /// The most threads that ran in any one process.
    pub threads: usize,
    /// The most physical cores that any one machine had, or 0 if an earlier version did not record it.
    #[serde(default)]
    pub cores: usize,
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
        let Machine { cpu, cores, .. } = Machine::this();
        Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            commit: env!("QUEENS_COMMIT").to_owned(),
            method: method.to_owned(),
            simd: simd.map_or_else(|| "none".to_owned(), |level| level.to_string()),
            threads,
            cores: *cores,
            cpu: cpu.clone(),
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
        self.cores = self.cores.max(other.cores);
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
