"""The greedy search for the shortest description of a population (S 1, S 2), compiled.

A group of places is held as its schemata, and each schema as the set of individuals that carry it.
"""

from collections.abc import Iterator

import numpy as np

from fpnlib._compiled import entry, step
from fpnlib._types import Indices, Vector
from fpnlib.dcga.bitsets import Sets, in_both, intersections

DECIMALS = 6  # savings are rounded, so that ties are ties and the first pair wins them


@step
def model_bits(places: int, size: int) -> float:
    """Bits to state how many of `size` individuals carry each schema but the last."""
    return float(np.log2(size + 1.0) * (2.0**places - 1))


@step
def data_bits(one: Sets, other: Sets, cost: Vector) -> float:
    """Bits to write down everyone's schema on two groups taken together: N times the entropy."""
    bits = 0.0
    for i in range(len(one)):
        for j in range(len(other)):
            bits += cost[in_both(one, i, other, j)]
    return bits


@step
def saving(
    a: int, b: int, schemata: list[Sets], places: Indices, data: Vector, cost: Vector
) -> float:
    """Bits saved by merging groups a and b, or 0 if none can be."""
    size = len(cost) - 1
    extra = model_bits(places[a] + places[b], size)
    extra -= model_bits(places[a], size) + model_bits(places[b], size)
    # At best, one group tells everything about the other.
    if extra >= min(data[a], data[b]):
        return 0.0
    shorter = data[a] + data[b] - data_bits(schemata[a], schemata[b], cost)
    return float(np.round(shorter - extra, DECIMALS))


@entry(allocates=True)
def greedy_merges(carriers: Sets, cost: Vector) -> Iterator[tuple[int, int, float]]:
    """Yield (group, group it absorbs, bits saved) for each merge.

    A group is named by its first place. `cost[c]` is -c·log₂(c/N), the bits for c carriers.
    Python hears Ctrl-C only at a yield, so the long first pass yields too, with nothing saved.
    """
    length = len(carriers)
    schemata = [carriers[place] for place in range(length)]
    places = np.ones(length, np.intp)
    data = np.array([data_bits(sets, sets, cost) for sets in schemata])
    saved = np.zeros((length, length))
    for a in range(length):
        for b in range(a + 1, length):
            saved[a, b] = saving(a, b, schemata, places, data, cost)
        yield a, a, 0.0

    while True:
        a, b = divmod(int(saved.argmax()), length)
        if saved[a, b] <= 0:
            return
        yield a, b, saved[a, b]
        data[a] = data_bits(schemata[a], schemata[b], cost)
        schemata[a] = intersections(schemata[a], schemata[b])
        places[a], places[b] = places[a] + places[b], 0
        saved[b, :] = saved[:, b] = 0
        for other in range(length):  # only the new group's savings have changed
            if places[other] and other != a:
                first, second = min(a, other), max(a, other)
                saved[first, second] = saving(first, second, schemata, places, data, cost)
