"""Who is near whom, in memory that grows only linearly with the population."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import cdist

from fpnlib import _checks
from fpnlib._types import Indices, Matrix, Vector

Radius: TypeAlias = float | tuple[float, ...]
Kernel: TypeAlias = Callable[[Matrix, float], NDArray[Any]]

PAIRS_AT_ONCE = 2**14  # few enough to stay in the processor's cache
ROWS_AT_LEAST = 8  # SciPy works through several rows together


def checked_radius(radius: ArrayLike) -> Radius:
    """Return one positive number, or a tuple of one an axis."""
    if np.ndim(radius) == 0:
        return _checks.positive("radius", np.asarray(radius).item())
    return tuple(_checks.positive("radius", r) for r in _checks.vector("radius", radius))


def distances(these: Matrix, those: Matrix) -> Matrix:
    """Return the Euclidean distance from each of `these`, in rows, to each of `those`."""
    if these.shape[1] == 1:  # on a line, three times as fast as squares and roots
        difference: Matrix = these - those.T
        np.abs(difference, out=difference)
        return difference
    return cdist(these, those)


def unequal_bits(these: Matrix, those: Matrix) -> Matrix:
    """Return the Hamming distance from each of `these`, in rows, to each of `those`."""
    unequal: Matrix = these.sum(axis=1)[:, None] + those.sum(axis=1) - 2 * these @ those.T
    return unequal


DISTANCES = {"euclidean": distances, "hamming": unequal_bits}


def row_blocks(rows: int, columns: int) -> Iterator[slice]:
    """Cut a table's rows into blocks, so that it never has to exist all at once."""
    step = max(ROWS_AT_LEAST, PAIRS_AT_ONCE // columns)
    return (slice(first, first + step) for first in range(0, rows, step))


def made_round(positions: Matrix, radius: Radius) -> tuple[Matrix, float]:
    """Stretch the axes so that one radius serves them all."""
    if not isinstance(radius, tuple):
        return positions, radius
    if len(radius) != positions.shape[1]:
        raise ValueError(
            f"radius must be one number, or one for each of the {positions.shape[1]} axes, "
            f"not {radius}"
        )
    return positions * (max(radius) / np.array(radius)), max(radius)


def fittest_first(fitness: Vector) -> Indices:
    """Return the indices in order of falling fitness. Equals keep their order."""
    return (-fitness).argsort(kind="stable")


def lower_and_higher(fitness: Vector, one: Indices, other: Indices) -> tuple[Indices, Indices]:
    """Sort each pair of individuals by fitness. Of two equals, the earlier counts as higher."""
    swap = (fitness[one] > fitness[other]) | ((fitness[one] == fitness[other]) & (one < other))
    return np.where(swap, other, one), np.where(swap, one, other)


def place_in_group(groups: Indices, by: Vector) -> Indices:
    """Return each individual's place, from 0, when its group is sorted."""
    order = np.lexsort((by, groups))
    queue, place = groups[order], np.empty_like(order)
    place[order] = np.arange(len(queue)) - queue.searchsorted(queue)
    return place


def nearest_other(positions: Matrix, these: Indices, among: Indices) -> Indices:
    """Return, for each of `these` individuals, the nearest other one of the sorted `among`."""
    nearest, candidates = np.empty_like(these), positions.take(among, axis=0)
    for rows in row_blocks(len(these), len(among)):
        table = cdist(positions.take(these[rows], axis=0), candidates, "sqeuclidean")
        table[np.arange(len(table)), among.searchsorted(these[rows])] = np.inf
        nearest[rows] = among[table.argmin(axis=1)]
    return nearest


class WithinRadius:
    """Niches that overlap: each individual's own holds everyone less than a radius away."""

    def __init__(self, positions: Matrix, radius: Radius, distance: str = "euclidean") -> None:
        if distance == "hamming" and (positions != (positions == 1)).any():
            raise ValueError("Hamming distance compares bits, so positions must be rows of 0 and 1")
        self.positions, self.radius = made_round(positions, radius)
        self.distances = DISTANCES[distance]

    def sum(self, values: Vector, kernel: Kernel) -> Vector:
        """Return Σⱼ kernel(dᵢⱼ, radius) · valuesⱼ for each i. The sum includes j = i."""
        total = np.empty(len(values))
        for rows in row_blocks(len(values), len(values)):
            weights = kernel(self.distances(self.positions[rows], self.positions), self.radius)
            # einsum, unlike @, uses one thread, so its sums round alike for any number of jobs.
            np.einsum("ij,j->i", weights, values, out=total[rows])
        return total

    def masters(self, fitness: Vector) -> Indices:
        """Return each individual's master: the fittest unclaimed one claims all within reach."""
        master = np.empty(len(fitness), np.intp)
        waiting = fittest_first(fitness)
        while len(waiting):
            points = self.positions.take(waiting, axis=0)
            rows = next(row_blocks(len(waiting), len(waiting)))
            far = self.distances(points[rows], points) >= self.radius
            # One that is far from all the others is a master, and needs no turn in the loop.
            chosen = far.sum(axis=1, dtype=np.int32) == len(waiting) - 1
            unclaimed = np.ones(len(waiting), bool)
            unclaimed[rows] = ~chosen
            for candidate in np.flatnonzero(~chosen).tolist():
                if unclaimed[candidate]:
                    chosen[candidate] = True
                    unclaimed &= far[candidate]
            # Those still unclaimed get their true masters from a later block.
            master[waiting] = waiting[rows][chosen][far[chosen].argmin(axis=0)]
            waiting = waiting[unclaimed]
        return master


@dataclass(frozen=True)
class SameLabel:
    """Niches that divide the population: those with one label are at distance 0."""

    labels: Indices

    def sum(self, values: Vector, kernel: Kernel) -> Vector:
        """Return, for each individual, the sum of `values` over those with its label."""
        return np.asarray(np.bincount(self.labels, weights=values)[self.labels], np.float64)

    def masters(self, fitness: Vector) -> Indices:
        """Return, for each individual, the fittest with its label."""
        order = fittest_first(fitness)
        return order[np.unique(self.labels[order], return_index=True)[1]][self.labels]


Niches: TypeAlias = WithinRadius | SameLabel


def checked_labels(labels: ArrayLike | None, size: int) -> Indices:
    """Return labels of any kind as whole numbers from 0."""
    if labels is None or np.size(labels) != size:
        raise ValueError(
            f"without a radius, labels must name the niche of each of the {size} individuals; "
            "give a radius, such as FPN(radius=0.1), or that many labels"
        )
    flat = np.ravel(labels)
    return np.unique(flat).searchsorted(flat)
