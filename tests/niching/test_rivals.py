"""Clearing and the three kinds of crowding."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fpnlib import niching
from fpnlib.niching import (
    FPN,
    GA,
    Clearing,
    Crowding,
    DeterministicCrowding,
    F_a,
    Landscape,
    ProbabilisticCrowding,
    Real,
    evolve,
)
from fpnlib.niching.experiments import METHODS

LINE = GA(Landscape(lambda x: x[:, 0], [(0, 1)]), coding=Real())
ONE_PAIR = np.array([0, 1]), np.array([[0, 1]])


@given(
    st.integers(0, 10**6),
    st.sampled_from([1, 2, 30, 400]),
    st.integers(1, 3),
    st.floats(0.01, 1),
    st.integers(1, 3),
)
def test_clearing_is_the_plain_procedure(seed, size, dimensions, radius, capacity):
    rng = np.random.default_rng(seed)
    fitness, x = rng.integers(1, 20, size), rng.random((size, dimensions))  # with ties
    expected, members = np.zeros(size), {}
    for i in sorted(range(size), key=lambda i: -fitness[i]):
        master = next((j for j in members if math.dist(x[i], x[j]) < radius), i)
        members[master] = members.get(master, 0) + 1
        expected[i] = fitness[i] if members[master] <= capacity else 0
    assert np.array_equal(Clearing(radius, capacity)(fitness, x), expected)


def test_clearing_by_label_and_by_bits():
    assert Clearing()([1, 3, 2], [0, 9, 9], ["a", "a", "b"]).tolist() == [0, 3, 2]
    bits = [[0, 0, 0], [0, 0, 1], [1, 1, 1]]
    assert Clearing(2, distance="hamming")([3, 2, 1], bits).tolist() == [3, 0, 1]


def test_de_jongs_children_replace_the_most_similar_in_turn(rng):
    old, children = LINE.start([0.1, 0.5, 0.9], rng), LINE.start([0.68, 0.75], rng)
    # The second child is nearest to the first, which has just moved in.
    assert Crowding(factor=200)(old, children, *ONE_PAIR, rng).tolist() == [0, 4, 2]


@pytest.mark.parametrize(
    ("children", "survivors"),
    [([0.3, 0.7], [2, 1]), ([0.7, 0.3], [3, 1]), ([0.9, 0.1], [0, 2]), ([0.2, 0.8], [0, 1])],
)
def test_a_child_meets_its_nearer_parent_and_must_be_fitter(children, survivors, rng):
    old, new = LINE.start([0.2, 0.8], rng), LINE.start(children, rng)
    assert DeterministicCrowding()(old, new, *ONE_PAIR, rng).tolist() == survivors


@pytest.mark.parametrize(("child", "parent", "chance"), [(1, 3, 0.25), (0, 0, 0.5), (2, 0, 1)])
def test_probabilistic_contests_go_by_fitness(child, parent, chance, rng):
    both = np.full((2, 50_000), [[child], [parent]], float)
    assert ProbabilisticCrowding().child_wins(*both, rng).mean() == pytest.approx(chance, abs=0.01)


@pytest.mark.parametrize("method", METHODS)
class TestEveryMethod:
    @pytest.mark.parametrize("size", [1, 2, 3, 25])
    @pytest.mark.parametrize("land", [F_a, Landscape(lambda x: 0 * x[:, 0], [(0, 1)] * 2)])
    def test_keeps_the_size_and_a_true_history_and_repeats(self, method, size, land):
        settings = dict(population_size=size, generations=5, seed=0, **METHODS[method](0.1))
        run = evolve(land, **settings)
        assert run.history.shape[:2] == (6, size)
        assert np.array_equal(run.fitness_history, [land(points) for points in run.history])
        assert np.array_equal(run.history, evolve(land, **settings).history)

    def test_counts_every_evaluation(self, method):
        calls = []
        land = Landscape(lambda x: calls.append(len(x)) or F_a(x), [(0, 1)])
        assert evolve(land, generations=5, seed=0, **METHODS[method](0.1)).evaluations == sum(calls)

    def test_is_indifferent_to_the_widths_of_the_box(self, method):
        def population(widths):
            land = Landscape(
                lambda x: F_a((x / widths).ravel()).reshape(-1, 2).sum(axis=1),
                [(0, w) for w in widths],
            )
            return (
                evolve(land, generations=10, seed=0, **METHODS[method](widths / 8)).population
                / widths
            )

        assert population(np.array([2.0**-20, 2.0**20])) == pytest.approx(population(np.ones(2)))


def test_negative_fitness_is_refused_only_where_it_would_mislead():
    bowl = Landscape(lambda x: -(x[:, 0] ** 2), [(-1, 1)])
    assert evolve(bowl, replacement=DeterministicCrowding(), seed=0).fitness.max() > -1e-9
    for method in ("clearing", "De Jong's crowding", "probabilistic crowding", "FPN with DNINE"):
        with pytest.raises(ValueError, match="hift the function"):
            evolve(bowl, **METHODS[method](0.1))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Clearing(0.1, capacity=0), "capacity must be at least 1"),
        (lambda: Crowding(factor=0), "factor must be from 1"),
        (lambda: Crowding(gap=0), "gap must be greater than 0"),
        (lambda: Crowding(gap=1.5), "gap must be from 0 to 1"),
        (lambda: evolve(F_a, replacement="crowding"), r"DeterministicCrowding\(\)"),
        (lambda: evolve(F_a, replacement=Crowding), r"must be Crowding\(\)"),
        (lambda: evolve(F_a, sharing=FPN(0.1), niches=niching.DNINE(0.1)), "leave the radius out"),
        (lambda: niching.peaks_found([0.1]), "what evolve returned"),
        (lambda: niching.peak_ratio(evolve(F_a, generations=1), slice(5, 9)), "takes none"),
        (lambda: evolve(F_a, sharing=Crowding()), "replacement="),
        (lambda: evolve(F_a, replacement=Clearing(0.1)), "sharing="),
        (lambda: evolve(F_a, sharing=niching.DNINE(0.1)), "niches="),
        (lambda: evolve(F_a, sharing=FPN(0.1), replacement=DeterministicCrowding()), "do nothing"),
    ],
)
def test_bad_settings_are_refused(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
