//! Why the binary stops early, and the exit status that says so.

use queens::Error;
use std::{fmt::Display, io};

pub type Outcome<T = ()> = Result<T, Failure>;

/// The exit statuses. Scripts depend on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The reader of a pipe went away, which is no error.
    ReaderGone = 0,
    CheckSaidNo = 1,
    BadInput = 2,
    Unfinished = 3,
    Environment = 4,
}

#[derive(Debug)]
pub struct Failure {
    pub status: Status,
    /// One line that names the cause and, where there is one, the mend.
    pub message: String,
}

impl Status {
    pub fn because(self, message: impl Display) -> Failure {
        Failure { status: self, message: message.to_string() }
    }
}

/// Returns early with [`Status::BadInput`] and a formatted message.
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::failure::Status::BadInput.because(format_args!($($message)+)))
    };
}
pub(crate) use refuse;

impl Failure {
    /// A failed write to `place`.
    pub fn writing(place: impl Display, error: io::Error) -> Self {
        let gone = error.kind() == io::ErrorKind::BrokenPipe;
        let status = if gone { Status::ReaderGone } else { Status::Environment };
        status.because(format_args!("cannot write {place}: {error}"))
    }

    /// Puts the place of the failure, such as a file, before its message.
    pub fn at(self, place: impl Display) -> Self {
        self.status.because(format_args!("{place}: {}", self.message))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Mismatch(_) | Error::Overflow => Status::CheckSaidNo,
            Error::Size { .. } | Error::Invalid(_) => Status::BadInput,
            Error::Stopped | Error::Unfinished(_) => Status::Unfinished,
            _ => Status::Environment,
        };
        status.because(error)
    }
}
