"""Turn columns of any kind into yes-or-no questions: a few for evolution, and all for edits."""

import math
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from fpnlib._types import Indices, Vector
from fpnlib.lcs.problems import LENGTH_LIMIT
from fpnlib.rulelists.ranks import RankedTable
from fpnlib.rulelists.rules import Column, Condition, gaps

# What evolution sees. Its time grows with the bits, and edits can find the rest.
COARSE_CUTS = 40  # in all columns together
CUTS_A_COLUMN = 5  # at least, if they fit
MOST_CATEGORIES = 40  # the commonest in a column

UNLIKE_CUTS = 4  # a column's cuts overlap, and fit noise about as well as this many separate ones


class Question(NamedTuple):
    no: Condition
    yes: Condition


def round_number_between(low: float, high: float) -> float:
    """Return a short decimal from the middle of a gap, so that a cut prints exactly."""
    middle, width = low / 2 + high / 2, min(high - low, sys.float_info.max)
    for places in range(-math.floor(math.log10(width)) - 1, 330):
        if abs(round(middle, places) - middle) <= width / 4:
            break
    return cut if low <= (cut := round(middle, places) + 0.0) < high else low


def cut_between(low: Any, high: Any) -> Any:
    """Return a round number, or a time in the coarsest unit that parts two times."""
    if low.dtype.kind == "f":
        return round_number_between(float(low), float(high))
    middle = low + (high - low) // 2
    rounded = (middle.astype(f"{low.dtype.kind}8[{unit}]") for unit in ("D", "m", "s", "us"))
    return next(cut for cut in rounded if low <= cut)


def rungs(levels: Column) -> int:
    """Return how many of a column's levels are in order. Each of the rest stands alone."""
    present = len(levels) - int(gaps(levels[-1:])[0])
    return 0 if levels.dtype.kind == "U" and present > 2 else present


def question(table: RankedTable, column: int, level: int) -> Question:
    """Ask whether a row is above a level or, where there is no order, whether it has it."""
    levels = table.levels[column]

    def test(relation: str, value: Any) -> Condition:
        return Condition(column, table.names[column], relation, value)

    if gaps(levels[level:][:1])[0]:
        return Question(test("is not", "missing"), test("is", "missing"))
    if not rungs(levels):
        return Question(test("≠", levels[level].item()), test("=", levels[level].item()))
    if levels.dtype.kind == "U" or (rungs(levels) == 2 and levels[:2].tolist() == [0, 1]):
        return Question(test("=", levels[0].item()), test("=", levels[1].item()))
    cut = cut_between(levels[level], levels[level + 1])
    return Question(test("≤", cut), test(">", cut))


def coarse_questions(table: RankedTable) -> Iterator[Question]:
    """Yield a few evenly spaced cuts of each column, its commonest categories, and its gaps."""
    columns = len(table.levels)
    most = min(max(CUTS_A_COLUMN, COARSE_CUTS // columns), max(1, LENGTH_LIMIT // columns))
    for column, (levels, ranks) in enumerate(zip(table.levels, table.ranks, strict=True)):
        ordered = rungs(levels)
        cuts = {i * (ordered - 1) // (most + 1) for i in range(1, most + 1) if ordered > 1}
        common = np.argsort(-np.bincount(ranks, table.weights)[ordered:], kind="stable")
        for level in sorted({*cuts, *ordered + common[:MOST_CATEGORIES]}):
            yield question(table, column, level)


class Questionnaire:
    """Every question worth asking. Test q is "yes" to question q, and test Q + q is "no".

    The best cut never parts two neighbours of one class (Fayyad and Irani, 1992), so each such run
    shares a bin. The bins of all the columns are numbered in one sequence. With `most`, a column
    keeps only about so many of its cuts.
    """

    def __init__(self, table: RankedTable, most: float = math.inf) -> None:
        self.table, self.size = table, 0
        self.bins = np.empty((len(table.classes), len(table.levels)), np.int32)
        self.possible = 0  # questions, those not worth asking included
        self.unlike = 0  # questions that are not nearly the same as another
        asked, spans = [], []
        for column, (levels, ranks) in enumerate(zip(table.levels, table.ranks, strict=True)):
            ordered = rungs(levels)
            cuts = boundaries(ranks, table.classes, ordered)
            cuts = cuts[:: 1 + int(len(cuts) / most)]
            alone = np.arange(ordered, len(levels))
            starts_bin = np.zeros(len(levels), np.intp)
            starts_bin[cuts + 1] = starts_bin[alone] = starts_bin[0] = 1
            bin_of = self.size + starts_bin.cumsum() - 1
            first, top, end = self.size, bin_of[ordered - 1] + 1, bin_of[-1] + 1
            # The bins that answer yes, and those that answer at all, each from and to.
            spans.append(np.broadcast_arrays(bin_of[cuts + 1], top, first, top))
            spans.append(np.broadcast_arrays(bin_of[alone], bin_of[alone] + 1, first, end))
            asked.append(np.broadcast_arrays(column, np.append(cuts, alone)))
            self.bins[:, column], self.size = bin_of[ranks], end
            self.possible += max(ordered - 1, 0) + len(alone)
            self.unlike += min(max(ordered - 1, 0), UNLIKE_CUTS) + len(alone)
        self.columns, self.levels = np.hstack(asked)
        self.spans = np.hstack(spans)

    def __len__(self) -> int:
        return len(self.columns)

    def totals(self, rows: Indices, values: Vector) -> Vector:
        """Return, for every test, the sum of the values of those of the rows that pass it."""
        spread = values.repeat(self.bins.shape[1])
        below = np.bincount(self.bins.take(rows, axis=0).ravel(), spread, self.size)
        start, stop, first, end = np.append(0, below.cumsum()).take(self.spans)
        return np.append(stop - start, end - first - (stop - start))

    def condition(self, test: int | np.intp) -> Condition:
        no, q = divmod(int(test), len(self))
        asked = question(self.table, int(self.columns[q]), self.levels[q])
        return asked.no if no else asked.yes


def boundaries(ranks: Indices, classes: Indices, ordered: int) -> Indices:
    """Return the levels whose rows, with those of the next level, are not all of one class."""
    some_class = np.zeros(int(ranks.max()) + 1, np.intp)
    some_class[ranks] = classes
    mixed = np.zeros(len(some_class), bool)
    mixed[ranks[some_class[ranks] != classes]] = True
    some_class, mixed = some_class[:ordered], mixed[:ordered]
    return np.flatnonzero((some_class[1:] != some_class[:-1]) | mixed[1:] | mixed[:-1])
