"""Where a population settles. Plain arithmetic, so numbers and SymPy symbols both work."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fpnlib import _checks
from fpnlib._algebra import Quantity, checked, is_symbolic
from fpnlib.niching.landscape import Landscape

Quantities: TypeAlias = NDArray[Any]
Settle: TypeAlias = Callable[[Quantities], Quantities]

METHODS = ("tfs", "fpn")


def checked_positive(name: str, values: Iterable[Quantity]) -> Quantities:
    """Return positive numbers or symbols as an array."""
    if isinstance(values, Landscape):
        raise TypeError(f"{name} must be numbers, such as {values.name}.heights, not the landscape")
    array = np.asarray(values)
    if not any(map(is_symbolic, array.flat)):
        array = _checks.vector(name, array)
    for value in array:
        checked(f"each of the {name}", value)
    return array


def without_the_starved(settle: Settle, heights: Quantities) -> Quantities:
    """A negative count means that a peak supports nobody; the rest settle without it."""
    counts = settle(heights)
    if any(getattr(count, "free_symbols", None) for count in counts):
        return counts
    fed = np.ones(len(heights), bool)
    while (starved := counts < 0).any():  # leaving them out only lowers the others' counts
        fed &= ~starved
        counts[starved], counts[fed] = 0, settle(heights[fed])
    return counts


def tfs_equilibrium(
    heights: Iterable[Quantity], population_size: Quantity, *, offset: Quantity = 0
) -> Quantities:
    """Return how many individuals TFS puts on each peak (Workineh 2013, eq. 3.13).

    With an offset, a peak too low to support anyone gets 0. Symbolic results assume that no
    peak is.

    Examples
    --------
    >>> tfs_equilibrium([3, 1], 8)
    array([6., 2.])
    """
    F, N, a = _checked_inputs(heights, population_size, offset)
    return without_the_starved(lambda F: F / F.sum() * (N + len(F) * a) - a, F)


def fpn_equilibrium(
    heights: Iterable[Quantity], population_size: Quantity, *, offset: Quantity = 0
) -> Quantities:
    """Return how many individuals FPN puts on each peak (Workineh 2013, eq. 3.14).

    The offset is treated as in `tfs_equilibrium`.

    Examples
    --------
    >>> fpn_equilibrium([3, 1], 8)
    array([4., 4.])
    """
    F, N, a = _checked_inputs(heights, population_size, offset)
    return without_the_starved(lambda F: (N + (a / F).sum()) / len(F) - a / F, F)


def shares(heights: Iterable[Quantity], *, method: str) -> Quantities:
    """Return the fraction of the population that each peak attracts under "tfs" or "fpn".

    Examples
    --------
    >>> shares([3, 1], method="tfs")
    array([0.75, 0.25])
    """
    _checks.choice("method", method, METHODS)
    return (tfs_equilibrium if method == "tfs" else fpn_equilibrium)(heights, 1)


def _checked_inputs(
    heights: Any, size: Quantity, offset: Quantity
) -> tuple[Quantities, Quantity, Quantity]:
    return (
        checked_positive("heights", heights),
        checked("population_size", size),
        checked("offset", offset, zero_allowed=True),
    )
