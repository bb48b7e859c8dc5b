"""Rare classes, extreme cuts and wide tables, which the bits that evolution sees do not show."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fpnlib import FPRSClassifier


def fit(X, y, effort=0.02):
    return FPRSClassifier(effort=effort, random_state=0).fit(X, y)


def columns_used(model):
    return [test.column for rule in model.rules_ for test in rule.conditions]


@pytest.mark.parametrize(
    ("rows", "columns", "cut"),
    [(20_000, 10, 2.33), (1001, 10, 2.05), (1000, 500, 1.28), (60, 2100, 0.5), (400_000, 2, 3.8)],
)
def test_one_cut_is_found_exactly(rng, rows, columns, cut):
    X = rng.normal(size=(rows, columns))
    y = X[:, -1] > cut
    model = fit(X, y)
    assert columns_used(model) == [columns - 1] and model.score(X, y) == 1
    assert model.rules_[-1].label is False


@pytest.mark.parametrize(
    "label",
    [
        lambda a, b: abs(a - 0.1) < 0.005,
        lambda a, b: (a > 1.5) & (b < -1.5),
        lambda a, b: abs(a) > 2.7,
        lambda a, b: np.where(b > 2.6, 2, a > 0),
    ],
    ids=["band", "corner", "tails", "third class"],
)
def test_a_rare_class_may_need_several_tests(rng, label):
    X = rng.normal(size=(10_000, 5))
    y = label(*X.T[:2])
    model = fit(X, y)
    assert set(columns_used(model)) <= {0, 1} and model.score(X, y) == 1


def test_wrong_labels_in_a_wide_table_buy_no_rules(rng):
    X = rng.normal(size=(1000, 300))
    y = (X[:, 7] > 1.28) ^ (rng.random(1000) < 0.05)
    assert columns_used(fit(X, y)) == [7]


@pytest.mark.parametrize("categories", [50, 300])
def test_the_rarest_category_gets_its_rule(rng, categories):
    names = np.append(rng.integers(1, categories, 3995), [0] * 5)
    table = pd.DataFrame({"shop": [f"s{name}" for name in names], "size": rng.random(4000)})
    model = fit(table, names == 0)
    assert list(map(str, model.rules_))[:-1] == ["if shop = s0 then True (5 rows, 100% right)"]


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(990, 1010), st.integers(3, 500), st.floats(-1e6, 1e6), st.floats(1e-3, 1e6))
def test_a_cut_is_found_at_any_size_rank_shift_and_scale(rows, rare, shift, scale):
    X = np.random.default_rng(rows).normal(size=(rows, 10))
    y = X[:, 0] >= np.sort(X[:, 0])[-rare]
    model = fit(X * scale + shift, y)
    assert columns_used(model) == [0] and model.score(X * scale + shift, y) == 1
