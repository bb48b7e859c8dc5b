"""Search the candidates for the list with the shortest description."""

from dataclasses import dataclass

import numpy as np
from scipy.special import xlogy

from fpnlib.rulelists.description import Candidate, Description, Pool, size

SMALL_TABLE = 1000  # rows, up to which an edit has time to try every fine cut of every column


@dataclass
class Editor(Description):
    longest: int

    def edits(self, rule: Candidate) -> Pool:
        """Return the rule with any one test dropped, added or changed."""
        own, ladder = np.array([*rule.tests, -1]), self.form.ladder
        offered = self.form.coarse | (ladder == ladder[own[:-1] // 2, None]).any(axis=0)
        offered |= len(self.bits) <= SMALL_TABLE
        added = np.append(np.flatnonzero(offered.repeat(2)), -1)
        kept = np.where(np.eye(len(own), dtype=bool), -1, own)
        tests = np.column_stack([kept.repeat(len(added), axis=0), np.tile(added, len(own))])
        rows = np.bitwise_and.reduce(self.passing[kept], axis=1)[:, None] & self.passing[added]
        rows = rows.reshape(len(tests), -1)
        return Pool(tests, np.full(len(tests), rule.action), rows, self.rule_bits(tests, rows))

    def with_best(
        self, pool: Pool, rules: list[Candidate], at: int, default: int
    ) -> list[Candidate]:
        """Return the list with the most useful of the pool put in at one place."""
        right, reached = self.outcome(rules, default), self.unanswered(rules[:at])
        gained = size(pool.rows & (self.members & reached)[pool.action])
        errors = len(self.bits) - size(right) - gained + size(pool.rows & (reached & right))
        costs = self.error_bits[errors] + pool.bits
        return [*rules[:at], pool.pick(costs.argmin()), *rules[at:]]

    def cover(self, pool: Pool, default: int) -> list[Candidate]:
        """Keep adding the rule whose new rows are most surprisingly of its class."""
        rules: list[Candidate] = []
        while len(rules) < 3 * self.longest:
            left = self.unanswered(rules)
            covered, of_class = size(pool.rows & left), self.members & left
            right = size(pool.rows & of_class[pool.action])
            useful = right > size(pool.rows & of_class[default])
            if not useful.any():
                break
            pool, covered, right = pool.where(useful), covered[useful], right[useful]
            share = size(self.members)[pool.action] / len(self.bits)
            wrong = covered - right
            surprise = xlogy(right, right / covered / share) + xlogy(
                wrong, wrong / covered / (1 - share)
            )
            worth = surprise / np.log(2) - pool.bits
            rules.append(pool.pick(worth.argmax()))
        return rules

    def improved(self, pool: Pool, rules: list[Candidate], default: int) -> list[Candidate]:
        """Drop, edit, swap and add rules for as long as one change shortens the description."""

        def cost(rules: list[Candidate]) -> float:
            return round(self.cost(rules, default), 8)

        while True:
            before = cost(rules)
            for i in reversed(range(len(rules))):
                rules = min(rules, rules[:i] + rules[i + 1 :], key=cost)
            while len(rules) > self.longest:
                rules = min((rules[:i] + rules[i + 1 :] for i in range(len(rules))), key=cost)
                before = np.inf
            for i in range(len(rules)):
                rest, edits = rules[:i] + rules[i + 1 :], self.edits(rules[i])
                trials = (self.with_best(each, rest, i, default) for each in (edits, pool))
                rules = min(rules, *trials, [rules[i], *rest], key=cost)
            if len(rules) < self.longest:
                trials = (self.with_best(pool, rules, at, default) for at in (len(rules), 0))
                rules = min(rules, *trials, key=cost)
            if cost(rules) >= before:
                return rules

    def centred(self, rules: list[Candidate], default: int) -> list[Candidate]:
        """Move each cut to the middle of those that make as few errors, for the widest margin."""
        rules = list(rules)
        for i, rule in enumerate(rules):
            for place, test in enumerate(rule.tests):
                rungs = np.flatnonzero(self.form.ladder == self.form.ladder[test // 2])
                tests = np.tile(rules[i].tests, (len(rungs), 1))
                tests[:, place] = 2 * rungs + test % 2
                rows = np.bitwise_and.reduce(self.passing[tests], axis=1)
                moved = rule._replace(rows=rows)
                right = size(self.outcome([*rules[:i], moved, *rules[i + 1 :]], default))
                best = np.flatnonzero(right == right.max())
                middle = best[len(best) // 2]
                rules[i] = rule._replace(tests=tuple(tests[middle].tolist()), rows=rows[middle])
        return rules

    def best_list(self, pool: Pool) -> list[Candidate]:
        """Return the best exceptions, trying each of the three commonest classes as the default."""
        lists = []
        for default in (-size(self.members)).argsort(kind="stable")[:3].tolist():
            exceptions = pool.where(pool.action != default)
            rules = self.cover(exceptions, default)
            lists.append((self.improved(exceptions, rules, default) if rules else [], default))
        return self.centred(*min(lists, key=lambda pair: self.cost(*pair)))
