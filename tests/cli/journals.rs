//! Runs that are stopped, killed and damaged. Each ends in the right total, or in none.

use crate::Desk;
use std::{fs, thread, time::Duration};

const JOURNAL: &str = "run/n-queens-12/shard-0-of-1.journal";
const COUNT: &str = "count 12 --checkpoint run --threads 1";

/// A desk with a finished run of n = 12, and that run's journal.
fn finished() -> (Desk, Vec<u8>) {
    let desk = Desk::new();
    assert_eq!(desk.queens(COUNT).succeeds(), "14200\n");
    let journal = fs::read(desk.path(JOURNAL)).unwrap();
    (desk, journal)
}

/// Edits the text of the first line that starts with `start`, and repairs its checksum.
fn forge(desk: &Desk, start: &str, edit: impl Fn(&str) -> String) {
    let journal = desk.read(JOURNAL);
    let line = journal.lines().find(|line| line.starts_with(start)).unwrap();
    let text = edit(line.rsplit_once(' ').unwrap().0);
    desk.write(
        JOURNAL,
        journal.replace(line, &format!("{text} {:08x}", crc32fast::hash(text.as_bytes()))),
    );
}

fn raise_unit_5(text: &str) -> String {
    let words = Vec::from_iter(text.split(' '));
    format!("unit 5 {} {}", words[2].parse::<u64>().unwrap() + 24, words[3])
}

#[test]
fn a_hundred_kills_end_in_the_right_total() {
    let (desk, mut random) = (Desk::new(), fastrand::Rng::with_seed(19));
    let levels = Vec::from_iter(queens::Simd::available());
    let mut kills = 0;
    while kills < 100 {
        let (threads, level) = (random.usize(1..=4), levels[random.usize(..levels.len())]);
        let mut child = desk.spawn(&format!(
            "count 19 --unique --checkpoint run -t {threads} --simd {level} --columns unique"
        ));
        thread::sleep(Duration::from_micros(random.u64(..60_000)));
        child.kill().unwrap();
        let ran = crate::Ran::from(child.wait_with_output().unwrap());
        if ran.status.is_none() {
            kills += 1;
        } else {
            assert_eq!(ran.succeeds(), "621012754\n");
            fs::remove_dir_all(desk.path("run")).unwrap();
        }
    }
    let totals =
        desk.queens("count 19 --unique --checkpoint run -f csv --columns solutions,unique");
    assert_eq!(totals.succeeds(), "solutions,unique\n4968057848,621012754\n");
}

#[test]
fn a_journal_cut_at_any_byte_resumes_to_the_right_total() {
    let (desk, journal) = finished();
    for length in 0..journal.len() {
        desk.write(JOURNAL, &journal[..length]);
        assert_eq!(desk.queens(COUNT).succeeds(), "14200\n", "cut at {length}");
    }
}

#[test]
fn a_journal_with_any_byte_changed_never_gives_a_wrong_total() {
    let ((desk, journal), mut random) = (finished(), fastrand::Rng::with_seed(12));
    let header = journal.iter().position(|&byte| byte == b'\n').unwrap();
    for at in 0..journal.len() {
        let mut damaged = journal.clone();
        damaged[at] ^= [1, 2, random.u8(1..)][at % 3];
        desk.write(JOURNAL, &damaged);
        let ran = desk.queens(COUNT);
        if at <= header {
            ran.refuses("line 1");
            assert_eq!(fs::read(desk.path(JOURNAL)).unwrap(), damaged);
        } else {
            assert!(at + 1 == journal.len() || ran.err.contains(".journal:"), "byte {at}: {ran:?}");
            assert_eq!(ran.succeeds(), "14200\n", "byte {at}");
        }
    }
}

#[test]
fn a_finished_run_answers_again_and_takes_unique_later() {
    let (desk, journal) = finished();
    assert_eq!(desk.queens(COUNT).succeeds(), "14200\n");
    assert_eq!(desk.queens(&format!("{COUNT} --unique --columns unique")).succeeds(), "1787\n");
    assert_eq!(fs::read(desk.path(JOURNAL)).unwrap(), journal);
}

#[test]
fn another_jobs_journal_refuses_and_left_untouched() {
    let (desk, journal) = finished();
    desk.queens(&format!("{COUNT} --method bitwise")).refuses("by checkerboard");
    assert_eq!(fs::read(desk.path(JOURNAL)).unwrap(), journal);
    for (from, to, cause) in [
        ("\"n\":12", "\"n\":13", "n-queens-13"),
        ("\"numbering\":1", "\"numbering\":9", "numbering 9"),
        ("queens-journal 1", "queens-journal 2", "upgrade"),
    ] {
        desk.write(JOURNAL, &journal);
        forge(&desk, "queens-journal", |header| header.replace(from, to));
        desk.queens(COUNT).refuses(cause);
        desk.queens("merge run").refuses(cause);
    }
}

