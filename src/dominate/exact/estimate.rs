//! Guesses at the time and the memory that a search takes, without running any of it.

use super::puzzle::Puzzle;
use crate::{Cell, DominationRule, Placement};

/// The seconds that one core takes over all of a puzzle's units.
///
/// The formula is a fit to sampled units of 70 puzzles, with n from 15 to 128 and slack from -3
/// to 4, and a correction for large boards. It is good to a factor of about 3. Where sets abound, listing them takes longer. On a
/// rectangle, or for total sets, it may be off by a factor of 10.
pub(crate) fn rough_seconds(puzzle: Puzzle) -> f64 {
    let (n, slack) = (puzzle.board.mean_side() as f64, effective_slack(puzzle));
    // Sleeping cells and short prefixes save the more, the larger the board.
    let saving = (n / 30.0).max(1.0).powf(1.4);
    let by_size = ((n + 15.0) / 65.0).powf(7.8 - 0.42 * slack) / saving;
    let by_slack = if slack > 0.0 { 9.2f64 } else { 5.2 }.powf(slack);
    let by_rule = match puzzle.rule {
        DominationRule::Independent => 1.3,
        DominationRule::Attacking | DominationRule::Total => 1.5,
    };
    // A small board has too few placements for the fit to hold at a large slack.
    (by_rule * by_size * by_slack).min(placements(puzzle) * 1e-8)
}

/// The slack of a square puzzle that is about as hard. The bound is weaker on a long board, and for
/// queens that must share lines.
fn effective_slack(puzzle: Puzzle) -> f64 {
    let (m, n) = (f64::from(puzzle.board.rows), f64::from(puzzle.board.columns));
    let for_sharing = if puzzle.must_share_lines() { 2.0 } else { 0.0 };
    (f64::from(puzzle.twice_slack()) + (m - n).powi(2) / (m + n)) / 2.0 + for_sharing
}

/// The ways to place k queens on different cells, and on different rows and columns unless they
/// may share lines.
fn placements(puzzle: Puzzle) -> f64 {
    let (m, n) = (f64::from(puzzle.board.rows), f64::from(puzzle.board.columns));
    let free_cells = |placed: f64| {
        if puzzle.may_share_lines() { m * n - placed } else { (m - placed) * (n - placed) }
    };
    (0..puzzle.k).map(|placed| free_cells(placed as f64) / (placed + 1) as f64).product()
}

/// The allocator takes memory in large blocks, so a process with few results still grows by this much.
const ALLOCATOR_BYTES: f64 = 12e6;

/// The memory that the results of a whole count are likely to stay within.
pub(super) fn result_bytes(puzzle: Puzzle) -> u64 {
    // A class ends up as a `Placement`. While their list grows, it takes three times its size. The
    // other bytes for each queen allow for `Classes`, for a journal's text and for the allocator.
    let per_class = 3 * size_of::<Placement>() + puzzle.k * (size_of::<Cell>() + 14);
    (ALLOCATOR_BYTES + most_classes(puzzle) * per_class as f64) as u64
}

/// A high estimate of the number of symmetry classes of a puzzle's sets.
pub(super) fn most_classes(puzzle: Puzzle) -> f64 {
    const ALLOWANCE: f64 = 100.0;
    let fitted = classes_by_slack(puzzle).max(classes_of_a_thin_board(puzzle));
    ALLOWANCE + fitted.min(classes_by_chance(puzzle).unwrap_or_else(|| placements(puzzle)))
}

/// With a queen on each long line of a rectangle, the queens dominate wherever they stand.
fn classes_of_a_thin_board(puzzle @ Puzzle { board, k, .. }: Puzzle) -> f64 {
    let (long_lines, length) = (board.shorter_side() as usize, f64::from(board.longer_side()));
    if board.is_square() || k < long_lines {
        return 0.0;
    }
    let others = (1..=k - long_lines).map(|other| board.area() as f64 / other as f64);
    // A queen that must be attacked has about three cells on her line for each other queen.
    let is_attacked = (3.0 * k as f64 / length).min(1.0);
    let sets = length.powi(long_lines as i32) * others.product::<f64>();
    sets * is_attacked.powi(puzzle.fewest_extra_queens() as i32) / 3.0
}

/// A fit to the counts in `results/`, which reach n = 73, and to sampled counts with a slack of up
/// to 6. It is above each of them. From some n on, the classes double with every three further
/// rows. The fit follows that only as far as the counts go, so that no run is refused on a guess.
fn classes_by_slack(puzzle: Puzzle) -> f64 {
    let (n, rule) = (puzzle.board.mean_side(), puzzle.rule);
    let (at_slack_1, per_slack, doubling_from) = match rule {
        DominationRule::Independent => (15.0, 20f64, 32),
        DominationRule::Attacking | DominationRule::Total => (60.0, 36f64, 28),
    };
    let doublings = (n.saturating_sub(doubling_from) as f64 / 3.0).min(13.0);
    match effective_slack(puzzle) {
        ..=0.0 => 0.0,
        slack => at_slack_1 * per_slack.powf(slack - 1.0) * doublings.exp2(),
    }
}

/// The placements, times the chance that a random one dominates. On a small board with many queens
/// this is far below the fit by slack. `None` on larger boards, where sets are much more common than
/// chance would have it.
fn classes_by_chance(puzzle: Puzzle) -> Option<f64> {
    let (n, k) = (puzzle.board.n() as f64, puzzle.k as f64);
    // The chance of no fault is about exp(-expected faults). The factors are fitted.
    let (largest_board, faults) = match puzzle.rule {
        DominationRule::Independent => {
            let diagonal_attacks = k * (k - 1.0) / (1.5 * n) * (1.0 + 0.4 * k / n);
            let is_uncovered = (1.0 - k / (1.5 * n)).powi(2);
            (18, diagonal_attacks - 0.9 * (n - k).powi(2) * (1.0 - is_uncovered).ln())
        }
        DominationRule::Attacking | DominationRule::Total => {
            let controlled = (10.0 / 3.0 * n - 3.9).max(1.0);
            (13, 0.85 * n * n * (1.0 - controlled / (n * n)).powf(k))
        }
    };
    // A class has up to eight sets, and the result is doubled to be on the safe side.
    (puzzle.board.is_square() && puzzle.board.n() <= largest_board)
        .then(|| placements(puzzle) * (-faults).exp() / 4.0)
}
