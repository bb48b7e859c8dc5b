"""The long experiments of Part IV. With smaller settings, the same functions run live."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.random import Generator

from fpnlib import _checks, dcga, verify
from fpnlib._types import Seed
from fpnlib.recordings.storage import only_match
from fpnlib.verify.estimates import around

SETTLED = 40  # recovery is measured from this generation on, after the paper's warm-up
MEASURES = ("best", "decoded")
VARIANTS: dict[str, dict[str, Any]] = {
    "ecGA": {"method": "ecga"},
    "restart": {"method": "restart"},
    "dcGA": {"method": "dcga"},
    "dcGA, kept partition": {"method": "dcga", "keep_partition": True},
    "Schem1": {"method": "schem1"},
    "Schem2": {"method": "schem2"},
    "Schem1, as printed": {"method": "schem1", "schema_fitness": "printed"},
    "Schem2, as printed": {"method": "schem2", "schema_fitness": "printed"},
}


def problem_of(problem: str, length: int, cycle: int, reading: str) -> dcga.Traps:
    _checks.choice("problem", problem, ("modified", "switching"))
    if problem == "modified":
        return dcga.modified_trap(length // 4, cycle=cycle, reading=reading)
    return dcga.switching_trap(length, cycle=cycle, reading=reading)


def interval(samples: Any) -> list[Any]:
    """Return the mean and the half-width of its 95% interval."""
    mean = verify.estimate(samples)
    return [np.round(mean.value, 2), np.round(mean.high - mean.value, 2)]


def as_estimate(recorded: Sequence[Any], scale: Any = 1) -> verify.Estimate:
    """Turn a recorded mean and half-width back into an estimate, divided by `scale`."""
    return around(*np.array(recorded) / scale)


def tracking(
    variant: str,
    *,
    runs: int,
    seed: Seed,
    problem: str = "modified",
    length: int = 80,
    cycle: int = 10,
    reading: str = "V",
    generations: int = 100,
) -> dict[str, Any]:
    """Follow a changing optimum. Return the mean curves and recovery times, on both measures."""
    _checks.choice("variant", variant, VARIANTS)
    traps = problem_of(problem, length, cycle, reading)

    def one_run(rng: Generator) -> dict[str, Any]:
        settings = {"cycle": cycle, "generations": generations, **VARIANTS[variant]}
        run = dcga.evolve(traps, length, seed=rng, progress=False, **settings)
        found: dict[str, Any] = {"evaluations": float(run.evaluations)}
        for measure, curve in zip(MEASURES, (run.best_fitness, run.decoded_fitness), strict=True):
            times = dcga.recovery(curve, traps, after=min(SETTLED, generations // 2))
            found |= {measure: curve, f"{measure} recovery": times.mean()}
            found[f"{measure} unsolved"] = np.mean(times == cycle)
        return found

    results = verify.replicate(one_run, runs=runs, seed=seed)
    case = dict(variant=variant, problem=problem, length=length, cycle=cycle, reading=reading)
    return case | {name: interval([result[name] for result in results]) for name in results[0]}


def trackings(*, cases: Sequence[dict[str, Any]], runs: int, seed: Seed) -> list[dict[str, Any]]:
    rng = _checks.generator(seed)
    return [tracking(runs=runs, seed=rng, **case) for case in cases]


def find(made: list[dict[str, Any]], variant: str, **case: Any) -> dict[str, Any]:
    """Return the one result for this variant that has these settings."""
    return only_match(made, case | {"variant": variant})


CYCLES = (5, 10)
SIZES = {"modified": [20, 40, 60, 80], "switching": [12, 24, 36, 48, 60, 72, 84]}
GRID = [
    dict(variant=variant, problem=problem, length=length, cycle=cycle)
    for problem, variant, cycle in product(SIZES, ("dcGA", "Schem1", "Schem2"), CYCLES)
    for length in SIZES[problem]
]
READINGS = [
    dict(variant=variant, reading=reading) for reading in ("V", "ramp") for variant in VARIANTS
]

RECIPES: dict[str, tuple[Any, dict[str, Any]]] = {
    "tracking": (trackings, dict(cases=READINGS, runs=20, seed=0)),
    "tracking-grid": (trackings, dict(cases=GRID, runs=30, seed=0)),
}
