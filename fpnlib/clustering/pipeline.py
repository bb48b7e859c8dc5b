"""Cluster a table in given units: islands, then basins, peaks and joins in each."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.spatial import KDTree
from sklearn.metrics import pairwise_distances_argmin
from sklearn.utils import gen_batches

from fpnlib._types import Indices, Matrix
from fpnlib.clustering.basins import find_basins
from fpnlib.clustering.density import Density
from fpnlib.clustering.islands import BATCH, find_parts
from fpnlib.clustering.peaks import alpha_for_neighbours, find_peaks
from fpnlib.clustering.rounding import where_coarse
from fpnlib.clustering.valleys import join

TREE_COLUMNS = 8  # in more, comparing every pair of rows is quicker than a k-d tree


class Settings(NamedTuple):
    margin: float
    generations: int
    limit: int


@dataclass(frozen=True, eq=False)
class Clustering:
    """The clustered points and their labels, the table's rows at the peaks and centres, and α."""

    points: Matrix
    labels: Indices
    peaks: Indices
    centres: Indices
    alpha: float

    def label(self, places: Matrix) -> Indices:
        """Return the cluster of the point nearest to each place."""
        batches = (places[batch] for batch in gen_batches(len(places), BATCH))
        if places.shape[1] > TREE_COLUMNS:
            nearest = [pairwise_distances_argmin(batch, self.points) for batch in batches]
        else:
            tree = KDTree(self.points, balanced_tree=False)
            nearest = [tree.query(batch)[1] for batch in batches]
        return np.take(self.labels, np.concatenate(nearest))


def cluster(rows: Matrix, dither: Matrix, settings: Settings, rng: Generator) -> Clustering:
    """Cluster the first `limit` rows of each part. If there are more, shuffle them beforehand."""
    main, *islands = (part[: settings.limit] for part in find_parts(rows + dither, settings.limit))
    whole = cluster_part(rows, dither, main, settings, rng)
    # Each island is one more chance of a false valley, as each place is in `by_chance`.
    stricter = settings._replace(margin=settings.margin + np.sqrt(np.log1p(len(islands))))
    found = [whole, *(cluster_part(rows, dither, part, stricter, rng) for part in islands)]
    first = np.cumsum([0] + [len(each.centres) for each in found[:-1]])
    return Clustering(
        np.vstack([each.points for each in found]),
        np.concatenate([each.labels + start for each, start in zip(found, first, strict=True)]),
        np.concatenate([each.peaks for each in found]),
        np.concatenate([each.centres for each in found]),
        whole.alpha,
    )


def cluster_part(
    rows: Matrix, dither: Matrix, part: Indices, settings: Settings, rng: Generator
) -> Clustering:
    """Cut these rows into basins, find each one's peak, and join those with no valley between."""
    points = where_coarse(rows[part], dither[part])
    basins, alpha = find_basins(points), alpha_for_neighbours(points, rng)
    peaks = find_peaks(Density(points, alpha), basins, settings.generations, rng)
    group = join(basins, peaks, settings.margin)

    centres = peaks[np.sort(np.unique(group[peaks], return_index=True)[1])]
    number = np.zeros(group.max() + 1, np.intp)
    number[group[centres]] = range(len(centres))
    source = part[basins.source]
    return Clustering(basins.points, number[group], source[peaks], source[centres], alpha)
