//! Reads a user's file as text.

use crate::{Error, Result, error::unreadable};
use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

/// Larger files are refused at once.
const MOST_BYTES: u64 = 64 << 20;

/// The text of a file of up to 64 MB, or of standard input for `-`, with `\n` ending its lines.
///
/// It is UTF-8, or what its byte order mark says. A byte that is neither becomes U+FFFD.
pub fn read(path: impl AsRef<Path>) -> Result<String> {
    read_with(path.as_ref(), |text| Ok(text.to_owned()))
}

/// Parses the text of a file, and names the file in any failure.
pub(crate) fn read_with<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let text = read_bytes(path).and_then(|bytes| decode(&bytes));
    text.and_then(|text| parse(&text)).map_err(|error| error.within(name_of(path)))
}

/// What messages call a path that was given to [`read`].
pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// A file or standard input, with its length if that is known, and otherwise 0.
pub(super) fn open(path: &Path) -> Result<(Box<dyn Read>, u64)> {
    if path == Path::new("-") {
        return Ok((Box::new(io::stdin()), 0));
    }
    let file = File::open(path).map_err(Error::input)?;
    let length = file.metadata().map_err(Error::input)?.len();
    Ok((Box::new(file), length))
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let (source, mut length) = open(path)?;
    let mut bytes = Vec::new();
    if length <= MOST_BYTES {
        length = source.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(Error::input)? as u64;
    }
    if length > MOST_BYTES {
        unreadable!("it is over the limit of 64 MB: cut it down");
    }
    Ok(bytes)
}

fn decode(bytes: &[u8]) -> Result<String> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    refuse_binary(&text)?;
    Ok(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n"))
}

pub(super) fn refuse_binary(text: &str) -> Result<()> {
    if text.contains('\0') {
        unreadable!(
            "it holds binary data, as a workbook, zip or gzip does: give it as text or CSV"
        );
    }
    Ok(())
}

/// Whether a text starts as JSON objects do, alone or in an array. A log's `[09:00:01]` does not.
pub(crate) fn is_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|mark| !mark.is_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some('{'), Some('"' | '}') | None) | (Some('['), Some('{' | ']') | None)
    )
}
