"""Section 6.2.3: the other ways of sharing a reward."""

from typing import Any

from numpy.random import Generator

from fpnlib import lcs
from fpnlib.claims.claim import Claims, Lab, Verdict
from fpnlib.claims.lcs.trials import ELEVEN, SIX, has_formed, measured
from fpnlib.claims.measures import Measure, above, below
from fpnlib.lcs.experiments import formed

CLAIMS = Claims("Workineh 2013")
RARE = 0.17  # the highest rate that 0 of 20 runs allows, at 95% confidence


def kept(lab: Lab, mux: lcs.Multiplexer, sharing: str, runs: int) -> Any:
    """Return whether a hierarchy that FPRS formed outlasts a switch to another scheme."""

    def one_run(rng: Generator) -> bool:
        return has_formed(lcs.resume(formed(mux, rng), sharing=sharing, seed=rng))

    return lab.repeat(one_run, runs)


@CLAIMS.about(
    "Figure 6.15",
    "On the 6-mux, no viable hierarchy emerges under uniform sharing or with none.",
    published="none, with the settings and seeds of the 20 runs of FPRS",
    verdict=Verdict.HOLDS,
    reason="Under uniform sharing the rules are sometimes all present, but seldom dominate.",
    section="sec-controls",
)
def controls_on_six_mux(lab: Lab) -> list[Measure]:
    return [
        below(
            f"runs that form one with sharing={name!r}",
            measured(lab, SIX, 90, has_formed, sharing=name),
            RARE,
        )
        for name in ("uniform", "none")
    ]


@CLAIMS.about(
    "Figure 6.16",
    "Nor does one emerge on the 11-mux.",
    published="none, with the settings and seeds of the 20 runs of FPRS",
    verdict=Verdict.CORRECTED,
    reason="None does without sharing. Under uniform sharing about a third of our runs form one.",
    section="sec-controls",
    quick=False,
)
def controls_on_eleven_mux(lab: Lab) -> list[Measure]:
    return [
        below(
            "runs that form one with no sharing",
            measured(lab, ELEVEN, 20, has_formed, sharing="none"),
            RARE,
        ),
        above(
            "with uniform sharing", measured(lab, ELEVEN, 60, has_formed, sharing="uniform"), RARE
        ),
    ]


@CLAIMS.about(
    "section 6.2.3",
    "Without sharing, the population converges prematurely on a few rules.",
    published="it converges on an early optimum",
    verdict=Verdict.HOLDS,
    reason="On the 11-mux three rules take most of the population, and accuracy falls below a "
    "coin's.",
    section="sec-controls",
)
def no_sharing_collapses_rules(lab: Lab) -> list[Measure]:
    def ending(run: lcs.Run) -> list[float]:
        return [sum(rule.numerosity for rule in run.rules[:3]) / 400, run.accuracy[-50:].mean()]

    share, accuracy = measured(lab, ELEVEN, 16, ending, sharing="none").T
    return [above("the three strongest rules' share", share, 0.5), below("accuracy", accuracy, 0.5)]


@CLAIMS.about(
    "Figure 6.17",
    "After a switch from FPRS both other schemes keep a large hierarchy, uniform sharing the "
    "better.",
    published="both keep it and uniform does better, though the text calls this inconclusive",
    verdict=Verdict.CORRECTED,
    reason="Uniform sharing keeps it. Without sharing, most runs lose it.",
    section="sec-controls",
    quick=False,
)
def switching_schemes(lab: Lab) -> list[Measure]:
    return [
        above("6-mux runs that keep it under uniform sharing", kept(lab, SIX, "uniform", 50), 0.75),
        below("with no sharing", kept(lab, SIX, "none", 130), 0.5),
    ]


@CLAIMS.about(
    "Figure 6.18",
    "Both schemes keep it after a switch on the 11-mux too.",
    published="as on the 6-mux",
    verdict=Verdict.CORRECTED,
    reason="Uniform sharing keeps it. Without sharing, it is lost.",
    section="sec-controls",
    quick=False,
)
def switching_on_eleven_mux(lab: Lab) -> list[Measure]:
    return [
        above("runs that keep it under uniform sharing", kept(lab, ELEVEN, "uniform", 12), 0.75),
        below("with no sharing", kept(lab, ELEVEN, "none", 5), 0.5),
    ]
