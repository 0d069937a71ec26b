//! Runs that are stopped, killed and damaged. Each ends in the right total, or in none.

use crate::{Desk, Ran};
use std::{fs, thread, time::Duration};

const JOURNAL: &str = "run/n-queens-12/shard-0-of-1.journal";
const COUNT: &str = "count 12 --checkpoint run --threads 1";

/// A desk on which `count` has printed `total`, and that run's journal.
fn after(count: &str, total: &str, journal: &str) -> (Desk, Vec<u8>) {
    let desk = Desk::new();
    assert_eq!(desk.queens(count).succeeds(), total);
    let journal = fs::read(desk.path(journal)).unwrap();
    (desk, journal)
}

fn finished() -> (Desk, Vec<u8>) {
    after(COUNT, "14200\n", JOURNAL)
}

pub fn raise_unit(text: &str) -> String {
    let words = Vec::from_iter(text.split(' '));
    format!("unit {} {} {}", words[1], words[2].parse::<u64>().unwrap() + 24, words[3])
}

#[test]
fn a_hundred_kills_end_in_the_right_total() {
    let (desk, mut random) = (Desk::new(), fastrand::Rng::with_seed(19));
    let levels = Vec::from_iter(queens::Simd::available());
    let mut kills = 0;
    while kills < 100 {
        let (threads, level) = (random.usize(1..=4), levels[random.usize(..levels.len())]);
        let mut child = desk.spawn(&format!(
            "count 18 --unique --checkpoint run -t {threads} --simd {level} --columns unique"
        ));
        thread::sleep(Duration::from_micros(random.u64(..60_000)));
        child.kill().unwrap();
        let ran = Ran::from(child.wait_with_output().unwrap());
        if ran.status.is_none() {
            kills += 1;
        } else {
            assert_eq!(ran.succeeds(), "83263591\n");
            fs::remove_dir_all(desk.path("run")).unwrap();
        }
    }
    let totals =
        desk.queens("count 18 --unique --checkpoint run -f csv --columns solutions,unique");
    assert_eq!(totals.succeeds(), "solutions,unique\n666090624,83263591\n");
}

/// A run with few units, for the tests that go through its journal byte by byte.
const BRIEF_JOURNAL: &str = "run/n-queens-10/shard-0-of-1.journal";
const BRIEF_COUNT: &str = "count 10 --method checkerboard --checkpoint run --threads 1";

fn brief() -> (Desk, Vec<u8>) {
    after(BRIEF_COUNT, "724\n", BRIEF_JOURNAL)
}

#[test]
fn a_journal_cut_at_any_byte_resumes_to_the_right_total() {
    let (desk, journal) = brief();
    for length in 0..journal.len() {
        desk.write(BRIEF_JOURNAL, &journal[..length]);
        assert_eq!(desk.queens(BRIEF_COUNT).succeeds(), "724\n", "cut at {length}");
    }
}

