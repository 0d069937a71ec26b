//! Forecasts how long the split takes, without running any of it.
//!
//! `auto` chooses its method by this, and every shard must choose the same. So the forecast reads
//! no clock and asks nothing of the CPU.
//!
//! Without constraints, a formula in n is enough. With constraints, we use a cost model:
//!
//! 1. For each split, binomial coefficients give the number of line sets that the constraints
//!    leave, and so the numbers of tasks and terms.
//! 2. Knuth's estimator gives the size of an average task: random descents on each lattice tell
//!    how many placements are listed, and how many nodes the kernel visits.
//! 3. Each kind of step is multiplied by its measured cost.

use super::{
    bulk::{ENDING, FILTERED_FROM},
    cases::{Cases, Direction, LineChoices},
    kernel::is_loose,
    memory::RELISTED_FROM,
    mirror::Mirror,
    split::BAND,
    tallies::STRIP,
    term::{ColumnPair, RowPair},
};
use crate::count::colours::{
    Colour, Lattice, LatticeRow, Parity, ParityLines, black_lines, possible_splits, queens,
};
use crate::{Problem, Question, board::ones, count::squares::Squares};
use fastrand::Rng;

/// The random descents for each colour of a split. All of them take a millisecond or two.
const DESCENTS: u32 = 100;

/// Nanoseconds for each kind of step, with AVX2 on an AMD EPYC.
///
/// They are a least-squares fit to the logarithms of the CPU times of 121 counts, with n from 14 to
/// 32: squares blocked at random, lines confined to one colour, given queens, bands and excluded
/// diagonals. Every forecast was within a factor of 2.5.
mod nanoseconds {
    /// For the tallies of one strip and one Co: to get their memory, and then to use it in a task.
    pub const NEW_TALLIES: f64 = 150.0;
    pub const TALLIES: f64 = 9.0;
    /// For each entry of the lister's tables, which have one for every subset of the columns.
    pub const LISTER_ENTRY: f64 = 2.5;
    /// The bulk kernel: to find a placement for its tree, and to match a layer with an opening and
    /// with an ending.
    pub const TREE_PLACEMENT: f64 = 105.0;
    pub const OPENING: f64 = 108.0;
    pub const ENDING: f64 = 0.77;
    /// The frontier kernel: to clear a counter, to read one, and to compute one word of a node.
    pub const COUNTER_CLEARED: f64 = 0.05;
    pub const COUNTER_READ: f64 = 1.5;
    pub const NODE_WORD: f64 = 0.335;
}

/// Those times were taken on a busy machine, where counts without constraints took three times as
/// long as their formula says. This factor brings the two forecasts closer together. `rough_nodes`
/// includes it too, so it does not affect the choice of a method.
pub(super) const IDLE_OVER_BUSY: f64 = 0.5;

/// About the share of a colour's work that is left where the two mirrors apply to it.
const LEFT_BY_MIRRORS: f64 = 0.4;

/// The seconds on one core of a recent server, to within a factor of three.
pub(crate) fn rough_seconds(question: &Question) -> f64 {
    let at_16 = if question.n % 2 == 1 { 0.005 } else { 0.003 };
    let unconstrained = at_16 * 5.6f64.powi(question.n as i32 - 16);
    match question.problem {
        Problem::Constrained(_) => {
            let (squares, mut random) = (Squares::of(question), Rng::with_seed(0));
            let (cases, mut total) = (Cases::one(squares), 0.0);
            for k in possible_splits(squares.n) {
                for colour in Colour::BOTH {
                    total += ColourWork::new(&cases, k, colour).nanoseconds(&mut random);
                }
            }
            IDLE_OVER_BUSY * total / 1e9
        }
        Problem::FirstRow => 15.0 * unconstrained,
        _ => unconstrained,
    }
}

/// The work on one colour in one split.
pub(super) struct ColourWork {
    rows: RowPair<AllowedSets>,
    columns: ColumnPair<AllowedSets>,
    lattices: ColumnPair<Lattice>,
    is_loose: bool,
    is_mirrored: bool,
}

