//! The fast paths against plain backtracking, term by term and unit by unit.

use super::{TalliedTerm, agreed_terms, job, terms, unit_values, whole_board};
use crate::{
    Simd,
    board::ones,
    count::{
        checkerboard::{
            fold::Fold,
            job::Checkerboard,
            kernel::Kernel,
            memory::TileMemory,
            split::Split,
            tallies::SATURATED,
            term::{ColumnPair, RankRange, RowPair, SetRank, SumTerm},
            tile::Tile,
            units::{BandNumbering::WholeBands, TaskBlock, UnitLayout},
        },
        colours::{ByColour, Colour, MAX_QUEENS, Parity, ParityLines},
    },
    run::{CodePath, Job},
};
use std::{collections::BTreeSet, ops::RangeInclusive};

fn line_set(bits: u16) -> ParityLines {
    ones(bits).collect()
}

fn rank_of(split: &Split, parity: Parity, set: ParityLines) -> SetRank {
    split.ranks(parity).iter().find(|&rank| split.set(parity, rank) == set).unwrap()
}

/// The agreed terms of a small tile: `width` Ce and as many Co, from those of `first`.
fn terms_from(split: &Split, first: SumTerm, width: usize) -> Vec<TalliedTerm> {
    let columns = ColumnPair::from_fn(|parity| {
        let SetRank(start) = first.columns[parity];
        RankRange::from(start..start + width)
    });
    agreed_terms(Tile { split, band: &[first.rows.even], columns }, &[first.rows.odd])
}

#[test]
fn every_term_of_small_boards_matches_backtracking() {
    println!("levels: {:?}", Vec::from_iter(Simd::available()));
    for n in 0..=14 {
        for TaskBlock { whole, odd_rows, .. } in
            UnitLayout::new(&whole_board(n), WholeBands).bands()
        {
            agreed_terms(whole, odd_rows).iter().for_each(|term| term.assert_plain(whole.split));
        }
    }
}

#[test]
fn whole_tasks_of_middling_boards_match_backtracking_on_a_sample() {
    let mut random = fastrand::Rng::with_seed(1);
    for split in (15..=21).flat_map(Split::all) {
        // An even board needs a whole band and three Ro, to inherit by each of the two mirrors.
        let band = &split.bands[split.bands.len() / if split.n < 20 { 2 } else { 4 }];
        let (re, ro) = if split.n % 2 == 0 { (band.len(), 3) } else { (2, 2) };
        let band = &band[band.len().saturating_sub(re)..];
        let all = agreed_terms(Tile::whole(&split, band), &split.tour[..ro.min(split.tour.len())]);
        let filled = Vec::from_iter(all.iter().filter(|term| term.product() > 0));
        for _ in 0..20 {
            random.choice(&all).unwrap().assert_plain(&split);
            random.choice(&filled).into_iter().for_each(|term| term.assert_plain(&split));
        }
    }
}

#[test]
fn balanced_splits_of_large_boards_match_backtracking() {
    let mut random = fastrand::Rng::with_seed(2);
    let is_balanced = |split: &Split| {
        let ByColour { black, white } = split.queens();
        black.abs_diff(white) <= 4 && black.max(white) <= 16
    };
    for n in 23..=32 {
        let mut filled = 0;
        for split in Split::all(n).into_iter().filter(is_balanced) {
            let even = split.ranks(Parity::Even);
            let re = even.cut_at(SetRank(even.len() / 2))[1].draw(&mut random);
            let reach = split.reach(re);
            let rows = RowPair { even: re, odd: reach.odd.draw(&mut random) };
            let columns =
                ColumnPair::from_fn(|parity| SetRank(random.usize(..reach[parity].len() - 2)));
            for term in terms_from(&split, SumTerm { rows, columns }, 2) {
                term.assert_plain(&split);
                filled += usize::from(term.product() > 0);
            }
        }
        assert!(filled > 0, "n = {n} met only terms that are zero");
    }
}

/// A crowded split's terms are nearly all zero, so this checks the terms of known solutions: those
/// whose fuller colour has so many `queens`. Returns the sizes of their boards.
fn check_crowded_terms(queens: RangeInclusive<usize>) -> BTreeSet<usize> {
    let mut sizes = BTreeSet::new();
    for solution in include_str!("crowded.txt").lines().filter(|line| !line.starts_with('#')) {
        let column_of = Vec::from_iter(solution.split(' ').map(|c| c.parse::<usize>().unwrap()));
        let n = column_of.len();
        let black_rows = |parity| {
            let column_of = &column_of;
            (0..n).filter(move |&row| {
                Parity::of(row) == parity && Parity::of(column_of[row]) == parity
            })
        };
        let split = Split::new(n, black_rows(Parity::Even).count()).without_symmetry();
        let ByColour { black, white } = split.queens();
        let fuller = if black > white { Colour::Black } else { Colour::White };
        assert_eq!(Kernel::choose(&split, fuller, CodePath::Run), Kernel::Frontier);
        if !queens.contains(&black.max(white)) {
            continue;
        }

        let rank = |parity, line_of: &dyn Fn(usize) -> usize| {
            rank_of(&split, parity, black_rows(parity).map(|row| line_of(row) / 2).collect())
        };
        let rows = RowPair::from_fn(|parity| rank(parity, &|row| row));
        let columns = ColumnPair::from_fn(|parity| rank(parity, &|row| column_of[row]));
        let term = terms_from(&split, SumTerm { rows, columns }, 1)[0];
        assert!(term.product() > 0, "{solution}");
        term.assert_plain(&split);
        sizes.insert(n);
    }
    sizes
}

