//! Whole lists of sets.

use super::oracle;
use crate::{
    BoardSize, Cell,
    DominationRule::{self, Attacking, Independent, Total},
    Placement, Runner, Simd,
    dominate::exact::{
        branch_and_bound::BranchAndBound,
        classes::Classes,
        estimate::most_classes,
        job::{DominationJob, job},
        leaf::LeafSearch,
        puzzle::{Goal, Puzzle},
        tuning::Tuning,
        units::{
            Grain,
            Numbering::{self, OuterRings},
        },
    },
    run::{CodePath, Job, Partial},
    simd::{Sixteen, dispatch},
};

pub(super) const FINE: Numbering = Numbering::Balanced(Grain::Fine);

fn counting(puzzle: Puzzle, numbering: Numbering, level: Simd) -> DominationJob {
    DominationJob::new(puzzle, numbering, Goal::All, level, CodePath::Run).unwrap()
}

/// A job on a small board that runs the code for the largest boards, with room for only one batch of
/// suspended nodes.
pub(super) fn as_if_large(puzzle: Puzzle, numbering: Numbering, level: Simd) -> DominationJob {
    let (token, code_path) = (level.token().unwrap(), CodePath::Run);
    let tuning = Tuning {
        most_batches: 1,
        ..Tuning::new(Puzzle { board: 128.into(), ..puzzle }, code_path)
    };
    let mut leaves = LeafSearch::new(token, puzzle, code_path);
    leaves.is_narrow = false;
    let mut job = counting(puzzle, numbering, level);
    job.search = dispatch!(token, simd => {
        Box::new(BranchAndBound::new(Sixteen(simd), puzzle, code_path, tuning, leaves))
    });
    job
}

pub(super) fn by_unit(job: &dyn Job<Output = Classes>) -> Vec<Classes> {
    Runner::new().collect(job).unwrap()
}

/// The canonical set of each class, in order.
pub(super) fn canonical_sets(board: BoardSize, units: Vec<Classes>) -> Vec<Placement> {
    let cell = |[row, column]: [u8; 2]| Cell::at(row.into(), column.into());
    let classes = units.into_iter().flat_map(|unit| unit.0);
    let mut sets =
        Vec::from_iter(classes.map(|set| Placement::sorted(board, set.into_iter().map(cell))));
    sets.sort_unstable();
    sets
}

#[test]
fn the_code_for_small_and_for_large_boards_finds_the_sets_of_the_plain_search() {
    for (i, (puzzle, expected)) in oracle::small_puzzles().iter().enumerate() {
        let numberings = match i % 2 {
            _ if !puzzle.board.is_square() || puzzle.rule == Total => [FINE; 2],
            0 => [OuterRings, FINE],
            _ => [FINE, OuterRings],
        };
        let small = counting(*puzzle, numberings[0], Simd::best());
        for job in [small, as_if_large(*puzzle, numberings[1], Simd::best())] {
            assert!(canonical_sets(puzzle.board, by_unit(&job)) == *expected, "{puzzle:?}");
        }
        assert!(expected.len() as f64 <= most_classes(*puzzle), "{puzzle:?}");
    }
}

#[test]
fn each_unit_is_the_same_at_every_width_and_level_and_by_the_audits_code_path() {
    for (n, k, rule) in [(6, 4, Attacking), (9, 5, Attacking), (13, 7, Independent)] {
        let puzzle = Puzzle::square(n, k, rule);
        let [outer, balanced] = [OuterRings, FINE].map(|numbering| {
            let audit = job(puzzle, numbering, Goal::All, Simd::best(), CodePath::Audit).unwrap();
            let expected = by_unit(&*audit);
            // The numbering and the level have no code in common, so one numbering takes them all.
            for level in Simd::available().filter(|&it| numbering == FINE || it == Simd::best()) {
                for job in [counting, as_if_large].map(|job| job(puzzle, numbering, level)) {
                    assert!(by_unit(&job) == expected, "{puzzle:?}, {numbering:?}, {level}");
                }
            }
            for unit in &expected {
                assert_eq!(Classes::decode(&unit.encode()).as_ref(), Some(unit));
            }
            canonical_sets(puzzle.board, expected)
        });
        assert!(!outer.is_empty() && outer == balanced, "{puzzle:?}");
    }
}

/// Sleeping cells and coarse units are for large boards, where the plain search would not end.
#[test]
fn coarse_units_with_sleeping_cells_find_the_sets_of_fine_units_with_whole_sweeps() {
    let (puzzle, code_path) = (Puzzle::square(25, 13, Attacking), CodePath::Run);
    let (token, mut tuning) = (Simd::best().token().unwrap(), Tuning::new(puzzle, code_path));
    assert!(tuning.round.waking_period.take().is_some());
    let (mut plain, leaves) =
        (counting(puzzle, FINE, Simd::best()), LeafSearch::new(token, puzzle, code_path));
    plain.search = dispatch!(token, simd => {
        Box::new(BranchAndBound::new(Sixteen(simd), puzzle, code_path, tuning, leaves))
    });
    let expected = by_unit(&plain);
    assert!(expected.iter().any(|unit| !unit.0.is_empty()));
    assert!(by_unit(&counting(puzzle, FINE, Simd::best())) == expected);
    let coarse = by_unit(&counting(puzzle, Numbering::Balanced(Grain::Coarse), Simd::best()));
    assert!(canonical_sets(puzzle.board, coarse) == canonical_sets(puzzle.board, expected));
}

