//! The tiles hold each term once, by weight, and the units stay as journals have them.

use super::{
    super::{
        split::WEIGHT_SCALE,
        tile::{Tile, Tiling},
    },
    job,
};
use crate::{
    count::colours::{Colour, Parity, ParityLines, black_lines, possible_splits},
    run::{Job, UnitHandle},
};
use std::collections::BTreeMap;

/// A random number for a set of lines, that only the board's symmetries keep. The product of a
/// term's four stands in for its B * W, so a sum shows any set that is missed or taken twice.
fn mark(n: usize, parity: Parity, set: ParityLines) -> u128 {
    let lines = parity.lines(n);
    let reversed = set.reversed(0..lines);
    let name = match (Parity::of(n), parity) {
        (Parity::Odd, _) => set.min(reversed),
        (Parity::Even, Parity::Even) => set.min(set.complement(lines)),
        (Parity::Even, Parity::Odd) => reversed.min(reversed.complement(lines)),
    };
    fastrand::Rng::with_seed(name.bits().into()).u128(1..4096)
}

/// The weighted sum of the marks of a split's terms. The tiles of one white group are a product of
/// black groups and walks, so it reads one row and one column of them.
fn weighted_marks(tiling: &Tiling) -> u128 {
    let (split, mut first, mut total) = (&tiling.split, 0, 0);
    for white in &split.groups.white {
        let walks = white.leads(&split.walks).len() as u64;
        let end = first + walks * white.leads(&split.groups.black).len() as u64;
        // Sets that have the same effect on the weight are added up first.
        let by_kind = |parity, sets: Vec<ParityLines>| {
            let mut kinds = BTreeMap::new();
            for set in sets {
                let is_own_image = parity == Parity::Even && split.image(set) == set;
                let kind = (split.rank(parity, set) == white.rank, is_own_image);
                kinds.entry(kind).or_insert((set, 0)).1 += mark(split.n, parity, set);
            }
            kinds
        };
        let rows = |colour, number| {
            let tile = tiling.tile(number);
            Vec::from_iter(tile.members[colour].clone().map(|i| tile.black_rows(colour, i)))
        };
        let odd_rows = (first..end).step_by(walks as usize).flat_map(|i| rows(Colour::Black, i));
        let even_columns = (end - walks..end).flat_map(|i| tiling.tile(i).even_columns);
        let even_rows = by_kind(Parity::Even, rows(Colour::White, first));
        let odd_rows = by_kind(Parity::Odd, odd_rows.collect());
        let even_columns = by_kind(Parity::Even, even_columns.collect());
        let mut odd_columns = [0; 2];
        for (co, ties) in tiling.tile(first).odd_columns() {
            odd_columns[usize::from(ties)] += mark(split.n, Parity::Odd, co);
        }
        for &(re, a) in even_rows.values() {
            for &(ro, b) in odd_rows.values() {
                for &(ce, c) in even_columns.values() {
                    let weight = |ties| split.weight([re, ro, ce], ties);
                    total += a
                        * b
                        * c
                        * (weight(false) * odd_columns[0] + weight(true) * odd_columns[1]);
                }
            }
        }
        first = end;
    }
    assert_eq!(first, tiling.len());
    total
}

#[test]
fn the_weights_stand_for_every_term_of_every_board() {
    for n in 0..=32 {
        let all = |k, parity: Parity| -> u128 {
            let sets = ParityLines::all_of_size(black_lines(n, k, parity), parity.lines(n));
            sets.map(|set| mark(n, parity, set)).sum()
        };
        let terms = possible_splits(n).map(|k| (all(k, Parity::Even) * all(k, Parity::Odd)).pow(2));
        let weighted: u128 = job(n).tilings.iter().map(weighted_marks).sum();
        assert_eq!(weighted, WEIGHT_SCALE * terms.sum::<u128>(), "n = {n}");
    }
}

#[test]
fn the_units_hold_every_tile_once() {
    let job = job(19);
    let name = |tile: Tile| {
        let first_members = Colour::BOTH.map(|colour| tile.groups[colour].members[0]);
        (tile.split.k, first_members, tile.even_columns)
    };
    let mut dealt = Vec::from_iter((0..job.units()).flat_map(|unit| job.tiles(unit)).map(name));
    let tiles = job.tilings.iter().flat_map(|tiling| (0..tiling.len()).map(|i| tiling.tile(i)));
    let mut all = Vec::from_iter(tiles.map(name));
    dealt.sort();
    all.sort();
    assert_eq!(dealt, all);
}

/// Journals store results by the unit's number. If this fails, the change needs a further numbering.
#[test]
fn numbering_1_has_not_changed() {
    let fingerprint = |n| {
        let (job, mut crc) = (job(n), crc32fast::Hasher::new());
        for tile in (0..20).flat_map(|i| job.tiles(i * job.units() / 20)) {
            let members = Colour::BOTH
                .map(|colour| &tile.groups[colour].members[tile.members[colour].clone()]);
            for set in members.into_iter().flatten().chain(&tile.even_columns) {
                crc.update(&set.bits().to_le_bytes());
            }
        }
        (n, job.units(), crc.finalize())
    };
    let stored = [
        (16, 114, 1965843881),
        (23, 4723, 287140501),
        (24, 6697, 1500800160),
        (25, 28458, 1217936380),
        (26, 36865, 227528081),
        (27, 87091, 954748539),
        (28, 116693, 1799846051),
        (29, 551605, 3034701587),
        (30, 3847827, 3318705701),
        (31, 3618871, 1218612660),
        (32, 2403027, 857124381),
    ];
    assert_eq!(Vec::from_iter([16].into_iter().chain(23..=32).map(fingerprint)), stored);

    let job = job(16);
    let sums = UnitHandle::detached(|handle| {
        [20, 60, 100].map(|unit| job.worker()(unit, handle).unwrap())
    });
    assert_eq!(sums, [62858, 903584, 738728]);
}

#[test]
fn large_boards_suit_large_servers() {
    for n in 25..=32 {
        let job = job(n);
        assert!(job.bytes_per_thread() < 64_000_000, "n = {n}: {}", job.bytes_per_thread());
        assert!((512 * 32..4_000_000).contains(&job.units()), "n = {n}: {}", job.units());
    }
}
