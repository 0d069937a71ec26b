//! Reads users' files as text, whatever editor or system wrote them.

use crate::failure::{Outcome, Status, refuse};
use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

/// Larger files are refused at once.
const MOST_BYTES: u64 = 64 << 20;

/// The text of a file, or of standard input for `-`, without a BOM and with `\n` ending its lines.
pub fn read_text(path: &Path) -> Outcome<String> {
    read_bytes(path).and_then(decode).map_err(|failure| failure.at(name_of(path)))
}

pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

fn read_bytes(path: &Path) -> Outcome<Vec<u8>> {
    let unreadable = |error: io::Error| Status::BadInput.because(error);
    let (source, mut length): (Box<dyn Read>, u64) = if path == Path::new("-") {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path).map_err(unreadable)?;
        let length = file.metadata().map_err(unreadable)?.len();
        (Box::new(file), length)
    };
    let mut bytes = Vec::new();
    if length <= MOST_BYTES {
        length = source.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64;
    }
    if length > MOST_BYTES {
        refuse!("it is over the limit of 64 MB: cut it down");
    }
    Ok(bytes)
}

fn decode(bytes: Vec<u8>) -> Outcome<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit)))
    };
    let text = match &bytes[..] {
        [0x1F, 0x8B, ..] => refuse!("it is compressed with gzip: unpack it"),
        [b'P', b'K', 3, 4, ..] => {
            refuse!("it is a zip archive or a workbook: save it as text or CSV")
        }
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // What is not UTF-8 is most likely from a Western code page, whose bytes are code points.
        bytes => match std::str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => bytes
                .strip_prefix(b"\xEF\xBB\xBF")
                .unwrap_or(bytes)
                .iter()
                .map(|&b| char::from(b))
                .collect(),
        },
    };
    if text.contains('\0') {
        refuse!("it holds binary data, not text");
    }
    Ok(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// A piece of a user's text, quoted and short enough for a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
