//! Adds the queens of two rows to the placements of a level, for one column set at a time.
//!
//! ```text
//! for each two columns of the set:
//!     take the level's list on the other columns
//!     AND the bits of its placements that leave the two queens' cells free, either way round
//!     queue the words that are not zero
//! take the bits out of the queued words, eight words at a time
//! for each bit: add the two queens to its placement
//! ```
//!
//! Only about one pair of cells in thirty is free, and one AND tries 256. So the time goes with the
//! placements that are made, and the level between the two rows is never made at all.

use super::level::{BLOCK, Block, CAPACITY, INDEX_SHIFT, Level, List, MOST_BLOCKS, PADDING, Span};
use crate::{
    board::ones,
    count::colours::{LatticeRow, ParityLines},
    simd::{BitSets, TRANSPOSED, Vectors, window},
};

use bytemuck::Zeroable;
use std::array::from_fn;

/// The lowest byte of a tag, which names the columns of the queens to add.
const fn column_code(first: usize, second: usize) -> usize {
    first % 16 * 16 + second % 16
}

/// By the code of two columns, the tag of the lowest bit of each word of a level's first block.
static FIRST_TAGS: [[i32; 8]; 256] = {
    let (mut tags, mut i) = ([[0; 8]; 256], 0);
    while i < 256 * 8 {
        let (code, word) = (i / 8, i % 8);
        let columns = if word % 2 == 0 { code } else { column_code(code, code / 16) };
        tags[code][word] = ((word / 2 * TRANSPOSED) << INDEX_SHIFT | columns) as i32;
        i += 1;
    }
    tags
};

/// One or two rows to fill.
pub(super) struct Step<'a> {
    /// A single row is here twice.
    pub rows: [LatticeRow; 2],
    /// The column sets to make lists for.
    pub column_sets: &'a [ParityLines],
    /// The diagonals of the further queens, by the code of their columns.
    queens: [u64; 256],
}

/// A column set draws on each list of a level at most once, with two bits for each placement. The
/// rest is for padding, and keeps the buffers' starts from competing for one set of the cache.
const LONGEST: usize = 2 * CAPACITY + 272;

/// The buffers of [`Step::extend`].
#[derive(Zeroable)]
#[repr(C, align(64))]
pub(super) struct Queue {
    words: [i32; LONGEST],
    tags: [i32; LONGEST],
    /// The tag of each bit that has been taken.
    taken: [i32; LONGEST],
    placements: [u64; LONGEST],
}

impl<'a> Step<'a> {
    /// The steps that fill these rows in order. With an odd number of rows, the first is alone,
    /// since its level is the smallest.
    pub fn all(rows: &[LatticeRow], column_sets_by_size: &'a [Vec<ParityLines>]) -> Vec<Self> {
        let mut filled = 0;
        let step = |rows: &[LatticeRow]| {
            filled += rows.len();
            let rows = [rows[0], rows[rows.len() - 1]];
            let [first, second] =
                rows.map(|row| from_fn::<_, 16, _>(|column| row.diagonals(column)));
            let queens = bytemuck::cast(first.map(|first| second.map(|second| first | second)));
            Self { rows, column_sets: &column_sets_by_size[filled], queens }
        };
        rows.rchunks(2).rev().map(step).collect()
    }

