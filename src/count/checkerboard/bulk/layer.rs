//! A *layer*: up to sixteen placements from each list of a strip, transposed into bit vectors.
//!
//! Each list owns one 16-bit word of a vector, and each of its placements owns one bit of that
//! word. Such a bit position is a *lane*.

use super::tree::{ENDING, QueenPair};
use crate::{
    count::{
        checkerboard::{strip::Strip, tallies::STRIP},
        colours::{LatticeRow, ParityLines},
    },
    simd::{Bits, Vectors, transpose, transpose_bits, unrolled, vectorised},
};
use bytemuck::{Zeroable, cast, cast_mut};

/// How many placements of a list a layer holds.
pub(super) const DEPTH: usize = u16::BITS as usize;

/// The placements that one list has in a layer, in pairs, since a pair is a quarter of a vector.
type LayerList = [[u64; 2]; DEPTH / 2];

#[derive(Zeroable)]
pub(super) struct Layer {
    /// For each diagonal, the lanes that occupy it.
    occupied: [[Bits; 8]; 8],
    /// For each cell of an ending's rows, the lanes in use that leave it free.
    free: [[Bits; ParityLines::CAPACITY]; ENDING],
    /// For each last pair of the current opening, the lanes that allow both its queens.
    pub by_pair: [Bits; 256],
    /// Padding, so that neighbouring layers do not map to the same cache sets.
    _stagger: [Bits; 21],
}

impl Layer {
    /// Loads layer `number` of the strip: placements 16 * `number` and onwards of each list.
    /// Returns the lanes that hold a placement.
    pub fn load<S: Vectors>(
        &mut self,
        simd: S,
        strip: &Strip,
        number: usize,
        last_rows: &[Option<LatticeRow>; ENDING],
    ) -> Bits {
        vectorised!(simd, {
            let (mut starts, mut used) = ([0; STRIP], [0; STRIP]);
            for i in 0..STRIP {
                let end = strip.starts[i + 1];
                starts[i] = end.min(strip.starts[i] + (number * DEPTH) as u32);
                used[i] = (((1u32 << (end - starts[i]).min(DEPTH as u32)) - 1) as u16).to_le();
            }
            let mut lists = [&[[0; 2]; DEPTH / 2]; STRIP];
            for (list, start) in lists.iter_mut().zip(starts) {
                let placements = &strip.placements[start as usize..start as usize + DEPTH];
                *list = placements.as_chunks().0.try_into().expect("the length is right");
            }
            self.transpose_lists(simd, &lists);
            self.find_free(simd, cast(used), last_rows);
            cast(used)
        })
    }

    /// Transposes the placements into `occupied`: first their bytes, and then the bits of those.
    #[inline(always)]
    fn transpose_lists<S: Vectors>(&mut self, simd: S, lists: &[&LayerList; STRIP]) {
        for pair in 0..4 {
            // Row i ends up in byte i of each quarter of a vector, which is half of a list's word.
            let mut rows = [S::Vector::zeroed(); 16];
            unrolled!(for list in [0, 1, 2, 3, 4, 5, 6, 7] {
                unrolled!(for half in [0, 1] {
                    let of = |quarter: usize| lists[8 * quarter + list][4 * half + pair];
                    let quarters = [of(0), of(1), of(2), of(3)];
                    rows[2 * list + half] = cast(quarters);
                });
            });
            transpose(simd, &mut rows);
            unrolled!(for i in [0, 1, 2, 3, 4, 5, 6, 7] {
                let byte = if cfg!(target_endian = "little") { i } else { 7 - i };
                simd.store(rows[i], &mut self.occupied[byte][2 * pair]);
                simd.store(rows[8 + i], &mut self.occupied[byte][2 * pair + 1]);
            });
        }
        for bytes in &mut self.occupied {
            transpose_bits(simd, cast_mut(bytes));
        }
    }

    /// Fills `free` from `occupied`.
    #[inline(always)]
    fn find_free<S: Vectors>(
        &mut self,
        simd: S,
        used: S::Vector,
        rows: &[Option<LatticeRow>; ENDING],
    ) {
        let occupied = self.occupied.as_flattened();
        for (free, row) in self.free.iter_mut().zip(rows) {
            let Some(row) = row else {
                simd.store(used, &mut free[0]);
                continue;
            };
            let diagonals = occupied[row.rising..].iter().zip(&occupied[row.falling..]);
            for (free, (rising, falling)) in free[..row.width].iter_mut().zip(diagonals) {
                let lanes = simd.without(simd.without(used, simd.load(rising)), simd.load(falling));
                simd.store(lanes, free);
            }
        }
    }

    /// Clears the `lanes` whose placement attacks a queen with these two diagonals.
    #[inline(always)]
    pub fn exclude<S: Vectors>(&self, simd: S, lanes: &mut Bits, queen: u64) {
        for diagonal in [queen.trailing_zeros(), queen.ilog2()] {
            let attacking = simd.load(&self.occupied.as_flattened()[diagonal as usize]);
            simd.store(simd.without(simd.load(lanes), attacking), lanes);
        }
    }

    /// The lanes that allow a pair of queens in this row of an ending and the next.
    #[inline(always)]
    pub fn allowing<S: Vectors>(
        &self,
        simd: S,
        row: usize,
        [upper, lower]: QueenPair,
    ) -> S::Vector {
        let free =
            |row: usize, column: u8| &self.free[row][usize::from(column) % ParityLines::CAPACITY];
        simd.and(simd.load(free(row, upper)), simd.load(free(row + 1, lower)))
    }
}
