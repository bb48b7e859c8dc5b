"""Sharing rules: functions from (fitness, positions) to the fitness that selection sees."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from fpnlib import _checks
from fpnlib._types import Indices, Mask, Matrix, Vector
from fpnlib.niching.neighbours import (
    DISTANCES,
    Niches,
    Radius,
    SameLabel,
    WithinRadius,
    checked_labels,
    checked_radius,
    place_in_group,
)

Sharing: TypeAlias = Callable[..., ArrayLike]


def refuse_negative(fitness: Vector, positions: Matrix) -> None:
    """Sharing divides fitness, and dividing a negative number makes it better."""
    worst = fitness.argmin()
    if fitness[worst] < 0:
        raise ValueError(
            f"fitness is {fitness[worst]:g} at {positions[worst].tolist()}, and sharing negative "
            "fitness would invert the ranking. Shift the function so that its lowest value is 0 "
            "(fpnlib.find_optima takes any sign and offset)"
        )


def share(fitness: Vector, claims: Vector) -> Vector:
    """Divide fitness by the claims on it, reading 0/0 as 0."""
    shared: Vector = np.divide(fitness, claims, out=np.zeros(len(fitness)), where=claims > 0)
    return shared


def box(distance: Matrix, radius: float) -> Mask:
    """Count a neighbour in full, up to one radius away (eq. 3.6)."""
    return distance < radius


@dataclass(frozen=True)
class NicheRule(ABC):
    """What the library's rules have in common: they check their input and form the niches."""

    radius: Radius | None = None
    distance: str = field(default="euclidean", kw_only=True)

    def __post_init__(self) -> None:
        _checks.choice("distance", self.distance, DISTANCES)
        if self.radius is not None:
            object.__setattr__(self, "radius", checked_radius(self.radius))
        if self.distance == "hamming" and not isinstance(self.radius, float):
            raise ValueError(f"a Hamming radius must be one number of bits, not {self.radius}")

    def __call__(
        self, fitness: ArrayLike, positions: ArrayLike, labels: ArrayLike | None = None
    ) -> Vector:
        """Return each individual's shared fitness. A rule with no radius goes by `labels`."""
        fitness = _checks.vector("fitness", fitness)
        positions = _checks.points("positions", positions)
        if len(fitness) != len(positions):
            raise ValueError(
                f"fitness has {len(fitness)} values and positions has {len(positions)} rows; "
                "give one of each an individual"
            )
        refuse_negative(fitness, positions)
        if self.radius is None:
            labels = checked_labels(labels, len(positions))
        return self.shared(fitness, self.niches(positions, np.asarray(labels)))

    def niches(self, positions: Matrix, labels: Indices) -> Niches:
        """Return who shares with whom: those within the radius or, without one, of a label."""
        if self.radius is None:
            return SameLabel(labels)
        return WithinRadius(positions, self.radius, self.distance)

    @abstractmethod
    def shared(self, fitness: Vector, niches: Niches) -> Vector: ...


@dataclass(frozen=True)
class TFS(NicheRule):
    """Traditional fitness sharing: divide fitness by the number of neighbours.

    Peaks attract individuals in proportion to their heights. The time is quadratic in the
    population, the memory linear. Workineh (2013), eqs 2.1 to 2.3.

    Parameters
    ----------
    radius
        How far a niche reaches, in the landscape's units: one number, or one an axis.
        Leave it out to share within the niches that `evolve`'s niche finder labels.
    offset
        Added to the niche count, so measured in individuals. 0 is the printed equation.
    alpha
        The shape of the kernel: 1 is a triangle, and larger values approach a box.
    distance
        "euclidean" between positions, or "hamming" between binary genomes.

    Examples
    --------
    >>> TFS(radius=0.1)([3, 3, 1], [0.25, 0.25, 0.75])
    array([1.5, 1.5, 1. ])
    """

    offset: float = 0.0
    alpha: float = field(default=1.0, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        _checks.number("offset", self.offset, low=0)
        _checks.positive("alpha", self.alpha)

    def triangle(self, distance: Matrix, radius: float) -> Matrix:
        """Count a neighbour the less the farther it is, and not at all beyond the radius."""
        closeness: Matrix = 1 - (distance / radius).clip(0, 1) ** self.alpha  # W 2.1
        return closeness

    def shared(self, fitness: Vector, niches: Niches) -> Vector:
        niche_count = niches.sum(np.ones_like(fitness), kernel=self.triangle)  # W 2.2
        return share(fitness, self.offset + niche_count)  # W 2.3


@dataclass(frozen=True)
class FPN(NicheRule):
    """Fitness proportionate niching: give each individual its fraction of its niche's fitness.

    A niche's shares sum to one whatever its height, so every peak attracts equally. The time
    is quadratic in the population, the memory linear. Workineh (2013), eqs 3.6 and 3.7.

    Parameters
    ----------
    radius, distance
        As for `TFS`.
    offset
        Added to the niche's fitness, so measured in fitness. 0 is the printed equation, and
        the only value at which the scale of the fitness does not matter.

    Examples
    --------
    >>> FPN(radius=0.1)([3, 3, 1], [0.25, 0.25, 0.75])
    array([0.5, 0.5, 1. ])
    """

    offset: float = 0.0

    def __post_init__(self) -> None:
        super().__post_init__()
        _checks.number("offset", self.offset, low=0)

    def shared(self, fitness: Vector, niches: Niches) -> Vector:
        niche_fitness = niches.sum(fitness, kernel=box)  # W 3.6, summed
        return share(fitness, self.offset + niche_fitness)  # W 3.7


@dataclass(frozen=True)
class Clearing(NicheRule):
    """Clearing: the best of each niche keep their fitness, and everyone else gets 0.

    The fittest individual takes all within the radius as its niche, the fittest of the rest does
    the same, and so on. The time is the population times the number of niches. Pétrowski's
    method, as in Workineh (2013), section 2.2.

    Parameters
    ----------
    radius, distance
        As for `TFS`.
    capacity
        How many winners a niche has.

    Examples
    --------
    >>> Clearing(radius=0.1)([3, 2, 1], [0.25, 0.3, 0.75])
    array([3., 0., 1.])
    """

    capacity: int = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        _checks.whole("capacity", self.capacity, low=1)

    def shared(self, fitness: Vector, niches: Niches) -> Vector:
        rank = place_in_group(niches.masters(fitness), by=-fitness)
        return np.where(rank < self.capacity, fitness, 0.0)
