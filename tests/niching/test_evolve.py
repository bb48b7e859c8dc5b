import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fpnlib import niching
from fpnlib.niching import FPN, GA, TFS, Binary, F_a, F_c, F_d, Landscape, Real, evolve
from fpnlib.niching.experiments import one_tall, ridges, rippled

SELECTIONS = [niching.roulette, niching.stochastic_universal, niching.Tournament(3)]
LOPSIDED = Landscape(lambda x: 1 + np.sin(x).prod(axis=1), [(-0.3, 0.1), (1e6, 3e6), (0, 1e-6)])


@given(
    st.sampled_from([1, 2, 3, 25]),
    st.sampled_from([Binary(), Binary(1), Real()]),
    st.sampled_from(SELECTIONS),
    st.sampled_from([None, TFS(0.1), FPN([0.1, 1e5, 1e-7], offset=1)]),
    st.integers(0, 100),
)
def test_a_run_keeps_its_size_its_bounds_and_a_true_history(size, coding, selection, rule, seed):
    settings = dict(coding=coding, selection=selection, sharing=rule, mutation_rate=0.5)
    run = evolve(LOPSIDED, population_size=size, generations=4, seed=seed, **settings)
    assert run.history.shape == (5, size, 3) and run.evaluations == 5 * size
    assert (run.history >= LOPSIDED.low).all() and (run.history <= LOPSIDED.high).all()
    assert np.array_equal(run.fitness_history, [LOPSIDED(points) for points in run.history])
    assert np.array_equal(run.population, run.history[-1])


def test_evolve_is_a_loop_over_the_public_step(rng):
    ga = GA(F_c, sharing=FPN(0.1))
    population = ga.start(50, rng)
    for _ in range(10):
        population = ga.step(population, rng)
    for history in (True, False):
        run = evolve(F_c, sharing=FPN(0.1), generations=10, seed=0, history=history)
        assert np.array_equal(run.history[-1], population.positions)


def test_seeds_repeat_and_leave_global_state_alone():
    def global_state():
        _, key, *place = np.random.get_state()  # noqa: NPY002
        return key.tolist(), place, random.getstate()

    before = global_state()
    seeds = [0, np.int32(0), np.random.default_rng(0), 1, None]
    first, *others = (evolve(F_a, generations=3, seed=seed).history for seed in seeds)
    assert [np.array_equal(first, other) for other in others] == [True, True, False, False]
    assert global_state() == before


@pytest.mark.parametrize("coding", [Binary(), Real()])
def test_fpn_holds_every_peak_evenly(coding):
    runs = [
        evolve(F_c, sharing=FPN(0.1), population_size=100, coding=coding, seed=s) for s in range(10)
    ]
    assert all(run.found().all() for run in runs)
    assert np.mean([run.counts() for run in runs], axis=0) == pytest.approx(20, abs=2.5)


@pytest.mark.parametrize("coding", [Binary(), Real()])
def test_a_box_of_very_different_widths_works_like_the_unit_box(coding):
    def hills(x):
        return F_a(x[:, 0]) * F_a(x[:, 1])

    widths = np.array([2.0**-20, 2.0**20])
    unit = Landscape(hills, [(0, 1)] * 2)
    wide = Landscape(lambda x: hills(x / widths), [(0, width) for width in widths])
    here = evolve(unit, sharing=FPN(0.125), coding=coding, generations=20, seed=0)
    there = evolve(wide, sharing=FPN(0.125 * widths), coding=coding, generations=20, seed=0)
    assert there.population / widths == pytest.approx(here.population)


def test_hamming_sharing_sees_the_genomes(rng):
    rule = TFS(8, distance="hamming")
    ga = GA(F_a, sharing=rule)
    population = ga.start(40, rng)
    assert np.array_equal(
        ga.shared_fitness(population), rule(population.fitness, population.genomes)
    )


@pytest.mark.parametrize("land", [Landscape(lambda x: 0 * x[:, 0], [(0, 1)]), F_d])
@pytest.mark.parametrize("rule", [None, TFS(0.03), FPN(0.03)])
def test_plateaus_of_zero_run_without_warnings(land, rule):
    run = evolve(land, sharing=rule, start=np.linspace(0.3, 0.38, 20), generations=2, seed=0)
    assert len(np.unique(run.history[1])) >= 20 - 2


def test_functions_that_change_their_arguments_do_no_harm():
    def rude_fitness(x):
        fitness = F_a(x)
        x[:] = -1
        return fitness

    def rude_sharing(fitness, positions):
        fitness[:] = FPN(0.1)(fitness, positions)
        positions[:] = -1
        return fitness

    rude = evolve(Landscape(rude_fitness, [(0, 1)]), sharing=rude_sharing, generations=5, seed=0)
    polite = evolve(F_a, sharing=FPN(0.1), generations=5, seed=0)
    assert np.array_equal(rude.history, polite.history)
    assert np.array_equal(rude.fitness_history, polite.fitness_history)


def test_the_fitness_functions_exception_arrives_unchanged():
    error = TypeError("mine")

    def failing(x):
        raise error

    with pytest.raises(TypeError) as caught:
        evolve(Landscape(failing, [(0, 1)]))
    assert caught.value is error


def test_a_replacement_chooses_among_parents_and_children():
    def keep_the_best(population, children, parents, pairs, rng):
        return np.argsort(-np.concatenate([population.fitness, children.fitness]))[
            : len(population)
        ]

    run = evolve(F_a, replacement=keep_the_best, generations=10, seed=0)
    gains = np.diff(np.sort(run.fitness_history), axis=0)
    assert (gains >= 0).all() and gains.any(axis=1).all()
    assert run.evaluations == 550


