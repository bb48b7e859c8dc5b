"""Find units in which no column drowns the others, and judge whether they show more."""

import numpy as np
from numpy.random import Generator
from scipy.stats import entropy
from sklearn.metrics import mutual_info_score
from sklearn.neighbors import NearestNeighbors

from fpnlib._types import Indices, Matrix, Vector
from fpnlib.clustering.density import sample
from fpnlib.clustering.rounding import FEWEST_LEVELS

COMPARABLE = 3  # columns whose spreads differ by less hide little from each other
TAILS = 0.01, 0.99  # quantiles beyond which a wild value adds no more to a spread
ROWS_COMPARED, NEIGHBOURS, ROUNDS = 600, 20, 6
NARROWEST = 0.1  # a column's local spread over the widest's, in standard deviations
WORTH = 1 / 3  # what new units must reveal, as a share of the information that they lose


def local_spreads(rows: Matrix, rng: Generator) -> Vector | None:
    """Return how much neighbouring rows differ in each column, or None if the units are alike.

    A standard deviation includes the distance between clusters, so dividing by it shrinks the very
    columns that part them. It is only the first guess at who is a neighbour.
    A category has no spread to compare, and gets an infinite one.
    """
    clipped = rows.clip(*np.quantile(rows, TAILS, axis=0))
    measured = np.array([len(np.unique(column)) >= FEWEST_LEVELS for column in clipped.T])
    if len(rows) <= NEIGHBOURS or not measured.any():
        return None
    deviation = clipped[:, measured].std(axis=0)
    if not 0 < COMPARABLE * deviation.min() < deviation.max():
        return None
    standard = sample(clipped[:, measured], ROWS_COMPARED, rng) / deviation
    local = np.ones(len(deviation))
    for _ in range(ROUNDS):
        index = NearestNeighbors(n_neighbors=NEIGHBOURS).fit(standard / local)
        near = index.kneighbors(return_distance=False)
        local = np.sqrt(np.mean((standard[near] - standard[:, None]) ** 2, axis=(0, 1)))
        local = np.maximum(local / (local.max() or 1), NARROWEST)
    spreads = np.full(rows.shape[1], np.inf)
    spreads[measured] = local * deviation
    return spreads


def reveals_more(new: Indices, old: Indices) -> bool:
    """Return whether the new labels part rows that the old ones mix, by conditional entropy.

    The old need not be fewer. Where one column drowns the rest, its own bumps pass for clusters.
    """
    shared = mutual_info_score(new, old)
    revealed, lost = (entropy(np.bincount(labels)) - shared for labels in (new, old))
    return bool(revealed > WORTH * lost + 1e-9)
