"""Claims of Part IV, in the order of Sastry, Abbass and Goldberg (2004)."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from numpy.random import Generator

from fpnlib import dcga
from fpnlib.claims.claim import FULL_RUNS, Claims, Lab, Verdict
from fpnlib.claims.measures import Measure, above, below, exactly, near
from fpnlib.dcga import theory
from fpnlib.dcga.schemata import schema_weights
from fpnlib.recordings.dcga import CYCLES, SETTLED, SIZES, problem_of

CLAIMS = Claims("Sastry, Abbass and Goldberg 2004")
FIVE_TRAPS = dcga.Traps(20, dcga.trap(4))
EQUATION_6 = theory.proportions(dcga.trap(4))
SHARE = 0.05  # proportions agree if they differ by a quarter of an even share of five classes
LOST = "The test functions are lost with the figures. "


def repeated(
    lab: Lab, traps: dcga.Traps, runs: int, measure: Callable[[dcga.Run, int], Any], **settings: Any
) -> Any:
    """Return ``measure(run, first generation to count)`` for runs in a changing environment.

    A quick run has four changes. A full one has the paper's 100 generations, is measured after the
    warm-up, and is repeated at most the paper's 30 times.
    """
    generations, after = (100, SETTLED) if lab.full else (5 * (traps.cycle or 1), 0)

    def one_run(rng: Generator) -> Any:
        run = dcga.evolve(
            traps, traps.length, cycle=traps.cycle, generations=generations, seed=rng, **settings
        )
        return measure(run, after)

    return lab.repeat(one_run, min(runs, 30 // FULL_RUNS) if lab.full else runs)


def tracked(lab: Lab, traps: dcga.Traps, runs: int, method: str = "dcga") -> Any:
    """Return each run's mean recovery from its changes: the best's, and the decoded string's."""

    def recovery(run: dcga.Run, after: int) -> list[float]:
        curves = run.best_fitness, run.decoded_fitness
        return [dcga.recovery(curve, traps, after=after).mean() for curve in curves]

    return repeated(lab, traps, runs, recovery, method=method).T


def at_every_size(problem: str, experiment: Callable[[dcga.Traps], Any]) -> Any:
    """Repeat an experiment over the paper's grid, on V. Length and cycle become the last axes."""
    grid = [
        [experiment(problem_of(problem, length, cycle, "V")) for cycle in CYCLES]
        for length in SIZES[problem]
    ]
    return np.moveaxis(np.array(grid), (0, 1), (-2, -1))


def tracked_at_every_size(lab: Lab, problem: str, runs: int, method: str) -> Any:
    return at_every_size(problem, lambda traps: tracked(lab, traps, runs, method))


def twenty_blocks(reading: str) -> dcga.Traps:
    return dcga.modified_trap(20, cycle=10, reading=reading)


def proportions(lab: Lab, runs: int, generations: list[int], **settings: Any) -> Any:
    def one_run(rng: Generator) -> Any:
        settings.update(generations=max(generations) + 1, watch=FIVE_TRAPS.proportions)
        run = dcga.evolve(FIVE_TRAPS, 20, method="schem1", seed=rng, **settings)
        return [run.watched[generation] for generation in generations]

    return lab.repeat(one_run, runs)


@CLAIMS.about(
    "sections 1 and 2",
    "On a decomposable problem ecGA finds the decomposition, and so solves it reliably.",
    published="it will find the decomposition",
    verdict=Verdict.HOLDS,
    reason="It does on 20 scattered traps, where a simple GA ends with most blocks deceived.",
    section="sec-ecga",
)
def ecga_learns_linkage(lab: Lab) -> list[Measure]:
    def one_run(rng: Generator) -> list[float]:
        traps = dcga.Traps(80, dcga.trap(4), scatter=rng)
        ecga, simple = (
            dcga.evolve(traps, 80, method=m, generations=12, seed=rng) for m in ("ecga", "simple")
        )
        found = max(len(set(groups) & set(traps.partition())) for groups in ecga.partitions)
        return [found, *(np.sum(traps.ones([run.best]) == 4) for run in (ecga, simple))]

    found, ecga, simple = lab.repeat(one_run, 40).T
    return [
        near("true blocks in the best partition", found, 20, 0.5),
        near("blocks that ecGA solves", ecga, 20, 0.5),
        below("that a simple GA solves", simple, 10),
    ]


