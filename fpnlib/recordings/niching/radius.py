"""How often DNINE, and a fixed radius, count a landscape's peaks rightly."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from fpnlib import _checks, verify
from fpnlib._types import Indices, Seed, Vector
from fpnlib.niching import DNINE, FPN, Landscape, deb_goldberg_radius, evolve
from fpnlib.niching.experiments import LANDSCAPES, natural_radius

GENERATIONS = 50
SPECK = 0.01  # a niche whose master has less than this fraction of the best fitness


def counted(master: Indices, fitness: Vector) -> list[int]:
    """Count the niches of two or more: all of them, and those that are not specks."""
    tops = fitness[np.bincount(master, minlength=len(master)) > 1]
    return [len(tops), int(np.sum(tops >= SPECK * fitness.max()))]


def count_niches(land: Landscape, size: int, radius: float, expand: bool, rng: Generator) -> Any:
    """Run FPN with DNINE from this radius, or else with it fixed, and count the last niches."""
    finder = DNINE(radius)
    method: dict[str, Any] = (
        {"sharing": FPN(), "niches": finder} if expand else {"sharing": FPN(radius)}
    )
    run = evolve(land, population_size=size, generations=GENERATIONS, seed=rng, **method)
    found = finder.find(land, run.population)
    return counted(found.master if expand else found.first_master, found.fitness)


def niche_counts(
    *, sizes: Mapping[str, int], factors: Sequence[float], runs: int, seed: Seed
) -> list[dict[str, Any]]:
    """Try multiples of the `natural_radius`, and Deb and Goldberg's estimate."""
    rng, rows = _checks.generator(seed), []
    for name, size in sizes.items():
        land = LANDSCAPES[name]
        peaks, natural = len(land.heights), natural_radius(land)
        cases = [(method, f * natural) for method in ("DNINE", "fixed") for f in factors]
        cases.append(("Deb and Goldberg", deb_goldberg_radius(land.bounds, peaks)))
        for method, radius in cases:
            one_run = partial(count_niches, land, size, radius, method == "DNINE")
            counts = verify.replicate(one_run, runs=runs, seed=rng)
            right, right_without_specks = (counts == peaks).sum(axis=0)
            rows.append(
                dict(
                    landscape=name,
                    method=method,
                    radius=radius,
                    mean=counts[:, 0].mean(),
                    right=right,
                    right_without_specks=right_without_specks,
                )
            )
    return rows
