"""The recipe in book/reference/api/verify.md, on a cluster of two local processes."""

import os

import numpy as np
import pytest
from dask.distributed import Client
from joblib import parallel_config

from fpnlib import claims, niching, verify


@pytest.fixture(scope="module")
def client():
    local = {"host": "127.0.0.1", "dashboard_address": None}
    with Client(n_workers=2, threads_per_worker=1, **local) as client:
        yield client


def final_positions():
    """A closure, which travels to the workers whole, as a function in a notebook does."""
    sharing = niching.FPN(radius=0.1)
    return lambda rng: niching.evolve(niching.F_c, sharing=sharing, seed=rng).population


def test_one_core_two_cores_and_a_cluster_agree(client):
    alone = verify.replicate(final_positions(), runs=20, seed=0)
    assert np.array_equal(alone, verify.replicate(final_positions(), runs=20, seed=0, jobs=2))
    with parallel_config(backend="dask"):
        assert np.array_equal(alone, verify.replicate(final_positions(), runs=20, seed=0))
        used = verify.replicate(lambda rng: os.getpid(), runs=20)
    assert set(used) <= set(client.run(os.getpid).values())


def test_claims_agree_on_a_cluster(client):
    def measured(jobs):
        report = claims.check(only=["fpn-shares", "default-steady-state"], jobs=jobs)
        return [result.measured for result in report]

    alone = measured(1)
    assert len(alone) == 2 and all(alone)
    with parallel_config(backend="dask"):
        assert measured(-1) == alone


def test_a_killed_worker_changes_nothing(client, tmp_path):
    experiment, death, here = final_positions(), tmp_path / "death", os.getpid()
    alone = verify.replicate(experiment, runs=30, seed=0)

    def fatal_once(rng):
        positions = experiment(rng)
        if np.array_equal(positions, alone[15]) and os.getpid() != here and not death.exists():
            death.touch()
            os._exit(1)
        return positions

    with parallel_config(backend="dask"):
        assert np.array_equal(alone, verify.replicate(fatal_once, runs=30, seed=0))
    assert death.exists()
