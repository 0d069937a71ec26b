//! What a certificate holds so far, and how that is read from the file of an earlier run.

use super::{
    labels::{CertificateHeading, Claim},
    record::{FRAME_BYTES, TRUNK, UNIT, WITNESS, frame},
};
use crate::{BoardSize, Cell, Placement, referee::MOST_PREFIXES};
use crc32fast::Hasher;
use std::{
    collections::{HashMap, HashSet},
    fs::File,
    io::{self, BufRead, BufReader, ErrorKind, Read, Seek, Take},
};

#[derive(Default)]
pub(super) struct WrittenRecords {
    /// The bodies of the witness records.
    pub witnesses: HashSet<Vec<u8>>,
    /// The prefixes of each claim.
    pub trunks: HashMap<Claim, Vec<u8>>,
    pub units: HashSet<(Claim, u64)>,
    /// For each unit from an earlier run, the first set of each class that its steps arrive at.
    pub earlier_sets: HashMap<(Claim, u64), Vec<Placement>>,
}

impl WrittenRecords {
    /// Reads a file that starts with this heading, up to the first record that is torn or damaged.
    /// Also returns the length of what was read.
    pub fn read(mut file: &File, heading: CertificateHeading) -> io::Result<(Self, u64)> {
        file.rewind()?;
        let mut input = BufReader::with_capacity(1 << 18, file);
        let (mut contents, mut whole) = (Self::default(), 0);
        loop {
            match contents.read_record(&mut input, heading) {
                Ok(bytes) => whole += bytes,
                Err(end)
                    if matches!(end.kind(), ErrorKind::UnexpectedEof | ErrorKind::InvalidData) =>
                {
                    return Ok((contents, whole));
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Takes in the next record, or passes a heading, and returns its length. The heading comes
    /// again where the files of several shards were joined.
    fn read_record(
        &mut self,
        input: &mut impl BufRead,
        heading: CertificateHeading,
    ) -> io::Result<u64> {
        let head @ [kind, _, _, _, _, length @ ..]: [u8; FRAME_BYTES] = take_bytes(input)?;
        if let Some(rest) = heading.encode().strip_prefix(&head) {
            let mut found = vec![0; rest.len()];
            input.read_exact(&mut found)?;
            return require(found == rest).map(|()| (head.len() + rest.len()) as u64);
        }
        let length = u64::from_le_bytes(length);
        let mut body = BufReader::new(Checksummed(input.take(length), Hasher::new()));
        let summary = RecordSummary::read(kind, &mut body, heading.board)?;
        io::copy(&mut body, &mut io::sink())?;
        let Checksummed(unread, checksum) = body.into_inner();
        require(frame(kind, checksum.finalize(), length - unread.limit()) == head)?;
        match summary {
            RecordSummary::Witness(cells) => _ = self.witnesses.insert(cells),
            RecordSummary::Trunk(claim, prefixes) => _ = self.trunks.insert(claim, prefixes),
            RecordSummary::Unit(claim, unit, sets) => {
                self.units.insert((claim, unit));
                self.earlier_sets.insert((claim, unit), sets);
            }
        }
        Ok(FRAME_BYTES as u64 + length)
    }
}

/// What a resumed run needs to know of a record.
enum RecordSummary {
    Witness(Vec<u8>),
    Trunk(Claim, Vec<u8>),
    Unit(Claim, u64, Vec<Placement>),
}

impl RecordSummary {
    fn read(kind: u8, body: &mut impl BufRead, board: BoardSize) -> io::Result<Self> {
        if kind == WITNESS {
            let mut cells = Vec::new();
            return body
                .take(2 * board.area())
                .read_to_end(&mut cells)
                .map(|_| Self::Witness(cells));
        }
        let claim = Claim::decode(take_bytes(body)?).ok_or(ErrorKind::InvalidData)?;
        if kind == TRUNK {
            let mut prefixes = Vec::new();
            body.take(MOST_PREFIXES).read_to_end(&mut prefixes)?;
            return Ok(Self::Trunk(claim, prefixes));
        }
        require(kind == UNIT)?;
        let unit = u32::from_le_bytes(take_bytes(body)?).into();
        Ok(Self::Unit(claim, unit, sets_in_steps(body, board, claim)?))
    }
}

/// Follows the queens that a unit's steps place, and collects the dominating sets that they come to.
/// It does not check the steps, which is the referee's work.
fn sets_in_steps(
    steps: &mut impl BufRead,
    board: BoardSize,
    claim: Claim,
) -> io::Result<Vec<Placement>> {
    let (mut placed, mut sets) = (HashMap::<[u8; 2], Vec<Cell>>::new(), Vec::new());
    while !steps.fill_buf()?.is_empty() {
        let [kind, slot @ ..]: [u8; 3] = take_bytes(steps)?;
        match kind {
            b's' => {
                let [further_slot @ .., _, _, _]: [u8; 5] = take_bytes(steps)?;
                if let Some(queens) = placed.get(&slot) {
                    placed.insert(further_slot, queens.clone());
                }
            }
            b'p' => {
                let [further_slot @ .., row, column]: [u8; 4] = take_bytes(steps)?;
                let mut queens = placed.get(&slot).cloned().unwrap_or_default();
                queens.push(Cell { row: row.into(), column: column.into() });
                placed.insert(further_slot, queens);
            }
            b'c' => {
                let (_multipliers, mut counts) = (take_bytes::<32>(steps)?, [0; 256]);
                steps.read_exact(&mut counts[..board.m()])?;
                skip(steps, 3 * counts.iter().map(|&count| u64::from(count)).sum::<u64>())?;
            }
            b'm' => {
                let entries = u16::from_le_bytes(take_bytes(steps)?);
                skip(steps, 6 * u64::from(entries))?;
            }
            b'x' => {
                let queens = placed.remove(&slot).filter(|queens| queens.len() == claim.k);
                let set = queens.and_then(|queens| Placement::new(board, queens).ok());
                sets.extend(set.filter(|set| set.dominates(claim.rule)).map(|set| set.canonical()));
            }
            _ => return Err(ErrorKind::InvalidData.into()),
        }
    }
    Ok(sets)
}

/// A record's body, with the checksum of what has been read of it.
struct Checksummed<R>(Take<R>, Hasher);

impl<R: Read> Read for Checksummed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.update(&buffer[..count]))
    }
}

fn take_bytes<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}

fn skip(input: &mut impl BufRead, mut bytes: u64) -> io::Result<()> {
    while bytes > 0 {
        let buffered = bytes.min(input.fill_buf()?.len() as u64);
        require(buffered > 0)?;
        input.consume(buffered as usize);
        bytes -= buffered;
    }
    Ok(())
}

fn require(is_sound: bool) -> io::Result<()> {
    if is_sound { Ok(()) } else { Err(ErrorKind::InvalidData.into()) }
}