#[test]
fn crowded_splits_of_large_boards_match_backtracking_on_terms_that_are_not_zero() {
    assert_eq!(check_crowded_terms(0..=21), BTreeSet::from_iter(23..=32));
}

#[test]
#[ignore = "backtracking through each of these terms takes seconds"]
fn splits_with_22_or_23_queens_on_one_colour_match_backtracking() {
    assert_eq!(check_crowded_terms(22..=23), BTreeSet::from_iter(30..=32));
}

#[test]
fn folds_and_inherited_tallies_of_large_boards_match_the_plain_code_path() {
    for n in [24, 26] {
        let split = Split::new(n, n.div_ceil(4));
        let band = split.bands.last().unwrap();
        let last = split.class(band[0]);
        let last_two = RankRange { start: split.class(SetRank(last.start.0 - 1)).start, ..last };
        let tile = Tile { split: &split, band, columns: ColumnPair::from_fn(|_| last_two) };
        assert!(Fold::new(&tile, Colour::Black, CodePath::Run).sources.is_some());
        let by = |code_path| terms(tile, &split.tour[..3], Simd::best(), code_path);
        let all = by(CodePath::Run);
        assert!(all == by(CodePath::Audit), "n = {n}");
        all.iter().rev().step_by(all.len() / 5).for_each(|term| term.assert_plain(&split));
    }
}

#[test]
fn a_tally_past_16_bits_is_exact() {
    let split = Split::new(32, 9).without_symmetry();
    let rank = |bits| rank_of(&split, Parity::Even, line_set(bits));
    let rows = RowPair { even: rank(59499), odd: rank(62215) };
    let columns = ColumnPair { even: rank(49591), odd: rank(60683) };
    let term = terms_from(&split, SumTerm { rows, columns }, 1)[0];
    assert_eq!(term.tallies.black, 87_497);
    term.assert_plain(&split);

    // Beside it are terms that fit their tallies.
    let beside = |step| ColumnPair { odd: SetRank(columns.odd.0 + step), ..columns };
    let mut terms = (1..=2).map(|i| terms_from(&split, SumTerm { rows, columns: beside(i) }, 1)[0]);
    let fits = |term: &TalliedTerm| (1..SATURATED.into()).contains(&term.tallies.black);
    terms.find(fits).unwrap().assert_plain(&split);
}

#[test]
fn a_unit_does_not_depend_on_tiling_order_or_code_path() {
    for n in [14, 15, 16] {
        let job = job(n);
        let expected = unit_values(&job, 0..job.units());
        let mut backwards = unit_values(&job, (0..job.units()).rev());
        backwards.reverse();
        assert_eq!(backwards, expected);
        for (budget, code_path) in [(10_000, CodePath::Run), (1 << 30, CodePath::Audit)] {
            let mut job =
                Checkerboard::new(&whole_board(n), WholeBands, Simd::best(), code_path).unwrap();
            job.budget = budget;
            let is_cut = job.layout.bands().any(|band| job.tiles(band.whole).len() > 1);
            assert_eq!(is_cut, code_path == CodePath::Run, "n {n}");
            assert_eq!(unit_values(&job, 0..job.units()), expected, "n {n}, {code_path:?}");
        }
    }
}

#[test]
fn no_split_has_too_many_queens_on_a_lattice() {
    for split in (0..=32).flat_map(Split::all) {
        let ByColour { black, white } = split.queens();
        assert!(black.max(white).div_ceil(2) <= MAX_QUEENS, "n = {}", split.n);
    }
}

#[test]
fn an_audit_shares_no_kernel_with_the_run() {
    for split in (0..=32).flat_map(Split::all) {
        for colour in Colour::BOTH {
            let kernel = |code_path| Kernel::choose(&split, colour, code_path);
            assert_ne!(kernel(CodePath::Run), kernel(CodePath::Audit));
        }
    }
}

#[test]
fn tiles_cover_their_band_and_a_thread_plans_for_under_500_megabytes_up_to_30() {
    for job in (24..=30).map(job) {
        assert!(job.bytes_per_thread() < 500_000_000, "n = {}", job.layout.n);
        for TaskBlock { whole, .. } in job.layout.bands() {
            let (load, mut next) = (TileMemory::of(&whole, CodePath::Run), SetRank(0));
            for tile in job.tiles(whole) {
                assert!(tile.columns.even.start == next && load.bytes(&tile) < 400_000_000);
                next = tile.columns.even.end;
            }
            assert_eq!(next, whole.columns.even.end);
        }
    }
}
