//! Compares the B and W of tiles with plain backtracking.

use super::{
    super::{
        counter::Counter,
        tables::Tables,
        tile::{Tile, Tiling},
    },
    job,
};
use crate::{
    Simd,
    board::ones,
    count::{
        colours::{ByColour, Colour, Parity, ParityLines, plain_tallies},
        squares::Squares,
    },
    run::{CodePath, UnitHandle},
};
use std::collections::BTreeMap;

/// Re, Ro, Ce and Co, with B and W.
type TalliedTerm = ([ParityLines; 4], ByColour<u64>);

/// Every term of a tile, in order. Checks that the tile's sums are theirs.
fn terms(tile: &Tile, counter: &mut Counter) -> Vec<TalliedTerm> {
    let mut all = Vec::new();
    let walked = UnitHandle::detached(|handle| {
        Tables::default().walk(tile, counter, handle, &mut |terms| {
            let mut sum = 0;
            for (co, ties) in tile.odd_columns() {
                for white in tile.members.white.clone() {
                    for black in tile.members.black.clone() {
                        let (re, ro) = (
                            tile.black_rows(Colour::White, white),
                            tile.black_rows(Colour::Black, black),
                        );
                        let tallies = terms.get(ByColour { black, white }, co);
                        let weight = tile.split.weight([re, ro, terms.ce], ties);
                        sum += weight * u128::from(tallies.black * tallies.white);
                        all.push(([re, ro, terms.ce, co], tallies));
                    }
                }
            }
            assert_eq!(terms.sum()?, sum);
            Ok(())
        })
    });
    walked.unwrap();
    all
}

/// The kernel at each level, the kernel with levels so small that they are always full, and the audit.
fn counters() -> Vec<Counter> {
    let counter = |level: Simd, code_path| Counter::new(level.token().unwrap(), code_path);
    let mut counters = Vec::from_iter(Simd::available().map(|level| counter(level, CodePath::Run)));
    let mut cramped = counter(Simd::best(), CodePath::Run);
    if let Counter::Kernel(kernel) = &mut cramped {
        kernel.capacity = 1 << 8;
    }
    counters.extend([counter(Simd::best(), CodePath::Audit), cramped]);
    counters
}

/// The terms, after checking that all the counters agree on them.
fn agreed_terms(tile: &Tile, counters: &mut [Counter]) -> Vec<TalliedTerm> {
    let expected = terms(tile, &mut counters[0]);
    for (i, counter) in counters.iter_mut().enumerate().skip(1) {
        assert!(
            terms(tile, counter) == expected,
            "n {}, k {}, counter {i}",
            tile.split.n,
            tile.split.k
        );
    }
    expected
}

fn assert_plain<'a>(n: usize, terms: impl IntoIterator<Item = &'a TalliedTerm>) {
    let squares = Squares::all(n);
    for &(sets @ [re, ro, ce, co], tallies) in terms {
        let board = (n, ByColour::from_fn(|_| &squares));
        let plain =
            UnitHandle::detached(|handle| plain_tallies(board, [[re, ro], [ce, co]], handle));
        assert_eq!(tallies, plain.unwrap(), "n {n}, {sets:?}");
    }
}

/// Some of the terms at random, and those with the largest tallies.
fn sample<'a>(terms: &'a [TalliedTerm], random: &mut fastrand::Rng) -> Vec<&'a TalliedTerm> {
    let largest =
        Colour::BOTH.map(|colour| terms.iter().max_by_key(|term| term.1[colour]).unwrap());
    random.choose_multiple(terms, 6).into_iter().chain(largest).collect()
}

#[test]
fn every_term_of_a_small_board_is_that_of_backtracking() {
    let mut counters = counters();
    for n in 0..=14 {
        for tiling in &job(n).tilings {
            for number in 0..tiling.len() {
                assert_plain(n, &agreed_terms(&tiling.tile(number), &mut counters));
            }
        }
    }
}

#[test]
fn whole_tiles_of_middling_boards_agree_on_every_path() {
    let (mut counters, mut random) = (counters(), fastrand::Rng::with_seed(1));
    for n in 15..=21 {
        for tiling in &job(n).tilings {
            let tile = tiling.tile(random.u64(..tiling.len()));
            assert_plain(n, sample(&agreed_terms(&tile, &mut counters), &mut random));
        }
    }
}

