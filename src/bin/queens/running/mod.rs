//! What the commands that search have in common.

pub mod engine;
pub mod folders;
mod progress;
pub mod reviewing;
pub mod saving;
pub mod searches;
pub mod state_folder;
