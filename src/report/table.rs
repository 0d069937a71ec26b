//! The one table model.

use crate::input::is_digits;
use serde_json::{Map, Value};

/// A result as JSON holds it. Counts are decimal strings, since JSON readers round large numbers.
pub type Row = Map<String, Value>;

pub struct Column {
    pub key: String,
    /// Whether the cells are numbers, to be aligned on the right.
    pub numeric: bool,
    pub width: usize,
}

/// Some columns of some rows.
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

/// A value as a cell. Fractions have three decimals, so that their points line up.
pub fn show(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => {
            format!("{:.3}", number.as_f64().unwrap_or(0.0))
        }
        other => other.to_string(),
    }
}

impl Column {
    pub fn value<'a>(&self, row: &'a Row) -> &'a Value {
        row.get(&self.key).unwrap_or(&Value::Null)
    }

    pub fn cell(&self, row: &Row) -> String {
        show(self.value(row))
    }

    /// Pads a cell to the column's width.
    pub fn pad(&self, cell: &str) -> String {
        let padding = " ".repeat(self.width.saturating_sub(cell.chars().count()));
        if self.numeric { padding + cell } else { cell.to_owned() + &padding }
    }
}

impl Table {
    /// Wider cells than this push their row out of line, instead of widening all rows.
    const WIDEST: usize = 100;

    pub fn new(keys: Vec<String>) -> Self {
        let column = |key: String| {
            // These are names, even where they happen to be all digits.
            let numeric = !["commit", "missing_shards"].iter().any(|name| key.ends_with(name));
            Column { numeric, width: key.chars().count().min(Self::WIDEST), key }
        };
        Self { columns: keys.into_iter().map(column).collect(), rows: Vec::new() }
    }

    /// Fits the columns to a row, which need not be one of the table's.
    pub fn fit(&mut self, row: &Row) {
        for column in &mut self.columns {
            let value = column.value(row);
            column.numeric &=
                value.as_str().map_or(value.is_number() || value.is_null(), is_digits);
            column.width = column.width.max(show(value).chars().count().min(Self::WIDEST));
        }
    }
}

/// A format of tables. It is written in three parts, so that rows can go out as they are known.
pub trait Markup {
    fn head(&self, table: &Table) -> String;

    /// The table's row at this position.
    fn row(&self, table: &Table, position: usize) -> String;

    fn foot(&self, _table: &Table) -> String {
        String::new()
    }

    fn whole(&self, table: &Table) -> String {
        let rows = (0..table.rows.len()).map(|position| self.row(table, position));
        self.head(table) + &rows.collect::<String>() + &self.foot(table)
    }
}
