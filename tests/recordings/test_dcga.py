"""Recorded tracking is compared with fresh, smaller runs of the same cases."""

import numpy as np
import pytest

from fpnlib import recordings
from fpnlib.dcga.experiments import SETTLED
from fpnlib.recordings.dcga import RECIPES, find, tracking
from tests.recordings.agreement import assert_same_mean


@pytest.mark.parametrize(
    ("name", "length"), [("tracking", 80), ("tracking-grid", 24), ("tracking-grid", 40)]
)
def test_recovery_is_as_recorded(name, length):
    saved = recordings.load(name)
    assert saved.settings == RECIPES[name][1]
    runs, pairs = saved.settings["runs"], zip(saved.settings["cases"], saved.data, strict=True)
    chosen = [(c, then) for c, then in pairs if (then["length"], then["reading"]) == (length, "V")]
    assert chosen
    for case, then in chosen:
        now = tracking(runs=2, seed=1, **case)
        assert now["evaluations"][0] == then["evaluations"][0], case
        step = then["cycle"] / (100 - SETTLED)  # what one slower recovery adds to a run's mean
        for measure in ("best recovery", "decoded recovery"):
            mean, margin = then[measure]
            recorded = mean, max(margin / 2 * np.sqrt(runs), step), runs
            possible = 0, then["cycle"]
            assert_same_mean(
                *recorded, now[measure][0], 2, possible=possible, about=(measure, case)
            )


def test_recovery_times_on_the_v_function():
    def mean(variant, measure):
        return find(recordings.load("tracking").data, variant, reading="V")[f"{measure} recovery"][
            0
        ]

    assert 5 <= mean("dcGA", "best") <= 7.5
    assert mean("Schem2", "best") <= 4.5 and mean("Schem1", "decoded") <= 1
