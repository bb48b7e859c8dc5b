"""Find the separate groups of rows that are too small for a sample of the table to show."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree
from sklearn.utils import gen_batches

from fpnlib._types import Indices, Matrix
from fpnlib.clustering.basins import LEAP

THINNING = 6  # one row in so many is searched, so a cluster of 200 has about 33
LINKS = 16  # from each row; the 33 fall to this few three times in 10,000
WELL_SAMPLED = 60  # rows in the sample, with which a group needs no sample of its own
BATCH = 2048  # rows a query, so that Ctrl-C is heard between them


def find_parts(rows: Matrix, limit: int) -> list[Indices]:
    """Return the rows of each small island, after all the others, which `limit` rows can show."""
    if len(rows) <= limit:
        return [np.arange(len(rows))]
    # Copies would fill each other's lists of neighbours. One number a row is quick to sort.
    key = np.einsum("ij,j->i", rows, np.random.default_rng(0).random(rows.shape[1]))
    _, distinct, copy_of = np.unique(key, return_index=True, return_inverse=True)
    island = components(rows[distinct])[copy_of]
    size = np.bincount(island)[island]
    part = np.where((size > LINKS) & (size < WELL_SAMPLED * len(rows) / limit), island, -1)
    order = part.argsort(kind="stable")
    return np.split(order, np.flatnonzero(np.diff(part[order])) + 1)


def components(points: Matrix) -> Indices:
    """Return each row's connected component in the graph of nearest neighbours, less its leaps."""
    if len(points) <= LINKS:
        return np.arange(len(points))  # a few piles of copies, with nothing between them
    tree = KDTree(points, leafsize=2 * LINKS, balanced_tree=False)
    slack = min(points.shape[1] // 4, 3)  # in many columns an exact search would be quadratic
    distance = np.empty((len(points), LINKS + 1), np.float32)
    near = np.empty(distance.shape, np.int32)
    for batch in gen_batches(len(points), BATCH):
        rows = tree.indices[batch]  # neighbours together, which the processor's cache rewards
        distance[rows], near[rows] = tree.query(points[rows], LINKS + 1, eps=slack)
    linked = distance <= LEAP * distance[:, -1][near]
    starts = np.append(0, linked.sum(axis=1).cumsum()).astype(np.int32)
    graph = csr_array((np.ones(starts[-1]), near[linked], starts), shape=(len(points),) * 2)
    return np.asarray(connected_components(graph, directed=False)[1])
