//! A certificate that is being written, by any number of threads.

use super::{
    contents::WrittenRecords,
    destination::{Certificate, OpenCertificate, Sink},
    labels::{CertificateHeading, Claim},
    record::{self, TRUNK, WITNESS},
    unit_proof::UnitProof,
};
use crate::{Error, Placement, Result, Runner};
use std::{
    io::{self, Write},
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
};

pub(crate) struct CertificateWriter {
    /// What errors call it.
    name: PathBuf,
    spool_folder: PathBuf,
    /// `None` after a failure, since nothing may follow a torn record.
    sink: Mutex<Option<Sink>>,
    contents: Mutex<WrittenRecords>,
}

/// A panic in a worker reaches the caller through the pool, so a poisoned lock needs no second one.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl CertificateWriter {
    /// Starts a certificate, or with a checkpoint folder goes on with the one in its file.
    pub fn open(
        certificate: Certificate,
        heading: CertificateHeading,
        runner: &Runner,
    ) -> Result<Self> {
        let OpenCertificate { name, spool_folder, sink, contents } =
            OpenCertificate::new(certificate, heading, runner)?;
        Ok(Self { name, spool_folder, sink: Some(sink).into(), contents: contents.into() })
    }

    fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let mut shared = lock(&self.sink);
        // The thread whose write failed has the error to report.
        let mut sink = shared.take().ok_or(Error::Stopped)?;
        write(sink.writer()).and_then(|()| sink.writer().flush()).map_err(Error::at(&self.name))?;
        *shared = Some(sink);
        Ok(())
    }

    fn write_record(&self, kind: u8, body: &[u8]) -> Result<()> {
        let frame = record::frame(kind, crc32fast::hash(body), body.len() as u64);
        self.write(|out| out.write_all(&[&frame, body].concat()))
    }

    /// Enters a witness, unless it is there.
    pub fn witness(&self, set: &Placement) -> Result<()> {
        let cells = set.cells().iter().flat_map(|cell| [cell.row as u8, cell.column as u8]);
        let body = Vec::from_iter(cells);
        let is_new = lock(&self.contents).witnesses.insert(body.clone());
        if is_new { self.write_record(WITNESS, &body) } else { Ok(()) }
    }

    /// Enters a claim and the prefixes of its units, unless it is there.
    pub fn trunk(&self, claim: Claim, prefixes: &[u8]) -> Result<()> {
        let earlier = lock(&self.contents).trunks.insert(claim, prefixes.to_vec());
        match earlier {
            None => self.write_record(TRUNK, &[&claim.encode(), prefixes].concat()),
            Some(earlier) if earlier == prefixes => Ok(()),
            Some(_) => Err(Error::Invalid(format!(
                "{} has other units than this release would prove: use the one that began it",
                self.name.display()
            ))),
        }
    }

    /// The prefixes of a claim's units, if they have been entered.
    pub fn trunk_of(&self, claim: Claim) -> Option<Vec<u8>> {
        lock(&self.contents).trunks.get(&claim).cloned()
    }

    pub fn holds(&self, claim: Claim, unit: u64) -> bool {
        lock(&self.contents).units.contains(&(claim, unit))
    }

    /// If an earlier run proved the unit, the first set of each class that its proof arrives at.
    pub fn earlier_sets(&self, claim: Claim, unit: u64) -> Option<Vec<Placement>> {
        lock(&self.contents).earlier_sets.get(&(claim, unit)).cloned()
    }

    /// A buffer in which one thread collects the steps of one unit after another.
    pub fn script(&self) -> UnitProof {
        UnitProof::new(self.spool_folder.clone())
    }

    pub fn start(&self, claim: Claim, unit: u64, proof: &mut UnitProof) {
        proof.start(&[&claim.encode()[..], &(unit as u32).to_le_bytes()].concat());
    }

    /// Enters a unit whose proof has closed every case.
    pub fn finish(&self, claim: Claim, unit: u64, proof: &mut UnitProof) -> Result<()> {
        self.write(|mut out| proof.copy_to(&mut out))?;
        lock(&self.contents).units.insert((claim, unit));
        Ok(())
    }

    /// Ends a proof that is whole. Only now does it replace an earlier one.
    pub fn close(&self) -> Result<()> {
        let sink = lock(&self.sink).take().ok_or(Error::Stopped)?;
        sink.finish().map_err(Error::at(&self.name))
    }
}
