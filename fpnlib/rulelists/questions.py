"""Turn columns of any kind into yes-or-no questions, whose answers are the system's bits."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from sklearn.preprocessing import OneHotEncoder

from fpnlib._types import Indices, Mask, Vector
from fpnlib.lcs.bits import Symbols
from fpnlib.lcs.problems import LENGTH_LIMIT
from fpnlib.rulelists.rules import Column, Condition

# In all columns together. Evolution sees the coarse cuts, and the list may move one to a fine one.
COARSE_CUTS, FINE_CUTS = 40, 2000
MOST_CATEGORIES = 40  # the commonest in a column


class Question(NamedTuple):
    no: Condition
    yes: Condition
    coarse: bool = True


def round_number_between(low: float, high: float) -> float:
    """Return a short decimal from the middle of a gap, so that a cut prints exactly."""
    middle = low / 2 + high / 2
    for places in range(-math.ceil(math.log10(high - low)), 330):
        if abs(round(middle, places) - middle) <= (high - low) / 4:
            break
    return cut if low <= (cut := round(middle, places) + 0.0) < high else low


def cuts(values: Vector, count: int) -> list[float]:
    """Return up to `count` cuts that part the values about evenly."""
    levels = np.unique(values)
    above = np.arange(1, len(levels))
    if len(above) > count:
        quantiles = np.quantile(values, np.arange(1, count + 1) / (count + 1), method="lower")
        above = np.unique(levels.searchsorted(quantiles, "right").clip(max=len(above)))
    return [round_number_between(*levels[i - 1 : i + 1].tolist()) for i in above]


def questions_about(number: int, name: str, values: Column, among: int) -> Iterator[Question]:
    """Yield the questions about one column, with fewer cuts the more columns it is `among`."""
    fineness = int(np.clip(FINE_CUTS / among, 1, 200))
    coarse_cuts = min(max(5, COARSE_CUTS // among), fineness)

    def test(relation: str, value: float | str) -> Condition:
        return Condition(number, name, relation, value)

    if values.dtype.kind == "U":
        encoder = OneHotEncoder(max_categories=MOST_CATEGORIES + 1).fit(values[:, None])
        rare = encoder.infrequent_categories_[0]
        levels = np.setdiff1d(encoder.categories_[0], [] if rare is None else rare).tolist()
        if len(encoder.categories_[0]) == 2:
            yield Question(test("=", levels[0]), test("=", levels[1]))
        elif len(encoder.categories_[0]) > 2:
            yield from (Question(test("≠", level), test("=", level)) for level in levels)
    elif np.array_equal(np.unique(values), [0, 1]):
        yield Question(test("=", 0.0), test("=", 1.0))
    else:
        fine = cuts(values, fineness)
        steps = coarse_cuts + 1
        coarse = np.arange(1, steps) * len(fine) // steps
        for i, cut in enumerate(fine):
            yield Question(test("≤", cut), test(">", cut), coarse=i in coarse)


class Questionnaire(NamedTuple):
    """Every question about a table. Test 2q is "no" to question q, and test 2q + 1 is "yes"."""

    questions: list[Question]
    coarse: Mask
    ladder: Indices  # the same number for the cuts of one column, and its own for any other

    @staticmethod
    def about(names: list[str], columns: list[Column]) -> "Questionnaire":
        questions = [
            question
            for number, (name, values) in enumerate(zip(names, columns, strict=True))
            for question in questions_about(number, name, values, len(columns))
        ]
        coarse = np.array([question.coarse for question in questions], bool)
        if coarse.sum() > LENGTH_LIMIT:
            raise ValueError(
                f"X makes {coarse.sum():,} questions, a category being one, and "
                f"the limit is {LENGTH_LIMIT:,}; keep fewer columns, as SelectKBest does"
            )
        ladder = [
            yes.column if yes.relation == ">" else ~q for q, (_, yes, _) in enumerate(questions)
        ]
        return Questionnaire(questions, coarse, np.array(ladder))

    def answers(self, columns: list[Column]) -> Symbols:
        return np.array([question.yes.holds(columns) for question in self.questions], np.uint8).T

    def conditions(self, tests: Iterable[int]) -> tuple[Condition, ...]:
        asked = (divmod(test, 2) for test in sorted(tests))
        return tuple(self.questions[q].yes if yes else self.questions[q].no for q, yes in asked)
