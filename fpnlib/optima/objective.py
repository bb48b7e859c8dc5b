"""The user's function as the search sees it: a height over the unit cube, on a budget."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from fpnlib import _checks
from fpnlib._types import Matrix, Vector

INFEASIBLE = -1e300  # below any height, and yet safe to subtract


class BudgetSpentError(Exception):
    """The next points would cost more evaluations than are left."""


@dataclass
class Objective:
    """Count every evaluation, and turn minima into maxima and NaN into `INFEASIBLE`."""

    function: Callable[[Any], Any]
    bounds: Matrix
    sign: int
    vectorized: bool
    budget: int
    report: Callable[[int], object]
    spent: int = 0
    highest: float = INFEASIBLE
    rounding: float = 8 * 2.0**-52  # of a height; more once f is seen to work in single precision

    @property
    def left(self) -> int:
        return self.budget - self.spent

    def positions(self, points: Matrix) -> Matrix:
        """Return points of the unit cube in the user's units. Its faces are exactly the bounds."""
        low, high = self.bounds.T
        return np.asarray(np.where(points < 1, np.minimum(low + (high - low) * points, high), high))

    def __call__(self, points: Matrix) -> Vector:
        """Return the height of each point, for an array of any shape with the axes last."""
        positions = self.positions(points.reshape(-1, points.shape[-1]))
        if len(positions) > self.left:
            raise BudgetSpentError
        heights = self.sign * self.values(positions) if len(positions) else np.empty(0)
        heights[~(abs(heights) < -INFEASIBLE / 10)] = INFEASIBLE  # NaN too
        self.highest = heights.max(initial=self.highest)
        return np.reshape(heights, points.shape[:-1])

    def values(self, positions: Matrix) -> Vector:
        """Call the user's function, on all the positions at once or on each, and check it."""
        if self.vectorized:
            self.spent += len(positions)
            results = self.function(positions)
            if isinstance(results, np.ma.MaskedArray):
                results = np.ma.filled(results.astype(float), np.nan)
            self.report(len(positions))
        else:
            results = []
            for position in positions:
                self.spent += 1
                value = self.function(position)
                results.append(value.squeeze() if isinstance(value, np.ndarray) else value)
                self.report(1)
        if results is None or (not self.vectorized and any(each is None for each in results)):
            raise TypeError("f returned None; it must return a number, or NaN where it has none")
        values = _checks.floats("f's result", results)
        if np.asarray(results[:1] if isinstance(results, list) else results).dtype == np.float32:
            self.rounding = 8 * 2.0**-23
        if values.shape not in ((len(positions),), (len(positions), 1)):
            raise ValueError(
                f"f was given shape {positions.shape} and returned {values.shape}; with "
                "vectorized=True it must return one number a row"
                if self.vectorized
                else f"f must return one number for a point, not shape {values.shape[1:]}"
            )
        return values.ravel()
