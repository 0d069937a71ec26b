//! The exact search for the sets of k queens that dominate a board.
//!
//! It first decides which *lines* (rows, columns and diagonals) hold queens, and places the queens
//! last. There are three stages:
//!
//! 1. [`branch_and_bound`] decides for each row and column whether it is empty or occupied. It
//!    prunes by a Lagrangian [`relaxation`] and by [`symmetry`]. Nearly all the time of a
//!    refutation goes here.
//! 2. At a [`leaf`] of that tree, every row and column is decided. The search then lists the sets
//!    of diagonals that cover the remaining cells.
//! 3. It matches the four sets of lines into queens.
//!
//! [`job`](mod@job) cuts the tree into [`units`] for the runner. With a certificate, each unit also
//! writes its [`proof`].
//!
//! The time grows about eightfold with each unit of the *slack*, which on a square is 2k - n. `docs/domination-search.md`
//! proves that no step loses a set, and has a worked example and a glossary.

mod bit_set;
mod branch_and_bound;
mod branching_rule;
mod classes;
mod decided_node;
mod estimate;
mod family;
mod job;
mod lane_batch;
mod leaf;
mod node;
mod proof;
mod puzzle;
mod relaxation;
mod symmetry;
#[cfg(test)]
mod tests;
mod tuning;
mod unit_context;
mod units;
mod width;

pub(crate) use classes::Classes;
pub(crate) use estimate::rough_seconds;
pub(crate) use job::{grain_in, job, proving};
pub(crate) use puzzle::{Goal, Puzzle};
pub(crate) use units::{Grain, Numbering};
