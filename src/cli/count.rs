//! `queens count`

use super::{
    agreement::Agreement,
    engine::{self, Engine},
    output::{Shape, Tabular},
    progress::roughly,
    saving::Saving,
    sizes::{self, Sizes},
};
use crate::{
    failure::Outcome,
    report::{Row, rows},
};
use queens::{Count, Method, Runner};
use serde_json::json;
use std::time::Duration;

/// Count the solutions of the n-queens problem
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens count 16
  queens count 4..14 --unique --format latex
  queens count 20 --estimate
  queens count 18 --checkpoint q18 --time-limit 2h")]
pub struct Args {
    /// Board sizes from 0 to 32, such as 20, 4..20, 2..32:2 or 8,12
    #[arg(value_parser = sizes::many(Count::SIZES), allow_negative_numbers = true)]
    sizes: Sizes,
    /// auto, checkerboard, bitwise, branch-and-bound or backtracking
    #[arg(short, long, value_name = "M", default_value_t)]
    method: Method,
    /// Also count the classes under rotation and reflection
    #[arg(long)]
    unique: bool,
    /// Make a unit of each way to fill D rows, up to 8 million units; implies bitwise
    #[arg(long, value_name = "D")]
    split_depth: Option<u32>,
    /// Count both halves of the mirror; implies bitwise
    #[arg(long)]
    no_mirror: bool,
    /// Sample the work, and report the time and memory that it would take here
    #[arg(long, conflicts_with_all = ["checkpoint", "shard"])]
    pub estimate: bool,
    #[command(flatten)]
    pub saving: Saving,
    #[command(flatten)]
    pub engine: engine::Options,
    #[command(flatten)]
    pub table: Tabular,
}

/// A row at least as wide as that of size n, for a table that is printed as it grows.
pub fn widest_row(n: u32) -> Row {
    // Q(n) is near (0.143 n)^n for large n, and below (0.2 n)^n from n = 12.
    let digits = "0".repeat((f64::from(n) * (0.2 * f64::from(n)).log10()) as usize + 1);
    rows::of(json!({"n": n, "solutions": digits, "unique": digits}))
}

impl Args {
    /// A count for each size, with its settings checked.
    pub fn counts(&self) -> Outcome<Vec<Count>> {
        let count = |&n: &u32| {
            let count =
                Count::new(n).method(self.method).unique(self.unique).mirror(!self.no_mirror);
            let count = self.split_depth.map_or(count, |depth| count.split_depth(depth));
            count.chosen_method()?;
            Ok(count)
        };
        self.sizes.0.iter().map(count).collect()
    }

    pub fn run(&self) -> Outcome {
        let (counts, engine) = (self.counts()?, self.engine.start()?);
        let runner = self.saving.apply(engine.runner())?;
        if self.estimate {
            return self.estimate(&counts, &engine, &runner);
        }
        let (main, details) = match self.unique {
            true => (&["n", "solutions", "unique"][..], &rows::SYMMETRY[..]),
            false => (&["n", "solutions"][..], &[][..]),
        };
        let mut table =
            self.table.table(Shape::of_search(rows::N_QUEENS, &self.sizes.0, main, details))?;
        table.expect(&widest_row(self.sizes.largest()));
        let seconds = counts.iter().map(Count::rough_seconds).sum::<queens::Result<f64>>()?;
        engine.warn_if_long(
            seconds * self.saving.share(),
            "--estimate measures it, and --checkpoint DIR saves progress",
        );
        counts.iter().try_for_each(|count| count.announce(&runner))?;

        let mut agreement = Agreement::default();
        let outcome = table.fill(|table| {
            for count in &counts {
                if let Some(shard) = self.saving.shard {
                    count.run_shard(&runner, shard)?;
                } else {
                    let row = rows::count(&count.run(&runner)?);
                    agreement.add(&row);
                    table.extend([row])?;
                }
            }
            self.saving.shard.inspect(|&shard| engine.note(&self.saving.finished(shard)));
            Ok(())
        });
        agreement
            .finish(self.engine.common.quiet)
            .and(outcome.map_err(|failure| self.saving.advise(failure)))
    }

    fn estimate(&self, counts: &[Count], engine: &Engine, runner: &Runner) -> Outcome {
        let main =
            ["n", "estimated_seconds", "estimated_bytes", "core_hours", "relative_error", "units"];
        let table = self.table.table(Shape::of_search("estimate", &self.sizes.0, &main, &[]))?;
        table.fill(|table| {
            for count in counts {
                let estimate = count.estimate(runner)?;
                table.extend([rows::estimate(&estimate)])?;
                let time = |factor: f64| {
                    Duration::try_from_secs_f64(estimate.seconds * factor)
                        .map_or("for ever".into(), roughly)
                };
                let spread = 1.0 + estimate.relative_error;
                engine.note(&format!(
                    "n = {} takes about {} (between {} and {}) with --threads {}, and up to {} MB",
                    estimate.n,
                    time(1.0),
                    time(1.0 / spread),
                    time(spread),
                    engine.threads(),
                    estimate.bytes.div_ceil(1_000_000),
                ));
            }
            Ok(())
        })
    }
}
