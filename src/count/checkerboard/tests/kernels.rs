//! Each kernel against a loop over all pairs of placements, on lattices that no split need have.

use crate::{
    Simd,
    board::ones,
    count::{
        checkerboard::{
            bulk::{Bulk, PlacementTree},
            descent,
            frontier::Frontier,
            kernel::Kernel,
            strip::Strip,
            tallies::{STRIP, Tallies, clipped},
            term::ColumnPair,
        },
        colours::{Colour, Lattice, MAX_QUEENS, Parity, ParityLines},
    },
    run::UnitHandle,
};
use fastrand::Rng;

/// Some rows of a lattice, and some sets of as many columns.
struct LatticeSample {
    lattice: Lattice,
    rows: ParityLines,
    column_sets: Vec<ParityLines>,
}

impl LatticeSample {
    fn draw(lattice: Lattice, queens: usize, sets: usize, random: &mut Rng) -> Self {
        let mut draw = |parity: Parity| -> ParityLines {
            random.choose_multiple(0..parity.lines(lattice.n), queens).into_iter().collect()
        };
        let mut column_sets = Vec::from_iter((0..sets).map(|_| draw(lattice.columns)));
        column_sets.sort();
        column_sets.dedup();
        Self { lattice, rows: draw(lattice.rows), column_sets }
    }

    /// The placements on each column set, as their diagonals on the whole board.
    fn placements(&self) -> Vec<Vec<u128>> {
        let Lattice { n, rows, columns, .. } = self.lattice;
        let on = |set: &ParityLines| {
            let mut found = vec![(set.bits(), 0u128)];
            for row in self.rows.positions().map(|position| rows.line(position)) {
                let extend = |&(left, taken): &(u32, u128)| {
                    ones(left).filter_map(move |position| {
                        let column = columns.line(position);
                        let queen = 1 << (row + column) | 1 << (64 + n - 1 - row + column);
                        (taken & queen == 0).then_some((left ^ 1 << position, taken | queen))
                    })
                };
                found = found.iter().flat_map(extend).collect();
            }
            found.into_iter().map(|(_, taken)| taken).collect()
        };
        self.column_sets.iter().map(on).collect()
    }
}

/// Compares every level of these kernels with the pairs. Returns the number of matches.
fn check(listed: &LatticeSample, searched: &LatticeSample, kernels: &[Kernel]) -> u32 {
    let (firsts, seconds) = (listed.placements(), searched.placements());
    let matches = |ColumnPair { even, odd }: ColumnPair<usize>| -> u32 {
        let partners = |a: &u128| seconds[odd].iter().filter(|&b| a & b == 0).count() as u32;
        firsts[even].iter().map(partners).sum()
    };
    let shape = ColumnPair { even: firsts.len(), odd: seconds.len() };
    let places =
        (0..shape.even).flat_map(|even| (0..shape.odd).map(move |odd| ColumnPair { even, odd }));
    let expected = Vec::from_iter(places.map(|at| (at, matches(at))));

    let &LatticeSample { lattice, rows, ref column_sets } = searched;
    let wanted =
        (&lattice.central_first(rows, ParityLines::union(column_sets))[..], &column_sets[..]);
    for (level, kernel) in Simd::available().flat_map(|l| kernels.iter().map(move |k| (l, k))) {
        let mut tallies = Tallies::default();
        tallies.reshape(shape);
        let to = tallies.strip_mut(0);
        let token = level.token().unwrap();
        let strip = &Strip::all(token, listed.lattice, listed.rows, &listed.column_sets)[0];
        let lists = (strip, strip.lists);
        match kernel {
            Kernel::Bulk => Bulk::default().count(
                token,
                strip,
                &PlacementTree::new(lattice, rows, column_sets),
                to,
            ),
            Kernel::Frontier => Frontier::default().count(token, lists, wanted, to),
            Kernel::Descent => {
                UnitHandle::detached(|handle| descent::count(lists, wanted, to, handle)).unwrap()
            }
        }
        for &(at, count) in &expected {
            assert_eq!(tallies.get(at), clipped(count), "{lattice:?}, {level}, {kernel:?}, {at:?}");
        }
    }
    expected.iter().map(|&(_, count)| count).sum()
}

#[test]
fn every_kernel_matches_the_pairs_of_random_lattices() {
    let (mut random, mut filled) = (Rng::with_seed(4), 0);
    for _ in 0..200 {
        let (n, colour) = (random.usize(2..=32), random.choice(Colour::BOTH).unwrap());
        let mut draw = |columns, most: usize, sets| {
            let queens = random.usize(..=most.min(n / 2));
            LatticeSample::draw(
                Lattice::new(n, colour, columns),
                queens,
                random.usize(1..=sets),
                &mut random,
            )
        };
        let (listed, searched) = (draw(Parity::Even, 6, STRIP), draw(Parity::Odd, 5, 12));
        let kernels = [Kernel::Bulk, Kernel::Frontier, Kernel::Descent];
        filled += usize::from(check(&listed, &searched, &kernels) > 0);
    }
    assert!(filled > 100, "only {filled} had a match");
}

/// Lists of hundreds of placements are filtered at each queen of an opening. If the tree has no
/// opening, they need more layers than the kernel holds at once.
#[test]
fn long_lists_match_their_pairs() {
    let mut random = Rng::with_seed(5);
    for queens in [3, 4, 5, 6, 7] {
        let mut draw = |columns, queens, sets| {
            LatticeSample::draw(Lattice::new(32, Colour::White, columns), queens, sets, &mut random)
        };
        let (listed, searched) = (draw(Parity::Even, 7, 9), draw(Parity::Odd, queens, 3));
        assert!(check(&listed, &searched, &[Kernel::Bulk, Kernel::Frontier]) > 0);
    }
}

#[test]
fn every_number_of_rows_meets_a_tally_that_is_not_zero() {
    let mut random = Rng::with_seed(6);
    let [listed, searched] = Parity::BOTH.map(|columns| Lattice::new(32, Colour::Black, columns));
    for queens in 1..=MAX_QUEENS {
        let few = LatticeSample::draw(listed, 2, 3, &mut random);
        let many = LatticeSample::draw(searched, queens, 1, &mut random);
        assert!(check(&few, &many, &[Kernel::Frontier, Kernel::Descent]) > 0, "{queens} rows");
    }
}
