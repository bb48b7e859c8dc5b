"""Sections 4.4 and 6.2.4: the steady-state strengths."""

from typing import Any

import numpy as np
from numpy.random import Generator

from fpnlib import lcs
from fpnlib.claims.claim import Claims, Lab, Verdict
from fpnlib.claims.lcs.trials import ELEVEN, SIX
from fpnlib.claims.measures import Measure, below, exactly, near
from fpnlib.lcs.experiments import formed, frozen, outcome
from fpnlib.lcs.theory import SteadyState

CLAIMS = Claims("Workineh 2013")
LENGTHS = (6, 11, 20)
EXACT = 0.001  # a formula is exact if simulation cannot tell it from the truth at three figures
CLOSE = 0.1  # "very close" on a published plot


def alternating(lab: Lab, group: str, length: int) -> Any:
    """Return a group's strength after the odd iterations, and after the even ones."""
    mux = lcs.Multiplexer(length, alternating=True)

    def one_run(rng: Generator) -> Any:
        strength = frozen(mux, rng, iterations=100_000, epoch=5).group(group).strength
        return strength[1000:].reshape(-1, 2).mean(axis=0)

    return lab.repeat(one_run, 10)


@CLAIMS.about(
    "eqs 4.8 to 4.15 and section 6.2.4",
    "If rewards alternate, the default's total strength swings between two values.",
    published="about 8,980 after a reward",
    verdict=Verdict.HOLDS,
    reason="With the GA off, both formulas are exact.",
    section="sec-alternating",
)
def default_steady_state(lab: Lab) -> list[Measure]:
    theory = SteadyState(2)
    predicted = [theory.default_before_reward, theory.default_after_reward]
    return [
        near("eq. 4.15", exactly(theory.default_after_reward), 8980, 5),
        near("simulated over eqs 4.14, 4.15", alternating(lab, "default", 6) / predicted, 1, EXACT),
    ]


@CLAIMS.about(
    "eq. 4.16",
    "One exception's strength follows the same recurrence as its group's, with its share of the "
    "advocates' reward in place of R.",
    published="a reward term with no factor 1/2^n",
    verdict=Verdict.CORRECTED,
    reason="That term needs the factor too, since the rule is paid only when it matches. As "
    "printed, a rule with one copy would be as strong as the whole group. Eq. 4.17 is right.",
    section="sec-alternating",
)
def one_exception_strength(lab: Lab) -> list[Measure]:
    mux = lcs.Multiplexer(6, alternating=True)
    printed = SteadyState(2).exceptions_after_reward  # a lone advocate's share is 1, as in eq. 4.17

    def over_printed(rng: Generator) -> list[float]:
        rules = sorted(frozen(mux, rng, iterations=2000).rules, key=str)
        return [rule.total_strength / printed for rule in rules if not rule.is_default]

    label = "each exception of the 6-mux, over the steady state of eq. 4.16"
    return [near(label, lab.repeat(over_printed, 20), 1 / 4, CLOSE / 4)]


@CLAIMS.about(
    "eqs 4.16 to 4.25 and section 6.2.4",
    "The exceptions' total strength settles to two values, as the default's does.",
    published="about 35,400, 66,200 and 117,000 on the 6-, 11- and 20-mux",
    verdict=Verdict.HOLDS,
    reason="With the GA off, both formulas are exact for the mean.",
    section="sec-alternating",
)
def exceptions_steady_state(lab: Lab) -> list[Measure]:
    theories = [SteadyState(k) for k in (2, 3, 4)]
    after = np.array([theory.exceptions_after_reward for theory in theories])
    ratios = [
        alternating(lab, "exceptions", length)
        / [t.exceptions_after_reward, t.exceptions_before_reward]
        for length, t in zip(LENGTHS, theories, strict=True)
    ]
    return [
        near(
            "eq. 4.25 over the published values",
            exactly(after / [35_400, 66_200, 117_000]),
            1,
            0.005,
        ),
        near("simulated over eqs 4.25, 4.23", np.hstack(ratios), 1, EXACT),
    ]


@CLAIMS.about(
    "sections 4.4.1 and 4.4.2",
    "The taxes are so small that a group's two steady values are close together.",
    published="close, and for the exceptions very close",
    verdict=Verdict.HOLDS,
    reason="Both pairs differ by under 1%.",
    section="sec-alternating",
)
def swings_are_small(lab: Lab) -> list[Measure]:
    def swing(group: str) -> Measure:
        pairs = alternating(lab, group, 6)
        return below(
            f"the swing of the {group}, over the mean", np.ptp(pairs, 1) / pairs.mean(1), 0.01
        )

    return [swing("default"), swing("exceptions")]


@CLAIMS.about(
    "section 4.4",
    "Each group is rewarded at every other iteration.",
    published="strict alternation",
    verdict=Verdict.CORRECTED,
    reason="Only on average, since inputs are random. The mean strengths are then R/(K + K_1) and "
    "R/(2K_2 + (K - K_2)/2^k), which lie between the printed pairs.",
    section="sec-random-inputs",
)
def rewards_alternate(lab: Lab) -> list[Measure]:
    theory = SteadyState(2)

    def one_run(rng: Generator) -> list[float]:
        run = frozen(SIX, rng, iterations=40_000, epoch=1)
        default, exceptions = (run.group(g).strength[2000:] for g in ("default", "exceptions"))
        paid = np.diff(default) > 0
        ratios = [default.mean() / theory.default_mean, exceptions.mean() / theory.exceptions_mean]
        return [np.mean(paid[1:] != paid[:-1]), *ratios]

    found = lab.repeat(one_run, 30)
    return [
        near("iterations in which the reward changes sides", found[:, 0], 0.5, 0.02),
        near("mean strengths over the corrected formulas", found[:, 1:], 1, 0.005),
    ]


@CLAIMS.about(
    "section 6.2.4",
    "With the GA on, the strengths are very close to the formulas, and slightly below them.",
    published="very close, and slightly lower",
    verdict=Verdict.HOLDS,
    reason="Rules outside the hierarchy take a little of each reward, as the text says.",
    section="sec-ga-on",
)
def strengths_with_the_ga(lab: Lab) -> list[Measure]:
    def ratios(mux: lcs.Multiplexer, runs: int) -> Any:
        theory = SteadyState(mux.address_bits)

        def one_run(rng: Generator) -> list[float]:
            later = outcome(lcs.resume(formed(mux, rng), seed=rng))
            default, exceptions = theory.default_after_reward, theory.exceptions_after_reward
            return [later["default"] / default, later["exceptions"] / exceptions]

        return lab.repeat(one_run, runs)

    six, eleven = ratios(SIX, 100), ratios(ELEVEN, 16)
    return [
        near("default and exceptions over eqs 4.15, 4.25, on the 6-mux", six, 1, CLOSE),
        near("on the 11-mux", eleven, 1, CLOSE),
        below("the mean of the two on the 6-mux", six.mean(axis=1), 1),
    ]