#[test]
fn a_journal_with_any_byte_changed_never_gives_a_wrong_total() {
    let ((desk, journal), mut random) = (brief(), fastrand::Rng::with_seed(12));
    let header = journal.iter().position(|&byte| byte == b'\n').unwrap();
    for at in 0..journal.len() {
        let mut damaged = journal.clone();
        damaged[at] ^= [1, 2, random.u8(1..)][at % 3];
        desk.write(BRIEF_JOURNAL, &damaged);
        let ran = desk.queens(BRIEF_COUNT);
        if at <= header {
            ran.refuses("line 1");
            assert_eq!(fs::read(desk.path(BRIEF_JOURNAL)).unwrap(), damaged);
        } else {
            assert!(at + 1 == journal.len() || ran.err.contains(".journal:"), "byte {at}: {ran:?}");
            assert_eq!(ran.succeeds(), "724\n", "byte {at}");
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
fn another_jobs_journal_is_refused_and_left_untouched() {
    let (desk, journal) = finished();
    desk.queens(&format!("{COUNT} --method bitwise")).refuses("by checkerboard");
    assert_eq!(fs::read(desk.path(JOURNAL)).unwrap(), journal);
    for (from, to, cause) in [
        ("\"n\":12", "\"n\":13", "n-queens-13"),
        ("\"numbering\":1", "\"numbering\":9", "numbering 9"),
        ("queens-journal 1", "queens-journal 2", "upgrade"),
    ] {
        desk.write(JOURNAL, &journal);
        desk.forge(JOURNAL, "queens-journal", |header| header.replace(from, to));
        desk.queens(COUNT).refuses(cause);
        desk.queens("merge run").refuses(cause);
    }
}

/// The units that a journal records in whole lines, which is none before it exists.
fn recorded_units(desk: &Desk, journal: &str) -> usize {
    let text = fs::read_to_string(desk.path(journal)).unwrap_or_default();
    let lines = text.split_inclusive('\n');
    lines.filter(|line| line.starts_with("unit ") && line.ends_with('\n')).count()
}

/// Runs `command` until its journal has grown by a unit, and then signals it.
fn signal_after_a_unit(desk: &Desk, command: &str, journal: &str, signal: &str) -> Ran {
    let before = recorded_units(desk, journal);
    let mut child = desk.spawn(command);
    while recorded_units(desk, journal) == before {
        assert_eq!(child.try_wait().unwrap(), None, "`{command}` ended without a new unit");
        thread::sleep(Duration::from_millis(2));
    }
    desk.sh(&format!("kill -{signal} {}", child.id())).succeeds();
    child.wait_with_output().unwrap().into()
}

/// Checks that a stopped run kept all of `before`, added units, and closed its journal in order.
#[track_caller]
fn assert_saved(desk: &Desk, journal: &str, before: &str, ran: Ran) {
    assert_eq!(ran.fails(3, "the same command goes on"), "");
    let text = desk.read(journal);
    let added = text.strip_prefix(before).expect("the earlier records are kept");
    assert!(added.lines().any(|line| line.starts_with("unit ")), "{added}");
    // A process that is merely killed leaves its units, but not this line.
    assert!(added.lines().last().unwrap().starts_with("spent "), "{added}");
    // `status` counts distinct units, so none was computed twice.
    let status = desk.queens("status run --format json").json();
    assert_eq!(status[0]["done"], recorded_units(desk, journal));
}

#[test]
fn each_signal_saves_more_units_and_gives_status_3() {
    for (command, job) in
        [("count 21", "n-queens-21"), ("dominate 15 --attacking --count", "domination-15")]
    {
        let (desk, mut before) = (Desk::new(), String::new());
        let command = format!("{command} --threads 2 --checkpoint run");
        let journal = format!("run/{job}/shard-0-of-1.journal");
        for signal in ["INT", "TERM", "HUP", "USR1"] {
            let ran = signal_after_a_unit(&desk, &command, &journal, signal);
            assert_saved(&desk, &journal, &before, ran);
            before = desk.read(&journal);
        }
        assert_eq!(desk.queens("merge run").fails(3, "not finished"), "");
        desk.queens("audit run --sample 3").succeeds();
    }
}

#[test]
fn a_time_limit_saves_units_and_gives_status_3() {
    let desk = Desk::new();
    let ran = desk.queens("count 21 --threads 1 --checkpoint run --time-limit 2s");
    assert_saved(&desk, "run/n-queens-21/shard-0-of-1.journal", "", ran);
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
fn a_job_that_this_release_does_not_know_is_not_passed_over() {
    let (desk, _) = finished();
    desk.sh("mkdir run/notes run/torus-12").succeeds();
    let ran = desk.queens("merge run --quiet");
    assert!(ran.err.contains("torus-12") && !ran.err.contains("notes"), "{ran:?}");
    assert_eq!(ran.succeeds(), "14200\n");
    desk.sh(&format!("cp {JOURNAL} run/torus-12")).succeeds();
    for command in ["merge", "status", "audit"] {
        desk.queens(&format!("{command} run")).refuses("torus-12");
    }
}

#[test]
fn overlaps_that_differ_are_rejected() {
    let (desk, _) = finished();
    desk.sh("cp -r run copy").succeeds();
    desk.forge(JOURNAL, "unit 5 ", raise_unit);
    assert_eq!(desk.queens("merge run copy").fails(1, "unit 5 has two different results"), "");
}

#[test]
fn an_audit_names_a_forged_record_and_blocks_the_total_until_it_is_gone() {
    let (desk, _) = finished();
    desk.forge(JOURNAL, "unit 5 ", raise_unit);
    assert_eq!(desk.queens("merge run").fails(1, "MISMATCH: A000170(12)"), "14208\n");
    desk.queens("audit run --sample all").fails(1, "shard-0-of-1.journal:8: unit 5");
    for command in ["merge run", COUNT] {
        assert_eq!(desk.queens(command).fails(1, "failed an audit"), "");
    }
    desk.sh(&format!("grep -v '^unit 5 ' {JOURNAL} > mended && mv mended {JOURNAL}")).succeeds();
    assert_eq!(desk.queens(COUNT).succeeds(), "14200\n");
}

/// Makes the journal of a whole count in which two units share three times `total`.
fn invent_count(desk: &Desk, header: &str, units: u64, total: u128) {
    let sums = [2 * total, total].into_iter().chain(std::iter::repeat(0));
    let records = (0..units).zip(sums).map(|(unit, sum)| format!("unit {unit} {sum} 0.5"));
    let lines = [format!("queens-journal 1 0/1 {header}")].into_iter().chain(records);
    let sealed = lines.map(|text| format!("{text} {:08x}\n", crc32fast::hash(text.as_bytes())));
    fs::create_dir_all(desk.path("run/n-queens-30")).unwrap();
    desk.write("run/n-queens-30/shard-0-of-1.journal", String::from_iter(sealed));
}

/// The header is that of version 0.1.0, whose numbering a fresh run of this size would not take.
#[test]
fn sums_past_64_bits_pass_through_a_journal_a_merge_json_and_a_b_file() {
    const HEADER: &str = r#"{"problem":"n-queens","n":30,"method":"checkerboard","options":{},"numbering":1,"units":192161}"#;
    let (desk, total) = (Desk::new(), 18 * u128::from(u64::MAX) + 2);
    invent_count(&desk, HEADER, 192161, total);
    assert_eq!(desk.queens("count 30 --checkpoint run").succeeds(), format!("{total}\n"));
    assert_eq!(desk.queens("merge run --format json").json()[0]["solutions"], total.to_string());
    desk.queens("merge run --output q30.json").succeeds();
    let b_file = desk.queens("table q30.json --format bfile").succeeds();
    assert_eq!(b_file.lines().last(), Some(&*format!("30 {total}")));
}

#[test]
fn a_fresh_count_of_30_has_smaller_units_and_stops_within_one() {
    let desk = Desk::new();
    desk.queens("count 30 -m checkerboard --checkpoint run --shard 50000/1000000 --time-limit 1s")
        .fails(3, "the same command goes on");
    assert!(
        desk.read("run/n-queens-30/shard-50000-of-1000000.journal").contains(r#""numbering":2"#)
    );
}

#[test]
fn a_shard_goes_on_beside_a_journal_whose_lock_is_held() {
    let (desk, journal) = finished();
    desk.write(JOURNAL, &journal[..journal.len() / 2]);
    let ran = desk.sh(&format!("flock {JOURNAL} queens {COUNT}"));
    assert!(ran.err.contains("in use"), "{ran:?}");
    assert_eq!(ran.succeeds(), "14200\n");
    assert_eq!(fs::read(desk.path(JOURNAL)).unwrap(), journal[..journal.len() / 2]);
    assert_eq!(desk.queens("merge run").succeeds(), "14200\n");
}

/// A journal that cannot be read stops whoever opens it.
#[test]
fn a_shard_leaves_the_journals_of_other_shards_unopened() {
    for (search, job) in
        [("count 14", "n-queens-14"), ("dominate 14 --attacking", "dominating-sets-14-queens-7")]
    {
        let desk = Desk::new();
        let run = |work: &str, shard| desk.queens(&format!("{work} run --shard {shard}"));
        let search = format!("{search} --checkpoint");
        run(&search, "0/4").succeeds();
        desk.write(&format!("run/{job}/shard-1-of-4.journal"), "unreadable\n");
        for shard in ["2/4", "3/8"] {
            run(&search, shard).succeeds();
            run("audit", shard).succeeds();
        }
        run(&search, "5/8").refuses("shard-1-of-4");
    }
}

#[test]
fn a_refusal_changes_nothing_on_the_disk() {
    let (desk, _) = finished();
    desk.sh("queens dominate 9 --checkpoint run && echo mine > kept").succeeds();
    let before = desk.snapshot();
    for (command, status, cause) in [
        ("count 12 -m bitwise --unique --checkpoint run", 2, "by checkerboard"),
        ("count 11..13 -m bitwise --checkpoint run --shard 1/2", 2, "by checkerboard"),
        ("count 13,26 --memory 20M --checkpoint run", 4, "not even one"),
        ("count 13,32 --split-depth 9 --checkpoint fresh", 2, "depth"),
        ("dominate 9 --count --memory 1 --checkpoint run", 4, "not even one"),
        ("dominate 10 --certificate kept --checkpoint run", 2, "no certificate"),
        ("slurm --checkpoint run -- count 12 -m bitwise --unique", 2, "by checkerboard"),
    ] {
        desk.queens(command).fails(status, cause);
        assert_eq!(desk.snapshot(), before, "{command}");
    }
    desk.queens("merge run").succeeds();
}
