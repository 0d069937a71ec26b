//! The classes of row sets under the mirrors of the board, and which of them a file has had.

use crate::RowSet;

/// The sets that the board's mirrors make of one set of black rows. All have the same count.
pub(super) struct Class {
    /// The one with the lowest mask.
    pub leader: RowSet,
    /// How many they are.
    pub weight: u32,
}

impl Class {
    /// A half turn keeps the colours and reverses the rows. On an even board the mirror of the
    /// columns keeps the rows and swaps the colours, so it gives the complement.
    pub fn of(rows: RowSet) -> Self {
        let mirrored = if rows.size().is_multiple_of(2) { rows.complement() } else { rows };
        let images = [rows, rows.reversed(), mirrored, mirrored.reversed()];
        let unchanged = images.iter().filter(|&&image| image == rows).count();
        Self { leader: images.into_iter().fold(rows, Ord::min), weight: 4 / unchanged as u32 }
    }
}

/// Which of the [balanced](RowSet::is_balanced) sets of a board have been seen, a class at a time.
pub(super) struct Coverage {
    /// Pascal's triangle, with zeros to its right.
    binomials: Vec<Vec<u64>>,
    /// A bit for each balanced set, by its rank. Only those of leaders are used.
    seen: Vec<u64>,
    /// The balanced sets.
    pub all: u64,
    /// Those in the classes that have been seen.
    pub covered: u64,
}

impl Coverage {
    pub fn new(n: u32) -> Self {
        let n = n as usize;
        let mut binomials = vec![vec![0; n + 1]; n + 1];
        for m in 0..=n {
            binomials[m][0] = 1;
            for k in 1..=m {
                binomials[m][k] = binomials[m - 1][k - 1] + binomials[m - 1][k];
            }
        }
        let all: u64 = binomials[n][n.div_ceil(2)];
        Self { binomials, seen: vec![0; all.div_ceil(64) as usize], all, covered: 0 }
    }

    /// Marks a class of balanced sets as seen. Returns whether it is new.
    pub fn insert(&mut self, class: &Class) -> bool {
        let rank = self.rank(class.leader);
        let (word, bit) = (&mut self.seen[(rank / 64) as usize], 1 << (rank % 64));
        let is_new = *word & bit == 0;
        if is_new {
            *word |= bit;
            self.covered += u64::from(class.weight);
        }
        is_new
    }

    /// A balanced set amounts to a choice of the ⌈n/2⌉ rows whose queens stand in odd columns. This
    /// is the number of that choice in the combinatorial number system.
    fn rank(&self, rows: RowSet) -> u64 {
        let (mut rest, mut rank) = (rows.rows_of_odd_columns(), 0);
        for place in 1..=rest.count_ones() as usize {
            rank += self.binomials[rest.trailing_zeros() as usize][place];
            rest &= rest - 1;
        }
        rank
    }
}
