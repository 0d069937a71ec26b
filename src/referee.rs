//! `queens-referee` checks a certificate for queens domination, and says what it proves.
//!
//! This file is all that a reader has to trust. It uses only the standard library, and
//! `rustc -O referee.rs` builds it. `docs/certificate-format.md` defines the format in the same
//! words and letters, and shows that no sum here overflows.
//!
//! A certificate is the log of a branch and bound. It divides the sets of k queens into *cases*,
//! each of which bounds the number of queens on every line. Its steps split a case in two, tighten
//! a case by a Lagrangian bound, or close a case. The prover supplies every branch and multiplier,
//! so nothing here searches, and the numbers that it supplies need not be trusted: the bounds hold
//! for any numbers.
//!
//! A *leader* is the one set that represents its symmetry class. Every step keeps this invariant:
//!
//! > Each dominating leader that has not been counted lies in exactly one open case, or in exactly
//! > one unit that has not been checked.
//!
//! So when all units are checked, every symmetry class has been counted once.
//!
//! The file has six parts:
//!
//! 1. The board: its lines, its symmetries, and what a dominating leader is.
//! 2. Cases, and the steps on them. The mathematics is here.
//! 3. Reading fields and steps from bytes.
//! 4. Checking records: witnesses, trunks and units.
//! 5. The statement that the checked records prove.
//! 6. The command.

#![forbid(unsafe_code, clippy::float_arithmetic)]
#![allow(missing_docs)]

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::{env, fs::File, hint::select_unpredictable, ops::Range, process::ExitCode};

/// The bytes that a certificate starts with, before its format: 1 for a square, or 2 for any board.
pub const MAGIC: &[u8] = b"queens-certificate ";
/// An entry of 1 in a cover step gives its cell this weight, so prices are finer than weights.
pub const WEIGHT: i64 = 1 << 12;

// These limits bound the memory and the arithmetic.
pub const MOST_CASES: usize = 1 << 12;
const MOST_CLAIMS: usize = 8;
pub const MOST_PREFIXES: u64 = 1 << 18;
const LARGEST_BOARD: usize = 128;

/// Why there is no proof: one of the three exit statuses below, and the cause.
pub struct Fault(pub u8, pub String);
/// A step or a record breaks a rule.
const WRONG: u8 = 1;
/// The input is no certificate, is past a limit, or does not suit the command.
const REFUSED: u8 = 2;
/// Nothing is wrong, but the input does not answer its question yet.
const INCOMPLETE: u8 = 3;

type Outcome<T = ()> = Result<T, Fault>;

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::UnexpectedEof => fault(INCOMPLETE, "cut short"),
            _ => fault(REFUSED, &error.to_string()),
        }
    }
}

fn fault(status: u8, cause: &str) -> Fault {
    Fault(status, cause.into())
}

fn require(holds: bool, status: u8, cause: &str) -> Outcome {
    if holds { Ok(()) } else { Err(fault(status, cause)) }
}

// ---------------------------------------------------------------------------------------------
// 1. The board
// ---------------------------------------------------------------------------------------------

/// A row r and a column c, each counted from 0.
pub type Cell = (u8, u8);

/// Queens on different cells.
type Set = BTreeSet<Cell>;

/// The rule of domination: which sets are allowed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    /// The queens are non-attacking: no line holds two.
    Independent,
    /// Every set is allowed, whether or not its queens attack each other.
    Attacking,
}

impl Rule {
    /// Decodes the format's flag for whether queens may attack.
    fn from_flag(may_attack: bool) -> Self {
        if may_attack { Self::Attacking } else { Self::Independent }
    }
}

/// A symmetry of the board: up to two flips, and then on a square perhaps a transposition.
#[derive(Clone, Copy)]
struct Symmetry {
    flips_rows: bool,
    flips_columns: bool,
    transposes: bool,
}

