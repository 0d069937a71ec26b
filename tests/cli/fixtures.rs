//! Files that earlier versions wrote. `tests/fixtures/README.md` says how.

use crate::Desk;
use serde_json::Value;
use std::fs;

/// What identifies a domination row, and all of its answer.
const ANSWER: &str = "--format csv --columns problem,n,queens,solutions,unique,witness";

/// A desk with a copy of one folder of fixtures.
fn desk_with(folder: &str) -> Desk {
    let desk = Desk::new();
    desk.sh(&format!("cp -r \"$REPO\"/tests/fixtures/{folder}/* .")).succeeds();
    desk
}

fn domination_desk() -> Desk {
    desk_with("format-1/domination")
}

/// The values of some keys in each row, parted by spaces.
fn fields(rows: &Value, keys: &[&str]) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let line = |row: &Value| Vec::from_iter(keys.iter().map(|&key| text(&row[key]))).join(" ");
    rows.as_array().unwrap().iter().map(line).collect()
}

fn answers(rows: &Value) -> Vec<String> {
    fields(rows, &["problem", "n", "queens", "solutions", "unique", "witness"])
}

#[test]
fn finished_runs_of_every_problem_merge_and_pass_an_audit() {
    let desk = desk_with("format-1");
    let columns = "--format csv --columns problem,n,solutions,unique";
    let expected = "problem,n,solutions,unique\nindependent-domination,5,16,2\ndomination,5,186,37\n\
                    n-queens,8,92,\nn-queens,12,14200,1787\nn-queens,13,73712,\n";
    assert_eq!(desk.queens(&format!("merge finished {columns}")).succeeds(), expected);
    desk.queens("audit finished --sample all").succeeds();
    desk.queens("verify --results result.json").succeeds();
}

#[test]
fn an_unfinished_slurm_run_resumes() {
    let desk = desk_with("format-1");
    desk.queens("merge unfinished").fails(3, "--array=0-2");
    desk.queens("audit unfinished --sample all").succeeds();
    assert_eq!(desk.queens("count 14 --checkpoint unfinished").succeeds(), "365596\n");
    assert!(desk.queens("slurm --checkpoint unfinished").succeeds().contains("array.sh"));
}

#[test]
fn domination_journals_open_whole() {
    let ran = domination_desk().queens("status finished sharded stopped one-shard --format json");
    assert!(!ran.err.contains(".journal"), "{ran:?}");
    let mut jobs = fields(&ran.json(), &["job", "done", "units", "audit"]);
    jobs.sort();
    assert_eq!(
        jobs,
        [
            "domination-13 4096 4096 none",
            "domination-14 2363 4096 none",
            "domination-18 64 4096 none",
            "domination-4 256 256 passed on 50 units",
            "domination-9 4096 4096 passed on 50 units",
            "independent-domination-12 4096 4096 passed on 50 units",
            "independent-domination-14 4096 4096 none",
            "independent-domination-16 2528 4096 none",
            "independent-domination-19 4 4096 none",
            "independent-domination-4 256 256 passed on 50 units",
        ]
    );
}

#[test]
fn domination_journals_merge_to_the_rows_that_they_gave_when_written() {
    let desk = domination_desk();
    let merged = answers(&desk.queens("merge finished sharded --format json").json());
    assert_eq!(merged.len(), 6);
    assert_eq!(merged, answers(&desk.read("merged.json").parse().unwrap()));
}

/// A total would survive a change of numbering. The result of each unit does not.
#[test]
fn every_recorded_domination_unit_is_computed_again_the_same() {
    let desk = domination_desk();
    let folders = "finished sharded stopped one-shard";
    let recorded = desk.queens(&format!("status {folders} --format json")).json();
    let audited = desk.queens(&format!("audit {folders} --sample all --format json")).json();
    let [mut recorded, mut checked] =
        [fields(&recorded, &["job", "done"]), fields(&audited, &["job", "checked"])];
    recorded.sort();
    checked.sort();
    assert_eq!(checked, recorded);
    assert_eq!(fields(&audited, &["wrong"]), ["0"; 10]);
}

#[test]
fn a_finished_domination_run_answers_again_from_its_journal() {
    let desk = domination_desk();
    for (options, job, answer) in [
        ("12", "independent-domination-12", "840 105"),
        ("9 --attacking", "domination-9", "114 21"),
    ] {
        let journal = format!("finished/{job}/shard-0-of-1.journal");
        let before = desk.read(&journal);
        let ran = desk.queens(&format!("dominate {options} --count --checkpoint finished -f json"));
        assert_eq!(fields(&ran.json(), &["solutions", "unique"]), [answer]);
        assert!(desk.read(&journal) == before, "{journal} was changed");
    }
}

