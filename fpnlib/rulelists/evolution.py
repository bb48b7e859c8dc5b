"""Breed candidate rules with the learning cycle of Part II."""

import numpy as np
from numpy.random import Generator

from fpnlib import lcs
from fpnlib._types import Indices
from fpnlib.lcs.bits import WILD, Symbols
from fpnlib.lcs.covering import cover_and_breed, specified_share
from fpnlib.lcs.problems import LENGTH_LIMIT
from fpnlib.lcs.rules import population_of, symbols_of
from fpnlib.lcs.training import run_epochs
from fpnlib.rulelists.questions import Question, coarse_questions
from fpnlib.rulelists.ranks import RankedTable

STAGES = 4  # the rules of each are kept, since a niche may be held for a while and then lost
MOST_REPEATED = 50_000  # rows that heavy weights may fill


def as_examples(table: RankedTable, questions: list[Question]) -> lcs.Examples:
    """Return the answers to the questions, with each row repeated in proportion to its weight."""
    edges = table.weights.cumsum()
    count = max(len(edges), min(round(edges[-1]), MOST_REPEATED))
    rows = edges.searchsorted((np.arange(count) + 0.5) * edges[-1] / count)
    bits = np.array([table.passes(question.yes) for question in questions], np.uint8).T
    return lcs.Examples(bits[rows], table.classes[rows])


def evolve_rules(
    ranked: RankedTable, effort: float, rng: Generator
) -> tuple[list[Question], Symbols, Indices]:
    """Return the questions, and the conditions and actions of the rules that FPRS keeps alive."""
    questions = list(coarse_questions(ranked))
    if len(questions) > LENGTH_LIMIT:
        questions = [questions[i] for i in rng.permutation(len(questions))[:LENGTH_LIMIT]]
    table = as_examples(ranked, questions)
    rows, length = table.inputs.shape
    size = int(np.clip(60 * length, 400, 2400))
    iterations = round(effort * 200 * min(size, rows) / STAGES)
    settings = lcs.Settings(
        iterations=max(iterations, 1),
        epoch=max(iterations, 1),
        existence_tax=0.4 / size,
        default_specificity=0.2 / length,
        discovery=cover_and_breed,
        ga_interval=10,
        mutation_rate=0.4 / length,
    )
    conditions, actions = table.sample(size, 0, rng)
    conditions[rng.random(conditions.shape) > specified_share(length)] = WILD
    strength = np.full(size, settings.initial_strength)
    rules = population_of(conditions, actions, strength, settings.default_specificity)

    kept = [np.c_[conditions, actions]] if not iterations else []
    for stage in range(STAGES if iterations else 0):
        run_epochs(table, rules, settings, stage * iterations, rng, progress=False)
        kept.append(np.c_[symbols_of(rules, length), rules.action])
    found = np.concatenate(kept).astype(">u2")
    as_bytes = found.view(f"V{found[0].nbytes}")  # sorts as the rows do, and far more quickly
    distinct = found[np.unique(as_bytes, return_index=True)[1]].astype(np.intp)
    return questions, distinct[:, :-1].astype(np.uint8), distinct[:, -1]
