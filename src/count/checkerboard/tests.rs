//! The fast paths against plain backtracking, cell by cell and unit by unit.

use super::{recheck::plain_cell, split::Split, *};
use std::ops::Range;

/// Every cell of a tile for the given Ro, in order: its four ranks, and B and W.
fn cells(tile: &Tile, run: &[usize], level: Simd, route: Route) -> Vec<([usize; 4], [u64; 2])> {
    Handle::detached(|handle| {
        let mut indexed = Indexed::new(tile.clone(), route, handle).unwrap();
        let (mut scratch, mut cells) = (Scratch::default(), Vec::new());
        for &ro in run {
            dispatch!(level.token().unwrap(), simd => {
                for task in indexed.tasks(simd, ro, &mut scratch, handle).unwrap() {
                    let mut value = 0;
                    for ce in task.columns[0].clone() {
                        for co in task.columns[1].clone() {
                            let (ranks, cell) = ([task.rows[0], ro, ce, co], task.cell(ce, co));
                            value += u128::from(cell[0] * cell[1] * tile.split.weight(ranks));
                            cells.push((ranks, cell));
                        }
                    }
                    assert_eq!(task.value(simd), value);
                }
            });
        }
        cells
    })
}

/// The cells, after checking that every level and both routes agree on them.
fn agreed_cells(tile: &Tile, run: &[usize]) -> Vec<([usize; 4], [u64; 2])> {
    let expected = cells(tile, run, Simd::Portable, Route::Fast);
    for level in Simd::available() {
        for route in [Route::Fast, Route::Other] {
            let (n, k) = (tile.split.n, tile.split.k);
            assert!(cells(tile, run, level, route) == expected, "n {n}, k {k}, {level}, {route:?}");
        }
    }
    expected
}

fn assert_plain(split: &Split, (ranks, cell): ([usize; 4], [u64; 2])) {
    let plain = Handle::detached(|handle| plain_cell(split, ranks, handle)).unwrap();
    assert_eq!(cell, plain, "n {}, k {}, ranks {ranks:?}", split.n, split.k);
}

fn unit_values(job: &Checkerboard, units: impl Iterator<Item = u64>) -> Vec<u128> {
    let mut worker = job.worker();
    Handle::detached(|handle| units.map(|unit| worker(unit, handle).unwrap()).collect())
}

/// The ranks of the sets with the most outward lines, where crowded colours have placements.
fn outermost(split: &Split, parity: usize) -> usize {
    let moment = |&rank: &usize| -> usize {
        let lines = crate::board::ones(split.sets[parity][rank]);
        lines.map(|i| (4 * i + 2 * parity).abs_diff(split.n - 1).pow(2)).sum()
    };
    (0..split.sets[parity].len()).max_by_key(moment).unwrap()
}

/// A tile of one Re that reaches every column set, whatever the symmetry would keep.
fn lone_tile<'a>(split: &'a Split, band: &'a [usize], columns: [Range<usize>; 2]) -> Tile<'a> {
    assert!((0..2).all(|parity| columns[parity].end <= split.reach(band[0])[parity]));
    Tile { split, band, columns }
}

#[test]
fn every_cell_of_small_boards_matches_backtracking() {
    println!("levels: {:?}", Vec::from_iter(Simd::available()));
    for n in 0..=14 {
        let plan = Plan::new(n);
        for (tile, tour) in (0..plan.band_count()).map(|band| plan.band(band)) {
            agreed_cells(&tile, tour).into_iter().for_each(|cell| assert_plain(tile.split, cell));
        }
    }
}

#[test]
fn whole_tasks_of_middling_boards_match_backtracking_on_a_sample() {
    let mut random = fastrand::Rng::with_seed(1);
    for n in 15..=22 {
        for split in Split::all(n) {
            let band = &split.bands[split.bands.len() * 3 / 4];
            let all =
                agreed_cells(&Tile::whole(&split, band), &split.tour[..3.min(split.tour.len())]);
            let filled: Vec<_> = all.iter().filter(|(_, cell)| !cell.contains(&0)).collect();
            for _ in 0..20 {
                assert_plain(&split, *random.choice(&all).unwrap());
                random.choice(&filled).into_iter().for_each(|cell| assert_plain(&split, **cell));
            }
        }
    }
}

