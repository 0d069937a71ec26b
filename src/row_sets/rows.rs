//! The table of a check: a row for each recounted line, and one for the total.

use super::{file::RowSetFile, recount::Recount};
use crate::{
    oeis::{Reference, Sequence, Verdict},
    results::{Columns, Key, Row, RowKind},
};

fn total_kind() -> RowKind {
    RowKind::PartialSum { row_set: "total".to_owned() }
}

impl From<&Recount> for Row {
    fn from(recount: &Recount) -> Self {
        let verdict = if recount.agrees() { Verdict::Match } else { Verdict::Mismatch };
        let row_set = format!("{:#010x}", recount.sum.rows.mask());
        Self::new(RowKind::PartialSum { row_set }, recount.sum.rows.size())
            .with(Key::Line, recount.sum.line)
            .with(Key::InFile, recount.sum.count.to_string())
            .with(Key::Computed, recount.solutions.to_string())
            .with(Key::Status, verdict.name())
            .with_provenance(&recount.provenance)
    }
}

impl RowSetFile {
    /// The published Q(n), with its source if it is claimed outside the OEIS.
    pub fn reference(&self) -> Option<(&'static str, Option<&'static str>)> {
        let sequence = Sequence::find("A000170").expect("Q(n) is one of our sequences");
        Reference::of(sequence).get(self.n).map(|(term, source)| (term.text(), source))
    }

    /// How its total stands to that. The total of a file with a gap or a fault is not compared.
    pub fn verdict(&self) -> Option<Verdict> {
        (self.is_complete() && self.faults.is_empty()).then(|| match self.reference() {
            Some((term, _)) if term == self.total.to_string() => Verdict::Match,
            Some(_) => Verdict::Mismatch,
            None => Verdict::Beyond,
        })
    }

    /// The columns of its recounts and its total.
    pub fn columns(&self) -> Columns {
        let is_claim = self.reference().is_some_and(|(_, source)| source.is_some());
        Columns::of(&total_kind(), false).and(Key::Source, is_claim)
    }

    /// The row of its total.
    pub fn total_row(&self) -> Row {
        let (term, source) = self.reference().unzip();
        let uncompared = if self.faults.is_empty() { "incomplete" } else { "faulty" };
        Row::new(total_kind(), self.n)
            .with(Key::InFile, self.total.to_string())
            .with(Key::Reference, term)
            .with(Key::Status, self.verdict().map_or(uncompared, Verdict::name))
            .with_any(Key::Source, source.flatten())
    }
}