impl Symmetry {
    fn all(board: &Board) -> impl Iterator<Item = Self> + use<> {
        let count = if board.m == board.n { 8 } else { 4 };
        (0..count).map(|bits| Self {
            flips_rows: bits & 1 != 0,
            flips_columns: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    fn image(self, board: &Board, (r, c): Cell) -> Cell {
        let r = if self.flips_rows { (board.m - 1) as u8 - r } else { r };
        let c = if self.flips_columns { (board.n - 1) as u8 - c } else { c };
        if self.transposes { (c, r) } else { (r, c) }
    }
}

/// The board of m rows and n columns. Its 3(m + n) - 2 *lines* are numbered by *family*: first the
/// rows, then the columns, the falling diagonals and the rising diagonals.
pub struct Board {
    m: usize,
    n: usize,
    /// All cells, row by row.
    cells: Vec<Cell>,
    /// All lines, in the order in which a set's *word* says whether they are empty.
    word_order: Vec<usize>,
    /// For each symmetry, the line to which it takes each line.
    line_images: Vec<Vec<usize>>,
}

impl Board {
    pub fn new(m: usize, n: usize) -> Self {
        let cells = (0..m as u8).flat_map(|r| (0..n as u8).map(move |c| (r, c))).collect();
        let mut board =
            Self { m, n, cells, word_order: Self::word_order(m, n), line_images: Vec::new() };
        board.line_images =
            Symmetry::all(&board).map(|symmetry| board.map_lines(symmetry)).collect();
        board
    }

    /// The rows and columns, ring by ring from the edge, and then the diagonals.
    fn word_order(m: usize, n: usize) -> Vec<usize> {
        let mut order = Vec::new();
        for i in 0..m.max(n) {
            if 2 * i < m {
                order.extend([i, m - 1 - i]);
            }
            if 2 * i < n {
                order.extend([m + i, m + n - 1 - i]);
            }
        }
        // A middle row is its own opposite, and so is a middle column.
        order.dedup();
        order.extend(m + n..3 * (m + n) - 2);
        order
    }

    /// The line to which a symmetry takes each line.
    fn map_lines(&self, symmetry: Symmetry) -> Vec<usize> {
        let mut images = vec![0; self.line_count()];
        for &cell in &self.cells {
            // The lines through a cell go to the lines through its image. Transposing exchanges
            // rows with columns, and each flip exchanges falling with rising diagonals.
            let mut lines_of_image = self.lines(symmetry.image(self, cell));
            if symmetry.transposes {
                lines_of_image.swap(0, 1);
            }
            if symmetry.flips_rows != symmetry.flips_columns {
                lines_of_image.swap(2, 3);
            }
            for (&line, image) in self.lines(cell).iter().zip(lines_of_image) {
                images[line] = image;
            }
        }
        images
    }

    fn line_count(&self) -> usize {
        3 * (self.m + self.n) - 2
    }

    /// The lines of each family.
    pub fn families(&self) -> [Range<usize>; 4] {
        let (m, axes) = (self.m, self.m + self.n);
        [0..m, m..axes, axes..2 * axes - 1, 2 * axes - 1..3 * axes - 2]
    }

    /// The row, the column, the falling diagonal and the rising diagonal through a cell.
    pub fn lines(&self, (r, c): Cell) -> [usize; 4] {
        let (m, axes, r, c) = (self.m, self.m + self.n, usize::from(r), usize::from(c));
        [r, m + c, axes + m - 1 + c - r, 2 * axes - 1 + c + r]
    }

    /// How many of these cells lie on each line. They must differ, so that no count exceeds 128.
    pub fn count_by_line<'c>(&self, cells: impl IntoIterator<Item = &'c Cell>) -> Vec<u8> {
        let mut counts = vec![0; self.line_count()];
        for &cell in cells {
            for line in self.lines(cell) {
                counts[line] += 1;
            }
        }
        counts
    }

    /// Whether the rule allows a set, and every cell shares a line with one of its queens.
    fn is_dominated_by(&self, set: &Set, rule: Rule) -> bool {
        let queens_on = self.count_by_line(set);
        let is_allowed = match rule {
            Rule::Independent => queens_on.iter().all(|&queens| queens <= 1),
            Rule::Attacking => true,
        };
        let is_covered = |&cell: &Cell| self.lines(cell).iter().any(|&line| queens_on[line] > 0);
        is_allowed && self.cells.iter().all(is_covered)
    }

    /// Orders sets by their words, in which empty is greater than occupied, and then by their
    /// cells. Different sets have different ranks, so each class has exactly one greatest set.
    fn rank(&self, set: Set) -> (Vec<bool>, Set) {
        let queens_on = self.count_by_line(&set);
        let word = self.word_order.iter().map(|&line| queens_on[line] == 0).collect();
        (word, set)
    }

    /// The number of sets in a set's symmetry class, if it is their *leader*: the greatest in rank.
    fn class_size_if_leader(&self, set: &Set) -> Option<usize> {
        let image = |symmetry: Symmetry| set.iter().map(move |&cell| symmetry.image(self, cell));
        let class: BTreeSet<_> =
            Symmetry::all(self).map(|it| self.rank(image(it).collect())).collect();
        let (_, leader) = class.last()?;
        (leader == set).then_some(class.len())
    }

    /// The *price* p(l) of each line l, from the eight multipliers of a cover step. Whatever they
    /// are, the four lines through any cell cost a + b + g + e together.
    ///
    /// The cell (r, c) has the coordinates X = 2r - (m - 1) and Y = 2c - (n - 1). Its diagonals
    /// have D = Y - X and S = X + Y, and both have its colour o = (r + c) mod 2. D and S are both
    /// even or both odd. So the other four multipliers each multiply something that is 0:
    ///
    /// ```text
    /// t (o - o)  +  f (X - Y + D)  +  h (S - X - Y)  +  q (X² + Y² - ⌊D²/2⌋ - ⌈S²/2⌉)
    /// ```
    pub fn prices(&self, [a, b, g, e, t, f, h, q]: [i64; 8]) -> Vec<i64> {
        let (m, n) = (self.m as i64, self.n as i64);
        // The lines of a family: the index of each, and its coordinate.
        let lines = |count: i64| (0..count).map(move |i| (i, 2 * i - (count - 1)));
        let row = |(_, x)| a + (f - h) * x + q * x * x;
        let column = |(_, y)| b - (f + h) * y + q * y * y;
        // A falling diagonal has the index c - r + m - 1, and a rising one c + r.
        let falling = |(i, d)| g + t * ((i + m - 1) & 1) + f * d - q * ((d * d) >> 1);
        let rising = |(i, s)| e - t * (i & 1) + h * s - q * ((s * s + 1) >> 1);

        let mut prices = Vec::with_capacity(self.line_count());
        prices.extend(lines(m).map(row));
        prices.extend(lines(n).map(column));
        prices.extend(lines(m + n - 1).map(falling));
        prices.extend(lines(m + n - 1).map(rising));
        prices
    }

    /// The sum of the prices of the four lines through a cell.
    fn cost(&self, cell: Cell, prices: &[i64]) -> i64 {
        self.lines(cell).iter().map(|&line| prices[line]).sum()
    }
}

// ---------------------------------------------------------------------------------------------
// 2. Cases, and the steps on them
// ---------------------------------------------------------------------------------------------

/// The sets that a trunk and its units are about: those of k queens that the rule allows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim {
    pub k: usize,
    pub rule: Rule,
}

/// A node of the branch and bound. It holds the sets of k queens that have from lo(l) to hi(l)
/// queens on each line l, that include the placed queens, and whose other queens stand on no
/// barred cell. Always, lo(l) <= hi(l) <= the length of l.
#[derive(Clone)]
pub struct Case<'a> {
    board: &'a Board,
    k: usize,
    /// lo(l) for each line.
    pub least: Vec<u8>,
    /// hi(l) for each line.
    pub most: Vec<u8>,
    /// At most k cells. They are barred too, so that no cell gets a second queen.
    pub placed: Vec<Cell>,
    /// Bit c of `barred[r]` says whether the cell (r, c) is barred.
    barred: Vec<u128>,
    /// Whether the case is known to hold no dominating set. Nothing ever clears this.
    pub void: bool,
}

