//! The numberings of the units, which stored journals depend on.

use super::sets::FINE;
use crate::{
    DominationRule::{self, Attacking, Independent},
    dominate::exact::{
        node::Node,
        puzzle::Puzzle,
        symmetry::TiedSymmetries,
        units::{Grain, Numbering, WordPrefix},
    },
};

fn fingerprint(numbering: Numbering, puzzles: impl Iterator<Item = (usize, usize)>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for (n, k) in puzzles {
        for rule in [Independent, Attacking] {
            for unit in numbering.units(Puzzle::square(n, k, rule)) {
                hasher.update(&[unit.prefix.len as u8]);
                hasher.update(&unit.prefix.empty.to_le_bytes());
            }
        }
    }
    hasher.finalize()
}

#[test]
fn the_numberings_are_frozen() {
    let small = (1..=12).flat_map(|n| (1..=n).map(move |k| (n, k)));
    let near_the_least = (13..=52).flat_map(|n| [(n, n / 2), (n, n / 2 + 1)]);
    let large =
        [(63, 32), (64, 32), (79, 40), (101, 50), (119, 60), (128, 1), (128, 64), (128, 128)];
    let balanced = fingerprint(FINE, small.chain(near_the_least).chain(large));
    let outer = fingerprint(Numbering::OuterRings, (1..=32).map(|n| (n, n)));
    assert_eq!((outer, balanced), (0x9ee7a1f9, 0xaff454f0));
}

#[test]
fn the_coarse_units_and_the_jobs_that_take_them_are_frozen() {
    let puzzles = [(21, 12), (43, 22), (64, 32), (95, 48), (127, 64), (60, 34), (128, 128)];
    assert_eq!(fingerprint(Numbering::Balanced(Grain::Coarse), puzzles.into_iter()), 0x8ca51259);
    // Shards that start in different folders must choose alike.
    let grain = |(n, k)| Grain::of_new_job(Puzzle::square(n, k, Attacking));
    assert_eq!([(39, 20), (56, 28), (79, 39)].map(grain), [Grain::Fine; 3]);
    assert_eq!([(41, 21), (58, 29), (81, 40)].map(grain), [Grain::Coarse; 3]);
}

#[test]
fn the_units_of_rectangles_and_of_total_sets_are_frozen() {
    let mut hasher = crc32fast::Hasher::new();
    for (board, k) in
        [((1, 9), 1), ((8, 11), 5), ((24, 17), 11), ((20, 20), 11), ((30, 30), 17), ((90, 128), 55)]
    {
        for rule in DominationRule::all() {
            for unit in FINE.units(Puzzle { board: board.into(), k, rule }) {
                hasher.update(&[unit.prefix.len as u8]);
                hasher.update(&unit.prefix.empty.to_le_bytes());
            }
        }
    }
    assert_eq!(hasher.finalize(), 0xc5fffb20);
}

/// So the units lose no set and find none twice.
#[test]
fn every_word_that_leads_starts_with_one_balanced_prefix() {
    for (n, k, rule, grain) in [
        (6, 4, Attacking, Grain::Fine),
        (7, 4, Independent, Grain::Fine),
        (8, 5, Attacking, Grain::Fine),
        (8, 8, Attacking, Grain::Fine),
        (9, 9, Attacking, Grain::Fine),
        (9, 9, Attacking, Grain::Coarse),
    ] {
        let puzzle = Puzzle::square(n, k, rule);
        let (len, root) =
            (4 * (n / 2), Node::root(puzzle.board, TiedSymmetries::all(puzzle.board)));
        let mut prefixes_of_word = vec![0; 1 << len];
        for WordPrefix { len: known, empty } in
            Numbering::Balanced(grain).units(puzzle).iter().map(|unit| unit.prefix)
        {
            let words = (empty << (len - known)) as usize..((empty + 1) << (len - known)) as usize;
            prefixes_of_word[words].iter_mut().for_each(|count| *count += 1);
        }
        for (word, prefixes) in (0..).map(|empty| WordPrefix { len, empty }).zip(prefixes_of_word) {
            assert!(prefixes == 1 || word.apply(puzzle, 0, root).is_none(), "{puzzle:?}, {word:?}");
        }
    }
}
