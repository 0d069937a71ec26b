//! Sends a table out row by row, so that an interruption loses none.

use super::{
    Destination, Format, Row, Table, Typesetting, bfile::Bfile, csv::Csv, json::Json, latex::Latex,
    markdown::Markdown, table::Markup, text::Text,
};
use crate::{failure::Outcome, oeis::Sequence};

/// A format of tables, with its settings.
pub struct Style(pub(super) Box<dyn Markup>);

impl Style {
    /// Any format that is not for tables gives text. `bare` text is a lone value without a header.
    pub fn new(format: Format, typesetting: Typesetting, bare: bool) -> Self {
        Self(match format {
            Format::Csv => Box::new(Csv),
            Format::Json => Box::new(Json),
            Format::Markdown => Box::new(Markdown { caption: typesetting.caption }),
            Format::Latex => Box::new(Latex(typesetting)),
            _ => Box::new(Text { bare }),
        })
    }

    pub fn bfile(sequence: &'static Sequence) -> Self {
        Self(Box::new(Bfile(sequence)))
    }
}

pub struct TableWriter {
    table: Table,
    markup: Box<dyn Markup>,
    destination: Destination,
    /// How many rows have gone out.
    sent: usize,
}

impl TableWriter {
    pub fn new(table: Table, Style(markup): Style, destination: Destination) -> Self {
        Self { table, markup, destination, sent: 0 }
    }

    /// Makes room for rows like this one, since a stream cannot widen a column later.
    pub fn expect(&mut self, row: &Row) {
        self.table.fit(row);
    }

    /// Sends out more rows. A file is replaced by a whole table each time.
    pub fn extend(&mut self, rows: impl IntoIterator<Item = Row>) -> Outcome {
        let Self { table, markup, destination, sent } = self;
        for row in rows {
            table.fit(&row);
            table.rows.push(row);
        }
        let new = std::mem::replace(sent, table.rows.len())..table.rows.len();
        if new.is_empty() {
            return Ok(());
        }
        if destination.is_file() {
            return destination.put(&markup.whole(table));
        }
        if new.start == 0 {
            destination.write(&markup.head(table))?;
        }
        new.into_iter().try_for_each(|position| destination.write(&markup.row(table, position)))?;
        destination.publish()
    }

    /// Lets `work` add rows, and closes the table whether or not it succeeds.
    pub fn fill(mut self, work: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let outcome = work(&mut self);
        if self.sent == 0 || self.destination.is_file() {
            return outcome;
        }
        outcome.and(self.destination.put(&self.markup.foot(&self.table)))
    }

    /// Writes a table that is known in full.
    pub fn write_all(self, rows: impl IntoIterator<Item = Row>) -> Outcome {
        self.fill(|writer| writer.extend(rows))
    }
}
