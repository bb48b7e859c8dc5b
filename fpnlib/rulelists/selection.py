"""Search the candidates for the list with the shortest description."""

from functools import cached_property, partial

import numpy as np
from numpy.random import Generator

from fpnlib.rulelists.description import TIE_BREAK, Candidate, Pool
from fpnlib.rulelists.editing import RuleEditor, surprise
from fpnlib.rulelists.evolution import evolve_rules
from fpnlib.rulelists.questions import Questionnaire
from fpnlib.rulelists.ranks import RankedTable

ROWS_SEARCHED = 50_000  # by evolution. The list is then pruned, extended and centred on all rows.
DRAFT_CUTS = 200  # of a column, for the many edits that come before the cuts are centred


class Editor(RuleEditor):
    def __init__(self, table: RankedTable, price: float, longest: int) -> None:
        super().__init__(table, price)
        self.longest = longest
        self.tie = TIE_BREAK * longest  # the most by which equally good lists can differ

    @cached_property
    def draft_form(self) -> Questionnaire:
        return Questionnaire(self.table, DRAFT_CUTS)

    def with_best(
        self, pool: Pool, rules: list[Candidate], at: int, default: int
    ) -> list[Candidate]:
        """Return the list with the most useful of the pool put in at one place."""
        if not len(pool.action):
            return rules
        right, reached = self.outcome(rules, default), self.unanswered(rules[:at])
        gained = self.size(pool.rows & (self.members & reached)[pool.action])
        errors = self.total - self.size(right) - gained + self.size(pool.rows & (reached & right))
        costs = self.error_bits(np.maximum(errors, 0)) + pool.bits
        return [*rules[:at], pool.pick(costs.argmin()), *rules[at:]]

    def cover(self, pool: Pool, default: int) -> list[Candidate]:
        """Keep adding the rule whose new rows are most surprisingly of its class."""
        rules: list[Candidate] = []
        shares = self.size(self.members) / self.total
        while len(rules) < 3 * self.longest:
            left = self.unanswered(rules)
            covered, of_class = self.size(pool.rows & left), self.members & left
            right = self.size(pool.rows & of_class[pool.action])
            useful = right > self.size(pool.rows & of_class[default])
            if not useful.any():
                break
            pool, covered, right = pool.where(useful), covered[useful], right[useful]
            worth = surprise(right, covered, shares[pool.action]) - pool.bits
            rules.append(pool.pick(worth.argmax()))
        return rules

    def pruned(self, rules: list[Candidate], default: int) -> list[Candidate]:
        """Drop the rules that do not pay, and then the least useful until the list fits."""
        cost = partial(self.cost, default=default)
        for i in reversed(range(len(rules))):
            rules = min(rules, rules[:i] + rules[i + 1 :], key=cost)
        while len(rules) > self.longest:
            rules = min((rules[:i] + rules[i + 1 :] for i in range(len(rules))), key=cost)
        return rules

    def improved(self, pool: Pool, rules: list[Candidate], default: int) -> list[Candidate]:
        """Drop, edit, swap and add rules for as long as one change shortens the description."""
        cost = partial(self.cost, default=default)
        before = np.inf
        while cost(rules := self.pruned(rules, default)) < before - self.tie:
            before = cost(rules)
            for i in range(len(rules)):
                rule, rest = rules[i], rules[:i] + rules[i + 1 :]
                stakes = self.stakes(rest, i, rule.action, default)
                edited = self.edited(rule, stakes, self.draft_form)
                trials = [*rest[:i], edited, *rest[i:]], self.with_best(pool, rest, i, default)
                rules = min(rules, *(t for t in trials if t is not rest), [rule, *rest], key=cost)
            if len(rules) < self.longest:
                added = (self.with_best(pool, rules, at, default) for at in (len(rules), 0))
                rules = min(rules, *added, key=cost)
        return rules

    def extended(self, rules: list[Candidate], default: int) -> list[Candidate]:
        """Grow rules for the rows that are still wrong, which evolution's bits may not show."""
        rules = self.finished(rules, default)
        for action in set(range(len(self.members))) - {default}:
            for in_front in (False, True):
                while len(rules) < 2 * self.longest:
                    at = 0 if in_front else len(rules)
                    stakes = self.stakes(rules, at, action, default)
                    left = self.unanswered(rules)
                    if not (stakes.won & (~left if in_front else left)).any():
                        break
                    longer = [*rules[:at], self.polished(self.grown(stakes), stakes), *rules[at:]]
                    if self.cost(longer, default) >= self.cost(rules, default):
                        break
                    rules = longer
        return self.pruned(rules, default)

    def best_list(self, pool: Pool) -> tuple[list[Candidate], int]:
        """Return the best exceptions and default, trying each of the three commonest classes."""
        lists = []
        for default in (-self.size(self.members)).argsort(kind="stable")[:3].tolist():
            exceptions = pool.where(pool.action != default)
            rules = self.improved(exceptions, self.cover(exceptions, default), default)
            lists.append((self.extended(rules, default), default))
        # A tie goes to the commoner class, since the default also answers what was never seen.
        least = min(self.cost(*pair) for pair in lists) + self.tie
        rules, default = next(pair for pair in lists if self.cost(*pair) <= least)
        return self.improved(pool.where(pool.action != default), rules, default), default

    def finished(self, rules: list[Candidate], default: int) -> list[Candidate]:
        """Centre every cut, and drop the rules that then have no use."""
        rules = list(rules)
        for i, rule in enumerate(rules):
            rest = rules[:i] + rules[i + 1 :]
            rules[i] = self.centred(rule, self.stakes(rest, i, rule.action, default))
        return self.pruned(rules, default)


def find_exceptions(
    table: RankedTable, price: float, longest: int, effort: float, rng: Generator
) -> tuple[list[Candidate], float]:
    """Return the list without its default, and the bits that it takes to write it."""
    whole, rows = Editor(table, price, longest), len(table.classes)
    if not len(whole.form) or not np.ptp(table.classes):
        return [], 0
    editor = whole
    if rows > ROWS_SEARCHED:
        editor = Editor(table.take(rng.choice(rows, ROWS_SEARCHED, replace=False)), price, longest)
    rules: list[Candidate] = []
    default = int(whole.size(whole.members).argmax())
    if len(editor.form) and np.ptp(editor.table.classes):
        rules, default = editor.best_list(editor.pool(*evolve_rules(editor.table, effort, rng)))
    if editor is not whole:
        rules = [whole.candidate(rule.tests, rule.action) for rule in rules]
        rules = whole.extended(rules, default)
    rules = whole.finished(rules, default)
    return rules, float(whole.plain_bits([len(rule.tests) for rule in rules]).sum())
