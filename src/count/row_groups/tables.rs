//! The B and W of a tile's terms, one Ce at a time, and their weighted sum.

use super::{
    counter::Counter,
    kernel::{Labels, Listed, Searched},
    split::Split,
    tile::Tile,
    windows::View,
};
use crate::{
    Error, Result,
    count::colours::{ByColour, Colour, Lattice, Parity, ParityLines},
    run::{ThreadClock, UnitHandle},
    simd::{COUNTERS, Counters},
};

/// With tallies below this, the products for all Co add up within 64 bits.
pub(super) const TALLY_LIMIT: u32 = 1 << 25;

#[derive(Clone, Default)]
pub(super) struct Tables {
    /// For each colour, a table for each member of the other colour's group.
    pub tallies: ByColour<Vec<Counters>>,
    /// The processor time that has gone into filling them.
    pub seconds: ByColour<f64>,
}

/// The terms of a tile that have one Ce.
pub(super) struct Terms<'a> {
    pub tile: &'a Tile<'a>,
    pub ce: ParityLines,
    pub tables: &'a Tables,
    pub views: ByColour<(View, &'a Labels)>,
}

impl Tables {
    /// The most memory that they take for a split.
    pub fn bytes(split: &Split) -> usize {
        let widest = |colour| split.labels[colour].last().map_or(0, Labels::len);
        COUNTERS * (widest(Colour::Black) + widest(Colour::White)) * size_of::<Counters>()
    }

    /// Counts a tile's tallies, and shows the terms of each Ce to `visit`.
    pub fn walk(
        &mut self,
        tile: &Tile,
        counter: &mut Counter,
        handle: &UnitHandle,
        visit: &mut dyn FnMut(&Terms) -> Result<()>,
    ) -> Result<()> {
        let n = tile.split.n;
        // For each colour, the views of its tables that are still to come.
        let mut views: ByColour<Vec<(View, &Labels)>> = ByColour::default();
        for (i, &ce) in tile.even_columns.iter().enumerate() {
            for colour in Colour::BOTH {
                if !views[colour].is_empty() {
                    continue;
                }
                let own = |&ce| colour.share(n, Parity::Even, ce);
                let window =
                    counter.window(n, &Vec::from_iter(tile.even_columns[i..].iter().map(own)));
                let labels = &tile.split.labels[colour][window.extra_columns];
                self.fill((tile, colour), (window.even_columns, labels), counter, handle)?;
                views[colour].extend(window.views.iter().rev().map(|&view| (view, labels)));
            }
            let views = ByColour::from_fn(|colour| views[colour].pop().expect("it was filled"));
            visit(&Terms { tile, ce, tables: self, views })?;
        }
        Ok(())
    }

    fn fill(
        &mut self,
        (tile, colour): (&Tile, Colour),
        (columns, labels): (ParityLines, &Labels),
        counter: &mut Counter,
        handle: &UnitHandle,
    ) -> Result<()> {
        let (n, other) = (tile.split.n, colour.other());
        let lattice = Lattice::new(n, colour, Parity::Even);
        let others = &tile.groups[other].members[tile.members[other].clone()];
        let row_sets =
            Vec::from_iter(others.iter().map(|set| set.complement(lattice.rows.lines(n))));
        let searched = Searched {
            lattice: Lattice::new(n, colour, Parity::Odd),
            core: tile.groups[colour].core,
            row_sets: &tile.groups[colour].members[tile.members[colour].clone()],
            labels,
        };
        let (tables, length) = (&mut self.tallies[colour], row_sets.len() * labels.len());
        if tables.len() < length {
            // Growing in place would hold both the old tables and the new.
            *tables = Vec::new();
            tables.resize(COUNTERS * labels.len(), Counters::default());
        }
        let listed = Listed { lattice, row_sets: &row_sets, columns };
        let mut clock = ThreadClock::start();
        counter.count((listed, searched), &mut tables[..length], handle)?;
        self.seconds[colour] += clock.lap();
        Ok(())
    }
}

impl Terms<'_> {
    /// A colour's tallies for one Co. There is a vector for each of the tile's members of the other
    /// colour's group, with a counter for each of those of its own.
    #[inline]
    fn tallies(&self, colour: Colour, co: ParityLines) -> impl Iterator<Item = &Counters> {
        let (n, (view, labels)) = (self.tile.split.n, self.views[colour]);
        let label = labels.of(view.apply(n, colour.share(n, Parity::Odd, co)));
        let tables = self.tables.tallies[colour].chunks_exact(labels.len());
        tables.take(self.tile.members[colour.other()].len()).map(move |table| &table[label])
    }

    /// The B and W for a member of each group.
    pub fn get(&self, members: ByColour<usize>, co: ParityLines) -> ByColour<u64> {
        let index = |colour| members[colour] - self.tile.members[colour].start;
        ByColour::from_fn(|colour| {
            let tallies = self.tallies(colour, co).nth(index(colour.other()));
            tallies.expect("the member is in the tile").0[index(colour)].into()
        })
    }

    /// The weighted sum, in thirds.
    pub fn sum(&self) -> Result<u128> {
        let tile = self.tile;
        // By whether Co ties with Re, then by Re and Ro.
        let mut sums = [[[0; COUNTERS]; COUNTERS]; 2];
        let (mut white, mut all_bits) = ([[0; COUNTERS]; COUNTERS], 0);
        for (co, ties) in tile.odd_columns() {
            for (ro, Counters(by_re)) in self.tallies(Colour::White, co).enumerate() {
                (0..COUNTERS).for_each(|re| white[re][ro % COUNTERS] = by_re[re]);
            }
            for (re, Counters(black)) in self.tallies(Colour::Black, co).enumerate() {
                let sums = &mut sums[usize::from(ties)][re % COUNTERS];
                all_bits |= add_products(sums, black, &white[re % COUNTERS]);
            }
        }
        if all_bits >= TALLY_LIMIT {
            return Err(Error::Overflow);
        }
        let mut total = 0;
        for (i, white_member) in tile.members.white.clone().enumerate() {
            let re = tile.black_rows(Colour::White, white_member);
            for (j, black_member) in tile.members.black.clone().enumerate() {
                let sets = [re, tile.black_rows(Colour::Black, black_member), self.ce];
                for ties in [false, true] {
                    total +=
                        tile.split.weight(sets, ties) * u128::from(sums[usize::from(ties)][i][j]);
                }
            }
        }
        Ok(total)
    }
}

/// Adds each product to its sum, wrapping round. Returns all the bits of the factors.
///
/// As a function of its own, this compiles to vector code on every CPU.
#[inline(never)]
fn add_products(sums: &mut [u64; COUNTERS], a: &[u32; COUNTERS], b: &[u32; COUNTERS]) -> u32 {
    for i in 0..COUNTERS {
        sums[i] = sums[i].wrapping_add(u64::from(a[i]) * u64::from(b[i]));
    }
    (0..COUNTERS).fold(0, |bits, i| bits | a[i] | b[i])
}
