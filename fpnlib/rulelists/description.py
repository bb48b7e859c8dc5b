"""How many bits it takes to describe a table's classes by a list of rules and its errors.

A set of rows is packed 64 to a word, so & is "and", ~ is "not", and `size` counts the rows.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammaln

from fpnlib._types import Indices, Vector
from fpnlib.lcs.bits import WILD, Symbols, packed
from fpnlib.lcs.state import Words
from fpnlib.rulelists.questions import Questionnaire

DEAREST_ERROR = 3  # bits. Any more, and odd rows would often buy rules of their own.


def size(rows: Words) -> Indices:
    return np.asarray(np.bitwise_count(rows).sum(axis=-1, dtype=np.int32), np.intp)


def bits_to_choose(some: ArrayLike, among: int) -> Vector:
    """Return the bits that say how many of `among` things are meant, and which."""
    some = np.asarray(some)
    ways = gammaln(among + 1) - gammaln(some + 1) - gammaln(among - some + 1)
    return np.asarray(ways / np.log(2) + np.log2(some + 1))


class Candidate(NamedTuple):
    tests: tuple[int, ...]
    action: int
    rows: Words
    bits: float  # to describe it


class Pool(NamedTuple):
    """Many candidates, a row each. Tests are padded with -1, which every row passes."""

    tests: Indices
    action: Indices
    rows: Words
    bits: Vector

    def pick(self, i: int | np.intp) -> Candidate:
        tests = tuple(sorted(test for test in self.tests[i].tolist() if test >= 0))
        return Candidate(tests, int(self.action[i]), self.rows[i].copy(), float(self.bits[i]))

    def where(self, wanted: ArrayLike) -> "Pool":
        return Pool(*(array[np.asarray(wanted)] for array in self))


@dataclass
class Description:
    """What each list of exceptions costs, on one table."""

    form: Questionnaire
    bits: Symbols
    classes: Indices
    price: float

    @cached_property
    def passing(self) -> Words:
        """The rows that pass each test, and last all rows."""
        yes, everyone = packed(self.bits.T), packed(np.ones((1, len(self.bits)), bool))
        return np.vstack([np.hstack([everyone & ~yes, yes]).reshape(-1, yes.shape[1]), everyone])

    @cached_property
    def members(self) -> Words:
        return packed(self.classes == np.arange(self.classes.max() + 1)[:, None])

    def pool(self, conditions: Symbols, actions: Indices) -> Pool:
        """Return the evolved rules that are right more often than their class is common."""
        places = (conditions == WILD).argsort(axis=1, kind="stable")
        places = places[:, : (conditions != WILD).sum(axis=1).max()]
        symbols = np.take_along_axis(conditions, places, axis=1)
        tests = np.where(
            symbols == WILD, -1, 2 * np.flatnonzero(self.form.coarse)[places] + symbols
        )
        rows = np.tile(self.passing[-1], (len(tests), 1))
        for test in tests.T:
            rows &= self.passing[test]
        right, common = size(rows & self.members[actions]), size(self.members) / len(self.bits)
        return Pool(tests, actions, rows, self.rule_bits(tests, rows)).where(
            right > size(rows) * common[actions]
        )

    @cached_property
    def question_bits(self) -> Vector:
        """For each number of questions, up to half of them all, the bits that say which."""
        questions = self.bits.shape[1]
        return bits_to_choose(np.arange(questions // 2 + 1), questions)

    def rule_bits(self, tests: Indices, rows: Words) -> Vector:
        """Say which questions a rule asks, the answers that it wants, and its class."""
        asked = (tests >= 0).sum(axis=-1)
        which = self.question_bits.take(asked, mode="clip")  # so that it never falls
        bits = which + asked + np.log2(len(self.members))
        tie_break = (1 - size(rows) / len(self.bits)) / 1000  # for the more general
        return np.asarray(self.price * bits + tie_break)

    @cached_property
    def error_bits(self) -> Vector:
        """For each number of errors, the bits that say which rows, and their true classes."""
        rows, others = len(self.bits), len(self.members) - 1
        errors, worst = np.arange(rows + 1), rows * others // (others + 1)
        capped = np.minimum(errors, worst)  # past chance, the formula would reward more errors
        exact = bits_to_choose(capped, rows) + capped * np.log2(others) + errors - capped
        return np.asarray(np.minimum(exact, DEAREST_ERROR * errors))

    def outcome(self, rules: list[Candidate], default: int) -> Words:
        """Return the rows that a list answers rightly."""
        right: Words = self.members[default]
        for rule in reversed(rules):
            right = rule.rows & self.members[rule.action] | ~rule.rows & right
        return right

    def unanswered(self, rules: list[Candidate]) -> Words:
        return np.asarray(np.bitwise_and.reduce([self.passing[-1], *(~r.rows for r in rules)]))

    def cost(self, rules: list[Candidate], default: int) -> float:
        errors = len(self.bits) - size(self.outcome(rules, default))
        return float(self.error_bits[errors] + sum(rule.bits for rule in rules))
