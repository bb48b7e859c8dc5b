"""How much each row counts. Description length needs the weights' scale, not only their ratios."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fpnlib import _checks
from fpnlib._types import Vector
from fpnlib.rulelists.ranks import RankedTable

MANY_ROWS = 100  # distinct. Fewer may be a list of cases, each of which does recur.
TYPICAL_ROWS = 10  # that a class needs, for its median weight to mean something
LEAST_AT_STAKE = 8  # errors, which pay for one rule of a few tests
MOST_RAISED = 1e4  # a class that is lighter still is meant to be ignored


def read_weights(sample_weight: ArrayLike | None, rows: int) -> Vector:
    if sample_weight is None:
        return np.ones(rows)
    weights = _checks.finite("sample_weight", sample_weight)
    if weights.shape != (rows,):
        raise ValueError(f"sample_weight must have shape ({rows},), not {weights.shape}")
    _checks.number("each sample_weight", weights.min(), low=0)
    return weights


def class_weights(class_weight: Any, labels: list[Any], totals: Vector) -> Vector:
    """Return each class's weight, given the total weight of its rows."""
    if class_weight is None:
        return np.ones(len(labels))
    if not isinstance(class_weight, Mapping):
        _checks.choice("class_weight, unless None or a dict,", class_weight, ["balanced"])
        return 1 / np.where(totals > 0, totals, np.inf)
    # A fold may lack a rare class, so a spare key is a slip only if some class has no key.
    if (spare := set(class_weight) - set(labels)) and set(labels) - set(class_weight):
        raise ValueError(f"class_weight names {spare.pop()!r}; use the labels in y, {labels}")
    given = (class_weight.get(label, 1) for label in labels)
    return np.array([_checks.number("each class_weight", weight, low=0) for weight in given])


def weigh(weights: Vector, of_class: Vector) -> tuple[Vector, Vector]:
    """Return how many rows each row stands for, and its weight as evidence.

    Whole weights are counts. Other weights say what matters more, but add no evidence, so they
    are scaled to sum to Kish's effective sample size.
    """
    counts = weights if np.array_equal(weights, weights.round()) else np.sign(weights)
    importance = of_class * weights / np.maximum(counts, 1)
    if not importance.any():
        raise ValueError("every row's weight is zero; raise a sample_weight or a class_weight")
    importance /= importance.max()
    return counts, counts * importance * (counts @ importance) / (counts @ importance**2)


def rescaled(table: RankedTable) -> RankedTable:
    """Scale the weights so that copies buy no rules for odd rows, and a light class can buy one."""
    weights, classes = table.weights, table.classes
    # Where far more rows are possible than occur, few meet by chance. If most of a class's do,
    # they were copied or given large weights, which is no evidence that an odd label is right.
    if len(weights) >= MANY_ROWS and math.prod(map(len, table.levels)) > len(weights) ** 2:
        large = np.flatnonzero(np.bincount(classes) >= TYPICAL_ROWS)
        weights = weights / max([1, *(np.median(weights[classes == each]) for each in large)])
    light = weights[classes != np.bincount(classes, weights).argmax()]
    if 0 < light.sum() < (least := min(len(light), LEAST_AT_STAKE)):
        weights = weights * least / max(light.sum(), least / MOST_RAISED)
    return table._replace(weights=weights)
