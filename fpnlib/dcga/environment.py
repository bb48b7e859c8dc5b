"""A user's fitness function, checked, counted and watched for changes."""

import inspect
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from fpnlib import _checks
from fpnlib._types import Bits, Vector
from fpnlib.dcga.traps import Traps

Fitness = Callable[[np.ndarray, int], ArrayLike]


class Environment:
    """Call it for the fitness of some strings in a generation, and ask it `has_changed`."""

    def __init__(self, fitness: Fitness, cycle: int | None) -> None:
        _checks.function("fitness", fitness, "a function (bits, generation) -> one number a row")
        try:
            inspect.signature(fitness).bind("bits", "generation")
        except TypeError:
            raise TypeError(
                "fitness must take (bits, generation), even if it never changes"
            ) from None
        self.fitness, self.evaluations = fitness, 0
        self.cycle = None if cycle is None else _checks.whole("cycle", cycle, low=1)
        self.sentinels: tuple[Bits, Vector] | None = None

    def __call__(self, strings: Bits, generation: int) -> Vector:
        # Others' functions get a copy, in integers wide enough for any arithmetic.
        given = strings if type(self.fitness) is Traps else strings.astype(np.intp)
        values = _checks.floats("the fitness", self.fitness(given, generation))
        if values.shape != (len(strings),):
            raise ValueError(
                f"fitness was given shape {strings.shape} and returned {values.shape}; "
                f"it must return one number a row, shape ({len(strings)},)"
            )
        if (bad := _checks.first_not_finite(values)) is not None:
            raise ValueError(
                f"fitness returned {values[bad]} for {''.join(map(str, strings[bad]))} in "
                f"generation {generation}; it must be finite"
            )
        self.evaluations += len(strings)
        return values

    def remember(self, strings: Bits, values: Vector) -> None:
        """Keep some strings whose fitness is known, to evaluate again in the next generation."""
        self.sentinels = strings, values

    def has_changed(self, generation: int) -> bool:
        if self.cycle is not None:
            return generation > 0 and generation % self.cycle == 0
        if self.sentinels is None:
            return False
        strings, before = self.sentinels
        rounding = 1e-12 * np.abs(before).max()
        now = self(strings, generation)
        if np.allclose(now, before, rtol=0, atol=rounding):
            return False
        if not np.allclose(self(strings, generation), now, rtol=1e-12, atol=rounding):
            raise ValueError(
                f"fitness gave one string two values in generation {generation}, so a change "
                "cannot be told from noise; give its cycle, or cycle=generations if it is steady"
            )
        return True
