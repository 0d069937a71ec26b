//! The ways in which the library fails.

use std::{io, ops::RangeInclusive, path::PathBuf};

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a search gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is larger or smaller than the search allows.
    #[error("size {n} is out of range: use {}..{}", sizes.start(), sizes.end())]
    Size {
        /// The size asked for.
        n: u32,
        /// The sizes that the search takes.
        sizes: RangeInclusive<u32>,
    },
    /// An option, a text or a journal cannot be used. The message names the cause and the mend.
    #[error("{0}")]
    Invalid(String),
    /// The run was cancelled, or met its deadline.
    #[error("stopped before the end")]
    Stopped,
    /// A saved run lacks some of its units.
    #[error("{0}")]
    Unfinished(String),
    /// Two computations of the same value differ, so that neither can be trusted.
    #[error("{0}")]
    Mismatch(String),
    /// The run does not fit the memory at hand.
    #[error("{0}")]
    Memory(String),
    /// A total does not fit 128 bits, which no honest journal can cause.
    #[error("the partial counts add up to more than 128 bits")]
    Overflow,
    /// A file could not be read or written.
    #[error("{}: {source}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// The operating system's reason.
        source: io::Error,
    },
}

impl Error {
    /// For `map_err`: blames an I/O error on `path`.
    pub(crate) fn at(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { path: path.into(), source }
    }
}

pub(crate) fn check_size(n: u32, sizes: RangeInclusive<u32>) -> Result<usize> {
    if sizes.contains(&n) { Ok(n as usize) } else { Err(Error::Size { n, sizes }) }
}
