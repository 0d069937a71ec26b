//! The splits, the weights, and the numbers that journals give the units.

use super::{job, unit_values, whole_board};
use crate::{
    Simd,
    count::{
        checkerboard::{
            WEIGHT_SCALE,
            job::Checkerboard,
            split::Split,
            term::{ColumnPair, RankRange, RowPair, SetRank, SumTerm},
            units::{
                BandNumbering::{QuarterBands, WholeBands},
                TaskBlock, UnitLayout,
            },
        },
        colours::Parity,
    },
    run::{CodePath, Job},
};
use std::collections::BTreeMap;

#[test]
fn skipped_splits_hold_no_solution() {
    for n in 4..=13 {
        let kept: Vec<usize> = Split::all(n).iter().map(|split| split.k).collect();
        for solution in crate::solutions(n as u32).unwrap() {
            let on_even = |cell: &&crate::Cell| (cell.row | cell.column).is_multiple_of(2);
            let k = solution.cells().iter().filter(on_even).count();
            assert!(kept.contains(&if n % 2 == 0 { k.max(n / 2 - k) } else { k }), "{solution}");
        }
    }
}

/// How many (Re, Ro, Ce, Co) a split stands for, with those of its mirror image.
pub(super) fn terms_before_symmetry(&Split { n, k, .. }: &Split) -> u128 {
    let choose = |of: usize, size: usize| {
        (0..size).fold(1, |ways, i| ways * (of - i) as u128 / (i + 1) as u128)
    };
    let mirror_images = if n % 2 == 0 && 4 * k != n { 2 } else { 1 };
    mirror_images * (choose(n.div_ceil(2), k) * choose(n / 2, k - n % 2)).pow(2)
}

/// Some ranks that have the same effect on a weight.
#[derive(Clone, Copy)]
struct Alike {
    sample: SetRank,
    count: usize,
}

/// The sum of the weights of a band's terms. The largest split has 10¹⁵ terms. So unless
/// `one_by_one` is set, each range of ranks with equal weights is represented by a random one of
/// them.
fn total_weight(
    TaskBlock { whole, odd_rows, .. }: TaskBlock,
    one_by_one: bool,
    random: &mut fastrand::Rng,
) -> u128 {
    let (split, mut total) = (whole.split, 0);
    for &re in whole.band {
        let reached = whole.reached(re);
        let singly =
            |ranks: RankRange| ranks.iter().map(|sample| Alike { sample, count: 1 }).collect();
        // `taken` counts the ranks below a given one that the tasks take.
        let mut groups = |ranks: RankRange, taken: &dyn Fn(SetRank) -> usize| -> Vec<Alike> {
            let equal_weight_ranges = match one_by_one {
                true => ranks.iter().map(|SetRank(rank)| RankRange::from(rank..rank + 1)).collect(),
                false => Vec::from(split.equal_weight_ranges(re, ranks)),
            };
            let alike = |ranks: RankRange| Alike {
                sample: ranks.draw(random),
                count: taken(ranks.end) - taken(ranks.start),
            };
            equal_weight_ranges.into_iter().filter(|ranks| !ranks.is_empty()).map(alike).collect()
        };
        let all_ro = groups(reached.odd, &|end| odd_rows.partition_point(|&ro| ro < end));
        let all_co = groups(reached.odd, &|SetRank(end)| end);
        let all_ce = match Parity::of(split.n) {
            Parity::Even => groups(reached.even, &|SetRank(end)| end),
            Parity::Odd => singly(reached.even),
        };
        for ro in &all_ro {
            for ce in &all_ce {
                for co in &all_co {
                    let rows = RowPair { even: re, odd: ro.sample };
                    let columns = ColumnPair { even: ce.sample, odd: co.sample };
                    let terms = (ro.count * ce.count * co.count) as u64;
                    total += u128::from(terms * split.weight(SumTerm { rows, columns }));
                }
            }
        }
    }
    total
}

#[test]
fn the_weights_of_every_split_add_up_to_its_terms_before_symmetry() {
    let mut random = fastrand::Rng::with_seed(3);
    let quartered = [16, 17, 30, 31, 32].map(|n| (n, QuarterBands));
    for (n, numbering) in (0..=32).map(|n| (n, WholeBands)).chain(quartered) {
        let (layout, mut by_k) = (UnitLayout::new(&whole_board(n), numbering), BTreeMap::new());
        for band in layout.bands() {
            let weight = total_weight(band, false, &mut random);
            assert!(n > 16 || weight == total_weight(band, true, &mut random), "n = {n}");
            *by_k.entry(band.whole.split.k).or_insert(0) += weight;
        }
        let expected = |split: &Split| (split.k, WEIGHT_SCALE * terms_before_symmetry(split));
        assert_eq!(by_k, layout.splits.iter().map(expected).collect(), "n = {n}");
    }
}

