//! What the tests of row groups share.

mod example;
mod guards;
mod numbering;
mod terms;

use super::job::RowGroups;
use crate::{Simd, run::CodePath};

fn job(n: usize) -> RowGroups {
    RowGroups::new(n, Simd::best(), CodePath::Run).unwrap()
}
