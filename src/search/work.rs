//! What a count does and holds, for comparisons that do not depend on one machine.

use super::builders::Count;
use crate::{Result, Runner, count::SearchTreeSize, methods};

/// The work of one count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// The queens that it places. The counts by colour have no such tree.
    pub nodes: Option<u128>,
    /// The memory that one thread searches with: a classic solver's arrays, or what a count by colour plans for.
    pub bytes: u64,
}

/// Measures the work of counts. The classic ones on one board share a pass, which takes as long as
/// a bitwise count.
///
/// ```
/// use queens::{Count, WorkMeter, Method, Runner};
///
/// let work = WorkMeter::default().work(&Count::new(8).method(Method::Backtracking), &Runner::new())?;
/// assert_eq!(work.nodes, Some(2056));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Default)]
pub struct WorkMeter(Option<((usize, u32), SearchTreeSize)>);

impl WorkMeter {
    /// The work of the total alone, without a checkpoint.
    pub fn work(&mut self, count: &Count, runner: &Runner) -> Result<Work> {
        let plan = count.plan()?;
        let Some((solver, depth)) = count.chosen_method()?.solver().zip(plan.option("depth"))
        else {
            return Ok(Work {
                nodes: None,
                bytes: methods::job_to_inspect(&plan)?.bytes_per_thread(),
            });
        };
        let tree = match self.0 {
            Some((walked, tree)) if walked == (plan.n(), depth) => tree,
            _ => {
                self.0
                    .insert((
                        (plan.n(), depth),
                        SearchTreeSize::walk(plan.n(), depth as usize, runner)?,
                    ))
                    .1
            }
        };
        Ok(Work { nodes: Some(tree.nodes(count.is_mirrored()?)), bytes: tree.bytes(solver) as u64 })
    }
}
