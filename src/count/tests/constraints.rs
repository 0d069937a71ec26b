//! Counts and listings under constraints, against filtering the plain list.

use crate::{
    Answer, Cell, Constraints, Count, List, Method, Placement, Problem, Question, Runner, Simd,
    Turn, WorkMeter,
    count::{
        Squares,
        prefixes::Prefixes,
        turns::{HalfTurnByColour, Orbits, Symmetric},
    },
    run::CodePath,
    solutions,
    testing::seeded,
};
use fastrand::Rng;
use proptest::prelude::*;
use std::ops::ControlFlow;

fn meets(solution: &Placement, constraints: &Constraints) -> bool {
    let (n, has) = (solution.size(), |cell: Cell| solution.cells().contains(&cell));
    let turned = |cell: &Cell| match constraints.turn() {
        Some(Turn::Half) => Cell { row: n - 1 - cell.row, column: n - 1 - cell.column },
        Some(Turn::Quarter) => Cell { row: cell.column, column: n - 1 - cell.row },
        None => *cell,
    };
    constraints.fixed().all(has)
        && !constraints.blocked().any(has)
        && solution.cells().iter().map(turned).all(has)
}

/// Random constraints, most of which some solution meets. The blocked squares have one colour or
/// both.
fn draw(n: u32, all: &[Placement], random: &mut Rng) -> Constraints {
    let turn = [Turn::Half, Turn::Quarter].get(random.usize(..6)).copied();
    let mut constraints = turn.into_iter().fold(Constraints::new(), Constraints::symmetry);
    let model = random
        .choice(Vec::from_iter(all.iter().filter(|it| meets(it, &constraints))))
        .filter(|_| random.u8(..5) > 0);
    let any = |random: &mut Rng| Cell { row: random.u32(..n), column: random.u32(..n) };
    for _ in 0..random.u32(..4) {
        constraints =
            constraints.fix(model.map_or(any(random), |it| it.cells()[random.usize(..n as usize)]));
    }
    let spared = random.u32(..3);
    for _ in 0..[0, 1, 3, n, 4 * n][random.usize(..5)] {
        let cell = any(random);
        let is_needed = constraints.fixed().any(|it| it == cell)
            || model.is_some_and(|it| it.cells().contains(&cell));
        if !is_needed && (cell.row + cell.column) % 2 != spared {
            constraints = constraints.block(cell);
        }
    }
    constraints
}

fn listed(list: List, constraints: &Constraints) -> Vec<Placement> {
    let mut found = Vec::new();
    let keep = |columns: &[u8]| {
        found.push(Placement::from_columns(columns));
        ControlFlow::Continue(())
    };
    list.run_under(constraints, &Runner::new(), keep).map(|()| found).unwrap()
}

