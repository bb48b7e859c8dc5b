"""Sections 6.2.1 and 6.2.2: the published runs on the multiplexers."""

from typing import Any

import numpy as np
from numpy.random import Generator

from fpnlib import lcs
from fpnlib.claims.claim import Claims, Lab, Verdict
from fpnlib.claims.lcs.trials import ELEVEN, SIX, TWENTY, has_formed, late_accuracy, measured
from fpnlib.claims.measures import Measure, above, below, near
from fpnlib.lcs.experiments import formed, with_opposite_default

CLAIMS = Claims("Workineh 2013")
POINTS = 0.05  # two percentages are about the same if they are within five points
NINETEEN_OF_TWENTY = 0.75  # the lowest rate of success that 19 of 20 allows, at 95% confidence


@CLAIMS.about(
    "Figure 6.6",
    "On the 6-mux, accuracy is well above 95% after the hundredth epoch.",
    published="above 95%",
    verdict=Verdict.CORRECTED,
    reason="Ours is a little under 95%.",
    section="sec-multiplexer-results",
)
def six_mux_accuracy(lab: Lab) -> list[Measure]:
    accuracy = measured(lab, SIX, 250, lambda run: run.accuracy[100:].mean())
    return [near("accuracy after epoch 100", accuracy, 0.925, 0.025)]


@CLAIMS.about(
    "Figure 6.6",
    "By epoch 350, 90% of the population is perfect rules.",
    published="90%",
    verdict=Verdict.CORRECTED,
    reason="Only if the default is counted too. The published Table 6.3 itself has 64% without it.",
    section="sec-multiplexer-results",
)
def solution_count(lab: Lab) -> list[Measure]:
    def shares(run: lcs.Run) -> list[float]:
        return [run.solution_count[349], 1 - run.group("rest").size[349] / 200]

    perfect, with_default = measured(lab, SIX, 250, shares).T
    return [
        below("perfect rules", perfect, 0.9 - POINTS),
        above("with the default", with_default, 0.9 - POINTS),
    ]


@CLAIMS.about(
    "section 6.2.1",
    "Half the population gives nearly the same accuracy, and a lower solution count.",
    published="the same accuracy; 85% against 90%",
    verdict=Verdict.HOLDS,
    reason="It does with 100 rules against 200.",
    section="sec-readings",
    quick=False,
)
def half_the_population(lab: Lab) -> list[Measure]:
    def ending(run: lcs.Run) -> list[float]:
        return [late_accuracy(run), run.solution_count[349]]

    half, whole = (measured(lab, SIX, 220, ending, population_size=size) for size in (100, 200))
    accuracy, count = (half - whole).T
    return [
        near("change in accuracy", accuracy, 0, 0.02),
        below("change in solution count", count, 0),
    ]


@CLAIMS.about(
    "Figure 6.7",
    "The winning bid peaks early, falls steeply, and settles.",
    published="a peak, then a steady value",
    verdict=Verdict.HOLDS,
    reason="On the 6-mux it ends at under half of its early value.",
    section="sec-multiplexer-results",
)
def winning_bid_settles(lab: Lab) -> list[Measure]:
    def stages(run: lcs.Run) -> list[float]:
        early, late, last = (run.winning_bid[at : at + 25].mean() for at in (0, 400, 475))
        return [early / last, late / last]

    early, late = measured(lab, SIX, 90, stages).T
    return [
        above("the first 25 epochs over the last 25", early, 2),
        near("epochs 400 to 425 over the last", late, 1, 0.1),
    ]


@CLAIMS.about(
    "section 6.2.1",
    "Nearly every run on the 6-mux forms a hierarchy, with either default equally often.",
    published="19 of 20: 9 with default 0 and 10 with default 1",
    verdict=Verdict.HOLDS,
    reason="Our rate is within what 19 of 20 allows. As there, a failure usually lacks one "
    "exception.",
    section="sec-multiplexer-results",
)
def six_mux_forms_hierarchies(lab: Lab) -> list[Measure]:
    def default_formed(run: lcs.Run) -> int:
        """Return 1 or -1 for a hierarchy whose default is 1 or 0, and 0 for none."""
        default = next((rule.action for rule in run.rules if rule.is_default), 0)
        return has_formed(run) * (2 * default - 1)

    sides = measured(lab, SIX, 320, default_formed)
    return [
        above("runs that form one", sides != 0, NINETEEN_OF_TWENTY),
        near("those with default 1, less those with default 0", sides, 0, 0.45),
    ]


