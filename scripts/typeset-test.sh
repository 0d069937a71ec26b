#!/usr/bin/env bash
# Compiles tables and figures with pdflatex, checks the PDFs, and leaves them in a folder to look at.
#
#   apt-get install texlive-latex-recommended texlive-pictures poppler-utils librsvg2-bin
#   scripts/typeset-test.sh target/release/queens target/typeset
set -euo pipefail
queens=$(realpath "${1:?usage: $0 QUEENS-BINARY FOLDER}")
results=$(realpath "$(dirname "$0")/../results")
mkdir -p "${2:?usage: $0 QUEENS-BINARY FOLDER}"
cd "$2"

fail() {
    echo "typeset-test: $*" >&2
    exit 1
}

# compile NAME: nothing may stick out of a line, a page or a font.
compile() {
    pdflatex -halt-on-error -interaction=nonstopmode "$1" >"$1.out" 2>&1 || fail "$(tail -n 20 "$1.out")"
    ! grep -E 'Overfull|Float too large|Missing character' "$1.log" || fail "$1.pdf does not fit"
    pdftotext -layout "$1.pdf"
}

# article NAME FRAGMENT...: compiles them within the narrow margins of the plain class.
article() {
    {
        printf '%s\n' '\documentclass{article}\usepackage{booktabs,longtable,tikz}\begin{document}'
        printf '\\input{%s}\\par\\bigskip\n' "${@:2}"
        printf '%s\n' '\end{document}'
    } >"$1.tex"
    compile "$1"
}

# table NAME ARGUMENT...: sets it as a document and as a fragment, and finds each of its numbers on the
# line of its n.
table() {
    local document
    "$queens" table "${@:2}" --standalone -o "$1.tex"
    "$queens" table "${@:2}" -o "$1-fragment.tex"
    compile "$1"
    article "$1-article" "$1-fragment"
    "$queens" table "${@:2}" --format csv >"$1.csv"
    for document in "$1" "$1-article"; do
        awk 'NR == FNR { n = $1; gsub(/ /, ""); printed[n] = printed[n] $0; next }
            FNR > 1 {
                for (i = 1; i <= NF; i++)
                    if ($i ~ /^[0-9]+$/ && !index(printed[$1], $i)) { print "n = " $1 " lacks " $i; lost = 1 }
            }
            END { exit lost }' "$document.txt" FS=, "$1.csv" || fail "$document.pdf has lost rows"
    done
}

# shellcheck disable=SC2016
caption='Every special: \input{x} 100% $a_b^c$ #1 & ~ <|> [*], "γ(n) ≤ ⌈n/2⌉" --count, Erdős, «Ферзь»'
counts=("$results"/n-queens{,-large}.json)
table short "${counts[@]}" --sizes 4..16 --columns n,solutions,unique --caption "$caption" --label tab:counts
for typed in '“γ(n) ≤' --count; do grep -qF -- "$typed" short.txt || fail "the caption lacks $typed"; done
table long "$results"/domination-minima.json --cite A075458 --notation --columns n,queens,source \
    --raw-caption 'The values of $\gamma(n)$' --label tab:long
table witnesses "$results"/domination-minima.json --columns n,queens,witness
table survey "${counts[@]}" --cite A000170 --cite A002562 --columns n,solutions,unique,source --notation
joined=("${counts[@]}" "$results"/{rings-greedy,rings-knight,domination,independent-domination}.json)
table joined "${joined[@]}" --columns "$("$queens" table "${joined[@]}" | awk 'NR == 1 { $1 = $1; print }' OFS=,)"
table pair "$results"/{domination,independent-domination}.json --caption "Both kinds" \
    --columns "$(echo n {,independent-}domination.{queens,solutions,unique} | tr ' ' ,)"
table solvers "$results"/solvers.json --pivot method --columns n,solutions,wall_seconds,nodes
echo '{"problem": "domination-bounds", "n": 135, "at_least": 68, "at_most": 69}' >bounds.json
gamma=("$results"/domination-{minima,proofs}.json bounds.json --columns "n,value" --notation --caption "$caption")
"$queens" table "${gamma[@]}" --fold -o folded.tex
"$queens" table "${gamma[@]}" --across -o across.tex
"$queens" table "${gamma[@]}" --across 3 -o bands.tex
"$queens" table "$results"/domination-minima.json --columns n,witness --compact -o compact.tex
article journal folded across bands compact
[[ $(grep -ow 119 journal.txt | wc -l) -ge 4 ]] || fail "journal.pdf has lost rows"

"$queens" list 8 --unique -q --caption "$caption" --standalone -o sheet.tex
"$queens" list 11 --limit 1000 -q --show titles --caption "A thousand" --standalone -o thousand.tex
"$queens" draw "$results"/domination-minima.json --size 119 --show lines,coordinates,titles --standalone -o widest.tex
"$queens" draw --placement '1,1 60,60 30,90 100,17' --size 120 --show attacks,coordinates --standalone -o sparse.tex
"$queens" rings 16 --start center --explain -q --standalone -o steps.tex
for document in sheet thousand widest sparse steps; do compile "$document"; done
[[ $(grep -o '11 queens' thousand.txt | wc -l) == 1000 ]] || fail "thousand.pdf has lost boards"

"$queens" rings 8 --list --unique --limit 2 --show rings,order -q -o order.tex
"$queens" dominate 11 --show lines -q --caption "Five queens" --label fig:five -o lines.tex
"$queens" draw --placement '1,1 1,4 3,6 7,2' --size 8 --show attacks,coordinates,titles -o attacks.tex
"$queens" list 8 -q --format tikz -o all.tex
"$queens" rings 16 --by-start -q --format tikz -o map.tex
"$queens" list 7 --unique --classify -q -o classes.tex
article figures order lines attacks map classes all
article results "$results"/*.tex

"$queens" rings 10 --list --unique --limit 3 --show lines,rings,order,coordinates,titles -q \
    --caption "$caption" -o rings.svg
rsvg-convert rings.svg --output rings.png
echo "typeset-test: passed; the files are in $PWD"
