//! `queens table`

use super::output::{Shape, Tabular};
use crate::{
    failure::Outcome,
    input::{name_of, read_text},
    report::{
        Format, Row,
        join::{Joined, Sourced, check_agreement, join},
        saved::{self, problem_of, size_of},
    },
};
use std::{collections::BTreeMap, path::PathBuf};

/// Join saved JSON results into one table
///
/// Where the files hold several problems, each has columns of its own, such as rings.length. Two
/// results for one problem and size that disagree are refused, with status 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens table counts.json --format latex --caption 'Solutions' --label tab:solutions
  queens table rings.json minima.json --columns n,rings.length,independent-domination.queens")]
pub struct Args {
    /// Results that were written with --format json, of up to 64 MB each
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The keys that make a row
    #[arg(long, value_name = "KEYS", value_delimiter = ',', default_value = "n")]
    by: Vec<String>,
    #[command(flatten)]
    table: Tabular,
}

impl Args {
    pub fn run(&self) -> Outcome {
        let names = Vec::from_iter(self.files.iter().map(|path| name_of(path)));
        let mut rows: Vec<Sourced> = Vec::new();
        for (path, name) in self.files.iter().zip(&names) {
            let parsed = saved::parse(&read_text(path)?).map_err(|failure| failure.at(name))?;
            rows.extend(parsed.into_iter().map(|row| (name.as_str(), row)));
        }
        if self.table.output.format(false) == Format::Bfile {
            return self.bfile(rows);
        }
        let mut joined = join(rows, &self.by)?;
        self.add_aliases(&mut joined);
        let Joined { rows, keys, main, .. } = joined;
        self.table.table(Shape { keys, main, ..Shape::default() })?.write_all(rows)
    }

    /// Lets `--columns` name a column with or without its series, wherever that is unambiguous.
    fn add_aliases(&self, Joined { rows, keys, sole, .. }: &mut Joined) {
        for alias in &self.table.columns {
            let stands_for = |key: &&String| match sole {
                Some(series) => *alias == format!("{series}.{key}"),
                None => key.rsplit_once('.').is_some_and(|(_, short)| short == alias),
            };
            if let (false, &[key]) =
                (keys.contains(alias), &Vec::from_iter(keys.iter().filter(stands_for))[..])
            {
                for row in rows.iter_mut() {
                    row.extend(row.get(key).cloned().map(|value| (alias.clone(), value)));
                }
                keys.push(alias.clone());
            }
        }
    }

    /// A b-file is taken from the results themselves, one for each problem and size.
    fn bfile(&self, rows: Vec<Sourced>) -> Outcome {
        check_agreement(&rows)?;
        let mut results: BTreeMap<_, Row> = BTreeMap::new();
        for (_, row) in rows {
            let sequence = row.get("sequence").map(ToString::to_string);
            results
                .entry((size_of(&row), problem_of(&row).to_owned(), sequence))
                .or_default()
                .extend(row);
        }
        let rows = Vec::from_iter(results.into_values());
        let shape = Shape {
            keys: self.table.columns.clone(),
            sequences: Shape::sequences_in(&rows),
            ..Shape::default()
        };
        self.table.table(shape)?.write_all(rows)
    }
}
