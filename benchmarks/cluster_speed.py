"""FPNClustering's time beside MeanShift's, and its time and memory as the rows grow.

MeanShift is given a bandwidth, estimated from a sample outside the timing. Left to itself it would
compare every pair of rows.
"""

import tracemalloc

import numpy as np
from sklearn.cluster import HDBSCAN, MeanShift, estimate_bandwidth

from benchmarks.timing import machine, race
from fpnlib import FPNClustering
from fpnlib._types import Matrix
from fpnlib.clustering import datasets
from fpnlib.table import Table


def ours(points: Matrix) -> object:
    return lambda seed: FPNClustering(random_state=seed).fit(points)


def megabytes(points: Matrix) -> float:
    tracemalloc.start()
    ours(points)(0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return (peak + points.nbytes) / 1e6


def on_skin() -> None:
    points = datasets.skin(download=False).points
    bandwidth = estimate_bandwidth(points, n_samples=2500, random_state=0)
    shift = MeanShift(bandwidth=bandwidth, bin_seeding=True)
    tenfold = np.random.default_rng(0).normal(np.tile(points, (10, 1)), 0.3)
    jobs = {"MeanShift": lambda _: shift.fit(points), "ours": ours(points), "10×": ours(tenfold)}
    peer, once, more = race(jobs, rounds=3).values()
    print(f"Skin: MeanShift {peer:.2f} s, FPNClustering {once:.2f} s, ratio {peer / once:.1f}")
    print(f"Ten times the rows: {more:.2f} s, ratio {more / once:.1f}, {megabytes(tenfold):.0f} MB")


def main() -> None:
    rng, rows = np.random.default_rng(0), []
    for size, columns in [(200, 2), (4000, 2), (4000, 30), (30_000, 2)]:
        points = rng.normal(rng.uniform(0, 30, (8, columns))[rng.integers(8, size=size)])
        jobs = {"peer": lambda _, x=points: HDBSCAN(copy=True).fit(x), "ours": ours(points)}
        peer, seconds = race(jobs, rounds=3).values()
        rows.append([size, columns, peer, seconds, peer / seconds])
    header = ["rows", "columns", "HDBSCAN, s", "FPNClustering, s", "ratio"]
    print(Table(header, rows, title=machine("scikit-learn"), decimals=3))
    try:
        on_skin()
    except datasets.MissingDataError as absent:
        print(absent)
