//! Checks a file of partial sums of Q(n), as Webb's pnqueens writes them.
//!
//! Each solution has one set of rows whose queens are black, so the counts of all the sets add up
//! to Q(n). Mirror images of a set have its count. The file therefore has one line for each *class*
//! of sets, whose *weight* is the size of the class:
//!
//! ```text
//! n,rowset_hex,weight,count
//! 7,00000016,2,4
//! ```
//!
//! [`RowSetFile::read`] goes through such a file once. It adds up the total, checks the weights,
//! finds repeated and missing classes, and draws a sample, which [`recount`] then computes anew.
//! Beyond the sample it holds one bit for each balanced set: 10 MB at n = 29.

mod classes;
mod file;
mod read;
mod recount;
mod rows;
mod sample;
#[cfg(test)]
mod tests;

pub use file::{Fault, RowSetFile};
pub use read::PartialSum;
pub use recount::{Recount, recount, rough_seconds};