@CLAIMS.about(
    "Tables 6.3 to 6.6",
    "Once formed, the hierarchy has nearly the whole population, and lasts.",
    published="96% on the 6-mux, and 98% on the 11-mux",
    verdict=Verdict.HOLDS,
    reason="It is still there after as many iterations again.",
    section="sec-multiplexer-results",
)
def hierarchy_dominates_and_lasts(lab: Lab) -> list[Measure]:
    def share(mux: lcs.Multiplexer, runs: int) -> Any:
        return lab.repeat(
            lambda rng: lcs.resume(formed(mux, rng), seed=rng).hierarchy_share[-1], runs
        )

    return [
        near("its share on the 6-mux", share(SIX, 60), 0.96, POINTS),
        near("on the 11-mux", share(ELEVEN, 10), 0.98, POINTS),
    ]


@CLAIMS.about(
    "Tables 6.3, 6.4",
    "The default has the most copies, about a third of the 6-mux's population.",
    published="65 and 66 of 200",
    verdict=Verdict.FAILS,
    reason="Ours has a fifth, as each exception does. Copies follow total strength, and the "
    "dissertation's own formulas give each rule about the same.",
    section="sec-multiplexer-results",
)
def default_has_a_third(lab: Lab) -> list[Measure]:
    share = lab.repeat(lambda rng: formed(SIX, rng).group("default").size[-1] / 200, 40)
    return [near("the default's share", share, 0.2, POINTS)]


@CLAIMS.about(
    "Figure 6.8",
    "The perfect rules are stronger than the default, and outbid it.",
    published="higher strength, and a separation of bids",
    verdict=Verdict.CORRECTED,
    reason="They are stronger as a group. Copy for copy the strengths are about equal, and it is "
    "specificity that separates the bids.",
    section="sec-multiplexer-results",
)
def exceptions_outbid_default(lab: Lab) -> list[Measure]:
    def ratios(rng: Generator) -> list[float]:
        run = formed(SIX, rng)
        perfect, default = run.group("perfect"), run.group("default")
        names = ("strength", "mean_strength", "mean_bid")
        return [getattr(perfect, n)[-50:].mean() / getattr(default, n)[-50:].mean() for n in names]

    total, each, bid = lab.repeat(ratios, 40).T
    return [
        above("perfect over default on the 6-mux: total strength", total, 2),
        near("a copy's strength", each, 1, 0.2),
        above("a copy's bid", bid, 2),
    ]


@CLAIMS.about(
    "section 6.2.2 and Figure 6.9",
    "The method scales to the 11-mux.",
    published="a hierarchy forms, and accuracy is above the 20-mux's 90%",
    verdict=Verdict.HOLDS,
    reason="Most runs form a hierarchy.",
    section="sec-multiplexer-results",
)
def eleven_mux(lab: Lab) -> list[Measure]:
    formed, accuracy = measured(lab, ELEVEN, 32, lambda r: [has_formed(r), late_accuracy(r)]).T
    return [above("runs that form one", formed > 0, 0.5), above("accuracy", accuracy, 0.9)]


@CLAIMS.about(
    "section 6.2.2, Figures 6.12, 6.14 and Table 6.7",
    "On the 20-mux a hierarchy takes 99% of the population, and accuracy is close to 90%.",
    published="99% and 90%; a hierarchy after epoch 50 in the figure, and 146 in the table",
    verdict=Verdict.HOLDS,
    reason="Ours has done so by epoch 50, and still does after the 200 that Table 6.7 implies.",
    section="sec-multiplexer-results",
    quick=False,
)
def twenty_mux(lab: Lab) -> list[Measure]:
    def ending(run: lcs.Run) -> list[float]:
        return [*run.hierarchy_share[[49, -1]], late_accuracy(run)]

    early, last, accuracy = measured(lab, TWENTY, 4, ending).T
    return [
        near("the hierarchy's share in epoch 50", early, 0.99, POINTS),
        near("in epoch 200", last, 0.99, POINTS),
        near("accuracy", accuracy, 0.9, POINTS),
    ]


@CLAIMS.about(
    "section 6.2.2 and Table 6.7",
    "The 20-mux's errors come from inaccurate rules that the GA brings in for a short time.",
    published="the GA's randomness",
    verdict=Verdict.CORRECTED,
    reason="The GA brings in the worst of them, the opposite default, but that rule pays its way. "
    "With the GA off it lives on, and alone holds accuracy near 88%.",
    section="sec-opposite-default",
)
def errors_are_transient(lab: Lab) -> list[Measure]:
    def accuracy(rng: Generator) -> Any:
        run = with_opposite_default(TWENTY, rng, iterations=100_000, epoch=1000)
        return np.mean(run.accuracy[50:])

    return [near("accuracy with that one rule and no GA", lab.repeat(accuracy, 10), 0.875, 0.02)]
