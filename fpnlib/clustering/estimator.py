"""A scikit-learn clusterer that needs no settings."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from fpnlib import _checks
from fpnlib._types import Indices
from fpnlib.clustering.density import sample
from fpnlib.clustering.islands import THINNING
from fpnlib.clustering.pipeline import Settings, cluster
from fpnlib.clustering.rounding import dithered
from fpnlib.clustering.units import local_spreads, reveals_more


class FPNClustering(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Find clusters of any shape as groups of density peaks, without being told how many.

    Each row climbs to a more crowded neighbour, which cuts the data into small basins. A short run
    of FPN looks for the peak of Workineh's (2013) density in each. Then neighbouring peaks are
    joined, unless the valley between them, along the data, is deeper than chance would make it.
    The basins and the joins make the clusters, which are as good without FPN.

    Distances are Euclidean. If the columns' spreads differ more than threefold, the table is also
    clustered in units of each column's local spread, and that result is kept if it reveals more.
    Every row gets a cluster, and a stray one that of its neighbours. Copies of a row add to the
    density, but not to the evidence for a valley; rows that differ at all are taken for
    independent. A column with five or more evenly spaced values is taken for a rounded measurement
    and spread over its step, and one with fewer for a category. The time is quadratic up to
    `max_samples` rows, and about linear beyond.

    Parameters
    ----------
    margin
        By how many standard errors a valley must beat the deepest that chance would make.
        Try -0.5 for more clusters, or 0.5 for fewer.
    generations
        Of FPN. On normal clusters they raise the density at the centres by about 1%.
    max_samples
        With more rows than this, a random sample is clustered, and the others take the label of
        the nearest. A sixth of all rows is searched for islands, clearly separate groups too small
        for that sample, and each gets its own. So 200 rows are enough in a table of any size.
    random_state
        An integer or a NumPy generator, for repeatable results.

    Attributes
    ----------
    labels_
        Each row's cluster, from 0 for the one with the highest peak. Those of islands come last.
    n_clusters_
        How many there are.
    cluster_centers_
        The densest row found in each cluster. A ring's is on the ring.
    peaks_
        The rows at all the peaks, before they were joined.
    alpha_
        The α of the density on which they were found, islands apart.

    Examples
    --------
    >>> from sklearn.datasets import make_moons
    >>> points, _ = make_moons(400, noise=0.05, random_state=0)
    >>> FPNClustering(random_state=0).fit(points).n_clusters_
    2
    """

    def __init__(
        self,
        *,
        margin: float = 0.0,
        generations: int = 5,
        max_samples: int = 4000,
        random_state: Any = None,
    ) -> None:
        self.margin, self.generations = margin, generations
        self.max_samples, self.random_state = max_samples, random_state

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Find the clusters of `X`, one row a point. `y` is ignored."""
        margin = _checks.number("margin", self.margin)
        generations = _checks.whole("generations", self.generations, low=0)
        limit = _checks.whole("max_samples", self.max_samples, low=1)
        rng = _checks.generator(self.random_state, "random_state")
        points = validate_data(self, X, dtype=np.float64)

        rows = sample(points, max(limit, len(points) // THINNING), rng)
        self._origin = np.median(rows, axis=0)
        self._unit = 2.0 ** np.frexp(abs(rows - self._origin).max())[1]  # so no square overflows
        scaled = (rows - self._origin) / self._unit
        dither = np.column_stack([dithered(column, rng) for column in scaled.T]) - scaled

        settings = Settings(margin, generations, limit)
        self._found = cluster(scaled, dither, settings, rng)
        if (spreads := local_spreads((scaled + dither)[:limit], rng)) is not None:
            other = cluster(scaled / spreads, dither / spreads, settings, rng)
            if reveals_more(other.label(scaled / spreads), self._found.label(scaled)):
                self._found, self._unit = other, self._unit * spreads

        self.peaks_, self.cluster_centers_ = rows[self._found.peaks], rows[self._found.centres]
        self.n_clusters_, self.alpha_ = len(self.cluster_centers_), self._found.alpha
        self.labels_ = self._label(points)
        return self

    def predict(self, X: ArrayLike) -> Indices:
        """Return the cluster of the nearest fitted row to each row of `X`."""
        check_is_fitted(self)
        return self._label(validate_data(self, X, dtype=np.float64, reset=False))

    def _label(self, points: Any) -> Indices:
        return self._found.label((points - self._origin) / self._unit)
