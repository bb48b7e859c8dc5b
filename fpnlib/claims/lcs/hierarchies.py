"""Sections 2.4, 4.1 and 4.2: default hierarchies, starvation, and the cycle."""

from itertools import product
from typing import Any

import numpy as np
from numpy.random import Generator

from fpnlib import lcs
from fpnlib.claims.claim import Claims, Lab, Verdict
from fpnlib.claims.lcs.trials import ELEVEN, SIX, has_formed, measured
from fpnlib.claims.measures import Measure, above, below, exactly, near
from fpnlib.lcs.experiments import frozen

CLAIMS = Claims("Workineh 2013")


def every_input(length: int) -> Any:
    return np.array(list(product((0, 1), repeat=length)))


def right_answers(lab: Lab, mux: lcs.Multiplexer, rules: list[lcs.Rule]) -> float:
    """Return the share of all inputs that these rules answer rightly, at equal strengths."""
    inputs = every_input(mux.length)
    return float(np.mean([lcs.iterate(mux, rules, x, seed=lab.rng).right for x in inputs]))


def default_among_perfect_rules(lab: Lab, **settings: Any) -> Any:
    """Return the default's last strength, over its first, beside the whole perfect set."""
    rules = lcs.Rules([*SIX.perfect_rules, SIX.default(1)]).each(numerosity=5, strength=1000)

    def one_run(rng: Generator) -> Any:
        run = lcs.train(SIX, rules=rules, discovery=None, seed=rng, **settings)
        return sum(rule.total_strength for rule in run.rules if rule.is_default) / 5000

    return lab.repeat(one_run, 15)


@CLAIMS.about(
    "section 2.4.2",
    "If rules pay what they bid, specificity alone leaves the default's bid level with the "
    "exceptions' in the end, and a tax parts them.",
    published="no separation at steady state without a tax",
    verdict=Verdict.HOLDS,
    reason="Untaxed, the default gains strength until its bid is within the auction's noise of "
    "theirs.",
    section="sec-overgeneral",
)
def tax_separates_bids(lab: Lab) -> list[Measure]:
    def ratio(**taxes: float) -> Any:
        def one_run(rng: Generator) -> Any:
            run = frozen(SIX, rng, pay_specificity=True, **taxes)
            default, exceptions = (run.group(g).mean_bid[250:] for g in ("default", "exceptions"))
            return default.mean() / exceptions.mean()

        return lab.repeat(one_run, 60)

    untaxed = ratio(existence_tax=0, overhead_tax=0)
    return [  # two bids are level if the auction's noise, a tenth, can reverse them
        near("the default's bid over an exception's, untaxed", untaxed, 1, 0.1),
        below("with the published taxes", ratio(), 0.9),
    ]


@CLAIMS.about(
    "section 2.4.2.1",
    "If only the highest bidders are paid, specific rules starve the default.",
    published="the default weakens until it is eliminated",
    verdict=Verdict.HOLDS,
    reason="Outbid even where it is right, it pays taxes and earns nothing.",
    section="sec-starvation",
)
def active_set_starves_default(lab: Lab) -> list[Measure]:
    left = default_among_perfect_rules(lab, paid_bidders=5)
    return [below("the default's last strength over its first, with five bidders paid", left, 0.01)]


@CLAIMS.about(
    "section 2.4.2.2",
    "Paying every matching rule that agrees with the winner ends the starvation.",
    published="the default always gets a fraction",
    verdict=Verdict.HOLDS,
    reason="In the same population it then gains strength.",
    section="sec-starvation",
)
def advocates_feed_default(lab: Lab) -> list[Measure]:
    return [
        above("the default's last strength over its first", default_among_perfect_rules(lab), 1)
    ]


@CLAIMS.about(
    "section 2.4.2.2",
    "If those rules pay by specificity as well as bid by it, general rules take over.",
    published="rampant overgeneralisation",
    verdict=Verdict.HOLDS,
    reason="The 6-mux's population fills with one default, and the accuracy falls to a coin's.",
    section="sec-overgeneral",
)
def paying_specificity_overgeneralises(lab: Lab) -> list[Measure]:
    def ending(run: lcs.Run) -> list[float]:
        return [run.group("default").size[-1] / 200, run.accuracy[250:].mean()]

    share, accuracy = measured(lab, SIX, 20, ending, pay_specificity=True).T
    return [
        above("the default's share of the population", share, 0.9),
        near("accuracy", accuracy, 0.5, 0.05),
    ]


