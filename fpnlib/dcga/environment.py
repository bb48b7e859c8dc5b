"""A user's fitness function, checked and counted."""

import inspect
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from fpnlib import _checks
from fpnlib._types import Bits, Vector
from fpnlib.dcga.traps import Traps

Fitness = Callable[[np.ndarray, int], ArrayLike]
ROUNDING = 1e-12  # the relative error of a long calculation in double precision
ROUNDING_STEPS = 16  # and of one in lower precision, in units of its last place


class Environment:
    """Call it for the fitness of some strings in a generation."""

    def __init__(self, fitness: Fitness) -> None:
        _checks.function("fitness", fitness, "a function (bits, generation) -> one number a row")
        try:
            inspect.signature(fitness).bind("bits", "generation")
        except TypeError:
            raise TypeError(
                "fitness must take (bits, generation), even if it never changes"
            ) from None
        self.fitness, self.evaluations, self.rounding = fitness, 0, ROUNDING

    def __call__(self, strings: Bits, generation: int) -> Vector:
        # Others' functions get a copy, in integers wide enough for any arithmetic.
        given = strings if type(self.fitness) is Traps else strings.astype(np.intp)
        returned = self.fitness(given, generation)
        values = _checks.floats("the fitness", returned)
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
        if (dtype := np.asarray(returned).dtype).kind == "f":
            self.rounding = max(ROUNDING, ROUNDING_STEPS * float(np.finfo(dtype).eps))
        self.evaluations += len(strings)
        return values

    def gaps(self, one: Vector, other: Vector) -> Vector:
        """Return how far apart two evaluations of some strings are, or 0 if only by rounding."""
        # A sum that happens to cancel is rounded as coarsely as a typical one.
        size = np.maximum(abs(one), np.median(abs(one)))
        gaps = abs(one - other)
        return np.where(gaps > self.rounding * size, gaps, 0)
