//! Draws some lines of a file that is read only once.
//!
//! The seed gives each class a random key, and the lowest keys are drawn. So each class is as likely
//! as any other, the order of the lines does not matter, and a larger sample holds a smaller one.

use super::{classes::Class, read::PartialSum};
use fastrand::Rng;
use std::collections::BinaryHeap;

pub(super) struct Sample {
    size: u64,
    salt: u64,
    /// The lowest keys so far, with the highest of them on top.
    drawn: BinaryHeap<(u64, PartialSum)>,
}

impl Sample {
    pub fn new(size: u64, seed: u64) -> Self {
        Self { size, salt: Rng::with_seed(seed).u64(..), drawn: BinaryHeap::new() }
    }

    pub fn offer(&mut self, class: &Class, sum: PartialSum) {
        let key = Rng::with_seed(self.salt ^ class.leader.mask()).u64(..);
        if (self.drawn.len() as u64) < self.size {
            self.drawn.push((key, sum));
        } else if let Some(mut highest) = self.drawn.peek_mut().filter(|highest| key < highest.0) {
            *highest = (key, sum);
        }
    }

    /// The lines that were drawn, in the order of the file.
    pub fn lines(self) -> Vec<PartialSum> {
        let mut lines = Vec::from_iter(self.drawn.into_iter().map(|(_, sum)| sum));
        lines.sort_unstable();
        lines
    }
}
