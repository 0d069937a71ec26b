//! The sparse kernel, for joins in which most queries match no lane. It visits each match.
//!
//! Whether a query matches cannot be predicted, so no step branches on it. Each pass writes every
//! candidate to a queue, and moves the queue's end only past the good ones:
//!
//! 1. keep the queries that match any lane;
//! 2. keep the non-zero 64-bit words of their matches;
//! 3. tally one bit of each word, and keep the words that have more, until none is left.

use super::{
    index::LANES,
    queries::{LABEL_SHIFT, window},
    sieve::{Join, Meet, Sieve, Tables},
    tallies::Tallies,
};
use crate::{
    Result,
    simd::{Vectors, vectorised},
};

/// Queries are taken this many at a time, which bounds the queues.
const ROUND: usize = 256;
const QUEUE: usize = 8 * ROUND;

/// A worker's scratch for the sparse kernel.
pub(super) struct Queues {
    hits: [u64; ROUND],
    words: [u64; QUEUE],
    /// For each word: its query's label times [`LANES`], plus its first lane.
    tags: [u32; QUEUE],
    /// The tallies to raise. They get a loop of their own, so that their cache misses overlap.
    places: [u32; QUEUE],
}

impl Queues {
    pub fn new() -> Box<Self> {
        Box::new(Self { hits: [0; ROUND], words: [0; QUEUE], tags: [0; QUEUE], places: [0; QUEUE] })
    }
}

/// Adds the matches of the queries with the first `labels` labels to `tallies`.
pub(super) fn join<S: Vectors>(
    simd: S,
    join: Join,
    labels: usize,
    (sieve, queues): (&mut Sieve, &mut Queues),
    tallies: &mut Tallies,
) -> Result<()> {
    sieve.walk(simd, join, join.queries.with_labels(0..labels), &mut Sparse { queues, tallies })
}

struct Sparse<'a> {
    queues: &'a mut Queues,
    tallies: &'a mut Tallies,
}

impl Meet for Sparse<'_> {
    fn meet<S: Vectors, const PAIRS: usize>(
        &mut self,
        simd: S,
        tables: &Tables,
        owners: &[u32],
        codes: &[u64],
    ) {
        let Queues { hits, words, tags, places } = &mut *self.queues;
        let (stride, tallies) = (self.tallies.stride as u32, self.tallies.all_mut());
        vectorised!(simd, {
            let mut rows = [0; LANES];
            rows.iter_mut().zip(owners).for_each(|(row, owner)| *row = owner * stride);
            for round in codes.chunks(ROUND) {
                let mut hit = 0;
                for &code in round {
                    hits[hit % ROUND] = code;
                    hit += usize::from(!simd.is_zero(tables.matches::<S, PAIRS>(simd, code)));
                }
                let mut queued = 0;
                for &code in &hits[..hit] {
                    let lanes = tables.matches::<S, PAIRS>(simd, code);
                    let tag = (code >> LABEL_SHIFT) as u32 * LANES as u32;
                    queued +=
                        simd.keep_nonzero(lanes, tag, window(words, queued), window(tags, queued));
                }
                while queued > 0 {
                    let mut left = 0;
                    for (i, place) in places[..queued].iter_mut().enumerate() {
                        let (word, tag) = (words[i], tags[i]);
                        let at = tag + word.trailing_zeros();
                        *place = rows[at as usize % LANES] + at / LANES as u32;
                        let rest = word & (word - 1);
                        (words[left % QUEUE], tags[left % QUEUE]) = (rest, tag);
                        left += usize::from(rest != 0);
                    }
                    for &place in &places[..queued] {
                        let tally = &mut tallies[place as usize];
                        *tally = tally.saturating_add(1);
                    }
                    queued = left;
                }
            }
        })
    }
}
