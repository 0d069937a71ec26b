//! What `slurm` writes and refuses. `scripts/slurm-test.sh` runs the scripts on a real Slurm.

use crate::Desk;

/// Runs `array.sh` for these shards in the folder `run`, as Slurm would.
fn run_tasks(desk: &Desk, shards: &str) {
    let task =
        "SLURM_ARRAY_JOB_ID=1 SLURM_CPUS_ON_NODE=1 SLURM_ARRAY_TASK_ID=$i bash $run/slurm/array.sh";
    desk.sh(&format!("set -e; run=$PWD/run; cd /; for i in {shards}; do {task}; done")).succeeds();
}

/// Boards with a given queen that leaves 4 solutions, and with one that leaves 8.
const BOARDS: [&str; 2] = ["1,1\n", "1,2\n"];

#[test]
fn tasks_and_resubmissions_read_a_copy_of_the_board() {
    for from in ["--from board", "--from=board", "--from - <board", "--from /dev/stdin <board"] {
        let (desk, set_up) = (Desk::new(), "queens slurm --checkpoint run --shards 2");
        let in_full = format!("{set_up} -- count 8 {from}");
        desk.write("board", BOARDS[0]);
        desk.sh(&in_full).succeeds();
        run_tasks(&desk, "0");
        desk.sh(&in_full).succeeds();

        desk.write("board", BOARDS[1]);
        desk.sh(&in_full).refuses("differs from the run's copy");
        desk.sh(&format!("rm board; {set_up}")).succeeds();
        run_tasks(&desk, "1");
        assert_eq!(desk.queens("merge run --columns solutions").succeeds(), "4\n", "{from}");
    }
}

#[test]
fn tasks_read_a_copy_of_the_witness_and_credit_the_original() {
    let desk = Desk::new();
    desk.queens("dominate 6 --list --limit 1 -o smith.txt").succeeds();
    desk.sh(
        "queens slurm --checkpoint run --shards 2 -- dominate 6 --witness smith.txt; rm smith.txt",
    )
    .succeeds();
    run_tasks(&desk, "0 1");
    assert_eq!(desk.queens("merge run -f json").json()[0]["credit"], "smith.txt");
}

/// Version 0.2.0 saved the same settings, but no copy.
#[test]
fn a_run_without_a_copy_gets_one_unless_its_board_has_changed() {
    let desk = Desk::new();
    desk.write("board", BOARDS[0]);
    desk.sh("queens slurm --checkpoint run --shards 1 -- count 8 --from $PWD/board").succeeds();
    desk.sh("rm -r run/slurm/input").succeeds();

    desk.write("board", BOARDS[1]);
    let before = desk.snapshot();
    desk.queens("slurm --checkpoint run").fails(2, "/board has changed");
    assert_eq!(desk.snapshot(), before);

    desk.write("board", BOARDS[0]);
    desk.sh("queens slurm --checkpoint run && rm board").succeeds();
    run_tasks(&desk, "0");
    assert_eq!(desk.queens("merge run --columns solutions").succeeds(), "4\n");
}

