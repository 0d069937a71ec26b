//! What the tests of the checkerboard split share.

mod cases;
mod estimate;
mod example;
mod forecast;
mod kernels;
mod numbering;
mod rechecks;
mod released;
mod terms;

use super::{
    job::Checkerboard,
    joins::KernelScratch,
    plain,
    split::Split,
    task::{Task, TileTallies},
    term::{SetRank, SumTerm},
    tile::Tile,
    units::BandNumbering::WholeBands,
};
use crate::count::colours::ByColour;
use crate::{
    Problem, Question, Simd,
    run::{CodePath, Job, UnitHandle},
};

/// A term, with the B and W that the kernels give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct TalliedTerm {
    term: SumTerm,
    tallies: ByColour<u64>,
}

impl TalliedTerm {
    fn product(&self) -> u64 {
        self.tallies.black * self.tallies.white
    }

    #[track_caller]
    fn assert_plain(&self, split: &Split) {
        let plain =
            UnitHandle::detached(|handle| plain::tallies((split, 0), self.term, handle)).unwrap();
        assert_eq!(self.tallies, plain, "n {}, k {}, {}", split.n, split.k, self.term);
    }
}

/// Every term of a tile for the given Ro, in order. Checks that each task's value is their sum.
fn terms(tile: Tile, odd_rows: &[SetRank], level: Simd, code_path: CodePath) -> Vec<TalliedTerm> {
    UnitHandle::detached(|handle| {
        let mut tables = TileTallies::new(tile, level.token().unwrap(), code_path);
        let (mut scratch, mut all) = (KernelScratch::default(), Vec::new());
        for &ro in odd_rows {
            let mut visit = |task: &Task| {
                let mut value = 0;
                for columns in task.columns.pairs() {
                    let (term, tallies) = (task.term(columns), task.tallies(columns));
                    let counted = TalliedTerm { term, tallies };
                    value += u128::from(counted.product() * tile.split.weight(term));
                    all.push(counted);
                }
                assert_eq!(task.value(), value);
                Ok(())
            };
            tables.tasks(ro, &mut scratch, handle, &mut visit).unwrap();
        }
        all
    })
}

/// The terms, after checking that every level and both code paths agree on them.
fn agreed_terms(tile: Tile, odd_rows: &[SetRank]) -> Vec<TalliedTerm> {
    let expected = terms(tile, odd_rows, Simd::Portable, CodePath::Run);
    for level in Simd::available() {
        for code_path in [CodePath::Run, CodePath::Audit] {
            let Split { n, k, .. } = tile.split;
            let is_expected = (level, code_path) == (Simd::Portable, CodePath::Run)
                || terms(tile, odd_rows, level, code_path) == expected;
            assert!(is_expected, "n {n}, k {k}, {level}, {code_path:?}");
        }
    }
    expected
}

fn whole_board(n: usize) -> Question {
    Question::new(Problem::NQueens, n as u32)
}

fn job(n: usize) -> Checkerboard {
    Checkerboard::new(&whole_board(n), WholeBands, Simd::best(), CodePath::Run).unwrap()
}

fn unit_values(job: &Checkerboard, units: impl Iterator<Item = u64>) -> Vec<u128> {
    let mut worker = job.worker();
    UnitHandle::detached(|handle| units.map(|unit| worker(unit, handle).unwrap().total()).collect())
}