@CLAIMS.about(
    "eqs 1, 2",
    "The printed measure is the description length that ecGA minimises.",
    published="a model term of log(N)·2^ν",
    verdict=Verdict.CORRECTED,
    reason="The model term must be log₂(N + 1)·Σ(2^ν - 1). As printed, joining two bits costs "
    "nothing, so independent ones are joined.",
    section="sec-mdl",
)
def model_term(lab: Lab) -> list[Measure]:
    def merged(rng: Generator) -> list[bool]:
        pair = rng.integers(2, size=(1001, 2))
        apart, joined = (dcga.description_length(pair, p)[0] for p in ([(0,), (1,)], [(0, 1)]))
        printed = joined + np.log2(1001) * 4 < apart + np.log2(1001) * (2 + 2)
        return [printed, bool(dcga.learn_linkage(pair).merges)]

    printed, corrected = lab.repeat(merged, 300).T
    return [
        above("independent pairs merged, as printed", printed, 0.9),
        below("with the correction", corrected, 0.1),
    ]


@CLAIMS.about(
    "section 2",
    "After a change, dcGA's restart is guided by the linkage that it learnt.",
    published="the last model biases the restart",
    verdict=Verdict.CORRECTED,
    reason="Once the population has converged, the last partition is single bits. It is if the "
    "cycle's coarsest partition is kept instead.",
    section="sec-kept-partition",
)
def last_partition_remembers(lab: Lab) -> list[Measure]:
    def groups(rng: Generator) -> list[int]:
        partitions = dcga.evolve(FIVE_TRAPS, 20, generations=10, seed=rng).partitions
        return [len(partitions[-1]), min(map(len, partitions))]

    last, coarsest = lab.repeat(groups, 20).T
    return [
        near("groups in the tenth partition of five traps", last, 20, 0.5),
        near("in the coarsest", coarsest, 5, 0.5),
    ]


@CLAIMS.about(
    "section 2",
    "With n optima in each of m blocks, n·m niches hold all n^m optima.",
    published="n × m",
    verdict=Verdict.HOLDS,
    reason="In most runs Schem2 keeps both best schemata of 20 blocks, and combines them freely. "
    "In the others its pruning removes one of a pair, in a single block or in nearly all.",
    section="sec-few-niches",
)
def niches_add_up(lab: Lab) -> list[Measure]:
    twins = dcga.Traps(80, [5, 1, 0, 1, 5])

    def one_run(rng: Generator) -> list[float]:
        population = dcga.evolve(twins, 80, method="schem2", generations=15, seed=rng).population
        ones, optimal = twins.ones(population), population[twins(population) == twins.optimum()]
        held = sum(np.sum(np.mean(ones == best, axis=0) > 0.1) for best in (0, 4))
        return [held, len(np.unique(optimal, axis=0))]

    held, optima = lab.repeat(one_run, 50).T
    return [
        above("runs that hold all 40 best schemata", held == 40, 0.5),
        above("different optima in the population", optima, 1000),
    ]


@CLAIMS.about(
    "section 2",
    "If a problem cannot be decomposed, the model is one group of all the bits.",
    published="a single partition",
    verdict=Verdict.FAILS,
    reason="A group's model costs 2^ν, so it stays small. On a random function of 20 bits, no "
    "group has half of them.",
    section="sec-mdl",
)
def indecomposable_gives_one_group(lab: Lab) -> list[Measure]:
    def largest(rng: Generator) -> int:
        table = rng.random(2**20)
        run = dcga.evolve(
            lambda x, g: table[x @ 2 ** np.arange(20)], 20, method="ecga", generations=6, seed=rng
        )
        return max(len(group) for groups in run.partitions for group in groups)

    return [below("the largest group in any generation", lab.repeat(largest, 20), 10)]


