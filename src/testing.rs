//! What the library's tests share.

use proptest::test_runner::{Config, RngSeed, TestRunner};

/// A property-test runner that makes the same `cases` every time.
pub fn seeded(cases: u32) -> TestRunner {
    let rng_seed = RngSeed::Fixed(8);
    TestRunner::new(Config { cases, rng_seed, failure_persistence: None, ..Config::default() })
}

pub fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}
