//! Recomputes a seeded sample of recorded units by another route, at another SIMD level.

use super::{Rebuilt, SavedJob, SavedRun};
use crate::{
    Audit, Discrepancy, Error, Result, Runner, Simd,
    run::{Partial, Route, Tally},
};

impl SavedRun {
    /// Recomputes up to `sample` units of each job, and saves the outcome beside its journals.
    ///
    /// Unless the runner names a SIMD level, the audit takes one that the journals did not use.
    /// After an audit with a discrepancy, [`SavedRun::merge`] fails on these folders.
    pub fn audit(&self, runner: &Runner, sample: u64, seed: u64) -> Result<Vec<Audit>> {
        let started = self.jobs.values().filter(|job| job.ledger.recorded().len() > 0);
        let audits =
            started.map(|job| job.audit(runner, sample, seed)).collect::<Result<Vec<_>>>()?;
        if audits.iter().all(|audit| audit.checked == 0) {
            return Err(Error::Unfinished(
                "no unit is recorded yet, so none can be audited".into(),
            ));
        }
        Ok(audits)
    }
}

impl SavedJob {
    fn audit(&self, runner: &Runner, sample: u64, seed: u64) -> Result<Audit> {
        let mut units: Vec<u64> = self.ledger.recorded().map(|(unit, _)| unit).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut units);
        units.truncate(sample.try_into().unwrap_or(usize::MAX));
        units.sort_unstable();

        let used = &self.ledger.provenance().simd;
        let unused = Simd::available().find(|level| !used.contains(&level.to_string()));
        let level = runner.chosen_level().or(unused).unwrap_or(Simd::Portable);
        let identity = self.ledger.identity().expect("records follow a header");
        let discrepancies = match Rebuilt::new(identity, level, Route::Other)? {
            Rebuilt::Count(job) => self.recompute(runner, &*job, &units)?,
            Rebuilt::Domination(job) => self.recompute(runner, &*job, &units)?,
        };
        let path = match identity.method.as_str() {
            "checkerboard" => format!("other kernels, no mirrors, {level}"),
            "lines" => format!("other tuning, {level}"),
            "orbits" => "other order of rows".to_owned(),
            _ => "other classic method".to_owned(),
        };
        let audit = Audit {
            job: self.name.clone(),
            path,
            seed,
            checked: units.len() as u64,
            discrepancies,
        };
        self.folders.iter().try_for_each(|folder| audit.write(folder))?;
        Ok(audit)
    }

    fn recompute<J: Tally + ?Sized>(
        &self,
        runner: &Runner,
        job: &J,
        units: &[u64],
    ) -> Result<Vec<Discrepancy>> {
        let mut discrepancies = Vec::new();
        runner.each(job, units, |unit, partial| {
            let (recorded, recomputed) =
                (self.ledger.value(unit).unwrap_or_default(), partial.encode());
            if recorded != recomputed {
                let (place, recorded) = (self.ledger.place_of(unit), recorded.to_owned());
                discrepancies.push(Discrepancy { unit, place, recorded, recomputed });
            }
            Ok(())
        })?;
        discrepancies.sort_unstable_by_key(|discrepancy| discrepancy.unit);
        Ok(discrepancies)
    }
}