impl<'a> Case<'a> {
    /// The sets of a claim whose word starts with a prefix. The highest bit of `prefix` only marks
    /// where it starts, and each bit below is 1 for an occupied line. So 0b101 leaves the top row
    /// empty and occupies the bottom row.
    pub fn of_prefix(board: &'a Board, claim: Claim, prefix: u64) -> Self {
        let most = match claim.rule {
            Rule::Independent => vec![1; board.line_count()],
            Rule::Attacking => board.count_by_line(&board.cells),
        };
        let mut case = Self {
            board,
            k: claim.k,
            least: vec![0; board.line_count()],
            most,
            placed: Vec::new(),
            barred: vec![0; board.m],
            void: false,
        };
        let bits_from_the_top = (0..prefix.ilog2()).rev();
        for (&line, bit) in board.word_order.iter().zip(bits_from_the_top) {
            let is_occupied = (prefix >> bit) & 1 == 1;
            case.restrict(line, 0, is_occupied);
        }
        case
    }

    /// *Settle*: tightens the bounds of a family, whose lines hold k queens between them.
    ///
    /// The other lines hold at least their lo, so a line has at most `left` queens above its own
    /// lo. They hold at most their hi, so it is at most `spare` queens below its own hi.
    /// Afterwards lo <= hi still holds, because hi - lo <= Σ (hi - lo) = left + spare.
    fn settle(&mut self, family: Range<usize>) {
        let (least, most) = (&mut self.least[family.clone()], &mut self.most[family]);
        // A family has mn <= 2¹⁴ cells, so 16 bits suffice.
        let sum = |bounds: &[u8]| bounds.iter().map(|&bound| u16::from(bound)).sum::<u16>();
        let left = self.k as i32 - i32::from(sum(least));
        let spare = i32::from(sum(most)) - self.k as i32;
        if left < 0 || spare < 0 {
            self.void = true;
            return;
        }
        // No line has more than 128 cells, so a value above 255 tightens no more than 255 does.
        let (left, spare) = (left.min(255) as u8, spare.min(255) as u8);
        for (lo, hi) in least.iter_mut().zip(most) {
            let new_lo = (*lo).max(hi.saturating_sub(spare));
            let new_hi = (*hi).min(lo.saturating_add(left));
            (*lo, *hi) = (new_lo, new_hi);
        }
    }

    /// *Restrict*: keeps the sets with more than `a` queens on a line if `more`, and otherwise
    /// those with at most `a`.
    pub fn restrict(&mut self, line: usize, a: u8, more: bool) {
        let (lo, hi) = (self.least[line], self.most[line]);
        if more && a < hi {
            self.least[line] = lo.max(a + 1);
        } else if !more && lo <= a {
            self.most[line] = hi.min(a);
        } else {
            self.void = true;
        }
        for family in self.board.families() {
            if family.contains(&line) {
                self.settle(family);
            }
        }
    }

    /// The step *split*: returns the sets with more than `a` queens on a line, and keeps the
    /// others. Each set is in exactly one of the two cases.
    pub fn split(&mut self, line: usize, a: u8) -> Self {
        let mut with_more = self.clone();
        with_more.restrict(line, a, true);
        self.restrict(line, a, false);
        with_more
    }

    /// The step *place*: returns the sets in which a queen that is not yet placed stands on a
    /// cell, and keeps the others. Each set is in exactly one of the two cases.
    pub fn place(&mut self, cell: Cell) -> Self {
        let is_possible = !self.is_barred(cell) && self.placed.len() < self.k;
        self.bar(cell);
        let mut with_queen = self.clone();
        if is_possible {
            with_queen.placed.push(cell);
        } else {
            with_queen.void = true;
        }
        with_queen
    }

    fn bar(&mut self, (r, c): Cell) {
        self.barred[usize::from(r)] |= 1 << c;
    }

    fn is_barred(&self, (r, c): Cell) -> bool {
        (self.barred[usize::from(r)] >> c) & 1 == 1
    }

    /// The *spots*: the cells that are not barred, and whose four lines all have room for one more
    /// queen. In every set of the case, each queen that is not placed stands on a spot.
    pub fn spots(&self) -> Vec<Cell> {
        let board = self.board;
        let placed_on = board.count_by_line(&self.placed);
        let has_room = |line: usize| placed_on[line] < self.most[line];
        let mut spots = Vec::new();
        for (row, cells) in board.cells.chunks(board.n).enumerate() {
            if !has_room(row) {
                continue;
            }
            for &cell in cells {
                let [_, column, falling, rising] = board.lines(cell);
                let fits = has_room(column) && has_room(falling) && has_room(rising);
                if fits && !self.is_barred(cell) {
                    spots.push(cell);
                }
            }
        }
        spots
    }

    /// The step *cover*: the Lagrangian bound for domination. The prover gives each cell a weight
    /// of at least 0, which is the multiplier of the constraint that the cell be covered. The
    /// *load* w(l) of a line is the weight of its cells.
    ///
    /// Take a dominating set of the case. Every cell is on an occupied line, so the loads of the
    /// occupied lines add up to at least the total weight. Every queen's four lines cost
    /// a + b + g + e, so the terms j p(l) of the gains add up to k times that. Therefore
    ///
    /// ```text
    /// Σ gains  >=  total weight - k (a + b + g + e)  =  -B
    /// ```
    pub fn cover(&mut self, multipliers: [i64; 8], loads: &[i64]) {
        let [a, b, g, e, ..] = multipliers;
        let cost_of_queens = self.k as i64 * (a + b + g + e);
        // Each cell is in exactly one row.
        let total_weight: i64 = loads[..self.board.m].iter().sum();
        let budget = cost_of_queens - total_weight;
        self.apply_bound(budget, loads, &self.board.prices(multipliers));
    }

