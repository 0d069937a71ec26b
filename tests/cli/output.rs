//! Formats, output files, and `table`.

use crate::Desk;
use std::{fs, os::unix::fs::PermissionsExt};

#[test]
fn the_extension_picks_the_format() {
    let desk = Desk::new();
    for (command, file, start) in [
        ("count 4..6", "a.csv", "problem,n,solutions,"),
        ("count 4..6", "a.md", "| n |"),
        ("count 4..6", "a.tex", "% Needs \\usepackage{booktabs}"),
        ("list 6", "b.tex", "% Needs \\usepackage{tikz}"),
        ("dominate 6", "a.SVG", "<svg"),
        ("count 6", "a.txt", "4\n"),
    ] {
        assert_eq!(desk.queens(&format!("{command} --output {file}")).succeeds(), "");
        assert!(desk.read(file).starts_with(start), "{}", desk.read(file));
    }
}

#[test]
fn a_bad_path_or_option_is_found_before_the_work_and_spoils_nothing() {
    let desk = Desk::new();
    desk.write("old.json", "precious");
    desk.queens("count 28 --output absent/a.json").refuses("does not exist");
    desk.queens("count 28 --output .").refuses("folder");
    desk.queens("count 28 --output old.json --columns n,colour").refuses("choose from");
    desk.queens("count 28 --format svg").refuses("placements");
    desk.queens("list 28 --format csv").refuses("tables");
    desk.queens("list 11 --output old.json --format svg").refuses("1000 boards");
    desk.queens("count 24 --output old.json --time-limit 0s --no-checkpoint").fails(3, "stopped");
    assert_eq!(desk.read("old.json"), "precious");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn a_replaced_file_keeps_its_permissions_and_its_links() {
    let desk = Desk::new();
    desk.sh("echo old > real; chmod 664 real; ln -s real link; queens count 8 --output link")
        .succeeds();
    assert_eq!(desk.read("real"), "92\n");
    assert_eq!(fs::metadata(desk.path("real")).unwrap().permissions().mode() & 0o777, 0o664);
}

#[test]
fn rows_before_an_interruption_are_kept_as_a_whole_table() {
    let desk = Desk::new();
    desk.interrupt("count 8,9,24 -t 2 --output rows.json", "n-queens 24", "INT")
        .fails(3, "stopped");
    let streamed =
        desk.interrupt("count 8,9,24 -t 2 --format json", "n-queens 24", "INT").fails(3, "stopped");
    for text in [desk.read("rows.json"), streamed] {
        let rows: Vec<serde_json::Value> = serde_json::from_str(&text).unwrap();
        assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["solutions"])), ["92", "352"]);
    }
}

#[test]
fn a_b_file_is_strict() {
    let desk = Desk::new();
    let classes = desk.queens("count 0..5 --unique --format bfile --sequence a2562").succeeds();
    assert_eq!(
        classes,
        "# A002562: symmetry classes of n-queens solutions\n1 1\n2 0\n3 0\n4 1\n5 2\n"
    );
    desk.queens("count 26,28 --format bfile").refuses("gaps");
    desk.queens("count 27..28 --unique --format bfile").refuses("--sequence");
    desk.queens("count 28 --format bfile --sequence A002562").refuses("--unique");
    desk.queens("rings 60..64 --format bfile").refuses("heuristic");
}

#[test]
fn a_users_text_stays_text() {
    let desk = Desk::new();
    let svg = desk.sh("queens list 4 --format svg --caption '</title><script>&'").succeeds();
    assert!(svg.contains("<title>&lt;/title&gt;&lt;script&gt;&amp;</title>"));
    desk.sh(r"queens count 4 --format latex --label 'a}\input{b'").refuses("label");
}

#[test]
fn saved_results_are_joined_by_size() {
    let desk = Desk::new();
    desk.sh("queens rings 8,10 -o rings.json && queens dominate 9..10 -o exact.json").succeeds();
    let columns = "--format csv --columns n,rings.length,independent-domination.queens";
    let table = desk.queens(&format!("table rings.json exact.json {columns}")).succeeds();
    assert_eq!(table, "n,rings.length,independent-domination.queens\n8,5,\n9,,5\n10,6,5\n");

    desk.queens("rings 10 --rule knight -o knight.json").succeeds();
    let header = desk.queens("table rings.json knight.json").succeeds();
    assert!(header.contains("rings-greedy.length") && header.contains("rings-knight.length"));
    let terms = desk.queens("table exact.json rings.json --format bfile").succeeds();
    assert!(terms.starts_with("# A075324") && terms.ends_with("\n9 5\n10 5\n"));

    desk.queens("compare 8 --method bitwise --threads 1,2 -o times.json").succeeds();
    assert_eq!(
        desk.queens("table times.json --by n,threads -f csv --columns threads").succeeds(),
        "threads\n1\n2\n"
    );
}