@CLAIMS.about(
    "eqs 3, 4 and section 2",
    "Drawing by schema fitness keeps a schema that is rare but fit.",
    published="it is maintained",
    verdict=Verdict.CORRECTED,
    reason="Our repaired weight gives it its due at once. The printed one is in proportion to its "
    "frequency, so it stays rare in that draw.",
    section="sec-repair",
)
def rare_schemata_are_kept(lab: Lab) -> list[Measure]:
    def shares(rng: Generator) -> list[float]:
        bits = rng.integers(2, size=(5000, 20), dtype=np.uint8)
        carriers = np.flatnonzero(bits[:, :4].all(axis=1))
        bits = np.delete(bits, carriers[25:], axis=0)  # 1111 is left on one string in 190
        weights = (
            schema_weights(bits, FIVE_TRAPS(bits), (0, 1, 2, 3), formula, prune=False)
            for formula in ("repaired", "printed")
        )
        return [each[-1] / each.sum() for each in weights]

    repaired, printed = lab.repeat(shares, 60).T
    return [
        near("the chance of drawing the best schema, repaired", repaired, EQUATION_6[4], SHARE),
        below("as printed", printed, EQUATION_6[4] - SHARE),
    ]


@CLAIMS.about(
    "sections 2 and 3",
    "Keeping every schema holds back convergence, and selection still removes those below average.",
    published="slower convergence; they disappear in time",
    verdict=Verdict.CORRECTED,
    reason="No one weight does both. As printed, the poor schemata go and the population "
    "converges. With our repair they stay, and Schem1's mean fitness stays below Schem2's.",
    section="sec-repair",
)
def poor_schemata_disappear(lab: Lab) -> list[Measure]:
    def ending(**settings: Any) -> Any:
        def one_run(rng: Generator) -> list[float]:
            run = dcga.evolve(FIVE_TRAPS, 20, generations=15, seed=rng, **settings)
            return [FIVE_TRAPS.proportions(run.population)[2], run.mean_fitness[-1]]

        return lab.repeat(one_run, 10).T

    printed = ending(method="schem1", schema_fitness="printed")
    first, second = ending(method="schem1"), ending(method="schem2")
    return [
        below("blocks with two ones under Schem1, as printed", printed[0], 0.01),
        near("repaired", first[0], EQUATION_6[2], SHARE),
        below("its mean fitness, less Schem2's", first[1] - second[1], 0),
    ]


@CLAIMS.about(
    "eqs 3, 4, 6 and Figure 1",
    "One generation of niching puts the schemata in proportion to their fitness.",
    published="eq. 6",
    verdict=Verdict.CORRECTED,
    reason="It does with our repaired weight. The printed one is frequency times fitness.",
    section="sec-repair",
)
def first_generation_proportions(lab: Lab) -> list[Measure]:
    repaired, printed = (
        proportions(lab, 20, [1], schema_fitness=f)[:, 0] for f in ("repaired", "printed")
    )
    return [
        near("shares of five traps' blocks, by ones, repaired", repaired, EQUATION_6, SHARE),
        above("the largest error as printed", abs(printed - EQUATION_6).max(axis=1), SHARE),
    ]


@CLAIMS.about(
    "section 3 and Figure 2",
    "Niching then maintains those proportions.",
    published="maintained",
    verdict=Verdict.CORRECTED,
    reason="It does with our repaired weight. As printed, the population converges.",
    section="sec-repair",
)
def proportions_are_maintained(lab: Lab) -> list[Measure]:
    printed = proportions(lab, 8, [20], schema_fitness="printed")[:, 0]
    return [
        near(
            "shares in generation 100, repaired",
            proportions(lab, 8, [100])[:, 0],
            EQUATION_6,
            SHARE,
        ),
        above("the commonest class in generation 20, as printed", printed.max(axis=1), 0.9),
    ]


