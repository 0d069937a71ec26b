//! Reads a user's file line by line, where it may be too large to hold.

use super::file::{open, refuse_binary};
use crate::{Error, Result, error::unreadable};
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::{
    io::{BufRead, BufReader, Read},
    path::Path,
};

/// Longer lines are refused, so that no file can fill the memory.
const LONGEST_LINE: usize = 1 << 16;

/// Calls `take` with the number and the text of each line of a file, or of standard input for `-`.
/// A failure names its line. The encodings and line ends are those of [`read`](super::read).
pub(crate) fn each_line(path: &Path, mut take: impl FnMut(u64, &str) -> Result<()>) -> Result<()> {
    let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(open(path)?.0);
    let mut source = BufReader::with_capacity(LONGEST_LINE, decoded);
    let mut line = Vec::new();
    for number in 1.. {
        if !read_line(&mut source, &mut line).map_err(|error| error.on_line(number))? {
            break;
        }
        let text = UTF_8.decode_without_bom_handling(&line).0;
        refuse_binary(&text)?;
        take(number, text.trim_start_matches('\u{FEFF}')).map_err(|error| error.on_line(number))?;
    }
    Ok(())
}

/// Reads up to the next LF, CR or CRLF. Returns whether there was a line.
fn read_line(source: &mut BufReader<impl Read>, line: &mut Vec<u8>) -> Result<bool> {
    line.clear();
    while line.len() <= LONGEST_LINE {
        let bytes = source.fill_buf().map_err(Error::input)?;
        let length = memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len());
        let end = bytes.get(length).copied();
        line.extend_from_slice(&bytes[..length]);
        source.consume(length + usize::from(end.is_some()));
        if end == Some(b'\r') && source.fill_buf().map_err(Error::input)?.starts_with(b"\n") {
            source.consume(1);
        }
        if end.is_some() || length == 0 {
            return Ok(end.is_some() || !line.is_empty());
        }
    }
    unreadable!("it is over the limit of 64 KB for a line")
}