@CLAIMS.about(
    "eq. 4.1",
    "The disjunctive form is the multiplexer that Figure 4.2's rules solve.",
    published="s_1 and s_2 select among a_1 to a_4",
    verdict=Verdict.CORRECTED,
    reason="It is if s_2 is written first. With s_1 first, a_2 and a_3 change places.",
    section="sec-multiplexer",
)
def disjunctive_form(lab: Lab) -> list[Measure]:
    x = every_input(6).astype(bool)

    def agreement(s1: Any, s2: Any) -> Any:
        a1, a2, a3, a4 = x[:, 2:].T
        printed = ~s1 & ~s2 & a1 | s1 & ~s2 & a2 | ~s1 & s2 & a3 | s1 & s2 & a4
        return exactly(np.mean(printed == SIX(x)))

    return [
        near("inputs on which they agree, with s_1 first", agreement(x[:, 0], x[:, 1]), 0.75, 0),
        near("with s_2 first", agreement(x[:, 1], x[:, 0]), 1, 0),
    ]


@CLAIMS.about(
    "Figures 4.2, 4.3",
    "Five rules solve the 6-mux and nine the 11-mux, one being a default that is right half the "
    "time.",
    published="5 against 8 rules, and 9 against 16",
    verdict=Verdict.HOLDS,
    reason="The auction gives the right answer to every input, if the strengths are equal.",
    section="sec-hierarchy",
)
def hierarchy_solves_multiplexer(lab: Lab) -> list[Measure]:
    muxes = SIX, ELEVEN
    right = [right_answers(lab, mux, mux.hierarchy()) for mux in muxes]
    return [
        near("rules", exactly([len(mux.hierarchy()) for mux in muxes]), [5, 9], 0),
        near("inputs answered rightly", exactly(right), 1, 0),
        near(
            "by the default alone",
            exactly([m(every_input(m.length)).mean() for m in muxes]),
            0.5,
            0,
        ),
    ]


@CLAIMS.about(
    "section 4.1",
    "Each exception that is added to a hierarchy makes it more accurate.",
    published="better with more exceptions",
    verdict=Verdict.HOLDS,
    reason="On the 6-mux each of the four puts right an eighth of the inputs.",
    section="sec-hierarchy",
)
def exceptions_add_accuracy(lab: Lab) -> list[Measure]:
    *exceptions, default = SIX.hierarchy()
    right = [right_answers(lab, SIX, [default, *exceptions[:count]]) for count in range(5)]
    return [above("gain in accuracy from each", exactly(np.diff(right)), 0)]


@CLAIMS.about(
    "eq. 4.4 and section 4.4",
    "The advocates' shares follow their strengths, so a group of them earns the whole reward.",
    published="the fractions add up to one",
    verdict=Verdict.HOLDS,
    reason="Three advocates of unequal strength each earn the same for each unit of it.",
    section="sec-fprs",
)
def shares_follow_strength(lab: Lab) -> list[Measure]:
    strengths = {"01#1##": 600, "######": 300, "0#####": 100}
    rules = [lcs.Rule(condition, 1, strength=s) for condition, s in strengths.items()]
    earned = lcs.iterate(SIX, rules, "010100", seed=lab.rng).earned
    return [near("earned by strengths 600, 300 and 100", exactly(earned), [600, 300, 100], 1e-9)]


@CLAIMS.about(
    "section 4.2.2.4",
    "Giving children their parents' mean strength, in place of a third of the sum, changes "
    "nothing.",
    published="no significant difference",
    verdict=Verdict.FAILS,
    reason="On the 6-mux far fewer runs form a hierarchy.",
    section="sec-readings",
)
def inheritance_does_not_matter(lab: Lab) -> list[Measure]:
    third, mean = (measured(lab, SIX, 60, has_formed, inheritance=part) for part in (1 / 3, 1 / 2))
    return [
        above("runs that form one with a third, less those with the mean", 1.0 * third - mean, 0.2)
    ]


@CLAIMS.about(
    "section 4.4 and Table 4.1",
    "The tabulated rates of crossover and mutation give the best results.",
    published="0.65 and 0.008",
    verdict=Verdict.UNDECIDED,
    reason="The text does not say best by what measure. On the 6-mux, less crossover gives more "
    "accuracy and more gives more hierarchies.",
    section="sec-readings",
    quick=False,
)
def tabulated_rates_are_best(lab: Lab) -> list[Measure]:
    def ending(run: lcs.Run) -> list[float]:
        return [has_formed(run), run.accuracy[250:].mean()]

    less, usual, more = (
        measured(lab, SIX, 100, ending, crossover_rate=x) for x in (0.3, 0.65, 0.95)
    )
    return [
        above("accuracy at a crossover rate of 0.3, less that at 0.65", (less - usual)[:, 1], 0),
        above("runs that form a hierarchy at 0.95, less those at 0.65", (more - usual)[:, 0], 0),
    ]
