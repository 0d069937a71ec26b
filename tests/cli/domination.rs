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