#[test]
fn a_stopped_domination_run_computes_only_what_is_missing() {
    let desk = domination_desk();
    assert_eq!(desk.queens("merge stopped").fails(3, "not finished"), "");
    for (options, job, answer) in [
        ("16", "independent-domination-16", "9 128 16"),
        ("14 --attacking", "domination-14", "8 4632 588"),
    ] {
        let journal = format!("stopped/{job}/shard-0-of-1.journal");
        let before = desk.read(&journal);
        let ran = desk.queens(&format!("dominate {options} --count --checkpoint stopped -f json"));
        assert_eq!(fields(&ran.json(), &["queens", "solutions", "unique"]), [answer]);
        let after = desk.read(&journal);
        assert!(after.starts_with(&before), "{journal} lost records");
        assert_eq!(after.lines().filter(|line| line.starts_with("unit ")).count(), 4096);
    }
}

#[test]
fn a_lost_domination_shard_is_named_and_computed_again_beside_the_others() {
    let merge = format!("merge run {ANSWER}");
    for (options, job, journal, shard, missing) in [
        ("14", "independent-domination-14", "shard-3-of-4", "3/4", "--array=3 "),
        ("13 --attacking", "domination-13", "shard-1-of-3", "1/3", "--array=1 "),
    ] {
        let desk = domination_desk();
        desk.sh(&format!("mkdir run && mv sharded/{job} run")).succeeds();
        let expected = desk.queens(&merge).succeeds();
        fs::remove_file(desk.path(&format!("run/{job}/{journal}.journal"))).unwrap();
        desk.queens(&merge).fails(3, missing);
        let again = format!("dominate {options} --count --checkpoint run --shard {shard}");
        assert_eq!(desk.queens(&again).succeeds(), "");
        assert_eq!(desk.queens(&merge).succeeds(), expected);
    }
}

#[test]
fn domination_result_files_open_whole_and_agree_with_a_fresh_search() {
    let desk = domination_desk();
    for (file, option) in [("independent.json", ""), ("attacking.json", " --attacking")] {
        let saved = answers(&desk.read(file).parse().unwrap());
        assert_eq!(saved.len(), 13);
        assert_eq!(answers(&desk.queens(&format!("table {file} --format json")).json()), saved);
        let fresh = desk.queens(&format!("dominate 1..13 --count{option} --format json")).json();
        assert_eq!(answers(&fresh), saved);
        // Three sequences for each size.
        let terms = desk.queens(&format!("verify --results {file} --format json")).json();
        assert_eq!(fields(&terms, &["status"]), ["match"; 39]);
    }
    desk.queens("table independent.json attacking.json merged.json").succeeds();
}

#[test]
fn a_minimum_and_a_settlement_of_version_0_2_merge_to_their_rows() {
    let desk = desk_with("version-0.2.0");
    let merged = desk.queens("merge minimum settled -f csv --columns n,queens,solutions,audit");
    assert_eq!(
        merged.succeeds(),
        "n,queens,solutions,audit\n5,3,,none\n8,,92,\"70 units checked, 1 settled\"\n"
    );
    desk.queens("audit minimum settled --sample all").succeeds();
    let proof = fs::read(desk.path("minimum.proof")).unwrap();
    desk.queens("dominate 5 --checkpoint minimum --certificate minimum.proof").succeeds();
    assert!(fs::read(desk.path("minimum.proof")).unwrap().starts_with(&proof));
    assert!(desk.sh("queens-referee minimum.proof").succeeds().starts_with("proved: a set of 3"));
}

#[test]
fn a_refutation_of_version_0_2_is_finished_by_a_shard_in_another_folder() {
    let desk = desk_with("version-0.2.0");
    desk.queens("dominate 33 --attacking --queens 16 --checkpoint rest --shard 1/2").succeeds();
    assert_eq!(desk.queens("merge refutation rest --columns exists").succeeds(), "false\n");
}

#[test]
fn a_proof_that_version_0_2_began_keeps_its_units_with_or_without_its_journal() {
    for (folder, numbering) in [("begun", 2), ("fresh", 3)] {
        let desk = desk_with("version-0.2.0");
        let refuting = format!("dominate 58 --attacking --queens 29 --checkpoint {folder}");
        desk.queens(&format!("{refuting} --certificate begun.proof")).succeeds();
        assert!(
            desk.sh("queens-referee begun.proof").succeeds().starts_with("proved: no set of 29")
        );
        let journal =
            desk.read(&format!("{folder}/dominating-sets-58-queens-29/shard-0-of-1.journal"));
        assert!(journal.contains(&format!("\"numbering\":{numbering}")));
    }
}

#[test]
fn the_terms_that_version_0_2_cited_are_not_taken_for_computed() {
    let ran = desk_with("version-0.2.0").queens("verify --results cited.json -f json");
    assert_eq!(fields(&ran.json(), &["sequence", "n"]), ["A000170 8"]);
}