impl ColourWork {
    pub fn new(cases: &Cases, k: usize, colour: Colour) -> Self {
        let squares = &cases.squares[colour][0];
        let n = squares.n;
        let sets = |direction, parity: Parity| {
            let black = black_lines(n, k, parity);
            let size = if colour == Colour::Black { black } else { parity.lines(n) - black };
            AllowedSets { choices: cases.choices(colour, direction, parity), size }
        };
        Self {
            rows: RowPair::from_fn(|parity| sets(Direction::Rows, parity)),
            columns: ColumnPair::from_fn(|parity| sets(Direction::Columns, parity)),
            lattices: ColumnPair::from_fn(|parity| Lattice::new(n, colour, parity).within(squares)),
            is_loose: is_loose(n, queens(n, k)[colour]),
            is_mirrored: Mirror::exist_on(n) && cases.is_free[colour],
        }
    }

    pub fn terms(&self) -> f64 {
        let sets = [self.rows.even, self.rows.odd, self.columns.even, self.columns.odd];
        sets.map(AllowedSets::count).iter().product()
    }

    fn nanoseconds(&self, random: &mut Rng) -> f64 {
        if self.terms() == 0.0 {
            return 0.0;
        }
        let (re, ro) = (self.rows.even.count(), self.rows.odd.count());
        let (ce, co) = (self.columns.even.count(), self.columns.odd.count());
        let (tasks, band, strips) = (re * ro, re.min(BAND as f64), (ce / STRIP as f64).ceil());
        let joins = if self.is_mirrored { LEFT_BY_MIRRORS * tasks } else { tasks };
        // How often the strips, and the tree, are built. See `memory::kept`.
        let builds = ColumnPair::from_fn(|columns| match self.lattices[columns].rows {
            Parity::Odd => tasks / band,
            Parity::Even if columns == Parity::Even && co >= RELISTED_FROM as f64 => joins,
            Parity::Even => re,
        });
        let subsets = ColumnPair::from_fn(|columns| {
            f64::from((self.columns[columns].union().bits() + 1).next_power_of_two())
        });

        let size = self.join_size(random);
        let kernel = if self.is_loose {
            // Filtering shortens long lists. The longest of a strip is about twice the mean, and a
            // layer takes 16 placements of it.
            let length = size.listed / ce;
            let length = length.min((FILTERED_FROM as f64 * length).sqrt());
            let layers = strips * ((size.listed / strips).min(1.0) + 2.0 * length / 16.0);
            let of_layer =
                size.openings * nanoseconds::OPENING + size.endings * nanoseconds::ENDING;
            builds.odd * size.tree_placements * nanoseconds::TREE_PLACEMENT
                + joins * layers * of_layer
        } else {
            let of_list =
                subsets.odd * nanoseconds::COUNTER_CLEARED + co * nanoseconds::COUNTER_READ;
            joins * (ce * of_list + size.node_words * nanoseconds::NODE_WORD)
        };
        kernel
            + builds.even * subsets.even * nanoseconds::LISTER_ENTRY
            + strips * co * (band * nanoseconds::NEW_TALLIES + tasks * nanoseconds::TALLIES)
    }

    fn join_size(&self, random: &mut Rng) -> JoinSize {
        let mut size = JoinSize::default();
        for _ in 0..DESCENTS {
            let rows = ColumnPair::from_fn(|columns| {
                let lattice = self.lattices[columns];
                let rows = self.rows[lattice.rows].draw(random);
                lattice.central_first(rows, self.columns[columns].union())
            });
            let required = |columns| self.columns[columns].choices.required.bits() as u16;
            size.add_descent(&rows, ColumnPair::from_fn(required), random);
        }
        size
    }
}

fn binomial(of: usize, size: usize) -> f64 {
    (0..size).fold(1.0, |ways, i| ways * of.saturating_sub(i) as f64 / (i + 1) as f64)
}

/// The line sets of one size that the constraints let a colour fill.
#[derive(Clone, Copy)]
struct AllowedSets {
    choices: LineChoices,
    size: usize,
}

