"""Take a point from near an optimum to the optimum itself, and check that it is one."""

import numpy as np
from scipy.optimize import fmin_l_bfgs_b

from fpnlib._types import Mask, Matrix, Vector
from fpnlib.optima.objective import INFEASIBLE, Objective


def nudge(f: Objective) -> float:
    """Return a move, as a share of a niche's size, that is small and yet shows above rounding."""
    return max(1e-4, 10 * float(np.sqrt(f.rounding)))


def compass(axes: int) -> Matrix:
    """Return a unit step up each axis, and then one down each."""
    return np.concatenate([np.eye(axes), -np.eye(axes)])


def polish(
    f: Objective, start: Vector, height: float, size: float, drop: float
) -> tuple[Vector, float]:
    """Return the best point that SciPy's L-BFGS-B meets, and its height.

    It works in units of `size` and `drop`, so that its first stride stays on this hill.
    """
    axes, best, floor = len(start), start, height
    stencil = np.concatenate([np.zeros((1, axes)), nudge(f) / 10 * compass(axes)])

    def depth_and_slope(offset: Vector) -> tuple[float, Vector]:
        nonlocal best, height
        points = (start + size * (offset + stencil)).clip(0, 1)
        heights = f(points)
        if heights[0] >= height:
            best, height = points[0], heights[0]
        if heights.min() == INFEASIBLE:
            return np.inf, np.zeros(axes)
        rise = heights[1 : axes + 1] - heights[axes + 1 :]
        run = (points[1 : axes + 1] - points[axes + 1 :]).diagonal() / size
        return (floor - heights[0]) / drop, -rise / drop / run

    past_the_faces = (np.c_[-start - 1e-15, 1 - start + 1e-15] / size).tolist()
    fmin_l_bfgs_b(
        depth_and_slope, np.zeros(axes), bounds=past_the_faces, pgtol=1e-9, factr=10, maxls=6
    )
    return best, height


def examine(
    f: Objective, points: Matrix, heights: Vector, sizes: Vector, scales: Vector
) -> tuple[Mask, Mask, Vector]:
    """Return whether no nudge improves each point, whether its top is also round, and its slack.

    The crest of a sharp ridge passes the first test even where it rises, so only a round top is
    proof. There, a tenth of the nudge loses a hundredth of the height. What departs from that
    shows how rough the function is, and so how deep a dip may be and yet mean nothing.
    """
    nudges = sizes[:, None, None] * nudge(f) * compass(points.shape[1])
    far, near = (
        heights[:, None] - f((points[:, None] + times * nudges).clip(0, 1)) for times in (10, 1)
    )
    noise = f.rounding * abs(heights[:, None]) + 1e-12 * scales[:, None]
    top = (np.minimum(far, near) >= -noise).all(axis=1) & (heights > INFEASIBLE)
    on_a_face = np.tile((points == 0) | (points == 1), 2)
    is_round = ((near <= far / 30 + noise) | on_a_face).all(axis=1)
    # The largest departure may be a wall's doing, so believe only what single precision explains.
    departure = np.minimum(abs(near - far / 100).max(axis=1), 1e-6 * abs(heights))
    return top, top & is_round, 4 * noise[:, 0] + 10 * np.minimum(departure, scales)
