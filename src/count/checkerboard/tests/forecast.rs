//! The forecast of a count's time under constraints, and the choice of a method that rests on it.

use crate::{
    Cell, Constraints, Count, Problem, Question, Runner,
    count::{
        Squares,
        checkerboard::{
            cases::Cases,
            forecast::{ColourWork, IDLE_OVER_BUSY, rough_seconds},
            units::{BandNumbering::WholeBands, UnitLayout},
        },
        colours::{Colour, possible_splits},
    },
};

fn allowing(n: usize, mut is_allowed: impl FnMut(usize, usize) -> bool) -> Constraints {
    let blocked = (0..n * n).filter(|i| !is_allowed(i / n, i % n));
    blocked.map(|i| Cell::at(i / n, i % n)).fold(Constraints::new(), Constraints::block)
}

/// Lines 0 and 1 may take only black squares, lines 2 and 3 only white ones, and so on.
fn has_the_colour_of(line: usize, row: usize, column: usize) -> bool {
    (row + column) % 2 == line / 2 % 2
}

fn rows_confined(n: usize) -> Constraints {
    allowing(n, |row, column| has_the_colour_of(row, row, column))
}

fn blocked_at_random(n: usize, percent: u32) -> Constraints {
    let mut state = 1u32;
    allowing(n, |_, _| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 16) % 100 >= percent
    })
}

fn question(n: usize, constraints: Constraints) -> Question {
    Question::new(Problem::Constrained(constraints), n as u32)
}

#[test]
fn the_forecast_has_as_many_terms_as_the_units() {
    for (n, percent) in (4..=17).flat_map(|n| [0, 50, 65, 80].map(|percent| (n, percent))) {
        let question = question(n, blocked_at_random(n, percent));
        let terms: usize =
            UnitLayout::new(&question, WholeBands).bands().map(|it| it.terms()).sum();
        let cases = Cases::one(Squares::of(&question));
        for colour in Colour::BOTH {
            let of_split = |k| ColourWork::new(&cases, k, colour).terms().round() as usize;
            assert_eq!(possible_splits(n).map(of_split).sum::<usize>(), terms, "n = {n}");
        }
    }
}

/// The times are CPU seconds on the machine that the costs were fitted on. These counts were not
/// part of that fit.
#[test]
fn the_forecast_is_within_a_factor_of_three_of_measured_times() {
    let knight_line = |queens| (0..queens).map(|row| Cell::at(row, 2 * row + 1));
    for (n, constraints, measured) in [
        (29, rows_confined(29), 19.2),
        (22, allowing(22, |row, column| has_the_colour_of(column, row, column)), 2.8),
        (18, blocked_at_random(18, 10), 2.1),
        (20, blocked_at_random(20, 60), 12.2),
        (19, allowing(19, |row, column| row.abs_diff(column) <= 8), 4.0),
        (18, allowing(18, |row, column| (row + column) % 5 != 0), 1.3),
        (26, knight_line(8).fold(Constraints::new(), Constraints::fix), 3.2),
    ] {
        let ratio = rough_seconds(&question(n, constraints)) / (IDLE_OVER_BUSY * measured);
        assert!((1.0 / 3.0..3.0).contains(&ratio), "n = {n}, {measured} s: {ratio}");
    }
}

#[test]
fn auto_takes_the_split_for_confined_rows_and_bitwise_for_few_squares() {
    let method = |n: usize, constraints| {
        let answer = Count::new(n as u32).under(constraints).run(&Runner::new()).unwrap();
        answer.provenance().method.clone()
    };
    assert_eq!(method(20, rows_confined(20)), "checkerboard");
    assert_eq!(method(20, blocked_at_random(20, 70)), "bitwise");
}
