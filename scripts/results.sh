#!/usr/bin/env bash
# Regenerates results/: computes JSON tables, then makes Markdown, LaTeX and b-files from them.
#
#   scripts/results.sh             the quick tables, in about two minutes on two cores
#   scripts/results.sh PART...     any of: quick, large, rows, minima, sets, proofs, bounds, meet,
#                                  rectangles, estimates, timings, studies, typeset
#   scripts/results.sh KIND=N,N    some sizes of `minima`, `sets` or `proofs`, or further ones. KIND is
#                                  attacking or independent, alone or with -sets or -proofs; or total
#                                  or total-sets; or rectangles, for the boards with N rows
#
# The minima and sets resume from journals in the target folder. QUEENS and CHECKER name the programs
# to use, as for scripts/certify.sh.
set -euo pipefail
cd "$(dirname "$0")/.."
target=${CARGO_TARGET_DIR:-target}
if [[ -z ${QUEENS:-} ]]; then
    cargo build --release --locked
    # Code that was compiled before it was committed keeps its label until it is compiled again.
    if [[ $("$target/release/queens" --version) == *-modified* ]]; then
        touch build.rs && cargo build --release --locked
    fi
    QUEENS=$target/release/queens
fi
journals=$target/results-journals
LARGEST=128

# compute NAME ARGUMENT...: a table is replaced only once all its rows are known.
compute() {
    "$QUEENS" "${@:2}" --format json --output "results/$1.partial"
    mv "results/$1.partial" "results/$1.json"
}

# sizes_in NAME
sizes_in() {
    "$QUEENS" table "results/$1.json" --format csv --columns n | tail -n +2
}

# enter NAME FILE: puts a row into a table. One that is there already must agree.
enter() {
    [[ -e results/$1.json ]] || cp "$2" "results/$1.json"
    "$QUEENS" table "$2" "results/$1.json" --format json --output "results/$1.partial"
    mv "results/$1.partial" "results/$1.json"
}

# certify NAME BOARD OPTION...: proves a minimum, and records what the checker said and what that took.
# The minimum itself is entered only if its table lacks it.
certify() {
    local run=$journals/$1-proof-$2
    export QUEENS CHECKER=${CHECKER:-$(scripts/verified.sh | tail -n 1)}
    RECORD=$run scripts/certify.sh "${@:2}"
    if "$QUEENS" table "results/$1-minima.json" --sizes "$2" &>/dev/null; then
        "$QUEENS" table "$run/proof.json" "results/$1-minima.json" >/dev/null
    else
        enter "$1-minima" "$run/minimum.json"
    fi
    enter "$1-proofs" "$run/proof.json"
}

# certify_rectangles M...: the boards with M rows and up to M columns, under both rules.
certify_rectangles() {
    local m n
    for m in "$@"; do
        for ((n = 1; n <= m; n++)); do
            certify rectangular-domination "${m}x$n" --attacking
            certify rectangular-independent-domination "${m}x$n"
        done
    done
}

# settle KIND N...: computes and audits each size, or certifies it, and enters it at once.
settle() {
    local n name options run audited=100
    case $1 in
    attacking) name=domination-minima options=(--attacking) ;;
    independent) name=independent-domination-minima options=() ;;
    attacking-sets) name=domination-large options=(--attacking --count) ;;
    independent-sets) name=independent-domination-large options=(--count) ;;
    total) name=total-domination-minima options=(--total) audited=10 ;;
    total-sets) name=total-domination options=(--total --count) audited=5 ;;
    rectangles) certify_rectangles "${@:2}"; return ;;
    attacking-proofs) name=domination options=(--attacking) ;;
    independent-proofs) name=independent-domination options=() ;;
    *) echo "results.sh: $1 is no kind: see the top of this script" >&2 && exit 2 ;;
    esac
    for n in "${@:2}"; do
        if [[ $1 == *-proofs ]]; then
            certify "$name" "$n" "${options[@]}"
            continue
        fi
        # The two minima of a board share a folder, so that they share their refutations.
        if [[ $1 == *-sets ]]; then run=$journals/$1-$n; else run=$journals/$n; fi
        mkdir -p "$run"
        "$QUEENS" dominate "$n" "${options[@]}" --checkpoint "$run" --output "$run/row.json"
        "$QUEENS" audit "$run" --sample "$audited" >/dev/null
        enter "$name" "$run/row.json"
    done
}