@CLAIMS.about(
    "section 3",
    "Maintaining the schemata is enough to guarantee the best performance.",
    published="sufficient",
    verdict=Verdict.CORRECTED,
    reason="On 20 blocks no individual is optimal. It is enough if the answer is decoded from the "
    "schemata, which is our addition.",
    section="sec-decoding",
)
def schemata_guarantee_optimum(lab: Lab) -> list[Measure]:
    def one_run(rng: Generator) -> list[float]:
        run = dcga.evolve(
            dcga.Traps(80, dcga.trap(4)), 80, method="schem1", generations=15, seed=rng
        )
        return [run.best_fitness.max(), run.decoded_fitness[-5:].mean()]

    best, decoded = lab.repeat(one_run, 12).T
    return [
        below("the best individual ever, out of 100", best, 99),
        near("the decoded string", decoded, 100, 1),
    ]


@CLAIMS.about(
    "section 4.1 and Figure 4",
    "With a cycle of five, dcGA on 20 blocks needs about the whole cycle to come near the optimum.",
    published="5 generations",
    verdict=Verdict.UNDECIDED,
    reason=LOST + "On V it seldom reaches the optimum, and ends a cycle within a tenth of it.",
    section="sec-schems-tracking",
)
def short_cycle(lab: Lab) -> list[Measure]:
    traps = dcga.modified_trap(20, cycle=5)

    def cycles(run: dcga.Run, after: int) -> list[float]:
        ends = run.best_fitness[after + 4 :: 5]
        return [dcga.recovery(run.best_fitness, traps, after=after).mean(), ends.mean()]

    recovery, best = repeated(lab, traps, 12, cycles).T
    return [
        near("generations to the optimum, an unsolved cycle counting 5", recovery, 5, 0.5),
        above("best fitness at a cycle's end, out of 100", best, 90),
    ]


@CLAIMS.about(
    "section 4.1 and Figure 4",
    "On 20 blocks, dcGA recovers from a change in 6 to 7 generations.",
    published="6 to 7",
    verdict=Verdict.UNDECIDED,
    reason=LOST + "It does on V, which was picked for that. On the ramp it is slower.",
    section="sec-recovery",
)
def dcga_recovery(lab: Lab) -> list[Measure]:
    v, ramp = (tracked(lab, twenty_blocks(reading), 12)[0] for reading in ("V", "ramp"))
    return [near("generations on V", v, 6.5, 1), above("on the ramp", ramp, 7)]


@CLAIMS.about(
    "section 4.1 and Figure 4",
    "Once warmed up, Schem1 and Schem2 recover at once.",
    published="instantly",
    verdict=Verdict.UNDECIDED,
    reason=LOST
    + "Schem1's decoded string nearly does on both readings. From 10 blocks, its best individual "
    "never does. Schem2 takes a few generations on V, and mostly fails on the ramp.",
    section="sec-schems-tracking",
    quick=False,
)
def schems_recover_at_once(lab: Lab) -> list[Measure]:
    first, decoded = tracked_at_every_size(lab, "modified", 3, "schem1")
    second = tracked_at_every_size(lab, "modified", 6, "schem2")[0]
    ramp = twenty_blocks("ramp")
    return [
        below("Schem1's decoded string on V, for 5 to 20 blocks and both cycles", decoded, 1.5),
        below("on the ramp, for 20 blocks", tracked(lab, ramp, 3, "schem1")[1], 1.5),
        above("its best individual on V from 10 blocks, in cycles", first[:, 1:] / CYCLES, 0.9),
        below("Schem2's best individual on V, for 5 blocks", second[:, 0], 2),
        near("from 10 blocks", second[:, 1:], 3.5, 1.5),
        above("on the ramp, for 20 blocks", tracked(lab, ramp, 3, "schem2")[0], 7),
    ]


