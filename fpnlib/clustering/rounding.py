"""Undo coarse rounding, whose empty stripes would otherwise pass for valleys."""

import numpy as np
from numpy.random import Generator
from sklearn.neighbors import NearestNeighbors

from fpnlib._types import Matrix, Vector

FEWEST_LEVELS = 5


def rounding_step(column: Vector) -> float:
    """Return the step that a measurement was rounded to, or 0 if it does not look rounded.

    A measurement has evenly spaced levels, some of them rare. A category has few, or none rare.
    """
    levels, counts = np.unique(column, return_counts=True)
    if len(levels) < FEWEST_LEVELS or counts.max() < FEWEST_LEVELS * counts.min():
        return 0.0
    gaps = np.diff(levels)
    return float(gaps.min()) if np.median(gaps) < 1.01 * gaps.min() else 0.0


def unrounded(rows: Matrix, rng: Generator) -> Matrix:
    """Spread each value over its step, where that is as wide as the gaps between rows."""
    steps = np.array([rounding_step(column) for column in rows.T])
    if not steps.any():
        return rows
    gaps = NearestNeighbors(n_neighbors=1).fit(np.unique(rows, axis=0)).kneighbors()[0]
    steps[steps < 0.99 * np.median(gaps)] = 0
    return rows + steps * rng.uniform(-0.5, 0.5, rows.shape) if steps.any() else rows
