"""find_optima on the CEC 2013 benchmark, beside its own ablations and three peers.

Every method has one setting for all problems, and is stopped at the competition's budget.
"""

import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any
from unittest.mock import patch

import numpy as np
from joblib import Parallel, delayed
from pymoo.algorithms.soo.nonconvex.ga_niching import NicheGA
from pymoo.optimize import minimize as run_pymoo
from scipy.optimize import minimize, shgo

from benchmarks.against_pymoo import Negated
from benchmarks.cec2013 import Problem
from benchmarks.timing import machine
from fpnlib import niching
from fpnlib.optima.basins import Scout
from fpnlib.optima.objective import BudgetSpentError, Objective
from fpnlib.optima.search import search
from fpnlib.table import Table


def ours(problem: Problem, seed: int, **ablation: Any) -> np.ndarray:
    f = Objective(problem, problem.bounds, 1, True, problem.budget, report=int)
    return search(f, Scout(**ablation), np.random.default_rng(seed)).x


def niche_ga(problem: Problem, seed: int) -> np.ndarray:
    land = Negated(niching.Landscape(problem, problem.bounds))
    result = run_pymoo(land, NicheGA(), ("n_eval", problem.budget), seed=seed)
    return np.concatenate([result.opt.get("X"), result.pop.get("X")])


def local_searches(drive: Callable[..., object], problem: Problem, seed: int) -> np.ndarray:
    """Return where each of a method's calls to L-BFGS-B ended, until the budget ran out."""
    left, ends = problem.budget, []

    def depth(x: np.ndarray) -> float:
        nonlocal left
        if (left := left - 1) < 0:
            raise BudgetSpentError
        return -problem(x[None])[0]

    def descend(f: Any, start: np.ndarray, bounds: Any = None, **_: object) -> Any:
        end = minimize(depth, start, method="L-BFGS-B", bounds=bounds or problem.bounds, tol=1e-12)
        ends.append(end.x)
        return end

    with suppress(BudgetSpentError), warnings.catch_warnings(action="ignore"):
        drive(problem, depth, descend, np.random.default_rng(seed))
    return np.array(ends)


def from_random_starts(problem: Problem, depth: Any, descend: Any, rng: Any) -> None:
    while True:
        descend(depth, rng.uniform(*problem.bounds.T))


def from_shgo(problem: Problem, depth: Any, descend: Any, rng: Any) -> None:
    samples = 2 ** int(np.log2(problem.budget / 16))
    with patch("scipy.optimize._shgo.minimize", descend):  # shgo cannot stop at a budget itself
        shgo(depth, problem.bounds, n=samples, sampling_method="sobol")


# Each method's runs and problems. shgo has no chance in it, and its mesh is too slow beyond F10.
METHODS = {
    "find_optima": (ours, 10, 20),
    "with TFS in FPN's place": (partial(ours, rule=niching.TFS()), 3, 20),
    "without FPN's generation": (partial(ours, generations=0), 3, 20),
    "without FPN and DNINE": (partial(ours, generations=0, dnine=False), 3, 20),
    "without children of optima": (partial(ours, children=False), 3, 20),
    "L-BFGS-B from random starts": (partial(local_searches, from_random_starts), 1, 20),
    "SciPy's shgo": (partial(local_searches, from_shgo), 1, 10),
    "pymoo's NicheGA": (niche_ga, 1, 20),
}


def score(method: Callable[[Problem, int], np.ndarray], number: int, seed: int) -> list[float]:
    problem = Problem(number)
    return problem.peak_ratios(method(problem, seed))


def main() -> None:
    print(machine("ioh", "pymoo"))
    for name, (method, runs, problems) in METHODS.items():
        dearest_first = range(problems, 0, -1)  # or one core is left idle at the end
        jobs = (delayed(score)(method, n, seed) for n in dearest_first for seed in range(runs))
        scores = Parallel(-1, batch_size=1)(jobs)
        ratios = np.reshape(scores, (problems, runs, -1))[::-1].swapaxes(0, 1)
        overall = ratios.mean(axis=(1, 2))
        row = [runs, ratios[:, :10, 3].mean(), overall.mean(), overall.min(), overall.max()]
        header = ["runs", "F1 to F10 at 1e-4", f"all {problems}", "worst run", "best run"]
        print(Table(header, [row], title=name, decimals=3))
        print("by problem:", *(f"{ratio:.2f}" for ratio in ratios.mean(axis=(0, 2))), flush=True)
