"""Recorded clusterings are compared with fresh, smaller runs."""

import numpy as np
import pytest

from fpnlib import recordings
from fpnlib.clustering.datasets import MissingDataError
from fpnlib.recordings.clustering import DATA, RECIPES, cluster_counts, skin_colours
from tests.recordings.agreement import assert_same_mean, assert_same_ranks

POSSIBLE = 0, 50  # niches of two or more, among a hundred individuals


def need(name):
    try:
        DATA[name]()
    except MissingDataError as absent:
        pytest.skip(str(absent))


@pytest.mark.parametrize("name", DATA)
def test_counts_are_as_recorded(name):
    need(name)
    saved = recordings.load("cluster-counts")
    assert saved.settings == RECIPES["cluster-counts"][1]
    now = cluster_counts(names=[name], runs=5, seed=1)[name]
    assert list(now) == list(saved.data[name])
    for method, counts in now.items():
        then, about = np.array(saved.data[name][method]), dict(possible=POSSIBLE, about=method)
        last = then[:, -1].mean(), max(then[:, -1].std(), 0.2), len(then)
        assert_same_mean(*last, counts[:, -1].mean(), len(counts), **about)
        # A run's mean count tells apart methods whose last counts overlap.
        assert_same_ranks(then.mean(axis=1), counts.mean(axis=1), **about)


def test_skins_clusters_are_as_recorded():
    need("Skin")
    then = np.array(recordings.load("skin-colours").data["table"])
    margin = 0.02 * then.sum()  # some four standard deviations of the difference between two runs
    assert margin < then.min(), "an empty cell would pass"
    assert skin_colours(seed=1)["table"] == pytest.approx(then, abs=margin)
