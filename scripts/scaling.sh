#!/usr/bin/env bash
# Measures how a large count scales with the threads on this machine, in a few minutes.
#
#   scripts/scaling.sh [FOLDER [THREADS...]]
#
# It writes scaling.csv, scaling.md and scaling.svg to FOLDER (default: scaling). The threads default
# to 1, 2, 4 and so on, the physical cores, and all the CPUs. Each run computes real units of Q(25),
# spread evenly over that count and equally many for each thread. So every run takes about as long,
# and the speed-up is the ratio of their rates.
#
# QUEENS names the binary (default: the release build). SIZE and UNITS_A_THREAD change the work.
set -euo pipefail
export LC_ALL=C
queens=${QUEENS:-$(dirname "$0")/../target/release/queens}
folder=${1:-scaling} size=${SIZE:-25} units_a_thread=${UNITS_A_THREAD:-16}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# status RUN COLUMNS
status() { "$queens" status "$1" --format csv --columns "$2" | tail -n 1; }
# count RUN OPTION...
count() { "$queens" count "$size" --method row-groups --quiet --checkpoint "$1" "${@:2}"; }

count "$work/probe" --shard 0/1000000
IFS=, read -r units cores < <(status "$work/probe" units,cores)
all_threads=("${@:2}")
if ((${#all_threads[@]} == 0)); then
    cpus=$(nproc)
    mapfile -t all_threads < <({
        for ((threads = 1; threads < cpus; threads *= 2)); do echo "$threads"; done
        echo $((cores < cpus ? cores : cpus)) && echo "$cpus"
    } | sort -nu)
fi

for wanted in "${all_threads[@]}"; do
    shards=$((units / (wanted * units_a_thread)))
    shards=$((shards > 0 ? shards : 1))
    echo "scaling.sh: $wanted threads" >&2
    count "$work/$wanted" --shard "$((shards / 2))/$shards" --threads "$wanted"
    status "$work/$wanted" threads,done,wall_seconds
done >"$work/runs"

mkdir -p "$folder"
awk -F, 'NR == 1 { print "threads,units,wall_seconds,speedup,efficiency"; one = $2 / $3 / $1 }
    { printf "%d,%d,%.2f,%.2f,%.2f\n", $1, $2, $3, $2 / $3 / one, $2 / $3 / one / $1 }' \
    "$work/runs" >"$folder/scaling.csv"
{
    echo "Units of Q($size) on $(status "$work/probe" cpu), with $cores cores and $(status "$work/probe" simd):"
    echo
    sed 's/,/ | /g; s/.*/| & |/; 1a|--:|--:|--:|--:|--:|' "$folder/scaling.csv"
} | tee "$folder/scaling.md"

# Both axes are logarithmic, so perfect scaling is the dashed diagonal.
awk -F, 'NR > 1 { threads[NR] = $1; speedup[NR] = $4; if ($1 > most) most = $1 }
    function x(value) { return 60 + 320 * log(value) / log(most > 1 ? most : 2) }
    function y(value) { return 400 - x(value) }
    END {
        print "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 400 390\" font-family=\"sans-serif\" font-size=\"11\">"
        print "<rect width=\"400\" height=\"390\" fill=\"white\"/>"
        for (tick = 1; tick <= most; tick *= 2) {
            printf "<path d=\"M%.1f 20V340M60 %.1fH380\" stroke=\"#e4e4e4\"/>\n", x(tick), y(tick)
            printf "<text x=\"%.1f\" y=\"356\" text-anchor=\"middle\">%d</text>\n", x(tick), tick
            printf "<text x=\"52\" y=\"%.1f\" text-anchor=\"end\">%d</text>\n", y(tick) + 4, tick
        }
        print "<path d=\"M60 340L380 20\" stroke=\"#8a8a8a\" stroke-dasharray=\"4\"/>"
        for (row = 2; row <= NR; row++) {
            points = points sprintf("%.1f,%.1f ", x(threads[row]), y(speedup[row]))
            printf "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\" fill=\"#2b6cb0\"/>\n", x(threads[row]), y(speedup[row])
        }
        printf "<polyline points=\"%s\" fill=\"none\" stroke=\"#2b6cb0\"/>\n", points
        print "<text x=\"220\" y=\"378\" text-anchor=\"middle\">threads</text>"
        print "<text transform=\"translate(18 180) rotate(-90)\" text-anchor=\"middle\">speed-up</text></svg>"
    }' "$folder/scaling.csv" >"$folder/scaling.svg"
