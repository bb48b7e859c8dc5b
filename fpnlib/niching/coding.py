"""How a genome spells a point of the unit cube, and the variation that suits it."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, TypeAlias

import numpy as np

from fpnlib import _checks
from fpnlib._types import Genomes, Matrix, Vector
from fpnlib.niching import variation

NUMBERS_AT_ONCE = 2**12  # decoded together, since a bit takes eight bytes while it is a float


@dataclass(frozen=True)
class Binary:
    """Spell each coordinate as a binary number of `bits` bits, the most significant first.

    By default it is varied by `one_point` crossover and by `bit_flip` at a rate of 0.001.

    Examples
    --------
    >>> Binary(bits=2).decode(np.array([[1, 1, 0, 1]])).round(2)
    array([[1.  , 0.33]])
    """

    bits: int = 30

    crossover: ClassVar = staticmethod(variation.one_point)
    mutation: ClassVar = staticmethod(variation.bit_flip)
    mutation_rate: ClassVar[float] = 0.001

    def __post_init__(self) -> None:
        # A float holds no more than 52 bits after its first.
        object.__setattr__(self, "bits", _checks.whole("bits", self.bits, 1, 52))

    @cached_property
    def _place_values(self) -> Vector:
        return np.exp2(np.arange(self.bits - 1, -1, -1), dtype=np.float64)

    def encode(self, points: Matrix) -> Genomes:
        """Return the genomes nearest to points of the unit cube."""
        numbers = np.rint(points * (2**self.bits - 1)).astype(np.uint64) << (64 - self.bits)
        octets = numbers.astype(">u8", order="C").view(np.uint8).reshape(-1, 8)
        return np.unpackbits(octets, axis=1, count=self.bits).view(bool).reshape(len(points), -1)

    def decode(self, genomes: Genomes) -> Matrix:
        """Return the points of the unit cube that the genomes spell."""
        digits = genomes.reshape(-1, self.bits)
        numbers = np.empty(len(digits))
        for first in range(0, len(digits), NUMBERS_AT_ONCE):
            rows = slice(first, first + NUMBERS_AT_ONCE)
            digits[rows].astype(float).dot(self._place_values, out=numbers[rows])
        return numbers.reshape(len(genomes), -1) / (2.0**self.bits - 1)

    def legal(self, genomes: Genomes) -> Genomes:
        """Return an operator's result as bits."""
        if genomes.dtype != bool and not np.isin(genomes, (0, 1)).all():
            raise ValueError("an operator made genes other than 0 and 1; it needs coding=Real()")
        return genomes.astype(bool, copy=False)


@dataclass(frozen=True)
class Real:
    """Keep each coordinate as a real gene, from 0 at its low bound to 1 at its high bound.

    By default it is varied by `simulated_binary` crossover and by `gaussian` at a rate of 0.1.

    Examples
    --------
    >>> Real().decode(np.array([[0.25, 1.0]]))
    array([[0.25, 1.  ]])
    """

    crossover: ClassVar = staticmethod(variation.simulated_binary)
    mutation: ClassVar = staticmethod(variation.gaussian)
    mutation_rate: ClassVar[float] = 0.1

    def encode(self, points: Matrix) -> Genomes:
        """Return the genomes of points of the unit cube."""
        return points.copy()

    def decode(self, genomes: Genomes) -> Matrix:
        """Return the points of the unit cube that the genomes spell."""
        return genomes.copy()

    def legal(self, genomes: Genomes) -> Genomes:
        """Return an operator's result, moved back within the bounds."""
        if genomes.dtype == bool:
            raise ValueError("an operator made bits of real genes; it needs coding=Binary()")
        return _checks.finite("an operator's result", genomes).clip(0, 1)


Coding: TypeAlias = Binary | Real
