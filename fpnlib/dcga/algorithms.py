"""ecGA, dcGA and sub-structural niching (Sastry, Abbass and Goldberg 2004, section 2)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from fpnlib import _checks
from fpnlib._progress import tracked
from fpnlib._types import Bits, Partition, Seed, Vector
from fpnlib.dcga.detection import Detector
from fpnlib.dcga.environment import Environment, Fitness
from fpnlib.dcga.linkage import learn_linkage
from fpnlib.dcga.run import Run
from fpnlib.dcga.schemata import FORMULAS, decode, falls_short, sample_schemata, shuffle_blocks
from fpnlib.dcga.traps import LENGTH_LIMIT
from fpnlib.niching import Tournament, one_point

METHODS = ("simple", "ecga", "restart", "dcga", "schem1", "schem2")
SIZE_LIMIT = 2**27  # bits in a population


class Start(NamedTuple):
    """What is kept of the random population with which a cycle began."""

    best: Bits
    best_fitness: float
    winners: Bits
    groups: Partition


@dataclass
class Breeder:
    """How a method makes one population from the last, during one cycle."""

    method: str
    formula: str
    tournament: Tournament
    rng: Generator
    start: Start | None = None  # only while schemata are drawn by the repaired weight

    def select(self, population: Bits, fitness: Vector) -> tuple[Bits, Vector]:
        winners = self.tournament(fitness, len(fitness), self.rng)
        return population.T.take(winners, axis=1).T, fitness[winners]  # columns stay contiguous

    def breed(
        self, everyone: tuple[Bits, Vector], selected: tuple[Bits, Vector], groups: Partition
    ) -> Bits:
        """Return new strings. `everyone` and `selected` each hold strings and their fitness."""
        parents = selected[0]
        if self.method == "simple":
            return np.asfortranarray(one_point(parents, self.rng.permutation(parents), self.rng)[0])
        if self.method not in ("schem1", "schem2"):
            return shuffle_blocks(parents, groups, self.rng)
        if (worst := everyone[1].min()) < 0:
            raise ValueError(
                f"{self.method} draws schemata by their fitness, and cannot take {worst:g}; "
                "shift the function so that its lowest value is 0, or use method='dcga'"
            )
        if self.formula == "repaired" and self.start is None:
            strings, fitness = everyone
            self.start = Start(strings[fitness.argmax()].copy(), fitness.max(), parents, groups)
        measured = selected if self.formula == "printed" else everyone
        return sample_schemata(*measured, groups, self.formula, self.method == "schem2", self.rng)

    def evaluate(
        self, population: Bits, environment: Environment, generation: int, restarted: bool
    ) -> tuple[Bits, Vector]:
        """Return the population and its fitness. Our weight must do as well as its random start."""
        fitness, start = environment(population, generation), self.start
        if start is None:
            return population, fitness
        if falls_short(fitness, start.best_fitness):
            # That refutes the weight, which takes the fitness for a sum over the groups.
            self.method, self.start = "dcga", None
            population = shuffle_blocks(start.winners, start.groups, self.rng)
            fitness = environment(population, generation)
        if restarted and fitness.max() < start.best_fitness:
            worst = fitness.argmin()
            population[worst], fitness[worst] = start.best, start.best_fitness
        return population, fitness


def evolve(
    fitness: Fitness,
    length: int,
    *,
    method: str = "dcga",
    cycle: int | None = None,
    population_size: int = 5000,
    generations: int = 100,
    tournament_size: int = 16,
    keep_partition: bool = False,
    schema_fitness: str = "repaired",
    watch: Callable[[Bits], Any] | None = None,
    seed: Seed = None,
    progress: bool = True,
) -> Run:
    """Maximise a fitness on bit strings, which may change as the generations pass.

    Parameters
    ----------
    fitness
        Takes an (n, length) array of 0 and 1 and the generation, and returns n numbers.
    length
        Bits in a string: at most 2,048.
    method
        "ecga" learns the linkage and ignores changes. "dcga" restarts at a change, helped by the
        last partition; "restart" does so without it. "schem1" and "schem2" are dcGA with schemata
        drawn by their fitness. "simple" has one-point crossover and learns nothing.
    cycle
        Changes fall on its multiples. None detects them, for about 50 evaluations a generation, or
        2% of the population if that is more. A change to a tenth of all strings is seen at once 99
        times in 100, and otherwise within two generations. Rounding is no change, and under noise
        a statistical test decides.
    population_size
        How many strings.
    generations
        How many, counted from 0.
    tournament_size
        For selection, with replacement.
    keep_partition
        Restart with the cycle's coarsest partition in place of its last, which is single bits once
        the population has converged.
    schema_fitness
        For the Schems: "repaired", "printed" (S 3, S 4), or "mean" for plain schema means. With
        "repaired", a restart is never worse than its random strings, and a cycle that falls clearly
        below them begins again as "dcga".
    watch
        Is given each generation's strings. The run keeps what it returns.
    seed
        The same seed gives the same run.
    progress
        Show a bar once the run has taken two seconds.

    Examples
    --------
    >>> from fpnlib.dcga import Traps, trap
    >>> run = evolve(Traps(20, trap(4)), 20, method="ecga", generations=8, seed=0)
    >>> print(run.best_fitness[-1], run.partitions[0][0])
    25.0 (0, 1, 2, 3)
    """
    _checks.choice("method", method, METHODS)
    _checks.choice("schema_fitness", schema_fitness, FORMULAS)
    length = _checks.whole("length", length, 1, LENGTH_LIMIT)
    size = _checks.whole("population_size", population_size, 1, SIZE_LIMIT // max(length, 32))
    generations = _checks.whole("generations", generations, 1, 10**6)
    tournament = Tournament(
        _checks.whole("tournament_size", tournament_size, 1, SIZE_LIMIT // size)
    )
    if watch is not None:
        _checks.function("watch", watch, "None or a function of the population")
    if cycle is not None:
        cycle = _checks.whole("cycle", cycle, low=1)
    environment, rng = Environment(fitness), _checks.generator(seed)
    restarts, detector = method not in ("simple", "ecga"), Detector(environment, size, rng)
    breeder = Breeder(method, schema_fitness, tournament, rng)

    def random_strings() -> Bits:
        return rng.integers(2, size=(length, size), dtype=bool).view(np.uint8).T

    def has_changed(g: int) -> bool:
        return detector.has_changed(g) if cycle is None else g % cycle == 0

    single_bits: Partition = [(place,) for place in range(length)]
    population, coarsest = random_strings(), single_bits  # step 1
    scores, watched, changes = np.empty((3, generations)), [], []
    partitions: list[Partition] = []

    for g in tracked(range(generations), generations, " generations", progress):
        if restarted := restarts and g > 0 and has_changed(g):  # step 2
            changes.append(g)
            population, breeder = random_strings(), Breeder(method, schema_fitness, tournament, rng)
            if method != "restart":
                fresh = population, environment(population, g)
                remembered = coarsest if keep_partition else partitions[-1]
                population = breeder.breed(fresh, breeder.select(*fresh), remembered)
            coarsest = single_bits
        population, values = breeder.evaluate(population, environment, g, restarted)  # step 3
        selected = breeder.select(population, values)  # step 4
        groups = single_bits
        if method != "simple":
            groups = learn_linkage(selected[0]).partition  # step 5
        coarsest = min(coarsest, groups, key=len)

        best, decoded = population[values.argmax()], decode(population, values, groups)
        scores[:, g] = values.max(), values.mean(), environment(decoded, g)[0]
        partitions.append(groups)
        watched.append(None if watch is None else watch(population.copy(order="F")))
        if g + 1 < generations:
            if restarts and cycle is None:
                detector.remember(population, values, g)
            population = breeder.breed((population, values), selected, groups)  # step 6

    best_curve, mean_curve, decoded_curve = scores
    last = population, best, decoded[0], environment.evaluations
    return Run(method, best_curve, mean_curve, decoded_curve, partitions, watched, changes, *last)
