//! The ring search against the published values, and against a search from the definitions.

use super::*;
use crate::testing::seeded;
use proptest::prelude::*;
use std::{collections::BTreeSet, ops::ControlFlow};

/// Every generalized solution that extends `queens`, with neither symmetry nor merging.
fn plain(n: u32, rule: Rule, queens: &mut Vec<Cell>, all: &mut Vec<Vec<Cell>>) {
    let cells = (0..n * n).map(|i| Cell { row: i / n, column: i % n });
    let free: Vec<Cell> = cells.filter(|&cell| !queens.iter().any(|q| q.controls(cell))).collect();
    let leaps = |a: &Cell, b: &Cell| a.row.abs_diff(b.row) * a.column.abs_diff(b.column) == 2;
    let mut candidates = free.clone();
    candidates.retain(|cell| rule == Rule::Knight && queens.iter().any(|queen| leaps(queen, cell)));
    let candidates = if candidates.is_empty() { &free } else { &candidates };
    let control = |cell: &Cell| free.iter().filter(|&&other| cell.controls(other)).count();
    let Some(most) = candidates.iter().map(control).max() else { return all.push(queens.clone()) };
    for &cell in candidates.iter().filter(|cell| control(cell) == most) {
        queens.push(cell);
        plain(n, rule, queens, all);
        queens.pop();
    }
}

#[test]
fn the_values_of_an_independent_implementation_are_reproduced() {
    let table = [
        (2, [(1, 1, 4), (1, 1, 4), (1, 1, 4), (1, 1, 4)]),
        (4, [(3, 1, 8), (3, 1, 8), (3, 2, 16), (3, 1, 8)]),
        (6, [(4, 1, 8), (5, 1, 8), (4, 2, 16), (5, 5, 40)]),
        (8, [(5, 6, 48), (5, 1, 8), (5, 17, 136), (5, 4, 32)]),
        (10, [(6, 4, 32), (7, 5, 40), (6, 16, 128), (6, 6, 48)]),
        (12, [(7, 2, 16), (7, 2, 16), (7, 4, 32), (7, 2, 16)]),
    ];
    let searches = [Start::Center, Start::All]
        .map(|start| [Rule::Greedy, Rule::Knight].map(|rule| (rule, start)));
    for (n, row) in table {
        for (&(rule, start), expected) in searches.as_flattened().iter().zip(row) {
            let found = Rings::new(n).rule(rule).start(start).run(&Runner::new()).unwrap();
            assert_eq!(
                (found.length, found.classes.len(), found.solutions()),
                expected,
                "{n} {rule} {start}"
            );
        }
    }
    for (rule, start, expected) in [
        (Rule::Greedy, Start::Center, [20, 72, 64]),
        (Rule::Greedy, Start::All, [312, 944, 576]),
        (Rule::Knight, Start::All, [96, 88, 32]),
    ] {
        let found = Rings::new(8).rule(rule).start(start).run(&Runner::new()).unwrap();
        let of_length = |length| {
            found.by_start.iter().filter_map(|start| start.lengths.get(&length)).sum::<u128>()
        };
        assert_eq!(found.sequences, expected.iter().sum::<u128>());
        assert_eq!([5, 6, 7].map(of_length), expected);
    }
    let knight = Rings::new(8).rule(Rule::Knight).start(Start::Center);
    assert_eq!(knight.run(&Runner::new()).unwrap().sequences, 4);
}

#[test]
fn a_control_number_follows_the_ring() {
    for n in Rings::SIZES {
        let controls = Rings::new(n).view(&[]).unwrap().controls;
        for cell in Rings::new(n).starting_cells().unwrap() {
            assert_eq!(
                controls[cell.row as usize][cell.column as usize],
                Some(3 * n + 2 * cell.ring(n) - 4)
            );
        }
    }
}

#[test]
fn any_search_agrees_with_the_plain_one() {
    let outcome = seeded(60).run(
        &(1..=11u32, any::<bool>(), 0..4, any::<[u32; 2]>()),
        |(n, knight, kind, [a, b])| {
            let rule = if knight { Rule::Knight } else { Rule::Greedy };
            let cell = Cell { row: a % n, column: b % n };
            let start = [Start::All, Start::Center, Start::Ring(cell.ring(n)), Start::Cell(cell)]
                [kind as usize];
            let (rings, mut expected) = (Rings::new(n).rule(rule).start(start), Vec::new());
            for cell in rings.starting_cells().unwrap() {
                plain(n, rule, &mut vec![cell], &mut expected);
            }

            let mut listed = Vec::new();
            let list = |steps: &[Step]| {
                assert_eq!(steps.iter().map(|step| step.control).sum::<u32>(), n * n);
                listed.push(Vec::from_iter(steps.iter().map(|step| step.queen)));
                ControlFlow::Continue(())
            };
            rings.sequences(&Runner::new(), list).unwrap();
            prop_assert_eq!(&listed, &expected);

            let found = rings.run(&Runner::new()).unwrap();
            let length = expected.iter().map(Vec::len).min().unwrap();
            let shortest = expected.iter().filter(|queens| queens.len() == length);
            let sets: BTreeSet<_> =
                shortest.flat_map(|queens| Placement::sorted(n, queens.clone()).images()).collect();
            prop_assert_eq!(
                (found.length as usize, found.sequences as usize),
                (length, expected.len())
            );
            prop_assert_eq!(found.sets(), Vec::from_iter(sets));
            for set in found.sets() {
                let order = rings.order_of(&set).unwrap();
                prop_assert_eq!(Placement::sorted(n, order.iter().map(|step| step.queen)), set);
            }
            Ok(())
        },
    );
    outcome.unwrap();
}

#[test]
fn ties_that_outgrow_memory_say_what_to_narrow() {
    let outcome = Rings::new(32).run(&Runner::new().memory_limit(1_000_000));
    assert!(matches!(outcome, Err(Error::Memory(text)) if text.contains("--start")));
}
