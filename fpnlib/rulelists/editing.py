"""Grow and edit one rule, with every cut and category of every column on offer."""

from typing import NamedTuple

import numpy as np
from scipy.special import xlogy

from fpnlib._types import Indices, Vector
from fpnlib.lcs.state import Words
from fpnlib.rulelists.description import TIE_BREAK, Candidate, Description
from fpnlib.rulelists.questions import Questionnaire, question, rungs
from fpnlib.rulelists.rules import Condition

ROUNDING = 1e-9  # of a sum of weights, as a share of the total


class Stakes(NamedTuple):
    """What a rule can change, at one place in a list."""

    action: int
    won: Words  # the rows that it would put right, by matching them
    lost: Words  # and those that it would put wrong
    errors: float  # without it


def surprise(right: Vector, covered: Vector, share: Vector | float) -> Vector:
    """Return the log-likelihood ratio, in bits, of so many right where `share` was expected."""
    wrong = np.maximum(covered - right, 0)
    nats = xlogy(right, right / covered / share) + xlogy(wrong, wrong / covered / (1 - share))
    return np.asarray(nats / np.log(2))


class RuleEditor(Description):
    def stakes(self, rules: list[Candidate], at: int, action: int, default: int) -> Stakes:
        right, reached = self.outcome(rules, default), self.unanswered(rules[:at])
        own, errors = self.members[action], float(self.size(self.everyone & ~right))
        return Stakes(action, reached & own & ~right, reached & ~own & right, errors)

    def cost_with(self, rule: Candidate, stakes: Stakes) -> float:
        change = self.size(rule.rows & stakes.lost) - self.size(rule.rows & stakes.won)
        return round(float(self.error_bits(np.maximum(stakes.errors + change, 0)) + rule.bits), 8)

    def gains(self, stakes: Stakes) -> Vector:
        """Return what matching each row would save in errors."""
        unpack = self.sets.unpack
        return self.sets.weights * np.subtract(unpack(stakes.won), unpack(stakes.lost), dtype="i1")

    def listed(self, rows: Words) -> Indices:
        return np.flatnonzero(self.sets.unpack(rows))

    def grown(self, stakes: Stakes) -> Candidate:
        """Keep adding the most telling test. A rare class may need several before any pays."""
        rule, gains = self.candidate((), stakes.action), self.gains(stakes)
        stages = [rule]
        while (rule.rows & stakes.won).any() and (rule.rows & stakes.lost).any():
            won, lost = self.listed(rule.rows & stakes.won), self.listed(rule.rows & stakes.lost)
            right = self.form.totals(won, gains[won])
            covered = right + self.form.totals(lost, -gains[lost])
            share = min(gains[won].sum() / (gains[won].sum() - gains[lost].sum()), 1 - ROUNDING)
            richer = np.flatnonzero((right > share * covered) & (right > ROUNDING * self.total))
            telling = surprise(right[richer], np.maximum(covered, right)[richer], share)
            if not richer.size:
                break
            test = self.form.condition(richer[telling.argmax()])
            longer = self.candidate((*rule.tests, test), rule.action)
            if telling.max() <= longer.bits - rule.bits or test in rule.tests:
                break
            stages.append(rule := longer)
        return min(stages[1:] or stages, key=lambda stage: self.cost_with(stage, stakes))

    def edited(self, rule: Candidate, stakes: Stakes, form: Questionnaire) -> Candidate:
        """Return the rule at its best with any one test dropped, added or changed."""
        gains = self.gains(stakes) + TIE_BREAK * self.sets.weights / self.total
        flawless = not (stakes.won & ~rule.rows | stakes.lost & rule.rows).any()
        trials = [rule]
        for i in range(len(rule.tests) + 1):
            kept = self.candidate(rule.tests[:i] + rule.tests[i + 1 :], rule.action)
            trials.append(kept)
            if not flawless and (kept.rows & stakes.lost).any():
                rows = self.listed(kept.rows & (stakes.won | stakes.lost))
                best = form.condition(form.totals(rows, gains[rows]).argmax())
                trials.append(self.candidate((*kept.tests, best), rule.action))
        return min(trials, key=lambda trial: self.cost_with(trial, stakes))

    def polished(self, rule: Candidate, stakes: Stakes) -> Candidate:
        while rule.tests and (edited := self.edited(rule, stakes, self.form)) is not rule:
            rule = edited
        return rule

    def centred(self, rule: Candidate, stakes: Stakes) -> Candidate:
        """Move each cut to the middle of those that make as few errors, for the widest margin."""
        tests: list[Condition] = list(rule.tests)
        for i, test in enumerate(tests):
            if test.relation not in ("≤", ">"):
                continue
            rows, levels = self.listed(self.passing(tests[:i] + tests[i + 1 :])), self.table.levels
            ranks, cuts = self.table.ranks[test.column], rungs(levels[test.column]) - 1
            below = np.bincount(ranks[rows], self.gains(stakes)[rows], cuts)[:cuts].cumsum()
            saved = below if test.relation == "≤" else -below
            best = np.flatnonzero(saved >= saved.max() - ROUNDING * self.total)
            moved = question(self.table, test.column, best[len(best) // 2])
            tests[i] = moved.no if test.relation == "≤" else moved.yes
        tests.sort(key=lambda test: (test.column, test.relation, str(test.value)))
        return self.candidate(tuple(tests), rule.action)
