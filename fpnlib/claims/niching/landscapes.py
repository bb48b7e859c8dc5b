"""Section 3.1: the test landscapes. Their peaks are found afresh, by a search of a fine grid."""

import numpy as np
from scipy.ndimage import maximum_filter

from fpnlib._types import Matrix, Vector
from fpnlib.claims.claim import Claims, Lab, Verdict
from fpnlib.claims.measures import Measure, exactly, near
from fpnlib.niching import F_a, F_b, F_c, F_d, F_e, Landscape

CLAIMS = Claims("Workineh 2013")
FIFTHS = [0.1, 0.3, 0.5, 0.7, 0.9]


def grid_peaks(land: Landscape) -> tuple[Matrix, Vector]:
    """Return the grid's local maxima that are high enough to see in a plot: 1% of the highest."""
    steps = 30_001 if land.dimensions == 1 else 161
    axes = np.meshgrid(*(np.linspace(low, high, steps) for low, high in land.bounds))
    points = np.column_stack([axis.ravel() for axis in axes])
    fitness = land(points)
    highest_nearby = maximum_filter(fitness.reshape(axes[0].shape), size=3).ravel()
    tops = (fitness == highest_nearby) & (fitness > 0.01 * fitness.max())
    return points[tops], fitness[tops]


def five_peaks(land: Landscape, published: list[float]) -> list[Measure]:
    # 0.01 is the last digit to which most of the heights are printed.
    places, heights = grid_peaks(land)
    count = near(f"peaks of {land.name}", exactly(len(heights)), 5, 0)
    if len(heights) != 5:
        return [count]
    return [
        near(f"positions of {land.name}'s peaks", exactly(places[:, 0]), FIFTHS, 0.01),
        near("their heights", exactly(heights), published, 0.01),
    ]


@CLAIMS.about(
    "eq. 3.1 and Figure 3.1",
    "F_a has five equal peaks, evenly spaced.",
    published="peaks at 0.1, 0.3, 0.5, 0.7 and 0.9",
    verdict=Verdict.HOLDS,
    reason="A search of a fine grid finds just those.",
    section="sec-landscapes",
)
def fa_peaks(lab: Lab) -> list[Measure]:
    return five_peaks(F_a, [1] * 5)


@CLAIMS.about(
    "eqs 3.2, 3.3 and section 3.3",
    "F_b has five falling peaks, and F_c is the same but for a first peak ten times as high.",
    published="heights 1 or 10, 0.91, 0.7, 0.45 and 0.251",
    verdict=Verdict.HOLDS,
    reason="It does with our reading of the exponent, which is garbled in our copy.",
    section="sec-landscapes",
)
def fb_fc_peaks(lab: Lab) -> list[Measure]:
    lower = [0.91, 0.7, 0.45, 0.251]
    return five_peaks(F_b, [1, *lower]) + five_peaks(F_c, [10, *lower])


@CLAIMS.about(
    "sections 3.1 and 6.1, on eq. 3.4",
    "F_d has ten peaks.",
    published="10",
    verdict=Verdict.FAILS,
    reason="Each of its three intervals holds three.",
    section="sec-landscapes",
)
def fd_peaks(lab: Lab) -> list[Measure]:
    return [near("peaks", exactly(len(grid_peaks(F_d)[1])), 9, 0)]


@CLAIMS.about(
    "eq. 3.5 and section 6.1",
    "F_e has 25 equal peaks.",
    published="25, equal",
    verdict=Verdict.CORRECTED,
    reason="There are 25, but the lowest is about 5% below the highest.",
    section="sec-landscapes",
)
def fe_peaks(lab: Lab) -> list[Measure]:
    heights = grid_peaks(F_e)[1]
    return [
        near("peaks", exactly(len(heights)), 25, 0),
        near("lowest over highest", exactly(heights.min() / heights.max()), 0.95, 0.01),
    ]
