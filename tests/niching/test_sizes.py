"""Large requests are met in bounded memory, or refused at once."""

import tracemalloc

import numpy as np
import pytest

from fpnlib import niching
from fpnlib.niching import GA, Binary, F_a, Landscape, Real, Tournament, evolve, selection, theory

SLOPE = Landscape(lambda x: x[:, 0], [(0, 1)] * 30)


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda rng: evolve(SLOPE, population_size=10**6, history=False), "512 MiB"),
        (lambda rng: GA(SLOPE, coding=Real()).start(2 * 10**6, rng), "ask for at most"),
        (lambda rng: GA(F_a).start(10**10, rng), "ask for at most"),
        (lambda rng: Tournament(10**9), "size must be from 1 to"),
    ],
)
def test_what_cannot_fit_is_refused(call, message, rng):
    with pytest.raises(ValueError, match=message):
        call(rng)


def test_coding_and_mutation_take_little_more_than_the_genomes(rng):
    coding, points = Binary(), rng.random((5000, 30))
    genomes = coding.encode(points)
    assert peak_bytes(lambda: coding.encode(points)) < 2 * genomes.nbytes
    assert peak_bytes(lambda: coding.decode(genomes)) < genomes.nbytes
    assert peak_bytes(lambda: niching.bit_flip(genomes, 0.5, rng)) < 2 * genomes.nbytes


def test_a_large_tournament_is_drawn_in_blocks(rng):
    all_draws = 8 * 1000 * 10_000
    assert peak_bytes(lambda: Tournament(10_000)(rng.random(1000), 1000, rng)) < all_draws / 2


@pytest.mark.parametrize(
    "operator", [{"selection": Tournament(3)}, {"replacement": niching.Crowding()}]
)
def test_the_size_of_a_block_changes_no_run(operator, monkeypatch):
    settings = dict(generations=3, mutation_rate=0.1, seed=0, **operator)
    whole = evolve(SLOPE, **settings).history
    monkeypatch.setattr(selection, "DRAWS_AT_ONCE", 10)
    monkeypatch.setattr(niching.variation, "HITS_AT_ONCE", 7)
    monkeypatch.setattr(niching.coding, "NUMBERS_AT_ONCE", 7)
    assert np.array_equal(evolve(SLOPE, **settings).history, whole)


@pytest.mark.parametrize("heights", [np.linspace(0.01, 1, 3000), np.geomspace(1e-200, 1, 3000)])
def test_equilibria_with_thousands_of_starved_peaks(heights):
    for settle, weight in ((theory.tfs_equilibrium, 1), (theory.fpn_equilibrium, heights)):
        counts = settle(heights, 50, offset=1)
        shared = heights / (1 + weight * counts)
        assert counts.sum() == pytest.approx(50) and np.sum(counts == 0) > 2000
        assert shared[counts > 0] == pytest.approx(shared.max())
