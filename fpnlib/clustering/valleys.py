"""Join neighbouring groups of rows, unless the valley between them is more than chance."""

from dataclasses import dataclass

import numpy as np

from fpnlib._types import Indices, Matrix, Vector
from fpnlib.clustering.basins import Basins
from fpnlib.clustering.counts import Count, breadth, count, dispersion
from fpnlib.clustering.density import similarity

PEAKS_TRIED = 12  # in each group
FIRST_CROSSINGS, CROSSINGS_TRIED, CROSSINGS_MEASURED = 8, 200, 60
RUNGS = 24  # at most, on a ladder of widths
GAMMA = 0.8  # the strictest of W 3.28
AS_DENSE = 0.9  # of the lower peak's spacing; rows that are closer still stand above it
PROBES = np.linspace(0, 1, 11)[:, None]
WIDTHS_APART = 5  # kernel widths between two groups' means, in the side view


@dataclass(frozen=True)
class Border:
    """Two groups of rows, the crossings between them, and three ways to see a valley there."""

    basins: Basins
    groups: tuple[Indices, Indices]
    crossings: Indices
    peaks: Indices  # rows, the highest first
    dispersion: float

    def divides(self, margin: float) -> bool:
        """Return whether a gap, a dip or a valley keeps the two groups apart."""
        sizes = [self.basins.weights[group].sum() / self.basins.copies for group in self.groups]
        if min(sizes) >= self.telling_rank and (self.is_gap() or self.dip() > margin):
            return True
        # More crossings can only raise the saddle, so a few are enough to rule a valley out.
        return self.depth(FIRST_CROSSINGS) > margin and self.depth(CROSSINGS_TRIED) > margin

    def depth(self, tried: int) -> float:
        """Return by how many standard errors the valley beats the deepest that chance would make.

        Every width of the kernel is tried, and the most telling one decides.
        """
        points, sharpness = self.basins.points, self.ladder()
        summits = [self.peaks[np.isin(self.peaks, group)][:PEAKS_TRIED] for group in self.groups]
        both = [self.count(points[rows], sharpness).highest() for rows in summits]
        peak, saddle = Count(*np.stack(both, axis=-1)).lowest(), self.saddle(sharpness, tried)
        error = np.sqrt(self.dispersion * (peak.variance + saddle.variance))
        z = (peak.height - saddle.height) / error

        rows_a_place = 1 + peak.height**2 / (2 * peak.variance)
        across = breadth(points[self.crossings[:CROSSINGS_MEASURED]].mean(axis=1), sharpness)
        # A valley this low might have been anywhere but among rows denser than the lower peak.
        level = np.sum(self.basins.spacing[self.rows] >= AS_DENSE * self.spacing)
        places = level / (rows_a_place * across)
        depth = z - by_chance(places)

        # In many dimensions every row is off the ridge, so the straight line may be the best path.
        start, end = points[[rows[0] for rows in summits]]
        line = self.count(start + PROBES[1:-1] * (end - start), sharpness).lowest()
        resolved = sharpness * np.sum((end - start) ** 2) < len(PROBES) ** 2
        return float(np.max(depth, where=~resolved | (line.height < peak.height), initial=-np.inf))

    def dip(self) -> float:
        """Return the same for the two groups seen from the side, on the line through their means.

        All rows count then, so it sees shallower valleys. But a bent chain also dips from the
        side, so the line must pass through the border, and the density there fail DNINE's test.
        """
        points, weights = self.basins.points, self.basins.weights[self.rows]
        means = np.array([points[group].mean(axis=0) for group in self.groups])
        axis = means[1] - means[0]
        if not axis @ axis or self.is_bent(means[0], axis):
            return -np.inf
        sharpness = np.array([WIDTHS_APART**2 / (axis @ axis)])
        # In many dimensions a mean is denser than any row, so the rows beside it count too.
        beside = [
            group[np.linalg.norm(points[group] - mean, axis=1).argsort()[:3]]
            for group, mean in zip(self.groups, means, strict=True)
        ]
        at_rows = self.count(points[np.array(beside)], sharpness).highest().height.min()
        floor = GAMMA * min(at_rows, self.count(means, sharpness).height.min())
        if any(
            self.saddle(sharpness, n).height > floor for n in (FIRST_CROSSINGS, CROSSINGS_TRIED)
        ):
            return -np.inf  # W 3.28

        along = (points[self.rows] - means[0]) @ axis / (axis @ axis)
        terms = similarity((along - PROBES) ** 2, WIDTHS_APART**2) * weights
        heights = terms.sum(axis=1)
        drop = terms[0 if heights[0] < heights[-1] else -1] - terms[heights.argmin()]
        z = drop.sum() / np.sqrt(self.dispersion * (drop @ drop) or 1)
        return float(z - by_chance(WIDTHS_APART - 2))  # the widths at the two ends are the peaks

    def is_bent(self, start: Vector, axis: Vector) -> bool:
        """Return whether every crossing is further from this line than most of the rows are."""

        def off_the_line(places: Matrix) -> Vector:
            along = np.outer((places - start) @ axis / (axis @ axis), axis)
            return np.asarray(np.linalg.norm(places - start - along, axis=1))

        points = self.basins.points
        border = off_the_line(points[self.crossings].mean(axis=1)).min()
        rounding = 1e-9 * np.linalg.norm(axis)
        return bool(border > np.median(off_the_line(points[self.rows])) + rounding)

    def is_gap(self) -> bool:
        """Return whether every crossing has an end with `telling_rank` nearer neighbours."""
        lengths = np.linalg.norm(np.subtract(*self.basins.points[self.crossings.T]), axis=1)
        nearer = self.basins.distance[:, : self.telling_rank + 1]
        reach = nearer[self.crossings, -1].min(axis=1)
        return bool(np.all(lengths > reach * (1 + 1e-9)))

    @property
    def telling_rank(self) -> int:
        """How many nearer neighbours mark a gap.

        A thin, even chain has such a gap somewhere about one time in sixteen.
        """
        return int(self.basins.linked + 3)

    @property
    def rows(self) -> Indices:
        return np.concatenate(self.groups)

    @property
    def spacing(self) -> float:
        """That of the rows at the most crowded place of the sparser group."""
        return float(max(self.basins.spacing[group].min() for group in self.groups))

    def count(self, places: Matrix, sharpness: Vector) -> Count:
        """Count only these two groups, so that a third nearby makes no false peak."""
        rows = self.rows
        return count(places, self.basins.points[rows], self.basins.weights[rows], sharpness)

    def saddle(self, sharpness: Vector, tried: int) -> Count:
        """Probe each crossing at its ends and middle, and take the low point of the best."""
        ends = self.basins.points[self.crossings[:tried]]
        probes = np.concatenate([ends, ends.mean(axis=1, keepdims=True)], axis=1)
        return self.count(probes, sharpness).lowest().highest()

    def ladder(self) -> Vector:
        """Return values of α/β that halve, from the rows' spacing to the two groups' extent."""
        extent = self.basins.points[self.rows].var(axis=0).sum()
        rungs = int(np.clip(np.log2(extent / self.spacing**2) + 3, 1, RUNGS))
        return np.asarray(1 / self.spacing**2 / 2.0 ** np.arange(rungs))


def by_chance(places: float | Vector) -> Vector:
    """Return about the z between the highest and lowest of so many places on a level ridge.

    Each is √(2 ln places) standard errors from the level, and their difference has √2 of them.
    """
    return np.asarray(2 * np.sqrt(np.log(np.maximum(places, 3))))


def join(basins: Basins, peaks: Indices, margin: float) -> Indices:
    """Return each row's group, once every border that is left divides. The densest go first."""
    group, crossings = basins.basin.copy(), basins.crossings
    spread = dispersion(basins) if len(crossings) else 1.0
    standing = np.zeros(len(crossings), bool)  # part of a border that was found to divide
    while not standing.all():
        sides = np.sort(group[crossings])
        one, other = pair = sides[standing.argmin()]
        between = (sides == pair).all(axis=1)
        groups = np.flatnonzero(group == one), np.flatnonzero(group == other)
        if Border(basins, groups, crossings[between], peaks, spread).divides(margin):
            standing |= between
        else:
            group[groups[1]] = one
            standing &= ~np.isin(sides, pair).any(axis=1)
            crossings, standing = crossings[~between], standing[~between]
    return group
