//! One sequence as an OEIS b-file: ASCII, consecutive indices, `index value` on each line.

use super::table::{Markup, Table, show};
use crate::oeis::Sequence;

pub struct Bfile(pub &'static Sequence);

impl Markup for Bfile {
    fn head(&self, _: &Table) -> String {
        format!("# {}: {}\n", self.0.number, self.0.meaning)
    }

    fn row(&self, table: &Table, position: usize) -> String {
        match self.0.term_in(&table.rows[position]) {
            Some((n, value)) => format!("{n} {}\n", show(value)),
            None => String::new(),
        }
    }
}
