"""Confirm the tops on which Newton's method is stuck: points, ridges and the edges of walls."""

import numpy as np
from numpy.random import Generator

from fpnlib._types import Indices, Vector
from fpnlib.optima.archive import SLACK, Tops
from fpnlib.optima.objective import INFEASIBLE, Objective
from fpnlib.optima.strategy import Climbers

THIN = 100  # A cloud this many times as long as it is wide lies along a crest.
BLUR = 1000  # lengths of a cloud at rest: how far from it the top may be
FARTHEST = 1e-4  # of the box: the most blur, since on a flat top a cloud rests at any size


def at_rest(team: Climbers, who: Indices, brood: int, f: Objective, rng: Generator) -> Tops:
    """Return where some climbers come to rest. The slack of any that does not is NaN."""
    slack = SLACK * team.rest(who, brood, f, rng)[who]
    blur = np.minimum(BLUR * team.radii(who)[:, 0], FARTHEST)
    return Tops(team.best[who], team.height[who], slack, blur)


def sharp_tops(
    team: Climbers, who: Indices, strides: Vector, brood: int, f: Objective, rng: Generator
) -> Tops:
    """Return the tops on which the evolution strategy, which needs no slope, comes to rest.

    It may rest anywhere on a sharp crest. So there a fresh climb must end at the same place.
    """
    tops, radii = at_rest(team, who, brood, f, rng), team.radii(who)
    sure = ~np.isnan(tops.slack)
    crest = sure & (radii[:, 0] > THIN * radii[:, -1])
    first = tops.only(crest)
    # It starts too wide to land at the same place by chance.
    steps = np.maximum(strides[who[crest]] / 10, np.minimum(BLUR * first.blur, 10 * FARTHEST))
    fresh = Climbers.at(first.points, np.full(crest.sum(), INFEASIBLE), steps)
    second = at_rest(fresh, np.arange(crest.sum()), brood, f, rng)
    level = abs(second.heights - first.heights) <= first.slack + second.slack
    near = np.linalg.norm(second.points - first.points, axis=1) <= first.blur / 10
    sure[crest] = level | (near & ~np.isnan(second.slack))
    return tops.only(sure)
