//! The frontier kernel, for crowded colours: backtracking, breadth first so that it fills vectors.
//!
//! It extends each placement on one lattice to given rows of the other, in any columns, and counts
//! the results by their column sets. A node of the search fills one *lane* of several vectors: one
//! vector has the columns that it has used, and each of the others has its free cells in one
//! remaining row. Nodes with equally many rows left wait in one queue.
//!
//! ```text
//! for a vector of nodes from one queue, again and again:
//!     replace the nodes whose next row has no free cell by nodes that wait
//!     queen = the lowest free cell of the next row; mark that cell as tried
//!     put the node with that queen into the next queue, unless some row has no free cell
//! ```
//!
//! 1. A node stays in registers until it has tried all its cells, so only its children are stored.
//!    Those stores are unaligned, and they limit the speed of the loop.
//! 2. Each step depends on the one before, so two vectors take turns to hide the latency.
//! 3. A queue is worked off as soon as it holds a batch, so all the queues fit in the core's
//!    caches.

use super::{
    strip::Strip,
    tallies::{STRIP, clipped},
};
use crate::count::colours::{LatticeRow, MAX_QUEENS, ParityLines};
use crate::simd::{MAX_WORDS, Token, Vectors, Words, dispatch, unrolled, vectorised, window};
use bytemuck::Zeroable;
use std::{mem::take, ops::Range};

const BATCH: usize = 1024;
/// The capacity of a queue. It gets at most two vectors at once, and only while it has less than a
/// batch.
const MOST: usize = BATCH + 2 * MAX_WORDS;

/// One 16-bit word of each node in a queue.
#[derive(Zeroable)]
#[repr(C, align(64))]
struct LaneArray {
    /// The two vectors that were in registers when the last pass ended.
    in_flight: [[u16; MAX_WORDS]; 2],
    waiting: [u16; MOST + MAX_WORDS],
}

/// The nodes with L rows left, as a structure of arrays. Field 0 holds the columns that they have
/// used. Fields 1 to L hold their free cells, from the last row back to the next.
struct LaneQueue {
    fields: Vec<LaneArray>,
    waiting: Range<usize>,
}

/// The buffers of the frontier kernel.
pub(super) struct Frontier {
    /// By the number of rows left.
    queues: Vec<LaneQueue>,
    /// The finished placements, counted by their field 0 without its lowest bit. All column sets
    /// have the same size, so the other bits determine that one.
    counts: Box<[u32; 1 << (ParityLines::CAPACITY - 1)]>,
}

impl Default for Frontier {
    fn default() -> Self {
        Self { queues: Vec::new(), counts: bytemuck::zeroed_box() }
    }
}

impl Frontier {
    /// Sets `tallies[c][i]` to the number of ways to extend a placement of list i to `rows` and the
    /// column set c. Only the strip's first `lists` lists are counted.
    pub fn count(
        &mut self,
        token: Token,
        (strip, lists): (&Strip, usize),
        (rows, column_sets): (&[LatticeRow], &[ParityLines]),
        tallies: &mut [[u16; STRIP]],
    ) {
        let queue = |left| LaneQueue { fields: bytemuck::zeroed_vec(left + 1), waiting: 0..0 };
        self.queues.extend((self.queues.len()..=rows.len()).map(queue));
        // While the queues run empty, vectors are only partly used. So several lists are searched
        // together, told apart by the bits of field 0 that lie above the columns.
        let width = rows.first().map_or(1, |row| row.width);
        let together = 1 << (ParityLines::CAPACITY - width);
        for first in (0..lists).step_by(together) {
            let lists = first..lists.min(first + together);
            self.counts[..lists.len() << (width - 1)].fill(0);
            let all = strip.span(lists.clone());
            for start in all.clone().step_by(BATCH) {
                let LaneQueue { fields, waiting } = &mut self.queues[rows.len()];
                *waiting = 0..BATCH.min(all.end - start);
                for list in lists.clone() {
                    let Range { start: from, end: to } = strip.span(list..list + 1);
                    let [from, to] = [from, to].map(|at| waiting.end.min(at.saturating_sub(start)));
                    fields[0].waiting[from..to].fill(((list - first) << width) as u16);
                }
                let batch = (&strip.placements[start..], waiting.end);
                dispatch!(token, simd => find_free_cells(simd, batch, rows, &mut fields[1..]));
                self.drain(token, rows, false);
            }
            (0..=rows.len()).for_each(|filled| self.drain(token, &rows[filled..], true));
            for (list, counts) in lists.zip(self.counts.chunks(1 << (width - 1))) {
                for (tallies, set) in tallies.iter_mut().zip(column_sets) {
                    tallies[list % STRIP] = clipped(counts[set.bits() as usize / 2]);
                }
            }
        }
    }

