//! The options that shape output. All are checked here, before any work starts.

use crate::{
    failure::{Outcome, refuse},
    oeis::{SEQUENCES, Sequence},
    report::{
        Destination, Format, Row, Style, Table, TableWriter, Typesetting,
        figure::{PlacementWriter, Sheet, Show},
        rows::PROVENANCE,
    },
};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Tables take text, csv, json, markdown, latex and bfile; placements take text, json, board,
    /// svg and tikz [default: by the extension of --output, else text]
    #[arg(
        short,
        long,
        value_name = "F",
        value_enum,
        ignore_case = true,
        hide_possible_values = true
    )]
    pub format: Option<Format>,
    /// Write to this file, which is replaced only atomically
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// A caption, for latex, tikz, markdown and svg
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    caption: Option<String>,
    /// A label, for latex and tikz
    #[arg(long, value_name = "NAME", value_parser = label)]
    label: Option<String>,
    /// Write latex or tikz as a whole document, not a fragment
    #[arg(long)]
    standalone: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Tabular {
    #[command(flatten)]
    pub output: Output,
    /// The columns of a table, named as its JSON keys
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub columns: Vec<String>,
    /// The sequence for a bfile, where the table has several
    #[arg(long, value_name = "A-NUMBER", value_parser = Sequence::parse)]
    sequence: Option<&'static Sequence>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Drawing {
    /// What drawn boards show beside the queens
    #[arg(long, value_name = "WHAT", value_enum, ignore_case = true, value_delimiter = ',')]
    pub show: Vec<Show>,
    /// Drawn boards side by side. An svg or tikz sheet holds up to 1000 boards
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u16).range(1..=1000))]
    per_row: Option<u16>,
}

fn label(text: &str) -> Result<String, &'static str> {
    let plain =
        !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || ":-_./".contains(c));
    plain.then(|| text.to_owned()).ok_or("a label takes only letters, digits and :-_./")
}

/// What a command's table will hold.
#[derive(Default)]
pub struct Shape {
    /// Every column, and those that formats for readers show by default.
    pub keys: Vec<String>,
    pub main: Vec<String>,
    /// The sequences in it, each with its sizes in the order that they will come.
    pub sequences: Vec<(&'static Sequence, Vec<u32>)>,
    /// Whether there will be exactly one row.
    pub one_row: bool,
}

impl Shape {
    /// The table of a search, with a row for each size, and `details` that only data formats show.
    pub fn of_search(problem: &str, sizes: &[u32], main: &[&str], details: &[&str]) -> Self {
        let keys = [&["problem"], main, details, &PROVENANCE].concat();
        let held =
            |sequence: &&Sequence| sequence.problem == problem && keys.contains(&sequence.key);
        let sequences =
            SEQUENCES.iter().filter(held).map(|sequence| (sequence, sizes.to_vec())).collect();
        let owned = |keys: &[&str]| {
            let first = keys.iter().enumerate().filter(|&(i, key)| !keys[..i].contains(key));
            first.map(|(_, &key)| key.to_owned()).collect()
        };
        Self { keys: owned(&keys), main: owned(main), sequences, one_row: sizes.len() == 1 }
    }

    /// The table of rows that are known already. `main` may name columns that they lack.
    pub fn of_rows(rows: &[Row], main: &[&str]) -> Self {
        let mut keys: Vec<String> = Vec::new();
        for key in rows.iter().flat_map(Row::keys) {
            keys.extend((!keys.contains(key)).then(|| key.clone()));
        }
        let main =
            main.iter().map(|&key| key.to_owned()).filter(|key| keys.contains(key)).collect();
        Self { keys, main, sequences: Self::sequences_in(rows), one_row: rows.len() == 1 }
    }

    pub fn sequences_in(rows: &[Row]) -> Vec<(&'static Sequence, Vec<u32>)> {
        let sizes = |sequence: &'static Sequence| {
            (sequence, Vec::from_iter(rows.iter().filter_map(|row| Some(sequence.term_in(row)?.0))))
        };
        SEQUENCES.iter().map(sizes).filter(|(_, sizes)| !sizes.is_empty()).collect()
    }
}

impl Output {
    pub fn format(&self, placements: bool) -> Format {
        let by_extension = || Format::of_path(self.output.as_ref()?, placements);
        self.format.or_else(by_extension).unwrap_or(Format::Text)
    }

    pub fn destination(&self) -> Outcome<Destination> {
        Destination::open(self.output.as_deref())
    }