#[test]
fn cells_of_large_boards_match_backtracking() {
    let mut random = fastrand::Rng::with_seed(2);
    for n in 23..=32 {
        let splits = Split::all(n);
        let imbalance = |split: &&Split| split.queens()[0].abs_diff(split.queens()[1]);
        let mut filled = 0;
        // The crowded splits are left to the next test: backtracking through them takes minutes.
        for split in splits
            .iter()
            .filter(|split| imbalance(split) <= 4 && split.queens().iter().all(|&q| q <= 16))
        {
            let band = [split.sets[0].len() - 1 - random.usize(..split.sets[0].len() / 2)];
            let [ce, co] = split.reach(band[0]).map(|reach| random.usize(..reach - 2));
            let tile = lone_tile(split, &band, [ce..ce + 2, co..co + 2]);
            for cell in agreed_cells(&tile, &[random.usize(..split.sets[1].len())]) {
                assert_plain(split, cell);
                filled += usize::from(!cell.1.contains(&0));
            }
        }
        assert!(filled > 0, "n = {n} met only empty cells");
    }
}

#[test]
fn folds_and_inherited_tallies_of_large_boards_match_the_plain_route() {
    for n in [24, 26, 28] {
        let split = Split::new(n, n.div_ceil(4));
        let band = split.bands.last().unwrap();
        let last = split.sets[0].len() - 1;
        let ranks = split.first_tie(split.first_tie(last) - 1)..last + 1;
        let tile = Tile { split: &split, band, columns: [ranks.clone(), ranks] };
        assert!(fold::Fold::new(&tile, colour::Colour::Black, Route::Fast).sources.is_some());
        let all = agreed_cells(&tile, &split.tour[..3]);
        all.iter().rev().step_by(all.len() / 5).for_each(|&cell| assert_plain(&split, cell));
    }
}

#[test]
fn every_depth_of_table_lookup_meets_a_filled_cell() {
    // Five and six lookups have the two tests below.
    for (n, k) in [(8, 2), (12, 4), (18, 6), (22, 7)] {
        let split = Split::new(n, k).without_symmetry();
        let (band, odd) = ([outermost(&split, 0)], outermost(&split, 1));
        let all = agreed_cells(&Tile::whole(&split, &band), &[odd]);
        let filled = all.iter().find(|(_, [black, _])| *black > 0);
        assert_plain(&split, *filled.unwrap_or_else(|| panic!("n = {n}, k = {k} is empty")));
    }
}

#[test]
fn six_lookups_match_a_loop_over_pairs() {
    use {index::*, lattice::Lattice, placements::each_list, queries::Queries, sieve::*};
    let list = |parity, rows, columns| {
        let (lattice, mut all) =
            (Lattice { n: 32, row_parity: parity, column_parity: parity }, vec![]);
        each_list(lattice, rows, &[columns], |_, list| all = list.to_vec());
        all
    };
    for (rows, columns) in [(0xF83F, 0xFC1F), (0xFC3F, 0xFC3F)] {
        let (few, many) = (list(0, 0x8011, 0x8101), list(1, rows, columns));
        let expected: usize =
            few.iter().map(|a| many.iter().filter(|b| a.allows(**b)).count()).sum();
        assert!((1..65_535).contains(&expected), "{expected} pairs");
        let mut queries = Queries::default();
        queries.fill(Lattice { n: 32, row_parity: 1, column_parity: 1 }, rows, &[columns]);
        for (level, kernel) in
            Simd::available().flat_map(|l| [(l, Kernel::Dense), (l, Kernel::Sparse)])
        {
            let mut lanes =
                Vec::from_iter(few.iter().map(|p| Lane { diagonals: p.diagonals, owner: 0 }));
            let (index, mut tallies) =
                (Index::new(32, kernel, &mut lanes), tallies::Tallies::default());
            tallies.reset(1, 1);
            Handle::detached(|handle| {
                let (join, sieve) = (Join { index: &index, queries: &queries, handle }, &mut Sieve::default());
                dispatch!(level.token().unwrap(), simd => match kernel {
                    Kernel::Dense => dense::join(simd, join, 1, (sieve, &mut dense::Counts::new()), &mut tallies),
                    Kernel::Sparse => sparse::join(simd, join, 1, (sieve, &mut sparse::Queues::new()), &mut tallies),
                })
            })
            .unwrap();
            assert_eq!(usize::from(tallies.row(0)[0]), expected, "{level} {kernel:?}");
        }
    }
}