    /// Starts on every node that waits with these rows left. If this is the `last` call, it also
    /// finishes them; otherwise the last two vectors stay in flight.
    fn drain(&mut self, token: Token, rows: &[LatticeRow], last: bool) {
        macro_rules! pass {
            ($($left:literal)*) => {{
                const { assert!([$($left),*].len() == MAX_QUEENS) };
                dispatch!(token, simd => match rows.len() {
                    $($left => self.pass::<_, $left>(simd, rows, last),)*
                    _ => return self.finish(),
                })
            }};
        }
        while pass!(1 2 3 4 5 6 7 8 9 10 11 12) >= BATCH {
            self.drain(token, &rows[1..], false);
        }
        self.queues[rows.len()].waiting = 0..0;
    }

    /// Expands the nodes with `LEFT` rows left, until there are none or the next queue holds a
    /// batch. Returns the length of the next queue.
    ///
    /// Its loops go by index. `zip` lies in another codegen unit, and is inlined too late for the
    /// vectors to stay in registers.
    #[inline(never)]
    #[expect(clippy::needless_range_loop)]
    fn pass<S: Vectors, const LEFT: usize>(
        &mut self,
        simd: S,
        rows: &[LatticeRow],
        last: bool,
    ) -> usize {
        let [below, queue] = &mut self.queues[LEFT - 1..=LEFT] else { unreachable!() };
        (queue.waiting.start, below.waiting.end) = vectorised!(simd, {
            let (next, others) = queue.fields[..=LEFT].split_last_mut().expect("it has a row");
            let fields_below = &mut below.fields[..LEFT];
            // These `min` calls change nothing, but they let the compiler drop its bounds checks.
            let end = queue.waiting.end.min(MOST);
            let (mut taken, mut stored) = (queue.waiting.start.min(end), below.waiting.end);
            // Once the queue is empty, vacant lanes are refilled with nodes that have no free cell.
            *window(&mut next.waiting, end) = [0; MAX_WORDS];

            let mut apart = [0; LEFT];
            for field in 1..LEFT {
                apart[field] = rows[LEFT - field].rising.abs_diff(rows[0].rising) as u16 % 16;
            }
            let mut free =
                [simd.load_words(&next.in_flight[0]), simd.load_words(&next.in_flight[1])];
            let mut parent = [[free[0]; LEFT]; 2];
            for turn in 0..2 {
                for field in 0..LEFT {
                    parent[turn][field] = simd.load_words(&others[field].in_flight[turn]);
                }
            }
            while stored < BATCH {
                if taken == end && (!last || (free[0] | free[1]).zeros().1 == S::Words::LANES) {
                    break;
                }
                let (mut children, mut least) = (parent, free);
                unrolled!(for turn in [0, 1] {
                    let (free, parent) = (&mut free[turn], &mut parent[turn]);
                    let (vacancies, vacant) = free.zeros();
                    *free = free.refilled(vacancies, window(&mut next.waiting, taken));
                    for field in 0..LEFT {
                        let waiting = window(&mut others[field].waiting, taken);
                        parent[field] = parent[field].refilled(vacancies, waiting);
                    }
                    taken = end.min(taken + vacant);
                });
                unrolled!(for turn in [0, 1] {
                    let queen = free[turn].lowest();
                    free[turn] = free[turn] ^ queen;
                    (children[turn], least[turn]) = place_queen(simd, &parent[turn], queen, &apart);
                });
                let choices = [least[0].nonzero(), least[1].nonzero()];
                unrolled!(for turn in [0, 1] {
                    let (choice, survivors) = choices[turn];
                    for field in 0..LEFT {
                        let waiting = window(&mut fields_below[field].waiting, stored);
                        children[turn][field].pack(choice, waiting);
                    }
                    stored += survivors;
                });
            }
            for turn in 0..2 {
                free[turn].store(&mut next.in_flight[turn]);
                for field in 0..LEFT {
                    parent[turn][field].store(&mut others[field].in_flight[turn]);
                }
            }
            (taken, stored)
        });
        below.waiting.end
    }

