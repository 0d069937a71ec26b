//! All the placements on given rows, for some column sets, stored as a prefix tree.
//!
//! The queens of the four outermost rows are a placement's *ending*, and the others are its
//! *opening*. The tree has a branch for each queen of an opening. An ending is stored as a first
//! and a second pair of queens: one opening has hundreds of endings, but only some dozens of
//! different pairs, so the kernel tests each pair once.

use crate::{
    board::ones,
    count::colours::{Lattice, LatticeRow, ParityLines},
};
use std::ops::Range;

/// The number of rows in an ending.
pub(in crate::count::checkerboard) const ENDING: usize = 4;
/// The label of a column set that was not asked for.
const UNLISTED: u16 = u16::MAX;

/// Two queens in successive rows of an ending, by their columns.
pub(super) type QueenPair = [u8; 2];

/// Consecutive endings of one opening that have the same first pair, and how many they are.
#[derive(Clone, Copy)]
pub(super) struct EndingGroup {
    pub first: QueenPair,
    pub endings: u8,
}

#[derive(Clone, Copy, Default)]
#[repr(C, packed)]
pub(super) struct Ending {
    /// The index of its second pair among the second pairs of its opening.
    pub second: u8,
    /// The index of the whole placement's column set among those that were asked for.
    pub label: u16,
}

pub(super) enum Branch {
    /// Each queen that the next row can take, as her diagonals, with the branch below her.
    Queens(Vec<(u64, Branch)>),
    /// The endings of a complete opening, as indices into the tree's arrays.
    Endings { pairs: Range<usize>, groups: Range<usize>, first_ending: usize },
}

pub(in crate::count::checkerboard) struct PlacementTree {
    pub(super) root: Branch,
    /// The rows of the endings. A lattice with fewer than four rows is padded with `None`, which
    /// acts as a row with a single cell that attacks nothing.
    pub(super) last_rows: [Option<LatticeRow>; ENDING],
    pub(super) pairs: Vec<QueenPair>,
    pub(super) groups: Vec<EndingGroup>,
    pub(super) endings: Vec<Ending>,
}

/// The columns and diagonals that some queens occupy.
#[derive(Clone, Copy, Default)]
struct LatticeOccupancy {
    columns: u16,
    diagonals: u64,
}

impl LatticeOccupancy {
    /// Each way to add a queen in this row: her column, and what is then occupied.
    fn extensions(self, row: Option<LatticeRow>) -> impl Iterator<Item = (u8, Self)> {
        let free = row.map_or(1, |row| row.free(self.diagonals) & !self.columns);
        ones(free).map(move |column| {
            let with = |row: LatticeRow| Self {
                columns: self.columns | 1 << column,
                diagonals: self.diagonals | row.diagonals(column),
            };
            (column as u8, row.map_or(self, with))
        })
    }

    /// Likewise for two rows.
    fn pairs(
        self,
        [upper, lower]: [Option<LatticeRow>; 2],
    ) -> impl Iterator<Item = (QueenPair, Self)> {
        self.extensions(upper).flat_map(move |(first, queens)| {
            queens.extensions(lower).map(move |(second, queens)| ([first, second], queens))
        })
    }
}

impl PlacementTree {
    /// About how much memory a tree takes for each of its placements.
    pub const BYTES_A_PLACEMENT: f64 = 4.0;

    pub fn new(lattice: Lattice, rows: ParityLines, column_sets: &[ParityLines]) -> Self {
        let mut rows = lattice.central_first(rows, ParityLines::union(column_sets));
        let placements = lattice.typical_placements(rows.len()) * column_sets.len() as f64;
        let opening = rows.len().saturating_sub(ENDING);
        let (opening, ending) = rows.split_at_mut(opening);
        // Rows that are close have fewer pairs.
        ending.sort_by_cached_key(|row| row.rising);
        let mut labels = vec![UNLISTED; 1 << lattice.width()];
        for (label, set) in column_sets.iter().enumerate() {
            labels[set.bits() as usize] = label as u16;
        }
        let mut tree = Self {
            root: Branch::Queens(Vec::new()),
            last_rows: std::array::from_fn(|i| ending.get(i).copied()),
            pairs: Vec::new(),
            groups: Vec::new(),
            endings: Vec::with_capacity((1.5 * placements) as usize),
        };
        if let Some(root) = tree.grow(opening, LatticeOccupancy::default(), &labels) {
            tree.root = root;
        }
        tree.endings.shrink_to_fit();
        tree
    }

    /// Builds the branch below some queens. Returns `None` if they extend to no placement.
    fn grow(
        &mut self,
        rows: &[LatticeRow],
        queens: LatticeOccupancy,
        labels: &[u16],
    ) -> Option<Branch> {
        let Some((&row, later)) = rows.split_first() else { return self.end(queens, labels) };
        let grown = |(column, more): (u8, LatticeOccupancy)| {
            Some((row.diagonals(column.into()), self.grow(later, more, labels)?))
        };
        let branches = Vec::from_iter(queens.extensions(Some(row)).filter_map(grown));
        (!branches.is_empty()).then_some(Branch::Queens(branches))
    }

    /// Stores the endings of an opening. Returns `None` if it has none.
    fn end(&mut self, opening: LatticeOccupancy, labels: &[u16]) -> Option<Branch> {
        let [a, b, c, d] = self.last_rows;
        let (first_pair, first_group) = (self.pairs.len(), self.groups.len());
        let first_ending = self.endings.len();
        // For each cell of the last two rows, a bit for each second pair that has it.
        let mut having = [[[0u64; 4]; ParityLines::CAPACITY]; 2];
        let mut columns = [0; 256];
        opening.pairs([c, d]).enumerate().for_each(|(place, (pair, queens))| {
            for (having, column) in having.iter_mut().zip(pair) {
                having[usize::from(column)][place / 64] |= 1 << (place % 64);
            }
            columns[place] = queens.columns;
            self.pairs.push(pair);
        });
        let pairs = first_pair..self.pairs.len();

        let mut endings = [Ending::default(); 256];
        opening.pairs([a, b]).for_each(|(first, queens)| {
            let mut kept = 0;
            for word in 0..pairs.len().div_ceil(64) {
                let allowed = |having: &[[u64; 4]; ParityLines::CAPACITY], row| {
                    let cells = queens.extensions(row);
                    cells.fold(0, |all, (column, _)| all | having[usize::from(column)][word])
                };
                for bit in ones(allowed(&having[0], c) & allowed(&having[1], d)) {
                    let label = labels[usize::from(queens.columns | columns[64 * word + bit])];
                    endings[kept] = Ending { second: (64 * word + bit) as u8, label };
                    kept += usize::from(label != UNLISTED);
                }
            }
            if kept > 0 {
                self.groups.push(EndingGroup { first, endings: kept as u8 });
                self.endings.extend_from_slice(&endings[..kept]);
            }
        });
        let groups = first_group..self.groups.len();
        (!groups.is_empty()).then_some(Branch::Endings { pairs, groups, first_ending })
    }
}
