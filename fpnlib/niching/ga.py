"""The one niching genetic algorithm, a generation at a time."""

import inspect
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import TypeAlias, cast

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from fpnlib import _checks
from fpnlib._types import Genomes, Indices, Matrix, Vector
from fpnlib.niching.coding import Binary, Coding
from fpnlib.niching.crowding import Crowding, DeterministicCrowding
from fpnlib.niching.dnine import DNINE, Evaluate
from fpnlib.niching.landscape import Landscape, checked_landscape
from fpnlib.niching.neighbours import SameLabel, checked_labels
from fpnlib.niching.population import Population
from fpnlib.niching.selection import (
    Mating,
    Selection,
    at_random,
    everyone,
    stochastic_universal,
    within_niches,
)
from fpnlib.niching.sharing import NicheRule, Sharing, refuse_negative
from fpnlib.niching.variation import Crossover, Mutation

Replacement: TypeAlias = Callable[[Population, Population, Indices, Indices, Generator], Indices]
NicheFinder: TypeAlias = Callable[[Vector, Matrix, Evaluate, Generator], ArrayLike]

GENERATION_LIMIT = 2**29  # bytes: 512 MiB. A step holds a few generations' worth at once.

# For error messages: what each setting takes, and the setting that each kind of operator is for.
OPERATORS = {
    "sharing": "FPN(radius), TFS(radius), Clearing(radius), None or a function like them",
    "selection": "stochastic_universal, roulette, Tournament(size) or a function like them",
    "mating": "at_random, within_niches or a function like them",
    "crossover": "one_point, simulated_binary or a function like them",
    "mutation": "bit_flip, gaussian or a function like them",
    "replacement": "Crowding(), DeterministicCrowding(), ProbabilisticCrowding() or the like",
    "niches": "DNINE(radius), None or a function (fitness, positions, evaluate, rng)",
}
PLACES = {
    NicheRule: "sharing",
    Crowding: "replacement",
    DeterministicCrowding: "replacement",
    DNINE: "niches",
}


