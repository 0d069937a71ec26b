//! `verify`.

use crate::Desk;

fn statuses(table: &str) -> Vec<&str> {
    table.lines().skip(1).collect()
}

#[test]
fn every_sequence_matches_on_small_boards() {
    let rows = Desk::new().queens("verify --sizes 0..11 --format json").json();
    let rows = rows.as_array().unwrap();
    let (triangle, from_zero, from_two) = (11 * 12 / 2, 2, 1);
    assert_eq!(rows.len(), 16 * 11 + from_zero - from_two + 3 * triangle);
    assert!(rows.iter().all(|row| row["status"] == "match"));
}

#[test]
fn the_symmetric_sequences_need_no_total() {
    let desk = Desk::new();
    desk.queens("verify A033148 A260318 --sizes 0..25").succeeds();
    desk.queens("verify A032522 A260319 --sizes 1..18").succeeds();
}

#[test]
fn an_erratum_and_an_unknown_term_are_no_mismatch() {
    let desk = Desk::new();
    let table = desk.queens("verify A002563 --sizes 16,21 --columns status").succeeds();
    assert_eq!(statuses(&table), ["known erratum", "beyond the reference"]);
    desk.queens("verify A002563 --sizes 21").fails(2, "no term was compared");
}

#[test]
fn a_claim_from_outside_the_oeis_has_its_source() {
    let desk = Desk::new();
    let rows = desk.queens("verify A075458 --sizes 33,49 --format json").json();
    assert_eq!([&rows[0]["status"], &rows[1]["status"]], ["match"; 2]);
    assert!(rows[0]["source"].is_null() && rows[1]["source"].as_str().unwrap().contains("Weakley"));
    desk.write(
        "wrong.json",
        r#"{"problem": "n-queens", "n": 28, "solutions": "2564269152506723833"}"#,
    );
    assert!(desk.queens("verify --results wrong.json").fails(1, "differ").contains("Webb"));
    desk.queens("verify A000170 --sizes 33").refuses("0..32");
}

#[test]
fn a_changed_digit_fails_at_that_term_alone() {
    let desk = Desk::new();
    desk.write("b000170.txt", "\u{FEFF}7 40\r8 93\r9 352\r11 2680");
    let ran = desk.queens("verify --reference b000170.txt --sizes 7..12 --columns status");
    assert!(ran.err.contains("gap at 10"));
    let table = ran.fails(1, "differ");
    assert_eq!(
        statuses(&table),
        ["match", "mismatch", "match", "not in the reference", "match", "beyond the reference"]
    );
}

#[test]
fn a_withdrawn_sequence_matches_by_index_until_its_wrong_term() {
    let desk = Desk::new();
    // A140393 starts at 1, and its term 24 is short by 182 * 2^32.
    desk.write(
        "b140393.txt",
        format!("1 1\n2 0\n3 0\n4 2\n24 {}\n", 227_514_171_973_736u64 - (182 << 32)),
    );
    desk.queens("verify --reference b140393.txt").refuses("A140393");
    desk.queens("verify A000170 --reference b140393.txt --sizes 0..4").succeeds();
    desk.write("b000170.txt", "24 227514171973736\n");
    desk.queens("verify A000170 --reference b140393.txt --results b000170.txt").fails(1, "differ");
}

#[test]
fn saved_results_are_compared_without_computing() {
    let desk = Desk::new();
    desk.write(
        "big.json",
        r#"[{"problem": "n-queens", "n": 27, "solutions": "234907967154122528"}]"#,
    );
    assert_eq!(
        statuses(&desk.queens("verify --results big.json --columns status").succeeds()),
        ["match"]
    );
    desk.sh("queens dominate 1..6 --format bfile > terms && queens verify --results terms")
        .succeeds();
    desk.write("lossy.csv", "n,Q\n27,2.34908E+17\n");
    desk.queens("verify A000170 --reference lossy.csv --results big.json").fails(2, "lost digits");
}

#[test]
fn the_published_results_agree_with_the_reference_and_with_each_other() {
    let counts = "\"$REPO\"/results/{n-queens,domination,independent-domination}{,-large}.json";
    let files = format!("{counts} \"$REPO\"/results/*-minima.json");
    let desk = Desk::new();
    desk.sh(&format!("queens table {files} \"$REPO\"/results/{{methods,*-proofs}}.json"))
        .succeeds();
    desk.sh(&format!("for f in {files} \"$REPO\"/results/b*.txt; do set -- \"$@\" --results \"$f\"; done; queens verify \"$@\"")).succeeds();
}

