"""How large a population keeps every peak."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from fpnlib import _checks, niching, verify
from fpnlib._types import Seed
from fpnlib.niching.experiments import RULES, keeps_every_peak, last_generation, one_tall

SELECTIONS = {"universal": niching.stochastic_universal, "roulette": niching.roulette}
LADDER = tuple(round(10 * 2 ** (rung / 3)) for rung in range(-4, 25))  # 4 to 2,560


def survivors(
    method: str,
    ratio: float,
    size: int,
    *,
    runs: int,
    seed: Seed,
    peaks: int = 5,
    selection: str = "universal",
) -> int:
    """Count the runs of the default GA that end with every peak of `one_tall(ratio)` found."""
    _checks.choice("selection", selection, SELECTIONS)
    hills = one_tall(ratio, peaks=peaks)
    one_run = partial(keeps_every_peak, hills, method, size, selection=SELECTIONS[selection])
    return int(verify.replicate(one_run, runs=runs, seed=seed).sum())


def survival(
    *, ratios: Sequence[float], runs: int, seed: Seed, sizes: Sequence[int] = LADDER, **model: Any
) -> list[dict[str, Any]]:
    """For each method and ratio, raise N until 98% of runs keep every peak, two sizes in a row."""
    rng, curves = _checks.generator(seed), []
    for method in RULES:
        for ratio in ratios:
            kept: list[int] = []
            for size in sizes:
                kept.append(survivors(method, ratio, size, runs=runs, seed=rng, **model))
                if len(kept) > 1 and min(kept[-2:]) >= 0.98 * runs:
                    break
            tried = list(sizes[: len(kept)])
            curves.append(dict(method=method, ratio=ratio, sizes=tried, kept=kept, runs=runs))
    return curves


def safe_sizes(curves: list[dict[str, Any]], method: str) -> tuple[list[float], verify.Estimate]:
    """Return the ratios of a `survival` sweep, and the population at which 90% of runs keep all."""
    _checks.choice("method", method, RULES)
    mine = [curve for curve in curves if curve["method"] == method]
    found = [verify.threshold(c["sizes"], c["kept"], runs=c["runs"]) for c in mine]
    columns = np.array([(size.value, size.low, size.high) for size in found]).T
    return [curve["ratio"] for curve in mine], verify.Estimate(*columns)


def selection_survival(
    *, ratio: float, sizes: dict[str, list[int]], generations: int, runs: int, seed: Seed
) -> dict[str, list[int]]:
    """For each method and size, count the runs of selection alone that keep every peak."""
    hills, rng = one_tall(ratio), _checks.generator(seed)

    def kept(method: str, size: int) -> int:
        model: dict[str, Any] = {"sampler": "roulette", "generations": generations}
        one_run = partial(keeps_every_peak, hills, method, size, **model)
        return int(verify.replicate(one_run, runs=runs, seed=rng).sum())

    return {method: [kept(method, size) for size in sizes[method]] for method in sizes}


def occupancy(
    *, cases: Mapping[str, dict[str, Any]], sizes: Sequence[int], runs: int, seed: Seed
) -> dict[str, dict[str, list[int]]]:
    """Count, for each size, the runs of FPN on F_a that end with every peak occupied, and found.

    Each case is a set of changes to `selection_only`.
    """
    rng, made = _checks.generator(seed), {}

    def one_run(size: int, settings: dict[str, Any], rng: Generator) -> list[bool]:
        run = last_generation(niching.F_a, "fpn", size, rng, **settings)
        return [bool(run.counts().all()), bool(run.found().all())]

    for name, settings in cases.items():
        ends = [verify.replicate(partial(one_run, n, settings), runs=runs, seed=rng) for n in sizes]
        occupied, found = np.sum(ends, axis=1).T.tolist()
        made[name] = {"occupied": occupied, "found": found}
    return made
