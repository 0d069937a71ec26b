//! The bulk kernel, for loose colours. It counts the non-attacking pairs of placements without
//! visiting them.
//!
//! The placements on one lattice come as a strip of lists, and those on the other as a [`tree`].
//! The kernel descends the tree. While the lists are long, it [`filter`]s them at each queen. What
//! is left is transposed into [`layer`]s of bit vectors, in which each list owns one 16-bit word.
//! Then:
//!
//! ```text
//! for each ending below:
//!     tallies[its column set] += popcount of each word of (the lanes that allow its queens)
//! ```
//!
//! The longest list sets the number of layers, so only about a third of the lanes are in use.

mod filter;
mod layer;
mod tree;

use super::{strip::Strip, tallies::STRIP};
use crate::count::colours::MAX_QUEENS;
use crate::simd::{Bits, Token, Vectors, dispatch, vectorised};
use bytemuck::Zeroable;
use filter::StripFilter;
use layer::{DEPTH, Layer};
use tree::{Branch, Ending, EndingGroup, QueenPair};
pub(super) use tree::{ENDING, PlacementTree};

/// Lists are filtered only while their mean length is above this. Values from 25 to 45 are about
/// equally fast.
pub(super) const FILTERED_FROM: usize = 35;
/// At most this many layers are matched against the endings in one loop.
const STACKED: usize = 6;

/// The buffers of the bulk kernel.
pub(super) struct Bulk {
    /// For each depth of the tree, the placements that no queen above it attacks.
    filtered: [Strip; MAX_QUEENS - ENDING],
    filter: StripFilter,
    layers: Box<[Layer; STACKED]>,
}

impl Default for Bulk {
    fn default() -> Self {
        let (filtered, filter) = Default::default();
        Self { filtered, filter, layers: bytemuck::zeroed_box() }
    }
}

impl Bulk {
    /// Sets `tallies[c][i]` to the number of non-attacking pairs of a placement from the strip's
    /// list i and one from the tree's column set c.
    pub fn count(
        &mut self,
        token: Token,
        strip: &Strip,
        tree: &PlacementTree,
        tallies: &mut [[u16; STRIP]],
    ) {
        tallies.fill([0; STRIP]);
        let (Self { filtered, filter, layers }, tallies) =
            (self, bytemuck::cast_slice_mut(tallies));
        dispatch!(token, simd => {
            TreeJoin { simd, tree, filter, layers, tallies }.descend_filtering(&tree.root, strip, filtered)
        });
    }
}

/// One strip's descent of a tree.
struct TreeJoin<'a, S> {
    simd: S,
    tree: &'a PlacementTree,
    filter: &'a mut StripFilter,
    layers: &'a mut [Layer; STACKED],
    tallies: &'a mut [Bits],
}

impl<S: Vectors> TreeJoin<'_, S> {
    /// Descends with the lists as they are, filtering them at each queen, until they are short.
    fn descend_filtering(&mut self, branch: &Branch, strip: &Strip, filtered: &mut [Strip]) {
        match branch {
            Branch::Queens(queens) if strip.total() > FILTERED_FROM * strip.lists => {
                let (allowing, deeper) = filtered.split_first_mut().expect("room for each queen");
                for (queen, branch) in queens {
                    self.filter.apply(self.simd, strip, *queen, allowing);
                    self.descend_filtering(branch, allowing, deeper);
                }
            }
            _ => {
                let (mut done, all) = (0, strip.longest().div_ceil(DEPTH));
                for stacks_left in (1..=all.div_ceil(STACKED)).rev() {
                    let layers = (all - done) / stacks_left;
                    let by_count: [fn(&mut Self, &Branch, &Strip, usize); STACKED] = [
                        Self::load_layers::<1>,
                        Self::load_layers::<2>,
                        Self::load_layers::<3>,
                        Self::load_layers::<4>,
                        Self::load_layers::<5>,
                        Self::load_layers::<6>,
                    ];
                    by_count[layers - 1](self, branch, strip, done);
                    done += layers;
                }
            }
        }
    }

    /// Loads `LAYERS` layers of the strip, starting with layer `first`, and descends with those.
    fn load_layers<const LAYERS: usize>(&mut self, branch: &Branch, strip: &Strip, first: usize) {
        let lanes = std::array::from_fn(|i| {
            self.layers[i].load(self.simd, strip, first + i, &self.tree.last_rows)
        });
        self.descend_masking::<LAYERS>(branch, &lanes);
    }

    /// Descends with bit vectors. `lanes` holds, for each layer, the placements that no queen above
    /// `branch` attacks.
    fn descend_masking<const LAYERS: usize>(&mut self, branch: &Branch, lanes: &[Bits; LAYERS]) {
        let Self { simd, tree, .. } = *self;
        match branch {
            Branch::Queens(queens) => {
                for (queen, branch) in queens {
                    let mut allowing = *lanes;
                    vectorised!(simd, {
                        for (lanes, layer) in allowing.iter_mut().zip(&*self.layers) {
                            layer.exclude(simd, lanes, *queen);
                        }
                    });
                    self.descend_masking(branch, &allowing);
                }
            }
            Branch::Endings { pairs, groups, first_ending } => {
                let layers = self.layers.first_chunk_mut().expect("no more are stacked");
                mask_last_pairs(simd, layers, *lanes, &tree.pairs[pairs.clone()]);
                count_endings(
                    simd,
                    layers,
                    &tree.groups[groups.clone()],
                    &tree.endings[*first_ending..],
                    self.tallies,
                );
            }
        }
    }
}

/// Finds which of the `lanes` of each layer allow each pair in the last two rows.
fn mask_last_pairs<S: Vectors, const LAYERS: usize>(
    simd: S,
    layers: &mut [Layer; LAYERS],
    lanes: [Bits; LAYERS],
    pairs: &[QueenPair],
) {
    vectorised!(simd, {
        let (layers, lanes) = (layers, lanes);
        for (place, &pair) in (0..=u8::MAX).zip(pairs) {
            for (layer, lanes) in layers.iter_mut().zip(&lanes) {
                let allowing = simd.and(layer.allowing(simd, 2, pair), simd.load(lanes));
                simd.store(allowing, &mut layer.by_pair[usize::from(place)]);
            }
        }
    })
}

/// The inner loop. For each ending, adds the placements that allow its four queens to the tallies
/// of its column set.
fn count_endings<S: Vectors, const LAYERS: usize>(
    simd: S,
    layers: &[Layer; LAYERS],
    groups: &[EndingGroup],
    endings: &[Ending],
    tallies: &mut [Bits],
) {
    vectorised!(simd, {
        // Moving them in lets the compiler keep them in registers.
        let (layers, mut endings, tallies) = (layers, endings, tallies);
        for group in groups {
            let mut firsts = [S::Vector::zeroed(); LAYERS];
            for (first, layer) in firsts.iter_mut().zip(layers) {
                *first = layer.allowing(simd, 0, group.first);
            }
            for ending in
                endings.split_off(..group.endings.into()).expect("the fans have their endings")
            {
                let mut counts = S::Vector::zeroed();
                for (&first, layer) in firsts.iter().zip(layers) {
                    let second = simd.load(&layer.by_pair[usize::from(ending.second)]);
                    counts = simd.count_shared(counts, first, second);
                }
                let tallies = &mut tallies[usize::from(ending.label)];
                simd.store(simd.tally(simd.load(tallies), counts), tallies);
            }
        }
    })
}
