//! What a tile takes in memory, and which lists are worth keeping in it.

use super::{
    bulk::PlacementTree, colour_lattice::ColourLattice, kernel::Kernel, tallies::STRIP, tile::Tile,
};
use crate::count::colours::{Colour, Parity};
use crate::run::CodePath;

/// The bytes that a tile may take. Real lists vary around their typical length, but with this
/// budget a thread stays under 500 MB up to n = 30. Larger tiles are a little faster, since each
/// tile builds its own trees.
pub(super) const BUDGET: u64 = 280_000_000;

/// A lattice's lists are cached for all the Re of a band only if that takes at most this many bytes
/// in a tile of two strips.
const KEPT_BYTES: f64 = 120e6;

/// With this many Co, joining a list takes so long that making it anew for each task adds little.
pub(super) const RELISTED_FROM: usize = 3000;

/// A number of bytes, as a linear function of the number of Ce in a tile.
pub(super) struct TileMemory {
    per_ce: f64,
    /// What does not depend on the number of Ce.
    fixed: f64,
}

/// The memory of the strips or the tree that a colour's lattice needs for one set of rows.
fn prepared(tile: &Tile, colour: Colour, code_path: CodePath, columns: Parity) -> TileMemory {
    let placements = ColourLattice::new(tile.split, colour, columns).typical_placements();
    match (columns, Kernel::choose(tile.split, colour, code_path)) {
        (Parity::Even, _) => {
            TileMemory { per_ce: placements * size_of::<u64>() as f64, fixed: 0.0 }
        }
        (Parity::Odd, Kernel::Bulk) => {
            let fixed =
                placements * tile.columns.odd.len() as f64 * PlacementTree::BYTES_A_PLACEMENT;
            TileMemory { per_ce: 0.0, fixed }
        }
        (Parity::Odd, _) => TileMemory { per_ce: 0.0, fixed: 0.0 },
    }
}

/// For how many sets of rows a lattice's strips or tree are cached. Each Re of a band comes again
/// with every Ro, so caching pays on the even rows. An Ro never comes again.
pub(super) fn kept(tile: &Tile, colour: Colour, code_path: CodePath, columns: Parity) -> usize {
    let TileMemory { per_ce, fixed } = prepared(tile, colour, code_path, columns);
    let copies = tile.band.len() * tile.split.cases.squares[colour].len();
    let fits = (fixed + per_ce * 2.0 * STRIP as f64) * copies as f64 <= KEPT_BYTES;
    let pays = columns == Parity::Odd || tile.split.ranks(Parity::Odd).len() < RELISTED_FROM;
    if colour.crossing(columns) == Parity::Even && fits && pays { tile.band.len() } else { 1 }
}

impl TileMemory {
    pub fn of(tile: &Tile, code_path: CodePath) -> Self {
        // A term has up to two tallies for each Re, one for each case, and a 4-byte index in each
        // of two folds.
        let cases = &tile.split.cases;
        let per_term = size_of::<u16>() * (2 * tile.band.len() + cases.columns.len()) + 8;
        let mut load = Self { per_ce: (per_term * tile.columns.odd.len()) as f64, fixed: 0.0 };
        for (colour, columns) in Colour::BOTH.into_iter().flat_map(|c| Parity::BOTH.map(|p| (c, p)))
        {
            let Self { per_ce, fixed } = prepared(tile, colour, code_path, columns);
            let copies =
                (kept(tile, colour, code_path, columns) * cases.squares[colour].len()) as f64;
            load.per_ce += copies * per_ce;
            load.fixed += copies * fixed;
        }
        load
    }

    pub fn bytes(&self, tile: &Tile) -> u64 {
        (self.fixed + self.per_ce * tile.columns.even.len() as f64) as u64
    }

    /// Cuts a tile's Ce into parts that each fit the budget. If the fixed bytes alone take over
    /// half of it, the Ce get half a budget on top of those.
    pub fn divide<'a>(&self, tile: Tile<'a>, budget: u64) -> Vec<Tile<'a>> {
        let room = (budget as f64 - self.fixed).max(budget as f64 / 2.0);
        tile.cut((self.per_ce * tile.columns.even.len() as f64 / room).ceil() as usize)
    }
}
