"""What a run of the classifier system leaves: its rules, and a record of each epoch."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fpnlib import _checks
from fpnlib._types import Indices, Mask, Vector
from fpnlib.lcs.problems import Problem
from fpnlib.lcs.rules import Rules, distinct
from fpnlib.lcs.settings import Settings
from fpnlib.lcs.state import Population, Record
from fpnlib.table import Shown, Table


def watched_rules(problem: Problem) -> Rules:
    """Return the rules that the census follows: a default for each action, then the perfect set."""
    defaults = map(problem.default, range(problem.actions))
    return Rules(dict.fromkeys([*defaults, *problem.perfect_rules]))


@dataclass(frozen=True, eq=False)
class Group:
    """Some of the rules, at the end of each epoch.

    Attributes
    ----------
    size
        How many there are, copies included.
    strength
        Their total strength.
    bids
        The total of their potential bids.

    Examples
    --------
    >>> from fpnlib.lcs import Multiplexer, train
    >>> mux = Multiplexer(6)
    >>> run = train(mux, rules=mux.hierarchy().each(numerosity=3), discovery=None, seed=0)
    >>> print(run.group("default").size[-1], run.group("exceptions").size[-1])
    3.0 12.0
    """

    size: Vector
    strength: Vector
    bids: Vector

    @property
    def mean_strength(self) -> Vector:
        """Of one copy, or 0 while there is none."""
        return self.strength / np.maximum(self.size, 1)

    @property
    def mean_bid(self) -> Vector:
        """One copy's potential bid, or 0 while there is none."""
        return self.bids / np.maximum(self.size, 1)


@dataclass(frozen=True, eq=False, repr=False)
class Run(Shown):
    """What `train` returns. Its arrays have an entry for each epoch.

    Attributes
    ----------
    problem
        What was learnt.
    settings
        How; for a resumed run, the latest.
    population
        Every copy of every rule at the end, as the cycle holds them. `rules` is easier to read.
    record
        The raw counts, from which the other arrays are worked out.
    ends
        The iteration with which each epoch ended.

    Examples
    --------
    >>> from fpnlib.lcs import Multiplexer, train
    >>> mux = Multiplexer(6)
    >>> run = train(mux, rules=mux.perfect_rules, discovery=None, iterations=192, seed=0)
    >>> run.ends, run.accuracy
    (array([ 64, 128, 192]), array([1., 1., 1.]))
    """

    problem: Problem
    settings: Settings
    population: Population
    record: Record
    ends: Indices

    @property
    def iterations(self) -> int:
        """How many inputs have been shown."""
        return int(self.ends[-1])

    @cached_property
    def rules(self) -> Rules:
        """The distinct rules at the end, the greatest total strength first."""
        return distinct(self.population, self.problem.length)

    @property
    def accuracy(self) -> Vector:
        """The share of right answers."""
        return np.asarray(self.record.right / np.diff(self.ends, prepend=0))

    @property
    def winning_bid(self) -> Vector:
        """The mean potential bid of the auctions' winners. An auction without bidders counts 0."""
        return self.record.winning_bids / np.diff(self.ends, prepend=0)

    @property
    def solution_count(self) -> Vector:
        """The share of the population that is copies of the perfect rules."""
        return self.group("perfect").size / len(self.population.action)

    @property
    def hierarchy_share(self) -> Vector:
        """The share of the population that is in a complete default hierarchy."""
        return self.group("hierarchy").size / len(self.population.action)

    def group(self, name: str) -> Group:
        """Return the size, strength and bids of a group of rules (Workineh 2013, Figure 6.8).

        The leading hierarchy is a complete one if there is one, and otherwise the largest.

        Parameters
        ----------
        name
            "hierarchy" (the leading one; empty until it is complete), "other perfect" and
            "others" divide up the population. So do "default" (the leading hierarchy's),
            "perfect" and "rest". There are also "exceptions" (the leading hierarchy's) and
            "opposite default".
        """
        _checks.choice("name", name, self._members)
        if not self.problem.perfect_rules and name not in ("default", "opposite default", "rest"):
            self.problem.hierarchy()  # says that the perfect rules are unknown
        census = self.record.copies, self.record.strength, self.record.bids
        return Group(*((self._members[name] * table).sum(axis=1) for table in census))

    @cached_property
    def _members(self) -> dict[str, Mask]:
        """Mark, for each group and epoch, the columns of the census that belong to it."""
        watched, copies = watched_rules(self.problem), self.record.copies
        action = np.array([rule.action for rule in watched] + [-1])
        a_default = np.arange(len(action)) < self.problem.actions
        perfect = np.array([rule in self.problem.perfect_rules for rule in watched] + [False])

        sides = np.arange(self.problem.actions)[:, None]
        hierarchies = (a_default & (action == sides)) | (perfect & (action != sides))
        complete = (copies == 0).astype(float) @ hierarchies.T == 0
        leader = (copies @ hierarchies.T + complete * copies.sum(axis=1)[:, None]).argmax(axis=1)
        leading = hierarchies[leader]
        hierarchy = leading & complete.any(axis=1)[:, None]
        return {
            "hierarchy": hierarchy,
            "other perfect": perfect & ~hierarchy,
            "others": ~perfect & ~hierarchy,
            "default": leading & a_default,
            "perfect": perfect,
            "rest": ~perfect & ~(leading & a_default),
            "exceptions": leading & ~a_default,
            "opposite default": ~leading & a_default,
        }

    def _table(self) -> Table:
        table, recent = self.rules._table(), self.accuracy[-max(1, len(self.ends) // 10) :].mean()
        summary = f"{self.problem.name}, {self.iterations:,} iterations, lately {recent:.1%} right"
        table.title = ". ".join(filter(None, [summary, table.title]))
        return table
