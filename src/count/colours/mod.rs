//! The board as both counts by colour see it: two colours, each of two lattices.
//!
//! `docs/checkerboard.md` has the identity on which those counts rest, and a glossary.

mod backtracking;
mod colour;
mod lattice;
mod lines;
mod pair;
mod splits;

pub(super) use backtracking::plain_tallies;
pub(super) use colour::{ByColour, Colour};
pub(super) use lattice::{Lattice, LatticeRow, MAX_QUEENS};
pub(super) use lines::{Parity, ParityLines};
pub(super) use pair::pair;
pub(super) use splits::{black_lines, possible_splits, queens};
