//! Deals units to workers by work stealing.
//!
//! Neighbouring units share their set-up, which a worker keeps. So each worker takes from the front
//! of a range of its own, and one that runs out steals the back half of the longest range left.

use std::{ops::Range, sync::Mutex};

pub(super) struct Dealer {
    hands: Mutex<Vec<Range<usize>>>,
}

impl Dealer {
    /// Deals `0..items` into `hands` ranges. With one hand, items come out in order.
    pub fn new(items: usize, hands: usize) -> Self {
        let hands = (0..hands).map(|i| items * i / hands..items * (i + 1) / hands).collect();
        Self { hands: Mutex::new(hands) }
    }

    pub fn next(&self, worker: usize) -> Option<usize> {
        let mut hands = self.hands.lock().expect("dealing does not panic");
        let own = worker % hands.len();
        if hands[own].is_empty() {
            let longest = hands.iter_mut().max_by_key(|hand| hand.len())?;
            let stolen = longest.start + longest.len() / 2..longest.end;
            longest.end = stolen.start;
            hands[own] = stolen;
        }
        hands[own].next()
    }
}
