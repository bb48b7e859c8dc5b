"""Tables 6.3 to 6.7: what the text reads from their counts and creation times."""

from typing import Any

import numpy as np
from numpy.random import Generator

from fpnlib import lcs
from fpnlib.claims.claim import Claims, Lab, Verdict
from fpnlib.claims.lcs.trials import ELEVEN, SIX, TWENTY
from fpnlib.claims.measures import Measure, above, exactly, near
from fpnlib.lcs.experiments import formed, hierarchy_alone

CLAIMS = Claims("Workineh 2013")
COPIES = {  # of the hierarchy's rules, in each published table
    "6.3": [29, 32, 33, 33, 65],
    "6.4": [25, 28, 35, 39, 66],
    "6.5": [15, 24, 30, 44, 44, 44, 52, 62, 79],
    "6.6": [38, 34, 32, 37, 45, 44, 48, 48, 66],
    "6.7": [59, 55, 58, 57, 58, 59, 59, 61, 59, 56, 58, 58, 57, 62, 59, 60, 57],
}


@CLAIMS.about(
    "Table 4.1 and Tables 6.3 to 6.7",
    "The tables of final rules come from populations of the tabulated sizes, and their hierarchies "
    "add up as the text says.",
    published="192 and 193 of 200, 394 and 392 of 400, and 99%; 800 rules for the 20-mux",
    verdict=Verdict.CORRECTED,
    reason="The sums are right. But the 20-mux's is 992, so it had the 1,000 rules of section "
    "6.2.2, not the 800 of Table 4.1.",
    section="sec-multiplexer-results",
)
def tabulated_copies(lab: Lab) -> list[Measure]:
    *smaller, twenty = map(sum, COPIES.values())
    size = lcs.Settings.published(TWENTY).population_size
    return [
        near("copies in Tables 6.3 to 6.6", exactly(smaller), [192, 193, 394, 392], 0),
        above("in Table 6.7", exactly(twenty), 800),
        near("their share of 1,000", exactly(twenty / size), 0.99, 0.005),
    ]


@CLAIMS.about(
    "sections 6.2.1 and 6.2.2",
    "The hierarchies of Tables 6.3, 6.4, 6.6 and 6.7 were complete at about epochs 9, 19, 82 "
    "and 146.",
    published="iterations 4,330, 9,340, 42,000 and 7,341,000",
    verdict=Verdict.CORRECTED,
    reason="The last two are right. The first two are 68 and 146: they seem to have been divided "
    "by the number of epochs, 500, in place of an epoch's length, 64.",
    section="sec-multiplexer-results",
)
def creation_epochs(lab: Lab) -> list[Measure]:
    iterations = np.array([4330, 9340, 42_000, 7_341_000])
    lengths = [lcs.Settings.published(mux).epoch for mux in (SIX, SIX, ELEVEN, TWENTY)]
    return [
        near("epochs", exactly(iterations / lengths), [68, 146, 82, 146], 1),
        near("the first two over 500", exactly(iterations[:2] / 500), [9, 19], 0.5),
    ]


@CLAIMS.about(
    "section 6.2.1",
    "The latest creation time among a hierarchy's rules tells when it formed.",
    published="it can be inferred",
    verdict=Verdict.HOLDS,
    reason="In most runs on the 6-mux it is within an epoch of the time since which the hierarchy "
    "has been complete.",
    section="sec-multiplexer-results",
)
def creation_dates_the_hierarchy(lab: Lab) -> list[Measure]:
    def agrees(rng: Generator) -> Any:
        run = formed(SIX, rng)
        last_incomplete = run.ends.max(where=run.hierarchy_share == 0, initial=0)
        created = max(rule.created for rule in hierarchy_alone(run))
        return abs(created - last_incomplete) <= run.settings.epoch

    return [above("runs in which the two agree", lab.repeat(agrees, 40), 0.5)]
