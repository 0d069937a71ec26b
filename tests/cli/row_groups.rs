//! `--method row-groups`, and when `auto` takes it.

use crate::Desk;

/// The method in the header of the journal that a command begins, or goes on with.
fn method_of(desk: &Desk, n: u32, options: &str) -> String {
    let command = format!("count {n} {options} --checkpoint run --shard 0/1 --time-limit 200ms");
    desk.queens(&command).fails(3, "the same command goes on");
    let journal = desk.read(&format!("run/n-queens-{n}/shard-0-of-1.journal"));
    let (_, rest) = journal.split_once(r#""method":""#).unwrap();
    rest.split('"').next().unwrap().to_owned()
}

#[test]
fn auto_chooses_by_the_size_and_not_by_the_instruction_set() {
    for (n, method) in
        [(22, "checkerboard"), (23, "row-groups"), (24, "checkerboard"), (26, "row-groups")]
    {
        for level in ["auto", "portable"] {
            assert_eq!(method_of(&Desk::new(), n, &format!("--simd {level}")), method, "n = {n}");
        }
    }
}

#[test]
fn a_run_that_the_checkerboard_split_began_goes_on_with_it() {
    let desk = Desk::new();
    assert_eq!(method_of(&desk, 23, "--method checkerboard"), "checkerboard");
    assert_eq!(method_of(&desk, 23, "--method auto"), "checkerboard");
    desk.queens("count 23 --method row-groups --checkpoint run").refuses("by checkerboard");
}

#[test]
fn shards_at_different_levels_merge_and_pass_an_audit() {
    let desk = Desk::new();
    for (shard, level) in [(0, "auto"), (1, "portable")] {
        let options = format!("--checkpoint run --shard {shard}/2 --simd {level}");
        desk.queens(&format!("count 15 --unique --method row-groups {options}")).succeeds();
    }
    desk.queens("audit run --sample all").succeeds();
    let merged = &desk.queens("merge run --format json").json()[0];
    assert_eq!([&merged["solutions"], &merged["unique"]], ["2279184", "285053"]);
    assert!(merged["method"].as_str().unwrap().contains("row-groups"), "{merged}");
}

#[test]
fn what_it_cannot_do_is_refused() {
    let desk = Desk::new();
    for options in ["--fix 1,1", "--black-rows 1,2", "--by-first-row"] {
        desk.queens(&format!("count 12 --method row-groups {options}")).refuses("use auto");
    }
    desk.queens("list 8 --method row-groups").refuses("use bitwise");
}