@CLAIMS.about(
    "sections 4.1 and 4.2",
    "Schem1 takes about 30 generations to warm up, and Schem2 fewer.",
    published="30",
    verdict=Verdict.UNDECIDED,
    reason=LOST + "On V, Schem1 decodes the optimum within a few generations, and on the ramp "
    "within about ten. Schem2, too, needs under 30 on V for an optimal individual.",
    section="sec-schems-tracking",
)
def warm_up(lab: Lab) -> list[Measure]:
    generations = SETTLED if lab.full else 25

    def first_solved(traps: dcga.Traps, runs: int, method: str, measure: str) -> Any:
        settings: dict[str, Any] = dict(method=method, cycle=traps.cycle, generations=generations)
        optima = [traps.optimum(generation) for generation in range(generations)]

        def one_run(rng: Generator) -> Any:
            run = dcga.evolve(traps, traps.length, seed=rng, **settings)
            return np.append(np.isclose(getattr(run, f"{measure}_fitness"), optima), True).argmax()

        return lab.repeat(one_run, runs)

    measures = [
        below(
            f"generations to the first decoded optimum on {reading}",
            first_solved(twenty_blocks(reading), 12, "schem1", "decoded"),
            15,
        )
        for reading in ("V", "ramp")
    ]
    schems = [("schem1", "decoded"), ("schem2", "best")] if lab.full else []
    for (method, measure), problem in product(schems, SIZES):
        wait = at_every_size(problem, partial(first_solved, runs=3, method=method, measure=measure))
        label = f"for {method.capitalize()}'s {measure} string, on the {problem} trap's whole grid"
        measures.append(below(label, wait, 30))
    return measures


@CLAIMS.about(
    "section 4.2 and Figure 5",
    "A hill climber caught on trap-4's attractor does well on trap-3, and is caught again when "
    "trap-4 returns.",
    published="good on trap-3, and no escape from trap-4",
    verdict=Verdict.UNDECIDED,
    reason=LOST + "On ours it is so, from each of the 64 such strings of 12 bits.",
    section="sec-switching",
)
def hill_climber_is_caught(lab: Lab) -> list[Measure]:
    traps, flips = dcga.switching_trap(12, cycle=1), np.eye(12, dtype=int)

    def climbed(bits: Any, generation: int) -> Any:
        choices = np.vstack([bits, bits ^ flips])
        best = traps(choices, generation).argmax()
        return climbed(choices[best], generation) if best else bits

    caught = [np.hstack(blocks) for blocks in product(1 - np.eye(4, dtype=int), repeat=3)]
    on_threes = [climbed(bits, 1) for bits in caught]
    on_fours = [climbed(bits, 2) for bits in on_threes]
    return [
        above(
            "its worst result on trap-3, over the optimum",
            exactly(traps(on_threes, 1).min() / traps.optimum(1)),
            0.9,
        ),
        below("its best back on trap-4", exactly(traps(on_fours, 2).max() / traps.optimum(2)), 1),
    ]


@CLAIMS.about(
    "section 4.2",
    "At 84 bits the optimum is 105 for trap-4 and 120 for trap-3.",
    published="5 × 84/4 = 105, and 5 × 84/3 = 120",
    verdict=Verdict.CORRECTED,
    reason="5 × 84/3 is 140. With high = k + 1, as in section 4.1, it is 4 × 84/3 = 112.",
    section="sec-switching",
)
def switching_optima(lab: Lab) -> list[Measure]:
    traps = dcga.switching_trap(84, cycle=10)
    found = [traps(np.full((1, 84), bit), generation)[0] for bit, generation in [(0, 0), (1, 10)]]
    return [near("fitness of all zeros, and then of all ones", exactly(found), [105, 112], 0)]


@CLAIMS.about(
    "section 4.2 and Figure 6",
    "When the blocks themselves change, dcGA copes and the Schems respond faster.",
    published="the Schems are faster",
    verdict=Verdict.UNDECIDED,
    reason=LOST + "On V, Schem2's best individual is faster on the longer strings, and Schem1's "
    "is not.",
    section="sec-switching-results",
    quick=False,
)
def schems_faster_when_switching(lab: Lab) -> list[Measure]:
    plain, first, second = (
        tracked_at_every_size(lab, "switching", 3, method)[0]
        for method in ("dcga", "schem1", "schem2")
    )
    return [
        below("dcGA's recovery at 12 to 84 bits, with a cycle of 10", plain[..., 1], 9),
        near("Schem2's, less dcGA's, to 36 bits, for both cycles", (second - plain)[:, :3], 0, 1),
        below("from 48 bits", (second - plain)[:, 3:], 0),
        above("Schem1's, less dcGA's, at every length", first - plain, -0.5),
        above("from 24 bits, with a cycle of 10", (first - plain)[:, 1:, 1], 0),
    ]
