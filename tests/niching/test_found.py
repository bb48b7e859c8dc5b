"""Which peaks count as found, on landscapes that do not stand on zero."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fpnlib import niching
from fpnlib.niching import F_a, F_b, F_c, F_d, F_e, Landscape, Real, evolve, sine_peaks

MINIMA = [(3, 2), (-2.805118, 3.131312), (-3.779310, -3.283186), (3.584428, -1.848126)]


def himmelblau(shift=0, scale=1, reach=6, peaks=MINIMA):
    def function(points):
        x, y = points.T
        return shift - scale * ((x**2 + y - 11) ** 2 + (x + y**2 - 7) ** 2)

    return Landscape(function, [(-reach, reach)] * 2, peaks=peaks)


def at(land, positions):
    return evolve(land, start=positions, generations=0, coding=Real())


@pytest.mark.parametrize("reach", [6, 1e5])
@pytest.mark.parametrize("shift", [0, 2186, -1e6])
def test_peaks_are_found_from_near_and_not_from_afar(shift, reach):
    land = himmelblau(shift, reach=reach)
    assert niching.peaks_found(at(land, land.peaks + 0.01)) == 4
    assert niching.peak_ratio(at(land, land.peaks + 0.01)) == pytest.approx(1, abs=1e-3)
    assert niching.peaks_found(at(land, land.peaks + 0.7)) == 0


def test_a_random_population_finds_little():
    land = himmelblau(2186)
    found = [niching.peaks_found(evolve(land, generations=0, seed=seed)) for seed in range(50)]
    assert np.mean(found) < 4 / 3


@given(st.floats(-1e6, 1e6), st.floats(1e-3, 1e3), st.integers(0, 100))
def test_a_shift_and_a_scale_change_no_measure(shift, scale, seed):
    positions = np.repeat(MINIMA, 5, axis=0) + np.random.default_rng(seed).normal(0, 0.5, (20, 2))
    plain, moved = at(himmelblau(), positions), at(himmelblau(shift, scale), positions)
    assert np.array_equal(plain.counts(level=0.8), moved.counts(level=0.8))
    assert np.array_equal(plain.found(accuracy=3), moved.found(accuracy=3 * scale))
    assert niching.peak_ratio(plain) == pytest.approx(niching.peak_ratio(moved))


@pytest.mark.parametrize("land", [F_a, F_b, F_c, F_d, F_e, sine_peaks([2, 700, 1])], ids=repr)
def test_the_published_landscapes_count_from_zero_where_their_valleys_are(land):
    run = evolve(land, population_size=2000, generations=0, seed=0)
    nearest = land.nearest_peak(run.population)
    high = run.fitness >= 0.8 * land.heights[nearest]
    assert np.array_equal(run.counts(level=0.8), np.bincount(nearest, high, len(land.peaks)))

    sunk = Landscape(lambda x: land(x) - 1000, land.bounds, peaks=land.peaks)
    assert (abs(sunk.valleys + 1000) < 0.005 * land.heights).all()
    assert np.array_equal(at(sunk, run.population).found(), run.found())


@pytest.mark.parametrize("shift", [0, 100])
def test_a_lone_peak_is_judged_against_the_box(shift):
    # The top is at the box's edge, and the second axis makes no difference.
    land = Landscape(lambda x: shift - x[:, 0] ** 2, [(0, 1)] * 2, peaks=[(0, 0.5)])
    assert at(land, [(0.44, 0.1), (0.45, 0.5)]).counts(level=0.8) == [1]


def test_a_point_on_another_hill_finds_nothing():
    rastrigin = Landscape(
        lambda x: (10 * np.cos(2 * np.pi * x) - x**2).sum(axis=1), [(-5, 5)] * 2, peaks=[(0, 0)]
    )
    assert at(rastrigin, [(0.05, 0), (1, 0), (1, -1)]).counts(level=0.8) == [1]

    def broad_and_narrow(x):
        return 10 * np.exp(-((x[:, 0] / 4) ** 2)) + np.exp(-(((x[:, 0] - 7) / 0.1) ** 2))

    flank = at(Landscape(broad_and_narrow, [(-10, 10)], peaks=[0, 7]), [4])
    assert flank.best()[1] > flank.landscape.heights[1]
    assert not flank.found().any() and not flank.found(accuracy=1e-3).any()


def test_the_two_peak_ratios_differ():
    land = sine_peaks([4, 1, 4, 1])
    run = at(land, land.peaks[[0, 1, 3]])
    assert niching.peak_ratio(run) == pytest.approx(6 / 10)
    assert niching.cec_peak_ratio(run, accuracy=1e-5) == 1 / 2
    assert niching.cec_peak_ratio(run, slice(None), accuracy=5).tolist() == [1 / 2]


def test_accuracy_is_in_units_of_fitness():
    run = at(himmelblau(), np.add(MINIMA, [[1e-4], [1e-3], [1e-2], [1]]))
    errors = -run.fitness
    for accuracy in (1e-1, 1e-2, 1e-3, 1e-4, 1e-5):
        assert niching.cec_peak_ratio(run, accuracy=accuracy) == np.mean(errors <= accuracy)


def test_peaks_given_to_two_decimals_are_all_global():
    land = himmelblau(peaks=np.round(MINIMA, 2))
    assert niching.cec_peak_ratio(at(land, MINIMA[:3]), accuracy=1e-5) == 3 / 4


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: at(F_a, [0.1]).found(level=0.5, accuracy=0.1), "only one"),
        (lambda: at(F_a, [0.1]).found(accuracy=-1), "accuracy must be at least 0"),
        (lambda: Landscape(F_a, [(0, 1)], peaks=[0.1], floor=2).valleys, "below the lowest peak"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
