"""Section 3.2: where the population settles."""

from typing import Any

import numpy as np
from numpy.random import Generator

from fpnlib._types import Indices, Vector
from fpnlib.claims.claim import Claims, Lab, Origin
from fpnlib.claims.measures import ALMOST_ALL, Measure, above, within
from fpnlib.claims.niching.trials import THE_GA, settled_counts
from fpnlib.niching import F_b, F_c, Landscape, Run, theory
from fpnlib.niching.experiments import RULES, last_generation, one_tall

CLAIMS = Claims("Workineh 2013", unstated=THE_GA)
SIZE = 203  # no multiple of the five peaks


def at_rest(method: str, rng: Generator) -> tuple[Run, Vector, Indices]:
    """Return a run on F_b, its last shared fitness, and the peak that each individual is on."""
    run = last_generation(F_b, method, SIZE, rng)
    return run, run.ga.shared_fitness(run.final), F_b.nearest_peak(run.population)


def niche_totals(shared: Vector, peak: Indices) -> Any:
    return np.bincount(peak, shared, minlength=5)


def as_predicted(lab: Lab, name: str, land: Landscape, method: str, size: int) -> Measure:
    equilibrium = theory.tfs_equilibrium if method == "tfs" else theory.fpn_equilibrium
    counts = settled_counts(lab, land, method, size, runs=12)
    label = f"individuals on each peak of {name}, of {size}"
    return within(label, counts, equilibrium(land.heights, size))


@CLAIMS.about(
    "eq. 3.8",
    "At rest under TFS, an individual's shared fitness is its peak's height over the niche's size.",
    published="F_k / n_k",
    origin=Origin.REVIEWED,
    reason="Being off the summit lowers the fitness and the niche count about equally.",
    section="sec-equilibria",
)
def tfs_shared_fitness(lab: Lab) -> list[Measure]:
    def one_run(rng: Generator) -> Any:
        _, shared, peak = at_rest("tfs", rng)
        return niche_totals(shared, peak)

    label = "mean shared fitness times n_k, on each peak of F_b"
    return [within(label, lab.repeat(one_run, 12), F_b.heights)]


@CLAIMS.about(
    "eq. 3.9",
    "In time, almost all of the population gathers around the peaks.",
    published="almost all",
    reason="Over nine in ten are on the upper half of a peak, which is under a third of the space.",
    section="sec-equilibria",
)
def population_on_peaks(lab: Lab) -> list[Measure]:
    def high_up(method: str) -> Measure:
        counts = lab.repeat(
            lambda rng: last_generation(F_b, method, SIZE, rng).counts(level=0.5), 40
        )
        label = f"{method.upper()}'s share above half height on F_b"
        return above(label, counts.sum(axis=1) / SIZE, ALMOST_ALL)

    return [high_up(method) for method in RULES]


@CLAIMS.about(
    "section 3.2",
    "When every peak is held, shared fitness is about the same in all niches.",
    published="f′_1 = … = f′_M, approximately",
    reason="Both rules level it to within a tenth.",
    section="sec-equilibria",
)
def shared_fitness_levels(lab: Lab) -> list[Measure]:
    def levels(method: str) -> Measure:
        def over_mean(rng: Generator) -> Any:
            run, shared, peak = at_rest(method, rng)
            return niche_totals(shared, peak) / np.maximum(run.counts(), 1) / shared.mean()

        label = f"{method.upper()}'s niche means on F_b, over the population's"
        return within(label, lab.repeat(over_mean, 65), 1)

    return [levels(method) for method in RULES]


@CLAIMS.about(
    "eqs 3.11, 3.12",
    "At rest under FPN, an individual's shared fitness is about one over its niche's size.",
    published="1 / n_k",
    reason="The typical individual gets nearly a tenth more, because crossover between niches "
    "keeps a few in the valleys.",
    section="sec-equilibria",
)
def fpn_shared_fitness(lab: Lab) -> list[Measure]:
    def times_niche_size(rng: Generator) -> Any:
        run, shared, peak = at_rest("fpn", rng)
        return [np.median(shared * run.counts()[peak]), *niche_totals(shared, peak)]

    found = lab.repeat(times_niche_size, 60)
    return [
        within("shared fitness times n_k on F_b: its median", found[:, 0], 1),
        within("its mean on each peak", found[:, 1:], 1),
    ]


@CLAIMS.about(
    "eqs 3.10, 3.13",
    "TFS divides the population among the peaks in proportion to their heights.",
    published="n_k = N F_k / ΣF",
    reason="It does on both unequal landscapes, with enough individuals to hold every peak, as the "
    "derivation assumes. A niche that is due only two dies out: see fb-bound.",
    section="sec-equilibria-simulated",
)
def tfs_shares(lab: Lab) -> list[Measure]:
    return [as_predicted(lab, "F_b", F_b, "tfs", SIZE), as_predicted(lab, "F_c", F_c, "tfs", 603)]


@CLAIMS.about(
    "eq. 3.14",
    "FPN divides the population equally among the peaks, whatever their heights.",
    published="n_k = N / M",
    reason="It does even when one peak is a hundred times as high as the rest.",
    section="sec-equilibria-simulated",
)
def fpn_shares(lab: Lab) -> list[Measure]:
    return [
        as_predicted(lab, "F_c", F_c, "fpn", SIZE),
        as_predicted(lab, "heights 100, 1, 1, 1, 1", one_tall(100), "fpn", SIZE),
    ]


@CLAIMS.about(
    "section 3.2",
    "After a run of FPN, sorting by fitness still tells which peaks are the better ones.",
    published="a preference can be made afterwards",
    reason="The best member of each niche is near enough to its summit to rank F_b's peaks.",
    section="sec-fpn-climbs",
)
def fpn_ranks_peaks(lab: Lab) -> list[Measure]:
    def ranked_rightly(rng: Generator) -> bool:
        best = last_generation(F_b, "fpn", 100, rng).best()
        return bool(best.min() > 0 and (np.diff(best) < 0).all())

    label = "runs of 100 individuals that rank all five rightly"
    return [above(label, lab.repeat(ranked_rightly, 150), ALMOST_ALL)]
