//! Journals: the finished units of a job, as checksummed lines of text.
//!
//! A run is a folder with a subfolder for each job, and each shard appends to a file of its own
//! there. Nothing depends on locks or on appends from several hosts, since network file systems
//! make both unreliable. `docs/journal-format.md` states the format.

mod audit;
mod ledger;
mod line;
mod writer;

pub use audit::{Audit, Discrepancy};
pub(crate) use ledger::Ledger;
pub(crate) use writer::Writer;

use crate::{Error, Result};
use std::{fs, path::Path};

/// Makes a folder and those above it, in a way that outlasts a power cut.
pub(super) fn create_folder(folder: &Path) -> Result<()> {
    if !folder.is_dir() {
        fs::create_dir_all(folder).map_err(Error::at(folder))?;
        folder.ancestors().skip(1).take(2).for_each(sync_folder);
    }
    Ok(())
}

/// Some file systems cannot sync a folder. At worst a file is then lost whole, and redone.
fn sync_folder(folder: &Path) {
    let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
}