impl AllowedSets {
    fn count(self) -> f64 {
        let LineChoices { required, permitted } = self.choices;
        match self.size.checked_sub(required.len()).filter(|_| required.is_within(permitted)) {
            Some(chosen) => binomial(permitted.len() - required.len(), chosen),
            None => 0.0,
        }
    }

    /// The lines that are in some set.
    fn union(self) -> ParityLines {
        let LineChoices { required, permitted } = self.choices;
        if self.size == required.len() { required } else { permitted }
    }

    /// One of the sets, each with equal probability.
    fn draw(self, random: &mut Rng) -> ParityLines {
        let LineChoices { required, permitted } = self.choices;
        let mut set = required.bits();
        for _ in required.len()..self.size {
            set |= 1 << random_bit(permitted.bits() & !set, random);
        }
        ones(set).collect()
    }
}

fn random_bit(bits: u32, random: &mut Rng) -> usize {
    ones(bits).nth(random.u32(..bits.count_ones()) as usize).expect("it has that many bits")
}

/// A random path down a search tree.
#[derive(Clone, Copy)]
struct RandomPath {
    /// The product of the numbers of choices so far. Its mean over many paths is the number of
    /// nodes at this depth. It is zero once the path has met a dead end.
    nodes: f64,
    diagonals: u64,
    columns: u16,
}

impl RandomPath {
    fn free(self, row: LatticeRow) -> u16 {
        row.free(self.diagonals) & !self.columns
    }

    /// Places a queen on a random free cell of the row, in one of these columns.
    fn step(&mut self, row: LatticeRow, columns: u16, random: &mut Rng) {
        let free = self.free(row) & columns;
        self.nodes *= f64::from(free.count_ones());
        if self.nodes > 0.0 {
            let column = random_bit(free.into(), random);
            self.diagonals |= row.diagonals(column);
            self.columns |= 1 << column;
        }
    }
}

/// The size of one colour's join in an average task, over all its Ce and Co.
#[derive(Default)]
struct JoinSize {
    /// The placements on the listed lattice.
    listed: f64,
    /// The bulk kernel's tree: its openings, the placements that are found in building it, and
    /// those of them that it keeps because they fill the required columns.
    openings: f64,
    tree_placements: f64,
    endings: f64,
    /// The 16-bit words of all the nodes that the frontier kernel makes.
    node_words: f64,
}

impl JoinSize {
    /// Adds one descent's share of each mean, given each lattice's rows and required columns.
    fn add_descent(
        &mut self,
        rows: &ColumnPair<Vec<LatticeRow>>,
        required: ColumnPair<u16>,
        random: &mut Rng,
    ) {
        let start = RandomPath { nodes: 1.0 / f64::from(DESCENTS), diagonals: 0, columns: 0 };

        let mut listed = start;
        for (placed, &row) in rows.even.iter().enumerate() {
            // The last rows must take the required columns that are still empty.
            let needed = required.even & !listed.columns;
            let is_forced = needed.count_ones() as usize == rows.even.len() - placed;
            listed.step(row, if is_forced { needed } else { u16::MAX }, random);
        }
        self.listed += listed.nodes;

        let mut tree = start;
        let (opening, ending) = rows.odd.split_at(rows.odd.len().saturating_sub(ENDING));
        opening.iter().for_each(|&row| tree.step(row, u16::MAX, random));
        self.openings += tree.nodes;
        ending.iter().for_each(|&row| tree.step(row, u16::MAX, random));
        self.tree_placements += tree.nodes;
        self.endings += if required.odd & !tree.columns == 0 { tree.nodes } else { 0.0 };

        let mut frontier = RandomPath { columns: 0, ..listed };

        for placed in 0..rows.odd.len() {
            let left = &rows.odd[placed..];
            if frontier.nodes == 0.0 || left.iter().any(|&row| frontier.free(row) == 0) {
                break;
            }
            frontier.step(left[0], u16::MAX, random);
            self.node_words += frontier.nodes * (left.len() + 1) as f64;
        }
    }
}
