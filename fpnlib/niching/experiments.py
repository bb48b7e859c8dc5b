"""Single trials that the chapters, the claims and the recordings all repeat."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.spatial.distance import pdist

from fpnlib import _checks
from fpnlib._types import Matrix, Seed, Vector
from fpnlib.niching.coding import Real
from fpnlib.niching.crowding import Crowding, DeterministicCrowding, ProbabilisticCrowding
from fpnlib.niching.dnine import DNINE
from fpnlib.niching.functions import F_a, F_b, F_c, F_d, F_e, equal_peaks, sine_peaks
from fpnlib.niching.landscape import Landscape
from fpnlib.niching.run import Run, evolve
from fpnlib.niching.selection import roulette
from fpnlib.niching.sharing import FPN, TFS, Clearing

__all__ = ["natural_radius", "one_tall", "ridges", "rippled", "selection_only", "shared_run"]

LANDSCAPES = {land.name: land for land in (F_a, F_b, F_c, F_d, F_e)}
RULES = {"tfs": TFS, "fpn": FPN}

# The settings of `evolve` for each method, given a radius that suits the landscape.
METHODS: dict[str, Callable[[float], dict[str, Any]]] = {
    "no sharing": lambda radius: {},
    "TFS": lambda radius: {"sharing": TFS(radius)},
    "FPN": lambda radius: {"sharing": FPN(radius)},
    "FPN with DNINE": lambda radius: {"sharing": FPN(), "niches": DNINE(radius / 2)},
    "clearing": lambda radius: {"sharing": Clearing(radius)},
    "De Jong's crowding": lambda radius: {"replacement": Crowding()},
    "deterministic crowding": lambda radius: {"replacement": DeterministicCrowding()},
    "probabilistic crowding": lambda radius: {"replacement": ProbabilisticCrowding()},
}


def one_tall(ratio: float, *, peaks: int = 5) -> Landscape:
    """Return sine peaks of height 1, except that the first is `ratio` times as high.

    Examples
    --------
    >>> one_tall(10, peaks=3).heights
    array([10.,  1.,  1.])
    """
    others = _checks.whole("peaks", peaks, low=1) - 1
    return sine_peaks([_checks.positive("ratio", ratio)] + [1.0] * others)


def ridges() -> Landscape:
    """Return F_a drawn out into five long ridges across the unit square.

    Examples
    --------
    >>> ridges()([(0.1, 0.5), (0.1, 0.25), (0.2, 0.5)]).round(2)  # a top, along it, across it
    array([1. , 0.5, 0. ])
    """

    def function(x: Matrix) -> Vector:
        along: Vector = np.sin(np.pi * x[:, 1]) ** 2
        return along * equal_peaks(x)

    peaks = np.column_stack([F_a.known_peaks(), np.full(5, 0.5)])
    return Landscape(function, [(0, 1)] * 2, peaks=peaks, name="five ridges")


def rippled(depth: float) -> Landscape:
    """Return one broad hill on [0, 1], with 20 ripples that take up to `depth` of its height.

    Examples
    --------
    >>> rippled(0.1)([0.5, 0.525]).round(2)
    array([1.  , 0.89])
    """
    _checks.probability("depth", depth)

    def function(x: Matrix) -> Vector:
        hill: Vector = np.sin(np.pi * x[:, 0]) ** 2
        ripples: Vector = np.sin(20 * np.pi * x[:, 0]) ** 2
        return hill * (1 - depth * ripples)

    return Landscape(function, [(0, 1)], peaks=[0.5], name="a rippled hill")


def natural_radius(landscape: Landscape) -> float:
    """Return half the distance between the two nearest peaks: to two figures, or three if exact.

    Examples
    --------
    >>> natural_radius(one_tall(3))
    0.1
    """
    peaks = landscape.known_peaks()
    gap = pdist(peaks).min() if len(peaks) > 1 else np.linalg.norm(landscape.width)
    three_figures = float(f"{gap / 2:.3g}")
    return three_figures if abs(2 * three_figures / gap - 1) < 1e-9 else float(f"{gap / 2:.2g}")


def shared_run(
    landscape: Landscape, method: str, size: int, seed: Seed, *, offset: float = 0, **more: Any
) -> Run:
    """Run "tfs" or "fpn" with the `natural_radius`. The rest of the settings go to `evolve`.

    Examples
    --------
    >>> run = shared_run(one_tall(3, peaks=2), "tfs", 200, seed=0)
    >>> run.ga.sharing.radius, run.found()
    (0.25, array([ True,  True]))
    """
    _checks.choice("method", method, RULES)
    sharing = RULES[method](natural_radius(landscape), offset)
    return evolve(landscape, sharing=sharing, population_size=size, seed=seed, **more)


def selection_only(
    landscape: Landscape, method: str, size: int, seed: Seed, *, generations: int = 100
) -> Run:
    """Run the GA as the exact survival model assumes: roulette alone, started on every peak.

    Examples
    --------
    >>> run = selection_only(one_tall(4, peaks=2), "tfs", 200, seed=0)
    >>> run.counts(0)
    array([100, 100])
    >>> (run.counts(slice(1, None)).mean(axis=0) / 200).round(1)  # in proportion to the heights
    array([0.8, 0.2])
    """
    peaks = landscape.known_peaks()
    return shared_run(
        landscape,
        method,
        size,
        seed,
        start=peaks[np.arange(_checks.whole("size", size, low=1)) % len(peaks)],
        generations=generations,
        coding=Real(),
        selection=roulette,
        crossover_rate=0,
        mutation_rate=0,
    )