    /// The step *match*: a bound on whether queens can be placed so that each line gets its
    /// number. The prover gives each line any price, and no line has a load.
    ///
    /// So the gains of a set add up to minus the cost of its queens. Let D be the highest cost of
    /// a spot. A queen that is not placed costs at most D, so B + Σ gains >= 0 for the budget
    ///
    /// ```text
    /// B  =  the cost of the placed queens  +  D for each other queen
    /// ```
    ///
    /// More exactly, B + Σ gains is the sum of the *reduced costs* D - cost(z) over the spots z of
    /// the set. That sum is at most the gap, so no queen stands where one term alone exceeds it.
    fn match_lines(&mut self, prices: &[i64]) {
        let board = self.board;
        let cost = |&cell: &Cell| board.cost(cell, prices);
        let spots = self.spots();
        // Without any spot, the case has no set with a further queen, so any D will do.
        let highest_cost = spots.iter().map(cost).max().unwrap_or(0);
        let cost_of_placed: i64 = self.placed.iter().map(cost).sum();
        let unplaced = (self.k - self.placed.len()) as i64;
        let budget = cost_of_placed + unplaced * highest_cost;

        let no_loads = vec![0; board.line_count()];
        let gap = self.apply_bound(budget, &no_loads, prices);
        for spot in spots {
            let reduced_cost = highest_cost - cost(&spot);
            if reduced_cost > gap {
                self.bar(spot);
            }
        }
    }

    /// Tightens the case, and returns the *gap*: the most that B + Σ gains can be in it. The
    /// caller must know that B + Σ gains >= 0 for every dominating set of the case, where B is the
    /// budget. So if the gap is negative, there is no such set.
    fn apply_bound(&mut self, budget: i64, loads: &[i64], prices: &[i64]) -> i64 {
        let gains = loads.iter().zip(prices).map(|(&load, &price)| Gain { load, price });
        let bounds = self.least.iter().zip(&self.most);
        let best_gains = gains.clone().zip(bounds).map(|(gain, (&lo, &hi))| gain.best(lo, hi));
        let gap = budget + best_gains.sum::<i64>();
        self.void |= gap < 0;
        if self.void {
            return gap;
        }
        for (gain, (lo, hi)) in gains.zip(self.least.iter_mut().zip(&mut self.most)) {
            (*lo, *hi) = gain.within_gap(*lo, *hi, gap);
        }
        for family in self.board.families() {
            self.settle(family);
        }
        gap
    }

    /// The step *close*: ends the case, which is wrong unless it is sure to hold no dominating
    /// leader, or at most one set. Returns that one set, for the caller to examine and count.
    fn close(&self) -> Outcome<Option<Set>> {
        if self.void {
            return Ok(None);
        }
        if self.placed.len() == self.k {
            return Ok(self.placed_are_within_bounds().then(|| self.placed_set()));
        }
        let has_no_leader = self.some_line_lacks_spots() || self.is_beaten();
        require(has_no_leader, WRONG, "the case may still hold sets")?;
        Ok(None)
    }

    fn placed_set(&self) -> Set {
        self.placed.iter().copied().collect()
    }

    /// Whether the placed queens alone are a set of this case. If not, they may be a set of some
    /// other case, and must not be counted here as well.
    fn placed_are_within_bounds(&self) -> bool {
        let placed_on = self.board.count_by_line(&self.placed);
        let is_within =
            |line: usize| (self.least[line]..=self.most[line]).contains(&placed_on[line]);
        (0..self.board.line_count()).all(is_within)
    }

    /// Whether some line stays below its lo, even with a queen on each of its spots.
    fn some_line_lacks_spots(&self) -> bool {
        let capacities = self.board.count_by_line(self.spots().iter().chain(&self.placed));
        capacities.iter().zip(&self.least).any(|(capacity, lo)| capacity < lo)
    }

    /// Whether every set of the case has an image with a greater word, and so is no leader.
    pub fn is_beaten(&self) -> bool {
        self.board.line_images.iter().any(|images| self.is_beaten_by(images))
    }

    /// Compares the word of a set S with that of its image T under the inverse of a symmetry σ,
    /// for all sets S of the case at once. T is empty on the line l just if S is empty on σ(l).
    fn is_beaten_by(&self, line_images: &[usize]) -> bool {
        use self::Occupancy::{Empty, Occupied, Unknown};
        for &line in &self.board.word_order {
            let image = line_images[line];
            if image == line {
                // The words agree here, even if we do not know on what.
                continue;
            }
            match (self.occupancy(line), self.occupancy(image)) {
                (Empty, Empty) | (Occupied, Occupied) => {}
                (Occupied, Empty) => return true,
                (Empty, Occupied) | (Unknown, _) | (_, Unknown) => return false,
            }
        }
        false
    }

    fn occupancy(&self, line: usize) -> Occupancy {
        if self.most[line] == 0 {
            Occupancy::Empty
        } else if self.least[line] > 0 {
            Occupancy::Occupied
        } else {
            Occupancy::Unknown
        }
    }
}

/// What all sets of a case have on one line.
enum Occupancy {
    Empty,
    Occupied,
    Unknown,
}

/// One line's term in a bound, as a function of the number j of queens on the line.
#[derive(Clone, Copy)]
struct Gain {
    /// w(l), which an occupied line gains once.
    load: i64,
    /// p(l), which each of its queens pays.
    price: i64,
}

impl Gain {
    fn with(self, j: u8) -> i64 {
        if j == 0 { 0 } else { self.load - i64::from(j) * self.price }
    }

    /// best(l): the greatest gain for j from lo to hi.
    fn best(self, lo: u8, hi: u8) -> i64 {
        // From j = 1 on the gain is linear, so it is greatest at one end.
        let j = if self.price < 0 { hi } else { lo.max(1) };
        let best_if_occupied = self.load - i64::from(j) * self.price;
        let is_best_empty = (hi == 0) | ((lo == 0) & (best_if_occupied < 0));
        // An `if` that compiles to no branch. Most of the referee's time is spent here.
        select_unpredictable(is_best_empty, 0, best_if_occupied)
    }

    /// Reduced-cost fixing: the least and the greatest j from lo to hi whose *reduced cost*,
    /// best(l) less the gain with j, is at most the gap. Any other j makes B + Σ gains negative
    /// even if all other lines do their best, so no dominating set has it.
    fn within_gap(self, lo: u8, hi: u8, gap: i64) -> (u8, u8) {
        let lowest_gain = self.best(lo, hi) - gap;
        let is_within_gap = |&j: &u8| self.with(j) >= lowest_gain;
        // The best j is within the gap, so each search can take its last candidate untested.
        let new_lo = (lo..hi).find(is_within_gap).unwrap_or(hi);
        let new_hi = (new_lo + 1..hi + 1).rfind(is_within_gap).unwrap_or(new_lo);
        (new_lo, new_hi)
    }
}

