"""Who becomes a parent, and who mates with whom."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from fpnlib import _checks
from fpnlib._types import Indices, Vector

Selection: TypeAlias = Callable[[Vector, int, Generator], Indices]
Mating: TypeAlias = Callable[[Indices, Generator], Indices]

DRAWS_AT_ONCE = 2**20  # 8 MiB of indices; also the largest tournament


def random_groups(among: int, count: int, size: int, rng: Generator) -> Iterator[Indices]:
    """Draw `count` groups of `size` individuals, a row a group, in blocks that bound the memory."""
    rows = DRAWS_AT_ONCE // size
    for left in range(count, 0, -rows):
        yield rng.integers(among, size=(min(left, rows), size))


def wheel(fitness: Vector) -> Vector:
    """Return where each slice of a wheel ends: slices in proportion to fitness, 1 in all."""
    worst, best = fitness[fitness.argmin()], fitness[fitness.argmax()]
    if worst < 0:
        raise ValueError(
            f"selection in proportion to fitness cannot take {worst:g}; shift the "
            "function so that its lowest value is 0, or use selection=Tournament()"
        )
    edges: Vector = (fitness / best if best > 0 else np.ones_like(fitness)).cumsum()
    edges /= edges[-1]
    return edges


def spin_once(fitness: Vector, count: int, rng: Generator) -> Indices:
    """Return the slices under `count` evenly spaced pointers, after one spin of the wheel."""
    pointers = (np.arange(1.0, count + 1) - rng.random()) / count
    return wheel(fitness).searchsorted(pointers)


def roulette(fitness: ArrayLike, count: int, rng: Generator) -> Indices:
    """Spin the wheel once for each of `count` parents, and return their indices.

    Examples
    --------
    >>> roulette([0, 2, 0], 3, np.random.default_rng(0))
    array([1, 1, 1])
    """
    edges = wheel(_checks.vector("fitness", fitness))
    return edges.searchsorted(rng.random(count), side="right")


def stochastic_universal(fitness: ArrayLike, count: int, rng: Generator) -> Indices:
    """Spin once a wheel with `count` evenly spaced pointers.

    Each individual expects as many copies as under `roulette`, and gets that number rounded up
    or down. The slices are shuffled, so that the population's order means nothing. A niche's
    members are then scattered round the wheel, and all of them may be rounded down.

    Examples
    --------
    >>> np.bincount(stochastic_universal([3, 1], 8, np.random.default_rng(0)))
    array([6, 2])
    """
    fitness = _checks.vector("fitness", fitness)
    order = rng.permutation(len(fitness))
    return order[spin_once(fitness[order], count, rng)]


def ordered_universal(fitness: ArrayLike, count: int, rng: Generator) -> Indices:
    """Sample as `stochastic_universal` does, with the slices in the population's order.

    Any unbroken stretch of individuals then gets its expected copies, rounded up or down.

    Examples
    --------
    >>> ordered_universal([1, 1, 2], 4, np.random.default_rng(0))
    array([0, 1, 2, 2])
    """
    return spin_once(_checks.vector("fitness", fitness), count, rng)


@dataclass(frozen=True)
class Tournament:
    """Make each parent the fittest of `size` individuals drawn at random, with replacement.

    Only the ranking matters, so fitness may be negative. The equilibria in `theory` assume
    proportional selection: with tournaments, shared niches overshoot and oscillate.

    Examples
    --------
    >>> Tournament(size=50)([-3, -1], 2, np.random.default_rng(0))
    array([1, 1])
    """

    size: int = 2

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", _checks.whole("size", self.size, 1, DRAWS_AT_ONCE))

    def __call__(self, fitness: ArrayLike, count: int, rng: Generator) -> Indices:
        fitness = _checks.vector("fitness", fitness)
        winners, done = np.empty(count, np.intp), 0
        for rivals in random_groups(len(fitness), count, self.size, rng):
            best = fitness[rivals].argmax(axis=1)
            winners[done : done + len(rivals)] = rivals[np.arange(len(rivals)), best]
            done += len(rivals)
        return winners


def everyone(fitness: ArrayLike, count: int, rng: Generator) -> Indices:
    """Make everyone a parent once, leaving all the selecting to the replacement."""
    return np.arange(count)


def at_random(labels: Indices, rng: Generator) -> Indices:
    """Pair the parents whatever their niches, one pair a row. An odd one out stays single.

    Examples
    --------
    >>> pairs = at_random(np.array([7, 7, 3, 3]), np.random.default_rng(0))
    >>> len(pairs), sorted(pairs.ravel().tolist())  # each parent is in one pair
    (2, [0, 1, 2, 3])
    """
    return rng.permutation(len(labels))[: len(labels) // 2 * 2].reshape(-1, 2)


def within_niches(labels: Indices, rng: Generator) -> Indices:
    """Pair parents only with others of their niche. Each niche's odd one out stays single.

    Examples
    --------
    >>> np.sort(within_niches(np.array([7, 3, 7]), np.random.default_rng(0)))
    array([[0, 2]])
    """
    order = np.lexsort((rng.random(len(labels)), labels))
    queue = np.asarray(labels)[order]
    place_in_niche = np.arange(len(queue)) - queue.searchsorted(queue)
    second = np.flatnonzero(place_in_niche % 2)
    return np.column_stack([order[second - 1], order[second]])
