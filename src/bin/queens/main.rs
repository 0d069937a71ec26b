//! The `queens` command: parses, runs, and is the one place that reports a failure.

mod allocator;
mod cli;
mod commands;
mod constraining;
mod failure;
mod input;
mod output;
mod running;
mod signals;
mod sizes;
mod slurm;

use std::process::ExitCode;

fn main() -> ExitCode {
    allocator::share_one_glibc_arena();
    match cli::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            if failure.status != failure::Status::ReaderGone {
                failure::say(&failure.message);
            }
            ExitCode::from(failure.status as u8)
        }
    }
}