// ---------------------------------------------------------------------------------------------
// 3. Reading fields and steps
// ---------------------------------------------------------------------------------------------

/// Reads a certificate in one pass, and refuses every field that is out of its range.
struct Reader<'a> {
    input: BufReader<&'a mut dyn Read>,
    /// How many bytes of the current record's body are still to come.
    remaining: u64,
    /// Holds the latest field. The longest is a row of a cover step: 255 entries of 3 bytes.
    field: [u8; 3 * 255],
}

impl<'a> Reader<'a> {
    fn new(input: &'a mut dyn Read) -> Self {
        Self { input: BufReader::with_capacity(1 << 16, input), remaining: 0, field: [0; 3 * 255] }
    }

    /// The next byte, which stays unread, or `None` at the end of the input.
    fn peek(&mut self) -> Outcome<Option<u8>> {
        Ok(self.input.fill_buf()?.first().copied())
    }

    fn bytes(&mut self, count: usize) -> Outcome<&[u8]> {
        require(count as u64 <= self.remaining, WRONG, "the record ends too soon")?;
        self.remaining -= count as u64;
        self.input.read_exact(&mut self.field[..count])?;
        Ok(&self.field[..count])
    }

    fn array<const N: usize>(&mut self) -> Outcome<[u8; N]> {
        let mut array = [0; N];
        array.copy_from_slice(self.bytes(N)?);
        Ok(array)
    }

    fn u8(&mut self) -> Outcome<u8> {
        self.array().map(u8::from_le_bytes)
    }

    fn u16(&mut self) -> Outcome<u16> {
        self.array().map(u16::from_le_bytes)
    }

    fn u32(&mut self) -> Outcome<u32> {
        self.array().map(u32::from_le_bytes)
    }

    fn u64(&mut self) -> Outcome<u64> {
        self.array().map(u64::from_le_bytes)
    }

    fn rule(&mut self) -> Outcome<Rule> {
        let flag = self.u8()?;
        require(flag <= 1, WRONG, "a flag is neither 0 nor 1")?;
        Ok(Rule::from_flag(flag == 1))
    }

    fn cell(&mut self, board: &Board) -> Outcome<Cell> {
        let r = self.u8()?;
        require(usize::from(r) < board.m, WRONG, "no such row")?;
        let c = self.u8()?;
        require(usize::from(c) < board.n, WRONG, "no such column")?;
        Ok((r, c))
    }

    fn line(&mut self, board: &Board) -> Outcome<usize> {
        let line = usize::from(self.u16()?);
        require(line < board.line_count(), WRONG, "no such line")?;
        Ok(line)
    }

    /// The multipliers a, b, g, e, t, f, h and q of a cover step.
    fn multipliers(&mut self) -> Outcome<[i64; 8]> {
        let (fields, _) = self.bytes(8 * 4)?.as_chunks();
        Ok(std::array::from_fn(|i| i64::from(i32::from_le_bytes(fields[i]))))
    }

    /// Reads the weights of a cover step, and returns the load of each line. The weights have no
    /// sign, so none is negative.
    fn loads(&mut self, board: &Board) -> Outcome<Vec<i64>> {
        let mut loads = vec![0; board.line_count()];
        let entries_in_row = self.bytes(board.m)?.to_vec();
        for (row, &count) in entries_in_row.iter().enumerate().filter(|(_, count)| **count > 0) {
            let (entries, _) = self.bytes(3 * usize::from(count))?.as_chunks();
            let mut load_of_row = 0;
            for &[c, low_byte, high_byte] in entries {
                require(usize::from(c) < board.n, WRONG, "no such column")?;
                let weight = WEIGHT * i64::from(u16::from_le_bytes([low_byte, high_byte]));
                let [_, column, falling, rising] = board.lines((row as u8, c));
                load_of_row += weight;
                loads[column] += weight;
                loads[falling] += weight;
                loads[rising] += weight;
            }
            loads[row] = load_of_row;
        }
        Ok(loads)
    }

    /// Reads the entries of a match step, and returns the price of each line.
    fn prices(&mut self, board: &Board) -> Outcome<Vec<i64>> {
        let mut prices = vec![0; board.line_count()];
        for _ in 0..self.u16()? {
            let line = self.line(board)?;
            prices[line] = i64::from(i32::from_le_bytes(self.array()?));
        }
        Ok(prices)
    }
}

/// The open cases of a unit, each under the *slot* number by which the steps name it.
struct OpenCases<'a>(BTreeMap<u16, Case<'a>>);

impl<'a> OpenCases<'a> {
    fn open(&mut self, slot: u16, case: Case<'a>) -> Outcome {
        // Overwriting a case would drop its sets unexamined.
        let overwritten = self.0.insert(slot, case);
        require(overwritten.is_none(), WRONG, "it loses an open case")?;
        require(self.0.len() <= MOST_CASES, REFUSED, "past the limit of 4096 cases")
    }

    /// Reads one step and applies it. If it closes a case that holds one set, returns that set.
    fn apply_step(&mut self, reader: &mut Reader) -> Outcome<Option<Set>> {
        let letter = reader.u8()?;
        let slot = reader.u16()?;
        let case = self.0.get_mut(&slot).ok_or_else(|| fault(WRONG, "no such case is open"))?;
        let board = case.board;
        match letter {
            b's' => {
                let (new_slot, line, a) = (reader.u16()?, reader.line(board)?, reader.u8()?);
                let with_more = case.split(line, a);
                self.open(new_slot, with_more)?;
            }
            b'p' => {
                let (new_slot, cell) = (reader.u16()?, reader.cell(board)?);
                let with_queen = case.place(cell);
                self.open(new_slot, with_queen)?;
            }
            b'c' => case.cover(reader.multipliers()?, &reader.loads(board)?),
            b'm' => case.match_lines(&reader.prices(board)?),
            b'x' => {
                let set = case.close()?;
                self.0.remove(&slot);
                return Ok(set);
            }
            _ => return Err(fault(WRONG, "no such kind of step")),
        }
        Ok(None)
    }
}

