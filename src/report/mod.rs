//! Results as data, and every format as a function of that data.
//!
//! [`rows`] turns results into rows, a [`Table`] lays them out, and each format has a file.
//! [`TableWriter`] and [`figure::PlacementWriter`] send them to a [`Destination`].

mod bfile;
mod csv;
mod destination;
pub mod figure;
mod format;
pub mod join;
mod json;
mod latex;
mod markdown;
pub mod rows;
pub mod saved;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod writer;

pub use destination::{Destination, replace_file};
pub use format::Format;
pub use latex::Typesetting;
pub use table::{Row, Table, show};
pub use writer::{Style, TableWriter};

/// Rising numbers in short, such as `1,3-5`, with `dash` inside a range.
pub fn ranges(numbers: &[u32], dash: &str) -> String {
    let run = |run: &[u32]| match run {
        [first, .., last] => format!("{first}{dash}{last}"),
        _ => run[0].to_string(),
    };
    Vec::from_iter(numbers.chunk_by(|&a, &b| b.checked_sub(a) == Some(1)).map(run)).join(",")
}

/// Text on one line, with nothing in it that a terminal would obey.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
