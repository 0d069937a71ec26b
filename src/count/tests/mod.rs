//! The methods against each other, on totals, subtotals and listings.

mod constraints;

use super::{
    prefixes::Prefixes,
    turns::{Orbits, Symmetric},
    *,
};
use crate::{
    Count, Error, Placement, Runner, Simd, Turn, count,
    run::CodePath,
    testing::{pool, seeded},
};
use proptest::prelude::*;
use std::{collections::BTreeSet, ops::ControlFlow};

const FIRST_COUNTS: [u128; 13] = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200];

fn listed(list: List, threads: usize) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    let keep = |columns: &[u8]| {
        found.push(columns.to_vec());
        ControlFlow::Continue(())
    };
    list.run(&Runner::new().pool(&pool(threads)), keep).unwrap();
    found
}

#[test]
fn tiny_boards_are_right_by_every_method_level_and_depth() {
    for (n, expected) in (0..=10).zip(FIRST_COUNTS) {
        for level in Simd::available() {
            for method in Method::all().chain([Method::Auto]) {
                let counted = Count::new(n).method(method).run(&Runner::new().simd(level));
                assert_eq!(counted.unwrap().solutions, expected, "n {n}, {method}, {level}");
            }
        }
        for (depth, mirror) in (0..=12).flat_map(|depth| [(depth, true), (depth, false)]) {
            let counted = Count::new(n).split_depth(depth).mirror(mirror).run(&Runner::new());
            assert_eq!(counted.unwrap().solutions, expected, "n {n}, depth {depth}, {mirror}");
        }
    }
}

#[test]
fn the_counts_by_colour_agree_with_bitwise() {
    for n in 11..=15 {
        let by = |method| Count::new(n).method(method).run(&Runner::new()).unwrap().solutions;
        assert_eq!(
            [Method::Checkerboard, Method::RowGroups].map(by),
            [by(Method::Bitwise); 2],
            "n = {n}"
        );
    }
}

#[test]
fn threads_change_neither_counts_nor_order() {
    for (n, threads) in [4, 9, 12].into_iter().flat_map(|n| [1, 2, 3, 64].map(|t| (n, t))) {
        for method in [Method::Bitwise, Method::Checkerboard, Method::RowGroups] {
            let counted = Count::new(n).method(method).run(&Runner::new().pool(&pool(threads)));
            assert_eq!(counted.unwrap().solutions, FIRST_COUNTS[n as usize]);
        }
        assert_eq!(listed(List::new(n), threads), listed(List::new(n), 1));
    }
}

#[test]
fn listings_are_sorted_valid_and_whole() {
    for n in 0..=11 {
        let plain: Vec<Placement> = solutions(n).unwrap().collect();
        assert_eq!(plain.len() as u128, FIRST_COUNTS[n as usize]);
        assert!(plain.is_sorted_by(|a, b| a < b));
        assert!(plain.iter().all(|solution| solution.first_attack().is_none()));
        for method in [Method::Backtracking, Method::BranchAndBound, Method::Bitwise] {
            let found = listed(List::new(n).method(method), 2);
            assert!(found.iter().map(|columns| Placement::from_columns(columns)).eq(plain.clone()));
        }
    }
}

#[test]
fn classes_agree_with_the_images_of_every_solution() {
    for n in 0..=12 {
        let all: Vec<Placement> = solutions(n).unwrap().collect();
        let classes: BTreeSet<Placement> = all.iter().map(Placement::canonical).collect();
        let unique = listed(List::new(n).unique(true), 2);
        assert!(unique.iter().map(|columns| Placement::from_columns(columns)).eq(classes.clone()));

        let of_size = |sizes: &[usize]| {
            classes.iter().filter(|class| sizes.contains(&class.images().len())).count() as u128
        };
        let counted = Count::new(n).unique(true).run(&Runner::new()).unwrap().symmetry.unwrap();
        assert_eq!(counted.unique, classes.len() as u128, "n = {n}");
        assert_eq!(counted.quarter_turn_classes, of_size(&[1, 2]));
        assert_eq!(counted.half_turn_classes, of_size(&[4]));
        assert_eq!(counted.asymmetric_classes, of_size(&[8]));
    }
}

#[test]
fn both_code_paths_agree_on_each_symmetric_unit() {
    for (n, turn) in [(13, Turn::Half), (14, Turn::Half), (21, Turn::Quarter)] {
        let units = |code_path| {
            Runner::new()
                .collect(&Symmetric::new(Orbits::new(&Squares::all(n), turn), code_path))
                .unwrap()
        };
        assert_eq!(units(CodePath::Run), units(CodePath::Audit));
        assert!(units(CodePath::Run).iter().sum::<u128>() > 0);
    }
}

#[test]
fn subtotals_agree_below_random_prefixes_of_every_size() {
    seeded(200)
        .run(&(1..=32usize, any::<u64>()), |(n, seed)| {
            // A random walk, which ends ten rows short of the board or where it gets stuck.
            let (mut random, mut prefix) = (fastrand::Rng::with_seed(seed), Vec::new());
            while prefix.len() + 10 < n {
                let longer: Vec<_> =
                    Prefixes::new(&Squares::all(n), &prefix, prefix.len() + 1).collect();
                let Some(longer) = random.choice(longer) else { break };
                prefix = longer;
            }
            let plain = Solver::Backtracking.complete(&Squares::all(n), &prefix);
            prop_assert_eq!(Solver::Bitwise.complete(&Squares::all(n), &prefix), plain);
            prop_assert_eq!(Solver::BranchAndBound.complete(&Squares::all(n), &prefix), plain);
            Ok(())
        })
        .unwrap();
}

#[test]
fn the_widest_board_finds_its_first_solution() {
    let prefix = [0, 2, 4, 1, 3, 8, 10, 12, 14, 5, 17, 23, 25, 29, 24, 30, 27, 31, 26, 28];
    let plain = Solver::Backtracking.complete(&Squares::all(32), &prefix);
    assert!(plain > 0);
    assert_eq!(Solver::Bitwise.complete(&Squares::all(32), &prefix), plain);
}

#[test]
fn bad_settings_are_refused() {
    let refusal = |count: Count| count.run(&Runner::new()).unwrap_err().to_string();
    assert!(refusal(Count::new(33)).contains("0..32"));
    assert!(refusal(Count::new(8).method(Method::Checkerboard).mirror(false)).contains("bitwise"));
    assert!(refusal(Count::new(32).split_depth(20)).contains("too many units"));
}

#[test]
fn a_count_that_cannot_fit_names_the_threads_that_do() {
    let pool = pool(8);
    let error = Count::new(24).run(&Runner::new().pool(&pool).memory_limit(700_000_000));
    assert!(matches!(error, Err(Error::Memory(text)) if text.ends_with("use a pool of 4")));
}

#[test]
fn counting_works_from_inside_a_pool_of_one() {
    assert_eq!(pool(1).install(|| count(12)).unwrap(), 14200);
}
