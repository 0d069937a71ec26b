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
    count::{
        colours::{ByColour, Colour, ParityLines, plain_tallies},
        squares::Squares,
    },
    run::{CodePath, UnitHandle},
};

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

/// On an even board the first tiles lead few Co, so a later one is taken too.
#[test]
#[ignore = "takes minutes"]
fn whole_tiles_of_every_split_of_the_largest_boards_are_those_of_backtracking() {
    let mut counters = counters();
    counters.pop();
    for n in 29..=32 {
        for tiling in &job(n).tilings {
            for number in [0, 40].into_iter().take(2 - n % 2) {
                assert_plain(n, &agreed_terms(&tiling.tile(number), &mut counters));
            }
        }
    }
}
