import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import Bounds
from scipy.spatial.distance import cdist

from fpnlib import find_optima, niching
from fpnlib.optima.basins import Scout
from fpnlib.optima.objective import Objective
from fpnlib.optima.search import search

BOX = [(-6, 6)] * 2
ROOTS = np.array([[3, 2], [-2.805118, 3.131313], [-3.779310, -3.283186], [3.584428, -1.848127]])
SPOTS = np.array([[0.2, 0.2], [0.8, 0.3], [0.5, 0.8]])


def himmelblau(x):
    a, b = np.transpose(x)
    return (a**2 + b - 11) ** 2 + (a + b**2 - 7) ** 2


def camel(x):
    a, b = np.transpose(x)
    return (4 - 2.1 * a**2 + a**4 / 3) * a**2 + a * b + (4 * b**2 - 4) * b**2


def minima(f, bounds, **options):
    return find_optima(f, bounds, **{"minimize": True, "vectorized": True, "seed": 0} | options)


def assert_same_points(found, expected, tolerance=1e-3):
    assert len(found) == len(expected)
    assert cdist(found, expected).min(axis=0).max() < tolerance


@pytest.mark.parametrize(
    "f",
    [
        himmelblau,
        lambda x: himmelblau(x) + 1e7,
        lambda x: himmelblau(x) - 1e7,
        lambda x: himmelblau(x) * 1e-30,
        lambda x: himmelblau(x) * 1e30,
        lambda x: np.sqrt(himmelblau(x)),
        lambda x: himmelblau(x.astype(np.float32)) + np.float32(3),
        lambda x: np.where(abs(x).max(axis=1) > 4, 1e10, himmelblau(x)),
        lambda x: np.where(abs(x).max(axis=1) > 4, np.nan, himmelblau(x)),
        lambda x: np.where(abs(x).max(axis=1) > 4, -np.inf, himmelblau(x)),
        lambda x: pd.DataFrame(himmelblau(x)),
    ],
)
def test_any_offset_scale_or_wall_gives_the_same_four(f):
    assert_same_points(minima(f, BOX).x, ROOTS)


def test_axes_may_be_moved_and_stretched():
    shift, stretch = np.array([1e7, 0]), np.array([1e3, 1e-6])
    found = minima(lambda x: himmelblau((x - shift) / stretch), (shift + np.c_[BOX].T * stretch).T)
    assert_same_points((found.x - shift) / stretch, ROOTS)


@pytest.mark.parametrize(
    ("f", "expected"),
    [
        (lambda x: -((x - 0.4) ** 2).sum(axis=1), [(0, 0), (0, 1), (1, 0), (1, 1)]),
        (lambda x: ((x - 0.5) ** 3).sum(axis=1), [(0, 0)]),
        (lambda x: abs(x[:, 0] - x[:, 1]) + 0.05 * (x[:, 0] - 0.3) ** 2, [(0.3, 0.3)]),
        (lambda x: np.where((x**2).sum(axis=1) < 0.5, -x.sum(axis=1), np.nan), [(0.5, 0.5)]),
        (lambda x: -np.exp(-((cdist(x, SPOTS) / 0.02) ** 2)) @ [1, 1e-2, 1e-4], SPOTS),
        (lambda x: -np.maximum(0, 1 - cdist(x, SPOTS) / 0.05).sum(axis=1), SPOTS),
    ],
    ids=["corners", "inflection", "sharp ridge", "feasible edge", "needles", "cones on a plain"],
)
def test_no_point_on_a_slope_or_a_plain_is_returned(f, expected):
    assert_same_points(minima(f, [(0, 1)] * 2).x, expected)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("seed", range(3))
def test_shallow_optima_are_found_once_each(seed, dtype):
    found = minima(lambda x: camel(x.astype(dtype)), [(-1.9, 1.9), (-1.1, 1.1)], seed=seed)
    assert np.allclose(found.fitness, np.repeat([-1.031628, -0.215464, 2.104250], 2), atol=1e-4)


def test_a_flat_top_counts_once_and_nowhere_feasible_gives_nothing():
    assert len(minima(lambda x: np.zeros(len(x)), BOX, budget=5000)) == 1
    nothing = minima(lambda x: np.full(len(x), np.nan), BOX, budget=5000)
    assert nothing.x.shape == (0, 2) and "raise the budget" in repr(nothing)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(10, 4000), st.integers(1, 4), st.booleans(), st.integers(0, 99))