// ---------------------------------------------------------------------------------------------
// 4. Checking records
// ---------------------------------------------------------------------------------------------

const NO_CERTIFICATE: &str = "this is no certificate of format 1 or 2";

/// The question that a certificate sets out to answer.
#[derive(Clone, Copy, PartialEq)]
struct Heading {
    m: usize,
    n: usize,
    rule: Rule,
    /// Whether it asks how many sets dominate, or only whether one does.
    counts_sets: bool,
    size: Size,
}

/// The number of queens that a heading asks about.
#[derive(Clone, Copy, PartialEq)]
enum Size {
    Exactly(usize),
    Minimum,
}

impl Heading {
    fn read(reader: &mut Reader) -> Outcome<Self> {
        for &expected in MAGIC {
            require(reader.u8()? == expected, REFUSED, NO_CERTIFICATE)?;
        }
        let format = reader.u8()?;
        require(b"12".contains(&format), REFUSED, NO_CERTIFICATE)?;
        require(reader.u8()? == b'\n', REFUSED, NO_CERTIFICATE)?;
        let m = usize::from(reader.u8()?);
        let n = if format == b'1' { m } else { usize::from(reader.u8()?) };
        let [may_attack, counts_sets] = reader.array()?;
        let fits = 1 <= m.min(n) && m.max(n) <= LARGEST_BOARD;
        require(fits, REFUSED, "past the limit: each side is from 1 to 128")?;
        require(may_attack <= 1 && counts_sets <= 1, REFUSED, NO_CERTIFICATE)?;
        let size = match reader.u32()? {
            0 => Size::Minimum,
            k => Size::Exactly(k as usize),
        };
        Ok(Self {
            m,
            n,
            rule: Rule::from_flag(may_attack == 1),
            counts_sets: counts_sets == 1,
            size,
        })
    }
}

/// A number of dominating sets, and of their symmetry classes.
#[derive(Clone, Copy, Default)]
struct Count {
    sets: u128,
    classes: u128,
}

/// The units of one claim, and what the checked ones hold.
struct Units {
    /// The prefix of each unit, as [`Case::of_prefix`] takes it.
    prefixes: Vec<u64>,
    is_checked: Vec<bool>,
    count: Count,
}

/// A question, and everything that has been checked towards its answer. Only a record that has
/// been read to its end changes this, so one that is cut short counts for nothing.
pub struct ProofState {
    heading: Heading,
    board: Board,
    /// The smallest dominating set so far that suits the heading.
    witness: Option<Set>,
    claims: BTreeMap<Claim, Units>,
}

/// Checks one file of a certificate, and adds it to `state`, which has the files before it.
///
/// `leaders` gets a line for each dominating leader that is met in a claim of the heading's rule.
/// Those lines may have any number of queens, and may repeat: see [`ProofState::write_list`].
pub fn read(
    input: &mut dyn Read,
    state: &mut Option<ProofState>,
    leaders: &mut dyn Write,
) -> Outcome {
    let mut reader = Reader::new(input);
    require(reader.peek()? == Some(MAGIC[0]), REFUSED, NO_CERTIFICATE)?;
    while let Some(letter) = reader.peek()? {
        // No length applies to a heading, or to what comes before a record's body.
        reader.remaining = u64::MAX;
        match state {
            Some(state) if letter != MAGIC[0] => state.check_record(&mut reader, leaders)?,
            _ => {
                let heading = Heading::read(&mut reader)?;
                let first = state.get_or_insert_with(|| ProofState::new(heading)).heading;
                let cause = "this is for another question: check it by itself";
                require(heading == first, REFUSED, cause)?;
            }
        }
    }
    Ok(())
}

impl ProofState {
    fn new(heading: Heading) -> Self {
        Self {
            heading,
            board: Board::new(heading.m, heading.n),
            witness: None,
            claims: BTreeMap::new(),
        }
    }

    fn check_record(&mut self, reader: &mut Reader, leaders: &mut dyn Write) -> Outcome {
        let letter = reader.u8()?;
        require(b"WTU".contains(&letter), REFUSED, "no such kind of record")?;
        // The checksum serves a prover that resumes. Here the body is checked by the rules.
        let _checksum = reader.u32()?;
        reader.remaining = reader.u64()?;
        match letter {
            b'W' => self.check_witness(reader),
            b'T' => self.check_trunk(reader),
            _ => self.check_unit(reader, leaders),
        }
    }

    /// A *witness* is a dominating set of the kind that the heading asks for.
    fn check_witness(&mut self, reader: &mut Reader) -> Outcome {
        let mut set = Set::new();
        while reader.remaining > 0 {
            let is_new = set.insert(reader.cell(&self.board)?);
            require(is_new, WRONG, "two queens share a cell")?;
        }
        let has_asked_size = match self.heading.size {
            Size::Exactly(k) => set.len() == k,
            Size::Minimum => true,
        };
        let suits = has_asked_size && self.board.is_dominated_by(&set, self.heading.rule);
        require(suits, WRONG, "the witness is no dominating set of the kind that is asked for")?;
        if self.witness.as_ref().is_none_or(|known| set.len() <= known.len()) {
            self.witness = Some(set);
        }
        Ok(())
    }

    /// A *trunk* is the top of the search tree: it divides the sets of a claim into units. Every
    /// shard repeats it, and they must agree, since a unit's record gives only its number.
    fn check_trunk(&mut self, reader: &mut Reader) -> Outcome {
        let k = usize::from(reader.u8()?);
        require(k <= self.board.m.max(self.board.n), WRONG, "too many queens")?;
        let claim = Claim { k, rule: reader.rule()? };
        let prefixes = self.check_prefixes(reader, claim)?;
        if let Some(known) = self.claims.get(&claim) {
            return require(known.prefixes == prefixes, WRONG, "two trunks of one claim differ");
        }
        require(self.claims.len() < MOST_CLAIMS, REFUSED, "past the limit of 8 claims")?;
        let is_checked = vec![false; prefixes.len()];
        self.claims.insert(claim, Units { prefixes, is_checked, count: Count::default() });
        Ok(())
    }

