//! The `queens` command: parses, runs, and is the one place that reports a failure.

mod cli;
mod failure;
mod input;
mod oeis;
mod report;

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match cli::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            if failure.status != failure::Status::ReaderGone {
                cli::say(&failure.message);
            }
            ExitCode::from(failure.status as u8)
        }
    }
}
