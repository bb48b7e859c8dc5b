"""Each recorded study is compared with a fresh, smaller run of the same one."""

import numpy as np
import pytest

from fpnlib import recordings
from fpnlib.lcs.theory import SteadyState
from fpnlib.recordings.lcs import CASES, RECIPES, find, study
from tests.recordings import agreement

RUNS = {6: 8, 11: 4}  # at least; a longer multiplexer's runs take seconds, and it gets two
POSSIBLE = {"accuracy": (0, 1), "default": (0, np.inf), "exceptions": (0, np.inf)}


def problem_of(case):
    return {key: case[key] for key in case.keys() - {"runs", "curves", "iterations"}}


def has_a_shorter_twin(case, cases):
    """The 20-mux's shorter runs stand for those of the published length."""
    twins = [other for other in cases if problem_of(other) == problem_of(case)]
    dear = case["length"] not in RUNS and "iterations" not in case
    return dear and any("iterations" in twin for twin in twins)


def again(case, runs):
    return study(**{**case, "runs": runs, "curves": "", "seed": 1})


def compare_by_rate_and_ranks(case, then):
    formed = int(sum(then["formed"])), case["runs"]
    runs = max(
        RUNS[case["length"]],
        agreement.runs_for_rate(*formed),
        *(agreement.runs_for_ranks(then[key], ends) for key, ends in POSSIBLE.items()),
    )
    now = again(case, runs)
    agreement.assert_same_rate(*formed, int(sum(now["formed"])), runs, about=case)
    for key, ends in POSSIBLE.items():
        agreement.assert_same_ranks(then[key], now[key], possible=ends, about=(key, case))


def compare_by_means(case, then):
    """Two runs cannot contradict a rate, so the hierarchy's share stands for its forming."""
    now = again(case, 2)
    for key in ("accuracy", "share"):
        recorded = np.mean(then[key]), max(np.std(then[key], ddof=1), 0.01), case["runs"]
        agreement.assert_same_mean(
            *recorded, np.mean(now[key]), 2, possible=(0, 1), about=(key, case)
        )


@pytest.mark.parametrize("name", RECIPES)
def test_a_recording_has_the_settings_of_its_recipe(name):
    assert recordings.load(name).settings == RECIPES[name][1]


@pytest.mark.parametrize(
    ("name", "number"),
    [
        (name, number)
        for name, cases in CASES.items()
        for number, case in enumerate(cases)
        if not has_a_shorter_twin(case, cases)
    ],
)
def test_a_study_is_what_its_case_gives_today(name, number):
    case, then = CASES[name][number], recordings.load(name).data[number]
    assert (then["length"], len(then["formed"])) == (case["length"], case["runs"])
    compare = compare_by_rate_and_ranks if case["length"] in RUNS else compare_by_means
    compare(case, then)


@pytest.mark.parametrize(
    ("length", "settings", "address_bits", "formed", "accuracy"),
    [(6, {}, 2, 0.8, 0.93), (11, {}, 3, 0.85, 0.93), (20, {"iterations": 2_000_000}, 4, 0.8, 0.87)],
)
def test_hierarchies_form_and_have_the_predicted_strengths(
    length, settings, address_bits, formed, accuracy
):
    saved, theory = (
        find(recordings.load("multiplexers").data, length, **settings),
        SteadyState(address_bits),
    )
    settled = np.array(saved["settled"], bool)
    assert np.mean(saved["formed"]) >= formed and np.mean(saved["accuracy"]) >= accuracy
    assert np.mean(saved["default"], where=settled) == pytest.approx(
        theory.default_after_reward, rel=0.08
    )
    assert np.mean(saved["exceptions"], where=settled) == pytest.approx(
        theory.exceptions_after_reward, rel=0.08
    )