    /// Checks that every word starts with exactly one of a trunk's prefixes, and returns the
    /// prefixes of its units. The others must have cases that close without a step.
    ///
    /// Read a word as a binary fraction. The words that start with one prefix of length m then
    /// fill an interval [x, x + 2⁻ᵐ), where x is a multiple of 2⁻ᵐ. The trunk gives only the
    /// lengths: each interval starts where the one before ends, and together they fill [0, 1).
    fn check_prefixes(&self, reader: &mut Reader, claim: Claim) -> Outcome<Vec<u64>> {
        /// x is held as a multiple of 2⁻⁶³.
        const ONE: u64 = 1 << 63;
        require(reader.remaining <= MOST_PREFIXES, REFUSED, "past the limit of 262144 prefixes")?;
        let mut prefixes = Vec::new();
        let mut x = 0;
        while reader.remaining > 0 {
            let byte = reader.u8()?;
            require(byte < 128, WRONG, "no such prefix")?;
            let (m, is_unit) = (usize::from(byte % 64), byte < 64);
            let width = ONE >> m;
            let fits = x < ONE && u64::is_multiple_of(x, width) && m <= self.board.line_count();
            require(fits, WRONG, "a prefix is out of line")?;
            // A leading 1, and then the first m binary digits of x.
            let prefix = (ONE + x) >> (63 - m);
            if is_unit {
                prefixes.push(prefix);
            } else {
                // No queen is placed, so this returns a set only if k = 0: the empty one, which
                // does not dominate.
                Case::of_prefix(&self.board, claim, prefix).close()?;
            }
            x += width;
        }
        require(x == ONE, WRONG, "the trunk leaves some words out")?;
        Ok(prefixes)
    }

    /// A *unit* starts with the case of one prefix, and its steps must close every case. A unit
    /// that comes a second time is checked again, but not counted again.
    fn check_unit(&mut self, reader: &mut Reader, leaders: &mut dyn Write) -> Outcome {
        let board = &self.board;
        let claim = Claim { k: usize::from(reader.u8()?), rule: reader.rule()? };
        let units = self.claims.get_mut(&claim).ok_or_else(|| fault(WRONG, "it has no trunk"))?;
        let unit = reader.u32()? as usize;
        let &prefix = units.prefixes.get(unit).ok_or_else(|| fault(WRONG, "no such unit"))?;

        let mut cases = OpenCases(BTreeMap::from([(0, Case::of_prefix(board, claim, prefix))]));
        let mut count = units.count;
        let mut step = 0u128;
        while reader.remaining > 0 || !cases.0.is_empty() {
            step += 1;
            let closed_set = cases.apply_step(reader).map_err(|Fault(status, cause)| {
                Fault(status, format!("unit {unit} for {} queens, step {step}: {cause}", claim.k))
            })?;
            let Some(set) = closed_set else { continue };
            if units.is_checked[unit] || !board.is_dominated_by(&set, claim.rule) {
                continue;
            }
            // The leader counts for its whole class, so the other sets count for nothing.
            let Some(class_size) = board.class_size_if_leader(&set) else { continue };
            count.sets += class_size as u128;
            count.classes += 1;
            if claim.rule == self.heading.rule {
                writeln!(leaders, "{}", format_set(&set))?;
            }
        }
        units.count = count;
        units.is_checked[unit] = true;
        Ok(())
    }
}

// ---------------------------------------------------------------------------------------------
// 5. The statement
// ---------------------------------------------------------------------------------------------

/// A proved answer to the heading's question, about sets of some number k of queens.
enum Answer<'a> {
    NoSet,
    OneSet(&'a Set),
    AllSets(Count),
}

impl ProofState {
    /// The dominating sets of a claim, once all of its units are checked.
    fn exact_count(&self, claim: Claim) -> Option<Count> {
        let units = self.claims.get(&claim)?;
        units.is_checked.iter().all(|&is_checked| is_checked).then_some(units.count)
    }

    /// Whether it is proved that no set of k queens dominates under the heading's rule.
    fn is_refuted(&self, k: usize) -> bool {
        let Heading { m, n, rule, .. } = self.heading;
        let most_that_fit = match rule {
            Rule::Independent => m.min(n),
            Rule::Attacking => m * n,
        };
        let has_no_set = |claim| self.exact_count(claim).is_some_and(|count| count.sets == 0);
        let settles_k = |claim: Claim| match claim.rule {
            // This says nothing of fewer queens: 1 dominates the 3 x 3 board, but 3 that do not
            // attack each other cannot.
            Rule::Independent => claim == Claim { k, rule },
            // Adding queens to a dominating set leaves it dominating. There is room for them,
            // because a claim has at most max(m, n) <= mn queens.
            Rule::Attacking => k <= claim.k,
        };
        k > most_that_fit || self.claims.keys().any(|&claim| settles_k(claim) && has_no_set(claim))
    }

    /// The number of queens that the heading is about. A minimum is proved by a witness and a
    /// refutation of every smaller number. No board is dominated by 0 queens.
    fn proved_size(&self) -> Option<usize> {
        match self.heading.size {
            Size::Exactly(k) => Some(k),
            Size::Minimum => {
                let k = self.witness.as_ref()?.len();
                (1..k).all(|fewer| self.is_refuted(fewer)).then_some(k)
            }
        }
    }

    /// The number of queens and the answer for it, if both are proved.
    fn answer(&self) -> Option<(Claim, Answer<'_>)> {
        let claim = Claim { k: self.proved_size()?, rule: self.heading.rule };
        let answer = if self.is_refuted(claim.k) {
            Answer::NoSet
        } else if self.heading.counts_sets {
            Answer::AllSets(self.exact_count(claim)?)
        } else {
            Answer::OneSet(self.witness.as_ref()?)
        };
        Some((claim, answer))
    }