#[test]
fn every_method_agrees_with_filtering_the_plain_list() {
    let all = Vec::from_iter((0..=12).map(|n| Vec::from_iter(solutions(n).unwrap())));
    let outcome = seeded(250).run(&(1..=12u32, any::<u64>()), |(n, seed)| {
        let (all, mut random) = (&all[n as usize], Rng::with_seed(seed));
        let constraints = draw(n, all, &mut random);
        let expected = Vec::from_iter(all.iter().filter(|it| meets(it, &constraints)).cloned());
        let runner = Runner::new().simd(random.choice(Vec::from_iter(Simd::available())).unwrap());
        for method in Method::all().filter(|&it| it != Method::RowGroups).chain([Method::Auto]) {
            let answer =
                Count::new(n).method(method).under(constraints.clone()).run(&runner).unwrap();
            prop_assert_eq!(
                answer.solutions(),
                Some(expected.len() as u128),
                "{}, {:?}",
                method,
                constraints
            );
            if method != Method::Checkerboard {
                prop_assert_eq!(&listed(List::new(n).method(method), &constraints), &expected);
            }
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn the_split_agrees_with_bitwise_on_large_boards_with_many_given_queens() {
    let mut random = Rng::with_seed(15);
    for n in 14..=32u32 {
        // These queens, a knight's move apart, are a solution unless n is 2 or 3 modulo 6. So any
        // of them can be completed.
        let line = (0..n).map(|row| Cell {
            row,
            column: if row < n / 2 { 2 * row + 1 } else { 2 * (row - n / 2) },
        });
        let mut given = Constraints::new();
        for queen in random.choose_multiple(line, n as usize) {
            if given.fixed().len() + 11 < n as usize
                && given.fixed().all(|other| !other.controls(queen))
            {
                given = given.fix(queen);
            }
        }
        let by = |method| {
            Count::new(n)
                .method(method)
                .under(given.clone())
                .run(&Runner::new())
                .unwrap()
                .solutions()
        };
        assert_eq!(by(Method::Checkerboard), by(Method::Bitwise), "{given:?}");
        assert!(by(Method::Bitwise) > Some(0) || [2, 3].contains(&(n % 6)), "{given:?}");
    }
}

#[test]
fn auto_leaves_the_split_where_many_queens_are_given() {
    let method = |queens: u32| {
        let given = (0..queens).map(|row| Cell { row, column: 2 * row });
        let search = Count::new(16).under(given.fold(Constraints::new(), Constraints::fix));
        search.run(&Runner::new()).unwrap().provenance().method.clone()
    };
    assert_eq!([method(1), method(6)], ["checkerboard", "bitwise"]);
}

#[test]
fn the_first_row_agrees_with_the_plain_list_by_every_method() {
    for n in 1..=13 {
        let mut expected = vec![0; n as usize];
        solutions(n).unwrap().for_each(|it| expected[it.cells()[0].column as usize] += 1);
        for method in Method::all()
            .filter(|&it| it == Method::Checkerboard || n <= 10 && it != Method::RowGroups)
        {
            let Answer::FirstRow(row) =
                Count::new(n).method(method).by_first_row().run(&Runner::new()).unwrap()
            else {
                panic!("another answer")
            };
            assert_eq!(row.solutions, expected, "n = {n}, {method}");
        }
    }
}

#[test]
fn the_half_turn_by_colour_agrees_with_backtracking_and_on_each_unit_with_its_audit() {
    for n in 0..=19 {
        let orbits = || Orbits::new(&Squares::all(n), Turn::Half);
        let units = |code_path| {
            Runner::new().collect(&HalfTurnByColour { orbits: orbits(), code_path }).unwrap()
        };
        assert_eq!(units(CodePath::Run), units(CodePath::Audit));
        let plain = Runner::new().collect(&Symmetric::new(orbits(), CodePath::Run)).unwrap();
        assert_eq!(units(CodePath::Run).iter().sum::<u128>(), plain.iter().sum(), "n = {n}");
    }
}

#[test]
fn a_quarter_turn_counts_what_it_lists_on_boards_past_32() {
    let turn = || Constraints::new().symmetry(Turn::Quarter);
    let count = |n, constraints| {
        Count::new(n).under(constraints).run(&Runner::new()).unwrap().solutions().unwrap()
    };
    assert_eq!(count(25, turn()), listed(List::new(25), &turn()).len() as u128);
    // A blocked square stops the halving, and no solution has a queen in the corner.
    assert_eq!(count(33, turn()), count(33, turn().block(Cell::at(0, 0))));
    assert_eq!((count(62, turn()), listed(List::new(63), &turn())), (0, vec![]));
    let mut first = None;
    let keep = |columns: &[u8]| {
        first = Some(Placement::from_columns(columns));
        ControlFlow::Break(())
    };
    List::new(40).run_under(&turn(), &Runner::new(), keep).unwrap();
    assert!(first.is_some_and(|it| it.is_solution() && meets(&it, &turn())));
}

#[test]
fn nodes_are_the_prefixes_of_every_length() {
    for n in 0..=11 {
        let prefixes = || (1..=n).flat_map(|rows| Prefixes::new(&Squares::all(n), &[], rows));
        let halved = prefixes()
            .filter(|it| it.iter().copied().le(it.iter().map(|column| n as u8 - 1 - column)));
        let nodes = |count: Count| WorkMeter::default().work(&count, &Runner::new()).unwrap().nodes;
        let count = Count::new(n as u32).method(Method::Bitwise);
        assert_eq!(nodes(count.mirror(false)), Some(prefixes().count() as u128), "n = {n}");
        assert_eq!(nodes(count), Some(halved.count() as u128), "n = {n}");
    }
}

#[test]
fn the_name_of_a_job_depends_on_its_constraints_and_not_on_their_order() {
    let [a, b] = [Cell::at(0, 0), Cell::at(1, 4)];
    let name = |constraints| Question::new(Problem::under(constraints), 8).to_string();
    assert_eq!(
        name(Constraints::new().fix(a).fix(b)),
        name(Constraints::new().fix(b).fix(a).fix(b))
    );
    assert_ne!(name(Constraints::new().fix(a).fix(b)), name(Constraints::new().fix(a).block(b)));
    assert_eq!(name(Constraints::new()), "n-queens-8");
}
