"""Rules in the user's own terms. What is printed is exactly what predicts."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fpnlib._types import Indices, Mask
from fpnlib.table import Shown, Table

Column = NDArray[Any]
GAP = "\U0010ffff"  # a missing category. It is no character, and sorts last as NaN does.


def gaps(column: Column) -> Mask:
    return np.asarray(column == GAP if column.dtype.kind == "U" else np.isnan(column))


RELATIONS: dict[str, Callable[[Column, Any], Any]] = {
    "=": operator.eq,
    "≠": operator.ne,
    ">": operator.gt,
    "≤": operator.le,
    "is": lambda column, _: gaps(column),
    "is not": lambda column, _: ~gaps(column),
}


def reads_plainly(text: str) -> bool:
    """Return whether a category needs no quotes: it has no hidden spaces, and no "and"."""
    words = text.split()
    return bool(words) and text == " ".join(words) and "and" not in words


@dataclass(frozen=True)
class Condition:
    """A test of one column, by its number and name. The relation is one of = ≠ > ≤.

    It may also be "is" or "is not", with the value "missing". A missing value fails = > and ≤.

    Examples
    --------
    >>> print(Condition(0, "age", ">", 40.0))
    age > 40
    """

    column: int
    name: str
    relation: str
    value: float | str | np.datetime64 | np.timedelta64

    def holds(self, columns: Sequence[Column]) -> Mask:
        """Return whether each row passes, given the table as a list of columns."""
        return np.asarray(RELATIONS[self.relation](columns[self.column], self.value))

    def __str__(self) -> str:
        value = str(self.value)
        if not isinstance(self.value, str):
            value = value.removesuffix(".0")
        elif not reads_plainly(value):
            value = repr(value)
        return f"{self.name} {self.relation} {value}"


@dataclass(frozen=True)
class ListedRule:
    """If all its conditions hold, and no earlier rule's did, answer `label`.

    Attributes
    ----------
    conditions
        None at all for the default.
    label
        The class, as it was given.
    covers
        How many training rows it answers.
    right
        How many of those it answers rightly.

    Examples
    --------
    >>> print(ListedRule((Condition(0, "age", ">", 40.0),), "yes", covers=20, right=19))
    if age > 40 then yes (20 rows, 95% right)
    """

    conditions: tuple[Condition, ...]
    label: Any
    covers: int
    right: int

    @property
    def accuracy(self) -> float:
        """The share of its training rows that it answers rightly."""
        return self.right / max(self.covers, 1)

    def _cells(self) -> list[str]:
        test = " and ".join(map(str, self.conditions))
        percent = 100 * self.right // max(self.covers, 1)  # down, so that 100% means no mistake
        return [test or "otherwise", str(self.label), f"{self.covers:,}", f"{percent}%"]

    def __str__(self) -> str:
        test, label, rows, right = self._cells()
        return (
            f"{f'if {test} then' if self.conditions else test} {label} ({rows} rows, {right} right)"
        )


class RuleList(Shown, list[ListedRule]):
    """Rules in order, the default last. It prints as a table.

    Examples
    --------
    >>> RuleList([ListedRule((), "no", covers=10, right=7)])
           if  then  rows  right
    otherwise    no    10    70%
    """

    def _table(self) -> Table:
        return Table(["if", "then", "rows", "right"], [rule._cells() for rule in self])


def first_match(tests: Sequence[Sequence[Condition]], columns: Sequence[Column]) -> Indices:
    """Return, for each row, the first of the tests that it passes. The last must pass all."""
    answering = np.empty(len(columns[0]), np.intp)
    for number, conditions in reversed(list(enumerate(tests))):
        answering[np.all([each.holds(columns) for each in conditions], axis=0)] = number
    return answering