#[test]
fn signals_and_time_limits_save_and_give_status_3() {
    let (desk, mut done) = (Desk::new(), 0);
    for signal in ["INT", "TERM", "USR1"] {
        let ran = desk.interrupt("count 23 --threads 2 --checkpoint run", "n-queens 23", signal);
        assert_eq!(ran.fails(3, "the same command goes on"), "");
        let now = desk.queens("status run --format json").json()[0]["done"].as_u64().unwrap();
        assert!(now >= done);
        done = now;
    }
    assert_eq!(desk.queens("count 23 --checkpoint run --time-limit 1s").fails(3, "stopped"), "");
    assert_eq!(desk.queens("merge run").fails(3, "not finished"), "");
}

#[test]
fn a_full_disk_gives_status_4_and_a_run_that_resumes() {
    let desk = Desk::new();
    let full = desk.sh("ulimit -f 2; queens count 16 --checkpoint run");
    assert_eq!(full.fails(4, "shard-0-of-1.journal"), "");
    assert_eq!(desk.queens("count 16 --checkpoint run").succeeds(), "14772512\n");
}

#[test]
fn shards_print_no_total_and_merge_names_the_missing() {
    let desk = Desk::new();
    for (folder, shard) in [("a", 0), ("a", 4), ("b", 2), ("b", 0)] {
        assert_eq!(
            desk.queens(&format!("count 13..14 --checkpoint {folder} --shard {shard}/6"))
                .succeeds(),
            ""
        );
    }
    assert_eq!(desk.queens("merge a b").fails(3, "--array=1,3,5"), "");
    assert_eq!(desk.queens("status a b --format json").json()[1]["missing_shards"], "1,3,5");
    desk.queens("count 13..14 --checkpoint b --shard 1/2 --threads 3").succeeds();
    let rows = desk.queens("merge a b a --format json").json();
    assert_eq!(
        [&rows[0]["solutions"], &rows[1]["solutions"], &rows[1]["audit"]],
        ["73712", "365596", "none"]
    );
    desk.queens("merge .").refuses("no run here");
}

#[test]
fn overlaps_that_differ_are_rejected() {
    let (desk, _) = finished();
    desk.sh("cp -r run copy").succeeds();
    forge(&desk, "unit 5 ", raise_unit_5);
    assert_eq!(desk.queens("merge run copy").fails(1, "unit 5 has two different results"), "");
}

#[test]
fn an_audit_names_a_forged_record_and_blocks_the_total_until_it_is_gone() {
    let (desk, _) = finished();
    forge(&desk, "unit 5 ", raise_unit_5);
    assert_eq!(desk.queens("merge run").fails(1, "MISMATCH: A000170(12)"), "14208\n");
    desk.queens("audit run --sample all").fails(1, "shard-0-of-1.journal:8: unit 5");
    for command in ["merge run", COUNT] {
        assert_eq!(desk.queens(command).fails(1, "failed an audit"), "");
    }
    desk.sh(&format!("grep -v '^unit 5 ' {JOURNAL} > mended && mv mended {JOURNAL}")).succeeds();
    assert_eq!(desk.queens(COUNT).succeeds(), "14200\n");
}

#[test]
fn files_of_format_1_still_open() {
    let desk = Desk::new();
    desk.sh("cp -r \"$REPO\"/tests/fixtures/format-1/* .").succeeds();
    let columns = "--format csv --columns problem,n,solutions,unique";
    let expected = "problem,n,solutions,unique\nindependent-domination,5,16,2\ndomination,5,186,37\n\
                    n-queens,8,92,\nn-queens,12,14200,1787\nn-queens,13,73712,\n";
    assert_eq!(desk.queens(&format!("merge finished {columns}")).succeeds(), expected);
    desk.queens("audit finished --sample all").succeeds();
    desk.queens("verify --results result.json").succeeds();

    desk.queens("merge unfinished").fails(3, "--array=0-2");
    desk.queens("audit unfinished --sample all").succeeds();
    assert_eq!(desk.queens("count 14 --checkpoint unfinished").succeeds(), "365596\n");
    assert!(desk.queens("slurm --checkpoint unfinished").succeeds().contains("array.sh"));
}
