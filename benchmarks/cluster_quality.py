"""The adjusted Rand index of FPNClustering and its peers, each with its default settings.

FPNLIB_SETS names a folder of public sets. book/reference/benchmarks.md says how to make it.
"""

import os
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from sklearn.cluster import HDBSCAN, KMeans, MeanShift
from sklearn.metrics import adjusted_rand_score

from benchmarks import shapes
from benchmarks.timing import machine
from fpnlib import FPNClustering
from fpnlib._types import Indices, Matrix
from fpnlib.table import Table

HEADER = ["set", "FPNClustering", "without its GA", "HDBSCAN", "MeanShift", "k-means, told k"]
SEEDS = range(200, 203)  # none of those on which the defaults were chosen


def scores(name: str, points: Matrix, labels: Indices) -> list[object]:
    def score(model: object) -> float:
        return adjusted_rand_score(labels, model.fit_predict(points))

    return [
        name,
        np.mean([score(FPNClustering(random_state=seed)) for seed in SEEDS]),
        np.mean([score(FPNClustering(generations=0, random_state=seed)) for seed in SEEDS]),
        score(HDBSCAN(copy=True)),
        score(MeanShift(bin_seeding=points.shape[1] <= 3)),  # in more, its bins are all empty
        score(KMeans(len(set(labels)), n_init=10, random_state=0)),
    ]


def report(title: str, sets: Iterable[tuple[str, Matrix, Indices]]) -> None:
    rows = Parallel(-1)(delayed(scores)(*each) for each in sets)
    print(Table(HEADER, [*rows, ["mean", *np.mean([row[1:] for row in rows], 0)]], title=title))


def main() -> None:
    print(machine("scikit-learn"))
    if folder := os.environ.get("FPNLIB_SETS"):
        paths = sorted(Path(folder).glob("*.csv"))
        if not paths:
            raise SystemExit(f"FPNLIB_SETS is {folder}, which holds no .csv files")
        tables = {path.stem: np.loadtxt(path, delimiter=",", skiprows=1) for path in paths}
        report("Public sets", ((name, t[:, :-1], t[:, -1]) for name, t in tables.items()))
    else:
        print("Set FPNLIB_SETS to score the public sets too: see book/reference/benchmarks.md")
    report("Generated sets", shapes.generated(SEEDS[0]))
    report("Real tables", shapes.measured())
