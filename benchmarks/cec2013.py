"""The CEC 2013 niching benchmark, with the competition's budgets and scoring."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import ioh
import numpy as np

ACCURACIES = (1e-1, 1e-2, 1e-3, 1e-4, 1e-5)
DIMENSIONS = (1, 1, 1, 2, 2, 2, 2, 3, 3, 2, 2, 2, 2, 3, 3, 5, 5, 10, 10, 20)
THOUSANDS = (50,) * 5 + (200, 200, 400, 400) + (200,) * 4 + (400,) * 7


@dataclass
class Problem:
    """One of F1 to F20, to be maximised. ioh departs from the competition on F5, F7 and F9."""

    number: int

    @cached_property
    def source(self) -> Any:
        return ioh.problem.CEC2013.create(1100 + self.number, 1, DIMENSIONS[self.number - 1])

    @property
    def budget(self) -> int:
        return 1000 * THOUSANDS[self.number - 1]

    @property
    def bounds(self) -> np.ndarray:
        if self.number == 5:
            return np.array([(-1.9, 1.9), (-1.1, 1.1)])
        return np.column_stack([self.source.bounds.lb, self.source.bounds.ub])

    def __call__(self, points: np.ndarray) -> np.ndarray:
        return np.array(self.source(points.tolist()))

    def peak_ratios(self, points: np.ndarray) -> list[float]:
        """Return the share of the global optima that the points hold, at each accuracy."""
        radius = 0.2 if self.number in (7, 9) else self.source.rho
        errors = abs(self(points) - self.source.optimum.y) if len(points) else np.empty(0)
        seeds: list[int] = []
        for i in errors.argsort()[: np.sum(errors <= ACCURACIES[0])]:
            if (np.linalg.norm(points[seeds] - points[i], axis=1) > radius).all():
                seeds.append(i)
        return [min(1, np.sum(errors[seeds] <= a) / self.source.n_optima) for a in ACCURACIES]