    /// Writes the statement that is proved. If there is none yet, writes what holds so far, and
    /// fails.
    pub fn conclude(&self, out: &mut dyn Write) -> Outcome {
        let Some((claim, answer)) = self.answer() else {
            self.write_progress(out)?;
            return Err(fault(INCOMPLETE, "sound so far, but cut short or lacking shards"));
        };
        let queens = format_claim(claim);
        let board = format!("the {} x {} board", self.heading.m, self.heading.n);
        let minimality = match (self.heading.size, claim.rule) {
            (Size::Exactly(_), _) => "",
            // Fewer queens may still dominate if they attack each other, as 6 do at n = 12.
            (Size::Minimum, Rule::Independent) => ", and no smaller such set does",
            (Size::Minimum, Rule::Attacking) => ", and no smaller set does",
        };
        match answer {
            Answer::NoSet => writeln!(out, "proved: no set of {queens} dominates {board}")?,
            Answer::OneSet(witness) => {
                writeln!(out, "proved: a set of {queens} dominates {board}{minimality}")?;
                writeln!(out, "witness: {}", format_set(witness))?;
            }
            Answer::AllSets(Count { sets, classes }) => writeln!(
                out,
                "proved: exactly {sets} sets of {queens}, in {classes} symmetry classes, \
                 dominate {board}{minimality}"
            )?,
        }
        Ok(())
    }

    fn write_progress(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "witness: {}", self.witness.as_ref().map_or("none".into(), format_set))?;
        for (&claim, units) in &self.claims {
            let (queens, sets) = (format_claim(claim), units.count.sets);
            let all = units.is_checked.len();
            let checked = units.is_checked.iter().filter(|&&is_checked| is_checked).count();
            write!(out, "{queens}: {checked} of {all} units hold, with {sets} sets")?;
            if let Some(unit) = units.is_checked.iter().position(|&is_checked| !is_checked) {
                write!(out, ", but not unit {unit}")?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    /// Writes the leader of each class that the answer is about, from the lines that [`read`]
    /// gave. It writes the whole list or nothing, so that no part of a list passes for all of it.
    fn write_list(&self, leaders: &str, out: &mut dyn Write) -> Outcome {
        let Some((claim, _)) = self.answer() else { return Ok(()) };
        let is_complete = self.is_refuted(claim.k) || self.exact_count(claim).is_some();
        let cause = "--list needs a proof of all sets, and this has one set: prove it with --count";
        require(is_complete, REFUSED, cause)?;
        // A certificate may hold claims for other numbers of queens. And if a unit is cut short in
        // one file and whole in another, some of its leaders have been met twice.
        let mut written = BTreeSet::new();
        for leader in leaders.lines() {
            let queens = leader.split(' ').count();
            if queens == claim.k && written.insert(leader) {
                writeln!(out, "{leader}")?;
            }
        }
        Ok(())
    }
}

fn format_claim(Claim { k, rule }: Claim) -> String {
    match rule {
        Rule::Independent => format!("{k} non-attacking queens"),
        Rule::Attacking => format!("{k} possibly attacking queens"),
    }
}

/// Each queen as `row,column`, both counted from 1.
fn format_set(set: &Set) -> String {
    let queens: Vec<_> = set.iter().map(|(r, c)| format!("{},{}", r + 1, c + 1)).collect();
    queens.join(" ")
}

// ---------------------------------------------------------------------------------------------
// 6. The command
// ---------------------------------------------------------------------------------------------

const HELP: &str = "\
Checks a certificate of `queens dominate --certificate`, and prints the statement that it proves.

Usage: queens-referee [--list] [FILE...]

  FILE...        The parts of one certificate, in any order. Without any, or for -, standard input.
  --list         Before the statement, print one set of each symmetry class that it counts.
  -h, --help     Print this help.
  -V, --version  Print the version, and the certificate formats that it reads.

Exit status:
  0  The statement is proved.
  1  A step or a record is wrong.
  2  The input is no certificate, is past a limit, or has no list for --list.
  3  Nothing is wrong, but parts of the proof are missing.";

fn run(arguments: impl Iterator<Item = OsString>, out: &mut dyn Write) -> Outcome {
    let mut wants_list = false;
    let mut files = Vec::new();
    for argument in arguments {
        match argument.to_str() {
            Some("--list") => wants_list = true,
            Some("-h" | "--help") => return Ok(writeln!(out, "{HELP}")?),
            Some("-V" | "--version") => {
                let version = option_env!("CARGO_PKG_VERSION").unwrap_or("(built without Cargo)");
                return Ok(writeln!(out, "queens-referee {version}, certificate formats 1 and 2")?);
            }
            Some(option) if option.starts_with("--") => {
                return Err(Fault(REFUSED, format!("{option}: no such option; try --help")));
            }
            _ => files.push(argument),
        }
    }
    if files.is_empty() {
        files.push("-".into());
    }

    if !wants_list {
        return read_files(&files, &mut io::sink())?.conclude(out);
    }
    let mut leaders = Vec::new();
    let state = read_files(&files, &mut leaders)?;
    state.write_list(&String::from_utf8_lossy(&leaders), out)?;
    state.conclude(out)
}

fn read_files(files: &[OsString], leaders: &mut dyn Write) -> Outcome<ProofState> {
    let mut state = None;
    for file in files {
        if let Err(Fault(status, cause)) = read_file(file, &mut state, leaders) {
            let cause = format!("{}: {cause}", file.display());
            if status != INCOMPLETE {
                return Err(Fault(status, cause));
            }
            // The whole records of a file that is cut short stand, and another may have the rest.
            writeln!(io::stderr(), "queens-referee: {cause}")?;
        }
    }
    state.ok_or_else(|| fault(INCOMPLETE, "cut short before the question"))
}

fn read_file(file: &OsStr, state: &mut Option<ProofState>, leaders: &mut dyn Write) -> Outcome {
    if file == "-" {
        read(&mut io::stdin(), state, leaders)
    } else {
        read(&mut File::open(file)?, state, leaders)
    }
}

fn main() -> ExitCode {
    match run(env::args_os().skip(1), &mut io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Fault(status, cause)) => {
            let _ = writeln!(io::stderr(), "queens-referee: {cause}");
            ExitCode::from(status)
        }
    }
}
