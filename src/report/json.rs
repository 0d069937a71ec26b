//! Tables as a JSON array, with an object on each line.

use super::table::{Markup, Row, Table};

pub struct Json;

/// An element of an array that is written a piece at a time, between [`OPEN`] and [`CLOSE`].
pub fn element(position: usize, row: Row) -> String {
    format!("{}\n  {}", if position == 0 { "" } else { "," }, serde_json::Value::Object(row))
}

pub const OPEN: &str = "[";
pub const CLOSE: &str = "\n]\n";

impl Markup for Json {
    fn head(&self, _: &Table) -> String {
        OPEN.to_owned()
    }

    fn row(&self, table: &Table, position: usize) -> String {
        let row = &table.rows[position];
        let entries = table.columns.iter().filter_map(|column| row.get_key_value(&column.key));
        element(position, entries.map(|(key, value)| (key.clone(), value.clone())).collect())
    }

    fn foot(&self, _: &Table) -> String {
        CLOSE.to_owned()
    }
}
