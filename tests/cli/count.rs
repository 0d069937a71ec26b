//! `count`, `list` and `compare`.

use crate::Desk;

#[test]
fn one_count_is_a_bare_number() {
    assert_eq!(Desk::new().queens("count 12").succeeds(), "14200\n");
    assert_eq!(
        Desk::new().queens("count 0 --method BackTracking --simd PORTABLE").succeeds(),
        "1\n"
    );
}

#[test]
fn classes_are_not_an_eighth_of_the_total() {
    let table = Desk::new().queens("count 1,5,8 --unique --format csv --columns n,unique");
    assert_eq!(table.succeeds(), "n,unique\n1,1\n5,2\n8,12\n");
}

#[test]
fn a_json_row_says_what_it_is_and_where_it_came_from() {
    let rows = Desk::new().queens("count 13 --format json --threads 3 --simd portable").json();
    let row = &rows[0];
    assert_eq!(
        [&row["problem"], &row["solutions"], &row["method"], &row["simd"]],
        ["n-queens", "73712", "checkerboard", "portable"]
    );
    assert_eq!([&row["n"], &row["threads"]], [13, 3]);
    assert!(["version", "commit", "cpu"].iter().all(|key| row[key].is_string()));
    assert!(["wall_seconds", "cpu_seconds"].iter().all(|key| row[key].is_number()));
}

#[test]
fn a_size_out_of_range_is_refused_by_name() {
    for size in ["33", "-1", "18446744073709551616", "''", "9..4", "0..99999999999"] {
        Desk::new().sh(&format!("queens count {size}")).refuses("0..32");
    }
    Desk::new().queens("list 33").refuses("0..32");
    Desk::new().queens("dominate 0").refuses("1..128");
    Desk::new().queens("rings 65").refuses("1..64");
}

#[test]
fn options_that_clash_are_refused() {
    let desk = Desk::new();
    desk.queens("count 8 --method checkerboard --split-depth 2").refuses("bitwise");
    desk.queens("count 8 --method backtracking --no-mirror").refuses("bitwise");
    desk.queens("list 8 --method checkerboard").refuses("bitwise");
    desk.queens("count 8 --threads 0").refuses("1 to 4096");
    desk.queens("count 8 --shard 0/2").refuses("--checkpoint");
    assert_eq!(desk.queens("count 13 --no-mirror --columns method").succeeds(), "bitwise\n");
}

#[test]
fn odd_boards_list_each_solution_once() {
    for (n, lines) in [(1, 1), (5, 10), (7, 40), (9, 352)] {
        let distinct = Desk::new().sh(&format!("queens list {n} | sort | uniq -u | wc -l"));
        assert_eq!(distinct.succeeds().trim(), lines.to_string());
    }
    assert_eq!(Desk::new().queens("list 4").succeeds(), "2 4 1 3\n3 1 4 2\n");
    assert_eq!(Desk::new().queens("list 8 --unique --limit 1").succeeds(), "1 5 8 6 3 7 2 4\n");
    assert_eq!(Desk::new().queens("list 3 --format json").succeeds(), "[]\n");
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
    let first = Desk::new().sh("queens list 18 --threads 64 | head -1");
    assert_eq!((first.status, first.out.lines().count(), first.err.as_str()), (Some(0), 1, ""));
    for line in ["count 8 > /dev/full", "list 8 > /dev/full", "count 8 --output /dev/full"] {
        Desk::new().sh(&format!("queens {line}")).fails(4, "No space left");
    }
}

#[test]
fn an_interrupt_gives_status_3_and_no_total() {
    for method in ["row-groups", "checkerboard", "bitwise", "backtracking"] {
        let ran = Desk::new().interrupt(
            &format!("count 24 --threads 2 --method {method}"),
            "n-queens 24",
            "INT",
        );
        assert_eq!(ran.fails(3, "stopped"), "");
    }
}

#[test]
fn a_long_run_says_so_first() {
    Desk::new().queens("count 28 --threads 1 --time-limit 0s").fails(3, "over an hour");
}

#[test]
fn a_run_that_cannot_fit_says_so_before_it_starts() {
    Desk::new()
        .queens("count 26 -m checkerboard --threads 64 --memory 4G")
        .fails(4, "use --threads 10");
}

