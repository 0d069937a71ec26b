//! Placements on the same rows, in one list for each column set.
//!
//! The levels of a count lie one after another in one [`Arena`]. A level is filled only while those
//! after it are empty, so it can start where the one before it ends.

use super::trial::Trial;
use crate::{
    count::colours::{LatticeRow, Parity, ParityLines},
    simd::{BLOCK, Block, TAG_SHIFT, TRANSPOSED, Vectors, window},
};
use bytemuck::Zeroable;
use std::ops::Range;

/// A *tag* names a placement by its highest bits. They can name just the arena's, so that reading
/// them needs no bounds check.
const ARENA_PLACEMENTS: usize = 1 << (u32::BITS - TAG_SHIFT);

const ARENA_BLOCKS: usize = 4 * MOST_BLOCKS;

/// The most placements that a level holds at once.
pub(super) const CAPACITY: usize = 1 << 18;

/// Short lists leave most of a block unused, so a level has more blocks than its placements need.
pub(super) const MOST_BLOCKS: usize = 2 * CAPACITY / BLOCK;

/// A level's blocks, column by column. An entry tells the placements that leave that column's cell
/// free in each of the next two rows. Every `u16` is an index.
pub(super) type FreeCells = [[i32; 8]; MOST_BLOCKS * ParityLines::CAPACITY];

/// Some placements on the same rows and columns, each as the set of its diagonals.
#[derive(Clone, Copy)]
pub(super) struct List<'a> {
    /// The columns that they fill on the lattice that is being filled.
    pub columns: ParityLines,
    /// The placements, and then [`TRANSPOSED`] entries that may be read, but mean nothing.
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

/// Where the lists are, by the bits of their column sets.
#[derive(Zeroable)]
pub(super) struct Directory {
    first_trials: [Trial; 1 << ParityLines::CAPACITY],
    blocks: [u16; 1 << ParityLines::CAPACITY],
}

impl Directory {
    /// The trial of a list's first block in column 0, and how many blocks it has. A set without a
    /// list has no block.
    #[inline(always)]
    pub fn get(&self, columns: ParityLines) -> (Trial, usize) {
        let index = columns.bits() as usize;
        (self.first_trials[index], self.blocks[index].into())
    }
}

#[derive(Zeroable)]
#[repr(C, align(64))]
pub(super) struct Arena {
    pub placements: [u64; ARENA_PLACEMENTS],
    /// The further blocks let any level have whole [`FreeCells`].
    blocks: [Block; ARENA_BLOCKS + MOST_BLOCKS],
    /// The levels of one lattice share a directory, since their column sets differ in size.
    directories: [Directory; 2],
}

pub(super) struct Level {
    /// The parity of the columns of the lattice that is being filled.
    parity: Parity,
    /// The column sets that have a list.
    listed: Vec<ParityLines>,
    /// What it takes of the arena.
    placements: Range<usize>,
    blocks: Range<usize>,
    /// How many it may take.
    most_placements: usize,
    most_blocks: usize,
}

impl Level {
    /// An empty level that comes after `before`. What is left of the arena is shared evenly among
    /// `sharers` levels, none of which gets more than `capacity` placements.
    pub fn new(parity: Parity, before: Option<&Self>, sharers: usize, capacity: usize) -> Self {
        let (placement, block) = before.map_or((0, 0), |it| (it.placements.end, it.blocks.end));
        Self {
            parity,
            listed: Vec::new(),
            placements: placement..placement,
            blocks: block..block,
            most_placements: ((ARENA_PLACEMENTS - placement) / sharers).min(capacity),
            most_blocks: ((ARENA_BLOCKS - block) / sharers).min(MOST_BLOCKS),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    #[inline(always)]
    pub fn directory<'a>(&self, arena: &'a Arena) -> &'a Directory {
        &arena.directories[self.parity as usize]
    }

    #[inline(always)]
    pub fn free_cells<'a>(&self, arena: &'a Arena) -> &'a FreeCells {
        let blocks = &arena.blocks[self.blocks.start..];
        blocks.as_flattened().first_chunk().expect("the arena has further blocks")
    }

    pub fn clear(&mut self, arena: &mut Arena) {
        for columns in self.listed.drain(..) {
            arena.directories[self.parity as usize].blocks[columns.bits() as usize] = 0;
        }
        (self.placements.end, self.blocks.end) = (self.placements.start, self.blocks.start);
    }

    /// Adds as much of a list as there is room for, and returns how much that is.
    #[inline(always)]
    pub fn add<S: Vectors>(
        &mut self,
        simd: S,
        list @ List { columns, padded }: List,
        next_rows: [LatticeRow; 2],
        arena: &mut Arena,
    ) -> usize {
        let spare_blocks = (self.most_blocks - self.blocks.len())
            .min((self.most_placements - self.placements.len()) / BLOCK);
        let taken = list.len().min(spare_blocks * BLOCK);
        if taken == 0 {
            return 0;
        }
        let (chunks, blocks) = (taken.div_ceil(TRANSPOSED), taken.div_ceil(BLOCK));
        let (directory, index) =
            (&mut arena.directories[self.parity as usize], columns.bits() as usize);
        assert!(directory.blocks[index] == 0, "a level has one list for each column set");
        directory.blocks[index] = blocks as u16;
        directory.first_trials[index] = Trial::new(self.blocks.len(), self.placements.end, [0; 2]);
        self.listed.push(columns);

        let first_cells = [next_rows[0].bit_pair(0), next_rows[1].bit_pair(0)];
        for (i, block) in arena.blocks[self.blocks.end..][..blocks].iter_mut().enumerate() {
            let done = i * BLOCK;
            simd.fill_block(&padded[done..], (taken - done).min(BLOCK), first_cells, block);
        }
        for (i, chunk) in padded.as_chunks::<TRANSPOSED>().0[..chunks].iter().enumerate() {
            *window(&mut arena.placements, self.placements.end + i * TRANSPOSED) = *chunk;
        }
        // Whole chunks keep each list on cache lines of its own.
        self.placements.end += chunks * TRANSPOSED;
        self.blocks.end += blocks;
        taken
    }
}
