//! Chooses the line to branch on. Any open line would be correct, so this affects speed alone.
//!
//! A good line lowers the gap of both children. Occupying a line spends its price. Emptying it
//! *exposes* those of its cells that their three other lines do not cover. As in the product rule
//! of integer programming, a line's score multiplies an estimate for each child.
//!
//! The outermost lines that are not occupied form the *frame*. Most weight lies near it.

use super::{
    bit_set::BitSet,
    family::{Axis, ByAxis, ByFamily, Family, RowOrColumn},
    lane_batch::BoundedNode,
    puzzle::MAX_SIZE,
    relaxation::ONE,
};
use crate::{BoardSize, simd::Lanes};

/// A cell is exposed by as much as its three other lines' occupancies fall short of this.
const ENOUGH_COVER: f32 = 0.9;
/// Added to every line's exposure, so that the other factors still count where that is 0.
const BASE_EXPOSURE: f32 = 0.7;
/// The number 1 in exposures, which lets that of a whole line fit 16 bits.
const EXPOSURE_ONE: i16 = 128;
/// Exposures are added up for so many lines at once, in a vector.
const BLOCK: usize = 32;

/// The coefficients of a line's score.
#[derive(Clone, Copy)]
pub(crate) struct BranchingRule {
    /// Occupying a line is expected to lower the gap by this, plus the line's price p,
    pub base: f32,
    /// plus this times p²,
    pub price_squared: f32,
    /// less this times the amount by which the line's load is below p.
    pub shortfall: f32,
    /// With x the line's occupancy, the score is multiplied by 1, plus this times x,
    pub occupancy: f32,
    /// plus this times x(1 - x).
    pub fractionality: f32,
    /// The score is also multiplied by 1 less this times the line's distance from the edge, over
    /// the number of lines on its axis.
    pub from_edge: f32,
    /// Without these, emptying any line is expected to lower the gap alike. With them, by the square
    /// of its exposure.
    pub surroundings: Option<Surroundings>,
}

/// The coefficients for what lies around a line. On a small board that is not worth computing.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings {
    /// As [`BranchingRule::from_edge`], for the distance from the frame.
    pub from_frame: f32,
    /// The score of a line of the frame is multiplied by this.
    pub on_frame: f32,
    /// A score rises by this fraction for each occupied line that is two lines away.
    pub alternating: f32,
}

impl BranchingRule {
    /// The open line with the highest score. The node must have an open line.
    #[inline(always)]
    pub fn choose<L: Lanes>(&self, board: BoardSize, bounded: BoundedNode<L>) -> RowOrColumn {
        let BoundedNode { node, dual } = bounded;
        let real = |fixed: i32| fixed as f32 / ONE as f32;
        let surroundings = self.surroundings.map(
            #[inline(always)]
            |coefficients| (coefficients, exposures(board, bounded)),
        );
        let mut best = (f32::NEG_INFINITY, RowOrColumn { axis: Axis::Rows, index: 0 });
        for axis in Axis::BOTH {
            let (n, fee, occupied) = (axis.lines(board), dual.fee(), node.occupied[axis]);
            let per_line = 1.0 / n as f32;
            for index in node.open[axis].iter() {
                let price = real((dual.price(axis.into(), index) + fee).max(0));
                let surplus = real(dual.surplus(axis.into(), index).min(0));
                let x = real(dual.occupancy(axis.into(), index));
                let if_occupied = self.base
                    + price * (1.0 + self.price_squared * price)
                    + self.shortfall * surplus;
                let by_occupancy = 1.0 + x * (self.occupancy + self.fractionality * (1.0 - x));
                let by_edge =
                    1.0 - self.from_edge * per_line * index.min(n - 1 - index) as i32 as f32;
                let by_place = match &surroundings {
                    None => by_edge,
                    Some((by, exposures)) => {
                        let exposure = BASE_EXPOSURE
                            + f32::from(exposures[axis][index]) / f32::from(EXPOSURE_ONE);
                        let depth = distance_from_frame(occupied, n, index);
                        let two_away = [occupied << 2, occupied >> 2].map(|it| it.contains(index));
                        let neighbours = f32::from(u8::from(two_away[0]) + u8::from(two_away[1]));
                        exposure
                            * exposure
                            * (by_edge - by.from_frame * per_line * depth as f32)
                            * if depth == 0 { by.on_frame } else { 1.0 }
                            * (1.0 + by.alternating * neighbours)
                    }
                };
                let score = if_occupied * by_occupancy * by_place;
                if score > best.0 {
                    best = (score, RowOrColumn { axis, index });
                }
            }
        }
        debug_assert!(node.open[best.1.axis].contains(best.1.index));
        best.1
    }
}

/// For an open line among the n of an axis.
#[inline(always)]
fn distance_from_frame(occupied: u128, n: usize, line: usize) -> u32 {
    let (before, after) = (occupied.trailing_ones(), (occupied << (MAX_SIZE - n)).leading_ones());
    (line as u32 - before).min((n - 1 - line) as u32 - after)
}

/// For each row and column, how much cover its cells would lack if it were empty.
#[inline(always)]
fn exposures<L: Lanes>(board: BoardSize, bounded: BoundedNode<L>) -> ByAxis<[i16; MAX_SIZE]> {
    let BoundedNode { node, dual } = bounded;
    let mut occupancies = ByFamily::from_fn(|_| [0; 2 * MAX_SIZE]);
    for family in Family::ALL {
        for (line, occupancy) in occupancies[family][..family.lines(board)].iter_mut().enumerate() {
            *occupancy = (dual.occupancy(family, line) / (ONE / i32::from(EXPOSURE_ONE))) as i16;
        }
    }
    let enough = (ENOUGH_COVER * f32::from(EXPOSURE_ONE)) as i16;
    let mut exposures = ByAxis::from_fn(|_| [0; MAX_SIZE]);
    for axis in [Axis::Columns, Axis::Rows] {
        let crossing_lines = node.empty[axis.other()] | node.open[axis.other()];
        let last_crossing = axis.other().lines(board) - 1;
        for first in (0..axis.lines(board).div_ceil(BLOCK)).map(|block| block * BLOCK) {
            let mut sums = [0; BLOCK];
            for crossing in crossing_lines.iter() {
                let lacking = enough - occupancies[axis.other()][crossing];
                let falling = &occupancies.falling[first + last_crossing - crossing..][..BLOCK];
                let rising = &occupancies.rising[first + crossing..][..BLOCK];
                for i in 0..BLOCK {
                    sums[i] += (lacking - falling[i] - rising[i]).max(0);
                }
            }
            exposures[axis][first..][..BLOCK].copy_from_slice(&sums);
        }
        // Going down a column meets the falling diagonals in the opposite order to going along a row.
        occupancies.falling[..board.diagonals()].reverse();
    }
    exposures
}
