//! What a solution must meet besides the rules of the game.

use super::RowSet;
use crate::{Cell, Error, Placement, Result};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeSet, fmt};

/// A turn of the board about its centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Turn {
    /// By 180 degrees.
    #[serde(rename = "half-turn")]
    Half,
    /// By 90 degrees.
    #[serde(rename = "quarter-turn")]
    Quarter,
}

/// Given queens, blocked squares, black rows and a symmetry, to be set up and counted under.
///
/// ```
/// use queens::{Cell, Constraints, Count, Runner};
///
/// let corner = Constraints::new().fix(Cell { row: 0, column: 0 });
/// assert_eq!(Count::new(8).under(corner).run(&Runner::new())?.solutions(), Some(4));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(default)]
#[must_use]
pub struct Constraints {
    fixed: Cells,
    blocked: Cells,
    // Left out when unused, because a job's folder is named by a checksum of these keys.
    #[serde(skip_serializing_if = "Option::is_none")]
    black_rows: Option<RowSet>,
    symmetry: Option<Turn>,
}

/// They are written as a placement is.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct Cells(BTreeSet<Cell>);

impl From<Cells> for String {
    fn from(cells: Cells) -> Self {
        Vec::from_iter(cells.0.iter().map(Cell::to_string)).join(" ")
    }
}

impl TryFrom<String> for Cells {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.split_whitespace().map(str::parse).collect::<Result<_>>().map(Self)
    }
}

impl Constraints {
    /// None at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a queen.
    pub fn fix(mut self, cell: Cell) -> Self {
        self.fixed.0.insert(cell);
        self
    }

    /// Keeps queens off a square. They still attack across it.
    pub fn block(mut self, cell: Cell) -> Self {
        self.blocked.0.insert(cell);
        self
    }

    /// Keeps only the solutions whose queens are on black squares in these rows, and on white ones
    /// in all others. The top left square is black.
    pub fn black_rows(self, rows: RowSet) -> Self {
        Self { black_rows: Some(rows), ..self }
    }

    /// Keeps only the solutions that this turn leaves unchanged.
    pub fn symmetry(self, turn: Turn) -> Self {
        Self { symmetry: Some(turn), ..self }
    }

    /// The given queens, row by row.
    pub fn fixed(&self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        self.fixed.0.iter().copied()
    }

    /// The blocked squares, row by row. Black rows block each square of the wrong colour for its row.
    pub fn blocked(&self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        let miscoloured = self.black_rows.into_iter().flat_map(|rows| {
            let n = rows.size();
            let cells = (0..n * n).map(move |i| Cell { row: i / n, column: i % n });
            cells.filter(move |&cell| !rows.allows(cell))
        });
        let all = BTreeSet::from_iter(self.blocked.0.iter().copied().chain(miscoloured));
        Vec::from_iter(all).into_iter()
    }

    /// The turn, if there is one.
    pub fn turn(&self) -> Option<Turn> {
        self.symmetry
    }

    /// The first two given queens that attack each other, and so leave no solution.
    pub fn first_attack(&self) -> Option<(Cell, Cell)> {
        Placement::sorted(0, self.fixed()).first_attack()
    }

    /// Why there is no solution, where that is plain without a search.
    pub fn obstacle(&self) -> Option<String> {
        if let Some((a, b)) = self.first_attack() {
            return Some(format!("the given queens {a} and {b} attack each other"));
        }
        let rows = self.black_rows?;
        if let Some(queen) = self.fixed().find(|&queen| !rows.allows(queen)) {
            return Some(format!("the given queen {queen} has the wrong colour for her row"));
        }
        let rule = match rows.size() % 2 {
            0 => "as many odd rows as even ones",
            _ => "one odd row more than even ones",
        };
        (!rows.is_balanced()).then(|| format!("the black rows {rows} do not have {rule}"))
    }

    /// Fails if a square is off the n by n board, or both fixed and blocked, or if the black rows
    /// are those of another board.
    pub fn check(&self, n: u32) -> Result<()> {
        if let Some(rows) = self.black_rows.filter(|rows| rows.size() != n) {
            return Err(Error::Invalid(format!(
                "the black rows {rows} are not for the {n} x {n} board"
            )));
        }
        let refuse = |cell: Cell, why: fmt::Arguments| {
            Err(Error::Invalid(format!("the square {cell} is {why}")))
        };
        if let Some(cell) = self.fixed().chain(self.blocked()).find(|it| it.row.max(it.column) >= n)
        {
            return refuse(cell, format_args!("off the {n} x {n} board"));
        }
        match self.fixed.0.intersection(&self.blocked.0).next() {
            Some(&cell) => refuse(cell, format_args!("both fixed and blocked")),
            None => Ok(()),
        }
    }

    /// Why there are no symmetry classes under them.
    pub(crate) fn no_classes(&self) -> Error {
        let why = match self.names_a_square() {
            true => {
                "the images of a solution need not keep given queens, blocked squares and black rows, so there are no unique ones under those"
            }
            false => {
                "the unique symmetric solutions come with all the unique ones, as half_turn_classes and quarter_turn_classes"
            }
        };
        Error::Invalid(format!("{why}: drop one of the two"))
    }

    pub(crate) fn names_a_square(&self) -> bool {
        !(self.fixed.0.is_empty() && self.blocked.0.is_empty() && self.black_rows.is_none())
    }
}
