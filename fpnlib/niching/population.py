"""One generation of a genetic algorithm."""

from dataclasses import dataclass

import numpy as np

from fpnlib._types import Genomes, Indices, Matrix, Vector


@dataclass(frozen=True, eq=False, repr=False)
class Population:
    """One generation: a row of each array for each individual. The arrays are read-only.

    Attributes
    ----------
    genomes
        Bits, or real genes between 0 and 1.
    positions
        The points that the genomes spell, in the landscape's units.
    scaled
        The same points, with the bounds scaled to a unit cube.
    fitness
        The raw fitness at those points.
    labels
        Each individual's niche, from the niche finder; all 0 without one.
    evaluations
        How many points have been evaluated since the start.

    Examples
    --------
    >>> from fpnlib.niching import GA, F_a
    >>> first = GA(F_a).start([0.1, 0.2, 0.3], np.random.default_rng(0))  # peak, valley, peak
    >>> first.fitness.round(2), first.evaluations
    (array([1., 0., 1.]), 3)
    """

    genomes: Genomes
    positions: Matrix
    scaled: Matrix
    fitness: Vector
    labels: Indices
    evaluations: int

    def __post_init__(self) -> None:
        for array in self._arrays():
            array.setflags(write=False)

    def merged(self, children: "Population", survivors: Indices) -> "Population":
        """Return the survivors, which are indices into this population followed by the children."""
        genomes, positions, scaled, fitness, labels = (
            np.concatenate(both).take(survivors, axis=0)
            for both in zip(self._arrays(), children._arrays(), strict=True)
        )
        return Population(genomes, positions, scaled, fitness, labels, children.evaluations)

    def _arrays(self) -> tuple[Genomes, ...]:
        return self.genomes, self.positions, self.scaled, self.fitness, self.labels

    def __len__(self) -> int:
        return len(self.fitness)

    def __repr__(self) -> str:
        return (
            f"<Population of {len(self)}: best fitness {self.fitness.max():.4g}, "
            f"mean {self.fitness.mean():.4g}, after {self.evaluations:,} evaluations>"
        )
