"""Run the genetic algorithm for many generations, and keep what happened."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fpnlib import _checks
from fpnlib._progress import tracked
from fpnlib._types import Indices, Mask, Matrix, Seed, Vector
from fpnlib.niching.ga import GA
from fpnlib.niching.landscape import Landscape
from fpnlib.niching.neighbours import fittest_first
from fpnlib.niching.population import Population
from fpnlib.niching.sharing import Sharing
from fpnlib.niching.valleys import lowest_between
from fpnlib.table import Shown, Table, point_text

HISTORY_LIMIT = 2**27  # numbers: 1 GiB
POPULATION_LIMIT = 10**6
NICHES_SHOWN = 25
LEVEL = 0.8  # of the way from its valley to its top: who counts as on a peak


@dataclass(frozen=True, eq=False, repr=False)
class Run(Shown):
    """What `evolve` returns. In every history, entry 0 is the start and entry -1 the end.

    Attributes
    ----------
    ga
        The algorithm.
    final
        The last generation, from which ``run.ga.step(run.final, rng)`` goes on.
    history
        Positions, shape (generations + 1, n, d).
    fitness_history
        Raw fitness, shape (generations + 1, n).
    has_history
        False if the histories hold only the last generation.

    Examples
    --------
    >>> from fpnlib.niching import F_c
    >>> run = evolve(F_c, start=[0.1, 0.1, 0.3, 0.45], generations=0)
    >>> run.counts()
    array([2, 1, 1, 0, 0])
    >>> run.found()  # the individual at 0.45 is too far down its peak
    array([ True,  True, False, False, False])
    """

    ga: GA
    final: Population
    history: Matrix
    fitness_history: Matrix
    has_history: bool = True

    @property
    def landscape(self) -> Landscape:
        """What was maximised."""
        return self.ga.landscape

    @property
    def population(self) -> Matrix:
        """The final positions, shape (n, d)."""
        return self.final.positions.copy()

    @property
    def fitness(self) -> Vector:
        """The final raw fitness, shape (n,)."""
        return self.final.fitness.copy()

    @property
    def evaluations(self) -> int:
        """How many points were evaluated, the first generation and a niche finder's included."""
        return self.final.evaluations

    def counts(
        self,
        generation: int | slice = -1,
        *,
        level: float | None = None,
        accuracy: float | None = None,
    ) -> Indices:
        """Return how many individuals are nearest to each peak; a row a generation for a slice.

        With a `level` or an `accuracy`, count only those that have `found` the peak.
        """
        _, cells, shape = self._by_peak(generation, level, accuracy)
        return np.bincount(cells, minlength=math.prod(shape)).reshape(shape)

    def best(self, generation: int | slice = -1, *, level: float | None = None) -> Matrix:
        """Return the best fitness of those that `counts` counts, or minus infinity if none."""
        fitness, cells, shape = self._by_peak(generation, level, None)
        best = np.full(math.prod(shape), -np.inf)
        np.maximum.at(best, cells, fitness)
        return best.reshape(shape)

    def found(
        self,
        generation: int | slice = -1,
        *,
        level: float | None = None,
        accuracy: float | None = None,
    ) -> Mask:
        """Return, for each peak, whether an individual nearest to it is high on its own slopes.

        Adding a constant to the fitness changes nothing.

        Parameters
        ----------
        level
            How much of the way from the peak's valley to its top the individual must have come:
            0.8 unless given. See `Landscape.valleys`.
        accuracy
            Or else how far below the top its fitness may be, as in the CEC 2013 benchmark.
        """
        if level is None and accuracy is None:
            level = LEVEL
        return self.counts(generation, level=level, accuracy=accuracy) > 0

    def _on_peak(
        self,
        positions: Matrix,
        fitness: Vector,
        nearest: Indices,
        level: float | None,
        accuracy: float | None,
    ) -> Mask:
        """Return who is high enough for the nearest peak, with no valley in between."""
        land, heights = self.landscape, self.landscape.heights
        rise = heights - land.valleys
        if accuracy is None:
            drop = (1 - _checks.probability("level", level)) * rise
        elif level is None:
            drop = np.full_like(rise, _checks.number("accuracy", accuracy, low=0))
        else:
            raise ValueError(f"level is {level} and accuracy is {accuracy}; give only one of them")
        high: Mask = fitness >= (heights - drop)[nearest]
        if land.floor is None and high.any():
            # It may be on a higher neighbour's flank, or on a peak that is not listed.
            pass_at = heights - np.maximum(drop, (1 - LEVEL) * rise)
            own = nearest[high]
            lowest = lowest_between(land.evaluate, positions[high], land.known_peaks()[own])
            high[high] = lowest >= pass_at[own]
        return high

    def _by_peak(
        self, generation: int | slice, level: float | None, accuracy: float | None
    ) -> tuple[Vector, Indices, tuple[int, ...]]:
        """Place the individuals that count in a table of generations by peaks.

        Return each one's fitness and flat index in the table, and the table's shape.
        """
        if not self.has_history and generation != -1:
            raise ValueError("only generation -1, the last, was kept; run with history=True")
        kept = len(self.history)
        if not isinstance(generation, slice):
            generation = _checks.whole("generation", generation, -kept, kept - 1)
        elif not range(kept)[generation]:
            raise ValueError(f"{generation} takes none of the generations, 0 to {kept - 1}")
        land, fitness = self.landscape, self.fitness_history[generation]
        positions = self.history[generation].reshape(-1, land.dimensions)
        nearest, peaks = land.nearest_peak(positions), len(land.known_peaks())
        cells = nearest + peaks * (np.arange(fitness.size) // len(self.final))
        shape, fitness = (*fitness.shape[:-1], peaks), fitness.ravel()
        if level is None and accuracy is None:
            return fitness, cells, shape
        on_peak = self._on_peak(positions, fitness, nearest, level, accuracy)
        return fitness[on_peak], cells[on_peak], shape

    def _table(self) -> Table:
        land, fitness = self.landscape, self.final.fitness
        title = f"{len(fitness):,} individuals on {land.name}, {self.evaluations:,} evaluations"
        if land.peaks is None:
            masters, sizes = np.unique(self.ga.masters(self.final), return_counts=True)
            best = fittest_first(fitness[masters])[:NICHES_SHOWN]
            places = (point_text(x, land.width) for x in self.final.positions[masters[best]])
            tops = map("{:.4g}".format, fitness[masters[best]])
            niches = zip(places, tops, sizes[best], strict=True)
            title += f"; {len(best)} of {len(masters)} niches" if len(best) < len(masters) else ""
            return Table(["best of niche at", "fitness", "individuals"], niches, title=title)
        places = (point_text(x, land.width) for x in land.peaks)
        heights = map("{:.3g}".format, land.heights)
        rows = zip(places, heights, self.counts(), np.where(self.found(), "yes", "no"), strict=True)
        return Table(["peak at", "height", "individuals", "found"], rows, title=title)


def evolve(
    landscape: Landscape,
    *,
    sharing: Sharing | None = None,
    population_size: int | None = None,
    generations: int = 100,
    start: ArrayLike | None = None,
    seed: Seed = None,
    history: bool = True,
    progress: bool = True,
    **operators: Any,
) -> Run:
    """Evolve a population on a landscape.

    Parameters
    ----------
    landscape
        What to maximise.
    sharing
        `FPN`, `TFS`, `Clearing`, None, or any function ``(fitness, positions) -> shared fitness``.
    population_size
        How many individuals: 50, or as many as `start` has. At most a million, and no more than
        fit in 512 MiB.
    generations
        How many steps to take.
    start
        The first generation's positions, if they are not to be random.
    seed
        The same seed gives the same run.
    history
        Keep every generation (at most 1 GiB), or only the last.
    progress
        Show a bar once the run has taken two seconds.
    **operators
        Any other setting of `GA`: ``coding``, ``selection``, ``mating``, ``crossover``,
        ``crossover_rate``, ``mutation``, ``mutation_rate``, ``replacement`` or ``niches``.

    Examples
    --------
    >>> from fpnlib.niching import F_c, FPN
    >>> run = evolve(F_c, sharing=FPN(radius=0.1), population_size=100, seed=0)
    >>> run.found()
    array([ True,  True,  True,  True,  True])
    """
    for name in operators:
        _checks.choice("each setting", name, SETTINGS)
    ga, rng = GA(landscape, sharing=sharing, **operators), _checks.generator(seed)
    generations = _checks.whole("generations", generations, low=0)
    first = None if start is None else landscape.inside("start", start)
    size = _population_size(population_size, first)
    positions, fitness = empty_history(
        generations + 1 if history else 1, size, landscape.dimensions
    )

    population = ga.start(size if first is None else first, rng)
    positions[0], fitness[0] = population.positions, population.fitness
    for generation in tracked(range(1, generations + 1), generations, " generations", progress):
        population = ga.step(population, rng)
        row = generation if history else 0
        positions[row], fitness[row] = population.positions, population.fitness
    return Run(ga, population, positions, fitness, history)


# Every keyword of `evolve`, so that a misspelt one can be answered with the nearest.
SETTINGS = list({**(evolve.__kwdefaults__ or {}), **GA.__dataclass_fields__})


def _population_size(asked: int | None, start: Matrix | None) -> int:
    if asked is None:
        return 50 if start is None else len(start)
    size = _checks.whole("population_size", asked, 1, POPULATION_LIMIT)
    if start is not None and size != len(start):
        raise ValueError(f"population_size is {size} but start has {len(start)} rows; drop one")
    return size


def empty_history(rows: int, size: int, dimensions: int) -> tuple[Matrix, Matrix]:
    """Return arrays for the positions and the fitness of so many generations, if they fit."""
    numbers = rows * size * (dimensions + 1)
    if numbers > HISTORY_LIMIT:
        raise ValueError(
            f"keeping {rows:,} generations of {size:,} individuals takes {numbers / 2**27:,.1f} "
            "GiB, and the limit is 1 GiB; ask for fewer, or give niching.evolve history=False"
        )
    return np.empty((rows, size, dimensions)), np.empty((rows, size))