#[test]
fn every_board_up_to_128_has_a_published_witness_that_dominates() {
    for (name, rule) in [
        ("domination", queens::DominationRule::Attacking),
        ("independent-domination", queens::DominationRule::Independent),
    ] {
        let mut sizes = Vec::new();
        for (table, key) in [("minima", "queens"), ("bounds", "at_most")] {
            let path = format!("{}/results/{name}-{table}.json", env!("CARGO_MANIFEST_DIR"));
            let text = std::fs::read_to_string(path).unwrap_or("[]".into());
            for row in serde_json::from_str::<Vec<serde_json::Value>>(&text).unwrap() {
                let cells = row["witness"].as_str().unwrap().split(' ').map(|cell| {
                    let (row, column) = cell.split_once(',').unwrap();
                    let [row, column] = [row, column].map(|line| line.parse::<u32>().unwrap() - 1);
                    queens::Cell { row, column }
                });
                let set = queens::Placement::new(row["n"].as_u64().unwrap() as u32, cells).unwrap();
                assert!(set.dominates(rule) && row[key] == set.cells().len(), "{row}");
                sizes.push(set.size());
            }
        }
        sizes.sort_unstable();
        assert_eq!(sizes, Vec::from_iter(1..=128));
    }
}

#[test]
fn tables_are_read_by_their_headings() {
    let desk = Desk::new();
    for (text, options) in [
        (
            "Timings:\n\n| N | solutions | seconds |\n|--:|--:|--:|\n| 8 | 92 | 0.01 |\n| 12 | **14,200** | 0.2 |\n",
            "",
        ),
        (
            " N:  Total  Unique  hh:mm:ss.ms\n 8:  92  12  0:00:00.001\n12:  14200  1787  0:00:00.020\n",
            "",
        ),
        ("seconds;solutions;n\n0,01;92;8\n;;\n0,2;14.200;12\n", ""),
        ("Q,n\n92,8\n14200,12\n", ""),
        ("size,mine,theirs\n8,91,92\n12,14200,14200\n", " --column Theirs"),
        (
            r#"{"count": 1, "results": [{"number": 170, "data": "92,352,724,2680,14200", "offset": "8,5"}]}"#,
            " --sizes 8,12",
        ),
    ] {
        desk.write("theirs", text);
        let table = desk
            .queens(&format!("verify A000170 --results theirs -f csv --columns n,status{options}"));
        assert_eq!(statuses(&table.succeeds()), ["8,match", "12,match"], "{text}");
    }
    for (text, cause) in [
        ("size,mine,theirs\n8,91,92\n", "--column"),
        ("n,count\n8,92\n#DIV/0!,352\n10,724\n", "line 3"),
        ("n,count,seconds\n8,92,1\n9,35", "line 3"),
        (r#"{"query": "id:A999999", "count": 0, "results": null}"#, "found no entry"),
    ] {
        desk.write("theirs", text);
        desk.queens("verify A000170 --results theirs").refuses(cause);
        desk.queens("verify A000170 --reference theirs").refuses(cause);
    }
    desk.write("cut.md", "| n | solutions |\n|---|---|\n| 25 | 2207893435808350 |\n");
    desk.queens("verify A000170 --results cut.md").fails(1, "cut to 15 digits");
}

#[test]
fn files_that_contradict_each_other_fail_beyond_the_reference_too() {
    let desk = Desk::new();
    let row = |count| format!(r#"{{"problem": "n-queens", "n": 31, "solutions": {count}}}"#);
    desk.write("a.json", row("40000000000000000000001"));
    desk.write("b.json", row("\"40000000000000000000002\""));
    assert_eq!(
        desk.queens("table a.json -f csv --columns solutions").succeeds(),
        "solutions\n40000000000000000000001\n"
    );
    desk.queens("verify --results a.json --results b.json").fails(1, "in a.json, but");
    desk.queens("count 7..8 -o c.json").succeeds();
    let notes = desk.queens("verify A000170 A002562 --results c.json --sizes 7..10").err;
    assert!(
        notes.contains("A000170 is absent from the results at n = 9..10")
            && notes.contains("A002562 is absent")
    );
}
