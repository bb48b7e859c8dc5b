"""What find_optima costs for each evaluation, beyond the function itself, beside NicheGA."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
from pymoo.algorithms.soo.nonconvex.ga_niching import NicheGA
from pymoo.optimize import minimize

from benchmarks.against_pymoo import Negated
from benchmarks.timing import machine
from fpnlib import find_optima, niching
from fpnlib.table import Table

BUDGETS = (10_000, 100_000, 1_000_000)


def few(x: np.ndarray) -> Any:
    return -((x[..., 0] ** 2 + x[..., 1] - 11) ** 2) - (x[..., 0] + x[..., 1] ** 2 - 7) ** 2


def countless(x: np.ndarray) -> Any:
    return (10 * np.cos(2 * np.pi * x) - x**2).sum(axis=-1)


def overhead(run: Callable[[Any], int], function: Callable[[Any], Any]) -> float:
    """Return the microseconds for each evaluation that are not spent in the function."""
    inside = 0.0

    def timed(x: np.ndarray) -> Any:
        nonlocal inside
        began = time.perf_counter()
        value = function(x)
        inside += time.perf_counter() - began
        return value

    began = time.perf_counter()
    evaluations = run(timed)
    return 1e6 * (time.perf_counter() - began - inside) / evaluations


def measure(function: Callable[[Any], Any], axes: int) -> list[float]:
    box = [(-5.12, 5.12)] * axes

    def pymoo(f: Any) -> int:
        result = minimize(Negated(niching.Landscape(f, box)), NicheGA(), ("n_eval", 20_000), seed=0)
        return result.algorithm.evaluator.n_eval

    def ours(**settings: Any) -> float:
        settings |= {"seed": 0, "progress": False}
        return overhead(lambda f: find_optima(f, box, **settings).evaluations, function)

    times = [ours(budget=budget, vectorized=True) for budget in BUDGETS]
    peer, singly = overhead(pymoo, function), ours(budget=BUDGETS[1])
    return [peer, *times, singly, peer / max(*times, singly)]


def main() -> None:
    cases = {"Himmelblau": (few, 2)} | {f"Rastrigin, {d}-D": (countless, d) for d in (2, 5, 20)}
    rows = [[name, *measure(*case)] for name, case in cases.items()]
    header = ["µs", "NicheGA", *(f"{n:,}" for n in BUDGETS), "a point a call", "least ratio"]
    print(Table(header, rows, title=machine("pymoo"), decimals=1))
