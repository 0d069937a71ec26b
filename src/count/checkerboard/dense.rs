//! The dense kernel, for joins in which many pairs match. It counts them without visiting them.
//!
//! ```text
//! for each block, for each query:
//!     counts[query's label] += popcount of each byte of (lanes that match the query)
//! for each block, for each byte and label:
//!     tallies[byte's owner][label] += counts[label][byte]
//! ```
//!
//! 1. Labels are taken a few hundred at a time, so `counts` shares the first cache with the tables.
//! 2. A count is one byte. If one saturates, the block is met again with each half of the queries.
//! 3. The counts are transposed before they are added, so that a byte's labels are side by side.
//!
//! The first loop is bound by vector loads. The second costs as much as five queries a label.

use super::{
    index::BYTES,
    queries::LABEL_SHIFT,
    sieve::{Join, Meet, Sieve, Tables},
    tallies::Tallies,
};
use crate::{
    Result,
    simd::{Bits, Vectors, transpose, vectorised},
};
use bytemuck::{Zeroable, cast_ref, cast_slice_mut};
use std::ops::Range;

const SLOTS: usize = 256;
/// Labels are transposed this many at a time.
const GROUP: usize = 16;

/// A worker's scratch for the dense kernel.
pub(super) struct Counts {
    /// By label modulo [`SLOTS`], a count for each byte of the block. All zero between blocks.
    by_label: [Bits; SLOTS],
    /// For each group of labels: part `p` of vector `i` is the group's counts for byte `16p + i`.
    by_byte: [[Bits; GROUP]; SLOTS / GROUP],
}

impl Counts {
    pub fn new() -> Box<Self> {
        Box::new(Self { by_label: Zeroable::zeroed(), by_byte: Zeroable::zeroed() })
    }
}

/// Adds the matches of the queries with the first `labels` labels to `tallies`.
pub(super) fn join<S: Vectors>(
    simd: S,
    join: Join,
    labels: usize,
    (sieve, counts): (&mut Sieve, &mut Counts),
    tallies: &mut Tallies,
) -> Result<()> {
    for first in (0..labels).step_by(SLOTS) {
        let labels = first..labels.min(first + SLOTS);
        let batch = join.queries.with_labels(labels.clone());
        let groups = labels.start / GROUP..labels.end.div_ceil(GROUP);
        sieve.walk(simd, join, batch, &mut Dense { counts, tallies, groups })?;
    }
    Ok(())
}

struct Dense<'a> {
    counts: &'a mut Counts,
    tallies: &'a mut Tallies,
    groups: Range<usize>,
}

impl Meet for Dense<'_> {
    fn meet<S: Vectors, const PAIRS: usize>(
        &mut self,
        simd: S,
        tables: &Tables,
        owners: &[u32],
        codes: &[u64],
    ) {
        count::<S, PAIRS>(simd, tables, codes, &mut self.counts.by_label);
        if self.turn(simd) < u8::MAX {
            return self.add_to_tallies(simd, owners);
        }
        let (first, second) = codes.split_at(codes.len() / 2);
        self.meet::<S, PAIRS>(simd, tables, owners, first);
        self.meet::<S, PAIRS>(simd, tables, owners, second);
    }
}

/// Sums each run of queries with one label in a register.
fn count<S: Vectors, const PAIRS: usize>(
    simd: S,
    tables: &Tables,
    codes: &[u64],
    counts: &mut [Bits; SLOTS],
) {
    vectorised!(simd, {
        let slot_of = |code: u64| (code >> LABEL_SHIFT) as usize % SLOTS;
        let mut codes = codes.iter().copied();
        let Some(mut code) = codes.next() else { return };
        loop {
            let (slot, mut sums) = (slot_of(code), Zeroable::zeroed());
            while slot_of(code) == slot {
                sums = simd.add_ones(sums, tables.matches::<S, PAIRS>(simd, code));
                let Some(next) = codes.next() else { return simd.store(sums, &mut counts[slot]) };
                code = next;
            }
            simd.store(sums, &mut counts[slot]);
        }
    })
}

impl Dense<'_> {
    /// Moves the counts from `by_label` to `by_byte`, and returns the largest.
    fn turn<S: Vectors>(&mut self, simd: S) -> u8 {
        let Counts { by_label, by_byte } = &mut *self.counts;
        let groups = &mut by_label.as_chunks_mut::<GROUP>().0[..self.groups.len()];
        vectorised!(simd, {
            let mut largest = Zeroable::zeroed();
            for (group, turned) in groups.iter_mut().zip(by_byte) {
                let mut rows = [largest; GROUP];
                for (row, counts) in rows.iter_mut().zip(group) {
                    *row = simd.load(counts);
                    largest = simd.max_bytes(largest, *row);
                    simd.store(Zeroable::zeroed(), counts);
                }
                transpose::<S, GROUP, 1>(simd, &mut rows);
                for (row, turned) in rows.iter().zip(turned) {
                    simd.store(*row, turned);
                }
            }
            cast_ref::<_, [u8; BYTES]>(&largest).iter().fold(0, |a, &b| a.max(b))
        })
    }

    fn add_to_tallies<S: Vectors>(&mut self, simd: S, owners: &[u32]) {
        let (stride, groups) = (self.tallies.stride / GROUP, self.groups.clone());
        let tallies: &mut [[u16; GROUP]] = cast_slice_mut(self.tallies.all_mut());
        let by_byte = &self.counts.by_byte;
        vectorised!(simd, {
            for (byte, &owner) in owners[..BYTES].iter().enumerate() {
                let row = &mut tallies[owner as usize * stride + groups.start..][..groups.len()];
                for (tallies, turned) in row.iter_mut().zip(by_byte) {
                    let parts: &[[u8; GROUP]; 4] = cast_ref(&turned[byte % GROUP]);
                    *tallies = simd.add_widened(*tallies, parts[byte / GROUP]);
                }
            }
        })
    }
}