    /// Lists the placements of the level with this step's queens added, that fill exactly `columns`.
    #[inline(always)]
    pub fn extend<'q, S: Vectors>(
        &self,
        simd: S,
        (level, columns): (&Level, ParityLines),
        queue: &'q mut Queue,
    ) -> List<'q> {
        let words = self.find_words(simd, (level, columns), queue);
        let length = take_bits(simd, queue, words);
        let padded = &mut queue.placements[..length + TRANSPOSED];
        let chunks = length.div_ceil(8);
        let tags = &queue.taken.as_chunks::<8>().0[..chunks];
        let made = &mut padded.as_chunks_mut::<8>().0[..chunks];
        let (placements, queens) = (&*level.placements, &self.queens);
        for chunk in 0..chunks {
            for i in 0..8 {
                let tag = tags[chunk][i] as u32;
                made[chunk][i] =
                    placements[(tag >> INDEX_SHIFT) as usize] | queens[tag as usize % 256];
            }
        }
        *window(padded, length) = [PADDING; TRANSPOSED];
        List { columns, padded }
    }

    /// Queues the words in which some placement takes the queens. Returns their number.
    #[inline(always)]
    fn find_words<S: Vectors>(
        &self,
        simd: S,
        (level, columns): (&Level, ParityLines),
        queue: &mut Queue,
    ) -> usize {
        let (mut queued, mut later) = (0, columns);
        // The queens attack each other if their columns are as far apart as their rows.
        let rows_apart = self.rows[0].rising.abs_diff(self.rows[1].rising);
        for first in columns.positions() {
            let others = columns.toggled(first);
            if rows_apart == 0 {
                let source = (&level.spans[others.bits() as usize], &*level.blocks);
                queued = queue.push::<S, true>(simd, queued, source, [first; 2]);
                continue;
            }
            later = later.toggled(first);
            for second in ones(later.bits() & !(1 << (first + rows_apart))) {
                let source = (&level.spans[others.toggled(second).bits() as usize], &*level.blocks);
                queued = queue.push::<S, false>(simd, queued, source, [first, second]);
            }
        }
        queued as usize
    }
}

impl Queue {
    /// Adds to the `queued` words those of one list, for queens in these columns either way round.
    /// Returns how many there are then. A single row has only one way round.
    #[inline(always)]
    fn push<S: Vectors, const IS_SINGLE: bool>(
        &mut self,
        simd: S,
        mut queued: u32,
        (span, blocks): (&Span, &[Block; MOST_BLOCKS]),
        [first, second]: [usize; 2],
    ) -> u32 {
        let mut tags =
            simd.splat_eight(span.tag) + simd.load_eight(FIRST_TAGS[column_code(first, second)]);
        for Block(free) in &blocks[span.first_block.into()..span.end_block.into()] {
            let both = simd.load_eight(free[first % 16])
                & simd.load_eight(free[second % 16]).neighbours_swapped();
            let lanes = both.nonzero_lanes() & if IS_SINGLE { 0b0101_0101 } else { !0 };
            both.pack(lanes, window(&mut self.words[..], queued as usize));
            queued += tags.pack(lanes, window(&mut self.tags[..], queued as usize)) as u32;
            tags = tags + simd.splat_eight((BLOCK << INDEX_SHIFT) as i32);
        }
        queued
    }
}

/// Turns the first `queued` words of the queue into a tag for each bit. Returns their number.
#[inline(always)]
fn take_bits<S: Vectors>(simd: S, queue: &mut Queue, queued: usize) -> usize {
    let (words, tags) = (&mut queue.words, &mut queue.tags);
    let (taken, mut length) = (&mut queue.taken, 0);
    *window(words, queued) = [0; 8];
    for chunk in 0..queued.div_ceil(8) {
        let word_tags = simd.load_eight(*window(tags, 8 * chunk));
        let (bits, mut rest) =
            simd.load_eight(*window(words, 8 * chunk)).take_lowest::<INDEX_SHIFT>();
        *window(taken, length) = (word_tags + bits).to_array();
        length += (queued - 8 * chunk).min(8);
        loop {
            // Few words have over four bits, so this loop's exit is seldom mispredicted.
            for _ in 0..3 {
                let (bits, next) = rest.take_lowest::<INDEX_SHIFT>();
                length += (word_tags + bits).pack(rest.nonzero_lanes(), window(taken, length));
                rest = next;
            }
            if rest.nonzero_lanes() == 0 {
                break;
            }
        }
    }
    length
}
