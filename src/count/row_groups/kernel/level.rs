//! Placements on the same rows, in one list for each column set.

use crate::{
    count::colours::{LatticeRow, ParityLines},
    simd::{TRANSPOSED, Vectors, window},
};
use bytemuck::{Pod, Zeroable};

/// The most placements that a level holds at once.
pub(super) const CAPACITY: usize = 1 << 17;

/// A *tag* names a placement of a level by the bits from this one up. They are the highest, so that
/// reading them needs no bounds check.
pub(super) const INDEX_SHIFT: u32 = u32::BITS - CAPACITY.ilog2();

/// A block has a bit for each of this many placements.
pub(super) const BLOCK: usize = 4 * TRANSPOSED;

/// Short lists leave most of a block unused, so there are more blocks than the placements need.
pub(super) const MOST_BLOCKS: usize = 2 * CAPACITY / BLOCK;

/// A placement that has every diagonal, and so allows no queen. Lists are padded with it.
pub(super) const PADDING: u64 = u64::MAX;

/// Some placements on the same rows and columns, each as the set of its diagonals.
#[derive(Clone, Copy)]
pub(super) struct List<'a> {
    /// The columns that they fill on the lattice that is being filled.
    pub columns: ParityLines,
    /// The placements, and then [`TRANSPOSED`] times [`PADDING`].
    pub padded: &'a [u64],
}

impl List<'_> {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.padded.len() - TRANSPOSED
    }

    #[inline(always)]
    pub fn skipping(self, placements: usize) -> Self {
        Self { padded: &self.padded[placements..], ..self }
    }
}

/// For each column, the placements that leave its cell free in each of the next two rows. A word
/// for the first row alternates with a word for the second, each with a bit for 32 placements.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Block(pub [[i32; 8]; ParityLines::CAPACITY]);

/// Where a list is in its level.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Span {
    /// The tag of its first placement.
    pub tag: i32,
    pub first_block: u16,
    pub end_block: u16,
}

pub(super) struct Level {
    pub placements: Box<[u64; CAPACITY]>,
    pub blocks: Box<[Block; MOST_BLOCKS]>,
    /// By the bits of the column set. A set without a list has no block.
    pub spans: Box<[Span; 1 << ParityLines::CAPACITY]>,
    /// The column sets that have a list.
    listed: Vec<ParityLines>,
    length: usize,
    used_blocks: usize,
}

impl Default for Level {
    fn default() -> Self {
        let (placements, spans) = (bytemuck::zeroed_box(), bytemuck::zeroed_box());
        Self {
            placements,
            blocks: bytemuck::zeroed_box(),
            spans,
            listed: Vec::new(),
            length: 0,
            used_blocks: 0,
        }
    }
}

impl Level {
    pub const BYTES: usize = CAPACITY * size_of::<u64>()
        + MOST_BLOCKS * size_of::<Block>()
        + (size_of::<Span>() << ParityLines::CAPACITY);

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn clear(&mut self) {
        for columns in self.listed.drain(..) {
            self.spans[columns.bits() as usize] = Span::zeroed();
        }
        (self.length, self.used_blocks) = (0, 0);
    }

    /// Adds as much of a list as keeps the level within `limit` placements, and returns how much
    /// that is.
    #[inline(always)]
    pub fn add<S: Vectors>(
        &mut self,
        simd: S,
        list @ List { columns, padded }: List,
        next_rows: [LatticeRow; 2],
        limit: usize,
    ) -> usize {
        let blocks_left = MOST_BLOCKS - self.used_blocks;
        let taken = list.len().min(blocks_left.min((limit - self.length) / BLOCK) * BLOCK);
        if taken == 0 {
            return 0;
        }
        let (first_block, end_block) = (self.used_blocks, self.used_blocks + taken.div_ceil(BLOCK));
        let span = &mut self.spans[columns.bits() as usize];
        assert!(span.end_block == 0, "a level has one list for each column set");
        *span = Span {
            tag: (self.length << INDEX_SHIFT) as i32,
            first_block: first_block as u16,
            end_block: end_block as u16,
        };
        self.listed.push(columns);
        self.blocks[end_block - 1] = Block::zeroed();

        let first_cells = [next_rows[0].bit_pair(0), next_rows[1].bit_pair(0)];
        let chunks = &padded.as_chunks::<TRANSPOSED>().0[..taken.div_ceil(TRANSPOSED)];
        for (i, chunk) in chunks.iter().enumerate() {
            *window(&mut self.placements[..], self.length + i * TRANSPOSED) = *chunk;
            let free = simd.clear_by_shift(chunk, first_cells);
            let Block(block) = &mut self.blocks[first_block + i / 4];
            for column in 0..ParityLines::CAPACITY {
                *window(&mut block[column], i % 4 * 2) = free[column];
            }
        }
        (self.length, self.used_blocks) = (self.length + taken, end_block);
        taken
    }
}
