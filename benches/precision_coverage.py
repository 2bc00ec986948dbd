"""Plots precision against coverage from `showwork eval --predictions FILE`, with a dot at the default threshold.

python benches/precision_coverage.py FILE docs/precision-coverage.png
"""

import itertools
import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

# The precision of fewer answers is mostly noise.
FEWEST = 20


def main(predictions: Path, picture: Path) -> None:
    sets: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for row in map(json.loads, predictions.read_text(encoding="utf-8").strip().split("\n")):
        sets[row["source"]].append({"confidence": 0, "status": None} | (row["reply"] or {}) | {"right": row["right"]})
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for name, rows in sets.items():
        rows.sort(key=lambda row: -row["confidence"])
        right = itertools.accumulate(row["right"] for row in rows)
        points = [(100 * count / len(rows), 100 * hits / count) for count, hits in enumerate(right, 1)]
        (line,) = axes.plot(*zip(*points[FEWEST - 1 :], strict=True), label=name)
        if solved := sum(row["status"] == "solved" for row in rows):
            axes.plot(*points[solved - 1], "o", color=line.get_color())
    axes.set(xlabel="Coverage, %", ylabel="Precision, %", xlim=(0, 100))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower left")
    figure.savefig(picture, dpi=100)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
