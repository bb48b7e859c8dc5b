"""The density whose peaks are the clusters (Workineh 2013, section 5.2)."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from fpnlib import _checks
from fpnlib._types import Matrix, Vector
from fpnlib.niching import Landscape
from fpnlib.niching.neighbours import WithinRadius, row_blocks

FAINTEST = -40.0  # the square of a fainter term would be subnormal in single precision, and slow
ALPHA_STEP, LARGEST_ALPHA = 5, 1000
ROWS_COMPARED = 2500  # by `choose_alpha`, whose time is quadratic in them


def similarity(squared_distance: Matrix, sharpness: float | Matrix) -> Matrix:
    """Return exp(-d²/β)^α, where `sharpness` is α/β."""
    exponent = -sharpness * squared_distance
    terms: Matrix = np.exp(np.maximum(exponent, FAINTEST, out=exponent), out=exponent)
    return terms


def variance(points: Matrix) -> float:
    """Return β, the mean squared distance from the mean (W 5.2), or 1 if all rows are equal."""
    return float((points - points[0]).var(axis=0).sum()) or 1.0


class Density(Landscape):
    """A landscape that is high where the data are crowded (Workineh, eq. 5.3).

    Its height is a soft count of the rows nearby. Its bounds are the data's.

    Parameters
    ----------
    points
        The data, one row a point.
    alpha
        The larger it is, the narrower each row's bump. If None, `choose_alpha` sets it.

    Attributes
    ----------
    beta
        The data's variance, summed over the columns (eq. 5.2).

    Examples
    --------
    >>> Density([0, 1, 5], alpha=5)([0, 0.5, 3]).round(2)
    array([1.34, 1.53, 0.03])
    """

    def __init__(self, points: ArrayLike, alpha: float | None = None) -> None:
        self.points = _checks.points("points", points)
        alpha = choose_alpha(self.points) if alpha is None else alpha
        self.alpha = _checks.positive("alpha", alpha)
        self.beta = variance(self.points)
        # Equal rows share one term, which saves four fifths of the work on Skin's pixels.
        self._distinct, self._copies = np.unique(self.points, axis=0, return_counts=True)
        low, high = self.points.min(axis=0), self.points.max(axis=0)
        high = np.maximum(high, np.nextafter(low, np.inf))  # a constant column needs some width
        super().__init__(self._sum, np.column_stack([low, high]), name="the data's density")

    def _terms(self, centres: Matrix) -> Matrix:
        squared_distance = cdist(centres, self._distinct, "sqeuclidean")
        return np.asarray(self._copies * similarity(squared_distance, self.alpha / self.beta))

    def _sum(self, centres: Matrix) -> Vector:
        blocks = row_blocks(len(centres), len(self._distinct))
        return np.concatenate([self._terms(centres[rows]).sum(axis=1) for rows in blocks])  # W 5.3

    def climb(self, start: ArrayLike | None = None) -> Matrix:
        """Return the distinct peaks that mean shift reaches from `start`, or from every row.

        This is the yardstick for the GA. Each step moves a point to the weighted mean of the
        data, where the slope of eq. 5.3 would vanish if the weights stood still.

        Examples
        --------
        >>> Density([0, 1, 5], alpha=5).climb().round(1)
        array([[0.5],
               [5. ]])
        """
        at = self.points.copy() if start is None else self.inside("start", start)
        width, moving = np.sqrt(self.beta / self.alpha), np.arange(len(at))
        while len(moving):
            before = at[moving]
            for rows in row_blocks(len(moving), len(self._distinct)):
                weights = self._terms(before[rows])
                at[moving[rows]] = weights @ self._distinct / weights.sum(axis=1, keepdims=True)
            moving = moving[np.linalg.norm(at[moving] - before, axis=1) > 1e-5 * width]
        return at[np.unique(WithinRadius(at, 0.1 * width).masters(self(at)))]


def correlations(points: ArrayLike, alphas: ArrayLike) -> Vector:
    """Return how the density at the rows correlates between each α and the next in `alphas`.

    Examples
    --------
    >>> correlations([0, 1, 3, 4, 10, 11, 12], [5, 10, 15, 20]).round(2)
    array([0.91, 0.98, 1.  ])
    """
    points, alphas = _checks.points("points", points), _checks.vector("alphas", alphas)
    heights = [Density(points, alpha)(points) for alpha in alphas]
    flat = [np.ptp(each) <= 1e-9 * each.max() for each in heights]  # nothing is left to change
    return np.array(
        [
            1.0 if flat[m] or flat[m + 1] else np.corrcoef(heights[m], heights[m + 1])[0, 1]
            for m in range(len(alphas) - 1)
        ]
    )


def choose_alpha(points: ArrayLike, *, threshold: float = 0.97) -> float:
    """Return the first α of 5, 10, 15, ... at which the next one hardly changes the density.

    This is the correlation comparison that Workineh (2013) takes from Yang and Wu (2004). We have
    not seen their paper, so the step and the threshold are our reading. Of more than 2,500 rows,
    a fixed sample is compared.

    Examples
    --------
    >>> choose_alpha([0, 1, 3, 4, 10, 11, 12])  # from 5 to 10 correlates 0.91; from 10 to 15, 0.98
    10.0
    """
    points, threshold = _checks.points("points", points), _checks.level("threshold", threshold)
    points = sample(points, ROWS_COMPARED, np.random.default_rng(0))
    for alpha in range(ALPHA_STEP, LARGEST_ALPHA, ALPHA_STEP):
        if correlations(points, [alpha, alpha + ALPHA_STEP])[0] >= threshold:
            return float(alpha)
    raise ValueError(f"no α below {LARGEST_ALPHA} reaches a correlation of {threshold}; lower it")


def sample(points: Matrix, rows: int, rng: np.random.Generator) -> Matrix:
    """Return all the points, or `rows` of them at random if there are more."""
    return points if len(points) <= rows else points[rng.choice(len(points), rows, replace=False)]
