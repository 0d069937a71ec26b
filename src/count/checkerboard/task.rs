//! Computes the tasks of a tile: joins both colours, and adds up the weighted terms.
//!
//! A *task* is all the terms with one Re and one Ro.

use super::{
    joins::{BandIndex, Joins, KernelScratch},
    split::Split,
    tallies::{SATURATED, STRIP},
    term::{ColumnPair, RankRange, RowPair, SetRank, SumTerm},
    tile::Tile,
};
use crate::count::colours::{ByColour, Colour};
use crate::{
    Result,
    run::{CodePath, UnitHandle},
    simd::{Token, Vectors, dispatch, vectorised},
};

/// A tile's tallies, for one Ro at a time.
pub(super) struct TileTallies<'a> {
    tile: Tile<'a>,
    token: Token,
    code_path: CodePath,
    /// For each colour, one for each of its sets of allowed squares.
    pub joins: ByColour<Vec<Joins<'a>>>,
    /// The Ro that the tallies belong to, once they are complete.
    ro: Option<SetRank>,
}

impl<'a> TileTallies<'a> {
    pub fn new(tile: Tile<'a>, token: Token, code_path: CodePath) -> Self {
        let joins = ByColour::from_fn(|colour| {
            let squares = tile.split.cases.squares[colour].iter();
            squares.map(|squares| Joins::new(tile, colour, squares, token, code_path)).collect()
        });
        Self { tile, token, code_path, joins, ro: None }
    }

    /// Computes each of the tile's tasks with this Ro, in each case, and calls `visit` with it.
    /// This is fastest if successive calls follow the split's tour.
    pub fn tasks(
        &mut self,
        ro: SetRank,
        scratch: &mut KernelScratch,
        handle: &UnitHandle,
        visit: &mut dyn FnMut(&Task) -> Result<()>,
    ) -> Result<()> {
        let (split, from) =
            (self.tile.split, self.ro.take().filter(|_| self.code_path == CodePath::Run));
        let mirror = from.and_then(|from| split.mirror_between(from, ro));
        for colour in Colour::BOTH {
            self.joins[colour].iter_mut().for_each(|joins| joins.inherit(mirror, ro));
        }
        for index in (0..self.tile.band.len()).map(BandIndex) {
            for case in 0..split.cases.columns.len() {
                for colour in Colour::BOTH {
                    let joins = &mut self.joins[colour][split.cases.variant(colour, case)];
                    joins.complete((index, ro), scratch, handle)?;
                }
                visit(&self.completed((index, ro), case))?;
            }
        }
        self.ro = Some(ro);
        Ok(())
    }

    /// A task, once both colours are complete for it.
    pub fn completed(&self, (index, ro): (BandIndex, SetRank), case: usize) -> Task<'_> {
        let (split, re) = (self.tile.split, self.tile.band[index.0]);
        let joins =
            ByColour::from_fn(|colour| &self.joins[colour][split.cases.variant(colour, case)]);
        Task {
            split,
            case,
            rows: RowPair { even: re, odd: ro },
            columns: self.tile.reached(re),
            joins,
            index,
            token: self.token,
        }
    }
}

/// The tallies of one task, within one tile.
pub(super) struct Task<'a> {
    pub split: &'a Split,
    pub case: usize,
    pub rows: RowPair<SetRank>,
    /// The Ce and Co of its terms. Both ranges start where the tile's do.
    pub columns: ColumnPair<RankRange>,
    joins: ByColour<&'a Joins<'a>>,
    index: BandIndex,
    token: Token,
}

impl Task<'_> {
    #[inline(always)]
    pub fn term(&self, columns: ColumnPair<SetRank>) -> SumTerm {
        SumTerm { rows: self.rows, columns }
    }

    /// The exact B and W of one term.
    pub fn tallies(&self, columns: ColumnPair<SetRank>) -> ByColour<u64> {
        let at = ColumnPair::from_fn(|parity| self.columns[parity].offset(columns[parity]));
        ByColour::from_fn(|colour| match self.joins[colour].tallies(self.index).get(at) {
            SATURATED => self.joins[colour].recount(self.term(columns)),
            tally => tally.into(),
        })
    }

    /// The weighted sum of B * W over the terms.
    ///
    /// No sum can overflow: even the total is at most three times the 32! permutations.
    pub fn value(&self) -> u128 {
        let (mut sum, all_ce) = (0, self.columns.even);
        let tables = ByColour::from_fn(|colour| self.joins[colour].tallies(self.index));
        let equal_weight_ranges = self.split.equal_weight_ranges(self.rows.even, self.columns.odd);
        for co in equal_weight_ranges.into_iter().filter(|co| !co.is_empty()) {
            for strip in 0..all_ce.len().div_ceil(STRIP) {
                let ByColour { black, white } = ByColour::from_fn(|colour| {
                    &tables[colour].strip(strip)[self.columns.odd.offset(co.start)..][..co.len()]
                });
                let (products, largest) = dispatch!(self.token, simd => dots(simd, black, white));
                for (i, ce) in all_ce.iter().skip(strip * STRIP).take(STRIP).enumerate() {
                    let products = match largest[i] {
                        SATURATED => self.exact_dot(ce, co),
                        _ => u128::from(products[i]),
                    };
                    let weight =
                        self.split.weight(self.term(ColumnPair { even: ce, odd: co.start }));
                    sum += products * u128::from(weight);
                }
            }
        }
        sum
    }

    /// The sum of B * W over some Co, for a Ce that has a saturated tally.
    #[cold]
    fn exact_dot(&self, ce: SetRank, co: RankRange) -> u128 {
        let tallies = co.iter().map(|co| self.tallies(ColumnPair { even: ce, odd: co }));
        tallies.map(|ByColour { black, white }| u128::from(black) * u128::from(white)).sum()
    }
}

/// For each Ce of a strip, the sum of products and the largest tally.
fn dots<S: Vectors>(
    simd: S,
    black: &[[u16; STRIP]],
    white: &[[u16; STRIP]],
) -> ([u64; STRIP], [u16; STRIP]) {
    vectorised!(simd, {
        let (mut sums, mut largest) = ([0; STRIP], [0; STRIP]);
        for (black, white) in black.iter().zip(white) {
            for i in 0..STRIP {
                sums[i] += u64::from(u32::from(black[i]) * u32::from(white[i]));
                largest[i] = black[i].max(white[i]).max(largest[i]);
            }
        }
        (sums, largest)
    })
}
