//! The tables and figures of the two studies that the project began from.

use crate::Desk;

#[test]
fn a_comparison_tells_the_mirror_the_nodes_and_the_space() {
    let desk = Desk::new();
    let table = |options| {
        desk.queens(&format!("compare 8 {options} -t 1 -f csv --columns mirror,nodes")).succeeds()
    };
    assert_eq!(
        table("--repeat 1"),
        "mirror,nodes\nfalse,2056\nfalse,2056\ntrue,1028\ntrue,\ntrue,\n"
    );
    assert_eq!(
        table("--no-mirror"),
        "mirror,nodes\nfalse,2056\nfalse,2056\nfalse,2056\ntrue,\ntrue,\n"
    );
    let rows = desk.queens("compare 8 -f json").json();
    let bytes = Vec::from_iter((0..4).map(|i| rows[i]["working_bytes"].as_u64().unwrap()));
    assert!(bytes[..2] == [8, 48] && bytes.is_sorted(), "{bytes:?}");
    assert!(rows[2]["runs"].as_u64() > Some(1) && rows[2]["spread"].as_f64() >= Some(0.0));
    let time = desk.queens("compare 6 -m bitwise --columns wall_seconds").succeeds();
    assert!(time.lines().last().unwrap().trim_start_matches([' ', '0', '.']).len() >= 3, "{time}");
}

#[test]
fn a_table_keeps_apart_what_was_measured() {
    let desk = Desk::new();
    desk.queens("compare 6,8 -m bitwise,backtracking -t 1 --repeat 1 -o a.json").succeeds();
    desk.queens("compare 8 -m bitwise -t 1,2 --no-mirror --repeat 1 -o b.json").succeeds();
    let lines = |options: &str| {
        let table = desk.queens(&format!("table {options}")).succeeds();
        Vec::from_iter(table.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")))
    };
    assert!(lines("a.json")[0].starts_with("n method") && lines("a.json").len() == 5);
    assert_eq!(lines("a.json --by method").len(), 5);
    assert!(
        lines("a.json b.json")[0].starts_with("n method mirror threads")
            && lines("a.json b.json").len() == 7
    );
    assert_eq!(
        lines("a.json --pivot method")[0],
        "n solutions bitwise.wall_seconds backtracking.wall_seconds"
    );
    assert_eq!(
        lines("a.json --pivot method --columns n,solutions,nodes=queens"),
        ["n solutions bitwise queens backtracking queens", "6 4 76 152", "8 92 1028 2056"]
    );
    desk.queens("table a.json --pivot colour").refuses("no \"colour\"");
}

#[test]
fn a_ring_search_saves_its_witness_and_its_basic_solutions() {
    let desk = Desk::new();
    assert_eq!(desk.queens("rings 8 --start 4,4 --columns basic").succeeds(), "12\n");
    assert!(desk.queens("rings 8 -f json").json()[0].get("basic").is_none());
    desk.queens("rings 8..9 --by-start -o starts.json").succeeds();
    assert!(
        desk.queens("check starts.json --dominating")
            .succeeds()
            .contains("each of the 25 placements")
    );
    desk.queens("rings 10 -o rings.json").succeeds();
    assert_eq!(desk.queens("draw rings.json").succeeds().matches('Q').count(), 6);
}

#[test]
fn an_explanation_marks_the_candidates_in_every_format() {
    let desk = Desk::new();
    let explain = |format| {
        desk.queens(&format!("rings 8 --start center --rule knight --explain -f {format}"))
    };
    let (text, steps) = (explain("text").succeeds(), explain("json").json());
    let third = text.split("\nStep ").nth(3).unwrap();
    assert!(
        third.contains("best candidate is") && third.contains("10*") && !third.contains("11+"),
        "{third}"
    );
    assert_eq!(third.matches(['+', '*']).count(), steps[2]["candidates"].as_array().unwrap().len());
    assert_eq!(steps[2]["ties"][0], steps[2]["choice"]);
    let steps = steps.as_array().unwrap();
    assert_eq!(steps.iter().map(|step| step["control"].as_u64().unwrap()).sum::<u64>(), 64);
    for figure in ["svg", "tikz"].map(|format| explain(format).succeeds()) {
        assert_eq!(figure.matches("Step ").count(), steps.len());
    }
    explain("csv").refuses("not csv");
}

#[test]
fn the_map_of_starts_shows_each_length() {
    let map = Desk::new().queens("rings 16 --by-start -f board").succeeds();
    let lengths = Vec::from_iter(map.lines().take(16).flat_map(str::split_whitespace));
    assert_eq!((lengths.len(), map.lines().last()), (256, Some("n = 16, shortest 9")));
    assert!([4, 8].contains(&lengths.iter().filter(|&&it| it == "9*").count()));
    assert_eq!(
        Desk::new().queens("rings 8 --by-start -f svg").succeeds().matches("<text").count(),
        65
    );
}

#[test]
fn a_class_can_tell_its_symmetries_and_images() {
    let desk = Desk::new();
    assert_eq!(
        desk.queens("list 5 --unique --classify").succeeds(),
        "1 3 5 2 4  # no symmetry; 8 images\n2 5 3 1 4  # quarter-turn, half-turn; 2 images\n"
    );
    let classes = desk.queens("dominate 6 --attacking --list --unique --classify -f json").json();
    assert_eq!(classes[0]["symmetries"].to_string(), r#"["diagonal-mirror"]"#);
    assert_eq!(classes[0]["images"], 4);
    for format in ["text", "json", "board", "board --per-row 3"] {
        let checked = desk.sh(&format!(
            "queens list 8 --unique --classify -f {format} | queens check --columns classes"
        ));
        assert_eq!(checked.succeeds(), "12\n");
    }
}
