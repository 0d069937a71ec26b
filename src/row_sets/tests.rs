//! Row sets against the plain list of solutions.

use super::{
    RowSetFile,
    classes::{Class, Coverage},
    recount,
};
use crate::{
    Cell, Constraints, Count, Error, List, Method, Placement, RowSet, Runner, Turn, oeis::Verdict,
    solutions,
};
use std::{collections::BTreeMap, ops::ControlFlow};

fn all_sets(n: u32) -> impl Iterator<Item = RowSet> {
    (0..1 << n).map(move |mask| RowSet::new(n, mask).unwrap())
}

/// The solutions, by the masks of their black rows.
fn by_black_rows(n: u32) -> BTreeMap<u64, Vec<Placement>> {
    let mut sorted = BTreeMap::<_, Vec<_>>::new();
    for solution in solutions(n).unwrap() {
        let black = solution.cells().iter().filter(|it| (it.row + it.column) % 2 == 0);
        sorted.entry(black.map(|it| 1 << it.row).sum()).or_default().push(solution);
    }
    sorted
}

fn count(n: u32, method: Method, constraints: &Constraints) -> usize {
    let answer = Count::new(n).method(method).under(constraints.clone()).run(&Runner::new());
    answer.unwrap().solutions().unwrap() as usize
}

/// The lines of a complete file.
fn lines(n: u32) -> Vec<String> {
    let sorted = by_black_rows(n);
    let leaders = all_sets(n).filter(|&it| it.is_balanced() && Class::of(it).leader == it);
    let line = |rows: RowSet| {
        let count = sorted.get(&rows.mask()).map_or(0, Vec::len);
        format!("{n},{:08x},{},{count}", rows.mask(), Class::of(rows).weight)
    };
    leaders.map(line).collect()
}

fn read(lines: &[String], sample: u64, seed: u64) -> RowSetFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, lines.join("\r\n")).unwrap();
    RowSetFile::read(&file, sample, seed).unwrap()
}

#[test]
fn every_method_counts_each_row_set_as_the_list_has_it() {
    for n in 0..=9 {
        let sorted = by_black_rows(n);
        for method in Method::all().filter(|&it| it != Method::RowGroups).chain([Method::Auto]) {
            let mut total = 0;
            for rows in all_sets(n) {
                let counted = count(n, method, &Constraints::new().black_rows(rows));
                let expected = sorted.get(&rows.mask()).map_or(0, Vec::len);
                assert_eq!(counted, expected, "{method}: {rows}");
                total += counted as u128;
            }
            assert_eq!(total, crate::count(n).unwrap());
        }
    }
}

#[test]
fn black_rows_combine_with_the_other_constraints() {
    let mut random = fastrand::Rng::with_seed(1);
    for n in [11, 12] {
        let sorted = by_black_rows(n);
        for _ in 0..20 {
            let (&mask, all) = random.choice(&sorted).unwrap();
            let given = Constraints::new().black_rows(RowSet::new(n, mask).unwrap());
            let square = Cell { row: random.u32(..n), column: random.u32(..n) };
            let has = |solution: &Placement, cell| solution.cells().contains(&cell);
            let turned = |it: &Cell| Cell { row: n - 1 - it.row, column: n - 1 - it.column };
            let with_queen = all.iter().filter(|it| has(it, square)).count();
            let symmetric = all.iter().filter(|it| it.cells().iter().all(|c| has(it, turned(c))));
            for (constraints, expected) in [
                (given.clone().fix(square), with_queen),
                (given.clone().block(square), all.len() - with_queen),
                (given.clone().symmetry(Turn::Half), symmetric.count()),
            ] {
                for method in Method::all().filter(|&it| it != Method::RowGroups) {
                    assert_eq!(count(n, method, &constraints), expected, "{constraints:?}");
                }
            }
            let mut listed = Vec::new();
            let keep = |columns: &[u8]| {
                listed.push(Placement::from_columns(columns));
                ControlFlow::Continue(())
            };
            List::new(n).run_under(&given, &Runner::new(), keep).unwrap();
            assert_eq!(&listed, all);
        }
    }
}

#[test]
fn the_rows_of_another_board_are_refused() {
    let given = Constraints::new().black_rows(RowSet::new(8, 0x0f).unwrap());
    assert!(matches!(Count::new(9).under(given).check(), Err(Error::Invalid(_))));
}

#[test]
fn the_classes_cover_each_balanced_set_once() {
    for n in 0..=14 {
        let (mut coverage, mut balanced) = (Coverage::new(n), 0);
        for rows in all_sets(n).filter(|rows| rows.is_balanced()) {
            let class = Class::of(rows);
            assert_eq!(coverage.insert(&class), class.leader == rows, "{rows}");
            balanced += 1;
        }
        assert_eq!((coverage.all, coverage.covered), (balanced, balanced));
    }
}

#[test]
fn a_complete_file_adds_up_to_the_reference_and_is_recounted_in_order() {
    for n in 0..=11 {
        let file = read(&lines(n), u64::MAX, 1);
        assert_eq!(file.verdict(), Some(Verdict::Match), "{file:?}");
        let mut agreeing = Vec::new();
        let keep = |one: super::Recount| {
            agreeing.extend(one.agrees().then_some(one.sum.line));
            Ok::<_, Error>(())
        };
        recount(&file.sample, &Runner::new().up_to_threads(3), keep).unwrap();
        assert_eq!(agreeing, Vec::from_iter(1..=file.lines));
    }
}

#[test]
fn a_sample_depends_on_the_seed_and_not_on_the_order_of_the_lines() {
    let drawn = |lines: &[String], size, seed| {
        let mut sets = Vec::from_iter(read(lines, size, seed).sample.iter().map(|sum| sum.rows));
        sets.sort();
        sets
    };
    let mut lines = lines(11);
    let (few, more) = (drawn(&lines, 5, 1), drawn(&lines, 20, 1));
    assert_eq!((few.len(), more.len()), (5, 20));
    assert!(few.iter().all(|rows| more.contains(rows)));
    assert_ne!(drawn(&lines, 5, 2), few);
    fastrand::Rng::with_seed(1).shuffle(&mut lines);
    assert_eq!(drawn(&lines, 5, 1), few);
}