@dataclass(frozen=True)
class GA:
    """A genetic algorithm's operators, and the step that makes one generation from the last.

    Workineh (2013) does not state his GA. The defaults are our choice, made to fit his tables.

    Parameters
    ----------
    landscape
        What to maximise.
    sharing
        `FPN`, `TFS`, `Clearing`, None, or any function ``(fitness, positions) -> shared fitness``.
        A function with a parameter called ``labels`` is given the niche finder's labels too.
    coding
        `Binary` or `Real`.
    selection
        ``(shared fitness, count, rng) -> indices of the parents``. If None it is
        `stochastic_universal`, except that under deterministic or probabilistic crowding everyone
        is a parent once.
    mating
        ``(the parents' labels, rng) -> pairs``, as places in the list of parents.
    crossover, crossover_rate
        ``(mothers, fathers, rng) -> (daughters, sons)``, the coding's own if None, and the
        chance that a pair is crossed.
    mutation, mutation_rate
        ``(genomes, rate, rng) -> genomes``, and the rate for each gene; the coding's own if None.
    replacement
        `Crowding`, `DeterministicCrowding`, `ProbabilisticCrowding`, or any function
        ``(population, children, parents, pairs, rng) -> survivors``, as indices into the
        population followed by the children. Child k descends from ``parents[k]``.
        If None, the children replace everyone.
    niches
        `DNINE`, or any niche finder ``(fitness, positions, evaluate, rng) -> labels``. The points
        that it passes to ``evaluate`` count as evaluations.

    Examples
    --------
    >>> from fpnlib.niching import F_c, FPN
    >>> ga, rng = GA(F_c, sharing=FPN(radius=0.1)), np.random.default_rng(0)
    >>> parents = ga.start([0.1, 0.1, 0.9], rng)  # two on the highest peak, one on the lowest
    >>> ga.shared_fitness(parents).round(2)
    array([0.5, 0.5, 1. ])
    >>> ga.step(parents, rng).evaluations  # three parents and three children
    6
    """

    landscape: Landscape
    _: KW_ONLY
    sharing: Sharing | None = None
    coding: Coding = Binary()  # noqa: RUF009  (it is immutable)
    selection: Selection | None = None
    mating: Mating = at_random
    crossover: Crossover | None = None
    crossover_rate: float = 0.8
    mutation: Mutation | None = None
    mutation_rate: float | None = None
    replacement: Replacement | None = None
    niches: NicheFinder | None = None

    def step(self, population: Population, rng: Generator) -> Population:
        """Return the next generation: share, select, mate, vary, evaluate, replace."""
        _checks.require_generator(rng)
        breeding = max(1, round(len(population) * getattr(self.replacement, "gap", 1)))
        parents = self._select(self.shared_fitness(population), breeding, rng)
        pairs = self.mating(population.labels[parents], rng)
        genomes = self._vary(population.genomes.take(parents, axis=0), pairs, rng)
        children = self._evaluate(genomes, population.evaluations)
        if self.replacement is not None:
            survivors = self.replacement(population, children, parents, pairs, rng)
            children = population.merged(children, survivors)
        return self._label(children, rng)

    def start(self, population: int | ArrayLike, rng: Generator) -> Population:
        """Return a first generation: of that many random individuals, or at those positions."""
        _checks.require_generator(rng)
        land = self.landscape
        if np.ndim(population) == 0:
            size = self._affordable(_checks.whole("population", population, 1))
            points = rng.random((size, land.dimensions))
        else:
            points = (land.inside("start", population) - land.low) / land.width
            self._affordable(len(points))
        return self._label(self._evaluate(self.coding.encode(points), 0), rng)

    def shared_fitness(self, population: Population) -> Vector:
        """Return the fitness that selection sees."""
        if self.sharing is None:
            return population.fitness.copy()
        refuse_negative(population.fitness, population.positions)
        where = self._where(population)
        if rule := self._library_rule:  # it needs neither copies nor checks
            return rule.shared(population.fitness, rule.niches(where, population.labels))
        labels = {"labels": population.labels.copy()} if self._shares_by_label else {}
        result = self.sharing(population.fitness.copy(), where.copy(), **labels)
        shared = _checks.floats("the sharing function's result", result)
        if shared.shape != population.fitness.shape:
            raise ValueError(
                f"sharing returned shape {shared.shape}; it must return one number an "
                f"individual, shape {population.fitness.shape}"
            )
        if (bad := _checks.first_not_finite(shared)) is not None:
            raise ValueError(
                f"sharing returned {shared[bad]} at {population.positions[bad].tolist()}; "
                "count each individual in its own niche, and read 0/0 as 0"
            )
        return shared

    def masters(self, population: Population) -> Indices:
        """Return the index of the fittest in each individual's niche, as this GA sees niches."""
        if isinstance(self.sharing, NicheRule):
            niches = self.sharing.niches(self._where(population), population.labels)
            return niches.masters(population.fitness)
        return SameLabel(population.labels).masters(population.fitness)

    def _affordable(self, size: int) -> int:
        """Return the size of a population, if one generation of it is within the limit."""
        point = np.zeros((1, self.landscape.dimensions))
        # A genome, its position, the same scaled, and eight bytes each for fitness and label.
        most = GENERATION_LIMIT // (self.coding.encode(point).nbytes + 2 * (point.nbytes + 8))
        if size > most:
            raise ValueError(
                f"a population of {size:,} in {point.size}-D with {self.coding} passes the limit "
                f"of {GENERATION_LIMIT // 2**20} MiB a generation; ask for at most {most:,}"
            )
        return size

    def _where(self, population: Population) -> Matrix:
        """Return the coordinates between which sharing measures distance."""
        return population.genomes.astype(float) if self._shares_on_bits else population.positions

    def _vary(self, genomes: Genomes, pairs: Indices, rng: Generator) -> Genomes:
        """Cross some pairs of the parents' copies, then mutate them all."""
        cross = self.crossover or self.coding.crossover
        mutate = self.mutation or self.coding.mutation
        rate = self.coding.mutation_rate if self.mutation_rate is None else self.mutation_rate
        mothers, fathers = pairs.compress(rng.random(len(pairs)) < self.crossover_rate, axis=0).T
        daughters, sons = cross(genomes.take(mothers, axis=0), genomes.take(fathers, axis=0), rng)
        genomes[mothers], genomes[fathers] = self.coding.legal(daughters), self.coding.legal(sons)
        return self.coding.legal(mutate(genomes, rate, rng))

    def _evaluate(self, genomes: Genomes, spent: int) -> Population:
        land, scaled = self.landscape, self.coding.decode(genomes)
        # The minimum stops low + width from rounding past the high bound.
        positions = np.minimum(land.low + land.width * scaled, land.high)
        fitness, labels = land.evaluate(positions), np.zeros(len(genomes), np.intp)
        return Population(genomes, positions, scaled, fitness, labels, spent + len(genomes))

    def _label(self, population: Population, rng: Generator) -> Population:
        """Ask the niche finder for labels, and count the points that it evaluates."""
        if self.niches is None:
            return population
        spent = population.evaluations

        def evaluate(points: Matrix) -> Vector:
            nonlocal spent
            fitness = self.landscape(points)
            spent += len(fitness)
            return fitness

        labels = self.niches(population.fitness, population.positions, evaluate, rng)
        labels = checked_labels(labels, len(population))
        return replace(population, labels=labels, evaluations=spent)

    @cached_property
    def _select(self) -> Selection:
        return self.selection or getattr(self.replacement, "selection", stochastic_universal)

    @cached_property
    def _library_rule(self) -> NicheRule | None:
        """The sharing rule if it is one of ours, and not a subclass that a user wrote."""
        rule = self.sharing
        unaltered = isinstance(rule, NicheRule) and type(rule).__module__ == NicheRule.__module__
        return cast(NicheRule, rule) if unaltered else None

    @cached_property
    def _shares_on_bits(self) -> bool:
        return getattr(self.sharing, "distance", None) == "hamming"

    @cached_property
    def _shares_by_label(self) -> bool:
        if self.sharing is None or self.niches is None:
            return False
        return "labels" in inspect.signature(self.sharing).parameters

    def __post_init__(self) -> None:
        checked_landscape(self.landscape)
        if not isinstance(self.coding, Coding):
            raise TypeError(f"coding must be Binary(bits) or Real(), not {self.coding!r}")
        for name, choices in OPERATORS.items():
            if getattr(self, name) is not None or name == "mating":
                _checks.function(name, getattr(self, name), choices)
            for kind, place in PLACES.items():
                if isinstance(getattr(self, name), kind) and name != place:
                    raise TypeError(f"{getattr(self, name)} is given as {place}=, not as {name}=")
        _checks.probability("crossover_rate", self.crossover_rate)
        if self.mutation_rate is not None:
            _checks.probability("mutation_rate", self.mutation_rate)
        if self._shares_on_bits and not isinstance(self.coding, Binary):
            raise ValueError("sharing by Hamming distance needs coding=Binary(), not Real()")
        if self.sharing is not None and self._select is everyone:
            raise ValueError(
                f"under {self.replacement} everyone is a parent, so sharing would do nothing; "
                "leave one of them out, or name a selection"
            )
        by_radius = isinstance(self.sharing, NicheRule) and self.sharing.radius is not None
        if self.niches is not None and by_radius and self.mating is at_random:
            raise ValueError(
                f"{self.sharing} has a radius, so nothing would use the niches found; "
                "leave the radius out, as in FPN(), or give mating=within_niches"
            )
        if self.niches is None:
            if isinstance(self.sharing, NicheRule) and self.sharing.radius is None:
                raise ValueError(
                    "sharing needs a radius, such as FPN(radius=0.1), or niches=DNINE(...)"
                )
            if self.mating is within_niches:
                raise ValueError("mating=within_niches needs a niche finder: give niches=...")