#[test]
fn rectangles_and_total_sets_have_the_same_units_in_an_audit_and_on_any_threads() {
    for (board, k, rule) in [
        ((9, 12), 6, Attacking),
        ((14, 9), 7, Independent),
        ((7, 12), 6, Total),
        ((12, 12), 7, Total),
        ((10, 10), 6, Total),
    ] {
        let puzzle = Puzzle { board: board.into(), k, rule };
        let audit = job(puzzle, FINE, Goal::All, Simd::best(), CodePath::Audit).unwrap();
        let expected = by_unit(&*audit);
        assert!(expected.iter().any(|unit| !unit.0.is_empty()), "{puzzle:?}");
        for level in Simd::available() {
            let on_many_threads =
                Runner::new().up_to_threads(16).collect(&counting(puzzle, FINE, level));
            assert!(on_many_threads.unwrap() == expected, "{puzzle:?}, {level}");
        }
    }
}

/// With more threads than units at work, a unit hands branches over before it meets its first set.
#[test]
fn a_unit_that_is_shared_has_the_first_set_that_it_has_alone() {
    let puzzle = Puzzle::square(25, 13, Attacking);
    let job = job(puzzle, FINE, Goal::First, Simd::best(), CodePath::Run).unwrap();
    let [alone, shared] =
        [1, 64].map(|threads| Runner::new().up_to_threads(threads).collect(&*job).unwrap());
    assert!(alone == shared && alone.iter().any(|unit| !unit.0.is_empty()));
}

/// Each checksum is that of the records of a stored count, in order of unit.
#[test]
fn the_units_of_the_outer_rings_have_the_sets_of_stored_journals() {
    for (n, k, rule, checksum) in [
        (12, 7, Independent, 0x0031723b),
        (13, 7, Attacking, 0x5736edc0),
        (17, 9, Independent, 0xb482e595),
    ] {
        let units = by_unit(&counting(Puzzle::square(n, k, rule), OuterRings, Simd::best()));
        let words = Vec::from_iter(units.iter().map(Partial::encode));
        assert_eq!(crc32fast::hash(words.join(" ").as_bytes()), checksum, "{k} queens on {n}");
    }
}

#[test]
fn classes_are_a_set_whatever_the_order_and_the_repeats() {
    let decode = |word: &str| Classes::decode(word).unwrap();
    let mut classes = decode("1,2+3,3;1,1+2,3");
    classes.merge(decode("1,1+2,3;1,1+10,10")).unwrap();
    assert_eq!(classes.encode(), "1,1+2,3;1,1+10,10;1,2+3,3");
    assert!(classes == decode(&classes.encode()) && classes != decode("1,1+2,3"));
    assert_eq!(Classes::default().encode(), "-");
    assert!(
        ["", "1,1+", "0,1", "256,1", "1,1;-"].iter().all(|word| Classes::decode(word).is_none())
    );
}

#[test]
fn a_unit_that_ends_early_has_the_same_set_at_every_level_and_leaves_nothing_behind() {
    for (n, k, rule, numbering) in [(10, 6, Independent, OuterRings), (11, 6, Attacking, FINE)] {
        let puzzle = Puzzle::square(n, k, rule);
        let units =
            |goal, level| by_unit(&*job(puzzle, numbering, goal, level, CodePath::Run).unwrap());
        let [all, first] = [Goal::All, Goal::First].map(|goal| units(goal, Simd::best()));
        for (all, first) in all.iter().zip(&first) {
            let (all, first) = (all.0.sorted(), first.0.sorted());
            assert!(first.iter().all(|set| all.contains(set)) && first.len() == all.len().min(1));
        }
        assert!(all != first && Simd::available().all(|level| first == units(Goal::First, level)));
    }
}

#[test]
fn a_puzzle_out_of_range_is_refused() {
    for (n, k, numbering) in [(0, 0, FINE), (8, 0, FINE), (8, 9, OuterRings), (129, 65, FINE)] {
        let puzzle = Puzzle::square(n, k, DominationRule::default());
        assert!(job(puzzle, numbering, Goal::All, Simd::best(), CodePath::Run).is_err());
    }
}

#[test]
fn a_count_plans_for_the_sets_that_it_will_find() {
    // The numbers of classes are from whole counts.
    for (n, k, rule, classes) in [
        (7, 6, Attacking, 302_744),
        (8, 6, Attacking, 169_760),
        (10, 7, Independent, 10_443),
        (15, 9, Attacking, 25_872),
        (50, 26, Attacking, 150_464),
        (71, 36, Attacking, 43_761),
    ] {
        let puzzle = Puzzle::square(n, k, rule);
        let planned =
            |goal| job(puzzle, FINE, goal, Simd::best(), CodePath::Run).unwrap().result_bytes();
        let in_answer = classes * (size_of::<Placement>() + k * size_of::<Cell>()) as u64;
        assert!((in_answer..100 * in_answer).contains(&planned(Goal::All)), "{puzzle:?}");
        assert_eq!(planned(Goal::First), 0);
    }
}

/// A search that branches before the weights have caught up with the node takes these units into
/// stage 2 with such large gaps that they do not end.
#[test]
fn units_that_start_far_from_the_optimum_end() {
    let job = counting(Puzzle::square(119, 60, Attacking), FINE, Simd::best());
    let (units, mut sets) = ([30_880, 31_560, 34_306, 34_362], Classes::default());
    Runner::new().each(&job, &units, |_, found| sets.merge(found)).unwrap();
    assert_eq!(sets, Classes::default());
}
