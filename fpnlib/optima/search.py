"""The restarts: scout for basins, skip the known ones, and climb the rest."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NoReturn

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike
from scipy.optimize import Bounds

from fpnlib import _checks
from fpnlib._progress import bar
from fpnlib._types import Indices, Mask, Matrix, Seed, Vector
from fpnlib.niching.neighbours import fittest_first
from fpnlib.optima.archive import Archive, Tops
from fpnlib.optima.basins import Scout, spacing
from fpnlib.optima.finish import examine, polish
from fpnlib.optima.objective import BudgetSpentError, Objective
from fpnlib.optima.result import Optima
from fpnlib.optima.strategy import Climbers, folded

AXES_LIMIT = 500
LARGEST_POPULATION = 512  # DNINE's time is quadratic, so beyond this more restarts are cheaper
CLIMBERS_AT_ONCE = 64
HEAD_START = 2000  # evaluations, before the first choosy restart

Kind = Literal[
    "plain",  # look for optima of any height
    "choosy",  # only among the best eighth of a sample
    "blind",  # climb from random points, since a test from low down misses a shallow valley
    "fine",  # as plain, with more probes in each of DNINE's tests
    "zoom",  # look closely round a known optimum, since one niche can hide two
]
WHEN_IDLE: tuple[Kind, ...] = ("plain", "fine", "zoom", "blind")  # after 0, 1, ... restarts in vain


@dataclass
class Search:
    f: Objective
    archive: Archive
    scout: Scout
    rng: Generator

    def run(self) -> NoReturn:
        """Share the budget between choosy restarts and the rest, with less for work in vain."""
        # Both accounts are kept by whether a restart is choosy. The one charged less goes next.
        charged, restarts, idle = {False: 0, True: HEAD_START}, {False: 0, True: 0}, 0
        while True:
            choosy = charged[True] < charged[False]
            spent, known = self.f.spent, len(self.archive)
            kind = "choosy" if choosy else WHEN_IDLE[idle % len(WHEN_IDLE)]
            self.restart(kind, doublings=min(restarts[choosy], 10))
            in_vain = len(self.archive) <= known
            charged[choosy] += (self.f.spent - spent) * (3 if in_vain else 1)
            restarts[choosy] += 1
            if not choosy:
                idle = idle + 1 if in_vain else 0

    def restart(self, kind: Kind, doublings: int) -> None:
        """Sample points, find their niches, and climb from the masters of the new ones."""
        f, archive, rng, axes = self.f, self.archive, self.rng, len(self.f.bounds)
        choosy = kind == "choosy"
        size = max(4, min(16 * axes * 2**doublings, LARGEST_POPULATION, f.left // 30))
        # A larger brood with a longer stride averages over ripples, and finds the hill beneath.
        brood = int((4 + 3 * np.log(axes + 1)) * (min(1.2 ** (doublings + 1), 4) if choosy else 1))
        width = 1.0
        if choosy:
            points = rng.random((8 * size, axes))
        elif kind == "blind":
            points = rng.random((CLIMBERS_AT_ONCE, axes))
            self.climb_in_turn(points, f(points), np.full(len(points), 0.01), brood, kind)
            return
        elif kind == "zoom" and len(archive):
            width, centre = 10 ** -rng.uniform(0.5, 3), rng.choice(archive.tops.points)
            points = folded(centre + width * rng.uniform(-0.5, 0.5, (min(size, 64 * axes), axes)))
        else:
            points = self.scout.sample(archive, size, rng)
        heights = f(points)
        kept = fittest_first(heights)[:size]
        probes = 10 if kind == "fine" else 2
        points, heights = self.scout.masters(f, points[kept], heights[kept], width, probes, rng)
        strides = spacing(points).clip(max=width / 2) / (2 if choosy else 4 * 10 ** rng.random())
        new = archive.unexplained(f, points, heights)
        self.climb_in_turn(points[new], heights[new], strides[new], brood, kind)

    def climb_in_turn(
        self, points: Matrix, heights: Vector, strides: Vector, brood: int, kind: Kind
    ) -> None:
        """Climb from the points in order, in teams, until this restart's allowance is spent."""
        f, waiting = self.f, np.arange(len(points))
        allowance = f.spent + max(f.budget // (25 if kind == "choosy" else 50), 2000)
        usual_cost = brood * (20 + 10 * points.shape[1])
        while len(waiting) and f.spent < allowance:
            affordable = min(allowance - f.spent, f.left // 3) // usual_cost
            now, waiting = np.split(waiting, [np.clip(affordable, 1, CLIMBERS_AT_ONCE)])
            self.climb(points[now], heights[now], strides[now], brood, kind)

    def climb(
        self, points: Matrix, heights: Vector, strides: Vector, brood: int, kind: Kind
    ) -> None:
        """Climb from some points, and archive the tops that are confirmed."""
        f, archive, rng = self.f, self.archive, self.rng
        team = Climbers.at(points, heights, strides)

        def confirm(who: Indices) -> Mask:
            points, heights = team.best[who], team.height[who]
            top, round_top, slack = examine(f, points, heights, strides[who], team.scale[who])
            proven = round_top | (top & team.converged[who])
            archive.add(f, Tops(points[proven], heights[proven], slack[proven]))
            return proven

        team.approach(brood, f, rng)
        who = np.flatnonzero(archive.unexplained(f, team.best, team.height))
        if kind == "choosy":
            team.converge(who, brood, f, rng, rival=f.highest)
        for i in who:
            units = strides[i] / 3, team.scale[i] / 10 or 1
            team.best[i], team.height[i] = polish(f, team.best[i], team.height[i], *units)
        sharp = who[~confirm(who) & ~team.converged[who]]
        if kind != "choosy":  # L-BFGS-B needs a slope, and the strategy does not
            team.converge(sharp, 2 * brood, f, rng)
            confirm(sharp)


def search(f: Objective, scout: Scout, rng: Generator) -> Optima:
    """Restart until the budget is spent or Ctrl-C is pressed, and return the archive."""
    state, interrupted = Search(f, Archive(len(f.bounds)), scout, rng), False
    try:
        state.run()
    except BudgetSpentError:
        pass
    except KeyboardInterrupt:
        interrupted = True
    points, heights, _ = state.archive.tops
    order = fittest_first(heights)
    return Optima(
        f.positions(points[order]), f.sign * heights[order], f.spent, interrupted, f.bounds
    )


def find_optima(
    f: Callable[[Any], Any],
    bounds: ArrayLike | Bounds,
    *,
    budget: int = 50_000,
    minimize: bool = False,
    vectorized: bool = False,
    seed: Seed = None,
    progress: bool = True,
) -> Optima:
    """Return every local maximum of `f` that the budget allows to be found and confirmed.

    Each restart finds basins by FPN and DNINE, skips those of known optima, and climbs the rest
    with an evolution strategy and SciPy's L-BFGS-B. A point is confirmed if no nudge improves it,
    and distinct if a valley separates it from its neighbours. The highest basins go first, so a
    small budget leaves out the low ones. Ctrl-C returns what has been found so far.

    Optima within a ten-thousandth of the box count as one. Where optima form a curve, the result is
    a sample of it, and a curved crest as sharp as a square root's may be taken for such a curve.

    Parameters
    ----------
    f
        Takes a point, as an array, and returns a number of any sign and scale. It must give the
        same number each time. NaN or infinity marks a point as infeasible.
    bounds
        One (low, high) pair an axis, or SciPy's ``Bounds``. An optimum may lie on them.
    budget
        The most points that `f` will be asked about. Allow a few hundred for each optimum in
        two dimensions, and a few thousand in ten.
    minimize
        Find the minima instead.
    vectorized
        Whether `f` takes an (n, d) array, one point a row, and returns n numbers.
    seed
        The same seed gives the same result.
    progress
        Show a bar once the search has taken two seconds.

    Examples
    --------
    >>> def himmelblau(x):
    ...     return (x[0] ** 2 + x[1] - 11) ** 2 + (x[0] + x[1] ** 2 - 7) ** 2
    >>> found = find_optima(himmelblau, [(-6, 6), (-6, 6)], minimize=True, budget=5000, seed=0)
    >>> sorted(found.x.round(2).tolist())
    [[-3.78, -3.28], [-2.81, 3.13], [3.0, 2.0], [3.58, -1.85]]
    """
    _checks.function("f", f, "a function of a point")
    box = _checks.bounds(np.c_[bounds.lb, bounds.ub] if isinstance(bounds, Bounds) else bounds)
    _checks.whole("the number of axes", len(box), 1, AXES_LIMIT)
    budget, rng = _checks.whole("budget", budget, low=10), _checks.generator(seed)
    sign = -1 if _checks.switch("minimize", minimize) else 1
    vectorized = _checks.switch("vectorized", vectorized)
    with bar(budget, " evaluations", progress) as shown:
        return search(Objective(f, box, sign, vectorized, budget, shown.update), Scout(), rng)
