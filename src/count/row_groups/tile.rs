//! Numbers a split's tiles.
//!
//! A *tile* is one group of white, one of black and one walk of Ce, with every Co. It holds those of
//! their terms that Re leads. Nothing passes from one tile to another.

use super::{cover::Group, split::Split};
use crate::count::colours::{ByColour, Colour, Parity, ParityLines};
use std::ops::Range;

#[derive(Clone)]
pub(super) struct Tile<'a> {
    pub split: &'a Split,
    pub groups: ByColour<&'a Group>,
    /// The members of each group that are in the tile.
    pub members: ByColour<Range<usize>>,
    /// The Ce, in the order of their walk.
    pub even_columns: Vec<ParityLines>,
    /// The rank of all its Re.
    pub lead: usize,
}

impl Tile<'_> {
    /// The rows that black fills for a member of a colour's group: Ro for black, and Re for white.
    pub fn black_rows(&self, colour: Colour, member: usize) -> ParityLines {
        let parity = colour.crossing(Parity::Odd);
        colour.share(self.split.n, parity, self.groups[colour].members[member])
    }

    /// Each Co that its Re lead, and whether it ties with them.
    pub fn odd_columns(&self) -> impl Iterator<Item = (ParityLines, bool)> {
        self.split.odd_columns.iter().filter_map(|&co| {
            let rank = self.split.rank(Parity::Odd, co);
            (rank <= self.lead).then_some((co, rank == self.lead))
        })
    }
}

/// A split's tiles, in order of white's group, then black's, then the walk.
pub(super) struct Tiling {
    pub split: Split,
    /// For each group of white, the number of its first tile. Then the number of all tiles.
    starts: Vec<u64>,
}

impl Tiling {
    pub fn new(split: Split) -> Self {
        let mut starts = vec![0];
        for white in &split.groups.white {
            let tiles = white.leads(&split.groups.black).len() * white.leads(&split.walks).len();
            starts.push(starts[starts.len() - 1] + tiles as u64);
        }
        Self { split, starts }
    }

    pub fn len(&self) -> u64 {
        self.starts[self.starts.len() - 1]
    }

    pub fn tile(&self, number: u64) -> Tile<'_> {
        let (split, index) =
            (&self.split, self.starts.partition_point(|&start| start <= number) - 1);
        let (white, offset) = (&split.groups.white[index], (number - self.starts[index]) as usize);
        let walks = white.leads(&split.walks);
        let (black, walk) =
            (&split.groups.black[offset / walks.len()], &walks[offset % walks.len()]);
        let is_led = |parity, set| split.rank(parity, set) <= white.rank;
        let led_ro = black.value.members.partition_point(|&ro| is_led(Parity::Odd, ro));
        Tile {
            split,
            groups: ByColour { black: &black.value, white: &white.value },
            members: ByColour { black: 0..led_ro, white: 0..white.value.members.len() },
            even_columns: walk
                .value
                .iter()
                .copied()
                .filter(|&ce| is_led(Parity::Even, ce))
                .collect(),
            lead: white.rank,
        }
    }
}
