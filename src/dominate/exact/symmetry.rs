//! Keeps one choice of rows and columns from each symmetry class.
//!
//! A choice is read as a word: ring by ring from the edge, whether the top, bottom, left and right
//! line is empty. Only a choice whose word is not below that of any of its images is searched.
//! Every set has an image with such a choice, and the classes are restored from the sets found.

use super::node::{Line, Node};
use crate::board::ones;

/// For each other symmetry, the sides that it brings to the top, bottom, left and right.
const SIDES: [[usize; 4]; 7] = [
    [1, 0, 2, 3],
    [0, 1, 3, 2],
    [1, 0, 3, 2],
    [2, 3, 0, 1],
    [3, 2, 0, 1],
    [2, 3, 1, 0],
    [3, 2, 1, 0],
];

/// A bit for each of those symmetries.
pub(super) const ALL: u8 = (1 << SIDES.len()) - 1;

/// The top, bottom, left or right line of a ring, which is counted from 0 here.
pub(super) fn side(n: usize, ring: usize, side: usize) -> Line {
    Line { axis: side / 2, index: if side.is_multiple_of(2) { ring } else { n - 1 - ring } }
}

/// False once an image is known to come first. Drops from `node.tied` those known to come later.
#[inline(always)]
pub(super) fn may_lead(n: usize, node: &mut Node) -> bool {
    // For each side, a bit for each ring.
    let rings = (1 << n.div_ceil(2)) - 1;
    let by_side = |[rows, columns]: [u32; 2]| {
        let inwards = |lines: u32| lines.reverse_bits() >> (32 - n);
        [rows, inwards(rows), columns, inwards(columns)]
    };
    let (open, empty) = (by_side(node.open), by_side(node.empty));
    for symmetry in ones(node.tied) {
        let image = SIDES[symmetry];
        let first_doubt = |own: usize| {
            let doubts = open[own] | open[image[own]] | (empty[own] ^ empty[image[own]]);
            4 * (doubts & rings).trailing_zeros() as usize + own
        };
        let place = first_doubt(0).min(first_doubt(1)).min(first_doubt(2)).min(first_doubt(3));
        let (ring, own) = (place / 4, place % 4);
        if ring < 32 && (open[own] | open[image[own]]) >> ring & 1 == 0 {
            if empty[own] >> ring & 1 == 0 {
                return false;
            }
            node.tied ^= 1 << symmetry;
        }
    }
    true
}
