//! The two lattices of a colour, and the lines that the colour fills on each.
//!
//! | colour | listed lattice: rows, columns | searched lattice: rows, columns |
//! |---|---|---|
//! | black | Re, Ce | Ro, Co |
//! | white | all but Ro, all but Ce | all but Re, all but Co |
//!
//! A kernel takes the placements on the *listed* lattice, and extends them to the *searched* one.

use super::{
    split::Split,
    term::{RowPair, SetRank},
};
use crate::count::colours::{Colour, Lattice, Parity, ParityLines};
use crate::count::squares::Squares;

/// One colour's lattice on the columns of one parity. Terms are named by black's lines, and this
/// translates those into the lines that its own colour fills.
#[derive(Clone, Copy)]
pub(super) struct ColourLattice<'a> {
    split: &'a Split,
    pub colour: Colour,
    pub lattice: Lattice,
}

impl<'a> ColourLattice<'a> {
    pub fn new(split: &'a Split, colour: Colour, columns: Parity) -> Self {
        Self { split, colour, lattice: Lattice::new(split.n, colour, columns) }
    }

    pub fn within(self, squares: &Squares) -> Self {
        Self { lattice: self.lattice.within(squares), ..self }
    }

    fn lines(self, parity: Parity, rank: SetRank) -> ParityLines {
        self.colour.share(self.split.n, parity, self.split.set(parity, rank))
    }

    pub fn rows(self, task: RowPair<SetRank>) -> ParityLines {
        self.lines(self.lattice.rows, task[self.lattice.rows])
    }

    pub fn columns(self, rank: SetRank) -> ParityLines {
        self.lines(self.lattice.columns, rank)
    }

    pub fn queens(self) -> usize {
        self.columns(SetRank(0)).len()
    }

    /// About how many placements one set of rows and one of columns have.
    pub fn typical_placements(self) -> f64 {
        self.lattice.typical_placements(self.queens())
    }
}
