//! Threads that start only once there is work for them.

use crate::{Error, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::{Arc, Mutex, PoisonError};

pub(super) struct LazyPool {
    /// How many the user allows.
    pub threads: usize,
    pool: Mutex<Option<Arc<ThreadPool>>>,
}

impl LazyPool {
    pub fn new(threads: usize) -> Self {
        Self { threads, pool: Mutex::new(None) }
    }

    /// A pool with a thread for each of so many tasks, up to the limit.
    pub fn pool(&self, tasks: usize) -> Result<Arc<ThreadPool>> {
        let threads = tasks.clamp(1, self.threads);
        let mut pool = self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(pool) = pool.as_ref().filter(|pool| pool.current_num_threads() >= threads) {
            return Ok(pool.clone());
        }
        *pool = None;
        let larger = ThreadPoolBuilder::new().num_threads(threads).build().map_err(|error| {
            Error::Memory(format!("cannot start {threads} threads ({error}): use fewer"))
        })?;
        Ok(pool.insert(Arc::new(larger)).clone())
    }
}

#[test]
fn a_pool_grows_with_its_work_and_no_further() {
    let own = LazyPool::new(5);
    let sizes = [0, 3, 2, 100].map(|tasks| own.pool(tasks).unwrap().current_num_threads());
    assert_eq!(sizes, [1, 3, 3, 5]);
}