#[test]
fn the_units_of_20_are_many_and_spread_evenly() {
    let job = job(20);
    assert!(job.units() >= 2000);
    let class = |i| (i..job.units()).step_by(64).map(|unit| job.cost(unit)).sum::<f64>();
    let mean = (0..64).map(class).sum::<f64>() / 64.0;
    assert!((0..64).all(|i| (class(i) / mean - 1.0).abs() < 0.15));
}

/// Journals name units by number, so these never change.
#[test]
fn the_numbering_is_frozen() {
    // Each n, its units, and a checksum of its line sets and of each unit's ranks.
    #[rustfmt::skip]
    let frozen = [
        (0, 1, 3971697493), (1, 1, 1121180356), (2, 0, 0),
        (3, 1, 1121180356), (4, 1, 1989367872), (5, 3, 2318814717),
        (6, 3, 3227904538), (7, 6, 8516367), (8, 9, 450472293),
        (9, 14, 3771033996), (10, 15, 2716569601), (11, 25, 2102321269),
        (12, 58, 918575342), (13, 91, 3196531501), (14, 140, 2118045407),
        (15, 238, 3167586955), (16, 461, 1334415859), (17, 938, 2920881718),
        (18, 1299, 3421334866), (19, 3030, 3909060430), (20, 4021, 65743666),
        (21, 11550, 538859971), (22, 3062, 3816863615), (23, 10847, 1994790274),
        (24, 1738, 2813013194), (25, 6987, 3972430229), (26, 5591, 1887814903),
        (27, 26526, 370536779), (28, 57109, 3149861513), (29, 305864, 3126575339),
        (30, 192161, 1711399509), (31, 1178990, 2107026019), (32, 677351, 277139214),
    ];
    let fingerprint = |n| {
        let (layout, mut hash) =
            (UnitLayout::new(&whole_board(n), WholeBands), crc32fast::Hasher::new());
        for split in &layout.splits {
            for parity in Parity::BOTH {
                let sets = split.ranks(parity).iter().map(|rank| split.set(parity, rank));
                sets.for_each(|set| hash.update(&set.bits().to_le_bytes()));
            }
        }
        for TaskBlock { whole, odd_rows, .. } in (0..layout.units).map(|unit| layout.unit(unit)) {
            let ranks = whole.band.iter().chain(odd_rows);
            hash.update(&Vec::from_iter(
                ranks.flat_map(|&SetRank(rank)| (rank as u32).to_le_bytes()),
            ));
        }
        (n, layout.units, hash.finalize())
    };
    assert_eq!(Vec::from_iter((0..=32).map(fingerprint)), frozen);
}

#[test]
fn the_quarters_of_the_bands_are_frozen() {
    let fingerprint = |n| {
        let layout = UnitLayout::new(&whole_board(n), QuarterBands);
        let ends = layout.bands().map(|band| band.whole.columns.even.end.0 as u32);
        (layout.units, crc32fast::hash(&Vec::from_iter(ends.flat_map(u32::to_le_bytes))))
    };
    assert_eq!(
        [30, 31, 32].map(fingerprint),
        [(768484, 117346835), (4659778, 1606333807), (2709164, 1525235084)]
    );
}

#[test]
fn quarter_bands_add_up_to_the_published_counts() {
    for (n, solutions) in [(16, 14_772_512), (17, 95_815_104)] {
        let quartered =
            Checkerboard::new(&whole_board(n), QuarterBands, Simd::best(), CodePath::Run).unwrap();
        let sum: u128 = unit_values(&quartered, 0..quartered.units()).iter().sum();
        assert!(quartered.units() > job(n).units());
        assert_eq!(sum, WEIGHT_SCALE * solutions);
    }
}

/// A resumed run adds its sums to those in the journal. So each unit must keep its own sum: a right
/// total is not enough.
#[test]
fn the_sums_of_the_units_are_frozen() {
    // Checksums of the sums in the journals of every release.
    let frozen = [
        (12, 1563777505),
        (13, 1178079077),
        (14, 2250915854),
        (15, 4123563912),
        (16, 2622071609),
        (17, 2176256601),
    ];
    for (n, expected) in frozen {
        let job = job(n);
        let bytes = unit_values(&job, 0..job.units()).into_iter().flat_map(u128::to_le_bytes);
        assert_eq!(crc32fast::hash(&Vec::from_iter(bytes)), expected, "n = {n}");
    }
}