def test_the_budget_and_the_bounds_hold_and_every_result_is_an_optimum(budget, axes, down, seed):
    asked = []

    def f(x):
        asked.append(x.copy())
        value = np.sin(3 * x).sum()
        x[:] = np.nan  # a careless function
        return value

    found = find_optima(f, [(0.1, 4.3)] * axes, budget=budget, minimize=down, seed=seed)
    assert found.evaluations == len(asked) <= budget
    assert len(found) or budget < 1000
    assert np.min(asked) >= 0.1 and np.max(asked) <= 4.3
    assert found.fitness.tolist() == sorted(found.fitness, reverse=not down)
    assert found.fitness.tolist() == [np.sin(3 * x).sum() for x in found.x]
    tops = [0.1, np.pi / 2, 7 * np.pi / 6] if down else [np.pi / 6, 5 * np.pi / 6, 4.3]
    assert np.all(abs(found.x[..., None] - tops).min(axis=2) < 1e-4)
    assert len(np.unique(found.x.round(2), axis=0)) == len(found)


def test_a_seed_repeats_however_the_function_and_bounds_are_given():
    first = minima(himmelblau, BOX, budget=5000, seed=np.int64(3))
    for bounds in (Bounds([-6, -6], [6, 6]), pd.DataFrame(BOX)):
        assert np.array_equal(minima(himmelblau, bounds, budget=5000, seed=3).x, first.x)
    singly = minima(lambda x: himmelblau(x[None])[0], BOX, budget=5000, seed=3, vectorized=False)
    assert np.array_equal(singly.x, first.x) and len(first) == 4
    assert not np.array_equal(minima(himmelblau, BOX, budget=5000, seed=4).x, first.x)


@pytest.mark.parametrize("stop", [KeyboardInterrupt, StopIteration, ValueError])
def test_an_interruption_returns_what_was_found_and_an_error_arrives_unchanged(stop):
    calls, error = iter(range(5000)), stop()

    def f(x):
        if next(calls, None) is None:
            raise error
        return himmelblau(x)

    if stop is KeyboardInterrupt:
        found = minima(f, BOX, vectorized=False)
        assert found.interrupted and "interrupted" in repr(found) and found.evaluations == 5001
        assert_same_points(found.x, ROOTS)
    else:
        with pytest.raises(stop) as raised:
            minima(f, BOX, vectorized=False)
        assert raised.value is error


@pytest.mark.parametrize(
    ("f", "bounds", "options", "message"),
    [
        (np.sum, [(1, 0)], {}, "low < high"),
        (np.sum, [(0, np.inf)], {}, "finite"),
        (np.sum, [(0, 1)] * 501, {}, "500"),
        (np.sum, BOX, {"budget": 0}, "budget"),
        (np.sum, BOX, {"minimize": "no"}, "True or False"),
        (np.sum, BOX, {"vectorized": True}, "one number a row"),
        (np.sin, BOX, {}, "one number for a point"),
        (lambda x: None, BOX, {}, "returned None"),
        (3, BOX, {}, "function of a point"),
    ],
)
def test_bad_input_is_named(f, bounds, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        find_optima(f, bounds, **options)


def outside_the_circle(penalty):
    return lambda x: np.where((x**2).sum(axis=1) > 1, ((x - [0.3, 0.4]) ** 2).sum(axis=1), penalty)


@pytest.mark.parametrize(
    ("f", "bounds", "expected"),
    [
        (lambda x: (x[:, 0] ** 2 - 1) ** 2, [(-200, 200)], [[-1], [1]]),
        (lambda x: ((x - 1) * (x - 2) * (x - 3)) ** 2, [(-100, 100)], [[1], [2], [3]]),
        (lambda x: ((x**2).sum(axis=1) - 1) ** 2 + x[:, 0] / 100, [(-2, 2)] * 2, [(-1.00125, 0)]),
        (outside_the_circle(np.nan), [(-2, 2)] * 2, [(0.6, 0.8)]),
        (outside_the_circle(np.finfo(float).max), [(-2, 2)] * 2, [(0.6, 0.8)]),
        (lambda x: np.ma.masked_where(x[:, 0] < 0.5, x[:, 0]), [(0, 1)], [[0.5]]),
    ],
    ids=["loose bounds", "close roots", "curved valley", "obstacle", "huge penalty", "mask"],
)
def test_each_optimum_comes_once(f, bounds, expected):
    assert_same_points(minima(f, bounds).x, expected)


def test_an_array_of_one_may_be_mixed_with_nan():
    found = minima(lambda x: x if x > 0.5 else np.nan, [(0, 1)], budget=3000, vectorized=False)
    assert_same_points(found.x, [[0.5]])


@pytest.mark.parametrize(
    "ablation", [{"generations": 0}, {"generations": 0, "dnine": False}, {"children": False}]
)
def test_the_benchmarks_ablations_still_find_five_easy_peaks(ablation):
    f = Objective(niching.F_a, np.array([(0.0, 1.0)]), 1, True, 5000, report=int)
    found = search(f, Scout(**ablation), np.random.default_rng(0))
    assert np.sort(found.x[:5, 0]) == pytest.approx(niching.F_a.peaks[:, 0], abs=1e-4)
