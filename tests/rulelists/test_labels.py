"""Labels, their weights and their probabilities."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.metrics import balanced_accuracy_score

from fpnlib import FPRSClassifier


def fit(X, y, sample_weight=None, **options):
    return FPRSClassifier(effort=0.05, random_state=0, **options).fit(X, y, sample_weight)


def logistic(rng, rows, columns, log_odds):
    X = rng.normal(size=(rows, columns))
    return X, rng.random(rows) < expit(log_odds(*X.T[:2]))


@pytest.mark.parametrize("held", [list, tuple, pd.Series, lambda y: np.array(y, object)])
def test_mixed_labels_come_back_as_given(held):
    X, y = [[0], [1], [2]] * 10, [1, "no", "1"] * 10
    model = fit(X, held(y), class_weight={1: 2})
    assert model.predict(X).tolist() == y and model.score(X, held(y)) == 1


@pytest.mark.parametrize(("rows", "columns", "slope"), [(300, 8, 1), (150, 4, 3), (200, 8, 0)])
def test_it_is_right_as_often_as_it_says(rng, rows, columns, slope):
    gaps = []
    for _ in range(15):
        X, y = logistic(rng, rows + 2000, columns, lambda a, b: slope * (a + b))
        model = fit(X[:rows], y[:rows])
        gaps.append(model.predict_proba(X[rows:]).max(1).mean() - model.score(X[rows:], y[rows:]))
    assert abs(np.mean(gaps)) < 0.03


def test_a_clean_rule_stays_sure(rng):
    X = rng.normal(size=(5000, 3))
    assert fit(X, X[:, 0] > 1.5).predict_proba(X).max(axis=1).min() > 0.99


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 99))
def test_whole_weights_are_copies_in_any_order(seed):
    rng = np.random.default_rng(seed)
    X, y = logistic(rng, 80, 3, lambda a, b: 3 * a)
    counts = rng.integers(0, 4, 80)
    copies = rng.permutation(np.arange(80).repeat(counts))
    assert fit(X, y, counts).rules_ == fit(X[copies], y[copies]).rules_


@pytest.mark.parametrize("scale", [2.0**-20, 2.0**20])
def test_other_weights_have_no_scale(rng, scale):
    X, y = logistic(rng, 300, 3, lambda a, b: 3 * a)
    weights = rng.lognormal(size=300)
    expected = fit(X, y, weights).rules_
    assert len(expected) > 1 and fit(X, y, scale * weights).rules_ == expected


@pytest.mark.parametrize("weight", [1e-3, 2, 1000])
def test_equal_weights_change_nothing(rng, weight):
    X, y = logistic(rng, 300, 3, lambda a, b: 3 * a)
    assert np.allclose(fit(X, y, [weight] * 300).predict_proba(X), fit(X, y).predict_proba(X))


def test_the_heavier_of_two_stories_is_told(rng):
    X = rng.normal(size=(1000, 2))
    first = np.arange(1000) < 300
    y = np.where(first, X[:, 0], X[:, 1]) > 0
    assert fit(X, y, np.where(first, 1, 0.05)).score(X, X[:, 0] > 0) > 0.95


def test_class_weights_find_a_class_that_is_nowhere_the_likeliest(rng):
    X = rng.normal(size=(24_000, 4))
    y = rng.random(len(X)) < np.where(X[:, 0] > 1, 0.2, 0.005)  # at best 0.88, balanced
    for weighting, low, high in [
        ({}, 0.5, 0.55),
        ({"class_weight": "balanced"}, 0.84, 1),
        ({"class_weight": {1: 25}}, 0.84, 1),
        ({"sample_weight": np.where(y[:4000], 25, 1)}, 0.84, 1),
    ]:
        model = fit(X[:4000], y[:4000], **weighting)
        assert low <= balanced_accuracy_score(y[4000:], model.predict(X[4000:])) <= high


@pytest.mark.parametrize("rows", [40, 400])
@pytest.mark.parametrize("weight", [1e-3, 100])
def test_a_light_class_that_stands_apart_keeps_its_rule(rng, rows, weight):
    X = rng.normal(size=(rows, 3))
    assert fit(X, X[:, 0] > 0, class_weight={True: weight}).score(X, X[:, 0] > 0) == 1


@pytest.mark.parametrize("weights", [[1, -1], [1, np.nan], [1], [0, 0]])
def test_bad_weights_are_named(weights):
    with pytest.raises(ValueError, match="sample_weight"):
        fit([[0], [1]], [0, 1], weights)