#[test]
fn the_scripts_compute_and_merge_in_a_folder_with_an_awkward_name() {
    let desk = Desk::new();
    let setup = r#"run='it'\''s 100% $(touch ran) `touch ran`'
        queens slurm --checkpoint "$run" --shards 2 --time 1h --sbatch '--comment=a b' -- count 12 --unique"#;
    let tasks = r#"export SLURM_ARRAY_JOB_ID=1 SLURM_CPUS_ON_NODE=1
        for i in 0 1; do SLURM_ARRAY_TASK_ID=$i bash "$run/slurm/array.sh"; done
        bash "$run/slurm/merge.sh" && cp "$run/result.json" "$run/slurm/array.sh" ."#;
    desk.sh(&format!("set -e; {setup}\n{tasks}")).succeeds();
    assert!(desk.read("result.json").contains(r#""solutions":"14200","unique":"1787""#));
    assert!(!desk.path("ran").exists());
    for line in [
        "100%% $(touch",
        "#SBATCH --array=0-1\n",
        "#SBATCH --time=60\n",
        "#SBATCH --comment=\"a b\"\n",
    ] {
        assert!(desk.read("array.sh").contains(line), "{line}");
    }
}

#[test]
fn the_scripts_prove_a_minimum() {
    let desk = Desk::new();
    let tasks = "export SLURM_ARRAY_JOB_ID=1 SLURM_CPUS_ON_NODE=1
        queens slurm --checkpoint run --shards 2 -- dominate 12,34 --attacking
        for i in 0 1; do SLURM_ARRAY_TASK_ID=$i bash run/slurm/array.sh; done
        bash run/slurm/merge.sh";
    desk.sh(&format!("set -e; {tasks}")).succeeds();
    let minima = desk.queens("table run/result.json --format csv --columns n,queens");
    assert_eq!(minima.succeeds(), "n,queens\n12,6\n34,18\n");
}

#[test]
fn an_edited_script_is_kept_and_an_unedited_one_follows_the_settings() {
    let desk = Desk::new();
    desk.sh("queens slurm --checkpoint run -- dominate 8 --count && echo '# mine' >> run/slurm/merge.sh").succeeds();
    let ran = desk.queens("slurm --checkpoint run --mem 2g --sbatch --partition=long");
    assert!(ran.err.contains("keeping the edited"));
    assert!(desk.read("run/slurm/merge.sh").ends_with("# mine\n"));
    assert!(desk.read("run/slurm/array.sh").contains("#SBATCH --mem=2G\n"));
    desk.queens("slurm --checkpoint run -- count 9").refuses("dominate 8 --count");
}

#[test]
fn what_cannot_work_is_refused_before_anything_is_written() {
    let desk = Desk::new();
    for (options, cause) in [
        (r#"'a"b' -- count 8"#, "double quote"),
        (r"$'a\nb' -- count 8", "control character"),
        ("run", "no saved settings"),
        ("run -- count 33", "0..32"),
        ("run -- list 8", "only `count`"),
        ("run -- dominate 8 --bounds", "--bounds"),
        ("run -- dominate 8 --witness set", "set: No such file"),
        ("run -- count --from - <<<'no board'", "standard input"),
        ("run -- count --from --unique", "--from"),
        ("run -- dominate 8 --certificate proof", "absolute"),
        ("run -- count 8 --threads 2", "--threads"),
        ("run -- count 16 --columns n,unique", "no column"),
        ("run -- count 16 --sequence A000170", "--format bfile"),
        ("run -- count 26 --memory 1M", "not even one"),
        ("run -- count 32 --split-depth 9", "depth"),
        ("run -- dominate 8 --show lines", "drawn boards"),
        ("run -- dominate 8,9 --certificate /absent/p", "one size"),
        ("run -- audit", "No such file"),
        ("run --sbatch --cluster=x -- count 8", "another cluster"),
        ("run --sbatch -Mother -- count 8", "another cluster"),
        ("run --sbatch '-H -vM other' -- count 8", "another cluster"),
        ("run --sbatch --dep=after:1 -- count 8", "itself"),
        ("run --sbatch -c64 --sbatch --mem-per-cpu=1M -- count 24", "--mem-per-cpu"),
        ("run --time '1; id' -- count 8", "time"),
        (r"run --sbatch $'--comment=x\nid' -- count 8", "control character"),
    ] {
        desk.sh(&format!("queens slurm --checkpoint {options}")).refuses(cause);
    }
    desk.sh("SBATCH_CLUSTERS=x queens slurm --checkpoint run --submit -- count 8")
        .refuses("SBATCH_CLUSTERS");
    assert_eq!(desk.sh("ls").succeeds(), "");
}

#[test]
fn a_missing_sbatch_is_a_failure_of_the_environment() {
    let line = "PATH=/absent \"$(command -v queens)\" slurm --checkpoint run --submit -- count 8";
    Desk::new().sh(line).fails(4, "sbatch");
}

#[test]
fn too_little_memory_is_refused_with_an_amount_that_fits() {
    let (desk, set_up) = (Desk::new(), "slurm --checkpoint run --cpus-per-task 16 --mem");
    let ran = desk.queens(&format!("{set_up} 500M -- count 26"));
    let enough: u64 =
        ran.err.split("--mem ").nth(1).unwrap().split('M').next().unwrap().parse().unwrap();
    ran.refuses("too little");
    desk.queens(&format!("{set_up} {} -- count 26", enough - 1)).refuses("too little");
    desk.queens(&format!("{set_up} {enough}M -- count 26")).succeeds();
    let task = format!(
        "count 26 -t 16 --memory {enough}MiB --checkpoint run --shard 0/16 --time-limit 0s"
    );
    desk.queens(&task).fails(3, "stopped");
}

#[test]
fn an_audit_has_scripts_of_its_own_and_a_wrong_result_is_not_called_the_result() {
    let desk = Desk::new();
    let tasks = "export SLURM_ARRAY_JOB_ID=1 SLURM_CPUS_ON_NODE=1
        tasks() { for i in 0 1; do SLURM_ARRAY_TASK_ID=$i bash $1/array.sh; done; bash $1/merge.sh; }
        queens slurm --checkpoint run --shards 2 -- count 12; tasks run/slurm
        queens slurm --checkpoint run -- audit run --sample 9; tasks run/slurm/audit";
    desk.sh(&format!("set -e; {tasks}")).succeeds();
    assert!(desk.read("run/result.json").contains("passed on 9 units"));
    let submit = |work: &str| {
        desk.sh(&format!(
            "PATH=/absent \"$(command -v queens)\" slurm --checkpoint run --submit {work}"
        ))
    };
    submit("-- audit --sample 9").fails(0, "every unit of the sample is confirmed");
    submit("-- audit --sample 30").fails(4, "sbatch");
    submit("").fails(0, "the result is in result.json");
    desk.sh("sed -i s/14200/14208/ run/result.json").succeeds();
    submit("").fails(4, "sbatch");
}

#[test]
fn memory_is_checked_for_the_cpus_that_a_task_will_get() {
    let desk = Desk::new();
    desk.write("sinfo", "#!/bin/sh\necho 192; echo 128\n");
    let advice = |options: &str| {
        let line = format!(
            "chmod +x sinfo; PATH=$PWD:$PATH queens slurm --checkpoint run --mem 1G {options} -- count 28"
        );
        let ran = desk.sh(&line);
        let message = ran.err.clone();
        ran.refuses("too little for a task of 128 CPUs");
        message
    };
    let by_cpus = advice("--cpus-per-task 128");
    for options in ["--sbatch --exclusive", "--sbatch --tres-per-task=gres/gpu:1,cpu=128"] {
        assert_eq!(advice(options), by_cpus);
    }
    let enough: u64 =
        by_cpus.split("--mem ").nth(1).unwrap().split('M').next().unwrap().parse().unwrap();
    let task =
        format!("count 28 -t 128 --memory {}MiB --checkpoint run --time-limit 0s", enough - 64);
    assert!(enough > 128 * 40, "{enough}");
    desk.queens(&task).fails(3, "stopped");
}

#[test]
fn one_way_of_asking_for_memory_replaces_another() {
    let desk = Desk::new();
    let asked = |options: &str| {
        desk.queens(&format!("slurm --checkpoint run {options} -- count 8")).succeeds();
        Vec::from_iter(
            desk.read("run/slurm/array.sh")
                .lines()
                .filter(|line| line.starts_with("#SBATCH --mem"))
                .map(str::to_owned),
        )
    };
    assert_eq!(asked("--mem 2G"), ["#SBATCH --mem=2G"]);
    assert_eq!(asked("--sbatch --mem-per-cpu=1G"), ["#SBATCH --mem-per-cpu=1G"]);
    assert_eq!(asked("--mem 3G"), ["#SBATCH --mem=3G"]);
    assert_eq!(asked("--time 5"), ["#SBATCH --mem=3G"]);
    assert_eq!(asked("--mem none"), [""; 0]);
    desk.queens("slurm --checkpoint run --mem 2G --sbatch --mem-per-cpu=1G").refuses("drop one");
}

#[test]
fn the_shards_suit_the_job_or_a_warning_says_that_they_do_not() {
    let set_up = |options: &str| {
        let desk = Desk::new();
        let ran = desk.queens(&format!("slurm --checkpoint run {options}"));
        let settings: serde_json::Value =
            serde_json::from_str(&desk.read("run/slurm/settings.json")).unwrap();
        (settings["shards"].as_u64().unwrap(), ran.err.contains("would have work for only"))
    };
    assert_eq!(set_up("-- count 12"), (1, false));
    assert_eq!(set_up("--cpus-per-task 16 -- count 30"), (1000, false));
    let (shards, is_starved) = set_up("--cpus-per-task 128 -- count 28");
    assert!((8..40).contains(&shards) && !is_starved, "{shards}");
    assert_eq!(set_up("--cpus-per-task 128 --shards 1000 -- count 23"), (1000, true));
    assert_eq!(set_up("--cpus-per-task 128 --shards 64 -- count 26"), (64, false));
    assert_eq!(set_up("--cpus-per-task 128 --shards 64 -- count 26 -m checkerboard"), (64, true));
}

#[test]
fn the_queue_is_asked_only_for_the_submitters_jobs() {
    let desk = Desk::new();
    desk.write("sbatch", "#!/bin/sh\necho 7\n");
    desk.write("squeue", "#!/bin/sh\necho \"$@\" >>asked\n");
    let submit = "queens slurm --checkpoint run --submit -- count 8";
    desk.sh(&format!("chmod +x sbatch squeue; PATH=$PWD:$PATH; {submit} && {submit}")).succeeds();
    let user = desk.sh("id -u").succeeds();
    assert_eq!(desk.read("asked").matches(&format!("--user={} ", user.trim())).count(), 1);
    assert_eq!(desk.read("asked").lines().count(), 1);
}