#[test]
fn results_that_disagree_or_are_none_are_refused() {
    let desk = Desk::new();
    desk.sh("queens count 7..8 -o a.json && sed 's/\"92\"/\"93\"/' a.json > b.json").succeeds();
    desk.queens("table a.json a.json").succeeds();
    assert_eq!(
        desk.queens("table a.json b.json").fails(1, "n = 8: solutions is \"92\" in a.json"),
        ""
    );
    for (text, cause) in [
        ("", "empty"),
        ("n,solutions\n", "not JSON"),
        ("[{\"n\": 8}]", "row 1"),
        ("[{\"problem\": \"n-queens\", \"n\": 27, \"solutions\": 2.349e17}]", "not an exact count"),
    ] {
        desk.write("bad.json", text);
        desk.queens("table bad.json").refuses(cause);
    }
}

#[test]
fn every_command_has_examples_a_manual_section_and_completions() {
    let desk = Desk::new();
    let (manual, completions) =
        (desk.queens("man").succeeds(), desk.queens("completions zsh").succeeds());
    for command in
        "count list compare rings dominate check draw verify table status merge audit slurm"
            .split(' ')
    {
        assert!(desk.queens(&format!("{command} --help")).succeeds().contains("Examples:"));
        assert!(manual.contains(&format!("QUEENS {}", command.to_uppercase())));
        assert!(completions.contains(command));
    }
}

#[test]
fn output_never_overwrites_what_a_command_reads() {
    let desk = Desk::new();
    let setup = "queens slurm --checkpoint run -- count 8; queens count 8 --checkpoint run -o a.json
        queens count 9 -o b.json; queens count 1..8 -f bfile -o b000170.txt; echo 2,2 > set; ln -s a.json link.json";
    desk.sh(setup).succeeds();
    let before = desk.snapshot();
    for command in [
        "merge run -o run/n-queens-8/shard-0-of-1.journal",
        "status run -o run/n-queens-8/../n-queens-8/shard-1-of-2.journal",
        "audit run -o run/slurm/settings.json",
        "dominate 8 --certificate run/n-queens-8/shard-0-of-1.journal",
        "verify --reference b000170.txt -o b000170.txt",
        "verify --results a.json -o link.json",
        "table a.json b.json -o b.json",
        "table a.json --columns n -o a.json",
        "table - -f csv -o a.json < a.json",
        "dominate 3 --witness set -o set",
    ] {
        desk.sh(&format!("queens {command}")).refuses("would overwrite");
    }
    desk.queens("dominate 8 -o board.PNG").refuses("--format");
    assert_eq!(desk.snapshot(), before);
    let whole = desk.read("b.json");
    desk.queens("table b.json -o b.json").succeeds();
    assert_eq!(desk.read("b.json").len(), whole.len());
}

#[test]
fn a_file_that_the_shell_has_opened_is_appended_to() {
    for redirection in
        ["/dev/stderr 2>>log", "/dev/fd/3 3>>log", "/proc/self/fd/1 >>log", "log 2>>log"]
    {
        let desk = Desk::new();
        desk.sh(&format!("echo old > log; queens count 8 --quiet -o {redirection}")).succeeds();
        assert_eq!(desk.read("log"), "old\n92\n", "{redirection}");
    }
}

#[test]
fn a_result_that_cannot_be_saved_is_printed() {
    let desk = Desk::new();
    desk.write("old.txt", "precious");
    assert_eq!(
        desk.sh("ulimit -f 0; queens count 8 -o old.txt").fails(4, "printed instead"),
        "92\n"
    );
    assert_eq!(desk.read("old.txt"), "precious");
}

#[test]
fn a_file_that_is_a_mount_point_is_written_in_place() {
    let desk = Desk::new();
    let mounted =
        "touch real mounted; unshare --map-root-user --mount sh -c 'mount --bind real mounted";
    if desk.sh(&format!("{mounted}'")).status != Some(0) {
        return eprintln!("skipped: this system allows no mounts");
    }
    desk.sh(&format!("{mounted} && queens count 8 -o mounted'")).succeeds();
    assert_eq!(desk.read("real"), "92\n");
}

#[test]
fn a_suggested_command_can_be_pasted() {
    let desk = Desk::new();
    let ran = desk.sh(r#"queens count 8 --checkpoint "it's \$x" --shard 0/1"#);
    assert_eq!(desk.sh(ran.err.split('`').nth(1).unwrap()).succeeds(), "92\n");
}
