"""How large a difference in height may be, and yet mean nothing."""

import numpy as np
from numpy.random import Generator

from fpnlib._types import Matrix, Vector
from fpnlib.optima.objective import INFEASIBLE, Objective

# As shares of a coordinate: from just above double precision's grain to just above single's.
SPACINGS = (1e-15, 1e-11, 3e-7)
TICKS = np.outer([1, -1], np.arange(1, 9))  # two lines, since one may cross a wall or a face
LOUDEST = 1e-4  # of the range of the heights. More noise than this would hide ordinary valleys.


def along_lines(f: Objective, points: Matrix, ticks: Matrix) -> tuple[Vector, Vector]:
    """Return the roughness and the slope beside each point. Both are 0 where nothing varies.

    Third differences along a short line cancel the slope and the curvature, and leave the rest.
    """
    heights = f(f.clip(points + np.multiply.outer(TICKS, ticks)))
    first, third = (abs(np.diff(heights, n, axis=1)) for n in (1, 3))
    varies = ((first > 0).mean(axis=1) > 0.5) & (heights > INFEASIBLE).all(axis=1)
    smoother = np.where(varies, [2 * third.mean(axis=1), first.mean(axis=1)], np.inf).min(axis=1)
    roughness, slope = np.where(varies.any(axis=0), smoother, 0)
    return roughness, slope


def noise_at(
    f: Objective, points: Matrix, heights: Vector, rng: Generator, *, exact: bool = False
) -> Vector:
    """Return the noise at each point, whether it comes from chance, a solver or rounding.

    Unless `exact`, a coordinate near 0 counts as no finer than others, or a climb might never end.
    """
    noise, who = f.rounding * abs(heights), np.arange(len(points))
    for spacing in SPACINGS:
        if not len(who):
            break
        sizes = abs(points[who]) if exact and spacing == SPACINGS[0] else f.magnitude(points[who])
        ticks = spacing * sizes * rng.uniform(1, 2, sizes.shape)
        roughness, slope = along_lines(f, points[who], ticks)
        # No point can be placed more finely than the first spacing, so there the slope counts too.
        noise[who] += roughness + slope * (spacing == SPACINGS[0])
        who = who[slope == 0]
    return noise


def ripples_at(f: Objective, points: Matrix) -> Vector:
    """Return the depth of ripples too fine for single precision to follow, as a solver leaves."""
    if not len(points):
        return np.empty(0)
    return along_lines(f, points, SPACINGS[-1] * f.magnitude(points).clip(max=1))[0]


def randomness(f: Objective, rng: Generator) -> float:
    """Return the mean gap between two answers to the same question, or refuse if it is large."""
    points = f.low + rng.random((min(16, f.budget // 5), len(f.low)))
    first, second = f(points), f(points)
    feasible = np.minimum(first, second) > INFEASIBLE
    points, first, second = points[feasible], first[feasible], second[feasible]
    gaps = abs(first - second)
    if not (gaps > 100 * f.rounding * abs(first)).any():  # A sum's order may vary.
        return 0.0
    if gaps.mean() > LOUDEST * (first.max() - np.median(first)):
        i = gaps.argmax()
        raise ValueError(
            f"f has too much noise: at {f.positions(points[i]).tolist()} it gave "
            f"{f.fitness(first)[i]} and then {f.fitness(second)[i]}. Give its random numbers "
            "the same seed in every call, or average more samples"
        )
    return float(abs(f.fitness(gaps)).mean())
