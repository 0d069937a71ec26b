//! `rings` and `dominate`.

use crate::Desk;

#[test]
fn a_ring_length_stands_beside_the_published_minimum() {
    let row = &Desk::new().queens("rings 10 --rule KNIGHT --start centre --format json").json()[0];
    assert_eq!([&row["length"], &row["reference_minimum"]], [7, 5]);
    assert_eq!(
        [&row["rule"], &row["start"], &row["unique"], &row["solutions"]],
        ["knight", "center", "5", "40"]
    );
}

#[test]
fn ring_listings_have_as_many_lines_as_the_table_says() {
    for (option, lines) in [("", 48), (" --unique", 6), (" --sequences", 156), (" --limit 2", 2)] {
        let desk = Desk::new();
        let listing = desk.queens(&format!("rings 8 --start center --list{option}")).succeeds();
        assert_eq!(listing.lines().count(), lines);
        desk.write("sets", listing);
        desk.queens("check sets --dominating --size 8").succeeds();
    }
}

#[test]
fn by_start_covers_every_cell_once() {
    let rows = Desk::new().queens("rings 7 --by-start --format json").json();
    assert_eq!(
        rows.as_array().unwrap().iter().map(|row| row["cells"].as_u64().unwrap()).sum::<u64>(),
        49
    );
}

#[test]
fn an_explanation_ends_with_the_sum() {
    let walk = Desk::new().queens("rings 8 --start 4,4 --explain").succeeds();
    assert!(
        walk.contains("Start at 4,4, in ring 4, with control number 28")
            && walk.contains("= 64 = 8 x 8")
    );
}

#[test]
fn a_bad_start_or_too_little_memory_is_named() {
    Desk::new().queens("rings 4..8 --start ring:3").refuses("off the 4 x 4 board");
    Desk::new().queens("rings 8 --start 0,1").refuses("from 1");
    Desk::new().queens("rings 40 --memory 2M").fails(4, "narrow --start");
}

#[test]
fn a_witness_and_every_listed_set_pass_the_check() {
    let desk = Desk::new();
    let row = &desk.queens("dominate 9 --count --format json").json()[0];
    assert_eq!(
        [&row["problem"], &row["solutions"], &row["unique"]],
        ["independent-domination", "92", "16"]
    );
    desk.write("witness", row["witness"].as_str().unwrap());
    desk.queens("check witness --dominating --size 9").succeeds();
    let all = desk.sh(
        "queens dominate 7 --attacking --list | queens check --dominating --attacking --size 7",
    );
    assert!(all.succeeds().contains("each of the 86 placements"));
}

#[test]
fn a_long_search_can_be_interrupted() {
    for arguments in
        ["dominate 29 --count -t 2", "dominate 31 --attacking --count -t 2", "rings 44 -t 2"]
    {
        assert_eq!(Desk::new().interrupt(arguments, "", "TERM").fails(3, "stopped"), "");
    }
}

#[test]
fn one_number_of_queens_is_no_minimum() {
    let desk = Desk::new();
    let no = &desk.queens("dominate 8 --queens 4 --attacking --format json").json()[0];
    assert!(no["problem"] == "dominating-sets" && no["exists"] == false && no["witness"].is_null());
    desk.queens("dominate 8 --queens 6 --count --output six.json").succeeds();
    let row = desk.queens("table six.json --format csv --columns problem,queens,exists,solutions");
    assert!(row.succeeds().ends_with("\nindependent-dominating-sets,6,true,6912\n"));
    desk.queens("verify --results six.json").fails(2, "no term");
    desk.queens("table six.json --format bfile").refuses("exact terms");

    let listed = desk.sh("queens dominate 8 --queens 8 --list | queens check");
    assert!(listed.succeeds().contains("each of the 92 placements"));
    assert_eq!(desk.queens("dominate 8 --queens 4 --list").fails(0, "no such set"), "");
    desk.queens("dominate 8 --queens 0").refuses("--queens");
    desk.queens("dominate 8 --queens 9 --attacking --count").refuses("up to 8 queens");
}

#[test]
fn a_range_of_queens_gives_a_row_for_each_and_merges_alike() {
    let (desk, columns) = (Desk::new(), "--format csv --columns n,queens,solutions");
    let rows = desk
        .queens(&format!("dominate 8 --queens 4..6,8 --count --checkpoint run {columns}"))
        .succeeds();
    assert_eq!(rows, "n,queens,solutions\n8,4,0\n8,5,728\n8,6,6912\n8,8,92\n");
    assert_eq!(desk.queens(&format!("merge run {columns}")).succeeds(), rows);
    desk.queens("dominate 8 --queens 4..5 --certificate proof").refuses("one number");
    desk.queens("dominate 8 --queens 5..4").refuses("must rise");
}

#[test]
fn bounds_on_a_wide_board_have_a_witness_that_others_can_bring() {
    let desk = Desk::new();
    desk.queens("dominate 101 --attacking --bounds --output bounds.json").succeeds();
    let row = &desk.sh("cat bounds.json").json()[0];
    assert!(row["problem"] == "domination-bounds" && row["at_least"] == 51 && row["at_most"] == 51);
    desk.write("theirs.txt", row["witness"].as_str().unwrap());
    desk.queens("check theirs.txt --dominating --attacking --size 101").succeeds();

    for (options, credit) in
        [("theirs.txt", "theirs.txt"), ("bounds.json --credit Neuhaus", "Neuhaus")]
    {
        let found = &desk
            .queens(&format!("dominate 101 --attacking -f json --witness {options}"))
            .json()[0];
        assert!(
            found["queens"] == 51
                && found["credit"] == credit
                && found["witness"] == row["witness"]
        );
    }
    desk.queens("dominate 102 --attacking --witness theirs.txt").fails(1, "uncovered");
    desk.queens("dominate 101 --attacking --queens 52 --witness theirs.txt").refuses("51 queens");
    desk.queens("dominate 101,102 --witness theirs.txt").refuses("one size");
    desk.queens("dominate 101 --bounds --checkpoint run").refuses("--bounds");
    desk.queens("dominate 129").refuses("1..128");
}

#[test]
fn a_wide_board_is_drawn_and_read_back() {
    let drawn = "queens dominate 128 --queens 70 --format board | queens check --dominating";
    assert!(Desk::new().sh(drawn).succeeds().contains("70 queens on 128 x 128"));
}

#[test]
fn a_run_of_hours_says_so_first() {
    let ran =
        Desk::new().queens("dominate 127 --queens 65 --count --memory 2000G -t 1 --time-limit 1s");
    assert!(ran.err.lines().next().unwrap().contains("over an hour"), "{ran:?}");
    ran.fails(3, "stopped");
}

#[test]
fn an_estimate_names_its_job_and_has_hundreds_of_units() {
    let row =
        &Desk::new().queens("dominate 59 --queens 30 --attacking --estimate -f json").json()[0];
    assert_eq!([&row["problem"], &row["job"]], ["estimate", "dominating-sets-59-queens-30"]);
    assert!(row["units"].as_u64().unwrap() > 250 && row["core_hours"].as_f64().unwrap() > 1e-4);
}

/// The usual minimum at n = 43 would be 23 queens, which have far more sets than the true 22.
#[test]
fn a_count_of_minimum_sets_is_not_refused_for_the_sets_of_a_larger_size() {
    let desk = Desk::new();
    let count = "dominate 43 --attacking --count --memory 200M --threads 1 --time-limit 0s";
    desk.queens(&format!("{count} --queens 23")).fails(4, "for its results");
    desk.queens(&format!("{count} --checkpoint run")).fails(3, "stopped");
}
