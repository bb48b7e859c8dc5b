from functools import partial

import numpy as np
import pytest

from tests.recordings import agreement

VALUES = np.linspace(0.4, 0.6, 100)


def rate(value, runs):
    agreement.assert_same_rate(50, 100, round(value * runs), runs, about="a rate")


def ranks(value, runs):
    agreement.assert_same_ranks(VALUES, [value] * runs, possible=(0, 1), about="ranks")


mean = partial(agreement.assert_same_mean, 0.5, 0.3, 100, possible=(0, 1), about="a mean")


@pytest.mark.parametrize("compare", [rate, ranks, mean])
def test_a_comparison_accepts_the_same_rejects_another_and_refuses_too_few_runs(compare):
    compare(0.5, 30)
    for other in (0.0, 1.0):
        with pytest.raises(AssertionError, match="then"):
            compare(other, 30)
    with pytest.raises(AssertionError, match=agreement.POWERLESS):
        compare(0.5, 2)


def test_the_fewest_runs():
    # Four failures after twenty successes have a chance of 1 in C(24, 4) = 10,626.
    assert agreement.runs_for_rate(20, 20) == 4
    # Three values beyond a hundred, on either side, have a chance of 2 in C(103, 3) = 176,851.
    assert agreement.runs_for_ranks(VALUES, (0, 1)) == 3
