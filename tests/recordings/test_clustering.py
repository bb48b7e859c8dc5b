"""Recorded clusterings are compared with fresh, smaller runs."""

import numpy as np
import pytest

from fpnlib import recordings
from fpnlib.clustering.datasets import MissingDataError
from fpnlib.recordings.clustering import DATA, RECIPES, cluster_counts, skin_colours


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
    for method, now in cluster_counts(names=[name], runs=5, seed=1)[name].items():
        then = np.array(saved.data[name][method])[:, -1]
        error = max(then.std(), 0.2) * np.sqrt(1 / 5 + 1 / 30)
        assert now[:, -1].mean() == pytest.approx(then.mean(), abs=4 * error), method


def test_skins_clusters_are_as_recorded():
    need("Skin")
    then = np.array(recordings.load("skin-colours").data["table"])
    assert skin_colours(seed=1)["table"] == pytest.approx(then, abs=0.03 * then.sum())
