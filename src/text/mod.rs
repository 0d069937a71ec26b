//! Users' text on its way in, and on its way into messages.
//!
//! The readers of placements, of results and of sequences share these parts:
//!
//! - `numbers` knows the ways to write one number, such as `14,200`, `11.0` or `$92$ (checked)`,
//!   and a solver's variables, such as `q_3_1`;
//! - `tokens` cuts a line into words, brackets and punctuation;
//! - `labels` knows what a key, a heading or a title says about the data under it;
//! - `table` cuts CSV, Markdown, LaTeX and aligned columns into cells;
//! - `stream` reads a file that is too large to hold, line by line.

mod file;
mod formula;
mod labels;
mod message;
mod numbers;
mod stream;
mod table;
mod tokens;

pub(crate) use file::{is_json, read_with};
pub use file::{name_of, read};
pub(crate) use formula::looks_like_a_formula;
pub(crate) use labels::*;
pub(crate) use message::skipped_lines;
pub use message::{excerpt, one_line, ranges};
pub use numbers::is_digits;
pub(crate) use numbers::*;
pub(crate) use stream::each_line;
pub(crate) use table::*;
pub(crate) use tokens::*;
