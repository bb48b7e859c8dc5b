"""Soft counts of rows (W 5.3) at many widths at once, with the variance that chance gives them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from fpnlib._types import Indices, Matrix, Vector
from fpnlib.clustering.basins import Basins
from fpnlib.clustering.density import similarity


class Count(NamedTuple):
    """Heights and their variances. The first axis is the width, and the others are the places'."""

    height: NDArray[Any]
    variance: NDArray[Any]

    def highest(self) -> "Count":
        return self._pick(self.height.argmax(axis=-1, keepdims=True))

    def lowest(self) -> "Count":
        return self._pick(self.height.argmin(axis=-1, keepdims=True))

    def _pick(self, which: Indices) -> "Count":
        return Count(*(np.take_along_axis(each, which, -1)[..., 0] for each in self))


def count(places: Matrix, points: Matrix, weights: Vector, sharpness: Vector) -> Count:
    """Count the points around each place, for each α/β. One at the place itself is no evidence."""
    squared = cdist(places.reshape(-1, points.shape[1]), points, "sqeuclidean") * sharpness[0]
    squared = np.where(squared > 0, squared.clip(max=1e30), np.inf).astype(np.float32)
    sums, copies = np.empty((2, len(sharpness), len(squared))), weights.astype(np.float32)
    for rung, factor in enumerate((sharpness / sharpness[0]).tolist()):
        terms = similarity(squared, factor) * copies
        sums[:, rung] = terms.sum(axis=1), np.einsum("ij,ij->i", terms, terms)
    return Count(*sums.reshape(2, len(sharpness), *places.shape[:-1]))


def dispersion(basins: Basins) -> float:
    """Return the variance of a soft count, as a multiple of what independent rows would give.

    It is below 1 if the rows keep their distance from each other, as designed and drawn ones do.
    Two widths are contrasted at each row, so that the density itself cancels.
    """
    scale = basins.spacing[basins.near].mean(axis=1, keepdims=True)
    terms = similarity((basins.distance[:, 1:] / scale) ** 2, 1.0)
    contrast = terms**2 - terms * np.sum(terms**2) / terms.sum()
    measured = np.sum(contrast.sum(axis=1) ** 2) / max(np.sum(contrast**2), 1e-300)
    cautious = measured * (1 + 3 * np.sqrt(2 / len(terms)))  # three standard errors more
    return float(np.clip(cautious, 0.25, 1))


def breadth(border: Matrix, sharpness: Vector) -> Vector:
    """Return how many kernels of each width fit side by side along these places."""
    overlap = similarity(cdist(border, border, "sqeuclidean"), sharpness[:, None, None])
    return np.asarray((1 / overlap.sum(axis=2)).sum(axis=1))