quick() {
    compute n-queens count 0..21 --unique
    compute rings-greedy rings 2..32:2 --rule greedy
    compute rings-knight rings 2..32:2 --rule knight
    compute independent-domination dominate 1..22 --count
    compute domination dominate 1..19 --count --attacking
}

large() {
    compute n-queens-large count 22..24 --unique --method checkerboard --checkpoint "$journals/n-queens"
    compute n-queens-row-groups count 23,25 --unique --method row-groups --checkpoint "$journals/row-groups"
}

rows() {
    compute first-row count 1..20 --by-first-row
}

# again KIND NAME: every size that a table has.
again() {
    local sizes
    mapfile -t sizes < <(sizes_in "$2")
    settle "$1" "${sizes[@]}"
}

minima() {
    again attacking domination-minima
    again independent independent-domination-minima
    again total total-domination-minima
}

sets() {
    again attacking-sets domination-large
    again independent-sets independent-domination-large
    again total-sets total-domination
}

proofs() {
    again attacking-proofs domination-proofs
    again independent-proofs independent-domination-proofs
}

rectangles() {
    local sizes
    mapfile -t sizes < <(sizes_in rectangular-domination-minima | sort -nu)
    certify_rectangles "${sizes[@]}"
}

# The sizes that have no minimum yet.
bounds() {
    local name left attacking=(--attacking)
    for name in domination independent-domination; do
        left=$(seq $LARGEST | grep -vxFf <(sizes_in "$name-minima") | paste -sd,) || true
        rm -f "results/$name-bounds".*
        [[ -z $left ]] || compute "$name-bounds" dominate "$left" --bounds "${attacking[@]}"
        attacking=()
    done
}

# No fewer non-attacking queens dominate than attacking ones, so a bound that meets that minimum is a
# minimum too. Then drops the bounds of all sizes that have one.
meet() {
    local n queens name row=$journals/met.json
    mkdir -p "$journals"
    while IFS=, read -r n queens; do
        grep -s "\"n\":$n,.*\"at_most\":$queens," results/independent-domination-bounds.json |
            sed 's/-bounds"/"/; s/"at_least":[0-9]*,"at_most"/"queens"/; s/,$//; s/.*/[&]/' >"$row" || continue
        enter independent-domination-minima "$row"
    done < <("$QUEENS" table results/domination-minima.json --format csv --columns n,queens | tail -n +2)
    for name in domination independent-domination; do
        [[ -e results/$name-bounds.json ]] || continue
        grep '"n":' "results/$name-bounds.json" | grep -vFf <(sizes_in "$name-minima" | sed 's/.*/"n":&,/') |
            sed 's/,$//' | paste -sd, | sed 's/.*/[&]/' >"$row" || true
        rm "results/$name-bounds".*
        ! grep -q '"n":' "$row" || "$QUEENS" table "$row" --output "results/$name-bounds.json"
    done
}

estimates() {
    compute estimates count 24..32 --estimate --threads 1
}

timings() {
    # The briefest runs are repeated, since a page fault can double them.
    compute brief compare 8..13 --threads 1 --repeat 5
    compute longer compare 14..20 --threads 1
    "$QUEENS" table results/{brief,longer}.json --by n,method --output results/methods.json
    rm results/{brief,longer}.json
    python3 scripts/plot.py results/methods.json docs/images/methods.svg
}

# The tables and figures of the two studies that the project began from.
studies() {
    local extension
    compute solvers compare 8..12 --method backtracking,branch-and-bound,bitwise --no-mirror --threads 1
    compute rings-starts rings 8 --by-start
    for extension in svg tex; do
        "$QUEENS" rings 8 --start center --rule knight --explain --output "results/rings-steps.$extension"
        "$QUEENS" rings 8 --by-start --format "${extension/tex/tikz}" --output "results/rings-map.$extension"
        "$QUEENS" rings 8 --start center --list --unique --show rings,order --per-row 3 \
            --output "results/rings-classes.$extension"
    done
}

# table NAME CAPTION ARGUMENT...
table() {
    local extension
    for extension in md tex; do
        "$QUEENS" table "${@:3}" --caption "$2" --label "tab:$1" --output "results/$1.$extension"
    done
}

