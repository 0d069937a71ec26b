//! What constraints do to the sum.
//!
//! A *case* is one set of allowed squares. It removes placements from the lattices. It also removes
//! each term in which a colour would fill a line where it has no allowed square.
//!
//! An ordinary count has one case. A count by the first row has one for each column of that row's
//! queen. The cases in which she is white differ only on white squares, so they share the tallies
//! of black; and likewise with the colours swapped.

use crate::count::colours::{ByColour, Colour, Parity, ParityLines};
use crate::{Cell, Constraints, board::ones, count::squares::Squares};

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Rows,
    Columns,
}

/// Which of the rows, or columns, of one parity a colour can fill in a solution.
#[derive(Clone, Copy)]
pub(super) struct LineChoices {
    /// The lines in which the other colour has no allowed square.
    pub required: ParityLines,
    /// The lines in which this colour has one.
    pub permitted: ParityLines,
}

impl LineChoices {
    pub fn allow(self, set: ParityLines) -> bool {
        self.required.is_within(set) && set.is_within(self.permitted)
    }
}

pub(super) struct Cases {
    n: usize,
    /// For each colour, the allowed squares of each case. A colour whose tallies are the same in
    /// all cases has a single entry.
    pub squares: ByColour<Vec<Squares>>,
    /// For each case, the columns of the first row that its solutions count for.
    pub columns: Vec<Vec<usize>>,
    /// For each direction, the lines in which each colour has a square.
    lines: [ByColour<u64>; 2],
    /// Whether a colour may use each of its squares where one of its rows crosses one of its
    /// columns. Only then do the two mirrors keep its tallies.
    pub is_free: ByColour<bool>,
}

impl Cases {
    pub fn one(squares: Squares) -> Self {
        Self::new(squares, ByColour::from_fn(|_| vec![squares]), vec![vec![0]])
    }

    /// The cases of a count by the first row, in one group for each colour of that row's queen.
    ///
    /// Of two columns that are mirror images only one gets a case. On an even board we take the odd
    /// columns, whose squares in row 0 are all white.
    pub fn by_first_row(n: usize) -> Vec<Self> {
        let is_counted =
            |&column: &usize| if n.is_multiple_of(2) { column % 2 == 1 } else { 2 * column < n };
        let of_colour = |colour: Colour| {
            let has_colour = |&column: &usize| Parity::of(column) == colour.crossing(Parity::Even);
            let columns = Vec::from_iter((0..n).filter(is_counted).filter(has_colour));
            let given =
                |&column: &usize| Squares::under(n, &Constraints::new().fix(Cell::at(0, column)));
            let each = Vec::from_iter(columns.iter().map(given));
            let any = each.iter().copied().reduce(|any, squares| any.or(&squares))?;
            let images = |&column: &usize| match n - 1 - column {
                image if image == column => vec![column],
                image => vec![column, image],
            };
            let squares =
                ByColour::from_fn(|it| if it == colour { each.clone() } else { vec![any] });
            Some(Self::new(any, squares, columns.iter().map(images).collect()))
        };
        Colour::BOTH.into_iter().filter_map(of_colour).collect()
    }

    /// `any` holds the squares that some case allows.
    fn new(any: Squares, squares: ByColour<Vec<Squares>>, columns: Vec<Vec<usize>>) -> Self {
        let in_row = |squares: &Squares, colour: Colour, row| {
            squares.in_row(row) & colour.columns_in_row(row)
        };
        let [mut rows, mut all_columns] = [ByColour::<u64>::default(); 2];
        for colour in Colour::BOTH {
            for row in 0..any.n {
                rows[colour] |= u64::from(in_row(&any, colour, row) != 0) << row;
                all_columns[colour] |= in_row(&any, colour, row);
            }
        }
        let is_free = ByColour::from_fn(|colour| {
            ones(rows[colour]).all(|row| {
                let crossings = all_columns[colour] & colour.columns_in_row(row);
                squares[colour].iter().all(|it| crossings & !it.in_row(row) == 0)
            })
        });
        Self { n: any.n, squares, columns, lines: [rows, all_columns], is_free }
    }

    pub fn choices(&self, colour: Colour, direction: Direction, parity: Parity) -> LineChoices {
        let having_a_square = |colour| -> ParityLines {
            let lines = self.lines[direction as usize][colour];
            (0..parity.lines(self.n)).filter(|&at| lines >> parity.line(at) & 1 == 1).collect()
        };
        LineChoices {
            required: having_a_square(colour.other()).complement(parity.lines(self.n)),
            permitted: having_a_square(colour),
        }
    }

    /// The index of a case's entry in `squares[colour]`.
    pub fn variant(&self, colour: Colour, case: usize) -> usize {
        case % self.squares[colour].len()
    }
}
