//! The plain search cannot reach large boards, so there a known set is followed down the tree.

use super::{random_path, sets::FINE};
use crate::{
    Cell, DominationRule, Placement,
    dominate::exact::{
        bit_set::BitSet,
        classes::Classes,
        family::{Axis, ByAxis},
        job::job,
        node::Node,
        puzzle::{Goal, MAX_SIZE, Puzzle},
        symmetry,
    },
    dominate::witness,
    run::{CodePath, UnitHandle},
    simd::{Lanes, Simd, Sixteen, dispatch},
};

/// Sets of (n + 1) / 2 queens on the even rows and columns: half the column of each, row by row.
const LATTICES: [&[usize]; 4] = [
    &[10, 5, 4, 2, 16, 13, 9, 1, 8, 15, 7, 3, 0, 14, 12, 11, 6],
    &[
        7, 16, 11, 8, 25, 4, 29, 20, 6, 17, 27, 30, 9, 2, 18, 15, 12, 28, 21, 0, 3, 13, 24, 10, 1,
        26, 5, 22, 19, 14, 23,
    ],
    &[
        15, 12, 21, 8, 29, 7, 3, 34, 9, 30, 33, 24, 18, 6, 23, 32, 20, 17, 14, 2, 11, 28, 16, 10,
        1, 4, 25, 0, 31, 27, 5, 26, 13, 22, 19,
    ],
    &[
        21, 38, 13, 34, 39, 12, 47, 50, 37, 42, 54, 36, 15, 0, 5, 10, 55, 16, 45, 4, 26, 31, 24,
        27, 7, 33, 3, 8, 28, 48, 53, 23, 49, 29, 32, 25, 30, 52, 11, 40, 1, 46, 51, 56, 41, 20, 2,
        14, 19, 6, 9, 44, 17, 22, 43, 18, 35,
    ],
];

/// Each lattice, and two sets made from it for larger boards: those have a further queen on the long
/// diagonal for each further row.
fn known_sets() -> impl Iterator<Item = Placement> {
    LATTICES.into_iter().flat_map(|columns| {
        let n = 2 * columns.len() - 1;
        let cells = columns.iter().enumerate().map(|(row, column)| Cell::at(2 * row, 2 * column));
        let grown = |by: usize| {
            let corners = (n..n + by).map(|line| Cell::at(line, line));
            Placement::new((n + by) as u32, cells.clone().chain(corners)).unwrap()
        };
        [grown(0), grown(1), grown(if n > 100 { MAX_SIZE - n } else { 3 })]
    })
}

/// The set, and if its board is not too large two more: one for a board with three more columns, each
/// with a queen, and a total one.
fn with_variants(set: Placement) -> Vec<Placement> {
    let n = set.size();
    if n > 62 {
        return vec![set];
    }
    let beside = (0..3).map(|i| Cell { row: 5 * i + 1, column: n + i });
    let wider = Placement::new((n, n + 3), set.cells().iter().copied().chain(beside)).unwrap();
    let total = witness::completed(set.board(), DominationRule::Total, set.cells().to_vec());
    vec![set, wider, total]
}

fn occupied(set: &Placement) -> ByAxis<u128> {
    ByAxis::from_fn(|axis| {
        let line = |cell: &Cell| if axis == Axis::Rows { cell.row } else { cell.column };
        set.cells().iter().fold(0, |all, cell| all | u128::only(line(cell) as usize))
    })
}

fn holds(node: &Node, set: &Placement) -> bool {
    let occupied = occupied(set);
    let wrong = |axis| node.empty[axis] & occupied[axis] | node.occupied[axis] & !occupied[axis];
    Axis::BOTH.into_iter().all(|axis| wrong(axis).is_empty())
}

fn follow<L: Lanes>(simd: L, puzzle: Puzzle, code_path: CodePath, set: &Placement) {
    let (mut random, mut kept) = (fastrand::Rng::with_seed(2), 0);
    let wanted = |node: &Node| holds(node, set);
    random_path::follow(simd, (puzzle, code_path), &mut random, &wanted, &mut |bounded| {
        if holds(bounded.node, set) {
            assert!(bounded.node.gap >= 0, "{puzzle:?} loses {set}");
            kept += 1;
        }
    });
    assert!(kept >= puzzle.board.mean_side() / 2);
}

#[test]
fn no_node_on_the_way_to_a_known_set_is_pruned() {
    for set in known_sets().flat_map(with_variants) {
        assert_eq!(set.first_uncovered(), None);
        let (n, k) = (set.size() as usize, set.cells().len());
        let leader = set.images().into_iter().find(symmetry::leads).unwrap();
        for rule in DominationRule::all().filter(|&rule| set.dominates(rule)) {
            let puzzle = Puzzle { board: set.board(), k, rule };
            // An audit prunes nothing by symmetry, so it must keep a set that does not lead.
            let (code_path, set) =
                if n % 2 == 0 { (CodePath::Audit, &set) } else { (CodePath::Run, &leader) };
            dispatch!(Simd::best().token().unwrap(), simd => follow(Sixteen(simd), puzzle, code_path, set));
        }
    }
}

#[test]
fn one_unit_holds_a_known_set_and_finds_it() {
    for set in known_sets() {
        let puzzle =
            Puzzle { board: set.board(), k: set.cells().len(), rule: DominationRule::Attacking };
        let leader = set.images().into_iter().find(symmetry::leads).unwrap();
        let units = FINE.units(puzzle);
        let occupied = occupied(&leader);
        let is_home = |&unit: &usize| {
            let prefix = units[unit].prefix;
            (0..prefix.len).all(|place| {
                let line = symmetry::line_at(puzzle.board, place);
                prefix.is_empty_at(place) != occupied[line.axis].contains(line.index)
            })
        };
        let homes = Vec::from_iter((0..units.len()).filter(is_home));
        assert_eq!(homes.len(), 1, "{set}");
        // The larger boards have too many sets to list here.
        if set.size() <= 34 && puzzle.twice_slack() <= 2 {
            let job = job(puzzle, FINE, Goal::All, Simd::best(), CodePath::Run).unwrap();
            let found =
                UnitHandle::detached(|handle| job.worker()(homes[0] as u64, handle)).unwrap();
            let mut expected = Classes::default();
            expected.insert(&set);
            assert!(found.0.sorted().contains(&expected.0.sorted()[0]));
        }
    }
}
