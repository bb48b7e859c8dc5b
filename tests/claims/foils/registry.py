"""A foil is a change under which a claim's test must contradict the recorded verdict.

For a claim that holds it is a wrong formula or a broken algorithm. For one that does not, it is a
change that makes the statement true. A foil patches the library, or returns settings for the
claim's experiment, or both. It never touches the range that the statement allows.
"""

from collections.abc import Callable
from typing import NamedTuple


class Foil(NamedTuple):
    claim: str
    change: Callable
    full: bool  # a near miss needs the full number of runs to be told apart


FOILS = []


def foil(ids, *, full=False):
    def register(change):
        FOILS.extend(Foil(claim, change, full) for claim in ids.split())
        return change

    return register
