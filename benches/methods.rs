//! Whole searches on one thread.

use divan::Bencher;
use queens::{Count, Dominate, Method, Runner, Simd, rings::Rings};

fn on_one_thread<T>(bencher: Bencher, search: impl Fn(Runner) -> queens::Result<T>) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    bencher.bench_local(|| search(Runner::new().pool(&pool)).unwrap());
}

#[divan::bench(args = Method::all(), sample_count = 10)]
fn count_11(bencher: Bencher, method: Method) {
    on_one_thread(bencher, |runner| Count::new(11).method(method).run(&runner));
}

#[divan::bench(sample_count = 10)]
fn bitwise_14(bencher: Bencher) {
    on_one_thread(bencher, |runner| Count::new(14).method(Method::Bitwise).run(&runner));
}

#[divan::bench(args = [17, 18], sample_count = 10)]
fn checkerboard(bencher: Bencher, n: u32) {
    on_one_thread(bencher, |runner| Count::new(n).method(Method::Checkerboard).run(&runner));
}

#[divan::bench(args = Simd::available(), sample_count = 5)]
fn row_groups_17(bencher: Bencher, level: Simd) {
    on_one_thread(bencher, |runner| {
        Count::new(17).method(Method::RowGroups).run(&runner.simd(level))
    });
}

#[divan::bench(args = Simd::available(), sample_count = 10)]
fn dominate_14(bencher: Bencher, level: Simd) {
    on_one_thread(bencher, |runner| Dominate::new(14).count(true).run(&runner.simd(level)));
}

#[divan::bench(sample_count = 10)]
fn rings_20(bencher: Bencher) {
    on_one_thread(bencher, |runner| Rings::new(20).run(&runner));
}

fn main() {
    divan::main();
}
