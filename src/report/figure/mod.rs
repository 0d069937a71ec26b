//! Placements as lines of text, as JSON, and as drawn boards.

mod scene;
mod svg;
mod terminal;
mod tikz;

use super::{Destination, Format, Typesetting, json, rows};
use crate::failure::{Failure, Outcome, Status, refuse};
use clap::ValueEnum;
use queens::{Cell, Placement, rings::Step};
use scene::Scene;
use serde_json::json;
use std::fmt::Write;

/// The most boards on one SVG or TikZ sheet.
pub const MOST_BOARDS: usize = 1000;

/// What a drawn board can show beside its queens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Show {
    /// The lines that the queens control
    Lines,
    /// The rings of the board
    Rings,
    /// The order in which the ring search placed the queens
    Order,
}

/// One placement to write.
pub struct Figure {
    pub n: u32,
    /// Row by row, or in order of placement.
    queens: Vec<Cell>,
    /// The queens' residual control numbers, if they are in order of placement.
    controls: Vec<u32>,
}

impl Figure {
    pub fn of_columns(columns: &[u8]) -> Self {
        let queens = (0..).zip(columns).map(|(row, &column)| Cell { row, column: column.into() });
        Self { n: columns.len() as u32, queens: queens.collect(), controls: Vec::new() }
    }

    pub fn of_set(set: &Placement) -> Self {
        Self { n: set.size(), queens: set.cells().to_vec(), controls: Vec::new() }
    }

    pub fn of_steps(n: u32, steps: &[Step]) -> Self {
        let (queens, controls) = steps.iter().map(|step| (step.queen, step.control)).unzip();
        Self { n, queens, controls }
    }

    /// An n-queens solution is its columns, and any other placement its cells.
    fn line(&self, problem: &str) -> String {
        let mut line = String::new();
        for (i, queen) in self.queens.iter().enumerate() {
            line.push_str(if i == 0 { "" } else { " " });
            let _ = match problem {
                rows::N_QUEENS => write!(line, "{}", queen.column + 1),
                _ => write!(line, "{queen}"),
            };
        }
        line
    }
}

/// How placements are to be written.
pub struct Sheet {
    pub format: Format,
    pub show: Vec<Show>,
    pub per_row: Option<usize>,
    pub typesetting: Typesetting,
}

/// Streams placements to a destination. Drawn boards wait for their row, or for the whole sheet.
pub struct PlacementWriter {
    problem: &'static str,
    sheet: Sheet,
    destination: Destination,
    waiting: Vec<Figure>,
    written: usize,
}

impl PlacementWriter {
    pub fn new(problem: &'static str, sheet: Sheet, destination: Destination) -> Self {
        Self { problem, sheet, destination, waiting: Vec::new(), written: 0 }
    }

    pub fn push(&mut self, figure: Figure) -> Outcome {
        let text = match self.sheet.format {
            Format::Svg | Format::Tikz if self.waiting.len() == MOST_BOARDS => {
                self.waiting.clear();
                refuse!("a sheet holds at most {MOST_BOARDS} boards: use --limit or --unique");
            }
            Format::Svg | Format::Tikz | Format::Board => {
                self.waiting.push(figure);
                let full = self.sheet.format == Format::Board
                    && self.waiting.len() >= self.sheet.per_row.unwrap_or(1);
                return if full { self.draw() } else { Ok(()) };
            }
            Format::Json => self.as_json(&figure),
            _ if figure.controls.is_empty() => figure.line(self.problem) + "\n",
            _ => {
                let controls =
                    Vec::from_iter(figure.controls.iter().map(u32::to_string)).join(" + ");
                format!("{}  # {controls} = {}\n", figure.line(self.problem), figure.n * figure.n)
            }
        };
        self.written += 1;
        self.destination.write(&text)?;
        // The first placements may come slowly, and a reader may want only those.
        if self.written.is_power_of_two() && !self.destination.is_file() {
            self.destination.publish()?;
        }
        Ok(())
    }

    fn as_json(&self, figure: &Figure) -> String {
        let mut row =
            json!({"problem": self.problem, "n": figure.n, "placement": figure.line(self.problem)});
        let queens = figure.queens.iter();
        if self.problem == rows::N_QUEENS {
            row["columns"] = queens.map(|queen| queen.column + 1).collect();
        } else {
            row["cells"] = queens.map(|queen| json!([queen.row + 1, queen.column + 1])).collect();
        }
        if !figure.controls.is_empty() {
            row["controls"] = json!(figure.controls);
        }
        let open = if self.written == 0 { json::OPEN } else { "" };
        open.to_owned() + &json::element(self.written, rows::of(row))
    }

    /// Draws the boards that are waiting.
    fn draw(&mut self) -> Outcome {
        let (figures, sheet) = (std::mem::take(&mut self.waiting), &self.sheet);
        let text = match sheet.format {
            Format::Svg => svg::render(&Scene::new(&figures, sheet), &sheet.typesetting),
            Format::Tikz => tikz::render(&Scene::new(&figures, sheet), &sheet.typesetting),
            _ if self.written == 0 || figures.is_empty() => terminal::render(&figures, &sheet.show),
            _ => "\n".to_owned() + &terminal::render(&figures, &sheet.show),
        };
        self.written += figures.len();
        self.destination.write(&text)
    }

    /// Lets `work` add placements, and closes the output unless it fails outright.
    pub fn fill(mut self, work: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let outcome = work(&mut self);
        let interrupted = |failure: &Failure| failure.status == Status::Unfinished;
        if outcome
            .as_ref()
            .is_err_and(|failure| !interrupted(failure) || self.written + self.waiting.len() == 0)
        {
            return outcome;
        }
        match self.sheet.format {
            Format::Json if self.written == 0 => self.destination.write("[]\n")?,
            Format::Json => self.destination.write(json::CLOSE)?,
            Format::Text => self.destination.write("")?,
            _ => self.draw()?,
        }
        self.destination.publish().and(outcome)
    }
}
