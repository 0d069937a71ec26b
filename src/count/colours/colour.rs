//! The two colours of the board.

use super::{
    lines::{Parity, ParityLines},
    pair::pair,
};

/// A cell is black if its row and its column have the same parity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::count) enum Colour {
    Black,
    White,
}

pair! {
    /// One value for each colour.
    struct ByColour[Colour] { black: Black, white: White }
}

impl Colour {
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    pub fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    /// A bit for each column in which this row has this colour.
    #[inline]
    pub fn columns_in_row(self, row: usize) -> u64 {
        const EVEN_COLUMNS: u64 = u64::MAX / 3;
        EVEN_COLUMNS << self.crossing(Parity::of(row)).line(0)
    }

    /// The lines of one parity that this colour fills if black fills those in `set`. The same
    /// function leads back.
    pub fn share(self, n: usize, parity: Parity, set: ParityLines) -> ParityLines {
        match self {
            Self::Black => set,
            Self::White => set.complement(parity.lines(n)),
        }
    }

    /// The parity of the columns that meet rows of the given parity in cells of this colour, and
    /// vice versa. For example, white cells in even rows lie in odd columns.
    #[inline(always)]
    pub fn crossing(self, lines: Parity) -> Parity {
        match self {
            Self::Black => lines,
            Self::White => lines.other(),
        }
    }
}
