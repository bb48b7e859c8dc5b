"""Tables whose true rules are known."""

from itertools import product
from typing import NamedTuple

import numpy as np

from fpnlib import _checks
from fpnlib._types import Indices, Seed
from fpnlib.lcs import Multiplexer


class Split(NamedTuple):
    train: Indices
    train_labels: Indices
    test: Indices
    test_labels: Indices


def multiplexer_table(
    length: int, rows: int = 20_000, *, noise: float = 0, seed: Seed = None
) -> Split:
    """Return random inputs of a multiplexer with its columns shuffled, and as many more to test on.

    Each training label is flipped with chance `noise`. The result is
    ``(train, train_labels, test, test_labels)``.

    Examples
    --------
    >>> multiplexer_table(6, rows=100, seed=0).train.shape
    (100, 6)
    """
    rng, rows = _checks.generator(seed), _checks.whole("rows", rows, low=1)
    bits, labels = Multiplexer(length).sample(2 * rows, 0, rng)
    table = bits[:, rng.permutation(bits.shape[1])].astype(np.intp)
    flips = rng.random(rows) < _checks.probability("noise", noise)
    return Split(table[:rows], labels[:rows] ^ flips, table[rows:], labels[rows:])


def monk(problem: int, *, seed: Seed = None) -> Split:
    """Return a MONK problem, generated from its rule: a random training set, and all 432 rows.

    The six columns are categories, numbered from 1. The training sets have 124, 169 and 122 rows,
    and 5% of the third's labels are flipped.

    Examples
    --------
    >>> int(monk(2, seed=0).test_labels.sum())
    142
    """
    problem, rng = _checks.whole("problem", problem, 1, 3), _checks.generator(seed)
    table = 1 + np.array(list(product(*map(range, (3, 3, 2, 3, 4, 2)))))
    a1, a2, _, a4, a5, _ = table.T
    rows, truth = {
        1: (124, (a1 == a2) | (a5 == 1)),
        2: (169, (table == 1).sum(axis=1) == 2),
        3: (122, (a5 == 3) & (a4 == 1) | (a5 != 4) & (a2 != 3)),
    }[problem]
    labels, chosen = truth.astype(np.intp), rng.permutation(len(table))[:rows]
    flips = rng.permutation(rows) < (round(0.05 * rows) if problem == 3 else 0)
    return Split(table[chosen], labels[chosen] ^ flips, table, labels)