# bfile NUMBER FILE...: the terms up to the first gap, since a b-file has none.
bfile() {
    local file last results=()
    for file in "${@:2}"; do results+=(--results "$file"); done
    last=$("$QUEENS" table "${@:2}" --format csv --columns n | awk 'NR - 1 == $1 { last = $1 } END { print last }')
    "$QUEENS" verify "A$1" --sizes "1..$last" "${results[@]}" --quiet --format bfile --output "results/b$1.txt"
}

# afile NUMBER NAME
afile() {
    "$QUEENS" table "results/$2-minima.json" --output "results/a$1.txt"
}

typeset_all() {
    local independent=(results/independent-domination{,-large}.json) attacking=(results/domination{,-large}.json)
    local name queens rule sequence known
    mapfile -t known < <(ls results/{,independent-}domination-{minima,proofs,bounds}.json 2>/dev/null)
    table n-queens "Solutions of the n-queens problem, and their symmetry classes" \
        results/n-queens{,-large,-row-groups}.json
    table estimates "Estimated cost of larger counts, on one thread" results/estimates.json
    table methods "Seconds for each method, on one thread" results/methods.json \
        --by n,method --columns n,method,solutions,wall_seconds
    table solvers "The classic solvers on one thread, without the mirror" results/solvers.json \
        --pivot method --columns n,solutions,wall_seconds,working_bytes,bitwise.nodes=nodes
    table first-row "Solutions by the column of the first row's queen" results/first-row.json
    table rings-starts "The ring search from each class of cells of the 8 by 8 board" results/rings-starts.json \
        --by start --columns start,cells,control,length,basic,solutions,unique
    table independent-domination "Minimum dominating sets of non-attacking queens" "${independent[@]}"
    table domination "Minimum dominating sets of queens that may attack each other" "${attacking[@]}"
    for name in domination independent-domination; do
        queens="non-attacking queens"
        [[ $name != domination ]] || queens="queens that may attack each other"
        table "$name-minima" "The fewest $queens that dominate the board, and what each proof took" \
            "results/$name"-{minima,proofs}.json --notation \
            --columns "n,value,proof_bytes=proof,proving_seconds=proving,checking_seconds=checking"
        table "rectangular-$name" "The fewest $queens that dominate the board of m rows and n columns" \
            "results/rectangular-$name"-{minima,proofs}.json --pivot --columns m,queens
    done
    table domination-numbers "The domination number and the independent domination number" \
        "${known[@]}" \
        --columns n,domination.value,independent-domination.value --notation --fold 4
    table total-domination-minima "The total domination number" results/total-domination-minima.json \
        --columns n,queens --notation --across
    table total-domination "Minimum total dominating sets" results/total-domination.json
    for rule in greedy knight; do
        table "rings-$rule" "The ring search by the $rule rule; a length is an upper bound" \
            "results/rings-$rule.json"
    done
    "$QUEENS" table results/first-row.json --output results/b059963.txt
    bfile 075458 results/domination-minima.json
    bfile 075324 results/independent-domination-minima.json
    for sequence in 002568 002567; do bfile $sequence "${independent[@]}"; done
    for sequence in 002564 002563; do bfile $sequence "${attacking[@]}"; done
    for sequence in 002566 002565; do bfile $sequence results/total-domination.json; done
    "$QUEENS" table results/total-domination-minima.json --output results/b303003.txt
    "$QUEENS" table results/rectangular-domination-minima.json --output results/b274138.txt
    "$QUEENS" table results/rectangular-independent-domination-minima.json --output results/b299029.txt
    afile 075458 domination
    afile 075324 independent-domination
    afile 303003 total-domination
    afile 274138 rectangular-domination
    afile 299029 rectangular-independent-domination
}

(($#)) || set -- quick studies typeset
for part in "$@"; do
    case $part in
    quick | large | rows | minima | sets | proofs | bounds | meet | rectangles | estimates | timings | studies) "$part" ;;
    *=*) IFS=, read -ra sizes <<<"${part#*=}" && settle "${part%%=*}" "${sizes[@]}" ;;
    typeset) typeset_all ;;
    *) echo "results.sh: $part is no part: see the top of this script" >&2 && exit 2 ;;
    esac
done