#[cfg(target_os = "linux")]
#[test]
fn the_process_limits_are_honoured() {
    let cpu = "$(sed -n 's/^Cpus_allowed_list:[^0-9]*\\([0-9]*\\).*/\\1/p' /proc/self/status)";
    assert_eq!(
        Desk::new().sh(&format!("taskset -c {cpu} queens count 8 --columns threads")).succeeds(),
        "1\n"
    );
    // No thread can be given a stack of this size.
    Desk::new()
        .sh("RUST_MIN_STACK=1000000000000000 queens count 8 --threads 4")
        .fails(4, "cannot start 4 threads");
}

/// The seconds that a count is estimated to take, after checking the rest of the row.
fn estimated_seconds(count: &str, threads: u32) -> f64 {
    let row = &Desk::new().queens(&format!("{count} --estimate -t {threads} -f json")).json()[0];
    let number = |key: &str| row[key].as_f64().unwrap_or_else(|| panic!("no {key} in {row}"));
    assert!(row["problem"] == "estimate" && row.get("solutions").is_none(), "{row}");
    // The threads are at least as fast as one, and at most as fast as so many cores. Both numbers
    // are rounded to six decimals.
    let hours = number("estimated_seconds") / 3600.0;
    assert!(
        (hours - 1e-6..f64::from(threads) * hours + 1e-6).contains(&number("core_hours")),
        "{row}"
    );
    assert!((1e7..1e8).contains(&number("estimated_bytes")), "{row}");
    assert!((0.1..3.0).contains(&number("relative_error")), "{row}");
    number("estimated_seconds")
}

#[test]
fn an_estimate_tells_the_result_within_twice_its_error() {
    for (count, published) in [
        ("12", 14200.0),
        ("21 --time-limit 2s", 314666222712.0),
        ("17 --method bitwise", 95815104.0),
    ] {
        let row = &Desk::new().queens(&format!("count {count} --estimate -f json")).json()[0];
        let about: u128 = row["estimated_solutions"].as_str().unwrap().parse().unwrap();
        let error = row["solutions_relative_error"].as_f64().unwrap();
        assert!((about as f64 / published - 1.0).abs() <= 2.0 * error && error < 0.5, "{row}");
    }
}

#[test]
fn an_estimate_without_time_for_a_sample_of_each_split_gives_status_3() {
    assert_eq!(Desk::new().queens("count 28 --estimate --time-limit 1ms").fails(3, "stopped"), "");
}

#[test]
fn an_estimate_leaves_time_to_visit_every_solution() {
    // Q(22) is 2.7e12. No core visits ten solutions a nanosecond, and the mirror saves half.
    assert!(
        estimated_seconds("count 22 --method bitwise --time-limit 500ms", 2)
            > 2.7e12 / 2.0 / 1e10 / 2.0
    );
}

/// The margins leave room for any load, which stretches a sample's time on the clock. They still
/// catch a wrong unit, or a sample that is not scaled up to the whole.
#[test]
fn an_estimate_has_the_magnitude_of_the_real_count() {
    // Counted outright, sampled by split, and sampled by dives.
    for count in ["count 16", "count 19", "count 15 --method bitwise"] {
        let real = Desk::new().queens(&format!("{count} -t 1 -f json")).json();
        let ratio = estimated_seconds(&format!("{count} --time-limit 1500ms"), 1)
            / real[0]["cpu_seconds"].as_f64().unwrap();
        assert!((0.2..50.0).contains(&ratio), "{count} is estimated at {ratio} times its time");
    }
}

#[test]
fn compare_tabulates_and_skips_what_would_take_minutes() {
    let rows = Desk::new().queens("compare 9 --threads 1,2 --repeat 2 --format json").json();
    let rows = rows.as_array().unwrap();
    assert!(rows.len() == 10 && rows.iter().all(|row| row["solutions"] == "352"));
    assert_eq!([&rows[0]["speedup"], &rows[2]["efficiency"]], [1.0, 1.0]);

    let ran = Desk::new().queens("compare 18 --method backtracking,checkerboard --columns method");
    assert!(ran.err.contains("skipped backtracking"));
    assert_eq!(ran.succeeds(), "method\ncheckerboard\n");
}
