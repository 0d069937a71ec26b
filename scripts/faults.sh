#!/usr/bin/env bash
# Tests "the right total or none". Counts, refutations and audits go through random kills, signals,
# races, cut files and full disks. Any wrong total fails, and so does a run that cannot be finished.
#
#   scripts/faults.sh QUEENS-BINARY [ROUNDS [SEED]]      by default 100 rounds, with seed 1
#
# The seed fixes every choice, though not where in a process a signal lands. After a failure the
# folder is kept, with a log of the round.
set -euo pipefail
queens=$(realpath "${1:?usage: $0 QUEENS-BINARY [ROUNDS [SEED]]}")
rounds=${2:-100} seed=${3:-1}
work=$(mktemp -d)
cd "$work"

# Each takes some tenths of a second, which is the range of the signals' delays.
SEARCHES=("count 18 --unique" "count 17 --method row-groups"
    "count 13..14 --method bitwise" "dominate 15 --attacking --queens 8"
    "dominate 14 --count" "dominate 14 --attacking" "dominate 26 --attacking --queens 13")
STEPS=10

fail() {
    tail -n 30 log >&2
    echo "faults: seed $seed, round $round, \`$search\`: $*; see $work" >&2
    exit 1
}

# pick WORD...: sets `picked`. A subshell would not advance the random numbers.
pick() {
    shift $((RANDOM % $#))
    picked=$1
}

# Keeps of some JSON rows what every run must agree on.
results() { grep -oE '"(n|queens|exists|solutions|unique)":[^,}]*' | paste -sd' '; }

# suffer ARGUMENT...: runs a command into some fault.
suffer() {
    local blocks=unlimited delay=0.$((RANDOM % 2))$((RANDOM % 10))$((RANDOM % 10)) threads=$((1 + RANDOM % 3))
    local status=0 twin=
    pick KILL KILL TERM INT HUP USR1 full full race none
    echo "$picked after $delay: $*" >>log
    [[ $picked != full ]] || blocks=$((RANDOM % 8))
    [[ $picked != race ]] || { "$queens" "$@" >/dev/null 2>&1 & twin=$!; }
    (
        ulimit -f "$blocks"
        [[ $picked == [A-Z]* ]] || exec "$queens" "$@" --threads "$threads"
        exec timeout --foreground --preserve-status --signal "$picked" "${delay}1" \
            env --default-signal "$queens" "$@" --threads "$threads"
    ) 2>&1 | cat >said || status=$?
    [[ -z $twin ]] || wait "$twin" || true
    cat said >>log
    ! grep -q 'is recorded as' said || is_forged=found
    ((status <= 4)) || [[ $picked == [A-Z]* && $(kill -l "$status") == "$picked" ]] || fail "status $status"
    [[ $is_forged == hidden ]] || ! grep -q MISMATCH said || fail "a wrong total was printed"
}

# Cuts, changes or deletes one of the run's files. Nothing deletes a finding, since nothing could tell.
damage() {
    local files size
    mapfile -t files < <(find run -mindepth 2 -type f -size +0 2>/dev/null | sort)
    ((${#files[@]})) || return 0
    pick "${files[@]}"
    local file=$picked
    size=$(((RANDOM << 15 | RANDOM) % $(stat -c %s "$file")))
    pick cut cut change delete
    echo "$picked $file at $size" >>log
    case $picked in
    cut) truncate -s "$size" "$file" ;;
    change) printf 7 | dd of="$file" bs=1 seek="$size" conv=notrunc status=none ;;
    delete) [[ $file == *.audit ]] || rm "$file" ;;
    esac
}

# Gives a record of a count another value and a checksum to match, as a fault in a CPU would.
forge() {
    local file line text words
    file=$(grep -ls '^unit ' run/n-queens-*/*.journal | head -n 1) || return 0
    line=$(grep -am1 '^unit ' "$file")
    read -ra words <<<"$line"
    text="unit ${words[1]} $((words[2] + 24)) ${words[3]}"
    # The trailer of gzip has the same CRC-32 as a journal.
    sed -i "s/^$line\$/$text $(printf %s "$text" | gzip | tail -c 8 | od -An -N4 -tx4 | tr -d ' ')/" "$file"
    echo "forged $text in $file" >>log
    is_forged=hidden
}

# Whatever passes for a result is the true one. Only an audit can know of a forged record.
check() {
    local rows status=0
    [[ $is_forged != hidden ]] || return 0
    if rows=$("$queens" table run/result.json --format json 2>/dev/null); then
        [[ $(results <<<"$rows") == "$truth" ]] || fail "result.json holds $rows"
    fi
    rows=$("$queens" merge run --format json 2>said) || status=$?
    ((status <= 3)) || fail "merge ended with status $status: $(<said)"
    if ((status == 0)) || [[ $rows ]]; then
        [[ $(results <<<"$rows") == "$truth" ]] || fail "merge gave $rows"
    fi
}

# Does as the messages say until the search ends.
finish() {
    local rows _
    for _ in {1..20}; do
        if rows=$("$queens" "${command[@]}" --format json 2>said); then
            [[ $(results <<<"$rows") == "$truth" ]] || fail "the run gave $rows"
            return
        fi
        cat said >>log
        if grep -q -- --settle said; then
            "$queens" audit run --settle >>log 2>&1 || true
        else
            grep -oE 'run/[^ :]*\.(journal|witness)' <(tail -n 1 said) | xargs -r rm
        fi
    done
    fail "it cannot be finished"
}

declare -A truths
for ((round = 1; round <= rounds; round++)); do
    RANDOM=$((seed * 100000 + round))
    search=${SEARCHES[round % ${#SEARCHES[@]}]} is_forged=no
    read -ra command <<<"$search"
    truths[$search]=${truths[$search]:-$("$queens" "${command[@]}" --quiet --format json | results)}
    truth=${truths[$search]} shards=$((2 + RANDOM % 4))
    command+=(--checkpoint run)
    rm -rf run log
    for ((step = 0; step < STEPS; step++)); do
        pick whole shard shard shard audit audit-shard merge damage damage
        case $picked in
        whole) suffer "${command[@]}" ;;
        shard) suffer "${command[@]}" --shard $((RANDOM % shards))/$shards ;;
        audit) suffer audit run --sample 40 --seed $RANDOM ;;
        audit-shard) suffer audit run --sample all --shard $((RANDOM % shards))/$shards ;;
        merge) suffer merge run --output run/result.json ;;
        damage) damage ;;
        esac
        check
    done
    finish
    "$queens" merge run --output run/result.json 2>>log || fail "the finished run does not merge"
    check

    forge
    for ((step = 0; step < STEPS; step++)); do
        [[ $is_forged == hidden ]] || break
        suffer audit run --sample all
    done
    [[ $is_forged == found ]] || continue
    check
    suffer audit run --settle
    check
    damage
    check
    finish
done
rm -rf "$work"
echo "faults: $rounds rounds with seed $seed gave no wrong total"