def test_a_niche_finder_is_counted_and_guides_sharing_and_mating():
    def halves(fitness, positions, evaluate, rng):
        evaluate([0.2, 0.4, 0.6])
        return positions[:, 0] > 0.5

    def averaging(mothers, fathers, rng):
        return (mothers + fathers) / 2, (mothers + fathers) / 2

    run = evolve(
        niching.sine_peaks([9, 1]),
        sharing=FPN(),
        niches=halves,
        mating=niching.within_niches,
        start=[0.25] * 18 + [0.75] * 2,
        coding=Real(),
        crossover=averaging,
        mutation_rate=0,
        generations=2,
        seed=0,
    )
    assert run.evaluations == 3 * (20 + 3)
    assert run.counts().tolist() == [10, 10] and set(run.population.flat) == {0.25, 0.75}


def test_counts_and_found_by_generation():
    run = evolve(F_a, start=[0.1, 0.11, 0.35, 0.9], generations=3, seed=0)
    assert run.counts(0).tolist() == [2, 1, 0, 0, 1]
    assert run.found(0).tolist() == [True, False, False, False, True]
    assert run.found(0, level=0.1).tolist() == [True, True, False, False, True]
    assert np.array_equal(run.counts(slice(None)), [run.counts(g) for g in range(4)])
    assert np.array_equal(run.found(slice(1, 3)), [run.found(1), run.found(2)])


def test_results_show_names_as_text():
    run = evolve(Landscape(F_a, [(0, 1)], name="<b>&$"), generations=0, seed=0)
    assert "<b>&$" in repr(run) and "&lt;b&gt;&amp;" in run._repr_html_()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (dict(population_size=0), "population_size must be from 1"),
        (dict(population_size=2.5), "whole number"),
        (dict(population_size=10**6, generations=10**4), "limit is 1 GiB"),
        (dict(population_size=3, start=[0.5]), "start has 1 rows"),
        (dict(start=[1.5]), "start must lie within"),
        (dict(generations=-1), "generations must be at least 0"),
        (dict(seed=-1), "seed must be"),
        (dict(seed="abc"), "seed must be"),
        (dict(crossover_rate=1.5), "crossover_rate must be from 0 to 1"),
        (dict(mutation_rate=-0.1), "mutation_rate must be from 0 to 1"),
        (dict(mutation=0.01), "mutation must be bit_flip"),
        (dict(mutaton_rate=0.01), "'mutation_rate'"),
        (dict(selection="roulete"), "stochastic_universal, roulette, Tournament"),
        (dict(sharing="fpn"), r"sharing must be FPN\(radius\)"),
        (dict(sharing=FPN), r"sharing must be FPN\(radius\)"),
        (dict(sharing=FPN()), "needs a radius"),
        (dict(sharing=lambda f, x: f[:3]), r"shape \(3,\)"),
        (dict(sharing=lambda f, x: f * np.nan), "sharing returned nan at"),
        (dict(coding="real"), r"Binary\(bits\) or Real\(\)"),
        (dict(coding=Real(), sharing=TFS(3, distance="hamming")), "needs coding=Binary"),
        (dict(coding=Real(), mutation=niching.bit_flip), "needs coding=Binary"),
        (dict(crossover=niching.simulated_binary), "needs coding=Real"),
        (dict(mating=niching.within_niches), "needs a niche finder"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises((ValueError, TypeError), match=message):
        evolve(F_a, **settings)


def test_negative_fitness_needs_a_tournament_and_no_sharing():
    bowl = Landscape(lambda x: -(x[:, 0] ** 2), [(-1, 1)])
    with pytest.raises(ValueError, match="invert the ranking"):
        evolve(bowl, sharing=lambda f, x: f, selection=niching.Tournament())
    assert evolve(bowl, selection=niching.Tournament(), seed=0).fitness.max() > -1e-9


def test_importing_the_algorithms_loads_no_heavy_library():
    heavy = "{'matplotlib', 'numba', 'sklearn', 'sympy'}"
    code = f"import sys, fpnlib.niching; sys.exit(sorted({heavy} & set(sys.modules)) or 0)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_generations_that_were_not_kept_are_refused():
    for generation in (0, slice(None)):
        with pytest.raises(ValueError, match="history=True"):
            evolve(F_a, generations=3, history=False).counts(generation)
    with pytest.raises(ValueError, match="generation must be from -4 to 3"):
        evolve(F_a, generations=3).found(4)


def test_a_run_on_unknown_peaks_lists_its_niches_with_enough_digits():
    far = Landscape(lambda x: niching.F_b(x - 1000), [(1000, 1001)])
    run = evolve(far, sharing=FPN(0.1), population_size=100, seed=0)
    places = [float(line.split()[0]) for line in repr(run).splitlines()[2:7]]
    assert places == pytest.approx(1000 + niching.F_b.peaks[:, 0], abs=0.02)


def test_the_step_wants_a_generator_not_a_seed():
    with pytest.raises(TypeError, match="default_rng"):
        GA(F_a).start(10, 0)


@pytest.mark.parametrize("land", [F_a, one_tall(3), ridges(), rippled(0.1)], ids=repr)
def test_a_run_can_be_pickled_and_resumed(land):
    run = evolve(land, sharing=FPN(0.1), generations=2, seed=0)
    copy = pickle.loads(pickle.dumps(run))
    assert repr(copy) == repr(run)
    here, there = (each.ga.step(each.final, np.random.default_rng(0)) for each in (run, copy))
    assert np.array_equal(here.fitness, there.fitness)
