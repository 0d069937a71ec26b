//! The referee's verdict on honest proofs, and on those of provers with a planted bug.

use super::{
    oracle,
    sets::{FINE, as_if_large, by_unit},
};
use crate::{
    Cell, Certificate, DominationRule, Placement, Runner, Simd,
    certificate::{CERTIFIED_RULES, CertificateHeading, CertificateWriter, Slot},
    dominate::exact::{
        branch_and_bound::{PrefixSearch, PrefixWorker},
        classes::Classes,
        job::DominationJob,
        puzzle::{Goal, Puzzle},
        units::Grain,
    },
    referee::{self, Fault},
    run::CodePath,
    testing::pool,
};
use std::fs::File;

fn counting(puzzle: Puzzle, level: Simd) -> DominationJob {
    DominationJob::new(puzzle, FINE, Goal::All, level, CodePath::Run).unwrap()
}

/// Runs a job with a certificate. Returns what each unit found, and either the classes that the
/// referee lists or the fault that it finds.
fn refereed(puzzle: Puzzle, job: DominationJob) -> (Vec<Classes>, Result<Vec<Placement>, String>) {
    let (file, Puzzle { board, k, rule }) = (tempfile::NamedTempFile::new().unwrap(), puzzle);
    let heading = CertificateHeading { board, rule, counting: true, queens: Some(k as u32) };
    let to =
        CertificateWriter::open(Certificate::File(file.path().into()), heading, &Runner::new());
    let job = job.proving(Grain::Fine, to.unwrap().into()).unwrap();
    let units = Runner::new().pool(&pool(3)).collect(&job).unwrap();
    let (mut state, mut list) = (None, Vec::new());
    let read = referee::read(&mut File::open(&file).unwrap(), &mut state, &mut list);
    let verdict = read.and_then(|()| state.unwrap().conclude(&mut std::io::sink()));
    let class = |line: &str| {
        let cells = line.split(' ').map(|cell| cell.parse::<Cell>().unwrap());
        Placement::new(board, cells).unwrap().canonical()
    };
    let mut classes = Vec::from_iter(str::from_utf8(&list).unwrap().lines().map(class));
    classes.sort_unstable();
    (units, verdict.map(|()| classes).map_err(|Fault(_, why)| why))
}

#[test]
fn the_certified_lists_are_those_of_the_plain_search() {
    let levels = Vec::from_iter(Simd::available());
    // A proof takes about a millisecond for each class, and a thin board has very many.
    let puzzles = oracle::small_puzzles().iter().filter(|(it, classes)| {
        CERTIFIED_RULES.contains(&it.rule) && (it.board.is_square() || classes.len() < 200)
    });
    for ((puzzle, expected), &level) in puzzles.zip(levels.iter().cycle()) {
        let (units, classes) = refereed(*puzzle, counting(*puzzle, level));
        assert!(classes.unwrap() == *expected, "{puzzle:?}");
        // So a run with a certificate can share its journal with a run that has none.
        assert!(units == by_unit(&counting(*puzzle, Simd::best())), "{puzzle:?}");
    }
}

#[test]
fn the_code_for_large_boards_proves_the_same() {
    let puzzle = Puzzle::square(13, 7, DominationRule::Independent);
    let small = refereed(puzzle, counting(puzzle, Simd::best()));
    assert!(small == refereed(puzzle, as_if_large(puzzle, FINE, Simd::best())));
    assert_eq!(small.1.unwrap().len(), 4);
}

#[test]
fn a_bound_that_is_one_queen_short_is_caught() {
    for rule in CERTIFIED_RULES {
        let puzzle = Puzzle::square(13, 7, rule);
        let mut job = counting(puzzle, Simd::best());
        job.search = counting(Puzzle { k: 6, ..puzzle }, Simd::best()).search;
        let (units, verdict) = refereed(puzzle, job);
        assert!(units != by_unit(&counting(puzzle, Simd::best())));
        assert!(verdict.unwrap_err().ends_with("the case may still hold sets"));
    }
}

/// Prunes by a false symmetry, which exchanges the bottom row with the left column and moves no
/// other line.
struct FalseSymmetry(Box<dyn PrefixSearch>);

impl PrefixSearch for FalseSymmetry {
    fn bytes_per_thread(&self) -> usize {
        self.0.bytes_per_thread()
    }

    fn worker(&self) -> PrefixWorker<'_> {
        let mut honest = self.0.worker();
        Box::new(move |prefix, unit, prover| {
            if prefix.len > 2 && !prefix.is_empty_at(1) && prefix.is_empty_at(2) {
                prover.unwrap().steps.close(Slot::default());
                return Ok(());
            }
            honest(prefix, unit, prover)
        })
    }
}

#[test]
fn a_false_symmetry_is_caught() {
    let puzzle = Puzzle::square(12, 6, DominationRule::Independent);
    let mut job = counting(puzzle, Simd::best());
    job.search = Box::new(FalseSymmetry(job.search));
    assert!(refereed(puzzle, job).1.unwrap_err().ends_with("step 1: the case may still hold sets"));
}
