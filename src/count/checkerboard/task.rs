//! Computes the tasks of a tile: joins both colours, and sums their products cell by cell.

use super::{
    colour::{Colour, Joins, Scratch},
    mirror::Mirror,
    split::Split,
    tallies::SATURATED,
    tile::Tile,
};
use crate::{
    Result,
    run::{Handle, Route},
    simd::{Vectors, vectorised},
};
use std::ops::Range;

/// A tile with its indexes built, ready for any Ro.
pub(super) struct Indexed<'a> {
    pub tile: Tile<'a>,
    /// Black's, then white's.
    joins: [Joins<'a>; 2],
    /// The odd rows that the tallies belong to, once they are complete.
    odd_rows: Option<u32>,
    inherits: bool,
}

impl<'a> Indexed<'a> {
    pub fn new(tile: Tile<'a>, route: Route, handle: &Handle) -> Result<Self> {
        let joins = [
            Joins::new(&tile, Colour::Black, route, handle)?,
            Joins::new(&tile, Colour::White, route, handle)?,
        ];
        let inherits = route == Route::Fast && tile.split.n.is_multiple_of(2);
        Ok(Self { tile, joins, odd_rows: None, inherits })
    }

    /// The tile's tasks that have Ro at the rank `ro`. Following the split's tour is fastest.
    pub fn tasks<S: Vectors>(
        &mut self,
        simd: S,
        ro: usize,
        scratch: &mut Scratch,
        handle: &Handle,
    ) -> Result<impl Iterator<Item = Task<'_>> + use<'_, 'a, S>> {
        let Tile { split, band, .. } = self.tile;
        let to = split.sets[1][ro];
        let step = self.odd_rows.take().filter(|_| self.inherits).and_then(|from| {
            let leads_here = |mirror: &Mirror| mirror.apply(split.n, 1, from) == to;
            Some((Mirror::BOTH.into_iter().find(leads_here)?, from))
        });
        for joins in &mut self.joins {
            joins.inherit(step);
            joins.complete(simd, ro, scratch, handle)?;
        }
        self.odd_rows = Some(to);
        let Self { tile, joins, .. } = &*self;
        Ok(band.iter().enumerate().map(move |(position, &re)| Task {
            split,
            rows: [re, ro],
            columns: tile.reached(re),
            joins,
            position,
        }))
    }
}

/// The tallies of one task, within one tile.
pub(super) struct Task<'a> {
    pub split: &'a Split,
    /// The ranks of Re and Ro.
    pub rows: [usize; 2],
    /// The ranks of Ce and Co.
    pub columns: [Range<usize>; 2],
    joins: &'a [Joins<'a>; 2],
    position: usize,
}

impl Task<'_> {
    /// One colour's tallies for Ce at this rank, by Co from the tile's first.
    #[inline(always)]
    fn row(&self, colour: Colour, ce: usize) -> &[u16] {
        self.joins[colour as usize].tallies[self.position].row(ce - self.columns[0].start)
    }

    /// The exact B and W of the cell with Ce and Co at these ranks.
    pub fn cell(&self, ce: usize, co: usize) -> [u64; 2] {
        let [re, ro] = self.rows;
        Colour::BOTH.map(|colour| match self.row(colour, ce)[co - self.columns[1].start] {
            SATURATED => self.joins[colour as usize].recount([re, ro, ce, co]),
            tally => u64::from(tally),
        })
    }

    /// The weighted sum of B * W over the cells.
    ///
    /// No sum can overflow: all of them together count each of at most 32! permutations at most
    /// three times.
    pub fn value<S: Vectors>(&self, simd: S) -> u128 {
        let ([re, ro], Range { start, end }) = (self.rows, self.columns[1].clone());
        let first_tie = self.split.first_tie(re).clamp(start, end);
        vectorised!(simd, {
            let mut sum = 0;
            for ce in self.columns[0].clone() {
                let (black, white) = (self.row(Colour::Black, ce), self.row(Colour::White, ce));
                for alike in [start..first_tie, first_tie..end] {
                    let within = alike.start - start..alike.end - start;
                    let weight = self.split.weight([re, ro, ce, alike.start]);
                    let products = match dot(&black[within.clone()], &white[within]) {
                        Some(products) => u128::from(products),
                        None => self.exact_dot(ce, alike),
                    };
                    sum += products * u128::from(weight);
                }
            }
            sum
        })
    }

    #[cold]
    fn exact_dot(&self, ce: usize, ranks: Range<usize>) -> u128 {
        ranks.map(|co| self.cell(ce, co).map(u128::from).iter().product::<u128>()).sum()
    }
}

/// The sum of products, unless a tally is saturated.
#[inline(always)]
fn dot(black: &[u16], white: &[u16]) -> Option<u64> {
    let (mut sum, mut largest) = (0, 0);
    for (&black, &white) in black.iter().zip(white) {
        sum += u64::from(u32::from(black) * u32::from(white));
        largest = largest.max(black).max(white);
    }
    (largest < SATURATED).then_some(sum)
}
