"""Single trials that the chapters, the claims and the recordings all repeat."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import pdist

from fpnlib import _checks
from fpnlib._types import Indices, Matrix, Seed, Vector
from fpnlib.niching.crowding import Crowding, DeterministicCrowding, ProbabilisticCrowding
from fpnlib.niching.dnine import DNINE
from fpnlib.niching.functions import F_a, F_b, F_c, F_d, F_e, equal_peaks, sine_peaks
from fpnlib.niching.ga import GA
from fpnlib.niching.landscape import Landscape
from fpnlib.niching.metrics import peak_ratio, peaks_found
from fpnlib.niching.population import Population
from fpnlib.niching.run import POPULATION_LIMIT, Run, evolve
from fpnlib.niching.selection import ordered_universal, roulette, stochastic_universal
from fpnlib.niching.sharing import FPN, TFS, Clearing

__all__ = ["natural_radius", "one_tall", "ridges", "rippled", "selection_only", "shared_run"]

LANDSCAPES = {land.name: land for land in (F_a, F_b, F_c, F_d, F_e)}
RULES = {"tfs": TFS, "fpn": FPN}
SPECK = 0.01  # a niche whose master has less than this fraction of the best fitness
STAIRS = 120  # runs in one estimate of a safe population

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
    others = _checks.whole("peaks", peaks, 1, POPULATION_LIMIT) - 1
    return sine_peaks([_checks.positive("ratio", ratio)] + [1.0] * others)


def long_peaks(x: Matrix) -> Vector:
    along: Vector = np.sin(np.pi * x[:, 1]) ** 2
    return along * equal_peaks(x)


def ridges() -> Landscape:
    """Return F_a drawn out into five long ridges across the unit square.

    Examples
    --------
    >>> ridges()([(0.1, 0.5), (0.1, 0.25), (0.2, 0.5)]).round(2)  # a top, along it, across it
    array([1. , 0.5, 0. ])
    """
    peaks = np.column_stack([F_a.known_peaks(), np.full(5, 0.5)])
    return Landscape(long_peaks, [(0, 1)] * 2, peaks=peaks, floor=0, name="five ridges")


def rippled_hill(depth: float, x: Matrix) -> Vector:
    hill: Vector = np.sin(np.pi * x[:, 0]) ** 2
    ripples: Vector = np.sin(20 * np.pi * x[:, 0]) ** 2
    return hill * (1 - depth * ripples)


def rippled(depth: float) -> Landscape:
    """Return one broad hill on [0, 1], with 20 ripples that take up to `depth` of its height.

    Examples
    --------
    >>> rippled(0.1)([0.5, 0.525]).round(2)
    array([1.  , 0.89])
    """
    function = partial(rippled_hill, _checks.probability("depth", depth))
    return Landscape(function, [(0, 1)], peaks=[0.5], floor=0, name="a rippled hill")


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


def left_to_right(population: Population, children: Population, *_: Any) -> Indices:
    """Replace everyone by the children in order of position, so that no niche is broken up."""
    return len(population) + children.positions[:, 0].argsort(kind="stable")


SAMPLERS: dict[str, dict[str, Any]] = {
    "roulette": {"selection": roulette},
    "shuffled": {"selection": stochastic_universal},
    "ordered": {"selection": ordered_universal, "replacement": left_to_right},
}


def selection_only(
    landscape: Landscape,
    method: str,
    size: int,
    seed: Seed,
    *,
    sampler: str = "roulette",
    random_start: bool = False,
    **put_back: Any,
) -> Run:
    """Run selection alone, from a start that is spread as evenly as can be over the summits.

    Parameters
    ----------
    sampler
        "roulette", as the exact survival model assumes, or universal sampling on a wheel that is
        "shuffled", as in the default GA, or "ordered" from left to right along the first axis.
    random_start
        Start anywhere, and not on the summits.
    **put_back
        Settings of `evolve`, such as ``generations``, ``crossover_rate`` or ``mutation_rate``.

    Examples
    --------
    >>> run = selection_only(one_tall(4, peaks=2), "tfs", 200, seed=0)
    >>> run.counts(0)
    array([100, 100])
    >>> (run.counts(slice(1, None)).mean(axis=0) / 200).round(1)  # in proportion to the heights
    array([0.8, 0.2])
    """
    _checks.choice("sampler", sampler, SAMPLERS)
    size, rng, peaks = (
        _checks.whole("size", size, 1, POPULATION_LIMIT),
        _checks.generator(seed),
        landscape.known_peaks(),
    )
    start = peaks[np.arange(size) % len(peaks)]
    if random_start:
        start = landscape.low + landscape.width * rng.random(start.shape)
    start = start[start[:, 0].argsort(kind="stable")]
    settings = {"crossover_rate": 0, "mutation_rate": 0, **SAMPLERS[sampler], **put_back}
    return shared_run(landscape, method, size, rng, start=start, **settings)


def last_generation(
    landscape: Landscape, method: str, size: int, seed: Seed, *, sampler: str = "", **more: Any
) -> Run:
    """Return the end of a `shared_run` or, if a sampler is named, of `selection_only`."""
    if sampler:
        return selection_only(landscape, method, size, seed, sampler=sampler, history=False, **more)
    return shared_run(landscape, method, size, seed, history=False, **more)


def keeps_every_peak(landscape: Landscape, method: str, size: int, seed: Seed, **more: Any) -> bool:
    """Return whether a run ends with every peak found."""
    return bool(last_generation(landscape, method, size, seed, **more).found().all())


def safe_size(landscape: Landscape, method: str, rng: Generator, **more: Any) -> float:
    """Estimate the population at which nine runs in ten keep every peak, by a staircase.

    A failure raises the logarithm of the size by nine steps and a success lowers it by one, so
    the walk settles where one run in ten fails. The steps shrink as it goes.
    """
    fewest = len(landscape.heights)
    size, tried = float(fewest), []
    for step in np.geomspace(0.08, 0.005, STAIRS):
        tried.append(math.ceil(size))
        kept = keeps_every_peak(landscape, method, tried[-1], rng, **more)
        size = max(fewest, size * math.exp(-step if kept else 9 * step))
    return float(np.mean(tried[STAIRS // 2 :]))


def discovery_curve(landscape: Landscape, method: str, size: int, seed: Seed, **more: Any) -> Any:
    """Return the number of peaks found in each generation of a `shared_run`."""
    return peaks_found(shared_run(landscape, method, size, seed, **more), slice(None))


def table_rows(name: str, rows: Iterable[tuple[int, str]], offset: float, rng: Generator) -> Any:
    """Return the final number on each peak, for each (size, method) of a published table."""
    land = LANDSCAPES[name]
    return [
        last_generation(land, method, size, rng, offset=offset).counts() for size, method in rows
    ]


def within_budget(name: str, method: str, size: int, budget: int, rng: Generator) -> list[float]:
    """Return peaks found, peak ratio and the share on peaks, for the last affordable generation."""
    land = LANDSCAPES[name]
    ga = GA(land, **METHODS[method](natural_radius(land)))
    last = ga.start(size, rng)
    while (following := ga.step(last, rng)).evaluations <= budget:
        last = following
    run = Run(ga, last, last.positions[None], last.fitness[None], has_history=False)
    return [peaks_found(run), peak_ratio(run), run.counts(level=0.8).sum() / size]


def count_niches(
    land: Landscape, size: int, radius: float, expand: bool, rng: Generator, **dnine: Any
) -> list[int]:
    """Run FPN with DNINE from this radius, or else with it fixed, and count the last niches.

    Return how many have two or more members, and how many of those are not specks.
    """
    finder = DNINE(radius, **dnine)
    method: dict[str, Any] = (
        {"sharing": FPN(), "niches": finder} if expand else {"sharing": FPN(radius)}
    )
    run = evolve(land, population_size=size, generations=50, seed=rng, **method)
    found = finder.find(land, run.population)
    master = found.master if expand else found.first_master
    tops = found.fitness[np.bincount(master, minlength=size) > 1]
    return [len(tops), int(np.sum(tops >= SPECK * found.fitness.max()))]