    fn typesetting(&self) -> Typesetting {
        Typesetting {
            caption: self.caption.clone(),
            label: self.label.clone(),
            standalone: self.standalone,
        }
    }

    pub fn placements(&self, problem: &'static str, drawing: &Drawing) -> Outcome<PlacementWriter> {
        let format = self.format(true);
        if !format.is_figure() {
            if !matches!(format, Format::Text | Format::Json) {
                refuse!("{format} is for tables: placements take text, json, board, svg or tikz");
            }
            drawing.refuse()?;
        }
        if drawing.show.contains(&Show::Order) && problem != crate::report::rows::RINGS {
            refuse!("only the ring search places queens in an order: drop order from --show");
        }
        let (show, per_row) = (drawing.show.clone(), drawing.per_row.map(usize::from));
        let sheet = Sheet { format, show, per_row, typesetting: self.typesetting() };
        Ok(PlacementWriter::new(problem, sheet, self.destination()?))
    }
}

impl Drawing {
    pub fn is_asked_for(&self) -> bool {
        !self.show.is_empty() || self.per_row.is_some()
    }

    /// Fails if any of these options was given, since nothing will be drawn.
    pub fn refuse(&self) -> Outcome {
        if self.is_asked_for() {
            refuse!("--show and --per-row are for drawn boards: add --format board, svg or tikz");
        }
        Ok(())
    }
}

impl Tabular {
    pub fn table(&self, shape: Shape) -> Outcome<TableWriter> {
        let format = self.output.format(false);
        if format.is_figure() {
            refuse!(
                "{format} is for placements: tables take text, csv, json, markdown, latex or bfile"
            );
        }
        if let Some(unknown) = self.columns.iter().find(|key| !shape.keys.contains(key)) {
            refuse!("there is no column {unknown:?}: choose from {}", shape.keys.join(", "));
        }
        if self.sequence.is_some() && format != Format::Bfile {
            refuse!("--sequence chooses what a b-file holds: add --format bfile");
        }
        let sequence = (format == Format::Bfile).then(|| self.sequence(&shape)).transpose()?;
        let keys = match format {
            _ if !self.columns.is_empty() => self.columns.clone(),
            Format::Csv | Format::Json => shape.keys,
            Format::Text if shape.one_row && shape.main == ["n", "solutions"] => {
                shape.main[1..].to_vec()
            }
            _ => shape.main,
        };
        let bare = shape.one_row && keys.len() == 1;
        let style = sequence
            .map_or_else(|| Style::new(format, self.output.typesetting(), bare), Style::bfile);
        Ok(TableWriter::new(Table::new(keys), style, self.output.destination()?))
    }

    /// For output that is no table.
    pub fn refuse_columns(&self) -> Outcome {
        if !self.columns.is_empty() || self.sequence.is_some() {
            refuse!("--columns and --sequence are for tables, and this output is none: drop them");
        }
        Ok(())
    }

    /// The one sequence that a b-file is to hold.
    fn sequence(&self, shape: &Shape) -> Outcome<&'static Sequence> {
        let named = |sequence: &Sequence| match self.sequence {
            Some(wanted) => sequence == wanted,
            None => {
                let full = format!("{}.{}", sequence.problem, sequence.key);
                self.columns.is_empty()
                    || self.columns.iter().any(|key| *key == sequence.key || *key == full)
            }
        };
        let held = Sequence::names(shape.sequences.iter().map(|&(sequence, _)| sequence));
        let (sequence, sizes) =
            match Vec::from_iter(shape.sequences.iter().filter(|(s, _)| named(s)))[..] {
                [one] => one,
                _ if held.is_empty() => {
                    refuse!(
                        "a b-file takes exact terms of an OEIS sequence, not heuristic values or \
                     timings: use csv"
                    )
                }
                [] => {
                    refuse!("the table holds only {held}: choose one, or add --unique or --count")
                }
                _ => refuse!("the table holds {held}: choose one with --sequence"),
            };
        let sizes = Vec::from_iter(sizes.iter().filter(|&&n| n >= sequence.offset));
        if sizes.is_empty() {
            refuse!("{} starts at n = {}: give larger sizes", sequence.number, sequence.offset);
        }
        if let Some(pair) = sizes.windows(2).find(|pair| pair[0].checked_add(1) != Some(*pair[1])) {
            refuse!(
                "a b-file has no gaps, but n goes from {} to {}: give consecutive sizes",
                pair[0],
                pair[1]
            );
        }
        Ok(sequence)
    }
}