    /// Counts the nodes that have no row left.
    fn finish(&mut self) {
        let (LaneQueue { fields, waiting }, counts) = (&mut self.queues[0], &mut *self.counts);
        let (chunks, rest) = fields[0].waiting[take(waiting)].as_chunks::<8>();
        // The compiler unrolls the loop over a chunk.
        for chunk in chunks {
            for &columns in chunk {
                counts[usize::from(columns / 2)] += 1;
            }
        }
        for &columns in rest {
            counts[usize::from(columns / 2)] += 1;
        }
    }
}

/// Adds a queen to each node. Also returns a word that is zero in the lanes to drop: those that had
/// no queen to place, and those in which some row is left without a free cell. `apart` holds the
/// distance of each field's row from the queen's.
#[inline(always)]
fn place_queen<S: Vectors, const LEFT: usize>(
    simd: S,
    parent: &[S::Words; LEFT],
    queen: S::Words,
    apart: &[u16; LEFT],
) -> ([S::Words; LEFT], S::Words) {
    let (mut child, mut least) = ([parent[0] | queen; LEFT], queen);
    for field in 1..LEFT {
        // A queen attacks its column, and the cells as far aside as their row is from its own.
        let there_and_above = queen * simd.splat_words(1 | 1 << apart[field]);
        child[field] = parent[field].without(there_and_above | queen.lowered(apart[field]));
        least = least.min(child[field]);
    }
    (child, least)
}

/// Makes the root nodes: fills each row's field with the cells that the first `count` placements
/// leave free. If a placement leaves some row no cell, it gets none in the next row either, which
/// drops it at once.
fn find_free_cells<S: Vectors>(
    simd: S,
    (placements, count): (&[u64], usize),
    rows: &[LatticeRow],
    fields: &mut [LaneArray],
) {
    let Some((next, later)) = rows.split_first() else { return };
    vectorised!(simd, {
        for at in (0..count).step_by(S::Words::LANES) {
            let mut words = [[0; MAX_WORDS]; 4];
            for (lane, &diagonals) in placements[at..at + S::Words::LANES].iter().enumerate() {
                for (i, words) in words.iter_mut().enumerate() {
                    words[lane] = (diagonals >> (16 * i)) as u16;
                }
            }
            let (cells, mut least) = (free_cells(simd, &words, next), simd.splat_words(1));
            for (field, row) in fields.iter_mut().zip(later.iter().rev()) {
                let cells = free_cells(simd, &words, row);
                cells.store(window(&mut field.waiting, at));
                least = least.min(cells);
            }
            cells.unless_zero(least).store(window(&mut fields[later.len()].waiting, at));
        }
    })
}

/// [`LatticeRow::free`], for placements whose diagonals are cut into four words.
#[inline(always)]
fn free_cells<S: Vectors>(simd: S, words: &[[u16; MAX_WORDS]; 4], row: &LatticeRow) -> S::Words {
    let mut free = simd.splat_words(row.cells);
    for ([low, high], first) in words.as_chunks().0.iter().zip([row.rising, row.falling - 32]) {
        let (low, high, first) = (simd.load_words(low), simd.load_words(high), first as u16);
        free = free.without(low.lowered(first) | high.raised(16 - first));
    }
    free
}
