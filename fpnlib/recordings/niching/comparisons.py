"""The methods side by side: the tables and figures of Workineh (2013, section 6.1), and ours."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from fpnlib import _checks, niching, verify
from fpnlib._types import Seed, Vector
from fpnlib.niching.experiments import (
    LANDSCAPES,
    METHODS,
    RULES,
    discovery_curve,
    table_rows,
    within_budget,
)

OFFSETS = (0, 1)  # 0 is the printed equations, and 1 fits the printed tables

# Tables 6.1 (F_b) and 6.2 (F_c) as published: mean individuals on each peak, over 20 runs.
PUBLISHED_TABLES: dict[str, dict[tuple[int, str], list[float]]] = {
    "F_b": {
        (30, "tfs"): [10, 9.7, 7.1, 3, 0],
        (30, "fpn"): [7.3, 6.8, 6.7, 5.3, 3.6],
        (50, "tfs"): [15.9, 14.4, 10.9, 5.7, 2],
        (50, "fpn"): [11, 10.9, 10.4, 9.7, 7.3],
        (80, "tfs"): [24.6, 23.1, 17, 10.3, 4.6],
        (80, "fpn"): [18, 16, 16, 15, 15],
    },
    "F_c": {
        (30, "tfs"): [29.8, 0.2, 0, 0, 0],
        (30, "fpn"): [7.9, 6.9, 6.3, 5.5, 3],
        (50, "tfs"): [47.1, 2, 0.7, 0.1, 0],
        (50, "fpn"): [12.1, 10.7, 9.7, 9.3, 7.5],
        (100, "tfs"): [88, 5.7, 4.5, 1.4, 0.2],
        (100, "fpn"): [21.6, 20.6, 20, 19.9, 17.1],
        (150, "tfs"): [128.4, 9.8, 7, 3.5, 1.3],
        (150, "fpn"): [31.9, 31.5, 30.5, 28.9, 26.9],
    },
}


def summary(samples: Any) -> dict[str, Any]:
    mean, error = niching.mean_and_error(samples)
    return {"mean": mean.round(3), "error": error.round(3)}


def tables(*, runs: int, seed: Seed) -> list[dict[str, Any]]:
    """Make Tables 6.1 and 6.2 again, for each offset."""
    rng, made = _checks.generator(seed), []
    for name, offset in product(PUBLISHED_TABLES, OFFSETS):
        one_run = partial(table_rows, name, PUBLISHED_TABLES[name], offset)
        counts = verify.replicate(one_run, runs=runs, seed=rng)
        made.append({"landscape": name, "offset": offset, **summary(counts)})
    return made


def table_errors(table: Mapping[str, Any]) -> Vector:
    """Return how far each entry of one of `tables` is from the published one."""
    published = list(PUBLISHED_TABLES[table["landscape"]].values())
    errors: Vector = np.abs(np.subtract(table["mean"], published))
    return errors


def discovery(*, sizes: Mapping[str, list[int]], runs: int, seed: Seed) -> list[dict[str, Any]]:
    """Count the peaks found in each generation, as Figures 6.1 to 6.5 do, with offsets 0 and 1."""
    rng, curves = _checks.generator(seed), []
    for name in sizes:
        for size, method, offset in product(sizes[name], RULES, OFFSETS):
            one_run = partial(discovery_curve, LANDSCAPES[name], method, size, offset=offset)
            case = dict(landscape=name, size=size, method=method, offset=offset)
            curves.append(case | summary(verify.replicate(one_run, runs=runs, seed=rng)))
    return curves


def methods(
    *, landscapes: Sequence[str], size: int, budget: int, runs: int, seed: Seed
) -> dict[str, dict[str, Any]]:
    """Give every method the same number of evaluations: {method: {landscape: summary}}."""
    rng = _checks.generator(seed)

    def measured(name: str, method: str) -> dict[str, Any]:
        one_run = partial(within_budget, name, method, size, budget)
        return summary(verify.replicate(one_run, runs=runs, seed=rng))

    return {method: {name: measured(name, method) for name in landscapes} for method in METHODS}
