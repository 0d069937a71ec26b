//! `queens compare`

use crate::{
    failure::{Outcome, Status, refuse, say},
    output::{TableOptions, TableWriter, widest_row},
    running::engine,
    sizes::{self, Sizes},
};
use queens::{
    Answer, Count, Counted, Machine, Method, Problem, Runner, WorkMeter,
    results::{Columns, Key, Row},
};

/// A run that is expected to take longer than this is skipped.
const LONGEST_SECONDS: f64 = 60.0;
/// A brief one is repeated for this long, or so many times.
const REPEATED_SECONDS: f64 = 0.1;
const MOST_RUNS: usize = 200;

/// Time the methods on the same sizes, and check that they agree
///
/// A speed-up is over the first row of its size. An efficiency is the speed-up over the method's
/// first thread count, divided by the ratio of the threads. A run that would take over a minute is
/// skipped with a note. The columns nodes, working_bytes and runs are in JSON, and in --columns.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens compare 8..12
  queens compare 12 --no-mirror --columns method,nodes,working_bytes,wall_seconds
  queens compare 14 --method bitwise,checkerboard --threads 1,2 --repeat 3")]
pub struct Args {
    /// Board sizes from 0 to 32, such as 12, 8..14 or 8,12
    #[arg(value_parser = sizes::many(Count::SIZES), allow_negative_numbers = true)]
    sizes: Sizes,
    /// The methods to run
    #[arg(short, long, value_name = "A,B", value_delimiter = ',', default_values_t = Vec::from_iter(Method::all()))]
    method: Vec<Method>,
    /// The thread counts to run each on [default: the CPUs that this process may use]
    #[arg(short, long, value_name = "1,2,4", value_delimiter = ',')]
    #[arg(value_parser = engine::thread_count)]
    threads: Vec<usize>,
    /// Run each R times, up to 1000, and report the fastest [default: for a tenth of a second]
    #[arg(long, value_name = "R", value_parser = clap::value_parser!(u16).range(1..=1000))]
    repeat: Option<u16>,
    /// Let bitwise count both halves of the mirror, as the other two classic solvers do
    #[arg(long)]
    no_mirror: bool,
    #[command(flatten)]
    common: engine::Common,
    #[command(flatten)]
    table: TableOptions,
}

fn seconds(counted: &Counted) -> f64 {
    counted.provenance.wall_seconds.max(1e-9)
}

impl Args {
    pub fn run(&self) -> Outcome {
        let main = {
            use Key::*;
            [N, Method, Threads, Solutions, WallSeconds, Speedup, Efficiency]
        };
        let mut columns = Columns::showing(&main).about(&Problem::NQueens.into());
        for key in [Key::Mirror, Key::Spread] {
            [&mut columns.all, &mut columns.main]
                .into_iter()
                .for_each(|it| it.push(key.name().to_owned()));
        }
        columns.extra =
            [Key::Runs, Key::Nodes, Key::WorkingBytes].map(|key| key.name().to_owned()).into();
        let mut table = self.table.table(columns.into())?;
        table.expect(&widest_row(self.sizes.largest(), [Key::Solutions, Key::Unique]));
        table.expect(
            &Row::default()
                .with(Key::Method, Method::BranchAndBound.name())
                .with(Key::Speedup, 10_000.0)
                .with(Key::Mirror, false)
                .with(
                    Key::Nodes,
                    8u64.saturating_pow(self.sizes.largest().min(19).saturating_sub(5)),
                ),
        );
        let engine = self.common.start(self.threads.first().copied())?;
        let threads =
            if self.threads.is_empty() { vec![engine.threads()] } else { self.threads.clone() };
        let runners = Vec::from_iter(
            threads.into_iter().map(|most| (most, engine.runner().up_to_threads(most))),
        );
        runners.iter().try_for_each(|(_, runner)| runner.start_threads())?;
        table.fill(|table| {
            let mut any = false;
            for &n in &self.sizes.0 {
                any |= self.compare(n, &runners, table)?;
            }
            if !any {
                refuse!(
                    "every run would take minutes: use smaller sizes, or time one with \
                 `queens count`"
                );
            }
            Ok(())
        })
    }

    /// Adds the rows of one size, and returns whether there was any.
    fn compare(
        &self,
        n: u32,
        runners: &[(usize, Runner)],
        table: &mut TableWriter,
    ) -> Outcome<bool> {
        let (mut first, mut meter) = (None::<Counted>, WorkMeter::default());
        for &method in &self.method {
            let can_do_without = matches!(method, Method::Bitwise | Method::Auto);
            let count = Count::new(n).method(method).mirror(!(self.no_mirror && can_do_without));
            let mut first_work = None;
            for &(threads, ref runner) in runners {
                if count.rough_seconds()? / Machine::this().speed(threads) > LONGEST_SECONDS {
                    say(&format!(
                        "skipped {method} at n = {n} with --threads {threads}: it would take \
                         minutes or more"
                    ));
                    continue;
                }
                let runs = self.time(&count, runner)?;
                let first = first.get_or_insert_with(|| runs[0].clone());
                if let Some(other) = runs.iter().find(|run| run.solutions != first.solutions) {
                    return Err(Status::CheckSaidNo.because(format_args!(
                        "at n = {n}, {} gives {} but {method} gives {}",
                        first.provenance.method, first.solutions, other.solutions
                    )));
                }
                let (fastest, median) = (runs[0].clone(), &runs[runs.len() / 2]);
                let spread = (runs.len() > 1).then(|| seconds(median) / seconds(&fastest) - 1.0);
                let work = seconds(&fastest) * threads as f64;
                let efficiency = *first_work.get_or_insert(work) / work;
                let speedup = seconds(first) / seconds(&fastest);
                let mut row = Row::from(&Answer::Count(fastest))
                    // A small board may leave some of them without work.
                    .with(Key::Threads, threads)
                    .with(Key::Speedup, speedup)
                    .with(Key::Efficiency, efficiency)
                    .with(Key::Mirror, count.is_mirrored()?)
                    .with(Key::Spread, spread)
                    .with(Key::Runs, runs.len());
                if self.table.shows(Key::Nodes) || self.table.shows(Key::WorkingBytes) {
                    let work = meter.work(&count, runner)?;
                    row = row
                        .with(Key::Nodes, work.nodes.map(|nodes| nodes as u64))
                        .with(Key::WorkingBytes, work.bytes);
                }
                table.extend([row])?;
            }
        }
        Ok(first.is_some())
    }

    /// The runs of one count, the fastest first.
    fn time(&self, count: &Count, runner: &Runner) -> Outcome<Vec<Counted>> {
        let (mut runs, mut spent) = (Vec::new(), 0.0);
        while runs.len() < self.repeat.map_or(MOST_RUNS, usize::from)
            && (self.repeat.is_some() || spent < REPEATED_SECONDS)
        {
            runs.push(count.run(runner)?);
            spent += seconds(&runs[runs.len() - 1]);
        }
        runs.sort_by(|a, b| seconds(a).total_cmp(&seconds(b)));
        Ok(runs)
    }
}
