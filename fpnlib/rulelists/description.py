"""How many bits it takes to describe a table's classes by a list of rules and its errors."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammaln

from fpnlib._types import Indices, Vector
from fpnlib.lcs.bits import WILD, Symbols
from fpnlib.lcs.state import Words
from fpnlib.rulelists.questions import Question, Questionnaire
from fpnlib.rulelists.ranks import RankedTable
from fpnlib.rulelists.rowsets import RowSets
from fpnlib.rulelists.rules import Condition

DEAREST_ERROR = 3  # bits. Any more, and odd rows would often buy rules of their own.
# Neighbouring cuts are nearly one question, which is why a bit has a low price. But each unlike
# question is a fresh chance to fit noise, so past this many a test pays in full for the choice.
NARROW = 32
TIE_BREAK = 1e-3  # bits at most, for the more general of two rules


def bits_to_choose(some: ArrayLike, among: float) -> Vector:
    """Return the bits that say how many of `among` things are meant, and which."""
    some = np.asarray(some)
    ways = gammaln(among + 1) - gammaln(some + 1) - gammaln(among - some + 1)
    return np.asarray(ways / np.log(2) + np.log2(some + 1))


class Candidate(NamedTuple):
    tests: tuple[Condition, ...]
    action: int
    rows: Words
    bits: float  # to describe it


class Pool(NamedTuple):
    """Many candidates, a row each. Their tests are places in `conditions`, padded with -1."""

    conditions: list[Condition]
    tests: Indices
    action: Indices
    rows: Words
    bits: Vector

    def pick(self, i: int | np.intp) -> Candidate:
        tests = tuple(self.conditions[test] for test in self.tests[i] if test >= 0)
        return Candidate(tests, int(self.action[i]), self.rows[i].copy(), float(self.bits[i]))

    def where(self, wanted: ArrayLike) -> "Pool":
        return Pool(self.conditions, *(array[np.asarray(wanted)] for array in self[1:]))


class Description:
    """What each list of exceptions costs, on one table."""

    def __init__(self, table: RankedTable, price: float) -> None:
        self.table, self.price, self.form = table, price, Questionnaire(table)
        self.sets = RowSets(table.weights)
        self.size = self.sets.size
        classes = range(table.classes.max() + 1)
        self.members = np.array([self.sets.pack(table.classes == each) for each in classes])
        self.everyone = np.bitwise_or.reduce(self.members)
        self.total = float(self.size(self.everyone))
        self.passed: dict[Condition, Words] = {}

    def passing(self, tests: Iterable[Condition]) -> Words:
        """Return the rows that pass all the tests."""
        rows: Words = self.everyone
        for test in tests:
            if test not in self.passed:
                self.passed[test] = self.sets.pack(self.table.passes(test))
            rows = rows & self.passed[test]
        return rows

    def candidate(self, tests: tuple[Condition, ...], action: int) -> Candidate:
        rows = self.passing(tests)
        return Candidate(tests, action, rows, float(self.rule_bits(len(tests), rows)))

    def pool(self, questions: list[Question], symbols: Symbols, actions: Indices) -> Pool:
        """Return the evolved rules that are right more often than their class is common."""
        conditions = [test for question in questions for test in question]
        passing = np.array([*(self.passing([test]) for test in conditions), self.everyone])
        asked = (symbols != WILD).sum(axis=1)
        places = (symbols == WILD).argsort(axis=1, kind="stable")[:, : asked.max()]
        answers = np.take_along_axis(symbols, places, axis=1)
        tests = np.where(answers == WILD, -1, 2 * places + answers)
        rows = np.tile(self.everyone, (len(tests), 1))
        for test in tests.T:
            rows &= passing[test]
        right = self.size(rows & self.members[actions])
        common = self.size(self.members) / self.total
        return Pool(conditions, tests, actions, rows, self.rule_bits(asked, rows)).where(
            right > self.size(rows) * common[actions]
        )

    def plain_bits(self, asked: ArrayLike) -> Vector:
        """Say which questions a rule asks, the answers that it wants, and its class."""
        questions = self.form.possible
        which = bits_to_choose(np.minimum(asked, questions // 2), questions)  # so it never falls
        return np.asarray(np.add(which, asked) + np.log2(len(self.members)))

    def rule_bits(self, asked: ArrayLike, rows: Words) -> Vector:
        """Return what a rule costs, at its price."""
        # An odd row is less often of the rule's class, the more classes there are.
        luck = DEAREST_ERROR / (DEAREST_ERROR + np.log2(max(1, len(self.members) - 1)))
        columns = np.multiply(asked, luck * np.log2(max(1, self.form.unlike / NARROW)))
        tie_break = TIE_BREAK * (1 - self.size(rows) / self.total)
        return np.asarray(self.price * self.plain_bits(asked) + columns + tie_break)

    def error_bits(self, errors: Vector) -> Vector:
        """Say which rows are wrong, and their true classes."""
        others = max(1, len(self.members) - 1)
        worst = self.total * others // (others + 1)
        capped = np.minimum(errors, worst)  # past chance, the formula would reward more errors
        exact = bits_to_choose(capped, self.total) + capped * np.log2(others) + errors - capped
        return np.asarray(np.minimum(exact, DEAREST_ERROR * errors))

    def outcome(self, rules: list[Candidate], default: int) -> Words:
        """Return the rows that a list answers rightly."""
        right: Words = self.members[default]
        for rule in reversed(rules):
            right = rule.rows & self.members[rule.action] | ~rule.rows & right
        return right

    def unanswered(self, rules: list[Candidate]) -> Words:
        return np.asarray(np.bitwise_and.reduce([self.everyone, *(~r.rows for r in rules)]))

    def cost(self, rules: list[Candidate], default: int) -> float:
        errors = self.size(self.everyone & ~self.outcome(rules, default))
        return round(float(self.error_bits(errors) + sum(rule.bits for rule in rules)), 8)
