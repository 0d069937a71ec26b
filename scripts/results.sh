#!/usr/bin/env bash
# Regenerates results/: computes JSON tables, then makes Markdown, LaTeX and b-files from them.
#
#   scripts/results.sh            the quick tables, in about two minutes on two cores
#   scripts/results.sh PART...    any of: quick, large, estimates, timings, typeset
#
# QUEENS names the binary to use (default: a release build of this tree).
set -euo pipefail
cd "$(dirname "$0")/.."
if [[ -z ${QUEENS:-} ]]; then
    cargo build --release --locked
    QUEENS=${CARGO_TARGET_DIR:-target}/release/queens
fi

# compute NAME ARGUMENT...: a table is replaced only once all its rows are known.
compute() {
    "$QUEENS" "${@:2}" --format json --output "results/$1.partial"
    mv "results/$1.partial" "results/$1.json"
}

quick() {
    compute n-queens count 0..21 --unique
    compute rings-greedy rings 2..32:2 --rule greedy
    compute rings-knight rings 2..32:2 --rule knight
    compute independent-domination dominate 1..22 --count
    compute domination dominate 1..19 --count --attacking
}

# About half an hour on two cores. The counts resume if they are stopped.
large() {
    compute n-queens-large count 22..23 --unique --checkpoint target/results-checkpoint
    compute domination-large dominate 20..25 --count --attacking
    compute independent-domination-large dominate 23..32 --count
}

estimates() {
    compute estimates count 24..28 --estimate --threads 1
}

timings() {
    # The briefest runs are repeated, since a page fault can double them.
    compute brief compare 8..13 --threads 1 --repeat 5
    compute longer compare 14..20 --threads 1
    "$QUEENS" table results/{brief,longer}.json --by n,method --output results/methods.json
    rm results/{brief,longer}.json
    python3 scripts/plot.py results/methods.json docs/images/methods.svg
}

# table NAME CAPTION ARGUMENT...
table() {
    local extension
    for extension in md tex; do
        "$QUEENS" table "${@:3}" --caption "$2" --label "tab:$1" --output "results/$1.$extension"
    done
}

typeset_all() {
    local independent=(results/independent-domination{,-large}.json) attacking=(results/domination{,-large}.json)
    local rule sequence
    table n-queens "Solutions of the n-queens problem, and their symmetry classes" \
        results/n-queens{,-large}.json
    table estimates "Estimated cost of larger counts, on one thread" results/estimates.json
    table methods "Seconds for each method, on one thread" results/methods.json \
        --by n,method --columns n,method,solutions,wall_seconds
    table independent-domination "Minimum dominating sets of non-attacking queens" "${independent[@]}"
    table domination "Minimum dominating sets of queens that may attack each other" "${attacking[@]}"
    for rule in greedy knight; do
        table "rings-$rule" "The ring search by the $rule rule; a length is an upper bound" \
            "results/rings-$rule.json"
    done
    for sequence in 075324 002568 002567 002564 002563; do
        "$QUEENS" table "${independent[@]}" "${attacking[@]}" \
            --format bfile --sequence "A$sequence" --output "results/b$sequence.txt"
    done
}

(($#)) || set -- quick typeset
for part in "$@"; do
    case $part in
    quick | large | estimates | timings) "$part" ;;
    typeset) typeset_all ;;
    *) echo "results.sh: $part is no part: use quick, large, estimates, timings or typeset" >&2 && exit 2 ;;
    esac
done
