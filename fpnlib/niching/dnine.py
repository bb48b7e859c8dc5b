"""Dynamic niche identification with niche expansion (Workineh 2013, section 3.6, Appendix A)."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from fpnlib import _checks
from fpnlib._types import Indices, Matrix, Seed, Vector
from fpnlib.niching.landscape import Landscape, checked_landscape
from fpnlib.niching.neighbours import (
    Radius,
    WithinRadius,
    checked_radius,
    distances,
    fittest_first,
    lower_and_higher,
    nearest_other,
    row_blocks,
)
from fpnlib.niching.niches_found import NichesFound, ValleyTests

Evaluate = Callable[[Matrix], Vector]


@dataclass(frozen=True)
class DNINE:
    """Find niches by grouping within a small radius, then merging groups that no valley separates.

    Use it alone through `find`, or in place of a fixed radius:
    ``evolve(landscape, sharing=FPN(), niches=DNINE(0.02))``.

    Parameters
    ----------
    radius
        The starting radius: one number, or one an axis. It must be less than the distance
        between peaks, and may be much less, at the price of more valley tests.
    probes
        How many evenly spaced points a valley test evaluates.
    gamma
        A probe below this fraction of the lower master's fitness shows a valley. 1 is W 3.27.
        A pair, such as the published ``(0.8, 1)``, draws it afresh for each test (W 3.28).
    second_looks
        Appendix A tests a master only against the nearest other. If that one is across a valley,
        two niches on one peak never meet. So we then test each niche against this many of the
        nearest fitter masters as well. 0 is the published method.

    Examples
    --------
    >>> from fpnlib.niching import F_a
    >>> DNINE(radius=0.02).find(F_a, [0.07, 0.1, 0.14, 0.27, 0.3]).labels
    array([0, 0, 0, 1, 1])
    """

    radius: Radius
    _: KW_ONLY
    probes: int = 5
    gamma: float | tuple[float, float] = 1.0
    second_looks: int = 3

    def __post_init__(self) -> None:
        object.__setattr__(self, "radius", checked_radius(self.radius))
        object.__setattr__(self, "probes", _checks.whole("probes", self.probes, 1, 1000))
        looks = _checks.whole("second_looks", self.second_looks, low=0)
        object.__setattr__(self, "second_looks", looks)
        ends = [_checks.probability("gamma", end) for end in np.ravel(self.gamma).tolist()]
        if len(ends) not in (1, 2) or ends != sorted(ends):
            raise ValueError(f"gamma must be a number or a pair (low, high), not {self.gamma}")
        object.__setattr__(self, "gamma", ends[0] if len(ends) == 1 else tuple(ends))

    def find(self, landscape: Landscape, positions: ArrayLike, *, seed: Seed = None) -> NichesFound:
        """Return the niches of any population, with a trace of the valley tests."""
        positions = checked_landscape(landscape).inside("positions", positions)
        rng = _checks.generator(seed)
        return self._identify(landscape(positions), positions, landscape.evaluate, rng)

    def __call__(
        self, fitness: Vector, positions: Matrix, evaluate: Evaluate, rng: Generator
    ) -> Indices:
        """Return each individual's master as its label. This is the GA's niche finder."""
        return self._identify(fitness, positions, evaluate, rng).master

    def _identify(
        self, fitness: Vector, positions: Matrix, evaluate: Evaluate, rng: Generator
    ) -> NichesFound:
        near = WithinRadius(positions, self.radius)
        first_master = near.masters(fitness)
        master, trace = first_master.copy(), []

        def merge(one: Indices, other: Indices) -> bool:
            tests = self._test(one, other, fitness, positions, evaluate, rng)
            trace.append(tests)
            # The lower master joins the higher, so one in a valley cannot bridge two peaks.
            master[tests.lower[tests.merged]] = tests.higher[tests.merged]
            return bool(tests.merged.any())

        expand_to_nearest(near.positions, master, merge)
        while self.second_looks:
            pairs = fitter_neighbours(near.positions, fitness, settled(master), self.second_looks)
            for tests in trace:
                pairs -= set(zip(tests.lower.tolist(), tests.higher.tolist(), strict=True))
            if not pairs or not merge(*np.array(sorted(pairs)).T):
                break
        return NichesFound(positions, fitness, first_master, settled(master), trace)

    def _test(
        self,
        one: Indices,
        other: Indices,
        fitness: Vector,
        positions: Matrix,
        evaluate: Evaluate,
        rng: Generator,
    ) -> ValleyTests:
        """Probe the line between each pair of masters for a valley."""
        lower, higher = lower_and_higher(fitness, one, other)
        start, end = positions[lower, None], positions[higher, None]
        k = np.arange(1.0, self.probes + 1)[:, None] / (self.probes + 1)
        probes = start + k * (end - start)  # W 3.26
        found = evaluate(probes.reshape(-1, positions.shape[1])).reshape(len(one), -1)
        gamma = rng.uniform(*self.gamma, len(one)) if isinstance(self.gamma, tuple) else self.gamma
        floor = fitness[lower] - (1 - gamma) * abs(fitness[lower])  # γ·f, for either sign of f
        merged = found.min(axis=1) >= floor  # W 3.28
        return ValleyTests(lower, higher, probes, found, floor, merged)


def expand_to_nearest(
    positions: Matrix, master: Indices, merge: Callable[[Indices, Indices], bool]
) -> None:
    """Offer each master to the nearest other, until none has a nearest that it has not met."""
    masters = due = np.flatnonzero(master == np.arange(len(master)))
    neighbour = np.full(len(master), -1)
    while len(due) and len(masters) > 1:
        nearest = nearest_other(positions, due, masters)  # W 3.25
        met_before = neighbour[nearest] == due
        neighbour[due] = nearest
        new = ~met_before & ((neighbour[nearest] != due) | (due < nearest))  # each pair once
        if not new.any() or not merge(due[new], nearest[new]):
            return
        masters = masters[master[masters] == masters]
        due = masters[master[neighbour[masters]] != neighbour[masters]]  # its neighbour has gone


def settled(master: Indices) -> Indices:
    """Follow each chain of merges to its end."""
    while (master != (further := master[master])).any():
        master = further
    return master


def fitter_neighbours(
    positions: Matrix, fitness: Vector, master: Indices, count: int
) -> set[tuple[int, int]]:
    """Pair the master of each niche of two or more with the `count` nearest fitter masters."""
    sizes = np.bincount(master)
    ranked = np.flatnonzero(sizes)
    ranked = ranked[fittest_first(fitness[ranked])]
    leaders, pairs = np.flatnonzero(sizes[ranked] > 1), set()
    for rows in row_blocks(len(leaders), len(ranked)):
        table = distances(positions[ranked[leaders[rows]]], positions[ranked])
        for rank, row in zip(leaders[rows].tolist(), table, strict=True):
            nearest = ranked[row[:rank].argsort()[:count]].tolist()
            pairs |= {(int(ranked[rank]), other) for other in nearest}
    return pairs


def deb_goldberg_radius(bounds: ArrayLike, peaks: int) -> float:
    """Return the radius of `peaks` equal balls with the volume of the ball around the bounds.

    It is the baseline for `DNINE`: it needs the number of peaks, and takes them to be evenly
    spread. Workineh (2013, section 2.3) credits the estimate to Deb and Goldberg (1989).

    Examples
    --------
    >>> deb_goldberg_radius([(0, 1)], peaks=5)
    0.1
    """
    width = np.diff(_checks.bounds(bounds))
    return float(np.linalg.norm(width) / 2 / _checks.whole("peaks", peaks, 1) ** (1 / len(width)))
