"""Sections 6.2.1 and 6.2.2: why the winning bid falls, and the larger multiplexers' bids."""

from typing import Any

import numpy as np
from numpy.random import Generator

from fpnlib import lcs
from fpnlib.claims.claim import Claims, Lab, Verdict
from fpnlib.claims.lcs.strengths import CLOSE
from fpnlib.claims.lcs.trials import ELEVEN, SIX, TWENTY, measured
from fpnlib.claims.measures import Measure, below, near
from fpnlib.lcs.experiments import formed, outcome
from fpnlib.lcs.theory import SteadyState

CLAIMS = Claims("Workineh 2013")


def bid_ratios(run: lcs.Run) -> list[float]:
    """Return the ratios that `settled` judges."""
    tenths = [part.mean() for part in np.array_split(run.winning_bid, 10)]
    late = slice(len(run.ends) // 2, None)
    default, perfect = (run.group(name).mean_bid[late].mean() for name in ("default", "perfect"))
    return [tenths[9] / tenths[0], tenths[9] / tenths[8], default / perfect]


def settled(fall: Any, drift: Any, separation: Any) -> list[Measure]:
    return [
        below("the winning bid in the last tenth of a run, over the first", fall, 1),
        near("over the ninth", drift, 1, 0.1),
        below("the default's bid over a perfect rule's", separation, 0.5),
    ]


@CLAIMS.about(
    "section 6.2.1",
    "The winning bid falls because specific random rules give way to a more general hierarchy.",
    published="two thirds of the places are specified at first",
    verdict=Verdict.CORRECTED,
    reason="That is part of it. But a perfect rule's bid falls by over a third too, at a fixed "
    "specificity, since its strength is spread over more and more copies.",
    section="sec-multiplexer-results",
)
def why_the_bid_falls(lab: Lab) -> list[Measure]:
    def fall(run: lcs.Run) -> Any:  # not a ratio: some runs begin without any perfect rule
        bid = run.group("perfect").mean_bid
        return bid[-25:].mean() - 2 / 3 * bid[:25].mean()

    first = measured(lab, SIX, 30, lambda run: run.population.specificity.mean(), iterations=1)
    label = "a perfect rule's bid in the last 25 epochs, less two thirds of that in the first 25"
    return [
        near("specificity at the start", first, 2 / 3, 0.02),
        below(label, measured(lab, SIX, 50, fall), 0),
    ]


@CLAIMS.about(
    "Figures 6.10, 6.11",
    "On the 11-mux too, the winning bid falls and settles, and the perfect rules outbid the "
    "default.",
    published="as on the 6-mux",
    verdict=Verdict.HOLDS,
    reason="The default bids under half of what they do.",
    section="sec-multiplexer-results",
    quick=False,
)
def eleven_mux_settles(lab: Lab) -> list[Measure]:
    return settled(*lab.repeat(lambda rng: bid_ratios(formed(ELEVEN, rng)), 8).T)


@CLAIMS.about(
    "Figures 6.13, 6.14, Table 6.7 and section 6.2.4",
    "So it is on the 20-mux, where the strengths are very close to the formulas and the opposite "
    "default stays scarce.",
    published="strengths a little under 8,980 and 117,000; 2 copies against the default's 57",
    verdict=Verdict.HOLDS,
    reason="All of that is so over the last 100 of the 200 epochs that Table 6.7 implies.",
    section="sec-multiplexer-results",
    quick=False,
)
def twenty_mux_settles(lab: Lab) -> list[Measure]:
    theory = SteadyState(TWENTY.address_bits)

    def one_run(rng: Generator) -> list[float]:
        run = formed(TWENTY, rng)
        late = outcome(run)
        opposite, default = (
            run.group(g).size[100:].mean() for g in ("opposite default", "default")
        )
        return [
            late["default"] / theory.default_after_reward,
            late["exceptions"] / theory.exceptions_after_reward,
            opposite / default,
            *bid_ratios(run),
        ]

    found = lab.repeat(one_run, 4)
    return [
        *settled(*found[:, 3:].T),
        near("default and exceptions over eqs 4.15, 4.25", found[:, :2], 1, CLOSE),
        below("copies of the opposite default, over the default's", found[:, 2], 0.25),
    ]
