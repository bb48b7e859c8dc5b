"""The optima found so far, kept distinct by valley tests."""

from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from fpnlib._types import Indices, Mask, Matrix, Vector
from fpnlib.niching.neighbours import lower_and_higher
from fpnlib.optima.objective import Objective

# Where to probe, as fractions of the way from the lower point to the higher. Uneven, so that
# they cannot all land on the peaks of a regular pattern, and some close, to see a shallow valley.
PROBES = (0.45, 0.01, 0.2, 0.72, 0.06)
NEIGHBOURS = 3
RESOLUTION = 1e-4  # of the box. Optima closer than this are one, whatever lies between them.


def nearest(tree: KDTree, points: Matrix, count: int) -> Indices:
    """Return a row for each point, with the indices of up to `count` nearest in the tree."""
    ranks = range(1, min(count, tree.n) + 1)
    return np.asarray(
        tree.query(points, ranks)[1] if ranks else np.empty((len(points), 0)), np.intp
    )


def no_valley(f: Objective, starts: Matrix, ends: Matrix, floor: Vector) -> Mask:
    """Return whether each line stays at or above its floor."""
    level = np.ones(len(starts), bool)
    for fraction in PROBES:  # only the lines that are still level get the next probe
        probes = starts[level] + fraction * (ends[level] - starts[level])  # W 3.26
        level[level] = f(probes) >= floor[level]  # W 3.27
    return level


class Tops(NamedTuple):
    points: Matrix
    heights: Vector
    slack: Vector  # how deep a dip may be there and yet be rounding


class Archive:
    """The confirmed optima, in the unit cube, and a tree that finds the nearest of them."""

    def __init__(self, axes: int) -> None:
        self.tops = Tops(np.empty((0, axes)), np.empty(0), np.empty(0))
        self.tree = KDTree(self.tops.points)

    def __len__(self) -> int:
        return len(self.tops.points)

    def unexplained(self, f: Objective, points: Matrix, heights: Vector) -> Mask:
        """Return whether each point is off the hills of the optima nearest to it."""
        tops, new = self.tops, np.ones(len(points), bool)
        for near in nearest(self.tree, points, NEIGHBOURS).T:
            i = np.flatnonzero(new & (heights <= tops.heights[near] + tops.slack[near]))
            floor = np.minimum(heights, tops.heights[near]) - tops.slack[near]
            new[i] = ~no_valley(f, points[i], tops.points[near[i]], floor[i])
        return new

    def add(self, f: Objective, new: Tops) -> None:
        """Add optima. Of two neighbours that no valley separates, only the higher stays."""
        tops = Tops(*map(np.concatenate, zip(self.tops, new, strict=True)))
        due, tree = np.arange(len(tops.points)) >= len(self), self.tree
        while due.any():
            points, heights, slack = tops
            near = nearest(tree := KDTree(points), points[due], NEIGHBOURS + 1)
            i, j = np.flatnonzero(due).repeat(near.shape[1]), near.ravel()
            i, j = i[i != j], j[i != j]
            low, high = lower_and_higher(heights, i, j)
            allowed = np.maximum(slack[i], slack[j])
            same = no_valley(f, points[low], points[high], heights[low] - allowed)
            same |= np.linalg.norm(points[low] - points[high], axis=1) < RESOLUTION
            slack[high[same]] = allowed[same]
            # One that has absorbed a neighbour has a new neighbour to meet.
            due = np.delete(np.isin(np.arange(len(points)), high[same]), low[same])
            tops = Tops(*(np.delete(each, low[same], axis=0) for each in tops))
        self.tops = tops  # only now, so that Ctrl-C leaves no duplicates
        self.tree = tree if tree.n == len(self) else KDTree(tops.points)
