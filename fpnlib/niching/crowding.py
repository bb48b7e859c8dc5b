"""Crowding: keep niches by letting a child replace only an individual that resembles it.

Workineh (2013), section 2.2. Resemblance is distance with the bounds scaled to a unit cube.
Each rule returns the survivors, as indices into the population followed by the children.
"""

import math
from dataclasses import dataclass
from itertools import chain
from typing import ClassVar

import numpy as np
from numpy.random import Generator

from fpnlib import _checks
from fpnlib._types import Indices, Mask, Matrix, Vector
from fpnlib.niching.population import Population
from fpnlib.niching.selection import everyone, random_groups


@dataclass(frozen=True)
class Crowding:
    """De Jong's crowding: each child replaces the most similar of a few random individuals.

    Parameters
    ----------
    factor
        How many individuals, drawn with replacement, a child is compared with.
    gap
        The fraction of the population that breeds in a generation. At 1, a generation costs as
        many evaluations as under the other methods.

    Examples
    --------
    >>> from fpnlib.niching import F_a, evolve
    >>> run = evolve(F_a, replacement=Crowding(gap=0.1), generations=10, seed=0)
    >>> run.evaluations  # 50 at the start, and then 5 children a generation
    100
    """

    factor: int = 3
    gap: float = 1.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "factor", _checks.whole("factor", self.factor, 1, 10_000))
        _checks.probability("gap", _checks.positive("gap", self.gap))

    def __call__(
        self,
        old: Population,
        children: Population,
        parents: Indices,
        pairs: Indices,
        rng: Generator,
    ) -> Indices:
        survivors, points = np.arange(len(old)), old.scaled.tolist()
        blocks = random_groups(len(old), len(children), self.factor, rng)
        groups = chain.from_iterable(block.tolist() for block in blocks)
        for child, (point, rivals) in enumerate(zip(children.scaled.tolist(), groups, strict=True)):
            distances = [math.dist(point, points[rival]) for rival in rivals]
            most_similar = rivals[distances.index(min(distances))]
            survivors[most_similar], points[most_similar] = len(old) + child, point
        return survivors


def nearer_child(parents: Matrix, children: Matrix, pairs: Indices) -> Indices:
    """Return each parent's rival: a pair's two children are matched to keep the distances short."""
    own = np.arange(len(parents))
    mate = own.copy()
    mate[pairs] = pairs[:, ::-1]
    straight = np.linalg.norm(parents - children, axis=1)
    across = np.linalg.norm(parents - children[mate], axis=1)
    return np.where(across + across[mate] < straight + straight[mate], mate, own)


@dataclass(frozen=True)
class DeterministicCrowding:
    """Mahfoud's crowding: everyone breeds, and a child replaces its nearer parent if it is fitter.

    Examples
    --------
    >>> from fpnlib.niching import F_c, evolve
    >>> run = evolve(F_c, replacement=DeterministicCrowding(), seed=0)
    >>> print((np.diff(run.fitness_history, axis=0) >= 0).all())  # no line ever gets worse
    True
    """

    selection: ClassVar = staticmethod(everyone)

    def child_wins(self, child: Vector, parent: Vector, rng: Generator) -> Mask:
        return child > parent

    def __call__(
        self,
        old: Population,
        children: Population,
        parents: Indices,
        pairs: Indices,
        rng: Generator,
    ) -> Indices:
        rival = nearer_child(old.scaled[parents], children.scaled, pairs)
        replaced = self.child_wins(children.fitness[rival], old.fitness[parents], rng)
        return np.where(replaced, len(old) + rival, parents)


@dataclass(frozen=True)
class ProbabilisticCrowding(DeterministicCrowding):
    """Mengshoel and Goldberg's crowding: child and nearer parent win in proportion to fitness.

    Examples
    --------
    >>> children, parents = np.full(10_000, 1.0), np.full(10_000, 4.0)
    >>> wins = ProbabilisticCrowding().child_wins(children, parents, np.random.default_rng(0))
    >>> print(wins.mean().round(1))  # 1 / (1 + 4)
    0.2
    """

    def child_wins(self, child: Vector, parent: Vector, rng: Generator) -> Mask:
        if (worst := min(child.min(), parent.min())) < 0:
            raise ValueError(
                f"probabilistic crowding cannot take a fitness of {worst:g}; shift the function "
                "so that its lowest value is 0, or use DeterministicCrowding()"
            )
        total = child + parent
        chance = np.divide(child, total, out=np.full(len(child), 0.5), where=total > 0)
        wins: Mask = rng.random(len(child)) < chance
        return wins