#[test]
fn a_tally_past_16_bits_is_exact() {
    let split = Split::new(32, 9).without_symmetry();
    let rank = |set| split.sets[0].iter().position(|&other| other == set).unwrap();
    let [re, ro, ce, co] = [59499, 62215, 49591, 60683].map(rank);
    let band = [re];
    let tile = lone_tile(&split, &band, [ce..ce + 1, co..co + 1]);
    let cell = agreed_cells(&tile, &[ro])[0];
    assert_eq!(cell.1[0], 87_497);
    assert_plain(&split, cell);
    // Beside it are cells that need five lookups too, but fit their tallies.
    let beside = agreed_cells(&lone_tile(&split, &band, [ce..ce + 1, co + 1..co + 3]), &[ro]);
    assert_plain(
        &split,
        *beside.iter().find(|(_, [black, _])| (1..65_535).contains(black)).unwrap(),
    );
}

#[test]
fn a_unit_does_not_depend_on_tiling_order_or_route() {
    for n in [12, 15, 16] {
        let job = Checkerboard::new(n, Simd::best(), Route::Fast).unwrap();
        let expected = unit_values(&job, 0..job.units());
        let mut backwards = unit_values(&job, (0..job.units()).rev());
        backwards.reverse();
        assert_eq!(backwards, expected);
        for (budget, route) in [(60_000, Route::Fast), (1 << 30, Route::Other)] {
            let job = Checkerboard { budget, ..Checkerboard::new(n, Simd::best(), route).unwrap() };
            assert_eq!(unit_values(&job, 0..job.units()), expected, "n {n}, {route:?}");
        }
    }
}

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

#[test]
fn no_split_outgrows_a_code() {
    for n in 0..=32 {
        let crowded = Split::all(n).iter().flat_map(|split| split.queens()).max().unwrap_or(0);
        assert!(crowded.div_ceil(2) <= placements::MAX_QUEENS, "n = {n}");
    }
}

#[test]
fn the_units_of_20_are_many_and_spread_evenly() {
    let job = Checkerboard::new(20, Simd::best(), Route::Fast).unwrap();
    assert!(job.units() >= 2000);
    let class = |i| (i..job.units()).step_by(64).map(|unit| job.cost(unit)).sum::<f64>();
    let mean = (0..64).map(class).sum::<f64>() / 64.0;
    assert!((0..64).all(|i| (class(i) / mean - 1.0).abs() < 0.15));
}

/// Journals name units by number, so these may change only together with [`plan::NUMBERING`].
#[test]
fn the_numbering_is_frozen() {
    let fingerprint = |n| {
        let (plan, mut hash) = (Plan::new(n), crc32fast::Hasher::new());
        let sets = plan.splits.iter().flat_map(|split| split.sets.concat());
        sets.for_each(|set| hash.update(&set.to_le_bytes()));
        for (band, run) in (0..plan.units).map(|unit| plan.unit(unit)) {
            let ranks = plan.band(band).0.band.iter().chain(run);
            ranks.for_each(|&rank| hash.update(&(rank as u32).to_le_bytes()));
        }
        (plan.units, hash.finalize())
    };
    assert_eq!(
        [20, 21, 23, 24, 27, 28].map(fingerprint),
        [
            (4021, 65743666),
            (11550, 538859971),
            (10847, 1994790274),
            (1738, 2813013194),
            (26526, 370536779),
            (57109, 3149861513)
        ]
    );
}
