#!/usr/bin/env bash
# Times queens beside any other command, in turns, and prints the best time of each and the ratio.
#
#   scripts/beside.sh [-r RUNS] 'count 17 --method bitwise --threads 1' './m-queens 17'
#
# The first argument goes to queens, and the second to bash. The last line that each prints is
# shown, so that the answers can be compared. QUEENS names the binary (default: the release build).
set -euo pipefail
export LC_ALL=C
runs=3
if [[ ${1:-} == -r ]]; then
    runs=${2:-} && shift 2
fi
if (($# != 2)) || [[ ! $runs =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 [-r RUNS] 'QUEENS ARGUMENTS' 'PEER COMMAND'" >&2
    exit 2
fi
read -ra arguments <<<"$1"
ours=("${QUEENS:-$(dirname "$0")/../target/release/queens}" "${arguments[@]}" --quiet)
theirs=(bash -c "$2")
declare -A best answer

# measure NAME COMMAND...
measure() {
    local start=${EPOCHREALTIME/./} micros
    answer[$1]=$("${@:2}" | tail -n 1)
    micros=$((${EPOCHREALTIME/./} - start))
    if ((micros < ${best[$1]:-micros + 1})); then best[$1]=$micros; fi
}

for ((run = 0; run < runs; run++)); do
    measure queens "${ours[@]}"
    measure peer "${theirs[@]}"
done
for name in queens peer; do
    printf '%-6s %10.3f s   %s\n' "$name" "${best[$name]}e-6" "${answer[$name]:0:70}"
done
awk -v ours="${best[queens]}" -v theirs="${best[peer]}" 'BEGIN { printf "ratio  %10.2f\n", theirs / ours }'
