//! Predicts a count's time and its result by stratified sampling of its real work.
//!
//! Each split is a stratum. A sample is the part of one task that lies in one tile, drawn with a
//! probability in proportion to its terms. Its sum, scaled up, estimates the split's sum.
//!
//! Its steps are timed one by one, because a real run does not repeat them all for each task: it
//! shares lists between tasks, and inherits some tallies. So each time is weighted by how often a
//! run spends it.

use super::{
    forecast::rough_seconds,
    job::Checkerboard,
    joins::{BandIndex, KernelScratch},
    memory,
    split::WEIGHT_SCALE,
    term::{RowPair, SetRank},
    tile::Tile,
    units::TaskBlock,
};
use crate::count::colours::{ByColour, Colour, Parity};
use crate::{
    Result,
    run::{Draw, Job, Population, Sampler, ThreadClock, UnitHandle},
};
use std::time::Duration;

/// A join that takes fewer seconds than this is timed a second time, when its data is in the cache
/// as it would be in a run.
const BRIEF: f64 = 0.005;
/// A count that is forecast to take more seconds than this, as from n = 25, is sampled for longer.
const LONG_COUNT: f64 = 10_000.0;

impl Population for Checkerboard {
    fn title(&self) -> String {
        Job::title(self)
    }

    fn strata(&self) -> usize {
        self.layout.splits.len()
    }

    fn default_time(&self) -> Duration {
        Duration::from_secs(if rough_seconds(&self.question) < LONG_COUNT { 4 } else { 50 })
    }

    fn bytes_per_thread(&self) -> u64 {
        Job::bytes_per_thread(self)
    }

    fn sampler(&self) -> Sampler<'_> {
        let mut scratch = KernelScratch::default();
        Box::new(move |split, number, handle| self.draw(split, number, &mut scratch, handle))
    }
}

/// Lays the items end to end by their sizes, and returns the one at this fraction of the length.
fn at_fraction<T: Copy>(items: &[T], size: impl Fn(&T) -> usize, fraction: f64) -> T {
    let mut left = fraction * items.iter().map(|item| size(item) as f64).sum::<f64>();
    let reached = items.iter().find(|item| {
        left -= size(item) as f64;
        left < 0.0
    });
    *reached.unwrap_or(&items[items.len() - 1])
}

/// For each colour, the share of a tile's tasks in which it is counted and not inherited, if a
/// worker keeps its tallies for `stay` Ro on end.
///
/// A task that inherits a colour is the mirror image of one that counts it, so either can be timed
/// in place of the other.
fn counted_shares(tile: &Tile, tour: &[SetRank], stay: usize) -> ByColour<f64> {
    let mut inherited = ByColour::from_fn(|_| 0);
    for step in tour.chunks(stay).flat_map(|stretch| stretch.windows(2)) {
        let Some(mirror) = tile.split.mirror_between(step[0], step[1]) else { continue };
        for &even in tile.band {
            inherited[tile.split.preserved(mirror, RowPair { even, odd: step[1] })] += 1;
        }
    }
    let tasks = tile.band.len() * tour.len();
    let spared =
        |colour| if tile.split.is_mirrored(colour) { f64::from(inherited[colour]) } else { 0.0 };
    ByColour::from_fn(|colour| 1.0 - spared(colour) / tasks as f64)
}

impl Checkerboard {
    /// Takes a split's sample of this number, and scales its time and sum up to the whole split.
    pub(super) fn draw(
        &self,
        split: usize,
        number: u64,
        scratch: &mut KernelScratch,
        handle: &UnitHandle,
    ) -> Result<Draw> {
        let (bands, split) =
            (Vec::from_iter(self.layout.bands_of(split)), &self.layout.splits[split]);
        let mut random = fastrand::Rng::with_seed(number << 8 | split.k as u64);
        let TaskBlock { whole, odd_rows: tour, .. } =
            at_fraction(&bands, TaskBlock::terms, random.f64());
        let tiles = self.tiles(whole);
        let tile = at_fraction(&tiles, Tile::terms, random.f64());
        let (index, step) = (random.usize(..tile.band.len()), random.usize(..tour.len()));
        let task = RowPair { even: tile.band[index], odd: tour[step] };

        // A worker that needs several tiles for a unit keeps nothing for the next.
        let stay =
            if tiles.len() == 1 { tour.len() } else { self.layout.ro_per_unit.min(tour.len()) };
        let counted = counted_shares(&tile, tour, stay);
        let (band_size, stay) = (tile.band.len() as f64, stay as f64);

        let mut clock = ThreadClock::start();
        let mut lap = || clock.lap();
        let mut tables = self.tallies(Tile { band: &tile.band[index..=index], ..tile });
        let mut seconds = lap() / (band_size * stay);
        for colour in Colour::BOTH {
            let needed = counted[colour];
            for joins in &mut tables.joins[colour] {
                for columns in Parity::BOTH {
                    let is_kept = memory::kept(&tile, colour, self.code_path, columns) > 1;
                    // Lists on the odd rows serve the whole band, and those on the even rows
                    // serve every Ro if they are kept.
                    let uses = match colour.crossing(columns) {
                        Parity::Odd => 1.0 / band_size,
                        Parity::Even if is_kept => 1.0 / stay,
                        Parity::Even => needed,
                    };
                    joins.prepare(task, columns);
                    seconds += uses * lap();
                }
                let mut time = || {
                    joins.inherit(None, task.odd);
                    joins.complete((BandIndex(0), task.odd), scratch, handle).map(|()| lap())
                };
                let first = time()?;
                seconds += needed * if first < BRIEF { time()? } else { first };
            }
        }
        let mut value = 0;
        for (case, columns) in split.cases.columns.iter().enumerate() {
            value +=
                columns.len() as u128 * tables.completed((BandIndex(0), task.odd), case).value();
        }
        seconds += lap();

        let all_terms: f64 = bands.iter().map(|band| band.terms() as f64).sum();
        let scale = all_terms / tile.columns.pair_count() as f64;
        Ok(Draw { seconds: scale * seconds, solutions: scale * value as f64 / WEIGHT_SCALE as f64 })
    }
}
