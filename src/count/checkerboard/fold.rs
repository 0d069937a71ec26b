//! Folds a tile's cells by the two mirrors of the columns, for one colour.
//!
//! The mirrors of [`Mirror`] work on columns as they do on rows. Whether the first preserves a
//! colour depends on Ce alone, and the second on Co alone. So of two Ce that the first exchanges
//! only one is listed, likewise for Co, and the join covers a smaller rectangle: about 0.6 of the
//! cells. Every other cell is a copy, found by mirroring until both its sets are listed. That
//! ends, because the cells that share a tally form a path, and each step takes an edge in its one
//! fixed direction.

use super::{colour::Colour, mirror::Mirror, tallies::Tallies, tile::Tile};
use crate::run::Route;
use rustc_hash::FxHashMap;

pub(super) struct Fold {
    /// The ranks of Ce and of Co that are listed, rising.
    pub listed: [Vec<usize>; 2],
    /// For each cell of the tile, by Ce and then Co, its place among the join's tallies.
    /// `None` if every cell is listed.
    pub sources: Option<Vec<u32>>,
}

impl Fold {
    pub fn new(tile: &Tile, colour: Colour, route: Route) -> Self {
        let folded = if route == Route::Fast { Self::by_mirrors(tile, colour) } else { None };
        folded.unwrap_or_else(|| Self {
            listed: tile.columns.clone().map(Vec::from_iter),
            sources: None,
        })
    }

    /// `None` on an odd board, and for a tile that cuts through a bracelet.
    fn by_mirrors(tile: &Tile, colour: Colour) -> Option<Self> {
        let n = Some(tile.split.n).filter(|&n| n > 0 && n % 2 == 0)?;
        // Within this function a set goes by its position in the tile.
        let sets = [0, 1].map(|parity| &tile.split.sets[parity][tile.columns[parity].clone()]);
        let positions =
            sets.map(|sets| sets.iter().copied().zip(0..).collect::<FxHashMap<_, usize>>());
        let image = |mirror: Mirror, parity: usize| -> Option<Vec<usize>> {
            let position = |&set| positions[parity].get(&mirror.apply(n, parity, set)).copied();
            sets[parity].iter().map(position).collect()
        };
        let [first, last] = Mirror::BOTH;
        let images = [[image(first, 0)?, image(first, 1)?], [image(last, 0)?, image(last, 1)?]];

        // A listed set's label is its place among the listed ones.
        let mut listed = [Vec::new(), Vec::new()];
        let labels = [0, 1].map(|parity| {
            let label = |(position, &set): (usize, &u32)| {
                let is_copy = Mirror::BOTH[parity].preserves(n, [set; 2]) == colour
                    && images[parity][parity][position] < position;
                (!is_copy).then(|| {
                    listed[parity].push(tile.columns[parity].start + position);
                    listed[parity].len() - 1
                })
            };
            sets[parity].iter().enumerate().map(label).collect::<Vec<_>>()
        });

        let indexed = colour as usize;
        let stride = Tallies::stride_for(listed[1 - indexed].len());
        let source = |mut cell: [usize; 2]| loop {
            let mirror = match [labels[0][cell[0]], labels[1][cell[1]]] {
                [Some(ce), Some(co)] => {
                    return ([ce, co][indexed] * stride + [co, ce][indexed]) as u32;
                }
                [None, _] => 0,
                [_, None] => 1,
            };
            cell = [0, 1].map(|parity| images[mirror][parity][cell[parity]]);
        };
        let cells = (0..sets[0].len()).flat_map(|ce| (0..sets[1].len()).map(move |co| [ce, co]));
        Some(Self { listed, sources: Some(cells.map(source).collect()) })
    }

    /// The listed ranks of one parity that are below `reach`.
    pub fn below(&self, parity: usize, reach: [usize; 2]) -> &[usize] {
        let listed = &self.listed[parity];
        &listed[..listed.partition_point(|&rank| rank < reach[parity])]
    }
}