/// A random tile, cut down to one member of each group and its first few Ce.
fn sliver<'a>(tiling: &'a Tiling, most_ce: usize, random: &mut fastrand::Rng) -> Tile<'a> {
    let mut tile = tiling.tile(random.u64(..tiling.len()));
    for colour in Colour::BOTH {
        let member = random.usize(tile.members[colour].clone());
        tile.members[colour] = member..member + 1;
    }
    tile.even_columns.truncate(most_ce);
    tile
}

#[test]
fn slivers_of_every_split_of_large_boards_agree_on_every_path() {
    let (mut counters, mut random) = (counters(), fastrand::Rng::with_seed(2));
    for n in 22..=26 {
        for tiling in &job(n).tilings {
            let terms = agreed_terms(&sliver(tiling, 3, &mut random), &mut counters);
            assert_plain(n, sample(&terms, &mut random));
        }
    }
}

#[test]
fn a_sliver_of_each_of_the_largest_boards_is_that_of_backtracking() {
    let mut random = fastrand::Rng::with_seed(3);
    for n in 27..=32 {
        let job = job(n);
        let tiling = job.tilings.iter().max_by_key(|tiling| tiling.len()).unwrap();
        let terms = terms(&sliver(tiling, 2, &mut random), &mut job.counter());
        assert_plain(n, sample(&terms, &mut random));
    }
}

/// Backtracks over a colour's `rows`, in its `even_columns` and in any odd ones, and counts the
/// placements by the bits of their odd columns. Only that makes whole tiles of large boards affordable.
fn plain_by_odd_columns(
    n: usize,
    colour: Colour,
    rows: [ParityLines; 2],
    even_columns: ParityLines,
) -> Vec<u64> {
    /// `rows` are the lines that are left, each with the columns that it may use.
    fn extend(
        rows: &[(usize, u64)],
        [columns, down, up]: [u64; 3],
        odd: usize,
        counts: &mut [u64],
    ) {
        let Some((&(row, allowed), rest)) = rows.split_first() else { return counts[odd] += 1 };
        for column in ones(allowed & !(columns | down >> (31 - row) | up >> row)) {
            let queen = 1 << column;
            let taken = [columns | queen, down | queen << (31 - row), up | queen << row];
            extend(rest, taken, odd | (column % 2) << (column / 2), counts);
        }
    }
    let mut lines = Vec::new();
    for (parity, columns) in [(Parity::Even, even_columns), (Parity::Odd, ParityLines::all(n / 2))]
    {
        let allowed = columns.positions().map(|position| 1 << parity.line(position)).sum();
        let crossing = colour.crossing(parity);
        let mut rows = Vec::from_iter(
            rows[crossing as usize].positions().map(|i| (crossing.line(i), allowed)),
        );
        rows.sort_by_key(|&(row, _)| (2 * row).abs_diff(n));
        lines.extend(rows);
    }
    let mut counts = vec![0; 1 << (n / 2)];
    extend(&lines, [0; 3], 0, &mut counts);
    counts
}

/// Compares every term of a tile of each split with backtracking. It is that of the split's first
/// tiles which comes nearest to eight choices of Re, Ro and Ce.
fn assert_whole_tiles(n: usize) {
    let mut counters = counters();
    counters.pop();
    for tiling in &job(n).tilings {
        let size = |tile: &Tile| {
            tile.members.black.len() * tile.members.white.len() * tile.even_columns.len()
        };
        let tiles = (0..tiling.len().min(3000)).map(|number| tiling.tile(number));
        let tile = tiles.min_by_key(|tile| size(tile).abs_diff(8)).unwrap();
        let mut plain = BTreeMap::new();
        for (sets @ [re, ro, ce, co], tallies) in agreed_terms(&tile, &mut counters) {
            let counts = plain.entry([re, ro, ce]).or_insert_with(|| {
                ByColour::from_fn(|colour| {
                    let [re, ce] = [re, ce].map(|set| colour.share(n, Parity::Even, set));
                    plain_by_odd_columns(n, colour, [re, colour.share(n, Parity::Odd, ro)], ce)
                })
            });
            let expected = ByColour::from_fn(|colour| {
                counts[colour][colour.share(n, Parity::Odd, co).bits() as usize]
            });
            assert_eq!(tallies, expected, "n {n}, {sets:?}");
        }
    }
}

#[test]
fn whole_tiles_of_every_split_at_n_24_are_those_of_backtracking() {
    assert_whole_tiles(24);
}

#[test]
#[ignore = "takes minutes"]
fn whole_tiles_of_every_split_of_the_largest_boards_are_those_of_backtracking() {
    (29..=32).for_each(assert_whole_tiles);
}
