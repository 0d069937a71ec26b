//! One file a command: its arguments, and what it prints.

pub mod audit;
pub mod check;
pub mod compare;
pub mod count;
pub mod dominate;
pub mod draw;
pub mod list;
pub mod manual;
pub mod merge;
pub mod rings;
pub mod slurm;
mod spread;
pub mod status;
pub mod table;
pub mod verify;
mod verify_row_sets;
