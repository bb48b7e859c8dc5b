"""Learn which bits belong together, by minimum description length (MDL)."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import entr

from fpnlib import _checks
from fpnlib._types import Bits, Indices, Partition, Vector
from fpnlib.dcga.bitsets import carriers
from fpnlib.dcga.search import greedy_merges
from fpnlib.dcga.traps import LENGTH_LIMIT
from fpnlib.table import Shown, Table

GROUP_LIMIT = 24  # a larger group's model costs more than any population that fits in memory


class Merge(NamedTuple):
    """One step of the search.

    Attributes
    ----------
    one
        A group of places.
    other
        The group that it was merged with.
    saved
        By how many bits that shortened the description.

    Examples
    --------
    >>> (merge,) = learn_linkage(["00", "11"] * 8).merges  # the second bit repeats the first
    >>> merge.one, merge.other, round(merge.saved, 1)  # 16 bits, less log₂ 17 for the model
    ((0,), (1,), 11.9)
    """

    one: tuple[int, ...]
    other: tuple[int, ...]
    saved: float


@dataclass(frozen=True, repr=False)
class Linkage(Shown):
    """What `learn_linkage` returns.

    Attributes
    ----------
    length
        Places in a string.
    merges
        The trace: each `Merge`, in order.

    Examples
    --------
    >>> linkage = learn_linkage(["0000", "0101", "1010", "1111"] * 5)
    >>> linkage.after(1)
    [(0, 2), (1,), (3,)]
    >>> linkage.partition
    [(0, 2), (1, 3)]
    """

    length: int
    merges: list[Merge]

    def after(self, steps: int) -> Partition:
        """Return the groups as they were after so many merges."""
        groups: dict[int, tuple[int, ...]] = {place: (place,) for place in range(self.length)}
        for one, other, _ in self.merges[: _checks.whole("steps", steps, low=0)]:
            groups[one[0]] = tuple(sorted(one + groups.pop(other[0])))
        return list(groups.values())

    @property
    def partition(self) -> Partition:
        """The final groups, each sorted, in the order of their first places."""
        return self.after(len(self.merges))

    def _table(self) -> Table:
        title = f"{self.length} places in {len(self.partition)} groups"
        return Table(["merged", "with", "bits saved"], self.merges, title=title, decimals=1)


@lru_cache(maxsize=4)
def bits_by_count(size: int) -> Vector:
    """Return -c·log₂(c/N) for c from 0 to N: the bits to write down c carriers of one schema."""
    return np.asarray(size * entr(np.arange(size + 1) / size) / np.log(2))


def learn_linkage(population: ArrayLike) -> Linkage:
    """Start from single bits, and make the merge that most shortens the description while any does.

    The time is linear in the population and about quadratic in the length.

    Examples
    --------
    >>> learn_linkage(["0000", "0101", "1010", "1111"] * 5).partition
    [(0, 2), (1, 3)]
    """
    bits = _checks.bit_rows("population", population)
    length = _checks.whole("the length of a string", bits.shape[1], 1, LENGTH_LIMIT)
    groups: dict[int, tuple[int, ...]] = {place: (place,) for place in range(length)}
    merges = []
    for a, b, saved in greedy_merges(carriers(bits), bits_by_count(len(bits))):
        if saved > 0:
            merges.append(Merge(groups[a], groups[b], saved))
            groups[a] = tuple(sorted(groups[a] + groups[b]))
    return Linkage(length, merges)


def checked_partition(partition: Iterable[Iterable[int]], length: int) -> Partition:
    groups = [
        tuple(_checks.whole("each place", p, 0, length - 1) for p in group) for group in partition
    ]
    if sorted(place for group in groups for place in group) != list(range(length)):
        raise ValueError(
            f"partition must have each place from 0 to {length - 1} once, not {groups}"
        )
    for group in groups:
        _checks.whole("the size of a group", len(group), 1, GROUP_LIMIT)
    return groups


def schema_numbers(population: Bits, group: tuple[int, ...]) -> Indices:
    """Return each individual's bits on a group, read as a binary number."""
    numbers = np.zeros(len(population), np.intp)
    for place in group:
        numbers += numbers + population[:, place]
    return numbers


def description_length(
    population: ArrayLike, partition: Iterable[Iterable[int]]
) -> tuple[float, float]:
    """Return the bits for the population under a model, and for the model (S 1, S 2).

    The model's part is log₂(N + 1)·Σ(2^ν - 1), over groups of ν places.

    Examples
    --------
    >>> twins = ["00", "11", "00", "11", "00", "11"]
    >>> np.round(description_length(twins, [(0,), (1,)]), 1)
    array([12. ,  5.6])
    >>> np.round(description_length(twins, [(0, 1)]), 1)  # a dearer model, but shorter in all
    array([6. , 8.4])
    """
    bits = _checks.bit_rows("population", population)
    groups, size = checked_partition(partition, bits.shape[1]), len(bits)
    data = sum(
        bits_by_count(size)[np.bincount(schema_numbers(bits, group))].sum() for group in groups
    )
    return float(data), float(np.log2(size + 1) * sum(2 ** len(group) - 1 for group in groups))
