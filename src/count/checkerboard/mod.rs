//! The checkerboard split: an exact count that visits no solution.
//!
//! A diagonal has one colour, so queens on black cells and queens on white cells compete only for
//! rows and columns. With B(R, C) the placements on black that fill exactly the rows R and columns
//! C, and W the same for white,
//!
//! ```text
//! Q(n) = sum over R, C of B(R, C) * W(all rows but R, all columns but C)
//! ```
//!
//! Time grows about 5.6 times with each n, against eight to ten for backtracking, and memory is
//! bounded by [`memory::BUDGET`]. Read `docs/checkerboard.md` first: it has the proofs, a worked
//! example, and a glossary of the words used here. `docs/prior-work.md` says whose ideas these are.
//!
//! | modules | job |
//! |---|---|
//! | [`colour_lattice`] | the lines that a colour fills on each of its lattices |
//! | [`term`], [`split`], [`cases`] | the terms of the sum, their weights, and constraints |
//! | [`units`] | numbers the units |
//! | [`placements`], [`strip`] | list the placements on one lattice of a colour |
//! | [`bulk`], [`frontier`], [`descent`] | the kernels, which extend those to the other lattice |
//! | [`extensions`] | lends a kernel to the audits of row groups |
//! | [`kernel`], [`joins`], [`tallies`] | choose and run a kernel, and store B or W |
//! | [`mirror`], [`fold`] | find the tallies that are copies of others |
//! | [`tile`], [`memory`] | fit a unit into a thread's memory |
//! | [`task`], [`job`] | add up B * W over a task, and over a unit |
//! | [`plain`], [`recheck`] | compare terms with plain backtracking |
//! | [`forecast`], [`estimate`] | predict the time: by a cost model, and by timing samples |

pub(super) mod bench;
mod bulk;
mod cases;
mod colour_lattice;
mod descent;
mod estimate;
mod extensions;
mod fold;
mod forecast;
mod frontier;
mod job;
mod joins;
mod kernel;
mod memory;
mod mirror;
mod placements;
mod plain;
mod recheck;
mod split;
mod strip;
mod tallies;
mod task;
mod term;
#[cfg(test)]
mod tests;
mod tile;
mod units;

pub(super) use extensions::Extensions;
pub(crate) use forecast::rough_seconds;
pub(crate) use job::Checkerboard;
pub(crate) use split::WEIGHT_SCALE;
pub(crate) use units::BandNumbering;
