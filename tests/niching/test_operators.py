import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fpnlib import niching
from fpnlib.niching import Binary, Tournament, roulette, stochastic_universal

generators = st.integers(0, 10**6).map(np.random.default_rng)
weights = st.lists(st.integers(0, 100), min_size=1, max_size=30).filter(any).map(np.array)


@given(weights, st.integers(1, 60), generators)
def test_universal_sampling_rounds_the_expected_copies(fitness, count, rng):
    copies = np.bincount(stochastic_universal(fitness, count, rng), minlength=len(fitness))
    assert copies.sum() == count
    assert (abs(copies - count * fitness / fitness.sum()) < 1).all()


@given(weights, st.integers(1, 60), generators)
def test_the_ordered_wheel_rounds_the_copies_of_every_unbroken_stretch(fitness, count, rng):
    copies = np.bincount(niching.ordered_universal(fitness, count, rng), minlength=len(fitness))
    excess = np.append(0, copies - count * fitness / fitness.sum()).cumsum()
    assert np.ptp(excess) < 1


@pytest.mark.parametrize(
    ("select", "fitness", "chances"),
    [
        (roulette, [1, 0, 3], [0.25, 0, 0.75]),
        (roulette, [1e308, 1e308], [0.5, 0.5]),
        (Tournament(2), [-5, 9, 0], [1 / 9, 5 / 9, 3 / 9]),
        *(
            (select, [0] * 4, [0.25] * 4)
            for select in (roulette, stochastic_universal, Tournament())
        ),
    ],
)
def test_selection_has_the_right_chances(select, fitness, chances, rng):
    picked = np.bincount(select(fitness, 100_000, rng), minlength=len(fitness))
    assert picked / 100_000 == pytest.approx(chances, abs=0.007)


def test_proportional_selection_refuses_negative_fitness(rng):
    with pytest.raises(ValueError, match="Tournament"):
        roulette([1, -1], 2, rng)


@given(st.lists(st.integers(0, 4), min_size=1, max_size=30).map(np.array), generators)
def test_mating_pairs_as_many_as_it_can_and_nobody_twice(labels, rng):
    anyhow, alike = niching.at_random(labels, rng), niching.within_niches(labels, rng)
    assert len(set(anyhow.flat)) == anyhow.size == len(labels) // 2 * 2
    assert len(set(alike.flat)) == alike.size == (np.bincount(labels) // 2 * 2).sum()
    assert (labels[alike[:, 0]] == labels[alike[:, 1]]).all()


def test_one_point_cuts_at_every_inner_place_alike(rng):
    zeros = np.zeros((30_000, 4), bool)
    daughters, sons = niching.one_point(zeros, ~zeros, rng)
    assert (daughters != sons).all()
    assert daughters.mean(axis=0) == pytest.approx([0, 1 / 3, 2 / 3, 1], abs=0.012)


@pytest.mark.parametrize("rate", [0, 0.01, 0.5, 1])
def test_bits_flip_at_the_rate(rate, rng):
    flipped = niching.bit_flip(np.zeros((40_000, 3), bool, order="F"), rate, rng)
    assert flipped.mean(axis=0) == pytest.approx(rate, abs=4 * np.sqrt(rate * (1 - rate) / 40_000))


@given(generators, st.sampled_from([0.0, 0.3, 1.0]))
def test_operators_stay_in_bounds_and_leave_their_arguments_alone(rng, rate):
    reals = rng.choice([0.0, 0.4, 1.0], (2, 6, 3))
    bits, before = reals > 0.5, reals.copy()
    numbers = [
        *niching.simulated_binary(*reals, rng),
        niching.gaussian(reals[0], rate, rng, spread=3),
    ]
    strings = [*niching.one_point(*bits, rng), niching.bit_flip(bits[0], rate, rng)]
    assert np.min(numbers) >= 0 and np.max(numbers) <= 1
    assert np.array(strings).dtype == bool
    for child in numbers + strings:
        assert not np.shares_memory(child, reals) and not np.shares_memory(child, bits)
    assert np.array_equal(reals, before) and np.array_equal(bits, before > 0.5)


@given(st.integers(1, 52), generators)
def test_binary_coding_round_trips_to_its_resolution(bits, rng):
    coding, points = Binary(bits), np.vstack([rng.random((5, 2)), [0, 1]])
    decoded = coding.decode(coding.encode(points))
    assert abs(decoded - points).max() <= 0.5 / (2**bits - 1) + 1e-15
    assert decoded[-1].tolist() == [0, 1]
