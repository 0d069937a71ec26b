//! Slurm: the batch scripts, the settings and the input that they are written from, and the queue.

mod directive;
pub mod input;
pub mod memory;
pub mod queue;
pub mod scripts;
pub mod settings;
pub mod shards;
