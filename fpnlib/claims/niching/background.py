"""Sections 2.1 and 2.2: drift, and the older niching methods."""

from typing import Any

import numpy as np
from numpy.random import Generator

from fpnlib import niching
from fpnlib.claims.claim import Claims, Lab, Verdict
from fpnlib.claims.measures import Measure, above, below, near
from fpnlib.niching import F_a, F_b, evolve, peaks_found, sine_peaks

CLAIMS = Claims("Workineh 2013")
THREE_TO_ONE = sine_peaks([3, 1])


def low_peak_share(lab: Lab, replacement: Any, start: int, mutation_rate: float) -> Any:
    """Return the share on the low peak at the end, given how many of 100 start there."""

    def one_run(rng: Generator) -> Any:
        first = [0.25] * (100 - start) + [0.75] * start
        settings = {"replacement": replacement, "mutation_rate": mutation_rate, "generations": 200}
        return evolve(THREE_TO_ONE, start=first, seed=rng, **settings).counts()[1] / 100

    return lab.repeat(one_run, 20)


@CLAIMS.about(
    "section 2.1",
    "A simple GA finds the optimum of a landscape with one peak.",
    published="it is effective",
    verdict=Verdict.HOLDS,
    reason="Its best individual ends within 1% of the summit's height.",
    section="sec-simple-ga",
)
def one_peak_is_easy(lab: Lab) -> list[Measure]:
    best = lab.repeat(lambda rng: evolve(sine_peaks([1]), seed=rng).fitness.max(), 40)
    return [near("best fitness", best, 1, 0.01)]


@CLAIMS.about(
    "sections 2.1 and 2.2",
    "On equal peaks, drift takes a simple GA to one of them, chosen by chance.",
    published="one peak, arbitrarily",
    verdict=Verdict.HOLDS,
    reason="Runs on F_a end with nearly everyone on one peak, and no peak wins half of them.",
    section="sec-collapse-time",
)
def drift_leaves_one_peak(lab: Lab) -> list[Measure]:
    def final_shares(rng: Generator) -> Any:
        return evolve(F_a, generations=250, seed=rng, history=False).counts() / 50

    shares = lab.repeat(final_shares, 130)
    return [
        above("the largest share after 250 generations", shares.max(axis=1), 0.9),
        below("runs won by each peak", shares > 0.5, 0.5),
    ]


@CLAIMS.about(
    "section 2.1",
    "Mutation lets a GA escape from a local optimum.",
    published="a way out, with no guarantee",
    verdict=Verdict.HOLDS,
    reason="A population that starts on the lower of two peaks leaves it only if it mutates.",
    section="sec-simple-ga",
)
def mutation_escapes(lab: Lab) -> list[Measure]:
    return [
        above(
            "share left on the low peak, without mutation", low_peak_share(lab, None, 100, 0), 0.9
        ),
        below("with mutation at 0.001", low_peak_share(lab, None, 100, 0.001), 0.1),
    ]


@CLAIMS.about(
    "section 2.1",
    "Too much mutation turns a GA into a blind search.",
    published="a blind search",
    verdict=Verdict.HOLDS,
    reason="At a rate of one half, the mean fitness on F_a is that of random points, 5/16.",
    section="sec-simple-ga",
)
def much_mutation_is_blind(lab: Lab) -> list[Measure]:
    def mean_fitness(rng: Generator) -> Any:
        return evolve(F_a, mutation_rate=0.5, seed=rng).fitness_history[50:].mean()

    return [
        near("mean fitness in the last 50 generations", lab.repeat(mean_fitness, 15), 5 / 16, 0.03)
    ]


@CLAIMS.about(
    "section 2.1",
    "A high crossover rate makes a GA converge prematurely.",
    published="premature convergence",
    verdict=Verdict.CORRECTED,
    reason="It does on equal peaks. On unequal ones, selection loses them as fast without it.",
    section="sec-collapse-time",
)
def crossover_hastens_collapse(lab: Lab) -> list[Measure]:
    def lost(land: niching.Landscape, generations: int, runs: int) -> Any:
        def left(rate: float, rng: Generator) -> Any:
            return peaks_found(evolve(land, crossover_rate=rate, generations=generations, seed=rng))

        return lab.repeat(lambda rng: left(0, rng) - left(1, rng), runs)

    return [
        above(
            "peaks of F_a left after 100 generations at rate 0, less at 1", lost(F_a, 100, 50), 0
        ),
        near("the same on F_b after 15", lost(F_b, 15, 500), 0, 0.3),
    ]


@CLAIMS.about(
    "section 2.2",
    "De Jong's crowding preserves diversity.",
    published="it prevents premature convergence",
    verdict=Verdict.CORRECTED,
    reason="It slows the loss of peaks, but does not stop it.",
    section="sec-crowding",
)
def de_jong_slows_loss(lab: Lab) -> list[Measure]:
    def kept(replacement: Any) -> Any:
        return lab.repeat(
            lambda rng: peaks_found(evolve(F_a, replacement=replacement, seed=rng)), 50
        )

    crowding = kept(niching.Crowding())
    return [
        above("peaks of F_a kept, less those kept by a simple GA", crowding - kept(None), 0),
        below("peaks kept", crowding, 4.5),
    ]


@CLAIMS.about(
    "section 2.2",
    "Deterministic crowding has no force that restores a lower peak's numbers.",
    published="too little restorative force",
    verdict=Verdict.HOLDS,
    reason="A low peak never gains, and it empties once children can cross to the high one.",
    section="sec-crowding",
)
def deterministic_does_not_restore(lab: Lab) -> list[Measure]:
    rule = niching.DeterministicCrowding()
    return [
        below(
            "share of a peak a third as high, from 0.05", low_peak_share(lab, rule, 5, 0.001), 0.06
        ),
        below("from 0.5, with mutation at 0.05", low_peak_share(lab, rule, 50, 0.05), 0.05),
    ]


@CLAIMS.about(
    "section 2.2",
    "Probabilistic crowding mends that, since the weaker sometimes wins.",
    published="wins are in proportion to fitness",
    verdict=Verdict.HOLDS,
    reason="Where children can cross between peaks, the shares settle in proportion to the "
    "heights.",
    section="sec-crowding",
)
def probabilistic_restores(lab: Lab) -> list[Measure]:
    def from_start(start: int) -> Measure:
        shares = low_peak_share(lab, niching.ProbabilisticCrowding(), start, 0.05)
        return near(f"share of a peak a third as high, from {start / 100:g}", shares, 0.25, 0.1)

    return [from_start(5), from_start(50)]


@CLAIMS.about(
    "section 2.2",
    "Clearing gives a niche's whole resource to its best member, and keeps several optima.",
    published="winner takes all",
    verdict=Verdict.HOLDS,
    reason="It keeps the peaks of F_b, with one winner on each.",
    section="sec-clearing",
)
def clearing_winner_takes_all(lab: Lab) -> list[Measure]:
    def winners_on_summits(rng: Generator) -> Any:
        run = evolve(F_b, sharing=niching.Clearing(0.1), population_size=100, seed=rng)
        return np.sum(run.ga.shared_fitness(run.final) > 0.2)

    return [
        near(
            "individuals with shared fitness above 0.2", lab.repeat(winners_on_summits, 40), 5, 0.5
        )
    ]
