#!/usr/bin/env python3
"""Plots time against n for each method, from the JSON of `queens compare` or `queens count`.

    scripts/plot.py results/methods.json docs/images/methods.svg

The extension of the second file picks its format. This needs matplotlib.
"""

import argparse
import json
from collections import defaultdict

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

# Markers differ as well as colours, for print in grey.
STYLES = [("o", "#8a8a8a"), ("s", "#c8553d"), ("^", "#d99a1e"), ("D", "#2b6cb0"), ("v", "#2f855a")]


def read_series(path):
    """The fastest time for each n, by method and thread count."""
    series = defaultdict(dict)
    with open(path, encoding="utf-8-sig") as file:
        for row in json.load(file):
            times = series[str(row["method"]), int(row["threads"])]
            n, seconds = int(row["n"]), float(row["wall_seconds"])
            times[n] = min(seconds, times.get(n, seconds))
    if not series:
        raise ValueError("it holds no row")
    return series


def plot(series):
    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    several = len({threads for _, threads in series}) > 1
    for i, ((method, threads), times) in enumerate(series.items()):
        marker, colour = STYLES[i % len(STYLES)]
        label = f"{method}, {threads} threads" if several else method
        axes.semilogy(*zip(*sorted(times.items())), marker=marker, color=colour, ms=4, label=label)
    axes.set(xlabel="board size $n$", ylabel="seconds")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(color="#e4e4e4")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right")
    return figure


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("timings", help="JSON from queens compare")
    parser.add_argument("image", help="the file to write: .svg, .pdf or .png")
    arguments = parser.parse_args()
    # A fixed salt and no date make the same data give the same file.
    matplotlib.rcParams["svg.hashsalt"] = "queens"
    metadata = {"Date": None} if arguments.image.endswith(".svg") else None
    try:
        plot(read_series(arguments.timings)).savefig(arguments.image, metadata=metadata)
    except (OSError, ValueError, KeyError, TypeError) as error:
        parser.error(f"cannot plot {arguments.timings}: {error!r}")


if __name__ == "__main__":
    main()
