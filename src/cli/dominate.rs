//! `queens dominate`

use super::{
    agreement::Agreement,
    engine,
    output::{Drawing, Shape, Tabular},
    saving::Saving,
    sizes::{self, Sizes},
};
use crate::{
    failure::{Outcome, refuse},
    report::{figure::Figure, rows},
};
use queens::{Dominate, Dominated};
use serde_json::json;

/// Find the fewest queens that dominate a board, exactly
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens dominate 8
  queens dominate 1..12 --count --attacking
  queens dominate 11 --list --unique
  queens dominate 11 --show lines --output five-queens.svg")]
pub struct Args {
    /// Board sizes from 1 to 32, such as 8, 1..20 or 8,12
    #[arg(value_parser = sizes::many(Dominate::SIZES), allow_negative_numbers = true)]
    sizes: Sizes,
    /// Let the queens attack each other
    #[arg(long)]
    attacking: bool,
    /// Count all minimum sets, and their symmetry classes
    #[arg(long)]
    pub count: bool,
    /// List all minimum sets
    #[arg(long, conflicts_with = "shard")]
    pub list: bool,
    /// List one set of each symmetry class
    #[arg(long, requires = "list")]
    unique: bool,
    /// List at most K
    #[arg(long, value_name = "K", requires = "list")]
    limit: Option<usize>,
    #[command(flatten)]
    pub saving: Saving,
    #[command(flatten)]
    pub engine: engine::Options,
    #[command(flatten)]
    pub table: Tabular,
    #[command(flatten)]
    drawing: Drawing,
}

impl Args {
    pub fn searches(&self) -> Vec<Dominate> {
        let search =
            |&n: &u32| Dominate::new(n).attacking(self.attacking).count(self.count || self.list);
        self.sizes.0.iter().map(search).collect()
    }

    pub fn run(&self) -> Outcome {
        if self.saving.checkpoint.is_some() && !self.count && !self.list {
            refuse!("only a count is journalled: add --count, or drop --checkpoint");
        }
        let (problem, mut agreement) =
            (rows::domination_problem(self.attacking), Agreement::default());
        let outcome =
            if self.list || self.table.output.format(self.drawing.is_asked_for()).is_figure() {
                self.table.refuse_columns()?;
                self.table.output.placements(problem, &self.drawing)?.fill(|writer| {
                    self.search(&mut agreement, |found| {
                        let sets = match (self.list, self.unique) {
                            (false, _) => Some(vec![found.witness]),
                            (true, false) => found.sets(),
                            (true, true) => found.classes,
                        };
                        let mut sets = sets.iter().flatten().take(self.limit.unwrap_or(usize::MAX));
                        sets.try_for_each(|set| writer.push(Figure::of_set(set)))
                    })
                })
            } else {
                self.drawing.refuse()?;
                let main: &[&str] = match self.count {
                    true => &["n", "queens", "solutions", "unique", "witness"],
                    false => &["n", "queens", "witness"],
                };
                let mut table =
                    self.table.table(Shape::of_search(problem, &self.sizes.0, main, &[]))?;
                table.expect(&rows::of(json!({"n": self.sizes.largest()})));
                table.fill(|table| {
                    self.search(&mut agreement, |found| table.extend([rows::domination(&found)]))
                })
            };
        agreement
            .finish(self.engine.common.quiet)
            .and(outcome.map_err(|failure| self.saving.advise(failure)))
    }

    /// Hands each size's result to `take`. A shard has none.
    fn search(
        &self,
        agreement: &mut Agreement,
        mut take: impl FnMut(Dominated) -> Outcome,
    ) -> Outcome {
        let (searches, engine) = (self.searches(), self.engine.start()?);
        let runner = self.saving.apply(engine.runner())?;
        searches.iter().try_for_each(|search| search.announce(&runner))?;
        for search in searches {
            if let Some(shard) = self.saving.shard {
                search.run_shard(&runner, shard)?;
            } else {
                let found = search.run(&runner)?;
                agreement.add(&rows::domination(&found));
                take(found)?;
            }
        }
        self.saving.shard.inspect(|&shard| engine.note(&self.saving.finished(shard)));
        Ok(())
    }
}
